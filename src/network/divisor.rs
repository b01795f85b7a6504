//! Division by a fixed number as one multiplication, since every route takes several.

/// After Lemire, Kaser and Kurz, "Faster remainder by direct computation" (2019).
#[derive(Clone, Copy, Debug)]
pub(super) struct Divisor {
    value: u32,
    /// floor((2^64 - 1) / value), which unlike the ceiling fits for a value of 1.
    reciprocal: u64,
}

impl Divisor {
    pub fn new(value: u32) -> Self {
        Self { value, reciprocal: u64::MAX / u64::from(value) }
    }

    #[inline]
    pub fn get(self) -> u32 {
        self.value
    }

    #[inline]
    pub fn quotient(self, number: u32) -> u32 {
        ((u128::from(self.reciprocal) * u128::from(u64::from(number) + 1)) >> 64) as u32
    }

    #[inline]
    pub fn remainder(self, number: u32) -> u32 {
        self.split(number).1
    }

    /// The quotient and the remainder.
    #[inline]
    pub fn split(self, number: u32) -> (u32, u32) {
        let quotient = self.quotient(number);
        (quotient, number - quotient * self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_division_instruction_at_every_edge() {
        let powers = (0..32).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]);
        let edges: Vec<u32> = powers.chain(0..200).chain([u32::MAX - 1, u32::MAX]).collect();
        for &value in edges.iter().filter(|&&value| value > 0) {
            let last_multiple = u32::MAX / value * value;
            for &number in edges.iter().chain(&[last_multiple - 1, last_multiple]) {
                assert_eq!(Divisor::new(value).split(number), (number / value, number % value));
            }
        }
    }
}

//! Copies between a program's memory and packed bytes.

use std::ops::ControlFlow;
use std::ptr::copy;

use super::Datatype;

impl Datatype {
    /// Visits the runs of bytes of `count` values at `address`, in the order in which they pack.
    fn runs(
        &self,
        address: i64,
        count: u64,
        visit: &mut impl FnMut(*mut u8, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.fills(count) {
            return visit(address.wrapping_add(self.true_bounds.lower) as _, (count * self.size) as usize);
        }
        for value in 0..count as i64 {
            let value = address.wrapping_add(value * self.extent());
            if self.is_one_run {
                visit(value.wrapping_add(self.true_bounds.lower) as _, self.size as usize)?;
                continue;
            }
            for part in &self.parts {
                for block in 0..part.count as i64 {
                    part.child.runs(
                        value.wrapping_add(part.offset + block * part.stride),
                        part.length,
                        visit,
                    )?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Appends `count` values to `packed`.
    ///
    /// # Safety
    /// The values must be readable.
    pub unsafe fn pack(&self, address: i64, count: u64, packed: &mut Vec<u8>) {
        if count > 0 && self.size > 0 {
            let _ = self.runs(address, count, &mut |run, length| {
                // SAFETY: the run is part of the values.
                packed.extend_from_slice(unsafe { std::slice::from_raw_parts(run, length) });
                ControlFlow::Continue(())
            });
        }
    }

    /// Writes as many values as `packed` holds, the last perhaps in part.
    ///
    /// # Safety
    /// That many values must be writable.
    pub unsafe fn unpack(&self, mut packed: &[u8], address: i64) {
        if packed.is_empty() || self.size == 0 {
            return;
        }
        let count = (packed.len() as u64).div_ceil(self.size);
        let _ = self.runs(address, count, &mut |run, length| {
            let (now, later) = packed.split_at(length.min(packed.len()));
            // SAFETY: the run is part of the values.
            unsafe { copy(now.as_ptr(), run, now.len()) };
            packed = later;
            if packed.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use proptest::prelude::*;

    use super::super::{Part, Predefined};
    use super::*;

    /// A datatype of bytes, with the naive list of their offsets.
    type Mapped = (Rc<Datatype>, Vec<i64>);
    /// The offset, count, stride and length of a part.
    type Shape = (i64, u64, i64, u64);

    fn derive((child, offsets): Mapped, shapes: &[Shape]) -> Mapped {
        let mut map = Vec::new();
        let mut parts = Vec::new();
        for &(offset, count, stride, length) in shapes {
            for (block, value) in itertools::iproduct!(0..count as i64, 0..length as i64) {
                map.extend(offsets.iter().map(|at| at + offset + block * stride + value * child.extent()));
            }
            parts.push(Part { offset, count, stride, length, child: child.clone() });
        }
        (Rc::new(Datatype::new(parts).unwrap()), map)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn nested_types_pack_and_unpack_the_bytes_of_their_type_map(
            levels in prop::collection::vec(prop::collection::vec((-4..5_i64, 0..3_u64, -3..5_i64, 0..3_u64), 1..3), 1..4),
        ) {
            let byte = (Predefined::new().named("MPI_BYTE").clone(), vec![0]);
            let (datatype, map) = levels.iter().fold(byte, |child, shapes| derive(child, shapes));
            let memory: Vec<u8> = (0..1024_u32).map(|at| (at % 251) as u8 + 1).collect();
            let expected: Vec<u8> = map.iter().map(|at| memory[(512 + at) as usize]).collect();

            let (mut packed, mut copy) = (Vec::new(), vec![0_u8; 1024]);
            // SAFETY: three levels of these shapes reach less than 512 bytes either way.
            unsafe {
                datatype.pack(memory.as_ptr() as i64 + 512, 1, &mut packed);
                datatype.unpack(&packed, copy.as_mut_ptr() as i64 + 512);
            }
            prop_assert_eq!(packed, expected);
            for at in 0..1024 {
                prop_assert_eq!(copy[at], if map.contains(&(at as i64 - 512)) { memory[at] } else { 0 });
            }
        }
    }
}

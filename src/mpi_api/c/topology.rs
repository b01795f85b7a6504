//! Virtual topologies: who a rank's neighbours are.

use std::ffi::c_int;

use super::constants::PROC_NULL;

pub enum Topology {
    Cartesian(Grid),
    /// Where each node's edges end in `edges`, as `MPI_Graph_create` takes them.
    Graph {
        ends: Vec<c_int>,
        edges: Vec<c_int>,
    },
    Distributed(Adjacent),
}

/// The last axis varies fastest.
pub struct Grid(pub Vec<Axis>);

#[derive(Clone, Copy)]
pub struct Axis {
    pub length: c_int,
    pub is_periodic: bool,
}

/// A rank's own edges, each a rank and a weight.
pub struct Adjacent {
    pub sources: Vec<[c_int; 2]>,
    pub destinations: Vec<[c_int; 2]>,
    pub is_weighted: bool,
}

impl Grid {
    pub fn coordinates(&self, mut rank: c_int) -> Vec<c_int> {
        let mut coordinates = vec![0; self.0.len()];
        for (coordinate, axis) in coordinates.iter_mut().zip(&self.0).rev() {
            (*coordinate, rank) = (rank % axis.length, rank / axis.length);
        }
        coordinates
    }

    /// `None` beyond the end of an axis that is not periodic.
    pub fn rank(&self, coordinates: impl IntoIterator<Item = i64>) -> Option<c_int> {
        self.0.iter().zip(coordinates).try_fold(0, |rank, (axis, coordinate)| {
            let wrapped = coordinate.rem_euclid(axis.length.into());
            (axis.is_periodic || wrapped == coordinate).then_some(rank * axis.length + wrapped as c_int)
        })
    }

    pub fn shifted(&self, rank: c_int, axis: usize, distance: i64) -> c_int {
        let mut coordinates: Vec<i64> = self.coordinates(rank).into_iter().map(i64::from).collect();
        coordinates[axis] += distance;
        self.rank(coordinates).unwrap_or(PROC_NULL)
    }
}

impl Topology {
    /// The ranks that `rank` receives from, and those that it sends to, in MPI's order.
    pub fn neighbours(&self, rank: c_int) -> [Vec<c_int>; 2] {
        let both_ways: Vec<c_int> = match self {
            Self::Cartesian(grid) => (0..grid.0.len())
                .flat_map(|axis| [-1, 1].map(|step| grid.shifted(rank, axis, step)))
                .collect(),
            Self::Graph { ends, edges } => {
                let start = if rank == 0 { 0 } else { ends[rank as usize - 1] };
                edges[start as usize..ends[rank as usize] as usize].to_vec()
            }
            Self::Distributed(Adjacent { sources, destinations, .. }) => {
                return [sources, destinations].map(|edges| edges.iter().map(|&[rank, _]| rank).collect());
            }
        };
        [both_ways.clone(), both_ways]
    }
}

/// `count` factors of `product`, largest first, with the least gap between largest and smallest.
/// Of equal gaps, the one whose small factors are larger wins, as in MPICH.
pub fn balanced_factors(product: u32, count: usize) -> Vec<u32> {
    fn search(divisors: &[u32], rest: u32, count: usize, chosen: &mut Vec<u32>, best: &mut Vec<u32>) {
        let gap = |factors: &[u32]| factors[0] - factors[factors.len() - 1];
        if rest == 1 {
            let mut factors = chosen.clone();
            factors.resize(count, 1);
            let order = |best: &[u32]| {
                gap(&factors).cmp(&gap(best)).then(best.iter().rev().cmp(factors.iter().rev()))
            };
            if best.is_empty() || order(best).is_lt() {
                *best = factors;
            }
            return;
        }
        let (left, most) = ((count - chosen.len()) as u32, chosen.last().map_or(rest, |&last| last));
        for &factor in divisors.iter().take_while(|&&factor| factor <= most) {
            if rest.is_multiple_of(factor) && factor.saturating_pow(left) >= rest {
                chosen.push(factor);
                if best.is_empty() || gap(chosen) <= gap(best) {
                    search(divisors, rest / factor, count, chosen, best);
                }
                chosen.pop();
            }
        }
    }
    let small = (1..=product.isqrt()).filter(|&divisor| product.is_multiple_of(divisor));
    let mut divisors: Vec<u32> = small.flat_map(|divisor| [divisor, product / divisor]).collect();
    divisors.sort_unstable();
    divisors.dedup();
    let mut best = Vec::new();
    search(&divisors, product, count, &mut Vec::new(), &mut best);
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn factors_are_as_close_as_any_that_a_plain_search_finds() {
        for product in 1..200_u32 {
            let triples = itertools::iproduct!(1..=product, 1..=product.isqrt(), 1..=5);
            let sorted = triples.filter(|&(a, b, c)| a * b * c == product && a >= b && b >= c);
            let best = sorted.min_by_key(|&(a, _, c)| (a - c, std::cmp::Reverse(c)));
            assert_eq!(Some(balanced_factors(product, 3)), best.map(|(a, b, c)| vec![a, b, c]));
        }
        // 14 x 12 x 12 x 7 x 7 has the same gap.
        assert_eq!(balanced_factors(98_784, 5), [14, 14, 9, 8, 7]);
    }
}

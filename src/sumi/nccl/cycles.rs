//! The rings that fit into a node whose GPUs are joined directly.

use itertools::Itertools;

/// The search keeps the best that it has found within so many rings tried.
const PATIENCE: u32 = 20_000;

/// As many cycles through all GPUs as the links carry at once, where `room[from][to]` is how many
/// may go that way. Each starts at GPU 0. There may be none.
pub fn most_cycles(room: Vec<Vec<u32>>) -> Vec<Vec<usize>> {
    let gpus = room.len();
    let orders = (1..gpus).permutations(gpus - 1).map(|rest| [vec![0], rest].concat());
    let cycles = orders.filter(|cycle| fits(&room, cycle)).collect_vec();
    let bound = room.iter().map(|links| links.iter().sum::<u32>()).min().unwrap_or(0) as usize;
    let mut search = Search { room, bound, taken: Vec::new(), best: Vec::new(), patience: PATIENCE };
    search.extend(&cycles, 0);
    // A small collective has few channels, and is best served by different ones.
    let repeats =
        |place: usize| search.best[..place].iter().filter(|&&cycle| cycle == search.best[place]).count();
    (0..search.best.len())
        .sorted_by_key(|&place| repeats(place))
        .map(|place| cycles[search.best[place]].clone())
        .collect()
}

fn hops(cycle: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1))
}

fn fits(room: &[Vec<u32>], cycle: &[usize]) -> bool {
    hops(cycle).all(|(from, to)| room[from][to] > 0)
}

struct Search {
    room: Vec<Vec<u32>>,
    /// The GPU with the fewest links allows no more cycles than this.
    bound: usize,
    taken: Vec<usize>,
    best: Vec<usize>,
    patience: u32,
}

impl Search {
    fn extend(&mut self, cycles: &[Vec<usize>], first: usize) {
        if self.taken.len() > self.best.len() {
            self.best.clone_from(&self.taken);
        }
        for (index, cycle) in cycles.iter().enumerate().skip(first) {
            if self.best.len() == self.bound || self.patience == 0 {
                return;
            }
            if fits(&self.room, cycle) {
                self.patience -= 1;
                hops(cycle).for_each(|(from, to)| self.room[from][to] -= 1);
                self.taken.push(index);
                self.extend(cycles, index);
                self.taken.pop();
                hops(cycle).for_each(|(from, to)| self.room[from][to] += 1);
            }
        }
    }
}

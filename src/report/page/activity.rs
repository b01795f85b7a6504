//! What ranks did when, and who sent to whom, summed into grids of a fixed size.

use serde::Serialize;

use crate::engine::Time;
use crate::network::Rank;
use crate::sumi::observer::{Event, Work};

const MOST_ROWS: u32 = 64;
const MOST_COLUMNS: usize = 256;

#[derive(Clone, Copy)]
enum State {
    Computing,
    InLibrary,
    Sending,
}

/// The intervals that begin in a cell, less those that end there, and the sum of those instants.
/// From these the time covered in any column follows, so a long interval costs no more than a short one.
#[derive(Clone, Copy, Default)]
struct Edges {
    count: f64,
    picos: f64,
}

pub struct Activity {
    ranks: u32,
    ranks_per_row: u32,
    /// A column is 2^`coarseness` picoseconds wide.
    coarseness: u32,
    /// By column, then row, then state.
    cells: Vec<[Edges; 3]>,
    /// By the sender's row, then the receiver's.
    bytes: Vec<u64>,
    /// By message id: its sender, if it is data.
    senders: Vec<Option<Rank>>,
    /// By rank: how many of its messages are in the network.
    in_flight: Vec<u32>,
}

#[derive(Serialize)]
pub struct Grids {
    ranks: u32,
    ranks_per_row: u32,
    end_ps: u64,
    column_ps: u64,
    /// By state, then row, then column: a percentage of the ranks' time. Empty for a state never entered.
    states: [Vec<Vec<u8>>; 3],
    bytes: Vec<u64>,
}

impl Activity {
    pub fn new(ranks: u32) -> Self {
        let ranks_per_row = ranks.div_ceil(MOST_ROWS).next_power_of_two();
        let rows = ranks.div_ceil(ranks_per_row) as usize;
        Self {
            ranks,
            ranks_per_row,
            coarseness: 0,
            cells: vec![Default::default(); MOST_COLUMNS * rows],
            bytes: vec![0; rows * rows],
            senders: Vec::new(),
            in_flight: vec![0; ranks as usize],
        }
    }

    #[inline]
    fn rows(&self) -> usize {
        self.cells.len() / MOST_COLUMNS
    }

    #[inline]
    fn row(&self, rank: Rank) -> usize {
        (rank >> self.ranks_per_row.trailing_zeros()) as usize
    }

    #[inline]
    pub fn observe(&mut self, at: Time, event: &Event<'_>) {
        match *event {
            Event::Worked { rank, work, end, .. } => {
                let state = if work == Work::Compute { State::Computing } else { State::InLibrary };
                self.mark(rank, state, at, 1.0);
                self.mark(rank, state, end, -1.0);
            }
            Event::Sent { message, ref info, .. } => {
                let (from, to) = (info.ends.0.rank(), info.ends.1.rank());
                self.senders.resize(self.senders.len().max(message as usize + 1), None);
                self.senders[message as usize] = info.counted.then_some(from);
                if info.counted {
                    let cell = self.row(from) * self.rows() + self.row(to);
                    self.bytes[cell] = self.bytes[cell].saturating_add(info.bytes);
                }
            }
            Event::Started { message } => self.count_flight(message, at, 1),
            Event::Arrived { message } => self.count_flight(message, at, -1),
            _ => {}
        }
    }

    #[inline]
    fn count_flight(&mut self, message: u32, at: Time, change: i32) {
        if let Some(rank) = self.senders[message as usize] {
            let before = self.in_flight[rank as usize];
            self.in_flight[rank as usize] = before.wrapping_add_signed(change);
            if before == 0 || self.in_flight[rank as usize] == 0 {
                self.mark(rank, State::Sending, at, change.into());
            }
        }
    }

    #[inline]
    fn mark(&mut self, rank: Rank, state: State, at: Time, sign: f64) {
        self.reach(at);
        let cell = (at.0 >> self.coarseness) as usize * self.rows() + self.row(rank);
        let edges = &mut self.cells[cell][state as usize];
        edges.count += sign;
        edges.picos += sign * at.0 as f64;
    }

    #[inline]
    fn reach(&mut self, at: Time) {
        while at.0 >> self.coarseness >= MOST_COLUMNS as u64 {
            self.halve();
        }
    }

    #[cold]
    fn halve(&mut self) {
        let rows = self.rows();
        for cell in rows..self.cells.len() {
            let moved = std::mem::take(&mut self.cells[cell]);
            for (into, edges) in self.cells[cell / rows / 2 * rows + cell % rows].iter_mut().zip(moved) {
                into.count += edges.count;
                into.picos += edges.picos;
            }
        }
        self.coarseness += 1;
    }

    pub fn finish(mut self, end: Time) -> Grids {
        self.reach(end);
        let states = [State::Computing, State::InLibrary, State::Sending].map(|state| {
            let rows: Vec<_> = (0..self.rows()).map(|row| self.percentages(state, row, end)).collect();
            if rows.iter().flatten().any(|&percent| percent > 0) { rows } else { Vec::new() }
        });
        let Self { ranks, ranks_per_row, bytes, .. } = self;
        Grids { ranks, ranks_per_row, end_ps: end.0, column_ps: 1 << self.coarseness, states, bytes }
    }

    fn percentages(&self, state: State, row: usize, end: Time) -> Vec<u8> {
        let ranks = f64::from(self.ranks_per_row.min(self.ranks - row as u32 * self.ranks_per_row));
        let (width, mut open) = (1 << self.coarseness, 0.0);
        let column = |column: u64| {
            let Edges { count, picos } = self.cells[column as usize * self.rows() + row][state as usize];
            let covered = open * width as f64 + count * ((column + 1) * width) as f64 - picos;
            open += count;
            let span = width.min(end.0 - column * width) as f64;
            (100.0 * covered / (span * ranks)).round().min(100.0) as u8
        };
        (0..end.0.div_ceil(width)).map(column).collect()
    }
}

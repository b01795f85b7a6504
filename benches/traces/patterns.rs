//! Communication patterns as YAML steps, GOAL schedules and SimGrid traces.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;

#[derive(Clone, Copy)]
pub enum Pattern {
    RecursiveDoubling,
    Rabenseifner,
    Pairwise,
    /// A periodic grid of these sides.
    Halo([u32; 3]),
}

#[derive(Clone, Copy)]
pub struct Work {
    pub pattern: Pattern,
    pub ranks: u32,
    pub bytes: u64,
    pub repeat: u32,
}

struct Exchange {
    to: u32,
    from: u32,
    bytes: u64,
}

impl Work {
    /// The op, and its entry in `mpi.algorithms`.
    pub fn op(&self) -> (&'static str, &'static str) {
        match self.pattern {
            Pattern::RecursiveDoubling => ("allreduce", "allreduce: recursive-doubling"),
            Pattern::Rabenseifner => ("allreduce", "allreduce: rabenseifner"),
            Pattern::Pairwise => ("alltoall", "alltoall: pairwise"),
            Pattern::Halo(_) => ("halo", ""),
        }
    }

    pub fn name(&self) -> String {
        format!("{}, {} B x{}, {} ranks", self.op().0, self.bytes, self.repeat, self.ranks)
    }

    /// The exchanges of one round start together, once the round before has ended.
    fn rounds(&self, rank: u32) -> Vec<Vec<Exchange>> {
        let &Self { ranks, bytes, .. } = self;
        let swap = |bit: u32, bytes| vec![Exchange { to: rank ^ 1 << bit, from: rank ^ 1 << bit, bytes }];
        let bits = || 0..ranks.ilog2();
        let once = || match self.pattern {
            Pattern::RecursiveDoubling => bits().map(|bit| swap(bit, bytes)).collect_vec(),
            Pattern::Rabenseifner => {
                bits().chain(bits().rev()).map(|bit| swap(bit, bytes >> (bit + 1))).collect()
            }
            Pattern::Pairwise => (1..ranks)
                .map(|step| {
                    vec![Exchange { to: (rank + step) % ranks, from: (rank + ranks - step) % ranks, bytes }]
                })
                .collect(),
            Pattern::Halo([x, y, z]) => {
                let axis = |(side, stride): (u32, u32)| {
                    let at = rank / stride % side;
                    let [up, down] =
                        [1, side - 1].map(|step| rank - at * stride + (at + step) % side * stride);
                    [Exchange { to: up, from: down, bytes }, Exchange { to: down, from: up, bytes }]
                };
                vec![[(x, 1), (y, x), (z, x * y)].into_iter().flat_map(axis).collect()]
            }
        };
        (0..self.repeat).flat_map(|_| once()).collect()
    }

    pub fn write_goal(&self, path: &Path) -> io::Result<()> {
        let mut out = BufWriter::new(File::create(path)?);
        writeln!(out, "num_ranks {}", self.ranks)?;
        for rank in 0..self.ranks {
            writeln!(out, "\nrank {rank} {{")?;
            let (mut label, mut previous) = (0, None);
            for (tag, round) in self.rounds(rank).iter().enumerate() {
                let first = label + 1;
                for Exchange { to, from, bytes } in round {
                    label += 2;
                    writeln!(out, "l{}: send {bytes}b to {to} tag {tag}", label - 1)?;
                    writeln!(out, "l{label}: recv {bytes}b from {from} tag {tag}")?;
                    if let Some(previous) = previous {
                        writeln!(out, "l{} requires l{previous}\nl{label} requires l{previous}", label - 1)?;
                    }
                }
                if round.len() > 1 {
                    label += 1;
                    writeln!(out, "l{label}: calc 0")?;
                    (first..label).try_for_each(|earlier| writeln!(out, "l{label} requires l{earlier}"))?;
                }
                previous = Some(label);
            }
            writeln!(out, "}}")?;
        }
        out.flush()
    }

    /// Writes a file for each rank, and gives the file that lists them. `as_calls` keeps collectives whole.
    pub fn write_simgrid(&self, folder: &Path, as_calls: bool) -> io::Result<PathBuf> {
        let file = |rank| folder.join(format!("rank-{rank}.txt"));
        for rank in 0..self.ranks {
            let mut out = BufWriter::new(File::create(file(rank))?);
            writeln!(out, "{rank} init")?;
            if as_calls {
                let (op, bytes) = (self.op().0, self.bytes);
                let second = if op == "alltoall" { bytes } else { 0 };
                (0..self.repeat).try_for_each(|_| writeln!(out, "{rank} {op} {bytes} {second}"))?;
            } else {
                for (tag, round) in self.rounds(rank).iter().enumerate() {
                    round
                        .iter()
                        .try_for_each(|it| writeln!(out, "{rank} irecv {} {tag} {} 6", it.from, it.bytes))?;
                    round
                        .iter()
                        .try_for_each(|it| writeln!(out, "{rank} isend {} {tag} {} 6", it.to, it.bytes))?;
                    writeln!(out, "{rank} waitall")?;
                }
            }
            writeln!(out, "{rank} finalize")?;
            out.flush()?;
        }
        let list = folder.join("trace.txt");
        fs::write(&list, (0..self.ranks).map(|rank| format!("{}\n", file(rank).display())).join(""))?;
        Ok(list)
    }
}

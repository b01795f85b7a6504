//! The workloads, each on a full three-level fat-tree with one rank a node.

pub const PACKET_BYTES: u64 = 4 << 10;

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Schedule {
    RecursiveDoubling,
    Rabenseifner,
    Pairwise,
    Halo,
}

pub struct Row {
    pub schedule: Schedule,
    pub bytes: u64,
    pub repeat: u64,
    /// Nodes of a leaf, leaves of a pod, and pods.
    pub down: [u32; 3],
}

const fn row(schedule: Schedule, bytes: u64, repeat: u64, down: [u32; 3]) -> Row {
    Row { schedule, bytes, repeat, down }
}

pub const ROWS: [Row; 10] = [
    row(Schedule::RecursiveDoubling, 8, 10, [16, 8, 8]),
    row(Schedule::RecursiveDoubling, 8, 10, [32, 32, 16]),
    row(Schedule::RecursiveDoubling, 8, 10, [32, 32, 64]),
    row(Schedule::Rabenseifner, 1 << 20, 1, [16, 8, 8]),
    row(Schedule::Rabenseifner, 1 << 20, 1, [16, 16, 16]),
    row(Schedule::Rabenseifner, 1 << 20, 1, [32, 32, 64]),
    row(Schedule::Pairwise, 4 << 10, 1, [8, 8, 4]),
    row(Schedule::Pairwise, 4 << 10, 1, [16, 8, 8]),
    row(Schedule::Pairwise, 64 << 10, 1, [8, 8, 4]),
    row(Schedule::Halo, 64 << 10, 10, [16, 16, 16]),
];

impl Row {
    pub fn ranks(&self) -> u32 {
        self.down.iter().product()
    }

    pub fn name(&self) -> String {
        let Self { schedule, bytes, repeat, .. } = self;
        format!("{schedule}, {bytes} B x{repeat}, {} ranks", self.ranks())
    }

    pub fn config(&self, model: &str) -> String {
        let Self { schedule, bytes, repeat, down } = self;
        let (op, algorithms) = match schedule {
            Schedule::Halo => ("halo", String::new()),
            Schedule::Pairwise => ("alltoall", format!("alltoall: {schedule}")),
            _ => ("allreduce", format!("allreduce: {schedule}")),
        };
        format!(
            "machine:
  topology: {{ kind: fat-tree, down: {down:?} }}
  link: {{ bandwidth: 100 Gb/s, latency: 100 ns }}
model: {model}
packet: {{ size: {PACKET_BYTES} }}
mpi: {{ algorithms: {{ {algorithms} }} }}
workload: [{{ op: {op}, size: {bytes}, repeat: {repeat} }}]\n"
        )
    }

    /// How many links all packets cross together.
    pub fn packet_hops(&self) -> u64 {
        let (leaf, pod) = (self.down[0], self.down[0] * self.down[1]);
        let links =
            |from: u32, to: u32| [1, leaf, pod].iter().filter(|&span| from / span != to / span).count() * 2;
        let hops = |from| {
            let sent = self.messages_of(from).into_iter();
            sent.map(|(to, bytes)| links(from, to) as u64 * bytes.div_ceil(PACKET_BYTES)).sum::<u64>()
        };
        self.repeat * (0..self.ranks()).map(hops).sum::<u64>()
    }

    /// The receiver and the size of each message that a rank sends in one repeat.
    fn messages_of(&self, rank: u32) -> Vec<(u32, u64)> {
        let (rounds, bytes) = (0..self.ranks().ilog2(), self.bytes);
        match self.schedule {
            Schedule::RecursiveDoubling => rounds.map(|round| (rank ^ 1 << round, bytes)).collect(),
            Schedule::Rabenseifner => {
                rounds.flat_map(|round| [(rank ^ 1 << round, bytes >> (round + 1)); 2]).collect()
            }
            Schedule::Pairwise => (1..self.ranks()).map(|step| (rank ^ step, bytes)).collect(),
            Schedule::Halo => {
                let side = f64::from(self.ranks()).cbrt().round() as u32;
                let neighbours = |stride: u32| {
                    let at = rank / stride % side;
                    [1, side - 1].map(|step| (rank - at * stride + (at + step) % side * stride, bytes))
                };
                [1, side, side * side].into_iter().flat_map(neighbours).collect()
            }
        }
    }
}

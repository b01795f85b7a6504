//! One collective as all its ranks call it, and the result that MPI defines for it.

use std::cell::RefCell;
use std::rc::Rc;

use collsim::engine::{TaskId, Time};
use collsim::mpi_api::{self, Outcome, PackedComm, Setup};
use collsim::sumi::observer::{Event, Observer, SharedObserver};
use collsim::sumi::{Blocks, Call, Data, Failure, Op, Reduction, elementwise};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Sum,
    UserSum,
    /// Composes maps x → ax + b, which does not commute.
    Compose,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub op: Op,
    pub ranks: u32,
    pub root: u32,
    /// In bytes: 1 or 4. Reductions with payload need 4.
    pub element: u32,
    pub operator: Operator,
    pub in_place: bool,
    pub nonblocking: bool,
    /// In elements, repeated as needed: one for all, one per rank, or one per sender and receiver.
    pub counts: Vec<u64>,
}

/// Each rank's messages in order, as destination and bytes.
pub type Sends = Vec<Vec<(u32, u64)>>;

impl Operator {
    fn combine(self, left: &[u8], right: &mut [u8]) {
        match self {
            Self::Sum | Self::UserSum => elementwise(left, right, u32::wrapping_add),
            // Odd factors keep every rank's part visible in the result.
            Self::Compose => elementwise(left, right, |[a, b]: [u16; 2], [c, d]| {
                [(a | 1).wrapping_mul(c | 1), (c | 1).wrapping_mul(b).wrapping_add(d)]
            }),
        }
    }

    fn reduction(self) -> Reduction {
        match self {
            Self::Sum => Reduction::built_in(|left, right| Self::Sum.combine(left, right)),
            _ => Reduction::user(self == Self::UserSum, move |left, right| self.combine(left, right)),
        }
    }
}

impl Case {
    pub fn new(op: Op, ranks: u32, count: u64) -> Self {
        let (operator, counts) = (Operator::Sum, vec![count]);
        Self { op, ranks, root: 0, element: 4, operator, in_place: false, nonblocking: false, counts }
    }

    pub fn is_alltoall(&self) -> bool {
        matches!(self.op, Op::Alltoall | Op::Alltoallv | Op::Alltoallw)
    }

    fn bytes(&self, index: u32) -> u64 {
        self.counts[index as usize % self.counts.len()] * u64::from(self.element)
    }

    fn blocks(&self, first: u32, stride: u32) -> Blocks {
        if self.op.has_counts() {
            return Blocks::table((0..self.ranks).map(|rank| self.bytes(first + rank * stride)));
        }
        Blocks::uniform(self.ranks, self.bytes(0))
    }

    pub fn call(&self, rank: u32) -> Call {
        let (blocks, incoming) = match self.op {
            Op::Barrier => (Blocks::uniform(self.ranks, 0), None),
            Op::Gatherv | Op::Scatterv if rank != self.root => {
                (Blocks::uniform(self.ranks, self.bytes(rank)), None)
            }
            _ if self.is_alltoall() => {
                (self.blocks(rank * self.ranks, 1), Some(self.blocks(rank, self.ranks)))
            }
            _ => (self.blocks(0, 1), None),
        };
        Call {
            root: if self.op.has_root() { self.root } else { 0 },
            incoming: incoming.unwrap_or_else(|| blocks.clone()),
            element: self.element,
            reduction: if self.op.reduces() { self.operator.reduction() } else { Reduction::NONE },
            in_place: self.in_place && (!self.op.has_root() || rank == self.root),
            ..Call::new(self.op, blocks)
        }
    }

    pub fn input(&self, rank: u32) -> Vec<u8> {
        let byte = |index: u64| {
            ((index + (u64::from(rank) << 20) + 1).pow(2).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as u8
        };
        (0..self.call(rank).input_len(rank)).map(byte).collect()
    }

    /// Each rank's result by MPI's definitions; `None` where it has none.
    pub fn expected(&self) -> Vec<Option<Vec<u8>>> {
        let inputs: Vec<_> = (0..self.ranks).map(|rank| self.input(rank)).collect();
        let mut prefixes = inputs.clone();
        for rank in (1..inputs.len()).filter(|_| self.op.reduces()) {
            let (lower, higher) = prefixes.split_at_mut(rank);
            self.operator.combine(&lower[rank - 1], &mut higher[0]);
        }
        let (root, sum) = (self.root as usize, &prefixes[inputs.len() - 1]);
        let layouts: Vec<_> = (0..self.ranks).map(|rank| self.call(rank).blocks).collect();
        let block = |data: &[u8], owner: usize, index| {
            data[layouts[owner].offset(index) as usize..][..layouts[owner].len(index) as usize].to_vec()
        };
        let result = |rank: u32| match self.op {
            Op::Barrier => None,
            Op::Reduce | Op::Gather | Op::Gatherv if rank != self.root => None,
            Op::Bcast => Some(inputs[root].clone()),
            Op::Reduce | Op::Allreduce => Some(sum.clone()),
            Op::Gather | Op::Gatherv | Op::Allgather | Op::Allgatherv => Some(inputs.concat()),
            Op::Scatter | Op::Scatterv => Some(block(&inputs[root], root, rank)),
            Op::Alltoall | Op::Alltoallv | Op::Alltoallw => {
                Some(inputs.iter().enumerate().flat_map(|(from, input)| block(input, from, rank)).collect())
            }
            Op::ReduceScatter | Op::ReduceScatterBlock => Some(block(sum, 0, rank)),
            Op::Scan => Some(prefixes[rank as usize].clone()),
            Op::Exscan => rank.checked_sub(1).map(|before| prefixes[before as usize].clone()),
        };
        (0..self.ranks).map(result).collect()
    }

    /// Runs it after each rank has computed for its `delay`, and gives each rank's result.
    pub fn run(
        &self,
        setup: &Setup,
        observer: Option<SharedObserver>,
        delay: impl Fn(u32) -> Time,
    ) -> Result<(Outcome, Vec<Data>), Failure> {
        let results = Rc::new(RefCell::new(vec![Data::EMPTY; self.ranks as usize]));
        let outcome = mpi_api::run(setup, observer, |world: PackedComm| {
            let (rank, results, nonblocking) = (world.rank(), results.clone(), self.nonblocking);
            let (call, delay) = (self.call(rank), delay(rank));
            let data = if setup.payload { self.input(rank).into() } else { call.sized_input(rank) };
            Box::pin(async move {
                world.compute(delay).await;
                let result = match nonblocking {
                    true => world.wait(world.start_collective(call, data)).await.data,
                    false => world.collective(&call, data).await,
                };
                results.borrow_mut()[rank as usize] = result;
            })
        })?;
        Ok((outcome, results.take()))
    }

    pub fn outcome(&self, setup: &Setup) -> Result<Outcome, Failure> {
        self.run(setup, None, |_| Time::ZERO).map(|(outcome, _)| outcome)
    }

    /// Messages to oneself are among them.
    pub fn sends(&self, setup: &Setup) -> Result<Sends, Failure> {
        let log = Rc::new(RefCell::new(SendLog(vec![Vec::new(); self.ranks as usize])));
        self.run(&Setup { payload: false, ..setup.clone() }, Some(log.clone()), |_| Time::ZERO)?;
        Ok(log.take().0)
    }
}

#[derive(Default)]
struct SendLog(Sends);

impl Observer for SendLog {
    fn observe(&mut self, _: Time, _: TaskId, event: &Event<'_>) {
        if let Event::Sent { info, .. } = event {
            self.0[info.key.source as usize].push((info.destination, info.bytes));
        }
    }
}

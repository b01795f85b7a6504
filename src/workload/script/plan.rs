//! A step checked against the rank count, and made ready to run.

use super::collective::Collective;
use super::config::{Groups, ScriptStep};
use super::counts::{Counts, Extent, whole_elements};
use super::op_name::{OpName, OtherOp};
use super::pattern::{Pattern, near_cube};
use super::{Script, sizes};
use crate::engine::Time;
use crate::input::{Bytes, InputError};
use crate::sumi::{Buffers, Op};
use crate::workload::Label;

/// All ranks' buffers together, over all repeats, may come to this, so that no sum overflows.
const VOLUME_LIMIT: u128 = 1 << 60;

pub struct Action {
    pub repeat: u32,
    pub kind: Kind,
}

pub enum Kind {
    Compute(Time),
    /// The number is that of the communicator it runs on, among the script's.
    Collective(usize, Collective),
    Pattern(usize, Pattern, u64),
    Sequence(Vec<Action>),
    /// In the order in which they start.
    Overlap(Vec<Action>),
}

/// The ranks that an op runs among.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scope {
    pub groups: Option<Groups>,
    /// Each branch of an overlap has communicators of its own. Outside overlaps this is 0.
    pub branch: u32,
}

struct Planner {
    ranks: u32,
    seed: u64,
    scopes: Vec<Scope>,
    branches: u32,
}

impl ScriptStep {
    /// A script for each of the step's sizes. An error's key is relative to the step.
    pub fn scripts(&self, ranks: u32, seed: u64) -> Result<Vec<(Label, Script)>, InputError> {
        let script = |counts: Counts| {
            let mut planner = Planner { ranks, seed, scopes: Vec::new(), branches: 0 };
            let label = self.label(&counts, self.extent(ranks, seed)?)?;
            let action = planner.action(self, counts, 0)?;
            if action.volume(ranks) > VOLUME_LIMIT {
                let remedy = "use smaller sizes, fewer ranks or fewer repeats";
                return Err(InputError::new("the step moves more than 1 EiB", remedy));
            }
            Ok((label, Script { ranks, action, scopes: planner.scopes }))
        };
        self.amounts(ranks, seed)?.into_iter().map(script).collect()
    }

    fn extent(&self, ranks: u32, seed: u64) -> Result<Extent, InputError> {
        let pairwise = matches!(self.op, Some(OpName::Collective(Op::Alltoallv | Op::Alltoallw)));
        let ranks = self.groups.map_or(Ok(ranks), |groups| group_size(groups, ranks))?;
        Ok(Extent { ranks, pairwise, element: self.element().into(), seed })
    }

    /// How many blocks make up `total`.
    fn blocks(&self, extent: Extent) -> u64 {
        match self.op {
            Some(OpName::Collective(op)) if op.has_blocks() => extent.ranks.into(),
            _ => 1,
        }
    }

    /// The counts at each size that the step is measured at.
    fn amounts(&self, ranks: u32, seed: u64) -> Result<Vec<Counts>, InputError> {
        self.check_keys()?;
        let extent = self.extent(ranks, seed)?;
        let element = extent.element;
        let equal = |sizes, block: &dyn Fn(u64) -> Result<u64, InputError>| {
            let sizes = sizes::expand(sizes)?.into_iter();
            sizes.map(|size| block(size).map(Counts::Equal)).collect::<Result<_, _>>()
        };
        let (key, amounts) = match (&self.size, &self.total, &self.counts) {
            (None, None, None) if !self.is_sized() => return Ok(vec![Counts::Equal(0)]),
            (Some(sizes), None, None) => ("size", equal(sizes, &|size| whole_elements(size, element))),
            (None, Some(totals), None) => {
                ("total", equal(totals, &|total| Ok(total / self.blocks(extent) / element * element)))
            }
            (None, None, Some(counts)) => {
                ("counts", Counts::resolve(counts, extent).map(|counts| vec![counts]))
            }
            (None, None, None) => {
                return Err(InputError::new("the step has no size", "add one, like `size: 8 KiB`"));
            }
            _ => {
                return Err(InputError::new(
                    "the size is given twice",
                    "keep one of `size`, `total` and `counts`",
                ));
            }
        };
        amounts.map_err(|error| error.under(key))
    }

    fn label(&self, counts: &Counts, extent: Extent) -> Result<Label, InputError> {
        let size = counts.mean(extent);
        let others = f64::from(extent.ranks - 1) / f64::from(extent.ranks);
        let bus_factor = match self.op {
            Some(OpName::Collective(Op::Allreduce)) => 2.0 * others,
            Some(OpName::Collective(op)) if op.has_blocks() => others,
            Some(OpName::Other(OtherOp::Halo)) => 6.0,
            _ => 1.0,
        };
        Ok(Label {
            size: self.is_sized().then_some(Bytes(size)),
            total: size.saturating_mul(self.blocks(extent)),
            group: self.groups.map(|groups| groups.size.get()),
            repeat: self.repeat.map_or(1, u32::from),
            legs: if self.op == Some(OpName::Other(OtherOp::Pingpong)) { 2 } else { 1 },
            bus_factor,
            ..Label::new(self.kind()?, self.name.clone())
        })
    }

    fn collective(&self, op: Op, counts: Counts, extent: Extent) -> Result<Collective, InputError> {
        let in_place = self.in_place.unwrap_or(false);
        let pairs = || itertools::iproduct!(0..extent.ranks, 0..extent.ranks);
        let is_lopsided = |(from, to)| counts.between(from, to) != counts.between(to, from);
        if in_place && extent.pairwise && self.counts.is_some() && pairs().any(is_lopsided) {
            let problem = "in place, two ranks must send each other the same count";
            return Err(
                InputError::new(problem, "remove it, or make the counts symmetric").at_key("in_place")
            );
        }
        Ok(Collective {
            op,
            ranks: extent.ranks,
            size: counts.mean(extent),
            counts,
            root: member("root", self.root.unwrap_or(0), extent.ranks)?,
            element: self.element(),
            buffers: if self.null_buffers == Some(true) { Buffers::Null } else { Buffers::Real },
            in_place,
        })
    }

    fn pair(&self, ranks: u32) -> Result<(u32, u32), InputError> {
        let from = member("from", self.from.unwrap_or(0), ranks)?;
        match member("to", self.to.unwrap_or(1), ranks)? {
            to if to != from => Ok((from, to)),
            _ => Err(InputError::new(format!("rank {from} would send to itself"), "name another rank")
                .at_key("to")),
        }
    }

    fn grid(&self, ranks: u32) -> Result<[u32; 3], InputError> {
        let grid = self.grid.unwrap_or_else(|| near_cube(ranks));
        if grid.into_iter().try_fold(1, u32::checked_mul) == Some(ranks) {
            return Ok(grid);
        }
        let remedy = format!("give sides whose product is {ranks}, like {:?}", near_cube(ranks));
        Err(InputError::new(format!("the grid does not hold {ranks} ranks"), remedy).at_key("grid"))
    }
}

impl Planner {
    fn action(&mut self, step: &ScriptStep, counts: Counts, branch: u32) -> Result<Action, InputError> {
        let extent = step.extent(self.ranks, self.seed)?;
        let (ranks, size) = (extent.ranks, counts.between(0, 0));
        let scope = Scope { groups: step.groups, branch };
        let mut pattern = |pattern| Kind::Pattern(self.number(scope), pattern, size);
        let kind = match step.op {
            Some(OpName::Collective(op)) => {
                Kind::Collective(self.number(scope), step.collective(op, counts, extent)?)
            }
            Some(OpName::Other(OtherOp::Send)) => pattern(Pattern::Send(step.pair(ranks)?)),
            Some(OpName::Other(OtherOp::Pingpong)) => pattern(Pattern::Pingpong(step.pair(ranks)?)),
            Some(OpName::Other(OtherOp::Halo)) => pattern(Pattern::Halo(step.grid(ranks)?)),
            Some(OpName::Other(OtherOp::Shift)) => {
                pattern(Pattern::Shift(i64::from(step.distance.unwrap_or(1)).rem_euclid(ranks.into()) as u32))
            }
            Some(OpName::Other(OtherOp::Compute)) => Kind::Compute(
                step.time
                    .ok_or_else(|| InputError::new("the step has no time", "add one, like `time: 2 ms`"))?,
            ),
            None => {
                self.composite(step, branch).map_err(|error| error.under(step.kind().unwrap_or_default()))?
            }
        };
        Ok(Action { repeat: step.repeat.map_or(1, u32::from), kind })
    }

    fn composite(&mut self, step: &ScriptStep, branch: u32) -> Result<Kind, InputError> {
        let overlaps = step.overlap.is_some();
        let mut actions = Vec::new();
        for (index, inner) in step.sequence.iter().chain(&step.overlap).flatten().enumerate() {
            self.branches += u32::from(overlaps);
            let action = self.inner(inner, if overlaps { self.branches } else { branch });
            actions.push(action.map_err(|error| error.under(&format!("[{index}]")))?);
        }
        if actions.is_empty() {
            return Err(InputError::new("the list is empty", "give at least one step"));
        }
        if !overlaps {
            return Ok(Kind::Sequence(actions));
        }
        // Communication is started before the rank turns away to compute.
        actions.sort_by_key(|action| {
            (matches!(action.kind, Kind::Compute(_)), !matches!(action.kind, Kind::Collective(..)))
        });
        Ok(Kind::Overlap(actions))
    }

    fn inner(&mut self, step: &ScriptStep, branch: u32) -> Result<Action, InputError> {
        match <[Counts; 1]>::try_from(step.amounts(self.ranks, self.seed)?) {
            Ok([counts]) => self.action(step, counts, branch),
            Err(_) => Err(InputError::new(
                "only a top-level step can have several sizes",
                "give one size here, and vary it under `sweep`",
            )),
        }
    }

    fn number(&mut self, scope: Scope) -> usize {
        self.scopes.iter().position(|known| *known == scope).unwrap_or_else(|| {
            self.scopes.push(scope);
            self.scopes.len() - 1
        })
    }
}

impl Action {
    fn volume(&self, ranks: u32) -> u128 {
        let once = match &self.kind {
            Kind::Compute(_) => 0,
            Kind::Collective(_, collective) => u128::from(ranks) * u128::from(collective.largest_buffer()),
            Kind::Pattern(.., size) => u128::from(ranks) * u128::from(*size),
            Kind::Sequence(actions) | Kind::Overlap(actions) => {
                actions.iter().map(|action| action.volume(ranks)).fold(0, u128::saturating_add)
            }
        };
        once.saturating_mul(self.repeat.into())
    }
}

fn group_size(groups: Groups, ranks: u32) -> Result<u32, InputError> {
    let Groups { size, stride } = groups;
    if size.checked_mul(stride).is_some_and(|span| ranks.is_multiple_of(span.get())) {
        return Ok(size.get());
    }
    let problem = format!("{ranks} ranks do not divide into groups of {size} with stride {stride}");
    Err(InputError::new(problem, "make `size` times `stride` a divisor of the rank count").at_key("groups"))
}

fn member(key: &str, rank: u32, ranks: u32) -> Result<u32, InputError> {
    if rank < ranks {
        return Ok(rank);
    }
    let remedy = format!("name one from 0 to {}", ranks - 1);
    Err(InputError::new(format!("there is no rank {rank} among {ranks}"), remedy).at_key(key))
}

//! Trying every candidate at every point, and keeping those that gain.

use std::ops::Range;

use itertools::Itertools;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::{Candidate, Rule, RuleSet, Target, TunedPoint, Tuning};
use crate::input::{Bytes, Document, Fraction, InputError};
use crate::report::Progress;
use crate::simulation::{Config, Simulation, in_parallel};
use crate::study::Measurement;
use crate::study::sweep::Outcome;
use crate::sumi::algorithms::Algorithm;
use crate::sumi::{Failure, Op};

/// With any of these free, algorithms that send more messages or touch more bytes win unfairly.
const DECISIVE_COSTS: [&str; 3] = ["machine.nic.overhead", "machine.node.copy", "machine.node.reduce"];

/// Other collectives are built from these, so they are tuned first.
const PARTS: [Op; 6] = [Op::Bcast, Op::Reduce, Op::Gather, Op::Gatherv, Op::Scatter, Op::Scatterv];

/// Unless sizes are named, these are tried, as long as all blocks together stay within the limit.
const USUAL_SIZES: [u64; 11] =
    [8, 32, 128, 512, 2 << 10, 8 << 10, 32 << 10, 128 << 10, 512 << 10, 2 << 20, 8 << 20];
const USUAL_TOTAL: u64 = 128 << 20;

/// What to tune. An empty list stands for all ops, the config's own rank count, or the usual sizes.
pub struct Tuner {
    pub document: Document,
    pub ops: Vec<Op>,
    pub ranks: Vec<u32>,
    pub sizes: Vec<Bytes>,
    /// A gain must be greater than this share of the time.
    pub noise: Fraction,
    /// Whether the user's programs reduce only with commutative ops.
    pub commutative: bool,
    pub threads: usize,
}

/// One op on one rank count, at all its sizes.
struct Stage {
    op: Op,
    /// The rank count, and the others that its rules are to cover.
    ranks: Range<u32>,
    sizes: Vec<u64>,
}

/// The search for one target.
struct Search<'a> {
    tuner: &'a Tuner,
    base: Document,
    uses_nccl: bool,
    found: RuleSet,
}

impl Tuner {
    /// All targets, unless the config is for NCCL, which has no use for an MPI's rules.
    pub fn usual_targets(&self) -> Result<Vec<Target>, InputError> {
        let all = [Target::Collsim, Target::Openmpi, Target::Mpich];
        Ok(all[..if uses_nccl(&self.document)? { 1 } else { all.len() }].to_vec())
    }

    /// Refuses what [`Self::run`] would, without running anything.
    pub fn check(&self, target: Target) -> Result<(), InputError> {
        self.prepare(target).map(drop)
    }

    pub fn run(&self, target: Target) -> Result<Tuning, Failure> {
        let (mut search, stages) = self.prepare(target)?;
        let defaults = Progress::during(stages.len(), &format!("collectives for {target}"), |progress| {
            let tune = |stage| search.tune(stage).inspect(|_| progress.advance(1));
            stages.iter().map(tune).collect::<Result<Vec<_>, _>>()
        })?;
        let tuned = search.settle(&stages, &defaults)?;
        let points = itertools::izip!(stages, defaults, tuned).flat_map(|(stage, defaults, tuned)| {
            let (op, ranks) = (stage.op, stage.ranks.start);
            itertools::izip!(stage.sizes, defaults, tuned).map(move |(size, default, tuned)| TunedPoint {
                op,
                ranks,
                size,
                default,
                tuned,
            })
        });
        Ok(Tuning { rules: search.found, points: points.sorted_by_key(|point| point.op).collect() })
    }

    fn prepare(&self, target: Target) -> Result<(Search<'_>, Vec<Stage>), InputError> {
        let mut base = self.document.clone().without("sweep").without("payload");
        base = base.set("mpi.algorithms", Value::Null)?.set("mpi.rules", Value::Null)?;
        if let Some(library) = target.library() {
            base = base.set("mpi.library", json!(library))?;
        }
        let counts = self.rank_counts(&base, target)?;
        let search = Search {
            tuner: self,
            uses_nccl: uses_nccl(&base)?,
            base,
            found: RuleSet { target, rules: Vec::new() },
        };
        let is_wanted = |op: &Op| self.ops.is_empty() || self.ops.contains(op);
        let ops = PARTS.into_iter().chain(Op::iter()).unique().filter(is_wanted);
        let ops = ops.filter(|&op| search.candidates(op).len() > 1).collect_vec();
        // A rule holds up to the next rank count that is tuned, but not as far as twice its own.
        let ends = counts.iter().skip(1).chain([&u32::MAX]);
        let bands = counts.iter().zip(ends).map(|(&count, &next)| count..next.min(2 * count)).collect_vec();
        let stage =
            |(ranks, op): (Range<u32>, Op)| Stage { sizes: self.sizes_of(op, ranks.start), op, ranks };
        let stages = itertools::iproduct!(bands, ops).map(stage).collect();
        Ok((search, stages))
    }

    /// Rising. The machine is checked at each.
    fn rank_counts(&self, base: &Document, target: Target) -> Result<Vec<u32>, InputError> {
        let probe = base.clone().set("workload", json!([{ "op": "compute", "time": 0 }]))?;
        let count = |probe: Result<Document, InputError>| {
            let simulation = Simulation::new(probe?)?;
            let machine = &simulation.cases()[0].setup.machine;
            let zeros = DECISIVE_COSTS.iter().filter(|cost| machine.zero_costs().contains(cost)).join(", ");
            if target == Target::Collsim || zeros.is_empty() {
                return Ok(machine.ranks());
            }
            let problem =
                format!("rules for a real {target} would pick the wrong winners with {zeros} taken as zero");
            let remedy =
                "give those costs, by hand, a preset or `collsim calibrate`; or tune `--for collsim` only";
            Err(base.locate(InputError::new(problem, remedy).at_key("machine")))
        };
        let asked = self.ranks.iter().sorted().dedup().map(|&ranks| probe.clone().set("ranks", ranks.into()));
        asked.chain(self.ranks.is_empty().then(|| Ok(probe.clone()))).map(count).collect()
    }

    fn sizes_of(&self, op: Op, ranks: u32) -> Vec<u64> {
        let blocks = if op.has_blocks() { ranks.into() } else { 1 };
        match op {
            Op::Barrier => vec![0],
            _ if self.sizes.is_empty() => {
                USUAL_SIZES.into_iter().filter(|size| size * blocks <= USUAL_TOTAL).collect()
            }
            _ => self.sizes.iter().map(|size| size.0).sorted().dedup().collect(),
        }
    }
}

impl Stage {
    /// The sizes that a choice made at `places` covers: to the geometric middle between neighbours, and by
    /// a factor of two at the ends.
    fn span(&self, places: &Range<usize>) -> Range<u64> {
        let start_of = |place: usize| match (
            place.checked_sub(1).map(|before| self.sizes[before]),
            self.sizes.get(place),
        ) {
            (Some(below), Some(&size)) => {
                ((u128::from(below) * u128::from(size)).isqrt() as u64).max(below + 1)
            }
            (Some(below), None) => (2 * below).max(1),
            (None, size) => size.map_or(0, |size| size.div_ceil(2)),
        };
        start_of(places.start)..start_of(places.end)
    }
}

fn uses_nccl(document: &Document) -> Result<bool, InputError> {
    Ok(Config::load(document)?.mpi.library.to_string() == "nccl")
}

impl Search<'_> {
    fn candidates(&self, op: Op) -> Vec<Candidate> {
        let mut candidates = self.found.target.candidates(op, self.tuner.commutative);
        let is_nccl = |name: &str| Algorithm::named(op, name).is_some_and(Algorithm::is_nccl);
        candidates.retain(|candidate| is_nccl(candidate.name()) == self.uses_nccl);
        candidates
    }

    fn simulation(
        &self,
        stage: &Stage,
        rules: &RuleSet,
        forced: Option<&Candidate>,
    ) -> Result<Simulation, InputError> {
        let Stage { op, ranks, sizes } = stage;
        let step = |size: &u64| match op {
            Op::Barrier => json!({ "op": op }),
            _ if size.is_multiple_of(4) => json!({ "op": op, "size": size }),
            _ => json!({ "op": op, "size": size, "datatype": "byte" }),
        };
        let forced = forced.map(|candidate| json!({ op.to_string(): candidate.written }));
        let document =
            self.base.clone().set("ranks", ranks.start.into())?.set("mpi.rules", rules.written())?;
        Simulation::new(
            document
                .set("mpi.algorithms", forced.into())?
                .set("workload", sizes.iter().map(step).collect())?,
        )
    }

    /// At each size, under `rules`.
    fn measure(&self, stage: &Stage, rules: &RuleSet) -> Result<Vec<Measurement>, Failure> {
        let results = self.simulation(stage, rules, None)?.run_on(self.tuner.threads, || {})?;
        Ok(results.steps.iter().map(Measurement::from).collect())
    }

    /// Each candidate's time at each size, where it applies.
    fn race(&self, stage: &Stage, candidates: &[Candidate]) -> Result<Vec<Vec<Option<u64>>>, InputError> {
        let simulations =
            candidates.iter().map(|candidate| self.simulation(stage, &self.found, Some(candidate)));
        let simulations: Vec<_> = simulations.collect::<Result<_, _>>()?;
        let runs = simulations
            .iter()
            .flat_map(|simulation| simulation.cases().iter().map(move |case| (simulation, case)));
        let times = in_parallel(
            &runs.collect_vec(),
            simulations[0].room(self.tuner.threads),
            |(simulation, case)| {
                Ok::<_, InputError>(
                    Outcome::of(simulation, case).measurement().map(|measured| measured.time_ps),
                )
            },
        )?;
        Ok(times.chunks(stage.sizes.len()).map(<[_]>::to_vec).collect())
    }

    /// Adds the stage's rules, and gives what the library does without any.
    fn tune(&mut self, stage: &Stage) -> Result<Vec<Measurement>, Failure> {
        let target = self.found.target;
        let defaults = self.measure(stage, &RuleSet { target, rules: Vec::new() })?;
        let candidates = self.candidates(stage.op);
        let times = self.race(stage, &candidates)?;
        // Where rules cannot test the size, one choice must serve them all.
        let together = if target.tests_size(stage.op) { 1 } else { stage.sizes.len() };
        for places in (0..stage.sizes.len()).step_by(together).map(|first| first..first + together) {
            let shares =
                times.iter().map(|times| mean_share(&times[places.clone()], &defaults[places.clone()]));
            let gaining = shares.zip(&candidates).filter_map(|(share, candidate)| {
                Some((share.filter(|&share| share < 1.0 - self.tuner.noise.0)?, candidate))
            });
            if let Some((_, candidate)) = gaining.min_by(|one, other| one.0.total_cmp(&other.0)) {
                let (op, ranks, candidate) = (stage.op, stage.ranks.clone(), candidate.clone());
                self.found.rules.push(Rule { op, ranks, sizes: stage.span(&places), candidate });
            }
        }
        Ok(defaults)
    }

    /// Measures every point under all the rules. A rule also steers collectives within others, so any that
    /// makes a point slower is dropped.
    fn settle(
        &mut self,
        stages: &[Stage],
        defaults: &[Vec<Measurement>],
    ) -> Result<Vec<Vec<Measurement>>, Failure> {
        loop {
            let tuned: Vec<_> =
                stages.iter().map(|stage| self.measure(stage, &self.found)).collect::<Result<_, _>>()?;
            let slower = itertools::izip!(stages, defaults, &tuned).find_map(|(stage, defaults, tuned)| {
                let sizes = itertools::izip!(&stage.sizes, defaults, tuned);
                let sizes = sizes
                    .filter(|(_, default, tuned)| tuned.time_ps > default.time_ps)
                    .map(|(&size, ..)| size);
                let slower = Stage { op: stage.op, ranks: stage.ranks.clone(), sizes: sizes.collect() };
                (!slower.sizes.is_empty()).then_some(slower)
            });
            match slower {
                Some(slower) => self.drop_rules_behind(&slower)?,
                None => return Ok(tuned),
            }
        }
    }

    /// Takes the rules back one by one, and keeps out those whose return makes the stage slower than its default.
    fn drop_rules_behind(&mut self, stage: &Stage) -> Result<(), Failure> {
        let rules = std::mem::take(&mut self.found.rules);
        let defaults = self.measure(stage, &self.found)?;
        for rule in rules {
            let can_matter = rule.ranks.start <= stage.ranks.start;
            self.found.rules.push(rule);
            let is_slower = |times: Vec<Measurement>| {
                times.iter().zip(&defaults).any(|(now, was)| now.time_ps > was.time_ps)
            };
            if can_matter && is_slower(self.measure(stage, &self.found)?) {
                self.found.rules.pop();
            }
        }
        Ok(())
    }
}

/// The geometric mean of `times` as shares of the defaults', unless one is missing or slower.
fn mean_share(times: &[Option<u64>], defaults: &[Measurement]) -> Option<f64> {
    let shares = times.iter().zip(defaults).map(|(time, default)| {
        time.filter(|&time| time <= default.time_ps)
            .map(|time| time.max(1) as f64 / default.time_ps.max(1) as f64)
    });
    Some(shares.product::<Option<f64>>()?.powf(1.0 / times.len() as f64))
}

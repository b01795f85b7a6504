//! Several jobs on one machine at once. Each also runs alone on the same seats, which gives its slowdown.

mod config;
mod shared_run;
mod traffic;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

pub use self::config::JobConfig;
use self::shared_run::{Ended, run_together};
use self::traffic::Traffic;
use super::Effort;
use super::{Application, Label, Memory, Run, Step};
use crate::engine::Time;
use crate::input::InputError;
use crate::mpi_api::Setup;
use crate::network::{MOST_PARTS, ModelKind, Rank};
use crate::sumi::Failure;
use crate::sumi::observer::SharedObserver;

const MOST_JOBS: usize = 1_000;
/// Of all jobs together.
const MOST_RANKS: u64 = MOST_PARTS as u64;
/// What a rank holds for each step that it has yet to run.
const STEP_MEMORY: u64 = 400;
/// Traffic gives up on jobs that take this many times as long as alone, and `PATIENCE` more. They may
/// have deadlocked, which shows only once the network is idle.
const MOST_SLOWDOWN: u64 = 1_000;
const PATIENCE: Time = Time::millis(100);

struct Jobs(Vec<Job>);

struct Job {
    name: String,
    /// Among the machine's.
    ranks: Range<Rank>,
    start: Time,
    work: Work,
}

enum Work {
    Steps(Vec<Arc<dyn Application>>),
    Traffic(Traffic),
}

/// How one job fared among the others.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct JobResult {
    pub name: String,
    /// The number that its rank 0 has among the machine's ranks.
    pub first_rank: Rank,
    pub ranks: u32,
    #[serde(rename = "start_ps", serialize_with = "Time::serialize_picos")]
    pub start: Time,
    /// From its start until its slowest rank has ended.
    #[serde(rename = "time_ps", serialize_with = "Time::serialize_picos")]
    pub time: Time,
    #[serde(flatten)]
    pub figures: JobFigures,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum JobFigures {
    Workload {
        /// Its time with the machine to itself.
        #[serde(rename = "alone_ps", serialize_with = "Time::serialize_picos")]
        alone: Time,
        slowdown: f64,
    },
    Traffic {
        /// The bytes per second that a sending rank got through, on average.
        rate: f64,
    },
}

impl Step {
    /// The one step in which all of `configs` run, on a machine that has been allocated to them.
    pub fn jobs(configs: &[JobConfig], seed: u64) -> Result<Self, InputError> {
        let ranks = configs.iter().map(|config| u64::from(config.allocation().ranks)).sum::<u64>();
        if configs.len() > MOST_JOBS || ranks > MOST_RANKS {
            let problem = format!("there are {} jobs of {ranks} ranks in all", configs.len());
            let remedy = format!("write at most {MOST_JOBS} jobs, with at most {MOST_RANKS} ranks in all");
            return Err(InputError::new(problem, remedy).at_key("jobs"));
        }
        let mut jobs: Vec<Job> = Vec::new();
        for (index, config) in configs.iter().enumerate() {
            let job = config.open(index, jobs.last().map_or(0, |last| last.ranks.end), seed);
            jobs.push(job.map_err(|error| error.under(&format!("jobs[{index}]")))?);
        }
        let is_endless = |job: &Job| matches!(job.work, Work::Traffic(Traffic { duration: None, .. }));
        if let Some(index) = jobs.iter().position(is_endless).filter(|_| !jobs.iter().any(Job::has_steps)) {
            let error =
                InputError::new("no job has a workload, so this would never end", "add `duration: 100 us`");
            return Err(error.at_key(format!("jobs[{index}].traffic")));
        }
        Ok(Self::Application(Label::new("jobs", None), Arc::new(Jobs(jobs))))
    }
}

impl Job {
    fn steps(&self) -> &[Arc<dyn Application>] {
        match &self.work {
            Work::Steps(steps) => steps,
            Work::Traffic(_) => &[],
        }
    }

    fn places(&self) -> Range<usize> {
        self.ranks.start as usize..self.ranks.end as usize
    }

    fn has_steps(&self) -> bool {
        !self.steps().is_empty()
    }

    fn blame(&self, failure: Failure) -> Failure {
        match failure {
            Failure::Input(_) => failure,
            _ => Failure::Program(format!("{}: {failure}", self.name)),
        }
    }

    fn result(&self, ended: Ended, alone: Option<Time>) -> JobResult {
        let time = ended.at - self.start;
        let figures = match alone {
            Some(alone) => {
                JobFigures::Workload { alone, slowdown: time.0.max(1) as f64 / alone.0.max(1) as f64 }
            }
            None => JobFigures::Traffic { rate: ended.rate },
        };
        let (first_rank, ranks) = (self.ranks.start, self.ranks.len() as u32);
        JobResult { name: self.name.clone(), first_rank, ranks, start: self.start, time, figures }
    }
}

impl Jobs {
    fn steps(&self) -> impl Iterator<Item = &Arc<dyn Application>> {
        self.0.iter().flat_map(Job::steps)
    }
}

impl Application for Jobs {
    fn run(&self, setup: &Setup, observer: Option<SharedObserver>) -> Result<Run, Failure> {
        let run_alone = |job: &Job| {
            let run = || run_together(std::slice::from_ref(job), setup, None, Time::MAX);
            job.has_steps()
                .then(|| Ok(run().map_err(|failure| job.blame(failure))?.1[0].at - job.start))
                .transpose()
        };
        let alone = self.0.iter().map(run_alone).collect::<Result<Vec<_>, Failure>>()?;
        let give_up =
            |(job, alone): (&Job, &Option<Time>)| Some(job.start + (*alone)? * MOST_SLOWDOWN + PATIENCE);
        let give_up = self.0.iter().zip(&alone).filter_map(give_up).max().unwrap_or(Time::MAX);
        let (mut run, ended) = run_together(&self.0, setup, observer, give_up)?;
        if run.outcome.slowest() > give_up && !self.0.iter().all(Job::has_steps) {
            run.notes.push(format!(
                "the traffic stopped at {give_up}, with a job over {MOST_SLOWDOWN} times slower"
            ));
        }
        if setup.machine.model() == ModelKind::Logp && self.0.len() > 1 {
            run.notes.push("under `logp`, jobs meet only where they share a NIC".to_owned());
        }
        run.jobs = itertools::izip!(&self.0, ended, alone)
            .map(|(job, ended, alone)| job.result(ended, alone))
            .collect();
        Ok(run)
    }

    fn is_program(&self) -> bool {
        self.steps().any(|step| step.is_program())
    }

    fn files(&self) -> Vec<PathBuf> {
        self.steps().flat_map(|step| step.files()).collect()
    }

    fn effort(&self, setup: &Setup) -> Effort {
        let last_start = self.0.iter().filter(|job| job.has_steps()).map(|job| job.start).max();
        let of_job = |job: &Job| match job.work {
            Work::Steps(ref steps) => {
                steps.iter().map(|step| step.effort(setup)).fold(Effort::default(), Effort::then)
            }
            Work::Traffic(traffic) => {
                let until_others = last_start.map(|last| last.max(job.start) - job.start);
                let lasts = traffic.duration.into_iter().chain(until_others).min().unwrap_or_default();
                traffic.effort(lasts, job.ranks.len() as u32, &setup.machine)
            }
        };
        self.0.iter().map(of_job).fold(Effort::default(), Effort::beside)
    }

    fn memory(&self, setup: &Setup) -> Memory {
        let mut total = Memory::default();
        for job in &self.0 {
            // A step reckons with all of the machine's ranks.
            let ranks = job.ranks.len() as u64;
            let most = |part: fn(Memory) -> u64| {
                let whole = job.steps().iter().map(|step| part(step.memory(setup))).max().unwrap_or(0);
                whole / u64::from(setup.machine.ranks()) * ranks
            };
            let waiting = STEP_MEMORY * ranks * job.steps().len() as u64;
            total.certain =
                total.certain.saturating_add(most(|memory| memory.certain)).saturating_add(waiting);
            total.possible = total.possible.saturating_add(most(|memory| memory.possible));
        }
        total
    }
}

//! One run in which some of the machine's jobs take part. The other ranks stay idle.

use std::cell::Cell;
use std::rc::Rc;

use itertools::{Itertools, izip};

use super::traffic::{Senders, Sent};
use super::{Job, MOST_RANKS, Work};
use crate::engine::{LocalFuture, Time};
use crate::mpi_api::{self, PackedComm, Setup};
use crate::sumi::observer::SharedObserver;
use crate::sumi::{Failure, Group};
use crate::workload::{Cast, Run};

/// Marks the keys of jobs' communicators apart from those that algorithms derive.
const JOB_KEY: u64 = 0x10 << 56;

#[derive(Clone, Copy)]
pub struct Ended {
    pub at: Time,
    /// Of traffic: the bytes per second that a sending rank got through.
    pub rate: f64,
}

/// Tells the traffic when to stop.
struct Finish {
    /// The ranks that have steps left.
    working: Cell<usize>,
    latest: Cell<Time>,
    traffic_ends: Cell<Time>,
}

/// A job in one run.
enum Part<'a> {
    Steps(Vec<Cast<'a>>),
    /// With its latest end, and the sum of what its ranks have sent.
    Traffic(Rc<Senders>, Time, Rc<Cell<Sent>>),
}

/// Traffic stops at `give_up` at the latest.
pub fn run_together(
    jobs: &[Job],
    setup: &Setup,
    observer: Option<SharedObserver>,
    give_up: Time,
) -> Result<(Run, Vec<Ended>), Failure> {
    let working = jobs.iter().filter(|job| job.has_steps()).map(|job| job.ranks.len()).sum();
    let finish = Rc::new(Finish {
        working: Cell::new(working),
        latest: Cell::default(),
        traffic_ends: Cell::new(give_up),
    });
    let mut parts = jobs.iter().map(|job| Part::new(job, setup)).collect::<Result<Vec<_>, _>>()?;
    let mut result = mpi_api::run(setup, observer, |machine| -> LocalFuture<'static> {
        let index = jobs.partition_point(|job| job.ranks.end <= machine.rank());
        match jobs.get(index).filter(|job| job.ranks.contains(&machine.rank())) {
            Some(job) => parts[index].of_rank(job, &machine, finish.clone()),
            None => Box::pin(async {}),
        }
    });
    let (mut notes, mut rates) = (Vec::new(), vec![0.0; jobs.len()]);
    for (job, part, rate) in izip!(jobs, parts, &mut rates) {
        match part {
            Part::Steps(casts) => {
                for cast in casts {
                    notes.extend((cast.conclude)(result.as_ref().err())?);
                }
            }
            Part::Traffic(_, end, sent) => {
                *rate = sent.get().bytes as f64 / sent.get().time.max(Time(1)).as_secs_f64();
                if let Ok(outcome) = &mut result {
                    // Its last messages drain after that, but delay nobody.
                    outcome.finish[job.places()].fill(end.min(finish.traffic_ends.get()));
                }
            }
        }
    }
    let outcome = result?;
    let latest = |job: &Job| outcome.finish[job.places()].iter().copied().max().unwrap_or_default();
    let ended = jobs.iter().zip(rates).map(|(job, rate)| Ended { at: latest(job), rate }).collect();
    Ok((Run { notes: notes.into_iter().unique().collect(), ..outcome.into() }, ended))
}

impl<'a> Part<'a> {
    fn new(job: &'a Job, setup: &Setup) -> Result<Self, Failure> {
        Ok(match &job.work {
            Work::Steps(steps) => Self::Steps(
                steps.iter().map(|step| step.cast(job.ranks.len() as u32)).collect::<Result<_, _>>()?,
            ),
            Work::Traffic(traffic) => {
                let seed = setup.machine.seed() ^ u64::from(job.ranks.start) << 32;
                let end = job.start + traffic.duration.unwrap_or(Time::MAX);
                Self::Traffic(traffic.senders(job.ranks.len() as u32, seed), end, Rc::default())
            }
        })
    }

    fn of_rank(&mut self, job: &Job, machine: &PackedComm, finish: Rc<Finish>) -> LocalFuture<'static> {
        // Each step has a world of its own, since a rank may be a step ahead of another.
        let world = |step: u64| {
            let key = JOB_KEY + step * MOST_RANKS + u64::from(job.ranks.start);
            let group = || Group::strided(job.ranks.start, 1, job.ranks.len() as u32);
            machine.derive(key, group).expect("a rank is in its own job")
        };
        let (port, start) = (machine.port().clone(), job.start);
        match self {
            Self::Steps(casts) => {
                let steps: Vec<_> =
                    casts.iter_mut().zip(0..).map(|(cast, step)| (cast.rank)(world(step))).collect();
                Box::pin(async move {
                    port.wait(port.timer(start)).await;
                    for step in steps {
                        step.await;
                    }
                    finish.rank_ends(port.clock());
                })
            }
            Self::Traffic(senders, end, total) => {
                let (senders, end, total, world) = (senders.clone(), *end, total.clone(), world(0));
                Box::pin(async move {
                    port.wait(port.timer(start)).await;
                    let Sent { bytes, time } =
                        senders.send(&world, || end.min(finish.traffic_ends.get())).await;
                    total
                        .update(|sum| Sent { bytes: sum.bytes.saturating_add(bytes), time: sum.time + time });
                })
            }
        }
    }
}

impl Finish {
    fn rank_ends(&self, at: Time) {
        self.latest.update(|latest| latest.max(at));
        self.working.update(|working| working - 1);
        if self.working.get() == 0 {
            self.traffic_ends.update(|end| end.min(self.latest.get()));
        }
    }
}

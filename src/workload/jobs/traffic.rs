//! Synthetic traffic: each rank puts message after message into the network.

use std::collections::VecDeque;
use std::rc::Rc;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::{Rate, Time};
use crate::input::{Bytes, InputError};
use crate::mpi_api::PackedComm;
use crate::network::Machine;
use crate::sumi::Data;
use crate::sumi::transport::{Outgoing, Protocol, Request};
use crate::workload::Effort;

const LARGEST_MESSAGE: Bytes = Bytes(1 << 30);
/// The most messages that a rank has under way, as a NIC's send queue limits them.
const WINDOW: usize = 256;

/// Messages that flow until the jobs with a workload have ended.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Traffic {
    pattern: Pattern,
    /// How many ranks further `shift` sends. By default half of the job's.
    distance: Option<u32>,
    /// Of each message. 64 KiB by default.
    size: Bytes,
    /// What each rank offers on average, at random times. By default all that it can send.
    rate: Option<Rate>,
    /// Ends the traffic sooner. Needed if no job has a workload.
    pub duration: Option<Time>,
}

impl Default for Traffic {
    fn default() -> Self {
        Self { pattern: Pattern::Uniform, distance: None, size: Bytes(64 << 10), rate: None, duration: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Pattern {
    /// Each message goes to a random other rank of the job.
    Uniform,
    /// Each rank sends to one partner, chosen at random, and receives from one.
    Permutation,
    /// Each rank sends to the one that is `distance` further on.
    Shift,
    /// All send to the job's first rank.
    Incast,
}

/// What one rank's messages came to.
#[derive(Clone, Copy, Default)]
pub struct Sent {
    /// Those that had arrived when the rank stopped.
    pub bytes: u64,
    pub time: Time,
}

/// The ranks of one job in one run.
pub struct Senders {
    traffic: Traffic,
    /// By rank; empty if each message has a receiver of its own.
    partners: Vec<u32>,
    seed: u64,
}

impl Traffic {
    /// An error's key is relative to the traffic.
    pub fn check(&self, ranks: u32) -> Result<(), InputError> {
        let refuse = |key, problem: String, remedy: String| Err(InputError::new(problem, remedy).at_key(key));
        if ranks < 2 {
            return Err(InputError::new("one rank has nobody to send to", "give the job 2 or more `ranks`"));
        }
        if !(1..=LARGEST_MESSAGE.0).contains(&self.size.0) {
            return refuse(
                "size",
                format!("{} is out of range", self.size),
                format!("write from 1 B to {LARGEST_MESSAGE}"),
            );
        }
        match self.distance {
            Some(_) if self.pattern != Pattern::Shift => refuse(
                "distance",
                "only `shift` has a distance".into(),
                "remove it, or write `pattern: shift`".into(),
            ),
            Some(distance) if !(1..ranks).contains(&distance) => refuse(
                "distance",
                format!("{distance} is out of range"),
                format!("write from 1 to {}", ranks - 1),
            ),
            _ => Ok(()),
        }
    }

    /// That of sending for the time that it `lasts`, as fast as the first node's cable allows.
    pub fn effort(&self, lasts: Time, ranks: u32, machine: &Machine) -> Effort {
        let rates = self.rate.into_iter().chain([machine.link(0).bandwidth]);
        let spacings =
            rates.map(|rate| rate.time_for(self.size.0)).chain([machine.host().overhead, machine.gap()]);
        let each = lasts.0 / spacings.fold(Time(1), Time::max).0;
        let senders = if self.pattern == Pattern::Incast { 1 } else { ranks };
        Effort::of_call(senders, self.size.0 as f64 * f64::from(senders), machine).times(each as f64)
    }

    pub fn senders(self, ranks: u32, seed: u64) -> Rc<Senders> {
        let mut random = Pcg64::seed_from_u64(seed);
        let partners = match self.pattern {
            Pattern::Uniform => Vec::new(),
            Pattern::Incast => vec![0; ranks as usize],
            Pattern::Shift => {
                (0..ranks).map(|rank| (rank + self.distance.unwrap_or(ranks / 2)) % ranks).collect()
            }
            Pattern::Permutation => {
                // One cycle through all ranks, so that none is its own partner.
                let mut cycle: Vec<u32> = (0..ranks).collect();
                cycle.shuffle(&mut random);
                let mut partners = vec![0; cycle.len()];
                cycle
                    .iter()
                    .zip(cycle.iter().cycle().skip(1))
                    .for_each(|(&from, &to)| partners[from as usize] = to);
                partners
            }
        };
        Rc::new(Senders { traffic: self, partners, seed: random.random() })
    }
}

impl Senders {
    /// Sends from now until the time that `end` gives, which may draw nearer meanwhile.
    pub async fn send(&self, comm: &PackedComm, end: impl Fn() -> Time) -> Sent {
        let (port, rank, start) = (comm.port(), comm.rank(), comm.now());
        let partner = self.partners.get(rank as usize).copied();
        if partner == Some(rank) {
            return Sent::default();
        }
        let Traffic { size: Bytes(size), rate, .. } = self.traffic;
        let mut random = Pcg64::seed_from_u64(self.seed.wrapping_add(rank.into()));
        let mut under_way: VecDeque<Request> = VecDeque::new();
        let (mut due, mut sent) = (start, 0);
        loop {
            if let Some(rate) = rate {
                due +=
                    Time::from_picos_f64(rate.time_for(size).0 as f64 * -(1.0 - random.random::<f64>()).ln());
            }
            if due > comm.now() {
                port.wait(port.timer(due.min(end()))).await;
            }
            if comm.now() >= end() {
                break;
            }
            // Time must move on even where a message takes none.
            due += Time(u64::from(rate.is_none_or(|rate| rate.time_for(size) == Time::ZERO)));
            let to = partner.unwrap_or_else(|| (rank + random.random_range(1..comm.size())) % comm.size());
            let message = Outgoing::new(comm.group().rank_at(to), 0, 0, Data::sized(size));
            let (left, arrived) = port.transfer(Outgoing { protocol: Protocol::Put, ..message });
            port.wait(left).await;
            under_way.push_back(arrived);
            sent += 1;
            while let Some(oldest) = under_way.pop_front() {
                if under_way.len() + 1 < WINDOW && !port.is_done(&oldest) {
                    under_way.push_front(oldest);
                    break;
                }
                port.wait(oldest).await;
            }
        }
        let arrived = sent - under_way.iter().filter(|message| !port.is_done(message)).count() as u64;
        under_way.into_iter().for_each(|message| port.forget(message));
        Sent { bytes: arrived.saturating_mul(size), time: comm.now() - start }
    }
}

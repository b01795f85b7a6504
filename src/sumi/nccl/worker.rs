//! A channel's threads, which take a slot from each of their sources, reduce, and write to each of
//! their destinations, all in one pass.

use std::mem;
use std::rc::Rc;

use smallvec::SmallVec;

use super::Protocol;
use super::connection::{Inlet, Outlet, Terms, Wire, is_network, widen};
use super::kernel::Kernel;
use crate::engine::{Rate, Time};
use crate::sumi::Data;
use crate::sumi::observer::Work;
use crate::sumi::transport::{Port, Request};

pub struct Worker {
    pub kernel: Rc<Kernel>,
    pub port: Port,
    /// Those from other nodes come first.
    inlets: SmallVec<Inlet, 1>,
    outlets: SmallVec<Outlet, 1>,
    rate: Rate,
    relay_rate: Rate,
    overhead: Time,
    pass: Option<u64>,
    /// How long it has watched the present slot come in, and so has been able to pass it on.
    head_start: Time,
    holds_slots: bool,
    /// Local work that it has put off, and how much of that each later write makes up for.
    owed: Time,
    instalment: Time,
}

/// Whom a worker takes from and gives to.
pub struct Peers<'a> {
    pub sources: &'a [u32],
    pub destinations: &'a [u32],
}

impl Worker {
    /// For `width` channels that move in step.
    pub fn new(
        kernel: &Rc<Kernel>,
        port: Port,
        peers: Peers<'_>,
        terms: Terms,
        protocol: Protocol,
        width: u32,
    ) -> Self {
        let (team, costs) = (&kernel.team, protocol.channel_costs(kernel.gpu()));
        let wire =
            |peer| Wire::new(kernel.gpu(), &kernel.wiring, protocol, &costs, width, is_network(team, peer));
        let mut inlets: SmallVec<_, _> =
            peers.sources.iter().map(|&peer| Inlet::open(team, &port, peer, terms)).collect();
        inlets.sort_by_key(|inlet: &Inlet| !inlet.is_network);
        Self {
            kernel: kernel.clone(),
            inlets,
            outlets: peers
                .destinations
                .iter()
                .map(|&peer| Outlet::open(team, peer, terms, wire(peer)))
                .collect(),
            port,
            rate: widen(costs.rate, width.into()),
            relay_rate: widen(costs.relay_rate.or(costs.rate), width.into()),
            overhead: costs.overhead,
            pass: protocol.pass().map(|pass| pass * u64::from(width)),
            head_start: Time::ZERO,
            holds_slots: false,
            owed: Time::ZERO,
            instalment: Time::ZERO,
        }
    }

    /// With only that share of its channels' threads.
    pub fn slowed(self, share: f64) -> Self {
        let slow = |rate| if rate == Rate::UNLIMITED { rate } else { widen(Some(rate), share) };
        Self { rate: slow(self.rate), ..self }
    }

    /// The next slot of every source, reduced with `own`.
    pub async fn receive(&mut self, mut own: Option<Data>) -> Data {
        (self.holds_slots, self.head_start) = (true, Time::ZERO);
        for inlet in &self.inlets {
            // A NIC delivers whole slots, so only NVLink lets a worker start early.
            let watching_since = (self.pass.is_some() && !inlet.is_network).then(|| self.port.clock());
            let slot =
                self.port.wait_then(None, self.port.receive(inlet.key), |received| received.data).await;
            if let Some(since) = watching_since {
                self.head_start += self.port.clock() - since;
            }
            own = Some(match own {
                Some(own) => self.reduce(&slot, own),
                None => slot,
            });
        }
        own.unwrap_or_default()
    }

    /// A channel's rate covers its reductions; without one they cost what the node says.
    #[inline]
    fn reduce(&self, slot: &Data, own: Data) -> Data {
        if self.rate == Rate::UNLIMITED {
            self.port.process(Work::Reduce, own.len(), self.port.machine().host().reduce);
        }
        self.kernel.call.reduction.apply(slot, own)
    }

    /// Writes a slot to every destination, and then releases those that it came from.
    ///
    /// Writing over NVLink occupies the worker. For another node it fills a buffer of its own GPU,
    /// which the proxy then sends.
    pub async fn forward(&mut self, data: Data) {
        for index in 0..self.outlets.len() {
            if let Some(credit) = self.outlets[index].claim(&self.port) {
                self.port.wait(credit).await;
            }
        }
        let repaid = self.instalment.min(self.owed);
        self.owed = self.owed - repaid;
        let writing = self.begin(data.len()) + repaid;
        let nearby = self.outlets.iter().filter(|outlet| !outlet.wire.is_network);
        let writes: SmallVec<Request, 2> =
            nearby.map(|outlet| self.port.send(outlet.outgoing(data.clone(), writing))).collect();
        if writes.is_empty() {
            self.port.work(Work::Copy, writing);
        }
        for write in writes {
            self.port.wait(write).await;
        }
        self.synchronise_after();
        for outlet in self.outlets.iter().filter(|outlet| outlet.wire.is_network) {
            self.port.forget(self.port.send(outlet.outgoing(data.clone(), Time::ZERO)));
        }
        self.release();
    }

    /// Ends a slot's way at this GPU.
    pub fn keep(&mut self, bytes: u64) {
        let writing = self.begin(bytes) + mem::take(&mut self.owed);
        self.port.work(Work::Copy, writing);
        self.synchronise_after();
        self.release();
    }

    /// As [`Worker::keep`], when so many `writes` follow. Channels drift apart, so that others use
    /// the link while one copies: that part of the copy slows the channel, but leaves no link idle.
    pub fn keep_before(&mut self, bytes: u64, writes: u32) {
        let whole = self.begin(bytes);
        let hidden = Time::from_secs_f64(whole.as_secs_f64() * self.kernel.gpu().drift.min(1.0));
        self.port.work(Work::Copy, whole - hidden.min(whole));
        self.synchronise_after();
        self.owed += hidden;
        self.instalment = Time(self.owed.0.div_ceil(writes.into()));
        self.release();
    }

    /// Waits until every slot that it has written has been released.
    pub async fn drain(&mut self, slots: u32) {
        for outlet in &mut self.outlets {
            for _ in 0..slots {
                if let Some(credit) = outlet.claim(&self.port) {
                    self.port.wait(credit).await;
                }
            }
        }
    }

    /// Gives the time that a slot's bytes will still take. Without flags, its overhead comes first.
    #[inline]
    fn begin(&mut self, bytes: u64) -> Time {
        let whole = self.rate.time_for(bytes);
        match self.pass {
            Some(pass) => {
                let last_pass = self.relay_rate.time_for(pass.min(bytes)).min(whole);
                Time(whole.0.saturating_sub(self.head_start.0)).max(last_pass)
            }
            None => {
                self.port.work(Work::Overhead, self.overhead);
                whole
            }
        }
    }

    /// Flags tell a receiver on NVLink of the data at once, so the threads synchronise behind it.
    #[inline]
    fn synchronise_after(&self) {
        if self.pass.is_some() {
            self.port.work(Work::Overhead, self.overhead);
        }
    }

    #[inline]
    fn release(&mut self) {
        self.head_start = Time::ZERO;
        if mem::take(&mut self.holds_slots) {
            self.inlets.iter().for_each(|inlet| inlet.release(&self.port));
        }
    }
}

//! The two ends of a connection: a buffer of slots that one GPU fills and another empties.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::mem;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Protocol;
use super::wiring::Wiring;
use crate::engine::{Rate, Time};
use crate::network::{ChannelCosts, Gpu, ProxyCosts, Rank};
use crate::sumi::transport::{self, Key, Outgoing, Port, Request};
use crate::sumi::{Data, Team};

/// Credits travel on the stream after their data's.
const CREDIT_STREAM: u64 = 1 << 32;

/// What a slot costs on its way from one GPU to another.
#[derive(Clone, Copy)]
pub struct Wire {
    pub is_network: bool,
    width: u32,
    inflation: f64,
    lag: Time,
    /// The proxy's, for payload.
    rate: Rate,
    /// The most that one channel's slot may carry without a handshake, and the bytes' worth of
    /// time that a handshake keeps the NIC.
    eager_payload: u64,
    handshake_bytes: u64,
}

impl Wire {
    /// For `width` channels that move in step.
    pub fn new(
        gpu: &Gpu,
        wiring: &Wiring,
        protocol: Protocol,
        channel: &ChannelCosts,
        width: u32,
        is_network: bool,
    ) -> Self {
        let (network, framing) = (&gpu.network, channel.framing.unwrap_or(gpu.framing));
        let proxy = if is_network { protocol.proxy_costs(gpu) } else { ProxyCosts::default() };
        Self {
            is_network,
            width,
            inflation: protocol.inflation() * (1.0 + if is_network { network.framing } else { framing }),
            lag: channel.latency + proxy.latency,
            rate: widen(proxy.rate, width.into()),
            eager_payload: network.eager_limit.map_or(0, |limit| protocol.payload(limit.0)),
            handshake_bytes: (network.handshake.as_secs_f64() * wiring.graph.hardware.nic * 1e9) as u64,
        }
    }

    /// Makes `outgoing` cost what so many `slots` do, if its sender needs `writing` to fill them.
    #[inline]
    pub fn dress(&self, outgoing: Outgoing, slots: u64, writing: Time) -> Outgoing {
        let (payload, copies) = (outgoing.data.len(), u64::from(self.width) * slots);
        let (mut wire_bytes, mut least) = ((payload as f64 * self.inflation).round() as u64, writing);
        if self.is_network {
            least = least.max(self.rate.time_for(payload));
            if payload > self.eager_payload.saturating_mul(copies) {
                wire_bytes = wire_bytes.max(self.handshake_bytes.saturating_mul(copies));
            }
        }
        Outgoing {
            wire_bytes,
            rate_cap: pace(wire_bytes, least),
            lag: self.lag,
            copies: copies.min(u32::MAX.into()) as u32,
            protocol: transport::Protocol::Eager,
            ..outgoing
        }
    }
}

/// The rate of `width` channels.
pub fn widen(rate: Option<Rate>, width: f64) -> Rate {
    rate.map_or(Rate::UNLIMITED, |rate| Rate::bytes_per_sec(rate.as_bytes_per_sec() * width))
}

/// The rate at which `bytes` take `duration`.
#[inline]
pub fn pace(bytes: u64, duration: Time) -> Rate {
    if bytes == 0 { Rate::UNLIMITED } else { Rate::bytes_per_sec(bytes as f64 / duration.as_secs_f64()) }
}

/// The slots that a receiver has released. Both ends see it, so that a credit costs a control
/// message only if its sender is already waiting.
#[derive(Default)]
struct Credits {
    /// When each gets back to the sender.
    returning: VecDeque<Time>,
    is_awaited: bool,
}

/// The connections of a collective of which only one end is open yet.
type HalfOpen = RefCell<FxHashMap<(Rank, Rank, u64), Rc<RefCell<Credits>>>>;

fn credits(team: &Team, from: Rank, to: Rank, tag: u64) -> Rc<RefCell<Credits>> {
    match team.shared(0, HalfOpen::default).borrow_mut().entry((from, to, tag)) {
        Entry::Occupied(credits) => credits.remove(),
        Entry::Vacant(vacancy) => vacancy.insert(Rc::default()).clone(),
    }
}

/// What both ends know of a connection.
#[derive(Clone, Copy)]
pub struct Terms {
    /// Tells it from the others between the same two ranks.
    pub number: u32,
    pub slots: u32,
    /// The most that it will carry. If they all fit, no credits are kept.
    pub most_slots: u64,
    /// Whether the sender waits for the receiver to open its end.
    pub handshake: bool,
}

impl Terms {
    fn key(self, team: &Team, peer: u32) -> Key {
        let key = team.key(peer);
        Key { tag: key.tag.wrapping_add(2 * u64::from(self.number) * CREDIT_STREAM), ..key }
    }

    fn needs_credits(self) -> bool {
        self.handshake || self.most_slots > self.slots.into()
    }
}

pub fn is_network(team: &Team, peer: u32) -> bool {
    let machine = team.port().machine();
    machine.node_of(team.port().rank()) != machine.node_of(team.group().rank_at(peer))
}

/// The sending end.
pub struct Outlet {
    pub wire: Wire,
    /// Its `source` is the receiver.
    key: Key,
    free_slots: u32,
    credits: Option<Rc<RefCell<Credits>>>,
}

impl Outlet {
    pub fn open(team: &Team, peer: u32, terms: Terms, wire: Wire) -> Self {
        let key = terms.key(team, peer);
        Self {
            wire,
            key,
            free_slots: if terms.handshake { 0 } else { terms.slots },
            credits: terms.needs_credits().then(|| credits(team, team.port().rank(), key.source, key.tag)),
        }
    }

    /// Claims the next slot. Gives what to wait for before it may be written, if anything.
    #[inline]
    pub fn claim(&mut self, port: &Port) -> Option<Request> {
        if let Some(fewer) = self.free_slots.checked_sub(1) {
            self.free_slots = fewer;
            return None;
        }
        let mut credits = self.credits.as_ref()?.borrow_mut();
        match credits.returning.pop_front() {
            Some(back) => (back > port.clock()).then(|| port.timer(back)),
            None => {
                credits.is_awaited = true;
                Some(port.receive(credit_key(self.key)))
            }
        }
    }

    /// One slot, which its sender needs `writing` to fill.
    #[inline]
    pub fn outgoing(&self, data: Data, writing: Time) -> Outgoing {
        self.wire.dress(Outgoing::new(self.key.source, self.key.context, self.key.tag, data), 1, writing)
    }
}

fn credit_key(key: Key) -> Key {
    Key { tag: key.tag.wrapping_add(CREDIT_STREAM), ..key }
}

/// The receiving end.
pub struct Inlet {
    pub is_network: bool,
    pub key: Key,
    /// With the time that one takes to get back.
    credits: Option<(Rc<RefCell<Credits>>, Time)>,
}

impl Inlet {
    pub fn open(team: &Team, port: &Port, peer: u32, terms: Terms) -> Self {
        let (key, rank) = (terms.key(team, peer), port.rank());
        let credits = || (credits(team, key.source, rank, key.tag), port.machine().latency(rank, key.source));
        let inlet =
            Self { is_network: is_network(team, peer), key, credits: terms.needs_credits().then(credits) };
        if terms.handshake {
            (0..terms.slots).for_each(|_| inlet.release(port));
        }
        inlet
    }

    /// Gives the oldest slot back, once the worker's booked work is done.
    #[inline]
    pub fn release(&self, port: &Port) {
        let Some((credits, way_back)) = &self.credits else {
            return;
        };
        let mut credits = credits.borrow_mut();
        if mem::take(&mut credits.is_awaited) {
            let Key { context, source, tag } = credit_key(self.key);
            let credit = Outgoing::new(source, context, tag, Data::EMPTY);
            port.forget(port.send(Outgoing { protocol: transport::Protocol::Signal, ..credit }));
        } else {
            credits.returning.push_back(port.clock() + *way_back);
        }
    }
}

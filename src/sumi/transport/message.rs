//! The life of a message, from its send to its delivery.

use std::mem;

use super::charges::End;
use super::progress::Deferred;
use super::{Due, Key, NONE, State};
use crate::engine::{Rate, Time};
use crate::network::{Endpoint, Path, Rank, Transfer};
use crate::sumi::Data;
use crate::sumi::observer::{Cause, Event, EventKind, MessageInfo, Work};

/// How a message gets to its receiver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// MPI's usual send: `Eager` up to the eager limit, and `Rendezvous` above it.
    Standard,
    /// Leaves at once, and completes when its last byte has left.
    Eager,
    /// A request goes first, and the data waits for the matched receiver's reply.
    Rendezvous,
    /// As `Standard`, but an eager send completes only when its receipt is acknowledged.
    Synchronous,
    /// A control message: matched like any other, it costs the path's latency and nothing else.
    Signal,
    /// From the origin to the peer, which posts nothing and pays nothing.
    Put,
    /// A control message to the peer, whose NIC sends the data back.
    Get,
    /// A put into the origin's NVSwitch.
    ToSwitch,
    /// Data that the origin's NVSwitch sends to it.
    FromSwitch,
}

impl Protocol {
    #[inline]
    pub(super) fn is_matched(self) -> bool {
        !matches!(self, Self::Put | Self::Get | Self::ToSwitch | Self::FromSwitch)
    }
}

/// A message to send.
pub struct Outgoing {
    pub peer: Rank,
    pub context: u32,
    pub tag: u64,
    pub data: Data,
    pub protocol: Protocol,
    /// Whether its receiver may probe or use a wildcard source, and so can tell when its envelope
    /// comes. Otherwise it is matched as it is sent, which gives the same pairs and saves an event.
    pub announced: bool,
    /// The data's length, and any flags or padding that travel with it.
    pub wire_bytes: u64,
    pub rate_cap: Rate,
    /// From its last byte arriving to its receiver seeing that.
    pub lag: Time,
    /// How many like messages it stands for, which share its bytes.
    pub copies: u32,
}

impl Outgoing {
    #[inline]
    pub fn new(peer: Rank, context: u32, tag: u64, data: Data) -> Self {
        let (wire_bytes, rate_cap) = (data.len(), Rate::UNLIMITED);
        Self {
            peer,
            context,
            tag,
            data,
            protocol: Protocol::Standard,
            announced: false,
            wire_bytes,
            rate_cap,
            lag: Time::ZERO,
            copies: 1,
        }
    }
}

pub(super) struct Message {
    pub key: Key,
    pub destination: Rank,
    pub data: Data,
    wire_bytes: u64,
    rate_cap: Rate,
    pub lag: Time,
    copies: u32,
    pub send: u32,
    pub receive: u32,
    lane: u16,
    /// The lane of the worker that receives it.
    receiving_lane: u16,
    protocol: Protocol,
    stage: Stage,
    announced: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// It, or its request or reply, is on its way.
    Moving,
    /// Its request to send is at the receiver.
    Asked,
    Arrived,
}

impl Message {
    #[inline]
    fn ends(&self) -> (Endpoint, Endpoint) {
        match self.protocol {
            Protocol::ToSwitch => (Endpoint::Rank(self.key.source), Endpoint::SwitchOf(self.key.source)),
            Protocol::FromSwitch => (Endpoint::SwitchOf(self.destination), Endpoint::Rank(self.destination)),
            _ => (Endpoint::Rank(self.key.source), Endpoint::Rank(self.destination)),
        }
    }

    #[inline]
    fn crosses_network(&self) -> bool {
        match self.protocol {
            Protocol::Signal => false,
            Protocol::ToSwitch | Protocol::FromSwitch => true,
            _ => self.key.source != self.destination,
        }
    }

    fn info(&self) -> MessageInfo {
        let &Self { key, destination, lane, wire_bytes, rate_cap, lag, protocol, copies, .. } = self;
        let (ends, bytes, counted) = (self.ends(), self.data.len(), self.crosses_network());
        MessageInfo {
            key,
            destination,
            ends,
            lane,
            bytes,
            wire_bytes,
            rate_cap,
            lag,
            protocol,
            counted,
            copies,
        }
    }

    #[inline]
    fn transfer(&self, id: u32) -> Transfer {
        let (from, to) = self.ends();
        Transfer { id, from, to, lane: self.lane, bytes: self.wire_bytes, rate_cap: self.rate_cap }
    }
}

impl State {
    /// Posts a message from a worker of `rank`, and gives its id and that of its send request.
    #[inline]
    pub(super) fn send(&mut self, rank: Rank, lane: u16, outgoing: Outgoing) -> (u32, u32) {
        let Outgoing { peer, context, tag, data, protocol, announced, wire_bytes, rate_cap, lag, copies } =
            outgoing;
        let is_large = data.len() > self.eager_limit(rank, peer) && peer != rank;
        let protocol = match protocol {
            Protocol::Standard | Protocol::Synchronous if is_large => Protocol::Rendezvous,
            Protocol::Standard => Protocol::Eager,
            other => other,
        };
        let (source, destination) = if protocol == Protocol::Get { (peer, rank) } else { (rank, peer) };
        let (key, bytes, send) = (Key { context, source, tag }, data.len(), self.new_request(rank));
        let (receive, receiving_lane, stage) = (NONE, lane, Stage::Moving);
        let message = Message {
            key,
            destination,
            data,
            wire_bytes,
            rate_cap,
            lag,
            copies,
            send,
            receive,
            lane,
            receiving_lane,
            protocol,
            stage,
            announced,
        };
        if protocol != Protocol::Signal {
            self.charge(End::Sender, (rank, peer), lane, protocol, bytes);
            if !message.crosses_network() {
                self.work(rank, lane, Work::Copy, self.costs.copy.time_for(bytes));
            }
        }
        let id = self.messages.insert(message);
        self.tell(|state| {
            (
                state.clock(rank, lane),
                Event::Sent { message: id, request: send, info: state.messages[id].info() },
            )
        });
        if protocol.is_matched() && !announced {
            self.present(id);
        }
        match self.booked_until(rank, lane) {
            Some(ready) => self.events.push(ready, Due::Departure(id)),
            None => self.depart(id),
        }
        (id, send)
    }

    /// Posts a receive for the worker on `lane` of `rank`.
    #[inline(always)]
    pub(super) fn receive(&mut self, rank: Rank, lane: u16, key: Key) -> u32 {
        let request = self.new_request(rank);
        self.requests[request].lane = lane;
        self.tell(|state| (state.clock(rank, lane), Event::ReceivePosted { rank, request, key }));
        let host = &mut self.hosts[rank as usize];
        match host.unexpected.take(&mut self.entries, &key) {
            Some(message) => self.pair(message, request),
            None => host.posted.push(&mut self.entries, key, request),
        }
        request
    }

    /// Shows a message's envelope to its receiver.
    #[inline(always)]
    fn present(&mut self, id: u32) {
        let Message { key, destination, .. } = self.messages[id];
        let host = &mut self.hosts[destination as usize];
        match host.posted.take(&mut self.entries, &key) {
            Some(request) => self.pair(id, request),
            None => host.unexpected.push(&mut self.entries, key, id),
        }
    }

    #[inline(always)]
    pub(super) fn pair(&mut self, id: u32, request: u32) {
        let slot = &mut self.requests[request];
        slot.link = id;
        let message = &mut self.messages[id];
        (message.receive, message.receiving_lane) = (request, slot.lane);
        let is_here = message.stage != Stage::Moving;
        self.tell(|state| (state.now, Event::Matched { message: id, request }));
        if is_here {
            self.attend_to(id);
        }
    }

    #[inline(always)]
    pub(super) fn depart(&mut self, id: u32) {
        match self.messages[id] {
            Message { protocol: Protocol::Eager, announced: false, .. } => self.transmit(id),
            _ => self.depart_with_control(id),
        }
    }

    #[inline(never)]
    fn depart_with_control(&mut self, id: u32) {
        let Message { protocol, announced, send, .. } = self.messages[id];
        if announced || protocol == Protocol::Rendezvous {
            self.events.push(self.now + self.latency_of(id), Due::Envelope(id));
        }
        match protocol {
            Protocol::Rendezvous => {}
            Protocol::Get => self.events.push(self.now + self.latency_of(id), Due::Reply(id)),
            Protocol::Signal => {
                self.events.push(self.now + self.latency_of(id), Due::Arrival(id));
                self.complete(send, Cause::Left(id));
            }
            _ => self.transmit(id),
        }
    }

    pub(super) fn envelope_arrives(&mut self, id: u32) {
        let Message { protocol, announced, destination, .. } = self.messages[id];
        if protocol == Protocol::Rendezvous {
            self.messages[id].stage = Stage::Asked;
            self.tell(|state| (state.now, Event::Asked { message: id }));
        }
        if announced {
            if self.watching > 0 {
                self.tell(|state| (state.now, Event::Noticed { message: id }));
            }
            self.present(id);
            self.alert_watchers(destination);
        } else {
            self.attend_to(id);
        }
    }

    #[inline]
    pub(super) fn transmit(&mut self, id: u32) {
        self.tell(|state| (state.now, Event::Started { message: id }));
        let message = &self.messages[id];
        if !message.crosses_network() {
            self.data_left(id);
            return self.events.push(self.now, Due::Arrival(id));
        }
        self.totals.messages += u64::from(message.copies);
        self.totals.bytes = self.totals.bytes.saturating_add(message.data.len());
        self.in_network += 1;
        self.network.send(self.now, message.transfer(id));
    }

    #[inline(always)]
    pub(super) fn data_left(&mut self, id: u32) {
        if self.interests.include(EventKind::Routed) && self.messages[id].crosses_network() {
            self.tell_route(id);
        }
        self.tell(|state| (state.now, Event::Left { message: id }));
        let Message { protocol, send, .. } = self.messages[id];
        if protocol != Protocol::Synchronous {
            self.complete(send, Cause::Left(id));
        }
    }

    #[cold]
    fn tell_route(&mut self, id: u32) {
        let path = self.network.path_of(&self.messages[id].transfer(id));
        if path != Path::Standard {
            self.tell(|state| (state.now, Event::Routed { message: id, path }));
        }
    }

    #[inline(always)]
    pub(super) fn data_arrives(&mut self, id: u32) {
        self.tell(|state| (state.now, Event::Arrived { message: id }));
        let message = &mut self.messages[id];
        message.stage = Stage::Arrived;
        self.last_arrival = self.now;
        self.in_network -= u32::from(message.crosses_network());
        if message.protocol.is_matched() {
            self.attend_to(id);
        } else {
            let request = message.receive;
            self.complete(request, Cause::Delivered(id));
        }
    }

    /// Does what a matched message needs of its receiver, now or at that rank's next MPI call.
    #[inline]
    pub(super) fn attend_to(&mut self, id: u32) {
        let Message { stage, receive, destination: rank, receiving_lane: lane, protocol, send, .. } =
            self.messages[id];
        if receive == NONE || stage == Stage::Moving {
            return;
        }
        let (source, bytes) = (self.messages[id].key.source, self.messages[id].data.len());
        if !self.host(rank).attentive {
            return self.defer(rank, Deferred::Message(id));
        }
        if stage == Stage::Asked {
            return self.answer(id);
        }
        if protocol == Protocol::Synchronous {
            self.events.push(self.clock(rank, lane) + self.latency_of(id), Due::Acknowledgement(send));
        }
        self.complete(receive, Cause::Delivered(id));
        if protocol != Protocol::Signal {
            self.charge(End::Receiver, (rank, source), lane, protocol, bytes);
        }
    }

    /// Replies to a request to send.
    #[inline(never)]
    fn answer(&mut self, id: u32) {
        let Message { key, destination: rank, receiving_lane: lane, .. } = self.messages[id];
        self.charge_for_answer((rank, key.source), lane);
        let answered = self.clock(rank, lane);
        self.messages[id].stage = Stage::Moving;
        self.tell(|_| (answered, Event::Answered { message: id }));
        self.events.push(answered + self.latency_of(id), Due::Reply(id));
    }

    /// Ends a delivered message's life.
    #[inline(always)]
    pub(super) fn take_message(&mut self, id: u32) -> (Key, Data) {
        self.messages.release(id);
        let message = &mut self.messages[id];
        (message.key, mem::take(&mut message.data))
    }

    /// Keeps a background task's result as if its request had received it.
    pub(super) fn hold_result(&mut self, request: u32, data: Data) {
        let rank = self.requests[request].rank;
        self.requests[request].link = self.messages.insert(Message {
            key: Key { context: 0, source: rank, tag: 0 },
            destination: rank,
            data,
            wire_bytes: 0,
            rate_cap: Rate::UNLIMITED,
            lag: Time::ZERO,
            copies: 1,
            send: NONE,
            receive: request,
            lane: 0,
            receiving_lane: 0,
            protocol: Protocol::Eager,
            stage: Stage::Arrived,
            announced: false,
        });
    }

    #[inline(never)]
    fn latency_of(&self, id: u32) -> Time {
        let Message { key: Key { source, .. }, destination, .. } = self.messages[id];
        if source == destination { Time::ZERO } else { self.machine.latency(source, destination) }
    }
}

//! One rank's events.

use crate::engine::Time;
use crate::network::Rank;
use crate::sumi::{Blocks, Buffers, Call, Op};
use crate::workload::replay::libotf2::{Event, Parameter, Summary};
use crate::workload::replay::{WIDEST_ELEMENT, likely_element, totals};

pub struct Timeline {
    pub node: u32,
    pub events: Vec<(u64, Event)>,
    /// No event may come before this.
    pub clock: Time,
    /// The open call's name and region.
    call: Option<(&'static str, u32)>,
    /// The blocking collective that the open call is.
    pub collective: Option<Described>,
    requests: u64,
}

impl Timeline {
    pub fn new(node: u32, init: u32) -> Self {
        let mut new =
            Self { node, events: Vec::new(), clock: Time::ZERO, call: None, collective: None, requests: 0 };
        new.instant_call(init);
        new
    }

    pub fn push(&mut self, now: Time, event: Event) {
        self.clock = self.clock.max(now);
        self.events.push((self.clock.0, event));
    }

    pub fn instant_call(&mut self, region: u32) {
        self.events.extend([Event::Enter(region), Event::Leave(region)].map(|event| (self.clock.0, event)));
    }

    pub fn call(&self) -> Option<&'static str> {
        self.call.map(|(name, _)| name)
    }

    pub fn enter(&mut self, now: Time, name: &'static str, region: u32) {
        self.leave(now);
        self.call = Some((name, region));
        self.push(now, Event::Enter(region));
    }

    pub fn begin_collective(&mut self, now: Time, described: Described) {
        self.end_collective(now);
        self.collective = Some(described);
        self.push(now, Event::CollectiveBegin);
    }

    fn end_collective(&mut self, now: Time) {
        let records = self.collective.take().map(|described| described.records(Event::CollectiveEnd));
        records.into_iter().flatten().for_each(|event| self.push(now, event));
    }

    pub fn leave(&mut self, now: Time) {
        self.end_collective(now);
        if let Some((_, region)) = self.call.take() {
            self.push(now, Event::Leave(region));
        }
    }

    pub fn finish(&mut self, now: Time) {
        self.leave(now);
        self.clock = self.clock.max(now);
    }

    pub fn new_request(&mut self) -> u64 {
        self.requests += 1;
        self.requests
    }
}

/// A collective, with whatever a replay could not tell from its summary.
pub struct Described {
    summary: Summary,
    parameters: Vec<(Parameter, u64)>,
}

impl Described {
    pub fn new(call: &Call, comm: u32, place: Rank) -> Self {
        let (op, element, (sent, received)) = (call.op, u64::from(call.element), totals(call, place));
        let code = Summary::OPS.iter().position(|&known| known == op).expect("OTF2 has every op") as u8;
        let root = if op.has_root() { call.root } else { Summary::NO_ROOT };
        let guess = if op.has_counts() { 1 } else { likely_element(call.size(), WIDEST_ELEMENT) };
        let flags = [
            (op != Op::Barrier && element != guess).then_some((Parameter::Element, element)),
            call.in_place.then_some((Parameter::InPlace, 1)),
            (op.has_private_counts() && call.buffers == Buffers::Null).then_some((Parameter::NullBuffers, 1)),
        ];
        let mut parameters: Vec<_> = flags.into_iter().flatten().collect();
        if matches!(op, Op::Alltoallv | Op::Alltoallw) {
            let counts =
                |blocks: Blocks| (0..blocks.count()).map(move |rank| (Parameter::Count, blocks.len(rank)));
            parameters.extend(counts(call.blocks.clone()).chain(counts(call.incoming.clone())));
        }
        Self { summary: Summary { code, comm, root, sent, received }, parameters }
    }

    /// A call that makes communicators out of `comm`.
    pub fn split(comm: u32) -> Self {
        let summary =
            Summary { code: Summary::CREATE_HANDLE, comm, root: Summary::NO_ROOT, sent: 0, received: 0 };
        Self { summary, parameters: Vec::new() }
    }

    pub fn records(self, ending: impl FnOnce(Summary) -> Event) -> impl Iterator<Item = Event> {
        let parameters =
            self.parameters.into_iter().map(|(id, value)| Event::Parameter { id: id as u32, value });
        parameters.chain([ending(self.summary)])
    }
}

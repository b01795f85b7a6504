//! One rank's actions, from its part of the spool.

use std::mem;
use std::ops::Range;
use std::path::Path;

use super::sizes::{WIDEST_ELEMENT, counts};
use super::spool::{Kind, Spool, Step};
use crate::input::InputError;
use crate::sumi::transport::Protocol;
use crate::workload::replay::form::{
    Action, Collective, Communicators, Operation, Pattern, RequestId, Sizes, Stream, likely_element,
};
use crate::workload::replay::libotf2::Summary;
use crate::workload::replay::window::Window;

pub struct RankStream {
    spool: Spool,
    window: Window,
    event: u32,
    awaited: Vec<RequestId>,
}

impl RankStream {
    /// `path` names the rank's file in errors.
    pub fn new(spool: Spool, path: &Path, part: Range<u64>) -> Self {
        let window = Window::new(path.into(), part).reading_from(spool.steps.clone());
        Self { spool, window, event: 0, awaited: Vec::new() }
    }

    fn collective(&self, step: &Step) -> Result<Operation, InputError> {
        let op = Summary::OPS[step.tag as usize];
        let sizes = if step.has(Step::OWN_COUNTS) {
            let mut send = self.spool.table(step.bytes, step.ranks)?;
            Sizes::Exchange { receive: send.split_off(step.ranks as usize), send }
        } else if op.has_counts() && (!op.has_root() || step.place == step.peer) {
            counts(op, step.place, &self.spool.table(step.bytes, step.ranks)?)
        } else {
            Sizes::Count(step.bytes)
        };
        let element = match (step.element, &sizes) {
            (0, &Sizes::Count(bytes)) => likely_element(bytes, WIDEST_ELEMENT),
            (0, _) => 1,
            (given, _) => given.into(),
        };
        let (in_place, null_buffers) = (step.has(Step::IN_PLACE), step.has(Step::NULL_BUFFERS));
        Ok(Collective { in_place, null_buffers, ..Collective::new(op, step.comm, step.peer, element, sizes) }
            .into())
    }
}

impl Stream for RankStream {
    fn read(&mut self, _: &dyn Communicators, out: &mut Vec<Action>) -> Result<bool, InputError> {
        let step = Step::decode(self.window.take_array()?);
        let Step { gap, kind, event, comm, peer, tag, bytes, request, .. } = step;
        self.event = event;
        let send = |protocol| Operation::Send { comm, to: peer, tag, bytes, protocol };
        let perform = |operation| match step.has(Step::NONBLOCKING) {
            true => Action::Start(operation, request),
            false => Action::Run(operation),
        };
        out.push(Action::Run(Operation::Compute(gap)));
        match kind {
            Kind::Nothing => {}
            Kind::Send => out.push(perform(send(Protocol::Standard))),
            Kind::SynchronousSend => out.push(perform(send(Protocol::Synchronous))),
            Kind::BufferedSend => out.extend(Action::detached(send(Protocol::Standard))),
            Kind::Receive => {
                out.push(perform(Operation::Receive(Pattern { comm, from: Some(peer), tag: Some(tag) })))
            }
            Kind::Collective => out.push(perform(self.collective(&step)?)),
            // The archive defines what it made, so only its cost is left.
            Kind::Split => out.push(Action::Split {
                call: "MPI_Comm_split",
                parent: comm,
                colour: None,
                key: 0,
                new: None,
            }),
            Kind::Wait => out.push(Action::Wait(request)),
            Kind::Awaited => self.awaited.push(request),
            Kind::WaitAll => out.push(Action::WaitEach(mem::take(&mut self.awaited))),
            Kind::Test => out.push(Action::Test(request)),
        }
        Ok(self.window.remaining() > 0)
    }

    fn locate(&self, error: InputError) -> InputError {
        at_event(error, self.window.path(), self.event.into())
    }
}

/// The library tells an event's position in its file, but not its offset.
pub fn at_event(error: InputError, path: &Path, event: u64) -> InputError {
    InputError { problem: format!("event {event}: {}", error.problem), ..error }.in_file(path)
}

//! Runs one rank's calls in the order in which it made them.

use std::collections::BTreeMap;
use std::mem;

use super::Player;
use crate::engine::Time;
use crate::input::InputError;
use crate::sumi::transport::{Protocol, Request};
use crate::workload::replay::form::{Action, Operation, RequestId, Stream};

pub async fn play(player: Player, mut stream: Box<dyn Stream>) {
    let mut rank = Sequence { player, open: OpenRequests::default() };
    let (mut actions, mut goes_on) = (Vec::new(), true);
    while goes_on && !rank.player.world.port().has_failed() {
        match stream.read(&rank.player, &mut actions) {
            Ok(more) => goes_on = more,
            Err(error) => return rank.player.fail(error),
        }
        for action in actions.drain(..) {
            if let Err(error) = rank.perform(&action).await {
                return rank.player.fail(stream.locate(error));
            }
        }
    }
    rank.open.all.into_values().for_each(|request| rank.player.world.port().forget(request));
}

struct Sequence {
    player: Player,
    open: OpenRequests,
}

#[derive(Default)]
struct OpenRequests {
    /// By name, then by age.
    all: BTreeMap<(RequestId, u64), Request>,
    started: u64,
}

impl OpenRequests {
    fn add(&mut self, name: RequestId, request: Request) {
        self.started += 1;
        self.all.insert((name, self.started), request);
    }

    fn oldest(&self, name: RequestId) -> Option<(&(RequestId, u64), &Request)> {
        self.all.range((name, 0)..).next().filter(|(key, _)| key.0 == name)
    }

    fn take(&mut self, name: RequestId) -> Option<Request> {
        let (&key, _) = self.oldest(name)?;
        self.all.remove(&key)
    }
}

impl Sequence {
    async fn perform(&mut self, action: &Action) -> Result<(), InputError> {
        let (world, open) = (&self.player.world, &mut self.open);
        match *action {
            Action::Run(ref operation) => self.run(operation).await?,
            Action::Start(ref operation, name) => self.open.add(name, self.player.start(operation, 0)?),
            Action::Wait(name) => {
                if let Some(request) = open.take(name) {
                    world.wait(request).await;
                }
            }
            Action::WaitEach(ref names) => {
                world.wait_all(names.iter().filter_map(|&name| open.take(name)), drop).await;
            }
            Action::WaitAny | Action::WaitAll if open.all.is_empty() => {}
            Action::WaitAny => {
                let done = world.wait_any(open.all.values()).await;
                let key = open.all.keys().nth(done).copied();
                key.and_then(|key| open.all.remove(&key)).map(|request| world.take(request));
            }
            Action::WaitAll => world.wait_all(mem::take(&mut open.all).into_values(), drop).await,
            Action::Test(name) => {
                if let Some((_, request)) = open.oldest(name)
                    && world.test(request).await
                {
                    open.take(name).map(|request| world.take(request));
                }
            }
            Action::Forget(name) => {
                open.take(name).into_iter().for_each(|request| world.port().forget(request))
            }
            Action::Cancel(name) => _ = open.oldest(name).map(|(_, request)| world.port().cancel(request)),
            Action::Probe(ref pattern) => {
                let (comm, from, tag) = self.player.receiver(pattern)?;
                comm.probe(from, tag).await;
            }
            Action::Split { call, parent, colour, key, new } => {
                // Boxed, so that this rare call takes no room in every rank's future.
                let child = Box::pin(self.player.comm(parent)?.split_as(call, colour, key.into())).await;
                self.player.others.extend(new.zip(child));
            }
            Action::Free(comm) => _ = self.player.others.remove(&comm),
            Action::Lacks { call, lack } => self.player.shared.shortfalls.borrow_mut().add(call, lack),
        }
        Ok(())
    }

    async fn run(&mut self, operation: &Operation) -> Result<(), InputError> {
        match *operation {
            Operation::Compute(time) => match self.player.scaled(time) {
                Time::ZERO => {}
                time => self.player.world.compute(time).await,
            },
            Operation::Send { comm, to, tag, bytes, protocol } => {
                let (comm, data) = self.player.sender(comm, to, bytes)?;
                match protocol {
                    Protocol::Synchronous => comm.ssend(to, tag, data).await,
                    _ => comm.send(to, tag, data).await,
                };
            }
            Operation::Receive(ref pattern) => {
                let (comm, from, tag) = self.player.receiver(pattern)?;
                comm.recv(from, tag).await;
            }
            Operation::Collective(ref collective) => {
                let (comm, call, data) = self.player.call(collective)?;
                comm.collective(&call, data).await;
            }
        }
        Ok(())
    }
}

//! One rank's place in a communicator, from which it enters collectives.

use std::future::pending;
use std::mem;
use std::rc::Rc;

use super::ledger::Plan;
use super::null_buffers::{Decision, plain_form};
use super::{Call, Communicator, Team};
use crate::engine::LocalFuture;
use crate::sumi::observer::{Event, Work};
use crate::sumi::transport::Port;
use crate::sumi::{Data, Failure, Group};

#[derive(Clone)]
pub struct Member {
    pub port: Port,
    pub communicator: Rc<Communicator>,
    /// The rank's position in the communicator's group.
    pub rank: u32,
}

impl Member {
    /// The port's rank in `communicator`, if it is one of its members.
    pub fn of(communicator: Rc<Communicator>, port: Port) -> Option<Self> {
        communicator.group.position_of(port.rank()).map(|rank| Self { port, communicator, rank })
    }

    #[inline]
    pub fn size(&self) -> u32 {
        self.communicator.group.size()
    }

    /// A communicator made at no cost, by its own members alone, each of which calls this once with
    /// the same `key`. Only the first one's `group` is asked for. `None` if the caller is not in it.
    pub fn derive(&self, key: u64, group: impl FnOnce() -> Group) -> Option<Self> {
        Self::of(self.communicator.derive(key, group, &self.port), self.port.clone())
    }

    /// Takes this rank's place in the communicator's next collective. [`Team::perform`] must follow.
    pub fn enter(&self, call: &Call) -> Team {
        let team = self.enter_internal(call.op.mpi_name(call.nonblocking), call);
        if !self.port.has_failed() {
            self.decide(&team, call).unwrap_or_else(|failure| self.port.fail(failure));
        }
        team
    }

    /// As [`Member::enter`], for the MPI call `name`, which runs a schedule of its own and then
    /// calls [`Team::leave_internal`].
    pub fn enter_internal(&self, name: &'static str, call: &Call) -> Team {
        let (sequence, agreed) =
            self.communicator.ledger.borrow_mut().enter(self.rank, self.port.rank(), name, call);
        agreed.unwrap_or_else(|failure| self.port.fail(failure));
        Team::new(self, sequence)
    }

    /// Makes the plan for all, if it is due and this rank can tell.
    fn decide(&self, team: &Team, call: &Call) -> Result<(), Failure> {
        let decision =
            team.with_entry(|entry| entry.plan.is_none().then(|| Decision::reach(entry, team, call)));
        if let Some(decision) = decision.flatten() {
            let plan = Rc::new(decision.into_plan(team, call)?);
            let waiting = team.with_entry(|entry| {
                entry.plan = Some(plan);
                mem::take(&mut entry.waiting)
            });
            waiting.into_iter().for_each(|request| self.port.release(request));
        }
        Ok(())
    }
}

impl Team {
    /// Runs the collective that this team was entered for.
    #[expect(clippy::manual_async_fn, reason = "an `async fn` holds its arguments twice, in every rank")]
    pub fn perform(&self, call: &Call, data: Data) -> impl Future<Output = Data> {
        #[inline(always)]
        async move {
            let plan = match self.plan() {
                Some(plan) => plan,
                // The rare paths are boxed, so that they take no room in a million ranks' futures.
                None => Box::pin(self.await_plan()).await,
            };
            let result = self.begin(call, data, &plan).await;
            self.leave();
            result
        }
    }

    fn begin<'a>(&'a self, call: &'a Call, data: Data, plan: &'a Plan) -> LocalFuture<'a, Data> {
        let (rank, context, sequence) = (self.port().rank(), self.communicator().context, self.sequence());
        self.port().tell(|| Event::CollectiveBegan { rank, context, sequence, call, choice: &plan.choice });
        self.port().work(Work::Overhead, self.port().machine().host().collective_overhead);
        match plan.fallback {
            None => plan.choice.run(self, call, data),
            Some(_) => Box::pin(self.run_plain_form(call, plan)),
        }
    }

    /// `None` until it is made, and once the run has failed.
    fn plan(&self) -> Option<Rc<Plan>> {
        self.with_entry(|entry| entry.plan.clone()).filter(|_| !self.port().has_failed())
    }

    async fn await_plan(&self) -> Rc<Plan> {
        let request = self.port().hold();
        self.with_entry(|entry| entry.waiting.push(request.id()));
        self.port().wait(request).await;
        match self.plan() {
            Some(plan) => plan,
            None => pending().await,
        }
    }

    async fn run_plain_form(&self, call: &Call, plan: &Plan) -> Data {
        if let Some(fallback) = plan.fallback {
            let plain = plain_form(call, fallback, &plan.blocks);
            plan.choice.run(self, &plain, plain.sized_input(self.rank())).await;
        }
        Data::sized(call.output_len(self.rank()))
    }

    fn leave(&self) {
        let (rank, context, sequence) = (self.port().rank(), self.communicator().context, self.sequence());
        self.port().tell(|| Event::CollectiveEnded { rank, context, sequence });
        self.leave_internal();
    }

    pub fn leave_internal(&self) {
        self.communicator().ledger.borrow_mut().leave(self.sequence());
    }
}

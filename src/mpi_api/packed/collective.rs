//! Collectives, blocking and not. Both run the same future: one awaits it and the other spawns it.

use std::future::pending;

use super::PackedComm;
use crate::sumi::transport::Request;
use crate::sumi::{Call, Data, Team};

impl PackedComm {
    /// [`Call`] says what each op takes and gives.
    #[expect(clippy::manual_async_fn, reason = "an `async fn` holds its arguments twice, in every rank")]
    pub fn collective(&self, call: &Call, data: Data) -> impl Future<Output = Data> {
        #[inline(always)]
        async move {
            self.port().enter(call.op.mpi_name(false));
            let Some(team) = &self.enter(call, &data) else {
                return pending().await;
            };
            let result = team.perform(call, data).await;
            self.return_from_call().await;
            result
        }
    }

    /// The request's message holds the result.
    pub fn start_collective(&self, mut call: Call, data: Data) -> Request {
        call.nonblocking = true;
        self.call(call.op.mpi_name(true), || match self.enter(&call, &data) {
            Some(team) => self.port().spawn(async move { team.perform(&call, data).await }),
            None => self.port().hold(),
        })
    }

    fn enter(&self, call: &Call, data: &Data) -> Option<Team> {
        let checked = self.check(call, data).map_err(|problem| self.port().forget(self.refuse(problem)));
        checked.ok().map(|()| self.member.enter(call))
    }

    fn check(&self, call: &Call, data: &Data) -> Result<(), String> {
        self.check_rank("root", call.root)?;
        if let Some(count) = [&call.blocks, &call.incoming]
            .iter()
            .map(|blocks| blocks.count())
            .find(|&count| count != self.size())
        {
            return Err(format!("{count} counts were given for {} ranks", self.size()));
        }
        let expected = call.input_len(self.rank());
        if data.len() != expected {
            return Err(format!("it sends {} B where its counts call for {expected} B", data.len()));
        }
        Ok(())
    }
}

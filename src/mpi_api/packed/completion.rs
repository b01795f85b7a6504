//! Waiting for requests, and testing them.

use super::{Message, PackedComm};
use crate::sumi::transport::Request;

impl PackedComm {
    /// Ends a blocking call that has posted `request`, and perhaps a `companion`.
    pub async fn complete_call(&self, companion: Option<Request>, request: Request) -> Message {
        let message = self.port().wait_then(companion, request, |received| self.message(received)).await;
        self.return_from_call().await;
        message
    }

    pub fn wait(&self, request: Request) -> impl Future<Output = Message> + '_ {
        self.port().enter("MPI_Wait");
        self.complete_call(None, request)
    }

    /// Waits for each request in turn, and hands its result to `each`.
    pub fn wait_all(
        &self,
        requests: impl IntoIterator<Item = Request>,
        each: impl FnMut(Message),
    ) -> impl Future<Output = ()> {
        self.wait_all_as("MPI_Waitall", requests, each)
    }

    /// [`PackedComm::wait_all`] as the MPI call `name`.
    pub async fn wait_all_as(
        &self,
        name: &'static str,
        requests: impl IntoIterator<Item = Request>,
        mut each: impl FnMut(Message),
    ) {
        self.port().enter(name);
        for request in requests {
            each(self.message(self.port().wait(request).await));
        }
        self.return_from_call().await;
    }

    /// The position of a request that is done, for [`PackedComm::take`]. There must be some.
    pub async fn wait_any<'a>(
        &'a self,
        requests: impl IntoIterator<Item = &'a Request> + Clone + 'a,
    ) -> usize {
        self.port().enter("MPI_Waitany");
        let position = self.port().first_done(requests).await;
        self.return_from_call().await;
        position
    }

    /// Whether `request` is done. If so, [`PackedComm::take`] gives its result.
    pub async fn test(&self, request: &Request) -> bool {
        self.poll("MPI_Test", || self.port().is_done(request).then_some(())).await.is_some()
    }

    /// Uses up a request that is done.
    pub fn take(&self, request: Request) -> Message {
        self.message(self.port().take(request))
    }

    /// The call `name`, which makes progress, asks `check` and never blocks. A loop of them moves time on.
    pub async fn poll<T>(&self, name: &'static str, mut check: impl FnMut() -> Option<T>) -> Option<T> {
        self.port().enter(name);
        self.port().catch_up().await;
        let mut found = check();
        if found.is_none() {
            self.port().poll_failed().await;
            found = check();
        }
        self.return_from_call().await;
        found
    }
}

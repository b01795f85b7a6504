//! Typed operations in flight.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::Delivery;
use crate::mpi_api::{Message, PackedComm, Status};
use crate::sumi::transport;

/// A non-blocking call that has been started. Dropping it before it is waited for fails the run.
#[must_use = "a request must be waited for"]
pub struct Request<T> {
    comm: PackedComm,
    /// `None` once it has been waited for.
    pending: Option<transport::Request>,
    call: &'static str,
    delivery: Delivery,
    element: PhantomData<T>,
}

impl<T: Pod> Request<T> {
    pub(in crate::mpi_api) fn new(
        comm: &PackedComm,
        request: transport::Request,
        delivery: Delivery,
    ) -> Self {
        Self {
            comm: comm.clone(),
            pending: Some(request),
            call: comm.port().call(),
            delivery,
            element: PhantomData,
        }
    }

    /// `MPI_Wait`: the values that were received.
    pub async fn wait(self) -> Vec<T> {
        self.wait_with_status().await.0
    }

    /// For a receive: its values, and where they came from.
    pub async fn wait_with_status(mut self) -> (Vec<T>, Status) {
        let request = self.use_up();
        let Message { status, data } = self.comm.wait(request).await;
        (self.delivery.values(&data), status)
    }

    /// `MPI_Test`: whether [`wait`](Self::wait) would return at once. A loop of tests moves time on.
    pub async fn test(&self) -> bool {
        self.comm.test(self.pending()).await
    }

    fn pending(&self) -> &transport::Request {
        self.pending.as_ref().expect("waiting consumes the request")
    }

    fn use_up(&mut self) -> transport::Request {
        self.pending.take().expect("waiting consumes the request")
    }
}

impl<T> Drop for Request<T> {
    fn drop(&mut self) {
        if self.pending.is_some() {
            self.comm.fail(format_args!("the request from {} was dropped; wait for it", self.call));
        }
    }
}

/// `MPI_Waitall`: each request's values, in order.
pub async fn wait_all<T: Pod>(requests: impl IntoIterator<Item = Request<T>>) -> Vec<Vec<T>> {
    let mut requests: Vec<_> = requests.into_iter().collect();
    let pending: Vec<_> = requests.iter_mut().map(Request::use_up).collect();
    let mut results = Vec::with_capacity(requests.len());
    if let Some(first) = requests.first() {
        first
            .comm
            .wait_all(pending, |message| results.push(requests[results.len()].delivery.values(&message.data)))
            .await;
    }
    results
}

/// `MPI_Waitany`: removes a request that is done, and gives its position and values.
pub async fn wait_any<T: Pod>(requests: &mut Vec<Request<T>>) -> Option<(usize, Vec<T>)> {
    let position = requests.first()?.comm.wait_any(requests.iter().map(Request::pending)).await;
    let mut request = requests.remove(position);
    let pending = request.use_up();
    Some((position, request.delivery.values(&request.comm.take(pending).data)))
}

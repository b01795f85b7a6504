//! A typed collective that is ready to run, blocking or not.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::{Layout, Request, unpack};
use crate::engine::LocalFuture;
use crate::mpi_api::PackedComm;
use crate::sumi::{Buffers, Call, Data};

/// Await it for the blocking call, or [`start`](Self::start) it for the non-blocking one.
///
/// It gives the values that MPI would leave in the receive buffer: none on a rank that receives
/// nothing, or whose buffers are null.
#[must_use = "a collective does nothing until it is awaited or started"]
pub struct Operation<'a, T> {
    comm: &'a PackedComm,
    call: Call,
    data: Data,
    /// Where the result's blocks go, if not one after another.
    layout: Option<Box<Layout>>,
    element: PhantomData<T>,
}

impl<'a, T: Pod> Operation<'a, T> {
    pub(super) fn new(comm: &'a PackedComm, call: Call, data: Data) -> Self {
        Self { comm, call, data, layout: None, element: PhantomData }
    }

    pub(super) fn laid_out(self, layout: Layout) -> Self {
        Self { layout: layout.is_displaced().then(|| Box::new(layout)), ..self }
    }

    /// Marks the input as already lying in the receive buffer, as `MPI_IN_PLACE` does. That saves
    /// a copy, and may change the library's choice of algorithm.
    pub fn in_place(mut self) -> Self {
        self.call.in_place = true;
        self
    }

    /// Starts the non-blocking form, such as `MPI_Iallreduce`.
    pub fn start(self) -> Request<T> {
        let delivery = self.delivery();
        Request::new(self.comm, self.comm.start_collective(self.call, self.data), delivery)
    }

    /// Runs the blocking form, and writes the result into `buffer`, leaving gaps between blocks alone.
    pub async fn write_to(self, buffer: &mut [T]) {
        let delivery = self.delivery();
        let result = self.comm.collective(&self.call, self.data).await;
        if let Err(problem) = delivery.write(&result, buffer) {
            self.comm.abort(format_args!("{}: {problem}", self.call.op.mpi_name(false))).await
        }
    }

    fn delivery(&self) -> Delivery {
        let gives_result = self.call.root >= self.comm.size()
            || self.call.blocks.count() != self.comm.size()
            || self.call.output_len(self.comm.rank()) > 0;
        Delivery { buffers: gives_result.then_some(self.call.buffers), layout: self.layout.clone() }
    }
}

impl<'a, T: Pod> IntoFuture for Operation<'a, T> {
    type Output = Vec<T>;
    type IntoFuture = LocalFuture<'a, Vec<T>>;

    fn into_future(self) -> Self::IntoFuture {
        let (delivery, Self { comm, call, data, .. }) = (self.delivery(), self);
        Box::pin(async move { delivery.values(&comm.collective(&call, data).await) })
    }
}

/// How a packed result becomes values.
pub(in crate::mpi_api) struct Delivery {
    /// `None` if this rank gets no result.
    buffers: Option<Buffers>,
    layout: Option<Box<Layout>>,
}

impl Delivery {
    pub fn plain(buffers: Buffers) -> Self {
        Self { buffers: Some(buffers), layout: None }
    }

    pub fn values<T: Pod>(&self, result: &Data) -> Vec<T> {
        let packed = self.buffers.map_or_else(Vec::new, |buffers| unpack(result, buffers));
        let Some(layout) = self.layout.as_ref().filter(|_| !packed.is_empty()) else {
            return packed;
        };
        let mut values = bytemuck::zeroed_vec(extent(layout));
        spread(&packed, layout, &mut values);
        values
    }

    fn write<T: Pod>(&self, result: &Data, buffer: &mut [T]) -> Result<(), String> {
        if self.buffers.is_none() || !result.has_bytes() {
            return Ok(());
        }
        let packed = unpack(result, Buffers::Real);
        let layout = self.layout.as_deref().cloned().unwrap_or_else(|| Layout::from(&[packed.len()]));
        if extent(&layout) > buffer.len() {
            return Err(format!(
                "the result needs {} elements, but the buffer holds {}",
                extent(&layout),
                buffer.len()
            ));
        }
        spread(&packed, &layout, buffer);
        Ok(())
    }
}

fn extent(layout: &Layout) -> usize {
    layout.ranges().filter(|range| !range.is_empty()).map(|range| range.end).max().unwrap_or(0)
}

fn spread<T: Copy>(packed: &[T], layout: &Layout, buffer: &mut [T]) {
    layout.ranges().flatten().zip(packed).for_each(|(at, &value)| buffer[at] = value);
}

//! Waiting for requests, testing them, and reading statuses.

use std::cell::Ref;

use smallvec::SmallVec;

use super::prelude::*;
use crate::mpi_api::Message;
use crate::mpi_api::c::operation::{Ending, Posted};
use crate::mpi_api::c::request::Request;

pub fn exports() -> Vec<Export> {
    vec![
        export!("MPI_Wait", wait),
        export!("MPI_Waitall", wait_all),
        export!("MPI_Waitany", wait_any),
        export!("MPI_Waitsome", some::<true>),
        export!("MPI_Test", test),
        export!("MPI_Testall", test_all),
        export!("MPI_Testany", test_any),
        export!("MPI_Testsome", some::<false>),
        export!("MPI_Request_get_status", get_status),
        export!("MPI_Request_free", request_free),
        export!("MPI_Start", start),
        export!("MPI_Startall", start_all),
        export!("MPI_Cancel", cancel),
        export!("MPI_Test_cancelled", test_cancelled),
        export!("MPI_Status_set_cancelled", set_cancelled),
        export!("MPI_Get_count", get_count::<c_int>),
        export!("MPI_Get_count_c", get_count::<i64>),
        export!("MPI_Get_elements", get_elements::<c_int>),
        export!("MPI_Get_elements_x", get_elements::<i64>),
        export!("MPI_Get_elements_c", get_elements::<i64>),
        export!("MPI_Status_set_elements", set_elements::<c_int>),
        export!("MPI_Status_set_elements_x", set_elements::<i64>),
        export!("MPI_Status_set_elements_c", set_elements::<i64>),
    ]
}

/// The active ones among a call's requests, with their positions. It is a copy, so it can be read
/// while the rank waits.
struct Active<'a> {
    rank: &'a Process,
    requests: SmallVec<(usize, Ref<'a, Request>), 1>,
}

impl<'a> Active<'a> {
    fn among(rank: &'a Process, handles: &[RequestHandle]) -> Result<Self> {
        let mut requests = SmallVec::new();
        for (index, &handle) in handles.iter().enumerate().filter(|(_, handle)| **handle != Handle::NULL) {
            requests
                .extend(Some((index, rank.requests.get(handle)?)).filter(|(_, request)| request.is_active()));
        }
        Ok(Self { rank, requests })
    }

    fn done(&self) -> impl Iterator<Item = usize> {
        let port = self.rank.world().port();
        self.requests.iter().filter(|(_, request)| request.awaited(port).is_none()).map(|&(index, _)| index)
    }

    fn poll(&self, is_enough: impl Fn() -> bool) -> bool {
        let found = self.rank.world().poll(self.rank.call.get(), || is_enough().then_some(()));
        self.rank.block_on(found).is_some()
    }

    fn poll_all(self) -> bool {
        self.poll(|| self.done().count() == self.requests.len())
    }

    /// The positions of up to `most` that are done, or `None` if none is active.
    fn some(self, waits: bool, most: usize) -> Option<SmallVec<usize, 2>> {
        let (world, is_any_done) = (self.rank.world(), || self.done().next().is_some());
        if self.requests.is_empty() {
            return None;
        } else if !waits {
            self.poll(is_any_done);
        } else {
            world.port().enter(self.rank.call.get());
            self.rank.block_on(async {
                while !is_any_done() {
                    let awaited =
                        self.requests.iter().filter_map(|(_, request)| request.awaited(world.port()));
                    world.port().first_done(awaited.collect::<Vec<_>>().iter().copied()).await;
                }
                world.return_from_call().await;
            });
        }
        Some(self.done().take(most).collect())
    }
}

impl Process {
    /// Makes the present call a blocking one that waits for `posted`.
    pub(super) fn complete(&self, posted: Option<Posted>) -> Option<Message> {
        self.world().port().enter(self.call.get());
        self.end_blocking_call(posted)
    }
}

fn wait(rank: &Process, place: Out<RequestHandle>, status: Out<Status>) -> Result {
    let handle = place.get()?;
    if handle != Handle::NULL {
        let posted = rank.requests.get_mut(handle)?.take_posted();
        let message = rank.complete(posted);
        if message.is_some() {
            rank.requests.get_mut(handle)?.arrive(message);
        }
    }
    rank.finish(place)?.report(status)
}

fn wait_all(rank: &Process, count: c_int, places: Out<RequestHandle>, statuses: Out<Status>) -> Result {
    let count = natural(count)? as usize;
    let (mut results, mut posted) = (Vec::with_capacity(count), Vec::with_capacity(count));
    for &handle in places.as_in().slice(count as i64)?.iter().filter(|&&handle| handle != Handle::NULL) {
        if let Some(Posted { main, companion }) = rank.requests.get_mut(handle)?.take_posted() {
            // The main result comes last, and so replaces its companion's.
            for request in companion.into_iter().chain([main]) {
                results.push((handle, None));
                posted.push(request);
            }
        }
    }
    let mut unfilled = results.iter_mut();
    rank.block_on(rank.world().wait_all(posted, move |message| {
        if let Some((_, result)) = unfilled.next() {
            *result = Some(message);
        }
    }));
    for (handle, message) in results {
        rank.requests.get_mut(handle)?.arrive(message);
    }
    rank.off_stack(|| finish_many(rank, places, 0..count, statuses))
}

/// If any request failed, every status says how its own went.
fn finish_many(
    rank: &Process,
    places: Out<RequestHandle>,
    which: impl Iterator<Item = usize>,
    statuses: Out<Status>,
) -> Result {
    let mut first_error = None;
    for (done, index) in which.enumerate() {
        let result = rank.finish(places.at(index))?.report(statuses.at(done));
        if first_error.is_some() || result.is_err() {
            let earlier = if first_error.is_none() { 0..done } else { 0..0 };
            earlier.for_each(|earlier| statuses.at(earlier).change(|status| status.error = 0));
            statuses
                .at(done)
                .change(|status| status.error = result.as_ref().map_or_else(|error| error.code(), |()| 0));
            first_error = first_error.or(result.err());
        }
    }
    first_error.map_or(Ok(()), |error| Err(Class::InStatus.because(error)))
}

fn any(
    rank: &Process,
    waits: bool,
    count: c_int,
    places: Out<RequestHandle>,
    index: Out<c_int>,
    status: Out<Status>,
) -> Result<Option<Result>> {
    let done = Active::among(rank, places.as_in().slice(count)?)?.some(waits, 1);
    let (position, ending) = match done.as_deref() {
        None => (UNDEFINED, Some(Ending::well(Status::EMPTY))),
        Some([]) => (UNDEFINED, None),
        Some(&[first, ..]) => (first as c_int, Some(rank.finish(places.at(first))?)),
    };
    index.set(position)?;
    Ok(ending.map(|ending| ending.report(status)))
}

fn wait_any(
    rank: &Process,
    count: c_int,
    places: Out<RequestHandle>,
    index: Out<c_int>,
    status: Out<Status>,
) -> Result {
    any(rank, true, count, places, index, status)?.unwrap_or(Ok(()))
}

fn test_any(
    rank: &Process,
    count: c_int,
    places: Out<RequestHandle>,
    index: Out<c_int>,
    flag: Out<c_int>,
    status: Out<Status>,
) -> Result {
    let ending = any(rank, false, count, places, index, status)?;
    flag.set_flag(ending.is_some())?;
    ending.unwrap_or(Ok(()))
}

fn some<const WAITS: bool>(
    rank: &Process,
    count: c_int,
    places: Out<RequestHandle>,
    done_count: Out<c_int>,
    indices: Out<c_int>,
    statuses: Out<Status>,
) -> Result {
    let Some(done) = Active::among(rank, places.as_in().slice(count)?)?.some(WAITS, usize::MAX) else {
        return done_count.set(UNDEFINED);
    };
    done_count.set(done.len() as c_int)?;
    indices.fill(done.iter().map(|&index| index as c_int))?;
    finish_many(rank, places, done.into_iter(), statuses)
}

fn are_done(rank: &Process, handles: &[RequestHandle], flag: Out<c_int>) -> Result<bool> {
    let are_done = Active::among(rank, handles)?.poll_all();
    flag.set_flag(are_done).map(|()| are_done)
}

fn test(rank: &Process, place: Out<RequestHandle>, flag: Out<c_int>, status: Out<Status>) -> Result {
    if are_done(rank, &[place.get()?], flag)? { rank.finish(place)?.report(status) } else { Ok(()) }
}

fn test_all(
    rank: &Process,
    count: c_int,
    places: Out<RequestHandle>,
    flag: Out<c_int>,
    statuses: Out<Status>,
) -> Result {
    match are_done(rank, places.as_in().slice(count)?, flag)? {
        true => finish_many(rank, places, 0..count as usize, statuses),
        false => Ok(()),
    }
}

fn get_status(rank: &Process, handle: RequestHandle, flag: Out<c_int>, status: Out<Status>) -> Result {
    match are_done(rank, &[handle], flag)? {
        true if handle == Handle::NULL => Ending::well(Status::EMPTY).report(status),
        true => rank.requests.get_mut(handle)?.deliver(rank).report(status),
        false => Ok(()),
    }
}

fn request_free(rank: &Process, place: Out<RequestHandle>) -> Result {
    rank.abandon(place.get()?)?;
    place.set(Handle::NULL)
}

fn start(rank: &Process, place: Out<RequestHandle>) -> Result {
    rank.restart(place.get()?)
}

fn start_all(rank: &Process, count: c_int, places: Out<RequestHandle>) -> Result {
    places.as_in().slice(count)?.iter().try_for_each(|&handle| rank.restart(handle))
}

fn cancel(rank: &Process, place: Out<RequestHandle>) -> Result {
    rank.requests.get(place.get()?)?.cancel(rank.world().port());
    Ok(())
}

fn test_cancelled(_: &Process, status: In<Status>, flag: Out<c_int>) -> Result {
    flag.set(status.get()?.cancelled)
}

fn set_cancelled(_: &Process, status: Out<Status>, flag: c_int) -> Result {
    status.change(|status| status.cancelled = flag);
    Ok(())
}

/// `MPI_UNDEFINED` where there is no count, or it is too large.
pub fn defined<C: Count>(count: Option<u64>) -> C {
    count.and_then(|count| count.try_into().ok()).unwrap_or(UNDEFINED.into())
}

fn get_count<C: Count>(rank: &Process, status: In<Status>, datatype: TypeHandle, count: Out<C>) -> Result {
    let (bytes, size) = (status.get()?.bytes, rank.datatype(datatype)?.size);
    count.set(defined(bytes.is_multiple_of(size).then(|| bytes / size.max(1))))
}

fn get_elements<C: Count>(rank: &Process, status: In<Status>, datatype: TypeHandle, count: Out<C>) -> Result {
    count.set(defined(rank.datatype(datatype)?.elements_in(status.get()?.bytes)))
}

fn set_elements<C: Count>(rank: &Process, status: Out<Status>, datatype: TypeHandle, count: C) -> Result {
    let bytes = rank.datatype(datatype)?.bytes_of(natural(count)?);
    status.change(|status| status.bytes = bytes);
    Ok(())
}

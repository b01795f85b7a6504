//! Sends, receives and probes.

use std::collections::VecDeque;

use super::prelude::*;
use crate::mpi_api;
use crate::mpi_api::c::operation::{Kind, Mode, Operation, SendBuffer, Transfer};
use crate::mpi_api::c::request::Request;

/// As the address of an attached buffer: one of any size.
const BUFFER_AUTOMATIC: i64 = 2;

pub fn exports() -> Vec<Export> {
    vec![
        export!("MPI_Send", send::<c_int>, blocking),
        export!("MPI_Isend", send::<c_int>, immediate),
        export!("MPI_Send_init", send::<c_int>, persistent),
        export!("MPI_Send_c", send::<i64>, blocking),
        export!("MPI_Isend_c", send::<i64>, immediate),
        // A ready send may be a standard one.
        export!("MPI_Rsend", send::<c_int>, blocking),
        export!("MPI_Irsend", send::<c_int>, immediate),
        export!("MPI_Rsend_init", send::<c_int>, persistent),
        export!("MPI_Ssend", synchronous_send, blocking),
        export!("MPI_Issend", synchronous_send, immediate),
        export!("MPI_Ssend_init", synchronous_send, persistent),
        export!("MPI_Bsend", buffered_send, blocking),
        export!("MPI_Ibsend", buffered_send, immediate),
        export!("MPI_Bsend_init", buffered_send, persistent),
        export!("MPI_Recv", receive::<c_int>, with_status),
        export!("MPI_Irecv", receive::<c_int>, immediate),
        export!("MPI_Recv_init", receive::<c_int>, persistent),
        export!("MPI_Recv_c", receive::<i64>, with_status),
        export!("MPI_Irecv_c", receive::<i64>, immediate),
        export!("MPI_Sendrecv", exchange, with_status),
        export!("MPI_Isendrecv", exchange, immediate),
        export!("MPI_Sendrecv_replace", replace, with_status),
        export!("MPI_Isendrecv_replace", replace, immediate),
        export!("MPI_Probe", probe),
        export!("MPI_Iprobe", iprobe),
        export!("MPI_Mprobe", mprobe),
        export!("MPI_Improbe", improbe),
        export!("MPI_Mrecv", mrecv),
        export!("MPI_Imrecv", imrecv),
        export!("MPI_Buffer_attach", buffer_attach),
        export!("MPI_Buffer_detach", buffer_detach),
    ]
}

#[inline]
pub fn send_tag(tag: c_int) -> Result<u32> {
    require!(tag >= 0, Tag, "the tag {tag} is negative");
    Ok(tag as u32)
}

#[inline]
fn receive_tag(tag: c_int) -> Result<u32> {
    if tag == ANY_TAG { Ok(mpi_api::ANY_TAG) } else { send_tag(tag) }
}

#[inline]
fn send<C: Count>(
    rank: &Process,
    data: Source,
    count: C,
    datatype: TypeHandle,
    to: c_int,
    tag: c_int,
    comm: CommHandle,
) -> Result<Operation> {
    let comm = rank.comm(comm)?;
    let buffer = rank.buffer(data.address(), count.into(), datatype)?;
    let transfer = Transfer { buffer, peer: comm.peer(to)?, tag: send_tag(tag)? };
    Ok(Operation::new(rank, comm, Kind::Send(transfer, Mode::Standard)))
}

fn in_mode(mut operation: Operation, mode: Mode) -> Operation {
    if let Kind::Send(_, old) = &mut operation.kind {
        *old = mode;
    }
    operation
}

fn synchronous_send(
    rank: &Process,
    data: Source,
    count: c_int,
    datatype: TypeHandle,
    to: c_int,
    tag: c_int,
    comm: CommHandle,
) -> Result<Operation> {
    Ok(in_mode(send(rank, data, count, datatype, to, tag, comm)?, Mode::Synchronous))
}

fn buffered_send(
    rank: &Process,
    data: Source,
    count: c_int,
    datatype: TypeHandle,
    to: c_int,
    tag: c_int,
    comm: CommHandle,
) -> Result<Operation> {
    Ok(in_mode(send(rank, data, count, datatype, to, tag, comm)?, Mode::Buffered))
}

#[inline]
fn receive<C: Count>(
    rank: &Process,
    room: Target,
    count: C,
    datatype: TypeHandle,
    from: c_int,
    tag: c_int,
    comm: CommHandle,
) -> Result<Operation> {
    let comm = rank.comm(comm)?;
    let buffer = rank.buffer(room.address(), count.into(), datatype)?;
    let transfer = Transfer { buffer, peer: comm.source(from)?, tag: receive_tag(tag)? };
    Ok(Operation::new(rank, comm, Kind::Receive(transfer)))
}

fn exchange(
    rank: &Process,
    data: Source,
    count: c_int,
    datatype: TypeHandle,
    to: c_int,
    tag: c_int,
    room: Target,
    room_count: c_int,
    room_type: TypeHandle,
    from: c_int,
    wanted_tag: c_int,
    comm: CommHandle,
) -> Result<Operation> {
    let comm = rank.comm(comm)?;
    let (data, room) = (
        rank.buffer(data.address(), count.into(), datatype)?,
        rank.buffer(room.address(), room_count.into(), room_type)?,
    );
    let ends = [
        Transfer { buffer: data, peer: comm.peer(to)?, tag: send_tag(tag)? },
        Transfer { buffer: room, peer: comm.source(from)?, tag: receive_tag(wanted_tag)? },
    ];
    Ok(Operation::new(rank, comm, Kind::Exchange(Box::new(ends))))
}

/// A send packs its data at once, so the receive may share its buffer.
fn replace(
    rank: &Process,
    data: Target,
    count: c_int,
    datatype: TypeHandle,
    to: c_int,
    tag: c_int,
    from: c_int,
    wanted_tag: c_int,
    comm: CommHandle,
) -> Result<Operation> {
    exchange(rank, data.as_source(), count, datatype, to, tag, data, count, datatype, from, wanted_tag, comm)
}

/// What a probe found; no message, if it asked `MPI_PROC_NULL`.
struct Found(Rc<Comm>, Option<mpi_api::Status>);

fn search(
    rank: &Process,
    from: c_int,
    tag: c_int,
    comm: CommHandle,
    waits: bool,
    status: Out<Status>,
) -> Result<Option<Found>> {
    let comm = rank.comm(comm)?;
    let (Some(from), tag) = (comm.source(from)?, receive_tag(tag)?) else {
        status.report(Status::FROM_NOBODY);
        return Ok(Some(Found(comm, None)));
    };
    let found = match waits {
        true => Some(rank.block_on(comm.packed.probe(from, tag))),
        false => rank.block_on(comm.packed.iprobe(from, tag)),
    };
    Ok(found.map(|found| {
        status.report(Status::new(comm.rank_of_peer(found.source), found.tag as c_int, found.bytes));
        Found(comm, Some(found))
    }))
}

impl Found {
    /// Takes the message out of other receives' reach, by receiving it.
    fn claim(self, rank: &Process) -> MessageHandle {
        let Self(comm, Some(found)) = self else {
            return MessageHandle::NO_PROC;
        };
        let request = comm.packed.irecv(found.source, found.tag);
        rank.objects().messages.insert((comm, request))
    }
}

fn probe(rank: &Process, from: c_int, tag: c_int, comm: CommHandle, status: Out<Status>) -> Result {
    search(rank, from, tag, comm, true, status).map(drop)
}

fn iprobe(
    rank: &Process,
    from: c_int,
    tag: c_int,
    comm: CommHandle,
    flag: Out<c_int>,
    status: Out<Status>,
) -> Result {
    flag.set_flag(search(rank, from, tag, comm, false, status)?.is_some())
}

fn mprobe(
    rank: &Process,
    from: c_int,
    tag: c_int,
    comm: CommHandle,
    message: Out<MessageHandle>,
    status: Out<Status>,
) -> Result {
    search(rank, from, tag, comm, true, status)?.map_or(Ok(()), |found| message.set(found.claim(rank)))
}

fn improbe(
    rank: &Process,
    from: c_int,
    tag: c_int,
    comm: CommHandle,
    flag: Out<c_int>,
    message: Out<MessageHandle>,
    status: Out<Status>,
) -> Result {
    let found = search(rank, from, tag, comm, false, status)?;
    flag.set_flag(found.is_some())?;
    found.map_or(Ok(()), |found| message.set(found.claim(rank)))
}

fn receive_claimed(
    rank: &Process,
    room: Target,
    count: c_int,
    datatype: TypeHandle,
    message: Out<MessageHandle>,
) -> Result<Request> {
    let buffer = rank.buffer(room.address(), count.into(), datatype)?;
    let (comm, posted) = match message.get()? {
        MessageHandle::NO_PROC => (rank.world_comm.clone(), None),
        handle => rank.objects().messages.remove(handle).map(|(comm, request)| (comm, Some(request)))?,
    };
    message.set(MessageHandle::NULL)?;
    let transfer =
        Transfer { buffer, peer: posted.as_ref().map(|_| mpi_api::ANY_SOURCE), tag: mpi_api::ANY_TAG };
    Ok(Request::running(Operation::new(rank, comm, Kind::Receive(transfer)), posted))
}

fn mrecv(
    rank: &Process,
    room: Target,
    count: c_int,
    datatype: TypeHandle,
    message: Out<MessageHandle>,
    status: Out<Status>,
) -> Result {
    let mut request = receive_claimed(rank, room, count, datatype, message)?;
    let posted = request.take_posted();
    request.arrive(rank.complete(posted));
    request.deliver(rank).report(status)
}

fn imrecv(
    rank: &Process,
    room: Target,
    count: c_int,
    datatype: TypeHandle,
    message: Out<MessageHandle>,
    request: Out<RequestHandle>,
) -> Result {
    request.set(rank.requests.insert(receive_claimed(rank, room, count, datatype, message)?))
}

fn buffer_attach(rank: &Process, address: Target, size: c_int) -> Result {
    let mut attached = rank.objects().send_buffer.borrow_mut();
    require!(attached.is_none(), Buffer, "a buffer is already attached");
    let size = if address.address() == BUFFER_AUTOMATIC { i64::MAX } else { natural(size)? as i64 };
    *attached = Some(SendBuffer { address, size, in_flight: VecDeque::new() });
    Ok(())
}

fn buffer_detach(rank: &Process, address: Target, size: Out<c_int>) -> Result {
    let Some(attached) = rank.objects().send_buffer.take() else {
        address.cast().set(0_usize)?;
        return size.set(0);
    };
    rank.block_on(rank.world().wait_all_as(rank.call.get(), attached.in_flight, drop));
    address.cast().set(attached.address)?;
    size.set(attached.size.try_into().unwrap_or(0))
}

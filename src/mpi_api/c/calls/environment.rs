//! Starting and ending, clocks, memory, error handlers, and `collsim.h`.

use strum::EnumMessage;

use super::prelude::*;
use crate::engine::Time;
use crate::mpi_api::c::buffer::{UNBACKED_BYTES, unbacked};
use crate::mpi_api::c::comm::{Handler, HandlerFunction};
use crate::mpi_api::c::process::Stage;

type Arguments = Out<Out<Out<c_char>>>;

spell!(Option<HandlerFunction> = "MPI_Comm_errhandler_function *");

pub fn exports() -> Vec<Export> {
    vec![
        export!("MPI_Init", init),
        export!("MPI_Init_thread", init_thread),
        export!("MPI_Finalize", finalize),
        export!("MPI_Initialized", initialized),
        export!("MPI_Finalized", finalized),
        export!("MPI_Abort", abort),
        export!("MPI_Query_thread", query_thread),
        export!("MPI_Is_thread_main", is_thread_main),
        export!("MPI_Get_version", get_version),
        export!("MPI_Get_library_version", get_library_version),
        export!("MPI_Get_processor_name", get_processor_name),
        export!("MPI_Alloc_mem", alloc_mem),
        export!("MPI_Free_mem", free_mem),
        export!("MPI_Error_class", error_class),
        export!("MPI_Error_string", error_string),
        export!("MPI_Comm_create_errhandler", create_handler),
        export!("MPI_Comm_set_errhandler", set_handler),
        export!("MPI_Comm_get_errhandler", get_handler),
        export!("MPI_Comm_call_errhandler", call_handler),
        export!("MPI_Errhandler_create", create_handler),
        export!("MPI_Errhandler_set", set_handler),
        export!("MPI_Errhandler_get", get_handler),
        export!("MPI_Errhandler_free", free_handler),
        Export::by_hand("MPI_Wtime", wtime as _),
        Export::by_hand("MPI_Wtick", wtick as _),
        Export::by_hand("MPI_Pcontrol", pcontrol as _),
        Export::by_hand("collsim_compute", collsim_compute as _),
        Export::by_hand("collsim_buffer", collsim_buffer as _),
    ]
}

fn init(rank: &Process, _: Out<c_int>, _: Arguments) -> Result {
    require!(rank.stage.get() == Stage::Started, Other, "MPI has already been initialized");
    rank.stage.set(Stage::Initialized);
    Ok(())
}

fn init_thread(
    rank: &Process,
    argc: Out<c_int>,
    argv: Arguments,
    wanted: c_int,
    provided: Out<c_int>,
) -> Result {
    init(rank, argc, argv)?;
    rank.objects().thread_level.set(wanted.clamp(THREAD_SINGLE, THREAD_FUNNELED));
    query_thread(rank, provided)
}

fn finalize(rank: &Process) -> Result {
    rank.comm(CommHandle::WORLD)?;
    for handle in [CommHandle::SELF, CommHandle::WORLD] {
        rank.delete_attributes(handle)?;
    }
    rank.stage.set(Stage::Finalized);
    Ok(())
}

fn initialized(rank: &Process, flag: Out<c_int>) -> Result {
    flag.set_flag(rank.stage.get() != Stage::Started)
}

fn finalized(rank: &Process, flag: Out<c_int>) -> Result {
    flag.set_flag(rank.stage.get() == Stage::Finalized)
}

fn abort(rank: &Process, _: CommHandle, code: c_int) -> Result {
    rank.note_exit(code & 0xff, true);
    rank.stop(format_args!("called MPI_Abort with error code {code}"))
}

fn query_thread(rank: &Process, level: Out<c_int>) -> Result {
    level.set(rank.objects().thread_level.get())
}

fn is_thread_main(_: &Process, flag: Out<c_int>) -> Result {
    flag.set_flag(true)
}

fn get_version(_: &Process, version: Out<c_int>, subversion: Out<c_int>) -> Result {
    version.set(VERSION)?;
    subversion.set(SUBVERSION)
}

fn get_library_version(_: &Process, text: Out<c_char>, length: Out<c_int>) -> Result {
    length.set(text.set_text(concat!("collsim ", env!("CARGO_PKG_VERSION")), MAX_LIBRARY_VERSION_STRING)?)
}

fn get_processor_name(rank: &Process, name: Out<c_char>, length: Out<c_int>) -> Result {
    length.set(name.set_text(&rank.node_name(), MAX_PROCESSOR_NAME)?)
}

impl Process {
    pub fn node_name(&self) -> String {
        format!("node{}", self.node())
    }

    pub(super) fn node(&self) -> u32 {
        let port = self.world().port();
        port.machine().node_of(port.rank())
    }
}

fn alloc_mem(_: &Process, bytes: isize, _: InfoHandle, result: Target) -> Result {
    require!(bytes >= 0, Arg, "the size {bytes} is negative");
    // SAFETY: any size may be asked for.
    let memory = unsafe { libc::malloc(bytes as usize) };
    require!(!memory.is_null(), NoMem, "there is no room for {bytes} B");
    result.cast().set(memory)
}

fn free_mem(_: &Process, memory: Target) -> Result {
    // SAFETY: the caller got it from `MPI_Alloc_mem`.
    unsafe { libc::free(memory.address() as _) };
    Ok(())
}

fn class_of(code: c_int) -> Result<Class> {
    Class::from_repr(code).ok_or_else(|| Class::Arg.because(format_args!("{code} is not an error code")))
}

/// Every error code is its own class.
fn error_class(_: &Process, code: c_int, class: Out<c_int>) -> Result {
    class.set(if code == 0 { 0 } else { class_of(code)? as c_int })
}

fn error_string(_: &Process, code: c_int, text: Out<c_char>, length: Out<c_int>) -> Result {
    let meaning = if code == 0 { Some("no error") } else { class_of(code)?.get_documentation() };
    length.set(text.set_text(meaning.unwrap_or_default(), MAX_ERROR_STRING)?)
}

fn create_handler(rank: &Process, function: Option<HandlerFunction>, handle: Out<HandlerHandle>) -> Result {
    let function = function.ok_or_else(|| Class::Arg.because("the function is null"))?;
    handle.set(rank.objects().handlers.insert(Handler::User(function)))
}

fn set_handler(rank: &Process, comm: CommHandle, handle: HandlerHandle) -> Result {
    rank.comm(comm)?.handler.set(match handle {
        HandlerHandle::FATAL | HandlerHandle::ABORT => Handler::Fatal,
        HandlerHandle::RETURN => Handler::Return,
        _ => *rank.objects().handlers.get(handle)?,
    });
    Ok(())
}

fn get_handler(rank: &Process, comm: CommHandle, handle: Out<HandlerHandle>) -> Result {
    handle.set(match rank.comm(comm)?.handler.get() {
        Handler::Fatal => HandlerHandle::FATAL,
        Handler::Return => HandlerHandle::RETURN,
        user => rank.objects().handlers.insert(user),
    })
}

fn call_handler(rank: &Process, comm: CommHandle, code: c_int) -> Result {
    rank.comm(comm)?;
    rank.raise(&class_of(code).unwrap_or(Class::Other).because("the program raised it"));
    Ok(())
}

fn free_handler(rank: &Process, place: Out<HandlerHandle>) -> Result {
    let handle = place.get()?;
    if ![HandlerHandle::FATAL, HandlerHandle::ABORT, HandlerHandle::RETURN].contains(&handle) {
        rank.objects().handlers.remove(handle)?;
    }
    place.set(HandlerHandle::NULL)
}

extern "C" fn wtime() -> f64 {
    Process::with_current(Process::read_clock).as_secs_f64()
}

extern "C" fn wtick() -> f64 {
    Time(1).as_secs_f64()
}

extern "C" fn pcontrol() -> c_int {
    0
}

extern "C" fn collsim_compute(seconds: f64) {
    Process::with_current(|rank| match seconds {
        0.0.. => rank.compute(Time::from_secs_f64(seconds)),
        _ => rank.stop(format_args!("collsim_compute: {seconds} s is not a length of time")),
    });
}

extern "C" fn collsim_buffer(bytes: usize) -> usize {
    unbacked().filter(|_| bytes <= UNBACKED_BYTES).unwrap_or_else(|| {
        Process::with_current(|rank| {
            rank.stop(format_args!("collsim_buffer: cannot reserve {bytes} B of addresses"))
        })
    })
}

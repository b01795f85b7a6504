//! Says which rank crashed, and where. Nothing in the process can be trusted afterwards, so it ends.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::io::{self, Write};
use std::rc::{Rc, Weak};
use std::sync::OnceLock;
use std::{fmt, mem, ptr};

use super::mapping::Mapping;
use super::resident::Resident;
use crate::mpi_api::c;

const PROGRAM_FAILED: c_int = 3;
const HANDLER_STACK_BYTES: usize = 256 << 10;
const SIGNALS: [(c_int, &str); 5] = [
    (libc::SIGSEGV, "segmentation fault"),
    (libc::SIGBUS, "bus error"),
    (libc::SIGFPE, "arithmetic exception"),
    (libc::SIGILL, "illegal instruction"),
    (libc::SIGABRT, "abort signal"),
];

/// The handlers that ours replaced, for signals that are no rank's doing.
static PREVIOUS: OnceLock<[libc::sigaction; SIGNALS.len()]> = OnceLock::new();

thread_local! {
    static REPORTING: Cell<bool> = const { Cell::new(false) };
    static WATCH: Cell<Weak<Watch>> = const { Cell::new(Weak::new()) };
}

/// While this lives, crashes on this thread are handled on a stack of their own.
pub struct Watch {
    _stack: Mapping,
    previous: libc::stack_t,
}

impl Watch {
    /// Programs that run together share one, since they may end in any order.
    pub fn shared() -> io::Result<Rc<Self>> {
        let watch = WATCH.take().upgrade().map_or_else(|| Self::new().map(Rc::new), Ok)?;
        WATCH.set(Rc::downgrade(&watch));
        Ok(watch)
    }

    fn new() -> io::Result<Self> {
        PREVIOUS.get_or_init(|| SIGNALS.map(|(signal, _)| handle(signal)));
        let stack = Mapping::new(HANDLER_STACK_BYTES)?;
        let ours = libc::stack_t { ss_sp: stack.start as _, ss_flags: 0, ss_size: HANDLER_STACK_BYTES };
        let mut previous = ours;
        // SAFETY: the stack stays mapped until the previous one is back. The first `backtrace`
        // loads a library, which is not safe to do in a handler.
        unsafe {
            libc::sigaltstack(&ours, &mut previous);
            libc::backtrace(&mut ptr::null_mut(), 1);
        }
        Ok(Self { _stack: stack, previous })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        // SAFETY: this is what the thread had before.
        unsafe { libc::sigaltstack(&self.previous, ptr::null_mut()) };
    }
}

fn handle(signal: c_int) -> libc::sigaction {
    // SAFETY: zeros are a valid action, and the handler has the type that `SA_SIGINFO` asks for.
    unsafe {
        let [mut ours, mut previous]: [libc::sigaction; 2] = mem::zeroed();
        ours.sa_sigaction = on_signal as *const () as usize;
        ours.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_NODEFER;
        libc::sigaction(signal, &ours, &mut previous);
        previous
    }
}

extern "C" fn on_signal(signal: c_int, info: &libc::siginfo_t, _: *mut c_void) {
    if REPORTING.get() {
        end();
    }
    let Some(index) = SIGNALS.iter().position(|&(known, _)| known == signal) else {
        return;
    };
    // SAFETY: these signals carry an address.
    let address = unsafe { info.si_addr() } as usize;
    Resident::with_running(|rank| report(rank, SIGNALS[index], address));
    if let Some(previous) = PREVIOUS.get() {
        // SAFETY: this is what the process had before. It gets the signal when the fault recurs.
        unsafe { libc::sigaction(signal, &previous[index], ptr::null_mut()) };
    }
}

fn report(resident: &Resident, (signal, name): (c_int, &str), address: usize) {
    REPORTING.set(true);
    let (rank, stacks) = (resident.rank, &resident.program.stacks);
    let is_access = signal == libc::SIGSEGV;
    if is_access && (stacks.guard(rank).contains(&address) || stacks.canary_is_dead(rank)) {
        stack_overflowed(resident);
    }
    resident.finish_output();
    say(format_args!("error: rank {rank} crashed: {name}"));
    if is_access {
        say(format_args!(" at address {address:#x}"));
    }
    if is_access && c::is_unbacked(address) {
        say(format_args!(", in a collsim_buffer, which has no memory"));
    }
    say(format_args!("\n"));
    say_where(resident);
    end()
}

pub fn stack_overflowed(resident: &Resident) -> ! {
    resident.finish_output();
    say(format_args!(
        "error: rank {} overflowed its stack of {} KiB\n  \
         help: give it more with `--stack`, or `stack:` in a program step\n",
        resident.rank,
        resident.program.stacks.bytes() >> 10,
    ));
    end()
}

fn say_where(resident: &Resident) {
    let mut frames = [ptr::null_mut(); 48];
    // SAFETY: the array has that many places. A fault while walking ends the report early.
    let depth = unsafe { libc::backtrace(frames.as_mut_ptr(), frames.len() as c_int) };
    let program = resident.program.image.addresses();
    let frames = frames[..depth as usize].iter().map(|&frame| frame as usize);
    let mut own = frames.filter(|frame| program.contains(frame)).take(6).peekable();
    if own.peek().is_some() {
        let path = resident.program.path.display();
        say(format_args!("  help: to see where, build with -g and run: addr2line -fpe {path}"));
        own.for_each(|frame| say(format_args!(" {:#x}", frame - program.start)));
        say(format_args!("\n"));
    }
}

/// Standard error has no buffer, so this allocates nothing.
fn say(text: fmt::Arguments<'_>) {
    let _ = io::stderr().write_fmt(text);
}

fn end() -> ! {
    // SAFETY: `_exit` is safe in any state.
    unsafe { libc::_exit(PROGRAM_FAILED) }
}

//! Putting off Ctrl-C for the moment in which an output has a temporary name.

use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Mutex, PoisonError};

use libc::{SIGHUP, SIGINT, SIGTERM, c_int, sighandler_t};

/// The signal that came meanwhile, or 0.
static ARRIVED: AtomicI32 = AtomicI32::new(0);
/// Handlers belong to the whole process, so threads take turns.
static TURN: Mutex<()> = Mutex::new(());

extern "C" fn note(signal: c_int) {
    ARRIVED.store(signal, Ordering::SeqCst);
}

/// Runs `work` to its end. A signal that would have cut it short takes effect afterwards.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: a handler is either `note`, which only stores to an atomic, or the one that it replaced.
    let install =
        |(signal, handler): (c_int, sighandler_t)| (signal, unsafe { libc::signal(signal, handler) });
    let before = [SIGINT, SIGTERM, SIGHUP]
        .map(|signal| install((signal, note as extern "C" fn(c_int) as sighandler_t)));
    let result = work();
    _ = before.map(install);
    if let signal @ 1.. = ARRIVED.swap(0, Ordering::SeqCst) {
        // SAFETY: it takes a plain value.
        unsafe { libc::raise(signal) };
    }
    result
}

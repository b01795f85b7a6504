//! The C library calls that collsim takes over from a program: its end, its clocks, its host and its output.

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_void};

use libc::{clockid_t, fd_set, nfds_t, pollfd, time_t, timespec, timeval};

use super::console;
use super::resident::{ExitHandler, Resident};
use crate::engine::Time;
use crate::mpi_api::c::Process;

/// Calendar clocks start at 2000-01-01 00:00 UTC, so that runs repeat.
const CALENDAR_START: time_t = 946_684_800;

const NO_THREADS: &str = "ranks take turns on one thread, so they cannot start others";
const NO_FORK: &str = "ranks share one process, so they cannot copy it";
const NO_CHDIR: &str = "ranks share one working directory";
const REFUSED: [(&str, &str); 6] = [
    ("pthread_create", NO_THREADS),
    ("thrd_create", NO_THREADS),
    ("fork", NO_FORK),
    ("vfork", NO_FORK),
    ("chdir", NO_CHDIR),
    ("fchdir", NO_CHDIR),
];

pub fn refused_names() -> impl Iterator<Item = &'static str> {
    REFUSED.into_iter().map(|(name, _)| name)
}

/// Each name that collsim serves, with its function's address.
pub fn replacements() -> impl Iterator<Item = (&'static str, usize)> {
    let table: [(_, *const ()); 34] = [
        ("collsim_unsupported", unsupported as _),
        ("exit", exit as _),
        ("_exit", exit_at_once as _),
        ("_Exit", exit_at_once as _),
        ("quick_exit", exit_at_once as _),
        ("__cxa_atexit", at_exit as _),
        ("__cxa_thread_atexit", at_exit as _),
        ("abort", abort as _),
        ("__assert_fail", assertion_failed as _),
        ("time", time as _),
        ("clock", clock as _),
        ("gettimeofday", gettimeofday as _),
        ("clock_gettime", clock_gettime as _),
        ("timespec_get", timespec_get as _),
        ("omp_get_wtime", omp_get_wtime as _),
        ("getrusage", getrusage as _),
        ("gethostname", gethostname as _),
        ("sleep", sleep as _),
        ("usleep", usleep as _),
        ("nanosleep", nanosleep as _),
        ("clock_nanosleep", clock_nanosleep as _),
        ("select", select as _),
        ("poll", poll as _),
        ("write", console::write as _),
        ("writev", console::writev as _),
        ("fileno", console::fileno as _),
        ("setvbuf", console::setvbuf as _),
        ("setbuf", console::setbuf as _),
        ("setbuffer", console::setbuf as _),
        ("setlinebuf", console::setlinebuf as _),
        ("fclose", console::fclose as _),
        ("dup2", console::dup2 as _),
        ("freopen", console::freopen as _),
        ("freopen64", console::freopen as _),
    ];
    table.into_iter().map(|(name, function)| (name, function as usize))
}

fn now() -> Time {
    Process::with_current(Process::read_clock)
}

fn pass(duration: Time) {
    Process::with_current(|rank| rank.compute(duration));
}

fn stop(problem: String) -> ! {
    Process::with_current(|rank| rank.stop(problem))
}

unsafe extern "C" fn unsupported(name: *const c_char) -> ! {
    // SAFETY: the stub passes its own name, from the call table.
    let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
    let reason = REFUSED.iter().find(|(refused, _)| *refused == name);
    let reason = reason.map_or(String::new(), |(_, reason)| format!(": {reason}"));
    stop(format!("called {name}, which collsim does not support{reason}"))
}

pub extern "C" fn exit(status: c_int) -> ! {
    Resident::with_running(Resident::run_exit_handlers);
    exit_at_once(status)
}

extern "C" fn exit_at_once(status: c_int) -> ! {
    Process::with_current(|rank| rank.exit(status))
}

extern "C" fn at_exit(function: extern "C" fn(*mut c_void), argument: *mut c_void) -> c_int {
    Resident::with_running(|rank| rank.at_exit(ExitHandler { function, argument }));
    0
}

extern "C" fn abort() -> ! {
    stop("called abort".to_owned())
}

unsafe extern "C" fn assertion_failed(claim: *const c_char, file: *const c_char, line: c_uint) -> ! {
    // SAFETY: `assert` passes string literals.
    let [claim, file] = [claim, file].map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy());
    stop(format!("failed the assertion `{claim}` at {file}:{line}"))
}

fn start_of(clock: clockid_t) -> time_t {
    match clock {
        libc::CLOCK_REALTIME | libc::CLOCK_REALTIME_COARSE | libc::CLOCK_TAI => CALENDAR_START,
        _ => 0,
    }
}

fn read(clock: clockid_t) -> timespec {
    let nanos = (now().0 / Time::nanos(1).0) as i64;
    timespec { tv_sec: start_of(clock) + nanos / 1_000_000_000, tv_nsec: nanos % 1_000_000_000 }
}

fn in_micros(timespec { tv_sec, tv_nsec }: timespec) -> timeval {
    timeval { tv_sec, tv_usec: tv_nsec / 1000 }
}

extern "C" fn time(copy: Option<&mut time_t>) -> time_t {
    let seconds = read(libc::CLOCK_REALTIME).tv_sec;
    copy.into_iter().for_each(|copy| *copy = seconds);
    seconds
}

/// POSIX fixes `CLOCKS_PER_SEC` at a million.
extern "C" fn clock() -> c_long {
    (now().0 / Time::micros(1).0) as c_long
}

extern "C" fn gettimeofday(result: Option<&mut timeval>, zone: Option<&mut [c_int; 2]>) -> c_int {
    result.into_iter().for_each(|result| *result = in_micros(read(libc::CLOCK_REALTIME)));
    zone.into_iter().for_each(|zone| *zone = [0; 2]);
    0
}

extern "C" fn clock_gettime(clock: clockid_t, result: &mut timespec) -> c_int {
    *result = read(clock);
    0
}

extern "C" fn timespec_get(result: &mut timespec, base: c_int) -> c_int {
    *result = read(libc::CLOCK_REALTIME);
    base
}

extern "C" fn omp_get_wtime() -> f64 {
    now().as_secs_f64()
}

/// A rank is taken to be busy all the time, as one that polls for messages is.
extern "C" fn getrusage(who: c_int, usage: &mut libc::rusage) -> c_int {
    // SAFETY: it only writes to `usage`.
    let status = unsafe { libc::getrusage(who, usage) };
    (usage.ru_utime, usage.ru_stime) =
        (in_micros(read(libc::CLOCK_MONOTONIC)), timeval { tv_sec: 0, tv_usec: 0 });
    status
}

unsafe extern "C" fn gethostname(name: *mut c_char, room: usize) -> c_int {
    let node = Process::with_current(Process::node_name) + "\0";
    // SAFETY: the caller has that much room.
    unsafe { name.copy_from(node.as_ptr().cast(), node.len().min(room)) };
    if node.len() <= room { 0 } else { -1 }
}

extern "C" fn sleep(seconds: c_uint) -> c_uint {
    pass(Time::secs(seconds.into()));
    0
}

extern "C" fn usleep(micros: c_uint) -> c_int {
    pass(Time::micros(micros.into()));
    0
}

fn span(seconds: time_t, nanos: c_long) -> Time {
    Time::secs(seconds.max(0) as u64) + Time::nanos(nanos.max(0) as u64)
}

extern "C" fn nanosleep(length: &timespec) -> c_int {
    pass(span(length.tv_sec, length.tv_nsec));
    0
}

extern "C" fn clock_nanosleep(clock: clockid_t, flags: c_int, until: &timespec) -> c_int {
    if flags & libc::TIMER_ABSTIME == 0 {
        return nanosleep(until);
    }
    let end = span(until.tv_sec.saturating_sub(start_of(clock)), until.tv_nsec);
    pass(end - now());
    0
}

/// With no descriptors it is a sleep, as `poll` is.
unsafe extern "C" fn select(
    count: c_int,
    readable: *mut fd_set,
    writable: *mut fd_set,
    failed: *mut fd_set,
    limit: *mut timeval,
) -> c_int {
    // SAFETY: the caller vouches for its arguments.
    unsafe {
        match limit.as_ref().filter(|_| count == 0) {
            Some(length) => {
                nanosleep(&timespec { tv_sec: length.tv_sec, tv_nsec: length.tv_usec.saturating_mul(1000) })
            }
            None => libc::select(count, readable, writable, failed, limit),
        }
    }
}

unsafe extern "C" fn poll(descriptors: *mut pollfd, count: nfds_t, millis: c_int) -> c_int {
    if count > 0 || millis < 0 {
        // SAFETY: the caller vouches for its arguments.
        return unsafe { libc::poll(descriptors, count, millis) };
    }
    pass(Time::millis(millis as u64));
    0
}

//! Standard output and error, kept apart for each rank and passed on a whole line at a time.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use libc::{FILE, STDERR_FILENO, STDOUT_FILENO};

use super::resident::Resident;

type Transfer = unsafe extern "C" fn(*mut c_void, *const c_char, usize) -> isize;

unsafe extern "C" {
    static mut stdin: *mut FILE;
    static mut stdout: *mut FILE;
    static mut stderr: *mut FILE;
    fn fopencookie(cookie: *mut c_void, mode: *const c_char, functions: Functions) -> *mut FILE;
}

/// An empty stream, and the real standard input.
static INPUTS: OnceLock<[usize; 2]> = OnceLock::new();

/// How a stream reads, writes, seeks and closes.
#[repr(C)]
struct Functions([Option<Transfer>; 4]);

/// Where a program's output goes.
#[derive(Clone, Copy)]
pub enum Output {
    /// To collsim's own two streams.
    Inherited,
    /// All to standard error, which leaves standard output to the results.
    Aside,
}

/// One rank's standard output or error.
#[derive(Default)]
pub struct Stream {
    unfinished_line: Vec<u8>,
    pub redirected: Option<File>,
}

impl Stream {
    /// Errors are dropped: a closed pipe should not change what the program computes.
    pub fn write(&mut self, descriptor: c_int, bytes: &[u8]) {
        if let Some(file) = &mut self.redirected {
            let _ = file.write_all(bytes);
            return;
        }
        let (lines, rest) = bytes.split_at(memchr::memrchr(b'\n', bytes).map_or(0, |at| at + 1));
        if !lines.is_empty() {
            let mut whole = std::mem::take(&mut self.unfinished_line);
            whole.extend_from_slice(lines);
            emit(descriptor, &whole);
        }
        self.unfinished_line.extend_from_slice(rest);
    }

    /// This also runs after a crash, when the heap cannot be trusted.
    pub fn finish(&mut self, descriptor: c_int) {
        self.redirected = None;
        if !self.unfinished_line.is_empty() {
            emit(descriptor, &self.unfinished_line);
            self.unfinished_line.clear();
        }
    }
}

/// A rank's last line may lack its end. Standard output may be data, so it gets one only if more follows.
fn emit(descriptor: c_int, bytes: &[u8]) {
    static IS_MID_LINE: AtomicBool = AtomicBool::new(false);
    let is_unended = !bytes.ends_with(b"\n");
    let end_if = |is_due| if is_due { &b"\n"[..] } else { b"" };
    let _ = if descriptor == STDOUT_FILENO {
        let (mut stream, before) =
            (io::stdout().lock(), end_if(IS_MID_LINE.swap(is_unended, Ordering::Relaxed)));
        [before, bytes].iter().try_for_each(|part| stream.write_all(part)).and_then(|()| stream.flush())
    } else {
        [bytes, end_if(is_unended)].iter().try_for_each(|part| io::stderr().write_all(part))
    };
}

/// Points C's `stdout` and `stderr` at whichever rank is running, for every library in the
/// process. Rust's own streams do not go through them.
pub fn capture() {
    INPUTS.get_or_init(|| {
        let open = |descriptor: c_int, mode: &CStr| {
            let functions = Functions([Some(read_nothing), Some(write_to_cookie), None, None]);
            // SAFETY: the cookie is only a number. With no buffer, the stream holds no rank's text.
            unsafe {
                let stream = fopencookie(descriptor as _, mode.as_ptr(), functions);
                libc::setvbuf(stream, ptr::null_mut(), libc::_IONBF, 0);
                stream
            }
        };
        // SAFETY: glibc documents all three as ordinary variables, and no program is running yet.
        unsafe {
            (stdout, stderr) = (open(STDOUT_FILENO, c"w"), open(STDERR_FILENO, c"w"));
            [open(0, c"r") as usize, stdin as usize]
        }
    });
}

/// As under `mpirun`, only one rank reads standard input, and the others find it empty.
#[inline]
pub fn open_input(is_open: bool) {
    if let Some(inputs) = INPUTS.get() {
        // SAFETY: both are open streams, and only one program runs at a time.
        unsafe { stdin = inputs[usize::from(is_open)] as _ };
    }
}

extern "C" fn read_nothing(_: *mut c_void, _: *const c_char, _: usize) -> isize {
    0
}

unsafe extern "C" fn write_to_cookie(cookie: *mut c_void, bytes: *const c_char, count: usize) -> isize {
    // SAFETY: stdio passes that many bytes.
    unsafe { write(cookie as c_int, bytes.cast(), count) }
}

fn is_captured(descriptor: c_int) -> bool {
    matches!(descriptor, STDOUT_FILENO | STDERR_FILENO)
}

fn captured_descriptor(stream: *mut FILE) -> Option<c_int> {
    // SAFETY: neither changes after `capture`.
    let streams = unsafe { [(stdout, STDOUT_FILENO), (stderr, STDERR_FILENO)] };
    let (_, descriptor) = streams.into_iter().find(|&(known, _)| known == stream)?;
    Some(descriptor)
}

// The rest stand in for the C library's functions of the same names, under the same contracts.

pub unsafe extern "C" fn write(descriptor: c_int, bytes: *const c_void, count: usize) -> isize {
    if is_captured(descriptor) && count > 0 {
        // SAFETY: the caller passes that many bytes.
        let bytes = unsafe { std::slice::from_raw_parts(bytes.cast(), count) };
        if Resident::with_running(|rank| rank.write(descriptor, bytes)).is_some() {
            return count as isize;
        }
    }
    // SAFETY: the arguments are the caller's.
    unsafe { libc::write(descriptor, bytes, count) }
}

pub unsafe extern "C" fn writev(descriptor: c_int, parts: *const libc::iovec, count: c_int) -> isize {
    // SAFETY: the arguments are the caller's.
    unsafe {
        if !is_captured(descriptor) {
            return libc::writev(descriptor, parts, count);
        }
        let parts = (0..count as isize).map(|at| *parts.offset(at));
        parts.map(|part| write(descriptor, part.iov_base, part.iov_len)).sum()
    }
}

pub unsafe extern "C" fn fileno(stream: *mut FILE) -> c_int {
    // SAFETY: the stream is the caller's.
    captured_descriptor(stream).unwrap_or_else(|| unsafe { libc::fileno(stream) })
}

/// The caller's buffer is never used: among the globals, it would soon be another rank's.
pub unsafe extern "C" fn setvbuf(stream: *mut FILE, _: *mut c_char, mode: c_int, size: usize) -> c_int {
    if captured_descriptor(stream).is_some() {
        return 0;
    }
    // SAFETY: the stream is the caller's.
    unsafe { libc::setvbuf(stream, ptr::null_mut(), mode, size) }
}

pub unsafe extern "C" fn setbuf(stream: *mut FILE, buffer: *mut c_char) {
    let mode = if buffer.is_null() { libc::_IONBF } else { libc::_IOFBF };
    // SAFETY: the stream is the caller's.
    unsafe { setvbuf(stream, buffer, mode, 0) };
}

pub unsafe extern "C" fn setlinebuf(stream: *mut FILE) {
    // SAFETY: the stream is the caller's.
    unsafe { setvbuf(stream, ptr::null_mut(), libc::_IOLBF, 0) };
}

pub unsafe extern "C" fn fclose(stream: *mut FILE) -> c_int {
    if captured_descriptor(stream).is_some() {
        return 0;
    }
    // SAFETY: the stream is the caller's.
    unsafe { libc::fclose(stream) }
}

pub unsafe extern "C" fn dup2(from: c_int, to: c_int) -> c_int {
    // SAFETY: the descriptors are the caller's, and a duplicate has no other owner.
    unsafe {
        if !is_captured(to) {
            return libc::dup2(from, to);
        }
        let copy = libc::dup(from);
        if copy < 0 {
            return copy;
        }
        let file = std::os::fd::FromRawFd::from_raw_fd(copy);
        Resident::with_running(|rank| rank.stream(to).redirected = Some(file));
        to
    }
}

pub unsafe extern "C" fn freopen(path: *const c_char, mode: *const c_char, stream: *mut FILE) -> *mut FILE {
    // SAFETY: the arguments are the caller's, and the file opened here is closed here.
    unsafe {
        let Some(descriptor) = captured_descriptor(stream) else {
            return libc::freopen(path, mode, stream);
        };
        if !path.is_null() {
            let file = libc::fopen(path, mode);
            if file.is_null() {
                return file;
            }
            dup2(libc::fileno(file), descriptor);
            libc::fclose(file);
        }
        stream
    }
}

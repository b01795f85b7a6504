//! A program loaded into this process, for one run.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};
use std::path::Path;
use std::ptr::{self, NonNull};

use super::call_table;
use super::elf::{self, Segments};
use super::globals::LARGEST_COPY;
use crate::input::InputError;
use crate::mpi_api::c::LongDoubleReducer;

/// The address of a function of the program, or null for `main`.
pub type Function = *const c_void;
pub type Enter = unsafe extern "C" fn(Function, c_int, *mut *mut c_char) -> c_int;

unsafe extern "C" {
    /// Takes a module and an offset, and makes this thread's copy of the module's variables.
    fn __tls_get_addr(index: *const [usize; 2]) -> *mut c_void;
}

/// Each run loads a copy of its own, so runs on several threads never meet.
pub struct Image {
    handle: NonNull<c_void>,
    /// The loader knows the copy by this descriptor's number, which must not be reused meanwhile.
    _copy: File,
    base: usize,
    segments: Segments,
    constructors: Range<usize>,
    destructors: Range<usize>,
}

/// A program's file, made ready to load.
pub struct Prepared {
    bytes: Vec<u8>,
    segments: Segments,
    constructors: Range<usize>,
    destructors: Range<usize>,
}

impl Prepared {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let bytes = read_if_elf(path).map_err(|error| InputError::unreadable(path, &error))?;
        bytes.and_then(Self::from_bytes).ok_or_else(|| {
            InputError::new(
                "this is not a program that collsim built",
                "compile and link it with `collsim cc` or `collsim c++`",
            )
            .in_file(path)
        })
    }

    fn from_bytes(mut bytes: Vec<u8>) -> Option<Self> {
        let segments = Segments::read(&bytes)?;
        call_table::bind(&mut bytes)?;
        Some(Self {
            // Each rank runs these for itself.
            constructors: segments.take(&mut bytes, &elf::CONSTRUCTORS)?,
            destructors: segments.take(&mut bytes, &elf::DESTRUCTORS)?,
            segments,
            bytes,
        })
    }

    /// How much of its globals each rank keeps a whole copy of.
    pub fn copied_bytes(&self) -> u64 {
        let lengths = self.segments.globals().into_iter().map(|range| range.len());
        lengths.filter(|&bytes| bytes <= LARGEST_COPY).sum::<usize>() as u64
    }

    pub fn load(&self) -> io::Result<Image> {
        let copy = memory_file(&self.bytes)?;
        // Unlike /proc/self, this path also leads a debugger to the file.
        let path = format!("/proc/{}/fd/{}\0", std::process::id(), copy.as_raw_fd());
        // SAFETY: the path ends in a zero. Running the user's native code is what was asked for.
        let handle = unsafe { libc::dlopen(path.as_ptr().cast(), libc::RTLD_NOW) };
        let handle = NonNull::new(handle).ok_or_else(loader_error)?;
        let mut image = Image {
            handle,
            _copy: copy,
            base: 0,
            segments: self.segments.clone(),
            constructors: self.constructors.clone(),
            destructors: self.destructors.clone(),
        };
        // SAFETY: the request yields a `link_map`, whose first field is the load address.
        image.base = unsafe { *(image.info(libc::RTLD_DI_LINKMAP) as *const usize) };
        Ok(image)
    }
}

/// A file named by mistake may be huge or endless, so its start is looked at first.
fn read_if_elf(path: &Path) -> io::Result<Option<Vec<u8>>> {
    if !fs::metadata(path)?.is_file() {
        return Ok(None);
    }
    let mut start = Vec::new();
    File::open(path)?.take(elf::MAGIC_64_BIT.len() as u64).read_to_end(&mut start)?;
    (start == elf::MAGIC_64_BIT).then(|| fs::read(path)).transpose()
}

fn memory_file(bytes: &[u8]) -> io::Result<File> {
    // SAFETY: the name is a C string.
    let descriptor = unsafe { libc::memfd_create(c"program".as_ptr(), libc::MFD_CLOEXEC) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new, so nothing else owns it.
    let mut file = unsafe { File::from_raw_fd(descriptor) };
    file.write_all(bytes)?;
    Ok(file)
}

fn loader_error() -> io::Error {
    // SAFETY: after a failure, `dlerror` gives a C string that lasts until this thread's next call.
    io::Error::other(unsafe { CStr::from_ptr(libc::dlerror()) }.to_string_lossy())
}

impl Image {
    fn symbol(&self, name: &CStr) -> Option<NonNull<c_void>> {
        // SAFETY: the handle is open.
        NonNull::new(unsafe { libc::dlsym(self.handle.as_ptr(), name.as_ptr()) })
    }

    /// A function of the program or of a library that it needs.
    ///
    /// # Safety
    /// `F` must be the function's type.
    unsafe fn function<F: Copy>(&self, name: &CStr) -> Option<F> {
        // SAFETY: the caller vouches for the type.
        self.symbol(name).map(|address| unsafe { std::mem::transmute_copy(&address) })
    }

    fn info(&self, request: c_int) -> usize {
        let mut answer = 0;
        // SAFETY: the handle is open, and each request made here is answered with one word.
        unsafe { libc::dlinfo(self.handle.as_ptr(), request, (&raw mut answer).cast()) };
        answer
    }

    pub fn addresses(&self) -> Range<usize> {
        self.base..self.base + self.segments.end()
    }

    /// The memory of which each rank needs a copy: globals and thread-locals.
    pub fn private_memory(&self) -> Vec<Range<usize>> {
        let mut ranges = self.segments.globals();
        for range in &mut ranges {
            *range = self.base + range.start..self.base + range.end;
        }
        let thread_local_bytes = self.segments.thread_local_bytes();
        if thread_local_bytes > 0 {
            // SAFETY: the module is loaded and has thread-local variables.
            let start = unsafe { __tls_get_addr(&[self.info(libc::RTLD_DI_TLS_MODID), 0]) };
            ranges.push(start as usize..start as usize + thread_local_bytes);
        }
        ranges
    }

    fn functions(&self, array: &Range<usize>) -> &[Function] {
        let start = (self.base + array.start) as *const Function;
        // SAFETY: the linker put an array of addresses there, and it is read-only by now.
        unsafe { std::slice::from_raw_parts(start, array.len() / size_of::<Function>()) }
    }

    pub fn constructors(&self) -> &[Function] {
        self.functions(&self.constructors)
    }

    pub fn destructors(&self) -> &[Function] {
        self.functions(&self.destructors)
    }

    pub fn entry(&self) -> Option<Enter> {
        // SAFETY: this is its type in runtime/start.c.
        unsafe { self.function(c"collsim_enter") }
    }

    pub fn long_double_reducer(&self) -> Option<LongDoubleReducer> {
        // SAFETY: this is its type in runtime/long_double.c.
        unsafe { self.function(c"collsim_reduce_long_double") }
    }

    /// Keeps every OpenMP region on the rank's own thread, and says whether the program has OpenMP.
    pub fn serialise_openmp(&self) -> bool {
        let settings = [(c"omp_set_num_threads", 1), (c"omp_set_max_active_levels", 0)];
        settings.into_iter().all(|(name, value)| {
            // SAFETY: OpenMP gives both functions this type.
            let set: Option<extern "C" fn(c_int)> = unsafe { self.function(name) };
            set.map(|set| set(value)).is_some()
        })
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and the run is over. Files that ranks left open are flushed
        // first, as they would be when a process ends.
        unsafe {
            libc::fflush(ptr::null_mut());
            libc::dlclose(self.handle.as_ptr());
        }
    }
}

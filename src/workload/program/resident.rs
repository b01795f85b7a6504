//! One rank of a loaded program: what would be its process under a real MPI.

use std::cell::{Cell, RefCell, RefMut};
use std::ffi::{c_char, c_int, c_void};
use std::ptr;
use std::rc::Rc;

use libc::{STDERR_FILENO, STDOUT_FILENO};

use super::console::{Output, Stream};
use super::image::Function;
use super::loaded::Loaded;
use super::{console, library};
use crate::mpi_api::c;
use crate::network::Rank;

thread_local! {
    /// The rank whose globals are in place. C calls carry no context, so they find it here.
    static RUNNING: Cell<*const Resident> = const { Cell::new(ptr::null()) };
}

pub struct ExitHandler {
    pub function: extern "C" fn(*mut c_void),
    pub argument: *mut c_void,
}

pub struct Resident {
    pub program: Rc<Loaded>,
    pub rank: Rank,
    streams: [RefCell<Stream>; 2],
    exit_handlers: RefCell<Vec<ExitHandler>>,
    has_exited: Cell<bool>,
    /// Its own copy of the words of the command, each ending in a zero, and pointers to them.
    words: Box<[Cell<u8>]>,
    argv: Box<[Cell<*mut c_char>]>,
}

impl Resident {
    pub fn new(program: Rc<Loaded>, rank: Rank) -> Self {
        program.globals.initialise(rank);
        let words: Box<[_]> = program.command.iter().copied().map(Cell::new).collect();
        let argv = words
            .split_inclusive(|byte| byte.get() == 0)
            .map(|word| word.as_ptr().cast_mut().cast())
            .chain([ptr::null_mut()])
            .map(Cell::new)
            .collect();
        Self {
            program,
            rank,
            streams: Default::default(),
            exit_handlers: RefCell::default(),
            has_exited: Cell::new(false),
            words,
            argv,
        }
    }

    pub fn with_running<T>(action: impl FnOnce(&Self) -> T) -> Option<T> {
        // SAFETY: a rank clears the pointer when it is dropped, and does not move meanwhile.
        unsafe { RUNNING.get().as_ref() }.map(action)
    }

    fn call(&self, function: Function) -> c_int {
        debug_assert_eq!(self.words.last().map(Cell::get), Some(0));
        let argc = self.argv.len() as c_int - 1;
        // SAFETY: the function is the program's, and this rank's globals are in place.
        unsafe { (self.program.enter)(function, argc, self.argv.as_ptr().cast_mut().cast()) }
    }

    pub fn at_exit(&self, handler: ExitHandler) {
        self.exit_handlers.borrow_mut().push(handler);
    }

    pub fn run_exit_handlers(&self) {
        // A handler may add another, or call `exit` itself.
        let next = || self.exit_handlers.borrow_mut().pop();
        while let Some(ExitHandler { function, argument }) = next() {
            function(argument);
        }
        if !self.has_exited.replace(true) {
            for &destructor in self.program.image.destructors().iter().rev() {
                self.call(destructor);
            }
        }
    }

    pub fn stream(&self, descriptor: c_int) -> RefMut<'_, Stream> {
        self.streams[usize::from(descriptor == STDERR_FILENO)].borrow_mut()
    }

    fn destination(&self, descriptor: c_int) -> c_int {
        match self.program.output {
            Output::Inherited => descriptor,
            Output::Aside => STDERR_FILENO,
        }
    }

    pub fn write(&self, descriptor: c_int, bytes: &[u8]) {
        self.stream(descriptor).write(self.destination(descriptor), bytes);
    }

    pub fn finish_output(&self) {
        for (stream, descriptor) in self.streams.iter().zip([STDOUT_FILENO, STDERR_FILENO]) {
            // A crash can come in the middle of a write.
            if let Ok(mut stream) = stream.try_borrow_mut() {
                stream.finish(self.destination(descriptor));
            }
        }
    }
}

impl c::Host for Resident {
    #[inline]
    fn enter(&self) {
        RUNNING.set(self);
        console::open_input(self.rank == 0);
        self.program.globals.put_in_place(self.rank);
    }

    fn main(&self) -> ! {
        for &constructor in self.program.image.constructors() {
            self.call(constructor);
        }
        library::exit(self.call(ptr::null()))
    }

    #[inline]
    fn leave(&self) {
        if self.program.stacks.canary_is_dead(self.rank) {
            super::crash::stack_overflowed(self);
        }
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        self.finish_output();
        if ptr::eq(RUNNING.get(), self) {
            RUNNING.set(ptr::null());
        }
    }
}

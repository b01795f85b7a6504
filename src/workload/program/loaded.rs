//! A program in memory, with room for all its ranks.

use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::rc::Rc;

use super::globals::Globals;
use super::image::{Enter, Image};
use super::resident::Resident;
use super::stacks::{self, Stacks};
use super::{Output, Program, console, crash};
use crate::mpi_api::PackedComm;
use crate::mpi_api::c::{Job, Process};

pub struct Loaded {
    pub job: Rc<Job>,
    pub path: PathBuf,
    /// The program's name and arguments, each ending in a zero.
    pub command: Vec<u8>,
    pub output: Output,
    pub has_openmp: bool,
    pub enter: Enter,
    pub globals: Globals,
    pub stacks: Stacks,
    pub image: Image,
    _watch: Rc<crash::Watch>,
}

impl Loaded {
    pub fn new(Program { options, file, .. }: &Program, ranks: u32) -> io::Result<Rc<Self>> {
        console::capture();
        allow_many_files();
        let image = file.load()?;
        let (enter, long_double) =
            image.entry().zip(image.long_double_reducer()).ok_or(io::ErrorKind::InvalidData)?;
        let words = [options.path.as_os_str()].into_iter().chain(options.arguments.iter().map(AsRef::as_ref));
        let stack_bytes = options.stack.map_or_else(|| stacks::default_bytes(ranks), |stack| stack.0);
        Ok(Rc::new(Self {
            job: Rc::new(Job::new(options.cpu_scale, long_double)),
            path: options.path.clone(),
            command: words.flat_map(|word| word.as_bytes().iter().copied().chain([0])).collect(),
            output: options.output,
            has_openmp: image.serialise_openmp(),
            enter,
            // SAFETY: these are the image's own globals, and it is kept as long as they are.
            globals: unsafe { Globals::new(image.private_memory(), ranks) }?,
            stacks: Stacks::new(ranks, stack_bytes as usize)?,
            image,
            _watch: crash::Watch::shared()?,
        }))
    }

    /// The task of one rank.
    pub fn rank(self: &Rc<Self>, world: PackedComm) -> impl Future<Output = ()> + use<> {
        let rank = world.rank();
        Process::run(
            self.job.clone(),
            world,
            Box::new(Resident::new(self.clone(), rank)),
            self.stacks.stack(rank),
        )
    }
}

/// Each rank may open files of its own, and all count against one limit.
fn allow_many_files() {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls touch only `limit`.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0 {
            libc::setrlimit(libc::RLIMIT_NOFILE, &libc::rlimit { rlim_cur: limit.rlim_max, ..limit });
        }
    }
}

//! Sharing out the cores of the computer that runs the simulator.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex};
use std::thread;

use rayon::prelude::*;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Makes threads wait for each other when their runs would not all fit in memory.
pub struct Seats {
    all: usize,
    free: Mutex<usize>,
    freed: Condvar,
}

impl Seats {
    pub fn new(threads: usize) -> Self {
        Self { all: threads, free: Mutex::new(threads), freed: Condvar::new() }
    }

    /// Runs `work`, of which there is `room` for so many at once.
    pub fn during<T>(&self, room: usize, work: impl FnOnce() -> T) -> T {
        const NO_PANIC: &str = "counting seats does not panic";
        let wanted = self.all.div_ceil(room);
        *self.freed.wait_while(self.free.lock().expect(NO_PANIC), |free| *free < wanted).expect(NO_PANIC) -=
            wanted;
        let result = work();
        *self.free.lock().expect(NO_PANIC) += wanted;
        self.freed.notify_all();
        result
    }
}

/// `work` on every item, in order. The error is that of the first item to have one, whatever the
/// number of threads.
pub fn in_parallel<T: Sync, R: Send, E: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let threads = threads.min(items.len());
    let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
    let Some(Ok(pool)) = pool else {
        return items.iter().map(work).collect();
    };
    let first_failed = AtomicUsize::new(usize::MAX);
    let attempt = |(index, item)| {
        let is_wanted = index < first_failed.load(Ordering::Relaxed);
        is_wanted.then(|| work(item).inspect_err(|_| _ = first_failed.fetch_min(index, Ordering::Relaxed)))
    };
    let results: Vec<_> =
        pool.install(|| items.par_iter().enumerate().with_max_len(1).map(attempt).collect());
    results.into_iter().flatten().collect()
}

//! Time that a rank spends between calls: in measured computation, and in loops that watch the clock.

use std::cell::Cell;

use super::Process;
use crate::engine::Time;

/// Timers nest, so this many readings of one instant are not yet a loop that waits for the next.
const FREE_READINGS: u32 = 64;
/// A later reading takes this part of the spin so far. The least is about what a real one takes. The
/// most is small, since a program may be timing many small pieces of work rather than waiting.
const SPIN_DIVISOR: u64 = 256;
const SHORTEST_READING: Time = Time::nanos(25);
const LONGEST_READING: Time = Time::micros(1);

#[derive(Default)]
pub struct Clock {
    /// Time that has passed for the rank, and that the simulation learns of at its next call.
    owed: Cell<Time>,
    last_reading: Cell<Time>,
    /// Since time last passed for any other reason: how many readings, and what they took.
    readings: Cell<u32>,
    spin: Cell<Time>,
    all_spins: Cell<Time>,
    /// The thread's CPU time when the program last got control.
    cpu_seconds: Cell<f64>,
}

fn cpu_seconds() -> f64 {
    let mut used = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it only writes to `used`.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut used) };
    used.tv_sec as f64 + used.tv_nsec as f64 * 1e-9
}

impl Process {
    /// The rank's time since the run began, as any clock of the program shows it.
    pub fn read_clock(&self) -> Time {
        self.stop_stopwatch();
        let Clock { owed, last_reading, readings, spin, all_spins, .. } = &self.clock;
        let mut now = self.world().now() + owed.get();
        if now != last_reading.get() {
            readings.set(0);
            spin.take();
        }
        readings.set(readings.get().saturating_add(1));
        if readings.get() > FREE_READINGS {
            let step = Time(spin.get().0 / SPIN_DIVISOR).clamp(SHORTEST_READING, LONGEST_READING);
            [owed, spin, all_spins].into_iter().for_each(|total| total.set(total.get() + step));
            self.job.longest_spin.set(self.job.longest_spin.get().max(all_spins.get()));
            now += step;
        }
        last_reading.set(now);
        self.start_stopwatch();
        now
    }

    /// Spends `duration` outside MPI.
    pub fn compute(&self, duration: Time) {
        self.clock.owed.set(self.clock.owed.get() + duration);
        self.pay_for_time();
    }

    /// Lets the simulation catch up with the rank.
    #[inline]
    pub(super) fn pay_for_time(&self) {
        self.stop_stopwatch();
        if self.clock.owed.get() > Time::ZERO && self.can_wait() {
            self.spend(self.clock.owed.take());
        }
    }

    #[inline(never)]
    fn spend(&self, duration: Time) {
        self.block_on(self.world().compute(duration));
    }

    #[inline]
    pub(super) fn start_stopwatch(&self) {
        if self.job.cpu_scale.is_some() {
            self.clock.cpu_seconds.set(cpu_seconds());
        }
    }

    #[inline]
    fn stop_stopwatch(&self) {
        if let Some(scale) = self.job.cpu_scale
            && self.can_wait()
        {
            let now = cpu_seconds();
            let used = Time::from_secs_f64((now - self.clock.cpu_seconds.replace(now)) * scale);
            self.clock.owed.set(self.clock.owed.get() + used);
        }
    }
}

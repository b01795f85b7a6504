//! How much a run has to simulate at the least, so that one that would take days is refused at once.

use crate::engine::Time;
use crate::input::InputError;
use crate::network::{Machine, ModelKind};

/// Of calls, and of packets. Either takes hours.
const LIMIT: f64 = 1e10;

/// Counts are floats, since nested repeats overflow any integer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// Of all ranks together.
    calls: f64,
    packets: f64,
    /// Simulated, that each rank computes for.
    seconds: f64,
}

impl Effort {
    /// One call on each of `ranks`, which send `bytes` in all.
    pub(super) fn of_call(ranks: u32, bytes: f64, machine: &Machine) -> Self {
        let has_packets = machine.model() == ModelKind::Packet;
        let packets = if has_packets { bytes / machine.spec().packet.size.0 as f64 } else { 0.0 };
        Self { calls: ranks.into(), packets, seconds: 0.0 }
    }

    pub(super) fn of_compute(ranks: u32, time: Time) -> Self {
        Self { calls: ranks.into(), packets: 0.0, seconds: time.as_secs_f64() }
    }

    pub(super) fn then(self, next: Self) -> Self {
        Self { seconds: self.seconds + next.seconds, ..self.beside(next) }
    }

    pub(super) fn beside(self, other: Self) -> Self {
        let seconds = self.seconds.max(other.seconds);
        Self { calls: self.calls + other.calls, packets: self.packets + other.packets, seconds }
    }

    pub(super) fn times(self, repeat: f64) -> Self {
        Self { calls: self.calls * repeat, packets: self.packets * repeat, seconds: self.seconds * repeat }
    }

    pub(crate) fn check(self) -> Result<(), InputError> {
        let too_many = |count: f64, what: &str, remedy: &str| {
            Err(InputError::new(
                format!("this comes to {count:.1e} {what}, and the limit is {LIMIT:e}"),
                remedy,
            ))
        };
        if self.seconds > Time::LIMIT.as_secs_f64() {
            let problem = "this computes for longer than the limit of 100 simulated days";
            Err(InputError::new(problem, "check the unit of `time`, or use fewer repeats"))
        } else if self.calls > LIMIT {
            too_many(self.calls, "calls on all ranks together", "use fewer repeats, or shorter traffic")
        } else if self.packets > LIMIT {
            too_many(
                self.packets,
                "packets",
                "raise `packet.size`, or use `model: flow`, which has no packets",
            )
        } else {
            Ok(())
        }
    }
}

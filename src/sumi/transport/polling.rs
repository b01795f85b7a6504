//! Time for loops that poll, which would otherwise spin for ever at one instant.

use rustc_hash::FxHashMap;

use super::{Port, Request};
use crate::engine::Time;
use crate::network::Rank;

/// About what one pass through a library's progress engine takes.
const SHORTEST_PAUSE: Time = Time::nanos(100);
const LONGEST_PAUSE: Time = Time::millis(1);
/// A pause is this part of the spin so far, so that a long spin takes few polls to simulate.
const PAUSE_DIVISOR: u64 = 256;
/// Ranks that poll for this long while nothing else happens anywhere are deadlocked.
const PATIENCE: Time = Time::secs(10);

#[derive(Default)]
pub(super) struct Polling {
    spins: FxHashMap<Rank, Spin>,
    computing_until: Time,
}

struct Spin {
    began: Time,
    last_poll: Time,
}

impl Polling {
    pub fn note_compute(&mut self, end: Time) {
        self.computing_until = self.computing_until.max(end);
    }
}

impl Port {
    /// Follows a poll that found nothing. One that comes right after another, with no time spent
    /// between, pauses the rank until something happens to it or a short while has passed.
    pub async fn poll_failed(&self) {
        if let Some(end) = self.pause_after_poll() {
            let requests = [self.activity(), self.timer(end)];
            self.first_done(&requests).await;
            requests.into_iter().for_each(|request: Request| self.forget(request));
            let mut state = self.state();
            let now = state.now;
            state.polling.spins.entry(self.rank()).and_modify(|spin| spin.last_poll = now);
        }
    }

    fn pause_after_poll(&self) -> Option<Time> {
        let mut state = self.state();
        let now = state.now;
        let Some(&Spin { began, .. }) =
            state.polling.spins.get(&self.rank()).filter(|spin| spin.last_poll == now)
        else {
            state.polling.spins.insert(self.rank(), Spin { began: now, last_poll: now });
            return None;
        };
        let last_news = began.max(state.last_arrival).max(state.polling.computing_until);
        if state.in_network == 0 && now - last_news > PATIENCE {
            let deadlock = state.deadlock();
            state.fail(deadlock);
        }
        Some(now + Time((now - began).0 / PAUSE_DIVISOR).clamp(SHORTEST_PAUSE, LONGEST_PAUSE))
    }
}

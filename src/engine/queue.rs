//! The event queue: a 256-ary radix heap, which relies on time never running backwards.

use std::mem;

use super::Time;

const DIGIT_BITS: u32 = 8;
const DIGITS: usize = 1 << DIGIT_BITS;
const BUCKETS: usize = DIGITS * (u64::BITS / DIGIT_BITS) as usize;
const WORDS: usize = BUCKETS / u64::BITS as usize;

/// Events in time order; those at one time leave first in, first out.
///
/// An event waits in the bucket of the highest digit in which its time differs from the latest
/// time popped, so the lowest occupied bucket always holds the earliest event.
pub struct EventQueue<E> {
    latest: Time,
    /// The events at `latest`, of which `served` have left.
    due: Vec<(Time, E)>,
    served: usize,
    /// Where in `buckets` each occupied one is. A short run uses few, and makes no more.
    places: Box<[u16; BUCKETS]>,
    buckets: Vec<Bucket<E>>,
    occupied: [u64; WORDS],
    occupied_words: u32,
    /// Of all events in buckets.
    earliest: Option<Time>,
    /// The places of emptied buckets. They are used again, or each would keep room for the largest burst.
    spare: Vec<u16>,
    /// The time and the place of the last event that went into a bucket. Ranks in step push many alike.
    recent: Option<(Time, u16)>,
}

struct Bucket<E> {
    earliest: Time,
    one_time: bool,
    events: Vec<(Time, E)>,
}

impl<E> Default for EventQueue<E> {
    fn default() -> Self {
        Self {
            latest: Time::ZERO,
            due: Vec::new(),
            served: 0,
            places: Box::new([0; BUCKETS]),
            buckets: Vec::new(),
            occupied: [0; WORDS],
            occupied_words: 0,
            earliest: None,
            spare: Vec::new(),
            recent: None,
        }
    }
}

impl<E: Copy> EventQueue<E> {
    /// `at` may not precede the latest time popped.
    #[inline(always)]
    pub fn push(&mut self, at: Time, event: E) {
        debug_assert!(at >= self.latest, "an event was scheduled in the past");
        match self.recent {
            Some((time, place)) if time == at => self.buckets[usize::from(place)].events.push((at, event)),
            _ => self.file(at, event),
        }
    }

    #[inline]
    fn file(&mut self, at: Time, event: E) {
        let Some(highest_bit) = (at.0 ^ self.latest.0).checked_ilog2() else {
            // Or an instant that goes on and on would keep all its events.
            if self.served > self.due.len() / 2 {
                self.due.drain(..mem::take(&mut self.served));
            }
            return self.due.push((at, event));
        };
        let level = highest_bit / DIGIT_BITS;
        let index = level as usize * DIGITS + (at.0 >> (level * DIGIT_BITS)) as usize % DIGITS;
        if self.occupied[index / 64] & 1 << (index % 64) == 0 {
            self.occupy(index, at);
        }
        self.earliest = Some(self.earliest.map_or(at, |earliest| earliest.min(at)));
        self.recent = Some((at, self.places[index]));
        let bucket = &mut self.buckets[usize::from(self.places[index])];
        if at != bucket.earliest {
            bucket.earliest = bucket.earliest.min(at);
            bucket.one_time = false;
        }
        bucket.events.push((at, event));
    }

    #[inline]
    fn occupy(&mut self, index: usize, at: Time) {
        let place = self.spare.pop().unwrap_or_else(|| {
            self.buckets.push(Bucket { earliest: at, one_time: true, events: Vec::new() });
            (self.buckets.len() - 1) as u16
        });
        let bucket = &mut self.buckets[usize::from(place)];
        (bucket.earliest, bucket.one_time) = (at, true);
        self.places[index] = place;
        self.occupied[index / 64] |= 1 << (index % 64);
        self.occupied_words |= 1 << (index / 64);
    }

    /// When the next event is due.
    #[inline]
    pub fn next_time(&self) -> Option<Time> {
        if self.served < self.due.len() { Some(self.latest) } else { self.earliest }
    }

    /// The events that are still to come at the latest time popped.
    #[inline]
    pub fn due(&self) -> &[(Time, E)] {
        &self.due[self.served..]
    }

    /// The next event, unless it is due after `limit`.
    #[inline(always)]
    pub fn pop_through(&mut self, limit: Time) -> Option<(Time, E)> {
        if self.served >= self.due.len() {
            self.earliest.filter(|&next| next <= limit)?;
            self.open_lowest_bucket();
        }
        let event = Some(self.due[self.served]).filter(|&(at, _)| at <= limit)?;
        self.served += 1;
        Some(event)
    }

    #[inline]
    fn lowest_bucket(&self) -> Option<usize> {
        let word = self.occupied_words.trailing_zeros() as usize;
        self.occupied.get(word).map(|bits| word * 64 + bits.trailing_zeros() as usize)
    }

    #[inline(never)]
    fn open_lowest_bucket(&mut self) {
        let Some(index) = self.lowest_bucket() else {
            return;
        };
        self.occupied[index / 64] &= !(1 << (index % 64));
        if self.occupied[index / 64] == 0 {
            self.occupied_words &= !(1 << (index / 64));
        }
        let place = self.places[index];
        let bucket = &mut self.buckets[usize::from(place)];
        let mut events = mem::take(&mut bucket.events);
        self.latest = bucket.earliest;
        (self.served, self.recent) = (0, None);
        self.due.clear();
        if bucket.one_time {
            mem::swap(&mut self.due, &mut events);
        } else {
            events.drain(..).for_each(|(at, event)| self.push(at, event));
        }
        self.buckets[usize::from(place)].events = events;
        self.spare.push(place);
        self.earliest =
            self.lowest_bucket().map(|index| self.buckets[usize::from(self.places[index])].earliest);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn an_endless_instant_takes_no_more_room_than_its_waiting_events() {
        let mut queue = EventQueue::default();
        (0..3).for_each(|event| queue.push(Time::ZERO, event));
        for event in 0..10_000 {
            assert_eq!(queue.pop_through(Time::ZERO), Some((Time::ZERO, event)));
            queue.push(Time::ZERO, event + 3);
        }
        assert!(queue.due.capacity() <= 16);
    }

    #[test]
    fn pops_as_a_sorted_set_of_time_and_arrival_order_does() {
        let mut random = Pcg64::seed_from_u64(1);
        let (mut queue, mut reference) = (EventQueue::default(), BTreeSet::new());
        let mut now = Time::ZERO;
        for order in 0..50_000 {
            let at = now + Time(random.random_range(0..4u64) << random.random_range(0..40));
            queue.push(at, order);
            reference.insert((at, order));
            while random.random_bool(0.49) {
                let limit = now + Time(1 << random.random_range(0..42));
                assert_eq!(queue.next_time(), reference.first().map(|&(at, _)| at));
                let expected = reference.first().copied().filter(|&(at, _)| at <= limit);
                assert_eq!(queue.pop_through(limit), expected);
                if let Some(event) = expected {
                    reference.remove(&event);
                    now = event.0;
                }
            }
        }
    }
}

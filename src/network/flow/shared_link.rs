//! A link that flows share, and when it must be shared out again.
//!
//! A link with few flows is shared out whenever one comes or goes. A crowded link keeps an account
//! instead: the bytes that it should have carried and has not. It waits until these would
//! move a flow's finish by the tolerance, and then pays them to its flows. So the error of waiting
//! does not build up, and a thousand departures cost some twenty solutions.

use super::flows::volume;
use crate::engine::Time;
use crate::network::LinkId;

/// Drift that is only rounding.
pub(super) const ROUNDING: f64 = 1e-11;
/// A change of this share of a link's bandwidth never waits.
const LARGE_DRIFT: f64 = 0.3;
/// A review comes this far into the time that the account allows, so that a little more drift
/// needs no new one.
const EARLY_REVIEW: f64 = 0.8;
/// A link joins its neighbours' solution if its change in load times its wait is this share of
/// its allowance.
const RIPE: f64 = 0.3;
/// In allowances for one flow.
const LARGEST_CREDIT: f64 = 4.0;

/// A flow on a link's list, where it stays for a while after it has left.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub id: u32,
    /// Tells it from later flows with its id.
    pub ticket: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Calm,
    /// A flow has come or gone, or its review is due. It is listed to be looked at.
    Disturbed,
    /// Listed because it shares flows with the links that are being shared out.
    Adjacent,
    /// It is being shared out.
    Filling,
}

pub(super) enum Verdict {
    Leave,
    FillNow,
    ReviewAt(Time),
}

/// Rates are in bytes per second. What each flow's visit touches is in the first cache line.
#[repr(C, align(64))]
pub(super) struct SharedLink {
    /// While it is being shared out, its capacity over its flows, which none is held below here.
    /// Otherwise infinite.
    pub floor: f64,
    /// No flow on the link runs faster. Infinite if the link holds none back.
    pub level: f64,
    load: f64,
    /// While it is being shared out: what is left, for the flows that are yet to get their rates.
    spare: f64,
    /// The [`volume`] that its flows are owed, less what the present load has added since `opened`.
    owed: f64,
    /// In picoseconds.
    opened: f64,
    pub flows: u32,
    pub unrated: u32,
    /// No flow on it has fewer bytes.
    pub smallest: f32,
    pub state: State,
    /// Whether it has had many flows at once since it was last empty.
    pub is_crowded: bool,
    pub id: LinkId,
    capacity: f64,
    pub members: Vec<Member>,
    /// The load when the account was opened.
    first_load: f64,
    pub last_join: f64,
    pub review: Time,
}

impl SharedLink {
    pub fn new(id: LinkId, capacity: f64) -> Self {
        Self {
            capacity,
            floor: f64::INFINITY,
            level: f64::INFINITY,
            load: 0.0,
            spare: 0.0,
            owed: 0.0,
            opened: 0.0,
            flows: 0,
            unrated: 0,
            smallest: f32::INFINITY,
            state: State::Calm,
            is_crowded: false,
            id,
            members: Vec::new(),
            first_load: 0.0,
            last_join: 0.0,
            review: Time::MAX,
        }
    }

    #[inline]
    pub fn capacity(&self) -> f64 {
        self.capacity
    }

    /// Its last flow has left.
    #[inline]
    pub fn clear(&mut self) {
        self.members.clear();
        (self.level, self.load, self.smallest) = (f64::INFINITY, 0.0, f32::INFINITY);
        (self.is_crowded, self.review) = (false, Time::MAX);
    }

    #[inline]
    pub fn open_account(&mut self, now: f64) {
        (self.owed, self.opened, self.first_load) = (0.0, now, self.load);
    }

    #[inline]
    fn is_bottleneck(&self) -> bool {
        self.level < f64::INFINITY
    }

    /// Negative if its flows are ahead.
    #[inline]
    fn owed_at(&self, now: f64) -> f64 {
        self.owed + (self.capacity - self.load) * (now - self.opened)
    }

    #[inline]
    pub fn change_load(&mut self, now: f64, change: f64) {
        self.load += change;
        self.owed += change * (now - self.opened);
    }

    /// One of its flows has a new rate, and has been paid. That is booked on links outside the
    /// region too, where `spare` and `unrated` mean nothing, since a test would cost more.
    #[inline]
    pub fn book(&mut self, now: f64, rate: f64, change: f64, credit: f64) {
        self.change_load(now, change);
        self.owed -= credit;
        self.set_aside(rate);
    }

    /// One of its flows has its rate.
    #[inline]
    pub fn set_aside(&mut self, rate: f64) {
        self.spare -= rate;
        self.unrated = self.unrated.wrapping_sub(1);
    }

    /// Whether the load is further than this share from what max-min fairness allows.
    #[inline]
    pub fn has_drifted(&self, tolerance: f64) -> bool {
        let (excess, slack) = (self.load - self.capacity, self.capacity * tolerance);
        (excess > slack) | ((excess < -slack) & self.is_bottleneck())
    }

    /// For a link that is listed.
    #[inline]
    pub fn verdict(&mut self, instant: Time, tolerance: f64) -> Verdict {
        let is_exact = self.state == State::Disturbed && !self.is_crowded;
        if !self.has_drifted(if is_exact { ROUNDING } else { tolerance }) {
            return Verdict::Leave;
        }
        if !self.is_crowded {
            return Verdict::FillNow;
        }
        let (now, excess) = (instant.0 as f64, self.load - self.capacity);
        if !self.is_bottleneck() {
            // Spare bandwidth that no flow could use is not owed.
            self.owed -= self.owed_at(now).max(0.0);
        }
        let allowance = self.allowance(now, tolerance);
        let room = allowance + self.owed_at(now) * excess.signum();
        if self.has_drifted(LARGE_DRIFT) || room < allowance / 4.0 {
            return Verdict::FillNow;
        }
        let wait = Time::from_picos_f64(room / excess.abs());
        if instant + wait >= self.review {
            return Verdict::Leave;
        }
        match Time::from_picos_f64(EARLY_REVIEW * wait.0 as f64) {
            Time::ZERO => Verdict::FillNow,
            wait => Verdict::ReviewAt(instant + wait),
        }
    }

    /// How far its account may run: what it carries in the tolerance's share of its briefest flow's
    /// life. That is known from the flow's size, or from the age of the youngest.
    #[inline]
    fn allowance(&self, now: f64, tolerance: f64) -> f64 {
        let by_size = volume(self.smallest.into()) * f64::from(self.flows);
        tolerance * by_size.max(self.capacity * (now - self.last_join))
    }

    /// Whether it is nearly full and has changed for so long that it will soon need sharing out.
    /// Neighbours that are shared out together need one pass; one by one they upset each other.
    #[inline]
    pub fn is_ripe(&self, now: f64, tolerance: f64) -> bool {
        if !self.is_crowded || self.load < self.capacity * (1.0 - LARGE_DRIFT) {
            return false;
        }
        let change = (self.load - self.first_load).abs();
        change > self.capacity * tolerance
            && change * (now - self.opened) > RIPE * self.allowance(now, tolerance)
    }

    #[inline]
    pub fn begin_fill(&mut self, now: f64) {
        // While the link fills, its account stands still but for payments.
        let owed = if self.is_bottleneck() { self.owed_at(now) } else { lesser(self.owed_at(now), 0.0) };
        (self.owed, self.opened) = (owed, now);
        (self.state, self.level, self.smallest) = (State::Filling, f64::INFINITY, f32::INFINITY);
        (self.spare, self.unrated) = (self.capacity, self.flows);
        self.floor = self.share();
    }

    /// The rate that each flow that is yet to get one could have.
    #[inline]
    pub fn share(&self) -> f64 {
        self.spare / f64::from(self.unrated)
    }

    /// What each of those flows is owed.
    #[inline]
    pub fn credit(&self, now: f64, tolerance: f64) -> f64 {
        if !self.is_crowded {
            return 0.0;
        }
        // Where few of many flows are held here, the account is mostly the others' noise.
        let most = LARGEST_CREDIT * self.allowance(now, tolerance) * self.share() / self.capacity;
        (self.owed / f64::from(self.unrated)).max(-most).min(most)
    }

    #[inline]
    pub fn end_fill(&mut self, now: f64) {
        (self.state, self.load, self.review) = (State::Calm, self.capacity - self.spare, Time::MAX);
        self.floor = f64::INFINITY;
        self.open_account(now);
    }
}

/// One instruction, which `f64::min` with its care for NaN is not.
#[inline]
pub(super) fn lesser<T: PartialOrd>(one: T, other: T) -> T {
    if other < one { other } else { one }
}

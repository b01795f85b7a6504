//! Who waits for whom when a run can go no further.

use itertools::Itertools;

use super::{Key, State};
use crate::sumi::failure::{Deadlock, Label, Stuck};
use crate::sumi::{Failure, Unmatched};

impl State {
    /// Every send and receive that is still unmatched, by the rank that posted it.
    pub(super) fn unmatched(&self) -> Vec<Unmatched> {
        if self.entries.all.is_empty() {
            return Vec::new();
        }
        let at_each_rank = (0..).zip(&self.hosts).flat_map(|(rank, host)| {
            let key = |entry| self.entries.all[entry].key;
            let receives = host.posted.iter(&self.entries).map(key).map(move |key| Unmatched::Receive {
                at: rank,
                from: (key.source != Key::ANY_SOURCE).then_some(key.source),
                label: label(key),
            });
            let send = move |key: Key| Unmatched::Send { from: key.source, to: rank, label: label(key) };
            receives.chain(host.unexpected.iter(&self.entries).map(key).map(send))
        });
        at_each_rank.sorted_by_key(Unmatched::owner).collect()
    }

    pub(super) fn deadlock(&self) -> Failure {
        let mut unmatched = self.unmatched().into_iter().into_group_map_by(Unmatched::owner);
        let stuck = (0..).zip(&self.hosts).filter(|(_, host)| !host.finished).map(|(rank, host)| Stuck {
            rank,
            call: host.call,
            waits_for: unmatched.remove(&rank).unwrap_or_default(),
        });
        // A rank stuck on a message of its own is likelier the cause than those in a collective.
        let is_own = |unmatched: &Unmatched| unmatched.label() != Label::Collective;
        let stuck = stuck.sorted_by_key(|stuck| !stuck.waits_for.iter().any(is_own)).collect();
        Failure::Deadlock(Deadlock { at: self.now, stuck })
    }
}

fn label(key: Key) -> Label {
    match key.tag {
        _ if key.is_collective() => Label::Collective,
        Key::ANY_TAG => Label::AnyTag,
        tag => Label::Tag(tag),
    }
}

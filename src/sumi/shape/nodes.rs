//! A team's ranks by node, as node-aware algorithms split them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::sumi::{Group, Team};

/// Nodes are numbered in the order of their first ranks, which are their leaders.
pub struct Nodes {
    pub leaders: Group,
    /// Whether each node's ranks follow one another.
    pub consecutive: bool,
    members: Vec<Group>,
    /// The node of each rank, and its position there.
    seats: Vec<(u32, u32)>,
}

impl Nodes {
    /// Worked out once for a whole communicator.
    pub fn of(team: &Team) -> Rc<Self> {
        let communicator = team.communicator();
        if team.group().is(&communicator.group) {
            communicator.cached(0, || Self::new(team))
        } else {
            Rc::new(Self::new(team))
        }
    }

    fn new(team: &Team) -> Self {
        let (mut numbers, mut members) = (FxHashMap::default(), Vec::<Vec<_>>::new());
        let seat = |rank| {
            let node = *numbers.entry(team.port().machine().node_of(rank)).or_insert_with(|| {
                members.push(Vec::new());
                members.len() - 1
            });
            members[node].push(rank);
            (node as u32, members[node].len() as u32 - 1)
        };
        let seats: Vec<_> = team.group().ranks().map(seat).collect();
        let leaders = members.iter().map(|ranks| ranks[0]).collect();
        Self {
            leaders,
            consecutive: seats.is_sorted(),
            members: members.into_iter().map(Group::from_iter).collect(),
            seats,
        }
    }

    /// The node of the team's rank `rank`, and its position among that node's ranks.
    pub fn seat(&self, rank: u32) -> (u32, u32) {
        self.seats[rank as usize]
    }

    pub fn members(&self, node: u32) -> &Group {
        &self.members[node as usize]
    }
}

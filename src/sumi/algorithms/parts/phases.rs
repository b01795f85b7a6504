//! Collectives within collectives, each by the algorithm that the library picks for it.

use std::rc::Rc;

use crate::sumi::shape::Nodes;
use crate::sumi::{Blocks, Call, Data, Op, Team};

/// A phase of `call` on `team`: `op` on one vector of `len` bytes, rooted at rank 0.
pub fn vector_call(team: &Team, call: &Call, op: Op, len: u64) -> Call {
    let blocks = Blocks::uniform(team.size(), len);
    Call { op, root: 0, incoming: blocks.clone(), blocks, ..call.clone() }
}

/// A team in two levels: the ranks of each node, and the first rank of every node.
pub struct Levels<'a> {
    call: &'a Call,
    pub nodes: Rc<Nodes>,
    /// The number of this rank's node.
    pub node: u32,
    pub neighbours: Team,
    /// `None` unless this rank is one.
    pub leaders: Option<Team>,
}

impl<'a> Levels<'a> {
    pub fn new(team: &Team, call: &'a Call) -> Self {
        let nodes = Nodes::of(team);
        let (node, seat) = nodes.seat(team.rank());
        let neighbours = team.subteam(nodes.members(node).clone()).expect("a rank is on its own node");
        let leaders = (seat == 0).then(|| team.subteam(nodes.leaders.clone())).flatten();
        Self { call, nodes, node, neighbours, leaders }
    }

    /// The root's node, and its rank among that node's.
    pub fn root(&self) -> (u32, u32) {
        self.nodes.seat(self.call.root)
    }

    pub async fn within_node(&self, op: Op, root: u32, data: Data) -> Data {
        self.run(Some(&self.neighbours), 1, op, root, data).await
    }

    /// Other ranks keep their data.
    pub async fn among_leaders(&self, op: Op, root: u32, data: Data) -> Data {
        self.run(self.leaders.as_ref(), self.nodes.leaders.size(), op, root, data).await
    }

    async fn run(&self, team: Option<&Team>, nodes: u32, op: Op, root: u32, data: Data) -> Data {
        let Some(team) = team.filter(|team| team.size() > 1) else {
            return data;
        };
        // An allreduce among leaders works on the node's sum where it lies.
        let in_place = self.call.in_place || op == Op::Allreduce;
        let call = Call { root, in_place, ..vector_call(team, self.call, op, data.len()) };
        team.run_across(Some(nodes), &call, data).await
    }
}

//! From one rank's nodes to its graph.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::groups::Groups;
use super::proto::{Node, read_nodes};
use crate::engine::Time;
use crate::input::InputError;
use crate::network::Rank;
use crate::sumi::Op;
use crate::sumi::transport::Protocol;
use crate::workload::replay::form::{
    Collective, MAX_BYTES, MAX_TAG, Operation, Pattern, Sizes, WORLD, likely_element,
};
use crate::workload::replay::graph::{Graph, GraphBuilder, Milestone, Worker};
use crate::workload::replay::shortfalls::{Lack, Shortfalls};
use crate::workload::replay::window::{at_offset, damaged, misfit};

const METADATA_NODE: i32 = 1;
const SEND_NODE: i32 = 5;
const RECEIVE_NODE: i32 = 6;
const COLLECTIVE_NODE: i32 = 7;
const LAST_NODE_KIND: i32 = 9;

/// By `comm_type`.
const COLLECTIVES: [Op; 10] = [
    Op::Allreduce,
    Op::Reduce,
    Op::Allgather,
    Op::Gather,
    Op::Scatter,
    Op::Bcast,
    Op::Alltoall,
    Op::ReduceScatterBlock,
    Op::ReduceScatterBlock,
    Op::Barrier,
];

pub struct RankReader<'a, 'b> {
    pub path: &'a Path,
    pub rank: Rank,
    pub groups: &'a mut Groups<'b>,
    pub shortfalls: &'a mut Shortfalls,
}

impl RankReader<'_, '_> {
    pub fn read(mut self) -> Result<Graph, InputError> {
        let path = self.path;
        let mut builder = GraphBuilder::default();
        let mut index_of = FxHashMap::default();
        let mut details = Vec::new();
        read_nodes(path, |mut node, offset| {
            if index_of.insert(node.id, builder.len()).is_some() {
                return Err(damaged(path, offset, format!("a second node has id {}", node.id)));
            }
            let operation = self.operation(&node).map_err(|error| at_offset(error, path, offset))?;
            let worker = match operation {
                Operation::Compute(_) if is_on_host(&node) => Worker::Host,
                Operation::Compute(_) => Worker::Device,
                _ => Worker::CPU,
            };
            builder.add(operation, worker);
            node.data_dependencies.append(&mut node.control_dependencies);
            node.data_dependencies.retain(|&id| id != node.id);
            details.push((offset, node.data_dependencies));
            Ok(())
        })?;
        for (node, (_, dependencies)) in (0..).zip(&details) {
            for &earlier in dependencies.iter().filter_map(|id| index_of.get(id)) {
                builder.require(node, Milestone::End, earlier);
            }
            if !dependencies.iter().all(|id| index_of.contains_key(id)) {
                self.shortfalls.add("nodes", Lack::Dependency);
            }
        }
        queue_collectives(builder)
            .map_err(|node| damaged(path, details[node as usize].0, "this node depends on a cycle of nodes"))
    }

    fn operation(&mut self, node: &Node) -> Result<Operation, InputError> {
        let compute = Operation::Compute(Time::micros(node.duration_micros));
        if let Some(bytes) = node.number("comm_size").filter(|&bytes| bytes > MAX_BYTES) {
            return Err(misfit(format!("a `comm_size` of {bytes} is above the limit of 1 TiB")));
        }
        match node.kind {
            METADATA_NODE => {
                self.groups.read_registry(node.inputs.as_ref().map_or("", |inputs| &inputs.values))?;
                Ok(Operation::NOTHING)
            }
            // PyTorch records the host's launch of a communication beside the kernel that does it.
            COLLECTIVE_NODE if is_on_host(node) && node.number("comm_type").is_none() => Ok(compute),
            SEND_NODE | RECEIVE_NODE => self.message(node),
            COLLECTIVE_NODE => self.collective(node),
            0..=LAST_NODE_KIND => Ok(compute),
            kind => Err(misfit(format!("{kind} is not a type of node"))),
        }
    }

    fn message(&mut self, node: &Node) -> Result<Operation, InputError> {
        let (call, own_end, other_end) = match node.kind {
            SEND_NODE => ("COMM_SEND_NODE", "comm_src", "comm_dst"),
            _ => ("COMM_RECV_NODE", "comm_dst", "comm_src"),
        };
        let Some((peer, bytes)) = node.number(other_end).zip(node.number("comm_size")) else {
            return Ok(self.skip(call, Lack::Arguments));
        };
        if let Some(owner) = node.number(own_end).filter(|&owner| owner != u64::from(self.rank)) {
            return Err(misfit(format!("this node is rank {owner}'s, but the file is rank {}'s", self.rank)));
        }
        if peer >= self.groups.size(WORLD) {
            return Err(misfit(format!("`{other_end}` is rank {peer}, which has no file")));
        }
        let (peer, tag) = (peer as Rank, (node.number("comm_tag").unwrap_or(0) as u32).min(MAX_TAG));
        Ok(match node.kind {
            // Traces count on ASTRA-sim's sends, which never wait for their receives.
            SEND_NODE => Operation::Send { comm: WORLD, to: peer, tag, bytes, protocol: Protocol::Eager },
            _ => Operation::Receive(Pattern { comm: WORLD, from: Some(peer), tag: Some(tag) }),
        })
    }

    fn collective(&mut self, node: &Node) -> Result<Operation, InputError> {
        let call = "COMM_COLL_NODE";
        let Some(code) = node.number("comm_type") else { return Ok(self.skip(call, Lack::Arguments)) };
        let op =
            *COLLECTIVES.get(code as usize).ok_or_else(|| misfit(format!("{code} is not a `comm_type`")))?;
        let Some(input) = node.number("comm_size").or((op == Op::Barrier).then_some(0)) else {
            return Ok(self.skip(call, Lack::Arguments));
        };
        let Some(comm) = self.groups.of(node, self.rank)? else {
            return Ok(self.skip(call, Lack::Communicator));
        };
        if self.groups.place(comm, self.rank).is_none() {
            return Err(misfit(format!("rank {} is not in this node's group", self.rank)));
        }
        let root_key = match op {
            Op::Bcast | Op::Scatter => Some("comm_src"),
            Op::Reduce | Op::Gather => Some("comm_dst"),
            _ => None,
        };
        let root = root_key.and_then(|key| self.groups.place(comm, node.number(key)?.try_into().ok()?));
        if root_key.is_some() && root.is_none() {
            self.shortfalls.add(call, Lack::Root);
        }
        // `comm_size` is each rank's input.
        let bytes = match op {
            Op::Alltoall | Op::ReduceScatterBlock | Op::Scatter => input / self.groups.size(comm),
            _ => input,
        };
        let (root, element) = (root.unwrap_or(0), likely_element(bytes, 4));
        Ok(Collective::new(op, comm, root, element, Sizes::Count(bytes)).into())
    }

    fn skip(&mut self, call: &str, lack: Lack) -> Operation {
        self.shortfalls.add(call, lack);
        Operation::NOTHING
    }
}

fn is_on_host(node: &Node) -> bool {
    node.number("is_cpu_op") == Some(1)
}

/// Runs a group's collectives one after another, as a stream does. Ranks then start them in the
/// same order, however their other nodes are timed.
fn queue_collectives(mut builder: GraphBuilder) -> Result<Graph, u32> {
    let graph = builder.clone().finish()?;
    let mut last_on = FxHashMap::default();
    for node in graph.clone().into_order()? {
        if let Operation::Collective(collective) = &graph.nodes[node as usize].operation
            && let Some(last) = last_on.insert(collective.comm, node)
        {
            builder.require(node, Milestone::End, last);
        }
    }
    builder.finish()
}

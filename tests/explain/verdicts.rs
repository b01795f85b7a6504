//! Machines built around one bottleneck. Improving what the verdict names helps, and nothing else does.

use serde_json::{Value, json};

use crate::common::simulate;
use crate::explanation;

/// Two levels of a fat-tree of 16 nodes.
#[derive(Clone, Copy)]
struct Design {
    uplinks: u32,
    node_gigabytes: u32,
    uplink_gigabytes: u32,
    latency_nanos: u32,
    overhead_nanos: u32,
    /// Cables that differ from their class.
    faults: &'static str,
    work: &'static str,
}

const FULL: Design = Design {
    uplinks: 4,
    node_gigabytes: 10,
    uplink_gigabytes: 10,
    latency_nanos: 500,
    overhead_nanos: 20,
    faults: "",
    work: "",
};

impl Design {
    fn config(self, model: &str) -> String {
        let Self { uplinks, node_gigabytes, uplink_gigabytes, latency_nanos, overhead_nanos, faults, work } =
            self;
        format!(
            "machine:
  topology: {{ kind: fat-tree, down: [4, 4], up: [{uplinks}] }}
  link:
    bandwidth: {node_gigabytes} GB/s
    latency: {latency_nanos} ns
    classes: {{ level-1: {{ bandwidth: {uplink_gigabytes} GB/s }} }}
  nic: {{ overhead: {overhead_nanos} ns }}
  faults: {{ links: [{faults}] }}
model: {model}
mpi: {{ algorithms: {{ alltoall: pairwise, gather: linear, allreduce: recursive-doubling }} }}
workload: [{work}]"
        )
    }

    fn faster_nodes(self) -> Self {
        Self { node_gigabytes: 2 * self.node_gigabytes, ..self }
    }

    fn faster_uplinks(self) -> Self {
        Self { uplink_gigabytes: 2 * self.uplink_gigabytes, ..self }
    }

    fn shorter_cables(self) -> Self {
        Self { latency_nanos: self.latency_nanos / 2, ..self }
    }

    fn faster_hosts(self) -> Self {
        Self { overhead_nanos: self.overhead_nanos / 2, ..self }
    }

    #[track_caller]
    fn check(self, models: &[&str], (bottleneck, words): (Value, &str), cure: Self, others: [Self; 3]) {
        for model in models {
            let why = explanation(&self.config(model));
            assert_eq!(why["bottleneck"], bottleneck, "{model}: {why:#}");
            assert!(why["verdict"].as_str().unwrap().contains(words), "{model}: {}", why["verdict"]);
            let time = |design: Self| simulate(&design.config(model)).time.0 as f64;
            assert!(time(cure) < 0.65 * time(self), "{model}: {} of {}", time(cure), time(self));
            for other in others {
                assert!(time(other) > 0.95 * time(self), "{}", other.config(model));
            }
        }
    }
}

#[test]
fn a_tapered_tree_is_held_up_by_its_uplinks() {
    let tree = Design { uplinks: 1, work: "{ op: alltoall, size: 512 KiB }", ..FULL };
    let verdict = (json!({ "kind": "level", "name": "level-1" }), "the level-1 uplinks");
    let others = [tree.faster_nodes(), tree.shorter_cables(), tree.faster_hosts()];
    tree.check(&["flow", "packet"], verdict, tree.faster_uplinks(), others);
}

#[test]
fn an_incast_is_held_up_by_its_roots_nic() {
    let incast = Design { work: "{ op: gather, size: 60 KiB, root: 5 }", uplink_gigabytes: 20, ..FULL };
    let verdict = (json!({ "kind": "link", "name": "leaf1 to node5" }), "the NIC of rank 5");
    let cure = Design { faults: "{ between: [node5, leaf1], bandwidth: 20 GB/s }", ..incast };
    let other_nodes =
        Design { faults: "{ between: [node5, leaf1], bandwidth: 10 GB/s }", ..incast.faster_nodes() };
    let others = [other_nodes, incast.faster_uplinks(), incast.shorter_cables().faster_hosts()];
    incast.check(&["flow", "packet", "logp"], verdict, cure, others);
}

#[test]
fn one_slow_cable_is_named() {
    let faults = "{ between: [leaf3, spine1], bandwidth: 1 GB/s }";
    let slow = Design { faults, work: "{ op: shift, distance: 4, size: 1 MiB }", ..FULL };
    let others = [slow.faster_nodes(), slow.faster_uplinks(), slow.shorter_cables().faster_hosts()];
    for model in ["flow", "packet", "logp"] {
        // The cable is as slow, and as busy, in either direction.
        let named = explanation(&slow.config(model))["bottleneck"]["name"].clone();
        assert!(named == "leaf3 to spine1" || named == "spine1 to leaf3", "{named}");
        let verdict = (json!({ "kind": "link", "name": named }), "the slow cable");
        slow.check(&[model], verdict, Design { faults: "", ..slow }, others);
    }
}

#[test]
fn tiny_messages_are_held_up_by_latency() {
    let tiny = Design { work: "{ op: allreduce, size: 8 B }", ..FULL };
    let verdict = (json!({ "kind": "latency" }), "the latency of a chain of 4 messages");
    let others = [tiny.faster_nodes(), tiny.faster_uplinks(), tiny.faster_hosts()];
    tiny.check(&["flow", "packet", "logp"], verdict, tiny.shorter_cables(), others);
}

#[test]
fn a_slow_host_is_held_up_by_its_overhead() {
    let slow = Design { overhead_nanos: 50_000, work: "{ op: allreduce, size: 8 B }", ..FULL };
    let others = [slow.faster_nodes(), slow.faster_uplinks(), slow.shorter_cables()];
    slow.check(&["flow"], (json!({ "kind": "overhead" }), "overhead"), slow.faster_hosts(), others);
}

#[test]
fn one_long_cable_is_named() {
    let faults = "{ between: [leaf3, spine1], latency: 1 ms }";
    let long = Design { faults, work: "{ op: send, from: 1, to: 13, size: 1 KiB }", ..FULL };
    let verdict = (json!({ "kind": "link", "name": "spine1 to leaf3" }), "whose latency is 1.000 ms");
    let others = [long.faster_nodes(), long.faster_uplinks(), long.shorter_cables().faster_hosts()];
    long.check(&["flow", "packet", "logp"], verdict, Design { faults: "", ..long }, others);
}

#[test]
fn logp_never_blames_uplinks_for_a_sharing_that_it_does_not_see() {
    let tree = Design { uplinks: 1, work: "{ op: alltoall, size: 512 KiB }", ..FULL };
    assert_eq!(explanation(&tree.config("logp"))["bottleneck"], json!({ "kind": "level", "name": "node" }));
}

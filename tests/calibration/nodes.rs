//! Protocols, sockets and shared memory, worked out by hand.

use collsim::engine::Time;

use crate::common::{Scratch, simulate};

/// In nanoseconds, of each step.
fn times(machine: &str, workload: &str) -> Vec<u64> {
    let results = simulate(&format!("{machine}workload: {workload}\n"));
    results.steps.iter().map(|step| step.time.0 / Time::nanos(1).0).collect()
}

/// The path takes 2 µs, and 1 ns a byte. A copy takes 2 ns a byte.
const PROTOCOLS: &str = "\
machine:
  topology: { kind: star, nodes: 2 }
  link: { bandwidth: 1 GB/s, latency: 1 us }
  nic:
    overhead: 100 ns
    eager_limit: 4000 B
    protocols:
      short: { limit: 100 B }
      eager: { overhead: 50 ns, copy: 0.5 GB/s, fragment: 1000 B }
      rendezvous: { overhead: 300 ns }
";

#[test]
fn each_protocol_has_its_own_costs() {
    let short = 2 * 100 + 2000 + 100;
    // Both ends copy all 101 B.
    let eager = 2 * (100 + 50 + 202) + 2000 + 101;
    // The sender copies 4,000 B, and the receiver is delayed by the last 1,000.
    let in_fragments = 2 * (100 + 50) + 8000 + 2000 + 4000 + 2000;
    // Request, reply and data each cross the path.
    let rendezvous = 2 * (100 + 300) + 3 * 2000 + 4001;
    assert_eq!(
        times(PROTOCOLS, "[{ op: send, size: [100, 101, 4000, 4001] }]"),
        [short, eager, in_fragments, rendezvous]
    );
}

/// Ranks 0 to 3 are on one socket, and 4 to 7 on the other.
const SOCKETS: &str = "\
flow: { tolerance: 0 }
machine:
  topology: { kind: star, nodes: 1 }
  link: { bandwidth: 1 GB/s }
  nic: { overhead: 5 us, eager_limit: 1 B }
  node:
    ranks: 8
    fabric: { kind: shared-memory, bandwidth: 4 GB/s, latency: 100 ns, overhead: 10 ns, eager_limit: 1 MB }
    sockets: { count: 2, memory: 8 GB/s, bandwidth: 2 GB/s, latency: 200 ns, overhead: 20 ns }
";

#[test]
fn a_message_between_sockets_is_slower_than_one_within() {
    let steps = "[{ op: send, to: 3, size: 4 kB }, { op: send, to: 4, size: 4 kB }]";
    assert_eq!(times(SOCKETS, steps), [2 * 10 + 100 + 1000, 2 * 20 + 300 + 2000]);
}

#[test]
fn the_ranks_of_a_socket_share_its_memory_and_its_link() {
    // Four flows into each socket share 8 GB/s; four out of each share 2 GB/s.
    let steps = "[{ op: shift, size: 4 kB, groups: { size: 4 } }, { op: shift, size: 4 kB, distance: 4 }]";
    assert_eq!(times(SOCKETS, steps), [2 * 10 + 100 + 2000, 2 * 20 + 300 + 8000]);
}

#[test]
fn binding_and_cores_decide_which_ranks_share_a_socket() {
    let steps = "[{ op: send, to: 1, size: 0 }, { op: send, to: 4, size: 0 }, { op: send, to: 7, size: 0 }]";
    let (near, far) = (2 * 10 + 100, 2 * 20 + 300);
    let with = |keys: &str| times(&SOCKETS.replace("count: 2", &format!("count: 2, {keys}")), steps);
    assert_eq!(with("binding: in-order"), [near, far, far]);
    assert_eq!(with("binding: cyclic"), [far, near, far]);
    assert_eq!(with("cores: 6"), [near, near, far]);
}

#[test]
fn a_collective_pays_for_its_call_and_for_each_block_that_it_packs() {
    let machine = "\
mpi: { algorithms: { alltoall: bruck } }
machine:
  topology: { kind: star, nodes: 8 }
  link: { bandwidth: 1 GB/s, latency: 1 us }
  node: { collective_overhead: 500 ns, block_overhead: 10 ns }
";
    // Each of three rounds moves four blocks. A plain message pays neither cost.
    let steps = "[{ op: alltoall, size: 100 }, { op: send, size: 100 }]";
    assert_eq!(times(machine, steps), [500 + 3 * (2000 + 400 + 4 * 10), 2100]);
}

#[test]
fn sockets_that_cannot_be_are_refused() {
    let cases = [
        ("count: 2", "count: 0", "machine.node.sockets.count"),
        ("count: 2", "cores: 0", "machine.node.sockets.cores"),
        ("shared-memory", "nvswitch", "does not pass through the sockets"),
    ];
    for (from, to, phrase) in cases {
        let config = format!("{}workload: [{{ op: barrier }}]", SOCKETS.replace(from, to));
        Scratch::with_config(&config).collsim(&["simulate", "config.yaml"]).fails(2, &[phrase]);
    }
}

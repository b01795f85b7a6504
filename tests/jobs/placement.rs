//! Which nodes jobs get.

use collsim::input::Document;
use collsim::simulation::Simulation;
use itertools::Itertools;

use super::common::repository;

/// The node of each of the machine's ranks, on nodes of two.
fn nodes(topology: &str, jobs: &[&str]) -> Vec<u32> {
    let jobs = jobs.iter().map(|job| format!("{{ {job}, workload: [{{ op: barrier }}] }}")).join(", ");
    let config = format!(
        "machine:
  topology: {{ {topology} }}
  link: {{ bandwidth: 1 GB/s }}
  node: {{ ranks: 2, fabric: {{ kind: shared-memory, bandwidth: 9 GB/s }} }}
jobs: [{jobs}]"
    );
    let simulation = Document::parse(&repository("test.yaml"), &config).and_then(Simulation::new).unwrap();
    let machine = &simulation.cases()[0].setup.machine;
    (0..machine.ranks()).map(|rank| machine.node_of(rank)).collect()
}

#[test]
fn jobs_get_whole_nodes_and_a_machine_sizes_itself_to_them() {
    assert_eq!(nodes("kind: star", &["ranks: 3", "ranks: 4, placement: cyclic"]), [0, 0, 1, 2, 3, 2, 3]);
}

#[test]
fn a_job_that_names_its_nodes_chooses_first() {
    assert_eq!(
        nodes("kind: star", &["ranks: 4", "ranks: 4, nodes: { stride: 5 }"]),
        [1, 1, 2, 2, 0, 0, 5, 5]
    );
}

#[test]
fn random_jobs_are_scattered_and_share_no_node() {
    let all = nodes("kind: star, nodes: 32", &["ranks: 32, placement: random"; 2]);
    assert!(all[..32].iter().any(|&node| node >= 16));
    assert!(all.into_iter().dedup().sorted().eq(0..32));
}

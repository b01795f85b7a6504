//! No value, in any place of a config, leads to a panic.

use collsim::input::{Document, parse_yaml};
use collsim::simulation::Simulation;
use collsim::sumi::Failure;
use serde_json::Value;

const CONFIG: &str = "\
machine:
  topology: { kind: fat-tree, down: [2, 2], up: [1] }
  link: { bandwidth: 1 GB/s, latency: 1 us }
  switch: { latency: 1 ns }
  nic: { overhead: 1 ns, gap: 1 ns, eager_limit: 16 }
  node: { ranks: 2, nics: 1, copy: 1 GB/s, reduce: 1 GB/s, fabric: { kind: shared-memory, bandwidth: 1 GB/s } }
ranks: 4
placement: random
flow: { tolerance: 1% }
seed: 1
mpi: { algorithms: { gather: { name: knomial, radix: 3 } }, rules: { reduce: { ranks < 8: binomial } } }
workload:
  - { op: gather, size: { from: 8, to: 32, factor: 4 }, root: 1, repeat: 2, groups: { size: 2, stride: 2 } }
  - { op: alltoallv, counts: { distribution: zipf, mean: 32, density: 0.5, exponent: 2 } }
  - { op: scatterv, counts: [1, 0, 3, 2] }
  - overlap:
      - { op: halo, size: 8, grid: [2, 2, 1] }
      - { op: shift, total: 8, distance: 1 }
      - sequence: [{ op: compute, time: 1 us }, { op: pingpong, size: 8, from: 0, to: 3 }]
";

const VALUES: &str =
    "[0, 1, 3, -1, 0.5, 1e18, 1e300, 1 PiB, 2400 h, 1 B/s, 200%, '', x, true, ~, [], [[]], {}, {a: 1}]";

fn key_paths(tree: &Value, path: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match tree {
        Value::Object(map) => map.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect()
        }
        _ => Vec::new(),
    };
    let below =
        |(key, child)| [vec![format!("{path}{key}")], key_paths(child, &format!("{path}{key}."))].concat();
    children.into_iter().flat_map(below).collect()
}

#[test]
fn every_value_runs_or_is_refused_with_a_remedy() {
    let document = Document::parse("config.yaml".as_ref(), CONFIG).unwrap();
    Simulation::new(document.clone()).unwrap().run().unwrap();
    let values = parse_yaml(VALUES).unwrap();
    for (key, value) in itertools::iproduct!(key_paths(document.tree(), ""), values.as_array().unwrap()) {
        println!("{key}: {value}");
        let simulation = document.clone().set(&key, value.clone()).and_then(Simulation::new);
        match simulation.map_err(Failure::from).and_then(|simulation| simulation.run_on(1, || {})) {
            Ok(results) => assert!(!results.steps.is_empty()),
            Err(Failure::Input(error)) => {
                assert!(!error.remedy.is_empty() && error.file.is_some(), "{error}")
            }
            Err(failure) => panic!("{failure}"),
        }
    }
}

//! No value, in any place of a config, leads to a panic.

use collsim::input::{Document, parse_yaml};
use collsim::simulation::Simulation;
use collsim::sumi::Failure;
use serde_json::Value;

use crate::common::repository;

const VALUES: &str = "[0, 1, 3, -1, 0.5, 1e18, 1e300, 1 PiB, 2400 h, 1 B/s, unlimited, 200%, '', x, true, ~, [], [[]], {}, {a: 1}]";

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

fn every_value_runs_or_is_refused_with_a_remedy(sample: &str) {
    let document = Document::read(&repository("tests/robust/samples").join(sample)).unwrap();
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

#[test]
fn in_steps() {
    every_value_runs_or_is_refused_with_a_remedy("steps.yaml");
}

#[test]
#[ignore = "second suite"]
fn in_nodes_faults_packets_jobs_and_gpus() {
    ["nodes.yaml", "jobs.yaml", "gpus.yaml"]
        .into_iter()
        .for_each(every_value_runs_or_is_refused_with_a_remedy);
}

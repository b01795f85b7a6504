//! Several jobs at once, and background traffic.

#[path = "../common/mod.rs"]
pub mod common;
mod placement;
mod programs;
mod refusals;
mod sharing;
mod traffic;

use collsim::engine::Time;
use collsim::workload::{JobFigures, JobResult};

/// Two leaves of four nodes, joined through one cable each. A kB takes 1 µs, and cables no time.
const TWO_LEAVES: &str = "\
machine:
  topology: { kind: fat-tree, down: [4, 2], up: [1] }
  link: { bandwidth: 1 GB/s }
";

fn jobs(machine: &str, model: &str, jobs: &str) -> Vec<JobResult> {
    common::simulate(&format!("{machine}model: {model}\njobs: [{jobs}]")).steps.remove(0).jobs
}

fn alone_and_slowdown(job: &JobResult) -> (Time, f64) {
    match job.figures {
        JobFigures::Workload { alone, slowdown } => (alone, slowdown),
        JobFigures::Traffic { .. } => panic!("{} is traffic", job.name),
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found / expected - 1.0).abs() <= share, "{found} is not within {share} of {expected}");
}

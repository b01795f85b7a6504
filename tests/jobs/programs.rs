//! C programs as jobs.

use super::common::{Scratch, repository};
use super::*;

#[test]
fn two_copies_of_a_program_slow_each_other_and_a_failure_names_its_job() {
    let job = |first| {
        format!(
            "{{ ranks: 2, nodes: {{ first: {first}, stride: 4 }}, workload: [{{ program: app, args: [0] }}] }}"
        )
    };
    let scratch = Scratch::with_config(&format!("{TWO_LEAVES}jobs: [{}, {}]", job(0), job(1)));
    scratch.collsim(&["cc", repository("tests/jobs/crossing.c").to_str().unwrap(), "-o", "app"]).success();

    let json = scratch.collsim(&["simulate", "config.yaml", "--json"]).json();
    for job in [0, 1] {
        assert_near(json["steps"][0]["jobs"][job]["slowdown"].as_f64().unwrap(), 2.0, 0.001);
    }
    let failing = scratch.collsim(&["simulate", "config.yaml", "--set", "jobs[1].workload[0].args=[7]"]);
    failing.fails(3, &["job 1: rank 1 exited with status 7"]);
}

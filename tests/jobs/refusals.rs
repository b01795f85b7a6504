//! Jobs that cannot run.

use super::common::{STAR, Scratch};

#[test]
fn a_bad_job_is_refused_at_its_key() {
    let good = "ranks: 4, workload: [{ op: barrier }]";
    let cases = [
        ("ranks: 5, workload: [{ op: barrier }]", "jobs: 9 ranks do not fit"),
        ("ranks: 4000000000, workload: [{ op: barrier }]", "jobs: there are 2 jobs"),
        ("ranks: 0, workload: [{ op: barrier }]", "jobs[1].ranks"),
        (
            "ranks: 4, nodes: { first: 6 }, workload: [{ op: barrier }]",
            "jobs[1].ranks: the job needs 4 nodes, and 2",
        ),
        ("ranks: 4, workload: [{ op: send, to: 4, size: 1 }]", "jobs[1].workload[0].to"),
        ("ranks: 4", "jobs[1]: the job does not say"),
        ("ranks: 4, traffic: {}, workload: [{ op: barrier }]", "jobs[1]: the job does not say"),
        ("ranks: 1, traffic: {}", "jobs[1].traffic: one rank"),
        ("ranks: 4, traffic: { size: 0 }", "jobs[1].traffic.size"),
        ("ranks: 4, traffic: { rate: 0 GB/s }", "jobs[1].traffic.rate"),
        ("ranks: 4, traffic: { distance: 1 }", "jobs[1].traffic.distance"),
        ("ranks: 4, traffic: { pattern: shift, distance: 4 }", "jobs[1].traffic.distance"),
    ];
    for (job, phrase) in cases {
        let scratch = Scratch::with_config(&format!("{STAR}jobs:\n  - {{ {good} }}\n  - {{ {job} }}\n"));
        scratch.collsim(&["simulate", "config.yaml"]).fails(2, &[phrase]);
    }
}

#[test]
fn traffic_with_nothing_to_end_it_is_refused() {
    let scratch = Scratch::with_config(&format!("{STAR}jobs:\n  - {{ ranks: 4, traffic: {{}} }}\n"));
    scratch.collsim(&["simulate", "config.yaml"]).fails(2, &["config.yaml:5", "duration"]);
}

#[test]
fn what_jobs_replace_is_refused_beside_them() {
    for line in ["ranks: 4", "placement: random", "workload: [{ op: barrier }]"] {
        let scratch = Scratch::with_config(&format!(
            "{STAR}{line}\njobs: [{{ ranks: 4, workload: [{{ op: barrier }}] }}]"
        ));
        scratch.collsim(&["simulate", "config.yaml"]).fails(2, &["config.yaml:4", "beside `jobs`"]);
    }
}

//! Each parser, and the samples that it starts from.

use collsim::input::{Document, Setting};
use collsim::simulation::Simulation;
use collsim::study::calibrate::{Measurement, Route};
use collsim::study::check::Check;
use collsim::study::sweep::Grid;
use collsim::sumi::Failure;

use super::fuzz;
use crate::common::chakra::{ALL_GATHER, ALL_TO_ALL, Message, RECEIVE, SEND, file};
use crate::common::{Scratch, repository};
use crate::samples;

fn open(scratch: &Scratch, config: &str) -> Result<Simulation, Failure> {
    Ok(Simulation::new(Document::read(&scratch.path(config))?)?)
}

/// Runs `four.yaml` with the value that `setting` gives, in which `FILE` stands for the file `name`.
fn run_with(scratch: &Scratch, setting: &str, name: &str) -> Result<(), Failure> {
    let setting: Setting = setting.replace("FILE", scratch.path(name).to_str().unwrap()).parse()?;
    Simulation::new(Document::read(&scratch.path("four.yaml"))?.with(&[setting])?)?.run_on(1, || {}).map(drop)
}

fn replay(scratch: &Scratch, name: &str) -> Result<(), Failure> {
    run_with(scratch, "workload=[{ replay: FILE }]", name)
}

/// They are not run, since a config may rightly ask for hours. `drawn` runs configs.
#[test]
fn configs() {
    let scratch = samples();
    fuzz(&scratch, &["steps.yaml", "nodes.yaml", "jobs.yaml", "gpus.yaml"], |name| {
        let simulation = open(&scratch, name)?;
        if !simulation.config().sweep.is_empty() {
            Grid::new(simulation.document().clone(), &[])?;
        }
        Ok(())
    });
}

#[test]
fn rules() {
    let scratch = samples();
    fuzz(&scratch, &["rules.yaml"], |name| run_with(&scratch, "mpi.rules=FILE", name));
}

#[test]
fn counts() {
    let scratch = samples();
    let setting = "workload=[{ op: alltoallv, counts: { file: FILE } }]";
    fuzz(&scratch, &["matrix.csv", "labelled.csv", "pairs.csv"], |name| run_with(&scratch, setting, name));
}

#[test]
fn placements() {
    let scratch = samples();
    fuzz(&scratch, &["seats.csv", "hosts.txt"], |name| run_with(&scratch, "placement={ file: FILE }", name));
}

#[test]
fn edge_lists() {
    let scratch = samples();
    let setting = "machine.topology={ kind: custom, file: FILE }";
    fuzz(&scratch, &["cables.csv", "cables.txt"], |name| run_with(&scratch, setting, name));
}

#[test]
fn benchmark_output() {
    let scratch = samples();
    fuzz(&scratch, &["osu.out", "imb.out", "nccl.out"], |name| {
        let path = scratch.path(name);
        Measurement::pingpong(&path, Route::BetweenNodes)
            .or_else(|_| Measurement::collective(&path, None))?;
        Ok(())
    });
}

#[test]
fn baselines() {
    let scratch = samples();
    let results = open(&scratch, "four.yaml").unwrap().run().unwrap();
    let check = |update| {
        let mut check = Check::new(&scratch.path("baseline.json"), Default::default(), update)?;
        check.add_config(&scratch.path("four.yaml"), &results)?;
        let verdict = check.conclude()?;
        assert!(![verdict.to_string(), verdict.junit(), verdict.markdown()].contains(&String::new()));
        Ok(())
    };
    check(true).unwrap();
    fuzz(&scratch, &["baseline.json"], |_| check(false));
}

#[test]
fn simgrid() {
    let scratch = samples();
    scratch.write("list.txt", "halo.txt\nhalo.txt\n");
    fuzz(&scratch, &["halo.txt", "actions.txt", "actions.txt", "list.txt"], |name| replay(&scratch, name));
}

#[test]
fn goal() {
    let scratch = samples();
    fuzz(&scratch, &["ring.goal", "forms.goal"], |name| replay(&scratch, name));
}

#[test]
fn dumpi() {
    let scratch = samples();
    let names = ["tour-0000.bin", "tour-0001.bin", "tour-0003.bin", "tour.meta"]
        .map(|name| format!("tour-dumpi/{name}"));
    fuzz(&scratch, &names.each_ref().map(String::as_str), |_| replay(&scratch, "tour-dumpi/tour.meta"));
}

#[test]
fn chakra() {
    let scratch = samples();
    scratch.write("comm_group.json", r#"{ "1": [0, 1], "2": { "ranks": [2, 3] } }"#);
    for rank in 0..4 {
        let (kind, end) = if rank % 2 == 0 { (SEND, "comm_dst") } else { (RECEIVE, "comm_src") };
        let nodes = vec![
            Message::compute(1, 10, &[]).with("is_cpu_op", 1),
            Message::collective(2, ALL_GATHER, 4_000, &[1]).in_group(&(1 + rank / 2).to_string()),
            Message::collective(3, ALL_TO_ALL, 8_000, &[1]).along([0, 1]),
            Message::node(4, kind, &[2, 3]).with(end, rank ^ 1).with("comm_size", 100).with("comm_tag", 3),
        ];
        scratch.write(&format!("t.{rank}.et"), file("0.0.4", nodes));
    }
    let setting = "workload=[{ replay: FILE, dims: [2, 2] }]";
    fuzz(&scratch, &["t.0.et", "t.3.et", "comm_group.json", "training/step.1.et"], |name| {
        run_with(&scratch, setting, if name.ends_with(".et") { name } else { "t.0.et" })
    });
}

/// A program is read but not loaded: its code may do anything.
#[test]
fn programs() {
    let scratch = samples();
    scratch
        .collsim(&["cc", "-s", repository("examples/heat.c").to_str().unwrap(), "-o", "heat", "-lm"])
        .success();
    scratch.write("heat.yaml", "machine: { preset: generic }\nranks: 2\nworkload: [{ program: heat }]");
    fuzz(&scratch, &["heat"], |_| open(&scratch, "heat.yaml").map(drop));
}

/// The OTF2 library parses these, and may crash. So each run is a process.
#[test]
#[ignore = "second suite"]
fn otf2() {
    let scratch = samples();
    let names = ["traces.otf2", "traces.def", "traces/0.evt", "traces/2.evt", "traces/1.def"]
        .map(|name| format!("tour-otf2/{name}"));
    fuzz(&scratch, &names.each_ref().map(String::as_str), |_| {
        let run =
            scratch.limited("ulimit -d 100000; ulimit -t 10", &["simulate", "tour-otf2.yaml", "--threads=1"]);
        assert!(matches!(run.status, Some(0 | 2 | 3)), "{run:?}");
        if run.status == Some(0) { Ok(()) } else { Err(Failure::Program(run.stderr)) }
    });
}

//! Programs that check their own results, and that a real MPI can run too.

use std::process::Command;

use itertools::Itertools;

use crate::Built;
use crate::common::{Finished, repository};

const PROGRAMS: [&str; 6] =
    ["messages.c", "collectives.c", "datatypes.c", "communicators.c", "state.c", "objects.cpp"];
const ARGUMENTS: [&str; 5] = ["operand", "-v", "--size=12", "-n", "3"];

fn passes(built: &Built) -> String {
    let printed = built.run(&[], &ARGUMENTS).success();
    assert!((0..4).all(|rank| printed.contains(&format!("rank {rank} line"))), "{printed}");
    printed
}

#[test]
fn sends_probes_and_completion_calls_follow_the_standard() {
    passes(&Built::program("messages.c"));
}

#[test]
fn collectives_take_derived_types_user_operators_and_in_place_buffers() {
    passes(&Built::program("collectives.c"));
}

#[test]
fn datatypes_pick_the_bytes_of_their_type_maps() {
    passes(&Built::program("datatypes.c"));
}

#[test]
fn groups_communicators_and_topologies_follow_the_standard() {
    passes(&Built::program("communicators.c"));
}

#[test]
fn each_rank_has_its_own_state_whether_its_globals_are_small_or_10_mb() {
    for length in ["-DLENGTH=4", "-DLENGTH=2500000"] {
        let printed = passes(&Built::from("tests/c/programs/state.c", &[length]));
        assert!(
            (0..4).all(|rank| printed.contains(&format!("rank {rank} leaves with weight {}\n", rank + 1)))
        );
    }
}

#[test]
fn each_rank_constructs_and_destroys_its_own_cxx_objects() {
    let printed = passes(&Built::program("objects.cpp"));
    assert!((0..4).all(|rank| printed.contains(&format!("rank {rank} logged {}\n", rank + 1))));
}

#[test]
#[ignore = "second suite"]
fn programs_print_the_same_as_under_mpich() {
    for name in PROGRAMS {
        let built = Built::program(name);
        let compiler = if name.ends_with(".cpp") { "mpicxx.mpich" } else { "mpicc.mpich" };
        let (source, real) = (repository("tests/c/programs").join(name), built.0.path("real"));
        Finished::of(Command::new(compiler).arg(source).arg("-o").arg(&real)).success();
        // A file for each rank, since the launcher may mix their lines.
        let mut launch = Command::new("mpiexec.mpich");
        Finished::of(
            launch
                .args(["-n", "4", "-outfile-pattern"])
                .arg(built.0.path("%r.out"))
                .arg(real)
                .args(ARGUMENTS),
        )
        .success();
        let ours = passes(&built);
        for rank in 0..4 {
            let ours = ours.lines().filter(|line| line.starts_with(&format!("rank {rank} "))).collect_vec();
            assert_eq!(ours, built.0.read(&format!("{rank}.out")).lines().collect_vec(), "{name}");
        }
    }
}

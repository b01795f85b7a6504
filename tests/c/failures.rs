//! Programs that go wrong, and input that is no program.

use crate::Built;
use crate::common::{STAR, Scratch};

#[test]
fn a_fault_names_its_rank_and_keeps_what_the_rank_printed() {
    let built = Built::program("faults.c");
    let faults = [
        ("crash", 3, "rank 2 crashed: segmentation fault at address 0x10"),
        ("unbacked", 3, "in a collsim_buffer"),
        ("recurse", 3, "rank 2 overflowed its stack of 256 KiB"),
        ("assert", 3, "rank 2: failed the assertion `strlen(fault) == 0`"),
        ("abort", 42, "rank 2: called MPI_Abort with error code 42"),
        ("exit", 7, "rank 2 exited with status 7"),
        ("leave", 3, "rank 2 exited without calling MPI_Finalize"),
        ("rank", 3, "rank 2: MPI_Send: MPI_ERR_RANK: rank 4 is not among"),
        ("count", 3, "rank 2: MPI_Bcast: MPI_ERR_COUNT"),
        ("comm", 3, "rank 2: MPI_Barrier: MPI_ERR_COMM"),
        ("request", 3, "rank 2: MPI_Wait: MPI_ERR_REQUEST"),
        ("op", 3, "rank 2: MPI_Allreduce: MPI_ERR_OP: MPI_BAND is not defined for MPI_FLOAT"),
        ("half-null", 3, "rank 2: MPI_Allreduce: MPI_ERR_BUFFER"),
        ("truncate", 3, "rank 2: MPI_Sendrecv: MPI_ERR_TRUNCATE: rank 2 sent 8 B"),
        ("uncommitted", 3, "rank 2: MPI_Send: MPI_ERR_TYPE"),
        ("window", 3, "rank 2: called MPI_Win_fence, which collsim does not support"),
        ("thread", 3, "rank 2: called pthread_create, which collsim does not support"),
        ("fork", 3, "rank 2: called fork, which collsim does not support"),
    ];
    for (fault, status, message) in faults {
        let finished = built.run(&["--stack", "256KiB"], &[fault]);
        finished.fails(status, &[message]);
        assert_eq!(finished.stdout, "last words", "{fault}");
    }
    built.run(&[], &["recurse"]).success();
    built
        .run(&[], &["early"])
        .fails(3, &["rank 0: MPI_Barrier: MPI_ERR_OTHER: MPI_Init has not been called"]);
    built.run(&[], &["operator"]).fails(3, &["called MPI_Abort"]);

    built.0.write("steps.yaml", format!("{STAR}workload: [{{ program: app, args: [exit] }}]"));
    built.0.collsim(&["simulate", "steps.yaml"]).fails(3, &["app: rank 2 exited with status 7"]);
    built.run(&["--stack", "1KiB"], &[]).fails(2, &["too small"]);
    built.run(&["--cpu-scale=-1"], &[]).fails(2, &["not a factor"]);

    let whole = std::fs::read(built.0.path("app")).unwrap();
    built.0.write("app", &whole[..whole.len() / 2]);
    built.run(&[], &[]).fails(2, &["not a program that collsim built"]);
}

#[test]
fn other_files_are_refused() {
    let scratch = Scratch::with_config(&format!("{STAR}workload:\n  - program: missing\n"));
    for file in ["/bin/true", "config.yaml", "."] {
        scratch.collsim(&["run", file]).fails(2, &["not a program that collsim built", "collsim cc"]);
    }
    std::fs::File::create(scratch.path("huge")).unwrap().set_len(1 << 30).unwrap();
    scratch.limited("ulimit -d 200000", &["run", "huge"]).fails(2, &["not a program that collsim built"]);
    scratch.collsim(&["simulate", "config.yaml"]).fails(2, &["config.yaml:5", "missing"]);
}

//! Studies of programs and traces, which bring files of their own and may fail in ways of their own.

use crate::common::{Finished, STAR, Scratch};
use crate::sweep::{columns, sweep};

const PROGRAM: &str = r#"
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    int rank;
    char data[BYTES] = {0};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    puts("hello");
    if (rank == 1 && !strcmp(argv[1], "killed"))
        raise(SIGKILL);
    if (rank == 1 && !strcmp(argv[1], "unmatched"))
        MPI_Recv(data, 1, MPI_BYTE, 0, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1 && !strcmp(argv[1], "mismatched"))
        MPI_Barrier(MPI_COMM_WORLD);
    MPI_Bcast(data, BYTES, MPI_BYTE, 0, MPI_COMM_WORLD);
    return MPI_Finalize();
}
"#;

fn build(scratch: &Scratch, bytes: u32) {
    scratch.write("app.c", PROGRAM);
    scratch.collsim(&["cc", &format!("-DBYTES={bytes}"), "-o", "app", "app.c"]).success();
}

fn with_program() -> Scratch {
    let rest =
        "workload: [{ program: app, args: [fine] }]\nsweep: { workload.0.args.0: [killed, unmatched, fine] }";
    let scratch = Scratch::with_config(&format!("{STAR}ranks: 2\n{rest}"));
    build(&scratch, 1_000);
    scratch
}

#[test]
fn a_wrong_program_exits_3_and_names_its_ranks_and_calls() {
    let scratch = with_program();
    let simulate = |mode: &str| {
        scratch.collsim(&["simulate", "config.yaml", &format!("--set=workload.0.args=[{mode}]")])
    };
    simulate("unmatched").fails(3, &["rank 1 waits in MPI_Recv", "from rank 0 with tag 7"]);
    simulate("mismatched").fails(3, &["rank 0", "MPI_Bcast", "rank 1", "MPI_Barrier"]);
}

#[test]
fn a_program_that_dies_spoils_only_its_own_point_and_a_rebuild_is_noticed() {
    let scratch = with_program();
    let first = sweep(&scratch, &[]);
    first.fails(3, &["2 of 3 points failed", "SIGKILL", "rank 1 waits in MPI_Recv"]);
    assert!(!first.stdout.contains("hello"));
    assert_eq!(columns(&scratch, &["status", "time_ps"]), ["failed,", "failed,", "ok,3000000"]);
    sweep(&scratch, &[]).fails(3, &["ran 2 of 3"]);
    build(&scratch, 5_000);
    sweep(&scratch, &[]).fails(3, &["ran 3 of 3"]);
    assert_eq!(columns(&scratch, &["time_ps"])[2], "7000000");
}

/// A SimGrid trace in which rank 0 sends `bytes` to rank 1. Only the ranks' own files hold the count.
fn write_trace(scratch: &Scratch, bytes: u32) {
    scratch.write("trace.txt", "ranks/0.txt\nranks/1.txt\n");
    scratch.write("ranks/0.txt", format!("0 init\n0 send 1 0 {bytes} 2\n0 finalize\n"));
    scratch.write("ranks/1.txt", format!("1 init\n1 recv 0 0 {bytes} 2\n1 finalize\n"));
}

#[test]
fn a_sweep_notices_a_change_in_one_file_of_a_trace() {
    let scratch =
        Scratch::with_config(&format!("{STAR}workload: [{{ replay: trace.txt }}]\nsweep: {{ seed: [0] }}"));
    for (bytes, time) in [(1_000, "3000000"), (2_000, "4000000")] {
        write_trace(&scratch, bytes);
        sweep(&scratch, &[]).success();
        assert_eq!(columns(&scratch, &["time_ps"]), [time]);
    }
}

#[test]
fn programs_and_traces_are_checked_from_any_folder() {
    let scratch = with_program();
    write_trace(&scratch, 1_000);
    scratch.write("trace.yaml", format!("{STAR}workload: [{{ replay: trace.txt }}]"));
    scratch.collsim(&["check", "config.yaml", "trace.yaml", "--baseline=base.json", "--update"]).success();
    let from_below = || {
        let mut check =
            scratch.command(&["check", "../config.yaml", "../trace.yaml", "--baseline=../base.json"]);
        Finished::of(check.current_dir(scratch.path("ranks")))
    };
    assert!(from_below().success().starts_with("passed: 2 of 2"));
    build(&scratch, 2_000);
    write_trace(&scratch, 2_000);
    assert!(from_below().stdout.contains("failed: 2 of 2"));
}

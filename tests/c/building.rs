//! `collsim cc` as the compiler of a build.

use std::path::Path;
use std::process::Command;

use crate::common::{Finished, Scratch};
use crate::with_cache;

const MAIN: &str = r#"#include <mpi.h>
#include <stdio.h>
int ranks(void);
int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) printf("%d ranks, %d words\n", ranks(), argc);
  return MPI_Finalize();
}
"#;
const PART: &str = "#include <mpi.h>
int ranks(void) { int size; PMPI_Comm_size(MPI_COMM_WORLD, &size); return size; }
";

fn project() -> Scratch {
    let scratch = Scratch::default();
    scratch.write("main.c", MAIN);
    scratch.write("part.c", PART);
    scratch
}

/// Runs `script` with `collsim` on the path.
fn shell(scratch: &Scratch, script: &str) -> Finished {
    let folder = Path::new(env!("CARGO_BIN_EXE_collsim")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    Finished::of(with_cache(
        Command::new("sh").args(["-ec", script]).env("PATH", path).current_dir(scratch.path("")),
    ))
}

#[test]
fn parts_compile_apart_and_the_program_also_runs_alone() {
    let script = "collsim cc -std=c89 -Wall -Wextra -Wstrict-prototypes -pedantic -Werror -c main.c part.c
        ar rc libapp.a main.o part.o
        collsim cc libapp.a -lmpi -o app
        ./app --help me
        collsim run -n 3 ./app";
    assert_eq!(shell(&project(), script).success(), "1 ranks, 3 words\n3 ranks, 1 words\n");
}

#[test]
fn show_prints_a_command_that_builds_the_program() {
    let script = r#"command=$(collsim cc -show main.c part.c -o "my app")
        test ! -e "my app"
        eval "$command"
        "$(collsim cc --mpi-home)/bin/mpiexec" -n 2 "./my app""#;
    assert_eq!(shell(&project(), script).success(), "2 ranks, 1 words\n");
}

#[test]
fn what_cannot_work_fails_when_it_is_built() {
    let scratch = project();
    shell(&scratch, "collsim cc main.c").fails(1, &["ranks"]);
    shell(&scratch, "collsim cc -shared part.c").fails(2, &["static library"]);
    shell(&scratch, "COLLSIM_CC=no-such-compiler collsim cc main.c")
        .fails(2, &["no-such-compiler", "COLLSIM_CC"]);
}

#[test]
#[ignore = "second suite"]
fn autoconf_and_make_take_it_as_cc() {
    let scratch = project();
    let checks = "AC_INIT([app], [1])\nAC_PROG_CC\nAC_CHECK_FUNC([MPI_Init], [], [exit 1])
AC_CHECK_FUNC([MPI_Nothing], [exit 1])\nAC_RUN_IFELSE([AC_LANG_PROGRAM([], [return 5;])], [exit 1])
AC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n";
    scratch.write("configure.ac", checks);
    scratch.write("Makefile.in", "CC = @CC@\nmain: main.o part.o\n");
    let script = "{ autoconf && ./configure CC='collsim cc' && make; } >&2; collsim run -n 2 main";
    assert_eq!(shell(&scratch, script).success(), "2 ranks, 1 words\n");
}

#[test]
#[ignore = "second suite"]
fn cmake_finds_mpi_in_the_compiler_or_in_its_home() {
    let scratch = project();
    let lists = "cmake_minimum_required(VERSION 3.16)\nproject(app C CXX)\nfind_package(MPI REQUIRED)
add_executable(app main.c part.c)\ntarget_link_libraries(app MPI::MPI_C)\n";
    scratch.write("CMakeLists.txt", lists);
    for configure in ["CC='collsim cc' CXX='collsim c++' cmake", "cmake -DMPI_HOME=$(collsim cc --mpi-home)"]
    {
        let script = format!(
            "rm -rf build; {configure} -B build >&2; cmake --build build >&2; collsim run -n 2 build/app; build/app"
        );
        assert_eq!(shell(&scratch, &script).success(), "2 ranks, 1 words\n1 ranks, 1 words\n");
    }
}

//! A closed pipe, a full disk and Ctrl-C leave no half-written output and no panic, in any command.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, io, process, thread};

use collsim::input::uninterrupted;

use crate::common::{Finished, STAR, Scratch, repository};
use crate::samples;

const SWEEP: &str = "sweep four.yaml --out=out --set=sweep={seed:\t[1,2]}";
const TUNE: &str = "tune four.yaml --out=out --ops=bcast --sizes=8 --for=collsim";
const CHECK: &str = "check four.yaml --baseline=old.json --update --junit=old --markdown=new";
const FILE_OPTIONS: [&str; 6] = ["--messages", "--plot", "--report", "--links", "--perfetto", "--goal"];

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// A folder that holds the outputs of earlier runs.
fn used_folder() -> Scratch {
    let scratch = samples();
    for name in ["old", "out/results.csv", "out/rules.yaml"] {
        scratch.write(name, "old");
    }
    scratch.write("old.json", r#"{ "format": 1, "configs": {} }"#);
    scratch
}

/// Every file below `folder`, but for a sweep's journal, which is meant to keep what was done.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let below = |path: PathBuf| match path.is_dir() {
        true => contents(&path),
        false => [(path.clone(), fs::read(path).unwrap())].into(),
    };
    paths.filter(|path| path.extension().is_none_or(|end| end != "jsonl")).flat_map(below).collect()
}

#[track_caller]
fn assert_leaves_all_as_it_was(scratch: &Scratch, mishap: impl FnOnce()) {
    let before = contents(&scratch.path(""));
    mishap();
    let after = contents(&scratch.path(""));
    assert!(
        before == after,
        "{:?}",
        Vec::from_iter(after.keys().filter(|path| before.get(*path) != after.get(*path)))
    );
}

fn closed_pipe() -> io::PipeWriter {
    io::pipe().unwrap().1
}

fn full_disk() -> File {
    File::options().write(true).open("/dev/full").unwrap()
}

#[test]
fn a_closed_pipe_is_no_error_and_a_full_output_is() {
    let scratch = used_folder();
    scratch.write(
        "app.c",
        "#include <mpi.h>\nint main(int c, char **v) { MPI_Init(&c, &v); return MPI_Finalize(); }",
    );
    scratch.collsim(&["cc", "app.c", "-o", "app"]).success();
    let accuracy =
        format!("accuracy {} --to=8 --most-ranks=2", repository("measurements/orfeo-thin.yaml").display());
    let others = [
        SWEEP,
        TUNE,
        CHECK,
        &accuracy,
        "simulate four.yaml --explain",
        "run -n 2 --json ./app",
        "describe four.yaml --cables",
        "calibrate four.yaml --between-nodes=osu.out",
        "init",
        "list algorithms",
        "list presets",
        "schema",
        "completions zsh",
    ];
    let to_stdout = FILE_OPTIONS.map(|option| format!("simulate four.yaml {option}=/dev/stdout"));
    for line in others.into_iter().chain(to_stdout.iter().map(String::as_str)) {
        let command = || scratch.command(&words(line));
        assert_eq!(
            Finished::of(command().stdout(closed_pipe()).stderr(closed_pipe())).status,
            Some(0),
            "{line}"
        );
        Finished::of(command().stdout(full_disk())).fails(2, &["No space left"]);
    }
    assert_eq!(Finished::of(scratch.command(&["simulate", "absent"]).stderr(full_disk())).status, Some(2));
}

/// Files may have `blocks` of 512 bytes.
fn on_a_disk_that_fills(scratch: &Scratch, blocks: u32, line: &str) {
    assert_leaves_all_as_it_was(scratch, || {
        scratch
            .limited(&format!("trap '' XFSZ; ulimit -f {blocks}"), &words(line))
            .fails(2, &["cannot write"]);
    });
}

#[test]
fn a_disk_that_fills_leaves_the_old_outputs() {
    let scratch = used_folder();
    for option in FILE_OPTIONS {
        on_a_disk_that_fills(
            &scratch,
            1,
            &format!("simulate four.yaml --set=workload.2.repeat=200 {option}=old"),
        );
    }
    for line in [SWEEP, TUNE, CHECK, "init new"] {
        on_a_disk_that_fills(&scratch, 0, line);
    }
}

#[test]
#[ignore = "second suite"]
fn a_disk_that_fills_leaves_the_old_otf2_archive() {
    let scratch = samples();
    for blocks in [0, 1, 8] {
        on_a_disk_that_fills(
            &scratch,
            blocks,
            "simulate four.yaml --set=workload.2.repeat=200 --otf2=tour-otf2",
        );
    }
}

fn signal(name: &str, process: u32) {
    Finished::of(Command::new("sh").args(["-c", &format!("kill -{name} {process}")]));
}

#[test]
fn ctrl_c_leaves_the_old_outputs() {
    let scratch = used_folder();
    let outputs = FILE_OPTIONS.map(|option| format!("{option}=new{option}")).join(" ");
    for line in [&format!("simulate four.yaml {outputs}"), SWEEP, CHECK] {
        assert_leaves_all_as_it_was(&scratch, || {
            let mut command = scratch.command(&words(line));
            let mut child = command.arg("--set=workload.2.repeat=1e9").stdout(Stdio::null()).spawn().unwrap();
            // By then it has opened its files, and is running.
            while crate::cpu_seconds(child.id()) < 0.2 && child.try_wait().unwrap().is_none() {
                thread::sleep(Duration::from_millis(10));
            }
            // A test that a script has put in the background ignores SIGINT; both end us alike.
            signal("INT", child.id());
            signal("TERM", child.id());
            assert!(child.wait().unwrap().signal().is_some(), "{line}");
        });
    }
}

/// The test runs itself again, as the process that is signalled.
#[test]
fn a_signal_waits_while_an_output_is_put_in_place() {
    if let Some(path) = env::var_os("SIGNALLED_WRITES") {
        uninterrupted(|| {
            signal("TERM", process::id());
            thread::sleep(Duration::from_millis(50));
            fs::write(path, "whole").unwrap();
        });
        return;
    }
    let (scratch, mut again) = (Scratch::default(), Command::new(env::current_exe().unwrap()));
    again.arg("a_signal_waits").env("SIGNALLED_WRITES", scratch.path("output"));
    assert_eq!((Finished::of(&mut again).status, scratch.read("output").as_str()), (None, "whole"));
}

#[test]
fn no_output_replaces_an_input() {
    let scratch = Scratch::with_config(&format!("{STAR}workload: [{{ replay: ring.goal }}]"));
    scratch.write("ring.goal", fs::read(repository("traces/ring.goal")).unwrap());
    for option in ["--messages=./config.yaml", "--goal=ring.goal"] {
        assert_leaves_all_as_it_was(&scratch, || {
            scratch.collsim(&["simulate", "config.yaml", option]).fails(2, &["also an input"]);
        });
    }
}

//! SimGrid's own replay, on a fat-tree that collsim can match. The benchmark shares this file.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;

/// Each op's algorithm here and in SimGrid.
const ALGORITHMS: [(&str, &str, &str); 7] = [
    ("allreduce", "recursive-doubling", "rdb"),
    ("alltoall", "pairwise", "pair"),
    ("alltoallv", "pairwise", "ring"),
    ("barrier", "dissemination", "ompi_bruck"),
    ("bcast", "binomial", "binomial_tree"),
    ("gather", "binomial", "ompi_binomial"),
    ("reduce", "binomial", "binomial"),
];

/// The config, less its workload. SimGrid has no handshake, so every message is eager.
pub fn machine(down: [u32; 3]) -> String {
    let algorithms = ALGORITHMS.iter().map(|(op, ours, _)| format!("{op}: {ours}")).join(", ");
    format!(
        "machine:
  topology: {{ kind: fat-tree, down: {down:?} }}
  link: {{ bandwidth: 100 Gb/s, latency: 100 ns }}
  nic: {{ eager_limit: 4 GiB }}
mpi: {{ algorithms: {{ {algorithms} }} }}\n"
    )
}

/// Replays `trace` on `ranks` of those nodes, with plain max-min sharing. Writes its inputs in `scratch`.
pub fn command(
    smpirun: impl AsRef<OsStr>,
    scratch: &Path,
    down: [u32; 3],
    trace: &Path,
    ranks: u32,
) -> io::Result<Command> {
    let ([a, b, c], platform, hosts) = (down, scratch.join("platform.xml"), scratch.join("hosts"));
    let cluster = format!(
        r#"<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="c" prefix="n" suffix="" radical="0-{}" speed="1Gf" bw="100Gbps" lat="100ns"
           topology="FAT_TREE" topo_parameters="3;{a},{b},{c};1,{a},{b};1,1,1"/>
</platform>"#,
        a * b * c - 1
    );
    fs::write(&platform, cluster)?;
    fs::write(&hosts, (0..ranks).map(|rank| format!("n{rank}\n")).join(""))?;
    let settings = "smpi/privatization:no contexts/stack-size:64 contexts/guard-size:0 smpi/bw-factor:0:1 \
        smpi/lat-factor:0:1 network/crosstraffic:0 smpi/shared-malloc:global";
    let mut command = Command::new("sh");
    // It prints its result on standard error, and leaves files where it runs.
    command.args(["-c", r#"exec "$@" 2>&1"#, "sh"]).arg(smpirun).current_dir(scratch);
    command.args(["-np", &ranks.to_string(), "-platform"]).arg(platform).arg("-hostfile").arg(hosts);
    command.arg("-replay").arg(trace).args(["--log=root.thres:error", "--log=smpi_replay.thres:info"]);
    command.args(settings.split_whitespace().map(|setting| format!("--cfg={setting}")));
    command.args(ALGORITHMS.map(|(op, _, theirs)| format!("--cfg=smpi/{op}:{theirs}")));
    Ok(command)
}

/// The time that it printed, to the microsecond.
pub fn seconds(printed: &str) -> Option<f64> {
    printed.split("Simulation time ").nth(1)?.split_whitespace().next()?.parse().ok()
}

//! The features, each as the options that turn it on. The first of a family is the others' yardstick.

/// A name and its options. `KEY=VALUE` stands for `--set KEY=VALUE`.
pub type Row = (&'static str, &'static [&'static str]);

/// Runs the Rust skeleton in place of `collsim simulate`.
pub const RUST: &str = "rust";

const C: &str = "workload=[{ program: ./solver, args: ['ITERATIONS'] }]";
const PACKET: &str = "model=packet";
const ECMP: &str = "machine.topology.routing=ecmp";
const ADAPTIVE: &str = "machine.topology.routing=adaptive";
const VALIANT: &str = "machine.topology.routing=valiant";
const UGAL: &str = "machine.topology.routing=ugal";
const DRAGONFLY: &str = "machine.topology={ kind: dragonfly, nodes_per_router: 6, routers_per_group: 12, \
                         global_links_per_router: 6, groups: auto }";
const TORUS: &str = "machine.topology={ kind: torus, size: GRID }";
const CUSTOM: &str = "machine.topology={ kind: custom, file: cables.csv }";
const DEAD_CABLES: &str = "machine.faults.links=[{ share: 3%, down: true }]";
const NVSWITCH: &str = "machine.node={ ranks: 4, nics: 4, fabric: { kind: nvswitch, bandwidth: 300 GB/s } }";
const GPUS: &str = "machine={ preset: dgx-h100 }";

#[rustfmt::skip]
pub const FAMILIES: [(&str, &[Row]); 7] = [
    ("interface", &[
        ("YAML", &[]),
        ("Rust", &[RUST, "payload=false"]),
        ("C", &[C, "payload=false"]),
        ("SimGrid trace", &["workload=[replay: solver.txt]"]),
        ("GOAL trace", &["workload=[replay: solver.goal]"]),
        ("Chakra trace", &["workload=[replay: solver.0.et]"]),
        ("DUMPI trace", &["workload=[replay: solver.meta]"]),
        ("OTF2 trace", &["workload=[replay: solver.otf2]"]),
    ]),
    ("payload", &[
        ("Rust", &[RUST]),
        ("C", &[C]),
        ("YAML, checked", &["payload=true"]),
    ]),
    ("library", &[
        ("MPICH", &[]),
        ("Open MPI", &["mpi.library=openmpi"]),
        ("async progress", &["mpi.progress=async"]),
        ("rendezvous", &["machine.nic.eager_limit=0"]),
        ("NCCL", &[GPUS]),
        ("measured preset", &["machine={ preset: archer2 }"]),
        ("two jobs", &["ranks=", "workload=[]", "jobs=[{ ranks: RANKS, workload: [STEP] }, \
                       { ranks: 40, traffic: { size: 3000, rate: 20 Gb/s } }]"]),
    ]),
    ("flow", &[
        ("fat-tree", &[]),
        ("logp in its place", &["model=logp"]),
        ("ecmp", &[ECMP]),
        ("adaptive", &[ADAPTIVE]),
        ("tapered 3:1", &["machine.topology.oversubscription=3"]),
        ("random placement", &["placement=random"]),
        ("dead cables", &[DEAD_CABLES]),
        ("noise", &["machine.faults.noise={ period: 50 us, duration: 1 us, jitter: 10% }"]),
        ("star", &["machine.topology={ kind: star }"]),
        ("dragonfly", &[DRAGONFLY]),
        ("valiant", &[DRAGONFLY, VALIANT]),
        ("ugal", &[DRAGONFLY, UGAL]),
        ("torus", &[TORUS]),
        ("mesh", &[TORUS, "machine.topology.kind=mesh"]),
        ("custom", &[CUSTOM]),
        ("rails and NVSwitch", &[NVSWITCH, "machine.topology.kind=rail-optimised"]),
        ("shared memory", &["machine.node={ ranks: 20, fabric: { kind: shared-memory, bandwidth: 10 GB/s } }"]),
        ("cube mesh", &["machine.node={ ranks: 8, fabric: { kind: cube-mesh, bandwidth: 25 GB/s } }"]),
    ]),
    ("packet", &[
        ("fat-tree", &[PACKET]),
        ("ecmp", &[PACKET, ECMP]),
        ("adaptive", &[PACKET, ADAPTIVE]),
        ("sprayed", &[PACKET, "machine.topology.routing=sprayed"]),
        ("dead cables", &[PACKET, DEAD_CABLES]),
        ("dragonfly", &[PACKET, DRAGONFLY]),
        ("valiant", &[PACKET, DRAGONFLY, VALIANT]),
        ("ugal", &[PACKET, DRAGONFLY, UGAL]),
        ("torus", &[PACKET, TORUS]),
        ("custom", &[PACKET, CUSTOM]),
        ("NVSwitch", &[PACKET, NVSWITCH]),
    ]),
    ("report", &[
        ("--json", &[]),
        ("--plot", &["--plot", "out.svg"]),
        ("--links", &["--links", "out.csv"]),
        ("--explain", &["--explain"]),
        ("--report", &["--report", "out.html"]),
    ]),
    ("export", &[
        ("--messages", &["--messages", "out.csv"]),
        ("--otf2", &["--otf2", "out.otf2"]),
        ("--goal", &["--goal", "out.goal"]),
        ("--perfetto", &["--perfetto", "out.json"]),
    ]),
];

//! What `calibrate` makes of files that will not do.

use crate::common::{STAR, Scratch};

fn osu(title: &str, column: &str, sizes: impl Iterator<Item = u32>) -> String {
    let rows = sizes.map(|log| format!("{:<10}{:18.2}\n", 1 << log, 2.0 + f64::from(1 << log) / 1e3));
    format!("# OSU MPI {title} Test v5.6.2\n# Size          {column}\n{}", rows.collect::<String>())
}

#[test]
fn the_cause_is_named() {
    let latency = |sizes| osu("Latency", "Latency (us)", sizes);
    let imb = "# Benchmarking Allreduce\n# #processes = 16\n#bytes #repetitions t_min[usec] t_max[usec] t_avg[usec]\n"
        .to_owned()
        + &(2..12).map(|log| format!("{} 1000 1.00 3.00 2.00\n", 1 << log)).collect::<String>();
    let cases = [
        ("--between-nodes", latency(0..3), "too few sizes: there are 3"),
        ("--between-nodes", latency(0..0), "too few sizes: there are 0"),
        ("--between-nodes", latency(0..10), "1 B to 512 B cannot show both latency and bandwidth"),
        (
            "--between-nodes",
            osu("Bandwidth", "Bandwidth (MB/s)", 0..20),
            "another kind, `OSU MPI Bandwidth Test",
        ),
        ("--within-node", osu("Allreduce Latency", "Avg Latency(us)", 2..20), "not of a ping-pong"),
        ("--collective", latency(0..20), "not of a collective"),
        ("--collective", osu("Non-blocking Allreduce Latency", "Overall(us)", 2..20), "another kind"),
        ("--collective", imb, "16 ranks do not fit"),
        ("--collective", STAR.to_owned(), "not the output of an OSU benchmark, IMB or nccl-tests"),
        ("--between-nodes", String::new(), "not the output of"),
    ];
    let scratch = Scratch::with_config(STAR);
    for (option, log, phrase) in cases {
        scratch.write("run.out", log);
        scratch.collsim(&["calibrate", "config.yaml", option, "run.out"]).fails(2, &["run.out", phrase]);
    }
    scratch.collsim(&["calibrate", "config.yaml"]).fails(2, &["--between-nodes"]);
}

#[test]
fn an_mpi_pingpong_is_refused_for_an_nccl_machine() {
    let scratch = Scratch::with_config("machine: { preset: dgx-h100 }");
    scratch.write("run.out", osu("Latency", "Latency (us)", 0..20));
    let refused = scratch.collsim(&["calibrate", "config.yaml", "--between-nodes", "run.out"]);
    refused.fails(2, &["mpi.library", "--collective"]);
}

#[test]
fn a_fit_that_stays_poor_gets_a_warning() {
    // Times that swing tenfold from one size to the next are no machine's.
    let rows = (0..20).map(|log| format!("{} {}\n", 1 << log, [500, 5_000, 50_000][log % 3]));
    let scratch = Scratch::with_config(STAR);
    scratch.write("run.out", osu("Latency", "Latency (us)", 0..0) + &rows.collect::<String>());
    let fitted = scratch.collsim(&["calibrate", "config.yaml", "--between-nodes", "run.out"]);
    assert!(fitted.stderr.contains("warning: the fit to run.out is poor"), "{}", fitted.stderr);
}

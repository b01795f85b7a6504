use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::json;

use crate::common::{Finished, STAR, Scratch};

/// Costs are named, but too small to change a time worked out by hand.
const NAMED_COSTS: &str = "  nic: { overhead: 0 }\n  node: { copy: unlimited, reduce: unlimited }\n";

/// Four nodes of four ranks, on which collectives by nodes and flat ones both have their sizes.
const NODES: &str = "\
machine:
  preset: generic
  topology: { kind: star, nodes: 4 }
  node: { ranks: 4, fabric: { kind: shared-memory, bandwidth: 20 GB/s, latency: 100 ns } }
";

fn tune(scratch: &Scratch, options: &str) -> Finished {
    scratch.collsim(&["tune", "config.yaml", "--out=out"].into_iter().chain(options.split(' ')).collect_vec())
}

#[test]
fn a_gain_becomes_a_rule_around_its_point() {
    // MPICH's ring takes 7 steps of 2 + 66 µs. Doubling moves the same bytes in 3 steps: 8 µs less.
    let machine = format!("{STAR}{}", NAMED_COSTS.replace("overhead: 0", "overhead: 0, eager_limit: 1 MB"));
    let scratch = Scratch::with_config(&machine);
    let options = "--for=mpich --ops=MPI_Allgather --sizes=8,66kB";
    let table = tune(&scratch, &format!("{options} --noise=1%")).success();
    let row = table.lines().nth(3).unwrap().split_whitespace().join(" ");
    assert_eq!(row, "allgather 8 66 kB ring 476.000 µs bruck 468.000 µs 1.02x");
    // From the geometric middle of the two sizes, 726 B, to twice the larger; both times 8 ranks.
    let rules = json!({ "allgather": {
        "ranks >= 8 and ranks < 16 and not nonblocking": { "total >= 5808 B and total < 1056 kB": "brucks" } } });
    assert_eq!(collsim::input::parse_yaml(&scratch.read("out/mpich.yaml")).unwrap(), rules);

    assert!(tune(&scratch, options).success().starts_with("mpich: the default is kept at all 2 points"));
}

#[test]
fn open_mpi_gets_its_numbers_and_no_algorithm_that_reorders_unless_allowed() {
    let scratch = Scratch::with_config(&format!("{STAR}{NAMED_COSTS}"));
    // Open MPI's barrier on 6 ranks is linear. Its two rounds beat the three of any other.
    // On 6 ranks a ring moves 5/3 of the vector, and Rabenseifner's algorithm over twice it.
    let numbers = |options: &str| {
        tune(&scratch, &format!("--for=openmpi --ops=allreduce,barrier --ranks=6 --sizes=6MB{options}"))
            .success();
        let file = scratch.read("out/openmpi.rules");
        file.lines().flat_map(|line| line.split('#').next().unwrap().split_whitespace()).join(" ")
    };
    assert_eq!(numbers(""), "0");
    let for_six = "6 3 0 0 0 0 3000000 4 0 0 12000000 0 0 0";
    assert_eq!(numbers(" --commutative"), format!("1 2 3 0 1 0 0 0 0 {for_six} 12 1 0 0 0 0"));
}

#[test]
fn simulating_with_tuned_rules_is_never_slower_at_a_tuned_point() {
    let scratch = Scratch::with_config(NODES);
    tune(&scratch, "--ranks=4,12 --sizes=8,32KiB --noise=0 --commutative").success();
    for (target, library) in [("collsim", "mpich"), ("openmpi", "openmpi"), ("mpich", "mpich")] {
        let mut csv = csv::Reader::from_path(scratch.path(&format!("out/{target}.csv"))).unwrap();
        let points = csv.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
        let mut gains = 0;
        for (ranks, points) in points.into_group_map_by(|point| point["ranks"].clone()) {
            let steps = points.iter().map(|point| match point["op"].as_str() {
                "barrier" => "{ op: barrier }".to_owned(),
                op => format!("{{ op: {op}, size: {} }}", point["size"]),
            });
            let rest =
                format!("ranks: {ranks}\nmpi: {{ library: {library} }}\nworkload: [{}]", steps.format(", "));
            scratch.write("points.yaml", format!("{NODES}{rest}"));
            let [default, tuned] = [String::new(), format!("out/{target}.yaml")].map(|rules| {
                scratch
                    .collsim(&["simulate", "points.yaml", "--json", &format!("--set=mpi.rules={rules}")])
                    .json()
            });
            for (point, place) in points.iter().zip(0..) {
                let times =
                    [&default, &tuned].map(|results| results["steps"][place]["time_ps"].as_u64().unwrap());
                assert!(times[1] <= times[0], "{target}: {point:?}");
                assert_eq!(
                    times.map(|time| time.to_string()),
                    [&*point["default_time_ps"], &point["tuned_time_ps"]]
                );
                gains += u32::from(times[1] < times[0]);
            }
        }
        assert!(gains > 10, "{target}: {gains}");
    }
}

#[test]
fn rules_for_a_real_library_are_refused_while_costs_are_zero() {
    let scratch = Scratch::with_config(&format!("{STAR}  nic: {{ overhead: 1 us }}\n"));
    tune(&scratch, "--ops=bcast")
        .fails(2, &["machine.node.copy, machine.node.reduce taken as zero", "--for collsim"]);
    assert!(!scratch.path("out").exists());
    tune(&scratch, "--ops=bcast --sizes=8 --for=collsim").success();
    tune(&scratch, "--ranks=9 --for=collsim").fails(2, &["9 ranks do not fit"]);
    tune(&scratch, "--ops=halo").fails(2, &["no algorithms"]);
}

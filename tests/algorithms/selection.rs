//! Names, numbers, rules and fallbacks.

use collsim::input::{InputError, parse_yaml};
use collsim::sumi::{Choice, Failure, Library, MpiConfig, Op, Selector};
use strum::IntoEnumIterator;

use crate::Cluster;
use crate::case::{Case, Operator};
use crate::common::{STAR, Scratch};

fn try_choose(mpi: &str, cluster: &Cluster, case: &Case) -> Result<Choice, Failure> {
    Ok(case.outcome(&cluster.setup(parse_yaml(mpi).unwrap()))?.usage[0].choice.clone())
}

/// For `size` bytes.
fn choose(mpi: &str, op: Op, ranks: u32, size: u64) -> Choice {
    try_choose(mpi, &Cluster::flat(ranks), &Case { element: 1, ..Case::new(op, ranks, size) }).unwrap()
}

fn refusal(mpi: &str) -> InputError {
    let config: MpiConfig = collsim::input::decode(&parse_yaml(mpi).unwrap()).unwrap();
    Selector::new(&config).err().unwrap()
}

#[test]
fn mpich_chooses_by_its_thresholds() {
    for (op, ranks, size, name) in [
        (Op::Bcast, 7, 20_000, "binomial"),
        (Op::Bcast, 8, 12_288, "binomial"),
        (Op::Bcast, 8, 12_289, "scatter-doubling"),
        (Op::Bcast, 9, 12_289, "scatter-ring"),
        (Op::Allreduce, 4, 8, "recursive-doubling"),
        (Op::Allreduce, 4, 9, "rabenseifner"),
        (Op::Allreduce, 16, 15, "recursive-doubling"),
        (Op::Alltoall, 8, 256, "scattered"),
        (Op::Alltoall, 9, 256, "bruck"),
        (Op::Alltoall, 9, 32_769, "pairwise"),
        (Op::Allgather, 5, 16_383, "bruck"),
        (Op::Allgather, 5, 16_384, "ring"),
        (Op::Allgather, 5, 0, "none"),
    ] {
        assert_eq!(choose("{}", op, ranks, size).name(), name, "{op} of {size} B on {ranks}");
    }
}

#[test]
fn open_mpi_chooses_by_its_bands_and_says_which() {
    let choice = choose("library: openmpi", Op::Allreduce, 8, 8_192);
    assert_eq!(choice.to_string(), "rabenseifner (cut halves)");
    assert_eq!(choice.rule(), "Open MPI 4.1: allreduce: ranks < 16: else");
    assert_eq!(choose("library: openmpi", Op::Allreduce, 8, 8_191).name(), "recursive-doubling");
}

#[test]
fn a_librarys_names_and_numbers_mean_its_own_forms() {
    let forced = |library, name| {
        choose(&format!("{{ library: {library}, algorithms: {{ bcast: {name} }} }}"), Op::Bcast, 6, 600)
            .to_string()
    };
    assert_eq!(forced("openmpi", "2"), "chain");
    assert_eq!(forced("openmpi", "{ name: 7, radix: 3 }"), "knomial (radix 3, numbering digits)");
    assert_eq!(forced("openmpi", "binomial"), "binomial (parent high-bit)");
    assert_eq!(forced("openmpi", "0"), "binary");
    assert_eq!(forced("mpich", "binomial"), "binomial");
    assert_eq!(forced("mpich", "SCATTER_RING_ALLGATHER"), "scatter-ring");
}

#[test]
fn every_name_of_every_library_is_in_the_table() {
    for (library, op) in itertools::iproduct!(Library::iter(), Op::iter()) {
        assert!(library.natives(op).all(|native| native.choice.algorithm().ops.contains(&op)));
    }
}

#[test]
fn a_librarys_fallback_is_named() {
    for (library, name) in [("mpich", "recursive-doubling"), ("openmpi", "3")] {
        let choice = choose(
            &format!("{{ library: {library}, algorithms: {{ allgather: {name} }} }}"),
            Op::Allgather,
            5,
            8,
        );
        assert_eq!(choice.name(), "bruck");
        assert!(choice.fallback().unwrap().contains("not power_of_two"));
    }
    let choice =
        choose("{ library: openmpi, algorithms: { allgather: neighbor-exchange } }", Op::Allgather, 5, 8);
    assert_eq!(
        choice.fallback(),
        Some("allgather `neighbor` does not apply (not even_ranks), so Open MPI 4.1 runs `ring`")
    );
}

#[test]
fn without_a_fallback_a_forced_algorithm_says_what_it_needs() {
    let case = Case { operator: Operator::Compose, ..Case::new(Op::Allreduce, 4, 8) };
    let Err(Failure::Input(error)) = try_choose("algorithms: { allreduce: ring }", &Cluster::flat(4), &case)
    else {
        panic!()
    };
    assert_eq!(error.key, "mpi.algorithms.allreduce");
    assert!(error.problem.contains("`ring` needs `commutative`"), "{error}");
}

#[test]
fn a_refusal_uses_the_librarys_name() {
    let mpi = "{ library: openmpi, algorithms: { allgather: 6 } }";
    let failure = try_choose(mpi, &Cluster::flat(3), &Case::new(Op::Allgather, 3, 1)).err().unwrap();
    assert!(failure.to_string().contains("`two_proc` needs `ranks <= 2`"), "{failure}");
}

#[test]
fn mpich_works_by_nodes_where_ranks_share_them() {
    // Two nodes of four: 3 messages up and 3 down in each, and one each way between the leaders.
    let (cluster, case) = (Cluster { per_node: 4, ..Cluster::flat(8) }, Case::new(Op::Allreduce, 8, 1));
    let outcome = case.outcome(&cluster.setup(serde_json::json!({}))).unwrap();
    assert_eq!((outcome.usage[0].choice.name(), outcome.messages), ("smp", 14));
    assert_eq!(try_choose("library: openmpi", &cluster, &case).unwrap().name(), "recursive-doubling");
}

#[test]
fn own_rules_go_first_and_leave_the_rest_to_the_library() {
    let mpi = "rules: { allreduce: { ranks >= 8 and power_of_two: { size < 1 KiB: ring, size > 1 MiB: auto }, size > 2 KiB: linear } }";
    for (ranks, size, name) in [
        (8, 1_023, "ring"),
        (8, 1_024, "rabenseifner"),
        (8, 4_096, "linear"),
        (8, 2 << 20, "rabenseifner"),
        (9, 8, "recursive-doubling"),
    ] {
        assert_eq!(choose(mpi, Op::Allreduce, ranks, size).name(), name, "{size} B on {ranks}");
    }
}

#[test]
fn mistakes_name_their_key_and_a_remedy() {
    for (mpi, key, phrase) in [
        ("algorithms: { bcast: binomail }", "mpi.algorithms.bcast", "did you mean `binomial`?"),
        ("algorithms: { bcast: 2 }", "mpi.algorithms.bcast", "no numbers"),
        ("{ library: openmpi, algorithms: { bcast: 10 } }", "mpi.algorithms.bcast", "from 1 to 9"),
        ("algorithms: { gather: { name: knomial, radix: 1 } }", "mpi.algorithms.gather.radix", "2 or more"),
        ("algorithms: { gather: { name: knomial, radx: 3 } }", "mpi.algorithms.gather.radx", "`radix`"),
        ("algorithms: { gather: { radix: 3 } }", "mpi.algorithms.gather", "names no algorithm"),
        ("rules: { bcast: { rank < 8: linear } }", "mpi.rules.bcast.rank < 8", "`ranks`"),
        (
            "rules: { bcast: { else: linear, ranks < 8: chain } }",
            "mpi.rules.bcast.ranks < 8",
            "put `else` last",
        ),
        ("rules: { alltoallv: { size < 8: linear } }", "mpi.rules.alltoallv.size < 8", "only its own counts"),
    ] {
        let error = refusal(mpi);
        assert!(error.key == key && error.to_string().contains(phrase), "{error}");
    }
}

#[test]
fn a_file_of_rules_lies_beside_its_config_and_its_mistakes_have_lines() {
    let scratch = Scratch::default();
    scratch.write(
        "site/config.yaml",
        format!("{STAR}mpi: {{ rules: rules.yaml }}\nworkload: [{{ op: bcast, size: 1 kB }}]"),
    );
    scratch.write("site/rules.yaml", "bcast:\n  size < 1.5 kB: pipeline\n");
    let simulate = || scratch.collsim(&["simulate", "site/config.yaml", "--json"]);
    assert_eq!(simulate().json()["steps"][0]["algorithm"], "pipeline");
    scratch.write("site/rules.yaml", "bcast:\n  size < 8: linear\n  size < 1.5 kB: pipline\n  else: chain\n");
    simulate().fails(2, &["rules.yaml:3:", "did you mean `pipeline`?"]);
}

#[test]
fn the_list_shows_parameters_restrictions_costs_and_native_names() {
    let list = Scratch::default().collsim(&["list", "algorithms", "allreduce"]).success();
    for phrase in [
        "segmented-ring",
        "default 1 MiB",
        "commutative",
        "2(p-1) α",
        "`nonoverlapping` or 2",
        "`reduce_scatter_allgather`",
    ] {
        assert!(list.contains(phrase), "no {phrase} in {list}");
    }
    assert!(!list.contains("dissemination"));
}

//! One property test over the whole table, so that an algorithm is tested by being listed.

use std::ops::Range;
use std::rc::Rc;

use collsim::engine::Time;
use collsim::mpi_api::{self, PackedComm, Setup};
use collsim::network::Placement;
use collsim::sumi::algorithms::Algorithm;
use collsim::sumi::{Data, Failure, Op};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::Cluster;
use crate::case::{Case, Operator};

const MOST_RANKS: u32 = 33;
/// How many random calls an algorithm is offered on one number of ranks, until it serves one.
const OFFERS: usize = 16;

fn random_case(op: Op, ranks: u32, random: &mut Pcg64) -> Case {
    let mut case = Case {
        root: random.random_range(0..ranks),
        element: if op.reduces() || random.random() { 4 } else { 1 },
        operator: *[Operator::Sum, Operator::Sum, Operator::UserSum, Operator::Compose]
            .choose(random)
            .unwrap(),
        in_place: random.random_bool(0.25),
        nonblocking: random.random_bool(0.3),
        ..Case::new(op, ranks, 0)
    };
    let most = if op.has_blocks() { 6 } else { *[4, 3 * u64::from(ranks)].choose(random).unwrap() };
    let len = if !op.has_counts() || random.random_bool(0.25) {
        1
    } else if case.is_alltoall() {
        ranks * ranks
    } else {
        ranks
    };
    let zeros = if len == 1 { 0.08 } else { *[0.0, 0.3, 0.9].choose(random).unwrap() };
    case.counts =
        (0..len).map(|_| if random.random_bool(zeros) { 0 } else { random.random_range(1..=most) }).collect();
    if case.in_place && case.is_alltoall() && len > 1 {
        let mirror = |index: u32| (index % ranks * ranks + index / ranks).min(index) as usize;
        case.counts = (0..len).map(|index| case.counts[mirror(index)]).collect();
    }
    case
}

/// Every cost is there, and some messages are above the eager limit, so that no send may count on a buffer.
fn random_cluster(ranks: u32, random: &mut Pcg64) -> Cluster {
    let per_node = *[1, 2, 3, 4, 8, ranks].choose(random).unwrap();
    let costs = json!({
        "nic": { "overhead": "70 ns", "eager_limit": ([0, 16, 1 << 20].choose(random)) },
        "node.copy": "5 GB/s",
        "node.reduce": "2 GB/s",
        // NVLS needs these GPUs, and two NICs to leave a node.
        "gpu.generation": "hopper",
        "node.nics": if per_node.is_multiple_of(2) { 2 } else { 1 },
    });
    let placement =
        [Placement::InOrder, Placement::InOrder, Placement::Cyclic, Placement::Random].choose(random);
    Cluster { ranks, per_node, placement: placement.unwrap().clone(), costs }
}

fn random_mpi(algorithm: &Algorithm, op: Op, random: &mut Pcg64) -> Value {
    let mut variant = algorithm.variants().choose(random).unwrap().clone();
    // The calls are small, and segments must be smaller still.
    if variant["segment"].is_string() && random.random() {
        variant["segment"] = json!(random.random_range(1..24));
    }
    json!({ "library": (["mpich", "openmpi"].choose(random)), "algorithms": { op.to_string(): variant } })
}

fn assert_results(case: &Case, results: &[Data], context: &str) {
    for (rank, (result, expected)) in results.iter().zip(case.expected()).enumerate() {
        if let Some(expected) = expected {
            let got = (result.len(), result.bytes().unwrap_or_default());
            assert_eq!(got, (expected.len() as u64, &expected[..]), "rank {rank}: {context}");
        }
    }
}

/// The name of the algorithm that served the case, or `None` if it was refused.
fn check(case: &Case, cluster: &Cluster, mpi: Value, late_rank: u32) -> Option<String> {
    let context = format!("{mpi} {case:?} {cluster:?}");
    let (setup, lateness) = (cluster.setup(mpi), Time::micros(300));
    let delay = |rank| if rank == late_rank { lateness } else { Time::ZERO };
    let (outcome, results) = match case.run(&setup, None, delay) {
        Err(Failure::Input(error)) if error.key.starts_with("mpi.algorithms") => return None,
        run => run.unwrap_or_else(|failure| panic!("{failure}: {context}")),
    };
    assert_results(case, &results, &context);
    assert_eq!(outcome.unmatched, [], "{context}");
    assert!(case.op != Op::Barrier || outcome.finish.iter().all(|&end| end >= lateness), "{context}");

    let (bare, results) = case.run(&Setup { payload: false, ..setup }, None, delay).unwrap();
    assert_eq!(
        (bare.finish, bare.messages, bare.bytes),
        (outcome.finish, outcome.messages, outcome.bytes),
        "{context}"
    );
    assert!(!results.iter().any(Data::has_bytes), "{context}");
    Some(outcome.usage[0].choice.name().to_owned())
}

fn check_table(seeds: Range<u64>) {
    for seed in seeds {
        let mut random = Pcg64::seed_from_u64(seed);
        for (algorithm, op) in
            Algorithm::all().into_iter().flat_map(|entry| entry.ops.iter().map(move |&op| (entry, op)))
        {
            let mut is_served = |ranks| {
                let (case, cluster) =
                    (random_case(op, ranks, &mut random), random_cluster(ranks, &mut random));
                let mpi = random_mpi(algorithm, op, &mut random);
                check(&case, &cluster, mpi, random.random_range(0..ranks))
                    .is_some_and(|name| name == algorithm.name)
            };
            let served = (1..=MOST_RANKS).filter(|&ranks| (0..OFFERS).any(|_| is_served(ranks))).count();
            assert!(served >= 3, "{op} `{}` served {served} calls", algorithm.name);
        }
    }
}

#[test]
fn every_algorithm_gives_the_result_that_mpi_defines_and_the_same_times_without_payload() {
    check_table(0..1);
}

#[test]
#[ignore = "second suite"]
fn every_algorithm_holds_on_many_more_calls() {
    check_table(1..16);
}

/// Each rank starts two collectives on the world, one on its half of it and one on every other rank.
#[test]
fn collectives_in_flight_together_keep_apart() {
    const RANKS: u32 = 16;
    const HALF: u32 = RANKS / 2;
    let mut random = Pcg64::seed_from_u64(7);
    for (algorithm, op) in
        Algorithm::all().into_iter().flat_map(|entry| entry.ops.iter().map(move |&op| (entry, op)))
    {
        let attempt = |attempt| {
            let mut cases = [RANKS, RANKS, HALF, HALF].map(|ranks| random_case(op, ranks, &mut random));
            // An algorithm with many needs seldom meets four calls that it can serve.
            for case in cases.iter_mut().filter(|_| attempt >= 100) {
                case.counts.truncate(1);
                case.operator = Operator::Sum;
            }
            let cases = Rc::new(cases);
            let expected = Rc::new(cases.each_ref().map(Case::expected));
            let setup = random_cluster(RANKS, &mut random).setup(random_mpi(algorithm, op, &mut random));
            let program =
                async |world: PackedComm, cases: Rc<[Case; 4]>, expected: Rc<[Vec<Option<Vec<u8>>>; 4]>| {
                    let half = world.split(Some(world.rank() / HALF), 0).await.unwrap();
                    let alike = world.split(Some(world.rank() % 2), -i64::from(world.rank())).await.unwrap();
                    let comms = [&world, &world, &half, &alike];
                    let start = |(comm, case): (&&PackedComm, &Case)| {
                        comm.start_collective(case.call(comm.rank()), case.input(comm.rank()).into())
                    };
                    let requests: Vec<_> = comms.iter().zip(&*cases).map(start).collect();
                    for (index, request) in requests.into_iter().enumerate().rev() {
                        let result = world.wait(request).await.data;
                        if let Some(expected) = &expected[index][comms[index].rank() as usize] {
                            assert_eq!(result.bytes().unwrap_or_default(), expected, "{:?}", cases[index]);
                        }
                    }
                };
            match mpi_api::run(&setup, None, |world| {
                Box::pin(program(world, cases.clone(), expected.clone()))
            }) {
                Err(Failure::Input(_)) => false,
                run => {
                    let outcome =
                        run.unwrap_or_else(|failure| panic!("{op} `{}`: {failure}", algorithm.name));
                    outcome.usage.iter().any(|used| used.choice.name() == algorithm.name)
                }
            }
        };
        assert!((0..200).any(attempt), "{op} `{}` served nothing", algorithm.name);
    }
}

//! Other people's traces, in ../shared/traces, against the counts and times that SOURCES.csv gives.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use collsim::engine::{TaskId, Time};
use collsim::input::Document;
use collsim::simulation::{Simulation, StepResult};
use collsim::sumi::Failure;
use collsim::sumi::observer::{Event, Observer, Work};
use itertools::Itertools;

use crate::assert_within;
use crate::common::repository;

/// LogGOPSim's defaults: L = 2500 ns, o = 1500 ns, g = 1000 ns, G = 6 ns a byte, S = 65535 B.
const LOGGOPS: &str = "\
machine:
  topology: { kind: star, nodes: 64 }
  link: { bandwidth: 166.666667 MB/s, latency: 1250 ns }
  nic: { overhead: 1500 ns, gap: 1000 ns, eager_limit: 65535 B }
model: logp
";

/// Over all ranks.
#[derive(Default)]
struct Counts {
    /// By the function's name in lower case, less `MPI_` and underscores.
    calls: BTreeMap<String, u64>,
    message_bytes: u64,
    collective_input: u64,
    computed: Time,
}

impl Counts {
    fn of(&self, call: &str) -> u64 {
        self.calls.get(&plain(call)).copied().unwrap_or(0)
    }
}

fn plain(call: &str) -> String {
    call.to_lowercase().trim_start_matches("mpi_").replace('_', "")
}

impl Observer for Counts {
    fn observe(&mut self, at: Time, _: TaskId, event: &Event<'_>) {
        match *event {
            Event::CallBegan { name, .. } => *self.calls.entry(plain(name)).or_default() += 1,
            Event::Sent { info, .. } if !info.key.is_collective() => self.message_bytes += info.bytes,
            Event::CollectiveBegan { call, .. } => self.collective_input += call.input_len(0),
            Event::Worked { work: Work::Compute, end, .. } => self.computed += end - at,
            _ => {}
        }
    }
}

/// A row of SOURCES.csv.
struct Source {
    path: String,
    ranks: u32,
    holds: String,
}

impl Source {
    fn of_format(format: &str) -> Vec<Self> {
        let rows = csv::Reader::from_path(repository("../shared/traces/SOURCES.csv")).unwrap().into_records();
        let source = |row: csv::StringRecord| Self {
            path: row[0].into(),
            ranks: row[5].parse().unwrap(),
            holds: row[6].into(),
        };
        let sources = rows
            .map(Result::unwrap)
            .map(source)
            .filter(|source| source.path.starts_with(format))
            .collect_vec();
        assert!(!sources.is_empty());
        sources
    }

    /// The file itself, or the one in its folder that a user would name.
    fn file(&self) -> PathBuf {
        let path = repository("../shared/traces").join(&self.path);
        let is_main = |file: &PathBuf| {
            [".txt", ".meta", ".otf2", ".0.et"].iter().any(|end| file.to_str().unwrap().ends_with(end))
        };
        path.read_dir()
            .map_or(path.clone(), |folder| folder.map(|entry| entry.unwrap().path()).find(is_main).unwrap())
    }

    fn replay(&self) -> Result<(Counts, StepResult), Failure> {
        let config = format!("{LOGGOPS}workload: [replay: {}]", self.file().display());
        let simulation = Simulation::new(Document::parse(&repository("test.yaml"), &config)?)?;
        let counts = Rc::new(RefCell::new(Counts::default()));
        let result = simulation.run_case(&simulation.cases()[0], Some(counts.clone()))?;
        assert_eq!(result.ranks, self.ranks, "{}", self.path);
        Ok((counts.take(), result))
    }

    /// The numbers that follow the first `phrase` which is followed by one; zeros if there is none.
    fn after(&self, phrase: &str) -> [u64; 2] {
        let phrase = format!(" {phrase} ");
        let mut parts = self.holds.split(&phrase).skip(1);
        let rest = parts.find(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
        let mut numbers =
            rest.unwrap_or("").split([' ', ',', ';', '.', '(', '/']).filter_map(|word| word.parse().ok());
        [(); 2].map(|()| numbers.next().unwrap_or(0))
    }

    #[track_caller]
    fn assert_calls(&self, counts: &Counts, calls: &str) {
        for call in calls.split(' ') {
            assert_eq!(counts.of(call), self.after(call)[0], "{call} in {}", self.path);
        }
    }
}

#[test]
#[ignore = "second suite"]
fn simgrid_s_examples_replay_in_full() {
    for source in Source::of_format("simgrid/") {
        let (counts, result) = source.replay().unwrap();
        source.assert_calls(&counts, "send isend recv irecv barrier bcast reduce allreduce gather allgatherv alltoall alltoallv reducescatter");
        // Reductions bring flops of their own.
        let reduces = source.holds.contains("reduce");
        let (found, listed) = (counts.computed.0, 1000 * source.after("total")[0]);
        assert!(found.abs_diff(listed) < 2000 || reduces && found > listed, "{}: {found} ps", source.path);
        assert_eq!(result.notes, [""; 0]);
    }
}

#[test]
#[ignore = "second suite"]
fn goal_schedules_take_the_time_that_loggopsim_gives() {
    for source in Source::of_format("goal/") {
        if source.holds.contains("unmatched") {
            assert!(source.replay().is_err_and(|failure| failure.to_string().contains("deadlock")));
            continue;
        }
        let (counts, result) = source.replay().unwrap();
        assert_eq!([counts.of("isend"), counts.message_bytes], source.after("send"), "{}", source.path);
        assert_eq!(counts.of("irecv"), source.after("recv")[0]);
        assert_eq!(counts.computed, Time::nanos(source.after("calc")[1]));
        assert_within(1.0, result.time.0 as f64, 1e3 * source.after("finishes at")[0] as f64, &source.path);
    }
}

#[test]
#[ignore = "second suite"]
fn chakra_s_examples_replay_in_full() {
    for source in Source::of_format("chakra/") {
        let (counts, result) = source.replay().unwrap();
        let collectives =
            ["iallreduce", "iallgather", "ialltoall", "ireducescatterblock"].map(|call| counts.of(call));
        let found = [collectives.iter().sum(), counts.of("isend"), counts.of("irecv")];
        assert_eq!(
            found,
            ["COMM_COLL_NODE", "COMM_SEND_NODE", "COMM_RECV_NODE"].map(|node| source.after(node)[0])
        );
        assert_eq!(counts.collective_input + counts.message_bytes, source.after("comm_size total")[0]);
        assert_eq!(counts.computed, Time::micros(source.after("duration_micros total")[0]));
        assert_eq!(result.notes, [""; 0]);
    }
}

#[test]
#[ignore = "second suite"]
fn the_blue_gene_s_dumpi_trace_replays_in_full() {
    for source in Source::of_format("dumpi/") {
        let source = Source { path: source.path.split("/testbgp").next().unwrap().into(), ..source };
        let (counts, result) = source.replay().unwrap();
        source.assert_calls(&counts, "Comm_create Barrier Irecv Isend Waitall Alltoall");
        assert_eq!(result.notes, [""; 0]);
    }
}

#[test]
#[ignore = "second suite"]
fn score_p_s_traces_replay_but_for_the_calls_that_they_lack() {
    for source in Source::of_format("otf2/") {
        let (counts, result) = source.replay().unwrap();
        source.assert_calls(
            &counts,
            "MPI_SEND MPI_ISEND MPI_IRECV BARRIER BCAST GATHER SCATTER REDUCE ALLGATHER ALLREDUCE ALLTOALL",
        );
        assert_eq!(counts.message_bytes, source.after("Bytes: MPI_IRECV")[0]);
        let lacking = "communicator: 360 MPI_Iallgather, 360 MPI_Iallreduce, 360 MPI_Ialltoall";
        assert_eq!(result.notes.concat().contains(lacking), source.holds.contains("regions only"));
    }
}

//! Whole configs drawn at random. Each ends, delivers the right bytes and repeats bit for bit.
//!
//! `FUZZ_SEED=1000 FUZZ_CONFIGS=50000 cargo test --test robust drawn` tries others, and more.

use std::panic::catch_unwind;

use collsim::input::Document;
use collsim::simulation::Simulation;
use collsim::sumi::algorithms::Algorithm;
use collsim::sumi::{Failure, Op};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Map, Value, json};
use strum::IntoEnumIterator;

use crate::fuzz::setting;

/// A drawn algorithm may not serve its call, and drawn faults may cut the machine in two.
const FAIR_REFUSALS: [&str; 2] = ["mpi.algorithms", "machine.faults.links"];

struct Draw {
    random: Pcg64,
    /// The ops of the steps drawn so far.
    ops: Vec<Op>,
}

impl Draw {
    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options.choose(&mut self.random).unwrap().clone()
    }

    fn up_to(&mut self, most: u32) -> u32 {
        self.random.random_range(1..=most)
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.up_to(count) == 1
    }

    fn time(&mut self) -> &'static str {
        self.pick(&["0", "0", "1 ps", "70 ns", "1 us"])
    }

    fn rate(&mut self) -> &'static str {
        self.pick(&["1 GB/s", "100 Gb/s", "7 GB/s", "450 GB/s", "unlimited"])
    }

    fn size(&mut self) -> u32 {
        let most = self.pick(&[2, 2, 20, 20, 300, 2_000]);
        8 * (self.up_to(most) - 1)
    }

    fn divisor(&mut self, whole: u32) -> u32 {
        self.pick(&(1..=whole).filter(|&part| whole.is_multiple_of(part)).collect_vec())
    }

    /// A topology, and how many nodes it has.
    fn topology(&mut self, model: &str, nics: u32) -> (Value, u32) {
        let [a, b, c] = [3, 3, 2].map(|most| self.up_to(most));
        let multipath = ["destination-mod-k", "ecmp", "adaptive", "sprayed"];
        let routing = self.pick(&multipath[..if model == "flow" { 3 } else { 4 }]);
        match self.up_to(6) {
            1 => (json!({ "kind": "star", "nodes": a * b }), a * b),
            2 | 3 => {
                let (kind, up) = (self.pick(&["fat-tree", "rail-optimised"]), [self.up_to(3), self.up_to(2)]);
                (json!({ "kind": kind, "down": [a, b, c], "up": up, "routing": routing }), a * b * c)
            }
            4 => {
                let (groups, routing) = (self.up_to(b * c) + 1, self.pick(&["minimal", "valiant", "ugal"]));
                let dragonfly = json!({ "kind": "dragonfly", "nodes_per_router": a, "routers_per_group": b,
                    "global_links_per_router": c, "groups": groups, "routing": routing });
                (dragonfly, a * b * groups)
            }
            5 => {
                let kind = self.pick(&["torus", "mesh"]);
                (json!({ "kind": kind, "size": [a + 2, b], "nodes_per_router": c }), (a + 2) * b * c)
            }
            _ => (json!({ "kind": "custom", "edges": self.edges(a * b, nics), "routing": routing }), a * b),
        }
    }

    /// A random tree of switches with further cables, and the nodes anywhere on it.
    fn edges(&mut self, nodes: u32, nics: u32) -> Vec<Value> {
        let (switches, mut edges) = (self.up_to(7), Vec::new());
        for switch in 2..=switches {
            for _ in 0..self.up_to(2) {
                let earlier = format!("s{}", self.up_to(switch - 1));
                edges.push(json!([format!("s{switch}"), earlier, self.rate(), self.time()]));
            }
        }
        for cable in 0..nodes * nics {
            edges.push(json!([format!("node{}", cable / nics), format!("s{}", self.up_to(switches))]));
        }
        edges
    }

    fn node(&mut self, seats: u32, nics: u32) -> Value {
        let kind = self.pick(&["shared-memory", "nvswitch", "cube-mesh"][..if seats == 8 { 3 } else { 2 }]);
        let mut node = json!({ "ranks": seats, "nics": nics, "copy": self.rate(), "reduce": self.rate(),
            "pxn": self.one_in(3), "fabric": { "kind": kind, "bandwidth": self.rate(), "latency": self.time() } });
        if kind == "shared-memory" && self.one_in(2) {
            node["sockets"] = json!({ "count": self.divisor(seats), "binding": self.pick(&["in-order", "cyclic"]),
                "memory": self.rate(), "bandwidth": self.rate(), "latency": self.time() });
        }
        node
    }

    fn nic(&mut self) -> Value {
        let mut nic = json!({ "overhead": self.time(), "gap": self.time(), "eager_limit": self.pick(&[0, 100, 65_536]) });
        if self.one_in(4) {
            nic["protocols"] = json!({ "eager": { "overhead": self.time(), "copy": self.rate() },
                "rendezvous": { "overhead": self.time() } });
        }
        nic
    }

    fn faults(&mut self) -> Value {
        let mut faults = json!({});
        if self.one_in(3) {
            let slow =
                json!({ "class": "node", "share": "30%", "bandwidth": "0.3 GB/s", "latency": self.time() });
            faults["links"] = json!([slow, { "share": self.pick(&["10%", "25%"]), "down": true }]);
        }
        if self.one_in(4) {
            faults["stragglers"] = json!([{ "count": 1, "slowdown": 2.5 }]);
            faults["noise"] = json!({ "period": "3 us", "duration": "1 us", "jitter": "10%" });
        }
        faults
    }

    fn workload(&mut self, ranks: u32) -> Value {
        (0..self.up_to(2)).map(|_| self.step(ranks, 2)).collect()
    }

    fn step(&mut self, ranks: u32, depth: u32) -> Value {
        let mut step = if depth > 0 && self.one_in(3) {
            let steps = (0..self.up_to(3)).map(|_| self.step(ranks, depth - 1)).collect_vec();
            json!({ self.pick(&["overlap", "sequence"]): steps })
        } else if self.one_in(12) {
            json!({ "op": "compute", "time": self.time() })
        } else if self.one_in(3) {
            let size = self.divisor(ranks);
            let mut step = self.communication(size);
            step["groups"] = json!({ "size": size, "stride": self.divisor(ranks / size) });
            step
        } else {
            self.communication(ranks)
        };
        step["repeat"] = self.pick(&[1, 1, 1, 2]).into();
        step
    }

    fn communication(&mut self, ranks: u32) -> Value {
        let (rank, size) = (self.up_to(ranks) - 1, self.size());
        match self.up_to(20) {
            1 => json!({ "op": "halo", "size": size }),
            2 => json!({ "op": "shift", "size": size, "distance": rank }),
            3 if rank > 0 => json!({ "op": self.pick(&["send", "pingpong"]), "size": size, "to": rank }),
            _ => self.collective(ranks, rank, size),
        }
    }

    fn collective(&mut self, ranks: u32, root: u32, size: u32) -> Value {
        let op = self.pick(&Op::iter().collect_vec());
        self.ops.push(op);
        let mut step = json!({ "op": op });
        if op == Op::Barrier {
            return step;
        }
        let is_pairwise = matches!(op, Op::Alltoallv | Op::Alltoallw);
        let is_uneven = op.has_counts() && !self.one_in(4);
        step[if is_uneven { "counts" } else { "size" }] = match self.up_to(3) {
            _ if !is_uneven => size.into(),
            1 => (0..ranks).map(|_| self.size()).collect(),
            2 if is_pairwise => (0..ranks).map(|_| (0..ranks).map(|_| self.size()).collect_vec()).collect(),
            _ => {
                json!({ "distribution": self.pick(&["uniform", "zipf"]), "mean": size, "density": self.pick(&[0.1, 0.5, 1.0]) })
            }
        };
        step["datatype"] = self.pick(&["byte", "half", "float", "double"]).into();
        step["null_buffers"] = self.one_in(6).into();
        if op != Op::Bcast && !(is_pairwise && is_uneven) {
            step["in_place"] = self.one_in(4).into();
        }
        if op.has_root() {
            step["root"] = root.into();
        }
        step
    }

    fn mpi(&mut self) -> Value {
        let mut algorithms = Map::new();
        for op in self.ops.clone() {
            if self.one_in(2) {
                let variants = self.pick(&Algorithm::serving(op).collect_vec()).variants();
                algorithms.insert(op.to_string(), self.pick(&variants));
            }
        }
        json!({ "library": self.pick(&["mpich", "openmpi", "nccl"]), "algorithms": algorithms,
            "progress": self.pick(&["in-calls", "async"]), "null_buffers": self.pick(&["fallback", "exact", "average"]) })
    }

    fn job(&mut self, most: u32) -> Value {
        let ranks = self.up_to(most);
        let placement = self.pick(&["in-order", "cyclic", "random"]);
        json!({ "ranks": ranks, "placement": placement, "workload": self.workload(ranks) })
    }

    fn config(&mut self) -> Value {
        let (model, seats) = (self.pick(&["flow", "logp", "packet"]), self.pick(&[1, 1, 2, 3, 4, 8]));
        let nics = self.divisor(seats);
        let (topology, nodes) = self.topology(model, nics);
        let mut config = match nodes > 1 && self.one_in(8) {
            true => {
                json!({ "jobs": [self.job(12.min(nodes / 2 * seats)), self.job(12.min(nodes / 2 * seats))] })
            }
            false => self.job(24.min(nodes * seats)),
        };
        config["machine"] = json!({ "topology": topology, "node": self.node(seats, nics), "nic": self.nic(),
            "link": { "bandwidth": self.rate(), "latency": self.time() }, "switch": { "latency": self.time() },
            "faults": self.faults() });
        config["model"] = model.into();
        config["flow"] = json!({ "tolerance": self.pick(&[0.0, 0.01, 0.25]) });
        config["packet"] = self.pick(&[json!({}), json!({ "size": 500, "header": 12, "buffer": 512 })]);
        config["mpi"] = self.mpi();
        config["seed"] = self.up_to(100).into();
        config
    }
}

/// With `payload`, a rank that gets a wrong byte fails the run.
fn run(config: &Value, payload: bool, threads: usize) -> Result<Value, Failure> {
    let document = Document::of_tree("drawn", config.clone()).set("payload", payload.into())?;
    Ok(json!(Simulation::new(document)?.run_on(threads, || {})?))
}

/// Whether it ran, or what is wrong.
fn check(config: &Value) -> Result<bool, String> {
    let first = match run(config, true, 1) {
        Err(Failure::Input(error)) if FAIR_REFUSALS.iter().any(|fair| error.key.starts_with(fair)) => {
            return Ok(false);
        }
        result => result.map_err(|failure| failure.to_string())?,
    };
    for (payload, threads) in [(true, 2), (false, 1)] {
        let again = run(config, payload, threads).map_err(|failure| failure.to_string())?;
        if again != first {
            return Err(format!("with payload {payload} on {threads} threads it differs:\n{again}\n{first}"));
        }
    }
    Ok(true)
}

#[test]
fn each_ends_with_the_right_bytes_and_repeats() {
    let (first, count) = (setting("FUZZ_SEED").unwrap_or(0), setting("FUZZ_CONFIGS").unwrap_or(300));
    let (mut ran, mut failed) = (0, Vec::new());
    for seed in first..first + count {
        let config = Draw { random: Pcg64::seed_from_u64(seed), ops: Vec::new() }.config();
        match catch_unwind(|| check(&config)).unwrap_or_else(|_| Err("a panic".to_owned())) {
            Ok(has_run) => ran += u64::from(has_run),
            Err(fault) => {
                println!("seed {seed}: {fault}\nconfig {seed}: {config}");
                failed.push(seed);
            }
        }
    }
    println!("{ran} of {count} ran");
    assert!(failed.is_empty(), "seeds {failed:?} failed");
    assert!(2 * ran > count, "most were refused");
}

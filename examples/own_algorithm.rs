//! `collsim` with one more algorithm: an allreduce by a pipeline up the ranks and back.
//!
//! ```sh
//! cargo run --example own_algorithm -- simulate configs/starter.yaml --set mpi.algorithms.allreduce=there-and-back
//! ```

use std::process::ExitCode;

use collsim::algorithm;
use collsim::sumi::algorithms::Parameter;
use collsim::sumi::{Blocks, Call, Data, Team, register};

/// The sum grows on its way up the ranks, and comes back down. `data` may hold bytes or just a
/// length; the same code serves both.
async fn there_and_back(team: &Team, call: &Call, mut data: Data, pieces: u32) -> Data {
    let blocks = Blocks::split(data.len(), call.element, pieces);
    let (below, above) =
        (team.rank().checked_sub(1), Some(team.rank() + 1).filter(|&rank| rank < team.size()));
    for (from, to, adds) in [(below, above, true), (above, below, false)] {
        for piece in 0..pieces {
            let mut part = blocks.get(&data, piece);
            if let Some(from) = from {
                let theirs = team.recv(from).await;
                part = if adds { team.reduce(call, &theirs, part) } else { theirs };
                blocks.set(&mut data, piece, &part);
            }
            if let Some(to) = to {
                team.send(to, part).await;
            }
        }
    }
    data
}

fn main() -> ExitCode {
    let entry = algorithm! {
        Allreduce: "there-and-back" => there_and_back(pieces),
        pieces = Parameter::count("pieces", 1, 1_024, "how many parts follow one another").default(8).tries(&[1, 8, 64]);
        about: "a pipeline up the ranks, and another back down",
        cost: "2(p-2+k)(α + nβ/k) + nγ",
    };
    register(entry).expect("the name is free");
    collsim::cli::main()
}

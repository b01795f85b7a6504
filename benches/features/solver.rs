//! One program in every form that collsim takes: each iteration has six shifts and an allreduce.

use std::fs;
use std::path::Path;

use collsim::mpi_api::{Comm, Sum};
use itertools::Itertools;
use prost::encoding::{bytes, encode_varint, uint64};

use crate::common::{Result, collsim};

const DISTANCES: [u32; 6] = [1, 7, 31, 53, 101, 149];
const FACE_BYTES: u32 = 3_000;
const SUM_BYTES: u32 = 400;

#[derive(Clone, Copy)]
pub struct Solver {
    pub ranks: u32,
    pub iterations: u32,
}

pub async fn in_rust(world: Comm, iterations: u32) {
    let (rank, size) = (world.rank(), world.size());
    let (face, terms) = (vec![0_u8; FACE_BYTES as usize], vec![0_f32; SUM_BYTES as usize / 4]);
    for _ in 0..iterations {
        for distance in DISTANCES.map(|distance| distance as usize) {
            world.sendrecv(&face, (rank + distance) % size, (rank + size - distance) % size, 0).await;
        }
        world.allreduce(&terms, Sum).await;
    }
}

pub fn compile_c(program: &Path) -> Result<()> {
    let distances = DISTANCES.iter().join(",");
    let macros = format!("-DDISTANCES={distances} -DFACE_BYTES={FACE_BYTES} -DSUM_BYTES={SUM_BYTES}");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/features/solver.c");
    let status =
        collsim().args(["cc", "-O2", source]).args(macros.split(' ')).arg("-o").arg(program).status()?;
    Ok(status.success().then_some(()).ok_or("cannot build solver.c")?)
}

impl Solver {
    pub fn step(self) -> String {
        let shifts = DISTANCES.map(|by| format!("{{ op: shift, distance: {by}, size: {FACE_BYTES} }}"));
        let (shifts, repeat) = (shifts.join(", "), self.iterations);
        format!("{{ repeat: {repeat}, sequence: [{shifts}, {{ op: allreduce, size: {SUM_BYTES} }}] }}")
    }

    /// To whom a rank sends in each shift, and from whom it receives.
    fn peers(self, rank: u32) -> [(u32, u32); 6] {
        DISTANCES.map(|by| ((rank + by) % self.ranks, (rank + self.ranks - by) % self.ranks))
    }

    pub fn write_simgrid(self, folder: &Path) -> Result<()> {
        for rank in 0..self.ranks {
            let shift = |(to, from)| format!("{rank} sendRecv {FACE_BYTES} {to} {FACE_BYTES} {from} 6 6\n");
            let iteration =
                self.peers(rank).map(shift).concat() + &format!("{rank} allreduce {SUM_BYTES} 0 6\n");
            let text =
                format!("{rank} init\n{}{rank} finalize\n", iteration.repeat(self.iterations as usize));
            fs::write(folder.join(format!("solver-{rank}.txt")), text)?;
        }
        let list = (0..self.ranks).map(|rank| format!("solver-{rank}.txt\n")).join("");
        Ok(fs::write(folder.join("solver.txt"), list)?)
    }

    /// By the field numbers of et_def.proto.
    pub fn write_chakra(self, folder: &Path) -> Result<()> {
        let [send, receive, collective] = [5, 6, 7];
        for rank in 0..self.ranks {
            let (mut file, mut header) = (Vec::new(), Vec::new());
            let mut append = |message: Vec<u8>| {
                encode_varint(message.len() as u64, &mut file);
                file.extend(message);
            };
            bytes::encode(1, &b"0.0.4".to_vec(), &mut header);
            append(header);
            let shifts = self.peers(rank).map(|(to, from)| {
                vec![(send, "comm_dst", to, FACE_BYTES), (receive, "comm_src", from, FACE_BYTES)]
            });
            let calls = shifts.into_iter().chain([vec![(collective, "comm_type", 0, SUM_BYTES)]]);
            let mut previous = 1..1;
            for call in calls.cycle().take(7 * self.iterations as usize) {
                let ids = previous.end..previous.end + call.len() as u64;
                for (id, (kind, name, value, size)) in ids.clone().zip(call) {
                    append(chakra_node(id, kind, previous.clone(), [(name, value), ("comm_size", size)]));
                }
                previous = ids;
            }
            fs::write(folder.join(format!("solver.{rank}.et")), file)?;
        }
        Ok(())
    }

    /// With no clocks and no statuses, and one datatype of one byte.
    pub fn write_dumpi(self, folder: &Path) -> Result<()> {
        const MAGIC: &[u8] = b"\xff\xaa\xddDUMPI";
        let [sendrecv, allreduce, finalize, byte, world] = [33, 65, 125, 0, 2].map(u16::to_be_bytes);
        let [face, sum, tag, one] = [FACE_BYTES, SUM_BYTES, 0, 1].map(u32::to_be_bytes);
        let (version, clock_offsets, no_extras, sum_operator) = ([13, 0], [0; 8], [0], [3]);
        for rank in 0..self.ranks {
            let shift = |(to, from): (u32, u32)| {
                let [sent, received] =
                    [to, from].map(|peer| [&face[..], &byte, &peer.to_be_bytes(), &tag].concat());
                [&sendrecv[..], &no_extras, &sent, &received, &world].concat()
            };
            let mut iteration = self.peers(rank).map(shift).concat();
            iteration.extend([&allreduce[..], &no_extras, &sum, &byte, &sum_operator, &world].concat());
            let calls = iteration.repeat(self.iterations as usize);
            // Where the datatypes' sizes, the header and the body begin, among sections left out.
            let index = [10, 0, 0, 8, 18, 0, 0].map(u64::to_be_bytes).concat();
            let file =
                [MAGIC, &version, &one, &one, &clock_offsets, &calls, &finalize, &no_extras, MAGIC, &index];
            fs::write(folder.join(format!("solver-{rank:04}.bin")), file.concat())?;
        }
        Ok(fs::write(folder.join("solver.meta"), format!("numprocs={}\nfileprefix=solver\n", self.ranks))?)
    }
}

fn chakra_node(
    id: u64,
    kind: u64,
    needs: impl Iterator<Item = u64>,
    attributes: [(&str, u32); 2],
) -> Vec<u8> {
    let mut node = Vec::new();
    for (field, value) in [(1, id), (3, kind)].into_iter().chain(needs.map(|need| (5, need))) {
        uint64::encode(field, &value, &mut node);
    }
    for (name, value) in attributes {
        let mut attribute = Vec::new();
        bytes::encode(1, &name.as_bytes().to_vec(), &mut attribute);
        uint64::encode(13, &value.into(), &mut attribute);
        bytes::encode(10, &attribute, &mut node);
    }
    node
}

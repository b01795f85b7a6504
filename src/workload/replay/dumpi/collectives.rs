//! The sizes of a collective, from its counts and datatypes.

use super::records::Record;
use crate::network::Rank;
use crate::sumi::Op;
use crate::workload::replay::form::Sizes;

pub struct Arguments {
    pub op: Op,
    pub comm: i32,
    pub root: Rank,
    pub element: u64,
    pub sizes: Sizes,
}

/// `None` for any other call. With `MPI_IN_PLACE` a root's or a receiver's count is the true one.
pub fn decode(record: &Record, type_size: &mut dyn FnMut(i32) -> u64) -> Option<Arguments> {
    let op = Op::of_mpi_name(record.name)?.0;
    let bytes = |count: i32, element: u64| element.saturating_mul(count.max(0) as u64);
    let table = |counts: &[i32], element| counts.iter().map(|&count| bytes(count, element)).collect();
    let (scalars, lists) = (&record.scalars[..], &record.lists[..]);
    let (comm, root, datatype, count) = match (op, scalars) {
        (Op::Barrier, &[comm]) => {
            return Some(Arguments { op, comm, root: 0, element: 1, sizes: Sizes::Count(0) });
        }
        (Op::Bcast | Op::Reduce, &[count, datatype, .., root, comm]) => (comm, root, datatype, Some(count)),
        (Op::Allreduce | Op::Scan | Op::Exscan, &[count, datatype, _, comm])
        | (Op::Allgather | Op::Alltoall, &[_, _, count, datatype, comm]) => (comm, 0, datatype, Some(count)),
        (Op::Gather | Op::Scatter, &[me, _, _, root, comm, count, datatype]) if me == root => {
            (comm, root, datatype, Some(count))
        }
        (Op::Gatherv, &[me, .., root, comm, datatype])
        | (Op::Scatterv, &[me, _, datatype, .., root, comm])
            if me == root =>
        {
            (comm, root, datatype, None)
        }
        (Op::Gather | Op::Scatter, &[_, count, datatype, root, comm, ..])
        | (Op::Gatherv, &[_, _, count, datatype, root, comm, _])
        | (Op::Scatterv, &[.., count, datatype, root, comm]) => (comm, root, datatype, Some(count)),
        (Op::Allgatherv | Op::Alltoallv, &[.., datatype, comm])
        | (Op::ReduceScatter, &[_, datatype, _, comm]) => (comm, 0, datatype, None),
        (Op::Alltoallw, &[_, comm]) => {
            let mut mixed = |counts: &[i32], types: &[i32]| {
                counts
                    .iter()
                    .zip(types)
                    .map(|(&count, &datatype)| bytes(count, type_size(datatype)))
                    .collect()
            };
            let sizes =
                Sizes::Exchange { send: mixed(&lists[0], &lists[2]), receive: mixed(&lists[3], &lists[5]) };
            return Some(Arguments { op, comm, root: 0, element: 1, sizes });
        }
        _ => return None,
    };
    let element = type_size(datatype);
    let sizes = match count {
        Some(count) => Sizes::Count(bytes(count, element)),
        None if op == Op::Alltoallv => Sizes::Exchange {
            send: table(&lists[0], type_size(scalars[1])),
            receive: table(&lists[2], element),
        },
        None => Sizes::PerRank(table(&lists[0], element)),
    };
    Some(Arguments { op, comm, root: root as Rank, element, sizes })
}

//! Graph topologies, whole and distributed.

use itertools::Itertools;

use super::intercommunicators::{decode, encode};
use super::prelude::*;
use super::topologies::create;
use crate::mpi_api::c::topology::{Adjacent, Topology};
use crate::sumi::{Blocks, Call, Op};

const UNWEIGHTED: usize = 10;

pub fn exports() -> Vec<Export> {
    vec![
        export!("MPI_Graph_create", graph_create),
        export!("MPI_Graph_map", graph_map),
        export!("MPI_Graphdims_get", graphdims_get),
        export!("MPI_Graph_get", graph_get),
        export!("MPI_Graph_neighbors_count", graph_neighbours_count),
        export!("MPI_Graph_neighbors", graph_neighbours),
        export!("MPI_Dist_graph_create", dist_graph_create),
        export!("MPI_Dist_graph_create_adjacent", dist_graph_create_adjacent),
        export!("MPI_Dist_graph_neighbors_count", dist_graph_neighbours_count),
        export!("MPI_Dist_graph_neighbors", dist_graph_neighbours),
    ]
}

impl Comm {
    fn graph(&self) -> Result<[&[c_int]; 2]> {
        match self.topology()? {
            Topology::Graph { ends, edges } => Ok([ends, edges]),
            _ => Err(Class::Topology.because("the topology is not a graph")),
        }
    }

    fn adjacent(&self) -> Result<&Adjacent> {
        match self.topology()? {
            Topology::Distributed(adjacent) => Ok(adjacent),
            _ => Err(Class::Topology.because("the topology is not a distributed graph")),
        }
    }
}

fn graph_create(
    rank: &Process,
    comm: CommHandle,
    nodes: c_int,
    ends: In<c_int>,
    edges: In<c_int>,
    _reorder: c_int,
    new: Out<CommHandle>,
) -> Result {
    let parent = rank.intracomm(comm)?;
    let (place, ends) = (parent.place_among(nodes.into())?, ends.slice(nodes)?.to_vec());
    require!([0].iter().chain(&ends).is_sorted(), Arg, "the index decreases");
    let edges = edges.slice(ends.last().copied().unwrap_or(0))?.to_vec();
    require!(edges.iter().all(|node| (0..nodes).contains(node)), Arg, "an edge leads outside the graph");
    create(rank, &parent, place.map(|_| 0), Topology::Graph { ends, edges }, new)
}

fn graph_map(
    rank: &Process,
    comm: CommHandle,
    nodes: c_int,
    _: In<c_int>,
    _: In<c_int>,
    place: Out<c_int>,
) -> Result {
    place.set(rank.intracomm(comm)?.place_among(nodes.into())?.unwrap_or(UNDEFINED))
}

fn graphdims_get(rank: &Process, comm: CommHandle, nodes: Out<c_int>, edges: Out<c_int>) -> Result {
    let lengths = rank.comm(comm)?.graph()?.map(|list| list.len() as c_int);
    nodes.set(lengths[0])?;
    edges.set(lengths[1])
}

fn graph_get(
    rank: &Process,
    comm: CommHandle,
    most_nodes: c_int,
    most_edges: c_int,
    ends: Out<c_int>,
    edges: Out<c_int>,
) -> Result {
    let comm = rank.comm(comm)?;
    let graph = comm.graph()?;
    ends.fill_up_to(most_nodes, graph[0].iter().copied())?;
    edges.fill_up_to(most_edges, graph[1].iter().copied())
}

fn neighbours_in_graph(rank: &Process, comm: CommHandle, of: c_int) -> Result<Vec<c_int>> {
    let comm = rank.comm(comm)?;
    comm.graph()?;
    let [neighbours, _] = comm.topology()?.neighbours(comm.check_member(of)?);
    Ok(neighbours)
}

fn graph_neighbours_count(rank: &Process, comm: CommHandle, of: c_int, count: Out<c_int>) -> Result {
    count.set(neighbours_in_graph(rank, comm, of)?.len() as c_int)
}

fn graph_neighbours(
    rank: &Process,
    comm: CommHandle,
    of: c_int,
    room: c_int,
    neighbours: Out<c_int>,
) -> Result {
    neighbours.fill_up_to(room, neighbours_in_graph(rank, comm, of)?)
}

/// Each is a rank and a weight.
fn edges(comm: &Comm, count: i64, ranks: In<c_int>, weights: In<c_int>) -> Result<Vec<[c_int; 2]>> {
    let weight = |index| if weights.address() == UNWEIGHTED { Ok(1) } else { weights.at(index) };
    let edge = |(index, &rank)| Ok([comm.peer(rank).map(|_| rank)?, weight(index)?]);
    ranks.slice(count)?.iter().enumerate().map(edge).collect()
}

fn dist_graph_create_adjacent(
    rank: &Process,
    comm: CommHandle,
    in_degree: c_int,
    sources: In<c_int>,
    in_weights: In<c_int>,
    out_degree: c_int,
    destinations: In<c_int>,
    out_weights: In<c_int>,
    _: InfoHandle,
    _reorder: c_int,
    new: Out<CommHandle>,
) -> Result {
    let parent = rank.intracomm(comm)?;
    let adjacent = Adjacent {
        sources: edges(&parent, in_degree.into(), sources, in_weights)?,
        destinations: edges(&parent, out_degree.into(), destinations, out_weights)?,
        is_weighted: in_weights.address() != UNWEIGHTED,
    };
    create(rank, &parent, Some(0), Topology::Distributed(adjacent), new)
}

/// Any rank may name any edge, so each edge is sent to both its ends.
fn dist_graph_create(
    rank: &Process,
    comm: CommHandle,
    count: c_int,
    sources: In<c_int>,
    degrees: In<c_int>,
    destinations: In<c_int>,
    weights: In<c_int>,
    _: InfoHandle,
    _reorder: c_int,
    new: Out<CommHandle>,
) -> Result {
    let (parent, degrees) = (rank.intracomm(comm)?, degrees.slice(count)?);
    let total = degrees.iter().map(|&degree| natural(degree)).sum::<Result<u64>>()?;
    let mut targets = edges(&parent, total as i64, destinations, weights)?.into_iter();
    let mut letters = vec![Vec::new(); parent.size() as usize];
    for (&source, &degree) in sources.slice(count)?.iter().zip(degrees) {
        for [destination, weight] in targets.by_ref().take(degree as usize) {
            letters[parent.check_member(destination)? as usize].extend([0, source as u32, weight as u32]);
            letters[parent.check_member(source)? as usize].extend([1, destination as u32, weight as u32]);
        }
    }
    let mut lists = [Vec::new(), Vec::new()];
    for (list, peer, weight) in deliver(rank, &parent, letters).into_iter().tuples() {
        lists[list as usize].push([peer as c_int, weight as c_int]);
    }
    let ([sources, destinations], is_weighted) = (lists, weights.address() != UNWEIGHTED);
    create(
        rank,
        &parent,
        Some(0),
        Topology::Distributed(Adjacent { sources, destinations, is_weighted }),
        new,
    )
}

/// Sends each rank its letter, and gives all that came for this one.
fn deliver(rank: &Process, comm: &Comm, letters: Vec<Vec<u32>>) -> Vec<u32> {
    let exchange = |call, data| decode(&rank.block_on(comm.packed.collective(&call, data)));
    let sizes = letters.iter().map(|letter| size_of_val(&letter[..]) as u32).collect_vec();
    let incoming = exchange(Call::uniform(Op::Alltoall, comm.packed.size(), 4), encode(sizes.clone()));
    let [blocks, incoming] = [sizes, incoming].map(|sizes| Blocks::table(sizes.into_iter().map(u64::from)));
    exchange(Call { incoming, ..Call::new(Op::Alltoallv, blocks) }, encode(letters.concat()))
}

fn dist_graph_neighbours_count(
    rank: &Process,
    comm: CommHandle,
    in_degree: Out<c_int>,
    out_degree: Out<c_int>,
    is_weighted: Out<c_int>,
) -> Result {
    let comm = rank.comm(comm)?;
    let adjacent = comm.adjacent()?;
    in_degree.set(adjacent.sources.len() as c_int)?;
    out_degree.set(adjacent.destinations.len() as c_int)?;
    is_weighted.set_flag(adjacent.is_weighted)
}

fn dist_graph_neighbours(
    rank: &Process,
    comm: CommHandle,
    most_in: c_int,
    sources: Out<c_int>,
    in_weights: Out<c_int>,
    most_out: c_int,
    destinations: Out<c_int>,
    out_weights: Out<c_int>,
) -> Result {
    let comm = rank.comm(comm)?;
    let adjacent = comm.adjacent()?;
    let lists = [
        (&adjacent.sources, most_in, sources, in_weights),
        (&adjacent.destinations, most_out, destinations, out_weights),
    ];
    for (edges, room, ranks, weights) in lists {
        ranks.fill_up_to(room, edges.iter().map(|&[rank, _]| rank))?;
        if adjacent.is_weighted && weights.as_in().address() != UNWEIGHTED {
            weights.fill_up_to(room, edges.iter().map(|&[_, weight]| weight))?;
        }
    }
    Ok(())
}

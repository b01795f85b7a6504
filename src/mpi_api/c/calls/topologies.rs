//! Making virtual topologies, and asking about them. Ranks are never reordered.

use itertools::{Itertools, izip};

use super::super::topology::{Adjacent, Axis, Grid, Topology, balanced_factors};
use super::intercommunicators::{decode, encode};
use super::prelude::*;
use crate::sumi::{Blocks, Call, Op};

const UNWEIGHTED: usize = 10;

pub fn exports() -> Vec<Export> {
    vec![
        export!("MPI_Topo_test", topo_test),
        export!("MPI_Dims_create", dims_create),
        export!("MPI_Cart_create", cart_create),
        export!("MPI_Cart_map", cart_map),
        export!("MPI_Cart_sub", cart_sub),
        export!("MPI_Cartdim_get", cartdim_get),
        export!("MPI_Cart_get", cart_get),
        export!("MPI_Cart_coords", cart_coords),
        export!("MPI_Cart_rank", cart_rank),
        export!("MPI_Cart_shift", cart_shift),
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
    fn grid(&self) -> Result<&Grid> {
        match self.topology()? {
            Topology::Cartesian(grid) => Ok(grid),
            _ => Err(Class::Topology.because("the topology is not Cartesian")),
        }
    }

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

    fn check_member(&self, rank: c_int) -> Result<c_int> {
        self.peer(rank)?.map(|_| rank).ok_or_else(|| Class::Rank.because("the rank is MPI_PROC_NULL"))
    }

    /// The caller's rank in a topology of so many nodes, if it is in it.
    fn place_among(&self, nodes: i64) -> Result<Option<c_int>> {
        let size = self.size();
        require!(
            (0..=size.into()).contains(&nodes),
            Arg,
            "the topology needs {nodes} ranks, and there are {size}"
        );
        Ok(Some(self.rank()).filter(|&rank| i64::from(rank) < nodes))
    }
}

fn create(
    rank: &Process,
    parent: &Comm,
    colour: Option<u32>,
    topology: Topology,
    new: Out<CommHandle>,
) -> Result {
    let mut comm = rank.split(parent, colour, 0);
    if let Some(comm) = &mut comm {
        comm.topology = Some(Rc::new(topology));
    }
    rank.register(comm, new)
}

fn topo_test(rank: &Process, comm: CommHandle, kind: Out<c_int>) -> Result {
    kind.set(match rank.comm(comm)?.topology.as_deref() {
        None => UNDEFINED,
        Some(Topology::Cartesian(_)) => CART,
        Some(Topology::Graph { .. }) => GRAPH,
        Some(Topology::Distributed(_)) => DIST_GRAPH,
    })
}

fn nodes_in(lengths: impl IntoIterator<Item = c_int>) -> Result<i64> {
    lengths.into_iter().try_fold(1_i64, |nodes, length| {
        require!(length > 0, Dims, "a dimension has the length {length}");
        Ok(nodes.saturating_mul(length.into()))
    })
}

fn dims_create(_: &Process, nodes: c_int, count: c_int, lengths: Out<c_int>) -> Result {
    let given = lengths.as_in().slice(count)?.to_vec();
    let (fixed, free) = (
        nodes_in(given.iter().copied().filter(|&length| length != 0))?,
        given.iter().positions(|&length| length == 0).collect_vec(),
    );
    let (nodes, rest) = (i64::from(nodes), i64::from(nodes) / fixed);
    require!(
        nodes > 0 && nodes % fixed == 0 && (rest == 1 || !free.is_empty()),
        Dims,
        "{nodes} ranks cannot fill the dimensions {given:?}"
    );
    let factors = balanced_factors(rest as u32, free.len());
    free.into_iter().zip(factors).try_for_each(|(index, factor)| lengths.at(index).set(factor as c_int))
}

fn cart_create(
    rank: &Process,
    comm: CommHandle,
    count: c_int,
    lengths: In<c_int>,
    periods: In<c_int>,
    _reorder: c_int,
    new: Out<CommHandle>,
) -> Result {
    let (parent, lengths) = (rank.intracomm(comm)?, lengths.slice(count)?);
    let place = parent.place_among(nodes_in(lengths.iter().copied())?)?;
    let axes = lengths
        .iter()
        .zip(periods.slice(count)?)
        .map(|(&length, &period)| Axis { length, is_periodic: period != 0 });
    create(rank, &parent, place.map(|_| 0), Topology::Cartesian(Grid(axes.collect())), new)
}

fn cart_map(
    rank: &Process,
    comm: CommHandle,
    count: c_int,
    lengths: In<c_int>,
    _: In<c_int>,
    place: Out<c_int>,
) -> Result {
    place.set(
        rank.intracomm(comm)?
            .place_among(nodes_in(lengths.slice(count)?.iter().copied())?)?
            .unwrap_or(UNDEFINED),
    )
}

fn cart_sub(rank: &Process, comm: CommHandle, kept: In<c_int>, new: Out<CommHandle>) -> Result {
    let parent = rank.comm(comm)?;
    let (grid, mut axes, mut colour) = (parent.grid()?, Vec::new(), 0);
    for (&axis, coordinate, &is_kept) in
        izip!(&grid.0, grid.coordinates(parent.rank()), kept.slice(grid.0.len() as i64)?)
    {
        match is_kept {
            0 => colour = colour * axis.length + coordinate,
            _ => axes.push(axis),
        }
    }
    create(rank, &parent, Some(colour as u32), Topology::Cartesian(Grid(axes)), new)
}

fn cartdim_get(rank: &Process, comm: CommHandle, count: Out<c_int>) -> Result {
    count.set(rank.comm(comm)?.grid()?.0.len() as c_int)
}

fn cart_get(
    rank: &Process,
    comm: CommHandle,
    room: c_int,
    lengths: Out<c_int>,
    periods: Out<c_int>,
    coordinates: Out<c_int>,
) -> Result {
    let comm = rank.comm(comm)?;
    let grid = comm.grid()?;
    lengths.fill_up_to(room, grid.0.iter().map(|axis| axis.length))?;
    periods.fill_up_to(room, grid.0.iter().map(|axis| axis.is_periodic.into()))?;
    coordinates.fill_up_to(room, grid.coordinates(comm.rank()))
}

fn cart_coords(rank: &Process, comm: CommHandle, of: c_int, room: c_int, coordinates: Out<c_int>) -> Result {
    let comm = rank.comm(comm)?;
    coordinates.fill_up_to(room, comm.grid()?.coordinates(comm.check_member(of)?))
}

fn cart_rank(rank: &Process, comm: CommHandle, coordinates: In<c_int>, result: Out<c_int>) -> Result {
    let comm = rank.comm(comm)?;
    let grid = comm.grid()?;
    let coordinates = coordinates.slice(grid.0.len() as i64)?;
    let found = grid.rank(coordinates.iter().map(|&coordinate| coordinate.into()));
    result
        .set(found.ok_or_else(|| Class::Arg.because(format_args!("{coordinates:?} lies outside the grid")))?)
}

fn cart_shift(
    rank: &Process,
    comm: CommHandle,
    axis: c_int,
    distance: c_int,
    source: Out<c_int>,
    destination: Out<c_int>,
) -> Result {
    let comm = rank.comm(comm)?;
    let grid = comm.grid()?;
    require!((axis as usize) < grid.0.len(), Dims, "the grid has no dimension {axis}");
    source.set(grid.shifted(comm.rank(), axis as usize, -i64::from(distance)))?;
    destination.set(grid.shifted(comm.rank(), axis as usize, distance.into()))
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

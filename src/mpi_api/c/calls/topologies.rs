//! Cartesian topologies, and what all topologies share. Ranks are never reordered.

use itertools::{Itertools, izip};

use super::prelude::*;
use crate::mpi_api::c::topology::{Axis, Grid, Topology, balanced_factors};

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
    ]
}

impl Comm {
    fn grid(&self) -> Result<&Grid> {
        match self.topology()? {
            Topology::Cartesian(grid) => Ok(grid),
            _ => Err(Class::Topology.because("the topology is not Cartesian")),
        }
    }

    pub(super) fn check_member(&self, rank: c_int) -> Result<c_int> {
        self.peer(rank)?.map(|_| rank).ok_or_else(|| Class::Rank.because("the rank is MPI_PROC_NULL"))
    }

    /// The caller's rank in a topology of so many nodes, if it is in it.
    pub(super) fn place_among(&self, nodes: i64) -> Result<Option<c_int>> {
        let size = self.size();
        require!(
            (0..=size.into()).contains(&nodes),
            Arg,
            "the topology needs {nodes} ranks, and there are {size}"
        );
        Ok(Some(self.rank()).filter(|&rank| i64::from(rank) < nodes))
    }
}

pub fn create(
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

//! Making derived datatypes.

use itertools::izip;

use super::prelude::*;
use crate::mpi_api::c::datatype::{Datatype, Distribution, Part, Recipe, distributed_array, subarray};

pub fn exports() -> Vec<Export> {
    vec![
        export!("MPI_Type_dup", dup),
        export!("MPI_Type_contiguous", contiguous::<c_int>),
        export!("MPI_Type_contiguous_c", contiguous::<i64>),
        export!("MPI_Type_vector", vector::<c_int>),
        export!("MPI_Type_create_hvector", vector::<isize>),
        export!("MPI_Type_hvector", vector::<isize>),
        export!("MPI_Type_indexed", indexed::<c_int>),
        export!("MPI_Type_create_hindexed", indexed::<isize>),
        export!("MPI_Type_hindexed", indexed::<isize>),
        export!("MPI_Type_create_indexed_block", indexed_block::<c_int>),
        export!("MPI_Type_create_hindexed_block", indexed_block::<isize>),
        export!("MPI_Type_create_struct", structure),
        export!("MPI_Type_struct", structure),
        export!("MPI_Type_create_resized", resized),
        export!("MPI_Type_create_subarray", create_subarray),
        export!("MPI_Type_create_darray", create_darray),
    ]
}

/// An `int` counts values of the old type. In a constructor's h-form, an `MPI_Aint` counts bytes.
trait Distance: Integer {
    fn in_bytes(self, old: &Datatype) -> Result<i64>;
    /// `integers` are the arguments before the distances, and `combiner` is that of the plain form.
    fn recipe(combiner: c_int, integers: &[&[c_int]], distances: &[Self]) -> Recipe;
}

impl Distance for c_int {
    fn in_bytes(self, old: &Datatype) -> Result<i64> {
        old.offset_of(self.into())
    }

    fn recipe(combiner: c_int, integers: &[&[c_int]], distances: &[Self]) -> Recipe {
        recipe(combiner, &[&integers.concat(), distances], &[])
    }
}

impl Distance for isize {
    fn in_bytes(self, _: &Datatype) -> Result<i64> {
        Ok(self.wide())
    }

    /// Each h-form's combiner follows its plain form's.
    fn recipe(combiner: c_int, integers: &[&[c_int]], distances: &[Self]) -> Recipe {
        recipe(combiner + 1, integers, distances)
    }
}

fn recipe(combiner: c_int, integers: &[&[c_int]], addresses: &[isize]) -> Recipe {
    Recipe { combiner, integers: integers.concat(), addresses: addresses.to_vec(), types: Vec::new() }
}

fn register(
    rank: &Process,
    mut datatype: Datatype,
    recipe: Recipe,
    types: Vec<Rc<Datatype>>,
    new: Out<TypeHandle>,
) -> Result {
    datatype.recipe = Some(Recipe { types, ..recipe });
    new.set(rank.objects().datatypes.insert(Rc::new(datatype)))
}

fn dup(rank: &Process, old: TypeHandle, new: Out<TypeHandle>) -> Result {
    let old = rank.datatype(old)?;
    let datatype = Datatype::new(vec![Part::block(0, 1, &old)])?;
    datatype.is_committed.set(old.is_committed.get());
    register(rank, datatype, recipe(COMBINER_DUP, &[], &[]), vec![old], new)
}

fn contiguous<C: Count>(rank: &Process, count: C, old: TypeHandle, new: Out<TypeHandle>) -> Result {
    let (count, old) = (natural(count)?, rank.datatype(old)?);
    let recipe = recipe(COMBINER_CONTIGUOUS, &[&[count.try_into().unwrap_or(UNDEFINED)]], &[]);
    register(rank, Datatype::new(vec![Part::block(0, count, &old)])?, recipe, vec![old], new)
}

fn vector<D: Distance>(
    rank: &Process,
    count: c_int,
    length: c_int,
    stride: D,
    old: TypeHandle,
    new: Out<TypeHandle>,
) -> Result {
    let old = rank.datatype(old)?;
    let blocks = Part {
        count: natural(count)?,
        stride: stride.in_bytes(&old)?,
        ..Part::block(0, natural(length)?, &old)
    };
    register(
        rank,
        Datatype::new(vec![blocks])?,
        D::recipe(COMBINER_VECTOR, &[&[count, length]], &[stride]),
        vec![old],
        new,
    )
}

fn scattered<D: Distance>(
    old: &Rc<Datatype>,
    lengths: impl Iterator<Item = c_int>,
    offsets: &[D],
) -> Result<Datatype> {
    let parts = lengths
        .zip(offsets)
        .map(|(length, offset)| Ok(Part::block(offset.in_bytes(old)?, natural(length)?, old)));
    Datatype::new(parts.collect::<Result<_>>()?)
}

fn indexed<D: Distance>(
    rank: &Process,
    count: c_int,
    lengths: In<c_int>,
    offsets: In<D>,
    old: TypeHandle,
    new: Out<TypeHandle>,
) -> Result {
    let (old, lengths, offsets) = (rank.datatype(old)?, lengths.slice(count)?, offsets.slice(count)?);
    let datatype = scattered(&old, lengths.iter().copied(), offsets)?;
    register(rank, datatype, D::recipe(COMBINER_INDEXED, &[&[count], lengths], offsets), vec![old], new)
}

fn indexed_block<D: Distance>(
    rank: &Process,
    count: c_int,
    length: c_int,
    offsets: In<D>,
    old: TypeHandle,
    new: Out<TypeHandle>,
) -> Result {
    let (old, offsets) = (rank.datatype(old)?, offsets.slice(count)?);
    let datatype = scattered(&old, std::iter::repeat(length), offsets)?;
    register(rank, datatype, D::recipe(COMBINER_INDEXED_BLOCK, &[&[count, length]], offsets), vec![old], new)
}

fn structure(
    rank: &Process,
    count: c_int,
    lengths: In<c_int>,
    offsets: In<isize>,
    types: In<TypeHandle>,
    new: Out<TypeHandle>,
) -> Result {
    let (lengths, offsets) = (lengths.slice(count)?, offsets.slice(count)?);
    let types: Vec<_> =
        types.slice(count)?.iter().map(|&handle| rank.datatype(handle)).collect::<Result<_>>()?;
    let parts = izip!(lengths, offsets, &types)
        .map(|(&length, at, member)| Ok(Part::block(at.wide(), natural(length)?, member)));
    let datatype = Datatype::new(parts.collect::<Result<_>>()?)?.padded();
    register(rank, datatype, recipe(COMBINER_STRUCT, &[&[count], lengths], offsets), types, new)
}

fn resized(rank: &Process, old: TypeHandle, lower: isize, extent: isize, new: Out<TypeHandle>) -> Result {
    let old = rank.datatype(old)?;
    let datatype = Datatype::new(vec![Part::block(0, 1, &old)])?.resized(lower.wide(), extent.wide())?;
    register(rank, datatype, recipe(COMBINER_RESIZED, &[], &[lower, extent]), vec![old], new)
}

fn fastest_first<T>(mut dimensions: Vec<T>, order: c_int) -> Result<Vec<T>> {
    require!([ORDER_C, ORDER_FORTRAN].contains(&order), Arg, "{order} is not an order of dimensions");
    if order == ORDER_C {
        dimensions.reverse();
    }
    Ok(dimensions)
}

fn create_subarray(
    rank: &Process,
    count: c_int,
    sizes: In<c_int>,
    lengths: In<c_int>,
    starts: In<c_int>,
    order: c_int,
    old: TypeHandle,
    new: Out<TypeHandle>,
) -> Result {
    let (old, sizes, lengths, starts) =
        (rank.datatype(old)?, sizes.slice(count)?, lengths.slice(count)?, starts.slice(count)?);
    let dimensions =
        izip!(sizes, lengths, starts).map(|(&size, &length, &start)| [size, length, start].map(i64::from));
    let datatype = subarray(&old, fastest_first(dimensions.collect(), order)?)?;
    register(
        rank,
        datatype,
        recipe(COMBINER_SUBARRAY, &[&[count], sizes, lengths, starts, &[order]], &[]),
        vec![old],
        new,
    )
}

fn create_darray(
    rank: &Process,
    processes: c_int,
    process: c_int,
    count: c_int,
    sizes: In<c_int>,
    kinds: In<c_int>,
    blocks: In<c_int>,
    grid: In<c_int>,
    order: c_int,
    old: TypeHandle,
    new: Out<TypeHandle>,
) -> Result {
    let (sizes, kinds, blocks, grid) =
        (sizes.slice(count)?, kinds.slice(count)?, blocks.slice(count)?, grid.slice(count)?);
    require!((0..processes).contains(&process), Arg, "rank {process} is not among {processes} processes");
    let (mut dimensions, mut rest) = (Vec::new(), i64::from(process));
    for (&size, &kind, &block, &processes) in izip!(sizes, kinds, blocks, grid).rev() {
        require!(processes > 0, Arg, "a dimension has {processes} processes");
        let (size, processes) = (i64::from(size), i64::from(processes));
        let block = match (kind, block) {
            (DISTRIBUTE_NONE, _) | (DISTRIBUTE_BLOCK, DISTRIBUTE_DFLT_DARG) => {
                (size + processes - 1) / processes
            }
            (DISTRIBUTE_CYCLIC, DISTRIBUTE_DFLT_DARG) => 1,
            (DISTRIBUTE_BLOCK | DISTRIBUTE_CYCLIC, block) => block.into(),
            _ => return Err(Class::Arg.because(format_args!("{kind} is not a distribution"))),
        };
        dimensions.insert(0, Distribution { size, block, processes, position: rest % processes });
        rest /= processes;
    }
    let old = rank.datatype(old)?;
    let datatype = distributed_array(&old, fastest_first(dimensions, order)?)?;
    let integers = [&[processes, process, count][..], sizes, kinds, blocks, grid, &[order]];
    register(rank, datatype, recipe(COMBINER_DARRAY, &integers, &[]), vec![old], new)
}

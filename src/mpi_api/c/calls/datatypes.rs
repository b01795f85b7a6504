//! Asking about datatypes, and packing by hand.

use super::completion::defined;
use super::prelude::*;
use crate::mpi_api::c::buffer::{Buffer, pack, unpack};
use crate::mpi_api::c::datatype::{Bounds, Datatype, Recipe};

pub fn exports() -> Vec<Export> {
    vec![
        export!("MPI_Type_commit", commit),
        export!("MPI_Type_free", free),
        export!("MPI_Type_size", size::<c_int>),
        export!("MPI_Type_size_x", size::<i64>),
        export!("MPI_Type_size_c", size::<i64>),
        export!("MPI_Type_get_extent", extent::<false>),
        export!("MPI_Type_get_extent_x", extent::<false>),
        export!("MPI_Type_get_extent_c", extent::<false>),
        export!("MPI_Type_get_true_extent", extent::<true>),
        export!("MPI_Type_get_true_extent_x", extent::<true>),
        export!("MPI_Type_get_true_extent_c", extent::<true>),
        export!("MPI_Type_extent", |rank: &Process, of, result| measure(rank, of, result, Bounds::extent)),
        export!("MPI_Type_lb", |rank: &Process, of, result| measure(rank, of, result, |bounds| bounds.lower)),
        export!("MPI_Type_ub", |rank: &Process, of, result| measure(rank, of, result, |bounds| bounds.upper)),
        export!("MPI_Type_get_envelope", get_envelope),
        export!("MPI_Type_get_contents", get_contents),
        export!("MPI_Type_get_name", get_name),
        export!("MPI_Type_set_name", set_name),
        export!("MPI_Get_address", get_address),
        export!("MPI_Address", get_address),
        export!("MPI_Pack", pack_values),
        export!("MPI_Unpack", unpack_values),
        export!("MPI_Pack_size", pack_size),
    ]
}

fn commit(rank: &Process, datatype: Out<TypeHandle>) -> Result {
    rank.datatype(datatype.get()?)?.is_committed.set(true);
    Ok(())
}

fn free(rank: &Process, datatype: Out<TypeHandle>) -> Result {
    require!(rank.datatype(datatype.get()?)?.recipe.is_some(), Type, "a predefined datatype cannot be freed");
    rank.objects().datatypes.remove(datatype.get()?)?;
    datatype.set(Handle::NULL)
}

fn size<C: Count>(rank: &Process, datatype: TypeHandle, size: Out<C>) -> Result {
    size.set(defined(Some(rank.datatype(datatype)?.size)))
}

/// `MPI_Aint` and `MPI_Count` are one type in C, so this serves the large forms too.
fn extent<const TRUE: bool>(
    rank: &Process,
    datatype: TypeHandle,
    lower: Out<i64>,
    extent: Out<i64>,
) -> Result {
    let datatype = rank.datatype(datatype)?;
    let bounds = if TRUE { datatype.true_bounds } else { datatype.bounds };
    lower.set(bounds.lower)?;
    extent.set(bounds.extent())
}

fn measure(rank: &Process, datatype: TypeHandle, result: Out<isize>, part: fn(Bounds) -> i64) -> Result {
    result.set(part(rank.datatype(datatype)?.bounds) as isize)
}

fn get_envelope(
    rank: &Process,
    datatype: TypeHandle,
    integers: Out<c_int>,
    addresses: Out<c_int>,
    types: Out<c_int>,
    combiner: Out<c_int>,
) -> Result {
    let (datatype, named) =
        (rank.datatype(datatype)?, Recipe { combiner: COMBINER_NAMED, ..Recipe::default() });
    let recipe = datatype.recipe.as_ref().unwrap_or(&named);
    integers.set(recipe.integers.len() as c_int)?;
    addresses.set(recipe.addresses.len() as c_int)?;
    types.set(recipe.types.len() as c_int)?;
    combiner.set(recipe.combiner)
}

fn get_contents(
    rank: &Process,
    datatype: TypeHandle,
    most_integers: c_int,
    most_addresses: c_int,
    most_types: c_int,
    integers: Out<c_int>,
    addresses: Out<isize>,
    types: Out<TypeHandle>,
) -> Result {
    let datatype = rank.datatype(datatype)?;
    let recipe = datatype.recipe.as_ref().ok_or_else(|| Class::Type.because("the datatype is predefined"))?;
    let handle_of = |part: &Rc<Datatype>| match (&part.recipe, part.basic) {
        (None, Some(basic)) => TypeHandle(basic.handle),
        _ => rank.objects().datatypes.insert(part.clone()),
    };
    integers.fill_up_to(most_integers, recipe.integers.iter().copied())?;
    addresses.fill_up_to(most_addresses, recipe.addresses.iter().copied())?;
    types.fill_up_to(most_types, recipe.types.iter().map(handle_of))
}

fn get_name(rank: &Process, datatype: TypeHandle, name: Out<c_char>, length: Out<c_int>) -> Result {
    let datatype = rank.datatype(datatype)?;
    let names = rank.objects().type_names.borrow();
    let own = datatype.name.borrow();
    let renamed =
        datatype.basic.filter(|_| datatype.recipe.is_none()).and_then(|basic| names.get(&basic.handle));
    length.set(name.set_text(renamed.unwrap_or(&own), MAX_OBJECT_NAME)?)
}

fn set_name(rank: &Process, handle: TypeHandle, name: In<c_char>) -> Result {
    let (datatype, name) = (rank.datatype(handle)?, name.text()?.trim_end().to_owned());
    match datatype.recipe {
        Some(_) => drop(datatype.name.replace(name)),
        None => drop(rank.objects().type_names.borrow_mut().insert(handle.0, name)),
    }
    Ok(())
}

fn get_address(_: &Process, location: Source, address: Out<isize>) -> Result {
    address.set(location.address() as isize)
}

/// Moves `position` over `bytes` of a packed buffer, and gives those bytes.
fn advance(rank: &Process, address: i64, size: c_int, position: Out<c_int>, bytes: u64) -> Result<Buffer> {
    let start = natural(position.get()?)?;
    let end = start + bytes;
    require!(end <= natural(size)?, Truncate, "{bytes} B from position {start} on do not fit in {size} B");
    position.set(end as c_int)?;
    rank.local_buffer(address, 0, TypeHandle::BYTE)?.part(start as i64, bytes)
}

fn pack_values(
    rank: &Process,
    data: Source,
    count: c_int,
    datatype: TypeHandle,
    packed: Target,
    size: c_int,
    position: Out<c_int>,
    _: CommHandle,
) -> Result {
    let values = rank.local_buffer(data.address(), count.into(), datatype)?;
    let room = advance(rank, packed.address(), size, position, values.bytes())?;
    unpack(&pack(&[values]), &[room]);
    Ok(())
}

fn unpack_values(
    rank: &Process,
    packed: Source,
    size: c_int,
    position: Out<c_int>,
    room: Target,
    count: c_int,
    datatype: TypeHandle,
    _: CommHandle,
) -> Result {
    let values = rank.local_buffer(room.address(), count.into(), datatype)?;
    let bytes = advance(rank, packed.address(), size, position, values.bytes())?;
    unpack(&pack(&[bytes]), &[values]);
    Ok(())
}

fn pack_size(rank: &Process, count: c_int, datatype: TypeHandle, _: CommHandle, size: Out<c_int>) -> Result {
    size.set(defined(rank.datatype(datatype)?.size.checked_mul(natural(count)?)))
}

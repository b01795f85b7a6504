//! Datatypes for parts of multidimensional arrays.

use std::rc::Rc;

use super::{Datatype, Part};
use crate::mpi_api::c::error::{Result, require};

/// How one dimension of an array is dealt out: in blocks, to each of some processes in turn.
pub struct Distribution {
    pub size: i64,
    pub block: i64,
    pub processes: i64,
    /// This process's place among them.
    pub position: i64,
}

/// Wraps `element` in each dimension in turn, the fastest first. `select` gives a dimension's full
/// size and the parts taken from it.
fn nest<D>(
    element: &Rc<Datatype>,
    dimensions: impl IntoIterator<Item = D>,
    select: impl Fn(D, &Rc<Datatype>) -> Result<(i64, Vec<Part>)>,
) -> Result<Datatype> {
    let mut inner = element.clone();
    for dimension in dimensions {
        let (size, parts) = select(dimension, &inner)?;
        inner = Rc::new(Datatype::new(parts)?.resized(0, inner.offset_of(size)?)?);
    }
    Datatype::new(vec![Part::block(0, 1, &inner)])
}

/// Each dimension is a size, a length and a start.
pub fn subarray(element: &Rc<Datatype>, dimensions: Vec<[i64; 3]>) -> Result<Datatype> {
    nest(element, dimensions, |[size, length, start], inner| {
        require!(
            length >= 0 && start >= 0 && start + length <= size,
            Arg,
            "{length} elements from {start} on do not fit in a dimension of {size}"
        );
        Ok((size, vec![Part::block(inner.offset_of(start)?, length as u64, inner)]))
    })
}

pub fn distributed_array(element: &Rc<Datatype>, dimensions: Vec<Distribution>) -> Result<Datatype> {
    nest(element, dimensions, |Distribution { size, block, processes, position }, inner| {
        require!(size >= 0 && block > 0, Arg, "{size} elements cannot be dealt in blocks of {block}");
        let (first, cycle) = (position * block, processes * block);
        let whole = (size - first - block + cycle).max(0) / cycle;
        let last = first + whole * cycle;
        let whole_blocks = Part {
            count: whole as u64,
            stride: inner.offset_of(cycle)?,
            ..Part::block(inner.offset_of(first)?, block as u64, inner)
        };
        Ok((
            size,
            vec![whole_blocks, Part::block(inner.offset_of(last)?, (size - last).max(0) as u64, inner)],
        ))
    })
}

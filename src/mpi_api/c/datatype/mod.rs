//! Datatypes: where the bytes of a value lie in a program's memory. Everything below the C ABI
//! works on packed bytes.

mod arrays;
mod basic;
mod packing;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use arrays::{Distribution, distributed_array, subarray};
pub use basic::{BASICS, Basic, Kind, Predefined};

use super::error::{Class, Result};

/// `count` blocks that start `stride` bytes apart, each of `length` consecutive `child` values.
pub struct Part {
    pub offset: i64,
    pub count: u64,
    pub stride: i64,
    pub length: u64,
    pub child: Rc<Datatype>,
}

impl Part {
    pub fn block(offset: i64, length: u64, child: &Rc<Datatype>) -> Self {
        Self { offset, count: 1, stride: 0, length, child: child.clone() }
    }

    /// The bounds of all its values, given those of one.
    fn spread(&self, one: Bounds) -> Option<Bounds> {
        let reach = |count: u64, step: i64| i64::try_from(count - 1).ok()?.checked_mul(step);
        let (blocks, values) = (reach(self.count, self.stride)?, reach(self.length, self.child.extent())?);
        let moved = |bound: i64, pick: fn(i64, i64) -> i64| {
            [self.offset, pick(blocks, 0), pick(values, 0)].into_iter().try_fold(bound, i64::checked_add)
        };
        Some(Bounds { lower: moved(one.lower, i64::min)?, upper: moved(one.upper, i64::max)? })
    }

    fn size(&self) -> Option<u64> {
        self.count.checked_mul(self.length)?.checked_mul(self.child.size)
    }

    fn is_one_run(&self) -> bool {
        self.child.fills(self.length)
            && (self.count == 1 || self.stride == (self.length * self.child.size) as i64)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i64,
    pub upper: i64,
}

impl Bounds {
    pub fn extent(self) -> i64 {
        self.upper.wrapping_sub(self.lower)
    }

    fn include(bounds: &mut Option<Self>, more: Self) {
        let known = bounds.unwrap_or(more);
        *bounds = Some(Self { lower: known.lower.min(more.lower), upper: known.upper.max(more.upper) });
    }
}

/// The arguments that a derived datatype was made from, as `MPI_Type_get_contents` gives them.
#[derive(Default)]
pub struct Recipe {
    pub combiner: i32,
    pub integers: Vec<i32>,
    pub addresses: Vec<isize>,
    pub types: Vec<Rc<Datatype>>,
}

#[derive(Default)]
pub struct Datatype {
    /// Bytes when packed.
    pub size: u64,
    pub bounds: Bounds,
    /// The bounds of the data itself, whatever padding or resizing says.
    pub true_bounds: Bounds,
    /// Bounds that were set by resizing outrank those of other members of a struct.
    is_resized: bool,
    alignment: i64,
    /// Whether one value's bytes are consecutive and in order.
    is_one_run: bool,
    /// Empty for a basic type. Parts without data are left out.
    parts: Vec<Part>,
    /// The predefined type of all its data, if there is only one.
    pub basic: Option<&'static Basic>,
    /// `None` for a predefined type.
    pub recipe: Option<Recipe>,
    pub is_committed: Cell<bool>,
    pub name: RefCell<String>,
}

impl Datatype {
    pub fn new(parts: Vec<Part>) -> Result<Self> {
        Self::measure(parts).ok_or_else(too_large)
    }

    /// Bounds follow section 5.1 of the MPI 4.1 standard.
    fn measure(mut parts: Vec<Part>) -> Option<Self> {
        parts.retain(|part| part.count > 0 && part.length > 0);
        let (mut natural, mut resized, mut data) = (None, None, None);
        for part in &parts {
            if part.child.is_resized {
                Bounds::include(&mut resized, part.spread(part.child.bounds)?);
            }
            if part.child.size > 0 {
                Bounds::include(&mut natural, part.spread(part.child.bounds)?);
                Bounds::include(&mut data, part.spread(part.child.true_bounds)?);
            }
        }
        parts.retain(|part| part.child.size > 0);
        let size = parts.iter().try_fold(0_i64, |sum, part| sum.checked_add_unsigned(part.size()?))?;
        let basic = parts.first().and_then(|part| part.child.basic);
        Some(Self {
            size: size as u64,
            bounds: resized.or(natural).unwrap_or_default(),
            true_bounds: data.unwrap_or_default(),
            is_resized: resized.is_some(),
            alignment: parts.iter().map(|part| part.child.alignment).max().unwrap_or(1),
            is_one_run: follow_each_other(&parts),
            basic: basic.filter(|_| parts.iter().all(|part| part.child.basic == basic)),
            parts,
            ..Self::default()
        })
    }

    /// Pads the extent as a C compiler pads a struct.
    pub fn padded(mut self) -> Self {
        if !self.is_resized {
            self.bounds.upper += (-self.extent()).rem_euclid(self.alignment);
        }
        self
    }

    pub fn resized(self, lower: i64, extent: i64) -> Result<Self> {
        let upper = lower.checked_add(extent).ok_or_else(too_large)?;
        Ok(Self { bounds: Bounds { lower, upper }, is_resized: true, ..self })
    }

    #[inline]
    pub fn extent(&self) -> i64 {
        self.bounds.extent()
    }

    /// The offset of the value at `index` in an array of them.
    #[inline]
    pub fn offset_of(&self, index: i64) -> Result<i64> {
        index.checked_mul(self.extent()).ok_or_else(too_large)
    }

    /// Whether `count` consecutive values form one run of bytes.
    #[inline]
    pub fn fills(&self, count: u64) -> bool {
        self.is_one_run && (count <= 1 || self.extent() == self.size as i64)
    }

    /// How many basic elements the first `bytes` of packed values hold, unless one is cut in two.
    pub fn elements_in(&self, bytes: u64) -> Option<u64> {
        if bytes == 0 || self.size == 0 {
            return (bytes == 0).then_some(0);
        }
        let mut elements = bytes / self.size * self.elements();
        let mut rest = bytes % self.size;
        for part in &self.parts {
            let taken = rest.min(part.size()?);
            elements += part.child.elements_in(taken)?;
            rest -= taken;
        }
        (rest == 0).then_some(elements)
    }

    /// The packed length of the first `elements` basic elements.
    pub fn bytes_of(&self, elements: u64) -> u64 {
        let Some(whole) = elements.checked_div(self.elements()) else { return 0 };
        let mut rest = elements % self.elements();
        let partial = self.parts.iter().map(|part| {
            let taken = rest.min(part.count * part.length * part.child.elements());
            rest -= taken;
            part.child.bytes_of(taken)
        });
        whole.saturating_mul(self.size).saturating_add(partial.sum())
    }

    fn elements(&self) -> u64 {
        if self.parts.is_empty() {
            return u64::from(self.size > 0);
        }
        self.parts.iter().map(|part| part.count * part.length * part.child.elements()).sum()
    }
}

fn follow_each_other(parts: &[Part]) -> bool {
    let start = |part: &Part| part.offset + part.child.true_bounds.lower;
    let end = |part: &Part| start(part).checked_add_unsigned(part.size()?);
    parts.iter().all(Part::is_one_run) && parts.windows(2).all(|pair| end(&pair[0]) == Some(start(&pair[1])))
}

pub fn too_large() -> super::error::Error {
    Class::Count.because("the data is too large for a 64-bit address")
}

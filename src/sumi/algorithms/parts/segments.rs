//! A vector cut up for a pipeline.

use std::ops::Range;

use crate::sumi::algorithms::Parameter;

pub const SEGMENT: Parameter =
    Parameter::size("segment", 0, "bytes in each piece of the pipeline; 0 sends the whole")
        .default(0)
        .tries(&[0, 8 << 10, 128 << 10]);

/// The byte ranges of the segments. An empty vector has one.
#[derive(Clone)]
pub struct Segments {
    next: Option<u64>,
    total: u64,
    len: u64,
}

impl Segments {
    /// Segments of `len` bytes, but for the last. A `len` of 0 cuts nothing.
    pub fn new(total: u64, len: u64) -> Self {
        Self { next: Some(0), total, len: if len == 0 { total } else { len } }
    }

    pub fn of_elements(total: u64, element: u32, segment: u64) -> Self {
        Self::new(total, in_whole_elements(segment, element))
    }

    pub fn is_finished(&self) -> bool {
        self.next.is_none()
    }
}

/// The nearest length, as Open MPI rounds it: less than one element is 0.
pub fn in_whole_elements(segment: u64, element: u32) -> u64 {
    let element = u64::from(element);
    if segment < element { 0 } else { (segment + (element - 1) / 2) / element * element }
}

impl Iterator for Segments {
    type Item = Range<u64>;

    fn next(&mut self) -> Option<Range<u64>> {
        let start = self.next?;
        let end = self.total.min(start + self.len);
        self.next = (end < self.total).then_some(end);
        Some(start..end)
    }
}

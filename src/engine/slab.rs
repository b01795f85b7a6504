//! Records with small reusable ids, so that the steady state allocates nothing.

use std::ops::{Index, IndexMut};

/// Unlike the `slab` crate's, a slot has no vacancy tag, which would widen the hottest records
/// and add a branch to each access. A released record stays in place until its id is reused.
pub struct Slab<T> {
    records: Vec<T>,
    free: Vec<u32>,
}

impl<T> Default for Slab<T> {
    fn default() -> Self {
        Self { records: Vec::new(), free: Vec::new() }
    }
}

impl<T> Slab<T> {
    #[inline(always)]
    pub fn insert(&mut self, record: T) -> u32 {
        if let Some(id) = self.free.pop() {
            self[id] = record;
            return id;
        }
        self.records.push(record);
        self.records.len() as u32 - 1
    }

    #[inline(always)]
    pub fn release(&mut self, id: u32) {
        self.free.push(id);
    }

    /// How many records are in use.
    pub fn len(&self) -> usize {
        self.records.len() - self.free.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The records in use, by id. Slow: for reports.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        let mut used = vec![true; self.records.len()];
        self.free.iter().for_each(|&id| used[id as usize] = false);
        (0..).zip(&self.records).filter(move |&(id, _)| used[id as usize])
    }
}

impl<T> Index<u32> for Slab<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: u32) -> &T {
        &self.records[id as usize]
    }
}

impl<T> IndexMut<u32> for Slab<T> {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut T {
        &mut self.records[id as usize]
    }
}

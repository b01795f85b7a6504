//! What a message carries: a length, and its bytes when payload moves.

use std::ops::Range;
use std::rc::Rc;

/// Packed contents of a buffer or message. Cloning shares the bytes; writing copies them if shared.
///
/// Algorithms handle `Data` alike with and without bytes, so payload cannot change a schedule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Data {
    len: u64,
    bytes: Option<Rc<Vec<u8>>>,
}

impl Data {
    pub const EMPTY: Self = Self::sized(0);

    /// A length with no bytes behind it. Writing bytes into it makes the rest zero.
    #[inline]
    pub const fn sized(len: u64) -> Self {
        Self { len, bytes: None }
    }

    #[inline]
    pub fn len(&self) -> u64 {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn bytes(&self) -> Option<&[u8]> {
        self.bytes.as_deref().map(Vec::as_slice)
    }

    #[inline]
    pub fn has_bytes(&self) -> bool {
        self.bytes.is_some()
    }

    /// The bytes, made as zeros if there were none.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.storage()
    }

    fn storage(&mut self) -> &mut Vec<u8> {
        Rc::make_mut(self.bytes.get_or_insert_with(|| Rc::new(vec![0; self.len as usize])))
    }

    /// The part in `range`. Ranks that disagree on counts can ask past the end; that gives no bytes.
    #[inline]
    pub fn slice(&self, range: Range<u64>) -> Self {
        match self.bytes() {
            Some(_) if range == (0..self.len) => self.clone(),
            Some(bytes) if range.end <= self.len => {
                bytes[range.start as usize..range.end as usize].to_vec().into()
            }
            _ => Self::sized(range.end - range.start),
        }
    }

    /// Overwrites the bytes from `offset` on with `part`, if it has bytes and fits.
    #[inline]
    pub fn write(&mut self, offset: u64, part: &Self) {
        if let Some(bytes) = part.bytes()
            && offset + part.len <= self.len
        {
            self.bytes_mut()[offset as usize..][..bytes.len()].copy_from_slice(bytes);
        }
    }

    #[inline]
    pub fn append(&mut self, part: &Self) {
        let len = self.len + part.len;
        match part.bytes() {
            Some(bytes) => self.storage().extend_from_slice(bytes),
            None if self.has_bytes() => self.storage().resize(len as usize, 0),
            None => {}
        }
        self.len = len;
    }

    /// Moves the first `by` bytes to the end.
    #[inline]
    pub fn rotate_left(&mut self, by: u64) {
        if self.has_bytes() && by < self.len {
            self.bytes_mut().rotate_left(by as usize);
        }
    }
}

impl From<Vec<u8>> for Data {
    fn from(bytes: Vec<u8>) -> Self {
        Self { len: bytes.len() as u64, bytes: (!bytes.is_empty()).then(|| Rc::new(bytes)) }
    }
}

//! The words of a line.

use smallvec::SmallVec;

use crate::input::InputError;
use crate::network::Rank;
use crate::workload::replay::window::excerpt;

/// Bytes in each of SimGrid's datatypes, by its code, on x86-64.
const TYPE_SIZES: [u8; 60] = [
    8, 4, 1, 2, 8, 4, 1, 8, 1, 1, 2, 4, 8, 8, 16, 4, 1, 1, 2, 4, 8, 1, 2, 4, 8, 8, 16, 32, 8, 8, 8, 16, 16,
    8, 8, 8, 16, 16, 4, 4, 8, 16, 8, 16, 16, 4, 2, 4, 8, 16, 32, 1, 8, 16, 32, 0, 0, 1, 8, 8,
];

#[inline]
fn is_separator(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b';'
}

/// Up to a comment.
#[inline]
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_separator).filter(|word| !word.is_empty()).take_while(|word| word[0] != b'#')
}

/// A line's rank and the rest of it; `None` for a blank line or a comment.
#[inline]
pub fn split_rank(line: &[u8]) -> Result<Option<(Rank, &[u8])>, InputError> {
    let line = line.trim_ascii();
    if line.iter().find(|byte| !is_separator(byte)).is_none_or(|&first| first == b'#') {
        return Ok(None);
    }
    let (rank, rest) = line.split_at(line.iter().position(is_separator).unwrap_or(0));
    match digits(rank).and_then(|rank| Rank::try_from(rank).ok()) {
        Some(rank) => Ok(Some((rank, rest))),
        None => Err(InputError::new(
            format!("`{}` is not a rank and an action", excerpt(line)),
            "a line reads like `0 send 1 0 1000`",
        )),
    }
}

#[inline]
fn digits(word: &[u8]) -> Option<u64> {
    let add = |value: u64, byte: &u8| byte.is_ascii_digit().then(|| value * 10 + u64::from(byte - b'0'));
    (1..=18).contains(&word.len()).then(|| word.iter().try_fold(0, add))?
}

/// What follows an action's name.
pub struct Arguments<'a> {
    words: SmallVec<&'a [u8], 8>,
    default_element: u64,
    /// Whether a datatype that mattered had no size.
    pub lost_type: bool,
}

impl<'a> Arguments<'a> {
    #[inline]
    pub fn new(words: impl Iterator<Item = &'a [u8]>, default_element: u64) -> Self {
        Self { words: words.collect(), default_element, lost_type: false }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Checks that there are `needed` arguments and at most `optional` more.
    #[inline]
    pub fn expect(&self, needed: usize, optional: usize, usage: &str) -> Result<(), InputError> {
        if (needed..=needed + optional).contains(&self.len()) {
            return Ok(());
        }
        let problem = format!("expected the arguments `{usage}`, but found {}", self.len());
        Err(InputError::new(problem, super::actions::WRONG_VERSION))
    }

    #[inline]
    pub fn integer(&self, at: usize) -> Result<i32, InputError> {
        let word = self.words[at];
        let value = match word {
            [b'-', rest @ ..] => digits(rest).map(|value| -(value as i64)),
            _ => digits(word).map(|value| value as i64),
        };
        value.and_then(|value| value.try_into().ok()).ok_or_else(|| not_a("whole number", word))
    }

    /// A count, flops or seconds, which may be written as `1e6`.
    #[inline]
    pub fn amount(&self, at: usize) -> Result<f64, InputError> {
        let word = self.words[at];
        let value =
            digits(word).map(|value| value as f64).or_else(|| str::from_utf8(word).ok()?.parse().ok());
        value.filter(|value| value.is_finite() && *value >= 0.0).ok_or_else(|| not_a("count or amount", word))
    }

    /// The root, which is 0 if the line ends before it.
    pub fn root(&self, at: usize) -> Result<Rank, InputError> {
        if at >= self.len() {
            return Ok(0);
        }
        Rank::try_from(self.integer(at)?).map_err(|_| not_a("root", self.words[at]))
    }

    /// The size of a datatype, which is the default if the line ends before it.
    #[inline]
    pub fn element(&mut self, at: usize) -> Result<u64, InputError> {
        if at >= self.len() {
            return Ok(self.default_element);
        }
        let code = self.integer(at)?;
        let size = usize::try_from(code).ok().and_then(|code| TYPE_SIZES.get(code));
        self.lost_type |= size.is_none();
        Ok(size.map_or(1, |&size| size.into()))
    }

    #[inline]
    pub fn bytes(&self, at: usize, element: u64) -> Result<u64, InputError> {
        Ok((self.amount(at)? as u64).saturating_mul(element))
    }

    pub fn byte_list(&self, from: usize, count: usize, element: u64) -> Result<Vec<u64>, InputError> {
        (from..from + count).map(|at| self.bytes(at, element)).collect()
    }
}

#[cold]
fn not_a(what: &str, word: &[u8]) -> InputError {
    InputError::new(format!("`{}` is not a {what}", excerpt(word)), super::actions::WRONG_VERSION)
}

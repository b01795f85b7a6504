//! The sizes at which a step is measured.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::input::{Bytes, InputError, Shape};

/// One size, a list of sizes, or a range.
pub type Sizes = Shape<Bytes, Vec<Bytes>, SizeRange>;

/// Sizes that grow by a factor, as far as `to`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SizeRange {
    from: Bytes,
    to: Bytes,
    /// 2 by default.
    factor: Option<u32>,
}

pub fn expand(sizes: &Sizes) -> Result<Vec<u64>, InputError> {
    match sizes {
        Shape::Scalar(size) => Ok(vec![size.0]),
        Shape::List(sizes) if sizes.is_empty() => {
            Err(InputError::new("the list is empty", "give at least one size"))
        }
        Shape::List(sizes) => Ok(sizes.iter().map(|size| size.0).collect()),
        Shape::Map(range) => range.expand(),
    }
}

impl SizeRange {
    pub fn expand(&self) -> Result<Vec<u64>, InputError> {
        let (from, to, factor) = (self.from, self.to, self.factor.unwrap_or(2));
        let refuse = |key, problem: String, remedy| Err(InputError::new(problem, remedy).at_key(key));
        if from.0 == 0 {
            return refuse(
                "from",
                "a range cannot grow from 0".into(),
                "start at 1 B or more, or use a list",
            );
        }
        if to < from {
            return refuse("to", format!("{to} is less than {from}"), "swap `from` and `to`");
        }
        if factor < 2 {
            return refuse("factor", format!("a factor of {factor} never grows"), "give 2 or more");
        }
        let sizes = std::iter::successors(Some(from.0), |size| size.checked_mul(factor.into()));
        Ok(sizes.take_while(|&size| size <= to.0).collect())
    }
}

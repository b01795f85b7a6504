//! The names of ops, in the spellings of MPI, NCCL and their benchmarks.

use std::fmt;
use std::str::FromStr;

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::input::{InputError, did_you_mean, same_name, without_library};
use crate::sumi::Op;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub enum OpName {
    Collective(Op),
    Other(OtherOp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum OtherOp {
    Send,
    Pingpong,
    Shift,
    Halo,
    Compute,
}

impl OpName {
    pub fn all() -> impl Iterator<Item = Self> {
        Op::iter().map(Self::Collective).chain(OtherOp::iter().map(Self::Other))
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Collective(op) => op.into(),
            Self::Other(op) => op.into(),
        }
    }
}

impl FromStr for OpName {
    type Err = InputError;

    fn from_str(written: &str) -> Result<Self, InputError> {
        let name = without_library(written);
        let other = |name| OtherOp::iter().find(|&op| same_name(op.into(), name));
        let find = |name| match Op::named(name) {
            Some(op) => Some(Self::Collective(op)),
            None if same_name(name, "sendrecv") => Some(Self::Other(OtherOp::Shift)),
            None => other(name).map(Self::Other),
        };
        find(name).ok_or_else(|| {
            let remedy = match name.strip_prefix(['i', 'I']).and_then(find) {
                Some(op) => format!("for a non-blocking call, put `op: {op}` inside `overlap`"),
                None => did_you_mean(name, Self::all().map(Self::as_str)),
            };
            InputError::new(format!("unknown op `{written}`"), remedy)
        })
    }
}

impl TryFrom<String> for OpName {
    type Error = InputError;

    fn try_from(written: String) -> Result<Self, InputError> {
        written.parse()
    }
}

impl fmt::Display for OpName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl schemars::JsonSchema for OpName {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "OpName".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "enum": Self::all().map(Self::as_str).collect::<Vec<_>>() })
    }
}

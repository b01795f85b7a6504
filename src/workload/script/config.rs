//! A step as it is written in YAML.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::Deserialize;

use super::counts::CountsConfig;
use super::op_name::{OpName, OtherOp};
use super::sizes::Sizes;
use crate::engine::Time;
use crate::input::InputError;
use crate::sumi::Op;

/// One `op`, or a `sequence` or `overlap` of steps.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScriptStep {
    /// What results call this step.
    pub(super) name: Option<String>,
    pub(super) op: Option<OpName>,
    /// Steps that run back to back, with no synchronisation.
    pub(super) sequence: Option<Vec<ScriptStep>>,
    /// Steps that start together, as non-blocking calls do, and are then waited for.
    pub(super) overlap: Option<Vec<ScriptStep>>,
    /// How many times it runs, back to back. Results are per repeat.
    pub(super) repeat: Option<NonZeroU32>,
    /// The call's count in bytes: the vector, one block or one message.
    pub(super) size: Option<Sizes>,
    /// Instead of `size`: a block times the group's size, as nccl-tests prints it.
    pub(super) total: Option<Sizes>,
    /// Instead of `size`: the uneven counts of a v-collective.
    pub(super) counts: Option<CountsConfig>,
    /// `float32` for reductions and `byte` otherwise, by default.
    pub(super) datatype: Option<Datatype>,
    /// Rank 0 by default.
    pub(super) root: Option<u32>,
    /// Pass null buffers, as a skeleton would; `mpi.null_buffers` says what follows.
    pub(super) null_buffers: Option<bool>,
    /// Pass `MPI_IN_PLACE`.
    pub(super) in_place: Option<bool>,
    /// Run in every group at once.
    pub(super) groups: Option<Groups>,
    /// The sender of `send` or `pingpong`; rank 0 by default.
    pub(super) from: Option<u32>,
    /// The receiver of `send` or `pingpong`; rank 1 by default.
    pub(super) to: Option<u32>,
    /// How many ranks further `shift` sends; 1 by default.
    pub(super) distance: Option<i32>,
    /// The ranks along each axis of `halo`; as near a cube as can be by default.
    pub(super) grid: Option<[u32; 3]>,
    /// How long `compute` takes.
    pub(super) time: Option<Time>,
}

/// Groups of `size` ranks that are `stride` apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Groups {
    pub size: NonZeroU32,
    /// 1 by default: consecutive ranks.
    #[serde(default = "one")]
    pub stride: NonZeroU32,
}

const fn one() -> NonZeroU32 {
    NonZeroU32::MIN
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Datatype {
    #[serde(alias = "char")]
    Byte,
    #[serde(alias = "uint8")]
    Int8,
    Int16,
    #[serde(alias = "int", alias = "uint32")]
    Int32,
    #[serde(alias = "long", alias = "uint64")]
    Int64,
    Float8,
    #[serde(alias = "half")]
    Float16,
    Bfloat16,
    #[serde(alias = "float")]
    Float32,
    #[serde(alias = "double")]
    Float64,
}

impl Datatype {
    pub fn bytes(self) -> u32 {
        match self {
            Self::Byte | Self::Int8 | Self::Float8 => 1,
            Self::Int16 | Self::Float16 | Self::Bfloat16 => 2,
            Self::Int32 | Self::Float32 => 4,
            Self::Int64 | Self::Float64 => 8,
        }
    }
}

impl ScriptStep {
    /// What results give as its op.
    pub(super) fn kind(&self) -> Result<&'static str, InputError> {
        match (self.op, &self.sequence, &self.overlap) {
            (Some(op), None, None) => Ok(op.as_str()),
            (None, Some(_), None) => Ok("sequence"),
            (None, None, Some(_)) => Ok("overlap"),
            _ => Err(InputError::new(
                "a step does exactly one thing",
                "give it one of `op`, `sequence`, `overlap`, `program` and `replay`",
            )),
        }
    }

    /// Refuses a key that this kind of step would ignore.
    pub(super) fn check_keys(&self) -> Result<(), InputError> {
        let kind = self.kind()?;
        let is = |op| self.op == Some(OpName::Other(op));
        let collective = |test: fn(Op) -> bool| matches!(self.op, Some(OpName::Collective(op)) if test(op));
        let is_pair = is(OtherOp::Send) || is(OtherOp::Pingpong);
        let has_buffers = collective(|op| op != Op::Barrier);
        let keys = [
            ("size", self.size.is_some(), self.is_sized()),
            ("total", self.total.is_some(), self.is_sized()),
            ("counts", self.counts.is_some(), collective(Op::has_counts)),
            ("datatype", self.datatype.is_some(), self.is_sized()),
            ("root", self.root.is_some(), collective(Op::has_root)),
            ("null_buffers", self.null_buffers.is_some(), has_buffers),
            ("in_place", self.in_place.is_some(), collective(|op| ![Op::Barrier, Op::Bcast].contains(&op))),
            ("groups", self.groups.is_some(), self.op.is_some() && !is(OtherOp::Compute)),
            ("from", self.from.is_some(), is_pair),
            ("to", self.to.is_some(), is_pair),
            ("distance", self.distance.is_some(), is(OtherOp::Shift)),
            ("grid", self.grid.is_some(), is(OtherOp::Halo)),
            ("time", self.time.is_some(), is(OtherOp::Compute)),
        ];
        let Some((key, ..)) = keys.iter().find(|&&(_, given, applies)| given && !applies) else {
            return Ok(());
        };
        let usable = keys.iter().filter(|(.., applies)| *applies).map(|(key, ..)| *key);
        let usable: Vec<_> = usable.chain(["repeat", "name"]).collect();
        let remedy = format!("remove it; {kind} takes {}", usable.join(", "));
        Err(InputError::new(format!("`{key}` does not apply to {kind}"), remedy).at_key(*key))
    }

    pub(super) fn is_sized(&self) -> bool {
        !matches!(self.op, None | Some(OpName::Collective(Op::Barrier) | OpName::Other(OtherOp::Compute)))
    }

    pub(super) fn element(&self) -> u32 {
        let reduces = matches!(self.op, Some(OpName::Collective(op)) if op.reduces());
        self.datatype.unwrap_or(if reduces { Datatype::Float32 } else { Datatype::Byte }).bytes()
    }
}

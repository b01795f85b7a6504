//! The collectives of MPI.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use crate::input::{InputError, did_you_mean, same_name, without_library};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    JsonSchema,
    Display,
    EnumIter,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Op {
    Barrier,
    Bcast,
    Reduce,
    Allreduce,
    Gather,
    Gatherv,
    Scatter,
    Scatterv,
    Allgather,
    Allgatherv,
    Alltoall,
    Alltoallv,
    Alltoallw,
    ReduceScatter,
    ReduceScatterBlock,
    Scan,
    Exscan,
}

impl<'de> Deserialize<'de> for Op {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = String::deserialize(deserializer)?;
        Self::named(&written).ok_or_else(|| {
            let remedy = did_you_mean(without_library(&written), Self::iter().map(<&str>::from));
            de::Error::custom(InputError::new(format!("unknown collective `{written}`"), remedy))
        })
    }
}

impl Op {
    /// In the spellings of MPI, NCCL and their benchmarks, such as `MPI_Allreduce` or `all_reduce`.
    pub fn named(written: &str) -> Option<Self> {
        match without_library(written) {
            name if same_name(name, "broadcast") => Some(Self::Bcast),
            name => Self::iter().find(|&op| same_name(op.into(), name)),
        }
    }

    /// The name of its MPI function.
    pub fn mpi_name(self, nonblocking: bool) -> &'static str {
        let names = match self {
            Self::Barrier => ["MPI_Barrier", "MPI_Ibarrier"],
            Self::Bcast => ["MPI_Bcast", "MPI_Ibcast"],
            Self::Reduce => ["MPI_Reduce", "MPI_Ireduce"],
            Self::Allreduce => ["MPI_Allreduce", "MPI_Iallreduce"],
            Self::Gather => ["MPI_Gather", "MPI_Igather"],
            Self::Gatherv => ["MPI_Gatherv", "MPI_Igatherv"],
            Self::Scatter => ["MPI_Scatter", "MPI_Iscatter"],
            Self::Scatterv => ["MPI_Scatterv", "MPI_Iscatterv"],
            Self::Allgather => ["MPI_Allgather", "MPI_Iallgather"],
            Self::Allgatherv => ["MPI_Allgatherv", "MPI_Iallgatherv"],
            Self::Alltoall => ["MPI_Alltoall", "MPI_Ialltoall"],
            Self::Alltoallv => ["MPI_Alltoallv", "MPI_Ialltoallv"],
            Self::Alltoallw => ["MPI_Alltoallw", "MPI_Ialltoallw"],
            Self::ReduceScatter => ["MPI_Reduce_scatter", "MPI_Ireduce_scatter"],
            Self::ReduceScatterBlock => ["MPI_Reduce_scatter_block", "MPI_Ireduce_scatter_block"],
            Self::Scan => ["MPI_Scan", "MPI_Iscan"],
            Self::Exscan => ["MPI_Exscan", "MPI_Iexscan"],
        };
        names[usize::from(nonblocking)]
    }

    /// The op of an MPI function, and whether that is the non-blocking one.
    pub fn of_mpi_name(name: &str) -> Option<(Self, bool)> {
        Self::iter().flat_map(|op| [(op, false), (op, true)]).find(|&(op, form)| op.mpi_name(form) == name)
    }

    pub fn has_root(self) -> bool {
        matches!(
            self,
            Self::Bcast | Self::Reduce | Self::Gather | Self::Gatherv | Self::Scatter | Self::Scatterv
        )
    }

    pub fn reduces(self) -> bool {
        use Op::*;
        matches!(self, Reduce | Allreduce | ReduceScatter | ReduceScatterBlock | Scan | Exscan)
    }

    /// Whether its buffers hold a block for each rank, rather than one vector.
    pub fn has_blocks(self) -> bool {
        !matches!(
            self,
            Self::Barrier | Self::Bcast | Self::Reduce | Self::Allreduce | Self::Scan | Self::Exscan
        )
    }

    /// Whether its blocks may differ in length.
    pub fn has_counts(self) -> bool {
        self.has_private_counts() || matches!(self, Self::Allgatherv | Self::ReduceScatter)
    }

    /// Whether ranks know only their own counts, and so cannot each tell how large the call is.
    pub fn has_private_counts(self) -> bool {
        matches!(self, Self::Gatherv | Self::Scatterv | Self::Alltoallv | Self::Alltoallw)
    }
}

//! The `mpi` section of a config.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Library, Op};

/// How the communication library behaves.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MpiConfig {
    /// Whose rules choose the algorithms.
    pub library: Library,
    /// Algorithms to use whatever the rules would choose: a name, the library's own name or number,
    /// or `{ name: ..., parameter: value }`. `collsim list algorithms` prints them.
    pub algorithms: BTreeMap<Op, Value>,
    /// Rules that go before the library's: the path of a YAML file, or its contents.
    pub rules: Option<Value>,
    pub null_buffers: NullBuffers,
    pub progress: Option<Progress>,
    pub nccl: super::nccl::NcclConfig,
}

impl MpiConfig {
    pub fn progress(&self) -> Progress {
        self.progress.unwrap_or(if self.library == Library::Nccl {
            Progress::Async
        } else {
            Progress::InCalls
        })
    }
}

/// How gatherv, scatterv and alltoallv run when their buffers are null.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum NullBuffers {
    /// Gatherv and scatterv run as gather and scatter, each rank with its true count.
    #[default]
    Fallback,
    /// Each runs its own algorithm.
    Exact,
    /// Each runs as its plain form, with the mean count.
    Average,
}

/// When a rank answers requests to send and advances non-blocking collectives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Progress {
    /// Only inside MPI calls.
    InCalls,
    /// During compute too.
    Async,
}

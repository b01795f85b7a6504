//! Why a run stopped before its ranks had finished.

use std::fmt;

use itertools::Itertools;

use crate::engine::Time;
use crate::input::InputError;
use crate::network::Rank;

/// How many ranks or messages a report names before it counts the rest.
const NAMED: usize = 8;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Failure {
    /// The run showed that the config cannot serve this workload.
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{0}")]
    Deadlock(Deadlock),
    /// The simulated program broke a rule of MPI, aborted or got a wrong result.
    #[error("{0}")]
    Program(String),
}

/// Ranks that can never go on.
#[derive(Clone, Debug)]
pub struct Deadlock {
    pub at: Time,
    pub stuck: Vec<Stuck>,
}

#[derive(Clone, Debug)]
pub struct Stuck {
    pub rank: Rank,
    /// The MPI call that the rank is in.
    pub call: &'static str,
    pub waits_for: Vec<Unmatched>,
}

/// A send or a receive that nothing has matched. Ranks are those of the world communicator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmatched {
    /// `None` is a wildcard source.
    Receive {
        at: Rank,
        from: Option<Rank>,
        label: Label,
    },
    Send {
        from: Rank,
        to: Rank,
        label: Label,
    },
}

/// What a message is known by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Tag(u64),
    AnyTag,
    Collective,
}

impl Unmatched {
    /// The rank that posted it.
    pub fn owner(&self) -> Rank {
        let (Self::Receive { at: rank, .. } | Self::Send { from: rank, .. }) = *self;
        rank
    }

    pub fn label(&self) -> Label {
        let (Self::Receive { label, .. } | Self::Send { label, .. }) = *self;
        label
    }
}

impl fmt::Display for Unmatched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Receive { from: Some(from), label, .. } => write!(f, "a receive from rank {from} {label}"),
            Self::Receive { from: None, label, .. } => write!(f, "a receive from any rank {label}"),
            Self::Send { to, label, .. } => write!(f, "a send to rank {to} {label}"),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tag(tag) => write!(f, "with tag {tag}"),
            Self::AnyTag => f.write_str("with any tag"),
            Self::Collective => f.write_str("within a collective"),
        }
    }
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rank {} waits in {}", self.rank, self.call)?;
        if !self.waits_for.is_empty() {
            write!(f, "; nothing matches {}", first_few(&self.waits_for, ", "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "deadlock at {}:\n  {}", self.at, first_few(&self.stuck, "\n  "))
    }
}

/// The first few of `items`, and how many more there are.
pub fn first_few(items: &[impl fmt::Display], separator: &str) -> String {
    let rest = (items.len() > NAMED).then(|| format!("and {} more", items.len() - NAMED));
    items.iter().take(NAMED).map(ToString::to_string).chain(rest).join(separator)
}

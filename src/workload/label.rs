//! What results say a measurement was of.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::input::Bytes;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Label {
    /// The user's name for the step, or the file or program that it runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub op: &'static str,
    /// The vector, one block or one message; the mean, if blocks differ.
    #[serde(serialize_with = "or_zero")]
    pub size: Option<Bytes>,
    /// The bytes that algorithm bandwidth counts, as nccl-tests does.
    pub total: u64,
    pub repeat: u32,
    /// The size of the groups that it runs in, if it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<u32>,
    /// How many of the times that are reported make up one repeat: 2 for a ping-pong.
    #[serde(skip)]
    pub legs: u32,
    /// Bus bandwidth over algorithm bandwidth.
    #[serde(skip)]
    pub bus_factor: f64,
}

impl Label {
    /// For a step that runs once and has no size.
    pub fn new(op: &'static str, name: Option<String>) -> Self {
        Self { name, op, size: None, total: 0, repeat: 1, group: None, legs: 1, bus_factor: 1.0 }
    }

    /// The step without its size: what a curve of several sizes is called.
    pub fn title(&self) -> String {
        let what = self.name.as_deref().unwrap_or(self.op);
        match self.group {
            Some(size) if self.name.is_none() => format!("{what} in groups of {size}"),
            _ => what.to_owned(),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title())?;
        self.size.map_or(Ok(()), |size| write!(f, ", {size}"))
    }
}

fn or_zero<S: Serializer>(size: &Option<Bytes>, serializer: S) -> Result<S::Ok, S::Error> {
    size.unwrap_or_default().serialize(serializer)
}

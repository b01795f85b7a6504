//! The `machine:` section as users write it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::faults::FaultsConfig;
use super::node::NodeConfig;
use super::protocols::ProtocolsConfig;
use super::topology::TopologyConfig;
use super::{FlowConfig, ModelKind, PacketConfig, Placement};
use crate::engine::{Rate, Time};
use crate::input::{Bytes, InputError};

/// The keys of a config from which a [`Machine`](super::Machine) is made.
#[derive(Clone, Debug)]
pub struct MachineSpec {
    pub machine: MachineConfig,
    /// By default, as many as the machine holds.
    pub ranks: Option<u32>,
    pub placement: Placement,
    pub model: ModelKind,
    pub flow: FlowConfig,
    pub packet: PacketConfig,
    pub seed: u64,
}

impl From<MachineConfig> for MachineSpec {
    fn from(machine: MachineConfig) -> Self {
        Self {
            machine,
            ranks: None,
            placement: Placement::default(),
            model: ModelKind::default(),
            flow: FlowConfig::default(),
            packet: PacketConfig::default(),
            seed: 0,
        }
    }
}

/// The hardware. A cost that is not named is zero.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MachineConfig {
    pub(super) topology: TopologyConfig,
    #[serde(default)]
    pub(super) link: LinkConfig,
    #[serde(default)]
    pub(super) switch: SwitchConfig,
    #[serde(default)]
    pub(super) nic: NicConfig,
    #[serde(default)]
    pub(super) node: NodeConfig,
    #[serde(default)]
    pub(super) gpu: super::Gpu,
    #[serde(default)]
    pub(super) faults: FaultsConfig,
}

/// Each direction of every cable.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LinkConfig {
    pub bandwidth: Option<Rate>,
    pub latency: Option<Time>,
    /// Other values for one class of cables, such as `node`, `level-1` or `global`.
    #[serde(default)]
    pub classes: BTreeMap<String, LinkOverride>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LinkOverride {
    pub bandwidth: Option<Rate>,
    pub latency: Option<Time>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SwitchConfig {
    /// From a byte entering a switch to its leaving.
    pub latency: Option<Time>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NicConfig {
    /// How long each send and each receive occupies a worker.
    pub overhead: Option<Time>,
    /// The least time between the starts of two data messages that leave one NIC.
    pub gap: Option<Time>,
    /// Larger messages wait for their receiver. 64 KiB by default.
    pub eager_limit: Option<Bytes>,
    /// Of a message between nodes.
    #[serde(default)]
    pub protocols: ProtocolsConfig,
}

/// The keys of the costs that a config leaves out.
#[derive(Debug, Default)]
pub(super) struct ZeroCosts(pub Vec<&'static str>);

impl ZeroCosts {
    pub fn time(&mut self, key: &'static str, named: Option<Time>) -> Time {
        self.or(key, named, Time::ZERO)
    }

    pub fn rate(&mut self, key: &'static str, named: Option<Rate>) -> Rate {
        self.or(key, named, Rate::UNLIMITED)
    }

    fn or<T>(&mut self, key: &'static str, named: Option<T>, free: T) -> T {
        if named.is_none() && !self.0.contains(&key) {
            self.0.push(key);
        }
        named.unwrap_or(free)
    }
}

pub(super) fn at_least_one(key: &str, count: u32) -> Result<u32, InputError> {
    if count == 0 {
        return Err(InputError::new("is 0", "write a count of 1 or more").at_key(key));
    }
    Ok(count)
}

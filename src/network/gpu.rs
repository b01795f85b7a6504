//! What a GPU's communication kernels cost. A cost that is not named is zero.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::engine::{Rate, Time};
use crate::input::{Bytes, InputError};

/// A link that spends more than this on framing is a mistake in the config.
const MOST_FRAMING: f64 = 100.0;
const LEAST_TREE_SHARE: f64 = 0.01;

/// The GPU that each rank is, as NCCL uses it.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Gpu {
    /// Decides NCCL's channel counts and choices. By default `volta` on a cube mesh, else `hopper`.
    pub generation: Option<Generation>,
    /// Who made the node's CPUs, which NCCL's choices between nodes depend on.
    pub host: HostCpu,
    /// From the end of one kernel to the first step of the next.
    pub launch: Time,
    /// Added to a send/recv group's launch for each peer on the same node.
    pub post: Time,
    /// The bytes that NVLink spends on headers and acknowledgements, for each byte that it carries.
    pub framing: f64,
    /// How far a ring's channels fall out of step after their first lap: at 0 a link idles while they
    /// all copy their results, and from 1 it never does.
    pub drift: f64,
    /// The share of a channel's rate that each direction of a tree has, as they split its threads. By default 1.
    pub tree_share: Option<f64>,
    pub ll: ChannelCosts,
    pub ll128: ChannelCosts,
    pub simple: ChannelCosts,
    /// The Simple protocol in the send/recv kernel, where each direction has half a channel's threads.
    pub sendrecv: ChannelCosts,
    pub nvls: NvlsCosts,
    pub network: GpuNetwork,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Generation {
    Volta,
    Ampere,
    Hopper,
    Blackwell,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum HostCpu {
    #[default]
    Intel,
    Amd,
    Arm,
}

/// One channel (a block of GPU threads) under one protocol.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ChannelCosts {
    /// How fast it reads, reduces and writes payload.
    pub rate: Option<Rate>,
    /// With flags, how fast it passes on the end of a slot, having read its own part while it waited.
    /// By default `rate`.
    pub relay_rate: Option<Rate>,
    /// How long its threads synchronise for each slot. With flags the data has left by then.
    pub overhead: Time,
    /// From a slot's last byte arriving to its receiver seeing it: the fence and the flag.
    pub latency: Time,
    /// In place of the GPU's `framing`, if this kernel's traffic uses NVLink less well.
    pub framing: Option<f64>,
}

/// One channel that reduces and multicasts in the NVSwitch.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct NvlsCosts {
    /// As the GPU's `framing`, for multicast traffic.
    pub framing: f64,
    /// How fast a GPU pulls the sum of its own share.
    pub rate: Option<Rate>,
    /// The same between nodes, where it has fewer threads for that. By default `rate`.
    pub tree_rate: Option<Rate>,
    /// How fast it copies into the multicast buffers, and out of them.
    pub copy: Option<Rate>,
    /// How long its threads synchronise for each slot.
    pub overhead: Time,
    /// From a slot being written to the other GPUs seeing it.
    pub latency: Time,
}

/// Between nodes a CPU thread, the proxy, hands each slot to the NIC.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct GpuNetwork {
    /// The bytes' worth of time that PCIe and the network lose for each byte that they carry.
    pub framing: f64,
    /// Added to a send/recv group's launch for each peer on another node.
    pub post: Time,
    /// The largest slot, flags included, that the network plugin sends without a `handshake`.
    pub eager_limit: Option<Bytes>,
    /// The least time for which a larger one occupies its NIC.
    pub handshake: Time,
    /// The latency that the network plugin reports to NCCL. It costs nothing, but steers the choices.
    pub reported_latency: Time,
    pub ll: ProxyCosts,
    pub ll128: ProxyCosts,
    pub simple: ProxyCosts,
}

/// One connection between nodes under one protocol.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ProxyCosts {
    /// What the proxies and PCIe add to a slot's way.
    pub latency: Time,
    /// How fast the connection moves payload, if the proxy has to read it.
    pub rate: Option<Rate>,
}

impl Gpu {
    /// What one more peer adds to the launch of a group of sends and receives.
    pub fn post_to(&self, other_node: bool) -> Time {
        if other_node { self.network.post } else { self.post }
    }

    pub(super) fn check(&self) -> Result<(), InputError> {
        if self.drift.is_nan() || self.drift < 0.0 {
            let problem = format!("{} is no share", self.drift);
            return Err(InputError::new(problem, "write from 0 to 1").at_key("machine.gpu.drift"));
        }
        if let Some(share) = self.tree_share.filter(|share| !(LEAST_TREE_SHARE..=1.0).contains(share)) {
            let (problem, remedy) =
                (format!("{share} is no share"), format!("write from {LEAST_TREE_SHARE} to 1"));
            return Err(InputError::new(problem, remedy).at_key("machine.gpu.tree_share"));
        }
        let kernels = [
            ("ll.", self.ll),
            ("ll128.", self.ll128),
            ("simple.", self.simple),
            ("sendrecv.", self.sendrecv),
        ];
        let mut framings =
            [("", self.framing), ("nvls.", self.nvls.framing), ("network.", self.network.framing)]
                .into_iter()
                .chain(kernels.map(|(part, costs)| (part, costs.framing.unwrap_or_default())));
        let Some((part, framing)) = framings.find(|(_, framing)| !(0.0..=MOST_FRAMING).contains(framing))
        else {
            return Ok(());
        };
        let problem = format!("{framing} is not from 0 to {MOST_FRAMING}");
        let remedy = "write 0.25 for a link that reaches 80% of its bandwidth";
        Err(InputError::new(problem, remedy).at_key(format!("machine.gpu.{part}framing")))
    }
}

//! The `mpi.nccl` section: what NCCL's environment variables would set.

use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray, VariantNames};

use super::Protocol;
use crate::input::{InputError, did_you_mean, same_name};
use crate::sumi::algorithms::Word;

pub(super) const MOST_CHANNELS: u32 = 64;

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NcclConfig {
    /// As `NCCL_ALGO`: some of `Ring,Tree,NVLS,NVLSTree`, or after a `^` those to avoid.
    algorithm: Option<String>,
    /// As `NCCL_PROTO`: some of `LL,LL128,Simple`, or after a `^` those to avoid.
    protocol: Option<String>,
    /// How many channels every collective uses, whatever its size.
    channels: Option<u32>,
    /// How many channels a lone send may spread over before it is very large.
    send_channels: Option<u32>,
    /// Whether channels that take the same path are simulated as one. True by default.
    coarsen: Option<bool>,
}

/// NCCL's algorithms, in the order in which it prefers them at equal cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, VariantNames)]
pub(super) enum Pattern {
    Tree,
    Ring,
    #[strum(serialize = "NVLS")]
    Nvls,
    #[strum(serialize = "NVLSTree")]
    NvlsTree,
}

impl Word for Pattern {}

/// An [`NcclConfig`], checked.
#[derive(Clone, Copy)]
pub struct Settings {
    pub(super) patterns: Allowed<Pattern>,
    pub(super) protocols: Allowed<Protocol>,
    pub(super) channels: Option<u32>,
    pub(super) send_channels: Option<u32>,
    pub(super) coarsen: bool,
}

impl Settings {
    pub fn new(config: &NcclConfig) -> Result<Self, InputError> {
        let at = |key: &'static str| move |error: InputError| error.at_key(format!("mpi.nccl.{key}"));
        Ok(Self {
            patterns: Allowed::parse(config.algorithm.as_deref()).map_err(at("algorithm"))?,
            protocols: Allowed::parse(config.protocol.as_deref()).map_err(at("protocol"))?,
            channels: channel_count(config.channels).map_err(at("channels"))?,
            send_channels: channel_count(config.send_channels).map_err(at("send_channels"))?,
            coarsen: config.coarsen.unwrap_or(true),
        })
    }
}

fn channel_count(written: Option<u32>) -> Result<Option<u32>, InputError> {
    match written {
        Some(count) if !(1..=MOST_CHANNELS).contains(&count) => Err(InputError::new(
            format!("NCCL cannot have {count} channels"),
            format!("write from 1 to {MOST_CHANNELS}"),
        )),
        _ => Ok(written),
    }
}

/// Some of the variants of `W`, a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Allowed<W>(u8, PhantomData<W>);

impl<W: Word> Allowed<W> {
    fn parse(list: Option<&str>) -> Result<Self, InputError> {
        let Some(list) = list.map(str::trim) else {
            return Ok(Self(u8::MAX, PhantomData));
        };
        let (known, avoided) = (<W as VariantNames>::VARIANTS, list.strip_prefix('^'));
        let mut named = 0;
        for name in avoided.unwrap_or(list).split(',').map(str::trim) {
            let unknown = || InputError::new(format!("unknown name `{name}`"), did_you_mean(name, known));
            named |= 1 << known.iter().position(|known| same_name(known, name)).ok_or_else(unknown)?;
        }
        Ok(Self(if avoided.is_some() { !named } else { named }, PhantomData))
    }

    pub fn iter(self) -> impl Iterator<Item = W> + Clone {
        let variants = <W as VariantArray>::VARIANTS.iter().enumerate();
        variants.filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, &variant)| variant)
    }
}

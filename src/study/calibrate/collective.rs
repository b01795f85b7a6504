//! Fits to collectives what no ping-pong has settled.

use itertools::Itertools;
use serde_json::Value;

use super::fit::{fit, misfit};
use super::pingpong::Route;
use super::{Benchmark, Curve, Parameter};
use crate::input::{Document, Setting, key_path};
use crate::sumi::Failure;

const ROUNDS: usize = 8;
const ROUNDS_TO_MAKE_UP: usize = 3;
/// A parameter is not fitted if doubling its cost changes the misfit by a smaller share.
const LEAST_EFFECT: f64 = 1e-3;
/// A cost that the config does not name is added only if the misfit is this much larger without it.
const LEAST_GAIN: f64 = 1.1;
/// With more than this many pairs of ranks times sizes, every second size is passed over.
const AFFORDABLE: u64 = 200_000;
const FEWEST_SIZES: usize = 12;

/// The costs among the keys under `machine.gpu`, at any depth.
const GPU_COSTS: [&str; 10] = [
    "launch",
    "post",
    "framing",
    "rate",
    "relay_rate",
    "tree_rate",
    "copy",
    "overhead",
    "latency",
    "handshake",
];

/// `settled` are the routes that have been fitted already.
pub fn fit_collectives(
    config: &Document,
    curves: &[Curve],
    settled: &[Route],
    threads: usize,
) -> Result<Vec<Setting>, Failure> {
    let curves = curves.iter().map(thinned).collect_vec();
    let misfit_with = |settings: &[Setting]| misfit(&config.clone().with(settings)?, &curves, threads);
    let start = misfit_with(&[])?;
    let mut parameters = Vec::new();
    for parameter in candidates(config, &curves, settled) {
        let changed = misfit_with(&[parameter.setting(parameter.cost + parameter.scale, 4)])?;
        if (changed - start).abs() > LEAST_EFFECT * start {
            parameters.push(parameter);
        }
    }
    let mut settings = fit(config, &curves, &parameters, ROUNDS, threads)?.settings;
    let best = misfit_with(&settings)?;
    for parameter in
        parameters.iter().filter(|parameter| key_path::get(config.tree(), &parameter.key).is_none())
    {
        let mut others =
            settings.iter().filter(|setting| setting.key != parameter.key).cloned().collect_vec();
        let mut is_needless = misfit_with(&others)? < best * LEAST_GAIN;
        if !is_needless {
            // Costs can stand in for each other, as a copy does for a reduction.
            let without = config.clone().with(&others)?;
            let mut rest = candidates(&without, &curves, settled);
            rest.retain(|kept| others.iter().any(|setting| setting.key == kept.key));
            if !rest.is_empty() {
                others = fit(&without, &curves, &rest, ROUNDS_TO_MAKE_UP, threads)?.settings;
                is_needless = misfit_with(&others)? < best * LEAST_GAIN;
            }
        }
        if is_needless {
            settings = others;
        }
    }
    Ok(if best < start { settings } else { Vec::new() })
}

fn thinned(curve: &Curve) -> Curve {
    let (mut curve, ranks) = (curve.clone(), u64::from(curve.ranks.unwrap_or_default()));
    let sizes = curve.microseconds.len();
    if sizes > FEWEST_SIZES && (ranks * ranks).saturating_mul(sizes as u64) > AFFORDABLE {
        curve.microseconds =
            curve.microseconds.into_iter().rev().step_by(sizes.div_ceil(FEWEST_SIZES)).collect();
    }
    curve
}

fn gpu_costs(config: &Document, key: &str) -> Vec<Parameter> {
    match key_path::get(config.tree(), key) {
        Some(Value::Object(map)) => {
            map.keys().flat_map(|name| gpu_costs(config, &key_path::join(key, name))).collect()
        }
        _ if key_path::parts(key).last().is_some_and(|name| GPU_COSTS.contains(&name)) => {
            Vec::from_iter(Parameter::at(config, key))
        }
        _ => Vec::new(),
    }
}

/// With a typical cost to start from, for those that the config does not name.
fn candidates(config: &Document, curves: &[Curve], settled: &[Route]) -> Vec<Parameter> {
    let has = |key: &str| key_path::get(config.tree(), key).is_some();
    let time = |key: &str, nanoseconds: f64| Parameter::time(config, key, nanoseconds / 1e9);
    let rate = |key: &str, gigabytes_per_sec: f64| Parameter::rate(config, key, 1e-9 / gigabytes_per_sec);
    let is_nccl = curves.iter().any(|curve| curve.benchmark == Benchmark::NcclTests);
    let mut parameters = Vec::new();
    let routes = [Some(Route::BetweenNodes), has("machine.node.fabric").then_some(Route::WithinNode)];
    for route in routes.into_iter().flatten().filter(|route| !settled.contains(route)) {
        parameters.push(time(&route.wire(config, "latency"), 300.0));
        parameters.push(rate(&route.wire(config, "bandwidth"), 10.0));
        parameters.extend((!is_nccl).then(|| time(&route.overhead(), 200.0)));
    }
    if is_nccl {
        parameters.extend(gpu_costs(config, "machine.gpu"));
        return parameters;
    }
    parameters.extend([
        time("machine.nic.gap", 50.0),
        time("machine.node.collective_overhead", 100.0),
        time("machine.node.block_overhead", 10.0),
        rate("machine.node.copy", 10.0),
        rate("machine.node.reduce", 5.0),
    ]);
    if key_path::get(config.tree(), "machine.node.fabric.kind").is_some_and(|kind| kind == "shared-memory") {
        parameters.push(rate("machine.node.sockets.memory", 50.0));
    }
    if !settled.contains(&Route::WithinNode) {
        parameters.extend(Parameter::at(config, "machine.node.fabric.receive_bandwidth"));
    }
    if !settled.contains(&Route::BetweenSockets) {
        parameters.extend(Parameter::at(config, "machine.node.sockets.bandwidth"));
    }
    parameters
}

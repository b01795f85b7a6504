//! Names the one thing whose improvement would shorten a step the most.

use itertools::Itertools;
use serde::Serialize;

use super::loads::Loads;
use super::path::CriticalPath;
use crate::network::{Link, LinkId, ModelKind, Vertex};
use crate::report::escape::printable;
use crate::sumi::first_few;

/// A link stands out if its load is this many times that of every other cable of its level.
const STANDS_OUT: f64 = 1.25;
/// A link or a level is named alone if it has this part of the blame that falls on links.
const MOST: f64 = 0.55;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "name", rename_all = "snake_case")]
pub enum Bottleneck {
    /// The step takes no time.
    None,
    Compute,
    Overhead,
    CopyAndReduce,
    Latency,
    NicGap,
    ChannelRate,
    Link(String),
    Level(String),
    /// Links of several levels alike.
    Bandwidth,
}

/// The bottleneck of a path of `messages`, and a sentence that says it.
pub fn verdict(path: &CriticalPath, messages: u32, loads: &Loads<'_>) -> (Bottleneck, String) {
    let (parts, blame) = (path.parts, &path.blame);
    let chain =
        if messages == 1 { "one message".to_owned() } else { format!("a chain of {messages} messages") };
    let plain = |bottleneck, time: f64, what: String| (bottleneck, time, what);
    let candidates = [
        plain(Bottleneck::Compute, parts.compute_ps as f64, "computation".into()),
        plain(
            Bottleneck::Overhead,
            parts.overhead_ps as f64,
            "the overhead that ranks pay for each message and call".into(),
        ),
        plain(
            Bottleneck::CopyAndReduce,
            parts.copy_and_reduce_ps as f64,
            "copying and reducing within ranks".into(),
        ),
        plain(Bottleneck::Latency, parts.latency_ps as f64, format!("the latency of {chain}")),
        plain(Bottleneck::NicGap, blame.gap, "the rate at which a NIC starts messages".into()),
        plain(Bottleneck::ChannelRate, blame.rate_cap, "the rate of a single channel or stream".into()),
    ];
    let on_links = blame.links.iter().map(|(_, time)| time).sum::<f64>();
    let (bottleneck, time, what) = match candidates.into_iter().max_by(|one, other| one.1.total_cmp(&other.1))
    {
        Some(most @ (Bottleneck::Latency, ..)) if most.1 > on_links => {
            long_cable(&blame.latencies, loads).unwrap_or(most)
        }
        Some(most) if most.1 > on_links => most,
        _ if on_links > 0.0 => among_links(&blame.links, on_links, loads),
        _ => return (Bottleneck::None, "This step takes no time.".to_owned()),
    };
    let percent = 100.0 * time / loads.elapsed.0 as f64;
    (bottleneck, printable(&format!("The bottleneck, with {percent:.0}% of the time, is {what}.")))
}

fn are_one_cable(one: &Link<'_>, other: &Link<'_>) -> bool {
    [(one.from, one.to), (one.to, one.from)].contains(&(other.from, other.to))
}

/// The cable that has most of the latency, if the others of its level have far less.
fn long_cable(latencies: &[(LinkId, f64)], loads: &Loads<'_>) -> Option<(Bottleneck, f64, String)> {
    let (machine, &(worst, _)) = (loads.machine, latencies.first()?);
    let (link, total) = (machine.link(worst), latencies.iter().map(|(_, time)| time).sum::<f64>());
    let own = latencies.iter().filter(|(id, _)| are_one_cable(&link, &machine.link(*id)));
    let time = own.map(|(_, time)| time).sum::<f64>();
    let links = (0..machine.link_count()).map(|id| machine.link(id));
    let peers = links.filter(|other| other.class == link.class && !are_one_cable(&link, other));
    let usual = (time > MOST * total).then(|| peers.map(|other| other.latency).max())??;
    (link.latency.0 as f64 > STANDS_OUT * usual.0 as f64).then(|| {
        let name = machine.link_name(worst);
        let what =
            format!("the slow cable {name}, whose latency is {} where others have {usual}", link.latency);
        (Bottleneck::Link(name), time, what)
    })
}

fn among_links(blamed: &[(LinkId, f64)], total: f64, loads: &Loads<'_>) -> (Bottleneck, f64, String) {
    let machine = loads.machine;
    let time_on = |is_meant: &dyn Fn(&Link<'_>) -> bool| -> f64 {
        blamed.iter().filter(|(id, _)| is_meant(&machine.link(*id))).map(|(_, time)| time).sum()
    };
    let (worst, link) = (blamed[0].0, machine.link(blamed[0].0));
    let is_same_cable = |other: &Link<'_>| are_one_cable(&link, other);
    let peers = || loads.used().filter(|(_, other, _)| other.class == link.class && !is_same_cable(other));
    let on_cable = time_on(&is_same_cable);
    if on_cable > MOST * total && peers().all(|(id, ..)| STANDS_OUT * loads.load(id) <= loads.load(worst)) {
        let faster = peers().map(|(_, other, _)| other.bandwidth).find(|&rate| rate > link.bandwidth);
        let name = machine.link_name(worst);
        let what = match faster {
            Some(rate) => format!("the slow cable {name}, at {} where others run at {rate}", link.bandwidth),
            None => format!("{}{}", one_link(&name, &link, loads), shared(worst, "it", loads)),
        };
        return (Bottleneck::Link(name), on_cable, what);
    }

    let levels = blamed.iter().map(|(id, _)| machine.link(*id).class).unique().collect_vec();
    for &level in &levels {
        let time = time_on(&|link| link.class == level);
        if let Some(&(example, _)) = blamed.iter().find(|(id, _)| machine.link(*id).class == level)
            && time > MOST * total
        {
            let (links, name) = (level_of(&machine.link(example)), machine.link_name(example));
            let what = format!("the bandwidth of {links}, such as {name}{}", shared(example, "one", loads));
            return (Bottleneck::Level(level.to_owned()), time, what);
        }
    }
    (
        Bottleneck::Bandwidth,
        total,
        format!("link bandwidth, on the {} links alike", levels.iter().sorted().join(", ")),
    )
}

fn one_link(name: &str, link: &Link<'_>, loads: &Loads<'_>) -> String {
    match (link.from, link.to) {
        (Vertex::Nic(port), _) | (_, Vertex::Nic(port)) => {
            let ranks = loads.machine.ranks_at(port);
            let plural = if ranks.len() == 1 { "" } else { "s" };
            format!("the NIC of rank{plural} {} ({name})", first_few(&ranks, ", "))
        }
        _ => format!("the link {name}"),
    }
}

fn level_of(link: &Link<'_>) -> String {
    match (link.from, link.to) {
        (Vertex::Nic(_), _) | (_, Vertex::Nic(_)) => "the nodes' NICs".to_owned(),
        _ if link.class.starts_with("level-") => format!("the {} uplinks", link.class),
        _ => format!("the {} links", link.class),
    }
}

fn shared(link: LinkId, pronoun: &str, loads: &Loads<'_>) -> String {
    let Link { from, to, .. } = loads.machine.link(link);
    match loads.usage[link as usize].peak_sharing {
        _ if loads.machine.model() == ModelKind::Logp
            && matches!((from, to), (Vertex::Switch(_), Vertex::Switch(_))) =>
        {
            String::new()
        }
        0 | 1 => String::new(),
        most => format!(": up to {most} messages share {pronoun}"),
    }
}

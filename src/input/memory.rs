//! The memory of the computer that runs the simulator, and refusing what cannot fit in it.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use super::InputError;

/// Any host has this much to spare, so smaller runs do not pay for asking.
const SURELY_FREE: u64 = 128 << 20;

/// The memory that this process may use, unless `wanted` is surely there or the system does not say.
pub fn memory_if_scarce(wanted: u64) -> Option<u64> {
    if wanted <= SURELY_FREE {
        return None;
    }
    let number_after = |file: &str, label: &str| -> Option<u64> {
        let text = fs::read_to_string(file).ok()?;
        text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
    };
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let own_group = groups.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or("/");
    let group_limits = Path::new(own_group)
        .ancestors()
        .map(|group| number_after(&format!("/sys/fs/cgroup{}/memory.max", group.display()), ""));
    let limits = [
        number_after("/proc/meminfo", "MemTotal:").map(|kibibytes| kibibytes << 10),
        number_after("/proc/self/limits", "Max address space"),
        number_after("/proc/self/limits", "Max data size"),
    ];
    limits.into_iter().chain(group_limits).flatten().min()
}

/// Refuses `what` if there are fewer bytes than it surely needs.
pub fn check_memory(what: impl Display, needed: u64, remedy: &str) -> Result<(), InputError> {
    let Some(memory) = memory_if_scarce(needed).filter(|&memory| memory < needed) else {
        return Ok(());
    };
    let [needed, memory] = [needed, memory].map(|bytes| bytes as f64 / 1e9);
    let problem = format!("{what} needs at least {needed:.1} GB of memory, and there are {memory:.1} GB");
    Err(InputError::new(problem, remedy))
}

//! An explanation in words and tables, for the terminal and the page.

use indicatif::BinaryBytes;
use itertools::Itertools;

use super::Explanation;
use super::explanation::{LowerBound, PathSummary};
use crate::engine::Time;
use crate::report::Align::{Left, Right};
use crate::report::Columns;
use crate::report::escape::printable;
use crate::simulation::StepResult;

const RANKS_SHOWN: usize = 10;
const LINKS_SHOWN: usize = 3;
const BAR_WIDTH: f64 = 24.0;

impl Explanation {
    pub(super) fn text(&self, step: &StepResult) -> String {
        let facts = self.facts(step).into_iter().map(|(name, fact)| format!("{name:13}  {fact}\n")).collect();
        let mut blocks = vec![parts(self, step.time).to_string(), facts];
        if !self.levels.is_empty() {
            blocks.extend(self.link_tables().map(|table| table.to_string()));
        }
        blocks.push(self.verdict.clone());
        let body = blocks.join("\n");
        let indented =
            body.lines().map(|line| if line.is_empty() { String::new() } else { format!("  {line}") });
        format!("\n{}: {}\n\n{}\n", printable(&step.label.to_string()), step.time, indented.format("\n"))
    }

    /// Short statements, each with its topic.
    pub fn facts(&self, step: &StepResult) -> Vec<(&'static str, String)> {
        let path = &self.critical_path;
        let rules = step
            .collectives
            .iter()
            .map(|used| format!("{} runs {}, by the rule [{}]", used.op, used.choice, used.rule));
        let links = path.links.iter().map(|link| format!("{} ({})", link.name, Time(link.time_ps)));
        let facts = [
            ("critical path", route(path)),
            ("held up on", links.take(LINKS_SHOWN).join(", ")),
            ("lower bound", bound(self.lower_bound, step.time)),
        ];
        let facts = facts.into_iter().chain(rules.unique().map(|rule| ("algorithm", rule)));
        facts.filter(|(_, fact)| !fact.is_empty()).map(|(name, fact)| (name, printable(&fact))).collect()
    }

    pub fn link_tables(&self) -> [Columns; 2] {
        [levels(self), busiest(self)]
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn parts(explanation: &Explanation, whole: Time) -> Columns {
    let mut columns = Columns::new([("part", Left), ("time", Right), ("share", Right), ("", Left)]);
    for (name, time) in explanation.parts.named().into_iter().filter(|&(_, time)| time > Time::ZERO) {
        let share = time.0 as f64 / whole.0 as f64;
        let bar = "█".repeat((share * BAR_WIDTH).round() as usize);
        columns.push([name.to_owned(), time.to_string(), percent(share), bar]);
    }
    columns
}

fn route(path: &PathSummary) -> String {
    let shown = path.ranks.iter().take(RANKS_SHOWN).join(", ");
    let more = path.rank_count.checked_sub(RANKS_SHOWN).filter(|&more| more > 0);
    let more = more.map(|more| format!(" and {more} more")).unwrap_or_default();
    let sampled = if path.sampled { " (a sample)" } else { "" };
    let [messages, ranks] =
        [path.messages as usize, path.rank_count].map(|count| if count == 1 { "" } else { "s" });
    format!(
        "{} message{messages} through rank{ranks} {shown}{more}{sampled}; rank {} ends last",
        path.messages, path.last_rank
    )
}

fn bound(bound: LowerBound, time: Time) -> String {
    if bound.time_ps == 0 {
        return String::new();
    }
    let kinds =
        [("injection", bound.injection_ps), ("bisection", bound.bisection_ps), ("latency", bound.latency_ps)];
    let kinds =
        kinds.iter().filter(|(_, picos)| *picos > 0).map(|&(name, picos)| format!("{name} {}", Time(picos)));
    format!("{}; the step takes {:.2}x the largest", kinds.format(", "), time.0 as f64 / bound.time_ps as f64)
}

fn levels(explanation: &Explanation) -> Columns {
    let header = [("level", Left), ("links used", Right), ("mean load", Right), ("peak load", Right)];
    let mut columns = Columns::new(header);
    for level in &explanation.levels {
        let used = format!("{} of {}", level.links_used, level.links);
        columns.push([level.name.clone(), used, percent(level.mean_load), percent(level.peak_load)]);
    }
    columns
}

fn busiest(explanation: &Explanation) -> Columns {
    let header = [("busiest links", Left), ("bytes", Right), ("load", Right), ("peak sharing", Right)];
    let mut columns = Columns::new(header);
    for link in &explanation.busiest_links {
        let (bytes, sharing) = (BinaryBytes(link.bytes).to_string(), link.peak_sharing.to_string());
        columns.push([link.name.clone(), bytes, percent(link.load), sharing]);
    }
    columns
}

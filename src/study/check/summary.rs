//! A verdict as text, as Markdown and as JUnit XML.

use std::fmt;

use itertools::EitherOrBoth::{Both, Left, Right};
use itertools::Itertools;

use super::baseline::Entry;
use super::compare::{Finding, Verdict};
use crate::engine::Time;
use crate::report::{Align, Columns, escape};

const HEADER: [(&str, Align); 6] = [
    ("config", Align::Left),
    ("step", Align::Left),
    ("old", Align::Right),
    ("new", Align::Right),
    ("change", Align::Right),
    ("also", Align::Left),
];

impl Finding {
    fn cells(&self) -> [String; 6] {
        let time =
            |entry: Option<&Entry>| entry.map_or("-".into(), |entry| entry.measured.time().to_string());
        let (old, new) = self.entries.as_ref().left_and_right();
        let (change, also) = match &self.entries {
            Left(_) => ("vanished".to_owned(), String::new()),
            Right(_) => ("appeared".to_owned(), String::new()),
            Both(old, new) => (change(old.measured.time(), new.measured.time()), differences(old, new)),
        };
        [self.subject.clone(), self.name.clone(), time(old), time(new), change, also]
    }
}

/// As a percentage, or in picoseconds where that would show nothing.
fn change(old: Time, new: Time) -> String {
    let picos = i128::from(new.0) - i128::from(old.0);
    match picos as f64 / old.0 as f64 * 100.0 {
        _ if picos == 0 => "none".to_owned(),
        percent if percent.is_finite() && percent.abs() >= 0.01 => format!("{percent:+.2}%"),
        _ => format!("{picos:+} ps"),
    }
}

fn differences(old: &Entry, new: &Entry) -> String {
    fn differs<T: PartialEq + fmt::Display>(what: &str, old: T, new: T) -> Option<String> {
        (old != new).then(|| format!("{what} {old} -> {new}"))
    }
    let (before, after) = (&old.measured, &new.measured);
    let mean_change = change(before.mean_time(), after.mean_time());
    let mean = differs("mean", before.mean_time(), after.mean_time())
        .filter(|_| mean_change != change(before.time(), after.time()));
    let all = [
        mean.map(|mean| format!("{mean} ({mean_change})")),
        differs("algorithm", &before.algorithm, &after.algorithm),
        differs("messages", before.messages, after.messages),
        differs("bytes", before.bytes, after.bytes),
        differs("ranks", old.ranks, new.ranks),
        differs("repeat", old.repeat, new.repeat),
    ];
    all.into_iter().flatten().join("; ")
}

impl Verdict {
    fn changed(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.holds)
    }

    fn headline(&self) -> String {
        let (changed, all) = (self.changed().count(), self.findings.len());
        let tolerance = format!("{}%", (self.tolerance.0 * 100.0) as f32);
        match changed {
            _ if self.updated => format!("baseline updated: {changed} of {all} steps changed"),
            0 => format!("passed: {all} of {all} steps are within {tolerance} of the baseline"),
            _ => format!("failed: {changed} of {all} steps are not within {tolerance} of the baseline"),
        }
    }

    /// For a pull request or a job summary.
    pub fn markdown(&self) -> String {
        let row = |cells: [String; 6]| format!("| {} |\n", cells.join(" | "));
        let rows = self.changed().map(|finding| row(finding.cells().map(|cell| escape::markdown(&cell))));
        let rule = HEADER.map(|(_, align)| if matches!(align, Align::Left) { "---" } else { "--:" }.into());
        let table = match rows.collect::<String>() {
            rows if rows.is_empty() => rows,
            rows => format!("\n{}{}{rows}", row(HEADER.map(|(title, _)| title.into())), row(rule)),
        };
        format!("### collsim check\n\n**{}**\n{table}", self.headline())
    }

    /// A test suite for each config, and a test case for each step.
    pub fn junit(&self) -> String {
        let has_failed = |finding: &&Finding| !finding.holds && !self.updated;
        let counts = |findings: &[Finding]| {
            format!(r#"tests="{}" failures="{}""#, findings.len(), findings.iter().filter(has_failed).count())
        };
        let case = |finding: &Finding| {
            let [subject, name, old, new, change, also] = finding.cells().map(|cell| escape::xml(&cell));
            let message = format!("{change}: old {old}, new {new}");
            let inside = match has_failed(&finding) {
                true => format!(r#"<failure message="{message}">{message}. {also}</failure>"#),
                false => String::new(),
            };
            format!("    <testcase classname=\"{subject}\" name=\"{name}\">{inside}</testcase>\n")
        };
        let suites = self.findings.chunk_by(|one, other| one.subject == other.subject).map(|findings| {
            let (name, cases) = (escape::xml(&findings[0].subject), findings.iter().map(case).join(""));
            format!("  <testsuite name=\"{name}\" {}>\n{cases}  </testsuite>\n", counts(findings))
        });
        let (counts, suites) = (counts(&self.findings), suites.collect::<String>());
        let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
        format!("{declaration}\n<testsuites name=\"collsim check\" {counts}>\n{suites}</testsuites>\n")
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut columns = Columns::new(HEADER);
        self.changed().for_each(|finding| columns.push(finding.cells()));
        if self.changed().next().is_some() {
            writeln!(f, "{columns}")?;
        }
        writeln!(f, "{}", self.headline())
    }
}

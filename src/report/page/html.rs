//! The one page that reports of runs and of sweeps share. Its script draws what this describes.

use serde::Serialize;
use serde_json::value::RawValue;

use crate::input::{Document, InputError};
use crate::report::escape::xml;
use crate::report::{Chart, Columns};
use crate::simulation::Config;

const MOST_ROWS: usize = 2_000;
const MOST_CONFIG_BYTES: usize = 200_000;

#[derive(Serialize)]
pub struct Page {
    title: String,
    summary: String,
    pub tables: Vec<Columns>,
    pub notes: Vec<String>,
    pub charts: Vec<Chart>,
    /// The sections that explain single steps.
    pub steps: Vec<Box<RawValue>>,
    /// As YAML.
    config: String,
}

impl Page {
    /// A page about `document` that holds nothing yet but its resolved config.
    pub fn new(document: &Document, summary: String) -> Result<Self, InputError> {
        let name = document.name().file_name().unwrap_or_default().to_string_lossy();
        let config = serde_yaml::to_string(&Config::resolved_tree(document)?).expect("YAML gave the tree");
        let (tables, notes, charts, steps) = Default::default();
        Ok(Self { title: format!("collsim: {name}"), summary, tables, notes, charts, steps, config })
    }

    /// Needs no other file and no network.
    pub fn html(mut self) -> String {
        self.shorten();
        // With no `<` in it, nothing in the data can end its element.
        let data = serde_json::to_string(&self).expect("our keys are all text").replace('<', "\\u003c");
        format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
<main><noscript>This report is drawn by its own script; allow that to run.</noscript></main>
<div id="tip" role="tooltip" hidden></div>
<script id="data" type="application/json">{data}</script>
<script type="module">{script}</script>
</html>
"#,
            title = xml(&self.title),
            style = include_str!("page.css"),
            script = [
                include_str!("script/drawing.js"),
                include_str!("script/chart.js"),
                include_str!("script/ranks.js"),
                include_str!("script/topology.js"),
                include_str!("script/page.js"),
            ]
            .concat(),
        )
    }

    fn shorten(&mut self) {
        for table in &mut self.tables {
            if table.truncate(MOST_ROWS) {
                self.notes.push(format!("a table shows its first {MOST_ROWS} rows"));
            }
        }
        let mut room = MOST_ROWS * 4;
        for chart in &mut self.charts {
            chart
                .series
                .retain(|series| room.checked_sub(series.points.len()).map(|left| room = left).is_some());
        }
        // One point compares nothing.
        self.charts.retain(|chart| chart.series.iter().map(|series| series.points.len()).sum::<usize>() > 1);
        if self.config.len() > MOST_CONFIG_BYTES {
            self.config = "# The config is too long to show here.".to_owned();
        }
    }
}

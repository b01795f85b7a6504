//! The computed part of the accuracy page, and its plots.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use super::Score;
use super::sheets::{self, plain};
use crate::input::{Bytes, InputError, read_text, write_file};
use crate::report::{Chart, Series, XAxis, YAxis, draw};
use crate::study::calibrate::Point;

/// What stands above this line is kept.
const MARK: &str = "<!-- `collsim accuracy` writes all that follows. -->";

pub fn write(path: &Path, scores: &[Score<'_>]) -> Result<(), InputError> {
    let old = if path.exists() { read_text(path, Bytes(1 << 20))? } else { String::new() };
    let mut page = format!("{}{MARK}\n", old.split(MARK).next().unwrap_or_default());
    for sheet in sheets::all(scores) {
        page += &format!("\n## {}\n\n{}", sheet.title, sheet.markdown());
    }
    page += "\n## Plots and sources\n\nEach plot has the run of an op on the fewest ranks and that on the most.\n";
    let folder = path.with_extension("");
    fs::create_dir_all(&folder).map_err(|error| InputError::unwritable(&folder, &error))?;
    for score in scores {
        let name = &score.record.name;
        write_file(&folder.join(format!("{name}.svg")), plot(score))?;
        let folder = folder.file_name().unwrap_or_default().display();
        page += &format!(
            "\n### {}\n\n[Measured against predicted](<{folder}/{name}.svg>), from:\n\n",
            plain(name)
        );
        for source in score.record.sources.values() {
            let url =
                source.url.as_deref().map_or("address not recorded".to_owned(), |url| format!("<{url}>"));
            page += &format!("- {}: {url}\n", plain(&source.credit));
        }
    }
    write_file(path, page)
}

fn plot(score: &Score<'_>) -> String {
    let curves = score.points.chunk_by(|one, other| std::ptr::eq(one.curve, other.curve));
    let plain_runs = curves.filter(|points| points.len() > 1 && points[0].curve.algorithm.is_none());
    let ops = plain_runs.into_group_map_by(|points| &points[0].curve.op);
    let chart = |(op, curves): (&String, Vec<&[Point<'_>]>)| {
        let longest = curves.into_iter().sorted_by_key(|points| usize::MAX - points.len());
        let by_ranks =
            longest.unique_by(|points| extent(points)).sorted_by_key(|points| extent(points)).collect_vec();
        let ends = [0, by_ranks.len() - 1].into_iter().dedup().flat_map(|index| series(by_ranks[index]));
        Chart {
            title: format!("{}: {op}", score.record.name),
            x: XAxis::Size,
            y: YAxis::Time,
            series: ends.collect(),
        }
    };
    draw(&ops.into_iter().sorted_by_key(|&(op, _)| op).map(chart).collect_vec())
}

/// The ranks of a run, and whether they are on several nodes.
fn extent(points: &[Point<'_>]) -> (u32, bool) {
    (points[0].curve.ranks.unwrap_or_default(), points[0].curve.ranks_per_node.is_some())
}

fn series(points: &[Point<'_>]) -> [Series; 2] {
    let (ranks, is_spread) = extent(points);
    let line = |what: &str, time: fn(&Point<'_>) -> f64| Series {
        name: format!("{what}, {ranks} ranks{}", if is_spread { " across nodes" } else { "" }),
        points: points.iter().map(|point| (point.size.0 as f64, time(point) / 1e6)).collect(),
    };
    [line("measured", |point| point.measured), line("predicted", |point| point.predicted)]
}

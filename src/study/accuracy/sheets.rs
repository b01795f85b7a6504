//! The tables of errors.

use itertools::Itertools;

use super::Score;
use crate::input::Bytes;
use crate::report::{Align, Columns};
use crate::study::calibrate::{Curve, Point, Statistic, median, percent};

/// Where the medium and the large sizes start.
const NCCL_CLASSES: [Bytes; 2] = [Bytes(16 << 20), Bytes(512 << 20)];
const MPI_CLASSES: [Bytes; 2] = [Bytes(1 << 10), Bytes(64 << 10)];
const WORST_CASES: usize = 8;
/// A choice of algorithm is good if it takes at most this many times as long as the best.
const GOOD_CHOICE: f64 = 1.1;

pub struct Sheet {
    pub title: String,
    header: Vec<(String, Align)>,
    rows: Vec<Vec<String>>,
}

impl Sheet {
    /// Columns of words come first, and then those of figures.
    fn new(title: impl Into<String>, words: &[&str], figures: &[&str], rows: Vec<Vec<String>>) -> Self {
        let column = |align| move |name: &&str| ((*name).to_owned(), align);
        let header = words.iter().map(column(Align::Left)).chain(figures.iter().map(column(Align::Right)));
        Self { title: title.into(), header: header.collect(), rows }
    }

    pub fn text(&self) -> String {
        let mut columns = Columns::new(self.header.iter().map(|(name, align)| (name.as_str(), *align)));
        self.rows.iter().for_each(|row| columns.push(row.iter().cloned()));
        format!("{}\n{columns}", self.title)
    }

    pub fn markdown(&self) -> String {
        let rule =
            |(_, align): &(_, Align)| if matches!(align, Align::Left) { "---" } else { "--:" }.to_owned();
        let top = [
            self.header.iter().map(|(name, _)| name.clone()).collect_vec(),
            self.header.iter().map(rule).collect(),
        ];
        let line = |row: &Vec<String>| format!("| {} |\n", row.iter().map(|cell| plain(cell)).format(" | "));
        top.iter().chain(&self.rows).map(line).collect()
    }
}

/// Text that Markdown takes for nothing but text.
pub fn plain(text: &str) -> String {
    let escape = |c: char| if "\\|<[*".contains(c) { format!("\\{c}") } else { c.to_string() };
    text.replace(char::is_control, " ").chars().map(escape).collect()
}

/// Those that have something to show.
pub fn all(scores: &[Score<'_>]) -> Vec<Sheet> {
    let (nccl, mpi) = scores.iter().partition(|score| score.is_nccl());
    let families = [
        Family { name: "NCCL", classes: NCCL_CLASSES, scores: nccl },
        Family { name: "MPI", classes: MPI_CLASSES, scores: mpi },
    ];
    let by_machine = families.iter().map(Family::by_machine);
    let details = families.iter().flat_map(|family| [family.by_op(), family.worst()]);
    by_machine
        .chain([pingpongs(scores), choices(scores)])
        .chain(details)
        .filter(|sheet| !sheet.rows.is_empty())
        .collect()
}

/// Machines that are measured alike.
struct Family<'a> {
    name: &'static str,
    classes: [Bytes; 2],
    scores: Vec<&'a Score<'a>>,
}

impl Family<'_> {
    fn class_of(&self, point: &Point<'_>) -> usize {
        self.classes.iter().filter(|&&start| point.size >= start).count()
    }

    fn class_names(&self) -> [String; 3] {
        let [medium, large] = self.classes;
        [format!("below {medium}"), format!("{medium} to {large}"), format!("from {large}")]
    }

    fn errors(&self, title: &str, words: &[&str], rows: Vec<(Vec<&str>, Vec<&Point<'_>>)>) -> Sheet {
        let row = |(words, points): (Vec<&str>, Vec<&Point<'_>>)| {
            let among = |wanted: &dyn Fn(&Point<'_>) -> bool| {
                percent(median(points.iter().filter(|point| wanted(point)).map(|point| point.error())))
            };
            let classes = (0..3).map(|class| among(&|point| self.class_of(point) == class));
            let figures = [points.len().to_string(), among(&|_| true)].into_iter().chain(classes);
            words
                .into_iter()
                .map(str::to_owned)
                .chain(figures)
                .chain([among(&|point| point.curve.held_out)])
                .collect()
        };
        let [small, medium, large] = self.class_names();
        let figures = ["points", "all sizes", &small, &medium, &large, "held out"];
        let rows = rows.into_iter().filter(|(_, points)| !points.is_empty()).map(row).collect();
        Sheet::new(format!("{} {title}", self.name), words, &figures, rows)
    }

    fn by_machine(&self) -> Sheet {
        let mut rows = Vec::new();
        for score in &self.scores {
            let points = score.points.iter().filter(|point| point.curve.op != "pingpong");
            rows.push((vec![score.record.name.as_str()], points.collect_vec()));
        }
        if rows.len() > 1 {
            rows.push((vec!["all"], rows.iter().flat_map(|(_, points)| points).copied().collect()));
        }
        self.errors("collectives: median error by machine", &["machine"], rows)
    }

    /// Each machine's points, op by op.
    fn ops(&self) -> impl Iterator<Item = (&Score<'_>, &str, Vec<&Point<'_>>)> {
        self.scores.iter().flat_map(|&score| {
            let ops = score.points.iter().into_group_map_by(|point| point.curve.op.as_str());
            ops.into_iter().sorted_by_key(|&(op, _)| op).map(move |(op, points)| (score, op, points))
        })
    }

    fn by_op(&self) -> Sheet {
        let rows = self.ops().map(|(score, op, points)| (vec![score.record.name.as_str(), op], points));
        self.errors("median error by op", &["machine", "op"], rows.collect())
    }

    fn worst(&self) -> Sheet {
        let mut cases = Vec::new();
        for (score, op, points) in self.ops() {
            for (class, name) in self.class_names().into_iter().enumerate() {
                let points = points.iter().filter(|point| self.class_of(point) == class);
                let points =
                    points.sorted_by(|one, other| one.error().total_cmp(&other.error())).collect_vec();
                if let Some(typical) = points.get(points.len() / 2) {
                    let cause = score.record.cause(typical).unwrap_or("not known");
                    let words = [&score.record.name, op, &name, cause].map(str::to_owned);
                    let bias = format!("{:+.0}%", typical.bias() * 100.0);
                    cases.push((typical.error(), words.into_iter().chain([bias]).collect()));
                }
            }
        }
        cases.sort_by(|one, other| other.0.total_cmp(&one.0));
        let rows = cases.into_iter().take(WORST_CASES).map(|(_, row)| row).collect();
        let words = ["machine", "op", "sizes", "likely cause"];
        Sheet::new(format!("{} worst cases", self.name), &words, &["median point"], rows)
    }
}

/// The errors of ping-pongs when each has been given to `calibrate` alone.
fn pingpongs(scores: &[Score<'_>]) -> Sheet {
    let mut rows = Vec::new();
    for score in scores {
        let routes = score.calibrated.iter().into_group_map_by(|(route, _)| *route);
        for (route, curves) in routes.into_iter().sorted_by_key(|(route, _)| *route) {
            let errors = || curves.iter().flat_map(|(_, errors)| errors).copied();
            let medians = curves.iter().filter_map(|(_, errors)| median(errors.iter().copied()));
            let mean = errors().sum::<f64>() / errors().count() as f64;
            let figures = [median(errors()), Some(mean), medians.reduce(f64::max), errors().reduce(f64::max)];
            let words = [score.record.name.clone(), route.to_string(), curves.len().to_string()];
            rows.push(words.into_iter().chain(figures.map(percent)).collect());
        }
    }
    let figures = ["runs", "median", "mean", "worst run's median", "worst point"];
    Sheet::new("Ping-pong: error after `calibrate`", &["machine", "path"], &figures, rows)
}

/// How often the forced algorithm that is predicted to be fastest is good, in runs that differ in
/// nothing else.
fn choices(scores: &[Score<'_>]) -> Sheet {
    let mut rows = Vec::new();
    for score in scores {
        let forced = score.points.iter().filter(|point| point.curve.algorithm.is_some());
        let cases = forced.into_group_map_by(|point| {
            let Curve { op, ranks, ranks_per_node, set, source, statistic, .. } = point.curve;
            (op, ranks, ranks_per_node, set, source, *statistic == Statistic::Mean, point.size)
        });
        let is_good = |points: &Vec<&Point<'_>>| {
            let chosen = points.iter().min_by(|one, other| one.predicted.total_cmp(&other.predicted));
            chosen.is_some_and(|chosen| {
                points.iter().all(|other| chosen.measured <= other.measured * GOOD_CHOICE)
            })
        };
        let verdicts = cases.values().filter(|points| points.len() > 1).map(is_good).collect_vec();
        if !verdicts.is_empty() {
            let good = verdicts.iter().filter(|&&good| good).count() as f64 / verdicts.len() as f64;
            rows.push(vec![score.record.name.clone(), verdicts.len().to_string(), percent(Some(good))]);
        }
    }
    Sheet::new("Choice among forced algorithms", &["machine"], &["cases", "within 10% of the best"], rows)
}

/// Two lines for each curve: what it is, and how far off each of its sizes is predicted, in percent.
pub fn curves(scores: &[Score<'_>]) -> String {
    let mut text = String::new();
    for Score { record, points, .. } in scores {
        for points in points.chunk_by(|one, other| std::ptr::eq(one.curve, other.curve)) {
            let Point { curve, size, measured, .. } = points[0];
            let biases = points.iter().map(|point| format!("{:+4.0}", point.bias() * 100.0)).format(" ");
            let (name, title, source) = (&record.name, curve.title(), &curve.source);
            text += &format!("{name}: {title} ({source}), from {size} in {measured} µs\n  {biases}\n");
        }
    }
    text
}

//! `--plot`: time and bus bandwidth against size.

use super::{Chart, Series, XAxis, YAxis, draw};
use crate::simulation::{Results, StepResult};

/// An SVG image.
pub fn plot(results: &Results) -> String {
    draw(&charts(results))
}

/// Steps with no size get a chart of their own.
pub(super) fn charts(results: &Results) -> [Chart; 3] {
    let context = format!("{} ranks, {} model", results.ranks, results.model);
    let (sized, rest): (Vec<_>, Vec<_>) = results.steps.iter().partition(|step| step.label.total > 0);
    let against_size = |title: &str, y, value: fn(&StepResult) -> Option<f64>| {
        let curve = |steps: &[&StepResult]| Series {
            name: steps[0].label.title(),
            points: steps.iter().filter_map(|step| Some((step.label.size?.0 as f64, value(step)?))).collect(),
        };
        let series = sized.chunk_by(|one, other| one.step == other.step).map(curve).collect();
        Chart { title: format!("{title}: {context}"), x: XAxis::Size, y, series }
    };
    let points = rest.iter().zip(0..).map(|(step, place)| (f64::from(place), step.time.as_secs_f64()));
    let by_step = Chart {
        title: format!("Time of steps with no size: {context}"),
        x: XAxis::Choices("step".to_owned(), rest.iter().map(|step| step.label.to_string()).collect()),
        y: YAxis::Time,
        series: vec![Series { name: String::new(), points: points.collect() }],
    };
    [
        against_size("Time", YAxis::Time, |step| Some(step.time.as_secs_f64())),
        against_size("Bus bandwidth", YAxis::Bandwidth, |step| step.bus_bandwidth),
        by_step,
    ]
}

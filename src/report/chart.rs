//! Line charts, drawn as SVG.

use std::error::Error;

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;
use serde::Serialize;

use super::escape::printable;
use super::scale::Scale;

const WIDTH: u32 = 960;
const HEIGHT: u32 = 400;
const LEGEND_WIDTH: u32 = 280;
const LEGEND_ROW: i32 = 18;
const LEGEND_ROWS: usize = 19;
const FONT: &str = "sans-serif";

/// Okabe and Ito's colours, which readers with any kind of colour blindness can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

#[derive(Serialize)]
pub struct Chart {
    pub title: String,
    pub x: XAxis,
    pub y: YAxis,
    pub series: Vec<Series>,
}

#[derive(Serialize)]
pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

#[derive(Serialize)]
pub enum XAxis {
    /// Bytes, on a logarithmic scale.
    Size,
    /// A title and the names at 0, 1, 2, ...
    Choices(String, Vec<String>),
}

#[derive(Clone, Copy, Serialize)]
pub enum YAxis {
    /// Seconds.
    Time,
    /// Bytes per second, from zero.
    Bandwidth,
}

/// One image with the charts below one another. Those with nothing to show are left out.
pub fn draw(charts: &[Chart]) -> String {
    let charts = charts.iter().filter(|chart| chart.all_points().next().is_some()).collect_vec();
    let (mut svg, rows) = (String::new(), charts.len().max(1));
    let image = SVGBackend::with_string(&mut svg, (WIDTH, HEIGHT * rows as u32)).into_drawing_area();
    let drawn = image.fill(&WHITE).map_err(Into::into).and_then(|()| {
        charts.iter().zip(image.split_evenly((rows, 1))).try_for_each(|(chart, area)| chart.draw(&area))
    });
    drawn.expect("drawing into a string cannot fail");
    drop(image);
    svg
}

impl Chart {
    /// The series' points from left to right, less those that a logarithmic scale has no place for.
    fn shown(&self, series: &Series) -> impl Iterator<Item = (f64, f64)> {
        let has_place = |&(x, y): &(f64, f64)| y > 0.0 && (x > 0.0 || !matches!(self.x, XAxis::Size));
        series.points.iter().copied().filter(has_place).sorted_by(|one, other| one.0.total_cmp(&other.0))
    }

    fn all_points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.series.iter().flat_map(|series| self.shown(series))
    }

    fn draw(&self, area: &Area<'_>) -> Drawn {
        let span = |part: fn((f64, f64)) -> f64| {
            self.all_points().map(part).minmax().into_option().unwrap_or_default()
        };
        let ((first, last), (least, most)) = (span(|(x, _)| x), span(|(_, y)| y));
        let (x_title, x) = match &self.x {
            XAxis::Size => ("size", Scale::sizes(first, last)),
            XAxis::Choices(title, names) => (title.as_str(), Scale::names(names)),
        };
        let (y_title, y) = match self.y {
            YAxis::Time => ("time", Scale::times(least, most)),
            YAxis::Bandwidth => ("GB/s", Scale::from_zero(most, |rate| (rate.round() / 1e9).to_string())),
        };
        let (area, legend) = area.split_horizontally(WIDTH - LEGEND_WIDTH);
        self.draw_legend(&legend)?;
        let (across, up) = (x.place, y.place);
        let mut chart = ChartBuilder::on(&area)
            .caption(printable(&self.title), (FONT, 19))
            .margin(14)
            .x_label_area_size(44)
            .y_label_area_size(84)
            .build_cartesian_2d(x, y)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(RGBColor(225, 225, 225))
            .label_style((FONT, 14))
            .x_desc(printable(x_title))
            .y_desc(y_title)
            .draw()?;
        for (index, series) in self.series.iter().enumerate() {
            let points = self.shown(series).map(|(x, y)| (across(x), up(y))).collect_vec();
            if !series.name.is_empty() {
                chart.draw_series(LineSeries::new(points.clone(), marker(index).stroke_width(2)))?;
            }
            chart.draw_series(points.into_iter().map(|point| Circle::new(point, 4, marker(index))))?;
        }
        Ok(())
    }

    fn draw_legend(&self, area: &Area<'_>) -> Drawn {
        let named = self.series.iter().enumerate().filter(|(_, series)| !series.name.is_empty());
        for ((index, series), row) in named.take(LEGEND_ROWS + 1).zip(2..) {
            let y = row * LEGEND_ROW;
            let name = match index {
                LEGEND_ROWS => format!("and {} more", self.series.len() - LEGEND_ROWS),
                _ => {
                    area.draw(&Circle::new((6, y + 6), 4, marker(index))).map(|()| printable(&series.name))?
                }
            };
            area.draw(&Text::new(name, (16, y), (FONT, 14)))?;
        }
        Ok(())
    }
}

/// Once the colours run out, they come again with hollow markers.
fn marker(index: usize) -> ShapeStyle {
    let filled = (index / COLOURS.len()).is_multiple_of(2);
    ShapeStyle { filled, ..COLOURS[index % COLOURS.len()].stroke_width(1) }
}

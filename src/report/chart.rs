//! Line charts, drawn as SVG.

use std::error::Error;

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use super::escape::printable;
use crate::engine::Time;
use crate::input::Bytes;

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

pub struct Chart {
    pub title: String,
    pub x: XAxis,
    pub y: YAxis,
    pub series: Vec<Series>,
}

pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

pub enum XAxis {
    /// Bytes, on a logarithmic scale.
    Size,
    /// A title and the names at 0, 1, 2, ...
    Choices(String, Vec<String>),
}

#[derive(Clone, Copy)]
pub enum YAxis {
    /// Seconds, on a logarithmic scale.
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
    /// Where the series' points lie, less those that a logarithmic scale has no place for.
    fn positions(&self, series: &Series) -> Vec<(f64, f64)> {
        let place = |&(x, y): &(f64, f64)| (if matches!(self.x, XAxis::Size) { x.log2() } else { x }, y);
        let points = series.points.iter().map(place).filter(|&(x, y)| x.is_finite() && y > 0.0);
        points.sorted_by(|one, other| one.0.total_cmp(&other.0)).collect()
    }

    fn all_points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.series.iter().flat_map(|series| self.positions(series))
    }

    fn draw(&self, area: &Area<'_>) -> Drawn {
        let (least, most) = self.all_points().map(|(_, y)| y).minmax().into_option().unwrap_or((1.0, 1.0));
        let (area, legend) = area.split_horizontally(WIDTH - LEGEND_WIDTH);
        self.draw_legend(&legend)?;
        match self.y {
            YAxis::Time => {
                let decades = 10_f64.powf(least.log10().floor())..10_f64.powf(most.log10().floor() + 1.0);
                let label = |seconds: &f64| Time::from_secs_f64(*seconds).to_string().replace(".000", "");
                self.draw_curves(&area, decades.log_scale(), "time", &label)
            }
            YAxis::Bandwidth => {
                let label = |rate: &f64| (rate.round() / 1e9).to_string();
                self.draw_curves(&area, 0.0..most * 1.05, "GB/s", &label)
            }
        }
    }

    fn draw_curves<Y>(&self, area: &Area<'_>, y: Y, y_title: &str, y_label: &dyn Fn(&f64) -> String) -> Drawn
    where
        Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let (first, last) = self.all_points().map(|(x, _)| x).minmax().into_option().unwrap_or_default();
        let mut chart = ChartBuilder::on(area)
            .caption(printable(&self.title), (FONT, 19))
            .margin(14)
            .x_label_area_size(44)
            .y_label_area_size(72)
            .build_cartesian_2d(first.floor() - 0.5..last.ceil() + 0.5, y)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(RGBColor(225, 225, 225))
            .label_style((FONT, 14))
            .x_desc(self.x.title())
            .x_label_formatter(&|x| self.x.label(*x))
            .y_desc(y_title)
            .y_label_formatter(y_label)
            .draw()?;
        for (index, series) in self.series.iter().enumerate() {
            let points = self.positions(series);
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

impl XAxis {
    fn title(&self) -> String {
        match self {
            Self::Size => "size".to_owned(),
            Self::Choices(title, _) => printable(title),
        }
    }

    fn label(&self, position: f64) -> String {
        match self {
            _ if position < 0.0 || position.fract() != 0.0 => String::new(),
            Self::Size => Bytes(position.exp2() as u64).to_string(),
            Self::Choices(_, names) => {
                names.get(position as usize).map(|name| printable(name)).unwrap_or_default()
            }
        }
    }
}

/// Once the colours run out, they come again with hollow markers.
fn marker(index: usize) -> ShapeStyle {
    let filled = (index / COLOURS.len()).is_multiple_of(2);
    ShapeStyle { filled, ..COLOURS[index % COLOURS.len()].stroke_width(1) }
}

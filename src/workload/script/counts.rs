//! The uneven counts of a v-collective: listed, read from a file, or drawn.

use std::path::PathBuf;
use std::sync::Arc;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::counts_file::{self, Listed};
use crate::input::{Bytes, Fraction, InputError, Shape};

/// One count for all, a list with a count or a row of counts for each rank, or their source.
pub type CountsConfig = Shape<Bytes, Vec<Shape<Bytes, Vec<Bytes>, Bytes>>, CountsSource>;

/// Either a `file`, or a `distribution` with its `mean`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CountsSource {
    /// A table of sizes. In a matrix, the row is the sender and the column the receiver.
    file: Option<PathBuf>,
    distribution: Option<Distribution>,
    /// The mean of the counts that `density` keeps.
    mean: Option<Bytes>,
    /// The share of counts that are kept; the others are zero. All by default.
    density: Option<Fraction>,
    /// How steeply `zipf` falls from the hottest rank on. 1 by default.
    exponent: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Distribution {
    /// Evenly spread between nothing and twice the mean.
    Uniform,
    /// The k-th hottest rank gets a share in proportion to 1/k^exponent.
    Zipf,
}

/// What counts must fit.
#[derive(Clone, Copy)]
pub struct Extent {
    pub ranks: u32,
    /// Whether there is a count for each pair of ranks, rather than for each rank.
    pub pairwise: bool,
    pub element: u64,
    pub seed: u64,
}

/// Bytes for each pair of ranks. Counts for each rank are the row of sender 0.
#[derive(Clone, Debug)]
pub enum Counts {
    Equal(u64),
    /// The same row for every sender.
    Row(Arc<[u64]>),
    Matrix {
        ranks: usize,
        cells: Arc<Vec<u64>>,
    },
    /// Those of some senders and receivers; the others are zero.
    Pairs(Arc<FxHashMap<(u32, u32), u64>>),
    Drawn(Arc<Draw>),
}

/// Counts as a function of the pair, so that a million pairs need no table.
#[derive(Debug)]
pub struct Draw {
    seed: u64,
    density: f64,
    element: u64,
    mean_elements: f64,
    /// For `zipf`, each receiver's multiple of the mean.
    weights: Option<Vec<f64>>,
}

impl Counts {
    pub fn resolve(config: &CountsConfig, extent: Extent) -> Result<Self, InputError> {
        match config {
            Shape::Scalar(count) => Ok(Self::Equal(whole_elements(count.0, extent.element)?)),
            Shape::List(rows) => {
                let rows = rows.iter().map(|row| match row {
                    Shape::Scalar(count) | Shape::Map(count) => vec![count.0],
                    Shape::List(counts) => counts.iter().map(|count| count.0).collect(),
                });
                Self::from_rows(rows.collect(), extent)
            }
            Shape::Map(source) => source.resolve(extent),
        }
    }

    fn from_rows(rows: Vec<Vec<u64>>, extent: Extent) -> Result<Self, InputError> {
        let ranks = extent.ranks as usize;
        let is_list = rows.len() == 1 || rows.iter().all(|row| row.len() == 1);
        let is_square = rows.len() == ranks && rows.iter().all(|row| row.len() == ranks);
        let shape = format!("{} rows of {}", rows.len(), rows.first().map_or(0, Vec::len));
        let ragged = rows.iter().position(|row| row.len() != rows[0].len());
        let cells = rows.concat();
        cells.iter().try_for_each(|&count| whole_elements(count, extent.element).map(drop))?;
        let problem = match ragged {
            _ if is_list && cells.len() == ranks => return Ok(Self::Row(cells.into())),
            _ if is_square && extent.pairwise => {
                return Ok(Self::Matrix { ranks, cells: cells.into() });
            }
            _ if is_list => format!("there are {} counts for {ranks} ranks", cells.len()),
            Some(row) => format!("the rows of senders 0 and {row} differ in length"),
            None => format!("there are {shape} counts for {ranks} ranks"),
        };
        let matrix = if extent.pairwise { format!(" or {ranks} rows of {ranks}") } else { String::new() };
        Err(InputError::new(problem, format!("give a list of {ranks} counts{matrix}, or change `ranks`")))
    }

    fn from_pairs(pairs: FxHashMap<(u32, u32), u64>, extent: Extent) -> Result<Self, InputError> {
        if !extent.pairwise {
            let problem = "the counts are for pairs of ranks, but this op has one for each rank";
            return Err(InputError::new(problem, "give the columns `rank` and `bytes`"));
        }
        pairs.values().try_for_each(|&count| whole_elements(count, extent.element).map(drop))?;
        Ok(Self::Pairs(pairs.into()))
    }

    #[inline]
    pub fn between(&self, from: u32, to: u32) -> u64 {
        match self {
            Self::Equal(count) => *count,
            Self::Row(counts) => counts[to as usize],
            Self::Matrix { ranks, cells } => cells[from as usize * ranks + to as usize],
            Self::Pairs(pairs) => pairs.get(&(from, to)).copied().unwrap_or(0),
            Self::Drawn(draw) => draw.between(from, to),
        }
    }

    /// The mean count, rounded down.
    pub fn mean(&self, extent: Extent) -> u64 {
        let senders = match self {
            Self::Equal(count) => return *count,
            Self::Drawn(draw) if extent.pairwise => return draw.expected(),
            Self::Pairs(pairs) => {
                let sum: u128 = pairs.values().copied().map(u128::from).sum();
                return (sum / u128::from(extent.ranks).pow(2)) as u64;
            }
            Self::Matrix { .. } => extent.ranks,
            _ => 1,
        };
        let pairs = itertools::iproduct!(0..senders, 0..extent.ranks);
        let sum: u128 = pairs.map(|(from, to)| u128::from(self.between(from, to))).sum();
        (sum / u128::from(senders) / u128::from(extent.ranks)) as u64
    }
}

pub fn whole_elements(bytes: u64, element: u64) -> Result<u64, InputError> {
    if bytes.is_multiple_of(element) {
        return Ok(bytes);
    }
    Err(InputError::new(
        format!("{} is not a whole number of {element}-byte elements", Bytes(bytes)),
        format!("give a multiple of {element} B, or `datatype: byte`"),
    ))
}

impl CountsSource {
    fn resolve(&self, extent: Extent) -> Result<Counts, InputError> {
        match self {
            Self { file: Some(file), distribution: None, mean: None, density: None, exponent: None } => {
                let listed =
                    counts_file::read(file, extent.ranks as usize).map_err(|error| error.at_key("file"))?;
                let counts = match listed {
                    Listed::Rows(rows) => Counts::from_rows(rows, extent),
                    Listed::Pairs(pairs) => Counts::from_pairs(pairs, extent),
                };
                counts.map_err(|error| error.in_file(file).at_key("file"))
            }
            Self { file: None, distribution: Some(distribution), mean: Some(mean), .. } => {
                Ok(Counts::Drawn(self.draw(*distribution, mean.0, extent)?.into()))
            }
            _ => Err(InputError::new(
                "the counts need one source",
                "write `{ file: counts.csv }` or `{ distribution: uniform, mean: 64 KiB }`",
            )),
        }
    }

    fn draw(&self, distribution: Distribution, mean: u64, extent: Extent) -> Result<Draw, InputError> {
        let density = self.density.map_or(1.0, |density| density.0);
        if density > 1.0 {
            return Err(InputError::new("more than all counts", "give 100% or less").at_key("density"));
        }
        let mut random = Pcg64Mcg::seed_from_u64(extent.seed);
        let weights = match (distribution, self.exponent.unwrap_or(1.0)) {
            (Distribution::Uniform, _) if self.exponent.is_none() => None,
            (Distribution::Zipf, exponent @ 0.0..) => Some(zipf_weights(extent.ranks, exponent, &mut random)),
            _ => {
                let error =
                    InputError::new("this exponent does not apply", "give 0 or more, with `zipf` only");
                return Err(error.at_key("exponent"));
            }
        };
        let mean_elements = mean as f64 / extent.element as f64;
        Ok(Draw { seed: random.random(), density, element: extent.element, mean_elements, weights })
    }
}

/// Weights with a mean of 1, shuffled so that the hot ranks do not share a switch.
fn zipf_weights(ranks: u32, exponent: f64, random: &mut Pcg64Mcg) -> Vec<f64> {
    let mut weights: Vec<f64> = (1..=ranks).map(|place| f64::from(place).powf(-exponent)).collect();
    let mean = weights.iter().sum::<f64>() / f64::from(ranks);
    weights.iter_mut().for_each(|weight| *weight /= mean);
    weights.shuffle(random);
    weights
}

impl Draw {
    fn between(&self, from: u32, to: u32) -> u64 {
        let mut random = Pcg64Mcg::seed_from_u64(self.seed ^ (u64::from(from) << 32 | u64::from(to)));
        if random.random::<f64>() >= self.density {
            return 0;
        }
        let weight = match &self.weights {
            Some(weights) => weights[to as usize],
            None => 2.0 * random.random::<f64>(),
        };
        ((weight * self.mean_elements + 0.5) as u64).saturating_mul(self.element)
    }

    fn expected(&self) -> u64 {
        (self.mean_elements * self.element as f64 * self.density) as u64
    }
}

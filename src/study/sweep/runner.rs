//! Running the points of a grid that its folder does not yet hold.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::journal::{Fingerprints, Journal};
use super::{Grid, Outcome, Row, SweepResults, outcome};
use crate::input::InputError;
use crate::report::Progress;
use crate::simulation::{Seats, Simulation, in_parallel};

/// A grid and the folder that its points are saved in.
pub struct Sweep {
    pub(super) grid: Grid,
    pub(super) folder: PathBuf,
    pub(super) journal: Journal,
    fingerprints: Fingerprints,
}

/// A point that is ready to run.
struct Point {
    simulation: Simulation,
    fingerprint: u64,
}

impl Sweep {
    /// Fails if no point is a valid config, which is what a mistyped key leads to.
    pub fn open(grid: Grid, folder: &Path) -> Result<Self, InputError> {
        let mut sweep = Self::afresh(grid, folder);
        if let Err(error) = sweep.point(0)
            && (1..sweep.grid.points()).all(|point| sweep.point(point).is_err())
        {
            return Err(sweep.grid.locate(error));
        }
        sweep.journal.load()?;
        Ok(sweep)
    }

    /// Without reading what the folder holds.
    pub(super) fn afresh(grid: Grid, folder: &Path) -> Self {
        let (journal, fingerprints) = (Journal::new(folder.join("points")), Fingerprints::new(&grid));
        Self { grid, folder: folder.to_owned(), journal, fingerprints }
    }

    fn point(&self, point: usize) -> Result<Point, InputError> {
        let simulation = Simulation::new(self.grid.document_at(point)?)?;
        Ok(Point { fingerprint: self.fingerprints.of(&self.grid, point, &simulation), simulation })
    }

    /// A point that failed is tried again, since the cause may have been the host's.
    fn settled(&self, point: &Point) -> Option<&[Outcome]> {
        self.journal.get(point.fingerprint).filter(|outcomes| !outcomes.iter().any(Outcome::is_error))
    }

    /// Runs what is still to do on `threads` cores.
    pub fn run(&self, threads: usize) -> Result<SweepResults, InputError> {
        let (rows, ran) = self.run_some(&self.all_points(), threads)?;
        Ok(SweepResults::new(self.grid.axes.clone(), rows, ran))
    }

    /// The rows of `points`, and how many of those had to be run.
    pub(super) fn run_some(&self, points: &[usize], threads: usize) -> Result<(Vec<Row>, usize), InputError> {
        let (seats, ran) = (Seats::new(threads), AtomicUsize::new(0));
        let rows = self.rows(points, threads, |point| {
            if let Some(outcomes) = self.settled(point) {
                return Ok(outcomes.to_vec());
            }
            let outcomes = seats.during(point.simulation.room(threads), || outcome::run(&point.simulation));
            ran.fetch_add(1, Ordering::Relaxed);
            self.journal.save(point.fingerprint, &outcomes).map(|()| outcomes)
        })?;
        Ok((rows, ran.into_inner()))
    }

    /// The points that [`Self::run`] would run.
    pub(super) fn pending(&self) -> Vec<usize> {
        let is_pending = |&point: &usize| self.point(point).is_ok_and(|point| self.settled(&point).is_none());
        (0..self.grid.points()).filter(is_pending).collect()
    }

    /// What has been saved, running nothing. A point that is not there has failed for `reason`.
    pub(super) fn collect(&self, ran: usize, reason: &str) -> Result<SweepResults, InputError> {
        let rows = self.rows(&self.all_points(), 1, |point| {
            let missing = || vec![Outcome::Failed(reason.to_owned()); point.simulation.cases().len()];
            Ok(self.journal.get(point.fingerprint).map_or_else(missing, <[_]>::to_vec))
        })?;
        Ok(SweepResults::new(self.grid.axes.clone(), rows, ran))
    }

    fn all_points(&self) -> Vec<usize> {
        (0..self.grid.points()).collect()
    }

    fn rows(
        &self,
        points: &[usize],
        threads: usize,
        outcomes: impl Fn(&Point) -> Result<Vec<Outcome>, InputError> + Sync,
    ) -> Result<Vec<Row>, InputError> {
        let rows_of = |index: usize| match self.point(index) {
            Ok(point) => Ok(Row::all(index, point.simulation.cases(), outcomes(&point)?)),
            Err(error) => Ok(vec![Row::invalid(index, &error)]),
        };
        let rows = Progress::during(points.len(), "points", |progress| {
            in_parallel(points, threads, |&index| rows_of(index).inspect(|_| progress.advance(1)))
        })?;
        Ok(rows.into_iter().flatten().collect())
    }
}

//! Predicted times, compared with those that a baseline file holds.

mod baseline;
mod compare;
mod guard;
mod summary;

use std::path::{Path, PathBuf};

pub use compare::Verdict;
pub use guard::Guard;

use self::baseline::{Baseline, Entry};
use crate::input::{Fraction, InputError};
use crate::simulation::Results;

/// A comparison under way: predictions are added, and then judged or saved.
pub struct Check {
    path: PathBuf,
    tolerance: Fraction,
    update: bool,
    predicted: Baseline,
}

impl Check {
    /// Fails at once if the baseline is unusable. With `update` it need not exist.
    pub fn new(baseline: &Path, tolerance: Fraction, update: bool) -> Result<Self, InputError> {
        Baseline::read(baseline, update)?;
        Ok(Self { path: baseline.to_owned(), tolerance, update, predicted: Baseline::default() })
    }

    pub fn add_config(&mut self, config: &Path, results: &Results) -> Result<(), InputError> {
        self.predicted.configs.insert(baseline::name_of(config, &self.path)?, Entry::all(results));
        Ok(())
    }

    fn add_skeleton(&mut self, name: &str, results: &Results) {
        self.predicted.skeletons.insert(name.to_owned(), Entry::all(results));
    }

    /// Compares, and with `update` saves. What was not added is left alone, unless its file has gone.
    pub fn conclude(self) -> Result<Verdict, InputError> {
        // Tests that share a baseline update it at the same time.
        let _lock = self.update.then(|| baseline::lock(&self.path));
        let old = Baseline::read(&self.path, self.update)?;
        let mut new = old.clone();
        if !self.predicted.configs.is_empty() {
            new.configs.retain(|name, _| self.path.with_file_name(name).exists());
        }
        let gone = old.configs.keys().filter(|name| !new.configs.contains_key(*name));
        let mut verdict = Verdict::new(self.tolerance, self.update);
        gone.for_each(|name| verdict.compare(name, &old.configs[name], &[]));
        for (before, after, predicted) in [
            (&old.configs, &mut new.configs, self.predicted.configs),
            (&old.skeletons, &mut new.skeletons, self.predicted.skeletons),
        ] {
            for (name, entries) in predicted {
                verdict.compare(&name, before.get(&name).map_or(&[], Vec::as_slice), &entries);
                after.insert(name, entries);
            }
        }
        if self.update {
            new.write(&self.path)?;
        }
        Ok(verdict)
    }
}

//! The progress bar of long runs.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A run shorter than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// Counts finished parts on standard error, if that is a terminal.
pub struct Progress(ProgressBar);

impl Progress {
    /// Runs `work`, which has `parts` of what `noun` names, and clears the bar afterwards.
    pub fn during<T>(parts: usize, noun: &str, work: impl FnOnce(&Self) -> T) -> T {
        let progress = Self(ProgressBar::with_draw_target(Some(parts as u64), ProgressDrawTarget::hidden()));
        if !stderr().is_terminal() {
            return work(&progress);
        }
        let (working, ended) = channel::<()>();
        thread::scope(|scope| {
            let progress = &progress;
            scope.spawn(move || {
                let still_works = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                if still_works(PATIENCE) {
                    progress.reveal(noun);
                    while still_works(REDRAW) {
                        progress.0.tick();
                    }
                    progress.0.finish_and_clear();
                }
            });
            let _working = working;
            work(progress)
        })
    }

    pub fn advance(&self, parts: usize) {
        self.0.inc(parts as u64);
    }

    fn reveal(&self, noun: &str) {
        let style = ProgressStyle::with_template("{spinner} {elapsed} [{bar:30}] {pos}/{len} {msg}");
        self.0.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "));
        self.0.set_message(noun.to_owned());
        self.0.set_draw_target(ProgressDrawTarget::stderr());
    }
}

//! The table of several jobs that ran at once.

use super::Align::{Left, Right};
use super::{Columns, bandwidth};
use crate::workload::{JobFigures, JobResult};

pub(super) fn job_columns(jobs: &[JobResult]) -> Columns {
    let titles =
        ["ranks", "start", "time", "alone", "slowdown", "traffic a rank"].map(|title| (title, Right));
    let mut columns = Columns::new([("job", Left)].into_iter().chain(titles));
    for job in jobs {
        let figures = match job.figures {
            JobFigures::Workload { alone, slowdown } => {
                [alone.to_string(), format!("{slowdown:.2}x"), String::new()]
            }
            JobFigures::Traffic { rate } => [String::new(), String::new(), bandwidth(rate)],
        };
        let cells = [job.name.clone(), job.ranks.to_string(), job.start.to_string(), job.time.to_string()];
        columns.push(cells.into_iter().chain(figures));
    }
    columns
}

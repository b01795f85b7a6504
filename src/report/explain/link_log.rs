//! `--links`: what each link carried in each step, as rows of CSV.

use std::path::Path;

use super::loads::Loads;
use crate::input::{InputError, OutputFile};
use crate::report::escape::cell;
use crate::workload::Label;

const HEADER: [&str; 10] =
    ["step", "size", "link", "name", "level", "bytes", "messages", "busy_ps", "load", "peak_sharing"];

pub struct LinkLog(csv::Writer<OutputFile>);

impl LinkLog {
    pub fn create(path: &Path) -> Result<Self, InputError> {
        let mut log = Self(csv::Writer::from_writer(OutputFile::create(path)?));
        log.write(HEADER)?;
        Ok(log)
    }

    /// Links that carried nothing get no row.
    pub(super) fn add(&mut self, label: &Label, loads: &Loads<'_>) -> Result<(), InputError> {
        let (step, size) = (label.title(), label.size.unwrap_or_default().0);
        loads.used().try_for_each(|(id, link, usage)| {
            let (name, load) = (loads.machine.link_name(id), (loads.load(id) * 1e4).round() / 1e4);
            let figures = (usage.bytes, usage.transfers, usage.busy.0, load, usage.peak_sharing);
            self.write((cell(&step), size, id, cell(&name), cell(link.class), figures))
        })
    }

    fn write(&mut self, row: impl serde::Serialize) -> Result<(), InputError> {
        self.0.serialize(row).map_err(|error| self.0.get_ref().failure(&error.into()))
    }

    pub(super) fn commit(mut self) -> Result<(), InputError> {
        self.0.flush().map_err(|error| self.0.get_ref().failure(&error))?;
        self.0.into_inner().expect("nothing is left to write").commit()
    }
}

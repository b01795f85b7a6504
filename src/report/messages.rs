//! `--messages`: every message, as a row of CSV.

use std::path::Path;

use crate::engine::{TaskId, Time};
use crate::input::{InputError, OutputFile};
use crate::network::Rank;
use crate::simulation::{Case, Recorder, Results, Simulation, StepResult};
use crate::sumi::Blocks;
use crate::sumi::observer::{Event, EventKind, Interests, Observer};

const HEADER: [&str; 5] = ["start_ps", "end_ps", "source", "destination", "bytes"];

/// Writes each message as it arrives, so memory follows what is in flight.
pub struct MessageLog {
    rows: csv::Writer<OutputFile>,
    case_start: Time,
    /// By message id.
    in_flight: Vec<Option<Flight>>,
    failure: Option<InputError>,
}

#[derive(Clone, Copy)]
struct Flight {
    start: Time,
    source: Rank,
    destination: Rank,
    bytes: u64,
    copies: u32,
}

impl MessageLog {
    pub fn create(path: &Path) -> Result<Self, InputError> {
        let rows = csv::Writer::from_writer(OutputFile::create(path)?);
        let mut log = Self { rows, case_start: Time::ZERO, in_flight: Vec::new(), failure: None };
        log.write(HEADER);
        Ok(log)
    }

    fn write(&mut self, row: impl serde::Serialize) {
        if self.failure.is_none() {
            self.failure =
                self.rows.serialize(row).err().map(|error| self.rows.get_ref().failure(&error.into()));
        }
    }

    fn flight(&mut self, message: u32) -> &mut Option<Flight> {
        let index = message as usize;
        self.in_flight.resize(self.in_flight.len().max(index + 1), None);
        &mut self.in_flight[index]
    }
}

impl Observer for MessageLog {
    fn observe(&mut self, at: Time, _: TaskId, event: &Event<'_>) {
        let now = self.case_start + at;
        match *event {
            Event::Sent { message, info, .. } => {
                let (source, destination) = (info.ends.0.rank(), info.ends.1.rank());
                *self.flight(message) = info.counted.then_some(Flight {
                    start: now,
                    source,
                    destination,
                    bytes: info.bytes,
                    copies: info.copies,
                });
            }
            Event::Started { message } => {
                self.flight(message).iter_mut().for_each(|flight| flight.start = now)
            }
            Event::Arrived { message } => {
                if let Some(Flight { start, source, destination, bytes, copies }) =
                    self.flight(message).take()
                {
                    let shares = Blocks::split(bytes, 1, copies);
                    (0..copies)
                        .for_each(|copy| self.write((start.0, now.0, source, destination, shares.len(copy))));
                }
            }
            _ => {}
        }
    }

    fn interests(&self) -> Interests {
        Interests::of(&[EventKind::Sent, EventKind::Started, EventKind::Arrived])
    }
}

impl Recorder for MessageLog {
    fn begin(&mut self, _: &Case, start: Time) -> Result<(), InputError> {
        self.case_start = start;
        Ok(())
    }

    fn end(&mut self, _: &Case, _: &mut StepResult) -> Result<(), InputError> {
        self.failure.take().map_or(Ok(()), Err)
    }

    fn finish(mut self: Box<Self>, _: &Simulation, _: &Results) -> Result<String, InputError> {
        self.rows.flush().map_err(|error| self.rows.get_ref().failure(&error))?;
        self.rows.into_inner().expect("nothing is left to write").commit().map(|()| String::new())
    }
}

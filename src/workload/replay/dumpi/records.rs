//! The bytes of one rank's file. All integers are big-endian.

use std::path::Path;
use std::sync::Arc;

use super::layouts::CALLS;
use crate::engine::Time;
use crate::input::InputError;
use crate::workload::replay::shortfalls::{Lack, Shortfalls};
use crate::workload::replay::window::{Window, at_offset, damaged, file_length};

const MAGIC: u64 = u64::from_be_bytes(*b"\xff\xaa\xddDUMPI");
const FOOTER_MAGIC: u64 = 0xf007_fee7;
const INDEX_BYTES: u64 = 64;
/// Fields changed within version 0.6, and the sizes of datatypes came with 0.7.
const VERSIONS: std::ops::RangeInclusive<[u8; 2]> = [0, 7]..=[13, 255];
/// The footer counts the calls of this many functions.
const COUNTED_CALLS: usize = 291;

const HAS_STATUSES: u8 = 0b11;
const HAS_CPU_TIME: u8 = 1 << 2;
const HAS_WALL_TIME: u8 = 1 << 3;
const HAS_THREAD: u8 = 1 << 6;
const HAS_COUNTERS: u8 = 1 << 7;

const STATUS_BYTES: usize = 14;
/// Seconds are stored in 16 bits.
const CLOCK_PERIOD_NS: u64 = 65_536_000_000_000;

/// One call.
#[derive(Default)]
pub struct Record {
    pub name: &'static str,
    /// The time since the end of the call before.
    pub gap: Time,
    /// Its single arguments, in order; zero for those that only a root has.
    pub scalars: Vec<i32>,
    /// Its lists, in order. A list of lists is flattened.
    pub lists: Vec<Vec<i32>>,
    /// The source in its first status, if it has any.
    pub source: Option<i32>,
}

pub struct Records {
    window: Window,
    /// Of the record last read.
    offset: u64,
    last_stop_ns: Option<u64>,
}

impl Records {
    /// Also gives the size of each datatype, and adds the calls that DUMPI was told to leave out.
    pub fn open(
        path: &Path,
        version: Option<u8>,
        shortfalls: &mut Shortfalls,
    ) -> Result<(Self, Vec<u64>), InputError> {
        let (length, path) = (file_length(path)?, Arc::<Path>::from(path));
        let section = |start: u64| Window::new(path.clone(), start.min(length)..length);
        let index_start = length.saturating_sub(INDEX_BYTES);
        let mut index = section(index_start);
        for window in [&mut section(0), &mut index] {
            expect(window, MAGIC, "DUMPI's mark is missing")?;
        }
        let mut offsets = [0; 7];
        for offset in &mut offsets {
            *offset = u64::from_be_bytes(index.take_array()?);
            if *offset >= index_start {
                return Err(damaged(&path, index.offset() - 8, "the index points past the end"));
            }
        }
        let [sizes, _addresses, _counters, header, body, footer, _keys] = offsets;
        check_version(section(header).take_array()?, version).map_err(|e| at_offset(e, &path, header))?;
        if footer > 0 {
            count_unrecorded(section(footer), shortfalls)?;
        }
        let mut type_sizes = Vec::new();
        if sizes > 0 {
            list(&mut section(sizes), b"i", &mut type_sizes)?;
        }
        // The body begins with two clock offsets, which no difference of times needs.
        let window = Window::new(path.clone(), (body + 8).min(index_start)..index_start);
        let type_sizes = type_sizes.into_iter().map(|size| size.max(0) as u64).collect();
        Ok((Self { window, offset: body, last_stop_ns: None }, type_sizes))
    }

    /// False at the end of the stream.
    pub fn next(&mut self, record: &mut Record) -> Result<bool, InputError> {
        self.offset = self.window.offset();
        let number = u16::from_be_bytes(self.window.take_array()?);
        let (name, layout) = match CALLS.get(usize::from(number)) {
            Some(&("END_OF_STREAM", _)) => return Ok(false),
            None | Some(&("ALL_FUNCTIONS", _)) => {
                return Err(damaged(self.window.path(), self.offset, format!("{number} is not a call")));
            }
            Some(&call) => call,
        };
        let [mask] = self.window.take_array()?;
        self.window.take(if mask & HAS_THREAD != 0 { 2 } else { 0 })?;
        let mut times = None;
        for _ in [HAS_CPU_TIME, HAS_WALL_TIME].iter().filter(|&clock| mask & clock != 0) {
            times = Some((self.instant()?, self.instant()?));
        }
        if mask & HAS_COUNTERS != 0 {
            let [counters] = self.window.take_array()?;
            self.window.take(16 * usize::from(counters))?;
        }
        // The program's own functions, if it was instrumented, are part of its computation.
        let gap = times.filter(|_| name.starts_with("MPI")).map(|(start, stop)| self.gap(start, stop));
        (record.name, record.gap) = (name, gap.unwrap_or_default());
        self.arguments(layout.as_bytes(), mask, record).map(|()| true)
    }

    pub fn locate(&self, error: InputError) -> InputError {
        at_offset(error, self.window.path(), self.offset)
    }

    fn instant(&mut self) -> Result<u64, InputError> {
        let seconds = u16::from_be_bytes(self.window.take_array()?);
        let nanoseconds = u32::from_be_bytes(self.window.take_array()?);
        Ok((u64::from(seconds) * 1_000_000_000 + u64::from(nanoseconds)) % CLOCK_PERIOD_NS)
    }

    /// Calls of two threads can overlap, which leaves no gap.
    fn gap(&mut self, start: u64, stop: u64) -> Time {
        let since = self.last_stop_ns.replace(stop).unwrap_or(start);
        let gap = (start + CLOCK_PERIOD_NS - since) % CLOCK_PERIOD_NS;
        Time::nanos(if gap < CLOCK_PERIOD_NS / 2 { gap } else { 0 })
    }

    fn arguments(&mut self, layout: &[u8], mask: u8, record: &mut Record) -> Result<(), InputError> {
        record.scalars.clear();
        record.lists.clear();
        record.source = None;
        let (mut me, mut root) = (0, 0);
        for field in layout.split_inclusive(u8::is_ascii_alphabetic) {
            let (is_there, field) = field.strip_prefix(b"?").map_or((true, field), |rest| (me == root, rest));
            match field {
                b"s" if mask & HAS_STATUSES == 0 => {}
                b"s" => {
                    let count = length(&mut self.window)?;
                    let statuses = self.window.take(count * STATUS_BYTES)?;
                    record.source = statuses.get(4..8).map(big_endian);
                }
                [b'*', item @ ..] => {
                    let mut items = Vec::new();
                    if is_there {
                        list(&mut self.window, item, &mut items)?;
                    }
                    record.lists.push(items);
                }
                _ => {
                    let value = if is_there { big_endian(self.window.take(width(field))?) } else { 0 };
                    record.scalars.push(value);
                    match field {
                        b"m" => me = value,
                        b"r" => root = value,
                        _ => {}
                    }
                }
            }
        }
        Ok(())
    }
}

fn width(field: &[u8]) -> usize {
    match field {
        b"b" => 1,
        b"h" => 2,
        b"l" => 8,
        _ => 4,
    }
}

fn big_endian(bytes: &[u8]) -> i32 {
    bytes.iter().fold(0, |value, &byte| value << 8 | i32::from(byte))
}

/// A negative length is an empty list.
fn length(window: &mut Window) -> Result<usize, InputError> {
    Ok(i32::from_be_bytes(window.take_array()?).max(0) as usize)
}

fn list(window: &mut Window, item: &[u8], items: &mut Vec<i32>) -> Result<(), InputError> {
    let count = length(window)?;
    match item {
        [b'*', inner @ ..] => (0..count).try_for_each(|_| list(window, inner, items))?,
        _ => items.extend(window.take(count * width(item))?.chunks(width(item)).map(big_endian)),
    }
    Ok(())
}

fn expect(window: &mut Window, magic: u64, problem: &str) -> Result<(), InputError> {
    let offset = window.offset();
    match u64::from_be_bytes(window.take_array()?) == magic {
        true => Ok(()),
        false => Err(damaged(window.path(), offset, problem)),
    }
}

fn check_version([major, minor]: [u8; 2], expected: Option<u8>) -> Result<(), InputError> {
    let problem = format!("the file is from DUMPI {major}.{minor}");
    if !VERSIONS.contains(&[major, minor]) {
        return Err(InputError::new(problem, "record the trace with a DUMPI from 0.7 to 13"));
    }
    match expected {
        Some(expected) if expected != major => Err(InputError::new(
            format!("{problem}, but the .meta file says {expected}"),
            "check that all files are from one trace",
        )),
        _ => Ok(()),
    }
}

fn count_unrecorded(mut footer: Window, shortfalls: &mut Shortfalls) -> Result<(), InputError> {
    expect(&mut footer, FOOTER_MAGIC, "the footer's mark is missing")?;
    footer.take(4 * COUNTED_CALLS)?;
    let left_out = footer.take(4 * (COUNTED_CALLS - 1))?.chunks(4).map(big_endian);
    for (count, (name, _)) in left_out.zip(CALLS.iter()).filter(|&(count, _)| count > 0) {
        shortfalls.add_many(name, Lack::Arguments, count as u64);
    }
    Ok(())
}

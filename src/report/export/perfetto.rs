//! `--perfetto`: Chrome's trace-event JSON, with a process for each rank.

use std::cmp::Reverse;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::engine::{TaskId, Time};
use crate::input::{InputError, OutputFile};
use crate::network::Rank;
use crate::simulation::{Case, Recorder, Results, Simulation, StepResult};
use crate::sumi::Op;
use crate::sumi::observer::{Cause, Event, Observer, Work};

pub struct PerfettoExport {
    file: OutputFile,
    case_start: Time,
    ranks: Vec<Timeline>,
    /// Texts that slices refer to, already quoted as JSON.
    texts: Vec<String>,
    /// The rank and track of each background task.
    tracks: FxHashMap<TaskId, (Rank, u32)>,
    /// The track on which each receive was posted.
    receives: FxHashMap<u32, u32>,
    in_flight: FxHashMap<u32, Transfer>,
    arrows: u64,
    /// The rank whose last slice is a receive, which the overhead that comes next belongs to.
    just_received: Option<Rank>,
}

#[derive(Default)]
struct Timeline {
    slices: Vec<Slice>,
    /// The slices that have yet to end.
    open: Vec<usize>,
    /// For each track but the first, whether a background task has it.
    taken: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Slice {
    start: Time,
    end: Time,
    track: u32,
    what: What,
}

#[derive(Clone, Copy)]
enum What {
    Step { label: usize },
    Call(&'static str),
    Collective { op: Op, algorithm: usize, bytes: u64 },
    Work(Work),
    Send(Transfer),
    Receive(Transfer),
}

#[derive(Clone, Copy)]
struct Transfer {
    arrow: u64,
    from: Rank,
    to: Rank,
    bytes: u64,
}

impl PerfettoExport {
    pub fn create(path: &Path) -> Result<Self, InputError> {
        let (case_start, ranks, texts, tracks, receives, in_flight, arrows, just_received) =
            Default::default();
        let file = OutputFile::create(path)?;
        Ok(Self { file, case_start, ranks, texts, tracks, receives, in_flight, arrows, just_received })
    }

    fn text(&mut self, text: &str) -> usize {
        let quoted = serde_json::Value::from(text).to_string();
        self.texts.iter().rposition(|known| *known == quoted).unwrap_or_else(|| {
            self.texts.push(quoted);
            self.texts.len() - 1
        })
    }

    fn track(&self, rank: Rank, task: TaskId) -> u32 {
        self.tracks.get(&task).filter(|&&(owner, _)| owner == rank).map_or(0, |&(_, track)| track)
    }

    fn add(&mut self, rank: Rank, track: u32, (start, end): (Time, Time), what: What) -> &mut Timeline {
        let timeline = &mut self.ranks[rank as usize];
        timeline.slices.push(Slice { start, end, track, what });
        timeline
    }

    fn open(&mut self, rank: Rank, task: TaskId, now: Time, what: What) {
        let timeline = self.add(rank, self.track(rank, task), (now, now), what);
        timeline.open.push(timeline.slices.len() - 1);
    }

    fn close(&mut self, rank: Rank, task: TaskId, now: Time) {
        let track = self.track(rank, task);
        let Timeline { slices, open, .. } = &mut self.ranks[rank as usize];
        if let Some(innermost) = open.iter().rposition(|&slice| slices[slice].track == track) {
            let slice = &mut slices[open.remove(innermost)];
            slice.end = now.max(slice.start);
        }
    }

    /// A send's slice takes in the overhead that was just paid for it.
    fn send(&mut self, rank: Rank, track: u32, now: Time, transfer: Transfer) {
        let is_its_overhead = |last: &mut Slice| {
            matches!(last.what, What::Work(Work::Overhead)) && (last.end, last.track) == (now, track)
        };
        let start =
            self.ranks[rank as usize].slices.pop_if(is_its_overhead).map_or(now, |overhead| overhead.start);
        self.add(rank, track, (start, now), What::Send(transfer));
    }
}

impl Observer for PerfettoExport {
    fn observe(&mut self, at: Time, task: TaskId, event: &Event<'_>) {
        let (now, just_received) = (self.case_start + at, self.just_received.take());
        match *event {
            Event::CallBegan { rank, name } => self.open(rank, task, now, What::Call(name)),
            Event::CollectiveBegan { rank, call, choice, .. } => {
                let algorithm = self.text(choice.name());
                self.open(rank, task, now, What::Collective { op: call.op, algorithm, bytes: call.size() });
            }
            Event::CallEnded { rank } | Event::CollectiveEnded { rank, .. } => self.close(rank, task, now),
            Event::Worked { rank, work, end, .. } => match self.ranks[rank as usize].slices.last_mut() {
                Some(receive) if just_received == Some(rank) && work == Work::Overhead => {
                    (receive.start, receive.end) = (now, self.case_start + end);
                }
                _ => {
                    _ = self.add(rank, self.track(rank, task), (now, self.case_start + end), What::Work(work))
                }
            },
            Event::Sent { message, info, .. } if info.counted => {
                self.arrows += 1;
                let (from, to) = (info.ends.0.rank(), info.ends.1.rank());
                let transfer = Transfer { arrow: self.arrows, from, to, bytes: info.bytes };
                self.in_flight.insert(message, transfer);
                self.send(from, self.track(from, task), now, transfer);
            }
            Event::Sent { message, .. } => _ = self.in_flight.remove(&message),
            Event::ReceivePosted { rank, request, .. } => {
                _ = self.receives.insert(request, self.track(rank, task))
            }
            Event::Spawned { rank, child, .. } => {
                let taken = &mut self.ranks[rank as usize].taken;
                let free = taken.iter().position(|&taken| !taken).unwrap_or(taken.len());
                taken.resize(taken.len().max(free + 1), true);
                taken[free] = true;
                self.tracks.insert(child, (rank, free as u32 + 1));
            }
            Event::Completed { cause: Cause::Task(_), .. } => {
                if let Some((rank, track)) = self.tracks.remove(&task) {
                    self.ranks[rank as usize].taken[track as usize - 1] = false;
                }
            }
            Event::Completed { request, cause: Cause::Delivered(message), .. } => {
                let track = self.receives.remove(&request).unwrap_or(0);
                if let Some(transfer) = self.in_flight.remove(&message) {
                    self.add(transfer.to, track, (now, now), What::Receive(transfer));
                    self.just_received = Some(transfer.to);
                }
            }
            _ => {}
        }
    }
}

impl Recorder for PerfettoExport {
    fn begin(&mut self, case: &Case, start: Time) -> Result<(), InputError> {
        let (ranks, label) = (case.setup.machine.ranks(), self.text(&case.label.to_string()));
        self.ranks.resize_with(self.ranks.len().max(ranks as usize), Timeline::default);
        self.case_start = start;
        self.tracks.clear();
        for rank in 0..ranks {
            self.ranks[rank as usize].taken.clear();
            self.open(rank, 0, start, What::Step { label });
        }
        Ok(())
    }

    fn end(&mut self, _: &Case, result: &mut StepResult) -> Result<(), InputError> {
        for Timeline { slices, open, .. } in &mut self.ranks {
            for slice in open.drain(..) {
                slices[slice].end = slices[slice].start.max(self.case_start + result.elapsed);
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: &Simulation, _: &Results) -> Result<String, InputError> {
        let Self { file, ranks, texts, .. } = &mut *self;
        write_trace(file, ranks, texts).map_err(|error| file.failure(&error))?;
        self.file.commit().map(|()| String::new())
    }
}

fn write_trace(out: &mut impl Write, ranks: &mut [Timeline], texts: &[String]) -> io::Result<()> {
    write!(out, r#"{{"displayTimeUnit":"ns","traceEvents":["#)?;
    for (rank, Timeline { slices, .. }) in ranks.iter_mut().enumerate() {
        let (comma, head) = (if rank == 0 { "" } else { "," }, format!(r#"{{"ph":"M","pid":{rank},"name""#));
        write!(out, "{comma}\n{head}:\"process_name\",\"tid\":0,\"args\":{{\"name\":\"rank {rank}\"}}}}")?;
        write!(out, ",\n{head}:\"process_sort_index\",\"tid\":0,\"args\":{{\"sort_index\":{rank}}}}}")?;
        slices.sort_by_key(|slice| (slice.track, slice.start, Reverse(slice.end)));
        let mut first_thread = 0;
        for (track, slices) in &slices.iter().chunk_by(|slice| slice.track) {
            let mut rows = Vec::new();
            for slice in slices {
                write_slice(out, rank, first_thread + nest(&mut rows, slice), slice, texts)?;
            }
            for row in 0..rows.len() {
                let name = if track == 0 { "calls".to_owned() } else { format!("background {track}") };
                let (thread, more) = (first_thread + row, if row > 0 { ", overlapping" } else { "" });
                write!(
                    out,
                    ",\n{head}:\"thread_name\",\"tid\":{thread},\"args\":{{\"name\":\"{name}{more}\"}}}}"
                )?;
            }
            first_thread += rows.len();
        }
    }
    writeln!(out, "\n]}}")
}

/// The first row in which `slice` nests. Each row holds the ends of its open slices.
fn nest(rows: &mut Vec<Vec<Time>>, slice: &Slice) -> usize {
    let fits = |ends: &mut Vec<Time>| {
        while ends.pop_if(|end| *end <= slice.start).is_some() {}
        ends.last().is_none_or(|&end| slice.end <= end)
    };
    let row = rows.iter_mut().position(fits).unwrap_or(rows.len());
    rows.resize_with(rows.len().max(row + 1), Vec::new);
    rows[row].push(slice.end);
    row
}

fn write_slice(
    out: &mut impl Write,
    rank: usize,
    thread: usize,
    slice: &Slice,
    texts: &[String],
) -> io::Result<()> {
    // Viewers keep nanoseconds. Rounding both ends, and not the duration, keeps slices nested.
    let [start, end] = [slice.start, slice.end].map(|time| time.0.saturating_add(500) / 1000);
    let (at, duration) = (Micros(start), Micros(end - start));
    write!(out, ",\n{{\"ph\":\"X\",\"pid\":{rank},\"tid\":{thread},\"ts\":{at},\"dur\":{duration},")?;
    match slice.what {
        What::Step { label } => write!(out, r#""cat":"step","name":{}}}"#, texts[label]),
        What::Call(name) => write!(out, r#""cat":"call","name":"{name}"}}"#),
        What::Collective { op, algorithm, bytes } => {
            let algorithm = &texts[algorithm];
            write!(
                out,
                r#""cat":"collective","name":"{op}","args":{{"algorithm":{algorithm},"bytes":{bytes}}}}}"#
            )
        }
        What::Work(work) => write!(out, r#""cat":"work","name":"{}"}}"#, format!("{work:?}").to_lowercase()),
        What::Send(transfer) | What::Receive(transfer) => {
            let Transfer { arrow, from, to, bytes } = transfer;
            let (name, phase) = match slice.what {
                What::Send(_) => ("send", r#""s""#),
                _ => ("receive", r#""f","bp":"e""#),
            };
            writeln!(
                out,
                r#""cat":"message","name":"{name}","args":{{"from":{from},"to":{to},"bytes":{bytes}}}}},"#
            )?;
            write!(out, r#"{{"ph":{phase},"pid":{rank},"tid":{thread},"ts":{at},"id":{arrow},"#)?;
            write!(out, r#""cat":"message","name":"message"}}"#)
        }
    }
}

/// Nanoseconds, written as microseconds.
struct Micros(u64);

impl Display for Micros {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{:03}", self.0 / 1000, self.0 % 1000)
    }
}

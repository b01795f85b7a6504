//! LogGOPSim's GOAL schedules: sends, receives and computations, with dependencies.

mod cursor;
mod labels;

use std::path::Path;

use self::cursor::{Cursor, Expected, Label};
use self::labels::Labels;
use super::form::{MAX_BYTES, MAX_TAG, Operation, Pattern, Program, Programs, WORLD};
use super::graph::{Graph, GraphBuilder, Milestone, Worker};
use super::window::{MOST_TITLES, Window, excerpt};
use crate::engine::Time;
use crate::input::InputError;

/// The length of `rank0{}`, which bounds how many ranks a file can hold.
const SHORTEST_BLOCK: u64 = 7;
const SYNTAX: &str = "a rank's lines read `l1: send 8b to 1 tag 0`, `l2: recv 8b from 1 tag 0`, \
    `l3: calc 100`, `l3 requires l2` or `l3 irequires l1`";

/// Whether `text` is the start of a schedule.
pub fn begins(text: &[u8]) -> bool {
    let starts = |line: &[u8]| {
        [&b"num_ranks"[..], b"//", b"/*"].iter().any(|start| line.trim_ascii_start().starts_with(start))
    };
    text.trim_ascii_start().split(|&byte| byte == b'\n').take(MOST_TITLES).any(starts)
}

/// Reads no further than `num_ranks`.
pub fn ranks(path: &Path) -> Result<u32, InputError> {
    Ok(Parser::run(path, |parser| !parser.graphs.is_empty())?.graphs.len() as u32)
}

pub fn programs(path: &Path, ranks: u32) -> Result<Programs, InputError> {
    let parser = Parser::run(path, |_| false)?;
    let cut_short = |problem: String| {
        let remedy = "the file may be cut short; a rank with nothing to do needs an empty block";
        InputError::new(problem, remedy).in_file(path).at_line(parser.line)
    };
    if parser.graphs.len() != ranks as usize {
        return Err(InputError::new("the file changed while it was read", "run again").in_file(path));
    }
    if let Some(rank) = parser.rank {
        return Err(cut_short(format!("the file ends inside the block of rank {rank}")));
    }
    let program = |(rank, graph): (usize, Option<Graph>)| {
        graph.map(Program::Graph).ok_or_else(|| cut_short(format!("rank {rank} has no block")))
    };
    let programs = parser.graphs.into_iter().enumerate().map(program).collect::<Result<_, _>>()?;
    Ok(Programs { names_all_sources: !parser.has_any_source, ..programs })
}

#[derive(Default)]
struct Parser {
    line: usize,
    most_ranks: u64,
    /// Empty until `num_ranks` is read.
    graphs: Vec<Option<Graph>>,
    /// Whose block is open.
    rank: Option<usize>,
    in_comment: bool,
    has_any_source: bool,
    builder: GraphBuilder,
    labels: Labels,
    /// The rank that has a cycle, and a node that it blocks.
    cycle: Option<(usize, String)>,
}

impl Parser {
    fn run(path: &Path, enough: impl Fn(&Self) -> bool) -> Result<Self, InputError> {
        let mut window = Window::whole(path)?;
        let most_ranks = (window.remaining() / SHORTEST_BLOCK).min(u32::MAX.into());
        let mut parser = Self { line: 1, most_ranks, ..Self::default() };
        while window.remaining() > 0 && !enough(&parser) {
            let text = window.lines()?;
            parser.read(text).map_err(|error| error.in_file(path).at_line(parser.line))?;
        }
        if parser.graphs.is_empty() {
            let error = InputError::new("the schedule is empty", "begin it with `num_ranks N`");
            return Err(error.in_file(path).at_line(parser.line));
        }
        Ok(parser)
    }

    fn read(&mut self, text: &[u8]) -> Result<(), InputError> {
        let mut cursor = Cursor { rest: text };
        if self.in_comment {
            self.comment(&mut cursor);
        }
        loop {
            cursor.skip_blanks();
            let statement = cursor.rest;
            let read = match statement {
                [] => return Ok(()),
                [b'\n', rest @ ..] => {
                    self.line += 1;
                    cursor.rest = rest;
                    continue;
                }
                [b'/' | b'#' | b'}', ..] => self.punctuation(&mut cursor),
                _ if self.rank.is_some() => self.statement(&mut cursor),
                _ => self.heading(&mut cursor),
            };
            if let Err(expected) = read {
                return Err(self.explain(expected, statement));
            }
        }
    }

    #[cold]
    fn explain(&self, Expected(what): Expected, statement: &[u8]) -> InputError {
        if let Some((rank, node)) = &self.cycle {
            let problem = format!("{node} of rank {rank} can never start: it depends on a cycle");
            return InputError::new(problem, "remove one of the dependencies that form the cycle");
        }
        let line = statement.split(|&byte| byte == b'\n').next().unwrap_or_default();
        InputError::new(format!("expected {what} in `{}`", excerpt(line)), SYNTAX)
    }

    #[inline(always)]
    fn punctuation(&mut self, cursor: &mut Cursor) -> Result<(), Expected> {
        if cursor.eat(b"//") || cursor.eat(b"#") {
            cursor.skip_line();
        } else if cursor.eat(b"/*") {
            self.comment(cursor);
        } else {
            cursor.expect(b"}", "`//` or `/*`")?;
            let rank = self.rank.take().ok_or(Expected("`rank N {` before this"))?;
            match self.builder.finish() {
                Ok(graph) => self.graphs[rank] = Some(graph),
                Err(node) => {
                    self.cycle = Some((rank, self.labels.describe(node)));
                    return Err(Expected("no cycle"));
                }
            }
            self.labels.clear();
        }
        Ok(())
    }

    #[inline(always)]
    fn comment(&mut self, cursor: &mut Cursor) {
        let end = memchr::memmem::find(cursor.rest, b"*/");
        self.in_comment = end.is_none();
        let (comment, rest) = cursor.rest.split_at(end.map_or(cursor.rest.len(), |end| end + 2));
        self.line += memchr::memchr_iter(b'\n', comment).count();
        cursor.rest = rest;
    }

    #[inline(always)]
    fn heading(&mut self, cursor: &mut Cursor) -> Result<(), Expected> {
        if self.graphs.is_empty() {
            let what = "at least one rank, and no more than the file has blocks for,";
            let is_title = match cursor.rest.strip_prefix(b"rank") {
                Some(rest) => !rest.trim_ascii_start().first().is_some_and(u8::is_ascii_digit),
                None => !cursor.rest.starts_with(b"num_ranks"),
            };
            if is_title && self.line <= MOST_TITLES {
                cursor.skip_line();
                return Ok(());
            }
            cursor.expect(b"num_ranks", "`num_ranks N` first")?;
            self.graphs = vec![None; cursor.number(self.most_ranks + 1, what)? as usize];
            return if self.graphs.is_empty() { Err(Expected(what)) } else { Ok(()) };
        }
        cursor.expect(b"rank", "`rank N {`")?;
        let rank = self.peer(cursor)? as usize;
        if self.graphs[rank].is_some() {
            return Err(Expected("a rank that has no block yet"));
        }
        self.rank = Some(rank);
        cursor.expect(b"{", "`{`")
    }

    #[inline(always)]
    fn statement(&mut self, cursor: &mut Cursor) -> Result<(), Expected> {
        let start = cursor.rest;
        let label = cursor.label()?;
        if cursor.eat(b":") {
            if !self.labels.define(label, self.builder.len()) {
                return Err(Expected("a label that this rank has not used yet"));
            }
            self.operation(cursor)?;
        } else if cursor.eat(b"requires") {
            self.dependency(label, Milestone::End, cursor)?;
        } else if cursor.eat(b"irequires") {
            self.dependency(label, Milestone::Start, cursor)?;
        } else {
            cursor.rest = start;
            self.operation(cursor)?;
        }
        match cursor.rest {
            [] | [b'\n' | b'/' | b'#' | b'}', ..] => Ok(()),
            _ => Err(Expected("the end of the line")),
        }
    }

    #[inline(always)]
    fn dependency(
        &mut self,
        label: Label,
        milestone: Milestone,
        cursor: &mut Cursor,
    ) -> Result<(), Expected> {
        let nodes = self.labels.find(label).zip(self.labels.find(cursor.label()?));
        let (node, earlier) = nodes.ok_or(Expected("labels that this rank has defined above"))?;
        self.builder.require(node, milestone, earlier);
        Ok(())
    }

    #[inline(always)]
    fn operation(&mut self, cursor: &mut Cursor) -> Result<(), Expected> {
        let operation = if cursor.eat(b"send") {
            let bytes = size(cursor)?;
            cursor.expect(b"to", "`to`")?;
            let to = self.peer(cursor)?;
            let tag = tag(cursor)?.ok_or(Expected("a send's tag to be no wildcard"))?;
            Operation::send(WORLD, to, tag, bytes)
        } else if cursor.eat(b"recv") {
            size(cursor)?;
            cursor.expect(b"from", "`from`")?;
            let from = if cursor.eat(b"-1") { None } else { Some(self.peer(cursor)?) };
            self.has_any_source |= from.is_none();
            Operation::Receive(Pattern { comm: WORLD, from, tag: tag(cursor)? })
        } else {
            cursor.expect(b"calc", "`send`, `recv`, `calc`, `requires` or `irequires`")?;
            Operation::Compute(Time::nanos(cursor.number(u64::MAX, "whole nanoseconds")?))
        };
        self.builder.add(operation, worker(cursor)?);
        Ok(())
    }

    #[inline(always)]
    fn peer(&self, cursor: &mut Cursor) -> Result<u32, Expected> {
        Ok(cursor.number(self.graphs.len() as u64, "a rank below `num_ranks`")? as u32)
    }
}

#[inline(always)]
fn size(cursor: &mut Cursor) -> Result<u64, Expected> {
    let what = "a size such as `8b`, of 1 TiB at most,";
    let bytes = cursor.number(MAX_BYTES + 1, what)?;
    if cursor.eat(b"b") || cursor.eat(b"B") { Ok(bytes) } else { Err(Expected(what)) }
}

/// `None` is the wildcard.
#[inline(always)]
fn tag(cursor: &mut Cursor) -> Result<Option<u32>, Expected> {
    if !cursor.eat(b"tag") {
        return Ok(Some(0));
    }
    if cursor.eat(b"-1") {
        return Ok(None);
    }
    Ok(Some(cursor.number(u64::from(MAX_TAG) + 1, "a tag below 4294967295")? as u32))
}

/// The optional `cpu N` and `nic N`. The machine chooses the NIC.
#[inline(always)]
fn worker(cursor: &mut Cursor) -> Result<Worker, Expected> {
    let worker = if cursor.eat(b"cpu") { cursor.number(256, "a cpu below 256")? } else { 0 };
    if cursor.eat(b"nic") {
        cursor.number(256, "a nic below 256")?;
    }
    Ok(Worker::Lane(worker as u8))
}

//! SimGrid's time-independent traces: lines of `rank action arguments`.

mod actions;
mod arguments;
mod files;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::actions::Decoder;
use self::arguments::split_rank;
pub use self::files::Files;
use self::files::Stretch;
use super::form::{Action, Communicators, Program, Programs, Stream};
use super::window::Window;
use crate::input::InputError;
use crate::network::Rank;

pub fn programs(files: &Files, flops_per_second: f64) -> Programs {
    let mut streams: Vec<(Rank, RankStream)> = Vec::new();
    for stretch in &files.stretches {
        let feed = Rc::new(RefCell::new(Feed::new(stretch)));
        streams.extend(stretch.ranks.iter().map(|member| {
            let decoder = Decoder::new(member.rank, files.ranks, flops_per_second, member.doubles);
            let last_line = member.last_line;
            (member.rank, RankStream { feed: feed.clone(), decoder, line: 0, last_line, has_begun: false })
        }));
    }
    streams.sort_by_key(|&(rank, _)| rank);
    streams.into_iter().map(|(_, stream)| Program::Sequence(Box::new(stream))).collect()
}

/// The lines of a stretch, dealt out to the ranks that share it.
struct Feed {
    window: Window,
    /// The number of the line last read.
    line: usize,
    /// Lines passed on the way to another rank's; `None` if the file is one rank's alone.
    set_aside: Option<FxHashMap<Rank, VecDeque<NumberedLine>>>,
}

type NumberedLine = (usize, Box<[u8]>);

impl Feed {
    fn new(stretch: &Stretch) -> Self {
        let queues = stretch.ranks.iter().map(|member| (member.rank, VecDeque::new()));
        Self {
            window: Window::new(stretch.path.clone(), stretch.bytes.clone()),
            line: stretch.first_line - 1,
            set_aside: stretch.file_is_shared.then(|| queues.collect()),
        }
    }
}

struct RankStream {
    feed: Rc<RefCell<Feed>>,
    decoder: Decoder,
    line: usize,
    last_line: usize,
    has_begun: bool,
}

impl RankStream {
    fn decode_next(&mut self, out: &mut Vec<Action>) -> Result<bool, InputError> {
        let Feed { window, line, set_aside } = &mut *self.feed.borrow_mut();
        let me = self.decoder.rank;
        if let Some((number, text)) = set_aside.as_mut().and_then(|all| all.get_mut(&me)?.pop_front()) {
            self.line = number;
            return self.decoder.decode(&text, out).map(|()| true);
        }
        while *line < self.last_line && window.remaining() > 0 {
            *line += 1;
            self.line = *line;
            let text = window.line()?;
            if !self.has_begun && actions::is_title(text) {
                continue;
            }
            let Some((rank, text)) = split_rank(text)? else { continue };
            self.has_begun = true;
            match set_aside {
                Some(_) if actions::is_bracket(text) => {}
                _ if rank == me => return self.decoder.decode(text, out).map(|()| true),
                Some(all) => all.entry(rank).or_default().push_back((*line, text.into())),
                None => {
                    let problem = format!("this line is rank {rank}'s, but the file is rank {me}'s");
                    return Err(InputError::new(problem, "list one file per rank, in rank order"));
                }
            }
        }
        self.decoder.finish(out).map(|()| false)
    }
}

impl Stream for RankStream {
    fn read(&mut self, _: &dyn Communicators, out: &mut Vec<Action>) -> Result<bool, InputError> {
        self.decode_next(out).map_err(|error| self.locate(error))
    }

    fn locate(&self, error: InputError) -> InputError {
        at_line(error, self.feed.borrow().window.path(), self.line)
    }
}

fn at_line(error: InputError, path: &Path, line: usize) -> InputError {
    error.in_file(path).at_line(line.max(1))
}

//! What each action means.

use super::arguments::{Arguments, words};
use crate::engine::Time;
use crate::input::InputError;
use crate::network::Rank;
use crate::sumi::Op;
use crate::sumi::transport::Protocol;
use crate::workload::replay::form::{
    Action, Collective, Operation, Pattern, RequestId, SCRATCH_REQUEST, Sizes, WORLD,
};
use crate::workload::replay::shortfalls::Lack;
use crate::workload::replay::window::excerpt;

pub const WRONG_VERSION: &str = "the line is cut short, or is for another number of ranks, or is \
    from a SimGrid before 3.20; record the trace again with `smpirun -trace-ti`";

const ANY_TAG: i32 = -444;
const NO_RANK: i32 = -333;
const NULL_PEER: i32 = -666;
/// A wait does not say which non-blocking collective it is for.
const COLLECTIVE_REQUEST: RequestId = SCRATCH_REQUEST - 1;

/// The actions other than collectives. Each may also be written as its MPI function.
const NAMES: [&[u8]; 17] = [
    b"send",
    b"Ssend",
    b"bsend",
    b"isend",
    b"ISsend",
    b"ibsend",
    b"recv",
    b"irecv",
    b"sendRecv",
    b"wait",
    b"test",
    b"waitall",
    b"waitAny",
    b"compute",
    b"sleep",
    b"init",
    b"finalize",
];

/// Actions that SimGrid records without what a replay needs.
const INCOMPLETE: [(&str, Lack); 13] = [
    ("comm_split", Lack::Subgroups),
    ("comm_dup", Lack::Subgroups),
    ("testany", Lack::Request),
    ("testall", Lack::Request),
    ("testsome", Lack::Request),
    ("Startall", Lack::Request),
    ("Start", Lack::Request),
    ("Put", Lack::Support),
    ("Get", Lack::Support),
    ("Accumulate", Lack::Support),
    ("Compare_and_swap", Lack::Support),
    ("Win_", Lack::Support),
    ("IO", Lack::Support),
];

/// Whether a line, less its rank, is `init` or `finalize`.
#[inline]
pub fn is_bracket(text: &[u8]) -> bool {
    matches!(words(text).next(), Some(b"init" | b"MPI_Init" | b"finalize" | b"MPI_Finalize"))
}

/// Whether a line may be a title or a header, and not one of a trace with its rank mistyped.
pub fn is_title(line: &[u8]) -> bool {
    let action = words(line).nth(1).unwrap_or_default();
    line.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
        && !NAMES.contains(&action)
        && collective_named(action).is_none()
}

pub fn never_finalized(rank: Rank) -> InputError {
    InputError::new(
        format!("the trace ends before rank {rank} reaches `finalize`"),
        format!("the file is cut short; if it is whole, end it with `{rank} finalize`"),
    )
}

pub struct Decoder {
    pub rank: Rank,
    ranks: usize,
    flops_per_second: f64,
    default_element: u64,
    unfinished: bool,
}

impl Decoder {
    pub fn new(rank: Rank, ranks: u32, flops_per_second: f64, doubles: bool) -> Self {
        let default_element = if doubles { 8 } else { 1 };
        Self { rank, ranks: ranks as usize, flops_per_second, default_element, unfinished: false }
    }

    /// `text` is a line less its rank.
    pub fn decode(&mut self, text: &[u8], out: &mut Vec<Action>) -> Result<(), InputError> {
        let mut words = words(text);
        let name = words.next().unwrap_or_default();
        let mut arguments = Arguments::new(words, self.default_element);
        self.act(name, &mut arguments, out)?;
        if arguments.lost_type {
            out.push(Action::Lacks { call: "calls with a derived datatype", lack: Lack::TypeSize });
        }
        Ok(())
    }

    fn act(&mut self, name: &[u8], given: &mut Arguments, out: &mut Vec<Action>) -> Result<(), InputError> {
        match name {
            b"send" | b"Ssend" | b"bsend" | b"isend" | b"ISsend" | b"ibsend" => {
                self.send(name, given, out)?
            }
            b"recv" | b"irecv" => self.receive(name == b"irecv", given, out)?,
            b"sendRecv" => send_receive(given, out)?,
            b"wait" => out.push(Action::Wait(self.awaited(given)?)),
            b"test" => out.push(Action::Test(self.awaited(given)?)),
            b"waitall" => out.push(Action::WaitAll),
            b"waitAny" => out.push(Action::WaitAny),
            b"compute" | b"sleep" => {
                given.expect(1, 0, "amount")?;
                let per_second = if name == b"sleep" { 1.0 } else { self.flops_per_second };
                out.push(compute(given.amount(0)? / per_second));
            }
            b"init" => (self.unfinished, self.default_element) = (true, if given.len() > 0 { 8 } else { 1 }),
            b"finalize" => self.unfinished = false,
            b"comm_size" | b"location" => {}
            _ => match name
                .strip_prefix(b"MPI_")
                .and_then(|call| NAMES.iter().find(|name| name.eq_ignore_ascii_case(call)))
            {
                Some(name) => self.act(name, given, out)?,
                None => self.other(name, given, out)?,
            },
        }
        Ok(())
    }

    /// SimGrid ends a replay by waiting for the requests that are left.
    pub fn finish(&self, out: &mut Vec<Action>) -> Result<(), InputError> {
        out.push(Action::WaitAll);
        if self.unfinished { Err(never_finalized(self.rank)) } else { Ok(()) }
    }

    fn send(&self, name: &[u8], given: &mut Arguments, out: &mut Vec<Action>) -> Result<(), InputError> {
        given.expect(3, 1, "destination tag count [type]")?;
        let (peer, tag, element) = (given.integer(0)?, given.integer(1)?, given.element(3)?);
        let Some(to) = destination(peer) else { return Ok(()) };
        let bytes = given.bytes(2, element)?;
        let protocol = if name.ends_with(b"Ssend") { Protocol::Synchronous } else { Protocol::Standard };
        let send = Operation::Send { comm: WORLD, to, tag: tag.max(0) as u32, bytes, protocol };
        match name {
            b"send" | b"Ssend" => out.push(Action::Run(send)),
            b"isend" | b"ISsend" => out.push(Action::Start(send, self.request(self.rank as i32, peer, tag))),
            _ => out.extend(Action::detached(send)),
        }
        Ok(())
    }

    fn receive(&self, immediate: bool, given: &Arguments, out: &mut Vec<Action>) -> Result<(), InputError> {
        given.expect(3, 1, "source tag count [type]")?;
        let (peer, tag) = (given.integer(0)?, given.integer(1)?);
        out.extend(receive(peer, tag).map(|receive| match immediate {
            true => Action::Start(receive, self.request(peer, self.rank as i32, tag)),
            false => Action::Run(receive),
        }));
        Ok(())
    }

    fn awaited(&self, given: &Arguments) -> Result<RequestId, InputError> {
        given.expect(3, 0, "source destination tag")?;
        Ok(match given.integer(2)? {
            tag @ (ANY_TAG | -1..) => self.request(given.integer(0)?, given.integer(1)?, tag),
            _ => COLLECTIVE_REQUEST,
        })
    }

    /// Requests have no names here, only envelopes, and one end of each is this rank.
    fn request(&self, source: i32, destination: i32, tag: i32) -> RequestId {
        let sends = source == self.rank as i32;
        let peer = if sends { destination } else { source };
        let field = |value: i32| (i64::from(value).max(-1) + 1) as u64;
        field(peer) << 33 | field(tag) << 1 | u64::from(sends)
    }

    fn other(&self, name: &[u8], given: &mut Arguments, out: &mut Vec<Action>) -> Result<(), InputError> {
        let blocking_name = name.strip_prefix(b"i").or(name.strip_prefix(b"MPI_I")).unwrap_or(name);
        if let Some(op) = collective_named(blocking_name) {
            let (collective, flops) = self.collective(op, given)?;
            let operation = collective.into();
            out.push(match blocking_name == name {
                true => Action::Run(operation),
                false => Action::Start(operation, COLLECTIVE_REQUEST),
            });
            out.extend((flops > 0.0).then(|| compute(flops / self.flops_per_second)));
            return Ok(());
        }
        let known = INCOMPLETE.iter().find(|(call, _)| name.starts_with(call.as_bytes()));
        let &(call, lack) = known
            .ok_or_else(|| InputError::new(format!("`{}` is not an action", excerpt(name)), WRONG_VERSION))?;
        out.push(Action::Lacks { call, lack });
        Ok(())
    }

    /// The call, and the flops that follow it.
    fn collective(&self, op: Op, given: &mut Arguments) -> Result<(Collective, f64), InputError> {
        let ranks = self.ranks;
        let (mut root, mut flops) = (0, 0.0);
        // Where the count that matters on this rank is, where its type is, and whether it is a list.
        let (count_at, type_at, is_list) = match op {
            Op::Barrier => return Ok((whole_world(op, 0, 1, Sizes::Count(0)), 0.0)),
            Op::Alltoallv => return Ok((self.exchange(given)?, 0.0)),
            Op::Bcast => {
                given.expect(1, 2, "count [root [type]]")?;
                root = given.root(1)?;
                (0, 2, false)
            }
            Op::Reduce => {
                given.expect(2, 2, "count flops [root [type]]")?;
                (root, flops) = (given.root(2)?, given.amount(1)?);
                (0, 3, false)
            }
            Op::Gather | Op::Scatter => {
                given.expect(2, 3, "sent received [root [types]]")?;
                // SimGrid leaves out a receive count of zero.
                let root_at = if given.len() == 4 { 1 } else { 2 };
                root = given.root(root_at)?;
                let receives = (op == Op::Gather) == (root == self.rank);
                if receives && root_at == 2 { (1, 4, false) } else { (0, root_at + 1, false) }
            }
            Op::Allgather | Op::Alltoall => {
                given.expect(2, 2, "sent received [types]")?;
                (0, 2, false)
            }
            Op::Gatherv => {
                given.expect(ranks + 1, 3, "sent received... [root [types]]")?;
                root = given.root(ranks + 1)?;
                if root == self.rank { (1, ranks + 3, true) } else { (0, ranks + 2, false) }
            }
            Op::Scatterv => {
                given.expect(ranks + 1, 3, "sent... received [root [types]]")?;
                root = given.root(ranks + 1)?;
                if root == self.rank { (0, ranks + 2, true) } else { (ranks, ranks + 3, false) }
            }
            Op::Allgatherv => {
                given.expect(ranks + 1, ranks + 2, "sent received... [types] [displacements...]")?;
                let only_displacements = ranks > 2 && given.len() == 2 * ranks + 1;
                (1, if only_displacements { given.len() } else { ranks + 2 }, true)
            }
            Op::ReduceScatter => {
                given.expect(ranks + 1, 1, "received... flops [type]")?;
                flops = given.amount(ranks)?;
                (0, ranks + 1, true)
            }
            _ => {
                given.expect(2, 1, "count flops [type]")?;
                flops = given.amount(1)?;
                (0, 2, false)
            }
        };
        let element = given.element(type_at)?;
        let sizes = match is_list {
            true => Sizes::PerRank(given.byte_list(count_at, ranks, element)?),
            false => Sizes::Count(given.bytes(count_at, element)?),
        };
        Ok((whole_world(op, root, element, sizes), flops))
    }

    fn exchange(&self, given: &mut Arguments) -> Result<Collective, InputError> {
        let ranks = self.ranks;
        given.expect(2 * ranks + 2, 2, "total sent... total received... [types]")?;
        let (sent, received) = (given.element(2 * ranks + 2)?, given.element(2 * ranks + 3)?);
        let sizes = Sizes::Exchange {
            send: given.byte_list(1, ranks, sent)?,
            receive: given.byte_list(ranks + 2, ranks, received)?,
        };
        Ok(whole_world(Op::Alltoallv, 0, sent, sizes))
    }
}

fn collective_named(name: &[u8]) -> Option<Op> {
    let name = str::from_utf8(name).ok()?;
    name.parse().ok().or_else(|| Op::named(name)).filter(|&op| op != Op::ReduceScatterBlock)
}

fn whole_world(op: Op, root: Rank, element: u64, sizes: Sizes) -> Collective {
    Collective::new(op, WORLD, root, element, sizes)
}

fn compute(seconds: f64) -> Action {
    Action::Run(Operation::Compute(Time::from_secs_f64(seconds)))
}

/// The null peer is written as itself or as no rank. Any other negative one is refused as too large.
fn destination(peer: i32) -> Option<Rank> {
    (peer != NULL_PEER && peer != NO_RANK).then_some(peer as Rank)
}

/// Any negative source but the null peer is a wildcard: its spelling varies with the version.
fn receive(peer: i32, tag: i32) -> Option<Operation> {
    let pattern = Pattern { comm: WORLD, from: peer.try_into().ok(), tag: tag.try_into().ok() };
    (peer != NULL_PEER).then_some(Operation::Receive(pattern))
}

/// The line has no tags, and SimGrid replays it with tag 0.
fn send_receive(given: &mut Arguments, out: &mut Vec<Action>) -> Result<(), InputError> {
    given.expect(4, 2, "sent destination received source [types]")?;
    let element = given.element(4)?;
    if let Some(to) = destination(given.integer(1)?) {
        let send = Operation::send(WORLD, to, 0, given.bytes(0, element)?);
        out.push(Action::Start(send, SCRATCH_REQUEST));
    }
    out.extend(receive(given.integer(3)?, 0).map(Action::Run));
    out.push(Action::Wait(SCRATCH_REQUEST));
    Ok(())
}

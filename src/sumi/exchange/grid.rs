//! KaMPIng's grid alltoallv. Each element goes along its sender's row to its receiver's column, and
//! then along that column, so a rank has about 2√p peers in place of p.

use std::cell::{Cell, RefCell};

use itertools::Itertools;

use crate::input::InputError;
use crate::sumi::algorithms::bruck_allgather;
use crate::sumi::{Blocks, Call, Data, Op, Team};

/// A count, and a rank in an envelope, are both an `int`.
pub const COUNT_BYTES: u64 = 4;
/// A colour and a key.
const SPLIT_BYTES: u64 = 8;

#[derive(Clone, Copy)]
struct Grid {
    ranks: u32,
    columns: u32,
}

impl Grid {
    fn new(ranks: u32) -> Self {
        let lower = ranks.isqrt();
        Self { ranks, columns: if ranks >= lower * (lower + 1) { lower + 1 } else { lower } }
    }

    /// A rank of the incomplete last row joins the row numbered as its column, as an extra member.
    fn row_of(self, rank: u32) -> Vec<u32> {
        let in_full_rows = self.ranks / self.columns * self.columns;
        let row = if rank < in_full_rows { rank / self.columns } else { rank % self.columns };
        let extra = Some(in_full_rows + row).filter(|&extra| extra < self.ranks);
        (row * self.columns..(row + 1) * self.columns).chain(extra).collect()
    }

    /// Empty past the last column.
    fn column(self, column: u32) -> impl Iterator<Item = u32> {
        (if column < self.columns { column } else { self.ranks }..self.ranks).step_by(self.columns as usize)
    }
}

/// An element and the ranks that travel with it, laid out as a C++ struct.
#[derive(Clone, Copy)]
struct Envelope {
    element: usize,
    bytes: usize,
}

impl Envelope {
    fn new(element: u32, ranks: usize) -> Self {
        let (alignment, element) = (1 << element.trailing_zeros().clamp(2, 3), element as usize);
        Self { element, bytes: (element.next_multiple_of(4) + 4 * ranks).next_multiple_of(alignment) }
    }

    /// How many it takes to carry `bytes`.
    fn count(self, bytes: u64) -> u64 {
        bytes.div_ceil(self.element as u64)
    }

    fn seal(self, element: &[u8], ranks: &[u32], into: &mut Vec<u8>) {
        let start = into.len();
        into.extend(element);
        into.resize(start + self.element, 0);
        into.extend(bytemuck::cast_slice(ranks));
        into.resize(start + self.bytes, 0);
    }

    /// The source is rank number 0, and the destination rank number 1.
    fn rank(self, sealed: &[u8], number: usize) -> u32 {
        bytemuck::pod_read_unaligned(&sealed[self.element + 4 * number..][..4])
    }

    /// The envelopes of `data`, in a stable order of one of their ranks.
    fn sorted(self, data: &Data, number: usize) -> impl Iterator<Item = &[u8]> {
        data.bytes()
            .unwrap_or_default()
            .chunks_exact(self.bytes)
            .sorted_by_key(|sealed| self.rank(sealed, number))
    }
}

/// Every rank's counts. They tell the rank in the middle what the envelopes would, had they bytes.
struct Senders {
    element: u32,
    blocks: RefCell<Vec<Blocks>>,
}

/// The number of the collective that split the communicator into rows and columns.
#[derive(Default)]
struct FirstUse(Cell<Option<u32>>);

pub async fn grid(team: &Team, call: &Call, data: Data) -> Data {
    let (rank, grid) = (team.rank(), Grid::new(team.size()));
    let senders = team.shared(0, || Senders {
        element: call.element,
        blocks: vec![call.blocks.clone(); grid.ranks as usize].into(),
    });
    senders.blocks.borrow_mut()[rank as usize] = call.blocks.clone();
    split_once(team).await;
    let (row, column) = (grid.row_of(rank), grid.column(rank % grid.columns).collect_vec());
    let [outer, inner] = [2, 1].map(|ranks| Envelope::new(senders.element, ranks));

    let mut sealed = Vec::new();
    for to in (0..grid.columns).filter(|_| data.has_bytes()).flat_map(|column| grid.column(column)) {
        let block = call.blocks.get(&data, to);
        block
            .bytes()
            .unwrap_or_default()
            .chunks(outer.element)
            .for_each(|element| outer.seal(element, &[rank, to], &mut sealed));
    }
    let counts = (0..row.len() as u32)
        .map(|column| grid.column(column).map(|to| outer.count(call.blocks.len(to))).sum());
    let relayed = hop(team, &row, counts.collect(), outer, sealed).await;

    let mut sealed = Vec::new();
    outer
        .sorted(&relayed, 1)
        .for_each(|old| inner.seal(&old[..outer.element], &[outer.rank(old, 0)], &mut sealed));
    let count_for = |&to: &u32| {
        let blocks = senders.blocks.borrow();
        row.iter()
            .filter(|_| !relayed.is_empty())
            .map(|&from| inner.count(blocks[from as usize].len(to)))
            .sum()
    };
    let arrived = hop(team, &column, column.iter().map(count_for).collect(), inner, sealed).await;

    let mut all = Data::sized(call.incoming.total());
    team.copy(all.len());
    for (from, envelopes) in &inner.sorted(&arrived, 0).chunk_by(|sealed| inner.rank(sealed, 0)) {
        let elements = envelopes.flat_map(|sealed| &sealed[..inner.element]).copied();
        team.place(
            &call.incoming,
            &mut all,
            from,
            &elements.take(call.incoming.len(from) as usize).collect_vec().into(),
        );
    }
    all
}

async fn split_once(team: &Team) {
    let first = team.communicator().cached(0, FirstUse::default);
    first.0.set(first.0.get().or(Some(team.sequence())));
    if first.0.get() == Some(team.sequence()) {
        let wishes = Call::uniform(Op::Allgather, team.size(), SPLIT_BYTES);
        for _ in ["rows", "columns"] {
            bruck_allgather(team, &wishes, Data::sized(SPLIT_BYTES)).await;
        }
    }
}

/// Tells each of `members` its count of envelopes, and sends them. Gives those that came.
async fn hop(team: &Team, members: &[u32], counts: Vec<u64>, envelope: Envelope, sealed: Vec<u8>) -> Data {
    let team = team.subteam(members.iter().map(|&member| team.group().rank_at(member)).collect());
    let team = team.expect("a rank is in its own row and column");
    let told = counts
        .iter()
        .flat_map(|&count| u32::try_from(count).unwrap_or_else(|_| too_many(&team, count)).to_ne_bytes());
    let heard =
        team.run(&Call::uniform(Op::Alltoall, team.size(), COUNT_BYTES), told.collect_vec().into()).await;
    let heard: Vec<u32> = bytemuck::pod_collect_to_vec(heard.bytes().unwrap_or_default());
    let in_bytes = |count: u64| count * envelope.bytes as u64;
    let call = Call {
        incoming: Blocks::table(heard.into_iter().map(u64::from).map(in_bytes)),
        ..Call::new(Op::Alltoallv, Blocks::table(counts.into_iter().map(in_bytes)))
    };
    team.copy(call.blocks.total());
    let data = if sealed.is_empty() { Data::sized(call.blocks.total()) } else { sealed.into() };
    team.run(&call, data).await
}

#[cold]
fn too_many(team: &Team, count: u64) -> u32 {
    let problem = format!("`grid` would pass {count} elements at once, more than its counts can hold");
    team.port().fail(InputError::new(problem, "use `dispatch`, or a larger `datatype`").into());
    0
}

//! Posts many receives, then as many sends, and waits for all.

use strum::{VariantArray, VariantNames};

use super::{is_sent, keep_own_block};
use crate::input::{InputError, check_memory};
use crate::sumi::algorithms::{Parameter, Word};
use crate::sumi::transport::Request;
use crate::sumi::{Call, Data, Team};

#[derive(Clone, Copy, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Order {
    Rotated,
    Ascending,
}

impl Word for Order {}

pub const ORDER: Parameter =
    Parameter::word::<Order>("order", "sends go to the ranks 1, 2, ... behind, or to ranks 0, 1, ...")
        .default(Order::Rotated as u64);

/// The least that a message takes from its posting on, with its two requests.
const BYTES_PER_MESSAGE: u64 = 64;

/// Refuses an exchange with `peers` at a time, or for 0 with all, whose messages cannot fit in memory.
pub fn check_room(team: &Team, call: &Call, peers: u32) -> Result<(), InputError> {
    let ranks = team.size();
    // With uneven counts this rank's messages say nothing of the others'.
    if !call.blocks.uniform_len().is_some_and(|len| is_sent(call, len)) {
        return Ok(());
    }
    let messages = u64::from(ranks) * u64::from(if peers == 0 { ranks } else { peers.min(ranks) });
    let what = format_args!("{} on {ranks} ranks, with {messages} messages at once,", call.op);
    check_memory(what, messages * BYTES_PER_MESSAGE, "use fewer ranks, or an algorithm such as `pairwise`")
}

pub async fn linear(team: &Team, call: &Call, data: Data, order: Order) -> Data {
    let mut batch = Batch::new(keep_own_block(team, call, &data));
    let peers = (1..team.size()).map(|step| match order {
        Order::Rotated => (team.before(step), team.after(step)),
        Order::Ascending => [step - u32::from(step <= team.rank()); 2].into(),
    });
    batch.exchange(team, call, &data, peers).await;
    batch.all
}

/// As in MPICH, a rank's own block travels as a message too.
pub async fn scattered(team: &Team, call: &Call, data: Data, peers: u32) -> Data {
    let peers = if peers == 0 { team.size() } else { peers.min(team.size()) };
    let mut batch = Batch::new(Data::sized(call.incoming.total()));
    for first in (0..team.size()).step_by(peers as usize) {
        let steps = first..team.size().min(first + peers);
        batch.exchange(team, call, &data, steps.map(|step| (team.before(step), team.after(step)))).await;
    }
    batch.all
}

/// The result so far, and room for the requests of a batch.
struct Batch {
    all: Data,
    receives: Vec<(u32, Request)>,
    sends: Vec<Request>,
}

impl Batch {
    fn new(all: Data) -> Self {
        Self { all, receives: Vec::new(), sends: Vec::new() }
    }

    /// `peers` gives whom to send to, and whom to receive from.
    async fn exchange(
        &mut self,
        team: &Team,
        call: &Call,
        data: &Data,
        peers: impl Iterator<Item = (u32, u32)> + Clone,
    ) {
        let sources =
            peers.clone().map(|(_, from)| from).filter(|&from| is_sent(call, call.incoming.len(from)));
        self.receives.extend(sources.map(|from| (from, team.irecv(from))));
        let blocks = peers
            .map(|(to, _)| (to, call.blocks.get(data, to)))
            .filter(|(_, block)| is_sent(call, block.len()));
        self.sends.extend(blocks.map(|(to, block)| team.isend(to, block)));
        // The last posted tend to finish last. Once they have, the others wake nobody.
        while let Some((from, receive)) = self.receives.pop() {
            team.place(&call.incoming, &mut self.all, from, &team.wait(receive).await);
        }
        team.wait_all(self.sends.drain(..).rev()).await;
    }
}

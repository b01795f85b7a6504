//! Neighbourhood collectives, which every library runs as one message along each edge.

use itertools::Itertools;

use super::PackedComm;
use crate::sumi::Data;
use crate::sumi::transport::{Protocol, Request};

/// The far end of an edge. The tag tells apart edges that join the same two ranks.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub rank: u32,
    pub tag: u32,
}

impl PackedComm {
    /// Posts all the messages, within a call that the caller has entered. `receives` gives the length
    /// of each block, and the result is those blocks in order.
    pub fn post_neighbours(
        &self,
        sends: impl Iterator<Item = (Neighbour, Data)>,
        receives: impl Iterator<Item = (Neighbour, u64)>,
    ) -> Request {
        let receives =
            receives.map(|(from, bytes)| (self.post_receive(from.rank, from.tag), bytes)).collect_vec();
        let sends =
            sends.map(|(to, data)| self.post_send(to.rank, to.tag, data, Protocol::Standard)).collect_vec();
        let (comm, call) = (self.clone(), self.port().call());
        self.port().spawn(async move {
            let mut blocks = Data::EMPTY;
            for (request, expected) in receives {
                let block = comm.port().wait(request).await;
                if block.data.len() != expected {
                    let (source, sent) = (block.source, block.data.len());
                    comm.fail(format_args!(
                        "{call}: rank {source} sent {sent} B where {expected} B were expected"
                    ));
                }
                blocks.append(&block.data);
            }
            for request in sends {
                comm.port().wait(request).await;
            }
            blocks
        })
    }
}

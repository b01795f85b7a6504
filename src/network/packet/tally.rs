//! What each link has carried, counted packet by packet, since those of a message may part ways.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Packet;
use crate::engine::Time;
use crate::network::model::record_of;
use crate::network::{LinkId, LinkUsage, Machine};

/// A message is on a link while one of its packets waits for the link or crosses it.
pub struct Tally {
    pub links: Vec<LinkUsage>,
    crowds: Vec<Crowd>,
    /// By message: how many of its packets wait at each link that any has reached.
    waiting: Vec<FxHashMap<LinkId, u32>>,
}

#[derive(Clone, Copy, Default)]
struct Crowd {
    waiting_messages: u32,
    /// The message that was sent from last, if it has no more packets waiting, and until when.
    finishing: Option<(u32, Time)>,
}

impl Tally {
    pub fn new(machine: &Machine) -> Self {
        let links = machine.link_count() as usize;
        Self {
            links: vec![LinkUsage::default(); links],
            crowds: vec![Crowd::default(); links],
            waiting: Vec::new(),
        }
    }

    pub fn begin(&mut self, message: u32) {
        record_of(&mut self.waiting, message).clear();
    }

    #[cold]
    pub fn reach(&mut self, now: Time, link: LinkId, packet: &Packet) {
        let (usage, crowd) = (&mut self.links[link as usize], &mut self.crowds[link as usize]);
        let waiting = self.waiting[packet.message as usize].entry(link).or_insert_with(|| {
            usage.transfers += 1;
            0
        });
        if packet.bytes > 0 {
            crowd.waiting_messages += u32::from(*waiting == 0);
            *waiting += 1;
            crowd.finishing.take_if(|&mut (message, until)| message == packet.message || until <= now);
            let sharing = crowd.waiting_messages + u32::from(crowd.finishing.is_some());
            usage.peak_sharing = usage.peak_sharing.max(sharing);
        }
    }

    #[cold]
    pub fn cross(&mut self, during: Range<Time>, link: LinkId, packet: &Packet) {
        let (usage, crowd) = (&mut self.links[link as usize], &mut self.crowds[link as usize]);
        usage.bytes += u64::from(packet.bytes);
        usage.busy += during.end - during.start;
        if let Some(waiting) =
            self.waiting[packet.message as usize].get_mut(&link).filter(|_| packet.bytes > 0)
        {
            *waiting -= 1;
            crowd.waiting_messages -= u32::from(*waiting == 0);
            crowd.finishing = (*waiting == 0).then_some((packet.message, during.end));
        }
    }
}

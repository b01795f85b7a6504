//! One run's traffic: a transfer waits for its lane, then for its NIC's gap, then the model times it.

use std::sync::Arc;

use super::flow::FlowModel;
use super::lanes::Lanes;
use super::logp::LogpModel;
use super::model::Model;
use super::packet::PacketModel;
use super::{LinkUsage, Machine, ModelKind, Notice, Path, Transfer};
use crate::engine::{EventQueue, Time};

pub struct Network {
    machine: Arc<Machine>,
    model: Box<dyn Model>,
    lanes: Lanes,
    /// When each NIC may next start a message. Empty if there is no gap.
    nic_ready: Vec<Time>,
    spaced: EventQueue<Transfer>,
}

impl Network {
    pub fn new(machine: Arc<Machine>) -> Self {
        let model: Box<dyn Model> = match machine.model() {
            ModelKind::Flow => Box::new(FlowModel::new(Arc::clone(&machine))),
            ModelKind::Packet => Box::new(PacketModel::new(Arc::clone(&machine))),
            ModelKind::Logp => Box::new(LogpModel::new(Arc::clone(&machine))),
        };
        let gapped_nics = if machine.gap() == Time::ZERO { 0 } else { machine.ports() };
        Self {
            model,
            lanes: Lanes::new(machine.ranks()),
            nic_ready: vec![Time::ZERO; gapped_nics as usize],
            spaced: EventQueue::default(),
            machine,
        }
    }

    /// Keeps statistics on every link. Call it before the first transfer.
    pub fn record_usage(&mut self) {
        self.model.record_usage();
    }

    /// The path that a transfer took, while usage is recorded and once its last byte has left.
    pub fn path_of(&mut self, transfer: &Transfer) -> Path {
        self.model.path_of(transfer)
    }

    /// Those statistics, by link id; empty unless [`Self::record_usage`] was called.
    pub fn take_usage(&mut self) -> Vec<LinkUsage> {
        self.model.take_usage()
    }

    /// `now` is never earlier than the instant that [`Self::advance`] last returned or, if it
    /// returned none, than its horizon.
    #[inline]
    pub fn send(&mut self, now: Time, transfer: Transfer) {
        if self.lanes.enter(&transfer) {
            self.start_after_gap(now, &transfer);
        }
    }

    /// Runs to the first instant up to `horizon` that has notices, appends them and returns it.
    ///
    /// Call it once all that happens at the present instant has been sent, so that changes batch.
    #[inline]
    pub fn advance(&mut self, horizon: Time, notices: &mut Vec<Notice>) -> Option<Time> {
        let known = notices.len();
        loop {
            let limit = self.spaced.next_time().map_or(horizon, |at| at.min(horizon));
            if let Some(now) = self.model.advance(limit, notices) {
                self.start_successors(now, &notices[known..]);
                return Some(now);
            }
            let (now, transfer) = self.spaced.pop_through(limit)?;
            self.model.start(now, &transfer);
            while let Some((_, transfer)) = self.spaced.pop_through(now) {
                self.model.start(now, &transfer);
            }
        }
    }

    fn start_successors(&mut self, now: Time, notices: &[Notice]) {
        for notice in notices {
            if let Notice::Left { id } = *notice
                && let Some(successor) = self.lanes.leave(id)
            {
                self.start_after_gap(now, &successor);
            }
        }
    }

    #[inline]
    fn start_after_gap(&mut self, now: Time, transfer: &Transfer) {
        if !self.nic_ready.is_empty()
            && let Some(nic) = self.machine.sending_port(transfer.from.rank(), transfer.to.rank())
        {
            let ready = &mut self.nic_ready[nic as usize];
            let start = now.max(*ready);
            *ready = start + self.machine.gap();
            if start > now {
                return self.spaced.push(start, *transfer);
            }
        }
        self.model.start(now, transfer);
    }
}

//! A send outside any collective, which travels as one transfer at the pace of its slots.

use super::connection::{Wire, widen};
use super::protocol::STEPS;
use super::wiring::Wiring;
use crate::sumi::Member;
use crate::sumi::observer::Work;
use crate::sumi::transport::{Outgoing, Protocol};

/// Launches the kernel for `outgoing`, and makes it cost what NCCL's send does. Sends that are
/// posted at one instant are a group, and share a launch.
pub fn launch_send(member: &Member, outgoing: Outgoing) -> Outgoing {
    let Member { port, communicator, .. } = member;
    let (machine, gpu) = (port.machine(), port.machine().gpu());
    let wiring = Wiring::of_group(communicator, &communicator.group, machine);
    let (bytes, is_network) =
        (outgoing.data.len(), machine.node_of(port.rank()) != machine.node_of(outgoing.peer));
    let passage = wiring.rounds().passage(bytes, is_network, communicator.job.selector.nccl.send_channels);
    let (costs, slots) = (passage.costs(gpu), bytes.div_ceil(passage.chunk).max(1));
    let rate = widen(costs.rate, passage.parts.into());
    let one_slot = costs.overhead + rate.time_for(bytes.min(passage.chunk));
    let mut writing = costs.overhead * slots + rate.time_for(bytes);
    if port.clock() == port.now() {
        port.work(Work::Overhead, gpu.launch);
    }
    port.work(Work::Overhead, gpu.post_to(is_network));
    // The receiver copies the last slot out. The NIC also waits for the first one to be staged.
    let mut ends = one_slot;
    if is_network {
        (writing, ends) = (writing - one_slot, ends + one_slot);
    }
    let fits = slots <= STEPS.into();
    let protocol = match outgoing.protocol {
        Protocol::Standard if fits => Protocol::Eager,
        _ => Protocol::Rendezvous,
    };
    let outgoing = Wire::new(gpu, &wiring, passage.protocol, &costs, passage.parts, is_network)
        .dress(outgoing, slots, writing);
    Outgoing { protocol, copies: 1, lag: outgoing.lag + ends, ..outgoing }
}

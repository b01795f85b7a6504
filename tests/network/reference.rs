//! Max-min fair sharing as the textbook has it: all rates found afresh at every start and finish.

use collsim::network::{Endpoint, Machine, Path};

use crate::Send;

struct Flow {
    id: usize,
    links: Vec<usize>,
    /// In bytes per picosecond.
    cap: f64,
    bytes_left: f64,
}

/// Raises all rates together, and stops each flow at its cap or when one of its links is full.
fn rates(flows: &[Flow], mut room: Vec<f64>) -> Vec<f64> {
    let mut rates = vec![0.0; flows.len()];
    let mut rising: Vec<usize> = (0..flows.len()).collect();
    while !rising.is_empty() {
        let mut users = vec![0.0; room.len()];
        rising.iter().flat_map(|&flow| &flows[flow].links).for_each(|&link| users[link] += 1.0);
        let headroom = |flow: usize| {
            let shares = flows[flow].links.iter().map(|&link| room[link] / users[link]);
            shares.fold(flows[flow].cap - rates[flow], f64::min)
        };
        let headrooms: Vec<f64> = rising.iter().map(|&flow| headroom(flow)).collect();
        let step = headrooms.iter().copied().fold(f64::INFINITY, f64::min);
        rising.iter().for_each(|&flow| rates[flow] += step);
        room.iter_mut().zip(users).for_each(|(room, users)| *room -= step * users);
        let mut headrooms = headrooms.into_iter();
        rising.retain(|_| headrooms.next().unwrap() > step + 1e-16);
    }
    rates
}

/// When each one's last byte leaves, in picoseconds.
pub fn finishes(machine: &Machine, sends: &[Send]) -> Vec<f64> {
    let bandwidth = |link| machine.link(link).bandwidth.as_bytes_per_sec() / 1e12;
    let capacities: Vec<f64> = (0..machine.link_count()).map(bandwidth).collect();
    let (mut finishes, mut flows) = (vec![0.0; sends.len()], Vec::<Flow>::new());
    let (mut waiting, mut now) = (sends.iter().enumerate().peekable(), 0.0);
    while waiting.peek().is_some() || !flows.is_empty() {
        while let Some((id, send)) = waiting.next_if(|(_, send)| send.at.0 as f64 <= now + 1e-3) {
            let (from, to, mut links) = (Endpoint::Rank(send.from), Endpoint::Rank(send.to), Vec::new());
            machine.walk(from, to, Path::Standard, |hop| links.push(hop.link as usize));
            let cap = send.cap.as_bytes_per_sec() / 1e12;
            flows.push(Flow { id, links, cap, bytes_left: send.bytes as f64 });
        }
        let rates = rates(&flows, capacities.clone());
        let to_next_start = waiting.peek().map_or(f64::INFINITY, |(_, send)| send.at.0 as f64 - now);
        let step =
            flows.iter().zip(&rates).map(|(flow, rate)| flow.bytes_left / rate).fold(to_next_start, f64::min);
        now += step;
        for (flow, rate) in flows.iter_mut().zip(rates) {
            flow.bytes_left -= rate * step;
            finishes[flow.id] = now;
        }
        flows.retain(|flow| flow.bytes_left > 1e-6);
    }
    finishes
}

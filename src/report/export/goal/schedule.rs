//! One rank's block of a GOAL file.

use std::io::{self, Write};
use std::mem;

use crate::engine::{TaskId, Time};
use crate::network::Rank;

#[derive(Default)]
pub struct Schedule {
    pub nodes: Vec<Node>,
    /// By the node that waits, in order.
    edges: Vec<(u32, Need)>,
    /// How many messages have been sent to this rank.
    pub tags: u32,
    /// The first node of the present step.
    step_start: u32,
    /// What the step's first operations wait for.
    pub step_needs: Vec<Need>,
    pub finish: Time,
    /// The node and end of the computation on the CPU.
    pub computing: Option<(u32, Time)>,
    /// Its last copy or reduction, and until when the CPU has been busy since.
    pub booked: Option<(u32, Time)>,
    /// Its last send, whose that was, and when its overhead ended.
    pub sent: Option<(u32, TaskId, Time)>,
    /// When each cpu beside it is free.
    aside: Vec<Time>,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub operation: Operation,
    pub cpu: Cpu,
}

#[derive(Clone, Copy)]
pub enum Operation {
    Calc(Time),
    Send(Envelope),
    Recv(Envelope),
}

#[derive(Clone, Copy)]
pub struct Envelope {
    pub peer: Rank,
    pub tag: u32,
    pub bytes: u64,
}

#[derive(Clone, Copy)]
pub enum Cpu {
    Lane(u16),
    /// For computations that communication went on beside.
    Aside(u16),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Start(u32),
    End(u32),
}

impl Schedule {
    pub fn add(&mut self, operation: Operation, lane: u16, needs: &[Need]) -> u32 {
        let node = self.nodes.len() as u32;
        self.nodes.push(Node { operation, cpu: Cpu::Lane(lane) });
        self.edges.extend(needs.iter().map(|&need| (node, need)));
        node
    }

    /// Moves a computation off the CPU if that does something else meanwhile.
    pub fn use_cpu(&mut self, at: Time) {
        let Some((node, end)) = self.computing.take().filter(|&(_, end)| at < end) else { return };
        let Node { operation: Operation::Calc(time), cpu } = &mut self.nodes[node as usize] else { return };
        let free = self.aside.iter().position(|&until| until <= end - *time).unwrap_or(self.aside.len());
        self.aside.resize(self.aside.len().max(free + 1), end);
        (self.aside[free], *cpu) = (end, Cpu::Aside(free as u16));
    }

    pub fn stay_busy(&mut self, from: Time, to: Time) {
        self.booked = self.booked.filter(|&(_, end)| from <= end).map(|(node, _)| (node, to));
    }

    /// Makes what follows wait for all of the step, and then idle until the slowest rank is done.
    pub fn end_step(&mut self, next_start: Time) {
        let all: Vec<_> = (self.step_start..self.nodes.len() as u32).map(Need::End).collect();
        let idle = next_start - mem::replace(&mut self.finish, next_start);
        self.step_start = self.add(Operation::Calc(idle), 0, &all);
        self.step_needs = vec![Need::End(self.step_start)];
        (self.computing, self.booked, self.sent, self.aside) = Default::default();
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let lane = |node: &Node| if let Cpu::Lane(lane) = node.cpu { lane } else { 0 };
        let lanes = self.nodes.iter().map(lane).max().unwrap_or(0) + 1;
        let (mut edges, mut computed) = (self.edges.iter().peekable(), Time::ZERO);
        for (node, &Node { operation, cpu }) in (0..).zip(&self.nodes) {
            let label = node + 1;
            match operation {
                Operation::Send(Envelope { peer, tag, bytes }) => {
                    write!(out, "l{label}: send {bytes}b to {peer} tag {tag}")?
                }
                Operation::Recv(Envelope { peer, tag, bytes }) => {
                    write!(out, "l{label}: recv {bytes}b from {peer} tag {tag}")?
                }
                Operation::Calc(time) => {
                    // Rounding the running sum keeps many short computations from drifting.
                    let nanos = |time: Time| time.0.saturating_add(500) / 1000;
                    write!(out, "l{label}: calc {}", nanos(computed + time) - nanos(computed))?;
                    computed += time;
                }
            }
            match cpu {
                Cpu::Lane(0) => writeln!(out)?,
                Cpu::Lane(lane) => writeln!(out, " cpu {lane}")?,
                Cpu::Aside(number) => writeln!(out, " cpu {}", (lanes + number).min(u8::MAX.into()))?,
            }
            while let Some((_, need)) = edges.next_if(|&&(waiting, _)| waiting == node) {
                match need {
                    Need::Start(earlier) => writeln!(out, "l{label} irequires l{}", earlier + 1)?,
                    Need::End(earlier) => writeln!(out, "l{label} requires l{}", earlier + 1)?,
                }
            }
        }
        Ok(())
    }
}

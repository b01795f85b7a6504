//! Writes Chakra traces, by the field numbers of et_def.proto.

use prost::encoding::{bytes, encode_varint, uint64};

pub const COMPUTE: u64 = 4;
pub const SEND: u64 = 5;
pub const RECEIVE: u64 = 6;
pub const COLLECTIVE: u64 = 7;
pub const ALL_REDUCE: u64 = 0;
pub const ALL_GATHER: u64 = 2;
pub const ALL_TO_ALL: u64 = 6;

#[derive(Default)]
pub struct Message(pub Vec<u8>);

impl Message {
    pub fn node(id: u64, kind: u64, needs: &[u64]) -> Self {
        needs.iter().fold(Self::default().number(1, id).number(3, kind), |node, &need| node.number(5, need))
    }

    pub fn compute(id: u64, micros: u64, needs: &[u64]) -> Self {
        Self::node(id, COMPUTE, needs).number(7, micros)
    }

    pub fn collective(id: u64, code: u64, size: u64, needs: &[u64]) -> Self {
        Self::node(id, COLLECTIVE, needs).with("comm_type", code).with("comm_size", size)
    }

    pub fn number(mut self, field: u32, value: u64) -> Self {
        uint64::encode(field, &value, &mut self.0);
        self
    }

    pub fn bytes(mut self, field: u32, value: impl Into<Vec<u8>>) -> Self {
        bytes::encode(field, &value.into(), &mut self.0);
        self
    }

    pub fn with(self, name: &str, value: u64) -> Self {
        self.bytes(10, Self::default().bytes(1, name).number(13, value).0)
    }

    pub fn in_group(self, name: &str) -> Self {
        self.bytes(10, Self::default().bytes(1, "pg_name").bytes(29, name).0)
    }

    pub fn along(self, dimensions: [u8; 2]) -> Self {
        let flags = Self::default().bytes(1, dimensions).0;
        self.bytes(10, Self::default().bytes(1, "involved_dim").bytes(28, flags).0)
    }
}

pub fn file(version: &str, nodes: Vec<Message>) -> Vec<u8> {
    let mut file = Vec::new();
    for Message(message) in [Message::default().bytes(1, version)].into_iter().chain(nodes) {
        encode_varint(message.len() as u64, &mut file);
        file.extend(message);
    }
    file
}

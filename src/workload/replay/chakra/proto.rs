//! The parts of Chakra's protobuf schema, version 0.0.4, that a replay needs, and their framing.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use prost::{Message, Oneof};

use crate::input::InputError;
use crate::workload::replay::window::{at_offset, damaged, excerpt, file_length};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Far above any real node, and a bound on what a small gzipped file can ask for.
const LONGEST_MESSAGE: usize = 64 << 20;
const SCHEMAS: [&str; 2] = ["0.0.4", "1.0.0"];

#[derive(Message)]
pub struct Metadata {
    #[prost(string, tag = "1")]
    pub version: String,
    #[prost(message, repeated, tag = "2")]
    pub attributes: Vec<Attribute>,
}

#[derive(Message)]
pub struct Node {
    #[prost(uint64, tag = "1")]
    pub id: u64,
    #[prost(int32, tag = "3")]
    pub kind: i32,
    #[prost(uint64, repeated, tag = "4")]
    pub control_dependencies: Vec<u64>,
    #[prost(uint64, repeated, tag = "5")]
    pub data_dependencies: Vec<u64>,
    #[prost(uint64, tag = "7")]
    pub duration_micros: u64,
    #[prost(message, optional, tag = "8")]
    pub inputs: Option<Inputs>,
    #[prost(message, repeated, tag = "10")]
    pub attributes: Vec<Attribute>,
}

#[derive(Message)]
pub struct Inputs {
    #[prost(string, tag = "1")]
    pub values: String,
}

#[derive(Message)]
pub struct Attribute {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(oneof = "Value", tags = "7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 28, 29")]
    pub value: Option<Value>,
}

#[derive(Oneof)]
pub enum Value {
    #[prost(int32, tag = "7")]
    Int32(i32),
    #[prost(int64, tag = "9")]
    Int64(i64),
    #[prost(uint32, tag = "11")]
    Uint32(u32),
    #[prost(uint64, tag = "13")]
    Uint64(u64),
    #[prost(sint32, tag = "15")]
    Sint32(i32),
    #[prost(sint64, tag = "17")]
    Sint64(i64),
    #[prost(fixed32, tag = "19")]
    Fixed32(u32),
    #[prost(fixed64, tag = "21")]
    Fixed64(u64),
    #[prost(sfixed32, tag = "23")]
    Sfixed32(i32),
    #[prost(sfixed64, tag = "25")]
    Sfixed64(i64),
    #[prost(bool, tag = "27")]
    Flag(bool),
    #[prost(message, tag = "28")]
    Flags(Flags),
    #[prost(string, tag = "29")]
    Text(String),
}

#[derive(Message)]
pub struct Flags {
    #[prost(bool, repeated, tag = "1")]
    pub values: Vec<bool>,
}

impl Node {
    pub fn attribute(&self, name: &str) -> Option<&Value> {
        find(&self.attributes, name)
    }

    /// An attribute of any integer width, unless it is negative.
    pub fn number(&self, name: &str) -> Option<u64> {
        match *self.attribute(name)? {
            Value::Int32(value) | Value::Sint32(value) | Value::Sfixed32(value) => value.try_into().ok(),
            Value::Int64(value) | Value::Sint64(value) | Value::Sfixed64(value) => value.try_into().ok(),
            Value::Uint32(value) | Value::Fixed32(value) => Some(value.into()),
            Value::Uint64(value) | Value::Fixed64(value) => Some(value),
            Value::Flag(value) => Some(value.into()),
            Value::Flags(_) | Value::Text(_) => None,
        }
    }
}

fn find<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Value> {
    attributes.iter().find(|attribute| attribute.name == name)?.value.as_ref()
}

/// Hands over each node of a file with its offset, which counts unpacked bytes if it is gzipped.
pub fn read_nodes(
    path: &Path,
    mut visit: impl FnMut(Node, u64) -> Result<(), InputError>,
) -> Result<(), InputError> {
    if file_length(path)? == 0 {
        return Err(damaged(path, 0, "the file is empty"));
    }
    let mut input = open(path).map_err(|error| InputError::unreadable(path, &error))?;
    let (mut offset, mut message) = (0, Vec::new());
    while let Some(length) = next_message(&mut input, &mut message).map_err(|e| damaged(path, offset, e))? {
        // Files from late 2023 have no metadata. Only nodes have a kind.
        match Node::decode(message.as_slice()) {
            Ok(node) if offset > 0 || node.kind != 0 => visit(node, offset)?,
            Err(error) if offset > 0 => return Err(damaged(path, offset, error)),
            _ => check_version(&message).map_err(|error| at_offset(error, path, 0))?,
        }
        offset += length;
    }
    Ok(())
}

fn open(path: &Path) -> io::Result<Box<dyn BufRead>> {
    let mut file = BufReader::new(File::open(path)?);
    Ok(match file.fill_buf()?.starts_with(&GZIP_MAGIC) {
        true => Box::new(BufReader::new(MultiGzDecoder::new(file))),
        false => Box::new(file),
    })
}

/// Reads a varint length and that many bytes, and gives the two's size; `None` at the end.
fn next_message(input: &mut impl BufRead, message: &mut Vec<u8>) -> io::Result<Option<u64>> {
    message.clear();
    for byte in input.bytes().take(10) {
        message.push(byte?);
        if message.last() < Some(&0x80) {
            break;
        }
    }
    let prefix = message.len();
    if prefix == 0 {
        return Ok(None);
    }
    let length = prost::decode_length_delimiter(message.as_slice())?;
    if length > LONGEST_MESSAGE {
        return Err(io::Error::other(format!("a message claims to have {length} bytes")));
    }
    message.clear();
    let found = input.take(length as u64).read_to_end(message)?;
    if found < length {
        return Err(io::Error::other(format!("a message of {length} bytes ends after {found}")));
    }
    Ok(Some((prefix + length) as u64))
}

fn check_version(message: &[u8]) -> Result<(), InputError> {
    let remedy = "convert or generate the trace with Chakra 0.0.4 or later";
    let metadata = Metadata::decode(message)
        .map_err(|_| InputError::new("this is not a Chakra trace of schema 0.0.4", remedy))?;
    let version = match find(&metadata.attributes, "schema") {
        Some(Value::Text(schema)) if metadata.version.is_empty() => schema,
        _ => &metadata.version,
    };
    let schema = version.rsplit("chakra.").next().unwrap_or_default();
    if schema.is_empty() || SCHEMAS.contains(&schema) {
        return Ok(());
    }
    let problem = format!("the schema's version is {}, not 0.0.4", excerpt(version.as_bytes()));
    Err(InputError::new(problem, remedy))
}

//! Converted ranks, in nameless temporary files.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use bytemuck::{cast, cast_slice, cast_slice_mut};
use strum::FromRepr;

use crate::engine::Time;
use crate::input::InputError;
use crate::workload::replay::form::CommId;

pub const STEP_BYTES: usize = 64;
const BUFFER_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub struct Spool {
    pub steps: Arc<File>,
    /// The counts of collectives that have a count for each rank.
    tables: Arc<File>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, FromRepr)]
#[repr(u32)]
pub enum Kind {
    #[default]
    Nothing,
    Send,
    SynchronousSend,
    BufferedSend,
    Receive,
    Collective,
    Split,
    Wait,
    /// Names a request for the next `WaitAll`.
    Awaited,
    WaitAll,
    Test,
}

/// What a rank does after computing for `gap`. Each kind uses the fields that it needs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    pub gap: Time,
    pub kind: Kind,
    pub flags: u32,
    /// The position of its event in the rank's file.
    pub event: u32,
    pub comm: CommId,
    /// Or the root.
    pub peer: u32,
    /// Or the collective's code.
    pub tag: u32,
    /// Or where a collective's table is.
    pub bytes: u64,
    pub request: u64,
    /// Of a collective: its communicator's size, the rank's place there, and its element.
    pub ranks: u32,
    pub place: u32,
    pub element: u32,
}

impl Step {
    pub const NONBLOCKING: u32 = 1;
    pub const IN_PLACE: u32 = 2;
    pub const NULL_BUFFERS: u32 = 4;
    /// Its table holds this rank's own counts rather than every rank's totals.
    pub const OWN_COUNTS: u32 = 8;

    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    fn encode(&self) -> [u8; STEP_BYTES] {
        let &Self { gap, kind, flags, event, comm, peer, tag, bytes, request, ranks, place, element } = self;
        let [a, b, c, d, e]: [u64; 5] =
            cast([kind as u32, flags, event, comm, peer, tag, ranks, place, element, 0]);
        cast([gap.0, bytes, request, a, b, c, d, e])
    }

    pub fn decode(encoded: [u8; STEP_BYTES]) -> Self {
        let [gap, bytes, request, halves @ ..]: [u64; 8] = cast(encoded);
        let [kind, flags, event, comm, peer, tag, ranks, place, element, _]: [u32; 10] = cast(halves);
        let (gap, kind) = (Time(gap), Kind::from_repr(kind).unwrap_or_default());
        Self { gap, kind, flags, event, comm, peer, tag, bytes, request, ranks, place, element }
    }
}

impl Spool {
    pub fn create() -> Result<Self, InputError> {
        let file = || tempfile::tempfile().map(Arc::new).map_err(no_room);
        Ok(Self { steps: file()?, tables: file()? })
    }

    /// A table has two entries for each rank.
    pub fn table(&self, offset: u64, ranks: u32) -> Result<Vec<u64>, InputError> {
        let mut table = vec![0; 2 * ranks as usize];
        self.tables.read_exact_at(cast_slice_mut(&mut table), offset).map_err(no_room).map(|()| table)
    }
}

pub struct SpoolWriter<'a> {
    spool: &'a Spool,
    buffer: Vec<u8>,
    written: u64,
    tables_end: u64,
}

impl<'a> SpoolWriter<'a> {
    pub fn new(spool: &'a Spool) -> Self {
        Self { spool, buffer: Vec::new(), written: 0, tables_end: 0 }
    }

    /// Where the next step goes.
    pub fn end(&self) -> u64 {
        self.written + self.buffer.len() as u64
    }

    pub fn push(&mut self, step: &Step) -> Result<(), InputError> {
        self.buffer.extend(step.encode());
        if self.buffer.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn replace(&mut self, offset: u64, step: &Step) -> Result<(), InputError> {
        match offset.checked_sub(self.written) {
            Some(at) => self.buffer[at as usize..][..STEP_BYTES].copy_from_slice(&step.encode()),
            None => self.spool.steps.write_all_at(&step.encode(), offset).map_err(no_room)?,
        }
        Ok(())
    }

    pub fn new_table(&mut self, ranks: u32) -> u64 {
        let offset = self.tables_end;
        self.tables_end += 16 * u64::from(ranks);
        offset
    }

    /// Fills a table from the entries of rank `place` on.
    pub fn fill_table(&self, offset: u64, place: u32, entries: &[u64]) -> Result<(), InputError> {
        self.spool.tables.write_all_at(cast_slice(entries), offset + 16 * u64::from(place)).map_err(no_room)
    }

    pub fn flush(&mut self) -> Result<(), InputError> {
        self.spool.steps.write_all_at(&self.buffer, self.written).map_err(no_room)?;
        self.written = self.end();
        self.buffer.clear();
        self.spool.tables.set_len(self.tables_end).map_err(no_room)
    }
}

pub fn no_room(error: io::Error) -> InputError {
    let problem = format!("cannot convert the OTF2 trace in a temporary file: {error}");
    InputError::new(problem, "set TMPDIR to a folder with free space")
}

//! What each of a rank's calls means.

use std::mem;

use rustc_hash::FxHashMap;

use super::collectives::{self, Arguments};
use super::handles::{Handles, comm_id};
use super::records::{Record, Records};
use crate::engine::Time;
use crate::input::InputError;
use crate::network::Rank;
use crate::workload::replay::form::{
    Action, Collective, Communicators, Operation, Pattern, RequestId, SCRATCH_REQUEST, Stream, WORLD,
    protocol_of,
};
use crate::workload::replay::shortfalls::{Lack, is_unsupported};
use crate::workload::replay::window::misfit;

/// DUMPI's wildcard source. It is also MPICH's `MPI_PROC_NULL`, which DUMPI does not translate.
const ANY_OR_NULL: i32 = -1;

pub struct RankStream {
    records: Records,
    record: Record,
    decoder: Decoder,
}

impl RankStream {
    pub fn new(rank: Rank, records: Records, type_sizes: Vec<u64>) -> Self {
        let decoder = Decoder {
            handles: Handles::new(rank, type_sizes),
            persistent: FxHashMap::default(),
            computed: Time::ZERO,
            has_null_peer: false,
        };
        Self { records, record: Record::default(), decoder }
    }
}

impl Stream for RankStream {
    fn read(&mut self, held: &dyn Communicators, out: &mut Vec<Action>) -> Result<bool, InputError> {
        let goes_on = self.records.next(&mut self.record)?;
        if goes_on {
            self.decoder.computed += self.record.gap;
            let mut call = Call { record: &self.record, decoder: &mut self.decoder, held, out };
            call.decode().map_err(|error| self.records.locate(error))?;
        }
        let goes_on = goes_on && self.record.name != "MPI_Finalize";
        if !out.is_empty() || !goes_on {
            out.insert(0, Action::Run(Operation::Compute(mem::take(&mut self.decoder.computed))));
        }
        Ok(goes_on)
    }

    fn locate(&self, error: InputError) -> InputError {
        self.records.locate(error)
    }
}

struct Decoder {
    handles: Handles,
    /// What `MPI_Start` starts.
    persistent: FxHashMap<i32, Option<Operation>>,
    /// The time between calls since the last that was replayed.
    computed: Time,
    /// Whether the rank has shown that it uses MPICH's null peer.
    has_null_peer: bool,
}

struct Call<'a> {
    record: &'a Record,
    decoder: &'a mut Decoder,
    held: &'a dyn Communicators,
    out: &'a mut Vec<Action>,
}

impl Call<'_> {
    fn decode(&mut self) -> Result<(), InputError> {
        let name = self.record.name.trim_start_matches("MPI_");
        let requests = self.record.lists.first().map_or(&[][..], Vec::as_slice);
        let listed = |index: &i32| requests.get(*index as usize).copied();
        match (name, &self.record.scalars[..]) {
            ("Init" | "Init_thread", _) => self.decoder.computed = Time::ZERO,
            ("Send" | "Ssend" | "Rsend", &[count, datatype, to, tag, comm]) => {
                let send = self.send(comm, (to, tag), (count, datatype));
                self.out.extend(send.map(Action::Run));
            }
            ("Bsend" | "Ibsend", &[count, datatype, to, tag, comm, ..]) => {
                let send = self.send(comm, (to, tag), (count, datatype));
                self.out.extend(send.into_iter().flat_map(Action::detached));
            }
            (
                "Isend" | "Issend" | "Irsend" | "Send_init" | "Ssend_init" | "Rsend_init" | "Bsend_init",
                &[count, datatype, to, tag, comm, request],
            ) => {
                let send = self.send(comm, (to, tag), (count, datatype));
                self.open(request, send);
            }
            ("Irecv" | "Recv_init", &[_, _, from, tag, comm, request]) => {
                let receive = self.pattern(comm, from, tag).map(Operation::Receive);
                self.open(request, receive);
            }
            ("Recv", &[_, _, from, tag, comm]) => self.receive(comm, from, tag),
            ("Sendrecv" | "Sendrecv_replace", &[count, datatype, to, send_tag, .., from, tag, comm]) => {
                let send = self.send(comm, (to, send_tag), (count, datatype));
                self.out.extend(send.map(|send| Action::Start(send, SCRATCH_REQUEST)));
                self.receive(comm, from, tag);
                self.out.push(Action::Wait(SCRATCH_REQUEST));
            }
            ("Probe", &[from, tag, comm]) | ("Iprobe", &[from, tag, comm, 1..=i32::MAX]) => {
                let pattern = self.pattern(comm, from, tag);
                self.out.extend(pattern.map(Action::Probe));
            }
            ("Start", &[request]) => self.start(&[request]),
            ("Startall", _) => self.start(requests),
            // A call that found requests done waits for them, since what follows needs them.
            ("Wait", &[request]) | ("Test", &[request, 1..=i32::MAX]) => {
                self.out.push(Action::Wait(request_id(request)))
            }
            ("Waitall", _) | ("Testall", &[_, 1..=i32::MAX]) => self.wait(requests.iter().copied()),
            ("Waitany", [_, index]) | ("Testany", [_, index, 1..=i32::MAX]) => self.wait(listed(index)),
            ("Waitsome" | "Testsome", _) => self.wait(self.record.lists[1].iter().filter_map(listed)),
            ("Test", &[request, _]) => self.out.push(Action::Test(request_id(request))),
            ("Testall" | "Testany", _) => self.out.extend(listed(&0).map(request_id).map(Action::Test)),
            ("Cancel", &[request]) => self.out.push(Action::Cancel(request_id(request))),
            ("Request_free", &[request]) => self.out.push(Action::Forget(request_id(request))),
            ("Comm_free", &[comm]) => self.out.push(Action::Free(comm_id(comm))),
            ("Cart_shift", &[.., from, to]) => {
                self.decoder.has_null_peer |= [from, to].contains(&ANY_OR_NULL)
            }
            ("Comm_rank" | "Comm_size", &[comm, answer]) if comm_id(comm) == WORLD => self.check(answer)?,
            _ => self.other()?,
        }
        Ok(())
    }

    fn other(&mut self) -> Result<(), InputError> {
        let (record, held) = (self.record, self.held);
        if record.name.starts_with("MPI_Type_") {
            self.decoder.handles.build_type(record);
        } else if record.name.starts_with("MPI_Group_") || record.name == "MPI_Comm_group" {
            self.decoder.handles.build_group(record, held);
        } else if is_unsupported(record.name) {
            self.lacks(Lack::Support);
        } else if let Some(split) = self.decoder.handles.build_comm(record, held)? {
            self.out.push(split);
        } else if let Some(Arguments { op, comm, root, element, sizes }) =
            collectives::decode(record, &mut |datatype| self.type_size(datatype))
            && self.knows(comm)
        {
            self.out.push(Action::Run(Collective::new(op, comm_id(comm), root, element, sizes).into()));
        }
        Ok(())
    }

    /// A file under another rank's name, or from a run of another size, shows here.
    fn check(&self, answer: i32) -> Result<(), InputError> {
        let Some((rank, world)) = self.held.place(WORLD) else { return Ok(()) };
        let expected = if self.record.name == "MPI_Comm_rank" { rank } else { world.size() };
        match answer as u32 == expected {
            true => Ok(()),
            false => {
                Err(misfit(format!("{} gave {answer}, but this file needs {expected}", self.record.name)))
            }
        }
    }

    fn lacks(&mut self, lack: Lack) {
        self.out.push(Action::Lacks { call: self.record.name, lack });
    }

    fn knows(&mut self, comm: i32) -> bool {
        let is_known = self.decoder.handles.place(self.held, comm).is_some();
        if !is_known {
            self.lacks(Lack::Communicator);
        }
        is_known
    }

    fn type_size(&mut self, datatype: i32) -> u64 {
        self.decoder.handles.type_size(datatype).unwrap_or_else(|| {
            self.lacks(Lack::TypeSize);
            1
        })
    }

    fn send(&mut self, comm: i32, (to, tag): (i32, i32), (count, datatype): (i32, i32)) -> Option<Operation> {
        self.decoder.has_null_peer |= to == ANY_OR_NULL;
        let to = Rank::try_from(to).ok().filter(|_| self.knows(comm))?;
        let bytes = self.type_size(datatype).saturating_mul(count.max(0) as u64);
        let protocol = protocol_of(self.record.name);
        Some(Operation::Send { comm: comm_id(comm), to, tag: tag.max(0) as u32, bytes, protocol })
    }

    fn pattern(&mut self, comm: i32, from: i32, tag: i32) -> Option<Pattern> {
        let is_null = match self.record.source {
            _ if from != ANY_OR_NULL => from < 0,
            Some(sender) => sender < 0,
            None if self.decoder.has_null_peer => {
                self.lacks(Lack::Source);
                true
            }
            None => false,
        };
        let pattern = Pattern { comm: comm_id(comm), from: from.try_into().ok(), tag: tag.try_into().ok() };
        (!is_null && self.knows(comm)).then_some(pattern)
    }

    fn receive(&mut self, comm: i32, from: i32, tag: i32) {
        let pattern = self.pattern(comm, from, tag);
        self.out.extend(pattern.map(Operation::Receive).map(Action::Run));
    }

    fn open(&mut self, request: i32, operation: Option<Operation>) {
        if self.record.name.ends_with("_init") {
            self.decoder.persistent.insert(request, operation);
        } else {
            self.out.extend(operation.map(|operation| Action::Start(operation, request_id(request))));
        }
    }

    fn start(&mut self, requests: &[i32]) {
        for &request in requests {
            match self.decoder.persistent.get(&request).cloned() {
                Some(operation) => self.open(request, operation),
                None => self.lacks(Lack::Request),
            }
        }
    }

    fn wait(&mut self, requests: impl IntoIterator<Item = i32>) {
        self.out.push(Action::WaitEach(requests.into_iter().map(request_id).collect()));
    }
}

fn request_id(handle: i32) -> RequestId {
    (handle as u32).into()
}

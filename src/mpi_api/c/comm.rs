//! A communicator as a C program sees it.

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::c_int;
use std::ops::Range;
use std::rc::Rc;

use super::Process;
use super::abi::{Out, Target};
use super::calls::Hints;
use super::constants::{ANY_SOURCE, PROC_NULL};
use super::error::{Class, Result, require};
use super::handles::{CommHandle, Handle};
use super::process::Stage;
use super::topology::Topology;
use crate::mpi_api::{self, PackedComm};
use crate::sumi::Group;

/// Keys for [`PackedComm::derive`], apart from those that count twins.
const SELF_KEY: u64 = u64::MAX;
const NEIGHBOURHOOD_KEY: u64 = u64::MAX - 1;

pub type HandlerFunction = unsafe extern "C" fn(*mut CommHandle, *mut c_int, ...);

#[derive(Clone, Copy)]
pub enum Handler {
    Fatal,
    Return,
    User(HandlerFunction),
}

pub struct Comm {
    /// Of an intercommunicator, both groups, one after the other.
    pub packed: PackedComm,
    /// Where the second group of an intercommunicator starts.
    pub boundary: Option<u32>,
    pub topology: Option<Rc<Topology>>,
    pub handler: Cell<Handler>,
    labels: OnceCell<Box<RefCell<Labels>>>,
    neighbourhood: OnceCell<PackedComm>,
}

/// What a program has attached to a communicator.
#[derive(Default)]
pub struct Labels {
    pub name: Option<String>,
    pub hints: Hints,
    pub attributes: Vec<(c_int, Target)>,
    twins: u64,
}

impl Process {
    /// Errors in the rest of the call go to this communicator's handler.
    #[inline]
    pub(super) fn comm(&self, handle: CommHandle) -> Result<Rc<Comm>> {
        require!(self.stage.get() != Stage::Started, Other, "MPI_Init has not been called");
        require!(self.stage.get() != Stage::Finalized, Other, "MPI_Finalize has been called");
        let comm = match handle {
            CommHandle::WORLD => self.world_comm.clone(),
            CommHandle::SELF => self.objects().self_comm.get_or_init(|| self.alone()).clone(),
            _ => self.objects().comms.get(handle)?.clone(),
        };
        self.blamed.set(handle);
        Ok(comm)
    }

    fn alone(&self) -> Rc<Comm> {
        let alone = self.world().derive(SELF_KEY, || Group::strided(self.world().port().rank(), 1, 1));
        Rc::new(Comm::new(alone.expect("a rank is in its own group")))
    }

    pub(super) fn register(&self, comm: Option<Comm>, handle: Out<CommHandle>) -> Result {
        handle.set(comm.map_or(CommHandle::NULL, |comm| self.objects().comms.insert(Rc::new(comm))))
    }

    #[inline]
    pub(super) fn intracomm(&self, handle: CommHandle) -> Result<Rc<Comm>> {
        let comm = self.comm(handle)?;
        require!(comm.boundary.is_none(), Comm, "collsim does not support this call on an intercommunicator");
        Ok(comm)
    }
}

impl Comm {
    pub fn new(packed: PackedComm) -> Self {
        let (labels, neighbourhood) = Default::default();
        Self {
            packed,
            boundary: None,
            topology: None,
            handler: Cell::new(Handler::Fatal),
            labels,
            neighbourhood,
        }
    }

    /// A new communicator, which inherits the error handler.
    pub fn child(&self, packed: PackedComm) -> Self {
        Self { handler: self.handler.clone(), ..Self::new(packed) }
    }

    pub fn topology(&self) -> Result<&Topology> {
        self.topology.as_deref().ok_or_else(|| Class::Topology.because("the communicator has no topology"))
    }

    pub fn labels(&self) -> &RefCell<Labels> {
        self.labels.get_or_init(Box::default)
    }

    /// The same ranks, where no receive of the program's can match a neighbourhood collective.
    pub fn neighbourhood(&self) -> &PackedComm {
        self.neighbourhood.get_or_init(|| self.twin_by(NEIGHBOURHOOD_KEY))
    }

    /// A duplicate that costs nothing. All members must ask for theirs in the same order.
    pub fn twin(&self) -> Self {
        let mut labels = self.labels().borrow_mut();
        labels.twins += 1;
        self.child(self.twin_by(labels.twins))
    }

    fn twin_by(&self, key: u64) -> PackedComm {
        self.packed.derive(key, || self.packed.group().clone()).expect("a rank is in its own group")
    }

    /// The ranks of `packed` that make up the caller's group, and those that it can send to.
    #[inline]
    pub fn sides(&self) -> [Range<u32>; 2] {
        let size = self.packed.size();
        match self.boundary {
            None => [0..size, 0..size],
            Some(boundary) if self.packed.rank() < boundary => [0..boundary, boundary..size],
            Some(boundary) => [boundary..size, 0..boundary],
        }
    }

    pub fn rank(&self) -> c_int {
        (self.packed.rank() - self.sides()[0].start) as c_int
    }

    pub fn size(&self) -> c_int {
        self.sides()[0].len() as c_int
    }

    /// The local group and the remote one.
    pub fn groups(&self) -> [Group; 2] {
        let all = self.packed.group();
        self.sides().map(|side| match self.boundary {
            None => all.clone(),
            Some(_) => side.map(|rank| all.rank_at(rank)).collect(),
        })
    }

    /// The rank of `packed` that a program's rank stands for; `None` for `MPI_PROC_NULL`.
    #[inline]
    pub fn peer(&self, rank: c_int) -> Result<Option<u32>> {
        if rank == PROC_NULL {
            return Ok(None);
        }
        let [_, peers] = self.sides();
        let size = peers.len();
        require!((rank as usize) < size, Rank, "rank {rank} is not among the communicator's {size} ranks");
        Ok(Some(peers.start + rank as u32))
    }

    #[inline]
    pub fn source(&self, rank: c_int) -> Result<Option<u32>> {
        if rank == ANY_SOURCE { Ok(Some(mpi_api::ANY_SOURCE)) } else { self.peer(rank) }
    }

    /// The reverse of [`Comm::peer`].
    #[inline]
    pub fn rank_of_peer(&self, peer: u32) -> c_int {
        (peer - self.sides()[1].start) as c_int
    }

    pub fn root(&self, root: c_int) -> Result<u32> {
        let size = self.size();
        require!((0..size).contains(&root), Root, "root {root} is not among the communicator's {size} ranks");
        Ok(root as u32)
    }
}

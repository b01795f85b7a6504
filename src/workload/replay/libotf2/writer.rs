//! Writing an archive, one location at a time.

use std::ffi::{CString, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::null_mut;

use super::library::{
    FIRST_ERROR, GROUP_OF_LOCATIONS, GROUP_OF_RANKS, GROUP_OF_SELF, Handle, PARADIGM_MPI, non_null,
};
use super::{Definition, Event, Library, Message, Outcome, Summary};

/// The least that the library allows, since it clears a chunk for every file.
const SMALLEST_CHUNK: u64 = 256 << 10;
/// A group's definition must fit in one chunk.
const DEFINITION_BYTES_PER_RANK: u64 = 10;
const UNDEFINED: u32 = u32::MAX;
/// The id of the string that names what has no name.
const NO_NAME: u32 = 0;

const MODE_WRITE: u8 = 0;
const SUBSTRATE_POSIX: u8 = 1;
const NO_COMPRESSION: u8 = 1;
const PROCESS: u8 = 1;
const CPU_THREAD: u8 = 1;
const UNSIGNED_PARAMETER: u8 = 2;

#[repr(C)]
struct FlushCallbacks {
    before: extern "C" fn(Handle, u8, u64, Handle, bool) -> u8,
    after: Option<extern "C" fn(Handle, u8, u64) -> u64>,
}

static FLUSH_CALLBACKS: FlushCallbacks = FlushCallbacks { before: always_flush, after: None };

extern "C" fn always_flush(_: Handle, _: u8, _: u64, _: Handle, _: bool) -> u8 {
    1
}

/// Writes `traces.otf2` and its files into a folder. String 0 must be defined, and be empty.
pub struct Writer {
    library: &'static Library,
    handle: Handle,
}

impl Writer {
    pub fn create(library: &'static Library, folder: &Path, ranks: u32) -> Outcome<Self> {
        let folder = CString::new(folder.as_os_str().as_bytes()).map_err(|error| error.to_string())?;
        FIRST_ERROR.set(0);
        let chunk = SMALLEST_CHUNK.max(u64::from(ranks) * DEFINITION_BYTES_PER_RANK);
        // SAFETY: the names are C strings, the callbacks are static and the handle is checked.
        unsafe {
            let (path, name) = (folder.as_ptr(), c"traces".as_ptr());
            let open = library.Archive_Open;
            let handle = non_null(open(
                path,
                name,
                MODE_WRITE,
                SMALLEST_CHUNK,
                chunk,
                SUBSTRATE_POSIX,
                NO_COMPRESSION,
            ))?;
            let callbacks = (&raw const FLUSH_CALLBACKS).cast::<c_void>();
            library.check((library.Archive_SetFlushCallbacks)(handle, callbacks, null_mut()))?;
            library.check((library.Archive_SetSerialCollectiveCallbacks)(handle))?;
            library.check((library.Archive_SetCreator)(handle, c"collsim".as_ptr()))?;
            library.check((library.Archive_OpenEvtFiles)(handle))?;
            library.check((library.Archive_OpenDefFiles)(handle))?;
            Ok(Self { library, handle })
        }
    }

    /// Writes all of a location's events, whose times must not fall, and its empty definitions.
    pub fn location(&self, location: u64, events: impl IntoIterator<Item = (u64, Event)>) -> Outcome {
        let &Self { library, handle } = self;
        // SAFETY: all handles are live, and no writer is used once it is closed.
        unsafe {
            let writer = non_null((library.Archive_GetEvtWriter)(handle, location))?;
            events.into_iter().try_for_each(|(time, event)| self.event(writer, time, event))?;
            library.check((library.Archive_CloseEvtWriter)(handle, writer))?;
            let writer = non_null((library.Archive_GetDefWriter)(handle, location))?;
            library.check((library.Archive_CloseDefWriter)(handle, writer))
        }
    }

    #[rustfmt::skip]
    fn event(&self, to: Handle, time: u64, event: Event) -> Outcome {
        let (otf2, none) = (self.library, null_mut());
        // SAFETY: `to` is a live writer of events, and a null list of attributes is allowed.
        otf2.check(unsafe {
            match event {
                Event::Enter(region) => (otf2.EvtWriter_Enter)(to, none, time, region),
                Event::Leave(region) => (otf2.EvtWriter_Leave)(to, none, time, region),
                Event::Send(Message { peer, comm, tag, bytes }) =>
                    (otf2.EvtWriter_MpiSend)(to, none, time, peer, comm, tag, bytes),
                Event::Isend(Message { peer, comm, tag, bytes }, request) =>
                    (otf2.EvtWriter_MpiIsend)(to, none, time, peer, comm, tag, bytes, request),
                Event::IsendComplete(request) => (otf2.EvtWriter_MpiIsendComplete)(to, none, time, request),
                Event::Recv(Message { peer, comm, tag, bytes }) =>
                    (otf2.EvtWriter_MpiRecv)(to, none, time, peer, comm, tag, bytes),
                Event::IrecvRequest(request) => (otf2.EvtWriter_MpiIrecvRequest)(to, none, time, request),
                Event::Irecv(Message { peer, comm, tag, bytes }, request) =>
                    (otf2.EvtWriter_MpiIrecv)(to, none, time, peer, comm, tag, bytes, request),
                Event::RequestTest(request) => (otf2.EvtWriter_MpiRequestTest)(to, none, time, request),
                Event::RequestCancelled(request) => (otf2.EvtWriter_MpiRequestCancelled)(to, none, time, request),
                Event::CollectiveBegin => (otf2.EvtWriter_MpiCollectiveBegin)(to, none, time),
                Event::CollectiveEnd(Summary { code, comm, root, sent, received }) =>
                    (otf2.EvtWriter_MpiCollectiveEnd)(to, none, time, code, comm, root, sent, received),
                Event::CollectiveRequest(request) =>
                    (otf2.EvtWriter_NonBlockingCollectiveRequest)(to, none, time, request),
                Event::CollectiveComplete(Summary { code, comm, root, sent, received }, request) =>
                    (otf2.EvtWriter_NonBlockingCollectiveComplete)(
                        to, none, time, code, comm, root, sent, received, request,
                    ),
                Event::Parameter { id, value } => (otf2.EvtWriter_ParameterUnsignedInt)(to, none, time, id, value),
                Event::Recording(is_on) => (otf2.EvtWriter_MeasurementOnOff)(to, none, time, 2 - u8::from(is_on)),
            }
        })
    }

    #[rustfmt::skip]
    pub fn define(&self, definition: Definition<'_>) -> Outcome {
        let otf2 = self.library;
        // SAFETY: both handles are live, and each string and list outlives its call.
        otf2.check(unsafe {
            let to = non_null((otf2.Archive_GetGlobalDefWriter)(self.handle))?;
            let group = |id, kind, members: &[u64]| {
                let write = otf2.GlobalDefWriter_WriteGroup;
                write(to, id, NO_NAME, kind, PARADIGM_MPI, 0, members.len() as u32, members.as_ptr())
            };
            match definition {
                Definition::Clock { ticks_per_second, length } =>
                    (otf2.GlobalDefWriter_WriteClockProperties)(to, ticks_per_second, 0, length, u64::MAX),
                Definition::String { id, text } =>
                    (otf2.GlobalDefWriter_WriteString)(to, id, CString::new(text).unwrap_or_default().as_ptr()),
                Definition::Region { id, name, role } =>
                    (otf2.GlobalDefWriter_WriteRegion)(to, id, name, name, NO_NAME, role, PARADIGM_MPI, 0, NO_NAME, 0, 0),
                Definition::Parameter { id, name } =>
                    (otf2.GlobalDefWriter_WriteParameter)(to, id, name, UNSIGNED_PARAMETER),
                Definition::SystemNode { id, name, class, parent } =>
                    (otf2.GlobalDefWriter_WriteSystemTreeNode)(to, id, name, class, parent.unwrap_or(UNDEFINED)),
                Definition::Process { id, name, node } =>
                    (otf2.GlobalDefWriter_WriteLocationGroup)(to, id, name, PROCESS, node, UNDEFINED),
                Definition::Location { id, name, events, process } =>
                    (otf2.GlobalDefWriter_WriteLocation)(to, id, name, CPU_THREAD, events, process),
                Definition::Ranks { id, locations } => group(id, GROUP_OF_LOCATIONS, locations),
                Definition::Group { id, ranks } => group(id, GROUP_OF_RANKS, ranks),
                Definition::SelfGroup { id } => group(id, GROUP_OF_SELF, &[]),
                Definition::Comm { id, name, group } =>
                    (otf2.GlobalDefWriter_WriteComm)(to, id, name, group, UNDEFINED, 0),
            }
        })
    }

    pub fn close(self) -> Outcome {
        // SAFETY: the handle is live, and never used again.
        self.library.check(unsafe { (self.library.Archive_Close)(self.handle) })?;
        self.library.check(FIRST_ERROR.get())
    }
}

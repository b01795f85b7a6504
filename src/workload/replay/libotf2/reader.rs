//! Reading an archive, one location at a time.

use std::ffi::{CStr, CString, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::slice;

use super::library::{
    GROUP_OF_LOCATIONS, GROUP_OF_RANKS, GROUP_OF_SELF, Handle, PARADIGM_MPI, Status, non_null,
};
use super::{Definition, Event, Library, Message, Outcome, Summary};

const GO_ON: c_int = 0;
const MEASUREMENT_ON: u8 = 1;

type DefinitionVisitor<'a> = &'a mut dyn FnMut(Definition<'_>);
/// Takes an event's position, which counts from 1, and its time in ticks.
type EventVisitor<'a> = &'a mut dyn FnMut(u64, u64, Event);

pub struct Reader {
    library: &'static Library,
    handle: Handle,
}

/// Registers for each record a callback that makes a [`Definition`], or `None`, of its arguments.
macro_rules! on_definitions {
    ($reader:ident, $callbacks:ident, $($record:ident($($argument:tt)*) => $value:expr;)*) => {$({
        unsafe extern "C" fn callback(data: Handle, $($argument)*) -> c_int {
            // SAFETY: `data` is the visitor lent to the library, whose strings and lists outlast the callback.
            unsafe { Option::from($value).into_iter().for_each(&mut **data.cast::<DefinitionVisitor<'_>>()) };
            GO_ON
        }
        let setter = concat!("OTF2_GlobalDefReaderCallbacks_Set", stringify!($record), "Callback");
        $reader.set($callbacks, setter, callback as *const ())?;
    })*};
}

/// Registers for each record a callback that makes an [`Event`] of its arguments.
macro_rules! on_events {
    ($reader:ident, $callbacks:ident, $($record:ident($($argument:tt)*) => $value:expr;)*) => {$({
        unsafe extern "C" fn callback(
            _: u64, time: u64, position: u64, data: Handle, _: Handle, $($argument)*
        ) -> c_int {
            // SAFETY: `data` is the visitor lent to the library.
            unsafe { (*data.cast::<EventVisitor<'_>>())(position, time, $value) };
            GO_ON
        }
        let setter = concat!("OTF2_EvtReaderCallbacks_Set", stringify!($record), "Callback");
        $reader.set($callbacks, setter, callback as *const ())?;
    })*};
}

impl Reader {
    pub fn open(library: &'static Library, anchor: &Path) -> Outcome<Self> {
        let anchor = CString::new(anchor.as_os_str().as_bytes()).map_err(|error| error.to_string())?;
        // SAFETY: the path is a C string, and the handle is checked.
        unsafe {
            let reader = Self { library, handle: non_null((library.Reader_Open)(anchor.as_ptr()))? };
            library.check((library.Reader_SetSerialCollectiveCallbacks)(reader.handle)).map(|()| reader)
        }
    }

    /// Reads at most `limit` of the global definitions.
    pub fn definitions(&self, limit: u64, mut visitor: DefinitionVisitor<'_>) -> Outcome {
        let &Self { library, handle } = self;
        // SAFETY: all handles are live, and `visitor` outlives the reading.
        unsafe {
            let definitions = non_null((library.Reader_GetGlobalDefReader)(handle))?;
            let callbacks = non_null((library.GlobalDefReaderCallbacks_New)())?;
            self.choose_definitions(callbacks)?;
            let data = (&raw mut visitor).cast();
            let status = (library.Reader_RegisterGlobalDefCallbacks)(handle, definitions, callbacks, data);
            (library.GlobalDefReaderCallbacks_Delete)(callbacks);
            library.check(status)?;
            library.check((library.Reader_ReadGlobalDefinitions)(handle, definitions, limit, &mut 0))
        }
    }

    /// Must come before any of these locations is read.
    pub fn select(&self, locations: impl IntoIterator<Item = u64>) -> Outcome {
        let &Self { library, handle } = self;
        // SAFETY: the handle is live.
        unsafe {
            for location in locations {
                library.check((library.Reader_SelectLocation)(handle, location))?;
            }
            library.check((library.Reader_OpenDefFiles)(handle))?;
            library.check((library.Reader_OpenEvtFiles)(handle))
        }
    }

    /// Reads at most `limit` of a location's own definitions, which correct its ids and its clock.
    pub fn corrections(&self, location: u64, limit: u64) -> Outcome {
        let &Self { library, handle } = self;
        // SAFETY: both handles are live.
        unsafe {
            let definitions = non_null((library.Reader_GetDefReader)(handle, location))?;
            library.check((library.Reader_ReadLocalDefinitions)(handle, definitions, limit, &mut 0))?;
            library.check((library.Reader_CloseDefReader)(handle, definitions))
        }
    }

    /// Reads at most `limit` of a location's events, and says how many there were, of all kinds.
    pub fn events(&self, location: u64, limit: u64, mut visitor: EventVisitor<'_>) -> Outcome<u64> {
        let (&Self { library, handle }, mut count) = (self, 0);
        // SAFETY: all handles are live, and `visitor` outlives the reading.
        unsafe {
            let events = non_null((library.Reader_GetEvtReader)(handle, location))?;
            let callbacks = non_null((library.EvtReaderCallbacks_New)())?;
            self.choose_events(callbacks)?;
            let data = (&raw mut visitor).cast();
            let status = (library.Reader_RegisterEvtCallbacks)(handle, events, callbacks, data);
            (library.EvtReaderCallbacks_Delete)(callbacks);
            library.check(status)?;
            library.check((library.Reader_ReadLocalEvents)(handle, events, limit, &mut count))?;
            library.check((library.Reader_CloseEvtReader)(handle, events)).map(|()| count)
        }
    }

    fn choose_definitions(&self, callbacks: Handle) -> Outcome {
        on_definitions! { self, callbacks,
            ClockProperties(ticks_per_second: u64, _: u64, length: u64, _: u64) =>
                Definition::Clock { ticks_per_second, length };
            String(id: u32, text: *const c_char) =>
                Definition::String { id, text: CStr::from_ptr(text).to_str().unwrap_or_default() };
            Region(id: u32, name: u32, _: u32, _: u32, role: u8, _: u8, _: u32, _: u32, _: u32, _: u32) =>
                Definition::Region { id, name, role };
            Parameter(id: u32, name: u32, _: u8) => Definition::Parameter { id, name };
            Location(id: u64, name: u32, _: u8, events: u64, process: u32) =>
                Definition::Location { id, name, events, process };
            Group(id: u32, _: u32, kind: u8, paradigm: u8, flags: u32, count: u32, members: *const u64) => {
                let members = if count == 0 { &[] } else { slice::from_raw_parts(members, count as usize) };
                match (paradigm, kind, flags) {
                    (PARADIGM_MPI, GROUP_OF_LOCATIONS, _) => Some(Definition::Ranks { id, locations: members }),
                    (PARADIGM_MPI, GROUP_OF_RANKS, 0) => Some(Definition::Group { id, ranks: members }),
                    (PARADIGM_MPI, GROUP_OF_SELF, _) => Some(Definition::SelfGroup { id }),
                    _ => None,
                }
            };
            Comm(id: u32, name: u32, group: u32, _: u32, _: u32) => Definition::Comm { id, name, group };
        }
        Ok(())
    }

    fn choose_events(&self, callbacks: Handle) -> Outcome {
        on_events! { self, callbacks,
            Enter(region: u32) => Event::Enter(region);
            Leave(region: u32) => Event::Leave(region);
            MpiSend(peer: u32, comm: u32, tag: u32, bytes: u64) => Event::Send(Message { peer, comm, tag, bytes });
            MpiIsend(peer: u32, comm: u32, tag: u32, bytes: u64, request: u64) =>
                Event::Isend(Message { peer, comm, tag, bytes }, request);
            MpiIsendComplete(request: u64) => Event::IsendComplete(request);
            MpiRecv(peer: u32, comm: u32, tag: u32, bytes: u64) => Event::Recv(Message { peer, comm, tag, bytes });
            MpiIrecvRequest(request: u64) => Event::IrecvRequest(request);
            MpiIrecv(peer: u32, comm: u32, tag: u32, bytes: u64, request: u64) =>
                Event::Irecv(Message { peer, comm, tag, bytes }, request);
            MpiRequestTest(request: u64) => Event::RequestTest(request);
            MpiRequestCancelled(request: u64) => Event::RequestCancelled(request);
            MpiCollectiveEnd(code: u8, comm: u32, root: u32, sent: u64, received: u64) =>
                Event::CollectiveEnd(Summary { code, comm, root, sent, received });
            NonBlockingCollectiveRequest(request: u64) => Event::CollectiveRequest(request);
            NonBlockingCollectiveComplete(code: u8, comm: u32, root: u32, sent: u64, received: u64, request: u64) =>
                Event::CollectiveComplete(Summary { code, comm, root, sent, received }, request);
            ParameterUnsignedInt(id: u32, value: u64) => Event::Parameter { id, value };
            MeasurementOnOff(mode: u8) => Event::Recording(mode == MEASUREMENT_ON);
        }
        Ok(())
    }

    fn set(&self, callbacks: Handle, setter: &str, callback: *const ()) -> Outcome {
        // SAFETY: every setter takes a live set of callbacks and a function, to which the macros above
        // give the arguments of that record.
        unsafe {
            let set = self.library.loaded.get::<unsafe extern "C" fn(Handle, *const ()) -> Status>(setter);
            self.library.check(set.map_err(|error| error.to_string())?(callbacks, callback))
        }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and never used again.
        unsafe { (self.library.Reader_Close)(self.handle) };
    }
}

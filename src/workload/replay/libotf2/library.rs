//! The functions of OTF2 3, as its headers declare them.

use std::cell::Cell;
use std::env;
use std::ffi::{CStr, OsString, c_char, c_int, c_void};
use std::ptr::null_mut;
use std::sync::OnceLock;

use super::Outcome;
use crate::input::InputError;

/// Debian's name for the library, and its makers'.
const NAMES: [&str; 2] = ["libopen-trace-format2.so.10", "libotf2.so.10"];
const OVERRIDE: &str = "COLLSIM_OTF2_LIBRARY";

pub(super) const PARADIGM_MPI: u8 = 4;
pub(super) const GROUP_OF_LOCATIONS: u8 = 4;
pub(super) const GROUP_OF_RANKS: u8 = 5;
pub(super) const GROUP_OF_SELF: u8 = 6;

/// Any of the library's opaque objects.
pub(super) type Handle = *mut c_void;
pub(super) type Status = c_int;
type Text = *const c_char;
type ErrorCallback = extern "C" fn(Handle, Text, u64, Text, Status, Text, Handle) -> Status;

macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        #[allow(non_snake_case)]
        pub struct Library {
            $(pub(super) $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            pub(super) loaded: libloading::Library,
        }

        impl Library {
            fn open(name: OsString) -> Result<Self, libloading::Error> {
                // SAFETY: OTF2 has no initialisers, each type is that of its header, and `loaded`
                // keeps the functions mapped.
                unsafe {
                    let loaded = libloading::Library::new(name)?;
                    Ok(Self { $($name: *loaded.get(concat!("OTF2_", stringify!($name)))?,)* loaded })
                }
            }
        }
    };
}

functions! {
    Error_RegisterCallback(ErrorCallback, Handle) -> Handle;
    Error_GetDescription(Status) -> Text;

    Reader_Open(Text) -> Handle;
    Reader_Close(Handle) -> Status;
    Reader_SetSerialCollectiveCallbacks(Handle) -> Status;
    Reader_GetGlobalDefReader(Handle) -> Handle;
    Reader_RegisterGlobalDefCallbacks(Handle, Handle, Handle, Handle) -> Status;
    Reader_ReadGlobalDefinitions(Handle, Handle, u64, *mut u64) -> Status;
    Reader_SelectLocation(Handle, u64) -> Status;
    Reader_OpenDefFiles(Handle) -> Status;
    Reader_OpenEvtFiles(Handle) -> Status;
    Reader_GetDefReader(Handle, u64) -> Handle;
    Reader_ReadLocalDefinitions(Handle, Handle, u64, *mut u64) -> Status;
    Reader_CloseDefReader(Handle, Handle) -> Status;
    Reader_GetEvtReader(Handle, u64) -> Handle;
    Reader_RegisterEvtCallbacks(Handle, Handle, Handle, Handle) -> Status;
    Reader_ReadLocalEvents(Handle, Handle, u64, *mut u64) -> Status;
    Reader_CloseEvtReader(Handle, Handle) -> Status;
    GlobalDefReaderCallbacks_New() -> Handle;
    GlobalDefReaderCallbacks_Delete(Handle);
    EvtReaderCallbacks_New() -> Handle;
    EvtReaderCallbacks_Delete(Handle);

    Archive_Open(Text, Text, u8, u64, u64, u8, u8) -> Handle;
    Archive_Close(Handle) -> Status;
    Archive_SetCreator(Handle, Text) -> Status;
    Archive_SetFlushCallbacks(Handle, *const c_void, Handle) -> Status;
    Archive_SetSerialCollectiveCallbacks(Handle) -> Status;
    Archive_OpenEvtFiles(Handle) -> Status;
    Archive_OpenDefFiles(Handle) -> Status;
    Archive_GetEvtWriter(Handle, u64) -> Handle;
    Archive_CloseEvtWriter(Handle, Handle) -> Status;
    Archive_GetDefWriter(Handle, u64) -> Handle;
    Archive_CloseDefWriter(Handle, Handle) -> Status;
    Archive_GetGlobalDefWriter(Handle) -> Handle;

    EvtWriter_Enter(Handle, Handle, u64, u32) -> Status;
    EvtWriter_Leave(Handle, Handle, u64, u32) -> Status;
    EvtWriter_MpiSend(Handle, Handle, u64, u32, u32, u32, u64) -> Status;
    EvtWriter_MpiIsend(Handle, Handle, u64, u32, u32, u32, u64, u64) -> Status;
    EvtWriter_MpiIsendComplete(Handle, Handle, u64, u64) -> Status;
    EvtWriter_MpiRecv(Handle, Handle, u64, u32, u32, u32, u64) -> Status;
    EvtWriter_MpiIrecvRequest(Handle, Handle, u64, u64) -> Status;
    EvtWriter_MpiIrecv(Handle, Handle, u64, u32, u32, u32, u64, u64) -> Status;
    EvtWriter_MpiRequestTest(Handle, Handle, u64, u64) -> Status;
    EvtWriter_MpiRequestCancelled(Handle, Handle, u64, u64) -> Status;
    EvtWriter_MpiCollectiveBegin(Handle, Handle, u64) -> Status;
    EvtWriter_MpiCollectiveEnd(Handle, Handle, u64, u8, u32, u32, u64, u64) -> Status;
    EvtWriter_NonBlockingCollectiveRequest(Handle, Handle, u64, u64) -> Status;
    EvtWriter_NonBlockingCollectiveComplete(Handle, Handle, u64, u8, u32, u32, u64, u64, u64) -> Status;
    EvtWriter_ParameterUnsignedInt(Handle, Handle, u64, u32, u64) -> Status;
    EvtWriter_MeasurementOnOff(Handle, Handle, u64, u8) -> Status;

    GlobalDefWriter_WriteClockProperties(Handle, u64, u64, u64, u64) -> Status;
    GlobalDefWriter_WriteString(Handle, u32, Text) -> Status;
    GlobalDefWriter_WriteRegion(Handle, u32, u32, u32, u32, u8, u8, u32, u32, u32, u32) -> Status;
    GlobalDefWriter_WriteParameter(Handle, u32, u32, u8) -> Status;
    GlobalDefWriter_WriteSystemTreeNode(Handle, u32, u32, u32, u32) -> Status;
    GlobalDefWriter_WriteLocationGroup(Handle, u32, u32, u8, u32, u32) -> Status;
    GlobalDefWriter_WriteLocation(Handle, u64, u32, u8, u64, u32) -> Status;
    GlobalDefWriter_WriteGroup(Handle, u32, u32, u8, u8, u32, u32, *const u64) -> Status;
    GlobalDefWriter_WriteComm(Handle, u32, u32, u32, u32, u32) -> Status;
}

impl Library {
    pub fn load() -> Result<&'static Self, InputError> {
        static LIBRARY: OnceLock<Option<Library>> = OnceLock::new();
        let library = LIBRARY.get_or_init(|| {
            let names = env::var_os(OVERRIDE).map_or(NAMES.map(OsString::from).to_vec(), |name| vec![name]);
            let library = names.into_iter().find_map(|name| Self::open(name).ok())?;
            // SAFETY: the callback reads none of its pointers.
            unsafe { (library.Error_RegisterCallback)(note_error, null_mut()) };
            Some(library)
        });
        library.as_ref().ok_or_else(|| {
            let remedy = format!(
                "install it (Debian: `apt install libopen-trace-format2-dev`), or set {OVERRIDE} to its path"
            );
            InputError::new("OTF2 needs version 3 of its library, which was not found", remedy)
        })
    }

    pub(super) fn check(&self, status: Status) -> Outcome {
        if status == 0 {
            return Ok(());
        }
        // SAFETY: every code has a static description, an unknown one too.
        Err(unsafe { CStr::from_ptr((self.Error_GetDescription)(status)) }.to_string_lossy().to_lowercase())
    }
}

pub(super) fn non_null(handle: Handle) -> Outcome<Handle> {
    if handle.is_null() { Err("the library cannot open it".to_owned()) } else { Ok(handle) }
}

thread_local! {
    /// The first error since this was reset. The library reports a failed write here, and then returns success.
    pub(super) static FIRST_ERROR: Cell<Status> = const { Cell::new(0) };
}

/// The library would print its own source lines; the status says enough. Warnings are below 0.
extern "C" fn note_error(_: Handle, _: Text, _: u64, _: Text, status: Status, _: Text, _: Handle) -> Status {
    if FIRST_ERROR.get() == 0 {
        FIRST_ERROR.set(status.max(0));
    }
    status
}

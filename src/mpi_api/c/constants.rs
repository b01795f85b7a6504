//! The constants that both `mpi.h` and the calls need. Values are those of the MPI 5.0 standard ABI.

use std::ffi::c_int;

macro_rules! constants {
    ($($name:ident = $value:literal),+ $(,)?) => {
        $(pub const $name: c_int = $value;)+

        /// Each name, less its `MPI_`.
        pub const ALL: &[(&str, c_int)] = &[$((stringify!($name), $name)),+];
    };
}

constants! {
    VERSION = 3, SUBVERSION = 1,
    ANY_SOURCE = -1, ANY_TAG = -2, PROC_NULL = -3, UNDEFINED = -32766,
    MAX_ERROR_STRING = 512, MAX_INFO_KEY = 256, MAX_INFO_VAL = 1024, MAX_LIBRARY_VERSION_STRING = 8192,
    MAX_OBJECT_NAME = 128, MAX_PROCESSOR_NAME = 256,
    THREAD_SINGLE = 0, THREAD_FUNNELED = 1024,
    ORDER_C = 12, ORDER_FORTRAN = 15,
    DISTRIBUTE_NONE = 16, DISTRIBUTE_BLOCK = 17, DISTRIBUTE_CYCLIC = 18, DISTRIBUTE_DFLT_DARG = 19,
    COMBINER_NAMED = 101, COMBINER_DUP = 102, COMBINER_CONTIGUOUS = 103, COMBINER_VECTOR = 104,
    COMBINER_HVECTOR = 105, COMBINER_INDEXED = 106, COMBINER_HINDEXED = 107, COMBINER_INDEXED_BLOCK = 108,
    COMBINER_HINDEXED_BLOCK = 109, COMBINER_STRUCT = 110, COMBINER_SUBARRAY = 111, COMBINER_DARRAY = 112,
    COMBINER_RESIZED = 116,
    IDENT = 201, CONGRUENT = 202, SIMILAR = 203, UNEQUAL = 204,
    CART = 211, GRAPH = 212, DIST_GRAPH = 213,
    COMM_TYPE_SHARED = 221,
    KEYVAL_INVALID = 0, TAG_UB = 501, IO = 502, HOST = 503, WTIME_IS_GLOBAL = 504, APPNUM = 505,
    LASTUSEDCODE = 506, UNIVERSE_SIZE = 507,
    ERR_LASTCODE = 16383,
}

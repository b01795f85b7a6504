//! Turns a Rust function into a C one, and into its declaration in `mpi.h`.

use std::ffi::c_int;

use super::abi::{CType, Out, Status};
use super::error::Result;
use super::handles::{InfoHandle, RequestHandle};
use super::operation::Operation;
use super::process::Process;

/// A function that programs can call.
pub struct Export {
    pub name: &'static str,
    pub address: usize,
    /// Its parameters' C types, unless the header declares it by hand.
    pub(super) parameters: Option<fn() -> Vec<String>>,
}

impl Export {
    pub(super) fn by_hand(name: &'static str, function: *const ()) -> Self {
        Self { name, address: function as usize, parameters: None }
    }
}

/// Carries a call's name into its C function.
pub trait Named {
    const NAME: &'static str;
}

/// A function of a rank and of C arguments.
pub trait Function<Arguments> {
    fn plain<N: Named>(self) -> Export;
}

/// A function that describes an operation. MPI offers each in several forms, which differ only in
/// their last arguments.
pub trait Describes<Arguments> {
    fn blocking<N: Named>(self) -> Export;
    fn with_status<N: Named>(self) -> Export;
    fn immediate<N: Named>(self) -> Export;
    fn persistent<N: Named>(self) -> Export;
    fn persistent_with_info<N: Named>(self) -> Export;
}

/// `export!(name, function)`, or `export!(name, function, form)` for a function that [`Describes`].
macro_rules! export {
    ($name:expr, $function:expr) => {
        $crate::mpi_api::c::exports::export!(@ Function::plain, $name, $function)
    };
    ($name:expr, $function:expr, $form:ident) => {
        $crate::mpi_api::c::exports::export!(@ Describes::$form, $name, $function)
    };
    (@ $kind:ident::$form:ident, $name:expr, $function:expr) => {{
        struct Name;
        impl $crate::mpi_api::c::exports::Named for Name {
            const NAME: &'static str = $name;
        }
        $crate::mpi_api::c::exports::$kind::$form::<Name>($function)
    }};
}
pub(super) use export;

macro_rules! functions {
    ($($first:ident: $First:ident $(, $a:ident: $A:ident)*)?) => {
        functions!(@ $($first: $First $(, $a: $A)*)?);
        $(functions!($($a: $A),*);)?
    };
    (@ $($a:ident: $A:ident),*) => {
        impl<F: Copy + Fn(&Process, $($A),*) -> Result, $($A: CType),*> Function<($($A,)*)> for F {
            fn plain<N: Named>(self) -> Export {
                extern "C" fn entry<N: Named, F: Copy + Fn(&Process, $($A),*) -> Result, $($A),*>(
                    $($a: $A),*
                ) -> c_int {
                    const { assert!(size_of::<F>() == 0) };
                    // SAFETY: `plain` was given a value of this type, which is `Copy` and has no bytes.
                    let function: F = unsafe { std::mem::zeroed() };
                    Process::with_current(|rank| {
                        rank.begin_call(N::NAME);
                        rank.end_call(function(rank, $($a),*))
                    })
                }
                let address = entry::<N, F, $($A),*> as *const () as usize;
                Export { name: N::NAME, address, parameters: Some(|| vec![$($A::spelling()),*]) }
            }
        }
    };
}

macro_rules! forms {
    () => {};
    ($first:ident: $First:ident $(, $a:ident: $A:ident)*) => {
        forms!(@ $first: $First $(, $a: $A)*);
        forms!($($a: $A),*);
    };
    (@ $($a:ident: $A:ident),*) => {
        impl<F: Copy + Fn(&Process, $($A),*) -> Result<Operation>, $($A: CType),*> Describes<($($A,)*)> for F {
            fn blocking<N: Named>(self) -> Export {
                Function::plain::<N>(move |rank: &Process, $($a: $A),*| {
                    rank.off_stack(|| self(rank, $($a),*))?.perform(rank).result
                })
            }

            fn with_status<N: Named>(self) -> Export {
                Function::plain::<N>(move |rank: &Process, $($a: $A,)* status: Out<Status>| {
                    rank.off_stack(|| self(rank, $($a),*))?.perform(rank).report(status)
                })
            }

            fn immediate<N: Named>(self) -> Export {
                Function::plain::<N>(move |rank: &Process, $($a: $A,)* request: Out<RequestHandle>| {
                    rank.off_stack(|| request.set(rank.start(self(rank, $($a),*)?)?))
                })
            }

            fn persistent<N: Named>(self) -> Export {
                Function::plain::<N>(move |rank: &Process, $($a: $A,)* request: Out<RequestHandle>| {
                    request.set(rank.prepare(self(rank, $($a),*)?))
                })
            }

            fn persistent_with_info<N: Named>(self) -> Export {
                Function::plain::<N>(move |rank: &Process, $($a: $A,)* _: InfoHandle, request: Out<RequestHandle>| {
                    request.set(rank.prepare(self(rank, $($a),*)?))
                })
            }
        }
    };
}

functions!(a: A, b: B, c: C, d: D, e: E, g: G, h: H, i: I, j: J, k: K, l: L, m: M, o: O);
forms!(a: A, b: B, c: C, d: D, e: E, g: G, h: H, i: I, j: J, k: K, l: L);

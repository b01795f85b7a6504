//! Operators for typed reductions.

use bytemuck::Pod;

use crate::sumi::{Reduction, elementwise};

/// A way to combine two `T`s.
pub trait Operator<T> {
    fn reduction(self) -> Reduction;
}

/// `MPI_SUM`. Integers wrap.
pub struct Sum;
/// `MPI_PROD`. Integers wrap.
pub struct Product;
/// `MPI_MIN`.
pub struct Min;
/// `MPI_MAX`.
pub struct Max;
/// `MPI_BAND`.
pub struct BitAnd;
/// `MPI_BOR`.
pub struct BitOr;
/// `MPI_BXOR`.
pub struct BitXor;

macro_rules! built_in {
    ($operator:ty, $combine:expr, $($number:ty),+) => {$(
        impl Operator<$number> for $operator {
            fn reduction(self) -> Reduction {
                Reduction::built_in(|left, right| elementwise::<$number>(left, right, $combine))
            }
        }
    )+};
}

macro_rules! on_integers {
    ($operator:ty, $combine:expr) => {
        built_in!($operator, $combine, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
    };
}

on_integers!(Sum, |a, b| a.wrapping_add(b));
on_integers!(Product, |a, b| a.wrapping_mul(b));
on_integers!(Min, |a, b| a.min(b));
on_integers!(Max, |a, b| a.max(b));
on_integers!(BitAnd, |a, b| a & b);
on_integers!(BitOr, |a, b| a | b);
on_integers!(BitXor, |a, b| a ^ b);
built_in!(Sum, |a, b| a + b, f32, f64);
built_in!(Product, |a, b| a * b, f32, f64);
built_in!(Min, |a, b| a.min(b), f32, f64);
built_in!(Max, |a, b| a.max(b), f32, f64);

/// A user's associative operator, as `MPI_Op_create` makes.
pub struct Custom<F> {
    combine: F,
    commutative: bool,
}

impl<F> Custom<F> {
    pub fn commutative(combine: F) -> Self {
        Self { combine, commutative: true }
    }

    /// The first argument of `combine` always comes from the lower ranks.
    pub fn in_rank_order(combine: F) -> Self {
        Self { combine, commutative: false }
    }
}

impl<T: Pod, F: Fn(T, T) -> T + 'static> Operator<T> for Custom<F> {
    fn reduction(self) -> Reduction {
        Reduction::user(self.commutative, move |left, right| elementwise(left, right, &self.combine))
    }
}

//! `MPI_Op`s as reductions of packed data.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::rc::Rc;

use bytemuck::{Pod, pod_read_unaligned};
use strum::{EnumIter, FromRepr, IntoStaticStr};

use super::Process;
use super::datatype::{Basic, Datatype, Kind, too_large};
use super::error::{Class, Result};
use super::handles::{OpHandle, TypeHandle};
use crate::mpi_api::{BitAnd, BitOr, BitXor, Max, Min, Operator, Product, Sum};
use crate::sumi::{Reduction, elementwise};

/// Values are the handles in the MPI 5.0 standard ABI.
#[derive(Clone, Copy, PartialEq, Eq, EnumIter, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", prefix = "MPI_")]
#[repr(usize)]
pub enum BuiltIn {
    Sum = 0x21,
    Min,
    Max,
    Prod,
    Band = 0x28,
    Bor,
    Bxor,
    Land = 0x30,
    Lor,
    Lxor,
    Minloc = 0x38,
    Maxloc,
    Replace = 0x3c,
    NoOp,
}

pub type UserFunction<C> = unsafe extern "C" fn(*const c_void, *mut c_void, *mut C, *mut TypeHandle);

#[derive(Clone, Copy)]
pub enum Callback {
    Narrow(UserFunction<c_int>),
    Wide(UserFunction<i64>),
}

#[derive(Clone, Copy)]
pub struct UserOperator {
    pub callback: Callback,
    pub is_commutative: bool,
}

/// Rust has no `long double`, so the program brings this. It takes the left and the right packed
/// data, their length, the size of an element and the operator.
pub type LongDoubleReducer = unsafe extern "C" fn(*const u8, *mut u8, usize, usize, usize);

thread_local! {
    pub(super) static LONG_DOUBLE: Cell<Option<LongDoubleReducer>> = const { Cell::new(None) };
}

impl Process {
    /// The reduction, and the size of the elements that it cannot cut.
    pub(super) fn reduction(&self, op: OpHandle, handle: TypeHandle) -> Result<(Reduction, u32)> {
        let datatype = self.datatype(handle)?;
        let Some(op) = BuiltIn::from_repr(op.0) else {
            let element = u32::try_from(datatype.size.max(1)).map_err(|_| too_large())?;
            return Ok((self.user_reduction(*self.objects().operators.get(op)?, datatype, handle), element));
        };
        if datatype.size == 0 {
            return Ok((Reduction::NONE, 1));
        }
        datatype.basic.and_then(|basic| Some((built_in(op, basic)?, basic.size))).ok_or_else(|| {
            let name = datatype.basic.map_or("a mix of types", |basic| basic.name);
            Class::Op.because(format_args!("{} is not defined for {name}", <&str>::from(op)))
        })
    }

    fn user_reduction(
        &self,
        operator: UserOperator,
        datatype: Rc<Datatype>,
        handle: TypeHandle,
    ) -> Reduction {
        let owner = self.itself.clone();
        Reduction::user(operator.is_commutative, move |left, right| {
            // A non-blocking collective reduces while some other rank's globals are in place.
            if let Some(owner) = owner.upgrade() {
                owner.enter();
                operator.apply(&datatype, handle, left, right);
            }
        })
    }
}

impl UserOperator {
    /// The function expects values laid out as their datatype says.
    fn apply(self, datatype: &Datatype, handle: TypeHandle, left: &[u8], right: &mut [u8]) {
        let count = left.len() as u64 / datatype.size;
        if datatype.fills(count) && datatype.true_bounds.lower == 0 {
            return self.call(left.as_ptr() as i64, right.as_mut_ptr() as i64, count, handle);
        }
        // Room for the padding too, which a function that assigns whole structs writes to.
        let reach = (count as i64 - 1) * datatype.extent();
        let lowest = (datatype.true_bounds.lower.min(datatype.bounds.lower) + reach.min(0)) & !15;
        let highest = datatype.true_bounds.upper.max(datatype.bounds.upper) + reach.max(0);
        let mut memory = [(); 2].map(|()| vec![0_u128; (highest - lowest) as usize / 16 + 1]);
        let [input, output] = memory.each_mut().map(|memory| memory.as_mut_ptr() as i64 - lowest);
        let mut result = Vec::with_capacity(right.len());
        // SAFETY: each piece of memory spans `count` values.
        unsafe {
            datatype.unpack(left, input);
            datatype.unpack(right, output);
            self.call(input, output, count, handle);
            datatype.pack(output, count, &mut result);
        }
        right[..result.len()].copy_from_slice(&result);
    }

    fn call(self, input: i64, output: i64, count: u64, mut handle: TypeHandle) {
        // SAFETY: the program registered the function for these arguments, and its globals are in place.
        unsafe {
            match self.callback {
                Callback::Narrow(function) => {
                    function(input as _, output as _, &mut (count as _), &mut handle)
                }
                Callback::Wide(function) => function(input as _, output as _, &mut (count as _), &mut handle),
            }
        }
    }
}

fn built_in(op: BuiltIn, basic: &Basic) -> Option<Reduction> {
    use BuiltIn::*;
    match (basic.kind, basic.size, op) {
        (Kind::Signed, 1, _) => integer::<i8>(op),
        (Kind::Signed, 2, _) => integer::<i16>(op),
        (Kind::Signed, 4, _) => integer::<i32>(op),
        (Kind::Signed, 8, _) => integer::<i64>(op),
        (Kind::Unsigned, 1, _) | (Kind::Byte, _, Band | Bor | Bxor) => integer::<u8>(op),
        (Kind::Unsigned, 2, _) => integer::<u16>(op),
        (Kind::Unsigned, 4, _) => integer::<u32>(op),
        (Kind::Unsigned, 8, _) => integer::<u64>(op),
        (Kind::Bool, 1, _) => logical::<u8>(op),
        (Kind::Bool, 4, _) => logical::<i32>(op),
        (Kind::Float, 4, _) => arithmetic::<f32>(op),
        (Kind::Float, 8, _) => arithmetic::<f64>(op),
        (Kind::Complex, 8, _) => complex::<f32>(op),
        (Kind::Complex, 16, _) => complex::<f64>(op),
        (Kind::Located("MPI_SHORT"), ..) => located::<i16>(op),
        (Kind::Located("MPI_INT"), ..) => located::<i32>(op),
        (Kind::Located("MPI_LONG"), ..) => located::<i64>(op),
        (Kind::Located("MPI_FLOAT"), ..) => located::<f32>(op),
        (Kind::Located("MPI_DOUBLE"), ..) => located::<f64>(op),
        (Kind::Float, 16, Sum) => long_double::<16, { Sum as usize }>(),
        (Kind::Float, 16, Prod) => long_double::<16, { Prod as usize }>(),
        (Kind::Float, 16, Min) => long_double::<16, { Min as usize }>(),
        (Kind::Float, 16, Max) => long_double::<16, { Max as usize }>(),
        (Kind::Located(_), 20, Minloc) => long_double::<20, { Minloc as usize }>(),
        (Kind::Located(_), 20, Maxloc) => long_double::<20, { Maxloc as usize }>(),
        (Kind::Complex, 32, Sum) => long_double::<32, { Sum as usize }>(),
        (Kind::Complex, 32, Prod) => long_double::<32, { Prod as usize }>(),
        _ => None,
    }
}

fn arithmetic<T>(op: BuiltIn) -> Option<Reduction>
where
    Sum: Operator<T>,
    Product: Operator<T>,
    Min: Operator<T>,
    Max: Operator<T>,
{
    match op {
        BuiltIn::Sum => Some(Sum.reduction()),
        BuiltIn::Prod => Some(Product.reduction()),
        BuiltIn::Min => Some(Min.reduction()),
        BuiltIn::Max => Some(Max.reduction()),
        _ => None,
    }
}

fn integer<T: Pod + PartialEq + From<bool>>(op: BuiltIn) -> Option<Reduction>
where
    Sum: Operator<T>,
    Product: Operator<T>,
    Min: Operator<T>,
    Max: Operator<T>,
    BitAnd: Operator<T>,
    BitOr: Operator<T>,
    BitXor: Operator<T>,
{
    match op {
        BuiltIn::Band => Some(BitAnd.reduction()),
        BuiltIn::Bor => Some(BitOr.reduction()),
        BuiltIn::Bxor => Some(BitXor.reduction()),
        _ => arithmetic::<T>(op).or_else(|| logical::<T>(op)),
    }
}

fn logical<T: Pod + PartialEq + From<bool>>(op: BuiltIn) -> Option<Reduction> {
    /// Bit n of `TRUTH` is the result when n of the two values are true.
    fn combine<T: Pod + PartialEq + From<bool>, const TRUTH: u8>(left: &[u8], right: &mut [u8]) {
        let is_true = |value: T| u8::from(value != T::zeroed());
        elementwise(left, right, |a: T, b: T| T::from(TRUTH >> (is_true(a) + is_true(b)) & 1 == 1));
    }
    match op {
        BuiltIn::Land => Some(Reduction::built_in(combine::<T, 0b100>)),
        BuiltIn::Lor => Some(Reduction::built_in(combine::<T, 0b110>)),
        BuiltIn::Lxor => Some(Reduction::built_in(combine::<T, 0b010>)),
        _ => None,
    }
}

fn complex<T>(op: BuiltIn) -> Option<Reduction>
where
    T: Pod + std::ops::Add<Output = T> + std::ops::Sub<Output = T> + std::ops::Mul<Output = T>,
    Sum: Operator<T>,
{
    match op {
        BuiltIn::Sum => Some(Sum.reduction()),
        BuiltIn::Prod => Some(Reduction::built_in(|left, right| {
            elementwise(left, right, |[a, b]: [T; 2], [c, d]| [a * c - b * d, a * d + b * c]);
        })),
        _ => None,
    }
}

fn located<T: Pod + PartialOrd>(op: BuiltIn) -> Option<Reduction> {
    /// A packed element is a value and then its index. Of equal values, the lower index wins.
    fn combine<T: Pod + PartialOrd, const LARGEST: bool>(left: &[u8], right: &mut [u8]) {
        let (value, size) = (size_of::<T>(), size_of::<T>() + size_of::<c_int>());
        let read = |pair: &[u8]| {
            (pod_read_unaligned::<T>(&pair[..value]), pod_read_unaligned::<c_int>(&pair[value..]))
        };
        for (left, right) in left.chunks_exact(size).zip(right.chunks_exact_mut(size)) {
            let ((a, i), (b, j)) = (read(left), read(right));
            if (if LARGEST { a > b } else { a < b }) || (a == b && i < j) {
                right.copy_from_slice(left);
            }
        }
    }
    match op {
        BuiltIn::Minloc => Some(Reduction::built_in(combine::<T, false>)),
        BuiltIn::Maxloc => Some(Reduction::built_in(combine::<T, true>)),
        _ => None,
    }
}

fn long_double<const SIZE: usize, const OP: usize>() -> Option<Reduction> {
    Some(Reduction::built_in(|left, right| {
        let reduce = LONG_DOUBLE.get().expect("a job brings its reducer");
        // SAFETY: the two have the same length, and the job's program is still loaded.
        unsafe { reduce(left.as_ptr(), right.as_mut_ptr(), left.len(), SIZE, OP) };
    }))
}

//! The operator of a reducing collective.

use std::rc::Rc;

use bytemuck::Pod;

use super::Data;

type Combine = dyn Fn(&[u8], &mut [u8]);

/// An associative operator on packed elements. As in MPI, its function sets `right` to `left ∘ right`.
#[derive(Clone)]
pub struct Reduction(Operator);

#[derive(Clone)]
enum Operator {
    BuiltIn(fn(&[u8], &mut [u8])),
    User(Rc<UserOperator>),
}

struct UserOperator {
    commutative: bool,
    combine: Box<Combine>,
}

impl Reduction {
    /// For calls that reduce nothing, or move no bytes.
    pub const NONE: Self = Self::built_in(|_, _| {});

    /// One of MPI's own operators, all of which commute.
    pub const fn built_in(combine: fn(&[u8], &mut [u8])) -> Self {
        Self(Operator::BuiltIn(combine))
    }

    pub fn user(commutative: bool, combine: impl Fn(&[u8], &mut [u8]) + 'static) -> Self {
        Self(Operator::User(Rc::new(UserOperator { commutative, combine: Box::new(combine) })))
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.0, Operator::BuiltIn(_))
    }

    pub fn is_commutative(&self) -> bool {
        match &self.0 {
            Operator::BuiltIn(_) => true,
            Operator::User(user) => user.commutative,
        }
    }

    /// `left ∘ right`, which has bytes only if both have.
    #[inline(always)]
    pub fn apply(&self, left: &Data, right: Data) -> Data {
        match left.bytes().filter(|_| right.has_bytes() && left.len() == right.len()) {
            Some(left) => self.apply_to_bytes(left, right),
            None => Data::sized(right.len()),
        }
    }

    fn apply_to_bytes(&self, left: &[u8], mut right: Data) -> Data {
        match &self.0 {
            Operator::BuiltIn(combine) => combine(left, right.bytes_mut()),
            Operator::User(user) => (user.combine)(left, right.bytes_mut()),
        }
        right
    }
}

/// Applies `operator` to each pair of packed elements, whatever their alignment.
#[inline]
pub fn elementwise<T: Pod>(left: &[u8], right: &mut [u8], operator: impl Fn(T, T) -> T) {
    for (left, right) in left.chunks_exact(size_of::<T>()).zip(right.chunks_exact_mut(size_of::<T>())) {
        let result = operator(bytemuck::pod_read_unaligned(left), bytemuck::pod_read_unaligned(right));
        right.copy_from_slice(bytemuck::bytes_of(&result));
    }
}

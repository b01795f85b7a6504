//! The table that selection, `collsim list`, `tune` and the tests all read.

use std::sync::{PoisonError, RwLock};

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::{Arguments, Parameter, TABLES};
use crate::engine::LocalFuture;
use crate::input::{InputError, same_name};
use crate::sumi::{Call, Choice, Data, Op, Team};

/// Users' own algorithms. Like the rest of the table they are code, and no simulation's state.
static REGISTERED: RwLock<Vec<&Algorithm>> = RwLock::new(Vec::new());

pub type Run = for<'a> fn(&'a Team, &'a Call, Data, &'a Arguments) -> LocalFuture<'a, Data>;

/// Fills in what a choice leaves open, from the machine or the call, or says why it cannot run there.
pub type Settle = fn(&Team, &Call, Choice) -> Result<Choice, InputError>;

/// One entry of the table. [`algorithm!`](crate::algorithm) writes one.
pub struct Algorithm {
    pub ops: &'static [Op],
    pub name: &'static str,
    pub run: Run,
    pub parameters: &'static [Parameter],
    /// What it does, in a line.
    pub about: &'static str,
    /// For p ranks, with α the time per message, β per byte sent and γ per byte reduced; n is the
    /// vector's length, b a block's, and s a segment's.
    pub cost: &'static str,
    /// The calls that it can serve, as a condition in the language of rules.
    pub needs: Option<&'static str>,
    pub settle: Option<Settle>,
    /// It runs its own op through [`Team::run`], so a call within another never gets it.
    pub outermost: bool,
}

/// An entry of the table: the ops, the name, the function with its arguments after `team`, `call`
/// and `data`, the [`Parameter`]s that those come from, and any other fields of [`Algorithm`].
///
/// ```
/// use collsim::sumi::algorithms::{Algorithm, Parameter};
/// use collsim::sumi::{Call, Data, Team};
///
/// async fn laps(team: &Team, _: &Call, data: Data, laps: u32) -> Data {
///     for _ in 0..laps * team.size() {
///         team.send_recv(team.after(1), Data::EMPTY, team.before(1)).await;
///     }
///     data
/// }
///
/// static LAPS: Algorithm = collsim::algorithm! {
///     Barrier: "laps" => laps(count),
///     count = Parameter::count("laps", 1, 10, "times round the ring").default(1);
///     cost: "laps p α",
/// };
/// ```
#[macro_export]
macro_rules! algorithm {
    (
        $($op:ident)|+: $name:literal => $($function:ident)::+($($argument:expr),*)
        $(, $binding:ident = $parameter:expr)*;
        $($field:ident: $value:expr),* $(,)?
    ) => {
        $crate::sumi::algorithms::Algorithm {
            $($field: $value,)*
            ..$crate::sumi::algorithms::Algorithm::new(
                &[$($crate::sumi::Op::$op),+],
                $name,
                const { &[$($parameter),*] },
                |team, call, data, _arguments| {
                    $(let $binding = _arguments.get(const { $parameter.name });)*
                    Box::pin($($function)::+(team, call, data, $($argument),*))
                },
            )
        }
    };
}

impl Algorithm {
    pub const fn new(
        ops: &'static [Op],
        name: &'static str,
        parameters: &'static [Parameter],
        run: Run,
    ) -> Self {
        Self { ops, name, run, parameters, about: "", cost: "", needs: None, settle: None, outermost: false }
    }

    pub fn all() -> Vec<&'static Self> {
        let registered = REGISTERED.read().unwrap_or_else(PoisonError::into_inner);
        TABLES.iter().copied().flatten().chain(registered.iter().copied()).collect()
    }

    pub(crate) fn add_to_table(self) {
        REGISTERED.write().unwrap_or_else(PoisonError::into_inner).push(Box::leak(Box::new(self)));
    }

    /// Case, `-` and `_` do not matter.
    pub fn named(op: Op, name: &str) -> Option<&'static Self> {
        Self::serving(op).find(|algorithm| same_name(algorithm.name, name))
    }

    pub fn serving(op: Op) -> impl Iterator<Item = &'static Self> {
        Self::all().into_iter().filter(move |algorithm| algorithm.ops.contains(&op))
    }

    /// NCCL's algorithms run on GPU channels and all others on a CPU, so the two never compete.
    pub fn is_nccl(&self) -> bool {
        self.name.starts_with("nccl")
    }

    /// Each combination of parameter values that is worth trying, as `mpi.algorithms` takes it.
    pub fn variants(&self) -> Vec<Value> {
        let settings = self.parameters.iter().map(|parameter| {
            parameter.candidates().into_iter().map(|value| (parameter.name.to_owned(), value)).collect_vec()
        });
        let combinations = settings.filter(|values| !values.is_empty()).multi_cartesian_product();
        let variant = |settings: Vec<_>| {
            if settings.is_empty() {
                return json!(self.name);
            }
            Map::from_iter([("name".to_owned(), json!(self.name))].into_iter().chain(settings)).into()
        };
        combinations.map(variant).collect()
    }
}

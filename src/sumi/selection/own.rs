//! Users' own algorithms.

use serde_json::json;
use strum::IntoEnumIterator;

use super::Library;
use super::condition::Condition;
use crate::input::InputError;
use crate::sumi::algorithms::Algorithm;

/// Adds an algorithm to the table, for every simulation that this process sets up from now on.
///
/// It is never picked for a collective within another, so it may call [`Team::run`](crate::sumi::Team::run)
/// on its own op.
pub fn register(algorithm: Algorithm) -> Result<(), InputError> {
    let name = algorithm.name;
    let about_it = |error: InputError| error.at_key(format!("algorithm `{name}`"));
    algorithm.needs.map(str::parse::<Condition>).transpose().map_err(about_it)?;
    for &op in algorithm.ops {
        if Library::iter().any(|library| library.catalogue().names.resolve(op, &json!(name), "").is_ok()) {
            return Err(about_it(InputError::new(
                format!("{op} already has one of that name"),
                "choose another name",
            )));
        }
    }
    Algorithm { outermost: true, ..algorithm }.add_to_table();
    Ok(())
}

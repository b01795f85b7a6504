//! Paths such as `workload[2].size` into a tree of values.

use serde_json::{Map, Value};

use super::InputError;

/// The path of `inner` as seen from above `outer`.
pub fn join(outer: &str, inner: &str) -> String {
    let needs_dot = !outer.is_empty() && !inner.is_empty() && !inner.starts_with('[');
    format!("{outer}{}{inner}", if needs_dot { "." } else { "" })
}

/// What is left of `path` below `outer`, if it starts there.
pub fn below<'a>(path: &'a str, outer: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(outer)?;
    if rest.is_empty() || rest.starts_with('[') {
        return Some(rest);
    }
    rest.strip_prefix('.')
}

/// `path`, its parent, and so on up to its top-level key.
pub fn with_ancestors(path: &str) -> impl Iterator<Item = &str> {
    let parents = path.rmatch_indices(['.', '[']).map(|(at, _)| &path[..at]);
    std::iter::once(path).chain(parents).filter(|path| !path.is_empty())
}

/// The keys and indexes of a path, from the top down.
pub fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[', ']']).filter(|part| !part.is_empty())
}

pub fn get<'a>(tree: &'a Value, path: &str) -> Option<&'a Value> {
    parts(path).try_fold(tree, |node, part| match node {
        Value::Array(items) => items.get(part.parse::<usize>().ok()?),
        _ => node.get(part),
    })
}

/// Puts `value` at `path`, and makes the mappings on the way to it.
pub fn set(tree: &mut Value, path: &str, value: Value) -> Result<(), InputError> {
    if !(1..=super::yaml::DEPTH_LIMIT).contains(&parts(path).count()) {
        return Err(InputError::new("not a key path", "write one like `machine.link.latency`"));
    }
    *parts(path).try_fold(tree, child)? = value;
    Ok(())
}

fn child<'a>(node: &'a mut Value, part: &str) -> Result<&'a mut Value, InputError> {
    if node.is_null() {
        *node = Map::new().into();
    }
    match node {
        Value::Object(map) => Ok(map.entry(part).or_insert(Value::Null)),
        Value::Array(items) => {
            let remedy = format!("the list has {} items, counted from 0", items.len());
            let item = part.parse().ok().and_then(|index: usize| items.get_mut(index));
            item.ok_or_else(|| InputError::new(format!("there is no item `{part}`"), remedy))
        }
        scalar => Err(InputError::new(
            format!("`{part}` cannot go inside the value {scalar}"),
            "set that whole value, as in `{ name: knomial, radix: 4 }`",
        )),
    }
}

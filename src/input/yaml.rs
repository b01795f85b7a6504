//! YAML text as a tree of values, within limits, and the line on which a key stands.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::{InputError, key_path};

pub(super) const DEPTH_LIMIT: usize = 64;
/// Roughly the bytes that the tree may take once its aliases are expanded.
const TREE_LIMIT: usize = 64 << 20;
const FEWER_ALIASES: &str = "use fewer aliases, and move long lists into a file";

/// Parses one YAML document. Whole numbers such as `1e6` become integers, and `<<` keys are merged.
pub fn parse_yaml(text: &str) -> Result<Value, InputError> {
    check_brackets(text)?;
    let builder = Builder { depth: 0, used: &Cell::new(0) };
    builder.deserialize(serde_yaml::Deserializer::from_str(text)).map_err(|error| {
        let message = error.to_string();
        let remedy = if message.starts_with("repetition limit") {
            FEWER_ALIASES
        } else if text.lines().any(|line| line.starts_with('\t')) {
            "indent with spaces, since YAML forbids tabs"
        } else if text.contains('\u{a0}') {
            "replace the non-breaking spaces, which YAML does not take for spaces"
        } else {
            "check the indentation, brackets and quotes here; `key: value` needs its space"
        };
        let found = InputError::from_message(&message, remedy);
        // The parser appends its position to the help of our own errors.
        let remedy = found.remedy.split(" at line ").next().unwrap_or(remedy).to_owned();
        InputError { line: error.location().map(|at| at.line()), remedy, ..found }
    })
}

fn too_deep() -> InputError {
    InputError::new(format!("nested more than {DEPTH_LIMIT} levels deep"), "flatten it")
}

/// The scanner's time is quadratic in open brackets, so they are counted before it starts.
fn check_brackets(text: &str) -> Result<(), InputError> {
    let mut open = 0_usize;
    for (line, number) in text.lines().zip(1..) {
        for byte in line.bytes() {
            match byte {
                b'[' | b'{' => open += 1,
                b']' | b'}' => open = open.saturating_sub(1),
                _ => {}
            }
            if open > 4 * DEPTH_LIMIT {
                return Err(too_deep().at_line(number));
            }
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Builder<'a> {
    depth: usize,
    used: &'a Cell<usize>,
}

impl Builder<'_> {
    fn spend<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        self.used.set(self.used.get() + bytes);
        if self.used.get() > TREE_LIMIT {
            return Err(E::custom(InputError::new("too large once aliases are expanded", FEWER_ALIASES)));
        }
        Ok(())
    }

    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == DEPTH_LIMIT {
            return Err(E::custom(too_deep()));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.spend(2 * size_of::<Value>())?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number of at most 64 bits, a list or a mapping")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        if !number.is_finite() {
            let problem = format!("`{number}` is not a finite number");
            return Err(E::custom(InputError::new(problem, "write an ordinary number")));
        }
        let is_whole = number.fract() == 0.0 && number.abs() < 1e18;
        Ok(if is_whole { (number as i64).into() } else { number.into() })
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.spend(text.len())?;
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let inner = self.deeper()?;
        std::iter::from_fn(|| items.next_element_seed(inner).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let inner = self.deeper()?;
        let mut map = Map::new();
        while let Some(key) = entries.next_key_seed(Key(|key: &str| fresh_key(&map, key)))? {
            self.spend(key.len())?;
            map.insert(key, entries.next_value_seed(inner)?);
        }
        let bases = match map.shift_remove("<<") {
            Some(Value::Array(bases)) => bases,
            base => Vec::from_iter(base),
        };
        for base in bases {
            let Value::Object(base) = base else {
                let error = InputError::new("`<<` merges only mappings", "write `<<: *name`");
                return Err(de::Error::custom(error));
            };
            for (key, value) in base {
                map.entry(key).or_insert(value);
            }
        }
        Ok(map.into())
    }
}

fn fresh_key(map: &Map<String, Value>, key: &str) -> Result<String, InputError> {
    if map.contains_key(key) {
        return Err(InputError::new(format!("`{key}` is given twice"), "keep one of the two"));
    }
    Ok(key.to_owned())
}

/// Judges a key while the parser stands on it, so that an error carries the key's line.
struct Key<F>(F);

impl<'de, T, F: FnOnce(&str) -> Result<T, InputError>> DeserializeSeed<'de> for Key<F> {
    type Value = T;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> Result<T, InputError>> Visitor<'_> for Key<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<T, E> {
        self.0(key).map_err(E::custom)
    }
}

/// The line of `key` in `text`, or else of the nearest key above it that the text has.
pub fn line_of(text: &str, key: &str) -> Option<usize> {
    key_path::with_ancestors(key).find_map(|key| {
        let stopped = Finder(key).deserialize(serde_yaml::Deserializer::from_str(text));
        Some(stopped.err()?.location()?.line())
    })
}

/// Walks down a key path and fails where it stops, since only errors tell the parser's position.
struct Finder<'a>(&'a str);

impl<'de> DeserializeSeed<'de> for Finder<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.0 {
            "" => deserializer.deserialize_any(Key(|_: &str| Err(InputError::default()))),
            _ => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Finder<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a mapping")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        for index in 0.. {
            let item = match key_path::below(self.0, &format!("[{index}]")) {
                Some(rest) => items.next_element_seed(Finder(rest))?,
                None => items.next_element::<IgnoredAny>()?.map(drop),
            };
            if item.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let follow = |key: &str| match key_path::below(self.0, key) {
            Some("") => Err(InputError::default()),
            rest => Ok(rest),
        };
        while let Some(rest) = entries.next_key_seed(Key(follow))? {
            match rest {
                Some(rest) => entries.next_value_seed(Finder(rest))?,
                None => drop(entries.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}

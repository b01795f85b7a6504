//! From a tree of values to a config type, with errors that name the key and a remedy.

use std::fmt::Display;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_json::Value;

use super::{InputError, did_you_mean, key_path, same_name, without_library};

/// Reads a `T` out of `value`. An error's key is relative to `value`.
pub fn decode<T: DeserializeOwned>(value: &Value) -> Result<T, InputError> {
    // Keeping track of the path costs more than decoding, so it is done only to place an error.
    if let Ok(decoded) = T::deserialize(Node(value)) {
        return Ok(decoded);
    }
    serde_path_to_error::deserialize(Node(value)).map_err(|error| {
        let path = error.path().to_string();
        let path = path.trim_matches(['.', '?']);
        let error = error.into_inner();
        // Inside a tagged enum the path stops short of an unknown key; elsewhere it ends with it.
        if key_path::parts(path).last() == Some(&error.key) { error.at_key(path) } else { error.under(path) }
    })
}

impl de::Error for InputError {
    fn custom<T: Display>(message: T) -> Self {
        Self::from_message(&message.to_string(), "`collsim schema` lists what each key takes")
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a mapping".to_owned(),
            Unexpected::Unit => "an empty value".to_owned(),
            Unexpected::Str(text) if text.parse::<f64>().is_ok() => format!("the text `\"{text}\"`"),
            Unexpected::Str(text) => format!("`{text}`"),
            Unexpected::Unsigned(number) => format!("`{number}`"),
            Unexpected::Signed(number) => format!("`{number}`"),
            Unexpected::Float(number) => format!("`{number}`"),
            other => other.to_string(),
        };
        let expected = in_plain_words(&expected.to_string());
        Self::new(format!("{found} does not fit here"), format!("write {expected}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::new(format!("the list has {length} items"), format!("write {expected}"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("unknown value `{name}`"), did_you_mean(name, known))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("unknown key `{name}`"), did_you_mean(name, known)).at_key(name)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(format!("`{name}` is missing"), format!("add `{name}:` and its value"))
    }
}

/// Serde describes what it expects by Rust's names.
fn in_plain_words(expected: &str) -> String {
    let number_type = expected.trim_start_matches("a nonzero ");
    let least = u8::from(number_type != expected);
    match number_type {
        "u8" => format!("a whole number from {least} to {}", u8::MAX),
        "u16" => format!("a whole number from {least} to {}", u16::MAX),
        "u32" => format!("a whole number from {least} to {}", u32::MAX),
        "u64" | "usize" => format!("a whole number, {least} or more"),
        "f32" | "f64" => "a number".to_owned(),
        "a boolean" => "`true` or `false`".to_owned(),
        "a sequence" => "a list, as in `[a, b]`".to_owned(),
        _ if expected.contains("struct ") || expected.contains("tagged enum ") => {
            "a mapping, as in `{ key: value }`".to_owned()
        }
        _ => expected.to_owned(),
    }
}

/// A value that fails with [`InputError`] and forgives the spelling of a choice.
#[derive(Clone, Copy)]
struct Node<'a>(&'a Value);

impl<'de> IntoDeserializer<'de, InputError> for Node<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

fn entries(
    map: &serde_json::Map<String, Value>,
) -> MapDeserializer<'_, impl Iterator<Item = (&str, Node<'_>)>, InputError> {
    MapDeserializer::new(map.iter().map(|(key, value)| (key.as_str(), Node(value))))
}

impl<'de> de::Deserializer<'de> for Node<'de> {
    type Error = InputError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InputError> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(negative)) => visitor.visit_i64(negative),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(items) => SeqDeserializer::new(items.iter().map(Node)).deserialize_any(visitor),
            Value::Object(map) => entries(map).deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InputError> {
        match self.0 {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    /// A number or a flag is text where text is wanted, as in a program's arguments.
    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, InputError> {
        match self.0 {
            Value::Bool(_) | Value::Number(_) => visitor.visit_string(self.0.to_string()),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, InputError> {
        visitor.visit_newtype_struct(self)
    }

    /// Serde would also fill a struct from a list, by position.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, InputError> {
        match self.0 {
            Value::Array(_) => Err(de::Error::invalid_type(Unexpected::Seq, &visitor)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, InputError> {
        let written = match self.0 {
            Value::Object(map) if map.len() == 1 => {
                return visitor.visit_enum(MapAccessDeserializer::new(entries(map)));
            }
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let name =
            known.iter().find(|name| same_name(name, &written) || same_name(name, without_library(&written)));
        visitor.visit_enum(name.map_or(written.as_str(), |name| name).into_deserializer())
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct seq
        tuple tuple_struct map identifier ignored_any
    }
}

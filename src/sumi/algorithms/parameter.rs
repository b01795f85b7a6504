//! What can be set on an algorithm, and the values set.

use serde_json::{Value, json};
use strum::{VariantArray, VariantNames};

use crate::input::{Bytes, InputError, decode, did_you_mean, same_name};

/// One setting of an algorithm, such as a radix.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub about: &'static str,
    kind: Kind,
    /// Without one, the algorithm takes an `Option`.
    default: Option<u64>,
    /// The values that `tune` and the tests try.
    tries: &'static [u64],
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Count { least: u32, most: u32 },
    Size { least: u64 },
    Word(&'static [&'static str]),
}

/// An enum whose variants are the values of a parameter.
pub trait Word: VariantArray + VariantNames + Copy {}

impl Parameter {
    /// A whole number from `least` to `most`.
    pub const fn count(name: &'static str, least: u32, most: u32, about: &'static str) -> Self {
        Self { name, about, kind: Kind::Count { least, most }, default: None, tries: &[] }
    }

    /// A number of bytes, `least` or more.
    pub const fn size(name: &'static str, least: u64, about: &'static str) -> Self {
        Self { name, about, kind: Kind::Size { least }, default: None, tries: &[] }
    }

    /// One of the variants of `W`, all of which are tried. Its value is the variant's position.
    pub const fn word<W: Word>(name: &'static str, about: &'static str) -> Self {
        let kind = Kind::Word(<W as VariantNames>::VARIANTS);
        Self { name, about, kind, default: None, tries: &[] }
    }

    pub const fn default(self, value: u64) -> Self {
        Self { default: Some(value), ..self }
    }

    pub const fn tries(self, tries: &'static [u64]) -> Self {
        Self { tries, ..self }
    }

    /// The values worth trying, as a config writes them. None if the default is all.
    pub fn candidates(&self) -> Vec<Value> {
        match self.kind {
            Kind::Word(words) => words.iter().map(|word| json!(word)).collect(),
            _ => self.tries.iter().map(|&value| self.written(value)).collect(),
        }
    }

    /// What it takes and its default, in words.
    pub fn range(&self) -> String {
        let values = match self.kind {
            Kind::Count { least, most: u32::MAX } => format!("{least} or more"),
            Kind::Count { least, most } => format!("{least} to {most}"),
            Kind::Size { least: 0 } => "a size".to_owned(),
            Kind::Size { least } => format!("{} or more", Bytes(least)),
            Kind::Word(words) => words.join(" | "),
        };
        match self.default {
            Some(default) => format!("{values}; default {}", self.text(default)),
            None => values,
        }
    }

    fn text(&self, value: u64) -> String {
        match self.kind {
            Kind::Count { .. } => value.to_string(),
            Kind::Size { .. } => Bytes(value).to_string(),
            Kind::Word(words) => words[value as usize].to_owned(),
        }
    }

    fn written(&self, value: u64) -> Value {
        if matches!(self.kind, Kind::Count { .. }) { json!(value) } else { json!(self.text(value)) }
    }

    fn read(&self, written: &Value) -> Result<u64, InputError> {
        let (value, fits) = match self.kind {
            Kind::Count { least, most } => {
                let count = written.as_u64().unwrap_or(u64::MAX);
                (count, (least.into()..=most.into()).contains(&count))
            }
            Kind::Size { least } => decode(written).map(|Bytes(size)| (size, size >= least))?,
            Kind::Word(words) => {
                let word: String = decode(written)?;
                let position = words.iter().position(|known| same_name(known, &word));
                let unknown =
                    || InputError::new(format!("unknown value `{word}`"), did_you_mean(&word, words));
                (position.ok_or_else(unknown)? as u64, true)
            }
        };
        if fits {
            return Ok(value);
        }
        let remedy = format!("`{}` takes {}", self.name, self.range());
        Err(InputError::new(format!("`{written}` does not fit here"), remedy))
    }
}

/// A value for each of an algorithm's parameters.
#[derive(Clone, Debug)]
pub struct Arguments {
    parameters: &'static [Parameter],
    values: Vec<Option<u64>>,
}

impl Arguments {
    pub(crate) fn defaults(parameters: &'static [Parameter]) -> Self {
        Self { parameters, values: parameters.iter().map(|parameter| parameter.default).collect() }
    }

    /// The value of the parameter `name`, as a number or a [`Word`], or an `Option` of one.
    ///
    /// # Panics
    /// If the algorithm has no such parameter, or if it has no default and `T` is no `Option`.
    #[inline(always)]
    pub fn get<T: Argument>(&self, name: &str) -> T {
        T::from_value(self.values[self.position(name)]).unwrap_or_else(|| panic!("`{name}` has no default"))
    }

    pub(crate) fn set(&mut self, name: &str, value: u64) {
        let position = self.position(name);
        self.values[position] = Some(value);
    }

    #[inline(always)]
    fn position(&self, name: &str) -> usize {
        let position = self.parameters.iter().position(|parameter| parameter.name == name);
        position.unwrap_or_else(|| panic!("the algorithm has no parameter `{name}`"))
    }

    /// Sets a parameter as a config writes it.
    pub(crate) fn read(&mut self, name: &str, written: &Value) -> Result<(), InputError> {
        let Some(parameter) = self.parameters.iter().find(|parameter| same_name(parameter.name, name)) else {
            let remedy = did_you_mean(name, self.parameters.iter().map(|parameter| parameter.name));
            return Err(InputError::new(format!("unknown key `{name}`"), remedy).at_key(name));
        };
        self.set(parameter.name, parameter.read(written).map_err(|error| error.under(name))?);
        Ok(())
    }

    /// The names and values, in words, of those that differ from their defaults.
    pub(crate) fn changed(&self) -> impl Iterator<Item = (&'static str, String)> {
        let changed =
            self.parameters.iter().zip(&self.values).filter(|(known, value)| known.default != **value);
        changed.filter_map(|(parameter, &value)| Some((parameter.name, parameter.text(value?))))
    }
}

impl PartialEq for Arguments {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

/// A type in which an algorithm can take a parameter's value.
pub trait Argument: Sized {
    fn from_value(value: Option<u64>) -> Option<Self>;
}

impl Argument for u64 {
    fn from_value(value: Option<u64>) -> Option<Self> {
        value
    }
}

impl Argument for u32 {
    fn from_value(value: Option<u64>) -> Option<Self> {
        value?.try_into().ok()
    }
}

impl<W: Word> Argument for W {
    fn from_value(value: Option<u64>) -> Option<Self> {
        <W as VariantArray>::VARIANTS.get(value? as usize).copied()
    }
}

impl<T: Argument> Argument for Option<T> {
    fn from_value(value: Option<u64>) -> Option<Self> {
        Some(T::from_value(value))
    }
}

//! A config as a tree of values that remembers where each came from.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use serde_json::Value;

use super::yaml::{line_of, parse_yaml};
use super::{Bytes, InputError, key_path, read_text};

const FILE_LIMIT: Bytes = Bytes(1 << 20);

/// The keys whose values name files.
const PATH_KEYS: [&str; 4] = ["file", "program", "replay", "rules"];

/// A value that replaces the one in the file, as `--set key.path=value` gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub key: String,
    pub value: Value,
}

impl Setting {
    /// What an error in the value set at `key` gives in place of a file.
    pub fn origin(key: &str) -> PathBuf {
        format!("setting `{key}`").into()
    }
}

impl FromStr for Setting {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (key, value) = text.split_once('=').ok_or_else(|| {
            InputError::new("there is no `=`", "write it like `machine.link.latency=200ns`")
        })?;
        Ok(Self { key: key.trim().to_owned(), value: parse_yaml(value)? })
    }
}

/// A YAML file and the settings made on top of it. Paths in it are usable from the working folder.
#[derive(Clone, Debug)]
pub struct Document {
    name: PathBuf,
    text: Arc<str>,
    tree: Value,
    settings: Vec<String>,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        Self::parse(path, &read_text(path, FILE_LIMIT)?)
    }

    /// Takes `text` as the contents of a file at `name`.
    pub fn parse(name: &Path, text: &str) -> Result<Self, InputError> {
        let mut tree = parse_yaml(text).map_err(|error| error.in_file(name))?;
        let folder = name.parent().unwrap_or(name);
        visit_paths(&mut tree, false, &mut |path| *path = folder.join(&path).display().to_string());
        Ok(Self { name: name.to_owned(), text: text.into(), tree, settings: Vec::new() })
    }

    /// A config that was never text.
    pub fn of_tree(name: &str, tree: Value) -> Self {
        Self { name: name.into(), text: "".into(), tree, settings: Vec::new() }
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    pub fn tree(&self) -> &Value {
        &self.tree
    }

    pub fn with(self, settings: &[Setting]) -> Result<Self, InputError> {
        settings.iter().try_fold(self, |document, Setting { key, value }| document.set(key, value.clone()))
    }

    pub fn set(mut self, key: &str, value: Value) -> Result<Self, InputError> {
        self.settings.push(key.to_owned());
        key_path::set(&mut self.tree, key, value).map_err(|error| self.locate(error.at_key(key)))?;
        Ok(self)
    }

    /// Drops a top-level key.
    pub fn without(mut self, key: &str) -> Self {
        if let Value::Object(map) = &mut self.tree {
            map.shift_remove(key);
        }
        self
    }

    /// The files that the config names.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        visit_paths(&mut self.tree.clone(), false, &mut |path| files.push(path.as_str().into()));
        files
    }

    /// Adds the file and line of the error's key, unless it is about a line of another file.
    pub fn locate(&self, mut error: InputError) -> InputError {
        match &error.file {
            Some(_) if error.line.is_some() || error.key.is_empty() => return error,
            Some(file) if *file == self.name => {}
            Some(file) => error.problem = format!("{}: {}", file.display(), error.problem),
            None => {}
        }
        let parts = || key_path::parts(&error.key);
        let top = parts().next().unwrap_or_default();
        let was_set = |key: &&String| {
            let is_inside = parts().count() >= key_path::parts(key).count();
            !error.key.is_empty()
                && key_path::parts(key).zip(parts()).all(|(set, found)| set == found)
                && (is_inside || error.problem.starts_with("unknown key"))
        };
        match self.settings.iter().rfind(was_set) {
            Some(key) => error.in_file(&Setting::origin(key)),
            None => InputError {
                line: self.tree.get(top).and_then(|_| line_of(&self.text, &error.key)),
                ..error.in_file(&self.name)
            },
        }
    }
}

fn visit_paths(node: &mut Value, is_path: bool, visit: &mut impl FnMut(&mut String)) {
    match node {
        Value::String(path) if is_path => visit(path),
        Value::Array(items) => items.iter_mut().for_each(|item| visit_paths(item, is_path, visit)),
        Value::Object(map) => {
            for (key, value) in map {
                let is_path = key_path::parts(key).last().is_some_and(|key| PATH_KEYS.contains(&key));
                visit_paths(value, is_path, visit);
            }
        }
        _ => {}
    }
}

//! The options that say what to read and how hard to work, which many commands share.

use std::num::NonZeroUsize;
use std::path::Path;

use clap::Args;

use super::terminal::remark;
use crate::input::{Document, InputError, Setting};
use crate::simulation::{DEFAULT_PRESET, cores, default_document};

#[derive(Args)]
pub struct Settings {
    /// Override a value of the config, written as in YAML; may be given many times
    #[arg(long = "set", value_name = "KEY.PATH=VALUE")]
    pub settings: Vec<Setting>,
}

impl Settings {
    /// The config at `path`, with the settings made.
    pub fn read(&self, path: &Path) -> Result<Document, InputError> {
        Document::read(path)?.with(&self.settings)
    }

    /// For a program that may come without a config: then the default preset, which is said aloud.
    pub fn read_or_default(&self, path: Option<&Path>, ranks: Option<u32>) -> Result<Document, InputError> {
        let document = path.map_or_else(|| Ok(default_document()), Document::read)?;
        let ranks = ranks.map(|ranks| Setting { key: "ranks".to_owned(), value: ranks.into() });
        let document = document.with(ranks.as_slice())?.with(&self.settings)?;
        if path.is_none() && document.tree()["machine"]["preset"] == DEFAULT_PRESET {
            remark(format_args!(
                "note: no config given, so the machine is the preset `{DEFAULT_PRESET}`, a 100 Gb/s fat-tree"
            ));
        }
        Ok(document)
    }
}

#[derive(Args)]
pub struct Threads {
    /// Use at most this many cores; results do not depend on it [default: all]
    #[arg(long, short = 'j', value_name = "COUNT")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.asked().unwrap_or_else(cores)
    }

    pub fn asked(&self) -> Option<usize> {
        self.threads.map(NonZeroUsize::get)
    }
}

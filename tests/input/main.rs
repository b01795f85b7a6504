//! Units, tables, YAML and output files, as users write and save them.

mod files;
mod units;
mod yaml;

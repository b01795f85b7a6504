//! Runs the examples of README.md and docs/*.md, each page in order in a folder of its own.
//!
//! | fence | what is checked |
//! |---|---|
//! | `yaml` | It simulates, on the default machine if it has none. A step's comment that is a time is its time. |
//! | `sh` | Every command succeeds. |
//! | `console` | The commands after `$` succeed, and print the other lines in order; `...` is anything. |
//!
//! After the language, `file=NAME` saves a block for later ones, `slow` leaves it to the second suite,
//! and `no-run` only saves it. `PAGE=name cargo test --test docs` runs one page;
//! add `--examples` if it runs a skeleton.

#[path = "../common/mod.rs"]
pub mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use collsim::engine::Time;
use collsim::input::parse_yaml;
use collsim::simulation::{DEFAULT_PRESET, cores, in_parallel};
use common::{Finished, Scratch, repository};
use itertools::Itertools;
use serde_json::Value;

/// Stands in for cargo with the programs that it has already built. Building and installing are CI's job.
const PRELUDE: &str = r#"
cargo() {
  [ "$1" = run ] || return 0
  local program=collsim
  while [ $# -gt 0 ] && [ "$1" != -- ]; do
    [ "$1" != --example ] || program=$BUILT/examples/$2
    shift
  done
  "$program" "${@:2}"
}
"#;

struct Block {
    line: usize,
    /// The words after the opening fence.
    words: Vec<String>,
    text: String,
}

impl Block {
    fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }

    fn file(&self) -> Option<&str> {
        self.words.iter().find_map(|word| word.strip_prefix("file="))
    }
}

fn blocks(page: &str) -> Vec<Block> {
    let (mut lines, mut blocks) = (page.lines().zip(1..), Vec::new());
    while let Some((opening, line)) = lines.next() {
        let Some((indent, words)) = opening.split_once("```").filter(|(indent, _)| indent.trim().is_empty())
        else {
            continue;
        };
        let inside = lines.by_ref().map(|(text, _)| text).take_while(|text| text.trim() != "```");
        let text = inside.map(|text| text.strip_prefix(indent).unwrap_or(text).to_owned() + "\n").collect();
        blocks.push(Block { line, words: words.split_whitespace().map(str::to_owned).collect(), text });
    }
    blocks
}

fn succeeded(finished: Finished) -> Result<String, String> {
    let Finished { status, stdout, stderr } = finished;
    if status == Some(0) { Ok(stdout) } else { Err(format!("exit status {status:?}\n{stdout}{stderr}")) }
}

fn run_shell(scratch: &Scratch, script: &str) -> Result<String, String> {
    let built = Path::new(env!("CARGO_BIN_EXE_collsim")).parent().unwrap();
    let mut bash = Command::new("bash");
    bash.args(["-euo", "pipefail", "-c", &format!("exec 2>&1{PRELUDE}{script}")])
        .env("BUILT", built)
        .env("PATH", format!("{}:{}", built.display(), env::var("PATH").unwrap()));
    succeeded(Finished::of(bash.current_dir(scratch.path(""))))
}

fn run_console(scratch: &Scratch, text: &str) -> Result<(), String> {
    let (commands, shown): (Vec<_>, Vec<_>) = text.lines().partition(|line| line.starts_with("$ "));
    let output = run_shell(scratch, &commands.iter().map(|command| &command[2..]).join("\n"))?;
    let words = |text: &str| text.split_whitespace().join(" ");
    let printed = words(&output);
    let mut rest = printed.as_str();
    for part in shown.iter().flat_map(|line| line.split("...")).map(words) {
        rest = rest.split_once(&part).ok_or_else(|| format!("`{part}` is not in:\n{output}"))?.1;
    }
    Ok(())
}

fn run_config(scratch: &Scratch, block: &Block) -> Result<(), String> {
    let tree = parse_yaml(&block.text).map_err(|error| error.to_string())?;
    let name = block.file().unwrap_or("example.yaml");
    scratch.write(name, &block.text);
    let has_network = !tree["machine"]["topology"].is_null() || !tree["machine"]["preset"].is_null();
    let preset = format!("--set=machine.preset={DEFAULT_PRESET}");
    let lacks = |key| tree[key].is_null() && tree["jobs"].is_null();
    let missing = [
        (!has_network).then_some(preset.as_str()),
        (!has_network && lacks("ranks")).then_some("--set=ranks=16"),
        lacks("workload").then_some("--set=workload=[{ op: barrier }]"),
    ];
    let arguments = ["simulate", name, "--json"].into_iter().chain(missing.into_iter().flatten());
    let output = succeeded(scratch.collsim(&arguments.collect_vec()))?;
    let step_lines = block.text.lines().filter(|line| line.trim_start().starts_with("- "));
    let claims = step_lines.filter_map(|line| line.rsplit_once("# ")?.1.parse::<Time>().ok()).collect_vec();
    if claims.is_empty() {
        return Ok(());
    }
    let results: Value = serde_json::from_str(&output).map_err(|error| error.to_string())?;
    let mut times = results["steps"].as_array().unwrap().iter().map(|step| step["time_ps"].as_f64().unwrap());
    // A claim may be rounded to three digits.
    let mut is_borne_out = |claim: &Time| times.any(|time| (time - claim.0 as f64).abs() <= time * 0.005);
    match claims.into_iter().find(|claim| !is_borne_out(claim)) {
        Some(claim) => Err(format!("no step takes {claim}:\n{output}")),
        None => Ok(()),
    }
}

fn run_page(path: &Path, slow: bool) -> Vec<String> {
    let blocks = blocks(&fs::read_to_string(path).unwrap());
    if slow && !blocks.iter().any(|block| block.has("slow")) {
        return Vec::new();
    }
    let scratch = Scratch::default();
    let folders = ["configs", "examples", "traces"].map(repository).into_iter().filter(|path| path.exists());
    Finished::of(Command::new("cp").arg("-R").args(folders).arg(scratch.path(""))).success();
    let run = |block: &Block| {
        if let Some(name) = block.file() {
            scratch.write(name, &block.text);
        }
        match block.words.first().map(String::as_str) {
            _ if block.has("no-run") || block.has("slow") && !slow => Ok(()),
            Some("yaml") => run_config(&scratch, block),
            Some("sh" | "bash") => run_shell(&scratch, &block.text).map(drop),
            Some("console") => run_console(&scratch, &block.text),
            _ => Ok(()),
        }
    };
    let fault = |block: &Block| Some(format!("{}:{}: {}", path.display(), block.line, run(block).err()?));
    blocks.iter().filter_map(fault).collect()
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let wanted = env::var("PAGE").unwrap_or_default();
    let is_wanted = |page: &PathBuf| page.file_name().unwrap().to_string_lossy().contains(&wanted);
    let is_page = |path: &PathBuf| path.is_file() && path.extension().is_some_and(|kind| kind == "md");
    docs.chain([repository("README.md")]).filter(is_page).filter(is_wanted).sorted().collect()
}

fn run_pages(slow: bool) {
    let faults = in_parallel(&pages(), cores(), |page| Ok::<_, ()>(run_page(page, slow))).unwrap().concat();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn every_example_works() {
    run_pages(false);
}

#[test]
#[ignore = "second suite"]
fn every_slow_example_works() {
    run_pages(true);
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split("```").step_by(2).join("");
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        let targets = targets.map(|target| target.trim_matches(['<', '>']));
        let lost = targets.filter(|target| !target.contains("://") && !page.with_file_name(target).exists());
        broken.extend(lost.map(|target| format!("{}: {target}", page.display())));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

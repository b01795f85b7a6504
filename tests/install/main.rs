//! collsim as a user gets it: installed outside the checkout, from its package and from a git URL.

#[path = "../common/mod.rs"]
pub mod common;

use std::process::Command;

use common::{Finished, STAR, Scratch, repository};
use serde_json::Value;

const PRESET: &str = "machine: { preset: dgx-h100 }\nranks: 8\nworkload: [{ op: allreduce, size: 1 MiB }]\n";
const SKELETON: &str = "
fn main() -> std::process::ExitCode {
    collsim::skeleton(async |world: collsim::mpi_api::Comm| {
        let ranks = world.allreduce(&[1_u64; 125], collsim::mpi_api::Sum).await;
        assert_eq!(ranks, [8; 125]);
    })
}";
/// One profile for every build, so that they share their dependencies, and the quickest there is.
const PROFILE: &str = r#"
[profile.dev]
opt-level = 0
debug = false
incremental = false
"#;

/// Runs `script` in `scratch`, with what has been installed there first on the path.
fn shell(scratch: &Scratch, script: &str) -> Finished {
    let path = format!("{}:{}", scratch.path("root/bin").display(), std::env::var("PATH").unwrap());
    Finished::of(
        Command::new("sh")
            .args(["-ec", script])
            .current_dir(scratch.path(""))
            .env("PATH", path)
            .env("CHECKOUT", repository(""))
            .env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/install"))
            .env("XDG_CACHE_HOME", scratch.path("cache")),
    )
}

/// `prepare` makes the folder `source`, which `option` names to `cargo install`, and `key` in a manifest.
fn installs_and_runs(scratch: &Scratch, prepare: &str, option: &str, key: &str) {
    scratch.write("profile.toml", PROFILE);
    scratch.write("preset.yaml", PRESET);
    scratch.write("star.yaml", format!("{STAR}mpi: {{ algorithms: {{ allreduce: recursive-doubling }} }}"));
    scratch.write("skeleton/src/main.rs", SKELETON);
    scratch.write(
        "skeleton/Cargo.toml",
        format!("[package]\nname = 'skeleton'\nedition = '2024'\n[dependencies]\ncollsim = {{ {key} }}\n"),
    );
    // The sources go before anything runs, so nothing can be read from them.
    let install = format!(
        "{prepare}
        cargo install --config profile.toml --debug --locked --root root {option}
        cp source/Cargo.lock skeleton
        cargo build --config profile.toml --manifest-path skeleton/Cargo.toml
        cp \"$CARGO_TARGET_DIR/debug/skeleton\" root/bin
        cp source/examples/heat.c .
        rm -rf source"
    );
    shell(scratch, &install).success();

    let expected: Value = scratch.collsim(&["simulate", "preset.yaml", "--json"]).json();
    assert_eq!(shell(scratch, "root/bin/collsim simulate preset.yaml --json").json(), expected);
    let heat = shell(scratch, "collsim cc heat.c -o heat; collsim run -n 8 ./heat").success();
    assert!(heat.starts_with("2 x 2 x 2 ranks"), "{heat}");
    // Three rounds of 1 kB, at 2 + 1 µs each.
    assert_eq!(shell(scratch, "skeleton star.yaml --json").json()["time_ps"], 9_000_000);
}

#[test]
#[ignore = "second suite"]
fn the_package_and_a_git_url_each_give_the_program_and_the_library() {
    let unpack = format!(
        r#"cargo package --manifest-path "$CHECKOUT/Cargo.toml" --locked --allow-dirty --no-verify
        mkdir source
        tar -xzf "$CARGO_TARGET_DIR/package/collsim-{}.crate" -C source --strip-components=1"#,
        env!("CARGO_PKG_VERSION")
    );
    installs_and_runs(&Scratch::default(), &unpack, "--path source", "path = '../source'");

    // A repository of the files as they are now, whether or not the checkout has a history.
    let commit = r#"git init source
        git -C source --work-tree="$CHECKOUT" add --all
        git -C source -c user.name=test -c user.email=test@example.org commit --no-gpg-sign -m collsim
        git -C source reset --hard"#;
    let scratch = Scratch::default();
    let url = format!("file://{}", scratch.path("source").display());
    installs_and_runs(&scratch, commit, &format!("--git {url}"), &format!("git = '{url}'"));
}

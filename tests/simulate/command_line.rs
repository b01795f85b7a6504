//! What helps a newcomer: `init`, `schema`, completions and `--help`.

use crate::common::Scratch;

#[test]
fn init_writes_a_config_that_runs_and_overwrites_nothing() {
    let scratch = Scratch::default();
    scratch.collsim(&["init", "new.yaml"]).success();
    assert_eq!(scratch.collsim(&["init"]).success(), scratch.read("new.yaml"));
    scratch.collsim(&["sweep", "new.yaml", "--out=out"]).success();
    // Its suggestions work once their `#` is taken away.
    scratch.write(
        "new.yaml",
        scratch.read("new.yaml").replace("  # topology", "  topology").replace("  # node", "  node"),
    );
    scratch.write("new.yaml", scratch.read("new.yaml").replace("# mpi", "mpi").replace("\n#   ", "\n  "));
    assert_eq!(scratch.collsim(&["simulate", "new.yaml", "--json"]).json()["ranks"], 64);

    scratch.write("mine.yaml", "mine");
    scratch.collsim(&["init", "mine.yaml"]).fails(2, &["exists"]);
    assert_eq!(scratch.read("mine.yaml"), "mine");
}

#[test]
fn the_schema_describes_every_key_of_a_config() {
    let schema = Scratch::default().collsim(&["schema"]).json();
    for key in ["machine", "ranks", "placement", "model", "payload", "seed", "mpi", "workload", "sweep"] {
        assert!(schema["properties"][key].is_object(), "{key}");
    }
    assert!(schema["$defs"]["MachineConfig"]["properties"]["preset"]["enum"][0].is_string());
}

#[test]
fn every_command_is_completed_and_has_an_example() {
    let scratch = Scratch::default();
    let (help, script) =
        (scratch.collsim(&["--help"]).success(), scratch.collsim(&["completions", "bash"]).success());
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"simulate"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(script.contains(command), "{command}");
        let help = scratch.collsim(&["help", command]).success();
        let examples = help.split_once("\nExample").unwrap_or_default().1;
        assert!(examples.contains(&format!("collsim {command}")), "{help}");
    }
}

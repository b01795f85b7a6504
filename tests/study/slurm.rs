//! `sweep --slurm` on a real Slurm of one node, which listens on loopback and keeps all in a scratch folder.

use std::fs::{self, File, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use crate::common::{Finished, Scratch};
use crate::sweep::{STUDY, wait_until};

const ARRAY_LIMIT: usize = 4;

struct Cluster {
    daemons: Vec<Child>,
    home: Scratch,
}

impl Cluster {
    fn start() -> Self {
        let mut cluster = Self { daemons: Vec::new(), home: Scratch::default() };
        let home = cluster.home.path("").display().to_string();
        let free = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [controller_port, node_port] = free.map(|listener| listener.local_addr().unwrap().port());
        let settings = format!(
            "ClusterName=test\nSlurmctldHost=localhost(127.0.0.1)\nSlurmctldPort={controller_port}\n\
             SlurmdPort={node_port}\nCommunicationParameters=NoCtldInAddrAny,NoInAddrAny\n\
             SlurmUser=root\nAuthInfo=socket={home}munge.socket\nStateSaveLocation={home}state\n\
             SlurmdSpoolDir={home}spool\nSlurmctldPidFile={home}ctld.pid\nSlurmdPidFile={home}d.pid\n\
             ProctrackType=proctrack/pgid\nSelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\n\
             SlurmdParameters=config_overrides\nSchedulerParameters=batch_sched_delay=0,sched_interval=1\n\
             MailProg=/bin/true\nMaxArraySize={ARRAY_LIMIT}\n\
             NodeName=node NodeAddr=127.0.0.1 NodeHostname=localhost CPUs=4\n\
             PartitionName=short Nodes=node State=UP\n"
        );
        cluster.home.write("slurm.conf", settings);
        fs::create_dir(cluster.home.path("spool")).unwrap();
        let key = cluster.home.write("munge.key", format!("a key for the test in {home}").repeat(2));
        fs::set_permissions(key, Permissions::from_mode(0o600)).unwrap();
        let munge = ["socket", "key-file", "pid-file", "seed-file"]
            .map(|option| format!("--{option}={home}munge.{}", option.trim_end_matches("-file")));
        cluster.daemon(
            "munged",
            &[&["--foreground", "--force"][..], &munge.each_ref().map(String::as_str)].concat(),
        );
        wait_until("munged listens", || cluster.home.path("munge.socket").exists());
        cluster.daemon("slurmctld", &["-D"]);
        cluster.daemon("slurmd", &["-D", "-N", "node"]);
        wait_until("the node is idle", || cluster.ask("sinfo", &["--noheader"]).contains("idle"));
        cluster
    }

    fn join<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("SLURM_CONF", self.home.path("slurm.conf"))
    }

    fn daemon(&mut self, name: &str, arguments: &[&str]) {
        let log = File::create(self.home.path(&format!("{name}.log"))).unwrap();
        let mut command = Command::new(format!("/usr/sbin/{name}"));
        let child = self.join(command.args(arguments)).stdout(Stdio::null()).stderr(log).spawn();
        self.daemons.push(child.unwrap_or_else(|error| panic!("{name}: {error}")));
    }

    fn ask(&self, program: &str, arguments: &[&str]) -> String {
        Finished::of(self.join(Command::new(program).args(arguments))).stdout
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        for daemon in self.daemons.iter_mut().rev() {
            _ = daemon.kill().and_then(|()| daemon.wait());
        }
        if std::thread::panicking() {
            eprintln!("{}\n{}", self.home.read("slurmctld.log"), self.home.read("slurmd.log"));
        }
    }
}

#[test]
#[ignore = "second suite"]
fn a_job_array_gives_the_local_results_even_after_a_task_is_cancelled() {
    let (cluster, scratch) = (Cluster::start(), Scratch::with_config(STUDY));
    scratch.collsim(&["sweep", "config.yaml", "--out", "local"]).success();
    let local = scratch.read("local/results.csv");
    let sweep = |out: &str, options: &[&str]| {
        let mut command = scratch.command(&["sweep", "config.yaml", "--out", out, "--slurm", "--"]);
        cluster.join(command.args(options));
        command
    };
    // The cluster has no default partition, so a job runs only if its options arrive.
    let short = "--partition=short";
    Finished::of(&mut sweep("refused", &[])).fails(2, &["`sbatch` failed", "partition"]);
    let odd_name = "it's 100%j $HOME";
    Finished::of(&mut sweep(odd_name, &[short])).fails(0, &[&format!("48 points in {ARRAY_LIMIT} tasks")]);
    assert_eq!(scratch.read(&format!("{odd_name}/results.csv")), local);

    // The sweep is killed while its job is held; one task is cancelled, and the others are let go.
    let mut first = sweep("out", &[short, "--hold"]).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the job is submitted", || scratch.path("out/slurm/job").exists());
    first.kill().and_then(|()| first.wait()).unwrap();
    let job = scratch.read("out/slurm/job").trim().to_owned();
    cluster.ask("scancel", &[&format!("{job}_1")]);
    cluster.ask("scontrol", &["release", &job]);
    Finished::of(&mut sweep("out", &[short])).fails(0, &["an earlier run submitted", "12 points in 4 tasks"]);
    assert_eq!(scratch.read("out/results.csv"), local);

    // Now the sweep itself sees its task cancelled.
    std::thread::scope(|scope| {
        scope.spawn(|| {
            wait_until("the job is submitted", || scratch.path("seen/slurm/job").exists());
            let job = scratch.read("seen/slurm/job").trim().to_owned();
            cluster.ask("scancel", &[&format!("{job}_2")]);
            cluster.ask("scontrol", &["release", &job]);
        });
        Finished::of(&mut sweep("seen", &[short, "--hold"])).fails(3, &["12 of 48 points failed"]);
    });
    Finished::of(&mut sweep("seen", &[short])).fails(0, &["ran 12 of 48"]);
    assert_eq!(scratch.read("seen/results.csv"), local);
    Finished::of(&mut sweep("seen", &[short])).fails(0, &["ran 0 of 48"]);
}

#[test]
fn without_slurm_the_remedy_is_named() {
    let scratch = Scratch::with_config(STUDY);
    let mut sweep = scratch.command(&["sweep", "config.yaml", "--out", "out", "--slurm"]);
    Finished::of(sweep.env("PATH", scratch.path(""))).fails(2, &["cannot run `scontrol`", "login node"]);
}

//! A sweep as a Slurm job array. Its tasks save points just as a local sweep does.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Grid, Sweep, SweepResults};
use crate::input::{Document, InputError, write_file};
use crate::report::{Progress, escape};

/// The queue is asked less and less often, to spare the controller.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// How to submit.
pub struct Slurm {
    /// The most tasks in the array. The cluster's own limit may lower it.
    pub tasks: usize,
    /// The most that may run at one time.
    pub at_once: Option<usize>,
    /// For `sbatch`.
    pub options: Vec<String>,
}

/// What the tasks read, so that editing the config does not change a job in the queue.
#[derive(Deserialize, Serialize)]
struct Plan {
    config: Value,
    folder: PathBuf,
    points: Vec<usize>,
    tasks: usize,
}

impl Slurm {
    /// Submits what is still to do and waits for it. A job left by an earlier run is waited for first.
    pub fn run(&self, mut sweep: Sweep, tell: impl Fn(&str)) -> Result<SweepResults, InputError> {
        let folder = sweep.folder.join("slurm");
        let job_file = folder.join("job");
        let finish = |sweep: &mut Sweep, job: &str| {
            wait_for(job.trim())?;
            fs::remove_file(&job_file).map_err(|error| InputError::unwritable(&job_file, &error))?;
            sweep.journal.load()
        };
        if let Ok(job) = fs::read_to_string(&job_file) {
            tell(&format!("waiting for Slurm job {}, which an earlier run submitted", job.trim()));
            finish(&mut sweep, &job)?;
        }
        let points = sweep.pending();
        let count = points.len();
        if count > 0 {
            let tasks = self.tasks.min(count).min(array_limit()?);
            let plan = Plan {
                config: sweep.grid.document.tree().clone(),
                folder: sweep.folder.clone(),
                points,
                tasks,
            };
            let job = self.submit(&plan, &folder)?;
            write_file(&job_file, &job)?;
            tell(&format!("submitted Slurm job {}: {count} points in {tasks} tasks", job.trim()));
            finish(&mut sweep, &job)?;
        }
        sweep.collect(count, "its Slurm task ended first; see the logs in slurm/, and run the sweep again")
    }

    /// Gives the job's id, and after a semicolon its cluster if that is another.
    fn submit(&self, plan: &Plan, folder: &Path) -> Result<String, InputError> {
        if let Some(array) =
            self.options.iter().find(|word| word.starts_with("--array") || word.starts_with("-a"))
        {
            let remedy = "set its size with `--tasks`, and how many run at once with `--threads`";
            return Err(InputError::new(format!("`{array}` would replace the sweep's own array"), remedy));
        }
        let unwritable = |error| InputError::unwritable(folder, &error);
        fs::create_dir_all(folder).map_err(unwritable)?;
        let folder = fs::canonicalize(folder).map_err(unwritable)?;
        let (plan_file, script) = (folder.join("plan.json"), folder.join("task.sh"));
        write_file(&plan_file, json!(plan).to_string())?;
        let paths =
            [env::current_dir().map_err(unwritable)?, env::current_exe().map_err(unwritable)?, plan_file];
        let [here, collsim, plan_file] = paths.map(|path| escape::shell(&path.to_string_lossy()));
        let arguments = r#""$SLURM_ARRAY_TASK_ID" --threads "${SLURM_CPUS_PER_TASK:-1}""#;
        write_file(
            &script,
            format!("#!/bin/sh\ncd {here} && exec {collsim} sweep-task {plan_file} {arguments}\n"),
        )?;
        let throttle = self.at_once.map(|count| format!("%{count}")).unwrap_or_default();
        let mut sbatch = Command::new("sbatch");
        let logs = format!("--output={}/%A_%a.log", folder.to_string_lossy().replace('%', "%%"));
        sbatch.args(["--job-name=collsim", &logs]).args(&self.options);
        output_of(sbatch.arg("--parsable").arg(format!("--array=0-{}{throttle}", plan.tasks - 1)).arg(script))
    }
}

/// Runs one task's share of a plan.
pub fn run_task(plan: &Path, task: usize, threads: usize) -> Result<(), InputError> {
    let read = fs::read(plan).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
    let Plan { config, folder, points, tasks } =
        read.map_err(|error| InputError::unreadable(plan, &error))?;
    let own: Vec<usize> = points.into_iter().skip(task).step_by(tasks.max(1)).collect();
    Sweep::afresh(Grid::new(Document::of_tree("config", config), &[])?, &folder)
        .run_some(&own, threads)
        .map(drop)
}

/// The most tasks that the cluster takes in one array.
fn array_limit() -> Result<usize, InputError> {
    let config = output_of(Command::new("scontrol").args(["show", "config"]))?;
    let number_after = |name: &str| {
        let rest = config.split_once(name)?.1.trim_start_matches([' ', '=']);
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok()
    };
    match ["MaxArraySize", "max_array_tasks"].into_iter().filter_map(number_after).min() {
        Some(0) => Err(InputError::new("this cluster allows no job arrays", "run the sweep within one job")),
        limit => Ok(limit.unwrap_or(usize::MAX)),
    }
}

fn wait_for(job: &str) -> Result<(), InputError> {
    let (id, cluster) = job.split_once(';').map_or((job, None), |(id, cluster)| (id, Some(cluster)));
    // Asking for the job by its id would be an error once Slurm has forgotten it.
    let mut squeue = Command::new("squeue");
    squeue.args(["--me", "--all", "--array", "--noheader", "--format=%F"]);
    squeue.args(cluster.map(|cluster| format!("--clusters={cluster}")));
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("SQUEUE_")) {
        // These would hide jobs that are still to run.
        squeue.env_remove(name);
    }
    let mut tasks_left = || Ok(output_of(&mut squeue)?.lines().filter(|line| line.trim() == id).count());
    let (mut left, mut pause) = (tasks_left()?, FIRST_PAUSE);
    Progress::during(left, "tasks", |progress| {
        while left > 0 {
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause.mul_f32(1.2));
            let now = tasks_left()?;
            progress.advance(left.saturating_sub(now));
            left = now;
        }
        Ok(())
    })
}

fn output_of(command: &mut Command) -> Result<String, InputError> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.stdin(Stdio::null()).output().map_err(|error| {
        InputError::new(format!("cannot run `{name}`: {error}"), "use `--slurm` on a cluster's login node")
    })?;
    if !output.status.success() {
        let problem = format!("`{name}` failed: {}", String::from_utf8_lossy(&output.stderr).trim());
        return Err(InputError::new(problem, "mend that and run the sweep again; what has ended is saved"));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

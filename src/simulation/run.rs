//! A config resolved into cases, and the running of them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::case::check_ranks;
use super::config::Payload;
use super::{Case, Config, Results, StepResult, host};
use crate::engine::{TaskId, Time};
use crate::input::{Document, InputError};
use crate::mpi_api::Setup;
use crate::sumi::Failure;
use crate::sumi::observer::{Event, Interests, Observer, SharedObserver};
use crate::workload::{Step, StepConfig};

/// The most steps and sizes in one config.
const CASE_LIMIT: usize = 100_000;

/// An observer that follows a whole simulation, one case after another.
pub trait Recorder: Observer {
    /// A case is about to run. Its events count time from 0; `start` is the sum of the cases before it.
    fn begin(&mut self, case: &Case, start: Time) -> Result<(), InputError>;

    /// The case has ended. Its result may be added to.
    fn end(&mut self, _case: &Case, _result: &mut StepResult) -> Result<(), InputError> {
        Ok(())
    }

    /// All cases have ended well. Gives text to print below the table, if any.
    fn finish(self: Box<Self>, simulation: &Simulation, results: &Results) -> Result<String, InputError>;
}

/// A config that has been checked, and is ready to run any number of times.
pub struct Simulation {
    document: Document,
    config: Config,
    cases: Vec<Case>,
}

impl Simulation {
    /// Of the document's `workload` or `jobs`.
    pub fn new(document: Document) -> Result<Self, InputError> {
        let config = Config::load(&document)?;
        if !config.jobs.is_empty() {
            let step = Step::jobs(&config.jobs, config.seed).map_err(|error| document.locate(error))?;
            return Self::resolve(document, config, &[step]);
        }
        let open = |(index, step)| {
            let step = StepConfig::decode(step).and_then(StepConfig::open);
            step.map_err(|error| document.locate(error.under(&format!("workload[{index}]"))))
        };
        let steps: Vec<_> = config.workload.iter().enumerate().map(open).collect::<Result<_, _>>()?;
        Self::resolve(document, config, &steps)
    }

    /// Of `step`, in place of the document's `workload`.
    pub fn of_step(document: Document, step: Step) -> Result<Self, InputError> {
        let document = document.without("workload").without("jobs");
        let config = Config::load(&document)?;
        Self::resolve(document, config, &[step])
    }

    fn resolve(document: Document, config: Config, steps: &[Step]) -> Result<Self, InputError> {
        let cases = cases(&config, steps).map_err(|error| document.locate(error))?;
        Ok(Self { document, config, cases })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Every file that its results depend on, but for the config itself.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = self.document.named_files();
        files.extend(self.cases.iter().flat_map(|case| case.application.files()));
        files
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Whether any step is a user's own code.
    pub fn has_programs(&self) -> bool {
        self.cases.iter().any(|case| case.application.is_program())
    }

    /// Runs all cases on all cores.
    pub fn run(&self) -> Result<Results, Failure> {
        self.run_on(host::cores(), || {})
    }

    /// Runs as many cases at once as `threads` and memory allow, and calls `tick` after each.
    pub fn run_on(&self, threads: usize, tick: impl Fn() + Sync) -> Result<Results, Failure> {
        let run = |case: &Case| self.run_case(case, None).inspect(|_| tick());
        let threads = if self.has_programs() { 1 } else { self.room(threads) };
        let steps = host::in_parallel(&self.cases, threads, run)?;
        Ok(Results::new(self.config.model, &self.cases, steps))
    }

    /// How many of its cases fit in memory at once, up to `threads`.
    pub fn room(&self, threads: usize) -> usize {
        self.cases.iter().fold(threads, |threads, case| case.room(threads))
    }

    /// Runs the cases in order before `recorders`, and gives the text that those have to show.
    pub fn record(
        &self,
        recorders: Vec<Box<dyn Recorder>>,
        tick: impl Fn(),
    ) -> Result<(Results, String), Failure> {
        let audience = Rc::new(RefCell::new(Audience(recorders)));
        let (mut steps, mut start) = (Vec::new(), Time::ZERO);
        for case in &self.cases {
            audience.borrow_mut().0.iter_mut().try_for_each(|recorder| recorder.begin(case, start))?;
            let mut result = self.run_case(case, Some(audience.clone()))?;
            audience.borrow_mut().0.iter_mut().try_for_each(|recorder| recorder.end(case, &mut result))?;
            start += result.elapsed;
            steps.push(result);
            tick();
        }
        let results = Results::new(self.config.model, &self.cases, steps);
        let texts = audience.take().0.into_iter().map(|recorder| recorder.finish(self, &results));
        let text = texts.collect::<Result<_, _>>()?;
        Ok((results, text))
    }

    /// Runs one case. A failure says which.
    pub fn run_case(&self, case: &Case, observer: Option<SharedObserver>) -> Result<StepResult, Failure> {
        case.run(observer, &self.config.about.checked).map_err(|failure| match failure {
            Failure::Input(error) if error.key.is_empty() && error.file.is_none() => {
                self.document.locate(error.at_key(case.key())).into()
            }
            Failure::Input(error) => self.document.locate(error).into(),
            other => Failure::Program(format!("{}: {other}", case.label)),
        })
    }
}

#[derive(Default)]
struct Audience(Vec<Box<dyn Recorder>>);

impl Observer for Audience {
    fn observe(&mut self, at: Time, task: TaskId, event: &Event<'_>) {
        #[inline(never)]
        fn tell_each(all: &mut [Box<dyn Recorder>], at: Time, task: TaskId, event: &Event<'_>) {
            all.iter_mut().for_each(|recorder| recorder.observe(at, task, event));
        }
        // The usual lone recorder is reached by a jump, with no registers to save.
        match &mut self.0[..] {
            [only] => only.observe(at, task, event),
            all => tell_each(all, at, task, event),
        }
    }

    fn interests(&self) -> Interests {
        self.0.iter().map(|recorder| recorder.interests()).fold(Interests::default(), Interests::union)
    }
}

fn cases(config: &Config, steps: &[Step]) -> Result<Vec<Case>, InputError> {
    let mut setups = BTreeMap::new();
    let mut cases = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let setup = match setups.entry(rank_count(config, step)?) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.key().map_or(Ok(()), check_ranks)?;
                let machine = Arc::new(config.machine(*new.key())?);
                new.insert(Setup::new(machine, &config.mpi, config.payload == Payload::True)?)
            }
        };
        let measurements = step.measurements(setup.machine.ranks(), config.seed);
        for (label, application) in
            measurements.map_err(|error| error.under(&format!("workload[{index}]")))?
        {
            let payload = setup.payload || config.payload == Payload::Auto && application.is_program();
            let case = Case { step: index, label, setup: Setup { payload, ..setup.clone() }, application };
            case.check_limits()?;
            cases.push(case);
        }
        if cases.len() > CASE_LIMIT {
            let problem = format!("there are more than {CASE_LIMIT} steps and sizes");
            return Err(InputError::new(problem, "split the workload").at_key("workload"));
        }
    }
    if cases.is_empty() {
        let remedy = "add a step under `workload:`, like `- { op: allreduce, size: 1 MiB }`";
        return Err(InputError::new("there is nothing to run", remedy).at_key("workload"));
    }
    Ok(cases)
}

fn rank_count(config: &Config, step: &Step) -> Result<Option<u32>, InputError> {
    match (config.ranks, step.ranks()) {
        (Some(asked), Some(own)) if asked != own => {
            let problem = format!("{asked} ranks are asked for, but a step brings its own {own}");
            Err(InputError::new(problem, format!("remove `ranks`, or write {own}")).at_key("ranks"))
        }
        (asked, own) => Ok(asked.or(own)),
    }
}

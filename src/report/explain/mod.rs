//! Why each step took as long as it did: for `--explain`, `--links` and `--report`.

mod explanation;
mod history;
mod link_log;
mod loads;
mod path;
mod text;
mod tracer;
mod verdict;

use std::mem;

pub(super) use explanation::Explanation;
pub use link_log::LinkLog;
pub(super) use loads::Loads;
pub(super) use tracer::Chain;

use self::tracer::Tracer;
use super::RunReport;
use crate::engine::{TaskId, Time};
use crate::input::InputError;
use crate::network::LinkUsage;
use crate::simulation::{Case, Recorder, Results, Simulation, StepResult};
use crate::sumi::observer::{Event, EventKind, Interests, Observer};

/// Traces each step once, for whichever of its outputs are wanted.
pub struct Explainer {
    /// What will be printed below the table.
    text: Option<String>,
    links: Option<LinkLog>,
    report: Option<RunReport>,
    tracer: Tracer,
    usage: Vec<LinkUsage>,
}

impl Explainer {
    /// `None` if no output is wanted.
    pub fn new(explains: bool, links: Option<LinkLog>, report: Option<RunReport>) -> Option<Self> {
        (explains || links.is_some() || report.is_some()).then(|| Self {
            text: explains.then(String::new),
            links,
            report,
            tracer: Tracer::new(0),
            usage: Vec::new(),
        })
    }

    /// Links alone need no critical path.
    fn traces(&self) -> bool {
        self.text.is_some() || self.report.is_some()
    }
}

impl Observer for Explainer {
    fn observe(&mut self, at: Time, _: TaskId, event: &Event<'_>) {
        if let Event::LinksUsed { links } = *event {
            self.usage = links.to_vec();
        }
        if self.traces() {
            self.tracer.observe(at, event);
        }
        if let Some(report) = &mut self.report {
            report.observe(at, event);
        }
    }

    fn interests(&self) -> Interests {
        let traces = self.traces();
        Interests::of(&[EventKind::LinksUsed]).union(Interests::of(if traces {
            &Tracer::FOLLOWS
        } else {
            &[]
        }))
    }
}

impl Recorder for Explainer {
    fn begin(&mut self, case: &Case, _: Time) -> Result<(), InputError> {
        self.tracer = Tracer::new(if self.traces() { case.setup.machine.ranks() } else { 0 });
        self.report.iter_mut().for_each(|report| report.begin(case));
        Ok(())
    }

    fn end(&mut self, case: &Case, result: &mut StepResult) -> Result<(), InputError> {
        let loads = Loads { machine: &case.setup.machine, usage: &self.usage, elapsed: result.elapsed };
        self.links.as_mut().map_or(Ok(()), |links| links.add(&case.label, &loads))?;
        if !self.traces() {
            return Ok(());
        }
        let chain = mem::replace(&mut self.tracer, Tracer::new(0)).finish();
        let explanation = Explanation::new(&chain, &loads, result.time);
        self.report.iter_mut().for_each(|report| report.end(result, &explanation, &chain, &loads));
        if let Some(text) = &mut self.text {
            text.push_str(&explanation.text(result));
            let json = serde_json::to_value(&explanation).expect("our keys are all text");
            result.details.insert("explanation".to_owned(), json);
        }
        Ok(())
    }

    fn finish(self: Box<Self>, simulation: &Simulation, results: &Results) -> Result<String, InputError> {
        self.links.map(LinkLog::commit).transpose()?;
        self.report.map(|report| report.finish(simulation, results)).transpose()?;
        Ok(self.text.unwrap_or_default())
    }
}

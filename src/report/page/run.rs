//! Gathers the page of one simulation, step by step.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::Page;
use super::activity::{Activity, Grids};
use super::diagram::{Diagram, Layout};
use crate::engine::Time;
use crate::input::{InputError, OutputFile};
use crate::network::{Machine, Rank};
use crate::report::Columns;
use crate::report::explain::{Chain, Explanation, Loads};
use crate::report::plot::charts;
use crate::report::table::{heading, notes, step_columns};
use crate::simulation::{Case, Results, Simulation, StepResult};
use crate::sumi::observer::Event;

/// What the steps' sections may take of the page's 5 MB.
const MOST_BYTES: usize = 3_500_000;
const MOST_LEGS: usize = 1_000;

pub struct RunReport {
    file: OutputFile,
    activity: Option<Activity>,
    layout: Option<(Arc<Machine>, Layout)>,
    /// Each with its step's time.
    sections: Vec<(Time, Box<RawValue>)>,
    steps: usize,
}

#[derive(Serialize)]
struct Section<'a> {
    /// Its row in the table of steps.
    row: usize,
    title: String,
    time_ps: u64,
    repeat: u32,
    verdict: &'a str,
    parts: [(&'static str, u64); 6],
    facts: Vec<(&'static str, String)>,
    tables: [Columns; 2],
    grids: Grids,
    /// The critical path's messages: when and where it joins each, and when and where it leaves it.
    legs: Vec<(u64, Rank, u64, Rank)>,
    last_rank: Rank,
    topology: Diagram<'a>,
}

impl RunReport {
    pub fn create(path: &Path) -> Result<Self, InputError> {
        Ok(Self {
            file: OutputFile::create(path)?,
            activity: None,
            layout: None,
            sections: Vec::new(),
            steps: 0,
        })
    }

    pub(in crate::report) fn begin(&mut self, case: &Case) {
        let machine = &case.setup.machine;
        self.activity = Some(Activity::new(machine.ranks()));
        if !self.layout.as_ref().is_some_and(|(known, _)| Arc::ptr_eq(known, machine)) {
            self.layout = Some((machine.clone(), Layout::new(machine)));
        }
    }

    #[inline]
    pub(in crate::report) fn observe(&mut self, at: Time, event: &Event<'_>) {
        if let Some(activity) = &mut self.activity {
            activity.observe(at, event);
        }
    }

    pub(in crate::report) fn end(
        &mut self,
        step: &StepResult,
        why: &Explanation,
        chain: &Chain,
        loads: &Loads<'_>,
    ) {
        let (activity, (_, layout)) =
            self.activity.take().zip(self.layout.as_ref()).expect("the step has begun");
        let legs = chain.legs.iter().step_by(chain.legs.len().div_ceil(MOST_LEGS).max(1)).map(|(leg, _)| {
            let (from, to) = (leg.cargo.from.rank(), leg.cargo.to.rank());
            (leg.start.0, from, leg.end.0, if leg.arrives { to } else { from })
        });
        let section = Section {
            row: self.steps,
            title: step.label.to_string(),
            time_ps: step.time.0,
            repeat: step.label.repeat,
            verdict: &why.verdict,
            parts: why.parts.named().map(|(name, time)| (name, time.0)),
            facts: why.facts(step),
            tables: why.link_tables(),
            grids: activity.finish(step.elapsed),
            legs: legs.collect(),
            last_rank: chain.last_rank,
            topology: layout.coloured(loads),
        };
        self.sections.push((step.time, to_raw_value(&section).expect("our keys are all text or numbers")));
        self.steps += 1;
        while self.sections.iter().map(|(_, section)| section.get().len()).sum::<usize>() > MOST_BYTES {
            let quickest = (0..self.sections.len()).min_by_key(|&place| self.sections[place].0);
            self.sections.remove(quickest.unwrap_or_default());
        }
    }

    pub(in crate::report) fn finish(
        self,
        simulation: &Simulation,
        results: &Results,
    ) -> Result<(), InputError> {
        let mut page = Page::new(simulation.document(), heading(results))?;
        (page.tables, page.notes) = (vec![step_columns(results)], notes(results));
        if self.sections.len() < self.steps {
            page.notes.push(format!(
                "the {} slowest of {} steps are explained",
                self.sections.len(),
                self.steps
            ));
        }
        page.charts = charts(results).into();
        page.steps = self.sections.into_iter().map(|(_, section)| section).collect();
        self.file.commit_with(page.html())
    }
}

//! The screen of a run.

use std::io;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Export, Screen, offer, pinned};
use crate::report::chart::Figure;
use crate::report::publish::{POLICIES, stat_table};
use crate::report::table::{Room, Wide};
use crate::report::words::Words;
use crate::report::{assumptions, defaults, policy, smart, verdicts};
use crate::spec::Experiment;
use crate::spec::layout::{Chart, TableSpec};
use crate::study::results::Results;
use crate::text::text;

impl Screen {
    /// The first chart and the answer's table, after their differences from what is `pinned`.
    pub fn preview(mut self, results: &Arc<Results>, pinned: Option<&Results>) -> io::Result<Self> {
        match pinned.map(|own| pinned::compare(results, own)) {
            Some(Some((both, table, chart))) => {
                let both = Arc::new(both);
                self.pivot(&both, table)?;
                chart.iter().try_for_each(|own| self.figure(&both, own))?;
            }
            Some(None) => {
                let text = Words::of(results).say(&text!("This answer can't be set against the pinned one: they share no case, or measure different things."));
                self.words("warning", &text);
            }
            None => {}
        }
        defaults::charts(results).first().map(|own| self.figure(results, own)).transpose()?;
        self.pivot(results, defaults::answer(results))?;
        results.readings.iter().for_each(|own| self.words("aside", own));
        self.lead = self.blocks.len();
        Ok(self)
    }

    /// Adds all else that a report's page has to a preview.
    pub fn rest(mut self, experiment: &Experiment, results: &Arc<Results>) -> io::Result<Self> {
        let words = Words::of(results);
        self.claims(results);
        self.warnings(&results.warnings, results.language);
        self = self.smart(experiment, results);
        defaults::charts(results).iter().skip(1).try_for_each(|own| self.figure(results, own))?;
        let tables = defaults::tables(results).into_iter().skip(1);
        tables
            .chain(defaults::best_play_table(results))
            .try_for_each(|own| self.pivot(results, own))?;
        for sheet in [smart::best_play_sheets(results), policy::sheets(results, POLICIES)].concat()
        {
            self.sheet("policy", sheet, Vec::new());
        }
        stat_table(results).into_iter().for_each(|own| self.stat_table(own, Vec::new()));
        for sheet in assumptions::sheets(&results.assumptions, words, true) {
            self.sheet("assumptions", sheet, Vec::new());
        }
        Ok(self)
    }

    /// What the search for smart tactics found, if there was one.
    pub fn smart(mut self, experiment: &Experiment, results: &Results) -> Self {
        smart::findings(results).iter().for_each(|own| self.words("text", own));
        for sheet in smart::sheets(results, smart::Room::PAGE) {
            self.sheet("policy", sheet, Vec::new());
        }
        if let ([(_, found)], 1) = (&results.smart_play[..], results.cells.len()) {
            self.blocks
                .push(json!({ "type": "offer", "offer": offer(experiment, &found.changes) }));
        }
        self
    }

    fn claims(&mut self, results: &Results) {
        let finding = |own: verdicts::VerdictText| {
            json!({
                "verdict": verdicts::name(own.verdict),
                "label": verdicts::label(own.verdict, Words::of(results)),
                "scope": own.scope,
                "details": own.details.join(" "),
            })
        };
        self.blocks.extend(verdicts::claims(results).into_iter().map(|own| {
            let findings: Value = own.findings.into_iter().map(finding).collect();
            json!({ "type": "claim", "says": own.says, "meaning": own.meaning, "findings": findings })
        }));
    }

    fn figure(&mut self, results: &Results, chart: &Chart) -> io::Result<()> {
        let figure = Figure::new(results, chart);
        self.chart(&chart.view.name, &|width| figure.scene(width))
    }

    fn pivot(&mut self, results: &Arc<Results>, table: TableSpec) -> io::Result<()> {
        let sheet = Wide::new(results, &table, Room::PAGE)?.sheet().grouped();
        self.table(&sheet, Export::Table(results.clone(), Box::new(table)), Vec::new());
        Ok(())
    }
}

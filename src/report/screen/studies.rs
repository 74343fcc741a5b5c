//! The screens of `trace`, `tune`, `weigh` and `rate`. All but the last are about one cell.

use std::io;
use std::slice::from_ref;

use serde_json::{Map, Value, json};

use super::{Screen, offer};
use crate::report::chart::tornado;
use crate::report::sheet::TextTable;
use crate::report::words::Words;
use crate::report::{Appendix, Weights, setup, trace, tuning, weighing};
use crate::spec::{Bestiary, Experiment};
use crate::study::rate::{Ratings, Suggestion};
use crate::study::trace::Trace;
use crate::study::tune::{Search, Tuned};
use crate::study::weigh::{Scope, Weighed};
use crate::text::text;

impl Screen {
    pub fn trial(mut self, experiment: &Experiment, trial: &Trace) -> Self {
        let words = Words::labelled(experiment);
        let (opening, lines) = (trace::opening(trial, words), trace::story(trial, words));
        let block =
            json!({ "type": "story", "trial": trial.trial, "opening": opening, "lines": lines });
        self.blocks.push(block);
        self
    }

    pub fn tuned(mut self, search: &Search, tuned: &Tuned) -> Self {
        let (experiment, words) = (search.experiment, Words::labelled(search.experiment));
        self.words("text", &tuning::conclusion(&search.goal, &tuned.rows, words));
        self.warnings(&search.doubts, words.language());
        self.warnings(&search.warnings(from_ref(tuned)), words.language());
        let sheet = TextTable {
            title: words.say(&text!("The nearest settings")),
            about: words.cell(&experiment.axes, 0),
            note: tuning::effort(from_ref(tuned), words).replace('\n', " ") + &words.margins(),
            setup: setup::of_experiment(experiment, &search.paths),
            ..tuning::table(search, tuned, words)
        };
        let offers = tuned.shortlist.iter().map(|(_, changes)| offer(experiment, changes));
        self.sheet("tune", sheet, offers.collect());
        self
    }

    pub fn weighed(mut self, scope: &Scope, weighed: &Weighed) -> io::Result<Self> {
        let (experiment, words) = (scope.experiment, Words::labelled(scope.experiment));
        self.words("text", &weighing::opening(scope, weighed, words));
        self.warnings(&weighed.warnings, words.language());
        let weights = Weights::new(scope, from_ref(weighed));
        self.chart("weights", &|width| tornado(&weights, 0, width))?;
        let sheet = TextTable {
            title: words.say(&text!("Each change that showed an effect")),
            about: words.cell(&experiment.axes, 0),
            note: weighing::effort(weighed, words),
            setup: weights.setup,
            ..weighing::table(scope, weighed, words)
        };
        let changes = weighing::ranked(&weighed.worths).into_iter().map(|at| &weighed.changes[at]);
        self.sheet("weights", sheet, changes.map(|own| offer(experiment, from_ref(own))).collect());
        Ok(self)
    }

    pub fn rated(
        mut self,
        experiment: &Experiment,
        bestiary: &Bestiary,
        ratings: &Ratings,
    ) -> io::Result<Self> {
        let appendix = Appendix::new(experiment, bestiary, ratings);
        let stage = |own: &Suggestion| {
            let group = |(monster, count): (usize, usize)| {
                let name = &ratings.monsters[monster];
                (name.clone(), json!({ "preset": name, "count": count }))
            };
            let groups: Map<_, _> = own.fight.mix.kinds().map(group).collect();
            let path = [bestiary.side];
            json!({ "edits": [{ "op": "drop", "path": path }, { "op": "set", "path": path, "value": groups }] })
        };
        let offers: Vec<Value> = ratings.suggestions.iter().map(stage).collect();
        self.warnings(&ratings.warnings, experiment.head.heading.language);
        self.stat_table(appendix.points(), Vec::new());
        self.stat_table(appendix.budgets(), Vec::new());
        if let Some(table) = appendix.suggestions() {
            self.stat_table(table, offers);
        }
        appendix.findings().iter().for_each(|own| self.words("text", own));
        let scatter = appendix.scatter();
        self.chart("ratings", &|width| scatter.scene(width))?;
        appendix.misjudged().into_iter().for_each(|own| self.stat_table(own, Vec::new()));
        self.lead = self.blocks.len();
        Ok(self)
    }
}

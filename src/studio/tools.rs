//! The other questions: one trial, `tune`, `weigh`, `rate` and smart tactics.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::json;

use super::request::Visit;
use crate::report;
use crate::spec::{Axis, Experiment, Options, Rated, limits};
use crate::study::trace::{self, Wanted};
use crate::study::tune::{self, Search};
use crate::study::weigh::Scope;
use crate::study::{Error, rate, run};

/// A cell, by the value on each axis. An axis that isn't named takes its first.
pub type Place = HashMap<String, String>;

/// Texts are in the forms that the flags of the same commands take.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    Trial {
        trial: u64,
        ending: Option<String>,
    },
    Tune {
        vary: Vec<String>,
        goal: String,
    },
    Weigh {
        metric: Option<String>,
    },
    Rate {},
    /// With the paths of the lists to search for.
    Smart {
        lists: Vec<String>,
    },
}

impl Visit<'_> {
    pub fn tool(&self, text: &str, tool: &Tool, place: &Place) -> Result<(), Error> {
        let document = self.document(text);
        let (options, reply) = (self.options(&document), self.reply);
        let one_cell =
            |options: &Options| self.load(&document, options).map(|own| narrowed(own, place));
        let (panel, screen) = match tool {
            Tool::Trial { trial, ending } => {
                let experiment = one_cell(&options)?;
                let wanted = Wanted {
                    cell: 0,
                    trial: *trial.clamp(&1, &limits::TRIALS),
                    ending: ending.as_deref(),
                };
                let trial = reply.followed(|monitor| trace::trace(&experiment, wanted, monitor))?;
                ("trial", report::trace(&experiment, &trial))
            }
            Tool::Tune { vary, goal } => {
                let (dials, options) = tune::dials(&document, options, vary, &[])?;
                let experiment = one_cell(&options)?;
                let search = Search::new(&experiment, dials, goal)?;
                let cells = reply.followed(|monitor| search.run(monitor))?;
                ("tune", report::tune(&search, goal, &cells))
            }
            Tool::Weigh { metric } => {
                let experiment = one_cell(&options)?;
                let scope = Scope::new(&experiment, None, metric.as_deref(), &[])?;
                let cells = reply.followed(|monitor| scope.weigh(monitor))?;
                ("weigh", report::weigh(&scope, &cells))
            }
            Tool::Rate {} => {
                let options = Options { rated: Rated::Always, ..options };
                return self.rate("rate", &self.load(&document, &options)?);
            }
            Tool::Smart { lists } => {
                let experiment =
                    one_cell(&lists.iter().fold(options, |own, path| own.set(path, "smart")))?;
                let results = reply.followed(|monitor| run::run(&experiment, monitor))?;
                ("smart", report::smart_play(&experiment, &results.into()))
            }
        };
        self.show(panel, self.blank().of(screen, true), json!({}))
    }

    pub fn rate(&self, panel: &'static str, experiment: &Experiment) -> Result<(), Error> {
        let bestiary = experiment.bestiary.as_ref().expect("it was loaded to be rated");
        let ratings = self.reply.followed(|monitor| rate::rate(experiment, bestiary, monitor))?;
        self.show(
            panel,
            self.blank().of(report::rate(experiment, bestiary, &ratings), true),
            json!({}),
        )
    }
}

fn narrowed(experiment: Experiment, place: &Place) -> Experiment {
    let position = |axis: &Axis| {
        axis.values.iter().position(|own| Some(&own.label) == place.get(&axis.path)).unwrap_or(0)
    };
    let cell = experiment.grid.cell_at(experiment.axes.iter().map(position));
    experiment.narrowed(cell)
}

//! The other questions: one trial, `tune`, `weigh`, `rate` and smart tactics.

use std::sync::Arc;

use super::messages::{ChosenCell, Shown, Tool};
use super::session::Exchange;
use crate::report::{self, Report};
use crate::spec::{Axis, Experiment, Options, Rated, limits};
use crate::study::trace::{self, Wanted};
use crate::study::tune::{self, Search};
use crate::study::weigh::Scope;
use crate::study::{Error, rate, run};

impl Exchange<'_> {
    pub fn tool(&self, tool: &Tool, chosen: &ChosenCell) -> Result<Shown, Error> {
        let spec = self.spec(&self.request.text);
        let options = self.options(&spec);
        let one_cell =
            |options: &Options| self.load(&spec, options).map(|all| narrowed(all, chosen));
        let (panel, report) = match tool {
            Tool::Trial { trial, ending } => {
                let (experiment, trial) = (one_cell(&options)?, *trial.clamp(&1, &limits::TRIALS));
                let wanted = Wanted { cell: 0, trial, ending: ending.as_deref() };
                let trace = self.followed(|monitor| trace::trace(&experiment, wanted, monitor))?;
                ("trial", report::trace(&experiment, &trace))
            }
            Tool::Tune { vary, goal } => {
                let (dials, options) = tune::dials(&spec, options, vary, &[])?;
                let experiment = one_cell(&options)?;
                let search = Search::new(&experiment, dials, goal)?;
                let cells = self.followed(|monitor| search.run(monitor))?;
                ("tune", report::tune(&search, goal, &cells))
            }
            Tool::Weigh { metric } => {
                let experiment = one_cell(&options)?;
                let scope = Scope::new(&experiment, None, metric.as_deref(), &[])?;
                let cells = self.followed(|monitor| scope.weigh(monitor))?;
                ("weigh", report::weigh(&scope, &cells))
            }
            Tool::Rate {} => {
                let options = Options { rated: Rated::Always, ..options };
                ("rate", self.rate(&self.load(&spec, &options)?)?)
            }
            Tool::Smart { lists } => {
                let smart = lists.iter().fold(options, |options, path| options.set(path, "smart"));
                let experiment = one_cell(&smart)?;
                let results = self.followed(|monitor| run::run(&experiment, monitor))?;
                ("smart", report::smart_play(&experiment, &Arc::new(results)))
            }
        };
        self.finish(panel, report, None)
    }

    pub fn rate(&self, experiment: &Experiment) -> Result<Report, Error> {
        let bestiary = experiment.bestiary.as_ref().expect("it was loaded to be rated");
        let ratings = self.followed(|monitor| rate::rate(experiment, bestiary, monitor))?;
        Ok(report::rate(experiment, bestiary, &ratings))
    }
}

fn narrowed(experiment: Experiment, chosen: &ChosenCell) -> Experiment {
    // Narrowing drops the keys about pages, which a report of the whole spec must keep.
    if experiment.cells() == 1 {
        return experiment;
    }
    let position = |axis: &Axis| {
        let label = chosen.get(&axis.path);
        axis.values.iter().position(|value| Some(&value.label) == label).unwrap_or(0)
    };
    let cell = experiment.grid.cell_at(experiment.axes.iter().map(position));
    experiment.narrowed(cell)
}

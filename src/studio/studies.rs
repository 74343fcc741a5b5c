//! Each question that the page can ask, as a screen or as the files of its report.

use std::io;
use std::sync::Arc;

use super::messages::{ChosenCell, FileBytes, Reply, Shown, ShownStage, Study, WantedFile};
use super::project::zipped;
use super::session::Exchange;
use crate::report::{self, Formats, Report, ScreenWidth};
use crate::spec::tree::{Entry, SpecNode, Table};
use crate::spec::{Axis, Experiment, LoadedSpec, Options, Rated};
use crate::study::diff::{self, Revision};
use crate::study::trace::{self, Wanted};
use crate::study::tune::{self, Search};
use crate::study::weigh::Scope;
use crate::study::{Error, rate, run};
use crate::text::{SourceSpan, mistake};

impl Exchange<'_> {
    pub fn study(&self, study: &Study, file: Option<&WantedFile>) -> Result<Reply, Error> {
        let spec = match study {
            Study::Roll { formulas, dialect } => rolls(formulas, dialect),
            _ => self.spec(),
        };
        let options = match study {
            Study::Answer {} | Study::Compare { .. } => self.answering(&spec),
            Study::Rate {} => Options { rated: Rated::Always, ..self.options(&spec) },
            Study::Smart { lists, .. } => {
                lists.iter().fold(self.options(&spec), |options, path| options.set(path, "smart"))
            }
            _ => self.options(&spec),
        };
        let (dials, options) = match study {
            Study::Tune { vary, .. } => tune::dials(&spec, options, vary, &[])?,
            _ => (Vec::new(), options),
        };
        let mut experiment = self.load(&spec, &options)?;
        if let Study::Trial { place, .. }
        | Study::Tune { place, .. }
        | Study::Weigh { place, .. }
        | Study::Smart { place, .. } = study
        {
            experiment = narrowed(experiment, place);
        }
        if let Study::Answer {} = study {
            self.client.send(Reply::Axes { axes: self.axes(&experiment) });
        }

        let question = format!("{study:?}\n{}\n{}", experiment.stem, experiment.resolved);
        let (experiment, recent) = (&experiment, &self.session.recent);
        let report = match (recent.report(&question), study) {
            (Some(known), _) => known,
            (_, Study::Answer {}) if experiment.bestiary.is_none() => {
                self.answer(&spec, &options, experiment)?.into()
            }
            (_, Study::Answer {} | Study::Rate {}) => {
                let bestiary = experiment.bestiary.as_ref().expect("it was loaded to be rated");
                let ratings =
                    self.helped(false, |monitor| rate::rate(experiment, bestiary, monitor))?;
                report::rate(experiment, bestiary, &ratings).into()
            }
            (_, Study::Compare { name, pinned }) => self.compare(name, pinned, experiment)?.into(),
            (_, Study::Roll { .. }) => {
                let played = self.followed(|monitor| run::play(experiment, monitor))?;
                let cells: Vec<_> = played.into_iter().map(|played| played.outcome).collect();
                report::roll(experiment, &cells).into()
            }
            (_, Study::Trial { trial, ending, .. }) => {
                let wanted =
                    Wanted { cell: 0, trial: u64::from(*trial.max(&1)), ending: ending.as_deref() };
                let trace = self.followed(|monitor| trace::trace(experiment, wanted, monitor))?;
                report::trace(experiment, &trace).into()
            }
            (_, Study::Tune { goal, .. }) => {
                let search = Search::new(experiment, dials, goal)?;
                report::tune(&search, goal, &self.followed(|monitor| search.run(monitor))?).into()
            }
            (_, Study::Weigh { metric, .. }) => {
                let scope = Scope::new(experiment, None, metric.as_deref(), &[])?;
                report::weigh(&scope, &self.followed(|monitor| scope.weigh(monitor))?).into()
            }
            (_, Study::Smart { .. }) => {
                report::smart_play(experiment, &Arc::new(self.run(experiment)?)).into()
            }
        };
        recent.keep_report(question, &report);
        self.go_on()?;
        if let Some(wanted) = file {
            let (name, bytes) = drawn(download(&report, wanted))?;
            return Ok(Reply::File { name, bytes: FileBytes(bytes) });
        }
        let files = report.files(Formats::ALL).into_iter().map(|file| file.name).collect();
        let stage = ShownStage::Finished { files, resolved: experiment.resolved.clone() };
        Ok(Reply::Screen(Shown { screen: drawn(report.screen(self.width()))?, stage }))
    }

    fn compare(&self, name: &str, pinned: &str, new: &Experiment) -> Result<Report, Error> {
        let spec = self.spec_saying(pinned);
        let old = &self.load(&spec, &Options { flags: Vec::new(), ..self.answering(&spec) })?;
        if old.bestiary.is_some() != new.bestiary.is_some() {
            return Err(mistake!(
                BadValue,
                "one version is only rated and the other only played, so they can't be compared",
                "unpin the earlier answer"
            )
            .into());
        }
        let replayed = self.followed(|monitor| diff::replay(Revision { old, new }, monitor))?;
        let level = diff::level(std::slice::from_ref(&replayed));
        let effects = replayed.conclude(level, &self.silent())?;
        Ok(report::since_pinned(effects, [name.to_owned(), self.request.name.clone()]))
    }

    pub fn width(&self) -> ScreenWidth {
        if self.request.is_narrow { ScreenWidth::Narrow } else { ScreenWidth::Wide }
    }
}

/// An error gives a formula's number, from 1, as its file.
fn rolls(formulas: &[String], dialect: &str) -> LoadedSpec {
    let (mut spec, at) = (LoadedSpec::named("roll"), SourceSpan::COMPUTED);
    let entry = |key: &str, node| Entry::new(key, at, node);
    let mut typed: Vec<_> = formulas
        .iter()
        .zip(1..)
        .map(|(text, number)| spec.typed(&number.to_string(), text))
        .collect();
    let roll = match typed.len() {
        1 => entry("roll", typed.remove(0)),
        _ => entry(
            "sweep",
            SpecNode::table(Table::of(vec![entry("roll", SpecNode::list(typed, at))]), at),
        ),
    };
    let words = [("kind", "roll"), ("dialect", dialect)]
        .map(|(key, word)| entry(key, SpecNode::text(word, at)));
    spec.holding(Table::of(words.into_iter().chain([roll]).collect()))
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

fn download(report: &Report, wanted: &WantedFile) -> io::Result<(String, Vec<u8>)> {
    let mut files = report.files(Formats::ALL).into_iter();
    let file = match wanted {
        WantedFile::Block { place, format } => {
            format.parse().ok().and_then(|format| report.export(*place, format))
        }
        WantedFile::Named(name) => files.find(|file| file.name == *name),
        WantedFile::All => {
            let all = files.map(|file| Ok((file.name.clone(), file.bytes()?)));
            return Ok(("report.zip".to_owned(), zipped(all)?));
        }
    };
    let file = file.ok_or(io::ErrorKind::NotFound)?;
    Ok((file.name.clone(), file.bytes()?))
}

pub fn drawn<T>(made: io::Result<T>) -> Result<T, Error> {
    made.map_err(|error| Error::fault(mistake!(Fault, "the answer can't be drawn: {error}", error)))
}

//! What every study's command ends with: its answer printed, and its report in its folder.

use std::path::Path;

use super::args::OutputFlags;
use super::folder::{Folder, WrittenFiles};
use super::{console, interrupt, progress};
use crate::engine::{Monitor, with_threads};
use crate::program::Cancel;
use crate::report::Report;
use crate::spec::{Experiment, Options};
use crate::study::Error;
use crate::text::{Text, Warning, text};

pub struct Publisher<'a> {
    stem: &'a str,
    threads: Option<usize>,
    folder: Folder,
    output: &'a OutputFlags,
}

impl<'a> Publisher<'a> {
    /// Finds out whether the report of `source` can be written, before a long run is spent on it.
    pub fn open(
        experiment: &'a Experiment,
        source: &Path,
        output: &'a OutputFlags,
    ) -> Result<Self, Error> {
        Self::named(&experiment.stem, &experiment.options, source, output)
    }

    /// The same for a report that is about no one experiment.
    pub fn named(
        stem: &'a str,
        options: &Options,
        source: &Path,
        output: &'a OutputFlags,
    ) -> Result<Self, Error> {
        let folder = Folder::open(&output.out, stem, source)?;
        Ok(Self { stem, threads: options.threads, folder, output })
    }

    pub fn working<T>(&self, work: impl FnOnce(&Monitor) -> T) -> T {
        progress::shown(Text::verbatim(self.stem), self.output.quiet, Cancel::default(), work)
    }

    /// Writing can't tell how far it has got, so it shows only the time that it has taken.
    fn writing<T>(&self, quiet: bool, write: impl FnOnce() -> T) -> T {
        let label = text!("{stem}: writing", stem = self.stem);
        progress::shown(label, quiet, Cancel::default(), |_| write())
    }

    /// Prints `answer` and `warnings`, and replaces the files of `command` with those of `report`.
    pub fn publish(
        &self,
        command: &str,
        [answer, report]: [&Report; 2],
        warnings: &[Warning],
    ) -> Result<WrittenFiles, Error> {
        let Self { threads, folder, output, .. } = self;
        let (formats, quiet) = (output.formats.unwrap_or_default(), output.quiet);
        // The answer is worth having even if the disk turns out to be full.
        let text = || self.writing(false, || answer.terminal());
        let printed = if quiet { Ok(()) } else { console::print(&text()) };
        console::warn_all(warnings);
        let write = || with_threads(*threads, || folder.write(command, report, formats));
        let written = interrupt::shielded(|| self.writing(quiet, write))?;
        console::warn_all(&written.warnings);
        printed?;
        console::print_unless(quiet, "\n")?;
        console::tell_unless(quiet, text!("Report: {folder}", folder = written.folder.display()))?;
        Ok(written)
    }
}

//! What every study's command ends with: its answer printed, and its report in its folder.

use std::path::Path;

use super::args::OutputFlags;
use super::folder::{Folder, WrittenFiles};
use super::{console, interrupt, progress};
use crate::engine::with_threads;
use crate::report::{Formats, Report};
use crate::spec::Experiment;
use crate::study::Error;
use crate::text::{Warning, text};

pub struct Publisher<'a> {
    experiment: &'a Experiment,
    folder: Folder,
    formats: Formats,
    quiet: bool,
}

impl<'a> Publisher<'a> {
    /// Finds out whether the report of `source` can be written, before a long run is spent on it.
    pub fn open(
        experiment: &'a Experiment,
        source: &Path,
        output: &OutputFlags,
    ) -> Result<Self, Error> {
        let folder = Folder::open(&output.out, &experiment.stem, source)?;
        Ok(Self { experiment, folder, formats: output.formats(), quiet: output.quiet })
    }

    /// Prints `answer` and `warnings`, and replaces the files of `command` with those of `report`.
    pub fn publish(
        &self,
        command: &str,
        [answer, report]: [&Report; 2],
        warnings: &[Warning],
    ) -> Result<WrittenFiles, Error> {
        let Self { experiment: Experiment { stem, options, .. }, folder, formats, quiet } = self;
        // The answer is worth having even if the disk turns out to be full.
        let text = || progress::writing(stem, false, || answer.terminal());
        let printed = if *quiet { Ok(()) } else { console::print(&text()) };
        console::warn_all(warnings);
        let write = || with_threads(options.threads, || folder.write(command, report, *formats));
        let written = interrupt::shielded(|| progress::writing(stem, *quiet, write))?;
        console::warn_all(&written.warnings);
        printed?;
        console::print_unless(*quiet, "\n")?;
        console::tell_unless(*quiet, text!("Report: {folder}", folder = written.folder.display()))?;
        Ok(written)
    }
}

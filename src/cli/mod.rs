//! The `oddsmith` program: arguments, commands and terminal output.

mod args;
mod console;
mod diff;
mod folder;
mod give;
mod interrupt;

mod progress;
mod publish;
mod roll;
mod run;
mod specs;
mod studies;
mod studio;
mod validate;
mod watch;

use std::fs::File;
use std::process::ExitCode;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use give::give;
use itertools::Itertools;

use crate::games;
use crate::spec::{self, listing::Listing};
use crate::study::Error;
use crate::text::Language;

/// How a command ended. With several specs, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ExitStatus {
    Done,
    ClaimUnmet,
    Failed,
    BadInput,
}

type Ending = Result<ExitStatus, Error>;

impl ExitStatus {
    /// Shows the error, if it is one.
    fn of(ending: Ending) -> Self {
        ending.unwrap_or_else(|error| {
            console::error(&error);
            if error.is_bad_input() { Self::BadInput } else { Self::Failed }
        })
    }
}

/// Runs the program on the process's own arguments.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    interrupt::listen();
    let ending = match command {
        Command::Run(args) if args.watch => watch::watch(&args),
        Command::Run(args) => run::run(&args),
        Command::Studio(args) => studio::studio(&args),
        Command::Roll(args) => roll::roll(&args),
        Command::Validate(args) => Ok(validate::validate(&args)),
        Command::Trace(args) => studies::trace(&args),
        Command::Tune(args) => studies::tune(&args),
        Command::Weigh(args) => studies::weigh(&args),
        Command::Rate(args) => studies::rate(&args),
        Command::Diff(args) => diff::diff(&args),
        Command::New { kind, out } => give(kind.starter, out, File::create_new),
        Command::Presets { file, language, out } => {
            let text = file.map_or_else(|| presets(language), |file| file.said(language));
            give(&text, out, File::create_new)
        }
        Command::Schema { out } => give(&spec::schema::json(games::ALL), out, File::create),
        Command::Completions { shell } => give(&completions(shell), None, File::create_new),
    };
    ExitCode::from(match ExitStatus::of(ending) {
        ExitStatus::Done => 0,
        ExitStatus::Failed => 1,
        ExitStatus::BadInput => 2,
        ExitStatus::ClaimUnmet => 3,
    })
}

fn presets(language: Language) -> String {
    let (mut built_in, mut files) = (Vec::new(), Vec::new());
    for game in games::ALL {
        let mut lists = [(); 2].map(|()| Listing::new(game.syntax(), language));
        game.presets(&mut lists[0]);
        game.files().iter().for_each(|file| lists[1].file(file));
        let [own, included] = lists.map(Listing::lines);
        built_in.extend(own);
        files.extend(included);
    }
    built_in.iter().chain(&files).skip(1).join("\n") + "\n"
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "oddsmith", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

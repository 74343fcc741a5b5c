//! The `oddsmith` program: arguments, commands and terminal output.

mod args;
mod console;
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
use crate::spec;
use crate::study::Error;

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
        Command::New { kind, out } => give(kind.starter, out, File::create_new),
        Command::Presets { file: Some(file), out } => give(file.text, out, File::create_new),
        Command::Presets { file: None, out } => give(&presets(), out, File::create_new),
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

fn presets() -> String {
    let built_in = games::ALL.iter().map(|game| game.presets());
    let files = spec::Bundled::all(games::ALL).map(spec::Bundled::listing);
    built_in.filter(|listing| !listing.is_empty()).chain(files).join("\n")
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "oddsmith", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

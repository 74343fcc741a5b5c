//! The `oddsmith` program: arguments, commands and terminal output.

mod args;
mod console;
mod folder;
mod give;
mod interrupt;

mod progress;
mod publish;
mod rate;
mod roll;
mod run;
mod specs;
mod studio;
mod trace;
mod tune;
mod validate;
mod watch;
mod weigh;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use give::{Existing, give};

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

impl ExitStatus {
    /// Shows the error, if it is one.
    fn of(ending: Result<Self, Error>) -> Self {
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
        Command::Trace(args) => trace::trace(&args),
        Command::Tune(args) => tune::tune(&args),
        Command::Weigh(args) => weigh::weigh(&args),
        Command::Rate(args) => rate::rate(&args),
        Command::New { kind, out } => give(kind.starter, out, Existing::Keep),
        Command::Presets { file: Some(file), out } => give(file.text, out, Existing::Keep),
        Command::Presets { file: None, out } => give(
            &games::ALL
                .iter()
                .map(|game| game.presets())
                .filter(|listing| !listing.is_empty())
                .chain(spec::Bundled::all(games::ALL).map(spec::Bundled::listing))
                .collect::<Vec<_>>()
                .join("\n"),
            out,
            Existing::Keep,
        ),
        Command::Schema { out } => give(&spec::schema::json(games::ALL), out, Existing::Replace),
        Command::Completions { shell } => give(&completions(shell), None, Existing::Keep),
    };
    ExitCode::from(match ExitStatus::of(ending) {
        ExitStatus::Done => 0,
        ExitStatus::Failed => 1,
        ExitStatus::BadInput => 2,
        ExitStatus::ClaimUnmet => 3,
    })
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "oddsmith", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

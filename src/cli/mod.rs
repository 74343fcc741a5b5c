//! The `oddsmith` program: arguments, commands and terminal output.

mod args;
mod console;
mod figures;
mod interrupt;
mod progress;
mod run;
mod specs;
mod trace;
mod tune;
mod watch;
mod weigh;

use std::process::ExitCode;

use args::{Cli, Command, Validate};
use clap::{CommandFactory, Parser};

use crate::games;
use crate::spec::{self, Experiment};
use crate::study::Error;

/// How a command ended. With several specs, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done,
    ClaimUnmet,
    Failed,
    BadInput,
}

impl Status {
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
        Command::Validate(args) => validate(&args),
        Command::Trace(args) => trace::trace(&args),
        Command::Tune(args) => tune::tune(&args),
        Command::Weigh(args) => weigh::weigh(&args),
        Command::New { kind } => print(kind.starter),
        Command::Presets => {
            print(&games::ALL.iter().map(|game| game.presets()).collect::<Vec<_>>().join("\n"))
        }
        Command::Schema => print(&spec::schema::json(games::ALL)),
        Command::Completions { shell } => print(&completions(shell)),
    };
    ExitCode::from(match Status::of(ending) {
        Status::Done => 0,
        Status::Failed => 1,
        Status::BadInput => 2,
        Status::ClaimUnmet => 3,
    })
}

fn print(text: &str) -> Result<Status, Error> {
    console::print(text).map(|()| Status::Done)
}

fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "oddsmith", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn validate(args: &Validate) -> Result<Status, Error> {
    let options = args.changes.options();
    let check = |spec: specs::Found| {
        let experiment = Experiment::new(spec.document?, games::ALL, &options)?;
        console::warn_all(&experiment.warnings);
        let cells = experiment.cells();
        let noun = if cells == 1 { "cell" } else { "cells" };
        let line = format!("{}: valid, {cells} {noun}\n", spec.path.display());
        print(if args.quiet { "" } else { &line })
    };
    let found = specs::find(&args.specs);
    found.tell_skipped(args.quiet);
    Ok(found.specs.into_iter().map(|spec| Status::of(check(spec))).max().unwrap_or(Status::Done))
}

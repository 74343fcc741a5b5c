//! The commands and their flags.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::engine::Engine;
use crate::games;
use crate::report::Formats;
use crate::spec::{Bundled, Kind, Options, kinds, limits};
use crate::text::{Language, Named};

#[derive(Parser)]
#[command(
    name = "oddsmith",
    version,
    about,
    max_term_width = 100,
    after_help = "\
Examples:
  oddsmith studio                          A live page, with nothing to type
  oddsmith roll 4d6kh3                     The odds of any dice, with no file
  oddsmith new encounter --out fight.toml  Write a spec to start from
  oddsmith run fight.toml                  Run it; the report goes to reports/fight/
  oddsmith run fight.toml --watch          Run it again each time you save it
  oddsmith trace fight.toml --where loss   See one lost fight, die by die

Exit status: 0 done, 1 the run failed, 2 bad input, 3 a claim did not hold under --strict."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open a live page that edits specs and answers them as you go
    #[command(after_help = "\
Examples:
  oddsmith studio              The specs of this folder, the starters and the examples
  oddsmith studio fight.toml

It serves this machine alone, and reads and writes only inside the folder, or that of the spec.")]
    Studio(Studio),

    /// Run or rate specs, print their answers and write their reports
    #[command(after_help = "\
Examples:
  oddsmith run fight.toml
  oddsmith run fight.toml --set foes.thug.count=3 --trials 1e7
  oddsmith run experiments --strict      Every spec in a folder, as a balance test
  oddsmith run reports/fight/run.json    Repeat a published run")]
    Run(RunArgs),
    /// Give the odds of any dice, with no file
    #[command(after_help = "\
Examples:
  oddsmith roll 4d6kh3
  oddsmith roll '2d20kh + 5 >= 15' 'd20 + 8 >= 15'
  oddsmith roll '(n)d10>=8! >= 3' --sweep n=3..9 --out reports

It solves exactly where that is quick. Quote a formula, so that the shell leaves it alone.")]
    Roll(RollArgs),
    /// Check specs and count their cells, without running them
    #[command(after_help = "Example:\n  oddsmith validate fight.toml experiments")]
    Validate(ValidateArgs),
    /// Tell one trial die by die
    #[command(after_help = "\
Examples:
  oddsmith trace fight.toml --cell 3 --trial 17
  oddsmith trace fight.toml --where \"loss and rounds >= 3\"")]
    Trace(TraceArgs),
    /// Find the settings that come nearest a goal
    #[command(after_help = "\
Examples:
  oddsmith tune fight.toml --vary foes.thug.hp=1..12 --goal \"win=0.6\"
  oddsmith tune fight.toml --vary foes.thug.weapon=unarmed,knife --slide foes.thug.hp=-2..3 \\
      --goal \"win>=0.5 and rounds<=5\"
  oddsmith tune fight.toml --vary party.hero.weapon=knife,club,sword --goal \"max win\"
  oddsmith tune fight.toml --vary \"party.hero.merits={dots=5}\" --goal \"max win\"

It resolves to 0.005 unless --precision says otherwise, and tunes each cell on its own.")]
    Tune(TuneArgs),
    /// Show what each stat, merit, ruling and assumed number is worth
    #[command(after_help = "\
Examples:
  oddsmith weigh fight.toml --metric win
  oddsmith weigh fight.toml --metric rounds --cell 2
  oddsmith weigh fight.toml --only party --only merits

It solves exactly where that is quick, unless the spec or --engine names an engine.")]
    Weigh(WeighArgs),
    /// Give each monster points to add up, and each party a budget
    #[command(after_help = "\
Examples:
  oddsmith rate bestiary.toml
  oddsmith rate bestiary.toml --monsters rat,troll --set appendix=true

The spec needs no opponents. --trials, --precision and --engine are for the suggested fights.")]
    Rate(RateArgs),

    /// Say what an edit did to the results, the claims and the points
    #[command(after_help = "\
Examples:
  oddsmith diff old/fight.toml fight.toml
  oddsmith diff old-book book --strict     Each spec of one folder against its namesake
  oddsmith diff reports book               Against the specs as they were last run

It plays both on the same dice, and gives only what moved beyond noise.")]
    Diff(DiffArgs),
    /// Print a commented spec to start from
    #[command(after_help = "Example:\n  oddsmith new encounter --out fight.toml")]
    New {
        /// What the experiment plays
        #[arg(value_parser = one_of(kinds(games::ALL), |kind| kind.name), ignore_case = true)]
        kind: &'static Kind,
        /// Write it to this new file instead
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// List what is built in, and whether it is from the book or assumed
    Presets {
        /// Print this built-in file instead, to read or to start from
        #[arg(value_parser = one_of(Bundled::all(games::ALL), |file| file.name), ignore_case = true)]
        file: Option<&'static Bundled>,
        /// The language of the names and descriptions
        #[arg(long, value_name = "NAME", default_value = "en", ignore_case = true)]
        #[arg(value_parser = one_of([Language::English, Language::Russian], Language::code))]
        language: Language,
        /// Write it to this new file instead
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Print a JSON Schema, with which editors check and complete specs
    #[command(after_help = "Example:\n  oddsmith schema --out oddsmith.schema.json")]
    Schema {
        /// Write it to this file instead
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  oddsmith completions bash >> ~/.bash_completion")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Studio {
    /// A spec to open, or a folder of specs
    #[arg(value_name = "SPEC or FOLDER", default_value = ".")]
    pub place: PathBuf,
    /// The port to listen on; 0 is any that is free [default: 8421 if it is free]
    #[arg(long, value_name = "N", overrides_with = "port")]
    pub port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long)]
    pub no_open: bool,
}

#[derive(Args)]
pub struct RunArgs {
    /// Specs, folders of specs, or the run.json of a report
    #[arg(required = true, value_name = "SPEC")]
    pub specs: Vec<PathBuf>,
    #[command(flatten)]
    pub changes: Overrides,
    #[command(flatten)]
    pub output: OutputFlags,
    /// Exit with status 3 unless every claim holds
    #[arg(long)]
    pub strict: bool,
    /// Run again each time a spec or an included file is saved
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub struct RollArgs {
    /// Several are set side by side. Put -- before one that begins with a minus
    #[arg(required = true, value_name = "FORMULA")]
    pub formulas: Vec<String>,
    /// A name and the values to try: a range such as n=1..6, or a list such as n=4,6,8; repeats
    #[arg(long, value_name = "NAME=VALUES")]
    pub sweep: Vec<String>,
    /// Whose readings settle the notation that dice bots disagree on: roll20 or foundry
    #[arg(long, value_name = "NAME", overrides_with = "dialect")]
    pub dialect: Option<String>,
    /// The language of the answer: en or ru
    #[arg(long, value_name = "NAME", overrides_with = "language")]
    pub language: Option<String>,
    /// Also write a full report, to DIR/roll
    #[arg(long, value_name = "DIR", overrides_with = "out")]
    pub out: Option<PathBuf>,
    /// Which files to write, among csv,xlsx,png,svg,md,bbcode,txt,html,docx [default: all]
    #[arg(long, value_name = "LIST", overrides_with = "formats", requires = "out")]
    pub formats: Option<Formats>,
    #[command(flatten)]
    pub changes: Overrides,
}

#[derive(Args)]
pub struct ValidateArgs {
    /// Specs, folders of specs, or the run.json of a report
    #[arg(required = true, value_name = "SPEC")]
    pub specs: Vec<PathBuf>,
    #[command(flatten)]
    pub changes: Overrides,
    /// Print only errors and warnings
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Args)]
pub struct TraceArgs {
    /// A spec, or the run.json of a report
    pub spec: PathBuf,
    /// Which cell, counted from 1 in the order of summary.csv
    #[arg(long, value_name = "N", default_value = "1", value_parser = counted_from_one)]
    pub cell: u64,
    /// Which trial, counted from 1; with --where, the first to look at
    #[arg(long, value_name = "N", default_value = "1", value_parser = counted_from_one)]
    pub trial: u64,
    /// Tell the first trial that ends this way, such as "loss" or "rounds >= 5"
    #[arg(long = "where", value_name = "CONDITION")]
    pub wanted: Option<String>,
    #[command(flatten)]
    pub changes: Overrides,
}

#[derive(Args)]
pub struct TuneArgs {
    /// A spec, or the run.json of a report
    pub spec: PathBuf,
    /// A key and the values to try: a range such as 1..12, or a list such as knife,pistol; repeats
    #[arg(long, value_name = "PATH=VALUES", required_unless_present = "slide")]
    pub vary: Vec<String>,
    /// A key and the steps to move it by, such as -2..2; a step of 1 makes "3..5" "4..6"; repeats
    #[arg(long, value_name = "PATH=STEPS")]
    pub slide: Vec<String>,
    /// What to aim at, such as "win=0.6", "win>=0.5 and rounds<=5", "max win" or "min rounds"
    #[arg(long, value_name = "CONDITION")]
    pub goal: String,
    #[command(flatten)]
    pub changes: Overrides,
    #[command(flatten)]
    pub output: OutputFlags,
}

#[derive(Args)]
pub struct WeighArgs {
    /// A spec, or the run.json of a report
    pub spec: PathBuf,
    /// The metric whose changes are measured [default: the kind's first]
    #[arg(long, value_name = "NAME")]
    pub metric: Option<String>,
    /// Only the factors with this in their path, such as party, foes or merits; repeats to narrow
    #[arg(long, value_name = "KEY")]
    pub only: Vec<String>,
    /// Only this cell, counted from 1 in the order of summary.csv
    #[arg(long, value_name = "N", value_parser = counted_from_one)]
    pub cell: Option<u64>,
    #[command(flatten)]
    pub changes: Overrides,
    #[command(flatten)]
    pub output: OutputFlags,
}

#[derive(Args)]
pub struct RateArgs {
    /// A spec with presets to rate, or the run.json of a report
    pub spec: PathBuf,
    /// The presets to rate [default: the spec's own, less those that its heroes use]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub monsters: Vec<String>,
    #[command(flatten)]
    pub changes: Overrides,
    #[command(flatten)]
    pub output: OutputFlags,
}

#[derive(Args)]
pub struct DiffArgs {
    /// A spec, a folder of specs, or what a run wrote for either
    pub old: PathBuf,
    /// The same after the edit
    pub new: PathBuf,
    #[command(flatten)]
    pub changes: Overrides,
    #[command(flatten)]
    pub output: OutputFlags,
    /// Exit with status 3 if a claim no longer holds
    #[arg(long)]
    pub strict: bool,
}

/// Flags that override a spec's keys take the same forms as those keys, so they stay text here.
#[derive(Args)]
pub struct Overrides {
    /// Override a key in every cell, and drop its axis if it is swept; repeats
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Trials for each cell; with a precision, the most to play
    #[arg(long, value_name = "N", allow_negative_numbers = true, overrides_with = "trials")]
    trials: Option<String>,
    /// Play until each probability's interval is this close on either side, such as 0.001
    #[arg(long, value_name = "P", allow_negative_numbers = true, overrides_with = "precision")]
    precision: Option<String>,
    /// The same seed gives the same results
    #[arg(long, value_name = "N", allow_negative_numbers = true, overrides_with = "seed")]
    seed: Option<String>,
    /// Play trials, solve exactly, or solve where that is quick
    #[arg(long, value_name = "E", ignore_case = true, overrides_with = "engine",
          value_parser = one_of(Engine::ALL.to_vec(), Engine::name))]
    engine: Option<Engine>,
    /// Threads to use; 0 is one for each core. It never changes a result
    #[arg(long, value_name = "N", default_value = "0", overrides_with = "threads",
          value_parser = clap::value_parser!(u16).range(..=limits::THREADS as i64))]
    threads: u16,
    /// Whether to use the processor's widest instructions. It never changes a result
    #[arg(
        long,
        value_name = "MODE",
        default_value = "auto",
        ignore_case = true,
        overrides_with = "simd"
    )]
    simd: SimdMode,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SimdMode {
    Auto,
    Off,
}

#[derive(Args)]
pub struct OutputFlags {
    /// Where report folders go
    #[arg(long, value_name = "DIR", default_value = "reports", overrides_with = "out")]
    pub out: PathBuf,
    /// Which files to write, among csv,xlsx,png,svg,md,bbcode,txt,html,docx [default: all]
    #[arg(long, value_name = "LIST", overrides_with = "formats")]
    pub formats: Option<Formats>,
    /// Print only errors and warnings
    #[arg(long, short, overrides_with = "quiet")]
    pub quiet: bool,
}

impl Overrides {
    pub fn options(&self) -> Options {
        let mut options =
            Options::new().threads(self.threads.into()).simd(self.simd == SimdMode::Auto);
        for setting in &self.set {
            let (path, value) = setting.split_once('=').unzip();
            options = options.flag("--set", path.unwrap_or(setting), value);
        }
        let keys =
            [("--trials", &self.trials), ("--precision", &self.precision), ("--seed", &self.seed)];
        for (flag, value) in keys {
            if let Some(value) = value {
                options = options.flag(flag, flag.trim_start_matches('-'), Some(value));
            }
        }
        self.engine.into_iter().fold(options, Options::engine)
    }

    /// As [`Self::options`], where `--set NAME=VALUE` is about a name in `table`.
    pub fn options_for(&self, table: &str) -> Options {
        let mut options = self.options();
        let is_bare = |path: &str| !path.contains('.') && !["title", "description"].contains(&path);
        let settings = options.flags.iter_mut().filter(|flag| flag.name == "--set");
        for flag in settings.filter(|flag| is_bare(&flag.path)) {
            flag.path = format!("{table}.{}", flag.path);
        }
        options
    }
}

/// Takes one of `choices`, by its `name` in any letter case.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    PossibleValuesParser::new(choices.iter().copied().map(name)).try_map(move |typed| {
        let found = choices.iter().find(|&&choice| name(choice).eq_ignore_ascii_case(&typed));
        found.copied().ok_or("it is not one of the possible values")
    })
}

fn counted_from_one(text: &str) -> Result<u64, String> {
    let number = crate::text::whole(text).ok().and_then(|whole| u64::try_from(whole).ok());
    let allowed = 1..=limits::TRIALS;
    let wanted = || format!("it must be a whole number from 1 to {}", limits::TRIALS);
    number.filter(|number| allowed.contains(number)).ok_or_else(wanted)
}

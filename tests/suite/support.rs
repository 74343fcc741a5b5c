//! What the tests share: running a spec through the library, or the program in a scratch folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use oddsmith::polars::prelude::DataFrame;
use oddsmith::{Experiment, Interval, Options, Results};
use tempfile::TempDir;

/// Runs a spec that must be valid.
#[track_caller]
pub fn run(spec: &str) -> Ran {
    run_with(spec, Options::new())
}

#[track_caller]
pub fn run_with(spec: &str, options: Options) -> Ran {
    Ran(Experiment::parse(spec, &options).unwrap().run().unwrap())
}

/// The message for a spec that must be refused as bad input, on loading or on running.
#[track_caller]
pub fn error(spec: &str) -> String {
    let error = Experiment::parse(spec, &Options::new())
        .and_then(|experiment| experiment.run())
        .unwrap_err();
    assert!(error.is_bad_input(), "{error}");
    error.to_string()
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

/// Allows a little over twice the 95% interval: about 4.5 standard errors.
#[track_caller]
pub fn assert_near(found: Interval, truth: f64) {
    let Interval { value, low, high } = found;
    let allowed = value - 2.3 * (value - low) - 1e-9..=value + 2.3 * (high - value) + 1e-9;
    assert!(allowed.contains(&truth), "expected {truth}, found {found:?}");
}

pub struct Ran(pub Results);

impl Ran {
    /// A metric of a spec that has one cell.
    #[track_caller]
    pub fn metric(&self, name: &str) -> Interval {
        self.metric_at(&[], name)
    }

    #[track_caller]
    pub fn value(&self, name: &str) -> f64 {
        self.metric(name).value
    }

    /// A metric of the cell with these values on its axes.
    #[track_caller]
    pub fn metric_at(&self, place: &[(&str, &str)], name: &str) -> Interval {
        let cell = self.0.cell(place).expect("the cell exists");
        self.0.metric(cell, name).unwrap_or_else(|| panic!("there is no metric `{name}`"))
    }

    /// Each outcome of a distribution with its probability, for a spec that has one cell.
    pub fn distribution(&self, name: &str) -> Vec<(f64, Interval)> {
        let frame = self.0.distributions().unwrap();
        let names = frame.column("distribution").unwrap().str().unwrap();
        let row = |row| {
            let [outcome, value, low, high] =
                ["outcome", "probability", "low", "high"].map(|column| number(&frame, column, row));
            (outcome, Interval { value, low, high })
        };
        (0..frame.height()).filter(|&row| names.get(row) == Some(name)).map(row).collect()
    }

    /// The probability of one outcome, which must have been seen.
    #[track_caller]
    pub fn probability(&self, distribution: &str, outcome: f64) -> Interval {
        let found = self.distribution(distribution).into_iter().find(|row| row.0 == outcome);
        found.unwrap_or_else(|| panic!("`{distribution}` has no outcome {outcome}")).1
    }
}

/// A column of `claims.csv`.
pub fn claims_column(ran: &Ran, name: &str) -> Vec<String> {
    let frame = ran.0.claims().unwrap();
    let cell = |row| frame.column(name).unwrap().get(row).unwrap().str_value().into_owned();
    (0..frame.height()).map(cell).collect()
}

/// Runs a spec as `x.toml`, and gives its folder and what it printed.
#[track_caller]
pub fn reported(spec: &str, formats: &str) -> (Scratch, String) {
    let scratch = Scratch::with("x.toml", spec);
    let printed = scratch.succeed(&["run", "x.toml", "--formats", formats]);
    (scratch, printed)
}

pub fn number(frame: &DataFrame, column: &str, row: usize) -> f64 {
    frame.column(column).unwrap().get(row).unwrap().try_extract().unwrap()
}

/// A file or folder of the repository.
pub fn shipped(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A folder to run the program in.
pub struct Scratch(TempDir);

#[derive(Debug)]
pub struct Finished {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(path: &str, content: impl AsRef<[u8]>) -> Self {
        let scratch = Self::new();
        scratch.write(path, content);
        scratch
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_oddsmith"));
        command.args(args).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn oddsmith(&self, args: &[&str]) -> Finished {
        Finished::of(&mut self.command(args))
    }

    /// Runs it under a cap of 1 GB, where the system has such a cap.
    pub fn capped(&self, args: &[&str]) -> Finished {
        if !cfg!(target_os = "linux") {
            return self.oddsmith(args);
        }
        // Each thread reserves memory that it never uses.
        let script = "ulimit -v 1000000; RAYON_NUM_THREADS=2 exec \"$0\" \"$@\"";
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_oddsmith")]).args(args);
        Finished::of(command.current_dir(self.0.path()))
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn succeed(&self, args: &[&str]) -> String {
        let finished = self.oddsmith(args);
        assert_eq!(finished.status, 0, "{}", finished.err);
        finished.out
    }

    /// The standard error of a command that must be refused as bad input.
    #[track_caller]
    pub fn refuse(&self, args: &[&str]) -> String {
        let finished = self.oddsmith(args);
        assert_eq!(finished.status, 2, "{}", finished.err);
        finished.err
    }
}

impl Finished {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().expect("no signal ended the program");
        Self { status, out: text(output.stdout), err: text(output.stderr) }
    }
}

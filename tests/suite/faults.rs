//! Whatever happens to a run, earlier reports stay whole.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::support::{Scratch, assert_mentions};

const POOL: &str = "kind = 'pool'\ntrials = 1000\n[sweep]\ndice = '1..3'\n";
const RUN: [&str; 4] = ["run", "x.toml", "--formats", "csv"];
/// Far more than any test waits for.
const ENDLESS: [&str; 4] = ["--trials", "1e12", "--threads", "1"];

fn with_a_report() -> (Scratch, String) {
    let scratch = Scratch::with("x.toml", POOL);
    scratch.succeed(&RUN);
    let summary = scratch.read("reports/x/summary.csv");
    (scratch, summary)
}

/// A program that is ended with the test, whatever becomes of the test.
struct Running(Child);

impl Running {
    fn start(scratch: &Scratch, args: &[&str]) -> Self {
        Self(scratch.command(args).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// What it writes to standard error, up to a line that has `mark`.
    fn wait_for(&mut self, mark: &str) -> String {
        let mut stream = BufReader::with_capacity(1, self.0.stderr.as_mut().unwrap());
        let mut text = String::new();
        while !text.contains(mark) {
            assert_ne!(stream.read_line(&mut text).unwrap(), 0, "it ended after:\n{text}");
        }
        text
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

#[test]
fn a_broken_spec_leaves_the_earlier_report() {
    let (scratch, summary) = with_a_report();
    scratch.write("x.toml", format!("{POOL}neded = [1]"));
    scratch.refuse(&RUN);
    assert_eq!(scratch.read("reports/x/summary.csv"), summary);
}

#[test]
fn an_unwritable_output_is_found_before_the_run() {
    let scratch = Scratch::with("x.toml", POOL);
    scratch.write("reports", "a file");
    let finished = scratch.oddsmith(&[RUN, ENDLESS].concat());
    assert_eq!(finished.status, 1);
    assert_mentions(&finished.err, &["reports", "--out"]);
}

#[test]
fn two_specs_with_one_stem_do_not_share_a_report() {
    let (scratch, summary) = with_a_report();
    scratch.write("other/x.toml", "kind = 'pool'\ndice = 9\ntrials = 10");
    assert_mentions(&scratch.refuse(&[&RUN[..], &["other/x.toml"]].concat()), &["same name"]);
    assert_mentions(&scratch.refuse(&["run", "other/x.toml"]), &["another spec"]);
    assert_eq!(scratch.read("reports/x/summary.csv"), summary);
    scratch.succeed(&[&RUN[..], &["./x.toml"]].concat());
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let scratch = Scratch::with("x.toml", POOL);
    for (args, status) in [
        (&RUN[..], 0),
        (&["schema"], 0),
        (&["completions", "bash"], 0),
        (&["trace", "x.toml"], 0),
        (&["--help"], 0),
        (&["run", "y.toml"], 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended =
            scratch.command(args).stdout(writer.try_clone().unwrap()).stderr(writer).status();
        assert_eq!(ended.unwrap().code(), Some(status), "{args:?}");
    }
    assert!(scratch.path("reports/x/summary.csv").exists());
}

#[cfg(unix)]
#[test]
fn a_full_disk_fails_the_run_and_leaves_the_earlier_report() {
    let (scratch, summary) = with_a_report();
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" run x.toml --formats csv --seed 2";
    let mut command = std::process::Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_oddsmith")]).current_dir(scratch.path(""));
    let finished = crate::support::Finished::of(&mut command);
    assert_eq!(finished.status, 1, "{}", finished.err);
    assert_eq!(scratch.read("reports/x/summary.csv"), summary);
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_run_and_leaves_the_earlier_report() {
    let (scratch, summary) = with_a_report();
    // The error for the missing spec shows that the program is under way.
    let mut running =
        Running::start(&scratch, &[&["run", "missing.toml", "x.toml"], &ENDLESS[..]].concat());
    running.wait_for("missing.toml");
    let signal = format!("kill -INT {}", running.0.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    // Only a death by the signal stops a shell's loop.
    let ended = running.0.wait().unwrap();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&ended), Some(2));
    assert_eq!(scratch.read("reports/x/summary.csv"), summary);
}

#[test]
fn watch_follows_the_spec_and_its_includes_through_a_broken_save() {
    let scratch = Scratch::with("x.toml", "kind = 'pool'\ninclude = 'part.toml'\ndice = 3");
    scratch.write("part.toml", "trials = 11");
    let mut running = Running::start(&scratch, &[&RUN[..], &["--watch"]].concat());
    let mut save = |path: &str, text: &str| {
        scratch.write("draft", text);
        std::fs::rename(scratch.path("draft"), scratch.path(path)).unwrap();
        (running.wait_for("Watching"), scratch.read("reports/x/summary.csv"))
    };
    assert_mentions(&save("unrelated", "").1, &[",11,sample"]);
    assert_mentions(&save("part.toml", "trials = 222").1, &[",222,sample"]);
    let (errors, summary) = save("x.toml", "kind = 'pool'\ninclude = 'new.toml'\ndice = 3");
    assert!(errors.contains("can't read `new.toml`") && summary.contains(",222,sample"));
    assert_mentions(&save("new.toml", "trials = 3333").1, &[",3333,sample"]);
}

//! Long work shows on a terminal, even while it has nothing to report.
#![cfg(target_os = "linux")]

use std::io::Read;
use std::process::{Command, Stdio};

use crate::support::Scratch;

/// Waits for `mark` on the terminal that util-linux's `script` gives the command, and hangs up.
fn assert_shows(spec: &str, args: &str, mark: &str) {
    let scratch = Scratch::with("x.toml", spec);
    let line = format!("stty cols 80 rows 24; exec '{}' {args}", env!("CARGO_BIN_EXE_oddsmith"));
    let mut command = Command::new("script");
    command.args(["-qc", &line, "/dev/null"]).env("TERM", "xterm").current_dir(scratch.path(""));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut shown, mut chunk) = (String::new(), [0; 4096]);
    while let (false, Ok(length @ 1..)) =
        (shown.contains(mark), child.stdout.as_mut().unwrap().read(&mut chunk))
    {
        shown += &String::from_utf8_lossy(&chunk[..length]);
    }
    drop(child.kill().and_then(|()| child.wait()));
    assert!(shown.contains(mark), "{shown}");
}

#[test]
fn checking_cells_and_settings_shows_progress() {
    let duel = "kind = 'encounter'\nparty.a.preset = 'starting'\nfoes.b.preset = 'casual'\n";
    let swept = format!("{duel}sweep.seed = '1..1000000'");
    assert_shows(&swept, "validate x.toml --threads 1", "x: checking");
    let vary = "--vary party.a.hp=1..1000 --vary foes.b.hp=1..1000";
    assert_shows(duel, &format!("tune x.toml {vary} --goal win=0.5 --threads 1"), "x  ");
}

#[test]
fn a_search_for_tactics_shows_how_far_it_has_got() {
    let spec = "kind = 'encounter'\nparty.a = { preset = 'starting', tactics = 'smart' }
        foes.b = { preset = 'dangerous', weapon = 'knife', count = 3, tactics = 'smart' }";
    assert_shows(spec, "run x.toml --threads 1", "%  ");
}

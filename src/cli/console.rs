//! Results go to standard output, and all else to standard error. Neither can panic.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use crate::study::Error;
use crate::text::{Language, Text, Warning, mistake, text};

static LANGUAGE: Mutex<Language> = Mutex::new(Language::English);

/// From now on, until another spec is taken up.
pub fn speak(language: Language) {
    *LANGUAGE.lock().unwrap_or_else(PoisonError::into_inner) = language;
}

pub fn language() -> Language {
    *LANGUAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn print_unless(quiet: bool, text: &str) -> Result<(), Error> {
    if quiet { Ok(()) } else { print(text) }
}

pub fn tell_unless(quiet: bool, line: Text) -> Result<(), Error> {
    print_unless(quiet, &(line.say(language()) + "\n"))
}

/// A reader that has had enough, as `head` does, is no failure: the report is still written.
pub fn print(text: &str) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::fault(mistake!(
            File,
            "can't write to standard output: {error}",
            "check the file or the disk that it goes to",
            error
        ))),
        _ => Ok(()),
    }
}

pub fn note(words: Text) {
    aside(&words.say(language()));
}

/// Colours are dropped unless a terminal shows them and `NO_COLOR` is unset.
fn aside(text: &str) {
    // If standard error is closed too, there is nobody left to tell.
    drop(writeln!(anstream::stderr(), "{text}"));
}

pub fn warn_all(warnings: &[Warning]) {
    let style = clap::builder::styling::AnsiColor::Yellow.on_default().bold();
    let word = text!("warning").say(language());
    for warning in warnings {
        aside(&format!("{style}{word}{style:#}: {}", warning.say(language())));
    }
}

pub fn error(error: &Error) {
    aside(&format!("{}\n", error.message().styled(language())));
}

//! Results go to standard output, and all else to standard error. Neither can panic.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::study::Error;
use crate::text::{Language, Text, Warning, mistake, text};

static IS_RUSSIAN: AtomicBool = AtomicBool::new(false);

/// From now on, until another spec is taken up.
pub fn speak(language: Language) {
    IS_RUSSIAN.store(language == Language::Russian, Ordering::Relaxed);
}

pub fn language() -> Language {
    if IS_RUSSIAN.load(Ordering::Relaxed) { Language::Russian } else { Language::English }
}

pub fn print_unless(quiet: bool, text: &str) -> Result<(), Error> {
    if quiet { Ok(()) } else { print(text) }
}

pub fn tell_unless(quiet: bool, words: Text) -> Result<(), Error> {
    print_unless(quiet, &words.say(language()))
}

/// A reader that has had enough, as `head` does, is no failure: the report is still written.
pub fn print(text: &str) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let error = Text::from(&error);
            let mistake = mistake!(File, "can't write to standard output: {error}", error);
            Err(Error::fault(mistake.help(text!("check the file or the disk that it goes to"))))
        }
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

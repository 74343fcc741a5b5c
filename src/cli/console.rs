//! Results go to standard output, and all else to standard error. Neither can panic.

use std::io::{self, Write};

use crate::study::Error;
use crate::text::{Code, Warning};

/// A reader that has had enough, as `head` does, is no failure: the report is still written.
pub fn print(text: &str) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let mistake = Code::File.because(format!("can't write to standard output: {error}"));
            Err(Error::fault(mistake.help("check the file or the disk that it goes to")))
        }
        _ => Ok(()),
    }
}

/// Colours are dropped unless a terminal shows them and `NO_COLOR` is unset.
pub fn note(text: &str) {
    // If standard error is closed too, there is nobody left to tell.
    drop(writeln!(anstream::stderr(), "{text}"));
}

pub fn warn_all(warnings: &[Warning]) {
    let style = clap::builder::styling::AnsiColor::Yellow.on_default().bold();
    for warning in warnings {
        note(&format!("{style}warning{style:#}: {warning}"));
    }
}

pub fn error(error: &Error) {
    note(&format!("{}\n", error.message().styled()));
}

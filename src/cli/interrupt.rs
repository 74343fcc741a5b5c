//! Ctrl-C stops a run at once, but lets a report that is being written be finished.
//! A kill at any moment is safe too; it only leaves hidden files for the next run to clear away.

use std::process;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::console;
use crate::text::{Text, text};

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

#[derive(PartialEq)]
enum Activity {
    Running,
    Writing,
    Stopping,
}

static STATE: Mutex<Activity> = Mutex::new(Activity::Running);

fn state() -> MutexGuard<'static, Activity> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn listen() {
    // Without a handler Ctrl-C is a kill, which is good enough.
    drop(ctrlc::set_handler(|| {
        let mut state = state();
        if *state != Activity::Writing {
            stop();
        }
        *state = Activity::Stopping;
        note(text!("Finishing the report. Press Ctrl-C again to stop now."));
    }));
}

/// Holds off the first Ctrl-C until `write` is done.
pub fn shielded<T>(write: impl FnOnce() -> T) -> T {
    *state() = Activity::Writing;
    let written = write();
    if std::mem::replace(&mut *state(), Activity::Running) == Activity::Stopping {
        stop();
    }
    written
}

/// Below the `^C` that the terminal has echoed.
fn note(line: Text) {
    console::note(Text::from("\n") + line);
}

fn stop() -> ! {
    note(text!("Stopped."));
    // A shell's loop stops only if the program dies of the signal.
    #[cfg(unix)]
    drop(signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT));
    process::exit(INTERRUPTED)
}

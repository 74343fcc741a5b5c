//! Works out what a line that is not TOML was meant to be, to show the user and to read on.

use itertools::Itertools;
use toml::de::DeValue;

use super::typography::proper_length;
use crate::spec::write;
use crate::text::{Text, text};

pub struct Repair {
    pub line: String,
    /// What was wrong; nothing if the line has one plain meaning and is simply accepted.
    pub cause: Option<Text>,
}

/// Quotes the keys and values of `line` that need it.
pub fn repair(line: &str) -> Repair {
    let mut repair = Repair { line: String::new(), cause: None };
    let with_equals =
        (!line.contains('=') && line.contains(':')).then(|| line.replacen(':', " =", 1));
    if with_equals.is_some() {
        repair.cause = Some(text!("a key and its value are joined by `=`"));
    }
    let mut rest = with_equals.as_deref().unwrap_or(line);
    let is_header = rest.trim_start().starts_with('[') && !rest.contains([',', '=']);
    // Outside brackets a comma belongs to the value, as in `0,6`.
    let mut commas_split = !rest.contains('=');
    while let Some(first) = rest.chars().next() {
        commas_split |= matches!(first, '[' | '{');
        let stops = if commas_split { "[]{}=,#\"'" } else { "[]{}=#\"'" };
        let length = match first {
            '#' => repair.keep(rest),
            '"' | '\'' => repair.string(rest, first),
            _ if stops.contains(first) || first.is_whitespace() => {
                repair.keep(&rest[..first.len_utf8()])
            }
            _ if !commas_split && repair.line.contains('=') => {
                repair.value(rest.split(" #").next().unwrap_or_default().trim_end())
            }
            _ => {
                let (run, after) =
                    rest.split_at(rest.find(|c| stops.contains(c)).unwrap_or(rest.len()));
                let is_key = is_header || after.starts_with('=') || run.ends_with('.');
                if is_key { repair.key(run.trim_end()) } else { repair.value(run.trim_end()) }
            }
        };
        rest = &rest[length..];
    }
    repair
}

/// Each method writes out one part of the line and gives the length that it took.
impl Repair {
    fn keep(&mut self, text: &str) -> usize {
        self.line.push_str(text);
        text.len()
    }

    fn string(&mut self, rest: &str, quote: char) -> usize {
        if let Some(length) = proper_length(rest) {
            return self.keep(&rest[..length]);
        }
        self.cause = Some(text!("a quote is never closed"));
        self.line.push_str(&format!("{}{quote}", rest.trim_end()));
        rest.len()
    }

    fn key(&mut self, run: &str) -> usize {
        if !run.chars().all(|c| c.is_ascii_alphanumeric() || "_-. \t".contains(c)) {
            self.cause =
                Some(text!("a name with anything but Latin letters and digits needs quotes"));
        }
        let quoted = |name: &str| if name.is_empty() { String::new() } else { write::key(name) };
        self.line += &run.split('.').map(|name| quoted(name.trim())).join(".");
        run.len()
    }

    fn value(&mut self, run: &str) -> usize {
        let lower = run.to_lowercase();
        if DeValue::parse(run).is_ok() {
            self.line.push_str(run);
        } else if lower == "true" || lower == "false" {
            self.line.push_str(&lower);
        } else {
            self.cause = Some(text!("anything but a plain number, `true` or `false` needs quotes"));
            self.line.push_str(&write::string(run));
        }
        run.len()
    }
}

#[cfg(test)]
#[path = "../../../tests/internal/units/spec_load_repair.rs"]
mod tests;

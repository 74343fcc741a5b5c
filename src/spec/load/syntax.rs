//! Turns TOML's syntax errors into advice, and mends the text so that later errors show too.

use toml::de::DeTable;

use super::repair::repair;
use crate::spec::document::Span;
use crate::spec::{Diagnostic, Mistake};

/// One error can hide the next, so the text is parsed again after each round of repairs.
const ROUNDS: usize = 20;
/// A longer line is not worth showing in mended form.
const LONGEST_LINE: usize = 2000;

pub struct Mended {
    /// Valid TOML with the same line numbers, unless the text was past mending.
    pub text: Option<String>,
    /// They point into the text as it was.
    pub problems: Vec<Diagnostic>,
}

pub fn mend(original: &str, source: usize) -> Mended {
    let written: Vec<&str> = original.split('\n').collect();
    let written_starts = line_starts(original);
    let mut lines: Vec<String> = written.iter().map(|&line| line.to_owned()).collect();
    let mut problems = Vec::new();
    for _ in 0..ROUNDS {
        let text = lines.join("\n");
        let mut errors = DeTable::parse_recoverable(&text).1;
        if errors.is_empty() {
            return Mended { text: Some(text), problems };
        }
        let starts = line_starts(&text);
        let line_of = |error: &toml::de::Error| {
            starts.partition_point(|&start| start <= error.span().unwrap_or_default().start) - 1
        };
        errors.sort_by_key(line_of);
        errors.dedup_by_key(|error| line_of(error));
        let at = |line: usize| {
            let start =
                written_starts[line] + written[line].len() - written[line].trim_start().len();
            Span::new(source, start..written_starts[line] + written[line].len())
        };
        let mut repaired = false;
        for line in errors.iter().map(line_of) {
            if let Some(mistake) = mend_line(&mut lines[line]) {
                problems.extend(mistake.map(|mistake| mistake.at(at(line))));
                repaired = true;
            }
        }
        if !repaired {
            // Only the first of these is sure not to follow from another.
            let line = line_of(&errors[0]);
            problems.push(explained(errors[0].message()).at(at(line)));
            if !errors[0].message().contains("duplicate") || written[line].contains('[') {
                break;
            }
            lines[line].clear();
        }
    }
    if problems.is_empty() {
        problems.push(explained("the file is not TOML").at(Span::new(source, 0..0)));
    }
    Mended { text: None, problems }
}

fn line_starts(text: &str) -> Vec<usize> {
    std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect()
}

/// Repairs the line if that makes it TOML, and gives what the user must be told, if anything.
fn mend_line(line: &mut String) -> Option<Option<Mistake>> {
    let repair = (line.len() <= LONGEST_LINE).then(|| repair(line))?;
    let is_toml = |line: &str| {
        let forms = [line.to_owned(), format!("list = [\n{line}\n]"), format!("{line}\n]")];
        forms.iter().any(|text| DeTable::parse(text).is_ok())
    };
    if !is_toml(&repair.line) || (repair.line == *line) {
        return None;
    }
    *line = repair.line;
    Some(repair.cause.map(|cause| Mistake::new(cause).help(format!("write: {}", line.trim()))))
}

fn explained(message: &str) -> Mistake {
    let remedy = if message.contains("duplicate") {
        "each key and each [header] may appear only once; remove or rename one"
    } else if message.contains("escape") {
        "in double quotes a backslash starts an escape; use `/`, or single quotes"
    } else if message.contains("recurs") {
        "this is nested too deep; flatten it"
    } else {
        "a line is `key = value` or a [header]; look for a missing quote, comma or bracket"
    };
    Mistake::new(message).help(remedy)
}

//! Turns TOML's syntax errors into advice, and mends the text so that later errors show too.

use toml::de::DeTable;

use super::repair::repair;
use crate::order::Order;
use crate::text::{Code, Diagnostic, Mistake, SourceSpan, text};

/// One error can hide the next, so the text is parsed again after each round of repairs.
const ROUNDS: usize = 20;
const MOST_REPAIRS: usize = 200;
/// A longer line is not worth showing in mended form.
const LONGEST_LINE: usize = 2000;

/// Gives valid TOML with the same line numbers, unless the text is past mending, and the
/// problems, which point into the text as it was.
pub fn mend(original: &str, source: usize) -> (Option<String>, Vec<Diagnostic>) {
    let written: Vec<&str> = original.split('\n').collect();
    let starts = line_starts(original);
    let at = |line: usize| {
        let end = starts[line] + written[line].len();
        SourceSpan::new(source, end - written[line].trim_start().len()..end)
    };
    let mut lines: Vec<String> = written.iter().map(|&line| line.to_owned()).collect();
    let mut problems = Vec::new();
    for _ in 0..ROUNDS {
        let text = lines.join("\n");
        let errors = wrong_lines(&text);
        let Some((first, message)) = errors.first() else { return (Some(text), problems) };
        let mut repaired = false;
        for (line, message) in errors.iter().take(MOST_REPAIRS) {
            if let Some(mistake) = mend_line(&mut lines[*line], message) {
                problems.extend(mistake.map(|mistake| mistake.at(at(*line))));
                repaired = true;
            }
        }
        if !repaired {
            // Only the first error is sure not to follow from another.
            problems.push(explained(message).at(at(*first)));
            let is_spare = message.contains("duplicate") || is_stray(&lines[*first], message);
            if !is_spare || lines[*first].contains(['[', '{']) {
                break;
            }
            lines[*first].clear();
        }
        if problems.len() >= MOST_REPAIRS {
            break;
        }
    }
    if problems.is_empty() {
        let cause = text!("too many lines are not TOML");
        problems.push(Mistake { cause, ..explained("") }.at(SourceSpan::new(source, 0..0)));
    }
    (None, problems)
}

/// Each line that has an error, from 0, with the parser's first message about it.
fn wrong_lines(text: &str) -> Vec<(usize, String)> {
    let starts = line_starts(text);
    let located = |error: toml::de::Error| {
        let offset = error.span().unwrap_or_default().start;
        (starts.partition_point(|&start| start <= offset) - 1, error.message().to_owned())
    };
    let mut errors: Vec<_> = DeTable::parse_recoverable(text).1.into_iter().map(located).collect();
    errors.order_by_key(|(line, _)| *line);
    errors.dedup_by_key(|(line, _)| *line);
    errors
}

/// Words where a key should be, as opposed to an entry of a list that spans lines.
fn is_stray(line: &str, message: &str) -> bool {
    message.contains("key") && !line.contains(['=', ':', '['])
}

fn line_starts(text: &str) -> Vec<usize> {
    std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect()
}

/// Repairs the line if that makes it TOML, and gives what the user must be told, if anything.
fn mend_line(line: &mut String, message: &str) -> Option<Option<Mistake>> {
    // The fence around a spec that was copied from a forum or a chat.
    if line.starts_with("```") {
        line.clear();
        return Some(None);
    }
    let repair = (line.len() <= LONGEST_LINE && !is_stray(line, message)).then(|| repair(line))?;
    let is_toml = |line: &str| {
        let forms = [line.to_owned(), format!("list = [\n{line}\n]"), format!("{line}\n]")];
        forms.iter().any(|text| DeTable::parse(text).is_ok())
    };
    if !is_toml(&repair.line) || (repair.line == *line) {
        return None;
    }
    *line = repair.line;
    let remedy = text!("write: {line}", line = line.trim());
    Some(repair.cause.map(|cause| Code::Syntax.because(cause).help(remedy)))
}

fn explained(message: &str) -> Mistake {
    let remedy = if message.contains("duplicate") {
        text!("each key and each [header] may appear only once; remove or rename one")
    } else if message.contains("escape") {
        text!("in double quotes a backslash starts an escape; use `/`, or single quotes")
    } else if message.contains("recurs") {
        text!("this is nested too deep; flatten it")
    } else {
        text!(
            "a line is `key = value`, a [header] or a # comment; look for a missing quote, comma or bracket"
        )
    };
    Code::Syntax.because(super::toml_errors::worded(message)).help(remedy)
}

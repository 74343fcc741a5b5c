//! The TOML parser's complaints, which it makes only in English.

use crate::text::{Text, text};

/// A part of the parser's words, and the gist of any complaint that has it. The first counts.
const GISTS: &[(&str, Text)] = &[
    ("duplicate", text!("a key or a header is given twice")),
    ("recurs", text!("it is nested too deeply")),
    ("cannot extend", text!("this key already has a value, so a dotted key can't add to it")),
    ("escape", text!("a backslash is followed by a wrong character")),
    ("unicode", text!("a backslash is followed by a wrong code")),
    ("must be quoted", text!("text must be quoted")),
    ("opening quote", text!("an opening quote is missing")),
    ("unclosed inline", text!("a brace is not closed")),
    ("unclosed", text!("a bracket is not closed")),
    ("missing inline table opening", text!("an opening brace is missing")),
    ("missing array opening", text!("an opening bracket is missing")),
    ("missing table open", text!("an opening bracket is missing")),
    ("missing comma", text!("a comma is missing")),
    ("extra comma", text!("there is a comma too many")),
    ("missing assignment", text!("a `=` is missing")),
    ("extra", text!("there is a `=` too many")),
    ("unexpected `=`", text!("there is a `=` too many")),
    ("no value", text!("a key has no value")),
    ("missing value", text!("a key has no value")),
    ("missing key", text!("a value has no key")),
    ("unexpected", text!("there are stray characters here")),
    ("comment", text!("a comment has a wrong character")),
    ("key", text!("a key is written wrongly")),
    ("string", text!("quoted text is written wrongly, or not closed")),
    ("integer", text!("a number is written wrongly")),
    ("float", text!("a number is written wrongly")),
];

pub fn worded(message: &str) -> Text {
    let complaint = message.split(", expected").next().unwrap_or(message);
    let known = GISTS.iter().find(|(part, _)| complaint.contains(part));
    let gist = known.map_or(text!("it is not valid TOML"), |(_, gist)| gist.clone());
    Text::glossed(message, gist)
}

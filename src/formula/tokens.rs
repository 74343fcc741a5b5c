//! Splits a condition into its words and signs.

use super::Comparison;
use crate::text::{self, Code, Mistake};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Name(String),
    Number(f64),
    Word(String),
    Compare(Comparison),
    And,
    Or,
    Not,
    Open,
    Close,
}

/// Longer signs come before the ones that they begin with.
const SIGNS: &[(&str, Token)] = &[
    ("<=", Token::Compare(Comparison::AtMost)),
    ("=<", Token::Compare(Comparison::AtMost)),
    ("≤", Token::Compare(Comparison::AtMost)),
    (">=", Token::Compare(Comparison::AtLeast)),
    ("=>", Token::Compare(Comparison::AtLeast)),
    ("≥", Token::Compare(Comparison::AtLeast)),
    ("!=", Token::Compare(Comparison::Unequal)),
    ("<>", Token::Compare(Comparison::Unequal)),
    ("≠", Token::Compare(Comparison::Unequal)),
    ("==", Token::Compare(Comparison::Equal)),
    ("=", Token::Compare(Comparison::Equal)),
    ("<", Token::Compare(Comparison::Less)),
    (">", Token::Compare(Comparison::Greater)),
    ("&&", Token::And),
    ("||", Token::Or),
    ("!", Token::Not),
    ("(", Token::Open),
    (")", Token::Close),
];

/// Each token, with the text that it was read from.
pub fn split(text: &str) -> Result<Vec<(Token, &str)>, Mistake> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let (token, after) = next(rest)?;
        tokens.push((token, &rest[..rest.len() - after.len()]));
        rest = after.trim_start();
    }
    Ok(tokens)
}

fn next(text: &str) -> Result<(Token, &str), Mistake> {
    if let Some((sign, token)) = SIGNS.iter().find(|(sign, _)| text.starts_with(sign)) {
        return Ok((token.clone(), &text[sign.len()..]));
    }
    if let Some((word, rest)) = quoted(text)? {
        return Ok((Token::Word(word.to_owned()), rest));
    }
    if text.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return name(text);
    }
    let in_number = |c: char| c.is_alphanumeric() || ".,_+-−–".contains(c);
    let (digits, rest) = text.split_at(text.find(|c| !in_number(c)).unwrap_or(text.len()));
    let (digits, rest) = match rest.trim_start().strip_prefix('%') {
        Some(rest) => (format!("{digits}%"), rest),
        None => (digits.to_owned(), rest),
    };
    if !digits.contains(|c: char| c.is_ascii_digit()) {
        let sign = text.chars().next().unwrap_or_default();
        return Err(Code::Syntax.because(format!("`{sign}` has no meaning in a condition")).help(
            "a condition has names, numbers, comparisons, `and`, `or` and `not`, but no arithmetic",
        ));
    }
    Ok((Token::Number(text::number(&digits)?), rest))
}

/// The word in quotes that `text` starts with, and what follows it.
fn quoted(text: &str) -> Result<Option<(&str, &str)>, Mistake> {
    let mut letters = text.chars();
    let closers: &[char] = match letters.next() {
        Some('\'' | '‘' | '’') => &['\'', '‘', '’'],
        Some('"' | '“' | '”' | '„') => &['"', '“', '”'],
        Some('«') => &['»'],
        _ => return Ok(None),
    };
    let unclosed =
        || Code::Syntax.because("a quote is never closed").help("close it, as in 'knives'");
    letters.as_str().split_once(closers).map(Some).ok_or_else(unclosed)
}

fn name(mut rest: &str) -> Result<(Token, &str), Mistake> {
    let mut name = String::new();
    loop {
        let in_name = |c: char| c.is_alphanumeric() || "_-.".contains(c);
        let (part, after) = rest.split_at(rest.find(|c| !in_name(c)).unwrap_or(rest.len()));
        name.push_str(part);
        rest = after;
        // A group's name may be quoted, as it is in the spec: `down."big thug"`.
        let segment = if part.ends_with('.') { quoted(rest)? } else { None };
        let Some((segment, after)) = segment else { break };
        name.push_str(segment);
        rest = after;
    }
    let token = match name.to_lowercase().as_str() {
        "and" | "и" => Token::And,
        "or" | "или" => Token::Or,
        "not" | "не" => Token::Not,
        "true" => Token::Number(1.0),
        "false" => Token::Number(0.0),
        _ => Token::Name(name),
    };
    Ok((token, rest))
}

//! Parses the small language of `when`, `where` and `expect`.

use super::tokens::{self, Token};
use super::{Comparison, Condition, Term};
use crate::text::{self, Code, Mistake, Spelling};

/// In characters.
const LONGEST: usize = 2000;
/// Brackets within each other.
const NESTING: usize = 32;
const SIGHT: &str = "`where` sees only swept keys and `variant`";

/// Whether a condition may compare names with quoted words, as `where` may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoted {
    Allowed,
    Refused,
}

/// Parses `text`, in which each name is one of `names` in any spelling.
pub fn parse<N: Clone>(
    text: &str,
    names: &[(impl AsRef<str>, N)],
    words: Quoted,
    spelling: Spelling,
) -> Result<Condition<N>, Mistake> {
    if text.chars().count() > LONGEST {
        let cause = format!("the condition is longer than {LONGEST} characters");
        return Err(Code::Limit.because(cause).help("shorten it"));
    }
    let tokens = tokens::split(text)?;
    let mut parser = Parser { rest: &tokens, names, words, spelling };
    let condition = parser.any(0)?;
    match parser.rest {
        [] => Ok(condition),
        _ => Err(parser.expected("`and`, `or` or the end")),
    }
}

/// Whether `condition` holds, given the value of each of its names.
pub fn holds<N: Clone>(condition: &Condition<N>, value: &dyn Fn(&N) -> f64) -> bool {
    let number = |term: &Term<N>| match term {
        Term::Name(name) => value(name),
        Term::Number(number) => *number,
        Term::Word(_) => f64::NAN,
    };
    judge(condition, &|left, comparison, right| comparison.holds(number(left), number(right)))
}

/// Whether `condition` holds, given whether each comparison in it does.
pub fn judge<N: Clone>(
    condition: &Condition<N>,
    compare: &impl Fn(&Term<N>, Comparison, &Term<N>) -> bool,
) -> bool {
    match condition {
        Condition::Compare(left, comparison, right) => compare(left, *comparison, right),
        Condition::Is(name) => {
            compare(&Term::Name(name.clone()), Comparison::Unequal, &Term::Number(0.0))
        }
        Condition::Not(inner) => !judge(inner, compare),
        Condition::All(parts) => parts.iter().all(|part| judge(part, compare)),
        Condition::Any(parts) => parts.iter().any(|part| judge(part, compare)),
    }
}

struct Parser<'a, S, N> {
    rest: &'a [(Token, &'a str)],
    names: &'a [(S, N)],
    words: Quoted,
    spelling: Spelling,
}

impl<S: AsRef<str>, N: Clone> Parser<'_, S, N> {
    fn take(&mut self, wanted: &Token) -> bool {
        let found = self.rest.first().is_some_and(|(token, _)| token == wanted);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn expected(&self, what: &str) -> Mistake {
        let cause = match self.rest.first() {
            Some((_, text)) => format!("the condition has `{text}` where it needs {what}"),
            None => format!("the condition ends where it needs {what}"),
        };
        let name = self.names.first().map_or("x", |(name, _)| name.as_ref());
        Code::Syntax
            .because(cause)
            .help(format!("join comparisons such as `{name} <= 1` with `and`, `or` and `not`"))
    }

    fn any(&mut self, depth: usize) -> Result<Condition<N>, Mistake> {
        let mut parts = vec![self.all(depth)?];
        while self.take(&Token::Or) {
            parts.push(self.all(depth)?);
        }
        Ok(joined(parts, Condition::Any))
    }

    fn all(&mut self, depth: usize) -> Result<Condition<N>, Mistake> {
        let mut parts = vec![self.single(depth)?];
        while self.take(&Token::And) {
            parts.push(self.single(depth)?);
        }
        Ok(joined(parts, Condition::All))
    }

    fn single(&mut self, depth: usize) -> Result<Condition<N>, Mistake> {
        if depth > NESTING {
            let cause = format!("the condition is nested more than {NESTING} deep");
            return Err(Code::Limit.because(cause).help("use fewer brackets"));
        }
        if self.take(&Token::Not) {
            return Ok(Condition::Not(Box::new(self.single(depth + 1)?)));
        }
        if self.take(&Token::Open) {
            let inner = self.any(depth + 1)?;
            return if self.take(&Token::Close) { Ok(inner) } else { Err(self.expected("`)`")) };
        }
        self.comparisons()
    }

    /// A bare name, a comparison, or a chain of them such as `0.4 < win < 0.6`.
    fn comparisons(&mut self) -> Result<Condition<N>, Mistake> {
        let mut left = self.term()?;
        let mut parts = Vec::new();
        while let [(Token::Compare(comparison), _), rest @ ..] = self.rest {
            self.rest = rest;
            let right = self.term()?;
            parts.push(Condition::Compare(left, *comparison, right.clone()));
            left = right;
        }
        match left {
            _ if !parts.is_empty() => Ok(joined(parts, Condition::All)),
            Term::Name(name) => Ok(Condition::Is(name)),
            _ => Err(self.expected("a comparison")),
        }
    }

    fn term(&mut self) -> Result<Term<N>, Mistake> {
        let term = match self.rest.first().map(|(token, _)| token) {
            Some(Token::Number(number)) => Term::Number(*number),
            Some(Token::Name(name)) => Term::Name(self.resolve(name)?),
            Some(Token::Word(word)) if self.words == Quoted::Allowed => Term::Word(word.clone()),
            Some(Token::Word(word)) => Term::Number(text::number(word).map_err(|mistake| {
                mistake.help("only names and numbers can be compared here, without quotes")
            })?),
            _ => return Err(self.expected("a name or a number")),
        };
        self.rest = &self.rest[1..];
        Ok(term)
    }

    fn resolve(&self, name: &str) -> Result<N, Mistake> {
        let names = self.names.iter().map(|(name, _)| name.as_ref());
        if let Some(index) = self.spelling.find(name, names.clone()) {
            return Ok(self.names[index].1.clone());
        }
        let mistake = Mistake::unknown("name", name, &names.collect::<Vec<_>>());
        Err(match self.words {
            Quoted::Allowed if self.names.is_empty() => {
                mistake.help(format!("{SIGHT}, and this spec has neither"))
            }
            Quoted::Allowed => {
                mistake.also(&format!("{SIGHT}; if it is a value, put it in quotes: '{name}'"))
            }
            Quoted::Refused => mistake,
        })
    }
}

fn joined<N>(
    mut parts: Vec<Condition<N>>,
    join: fn(Vec<Condition<N>>) -> Condition<N>,
) -> Condition<N> {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

#[cfg(test)]
#[path = "../../tests/internal/units/formula_parse.rs"]
mod tests;

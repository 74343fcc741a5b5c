//! From the text of a step to its parts: `if CONDITION: NAME -= FORMULA`.

use std::ops::Range;

use super::names::{Sort, Symbol, Symbols, What};
use crate::formula::{Checked, Formula, FormulaMistake};
use crate::text::{Code, Mistake, Text, text};

const FORMS: Text =
    text!("write a step as in `target.hp -= d6`, `let roll = d20` or `if roll >= 11: STEP`");
/// In one step.
const MOST_CONDITIONS: usize = 16;

/// A formula, and where it begins in its step.
#[derive(Clone, Debug)]
pub struct StepFormula {
    pub formula: Formula,
    pub offset: usize,
    pub operands: Vec<StepOperand>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepOperand {
    Name(Symbol),
    /// What the `let` with this index named.
    Local(usize),
}

#[derive(Clone, Debug)]
pub struct Step {
    pub conditions: Vec<StepFormula>,
    pub deed: StepKind,
    pub value: StepFormula,
}

/// What is done with a step's value.
#[derive(Clone, Debug, PartialEq)]
pub enum StepKind {
    Let(String),
    Write(Symbol, Assignment),
    /// It is a condition, without which the rest is not played.
    Require,
    /// It is a number that the game asks for.
    Give,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignment {
    Set,
    Raise,
    Lower,
}

impl StepFormula {
    /// A mistake in the formula, with its place in the step.
    pub fn placed<T>(&self, checked: Checked<T>) -> Checked<T> {
        shifted(checked, self.offset)
    }

    pub fn refuse<T>(&self, cause: impl Into<Text>, remedy: Text) -> Checked<T> {
        refuse(self.place(), cause.into(), remedy)
    }

    pub fn place(&self) -> Range<usize> {
        self.offset..self.offset + self.formula.text.len()
    }

    pub fn names(&self) -> impl Iterator<Item = Symbol> {
        self.operands.iter().filter_map(|operand| match operand {
            StepOperand::Name(name) => Some(*name),
            StepOperand::Local(_) => None,
        })
    }

    pub fn throws(&self, symbols: &Symbols) -> bool {
        self.formula.has_dice() || self.names().any(|name| symbols.is_rolled(name))
    }
}

impl Step {
    pub fn sources(&self) -> impl Iterator<Item = &StepFormula> {
        self.conditions.iter().chain([&self.value])
    }

    pub fn written(&self) -> Option<(Symbol, Assignment)> {
        if let StepKind::Write(name, change) = self.deed { Some((name, change)) } else { None }
    }

    /// It can take HP.
    pub fn harms(&self, symbols: &Symbols) -> bool {
        self.written().is_some_and(|(Symbol { what, .. }, change)| {
            what == What::Hp && change != Assignment::Raise || symbols.sort(what) == Sort::Harm
        })
    }

    pub fn fells(&self, symbols: &Symbols) -> bool {
        self.harms(symbols) || self.written().is_some() && symbols.any_step_fells
    }

    pub fn has_target(&self) -> bool {
        let written = self.written().map(|(name, _)| name);
        self.sources().flat_map(StepFormula::names).chain(written).any(|name| name.of_target)
    }
}

fn refuse<T>(at: Range<usize>, cause: Text, remedy: impl Into<Text>) -> Checked<T> {
    Err(FormulaMistake { at, mistake: Code::BadValue.because(cause).help(remedy) })
}

fn shifted<T>(checked: Checked<T>, by: usize) -> Checked<T> {
    checked
        .map_err(|placed| FormulaMistake { at: placed.at.start + by..placed.at.end + by, ..placed })
}

/// Reads the steps of one list in order, each of which sees what the earlier ones named.
pub struct StepParser<'a> {
    symbols: &'a Symbols,
    readable: Vec<(&'a str, Symbol)>,
    locals: Vec<String>,
}

impl<'a> StepParser<'a> {
    pub fn new(symbols: &'a Symbols) -> Self {
        let readable = symbols.those(&|sort, _| !matches!(sort, Sort::Bonus | Sort::Harm));
        Self { symbols, readable, locals: Vec::new() }
    }

    /// A formula that is all of `text`.
    pub fn whole(&self, text: &str, deed: StepKind) -> Checked<Step> {
        Ok(Step { conditions: Vec::new(), deed, value: self.source(text, 0..text.len())? })
    }

    pub fn step(&mut self, text: &str) -> Checked<Step> {
        let (mut start, mut conditions) = (0, Vec::new());
        while let Some(after) = after_word(text, start, &["if", "если"]) {
            let Some(colon) = text[after..].find(':').map(|at| after + at) else {
                let rest = trimmed(text, start..text.len());
                return refuse(rest, text!("this `if` has no colon"), FORMS);
            };
            if conditions.len() == MOST_CONDITIONS {
                let cause = text!("this step has more than {most} `if`s", most = MOST_CONDITIONS);
                return refuse(start..colon, cause, text!("join their conditions with `and`"));
            }
            conditions.push(self.source(text, after..colon)?);
            start = colon + 1;
        }
        let rest = trimmed(text, start..text.len());
        let Some(equals) = text[start..].find('=').map(|at| start + at) else {
            return refuse(rest, text!("this step changes nothing"), FORMS);
        };
        let sign = text[start..equals].chars().next_back().unwrap_or(' ');
        let (change, end) = match sign {
            '+' => (Assignment::Raise, equals - 1),
            '-' | '−' | '–' | '—' => (Assignment::Lower, equals - sign.len_utf8()),
            '<' | '>' | '!' | '*' | '/' => {
                let cause = text!("a step needs `=`, `+=` or `-=` here");
                return refuse(equals - 1..equals + 1, cause, FORMS);
            }
            _ if text[equals + 1..].starts_with('=') => {
                let cause = text!("`==` compares, and changes nothing");
                return refuse(equals..equals + 2, cause, FORMS);
            }
            _ => (Assignment::Set, equals),
        };
        let value = self.source(text, equals + 1..text.len());
        let deed = match after_word(text, start, &["let", "пусть"]) {
            Some(after) if conditions.is_empty() && change == Assignment::Set => {
                self.local(text, trimmed(text, after..end))?
            }
            Some(_) => {
                let remedy =
                    text!("name it in a step of its own, as in `let x = if a then d6 else 0`");
                let cause = text!("`let` takes a plain `=`, and no `if` before it");
                return refuse(rest, cause, remedy);
            }
            None => StepKind::Write(self.written(text, trimmed(text, start..end), change)?, change),
        };
        Ok(Step { conditions, deed, value: value? })
    }

    fn source(&self, text: &str, place: Range<usize>) -> Checked<StepFormula> {
        let place = trimmed(text, place);
        let locals = self.locals.iter().map(String::as_str);
        let names: Vec<&str> = self.readable.iter().map(|&(name, _)| name).chain(locals).collect();
        let parsed = Formula::parse(&text[place.clone()], self.symbols.vocabulary(&names));
        let formula = shifted(parsed, place.start)?;
        let operand = |&at: &usize| match self.readable.get(at) {
            Some(&(_, name)) => StepOperand::Name(name),
            None => StepOperand::Local(at - self.readable.len()),
        };
        let operands = formula.names.iter().map(operand).collect();
        Ok(StepFormula { formula, offset: place.start, operands })
    }

    fn local(&mut self, text: &str, place: Range<usize>) -> Checked<StepKind> {
        let (name, symbols) = (&text[place.clone()], self.symbols);
        if let Err(mistake) = check_word(name) {
            return Err(FormulaMistake { at: place, mistake });
        }
        if symbols.is_taken(name) || symbols.spelling.find(name, &self.locals).is_some() {
            let cause = text!("`{name}` is a name already", name);
            return refuse(place, cause, text!("choose another"));
        }
        self.readable.retain(|(known, _)| symbols.spelling.find(name, [known]).is_none());
        self.locals.push(name.to_owned());
        Ok(StepKind::Let(name.to_owned()))
    }

    fn written(&self, text: &str, place: Range<usize>, change: Assignment) -> Checked<Symbol> {
        let (word, symbols) = (&text[place.clone()], self.symbols);
        let Some(name) = symbols.find(word) else {
            if symbols.spelling.find(word, &self.locals).is_some() {
                let cause = text!("`{word}` was named by `let`, and stays as it is", word);
                return refuse(place, cause, text!("name the new value with another `let`"));
            }
            let writable = symbols.those(&|sort, _| matches!(sort, Sort::Gauge | Sort::Harm));
            let names: Vec<&str> = writable.iter().map(|&(name, _)| name).collect();
            let mistake = Mistake::unknown(text!("unknown name"), word, &names).also(text!(
                "a counter of your own goes under [tracks], and a passing value after `let`"
            ));
            return Err(FormulaMistake { at: place, mistake });
        };
        let remedy = match symbols.sort(name.what) {
            Sort::Gauge => return Ok(name),
            Sort::Harm if change == Assignment::Raise => return Ok(name),
            Sort::Harm => {
                let remedy = text!("deal it with `+=`, and heal with `hp +=`");
                return refuse(place, text!("`{word}` can only be added to", word), remedy);
            }
            Sort::Stat { .. } | Sort::Bonus => {
                text!(
                    "count the change in a track, and give an ability a `change` that reads the track"
                )
            }
            _ => text!("change `hp`, or a counter of your own under [tracks]"),
        };
        refuse(place, text!("`{word}` is fixed, so no step can change it", word), remedy)
    }
}

/// Checks a name that formulas will have to spell.
pub fn check_word(name: &str) -> Result<(), Mistake> {
    let is_word = name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
        && name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    let reserved = ["and", "or", "not", "true", "false", "target", "standing", "и", "или", "не"];
    let cause = if !is_word {
        text!("a formula can't spell the name `{name}`", name)
    } else if crate::text::find(name, reserved).is_some() || crate::text::dice(name).is_some() {
        text!("`{name}` means something else in a formula", name)
    } else {
        return Ok(());
    };
    Err(Code::BadValue.because(cause).help(text!("use a word of your own, such as `armour_class`")))
}

fn trimmed(text: &str, place: Range<usize>) -> Range<usize> {
    let start = place.end - text[place.clone()].trim_start().len();
    start..start + text[start..place.end].trim_end().len()
}

/// Where the text goes on, if at `start` it has one of `words`, and that isn't being changed.
fn after_word(text: &str, start: usize, words: &[&str]) -> Option<usize> {
    let start = trimmed(text, start..text.len()).start;
    let end = start + text[start..].find(|letter: char| letter.is_whitespace() || letter == '(')?;
    let is_written =
        ["=", "+=", "-="].iter().any(|sign| text[end..].trim_start().starts_with(sign));
    (words.contains(&&*text[start..end].to_lowercase()) && !is_written).then_some(end)
}

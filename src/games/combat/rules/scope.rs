//! The names that can be used at one place in a rule, and the reading of a formula there.

use std::cell::RefCell;

use super::names::{Party, Sort, Symbol, Symbols};
use super::phrases::Query;
use super::steps::{StepFormula, StepInput, refuse};
use crate::formula::{Checked, Formula, FormulaMistake, Scanner};
use crate::text::{Code, Mistake, text};

/// Loops inside each other, with sums over combatants.
const MOST_LOOPS: usize = 4;

#[derive(Clone)]
pub struct StepScope<'a> {
    pub symbols: &'a Symbols,
    pub queries: &'a RefCell<Vec<Query>>,
    /// Each `let` that lasts to here, with its index.
    pub lets: Vec<(String, usize)>,
    /// The name that each loop gives, from the outermost.
    pub members: Vec<String>,
    /// This is a step's own formula, which is played once.
    pub may_draw: bool,
    /// This is a tactic's, or the like, which throws no dice.
    pub is_plain: bool,
}

impl<'a> StepScope<'a> {
    pub fn new(symbols: &'a Symbols, queries: &'a RefCell<Vec<Query>>) -> Self {
        let (lets, members, may_draw, is_plain) = Default::default();
        Self { symbols, queries, lets, members, may_draw, is_plain }
    }

    /// Those of the sorts that are `wanted`, with the forms that each loop gives.
    pub fn names(&self, wanted: &dyn Fn(Sort) -> bool) -> Vec<(String, Symbol)> {
        let (symbols, mut names) = (self.symbols, Vec::new());
        let taken = || self.lets.iter().map(|(name, _)| name).chain(&self.members);
        for (text, name) in symbols.those(&|sort, _| wanted(sort)) {
            if taken().next().is_none() || symbols.spelling.find(text, taken()).is_none() {
                names.push((text.to_owned(), name));
            }
            for (depth, member) in self.members.iter().enumerate() {
                let form = text.strip_prefix("target").filter(|_| name.of == Party::Target);
                let of = Party::Member(depth);
                names.extend(form.map(|form| ([member, form].concat(), Symbol { of, ..name })));
            }
        }
        names
    }

    /// All that a formula can read. A later one hides an earlier one of the same name.
    pub fn operands(&self) -> Vec<(String, StepInput)> {
        let is_read = |sort| match sort {
            Sort::Bonus | Sort::Harm | Sort::List => false,
            Sort::Rolled => !self.is_plain,
            _ => true,
        };
        let names =
            self.names(&is_read).into_iter().map(|(text, name)| (text, StepInput::Name(name)));
        let lets = self.lets.iter().rev().map(|(name, at)| (name.clone(), StepInput::Let(*at)));
        names.chain(lets).collect()
    }

    pub fn find_let(&self, name: &str) -> Option<usize> {
        let lets = self.lets.iter().rev();
        let found = self.symbols.spelling.find(name, lets.clone().map(|(known, _)| known))?;
        lets.map(|&(_, index)| index).nth(found)
    }

    /// Takes as much as makes a formula.
    pub fn formula(&self, scanner: &mut Scanner) -> Checked<StepFormula> {
        let text = scanner.text;
        self.read(&mut |names| scanner.formula(self.symbols.vocabulary(names), self)).map_err(
            |placed| {
                let before =
                    text[..placed.at.start].trim_end().strip_suffix(['=']).unwrap_or_default();
                match before.trim_end_matches(['=', '!', ' ']).ends_with("kind") {
                    true => quote_it(placed, text),
                    false => placed,
                }
            },
        )
    }

    /// A formula that is all of `text`.
    pub fn whole(&self, text: &str) -> Checked<StepFormula> {
        self.read(&mut |names| {
            Ok((0, Formula::parse_with(text, self.symbols.vocabulary(names), Some(self))?))
        })
    }

    fn read(&self, parse: Parse) -> Checked<StepFormula> {
        let (known, queries) = (self.operands(), self.queries.borrow().len());
        let (offset, formula) = parse(&known.iter().map(|(name, _)| &**name).collect::<Vec<_>>())?;
        let operands = formula.names.iter().map(|&at| known[at].1).collect();
        let has_queries = self.queries.borrow().len() > queries;
        Ok(StepFormula { formula, offset, operands, has_queries })
    }

    /// Takes a name for a `let` or a loop to give.
    pub fn new_name(&self, scanner: &mut Scanner) -> Checked<String> {
        let start = scanner.skip_spaces();
        let name = scanner.take_while(&|letter| !letter.is_whitespace() && !"=:+".contains(letter));
        let (place, symbols) = (start..scanner.at.max(start), self.symbols);
        check_word(name).map_err(|mistake| mistake.under(&place))?;
        let is_member = symbols.spelling.find(name, &self.members).is_some();
        if symbols.is_taken(name) || self.find_let(name).is_some() || is_member {
            return refuse(
                place,
                text!("`{name}` is a name already", name),
                text!("choose another"),
            );
        }
        Ok(name.to_owned())
    }

    /// Inside a loop whose member has this name, which is at `place`.
    pub fn in_loop(&self, member: String, place: std::ops::Range<usize>) -> Checked<Self> {
        if self.members.len() == MOST_LOOPS {
            let cause = text!("more than {most} loops are inside each other", most = MOST_LOOPS);
            return refuse(place, cause, text!("work the inner one out first, with `let`"));
        }
        let mut inner = self.clone();
        inner.members.push(member);
        Ok(inner)
    }
}

/// For an unknown name in `text` that stands where a word should.
pub fn quote_it(mut placed: FormulaMistake, text: &str) -> FormulaMistake {
    if placed.mistake.code == Code::UnknownName {
        let word = &text[placed.at.clone()];
        placed.mistake.hints.insert(0, text!("a word needs quotes: `'{word}'`", word));
    }
    placed
}

/// Reads a formula that has these names, and says where it began.
type Parse<'a> = &'a mut dyn FnMut(&[&str]) -> Checked<(usize, Formula)>;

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

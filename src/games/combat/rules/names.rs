//! The names that a user's formulas can read and write.

use std::borrow::Cow;

use crate::formula::{Dialect, Formula, Sheet, Vocabulary};
use crate::text::Spelling;

/// What a game adds to `hp`, `max_hp`, the tracks and `standing.GROUP`.
#[derive(Clone, Debug)]
pub struct Lexicon {
    pub terms: Vec<Term>,
    /// The groups' names. Everywhere here, a group is an index in this.
    pub groups: Vec<String>,
    /// The units of HP in a point.
    pub per_hp: i32,
    /// [`super::Arena::after_step`] can take anyone down.
    pub any_step_fells: bool,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub name: Cow<'static, str>,
    pub sort: Sort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// Only a `change` alters it, and never to less than this.
    Stat { floor: i32 },
    /// A stat that is thrown each time it is read. Its value is an index among its rolls.
    Rolled,
    /// The game's own rules change it.
    State,
    /// Steps can change it too.
    Gauge,
    /// As `State`, but it has no form with `target.`, as `round` has none.
    Fact,
    /// It can't be read, but a `change` can add to it.
    Bonus,
    /// It can't be read, but `+=` deals that much of it.
    Harm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub what: What,
    pub of_target: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum What {
    Hp,
    MaxHp,
    Track(usize),
    Standing(usize),
    Term(usize),
}

/// One of the formulas that a [`Sort::Rolled`] term can be, and the term of each name in it.
#[derive(Clone, Debug)]
pub struct Roll {
    pub formula: Formula,
    pub terms: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Glossary {
    pub lexicon: Lexicon,
    /// Every name, those that can't be read included.
    pub names: Vec<(String, Name)>,
    /// For each term.
    pub rolls: Vec<Vec<Roll>>,
    pub spelling: Spelling,
    pub dialect: Dialect,
    /// With the user's own dice.
    pub sheet: Sheet,
}

impl Glossary {
    pub fn new(lexicon: Lexicon, spelling: Spelling, (dialect, sheet): (Dialect, Sheet)) -> Self {
        let rolls = vec![Vec::new(); lexicon.terms.len()];
        let (terms, groups) = (lexicon.terms.clone(), lexicon.groups.clone());
        let mut glossary = Self { lexicon, names: Vec::new(), rolls, spelling, dialect, sheet };
        glossary.add("hp", What::Hp);
        glossary.add("max_hp", What::MaxHp);
        terms.iter().enumerate().for_each(|(at, term)| glossary.add(&term.name, What::Term(at)));
        for (at, group) in groups.iter().enumerate() {
            glossary.add(&["standing.", group].concat(), What::Standing(at));
        }
        glossary
    }

    pub fn add(&mut self, name: &str, what: What) {
        self.names.push((name.to_owned(), Name { what, of_target: false }));
        let is_shared = matches!(self.sort(what), Sort::Fact | Sort::Bonus);
        let of_target = || (["target.", name].concat(), Name { what, of_target: true });
        self.names.extend((!is_shared).then(of_target));
    }

    pub fn sort(&self, what: What) -> Sort {
        match what {
            What::Hp | What::Track(_) => Sort::Gauge,
            What::MaxHp => Sort::State,
            What::Standing(_) => Sort::Fact,
            What::Term(term) => self.lexicon.terms[term].sort,
        }
    }

    pub fn text(&self, name: Name) -> &str {
        self.names.iter().find(|own| own.1 == name).map_or("", |own| &own.0)
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        Some(self.names[self.spelling.find(text, self.names.iter().map(|own| &own.0))?].1)
    }

    pub fn per_unit(&self, what: What) -> i32 {
        if what == What::Hp { self.lexicon.per_hp } else { 1 }
    }

    pub fn those(&self, wanted: &dyn Fn(Sort, Name) -> bool) -> Vec<(&str, Name)> {
        let names = self.names.iter().filter(|own| wanted(self.sort(own.1.what), own.1));
        names.map(|(text, name)| (&**text, *name)).collect()
    }

    pub fn vocabulary<'a>(&self, names: &'a [&'a str]) -> Vocabulary<'a> {
        Vocabulary { names, spelling: self.spelling, dialect: self.dialect }
    }
}

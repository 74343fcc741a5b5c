//! The names that a user's formulas can read and write.

use crate::formula::{Dialect, Formula, FormulaGraph, Glossary, UserFunction, Vocabulary};
use crate::games::combat::{Ruleset, Side, Term};
use crate::spec::Reader;
use crate::text::Spelling;

const SCENE: &str = "scene";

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
pub struct Symbol {
    pub what: What,
    pub of_target: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum What {
    Hp,
    MaxHp,
    Round,
    Scene,
    /// Enemies that are in.
    Foes,
    /// Others on its side that are in.
    Allies,
    Track(usize),
    Standing(usize),
    /// One of the game's.
    Term(usize),
}

/// One of the formulas that a [`Sort::Rolled`] term can be, and the term of each name in it.
#[derive(Clone, Debug)]
pub struct RolledStat {
    pub formula: Formula,
    pub terms: Vec<usize>,
}

/// Every name that a fight's formulas have.
#[derive(Clone, Debug)]
pub struct Symbols {
    /// The name and sort of each of the game's terms.
    pub terms: Vec<(String, Sort)>,
    /// Everywhere here, a group is an index in this.
    pub groups: Vec<(Side, String)>,
    /// The units of HP in a point.
    pub per_hp: i32,
    /// The game has a further way to go down, which any step can bring about.
    pub any_step_fells: bool,
    /// Those that can't be read are included.
    pub names: Vec<(String, Symbol)>,
    /// For each term.
    pub rolls: Vec<Vec<RolledStat>>,
    pub spelling: Spelling,
    pub dialect: Dialect,
    pub functions: Vec<std::sync::Arc<UserFunction>>,
    /// With the user's own dice.
    pub graph: FormulaGraph,
}

impl Symbols {
    pub fn new<R: Ruleset>(
        top: &Reader,
        terms: &[Term<R>],
        groups: &[(Side, &str)],
        Glossary { dialect, functions, graph }: Glossary,
    ) -> Self {
        let mut symbols = Self {
            terms: terms.iter().map(|term| (term.name.clone(), term.sort)).collect(),
            groups: groups.iter().map(|&(side, name)| (side, name.to_owned())).collect(),
            per_hp: R::PER_HP,
            any_step_fells: false,
            names: Vec::new(),
            rolls: vec![Vec::new(); terms.len()],
            spelling: top.spelling(),
            dialect,
            functions,
            graph,
        };
        let names = ["hp", "max_hp", "round", SCENE, "foes", "allies"];
        let shared = [What::Hp, What::MaxHp, What::Round, What::Scene, What::Foes, What::Allies];
        names.into_iter().zip(shared).for_each(|(name, what)| symbols.add(name, what));
        terms.iter().enumerate().for_each(|(at, term)| symbols.add(&term.name, What::Term(at)));
        for (at, (_, name)) in groups.iter().enumerate() {
            symbols.add(&["standing.", name].concat(), What::Standing(at));
        }
        symbols
    }

    pub fn add(&mut self, name: &str, what: What) {
        if self.spelling.find(name, [SCENE]).is_some() {
            self.names.retain(|(_, known)| known.what != What::Scene);
        }
        self.names.push((name.to_owned(), Symbol { what, of_target: false }));
        let is_shared = matches!(self.sort(what), Sort::Fact | Sort::Bonus);
        let of_target = || (["target.", name].concat(), Symbol { what, of_target: true });
        self.names.extend((!is_shared).then(of_target));
    }

    pub fn sort(&self, what: What) -> Sort {
        match what {
            What::Hp | What::Track(_) => Sort::Gauge,
            What::MaxHp => Sort::State,
            What::Round | What::Scene | What::Foes | What::Allies | What::Standing(_) => Sort::Fact,
            What::Term(term) => self.terms[term].1,
        }
    }

    /// Only a `change` alters it.
    pub fn is_stat(&self, what: What) -> bool {
        what == What::MaxHp || matches!(self.sort(what), Sort::Stat { .. } | Sort::Rolled)
    }

    /// To read it throws dice.
    pub fn is_rolled(&self, name: Symbol) -> bool {
        self.sort(name.what) == Sort::Rolled
    }

    pub fn text(&self, name: Symbol) -> &str {
        self.names.iter().find(|(_, known)| *known == name).map_or("", |(text, _)| text)
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        Some(self.names[self.spelling.find(text, self.names.iter().map(|(known, _)| known))?].1)
    }

    /// A name that the spec defines beats `scene`, and no other.
    pub fn is_taken(&self, text: &str) -> bool {
        self.find(text).is_some_and(|name| name.what != What::Scene)
    }

    /// A group's `scene` is not one of the game's stats.
    pub fn has_scenes(&self) -> bool {
        self.spelling.find(SCENE, self.terms.iter().map(|(name, _)| name)).is_none()
    }

    pub fn per_unit(&self, what: What) -> i32 {
        if what == What::Hp { self.per_hp } else { 1 }
    }

    pub fn those(&self, wanted: &dyn Fn(Sort, Symbol) -> bool) -> Vec<(&str, Symbol)> {
        let names = self.names.iter().filter(|&&(_, name)| wanted(self.sort(name.what), name));
        names.map(|(text, name)| (&**text, *name)).collect()
    }

    pub fn vocabulary<'a>(&'a self, names: &'a [&'a str]) -> Vocabulary<'a> {
        Vocabulary {
            names,
            spelling: self.spelling,
            dialect: self.dialect,
            functions: &self.functions,
        }
    }
}

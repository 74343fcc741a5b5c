//! The names that a user's rules can read, write and call on.

use std::sync::{Mutex, MutexGuard};

use indexmap::IndexSet;

use super::book::{RuleEvent, Trigger};
use super::decks::FightDeck;
use super::grammar::OPENERS;
use crate::formula::{Formula, Glossary, Vocabulary};
use crate::games::combat::{Move, Ruleset, Side, Term};
use crate::spec::{Reader, RuleName, RuleNameSort, Syntax};
use crate::text::{self, Named, Spelling};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// Only a `change` alters it, and never to less than this.
    Stat { floor: i32 },
    /// A stat that is thrown each time it is read. Its value is an index among its rolls.
    Rolled,
    /// A stat whose value is an index among the words.
    Word,
    /// A stat that only `in` can read. Its value is an index among the lists.
    List,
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

/// One of those whom a rule can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Owner,
    Target,
    /// The one that a loop has come to, counting loops from the outermost.
    Member(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub what: What,
    pub of: Party,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum What {
    Hp,
    MaxHp,
    Round,
    Scene,
    Id,
    Down,
    /// Enemies that are in.
    Foes,
    /// Others on its side that are in.
    Allies,
    Track(usize),
    Standing(usize),
    /// One of the game's, or one of the user's stats.
    Term(usize),
}

/// One of the formulas that a [`Sort::Rolled`] term can be, and the term of each name in it.
#[derive(Clone, Debug)]
pub struct RolledStat {
    pub formula: Formula,
    pub terms: Vec<usize>,
}

/// An event of the user's.
#[derive(Debug)]
pub struct RaisedEvent {
    pub name: String,
    /// All that its `raise`s name after `with`.
    pub lets: Vec<String>,
}

/// What is added to as groups and formulas are read.
#[derive(Debug, Default)]
pub struct Stock {
    /// The first stands for no word.
    pub words: Vec<String>,
    /// Those that a rule quotes or a stat holds, and that are not only in lists.
    pub said: IndexSet<String>,
    /// Each as indices among the words.
    pub lists: Vec<Vec<i32>>,
    /// For each term.
    pub rolls: Vec<Vec<RolledStat>>,
}

/// What the rules that someone has come to, which is known once the groups are.
#[derive(Debug, Default)]
pub struct InPlay {
    pub combatants: usize,
    /// The events that are listened for.
    pub events: Vec<RuleEvent>,
    /// The `let`s that a listener changes, each with its event.
    pub changed_lets: Vec<(RuleEvent, String)>,
    /// The terms that a `change` alters.
    pub changed_terms: Vec<usize>,
}

/// A function of the game's, from a whole number to a roll.
#[derive(Clone, Copy, Debug)]
pub struct GameRoll {
    pub name: &'static str,
    pub most_given: i32,
    /// The most that it can come to for a number, which is checked in play.
    pub most_rolled: fn(i32) -> i32,
}

/// Every name that a fight's rules have.
#[derive(Debug)]
pub struct Symbols {
    /// The name and sort of each term.
    pub terms: Vec<(String, Sort)>,
    /// Everywhere here, a group is an index in this.
    pub groups: Vec<(Side, String)>,
    pub presets: Vec<String>,
    pub actions: Vec<(String, Move<usize>)>,
    pub default_action: Move<usize>,
    pub events: Vec<RaisedEvent>,
    pub decks: Vec<FightDeck>,
    pub game_roll: Option<GameRoll>,
    /// The units of HP in a point.
    pub per_hp: i32,
    /// Formulas say who is down or dead, so any step can bring that about.
    pub any_step_fells: bool,
    /// One who has gone down may live on.
    pub spares_the_fallen: bool,
    /// Those that can't be read are included.
    pub names: Vec<(String, Symbol)>,
    /// Lists that the game gives everyone, whose names the spec may take.
    game_lists: Vec<What>,
    pub in_play: InPlay,
    stock: Mutex<Stock>,
    pub syntax: &'static Syntax,
    pub spelling: Spelling,
    pub glossary: Glossary,
}

impl Party {
    /// Its place in a list of the owner, the target and each loop's member.
    pub fn index(self) -> usize {
        match self {
            Self::Owner => 0,
            Self::Target => 1,
            Self::Member(depth) => 2 + depth,
        }
    }
}

impl Symbol {
    pub fn own(what: What) -> Self {
        Self { what, of: Party::Owner }
    }
}

impl What {
    /// A name that the spec defines takes its place.
    fn gives_way(self) -> bool {
        matches!(self, Self::Scene | Self::Id | Self::Down)
    }
}

impl Symbols {
    pub fn new<R: Ruleset>(
        top: &Reader,
        terms: &[Term<R>],
        groups: &[(Side, String)],
        presets: &[&str],
        glossary: Glossary,
    ) -> Self {
        let words = [""].iter().chain(R::DAMAGE_KINDS).map(|&word| word.to_owned()).collect();
        let built_in = R::Action::ALL.iter().enumerate();
        let mut symbols = Self {
            terms: terms.iter().map(|term| (term.name.clone(), term.sort)).collect(),
            groups: groups.to_vec(),
            presets: presets.iter().map(|&name| name.to_owned()).collect(),
            actions: built_in.map(|(at, it)| (it.name().to_owned(), Move::BuiltIn(at))).collect(),
            default_action: match R::DEFAULT {
                Move::BuiltIn(action) => {
                    Move::BuiltIn(R::Action::ALL.iter().take_while(|&&it| it != action).count())
                }
                Move::Custom(at) => Move::Custom(at),
            },
            events: Vec::new(),
            decks: Vec::new(),
            game_roll: R::ROLL,
            per_hp: R::PER_HP,
            any_step_fells: false,
            spares_the_fallen: R::SPARES_THE_FALLEN,
            names: Vec::new(),
            game_lists: (terms.iter().enumerate())
                .filter(|(_, term)| R::LISTS.contains(&&*term.name))
                .map(|(at, _)| What::Term(at))
                .collect(),
            in_play: InPlay { combatants: 1, ..InPlay::default() },
            stock: Stock {
                words,
                said: IndexSet::new(),
                lists: vec![Vec::new()],
                rolls: vec![Vec::new(); terms.len()],
            }
            .into(),
            syntax: top.key("kind", "").syntax(),
            spelling: top.spelling(),
            glossary,
        };
        use What::*;
        let names = ["hp", "max_hp", "round", "scene", "id", "down", "foes", "allies"];
        let shared = [Hp, MaxHp, Round, Scene, Id, Down, Foes, Allies];
        names.into_iter().zip(shared).for_each(|(name, what)| symbols.add(name, what));
        terms.iter().enumerate().for_each(|(at, term)| symbols.add(&term.name, Term(at)));
        for (at, (_, name)) in groups.iter().enumerate() {
            symbols.add(&["standing.", name].concat(), Standing(at));
        }
        symbols
    }

    pub fn add(&mut self, name: &str, what: What) {
        let yielding = self.names.iter().filter(|(_, known)| self.gives_way(known.what));
        let is_same = |(known, _): &&(String, Symbol)| self.spelling.find(name, [known]).is_some();
        if let Some(&(_, hidden)) = yielding.clone().find(is_same) {
            self.names.retain(|(_, known)| known.what != hidden.what);
        }
        self.names.push((name.to_owned(), Symbol::own(what)));
        let is_shared = matches!(self.sort(what), Sort::Fact | Sort::Bonus);
        let of_target = || (["target.", name].concat(), Symbol { what, of: Party::Target });
        self.names.extend((!is_shared).then(of_target));
    }

    fn gives_way(&self, what: What) -> bool {
        what.gives_way() || self.game_lists.contains(&what)
    }

    pub fn stock(&self) -> MutexGuard<'_, Stock> {
        self.stock.lock().expect("nothing panics while it is held")
    }

    /// The index of a word, in any spelling.
    pub fn word(&self, word: &str) -> i32 {
        self.stock().said.insert(word.to_owned());
        self.listed(word)
    }

    fn listed(&self, word: &str) -> i32 {
        let words = &mut self.stock().words;
        let known = text::find(word, &words[1..]).map(|at| at + 1);
        words.extend(known.is_none().then(|| word.to_owned()));
        known.unwrap_or(words.len() - 1) as i32
    }

    /// The index of a list of words.
    pub fn list(&self, words: &[String]) -> i32 {
        let list: Vec<i32> = words.iter().map(|word| self.listed(word)).collect();
        let lists = &mut self.stock().lists;
        let known = lists.iter().position(|known| *known == list);
        lists.extend(known.is_none().then_some(list));
        known.unwrap_or(lists.len() - 1) as i32
    }

    pub fn sort(&self, what: What) -> Sort {
        match what {
            What::Hp | What::Track(_) => Sort::Gauge,
            What::MaxHp | What::Id | What::Down => Sort::State,
            What::Round | What::Scene | What::Foes | What::Allies | What::Standing(_) => Sort::Fact,
            What::Term(term) => self.terms[term].1,
        }
    }

    /// It stays the same all through a fight.
    pub fn is_fixed(&self, what: What) -> bool {
        let is_stat =
            matches!(self.sort(what), Sort::Stat { .. } | Sort::Rolled | Sort::Word | Sort::List);
        (is_stat || what == What::MaxHp) && !self.is_changed(what)
    }

    pub fn is_changed(&self, what: What) -> bool {
        matches!(what, What::Term(term) if self.in_play.changed_terms.contains(&term))
    }

    /// What befalls others may change it for one combatant.
    pub fn follows_others(&self, what: What) -> bool {
        let is_shared = self.sort(what) == Sort::Fact && !matches!(what, What::Round | What::Scene);
        is_shared || self.is_changed(what)
    }

    pub fn is_heard(&self, event: impl Into<RuleEvent>) -> bool {
        self.in_play.events.contains(&event.into())
    }

    /// Some rule sees damage as it is dealt.
    pub fn hears_damage(&self) -> bool {
        Trigger::OF_DAMAGE.into_iter().any(|event| self.is_heard(event))
    }

    pub fn event_name(&self, event: RuleEvent) -> &str {
        match event {
            RuleEvent::BuiltIn(trigger) => trigger.name(),
            RuleEvent::Raised(at) => &self.events[at].name,
        }
    }

    pub fn action_name(&self, action: Move<usize>) -> &str {
        self.actions.iter().find(|(_, known)| *known == action).map_or("", |(name, _)| name)
    }

    /// To read it throws dice.
    pub fn is_rolled(&self, name: Symbol) -> bool {
        self.sort(name.what) == Sort::Rolled
    }

    /// What its owner calls it.
    pub fn text(&self, what: What) -> &str {
        self.names.iter().find(|(_, known)| known.what == what).map_or("", |(text, _)| text)
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        Some(self.names[self.spelling.find(text, self.names.iter().map(|(known, _)| known))?].1)
    }

    /// A name that the spec defines can't be this.
    pub fn is_taken(&self, text: &str) -> bool {
        self.find(text).is_some_and(|name| !self.gives_way(name.what))
    }

    /// A stat takes the place of a group's key such as `scene`.
    pub fn has_stat(&self, name: &str) -> bool {
        self.spelling.find(name, self.terms.iter().map(|(name, _)| name)).is_some()
    }

    pub fn per_unit(&self, what: What) -> i32 {
        if what == What::Hp { self.per_hp } else { 1 }
    }

    pub fn those(&self, wanted: &dyn Fn(Sort, Symbol) -> bool) -> Vec<(&str, Symbol)> {
        let names = self.names.iter().filter(|&&(_, name)| wanted(self.sort(name.what), name));
        names.map(|(text, name)| (&**text, *name)).collect()
    }

    pub fn for_an_editor(&self) -> Vec<RuleName> {
        let sort = |symbol: &Symbol| match self.sort(symbol.what) {
            Sort::Gauge | Sort::Harm => RuleNameSort::Gauge,
            Sort::Stat { .. } => RuleNameSort::Stat,
            Sort::Bonus => RuleNameSort::Bonus,
            _ => RuleNameSort::Fact,
        };
        let names = self.names.iter().map(|(name, symbol)| (&**name, sort(symbol)));
        let keywords = OPENERS.iter().map(|words| (words[0], RuleNameSort::Keyword));
        names.chain(keywords).map(|(name, sort)| RuleName { name: name.to_owned(), sort }).collect()
    }

    pub fn vocabulary<'a>(&'a self, names: &'a [&'a str]) -> Vocabulary<'a> {
        self.glossary.vocabulary(names, self.spelling)
    }
}

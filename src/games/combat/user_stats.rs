//! `[stats]`: what the user gives every combatant, and each group's values for it.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::rules::{Derived, Draft, Reckoning, Sort, StatKey, check_word};
use super::{Fight, Group, Holding, Roster, Ruleset, Setup, Term, detail, draw, who};
use crate::order::Order;
use crate::program::{Num, Span, Var, Vars, when};
use crate::spec::definitions::{Definition, Definitions};
use crate::spec::lists::is_too_long;
use crate::spec::{Drawn, Field, Reader, Role};
use crate::text::{self, Text, mistake, text};

const VALUES: RangeInclusive<i32> = -1_000_000..=1_000_000;
const MOST_STATS: usize = 100;
/// A group's other keys, and the names that every formula has.
const TAKEN: [&str; 12] = [
    "preset",
    "count",
    "arrives",
    "attacks",
    "tactics",
    "choices",
    "abilities",
    "max_hp",
    "one_of",
    "round",
    "foes",
    "allies",
];

struct Declared<'a> {
    name: &'a str,
    /// Its line under `[stats]`.
    default: Field<'a>,
    sort: Sort,
}

/// The user's stats, with the plain numbers first.
pub struct UserStats<'a>(Vec<Declared<'a>>);

/// What a game has to do with `[stats]`.
pub struct GameStats<'g> {
    /// Those that it reads there itself.
    pub own: &'g [&'static str],
    /// Its other names and keys.
    pub is_taken: &'g dyn Fn(&str) -> bool,
}

const NUMBER: Sort = Sort::Stat { floor: i32::MIN };

impl<'a> UserStats<'a> {
    pub fn read<R: Ruleset>(
        top: &Reader<'a>,
        presets: &Definitions<'a>,
        groups: &[Definition<'a>],
        game: GameStats,
    ) -> Self {
        let table = top.table("stats", "What every combatant has, each with its default");
        let list = |&name: &&'static str| Declared {
            name,
            default: table.key(name, ""),
            sort: Sort::List,
        };
        let mut all: Vec<_> = R::LISTS.iter().map(list).collect();
        let about =
            "A number, a range, a formula, { roll = DICE }, { word = WORD } or a list of words";
        for (name, default) in table.declarations(about) {
            if top.spelling().find(name, game.own.iter().chain(R::LISTS)).is_some() {
                continue;
            }
            if let Err(mistake) = check_word(name) {
                default.report_key(mistake);
            } else if top.spelling().find(name, TAKEN).is_some() || (game.is_taken)(name) {
                let mistake =
                    mistake!(BadValue, "`{name}` has a meaning of its own in a fight", name);
                default.report_key(mistake.help(text!("call the stat something else")));
                continue;
            }
            if all.len() == MOST_STATS + R::LISTS.len() {
                let mistake =
                    mistake!(Limit, "there are more than {most} stats", most = MOST_STATS);
                default.report_key(mistake.help(text!("keep those that the rules read")));
                break;
            }
            default.starts_as("{ roll = \"d6\" }");
            let sort = match () {
                () if default.is_list() => Sort::List,
                () if default.has_key("word") => Sort::Word,
                () if default.has_key("roll") => Sort::Rolled,
                () => NUMBER,
            };
            all.push(Declared { name, default, sort });
        }
        let all = RefCell::new(all);
        let find_dice = |table: &Definition<'a>| {
            for stat in all.borrow_mut().iter_mut().filter(|stat| stat.sort == NUMBER) {
                if table.table.key(stat.name, "").has_key("roll") {
                    stat.sort = Sort::Rolled;
                }
            }
        };
        if all.borrow().len() > R::LISTS.len() {
            presets.each_written(find_dice);
            groups.iter().for_each(find_dice);
        }
        let mut all = all.into_inner();
        all.order_by_key(|stat| stat.sort != NUMBER);
        Self(all)
    }

    /// The game's terms, and then one for each of these.
    pub fn terms<R: Ruleset>(&self) -> Vec<Term<R>> {
        let term = |(at, stat): (usize, &Declared)| {
            let (name, span) =
                (stat.name.to_owned(), move |it: &Holding<R>| it.group.user_stats[at].span());
            Term::new(stat.name, stat.sort, span, move |fight, who, other| {
                fight.changed(&name, fight.user_stats[at].get(who), who, other)
            })
        };
        R::terms().iter().cloned().chain(self.0.iter().enumerate().map(term)).collect()
    }

    /// A group's values, and its formulas for these and for the game's `own` stats.
    pub fn of_group(
        &self,
        table: &Definition<'a>,
        own: Vec<StatKey<'a, '_>>,
        draft: &Draft,
    ) -> (Vec<Drawn>, Derived) {
        let (mut values, symbols) = (vec![Drawn::Range(0, 0); self.0.len()], draft.symbols());
        let mut keys: Vec<StatKey> = own;
        for ((at, stat), drawn) in self.0.iter().enumerate().zip(&mut values) {
            let (given, default) =
                (table.table.key(stat.name, "One of the game's stats"), &stat.default);
            let index = |field: &Field| match stat.sort {
                Sort::Rolled => roll(symbols.terms.len() - self.0.len() + at, field, draft),
                Sort::List => symbols.list(&words(field)),
                _ => symbols.word(&word(field)),
            };
            if stat.sort == NUMBER {
                keys.push(StatKey::read(stat.name, given, default, VALUES, 0, drawn));
                continue;
            }
            let usual = if default.is_present() { index(default) } else { 0 };
            let given = if stat.sort == Sort::Rolled && given.is_present() {
                given.role(Role::Stat)
            } else {
                given
            };
            let which = if given.is_present() { index(&given) } else { usual };
            if !default.is_present() {
                given.items();
            }
            *drawn = Drawn::Range(which, which);
        }
        let derived = Derived::read(draft, &mut keys);
        (values, derived)
    }

    /// Some are numbers, which could be formulas.
    pub fn has_numbers(&self) -> bool {
        self.0.first().is_some_and(|stat| stat.sort == NUMBER)
    }
}

impl<'a, 'b> StatKey<'a, 'b> {
    /// From what a group has `given`, or else the `default` under `[stats]`, or else `usual`.
    pub fn read(
        name: &'b str,
        given: Field<'a>,
        default: &Field<'a>,
        allowed: RangeInclusive<i32>,
        usual: i32,
        drawn: &'b mut Drawn,
    ) -> Self {
        let fallback =
            (!Derived::is_formula(default)).then(|| default.drawn_or(usual, allowed.clone()));
        let read = |usual| given.clone().role(Role::Stat).drawn_stat_or(usual, allowed.clone());
        let mut formula = None;
        match fallback {
            _ if Derived::is_formula(&given) => formula = Some(given),
            Some(Drawn::Range(low, high)) if low == high => *drawn = read(low),
            _ if given.is_present() => *drawn = read(usual),
            Some(fallback) => *drawn = fallback,
            None => formula = Some(default.clone()),
        }
        Self { name, formula, allowed, drawn }
    }
}

/// The index of a stat's dice among all that it can hold. A number is dice that always show it.
fn roll(term: usize, field: &Field, draft: &Draft) -> i32 {
    if field.has_key("roll") {
        return draft
            .roll(term, &field.table().key("roll", "Dice that are thrown each time it is read"));
    }
    if !field.is_whole() {
        field.refuse::<()>(text!(
            "a whole number, or dice as in {{ roll = \"d8\" }}, since it holds dice elsewhere"
        ));
    }
    draft.roll(term, field)
}

fn word(field: &Field) -> String {
    let field = if field.has_key("word") {
        field.table().key("word", "The word that it holds")
    } else {
        field.clone()
    };
    let Some(word) = field.text() else { return String::new() };
    if !field.is_text() {
        field.refuse::<()>(text!("a word in quotes"));
    } else if let Err(mistake) = text::check_name(word.trim()) {
        field.report(mistake);
    } else if word.contains(',') {
        field.error(
            text!("this is one word, with a comma in it"),
            text!("list several as in `[\"fire\", \"cold\"]`, where the stat holds a list"),
        );
    }
    word.trim().to_owned()
}

fn words(field: &Field) -> Vec<String> {
    let items = field.items();
    items.iter().filter(|_| !is_too_long(field, items.len())).map(word).collect()
}

/// A var for each row, for each of the user's stats.
pub(super) fn declare<R: Ruleset>(roster: &Roster<R>) -> Vec<Vars> {
    let vars = |at: usize| {
        let spans = roster.rows.iter().map(|group| group.user_stats[at].span());
        spans.map(|Span { least, most }| Var::new("stat", least..=most, least)).collect()
    };
    (0..roster.rows[0].user_stats.len()).map(vars).collect()
}

impl<R: Ruleset> Fight<'_, R> {
    /// Draws a row's stats of the user's, and works out all its formulas. The game has so many
    /// stats of its `own`, which have been drawn unless they are formulas.
    pub fn work_out_stats(
        &self,
        row: usize,
        own: usize,
        get: &dyn Fn(usize) -> Num,
        set: &dyn Fn(usize, Num),
    ) {
        let group = self.roster.rows[row];
        let var = |at: usize| at.checked_sub(own).map(|at| self.user_stats[at].row(row));
        when(self.exists(row), || {
            for (at, drawn) in
                (own..).zip(&group.user_stats).filter(|&(at, _)| !group.derived.has(at))
            {
                var(at).inspect(|var| var.set(draw(drawn)));
            }
            group.derived.work_out(
                &|| self.name(who(row)),
                &|at| var(at).map_or_else(|| get(at), Var::get),
                &|at, value| var(at).map_or_else(|| set(at, value), |var| var.set(value)),
            );
        });
    }

    /// Such as `, guard 12`. Those that are the same in every trial are shown or not.
    pub(super) fn user_stat_words(&self, row: usize, are_fixed_shown: bool) -> Vec<Text> {
        let (book, group) = (&self.spec.book, self.roster.rows[row]);
        let words = |(at, term): (usize, &Term<R>)| {
            let Span { least, most } = group.user_stats[at].span();
            let amount: Text = match term.sort {
                Sort::Stat { .. } => self.user_stats[at].row(row).get().into(),
                Sort::Word => Text::name(&book.word(least)),
                Sort::List if least > 0 => {
                    Text::joined(book.list(least).iter().map(|it| Text::name(it)), "/")
                }
                _ => return None,
            };
            let words = text!("{name} {amount}", name = Text::name(&term.name), amount);
            Some(detail((are_fixed_shown || least < most).into(), words))
        };
        self.spec.user_terms().iter().enumerate().filter_map(words).collect()
    }
}

impl<R: Ruleset> Setup<R> {
    /// Such as a `resists` without the ability that reads it, or with a word mistyped.
    pub(super) fn warn_of_unread_lists(&self, tables: &[Definition]) {
        for Term { name, sort, .. } in self.user_terms() {
            let (what, is_the_games) = (self.book.term(name), R::LISTS.contains(&&**name));
            let is_read = || {
                self.book.reads(what)
                    || self.reckonings().flat_map(Reckoning::names).any(|it| it.what == what)
            };
            if *sort != Sort::List || is_the_games {
                continue;
            }
            let present = self.groups.iter().zip(tables).filter(|(group, _)| group.count() > 0);
            let given = present.map(|(_, table)| table.table.key(name.clone(), ""));
            let mut given = given.filter(Field::is_the_users);
            if is_read() {
                let said = self.book.words_said();
                given.flat_map(|list| list.items()).for_each(|item| warn_of_a_slip(&item, &said));
            } else if let Some(field) = given.next() {
                field.warn(mistake!(
                    Idle,
                    "no rule in play reads `{path}`",
                    "give someone an ability that does, as with `when = \"kind in {name}\"`",
                    path = field.path(),
                    name
                ));
            }
        }
    }
}

/// A word that no rule says is usual, as with a resistance that nothing here puts to the test.
fn warn_of_a_slip(item: &Field, said: &[String]) {
    let word = word(item);
    if let (None, Some(near)) = (text::find(&word, said), text::near_miss(&word, said)) {
        item.warn(mistake!(
            Doubtful,
            "no rule has the word `{word}`",
            "did you mean `{near}`?",
            word,
            near
        ));
    }
}

impl Drawn {
    pub fn span(&self) -> Span {
        let (least, most) = self.ends();
        Span { least, most }
    }
}

impl<R: Ruleset> Group<R> {
    /// The words that it has in the list with this name.
    pub fn list(&self, name: &str, spec: &Setup<R>) -> Vec<String> {
        let at = spec.user_terms().iter().position(|term| term.name == name);
        spec.book.list(self.user_stats[at.expect("the game has such a list")].ends().0)
    }
}

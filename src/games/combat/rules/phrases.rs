//! What a fight adds to formulas: sums over combatants, lists of words, cards and reserves.

use super::grammar::{FOR, IN, circle, known_name};
use super::names::{Sort, Symbol};
use super::scope::StepScope;
use super::steps::{Circle, Step, StepInput, StepKind, refuse};
use crate::formula::{Checked, Hand, Phrase, Phrases, Scanner};
use crate::text::{Named, named, text};

named! {
    pub enum Fold {
        Sum = "sum",
        Max = "max",
        Min = "min",
    }
}

/// What a phrase asks of the fight.
#[derive(Clone, Debug)]
pub enum Query {
    /// The `let`s of its step are the phrase's arguments. It is inside so many loops.
    Over {
        fold: Fold,
        circle: Circle,
        each: Box<Step>,
        depth: usize,
    },
    /// Whether a list has the word, which is else the phrase's argument.
    Among {
        word: Option<i32>,
        list: Symbol,
        is_denied: bool,
    },
    /// One card, or each of a hand.
    Draw {
        deck: usize,
        hand: Option<Hand>,
    },
    Reserve(usize),
    /// The game's [`super::GameRoll`].
    Roll,
}

impl Query {
    pub fn step(&self) -> Option<&Step> {
        if let Self::Over { each, .. } = self { Some(each) } else { None }
    }

    pub fn list(&self) -> Option<Symbol> {
        if let Self::Among { list, .. } = self { Some(*list) } else { None }
    }

    pub fn follows_others(&self) -> bool {
        matches!(self, Self::Over { .. } | Self::Draw { .. } | Self::Reserve(_))
    }
}

/// In one draw.
const MOST_CARDS: usize = 20;

/// A query, whether it throws, and its arguments.
type Found = Option<(Query, bool, Option<Vec<String>>)>;

impl Phrases for StepScope<'_> {
    fn read(&self, scanner: &mut Scanner, named: &[String]) -> Checked<Option<Phrase>> {
        let start = scanner.at;
        let mut found = self.among(scanner, named)?;
        if found.is_none() {
            scanner.at = start;
            found = self.worded(scanner, named)?;
        }
        Ok(found.map(|(query, throws, names)| {
            let mut queries = self.queries.borrow_mut();
            let hand = if let Query::Draw { hand, .. } = query { hand } else { None };
            queries.push(query);
            Phrase { key: queries.len() - 1, throws, names, hand }
        }))
    }
}

impl StepScope<'_> {
    /// As in `kind in immune`. It also notes each quoted word that it sees.
    fn among(&self, scanner: &mut Scanner, named: &[String]) -> Checked<Found> {
        let (symbols, start) = (self.symbols, scanner.at);
        let word = scanner.quoted()?.map(|word| symbols.word(word));
        if word.is_none() && scanner.is_at_name() {
            scanner.at = scanner.names()?[0].1;
        }
        let (place, is_denied) = (start..scanner.at, scanner.next(&["not", "не"]));
        let is_a_step = |mut ahead: Scanner| ahead.next(&["=", "+=", "-="]);
        if place.is_empty() || !scanner.next(IN) || is_a_step(*scanner) {
            return Ok(None);
        }
        let lists = self.names(&|sort| sort == Sort::List);
        let texts: Vec<&str> = lists.iter().map(|(text, _)| &**text).collect();
        let list =
            known_name(scanner, &texts, text!("unknown list"), symbols).map_err(|placed| {
                let remedy =
                    text!("a list of words is a stat whose default is one, as in `tags = []`");
                placed.mistake.also(remedy).under(&placed.at)
            })?;
        let mut names = Vec::new();
        if word.is_none() {
            let operands = self.operands().into_iter().map(|(name, _)| name);
            let known: Vec<String> = named.iter().rev().cloned().chain(operands).collect();
            let mut subject = Scanner { at: start, ..*scanner };
            names.push(
                known[known_name(&mut subject, &known, text!("unknown name"), symbols)?].clone(),
            );
        }
        Ok(Some((Query::Among { word, list: lists[list].1, is_denied }, false, Some(names))))
    }

    fn worded(&self, scanner: &mut Scanner, named: &[String]) -> Checked<Found> {
        let (symbols, start) = (self.symbols, scanner.at);
        let word = scanner.word();
        let says = |name: &str| crate::text::find(word, [name]).is_some();
        if says("reserve") && scanner.take(&["."]) {
            let is_defined = self.find_let(word).is_some() || named.iter().any(|name| says(name));
            return Ok(match is_defined {
                true => None,
                false => {
                    let preset =
                        known_name(scanner, &symbols.presets, text!("unknown preset"), symbols)?;
                    Some((Query::Reserve(preset), false, Some(Vec::new())))
                }
            });
        }
        if !scanner.next(&["("]) {
            return Ok(None);
        }
        if let Some(&fold) = Fold::ALL.iter().find(|fold| says(fold.name())) {
            return self.over(fold, scanner, named);
        }
        if says("draw") {
            self.draw(scanner, start)
        } else {
            let is_it = symbols.game_roll.is_some_and(|roll| says(roll.name));
            Ok(is_it.then_some((Query::Roll, true, None)))
        }
    }

    /// After the bracket of `sum(f for t in WHO)`.
    fn over(&self, fold: Fold, scanner: &mut Scanner, named: &[String]) -> Checked<Found> {
        let Some((end, mut clause)) = loop_clause(*scanner) else { return Ok(None) };
        let start = clause.skip_spaces();
        let member = self.new_name(&mut clause)?;
        let mut inner = self.in_loop(member, start..clause.at)?;
        let circle = circle(&mut clause, self.symbols)?;
        if !clause.next(&[")"]) {
            let remedy = text!("write it as in `sum(t.hp for t in allies)`");
            return refuse(clause.upcoming(), text!("the bracket should close here"), remedy);
        }
        inner.may_draw = false;
        inner.lets.extend(named.iter().map(|name| (name.clone(), 0)));
        (0..).zip(&mut inner.lets).for_each(|(index, (_, at))| *at = index);
        let mut within = Scanner { text: &scanner.text[..end], at: scanner.at };
        let mut each = inner.formula(&mut within)?;
        if within.skip_spaces() < end {
            let remedy = text!("write it as in `sum(t.hp for t in allies)`");
            return refuse(within.upcoming(), text!("`for` should come here"), remedy);
        }
        let mut names = Vec::new();
        for operand in &mut each.operands {
            if let StepInput::Let(index) = operand {
                names.push(inner.lets[*index].0.clone());
                *index = names.len() - 1;
            }
        }
        *scanner = clause;
        let (throws, depth) = (each.throws(self.symbols), self.members.len());
        let each = Step::of(StepKind::Give, each).into();
        Ok(Some((Query::Over { fold, circle, each, depth }, throws, Some(names))))
    }

    /// After the bracket of `draw(DECK)` or `draw(2, DECK)`. Cards that are listed are no phrase.
    fn draw(&self, scanner: &mut Scanner, start: usize) -> Checked<Found> {
        let (from, depth) = (scanner.skip_spaces(), std::cell::Cell::new(0));
        let is_of_the_number = |letter| {
            depth.set(
                depth.get() + i32::from("([".contains(letter)) - i32::from(")]".contains(letter)),
            );
            depth.get() > 0 || depth.get() == 0 && letter != ','
        };
        let number = scanner.take_while(&is_of_the_number).trim();
        let number = if scanner.take(&[","]) { Some(number) } else { None };
        scanner.at = if number.is_some() { scanner.skip_spaces() } else { from };
        if !scanner.is_at_name() {
            return Ok(None);
        }
        let decks: Vec<&str> = self.symbols.decks.iter().map(|deck| &*deck.name).collect();
        let deck = known_name(scanner, &decks, text!("unknown deck"), self.symbols)?;
        let cards = number
            .map(|number| number.parse().ok().filter(|cards| (1..=MOST_CARDS).contains(cards)));
        if !scanner.next(&[")"]) || cards == Some(None) {
            let cause = text!(
                "a fight draws 1 to {most} cards at once, by a written number",
                most = MOST_CARDS
            );
            return refuse(
                start..scanner.at,
                cause,
                text!("write it as in `draw(fate)` or `draw(2, fate)`"),
            );
        } else if !self.may_draw {
            let remedy = text!("draw it in a step of its own, as in `let card = draw(fate)`");
            return refuse(start..scanner.at, text!("a card can't be drawn here"), remedy);
        }
        let has_symbols = !self.symbols.decks[deck].symbols.is_empty();
        let hand =
            cards.flatten().or(has_symbols.then_some(1)).map(|cards| Hand { cards, has_symbols });
        Ok(Some((Query::Draw { deck, hand }, true, Some(Vec::new()))))
    }
}

/// Where a `for` comes before these brackets end, and what follows it.
fn loop_clause(mut scanner: Scanner) -> Option<(usize, Scanner)> {
    let mut depth = 0;
    while depth >= 0 {
        let end = scanner.skip_spaces();
        let mut clause = scanner;
        if depth == 0 && clause.next(FOR) && clause.rest().starts_with(char::is_whitespace) {
            let mut name = clause;
            name.skip_spaces();
            if name.is_at_name() {
                return Some((end, clause));
            }
        }
        if scanner.quoted().ok()?.is_none() && scanner.word().is_empty() {
            let letter = scanner.rest().chars().next()?;
            depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
            scanner.at += letter.len_utf8();
        }
    }
    None
}

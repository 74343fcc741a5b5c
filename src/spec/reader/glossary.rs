//! Reads what a spec defines for its formulas: `[dice]`, `[functions]` and `[decks]`.

use std::sync::Arc;

use super::{Field, Reader};
use crate::formula::{Card, Deck, Dialect, FormulaGraph, Glossary, SymbolCounts, UserFunction};
use crate::text::{self, mistake, text};

const FACES: usize = 1000;
const FACE: i32 = 1_000_000;
const CARDS: i32 = 10_000;
const COUNT: &str = "count";

impl<'a> Reader<'a> {
    pub fn dialect(&self) -> Dialect {
        self.key("dialect", "Whose readings settle the notation that dice bots disagree on")
            .choice_or(Dialect::Strict)
    }

    /// The top level's `dialect`, `[dice]` and `[functions]`.
    pub fn custom_dice(&self) -> Glossary {
        let mut glossary = Glossary::from(self.dialect());
        let dice = self.named_tables("dice", "Dice with their own faces, thrown as 2d[NAME]");
        dice.iter().for_each(|(name, die)| read_die(name, die, &mut glossary.graph));
        Glossary { functions: self.functions(), ..glossary }
    }

    /// Each `[decks.NAME]`, with its table. A deck that is wrong may have no cards.
    pub fn decks(&self) -> Vec<(Deck, Self)> {
        let decks = self.named_tables("decks", "Cards that are drawn, and not put back");
        let deck = |(name, table): (&str, Self)| {
            (Deck { name: name.to_owned(), cards: read_cards(&table) }, table)
        };
        decks.into_iter().map(deck).collect()
    }

    fn functions(&self) -> Vec<Arc<UserFunction>> {
        let table = self.table("functions", "Formulas with a name, called as in save(dex, 13)");
        let mut functions: Vec<(Arc<UserFunction>, usize)> = Vec::new();
        for (heading, field) in table.entries("A formula, under a key such as \"save(bonus, dc)\"")
        {
            let read = field.text().map(|body| UserFunction::new(heading, body));
            let Some(function) = read.and_then(|read| read.map_err(|it| field.report_key(it)).ok())
            else {
                continue;
            };
            let (name, source) = (function.name(), field.at().source);
            // A file's function replaces that of a file which it includes.
            if let Some(at) = self.spelling().find(name, functions.iter().map(|it| it.0.name()))
                && functions.remove(at).1 == source
            {
                let twice = mistake!(Repeated, "two functions are named `{name}`", name);
                field.report_key(twice.help(text!("rename it")));
            }
            functions.push((function.into(), source));
        }
        functions.into_iter().map(|(function, _)| function).collect()
    }
}

fn number(field: &Field) -> i32 {
    field.whole(-FACE..=FACE).unwrap_or(0)
}

fn symbols<'a>(entries: impl IntoIterator<Item = (&'a str, Field<'a>)>) -> SymbolCounts {
    entries.into_iter().map(|(symbol, amount)| (symbol.to_owned(), number(&amount))).collect()
}

fn read_die(name: &str, die: &Reader, graph: &mut FormulaGraph) {
    let field = die.key("faces", "Each face: a number, or its symbols, such as { success = 1 }");
    let field = field.required("[0, 0, 1, 2]");
    let faces = field.items();
    if field.is_present() && !(1..=FACES).contains(&faces.len()) {
        field.error(
            text!("a die must have 1 to {faces} faces", faces = FACES),
            text!("list each face once"),
        );
    }
    if faces.iter().any(Field::is_table) {
        let shown = |face: &Field<'_>| {
            symbols(face.table().entries("How many of this symbol the face shows"))
        };
        graph.symbol_die(name, &faces.iter().map(shown).collect::<Vec<_>>());
    } else if !faces.is_empty() {
        graph.numbered_die(name, &faces.iter().map(number).collect::<Vec<_>>());
    }
}

fn read_cards(deck: &Reader) -> Vec<(Card, i32)> {
    let about =
        "A list of numbers, a count for each number, or a list such as [{ count = 24, land = 1 }]";
    let field = deck.key("cards", about).required("[0, 0, 1, 2]");
    let mut cards = indexmap::IndexMap::<Card, i32, rustc_hash::FxBuildHasher>::default();
    let mut add = |card, count: i32| {
        let known = cards.entry(card).or_default();
        *known = known.saturating_add(count);
    };
    if field.is_table() {
        for (key, count) in field.table().entries("How many cards show this number") {
            let face = text::whole(key).ok().filter(|face| face.abs() <= i128::from(FACE));
            if face.is_none() && count.is_present() {
                count.report_key(mistake!(
                    BadValue,
                    "`{key}` is no whole number within {most} of zero",
                    "give each number its count, as in `{{ 0 = 2, 1 = 3 }}`, or list cards with symbols, as in `[{{ count = 24, land = 1 }}]`",
                    key,
                    most = FACE
                ));
            }
            add(Card::Number(face.unwrap_or(0) as i32), count.whole(0..=CARDS).unwrap_or(1));
        }
    }
    let listed = if field.is_table() && field.is_present() { Vec::new() } else { field.items() };
    let has_symbols = listed.iter().any(Field::is_table);
    for card in listed {
        if !has_symbols {
            add(Card::Number(number(&card)), 1);
            continue;
        }
        let table = card.table();
        let count = table.key(COUNT, "How many such cards there are").whole_or(1, 0..=CARDS);
        let mut entries = table.entries("How many of this symbol the card shows");
        entries.retain(|(symbol, _)| text::fold(symbol) != COUNT);
        add(Card::Symbols(symbols(entries)), count);
    }
    let size = cards.values().fold(0, |size: i32, &count| size.saturating_add(count));
    if field.is_present() && !((1..=CARDS).contains(&size) && cards.len() <= FACES) {
        field.report(mistake!(
            BadValue,
            "a deck must have 1 to {cards} cards, of no more than {kinds} kinds",
            "check its counts",
            cards = CARDS,
            kinds = FACES
        ));
        cards.clear();
    }
    cards.into_iter().collect()
}

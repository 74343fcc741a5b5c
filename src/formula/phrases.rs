//! What a game's rules add to formulas: phrases that they work out themselves, words, and loops.

use super::checker::{Made, TypeChecker, Typed};
use super::graph::{FormulaOp, Id};
use super::parse::Parser;
use super::scan::Scanner;
use super::tree::{Checked, Expr, Form};
use super::{Formula, FormulaGraph, FormulaValue, Output, SymbolCounts};
use crate::program::Span;
use crate::text::{Mistake, mistake};

/// The reader of phrases such as `sum(t.hp for t in foes)`.
pub trait Phrases {
    /// Takes one, if a value that begins here is one. `named` are the formula's own values.
    fn read(&self, scanner: &mut Scanner, named: &[String]) -> Checked<Option<Phrase>>;
}

pub struct Phrase {
    /// What the rules know it by.
    pub key: usize,
    pub throws: bool,
    /// The names whose values it needs. With none, it is a call, whose `(` has been taken.
    pub names: Option<Vec<String>>,
    /// It is a pool of cards, each of which is asked for in turn.
    pub hand: Option<Hand>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hand {
    pub cards: usize,
    /// Each comes to one of [`FormulaGraph::symbol_card`].
    pub has_symbols: bool,
}

/// All that a number can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extent {
    pub span: Span,
    pub per_unit: i32,
    /// It is an index among the graph's words.
    pub is_word: bool,
}

/// A phrase, as it is checked.
pub struct Asking<'a> {
    pub key: usize,
    pub arguments: &'a [Extent],
    /// An `if`, an `and` or an `or` may have no use for it.
    pub may_be_skipped: bool,
    pub at: super::tree::Bytes,
}

/// Gives what a phrase can come to.
pub type Asker<'a> = &'a dyn Fn(Asking) -> Checked<Extent>;

impl From<Span> for Extent {
    fn from(span: Span) -> Self {
        Self { span, per_unit: 1, is_word: false }
    }
}

impl Parser<'_> {
    pub(super) fn phrase(&mut self, start: usize) -> Checked<Option<Expr>> {
        let mut ahead = self.scanner;
        let read = self.phrases.map(|phrases| phrases.read(&mut ahead, &self.locals));
        let Some(Phrase { key, throws, names, hand }) = read.transpose()?.flatten() else {
            return Ok(None);
        };
        self.scanner = ahead;
        let arguments = match names {
            None => self.list(")")?,
            Some(names) => {
                let forms: Vec<Form> = names.iter().map(|name| self.resolved(name)).collect();
                forms.into_iter().map(|form| self.since(start, form)).collect()
            }
        };
        let phrase = self.since(start, Form::Phrase { key, throws, arguments, hand });
        Ok(Some(phrase))
    }

    fn resolved(&mut self, name: &str) -> Form {
        let known = self.vocabulary.names.iter().position(|known| *known == name);
        match self.locals.iter().rposition(|local| local == name) {
            Some(local) => Form::Local(local),
            None => self.named(known.expect("a phrase asks only for names that exist")),
        }
    }
}

impl FormulaGraph {
    /// As [`Self::add`], for a formula that may have phrases.
    pub fn add_asking(
        &mut self,
        formula: &Formula,
        names: &[FormulaValue],
        asker: Asker,
    ) -> Checked<FormulaValue> {
        let mut checker = TypeChecker::new(self, &formula.text, names);
        checker.asker = Some(asker);
        checker.typed(&formula.root).map(FormulaValue)
    }

    /// Numbers all the words that the rules have, before any formula is added.
    pub fn know_words(&mut self, words: &[String]) {
        self.words = words.to_vec();
    }

    /// Gives a card with these symbols its number, and says how a trace shows it.
    pub fn symbol_card(&mut self, symbols: &SymbolCounts) -> (i32, String) {
        let face = self.symbol_face(symbols);
        (face, self.graph.symbol_faces[face as usize].clone())
    }

    /// A named value as a number, which the rules keep from then on.
    pub fn stored(&mut self, value: &FormulaValue) -> Result<Output, Mistake> {
        let root = Expr { form: Form::Number(0.0), at: 0..0 };
        let unwritten = Formula { text: String::new(), names: Vec::new(), root };
        self.number(&unwritten, value).map_err(|placed| placed.mistake)
    }

    /// A number as the word that it stands for.
    pub fn word(&mut self, index: &FormulaValue) -> FormulaValue {
        let id = TypeChecker::new(self, "", &[]).whole(index.0.clone()).expect("it is whole");
        FormulaValue(Typed::Words(id, (0..self.words.len()).collect()))
    }

    /// What is added from now on is played anew for each pass of a loop, and takes earlier dice as
    /// they fell. It gives what [`Self::end_loop`] needs.
    pub fn begin_loop(&mut self) -> usize {
        std::mem::replace(&mut self.loop_start, self.graph.nodes.len())
    }

    pub fn end_loop(&mut self, outer: usize) {
        self.loop_start = outer;
    }

    /// An earlier value, for a loop that has begun.
    pub fn for_the_loop(&mut self, value: &FormulaValue) -> FormulaValue {
        let mut value = value.clone();
        if let Typed::Number(id, _) | Typed::Truth(id) | Typed::Words(id, _) = &mut value.0
            && self.graph.nodes[*id].dice.is_some()
        {
            *id = self.given(FormulaOp::Settled, vec![*id], self.graph.nodes[*id].span);
        }
        value
    }
}

impl TypeChecker<'_> {
    pub(super) fn phrase(
        &mut self,
        key: usize,
        throws: bool,
        given: &[Expr],
        hand: Option<Hand>,
    ) -> Checked<Typed> {
        let Some(Hand { cards, has_symbols }) = hand else { return self.asked(key, throws, given) };
        let mut faces = Vec::new();
        for _ in 0..cards {
            let card = self.asked(key, throws, given).and_then(|card| self.whole(card))?;
            faces.push(self.fresh(1, &|_| Ok(card))?);
        }
        let ends = self.ends(faces[0]);
        Ok(Typed::Pool {
            id: self.pool(FormulaOp::Group, &faces, &ends, cards as i64)?,
            has_symbols,
        })
    }

    fn asked(&mut self, key: usize, throws: bool, given: &[Expr]) -> Checked<Typed> {
        let (mut ids, mut arguments, each) = (Vec::new(), Vec::new(), self.each.take());
        for argument in given {
            let (id, per_unit, is_word) = match self.typed(argument)? {
                Typed::Words(id, _) => (id, 1, true),
                typed => self.amount(typed).map(|(id, unit)| (id, unit, false))?,
            };
            arguments.push(Extent { span: self.node(id).span, per_unit, is_word });
            ids.push(id);
        }
        self.each = each;
        if self.is_repeated && (throws || ids.iter().any(|&id| self.node(id).dice.is_some())) {
            return self.refuse(mistake!(
                BadValue,
                "this can't be thrown anew inside a formula",
                "give each throw a step of its own"
            ));
        }
        let (may_be_skipped, at) = (self.may_be_skipped, self.at.clone());
        let asker = self.asker.expect("a formula with phrases is added with their asker");
        let Extent { span, per_unit, .. } =
            asker(Asking { key, arguments: &arguments, may_be_skipped, at })?;
        let op = FormulaOp::Phrase { key, arguments: arguments.into(), per_unit };
        let id = self.shared.given(op, ids, span);
        self.shared.unplayed.push(id);
        Ok(Typed::Number(id, per_unit))
    }

    /// Keeps a new node of a loop's body apart from the dice that were thrown before the loop.
    pub(super) fn apart_from_earlier_dice(&mut self, id: Id) -> Made {
        let (node, start) = (self.node(id), self.shared.loop_start);
        match node.dice {
            Some((first, last)) if first < start && last >= start => self.refuse(mistake!(
                BadValue,
                "a pool that was named before a loop can't be thrown with the loop's own dice",
                "name it inside the loop, or name what you need of it before the loop"
            )),
            Some((first, _)) if first < start && node.op.is_number() => {
                let span = node.span;
                Ok(self.shared.given(FormulaOp::Settled, vec![id], span))
            }
            _ => Ok(id),
        }
    }
}

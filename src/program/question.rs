//! Asking best play for a player's decision.

use std::sync::Arc;

use super::chance::ask;
use super::{Flag, Num, Op, Ref, Span};
use crate::text::Text;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Question {
    /// Its column in `policy.csv`. No two questions of a game share a name.
    pub name: String,
    /// Who decides, where there could be doubt.
    pub whose: Option<Text>,
    /// What sets its advice off from that of the question before, such as ", ".
    pub joiner: &'static str,
    pub options: Vec<Answer>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Answer {
    /// As `policy.csv` has it.
    pub name: String,
    /// As a report tells it to a player.
    pub advice: Text,
    /// It is to do nothing, which is said only if there is nothing else to say.
    pub is_idle: bool,
}

impl Question {
    pub fn among(
        topic: &str,
        whose: Option<Text>,
        joiner: &'static str,
        options: Vec<Answer>,
    ) -> Self {
        let name = whose
            .as_ref()
            .map_or(topic.to_owned(), |whose| format!("{topic} ({})", whose.english()));
        Self { name, whose, joiner, options }
    }
}

impl Answer {
    pub fn of(advice: Text) -> Self {
        Self { name: advice.english(), advice, is_idle: false }
    }
}

/// The index of the option that best play takes among the `open` ones, of which there is one
/// at least. A step asks before it rolls anything, since a player can't see future rolls.
/// Of equally good options the first is taken.
pub fn choose(question: Question, open: &[Flag]) -> Num {
    let open: Vec<Ref> = open.iter().map(|open| open.0).collect();
    let span = Span { least: 0, most: question.options.len() as i32 - 1 };
    ask(Op::Choose(Arc::new(question)), open, span)
}

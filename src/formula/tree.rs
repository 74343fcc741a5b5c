//! A formula as it was written, with the place of each part.

use std::ops::Range;
use std::sync::Arc;

use super::{Comparison, UserFunction};
use crate::text::{Mistake, named};

/// Bytes of a formula's text.
pub type Bytes = Range<usize>;

/// A mistake, and where in its formula the caret goes.
#[derive(Clone, Debug, PartialEq)]
pub struct FormulaMistake {
    pub at: Bytes,
    pub mistake: Mistake,
}

pub type Checked<T> = Result<T, FormulaMistake>;

impl Mistake {
    /// With its caret under this part of a formula.
    pub fn under(self, at: &Bytes) -> FormulaMistake {
        FormulaMistake { at: at.clone(), mistake: self }
    }
}

named! {
    /// Whose readings settle the notation that dice bots disagree on.
    pub enum Dialect {
        Strict = "strict",
        Roll20 = "roll20",
        Foundry = "foundry",
    }
}

named! {
    pub enum Function {
        Abs = "abs",
        Min = "min",
        Max = "max",
        Floor = "floor",
        Ceil = "ceil",
        Round = "round",
        Count = "count",
        Highest = "highest",
        Lowest = "lowest",
        Sets = "sets",
        LargestSet = "largest_set",
        LongestRun = "longest_run",
        Join = "join",
        Reroll = "reroll",
        Cancel = "cancel",
        Beats = "beats",
        Repeat = "repeat",
        Tries = "tries",
        Chance = "chance",
        Pool = "pool",
        Keep = "keep",
        KeepLowest = "keep_lowest",
        Nth = "nth",
        /// Its one argument names the throw for the condition.
        Until = "until",
        /// As `until`.
        While = "while",
        /// It is parsed into [`Form::Draw`].
        Draw = "draw",
    }
}

impl Function {
    /// The fewest and the most arguments, and an example of it.
    pub fn usage(self) -> (usize, usize, &'static str) {
        match self {
            Self::Abs => (1, 1, "abs(a - b)"),
            Self::Min => (2, usize::MAX, "min(a, b)"),
            Self::Max => (2, usize::MAX, "max(a, b)"),
            Self::Floor => (1, 1, "floor(a / 2)"),
            Self::Ceil => (1, 1, "ceil(a / 2)"),
            Self::Round => (1, 1, "round(a / 2)"),
            Self::Count => (1, 1, "count(5d10 >= 8)"),
            Self::Highest => (1, 2, "highest(4d6, 3)"),
            Self::Lowest => (1, 2, "lowest(4d6, 3)"),
            Self::Sets => (1, 1, "sets(6d10)"),
            Self::LargestSet => (1, 1, "largest_set(5d6)"),
            Self::LongestRun => (1, 1, "longest_run(5d6)"),
            Self::Join => (2, usize::MAX, "join(2d6, d8)"),
            Self::Reroll => (1, 1, "reroll(3d6 <= 2)"),
            Self::Cancel => (2, 2, "cancel(4d6, 2d6)"),
            Self::Beats => (2, 2, "beats(3d6, 2d6)"),
            Self::Repeat => (2, 2, "repeat(3, 2d20kh)"),
            Self::Chance => (1, 1, "chance(33%)"),
            Self::Pool => (2, 2, "pool(3, 2d6)"),
            Self::Keep => (2, 2, "keep(4d6, 3)"),
            Self::KeepLowest => (2, 2, "keep_lowest(4d6, 3)"),
            Self::Nth => (2, 2, "nth(4d6, 2)"),
            Self::Until => (2, 2, "until(r = 3d6, r >= 8)"),
            Self::While => (2, 2, "while(r = d4, r == 4)"),
            Self::Draw => (1, 2, "draw(7, [1:24, 0:36])"),
            Self::Tries => (3, 3, "tries(10, d6, 5)"),
        }
    }

    pub fn is_arithmetic(self) -> bool {
        self <= Self::Round
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub form: Form,
    pub at: Bytes,
}

/// Runs of one operator are lists, so that only brackets make a tree deep.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Number(f64),
    Word(String),
    /// An index among the names that the formula uses.
    Name(usize),
    /// An index among the values that are named at this point, from the outermost.
    Local(usize),
    Let(Vec<(String, Expr)>, Box<Expr>),
    Negated(Box<Expr>),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    /// A sum or a product.
    Arithmetic(Box<Expr>, Vec<(Sign, Expr)>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    If(Vec<(Expr, Expr)>, Box<Expr>),
    Call(Function, Vec<Expr>),
    Dice(Box<Expr>, Box<Faces>, Box<Modifiers>),
    Group(Vec<Expr>, Box<Modifiers>),
    /// Any pool, with keeps and a count.
    Modified(Box<Expr>, Box<Modifiers>),
    Symbol(Box<Expr>, String),
    Applied(Box<Applied>),
    /// So many cards.
    Draw(Box<Expr>, Box<Faces>),
    /// Formulas that are set side by side. Only `Let` encloses it.
    Sides(Vec<Expr>),
    /// One of the rules' [`super::Phrases`].
    Phrase {
        key: usize,
        throws: bool,
        arguments: Vec<Expr>,
        hand: Option<super::Hand>,
    },
}

/// A call of one of the user's functions. Its body names the arguments after the caller's values.
#[derive(Clone, Debug, PartialEq)]
pub struct Applied {
    pub parameters: Vec<String>,
    pub arguments: Vec<Expr>,
    pub body: Expr,
    /// Whose text the body's places are in, unless it is the caller's.
    pub source: Option<Arc<UserFunction>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
    Times,
    Over,
    /// A `/` that keeps its fraction.
    Ratio,
    Remainder,
    Power,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Faces {
    Sides(Expr),
    Listed(Vec<FaceRun>),
    Named(String),
}

/// As in `3`, `3..6` or `3:2`.
#[derive(Clone, Debug, PartialEq)]
pub struct FaceRun {
    pub first: Expr,
    pub last: Option<Expr>,
    pub count: Option<Expr>,
}

/// What a die's face is compared with.
pub type Test = (Comparison, Expr);

/// In the order in which they apply.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Modifiers {
    /// A die is thrown again if any of them fits.
    pub rerolls: Vec<Test>,
    pub rerolls_again: bool,
    /// With no test, the top face explodes.
    pub explosion: Option<(Explosion, Option<Test>)>,
    /// The most dice that one can add.
    pub cap: Option<Expr>,
    pub least: Option<Expr>,
    pub most: Option<Expr>,
    pub keeps: Vec<(Keep, Expr)>,
    pub counted: Option<Test>,
    /// Where that is written.
    pub counted_at: Bytes,
    pub deducted: Option<Test>,
}

impl Faces {
    pub fn read_a_name(&self) -> bool {
        matches!(self, Self::Named(_)) || self.numbers().into_iter().any(Expr::reads_a_name)
    }

    fn numbers(&self) -> Vec<&Expr> {
        match self {
            Self::Sides(sides) => vec![sides],
            Self::Listed(runs) => {
                let each = runs
                    .iter()
                    .map(|run| [Some(&run.first), run.last.as_ref(), run.count.as_ref()]);
                each.flatten().flatten().collect()
            }
            Self::Named(_) => Vec::new(),
        }
    }
}

impl Modifiers {
    pub fn keep_one(&self) -> bool {
        matches!(&self.keeps[..], [(keep, one)] if !keep.drops && one.form == Form::Number(1.0))
    }

    pub fn read_a_name(&self) -> bool {
        self.numbers().any(Expr::reads_a_name)
    }

    /// Those that can change the range of a die, or of what is counted.
    fn numbers(&self) -> impl Iterator<Item = &Expr> {
        let tests = self.counted.iter().chain(&self.deducted).map(|(_, face)| face);
        let keeps = self.keeps.iter().map(|(_, number)| number);
        self.least.iter().chain(&self.most).chain(&self.cap).chain(keeps).chain(tests)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Explosion {
    /// What is added goes into the same die.
    pub compounds: bool,
    /// Each added die counts one less.
    pub penetrates: bool,
    pub is_once: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Keep {
    pub drops: bool,
    pub highest: bool,
}

impl Form {
    /// It is a pool that always has one die, so that to count it is to test it.
    pub fn is_one_die(&self) -> bool {
        let (is_one, modifiers) = match self {
            Self::Dice(count, _, modifiers) => {
                let adds_dice = modifiers.explosion.as_ref().is_some_and(|(how, _)| !how.compounds);
                (count.form == Self::Number(1.0) && !adds_dice, modifiers)
            }
            Self::Group(members, modifiers) => (members.len() == 1, modifiers),
            Self::Modified(_, modifiers) => (false, modifiers),
            _ => return false,
        };
        is_one || modifiers.keep_one()
    }

    pub fn keeps_a_fraction(&self) -> bool {
        matches!(self, Self::Arithmetic(_, rest) if rest.iter().any(|(sign, _)| *sign == Sign::Ratio))
    }
}

impl Expr {
    pub fn has_dice(&self) -> bool {
        let throws = |form: &Form| {
            matches!(form, Form::Dice(..) | Form::Group(..) | Form::Call(Function::Chance, _))
                || matches!(form, Form::Draw(..) | Form::Phrase { throws: true, .. })
        };
        self.find(&throws).is_some()
    }

    /// It is dice that are added up, with or without arithmetic.
    pub fn is_written_dice(&self) -> bool {
        match &self.form {
            Form::Dice(.., modifiers) | Form::Group(_, modifiers) => modifiers.counted.is_none(),
            Form::Draw(..) => true,
            Form::Arithmetic(..) => self.parts().into_iter().any(Self::is_written_dice),
            _ => false,
        }
    }

    /// What it adds or takes away. Anything but a sum is one such part.
    pub fn summands(&self) -> Vec<(Sign, &Self)> {
        match &self.form {
            Form::Arithmetic(first, rest) if matches!(rest[0].0, Sign::Plus | Sign::Minus) => {
                [(Sign::Plus, &**first)]
                    .into_iter()
                    .chain(rest.iter().map(|(sign, part)| (*sign, part)))
                    .collect()
            }
            _ => vec![(Sign::Plus, self)],
        }
    }

    /// Its parts, leaving out those of dice.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.form {
            Form::Let(named, body) => {
                named.iter().map(|naming| &naming.1).chain([&**body]).collect()
            }
            Form::Negated(one) | Form::Not(one) | Form::Symbol(one, _) | Form::Modified(one, _) => {
                vec![one]
            }
            Form::All(all) | Form::Any(all) | Form::Sides(all) | Form::Call(_, all) => {
                all.iter().collect()
            }
            Form::Phrase { arguments, .. } => arguments.iter().collect(),
            Form::Applied(call) => call.arguments.iter().chain([&call.body]).collect(),
            Form::Arithmetic(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|step| &step.1)).collect()
            }
            Form::Compare(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|step| &step.1)).collect()
            }
            Form::If(cases, other) => {
                cases.iter().flat_map(|(test, value)| [test, value]).chain([&**other]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether its range can depend on a name, and so differ between cells or combatants.
    pub fn reads_a_name(&self) -> bool {
        self.reads(&|_| true)
    }

    /// The same for the names that `count`.
    pub fn reads(&self, counts: &dyn Fn(&Form) -> bool) -> bool {
        let reads = |part: &Self| part.reads(counts);
        let listed = |faces: &Faces| {
            matches!(faces, Faces::Named(_)) || faces.numbers().into_iter().any(reads)
        };
        self.find(&|form| match form {
            Form::Dice(count, faces, modifiers) => {
                reads(count) || listed(faces) || modifiers.numbers().any(reads)
            }
            Form::Draw(count, cards) => reads(count) || listed(cards),
            Form::Group(members, modifiers) => members.iter().chain(modifiers.numbers()).any(reads),
            Form::Name(_) | Form::Local(_) | Form::Phrase { .. } => counts(form),
            _ => false,
        })
        .is_some()
    }

    /// The first part, or the whole, that is `wanted`. A call stands for the parts of a body that
    /// is written elsewhere.
    pub fn find(&self, wanted: &dyn Fn(&Form) -> bool) -> Option<&Self> {
        let inner = || self.parts().into_iter().find_map(|part| part.find(wanted));
        let is_elsewhere = matches!(&self.form, Form::Applied(call) if call.source.is_some());
        let inner = || inner().map(|part| if is_elsewhere { self } else { part });
        wanted(&self.form).then_some(self).or_else(inner)
    }
}

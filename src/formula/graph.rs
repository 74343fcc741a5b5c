//! Checked formulas as a graph of whole numbers and pools. A node's arguments come before it.

use std::sync::Arc;

use super::tree::{Explosion, Keep};
use super::{Comparison, Extent};
use crate::program::Span;

pub type Id = usize;

/// The comments list each operation's arguments. A condition is 1 or 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FormulaOp {
    Const(i32),
    /// A number that the rules supply.
    Input,
    /// One that they work out from these.
    Phrase {
        key: usize,
        arguments: Arc<[Extent]>,
        per_unit: i32,
    },
    /// A number from before a loop, whose dice the loop takes as they fell.
    Settled,
    /// The die that an `Each` is asked about.
    Face,
    Binary(Binary),
    /// Condition, value if true, value if false.
    Select,
    /// An index in this table.
    Table(Arc<[i32]>),

    /// A number for each die of a pool, worked out at this node. Its arguments are all that
    /// it needs besides the face, so a walk over arguments never goes inside.
    Each(Id),
    /// The same for a number that is thrown anew each time, with the dice from `first` on.
    Fresh {
        root: Id,
        first: Id,
    },

    /// A pool: see [`Die`].
    Dice(Box<Recipe>),
    /// A pool with a die for each `Fresh`.
    Group,
    /// Count, `Fresh`: a pool with so many of those.
    Several,
    /// A pool that only `Draw` reads.
    Deck(Arc<Cards>),
    /// Count, `Deck`, and the last `Until` that drew from it, if any.
    Draw,
    /// A condition, and all that must be known before it. The dice from `first` on are thrown
    /// anew until it holds. Its own value is 1.
    Until {
        first: Id,
    },
    /// `Until`, and a number as that left it.
    Last,
    /// The same for a pool.
    LastPool,
    /// Pool, number.
    Keep(Keep),
    Join,
    Cancel,
    /// Pool, `Each`.
    Reroll,

    /// Pool, `Each`.
    Total,
    Sets,
    LargestSet,
    LongestRun,
    Beats,
    /// Times, `Fresh`.
    Repeat,
    /// Goal, most, `Fresh`.
    Tries,
    /// A `Fresh` that gives twice a throw, and 1 more if it calls for another.
    While {
        depth: i32,
    },
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Cards {
    /// Each face with its count, rising.
    pub kinds: Vec<(i32, i32)>,
    pub has_symbols: bool,
}

/// Where a trace marks the dice that a `Total` counts.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub enum Marks {
    #[default]
    None,
    /// On its pool's own line.
    InPlace,
    Apart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    /// Rounds down. The divisor's span doesn't hold 0.
    Div,
    /// It is never negative. The divisor is as for `Div`.
    Rem,
    /// The exponent is from 0 to 31.
    Pow,
    Min,
    Max,
    And,
    Or,
    Compare(Comparison),
}

impl Binary {
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => (a * b.signum()).div_euclid(b.abs()),
            Self::Rem => a.rem_euclid(b),
            Self::Pow => a.saturating_pow(b.clamp(0, u32::MAX.into()) as u32),
            Self::Min | Self::And => a.min(b),
            Self::Max | Self::Or => a.max(b),
            Self::Compare(comparison) => comparison.holds(a, b).into(),
        }
    }
}

impl FormulaOp {
    /// It makes a number of numbers, and throws nothing.
    pub fn is_arithmetic(&self) -> bool {
        matches!(self, Self::Binary(_) | Self::Select | Self::Table(_))
    }

    pub fn is_pool(&self) -> bool {
        use FormulaOp::{Cancel, Deck, Dice, Draw, Group, Join, Keep, LastPool, Reroll, Several};
        matches!(self, Dice(_) | Group | Several | Deck(_) | Draw)
            || matches!(self, LastPool | Keep(_) | Join | Cancel | Reroll)
    }

    /// Chance comes in here.
    pub fn throws(&self) -> bool {
        use FormulaOp::{Deck, Dice, Draw, Fresh, Reroll, Until};
        matches!(self, Dice(_) | Deck(_) | Draw | Reroll | Fresh { .. } | Until { .. })
    }

    pub fn is_number(&self) -> bool {
        !self.is_pool() && !matches!(self, Self::Each(_) | Self::Fresh { .. })
    }

    /// The value of an arithmetic operation. It asks only for the arguments that it needs.
    #[inline]
    pub fn apply(&self, mut arg: impl FnMut(usize) -> i32) -> i32 {
        match self {
            Self::Binary(op) => match (op, arg(0)) {
                (Binary::And | Binary::Mul, settled @ 0) | (Binary::Or, settled @ 1) => settled,
                (_, first) => op.apply(first.into(), arg(1).into()) as i32,
            },
            Self::Select => {
                let chosen = if arg(0) != 0 { 1 } else { 2 };
                arg(chosen)
            }
            Self::Table(table) => table[arg(0) as usize],
            other => unreachable!("{other:?} is no arithmetic"),
        }
    }
}

#[derive(Clone, Debug, Hash)]
pub struct FormulaNode {
    pub op: FormulaOp,
    pub args: Vec<Id>,
    /// For a pool, that of one die.
    pub span: Span,
    /// The most dice that a pool holds.
    pub size: i32,
    /// The first and the last of the dice that it depends on.
    pub dice: Option<(Id, Id)>,
    /// The last input that it depends on.
    pub input: Option<Id>,
    /// The face that it depends on.
    pub face: Option<Id>,
    /// The dice that it throws itself fall in no more than 2 to this power ways.
    pub bits: u32,
    /// For dice, how they were written.
    pub text: String,
    pub marks: Marks,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Graph {
    pub nodes: Vec<FormulaNode>,
    /// How a trace shows each face of the dice with symbols. Such a face is its index here.
    pub symbol_faces: Vec<String>,
}

impl Graph {
    /// A value for each node, of which only the constants' are right yet.
    pub fn constants(&self) -> Vec<i32> {
        self.nodes.iter().map(|node| node.span.least).collect()
    }

    pub fn constant(&self, id: Id) -> Option<i32> {
        if let FormulaOp::Const(value) = self.nodes[id].op { Some(value) } else { None }
    }

    /// Whether two nodes, or two `Each`s, are the same arithmetic on the same things.
    pub fn are_alike(&self, a: Id, b: Id) -> bool {
        let (first, second) = (&self.nodes[a], &self.nodes[b]);
        match (&first.op, &second.op) {
            _ if a == b => true,
            (FormulaOp::Each(a), FormulaOp::Each(b)) => self.are_alike(*a, *b),
            (op @ (FormulaOp::Face | FormulaOp::Const(_)), other) => op == other,
            (op, other) => {
                op == other
                    && first.face.is_some()
                    && first.args.iter().zip(&second.args).all(|(&a, &b)| self.are_alike(a, b))
            }
        }
    }

    pub fn cards(&self, deck: Id) -> &Cards {
        let FormulaOp::Deck(cards) = &self.nodes[deck].op else { unreachable!("it is a deck") };
        cards
    }

    pub fn phrases(&self) -> impl Iterator<Item = Id> {
        (0..self.nodes.len()).filter(|&id| matches!(self.nodes[id].op, FormulaOp::Phrase { .. }))
    }

    /// What `each` gives for `face`. `values` holds those of its arguments.
    pub fn of_face(&self, each: Id, face: i32, values: &[i32]) -> i32 {
        let node = &self.nodes[each];
        match node.op {
            FormulaOp::Each(root) => self.of_face(root, face, values),
            _ if node.face.is_none() => values[each],
            FormulaOp::Face => face.clamp(node.span.least, node.span.most),
            _ => node.op.apply(|at| self.of_face(node.args[at], face, values)),
        }
    }

    /// The nodes that a walk from `roots` comes to, in order. It goes on from those that are `open`.
    pub fn reach(&self, roots: &[Id], open: &dyn Fn(Id) -> bool) -> Vec<Id> {
        let mut is_reached = vec![false; roots.iter().max().map_or(0, |last| last + 1)];
        roots.iter().for_each(|&root| is_reached[root] = true);
        for id in (0..is_reached.len()).rev() {
            if is_reached[id] && open(id) {
                self.nodes[id].args.iter().for_each(|&arg| is_reached[arg] = true);
            }
        }
        (0..is_reached.len()).filter(|&id| is_reached[id]).collect()
    }

    /// The dice behind `roots` fall in no more than 2 to this power ways. It is the highest number
    /// if they never end.
    pub fn bits(&self, roots: &[Id]) -> u32 {
        self.reach(roots, &|id| self.nodes[id].dice.is_some() || self.nodes[id].face.is_some())
            .into_iter()
            .fold(0, |bits: u32, id| match self.nodes[id].op {
                FormulaOp::Reroll => bits.saturating_mul(2),
                _ => bits.saturating_add(self.nodes[id].bits),
            })
    }

    /// Their spans are cut short, since some dice behind them never end.
    pub fn is_endless(&self, roots: &[Id]) -> bool {
        self.bits(roots) == u32::MAX
    }

    /// Sorts `members`, which are in order, into the sets that are joined by the arguments that are `links`.
    pub fn linked(&self, members: &[Id], links: &dyn Fn(Id) -> bool) -> Vec<Vec<Id>> {
        let mut leaders: Vec<usize> = (0..members.len()).collect();
        let leader = |leaders: &[usize], mut at: usize| {
            while leaders[at] != at {
                at = leaders[at];
            }
            at
        };
        for (at, &id) in members.iter().enumerate() {
            for arg in self.nodes[id]
                .args
                .iter()
                .filter(|&&arg| links(arg))
                .filter_map(|arg| members.binary_search(arg).ok())
            {
                let (a, b) = (leader(&leaders, at), leader(&leaders, arg));
                leaders[a.max(b)] = a.min(b);
            }
        }
        let mut sets = vec![Vec::new(); members.len()];
        members.iter().enumerate().for_each(|(at, &id)| sets[leader(&leaders, at)].push(id));
        sets.retain(|set| !set.is_empty());
        sets
    }
}

/// A die's faces, unless they run from 1 up.
pub type Listed = Option<Arc<[i32]>>;

/// All of a dice term that is no number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub faces: Listed,
    pub has_symbols: bool,
    pub rerolls: Vec<Comparison>,
    pub rerolls_again: bool,
    pub explosion: Option<(Explosion, Comparison)>,
    /// The most added dice that are followed for one.
    pub depth: i32,
}

/// One die of a term. The term's numbers are its count, sides, the least and most that a die
/// counts as, the face that it explodes on, the most dice that it may add, and the face of each reroll.
#[derive(Clone, Copy)]
pub struct Die<'a> {
    pub recipe: &'a Recipe,
    pub numbers: &'a [i32],
}

impl Die<'_> {
    pub fn sides(self) -> i32 {
        self.numbers[1]
    }

    pub fn face(self, side: i32) -> i32 {
        self.recipe.faces.as_ref().map_or(side + 1, |faces| faces[side as usize])
    }

    pub fn faces(self) -> impl Iterator<Item = i32> {
        (0..self.sides()).map(move |side| self.face(side))
    }

    /// The share of its faces that fit.
    pub fn share(self, fits: fn(Self, i32) -> bool) -> f64 {
        self.faces().filter(|&face| fits(self, face)).count() as f64 / f64::from(self.sides())
    }

    pub fn limited(self, value: i32) -> i32 {
        value.max(self.numbers[2]).min(self.numbers[3])
    }

    pub fn explodes(self, face: i32) -> bool {
        self.recipe.explosion.is_some_and(|(_, test)| test.holds(face, self.numbers[4]))
    }

    pub fn cap(self) -> i32 {
        self.numbers[5].max(0)
    }

    pub fn is_rerolled(self, face: i32) -> bool {
        self.recipe
            .rerolls
            .iter()
            .zip(&self.numbers[6..])
            .any(|(test, &against)| test.holds(face, against))
    }
}

//! What a game reports about a trial.

use super::recorder::with;
use super::script::CLOCK;
use super::{Counter, Flag, Num, Purpose, Recording, Ref, Value, Var, VarId, purpose};
use crate::stats::{Meaning, Name, Tails};
use crate::text::text;

/// Columns are indices into the program's `observed`. A value is its column over `per_unit`.
#[derive(Clone, Debug, Hash)]
pub enum Statistic {
    Chance {
        column: usize,
    },
    /// With `given`, the mean among the trials where that flag holds; the column is 0 elsewhere.
    Mean {
        column: usize,
        per_unit: i32,
        given: Option<usize>,
    },
    /// The mean of a counter, for the exact engine, whose states don't hold it.
    Total {
        counter: VarId,
        per_unit: i32,
    },
    Distribution {
        column: usize,
        per_unit: i32,
        tails: Tails,
    },
    /// The column is the step at which something happened, or 0 if it never did. The curve
    /// is the chance that it has happened by each step, or if it is falling, that it hasn't.
    Curve {
        column: usize,
        falling: bool,
    },
    /// Whether the measure inside is ever above zero.
    Tactic(Box<Statistic>),
}

#[derive(Clone, Debug)]
pub struct Reported {
    pub name: Name,
    pub measure: Statistic,
}

impl Recording {
    /// The finish's columns of which all that is asked is whether they are ever above 0.
    pub fn columns_of_marks(&self) -> Vec<usize> {
        let (mut marks, mut others) = (Vec::new(), Vec::new());
        for entry in &self.entries {
            match &entry.measure {
                Statistic::Tactic(inner) => marks.extend(inner.columns()),
                other => others.extend(other.columns()),
            }
        }
        marks.retain(|column| !others.contains(column));
        marks
    }
}

impl Statistic {
    fn columns(&self) -> Vec<usize> {
        match *self {
            Self::Mean { column, given, .. } => [column].into_iter().chain(given).collect(),
            Self::Chance { column }
            | Self::Distribution { column, .. }
            | Self::Curve { column, .. } => {
                vec![column]
            }
            Self::Total { .. } | Self::Tactic(_) => Vec::new(),
        }
    }
}

#[derive(Default)]
pub struct Scorecard {
    pub(super) entries: Vec<Reported>,
    pub(super) columns: Vec<Ref>,
}

impl Scorecard {
    pub const ABILITY: Meaning = Meaning::new("abilities", &text!("Ability")).detail();

    pub const WAVE: Meaning = Meaning::new("wave", &text!("Wave")).detail();

    /// The round or turn in which the trial ended, from 1.
    pub fn clock(&self) -> Num {
        Var::<Num>::at(CLOCK).get()
    }

    pub fn chance(&mut self, name: impl Into<Name>, happened: Flag) {
        let column = self.column(happened);
        self.enter(name, Statistic::Chance { column });
    }

    /// The mean of `amount / per_unit`.
    pub fn mean(&mut self, name: impl Into<Name>, amount: Num, per_unit: i32) {
        let column = self.column(amount);
        self.enter(name, Statistic::Mean { column, per_unit, given: None });
    }

    pub fn mean_given(&mut self, name: impl Into<Name>, amount: Num, per_unit: i32, given: Flag) {
        let (column, given) = (self.column(amount.only_if(given)), Some(self.column(given)));
        self.enter(name, Statistic::Mean { column, per_unit, given });
    }

    /// The mean of a counter's total over `per_unit`.
    pub fn total(&mut self, name: impl Into<Name>, counter: Counter, per_unit: i32) {
        let measure = self.counted(counter, per_unit);
        self.enter(name, measure);
    }

    pub fn distribution(&mut self, name: impl Into<Name>, amount: Num, per_unit: i32) {
        self.distribution_with(name, amount, per_unit, Tails::NONE);
    }

    /// The same where dice have been cut short.
    pub fn distribution_with(
        &mut self,
        name: impl Into<Name>,
        amount: Num,
        per_unit: i32,
        tails: Tails,
    ) {
        let column = self.column(amount);
        self.enter(name, Statistic::Distribution { column, per_unit, tails });
    }

    /// For each step, the chance that the trial has ended this way by then.
    pub fn rising(&mut self, name: impl Into<Name>, ended_so: Flag) {
        let column = self.column(self.clock().only_if(ended_so));
        self.enter(name, Statistic::Curve { column, falling: false });
    }

    /// For each step, the chance that the trial has not ended this way by then.
    pub fn falling(&mut self, name: impl Into<Name>, ended_so: Flag) {
        let column = self.column(self.clock().only_if(ended_so));
        self.enter(name, Statistic::Curve { column, falling: true });
    }

    /// Reports whether the tactic at this path of the spec was ever taken.
    pub fn tactic(&mut self, path: &str, taken: Counter) {
        let measure = Statistic::Tactic(Box::new(self.counted(taken, 1)));
        self.enter(Name::plain(path), measure);
    }

    /// The same for an ability of the user's, by its name.
    pub fn ability(&mut self, name: &str, fired: Counter) {
        let measure = Statistic::Tactic(Box::new(self.counted(fired, 1)));
        self.enter(Self::ABILITY.of(&[name]), measure);
    }

    /// The same for a wave of enemies, by its number.
    pub fn wave(&mut self, number: usize, came: Counter) {
        let measure = Statistic::Tactic(Box::new(self.counted(came, 1)));
        self.enter(Self::WAVE.of(&[&number.to_string()]), measure);
    }

    fn counted(&mut self, counter: Counter, per_unit: i32) -> Statistic {
        if purpose() == Purpose::Solve {
            return Statistic::Total { counter: counter.0.id, per_unit };
        }
        let total = Num(with(|recorder| recorder.get(counter.0.id)));
        Statistic::Mean { column: self.column(total), per_unit, given: None }
    }

    fn column(&mut self, value: impl Value) -> usize {
        let value = value.operand();
        self.columns.iter().position(|&column| column == value).unwrap_or_else(|| {
            self.columns.push(value);
            self.columns.len() - 1
        })
    }

    fn enter(&mut self, name: impl Into<Name>, measure: Statistic) {
        self.entries.push(Reported { name: name.into(), measure });
    }
}

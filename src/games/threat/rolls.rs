//! How a d20 is read: checks, trouble, and the threat that both are measured against.

use super::house::{Bonus, CheckRules, Fumble};
use crate::program::{Flag, Num, Var, die, tell, when};
use crate::text::{Text, text};

/// A die as it fell, with what changes it.
#[derive(Clone, Copy)]
pub(super) struct Roll {
    pub face: Num,
    /// Counts for everything, under either reading of the bonus.
    pub penalty: Num,
    pub bonus: Num,
}

#[derive(Clone, Copy)]
pub(super) struct Grade {
    pub confident: Flag,
    /// Confident or plain.
    pub success: Flag,
    pub fumble: Flag,
}

pub(super) struct Trouble {
    pub ordinary: Flag,
    pub severe: Flag,
}

impl Roll {
    pub fn result(self) -> Num {
        self.face - self.penalty + self.bonus
    }

    /// What is held against the difficulty and against threat.
    fn counted(self, reading: Bonus) -> Num {
        match reading {
            Bonus::Adds => self.result(),
            Bonus::Widens => self.face - self.penalty,
        }
    }
}

impl CheckRules {
    pub(super) fn die(&self) -> Num {
        die(self.numbers.die)
    }

    pub(super) fn roll(&self, bonus: impl Into<Num>) -> Roll {
        Roll { face: self.die(), penalty: Num::ZERO, bonus: bonus.into() }
    }

    pub(super) fn danger(&self, face: Num) -> Num {
        Num::from(self.numbers.danger) - face
    }

    /// Risk has already been added to `threat`, since that change lasts.
    pub(super) fn check(&self, roll: Roll, difficulty: Num, risk: Num, threat: Num) -> Grade {
        let difficulty = difficulty - risk;
        let confident = roll.result().ge(self.numbers.confident);
        let above = roll.counted(self.bonus).gt(difficulty);
        let below = roll.counted(self.bonus).lt(threat);
        let (plain, fumble) = match self.fumble {
            Fumble::Overrides => (above & !below, below),
            Fumble::FailuresOnly => (above, below & !above),
        };
        let grade = Grade { confident, success: confident | plain, fumble: fumble & !confident };
        tell!(
            "    {sum} against difficulty {difficulty} and threat {threat}: {grade}",
            sum = self.sum(roll, self.bonus, text!("confident")),
            difficulty,
            threat,
            grade = grade.name()
        );
        grade
    }

    /// The roll of one whose threat is above the turn's danger.
    pub(super) fn trouble(&self, bonus: Num, threat: Num) -> Trouble {
        let roll = self.roll(bonus);
        let harmed = roll.result().lt(self.numbers.confident);
        let below = roll.counted(self.trouble_bonus).lt(threat);
        let trouble = Trouble { ordinary: harmed & !below, severe: harmed & below };
        let names = || [text!("unharmed"), text!("harm"), text!("severe harm")].to_vec();
        let outcome = || Text::one_of(harmed.count() + trouble.severe.count(), names());
        tell!(
            "    {sum} against threat {threat}: {outcome}",
            sum = self.sum(roll, self.trouble_bonus, text!("unharmed")),
            threat,
            outcome = outcome()
        );
        trouble
    }

    pub(super) fn shown(&self, face: Num) -> Text {
        text!("d{die} shows {face}", die = self.numbers.die, face)
    }

    /// `best` is what the highest results are called.
    fn sum(&self, roll: Roll, reading: Bonus, best: Text) -> Text {
        let shown = self.shown(roll.face) + Text::term(-roll.penalty, text!("penalty"));
        let total = |changed| Text::when(changed, vec![" = ".into(), roll.counted(reading).into()]);
        if reading == Bonus::Adds {
            let is_changed = !(roll.bonus.is(0) & roll.penalty.is(0));
            return shown + Text::term(roll.bonus, text!("bonus")) + total(is_changed);
        }
        let face = Num::from(self.numbers.confident) - roll.bonus;
        shown + total(!roll.penalty.is(0)) + text!(" ({best} from {face})", best, face)
    }
}

impl Grade {
    fn name(self) -> Text {
        let names =
            [text!("fumble"), text!("failure"), text!("plain success"), text!("confident success")];
        let rank = (!self.fumble).count() + self.success.count() + self.confident.count();
        Text::one_of(rank, names.to_vec())
    }
}

/// A character's threat, which never goes below 0.
#[derive(Clone, Copy)]
pub(super) struct Threat(Var);

impl Threat {
    pub fn new(start: i32, most: i32) -> Self {
        Self(Var::new("threat", 0..=most, start))
    }

    pub fn get(self) -> Num {
        self.0.get()
    }

    pub fn change(self, by: impl Into<Num>) {
        let by = by.into();
        if by.span().least < 0 {
            self.0.set((self.get() + by).max(0));
        } else {
            self.0.add(by);
        }
    }

    pub fn take_risk(self, risk: Num) {
        self.change(risk);
        when(risk.gt(0), || tell!("    risk {risk}: threat is {value}", risk, value = self.get()));
        when(risk.lt(0), || {
            tell!("    caution {risk}: threat is {value}", risk = -risk, value = self.get())
        });
    }

    pub fn reset(self) {
        self.0.set(0);
        tell!("    threat returns to 0");
    }
}

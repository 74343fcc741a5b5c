//! Rolling a pool.

use super::d10::D10s;
use super::house::{HouseRules, WillpowerOnChance};
use super::successes::Successes;
use crate::dice::Odds;
use crate::games::combat::detail;
use crate::program::{Flag, Local, Num, tell, throw_one_of, when};
use crate::text::{Text, text};

/// The parts that a pool is made up of.
pub struct DicePool {
    pub count: Num,
    /// Something makes this a chance roll, however many dice it has.
    pub by_chance: Flag,
    pub willpower: Flag,
    /// The successes that decide the roll, if any number of them is counted.
    pub needed: Option<i32>,
    /// Weapons' own formulas, each with the trials that use it.
    pub formulas: Vec<(Flag, Successes)>,
    parts: Vec<Text>,
    /// Why it is a chance roll.
    reasons: Vec<Text>,
}

/// How the dice are read.
#[derive(Clone, Copy)]
pub struct Counting {
    pub target: i32,
    pub again: Option<i32>,
    pub rote: bool,
    pub watches_botch: bool,
}

pub struct Rolled {
    pub successes: Num,
    /// Never true unless it was watched for.
    pub botch: Flag,
}

impl Counting {
    /// For a [`DicePool::size`].
    fn dice(self, size: i32, rules: &HouseRules) -> D10s {
        let Self { target, again, rote, .. } = self;
        match size {
            ..=0 => D10s::chance(1 - size * rules.numbers.willpower_dice),
            dice => D10s { dice, target, again, rote, marks_botch: false },
        }
    }
}

impl DicePool {
    pub fn new(count: impl Into<Num>, label: impl Into<Text>) -> Self {
        let count = count.into();
        let parts = vec![count.into(), " ".into(), label.into()];
        Self {
            count,
            by_chance: Flag::FALSE,
            willpower: Flag::FALSE,
            needed: None,
            formulas: Vec::new(),
            parts,
            reasons: Vec::new(),
        }
    }

    pub fn add(&mut self, dice: impl Into<Num>, label: impl Into<Text>) {
        let dice = dice.into();
        if dice.fixed() != Some(0) {
            self.count += dice;
            self.parts.push(Text::term(dice, label));
        }
    }

    pub fn add_if(&mut self, condition: Flag, dice: i32, label: Text) {
        self.add(condition.then(dice), label);
    }

    pub fn chance_if(&mut self, condition: Flag, reason: impl Into<Text>) {
        if condition.is_possible() {
            self.by_chance |= condition;
            self.reasons
                .push(Text::when(condition, text!(", but {reason}", reason = reason.into())));
        }
    }

    /// Its dice. Below 1 it stands for chance dice: 0 for one of them, and -1 for one and
    /// Willpower's.
    pub fn size(&self, rules: &HouseRules) -> Num {
        let (pool, extra) = (self.count.only_if(!self.by_chance), rules.numbers.willpower_dice);
        match rules.willpower_on_chance {
            WillpowerOnChance::ThreeDice => pool.max(0) + self.willpower.then(extra),
            WillpowerOnChance::Add => (pool + self.willpower.then(extra)).max(0),
            WillpowerOnChance::ChanceDice => {
                pool.gt(0).select(pool + self.willpower.then(extra), self.willpower.then(-1))
            }
        }
    }

    /// For a pool that is the same in every trial: more successes than this are too rare to count.
    pub fn most_successes(&self, rules: &HouseRules, counting: Counting) -> i32 {
        let size = self.size(rules).span().most;
        if let Some(formula) = rules.successes.as_ref().filter(|_| size > 0) {
            return formula.most(size);
        }
        let dice = counting.dice(size, rules);
        Odds::of(dice.reaching(self.needed.unwrap_or(i32::MAX)), i32::MAX).most()
    }

    /// Rolls it. More successes than `enough` must make no difference to the caller.
    pub fn roll(self, rules: &HouseRules, counting: Counting, enough: impl Into<Num>) -> Rolled {
        let (size, enough) = (self.size(rules), enough.into());
        let mut formulas: Vec<_> =
            self.formulas.iter().map(|(uses, formula)| (*uses, formula)).collect();
        let mut is_covered = Flag::any(formulas.iter().map(|&(uses, _)| uses));
        if let Some(formula) = &rules.successes {
            formulas.push((!is_covered, formula));
            is_covered = Flag::TRUE;
        }
        if formulas.is_empty() {
            return self.throw(rules, counting, size, enough);
        }
        let (successes, botch) = (Local::<Num>::new(0), Local::<Flag>::new(false));
        when(!is_covered | size.le(0), || {
            let rolled = self.throw(rules, counting, is_covered.select(size.min(0), size), enough);
            successes.set(rolled.successes);
            botch.set(rolled.botch);
        });
        for (uses, formula) in formulas {
            when(uses & size.gt(0), || {
                tell!("    {sum}, counted by `successes`", sum = self.sum(rules, size));
                let result = formula.roll(size);
                tell!("    -> {successes}", successes = in_words(result));
                successes.set(result);
            });
        }
        Rolled { successes: successes.get(), botch: botch.get() }
    }

    /// By the book's dice.
    fn throw(&self, rules: &HouseRules, counting: Counting, size: Num, enough: Num) -> Rolled {
        let marks_botch = counting.watches_botch && size.span().least <= 1;
        let reach = self.needed.unwrap_or(enough.span().most);
        let dice = |size: i32| D10s { marks_botch, ..counting.dice(size, rules) }.reaching(reach);
        let result = throw_one_of(size, dice, enough);
        let successes = if marks_botch { result / 2 } else { result };
        let botch = size.le(1) & marks_botch & result.gt(successes * 2);
        tell!(
            "    {sum}: {faces} -> {result}",
            sum = self.sum(rules, size),
            faces = Text::FACES,
            result = in_words(successes) + detail(botch, text!("a botch"))
        );
        Rolled { successes, botch }
    }

    /// Such as `5 Violence - 2 Defense + 3 Willpower = 6 dice`.
    fn sum(&self, rules: &HouseRules, size: Num) -> Vec<Text> {
        let extra = rules.numbers.willpower_dice;
        let is_raised = self.count.lt(0) & (rules.willpower_on_chance != WillpowerOnChance::Add);
        let chance = Text::either(
            size.lt(0) & (extra > 0),
            text!("a chance roll of {dice} {dice|die|dice}", dice = 1 + extra),
            text!("a chance roll"),
        );
        vec![
            self.parts.clone().into(),
            self.reasons.clone().into(),
            Text::when(
                self.willpower & (self.by_chance | is_raised),
                text!(", which counts as 0,"),
            ),
            Text::term(self.willpower.then(extra), text!("Willpower")),
            " = ".into(),
            Text::either(size.gt(0), text!("{size} {size|die|dice}", size), chance),
        ]
    }
}

/// Such as `2 successes`.
pub fn in_words(successes: Num) -> Text {
    text!("{successes} {successes|success|successes}", successes)
}

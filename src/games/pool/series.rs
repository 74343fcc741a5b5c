//! The throws of a pool or a contest: each side's helpers and then its own, roll after roll.

use super::circumstances::{felt, has, with_skill};
use super::house::HouseRules;
use super::roll::{Counting, DicePool};
use super::setup::{Perk, Roll};
use crate::program::{Flag, Num, Script, Var, end_trial, tell, tick, when};
use crate::text::{Text, text};

impl Roll {
    /// With the successes of its helpers.
    pub fn pool(&self, rules: &HouseRules, help: impl Into<Num>) -> DicePool {
        let mut dice = DicePool::new(self.dice, text!("in the pool"));
        dice.add(self.modifier, text!("modifier"));
        let observant = has(&self.merits, Perk::Detective);
        for circumstance in felt(&with_skill(&self.circumstances, &self.merits), &self.merits) {
            let applies = !(observant && circumstance.hides_the_view());
            circumstance.affect(&mut dice, applies.into(), &rules.numbers);
        }
        for merit in self.merits.iter().filter(|merit| merit.when.is_none()) {
            dice.add(merit.dice, Text::name(&merit.name));
        }
        dice.add(help, text!("dice" | "help"));
        dice.willpower = self.willpower.into();
        dice.needed = Some(self.needed);
        dice
    }

    fn counting(&self, watches_botch: bool) -> Counting {
        Counting { target: self.target, again: self.again, rote: self.rote, watches_botch }
    }

    /// A helper has only its dice, which are read as the side's are, but for `rote`.
    fn helper(&self, dice: i32) -> (DicePool, Counting) {
        let counting = Counting { rote: false, ..self.counting(false) };
        (DicePool::new(dice, text!("in the pool")), counting)
    }

    /// The most dice that its helpers can add.
    pub fn most_help(&self, rules: &HouseRules) -> i32 {
        let helpers = self.helpers.iter().map(|&dice| self.helper(dice));
        helpers.map(|(pool, counting)| pool.most_successes(rules, counting)).sum()
    }

    /// The most successes that it can come to.
    pub fn most_gathered(&self, rules: &HouseRules) -> i32 {
        let most = |help| self.pool(rules, help).most_successes(rules, self.counting(false));
        let before = if self.most_rolls() > 1 { self.needed - 1 } else { 0 };
        // Chance dice can run further than the few real ones that help would make of them.
        before + most(0).max(most(self.most_help(rules)))
    }

    fn most_rolls(&self) -> i32 {
        self.rolls.unwrap_or(1)
    }
}

/// One side, and what it has come to.
pub struct Effort<'a> {
    /// What a trace calls it; empty if it is alone.
    pub name: &'static str,
    pub roll: &'a Roll,
    pub gathered: Var,
    /// From its helpers, for the roll to come.
    help: Var,
}

impl Effort<'_> {
    pub fn has_enough(&self) -> Flag {
        self.gathered.get().ge(self.roll.needed)
    }
}

/// The sides roll in step, until one has what it needs or none has a roll left.
pub struct ExtendedRoll<'a> {
    rules: &'a HouseRules,
    pub sides: Vec<Effort<'a>>,
    /// One of its own rolls botched. Only a side that is alone watches for that.
    pub botch: Var<Flag>,
    /// The roll that the sides are on, from 1, and the last that there can be.
    nth: Var,
    last: i32,
}

impl<'a> ExtendedRoll<'a> {
    pub fn new(rules: &'a HouseRules, sides: &[(&'static str, &'a Roll)]) -> Self {
        let effort = |&(name, roll): &(_, &'a Roll)| Effort {
            name,
            roll,
            gathered: Var::new("successes", 0..=roll.most_gathered(rules), 0),
            help: Var::new("help", 0..=roll.most_help(rules), 0),
        };
        let last = sides.iter().map(|(_, roll)| roll.most_rolls()).fold(1, i32::max);
        let sides = sides.iter().map(effort).collect();
        let (botch, nth) = (Var::flag("botch", false), Var::new("roll", 1..=last, 1));
        Self { rules, sides, botch, nth, last }
    }

    /// `judge` is called as the rolls end, and says whether that settles it. If not, they begin
    /// anew, which needs `most_rolls` as a limit on them all.
    pub fn record(&self, script: &mut Script, most_rolls: Option<i32>, judge: &dyn Fn() -> Flag) {
        let mut throws = Vec::new();
        for side in &self.sides {
            let helpers = (0..side.roll.helpers.len()).map(Some);
            throws.extend(helpers.chain([None]).map(|helper| (side, helper)));
        }
        let (limit, count) = (most_rolls.unwrap_or(self.last), throws.len() as i32);
        if limit == 1 && throws.len() == self.sides.len() {
            return script.setup(|| {
                self.introduce();
                throws.iter().for_each(|&(side, helper)| self.throw(side, helper));
                judge();
            });
        }
        // With one throw to a step, the ways that they can go add up, and do not multiply.
        let next = Var::new("throw", 0..=count - 1, 0);
        script.setup(|| self.introduce());
        script.step(limit, || {
            let (now, nth) = (next.get(), self.nth.get());
            when(now.is(0) & (self.last > 1), || tell!("Roll {nth}", nth));
            for (index, &(side, helper)) in (0..).zip(&throws) {
                when(now.is(index) & nth.le(side.roll.most_rolls()), || self.throw(side, helper));
            }
            next.set((now + 1).min(count - 1));
            when(now.is(count - 1), || {
                next.set(0);
                let ends = nth.is(self.last) | Flag::any(self.sides.iter().map(Effort::has_enough));
                self.nth.set(ends.select(1, (nth + 1).min(self.last)));
                when(ends, || {
                    let is_settled = judge();
                    when(is_settled, end_trial);
                    when(!is_settled, || self.sides.iter().for_each(|side| side.gathered.set(0)));
                });
                tick();
            });
        });
    }

    fn introduce(&self) {
        for Effort { name, roll, .. } in &self.sides {
            let needed = roll.needed;
            match (*name, roll.most_rolls()) {
                ("", 1) => tell!("A roll that needs {needed}", needed),
                ("", most) => tell!("Up to {most} rolls that need {needed} in all", most, needed),
                (_, 1) => {}
                (name, most) => {
                    tell!("{name} has up to {most} rolls to gather {needed}", name, most, needed)
                }
            }
        }
    }

    /// The throw of a side's helper at this index, or else its own.
    fn throw(&self, side: &Effort, helper: Option<usize>) {
        let Effort { name, roll, gathered, help } = *side;
        if let Some(index) = helper {
            match (name, index + 1) {
                ("", index) => tell!("helper {index} rolls", index),
                (_, index) => tell!("{name}'s helper {index} rolls", name, index),
            }
            let (pool, counting) = roll.helper(roll.helpers[index]);
            return help.add(pool.roll(self.rules, counting, i32::MAX).successes);
        }
        if !name.is_empty() {
            tell!("{name} rolls", name);
        } else if !roll.helpers.is_empty() {
            tell!("the leader rolls");
        }
        let counting = roll.counting(self.sides.len() == 1);
        let rolled = roll.pool(self.rules, help.get()).roll(self.rules, counting, i32::MAX);
        help.set(0);
        gathered.add(rolled.successes);
        self.botch.set(self.botch.get() | rolled.botch);
        if self.last > 1 {
            let (gathered, needed) = (gathered.get(), roll.needed);
            tell!("    that makes {gathered} of the {needed} needed", gathered, needed);
        }
    }
}

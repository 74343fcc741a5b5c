//! The games of one roll: a pool, and a contest between two.

use super::circumstances::{felt, has, with_skill};
use super::house::HouseRules;
use super::roll::{Counting, DicePool, Rolled};
use super::setup::{Contest, Perk, Pool, Roll};
use crate::program::{Rules, Script, Var, Word, tell, uniform, when};
use crate::stats::Meaning;

const SUCCESS: Meaning = Meaning::new("success", "Success", "Успех")
    .titled("Chance of success", "Вероятность успеха")
    .objective();
const BOTCH: Meaning = Meaning::new("botch", "Botch", "Эпический провал")
    .titled("Chance of a botch", "Вероятность эпического провала");
const SUCCESSES: Meaning = Meaning::new("successes", "Successes", "Успехи");
const WIN: Meaning =
    Meaning::new("win", "Win", "Победа").titled("Chance to win", "Вероятность победы").objective();
const TIE: Meaning =
    Meaning::new("tie", "Tie", "Ничья").titled("Chance of a tie", "Вероятность ничьей");
const MARGIN: Meaning = Meaning::new("margin", "Lead in successes", "Перевес в успехах");

impl Roll {
    pub fn pool(&self, rules: &HouseRules) -> DicePool {
        let mut dice = DicePool::new(self.dice, "in the pool");
        dice.add(self.modifier, "modifier");
        let observant = has(&self.merits, Perk::Detective);
        for circumstance in felt(&with_skill(&self.circumstances, &self.merits), &self.merits) {
            let applies = !(observant && circumstance.hides_the_view());
            circumstance.affect(&mut dice, applies.into(), &rules.numbers);
        }
        for merit in self.merits.iter().filter(|merit| merit.when.is_none()) {
            dice.add(merit.dice, &merit.name);
        }
        dice.willpower = self.willpower.into();
        dice.needed = Some(self.needed);
        dice
    }

    fn make(&self, rules: &HouseRules, watches_botch: bool) -> Rolled {
        let counting =
            Counting { target: self.target, again: self.again, rote: self.rote, watches_botch };
        self.pool(rules).roll(rules, counting, i32::MAX)
    }
}

impl Rules for Pool {
    fn record(&self, script: &mut Script) {
        let (successes, botch) =
            (Var::new("successes", 0..=i32::MAX, 0), Var::flag("botch", false));
        let passes = || successes.get().ge(self.roll.needed);
        script.setup(|| {
            tell!("A roll that needs ", self.roll.needed);
            let rolled = self.roll.make(&self.rules, true);
            successes.set(rolled.successes);
            botch.set(rolled.botch);
            tell!(Word::either(passes(), "It passes.", "It fails."));
        });
        script.finish(|sheet| {
            sheet.chance(SUCCESS, passes());
            sheet.chance(BOTCH, botch.get());
            sheet.mean(SUCCESSES, successes.get(), 1);
            sheet.distribution(SUCCESSES, successes.get(), 1);
        });
    }
}

impl Rules for Contest {
    fn record(&self, script: &mut Script) {
        let (margin, win) = (Var::new("margin", i32::MIN..=i32::MAX, 0), Var::flag("win", false));
        script.setup(|| {
            let [a, b] = [("a", &self.a), ("b", &self.b)].map(|(name, roll)| {
                tell!(name, " rolls");
                let successes = roll.make(&self.rules, false).successes;
                when(successes.gt(0) & successes.lt(roll.needed), || {
                    tell!("    fewer than the ", roll.needed, " it needs, so none count");
                });
                successes.only_if(successes.ge(roll.needed))
            });
            margin.set(a - b);
            win.set(a.gt(b));
            when(a.is(b), || {
                win.set(uniform(2).is(0));
                tell!("A tie, so a coin decides.");
            });
            tell!(Word::either(win.get(), "a wins.", "b wins."));
        });
        script.finish(|sheet| {
            sheet.chance(WIN, win.get());
            sheet.chance(TIE, margin.get().is(0));
            sheet.distribution(MARGIN, margin.get(), 1);
        });
    }
}

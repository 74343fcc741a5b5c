//! `kind = "check"`: one roll.

use super::metrics;
use super::rolls::Threat;
use super::setup::{Check, Difficulty};
use crate::program::{Num, Rules, Script, Var, tell};

impl Rules for Check {
    fn record(&self, script: &mut Script) {
        let threat = Threat::new(self.threat, self.threat + self.risk.max(0));
        let (least, most) = (self.bonus + 1, self.bonus + self.rules.numbers.die);
        let result = Var::new("result", least..=most, least);
        let [success, confident, fumble] =
            ["success", "confident", "fumble"].map(|name| Var::flag(name, false));
        script.setup(|| {
            let difficulty = self.roll_difficulty();
            tell!("  the check:");
            threat.take_risk(self.risk.into());
            let roll = self.rules.roll(self.bonus);
            let grade = self.rules.check(roll, difficulty, self.risk.into(), threat.get());
            result.set(roll.result());
            success.set(grade.success);
            confident.set(grade.confident);
            fumble.set(grade.fumble);
        });
        script.finish(|card| {
            card.chance(metrics::SUCCESS, success.get());
            card.chance(metrics::CONFIDENT, confident.get());
            card.chance(metrics::PLAIN, success.get() & !confident.get());
            card.chance(metrics::FAILURE, !(success.get() | fumble.get()));
            card.chance(metrics::FUMBLE, fumble.get());
            card.distribution(metrics::RESULT, result.get(), 1);
        });
    }
}

impl Check {
    fn roll_difficulty(&self) -> Num {
        match self.difficulty {
            Difficulty::Set(difficulty) => {
                tell!("Difficulty {difficulty}", difficulty);
                difficulty.into()
            }
            Difficulty::Danger => {
                let face = self.rules.die();
                let danger = self.rules.danger(face);
                tell!("Danger {danger}, as {result}", danger, result = self.rules.shown(face));
                danger
            }
        }
    }
}

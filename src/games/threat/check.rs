//! `kind = "check"`: one roll.

use super::rolls::Threat;
use super::setup::{Check, Difficulty};
use crate::lanes::{Num, Rules, Script, Var, tell};

impl Rules for Check {
    fn record(&self, script: &mut Script) {
        let threat = Threat::new(self.threat, self.threat + self.risk.max(0));
        let result = Var::new(self.bonus + 1..=self.bonus + self.rules.numbers.die, self.bonus + 1);
        let [success, confident, fumble] = [false; 3].map(Var::flag);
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
        script.finish(|sheet| {
            sheet.chance("success", success.get());
            sheet.chance("confident", confident.get());
            sheet.chance("plain", success.get() & !confident.get());
            sheet.chance("failure", !(success.get() | fumble.get()));
            sheet.chance("fumble", fumble.get());
            sheet.distribution("result", result.get(), 1);
        });
    }
}

impl Check {
    fn roll_difficulty(&self) -> Num {
        match self.difficulty {
            Difficulty::Set(difficulty) => {
                tell!("Difficulty ", difficulty);
                difficulty.into()
            }
            Difficulty::Danger => {
                let face = self.rules.die();
                let danger = self.rules.danger(face);
                tell!("Danger ", danger, ", as ", self.rules.shown(face));
                danger
            }
        }
    }
}

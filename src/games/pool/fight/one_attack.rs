//! `kind = "attack"`: one turn of a fight, on its own.

use super::Fight;
use crate::games::combat::{Arena, detail, who};
use crate::games::pool::setup::{Attack, Stance};
use crate::program::{Oversize, Rules, Script, tell};
use crate::stats::{Meaning, Tails};
use crate::text::{Text, text};

const HIT: Meaning = Meaning::new("hit", &text!("Hit")).titled(&text!("Chance to hit")).objective();
const DAMAGE: Meaning = Meaning::new("damage", &text!("Damage"));
const KILL: Meaning = Meaning::new("kill", &text!("Kill")).titled(&text!("Chance to kill"));

impl Rules for Attack {
    fn record(&self, script: &mut Script) {
        let (fight, attacker, target) = (Fight::new(&self.fight), who(0), who(1));
        let result = fight.one_attack.as_ref().expect("it was read as one attack");
        script.setup(|| {
            fight.roster.all().for_each(|row| fight.create(row));
            fight.tell_ground();
            fight.lie_in_wait(0);
            fight.gun.aim.set(attacker, self.aim);
            let has_fallen = self.target_prone && self.target_stance == Stance::Running;
            let stance = if has_fallen { Stance::None } else { self.target_stance };
            fight.body.stance.set(target, stance as i32);
            fight.body.prone.set(target, self.target_prone);
            if self.target_prone || self.target_stance != Stance::None {
                let prone = detail(self.target_prone.into(), text!("prone"));
                let posture = Text::from(fight.status_words(target)) + prone;
                tell!("As it begins: target{posture}", posture);
            }
            fight.play_one_turn();
            result.by_the_roll.add(result.by_the_users_rules.get());
        });
        script.finish(|card| {
            card.chance(HIT, result.hit.get());
            card.mean(DAMAGE, result.by_the_roll.get(), 2);
            card.chance(KILL, fight.is_down(target));
            card.distribution_with(DAMAGE, result.by_the_roll.get(), 2, Tails::UPWARD);
        });
    }

    fn remedy(&self, too_large_for: Oversize) -> Option<Text> {
        self.fight.remedy(too_large_for)
    }
}

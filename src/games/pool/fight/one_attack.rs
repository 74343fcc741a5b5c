//! `kind = "attack"`: one turn of a fight, on its own.

use super::Fight;
use crate::games::combat::rules::Event;
use crate::games::combat::{Lineup, who};
use crate::games::pool::setup::{Action, Attack, Side, Stance, Tactic, Tactics};
use crate::program::{Flag, Oversize, Rules, Script, Var, Vars, tell, when};
use crate::stats::Meaning;
use crate::text::{Language, Text, text};

const HIT: Meaning = Meaning::new("hit", &text!("Hit")).titled(&text!("Chance to hit")).objective();
const DAMAGE: Meaning = Meaning::new("damage", &text!("Damage"));
const KILL: Meaning = Meaning::new("kill", &text!("Kill")).titled(&text!("Chance to kill"));

impl Rules for Attack {
    fn record(&self, script: &mut Script) {
        let mut spec = self.fight.clone();
        for group in spec.groups.iter_mut().filter(|group| group.side == Side::Party) {
            // Aiming is never reached, but listing it makes room for the aim that it starts with.
            group.tactics = Tactics::List(vec![
                self.tactic.clone(),
                Action::Attack.into(),
                Tactic::from(Action::Aim),
            ]);
        }
        let mut fight = Fight::new(&spec, i32::MAX);
        let harm = Var::new("harm to the target", 0..=i32::MAX, 0);
        fight.harm_to_target = Some(harm);
        let stances = [(); 2].map(|()| Var::new("stance", 0..=Stance::Running as i32, 0));
        fight.state.body.stance = Vars::from_iter(stances);
        let (state, attacker, target) = (&fight.state, who(0), who(1));
        let (hit, damage) = (Var::flag("hit", false), Var::new("damage", 0..=i32::MAX, 0));
        script.setup(|| {
            fight.roster.all().for_each(|row| fight.create(row));
            fight.introduce();
            fight.tell_ground();
            fight.lie_in_wait(0);
            state.gun.aim.set(attacker, self.aim.min(fight.numbers.aim_turns));
            let has_fallen = self.target_prone && self.target_stance == Stance::Running;
            state
                .body
                .stance
                .set(target, if has_fallen { Stance::None } else { self.target_stance } as i32);
            state.body.prone.set(target, self.target_prone);
            let posture = || {
                [
                    fight.status_words(target),
                    vec![Text::either(self.target_prone.into(), text!(", prone"), "")],
                ]
                .concat()
            };
            if self.target_prone || self.target_stance != Stance::None {
                tell!("As it begins: target{posture}", posture = posture());
            }
            for event in [Event::FightStart, Event::RoundStart] {
                fight.referee.fire_for_all(&fight, event);
            }
            fight.spend_for_the_round();
            when(
                if fight.has_own_rules() {
                    state.is_in(attacker) & state.is_in(target)
                } else {
                    Flag::TRUE
                },
                || {
                    let blow = fight.play_actor(attacker);
                    hit.set(blow.hit.get());
                    damage.set(blow.damage.get());
                },
            );
            when(state.gun.covering.get(attacker), || {
                damage.set(fight.suffer_covering_fire(target))
            });
            damage.add(harm.get());
        });
        script.finish(|sheet| {
            sheet.chance(HIT, hit.get());
            sheet.mean(DAMAGE, damage.get(), 2);
            sheet.chance(KILL, fight.is_down(1));
            sheet.distribution(DAMAGE, damage.get(), 2);
        });
    }

    fn readings(&self, language: Language) -> Vec<String> {
        self.fight.readings(language)
    }

    fn remedy(&self, too_large_for: Oversize) -> Option<Text> {
        self.fight.remedy(too_large_for)
    }
}

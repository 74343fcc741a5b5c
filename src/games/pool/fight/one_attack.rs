//! `kind = "attack"`: one turn of a fight, on its own.

use super::Fight;
use super::roster::who;
use crate::games::pool::setup::{Action, Attack, Side, Stance, Tactic, Tactics};
use crate::lanes::{Flag, Rules, Script, Var, Vars, when};

impl Rules for Attack {
    fn record(&self, script: &mut Script) {
        let mut spec = self.fight.clone();
        for group in spec.groups.iter_mut().filter(|group| group.side == Side::Party) {
            // Aiming is never reached, but listing it makes room in the state for the aim it starts with.
            group.tactics = Tactics::List(vec![
                self.tactic.clone(),
                Action::Attack.into(),
                Tactic::from(Action::Aim),
            ]);
        }
        let mut fight = Fight::new(&spec, i32::MAX);
        let stances = [(); 2].map(|()| Var::new(0..=Stance::Running as i32, 0));
        fight.state.stance = Vars::from_iter(stances);
        let (state, attacker, target) = (&fight.state, who(0), who(1));
        let (hit, damage) = (Var::<Flag>::flag(false), Var::new(0..=i32::MAX, 0));
        script.setup(|| {
            for row in fight.roster.all() {
                fight.create(row);
                fight.introduce(row);
            }
            fight.lie_in_wait(0);
            state.aim.set(attacker, self.aim.min(fight.numbers.aim_turns));
            state.stance.set(target, self.target_stance as i32);
            state.prone.set(target, self.target_prone);
            fight.spend_for_the_round();
            let blow = fight.take_turn(attacker);
            hit.set(blow.hit.get());
            damage.set(blow.damage.get());
            when(state.covering.get(attacker), || damage.set(fight.suffer_covering_fire(target)));
        });
        script.finish(|sheet| {
            sheet.chance("hit", hit.get());
            sheet.mean("damage", damage.get(), 2);
            sheet.chance("kill", fight.is_down(1));
            sheet.distribution("damage", damage.get(), 2);
        });
    }
}

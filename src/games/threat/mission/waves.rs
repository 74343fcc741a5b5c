//! Scripted waves of enemies.

use super::turn::Turn;
use crate::games::threat::setup::{Mission, Target, Wave};
use crate::program::{Counter, Flag, Scorecard, Var, tell, when};

pub(super) struct Waves<'a> {
    /// Each with whether it has come, as the rules and as the report know it.
    each: Vec<(&'a Wave, Var<Flag>, Counter)>,
    /// As a turn ends: some wave is still due, so the enemy has not been cleared.
    pub is_any_due: Var<Flag>,
}

impl<'a> Waves<'a> {
    pub fn new(mission: &'a Mission) -> Self {
        let flagged = |wave| (wave, Var::flag("wave has come", false), Counter::new("wave", 1));
        let each = mission.waves.iter().map(flagged).collect();
        Self { each, is_any_due: Var::flag("wave is due", false) }
    }

    pub fn report(&self, card: &mut Scorecard) {
        self.each.iter().for_each(|(wave, _, came)| card.wave(wave.number, *came));
    }
}

impl Turn<'_> {
    fn fits(&self, wave: &Wave) -> Flag {
        // A wave sees nothing about one soldier, so any of them will do.
        let (soldier, aim) = (&self.squad[0], self.horde.aim(Target::Weakest));
        let read = |&sight: &_| self.see(sight, soldier, &aim);
        wave.when.as_ref().map_or(Flag::TRUE, |condition| condition.in_play(&read))
    }

    pub fn bring_waves(&self) {
        for &(wave, has_come, came) in &self.waves.each {
            let is_time = wave.turn.map_or(Flag::TRUE, |turn| self.turn.get().is(turn));
            when(!has_come.get() & is_time & self.fits(wave), || {
                tell!("  wave {number} comes", number = wave.number as i32);
                has_come.set(true);
                came.mark();
                self.horde.bring(&wave.arrive);
            });
        }
    }

    pub fn look_for_waves(&self) {
        let due = self.waves.each.iter().map(|&(wave, has_come, _)| {
            let last = wave.turn.unwrap_or(self.mission.turns);
            !has_come.get() & self.turn.get().lt(last) & self.fits(wave)
        });
        self.waves.is_any_due.set(Flag::any(due));
    }
}

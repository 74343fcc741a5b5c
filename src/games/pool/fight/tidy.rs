//! Erases what can no longer matter, so that the exact engine has fewer states to tell apart.

use super::Fight;
use crate::games::combat::{Arena, Out, who};
use crate::games::pool::setup::{Action, Side};
use crate::program::when;

impl Fight<'_> {
    pub(super) fn tidy_ground(&self) {
        let keeps_line = self.has_latecomers() || self.has_absentees();
        if self.roster.anyone(&|group| group.may(Action::Push)) && !keeps_line {
            self.bring_front_to_zero();
        }
        when(self.is_between_turns(), || self.drop_stance(self.actor()));
        for row in self.roster.all() {
            when(self.gun.aim.get(who(row)).is(0), || self.gun.aimed_shots.row(row).set(0));
        }
    }

    pub(super) fn forget(&self, row: usize, has_a_sequel: bool) {
        self.shake_off(row);
        when(!self.is_out(who(row), Out::Felled), || self.advance.row(row).set(0));
        let mut forgotten = vec![&self.weapon, &self.spare, &self.ammo, &self.cover];
        if !has_a_sequel {
            forgotten.extend(self.stats.all().map(|stat| &stat.vars));
            forgotten.extend([&self.willpower, &self.main_weapon]);
        }
        forgotten.iter().for_each(|vars| vars.row(row).forget());
    }

    /// Pushing moves a fight along the line, but only the distances within it matter.
    fn bring_front_to_zero(&self) {
        let shift = self.front(Side::Party).only_if(self.standing(Side::Party).gt(0));
        for (row, group) in self.roster.rows.iter().enumerate() {
            let (me, advance) = (who(row), self.advance.row(row));
            let is_on_the_line = self.is_in(me) | self.is_out(me, Out::Felled);
            when(is_on_the_line, || match group.side {
                Side::Party => advance.set(advance.get() - shift),
                Side::Foes => advance.set(advance.get() + shift),
            });
        }
    }
}

//! How a fight begins and ends, and what happens between scenes.

use super::round::Stage;
use super::{Fight, Out};
use crate::games::combat::{Ruleset, Side, who};
use crate::program::{Num, Purpose, end_trial, pause, purpose, tell, tick, when};

impl<R: Ruleset> Fight<'_, R> {
    pub(super) fn begin(&self) {
        self.is_opening.set(true);
        self.roll_call.draw();
        // Stats are drawn after the turn order where they can be, to spare the exact engine.
        let rolls_last = self.order.reads_the_state || purpose() == Purpose::Tell;
        let is_early = |&row: &usize| rolls_last || !self.rolls_alike(self.roster.rows[row]);
        let (early, late): (Vec<_>, Vec<_>) = self.roster.all().partition(is_early);
        early.into_iter().for_each(|row| self.create(row));
        if !rolls_last {
            self.take_first_places();
        }
        late.into_iter().for_each(|row| self.create(row));
        self.standing[Side::Party as usize].set(self.turnout(Side::Party, 1));
        self.open_scene(1);
        if rolls_last {
            self.take_first_places();
        }
        self.give_turn_to_first();
        if self.order.is_rolled_first {
            self.tell_order();
        }
        self.begin_at(Stage::FightStart);
        self.is_opening.set(false);
    }

    pub fn create(&self, row: usize) {
        let (group, me) = (self.roster.rows[row], who(row));
        R::create(self, row);
        if !group.is_in_scene(1) {
            self.out.set(me, Out::Waiting as i32);
        }
        when(!self.exists(row), || self.out.set(me, Out::Left as i32));
        when(self.exists(row), || {
            self.hp.set(me, R::max_hp(self, me) * R::PER_HP);
            tell!("{who}: {stats}", who = self.name(me), stats = R::introduction(self, row));
        });
        pause();
    }

    fn turnout(&self, side: Side, scene: i32) -> Num {
        let bands = self.roster.bands_of(side).filter(|band| band.group.is_in_scene(scene));
        bands.map(|band| self.roll_call.size(band.rows.start)).sum()
    }

    fn open_scene(&self, scene: i32) {
        self.standing[Side::Foes as usize].set(self.turnout(Side::Foes, scene));
        self.roster.bands_in(scene).for_each(|band| self.roll_call.expect(band.rows.start));
        R::begin_scene(self, scene);
    }

    /// A side has nobody left.
    pub(super) fn end_scene(&self) {
        let (scene, won) = (self.scene.get(), self.is_won());
        self.tell_ending();
        R::end_scene(self);
        when(!won | scene.is(self.scenes), end_trial);
        self.is_opening.set(true);
        for next in 2..=self.scenes {
            when(won & scene.is(next - 1), || self.begin_later_scene(next));
        }
        self.is_opening.set(false);
    }

    fn begin_later_scene(&self, scene: i32) {
        tell!("Scene {scene}", scene);
        let party = self.roster.side(Side::Party);
        for row in party.clone() {
            when(!self.is_out(who(row), Out::Dead) & !self.is_out(who(row), Out::Left), || {
                self.out.set(who(row), Out::No as i32);
                self.referee.refresh(row);
                R::rest(self, row, scene - 1);
            });
        }
        for band in self.roster.bands_of(Side::Foes).filter(|band| band.group.is_in_scene(scene)) {
            band.rows.clone().for_each(|row| self.out.set(who(row), Out::No as i32));
        }
        let ready: Num = party.map(|row| self.is_listed(who(row)).count()).sum();
        self.standing[Side::Party as usize].set(ready);
        self.scene.set(scene);
        self.round.set(1);
        self.round_seen.set(1);
        self.open_scene(scene);
        when(ready.is(0), || {
            tell!("Nobody of the party can go on: it loses.");
            end_trial();
        });
        self.order.is_settled.set(false);
        self.give_turn_to_first();
        when(ready.gt(0), || self.begin_at(Stage::FirstRoll));
        tick();
    }
}

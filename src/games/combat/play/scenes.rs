//! How a fight begins and ends, and what happens between scenes.

use super::round::Stage;
use super::{Fight, Out};
use crate::games::combat::rules::Arena;
use crate::games::combat::{Ruleset, Side, who};
use crate::program::{Flag, Num, Purpose, end_trial, pause, purpose, tell, tick, when};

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
        if self.schedule.has(Stage::FirstTest) {
            let is_due = |row| self.is_in(who(row)) & self.should_be_down(who(row));
            self.begins_down.set(Flag::any(self.roster.all().map(is_due)));
        }
        if self.order.is_rolled_first {
            self.tell_order();
        }
        self.begin_at(Stage::FightStart);
        self.is_opening.set(false);
    }

    pub fn create(&self, row: usize) {
        let me = who(row);
        R::create(self, row);
        self.out.set(me, Out::Waiting as i32);
        self.call_up(row, 1);
        when(!self.exists(row), || self.out.set(me, Out::Left as i32));
        when(self.exists(row), || {
            self.hp.set(me, R::max_hp(self, me) * R::PER_HP);
            // Tracks start from the stats as they are written.
            self.is_changing.set(true);
            self.referee.start_tracks(self, row);
            self.is_changing.set(false);
            tell!("{who}: {stats}", who = self.name(me), stats = self.introduction(row));
        });
        pause();
    }

    /// Puts a row in the fight or in reserve, if this is its scene.
    fn call_up(&self, row: usize, scene: i32) {
        let is_minion = self.roster.rows[row].muster.are_minions();
        let out = if is_minion { Out::Reserve } else { Out::No };
        when(self.is_cast_in(row, scene), || self.out.set(who(row), out as i32));
    }

    /// For a row that exists.
    pub(super) fn is_cast_in(&self, row: usize, scene: i32) -> Flag {
        let group = self.roster.rows[row];
        match group.muster.minions_of() {
            Some(_) if group.side == Side::Foes => self.roll_call.serves_in(row, scene),
            _ => group.is_in_scene(scene).into(),
        }
    }

    fn turnout(&self, side: Side, scene: i32) -> Num {
        let bands = self.roster.bands_in(scene).filter(|band| band.group.side == side);
        let bands = bands.filter(|band| !band.group.muster.are_minions());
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
        for row in self.roster.side(Side::Party).map(who).filter(|_| self.scenes > 1) {
            when(self.is_down(row), || self.has_fallen.raise(row));
        }
        R::end_scene(self);
        when(!won | scene.is(self.scenes), end_trial);
        when(won & scene.lt(self.scenes), || {
            self.break_off();
            match self.schedule.has(Stage::Rest) {
                true => self.begin_at(Stage::Rest),
                false => self.begin_next_scene(),
            }
            tick();
        });
    }

    /// The beaten take no further part, and the party gathers.
    fn break_off(&self) {
        tell!("Between the scenes");
        for foe in self.roster.side(Side::Foes).map(who) {
            let is_knocked_out = self.is_out(foe, Out::Felled) & R::SPARES_THE_FALLEN;
            when(self.lies(foe) | is_knocked_out, || self.out.set(foe, Out::Beaten as i32));
        }
        for band in self.roster.bands_of(Side::Foes).filter(|band| band.group.muster.are_minions())
        {
            for minion in band.rows.clone().map(who) {
                when(self.is_out(minion, Out::Reserve), || self.dismiss(minion));
            }
        }
        self.is_opening.set(true);
        for row in self.roster.side(Side::Party) {
            let me = who(row);
            when(self.is_out(me, Out::Fled), || self.wake(me));
            let is_away = self.is_gone_for_good(me) | self.is_out(me, Out::Reserve);
            when(!is_away, || R::rest(self, row, self.scene.get()));
        }
        self.is_opening.set(false);
        self.count_the_party();
    }

    fn count_the_party(&self) -> Num {
        let ready =
            self.roster.side(Side::Party).map(|row| self.is_standing(who(row)).count()).sum();
        self.standing[Side::Party as usize].set(ready);
        ready
    }

    /// Once the party has rested.
    pub(super) fn begin_next_scene(&self) {
        let scene = self.scene.get();
        self.is_opening.set(true);
        for (row, group) in
            self.roster.rows.iter().enumerate().take(self.roster.side(Side::Party).end)
        {
            if !group.muster.are_minions() {
                when(!self.is_gone_for_good(who(row)), || self.referee.refresh(row, false));
                continue;
            }
            when(self.exists(row), || {
                self.out.set(who(row), Out::Reserve as i32);
                self.restore_hp(who(row), R::max_hp(self, who(row)) * R::PER_HP);
                self.referee.refresh(row, true);
                R::renew(self, row);
            });
        }
        self.count_the_party();
        self.round.set(1);
        self.round_seen.set(1);
        for next in 2..=self.scenes {
            when(scene.is(next - 1), || {
                tell!("Scene {scene}", scene = next);
                self.scene.set(next);
                for row in self.roster.side(Side::Foes) {
                    when(self.exists(row), || self.call_up(row, next));
                }
                self.open_scene(next);
            });
        }
        if self.lingers {
            self.test_out_now(None);
        }
        let is_ready = self.standing(Side::Party).gt(0);
        when(!is_ready, || {
            tell!("Nobody of the party can go on: it loses.");
            end_trial();
        });
        self.order.is_settled.set(false);
        self.give_turn_to_first();
        when(is_ready, || self.begin_at(Stage::FirstRoll));
        self.is_opening.set(false);
    }
}

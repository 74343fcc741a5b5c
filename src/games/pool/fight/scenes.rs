//! How a fight begins and ends, and what happens between scenes.

use std::cell::Cell;

use super::state::Out;
use super::{Band, Fight};
use crate::games::combat::{Lineup, Who, who};
use crate::games::pool::circumstances::has;
use crate::games::pool::roll::DicePool;
use crate::games::pool::setup::{Affinity, Fear, Group, Perk, Side, Stress};
use crate::program::{Flag, Num, end_trial, pause, pick, tell, tick, weighted, when};
use crate::text::{Text, text};

impl Fight<'_> {
    pub(super) fn bands_in(&self, scene: i32) -> impl Iterator<Item = &Band<'_>> {
        let is_there =
            move |band: &&Band| band.group.side == Side::Party || band.group.scene == scene;
        self.roster.bands.iter().filter(is_there)
    }

    pub(super) fn begin(&self) {
        // Stats are drawn after the turn order where they can be, to spare the exact engine.
        let rows = |early: bool| {
            self.roster.all().filter(move |&row| self.bonus_varies(self.roster.rows[row]) == early)
        };
        self.state.roll_call.draw();
        rows(true).for_each(|row| self.create(row));
        self.roll_for_the_scene(1);
        rows(false).for_each(|row| self.create(row));
        self.state.standing.set(Side::Party, self.turnout(Side::Party, 1));
        self.introduce();
        self.open_scene(1);
    }

    fn roll_for_the_scene(&self, scene: i32) {
        if !self.spec.rolls_late() {
            self.roll_initiative(scene);
        }
    }

    /// The indices of a side's bands in a scene.
    fn expected(&self, side: Side, scene: i32) -> impl Iterator<Item = usize> {
        let is_there = move |group: &Group| side == Side::Party || group.scene == scene;
        let bands = self.roster.bands.iter().enumerate();
        bands
            .filter(move |(_, band)| band.group.side == side && is_there(band.group))
            .map(|own| own.0)
    }

    fn turnout(&self, side: Side, scene: i32) -> Num {
        self.expected(side, scene).map(|band| self.state.roll_call.size(band)).sum()
    }

    pub(super) fn create(&self, row: usize) {
        let (group, state, me) = (self.roster.rows[row], &self.state, who(row));
        let stats = state.stats();
        let draw =
            |at: usize| if group.derived.has(at) { Num::ZERO } else { stats[at].draw(row, group) };
        let drawn: Vec<Cell<Num>> = (0..stats.len()).map(|at| draw(at).into()).collect();
        when(state.roll_call.exists(row), || {
            group.derived.work_out(&|| self.roster.name(me), &|at| drawn[at].get(), &|at, value| {
                drawn[at].set(value);
                stats[at].give(row, group, value);
            })
        });
        state.hp.set(me, state.full_hp.get(me) * 2);
        state.willpower.set(me, state.full_willpower.get(me));
        state.humanity.set(me, state.first_humanity.get(me));
        state
            .has_conviction
            .set(me, group.side == Side::Party && has(&group.merits, Perk::Conviction));
        let drawn = weighted(group.weapon.iter().map(|&(_, weight)| weight.into()));
        state.main_weapon.set(me, pick(drawn, self.arms.mains(group).into_iter().map(Num::from)));
        if group.side == Side::Foes && group.scene > 1 {
            state.out.set(me, Out::Waiting as i32);
        }
        self.take_position(row);
        when(!state.roll_call.exists(row), || {
            state.hp.set(me, 0);
            state.out.set(me, Out::Left as i32);
        });
        pause();
    }

    fn take_position(&self, row: usize) {
        let (group, state, me) = (self.roster.rows[row], &self.state, who(row));
        let main = state.main_weapon.get(me);
        if group.holstered {
            self.take_in_hand(me, self.arms.hands(group).into());
            state.spare.set(me, main);
        } else {
            self.take_in_hand(me, main);
            state.spare.set(me, self.arms.sidearm(group).unwrap_or(-1));
        }
        state.advance.set(me, 0);
        state.cover.set(me, group.first_cover());
    }

    fn open_scene(&self, scene: i32) {
        let state = &self.state;
        state.standing.set(Side::Foes, self.turnout(Side::Foes, scene));
        for side in Side::BOTH {
            self.expected(side, scene).for_each(|band| state.roll_call.expect(band));
        }
        self.state.turn.give_to_first(&self.state);
        self.tell_ground();
        if !self.spec.rolls_late() {
            self.tell_initiative();
        }
        for row in self.bands_in(scene).flat_map(|band| band.rows.clone()) {
            when(state.is_in(who(row)), || {
                self.lie_in_wait(row);
                let is_there = |enemy: usize| {
                    let group = self.roster.rows[enemy];
                    (group.side == Side::Party || group.scene == scene).into()
                };
                self.face_fear(row, &is_there, Num::ZERO);
            });
            pause();
        }
    }

    /// Those who arrive sneak up and frighten, and are frightened, as the rest were at the start.
    pub(super) fn welcome(&self, arrives: &[Flag]) {
        let state = &self.state;
        if !state.roll_call.has_latecomers() {
            return;
        }
        for row in self.roster.all() {
            when(arrives[row] & state.is_in(who(row)), || {
                self.tell_of(who(row), text!("arrives"));
                self.lie_in_wait(row);
            });
        }
        for row in self.roster.all() {
            let lost = state.body.lost_actions.get(who(row));
            let is_new = |enemy: usize| arrives[row] | arrives[enemy];
            when(state.is_in(who(row)), || self.face_fear(row, &is_new, lost));
        }
    }

    pub(super) fn lie_in_wait(&self, row: usize) {
        let (group, me) = (self.roster.rows[row], who(row));
        if group.ambush {
            tell!("{who} tries an ambush", who = self.roster.name(me));
            let mut dice = self.affinity_dice(me, Affinity::Elegance);
            dice.add(
                if group.camouflage { self.numbers.camouflage } else { 0 },
                text!("camouflage"),
            );
            let unseen = self.passes(dice);
            self.state.body.unseen.set(me, unseen);
            tell!(Text::either(
                unseen,
                text!("    and is unseen in its first round"),
                text!("    and is spotted")
            ));
        }
    }

    /// `lost` are the actions that it is to lose already.
    fn face_fear(&self, row: usize, is_new: &dyn Fn(usize) -> Flag, lost: Num) {
        let (group, state, me) = (self.roster.rows[row], &self.state, who(row));
        let shaken_by = |enemy: &Group| {
            let immunity = match enemy.stress {
                Stress::Fear => Perk::IronWill,
                Stress::Gore => Perk::StrongStomach,
                Stress::Exhaustion => Perk::IronStamina,
            };
            enemy.fear != Fear::None && enemy.side != group.side && !has(&group.merits, immunity)
        };
        let enemies = self.roster.bands.iter().filter(|band| shaken_by(band.group));
        let worst = enemies
            .flat_map(|band| band.rows.clone())
            .filter(|&enemy| is_new(enemy).is_possible())
            .map(|enemy| {
                (state.is_in(who(enemy)) & is_new(enemy)).then(self.roster.rows[enemy].fear as i32)
            });
        let worst = worst.fold(Num::ZERO, Num::max);
        when(worst.gt(Fear::None as i32), || {
            tell!("{who} takes a stress test", who = self.roster.name(me));
            when(!self.passes(self.affinity_dice(me, Affinity::Intelligence)), || {
                let terrified = worst.is(Fear::Terrifying as i32);
                let had_any = state.willpower.get(me).gt(0);
                state.body.lost_actions.set(me, lost.max(1));
                state.willpower.set(me, (state.willpower.get(me) - terrified.count()).max(0));
                tell!(
                    "    and loses its first action{note}",
                    note =
                        Text::either(terrified & had_any, text!(" and a point of Willpower"), "")
                );
            });
        });
    }

    pub(super) fn end_scene(&self) {
        let (state, scene) = (&self.state, self.state.scene.get());
        let mut won = state.standing.of(Side::Foes).is(0);
        if self.has_own_rules() {
            won &= state.standing.of(Side::Party).gt(0);
        }
        tell!(self.ending(won));
        if self.rules.humanity {
            self.roster.side(Side::Party).for_each(|row| self.test_humanity(who(row)));
        }
        when(!won | scene.is(self.scenes), end_trial);
        for next in 2..=self.scenes {
            when(won & scene.is(next - 1), || self.begin_later_scene(next));
        }
    }

    fn begin_later_scene(&self, scene: i32) {
        let state = &self.state;
        tell!("Scene {scene}", scene);
        for band in self.bands_in(scene) {
            for row in band.rows.clone() {
                match band.group.side {
                    Side::Party => self.recover(row, scene - 1),
                    Side::Foes => state.out.set(who(row), Out::No as i32),
                }
            }
        }
        let ready: Num =
            self.roster.side(Side::Party).map(|row| state.is_listed(who(row)).count()).sum();
        state.standing.set(Side::Party, ready);
        state.scene.set(scene);
        self.roll_for_the_scene(scene);
        self.open_scene(scene);
        when(ready.is(0), || {
            tell!("Nobody of the party can go on: it loses.");
            end_trial();
        });
        state.round.set(1);
        state.round_seen.set(1);
        state.turn.begins_round.set(true);
        self.expect_new_round();
        state.opens_scene.set(self.spec.opens_rounds());
        tick();
    }

    /// The rest after a scene that was won. All come back who can stand.
    fn recover(&self, row: usize, scene: i32) {
        let (group, state, me, numbers) =
            (self.roster.rows[row], &self.state, who(row), self.numbers);
        self.shake_off(row);
        self.referee.refresh(row);
        let healing =
            if has(&group.merits, Perk::FastHealer) { numbers.fast_healer_factor } else { 1 };
        let points = |pace: i32, minutes: i32| {
            (self.spec.rest_minutes.saturating_mul(pace.into()) / i64::from(minutes)).min(1 << 20)
                as i32
        };
        when(!state.is_out(me, Out::Dead) & !state.is_out(me, Out::Left), || {
            let (hp, aggravated) = (state.hp.get(me), state.aggravated.get(me));
            let superficial = state.full_hp.get(me) * 2 - hp - aggravated;
            let mended = aggravated
                .min(points(healing, numbers.aggravated_minutes) * numbers.lethal_half_hp);
            let eased = superficial
                .max(0)
                .min(points(healing, numbers.superficial_minutes) * numbers.superficial_half_hp);
            state.aggravated.set(me, (aggravated - mended).max(0));
            state.hp.set(me, hp + mended + eased);

            let goal = self
                .bands_in(scene)
                .any(|band| band.group.side == Side::Foes && band.group.story_goal);
            let full = state.full_willpower.get(me);
            let rested =
                (state.willpower.get(me) + points(1, numbers.willpower_minutes) + i32::from(goal))
                    .min(full);
            let prays = state.has_conviction.get(me) & rested.lt(full);
            state.willpower.set(me, (rested + prays.count()).min(full));
            when(prays, || state.has_conviction.set(me, false));
            state.out.set(me, Out::No as i32);
            self.take_position(row);
            tell!(
                "  {who} has {hp} HP and {willpower} Willpower",
                who = self.roster.name(me),
                hp = Text::halves(state.hp.get(me)),
                willpower = state.willpower.get(me)
            );
        });
    }

    fn test_humanity(&self, me: Who) {
        let (state, numbers) = (&self.state, self.numbers);
        let humanity = state.humanity.get(me);
        let troubled = state.dealt_aggravated.get(me) & humanity.gt(numbers.humanity_aggravated)
            | state.dealt_superficial.get(me) & humanity.gt(numbers.humanity_superficial);
        when(troubled & !state.is_out(me, Out::Dead), || {
            tell!("{who} takes a Humanity test", who = self.roster.name(me));
            let dice =
                DicePool::new(self.affinity(me, Affinity::Intelligence), text!("Intelligence"));
            when(!self.passes(dice), || {
                let left = (humanity - numbers.humanity_loss).max(0);
                state.humanity.set(me, left);
                when(left.is(0), || state.out.set(me, Out::Left as i32));
                tell!(
                    "    and fails: its Humanity is now {left}{note}",
                    left,
                    note = Text::either(left.is(0), text!(", and it leaves play"), "")
                );
            });
        });
        state.dealt_aggravated.set(me, false);
        state.dealt_superficial.set(me, false);
    }
}

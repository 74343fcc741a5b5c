//! How a combatant is made and enters a scene, and what it gets back after one.

use std::cell::Cell;

use super::Fight;
use crate::games::combat::{Arena, Out, Who, who};
use crate::games::pool::circumstances::has;
use crate::games::pool::roll::DicePool;
use crate::games::pool::setup::{Affinity, Fear, Group, Perk, Side, Stress};
use crate::program::{Flag, Num, die, pause, pick, tell, weighted, when};
use crate::text::{Text, text};

impl Fight<'_> {
    pub(super) fn equip(&self, row: usize) {
        let (group, me) = (self.roster.rows[row], who(row));
        let stats = self.stats.all();
        let draw =
            |at: usize| if group.derived.has(at) { Num::ZERO } else { stats[at].draw(row, group) };
        let drawn: Vec<Cell<Num>> = (0..stats.len()).map(|at| draw(at).into()).collect();
        self.work_out_stats(row, stats.len(), &|at| drawn[at].get(), &|at, value| {
            drawn[at].set(value);
            stats[at].give(row, group, value);
        });
        let drawn = weighted(group.weapon.iter().map(|&(_, weight)| weight.into()));
        self.main_weapon.set(me, pick(drawn, self.arms.mains(group).into_iter().map(Num::from)));
        self.take_the_field(row);
    }

    /// With all that it had at first.
    pub(super) fn take_the_field(&self, row: usize) {
        let (group, me) = (self.roster.rows[row], who(row));
        self.willpower.set(me, self.stats.willpower.get(me));
        self.humanity.set(me, self.stats.humanity.get(me));
        self.has_conviction
            .set(me, group.side == Side::Party && has(&group.merits, Perk::Conviction));
        self.take_position(row);
    }

    fn take_position(&self, row: usize) {
        let (group, me) = (self.roster.rows[row], who(row));
        let main = self.main_weapon.get(me);
        if group.holstered {
            self.take_in_hand(me, self.arms.hands(group).into());
            self.spare.set(me, main);
        } else {
            self.take_in_hand(me, main);
            self.spare.set(me, self.arms.sidearm(group).unwrap_or(-1));
        }
        self.advance.set(me, 0);
        self.cover.set(me, group.first_cover());
    }

    /// A group's Initiative and what its weapon's bulk adds, unless its members can differ.
    pub(super) fn common_initiative(&self, group: &Group) -> Option<[Num; 2]> {
        let mut bulks = group.weapon.iter().map(|(weapon, _)| weapon.handling(self.numbers));
        let (stat, bulk) = (self.stats.initiative.common(group)?, bulks.next()?);
        bulks.all(|other| other == bulk).then(|| [stat, bulk.into()])
    }

    pub(super) fn roll_initiative(&self, row: usize, roller: &dyn Fn() -> Text) -> Num {
        let (me, arm) = (who(row), self.main_weapon.get(who(row)));
        let [stat, bulk] = self.common_initiative(self.roster.rows[row]).unwrap_or_else(|| {
            let bulk = self.arms.number(arm, &|arm| arm.weapon.handling(self.numbers));
            [self.stats.initiative.get(me), bulk]
        });
        let (stat, face) =
            (self.changed("initiative", stat, me, me), die(self.numbers.initiative_die));
        let score = face + (stat + bulk);
        let sum = || {
            let terms =
                Text::term(stat, text!("Initiative")) + Text::term(bulk, text!("weapon bulk"));
            Text::from(face) + Text::when(!(stat.is(0) & bulk.is(0)), terms + " = " + score)
        };
        tell!("  {who} rolls {sum}", who = roller(), sum = sum());
        score
    }

    /// Those who are there from a scene's start sneak up, and frighten each other.
    pub(super) fn meet(&self, scene: i32) {
        self.tell_ground();
        let is_there = |enemy: usize| self.roster.rows[enemy].is_in_scene(scene).into();
        for row in self.roster.bands_in(scene).flat_map(|band| band.rows.clone()) {
            when(self.is_in(who(row)), || {
                self.lie_in_wait(row);
                self.face_fear(row, &is_there, Num::ZERO);
            });
            pause();
        }
    }

    /// Those who arrive sneak up and frighten, and are frightened, as the rest were at the start.
    pub(super) fn welcome(&self, arrives: &[Flag]) {
        for row in self.roster.all() {
            when(arrives[row] & self.is_in(who(row)), || self.lie_in_wait(row));
        }
        for row in self.roster.all() {
            let lost = self.body.lost_actions.get(who(row));
            let is_new = |enemy: usize| arrives[row] | arrives[enemy];
            when(self.is_in(who(row)), || self.face_fear(row, &is_new, lost));
        }
    }

    pub(super) fn lie_in_wait(&self, row: usize) {
        let (group, me) = (self.roster.rows[row], who(row));
        if group.ambush {
            tell!("{who} tries an ambush", who = self.name(me));
            let mut dice = self.affinity_dice(me, Affinity::Elegance);
            dice.add_if(group.camouflage.into(), self.numbers.camouflage, text!("camouflage"));
            let unseen = self.passes(dice);
            self.body.unseen.set(me, unseen);
            let hidden = text!("    and is unseen in its first round");
            tell!(Text::either(unseen, hidden, text!("    and is spotted")));
        }
    }

    /// `lost` are the actions that it is to lose already.
    fn face_fear(&self, row: usize, is_new: &dyn Fn(usize) -> Flag, lost: Num) {
        let (group, me) = (self.roster.rows[row], who(row));
        let shaken_by = |enemy: &Group| {
            let immunity = match enemy.stress {
                Stress::Fear => Perk::IronWill,
                Stress::Gore => Perk::StrongStomach,
                Stress::Exhaustion => Perk::IronStamina,
            };
            enemy.fear != Fear::None && enemy.side != group.side && !has(&group.merits, immunity)
        };
        let enemies = self.roster.bands.iter().filter(|band| shaken_by(band.group));
        let rows = enemies.flat_map(|band| band.rows.clone());
        let fears = rows.filter(|&enemy| is_new(enemy).is_possible()).map(|enemy| {
            (self.is_in(who(enemy)) & is_new(enemy)).then(self.roster.rows[enemy].fear as i32)
        });
        let worst = fears.fold(Num::ZERO, Num::max);
        when(worst.gt(Fear::None as i32), || {
            tell!("{who} takes a stress test", who = self.name(me));
            when(!self.passes(self.affinity_dice(me, Affinity::Intelligence)), || {
                let terrified = worst.is(Fear::Terrifying as i32);
                let had_any = self.willpower.get(me).gt(0);
                self.body.lost_actions.set(me, lost.max(1));
                self.willpower.set(me, (self.willpower.get(me) - terrified.count()).max(0));
                let both = text!("    and loses its first action and a point of Willpower");
                let only_action = text!("    and loses its first action");
                tell!(Text::either(terrified & had_any, both, only_action));
            });
        });
    }

    /// The rest after a scene that was won.
    pub(super) fn recover(&self, row: usize, scene: Num) {
        let (group, me, numbers) = (self.roster.rows[row], who(row), self.numbers);
        self.wake(me);
        self.shake_off(row);
        let healing =
            if has(&group.merits, Perk::FastHealer) { numbers.fast_healer_factor } else { 1 };
        let points = |pace: i32, minutes: i32| {
            (self.spec.game.rest_minutes.saturating_mul(pace.into()) / i64::from(minutes))
                .min(1 << 20) as i32
        };
        let (hp, aggravated) = (self.hp(me), self.aggravated.get(me));
        let superficial = self.stats.hp.get(me) * 2 - hp - aggravated;
        let mended =
            aggravated.min(points(healing, numbers.aggravated_minutes) * numbers.lethal_half_hp);
        let eased = superficial
            .max(0)
            .min(points(healing, numbers.superficial_minutes) * numbers.superficial_half_hp);
        self.aggravated.set(me, (aggravated - mended).max(0));
        self.restore_hp(me, mended + eased);

        let has_goal = |scene| {
            let mut met = self.roster.bands_in(scene).map(|band| band.group);
            Num::from(i32::from(met.any(|group| group.side == Side::Foes && group.story_goal)))
        };
        let goal = pick(scene - 1, (1..self.scenes).map(has_goal));
        let full = self.stats.willpower.get(me);
        let rested =
            (self.willpower.get(me) + points(1, numbers.willpower_minutes) + goal).min(full);
        let prays = self.has_conviction.get(me) & rested.lt(full);
        self.willpower.set(me, (rested + prays.count()).min(full));
        when(prays, || self.has_conviction.set(me, false));
        self.take_position(row);
        let (hp, willpower) = (Text::halves(self.hp(me)), self.willpower.get(me));
        tell!("  {who} has {hp} HP and {willpower} Willpower", who = self.name(me), hp, willpower);
    }

    pub(super) fn test_humanity(&self, me: Who) {
        let numbers = self.numbers;
        let humanity = self.humanity.get(me);
        let troubled = self.dealt_aggravated.get(me) & humanity.gt(numbers.humanity_aggravated)
            | self.dealt_superficial.get(me) & humanity.gt(numbers.humanity_superficial);
        when(troubled & !self.is_out(me, Out::Dead), || {
            tell!("{who} takes a Humanity test", who = self.name(me));
            let dice =
                DicePool::new(self.affinity(me, Affinity::Intelligence), text!("Intelligence"));
            when(!self.passes(dice), || {
                let left = (humanity - numbers.humanity_loss).max(0);
                self.humanity.set(me, left);
                when(left.is(0), || self.dismiss(me));
                let leaves = text!("    and fails: its Humanity is now 0, and it leaves play");
                let stays = text!("    and fails: its Humanity is now {left}", left);
                tell!(Text::either(left.is(0), leaves, stays));
            });
        });
        self.dealt_aggravated.set(me, false);
        self.dealt_superficial.set(me, false);
    }
}

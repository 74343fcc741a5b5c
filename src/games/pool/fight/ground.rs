//! Distance, movement, light and weather.
//!
//! Combatants stand on a line, and nobody passes an enemy.

use super::Fight;
use super::group::Stat;
use crate::games::combat::{Arena, Who, who};
use crate::games::pool::circumstances::felt;
use crate::games::pool::house::HouseRules;
use crate::games::pool::roll::{Counting, DicePool};
use crate::games::pool::setup::{
    Action, Affinity, Circumstance, Cover, Side, Vision, WeaponOption,
};
use crate::program::{Flag, Num, tell, when};
use crate::text::{Named, Text, text};

const DIM: i32 = 1;
const DARK: i32 = 2;

impl Fight<'_> {
    /// Metres between two enemies.
    pub(super) fn gap(&self, one: Who, other: Who) -> Num {
        self.gap_to(one, self.advance.get(other))
    }

    /// Metres to an enemy that has advanced this far.
    pub(super) fn gap_to(&self, one: Who, advance: Num) -> Num {
        (Num::from(self.spec.game.distance) - self.advance.get(one) - advance).max(0)
    }

    pub(super) fn gap_to_nearest(&self, one: Who) -> Num {
        self.gap_to(one, self.roster.by_side(one, &|side| self.front(side.enemy())))
    }

    /// The advance of the side's foremost member that is in.
    pub(super) fn front(&self, side: Side) -> Num {
        let rearmost = self.rearmost(side);
        // It is asked for each row, and in most fights nobody moves.
        if self.roster.side(side).all(|row| self.advance.row(row).get().fixed() == Some(rearmost)) {
            return rearmost.into();
        }
        let advance = |row| self.is_in(who(row)).select(self.advance.get(who(row)), rearmost);
        self.roster.side(side).map(advance).fold(rearmost.into(), Num::max)
    }

    /// The least advance that any of the side can have.
    pub(super) fn rearmost(&self, side: Side) -> i32 {
        self.roster.side(side).map(|row| self.advance.get(who(row)).span().least).min().unwrap_or(0)
    }

    /// Metres that it can walk, and run.
    pub(super) fn pace(&self, mover: Who) -> [Num; 2] {
        let numbers = self.numbers;
        let speed = self.stat(&self.stats.speed, mover, mover);
        let walk = speed
            .max(self.roster.number(mover, &|group| group.merits_floor(|changes| changes.walks)));
        let run = (speed * numbers.run_factor)
            .max(self.roster.number(mover, &|group| group.merits_floor(|changes| changes.runs)));
        let is_rough = self.feels(mover, Circumstance::HardTerrain);
        [walk, run].map(|metres| {
            self.pace_with_statuses(mover, slowed(metres, is_rough, numbers.terrain_speed))
        })
    }

    /// Whoever moves leaves its cover, and loses its aim.
    pub(super) fn move_closer(&self, mover: Who, metres: Num, runs: bool) {
        when(metres.gt(0), || {
            when(self.cover.get(mover).gt(0), || {
                tell!("  {who} leaves its cover", who = self.name(mover))
            });
            self.advance.set(mover, self.advance.get(mover) + metres);
            self.cover.set(mover, Cover::None as i32);
            self.gun.aim.set(mover, 0);
            tell!(move_in_words(self.name(mover), metres, self.gap_to_nearest(mover), runs));
        });
    }

    /// Nobody fights hand to hand from behind cover, or a barrier.
    pub(super) fn break_cover(&self, actor: Who, strikes: Flag) {
        let is_behind = self.cover.get(actor).gt(Cover::None as i32);
        when(strikes & is_behind, || tell!("  {who} leaves its cover", who = self.name(actor)));
        // Row by row, so that the cover of one who only shoots stays a constant.
        for row in self.roster.all().filter(|&row| self.cover.get(who(row)).fixed() != Some(0)) {
            let (group, arm) = (self.roster.rows[row], self.weapon.get(who(row)));
            let can_strike =
                !self.arms.is_ranged(arm) | (group.brawls() || group.may(Action::Finish));
            when(strikes & can_strike & actor.is(who(row)), || {
                self.cover.row(row).set(Cover::None as i32)
            });
        }
    }

    fn feels(&self, who: Who, circumstance: Circumstance) -> Flag {
        let conditions = &self.spec.game.conditions;
        self.roster.flag(who, &|group| felt(conditions, &group.merits).contains(&circumstance))
    }

    fn light(&self) -> i32 {
        let has = |circumstance| self.spec.game.conditions.contains(&circumstance);
        if has(Circumstance::Dark) { DARK } else { i32::from(has(Circumstance::DimLight)) }
    }

    /// Whether it is using night vision, and infrared. Nobody does in good light.
    pub(super) fn devices(&self, user: Who) -> [Flag; 2] {
        let arm = self.weapon.get(user);
        let uses = |vision, sight| {
            let wears = self.roster.flag(user, &|group| group.vision == vision);
            (wears | self.arms.has(arm, sight)) & (self.light() > 0)
        };
        [
            uses(Vision::Night, WeaponOption::NightSight),
            uses(Vision::Infrared, WeaponOption::Thermal),
        ]
    }

    /// What ground, light, weather and statuses do to every roll of `roller`'s.
    pub(super) fn add_surroundings(&self, dice: &mut DicePool, roller: Who) {
        for &condition in Circumstance::ALL {
            let is_light = matches!(condition, Circumstance::DimLight | Circumstance::Dark);
            if !is_light && self.spec.game.conditions.contains(&condition) {
                condition.affect(dice, self.feels(roller, condition), self.numbers);
            }
        }
        let [night_vision, infrared] = self.devices(roller);
        let torch = self.roster.flag(roller, &|group| group.flashlight)
            | self.arms.has(self.weapon.get(roller), WeaponOption::Flashlight);
        let light = Num::from(self.light()) - torch.count();
        let light = infrared.select(light.min(DIM), light).only_if(!night_vision);
        Circumstance::DimLight.affect(dice, light.is(DIM), self.numbers);
        Circumstance::Dark.affect(dice, light.is(DARK), self.numbers);
        self.add_statuses(dice, roller);
    }

    /// A roll in the fight that is not an attack.
    pub(super) fn affinity_dice(&self, roller: Who, affinity: Affinity) -> DicePool {
        let label = match affinity {
            Affinity::Violence => "Violence",
            Affinity::Elegance => "Elegance",
            Affinity::Intelligence => "Intelligence",
        };
        let mut dice = DicePool::new(self.affinity(roller, affinity), label);
        self.add_surroundings(&mut dice, roller);
        dice
    }

    pub(super) fn affinity(&self, roller: Who, affinity: Affinity) -> Num {
        let stats = [&self.stats.violence, &self.stats.elegance, &self.stats.intelligence];
        self.stat(stats[affinity as usize], roller, roller)
    }

    /// As abilities leave it for `who`, who is dealing with `other`.
    pub(super) fn stat(&self, stat: &Stat, who: Who, other: Who) -> Num {
        self.changed(stat.name, stat.get(who), who, other)
    }

    pub(super) fn successes(&self, dice: DicePool, enough: impl Into<Num>) -> Num {
        let HouseRules { target, again, .. } = *self.rules;
        let counting = Counting { target, again, rote: false, watches_botch: false };
        dice.roll(self.rules, counting, enough).successes
    }

    pub(super) fn passes(&self, dice: DicePool) -> Flag {
        self.successes(dice, 1).gt(0)
    }
}

fn move_in_words(who: Text, metres: Num, left: Num, runs: bool) -> Text {
    let lines = vec![
        text!("  {who} moves {metres} m", who, metres),
        text!("  {who} moves {metres} m, to {left} m from the enemy", who, metres, left),
        text!("  {who} runs {metres} m", who, metres),
        text!("  {who} runs {metres} m, to {left} m from the enemy", who, metres, left),
    ];
    Text::one_of(left.gt(0).count() + 2 * i32::from(runs), lines)
}

pub fn slowed(metres: Num, is_slowed: Flag, percent: i32) -> Num {
    is_slowed.select(metres * percent / 100, metres)
}

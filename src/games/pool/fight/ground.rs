//! Distance, movement, light and weather.
//!
//! Combatants stand on a line, and nobody passes an enemy.

use super::Fight;
use crate::games::combat::{Lineup, Who, who};
use crate::games::pool::circumstances::felt;
use crate::games::pool::roll::{Counting, DicePool};
use crate::games::pool::setup::{
    Action, Affinity, Circumstance, Cover, Fact, Group, Side, Vision, WeaponOption,
};
use crate::program::{Flag, Num, tell, when};
use crate::text::{Named, Text, text};

const DIM: i32 = 1;
const DARK: i32 = 2;

impl Fight<'_> {
    /// Metres between two enemies.
    pub(super) fn gap(&self, one: Who, other: Who) -> Num {
        self.gap_to(one, self.state.advance.get(other))
    }

    /// Metres to an enemy that has advanced this far.
    pub(super) fn gap_to(&self, one: Who, advance: Num) -> Num {
        (Num::from(self.spec.distance) - self.state.advance.get(one) - advance).max(0)
    }

    /// The advance of the side's foremost member that is in.
    pub(super) fn front(&self, side: Side) -> Num {
        let rows = || self.roster.side(side).map(who);
        let rearmost =
            rows().map(|row| self.state.advance.get(row).span().least).min().unwrap_or(0);
        rows()
            .map(|row| self.state.is_in(row).select(self.state.advance.get(row), rearmost))
            .fold(rearmost.into(), Num::max)
    }

    /// Metres that it can walk, and run.
    pub(super) fn pace(&self, mover: Who) -> [Num; 2] {
        let (state, numbers) = (&self.state, self.numbers);
        let speed = self.changed(Fact::Speed, state.speed.get(mover), mover, mover);
        let walk = speed
            .max(self.roster.number(mover, &|group| group.merits_floor(|changes| changes.walks)));
        let run = (speed * numbers.run_factor)
            .max(self.roster.number(mover, &|group| group.merits_floor(|changes| changes.runs)));
        let is_rough =
            self.roster.flag(mover, &|group| self.feels(group, Circumstance::HardTerrain) > 0);
        [walk, run].map(|metres| {
            self.pace_with_statuses(mover, slowed(metres, is_rough, numbers.terrain_speed))
        })
    }

    /// Whoever moves leaves its cover, and loses its aim.
    pub(super) fn move_closer(&self, mover: Who, metres: Num, verb: Text) {
        let state = &self.state;
        when(metres.gt(0), || {
            when(state.cover.get(mover).gt(0), || self.tell_of(mover, text!("leaves its cover")));
            state.advance.set(mover, state.advance.get(mover) + metres);
            state.cover.set(mover, Cover::None as i32);
            state.gun.aim.set(mover, 0);
            let front = self.roster.by_side(mover, &|side| self.front(side.enemy()));
            let left = self.gap_to(mover, front);
            tell!(
                "  {mover} {verb} {metres} m{note}",
                mover = self.roster.name(mover),
                verb,
                metres,
                note = Text::when(left.gt(0), vec![text!(", to {left} m from the enemy", left)])
            );
        });
    }

    /// Nobody fights hand to hand from behind cover, or a barrier.
    pub(super) fn break_cover(&self, actor: Who, strikes: Flag) {
        let state = &self.state;
        let is_behind = state.cover.get(actor).gt(Cover::None as i32);
        when(strikes & is_behind, || self.tell_of(actor, text!("leaves its cover")));
        // Row by row, so that the cover of one who only shoots stays a constant.
        for row in self.roster.all().filter(|&row| state.cover.get(who(row)).fixed() != Some(0)) {
            let (group, arm) = (self.roster.rows[row], state.weapon.get(who(row)));
            let can_strike = !self.arms.flag(arm, &|arm| arm.weapon.ranged)
                | (group.brawls() || group.may(Action::Finish));
            when(strikes & can_strike & actor.is(who(row)), || {
                state.cover.row(row).set(Cover::None as i32)
            });
        }
    }

    fn feels(&self, group: &Group, circumstance: Circumstance) -> i32 {
        felt(&self.spec.conditions, &group.merits)
            .iter()
            .filter(|&&one| one == circumstance)
            .count() as i32
    }

    fn light(&self) -> i32 {
        let has = |circumstance| self.spec.conditions.contains(&circumstance);
        if has(Circumstance::Dark) { DARK } else { i32::from(has(Circumstance::DimLight)) }
    }

    /// Whether it is using night vision, and infrared. Nobody does in good light.
    pub(super) fn devices(&self, user: Who) -> [Flag; 2] {
        let arm = self.state.weapon.get(user);
        [(Vision::Night, WeaponOption::NightSight), (Vision::Infrared, WeaponOption::Thermal)].map(
            |(vision, sight)| {
                (self.roster.flag(user, &|group| group.vision == vision)
                    | self.arms.has(arm, sight))
                    & (self.light() > 0)
            },
        )
    }

    /// What ground, light, weather and statuses do to every roll of `roller`'s.
    pub(super) fn add_surroundings(&self, dice: &mut DicePool, roller: Who) {
        for &circumstance in
            Circumstance::ALL.iter().filter(|one| self.spec.conditions.contains(one))
        {
            if !matches!(circumstance, Circumstance::DimLight | Circumstance::Dark) {
                circumstance.affect(
                    dice,
                    self.roster.flag(roller, &|group| self.feels(group, circumstance) > 0),
                    self.numbers,
                );
            }
        }
        let [night_vision, infrared] = self.devices(roller);
        let torch = self.roster.flag(roller, &|group| group.flashlight)
            | self.arms.has(self.state.weapon.get(roller), WeaponOption::Flashlight);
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
        let state = &self.state;
        let own =
            [&state.violence, &state.elegance, &state.intelligence][affinity as usize].get(roller);
        let fact = [Fact::Violence, Fact::Elegance, Fact::Intelligence][affinity as usize];
        self.changed(fact, own, roller, roller)
    }

    pub(super) fn successes(&self, dice: DicePool, enough: impl Into<Num>) -> Num {
        let counting = Counting {
            target: self.rules.target,
            again: self.rules.again,
            rote: false,
            watches_botch: false,
        };
        dice.roll(self.rules, counting, enough).successes
    }

    pub(super) fn passes(&self, dice: DicePool) -> Flag {
        self.successes(dice, 1).gt(0)
    }
}

pub fn slowed(metres: Num, is_slowed: Flag, percent: i32) -> Num {
    is_slowed.select(metres * percent / 100, metres)
}

//! Damage, and going down.

use super::Fight;
use super::state::Out;
use crate::games::combat::{Who, who};
use crate::games::pool::setup::{Cover, Encounter, Fact, Group};
use crate::program::{Flag, Num, tell, when};
use crate::text::{Text, text};

/// What a hit on one target would meet.
pub struct Wound {
    source: Who,
    target: Who,
    pub hp: Num,
    /// With the barrier.
    armour: Num,
    barrier: Num,
    aggravated: Flag,
    /// Half HP for a point of superficial damage, and for one of aggravated.
    costs: [i32; 2],
}

impl Wound {
    /// Counting those that armour takes.
    pub fn points_to_fell(&self) -> Num {
        self.aggravated.select(self.hp.div_ceil(self.costs[1]), self.hp.div_ceil(self.costs[0]))
            + self.armour
    }
}

impl Fight<'_> {
    pub(super) fn wound(&self, source: Who, target: Who, lethal: Flag, is_shot: Flag) -> Wound {
        let state = &self.state;
        let worn = self.changed(Fact::Armour, state.armour.get(target), target, source);
        let is_behind = is_shot & state.cover.get(target).gt(Cover::None as i32);
        let hp = state.hp.get(target);
        let barrier = self.roster.number(target, &|group| group.barrier).only_if(is_behind);
        Wound {
            source,
            target,
            hp,
            armour: worn + barrier,
            barrier,
            aggravated: lethal & !(worn.gt(0) & self.rules.armour_softens),
            costs: [self.numbers.superficial_half_hp, self.numbers.lethal_half_hp],
        }
    }

    /// Deals `points`, less armour, and returns what they come to in half HP. A trace shows
    /// the points as their `sum`.
    pub(super) fn inflict(&self, wound: &Wound, points: Num, sum: &dyn Fn() -> Vec<Text>) -> Num {
        let (state, &Wound { source, target, hp, armour, barrier, aggravated, costs }) =
            (&self.state, wound);
        let through = (points - armour).max(0);
        let damage = aggravated.select(through * costs[1], through * costs[0]);
        let (lost, left) = (damage.min(hp), (hp - damage).max(0));
        state.hp.set(target, left);
        tell!(
            "    {sum}{term}{term2}{note}{note2}",
            sum = sum(),
            term = Text::term(barrier - armour, text!("armour")),
            term2 = Text::term(-barrier, text!("barrier")),
            note = Text::when(
                through.is(0),
                vec![text!(" does no damage to "), self.roster.name(target)]
            ),
            note2 = Text::when(through.gt(0), self.effect_of(wound, through, damage))
        );
        self.ledger.iter().for_each(|ledger| ledger.dealt(&self.roster, source, lost));
        self.suffer((source, target), (lost, left), aggravated, &|| through.gt(0));
        damage
    }

    /// What follows when `target` has `lost` some HP. Humanity minds where `source` `has_hurt` it.
    pub(super) fn suffer(
        &self,
        (source, target): (Who, Who),
        (lost, left): (Num, Num),
        aggravated: Flag,
        has_hurt: &dyn Fn() -> Flag,
    ) {
        let state = &self.state;
        if self.scenes > 1 {
            when(aggravated & !self.roster.is_foe(target), || {
                state.aggravated.set(target, state.aggravated.get(target) + lost)
            });
        }
        when(has_hurt() & !self.roster.is_foe(source) & self.rules.humanity, || {
            when(aggravated, || state.dealt_aggravated.set(source, true));
            when(!aggravated, || state.dealt_superficial.set(source, true));
        });
        when(left.is(0), || {
            when(aggravated, || self.die(target));
            self.leave(target);
            self.referee.fell(target, source);
        });
    }

    /// Such as ` = 3 superficial damage, halved to 1.5: thug goes from 4 to 2.5 HP`.
    fn effect_of(&self, wound: &Wound, points: Num, damage: Num) -> Vec<Text> {
        let left = (wound.hp - damage).max(0);
        let change =
            Text::either(damage.is(points), text!(", halved to "), text!(", which comes to "));
        vec![
            " = ".into(),
            points.into(),
            Text::either(
                wound.aggravated,
                text!(" aggravated damage"),
                text!(" superficial damage"),
            ),
            Text::when(!damage.is(points * 2), vec![change, Text::halves(damage)]),
            self.loss(wound.target, wound.hp, left, wound.aggravated).into(),
        ]
    }

    /// Such as `: thug goes from 4 to 2.5 HP`.
    pub(super) fn loss(&self, target: Who, hp: Num, left: Num, aggravated: Flag) -> Vec<Text> {
        vec![
            text!(
                ": {target} goes from {hp} to {left} HP",
                target = self.roster.name(target),
                hp = Text::halves(hp),
                left = Text::halves(left)
            ),
            Text::when(
                left.is(0),
                vec![Text::either(aggravated, text!(" and is dead"), text!(" and is down"))],
            ),
        ]
    }

    pub(super) fn die(&self, victim: Who) {
        self.ledger.iter().for_each(|ledger| ledger.died(&self.roster, victim));
        let has_a_sequel = self.scenes > 1 || self.rules.humanity;
        when(!self.roster.is_foe(victim) & has_a_sequel, || {
            self.state.out.set(victim, Out::Dead as i32)
        });
    }

    /// Takes one who was in out of the fight.
    pub(super) fn leave(&self, leaver: Who) {
        self.state.standing.lose_one(self.roster.is_foe(leaver));
        self.release(leaver);
    }

    /// Ends its clinch, if it is in one.
    pub(super) fn release(&self, held: Who) {
        let clinch = &self.state.body.clinch;
        let other = clinch.get(held);
        when(other.ge(0), || {
            clinch.set(other, -1);
            clinch.set(held, -1);
        });
    }

    pub(super) fn is_down(&self, row: usize) -> Flag {
        let state = &self.state;
        (state.hp.get(who(row)).is(0) | state.is_out(who(row), Out::Senseless))
            & state.roll_call.exists(row)
    }
}

/// No hit, not even a long burst's last, does more with more points than this.
pub fn points_to_fell_anyone(spec: &Encounter) -> i32 {
    let numbers = &spec.rules.numbers;
    let mut weapons = spec.groups.iter().flat_map(Group::weapons);
    let is_soft =
        spec.rules.armour_softens || weapons.any(|weapon| weapon.ranged && !weapon.lethal);
    let cost = if is_soft {
        numbers.superficial_half_hp.min(numbers.lethal_half_hp)
    } else {
        numbers.lethal_half_hp
    };
    let needed = spec.groups.iter().map(|group| {
        let hp = (group.hp.ends().1 + group.merits_add(|changes| changes.hp)).max(1);
        let armour = group.armour.ends().1 + group.merits_add(|changes| changes.armour);
        (2 * hp + cost - 1) / cost
            + armour.max(group.merits_floor(|changes| changes.natural_armour))
            + group.barrier
            + spec.book.most_change(Fact::Armour as usize)
    });
    needed.fold(0, i32::max) + numbers.long_burst_falloff * (numbers.long_burst_targets - 1)
}

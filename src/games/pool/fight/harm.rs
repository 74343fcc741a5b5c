//! Damage, and going down.

use super::{Fight, basis};
use crate::games::combat::rules::Blow;
use crate::games::combat::{Arena, Who};
use crate::games::pool::setup::{Cover, Encounter, Group};
use crate::program::{Flag, Local, Num, tell, when};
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
        let worn = self.stat(&self.stats.armour, target, source);
        let is_behind = is_shot & self.cover.get(target).gt(Cover::None as i32);
        let hp = self.hp(target);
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
    pub(super) fn inflict(&self, wound: &Wound, points: Num, sum: &dyn Fn() -> Text) -> Num {
        let &Wound { source, target, armour, barrier, aggravated, costs, .. } = wound;
        let through = (points - armour).max(0);
        let damage = aggravated.select(through * costs[1], through * costs[0]);
        let (lost, left) = self.lose_hp(source, target, damage, Flag::TRUE);
        let line = || {
            let armour = Text::term(barrier - armour, text!("armour"));
            let sum = sum() + armour + Text::term(-barrier, text!("barrier"));
            let damage = damage_words(through, damage, aggravated);
            let loss = self.loss(target, (lost, left), aggravated);
            let stopped = text!("    {sum} does no damage to {who}", sum, who = self.name(target));
            let dealt = text!("    {sum} = {damage}: {loss}", sum, damage, loss);
            Text::either(through.is(0), stopped, dealt)
        };
        tell!(line());
        self.suffer((source, target), (lost, left), aggravated, &|| through.gt(0));
        damage
    }

    /// Deals half HP from a step of the user's, which armour doesn't stop.
    pub(super) fn deal(&self, source: Who, victim: Who, damage: Num, is_aggravated: bool) {
        let (is_hostile, aggravated) =
            (self.roster.are_enemies(source, victim), is_aggravated.into());
        let (lost, left) = self.lose_hp(source, victim, damage, is_hostile);
        let loss = || self.loss(victim, (lost, left), aggravated);
        match is_aggravated {
            true => tell!("    aggravated damage: {loss}", loss = loss()),
            false => tell!("    superficial damage: {loss}", loss = loss()),
        }
        if let Some(result) = &self.one_attack {
            when(is_hostile & self.roster.is_foe(victim), || result.by_the_users_rules.add(damage));
        }
        self.suffer((source, victim), (lost, left), aggravated, &|| is_hostile & lost.gt(0));
    }

    /// What follows when `target` has `lost` some HP. Humanity minds where `source` `has_hurt` it.
    fn suffer(
        &self,
        (source, target): (Who, Who),
        (lost, left): (Num, Num),
        aggravated: Flag,
        has_hurt: &dyn Fn() -> Flag,
    ) {
        if self.scenes > 1 {
            when(aggravated & !self.roster.is_foe(target), || {
                self.aggravated.set(target, self.aggravated.get(target) + lost)
            });
        }
        when(has_hurt() & !self.roster.is_foe(source) & self.rules.humanity, || {
            when(aggravated, || self.dealt_aggravated.set(source, true));
            when(!aggravated, || self.dealt_superficial.set(source, true));
        });
        when(left.is(0), || self.go_down(source, target, aggravated));
    }

    fn loss(&self, target: Who, (lost, left): (Num, Num), aggravated: Flag) -> Text {
        let (who, hp, after) = (self.name(target), Text::halves(lost + left), Text::halves(left));
        let dead = text!("{who} goes from {hp} to 0 HP and is dead", who, hp);
        let down = text!("{who} goes from {hp} to 0 HP and is down", who, hp);
        let fall = Text::either(aggravated, dead, down);
        Text::either(left.is(0), fall, text!("{who} goes from {hp} to {after} HP", who, hp, after))
    }

    /// An attack has been dealt to `target`, in the trials that get here.
    pub(super) fn note_blow(&self, target: Who, hit: Flag, hp_before: Num) {
        let (made, damaged) = (Local::new(false), self.hp(target).lt(hp_before));
        made.set(true);
        self.blows.borrow_mut().push(Blow { made: made.get(), target, hit, damaged });
    }

    /// Raises the events of the blows that have been noted.
    pub(super) fn conclude_attack(&self, attacker: Who) {
        self.referee.attack_over(self, attacker, &self.blows.take());
    }

    /// Ends its clinch, if it is in one.
    pub(super) fn release(&self, held: Who) {
        let clinch = &self.body.clinch;
        let other = clinch.get(held);
        when(other.ge(0), || {
            clinch.set(other, -1);
            clinch.set(held, -1);
        });
    }
}

/// Such as `3 superficial damage, halved to 1.5`.
fn damage_words(points: Num, half_hp: Num, aggravated: Flag) -> Text {
    let superficial = text!("{points} superficial damage", points);
    let damage = Text::either(aggravated, text!("{points} aggravated damage", points), superficial);
    let hp = Text::halves(half_hp);
    let halved = text!("{damage}, halved to {hp}", damage, hp);
    let other = text!("{damage}, which comes to {hp}", damage, hp);
    let changed = Text::either(half_hp.is(points), halved, other);
    Text::either(half_hp.is(points * 2), damage, changed)
}

/// No hit, not even a long burst's last, does more with more points than this.
pub fn points_to_fell_anyone(spec: &Encounter) -> i32 {
    let numbers = &spec.game.rules.numbers;
    let mut weapons = spec.groups.iter().flat_map(Group::weapons);
    let is_soft =
        spec.game.rules.armour_softens || weapons.any(|weapon| weapon.ranged && !weapon.lethal);
    let lethal = numbers.lethal_half_hp;
    let cost = if is_soft { numbers.superficial_half_hp.min(lethal) } else { lethal };
    let needed = spec.groups.iter().map(|group| {
        (2 * basis::hp(group).span().most + cost - 1) / cost
            + basis::armour(group).span().most
            + group.barrier
            + spec.book.most_change(spec.book.term("armour"))
    });
    needed.fold(0, i32::max) + numbers.long_burst_falloff * (numbers.long_burst_targets - 1)
}

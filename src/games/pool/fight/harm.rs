//! Damage, and going down.

use super::turn::Turn;
use super::{Fight, IMMUNE, basis};
use crate::games::combat::rules::Blow;
use crate::games::combat::{Arena, BuiltIn, Who};
use crate::games::pool::keys::SYNTAX;
use crate::games::pool::setup::{Action, Cover, Encounter, Group};
use crate::games::pool::successes::MOST_SUCCESSES;
use crate::program::{Flag, Local, Num, tell, when};
use crate::text::{Named, Text, text};

/// The kinds of damage, by their places among the words.
const AGGRAVATED: i32 = 1;
pub const SUPERFICIAL: i32 = 2;

/// What a hit on one target would meet.
pub struct Wound {
    source: Who,
    target: Who,
    hp: Num,
    /// With the barrier.
    armour: Num,
    barrier: Num,
    aggravated: Flag,
    /// Half HP for a point of superficial damage, and for one of aggravated.
    costs: [i32; 2],
    took_hp: Local<Flag>,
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
            took_hp: Local::new(false),
        }
    }

    /// Deals `points`, less armour, and returns what they come to in half HP. A trace shows
    /// the points as their `sum`.
    pub(super) fn inflict(&self, wound: &Wound, points: Num, sum: &dyn Fn() -> Text) -> Num {
        let &Wound { source, target, armour, barrier, aggravated, costs, .. } = wound;
        let through = (points - armour).max(0);
        let sum = || {
            sum()
                + Text::term(barrier - armour, text!("armour"))
                + Text::term(-barrier, text!("barrier"))
        };
        let (dealt, is_heard) = (Local::<Num>::new(0), self.spec.book.hears_damage());
        let deal = |points: Num| {
            let damage = aggravated.select(points * costs[1], points * costs[0]);
            let was_in = self.is_in_if_reached(target);
            let (lost, left) = self.lose_hp(source, target, damage, Flag::TRUE);
            let line = || {
                let damage = damage_words(points, damage, aggravated);
                let loss = self.loss(target, (lost, left), aggravated);
                let stopped = text!(
                    "    {sum} does no damage to {who}",
                    sum = sum(),
                    who = self.name(target)
                );
                let dealt = match is_heard {
                    true => text!("    {damage}: {loss}", damage, loss),
                    false => text!("    {sum} = {damage}: {loss}", sum = sum(), damage, loss),
                };
                Text::either(points.is(0), stopped, dealt)
            };
            tell!(line());
            self.suffer((source, target), (lost, left), (aggravated, was_in), &|| points.gt(0));
            dealt.set(damage);
            wound.took_hp.set(lost.gt(0));
            self.excess(damage - lost, aggravated)
        };
        when(self.is_in_if_reached(target), || {
            when(is_heard.into(), || tell!("    {sum} = {through}", sum = sum(), through));
            let kind = aggravated.select(AGGRAVATED, SUPERFICIAL);
            self.referee.deal(self, [source, target], (through, kind), false, &deal);
        });
        dealt.get()
    }

    /// Deals points from a step of the user's, and gives the excess.
    pub(super) fn take_points(
        &self,
        source: Who,
        victim: Who,
        points: Num,
        aggravated: Flag,
    ) -> Num {
        let damage = points * self.cost(aggravated);
        self.excess(damage - self.take_damage(source, victim, damage, aggravated), aggravated)
    }

    /// Half HP for a point.
    fn cost(&self, aggravated: Flag) -> Num {
        aggravated.select(self.numbers.lethal_half_hp, self.numbers.superficial_half_hp)
    }

    /// The half points that so many half HP stand for.
    fn excess(&self, half_hp: Num, aggravated: Flag) -> Num {
        if self.spec.book.hears_damage() {
            (half_hp * 2).div_ceil(self.cost(aggravated))
        } else {
            Num::ZERO
        }
    }

    /// Takes half HP for a step of the user's, which armour doesn't stop, and gives those lost.
    pub(super) fn take_damage(
        &self,
        source: Who,
        victim: Who,
        damage: Num,
        aggravated: Flag,
    ) -> Num {
        let (is_hostile, was_in) =
            (self.roster.are_enemies(source, victim), self.is_in_if_reached(victim));
        let (lost, left) = self.lose_hp(source, victim, damage, is_hostile);
        let loss = || self.loss(victim, (lost, left), aggravated & (was_in | damage.gt(0)));
        when(aggravated, || tell!("    aggravated damage: {loss}", loss = loss()));
        when(!aggravated, || tell!("    superficial damage: {loss}", loss = loss()));
        if let Some(result) = &self.one_attack {
            when(is_hostile & self.roster.is_foe(victim), || result.by_the_users_rules.add(damage));
        }
        when(was_in | damage.gt(0), || {
            self.suffer((source, victim), (lost, left), (aggravated, was_in), &|| {
                is_hostile & lost.gt(0)
            })
        });
        lost
    }

    pub(super) fn is_immune(&self, action: Action, target: Who) -> Flag {
        let is_listed = |word: &String| SYNTAX.find(word, [action.name()]).is_some();
        let has_a_target = action.is_attack() || action.has_one_target();
        self.roster.flag(target, &|group| {
            has_a_target && group.list(IMMUNE, self.spec).iter().any(is_listed)
        })
    }

    /// The same for whichever manoeuvre a turn takes.
    pub(super) fn shrugs_off(&self, turn: &Turn, target: Who) -> Flag {
        let taken = Action::ALL.iter().filter(|&&action| turn.is(action).is_possible());
        Flag::any(taken.map(|&action| turn.is(action) & self.is_immune(action, target)))
    }

    /// What follows when `target` has `lost` some HP. Humanity minds where `source` `has_hurt` it.
    fn suffer(
        &self,
        (source, target): (Who, Who),
        (lost, left): (Num, Num),
        (aggravated, was_in): (Flag, Flag),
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
        when(left.is(0) & was_in, || self.go_down(source, target, aggravated));
        when(left.is(0) & !was_in & aggravated, || self.finish_off(source, target));
    }

    fn loss(&self, target: Who, (lost, left): (Num, Num), aggravated: Flag) -> Text {
        let (who, hp, after) = (self.name(target), Text::halves(lost + left), Text::halves(left));
        let dead = text!("{who} goes from {hp} to 0 HP and is dead", who, hp);
        let down = text!("{who} goes from {hp} to 0 HP and is down", who, hp);
        let fall = Text::either(aggravated, dead, down);
        Text::either(left.is(0), fall, text!("{who} goes from {hp} to {after} HP", who, hp, after))
    }

    /// An attack has been dealt, in the trials that get here.
    pub(super) fn note_blow(&self, wound: &Wound, hit: Flag) {
        let (made, target, damaged) = (Local::new(false), wound.target, wound.took_hp.get());
        made.set(true);
        self.blows.borrow_mut().push(Blow { made: made.get(), target, hit, damaged });
    }

    /// Raises the events of the blows that have been noted.
    pub(super) fn conclude_attack(&self, attacker: Who) {
        self.referee.attack_over(self, attacker, self.blows.take());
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
    if spec.book.hears_damage() {
        return 2 * MOST_SUCCESSES;
    }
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

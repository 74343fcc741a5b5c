//! The fight as the user's own rules see it, and what their `change`s make of its stats.

use super::Fight;
use super::state::Out;
use crate::formula::When;
use crate::games::combat::rules::{Arena, Blow, Event, Name, Sort};
use crate::games::combat::{Lineup, Who};
use crate::games::pool::roll::DicePool;
use crate::games::pool::setup::{Cover, Fact, Group, Side};
use crate::program::{Flag, Local, Num, tell, when};
use crate::text::{Named, Text, text};

impl Fight<'_> {
    pub(super) fn has_own_rules(&self) -> bool {
        !self.spec.book.is_empty()
    }

    pub(super) fn has_event(&self, event: Event) -> bool {
        self.spec.book.has_event(event)
    }

    pub(super) fn holds(&self, condition: &Option<When<Name>>, actor: Who, target: Who) -> Flag {
        self.referee.holds(self, condition, actor, target)
    }

    /// What each ability adds to a stat of `who`, who is dealing with `other`.
    fn changes(&self, fact: Fact, who: Who, other: Who) -> Vec<(&str, Num)> {
        // A change to the shield may read Defense, which has the shield in it.
        if self.is_changing.replace(true) {
            return Vec::new();
        }
        let changes = self.referee.changes(self, fact as usize, who, other);
        self.is_changing.set(false);
        changes
    }

    /// A stat that is `own` by the spec, as abilities leave it.
    pub(super) fn changed(&self, fact: Fact, own: Num, who: Who, other: Who) -> Num {
        let changes = self.changes(fact, who, other).into_iter().map(|own| own.1);
        let Some(change) = changes.reduce(|sum, own| sum + own) else { return own };
        if fact.sort() == (Sort::Stat { floor: 0 }) { (own + change).max(0) } else { own + change }
    }

    pub(super) fn add_abilities(&self, dice: &mut DicePool, actor: Who, target: Who) {
        for fact in [Fact::Modifier, Fact::Dice] {
            self.changes(fact, actor, target)
                .into_iter()
                .for_each(|(name, own)| dice.add(own, Text::name(name)));
        }
    }

    /// An attack has been dealt to `target`, in the trials that get here.
    pub(super) fn note_blow(&self, target: Who, hit: Flag, hp_before: Num) {
        if self.has_own_rules() {
            let (made, damaged) = (Local::new(false), self.state.hp.get(target).lt(hp_before));
            made.set(true);
            self.blows.borrow_mut().push(Blow { made: made.get(), target, hit, damaged });
        }
    }

    /// Raises the events of the blows that have been noted.
    pub(super) fn conclude_attack(&self, attacker: Who) {
        self.referee.attack_over(self, attacker, &self.blows.take());
    }

    fn are_enemies(&self, one: Who, other: Who) -> Flag {
        let other = self.roster.is_foe(other);
        self.roster.is_foe(one).either(!other, other)
    }
}

impl Arena for Fight<'_> {
    fn hp(&self, who: Who) -> Num {
        self.state.hp.get(who)
    }

    fn max_hp(&self, who: Who) -> Num {
        self.state.full_hp.get(who)
    }

    fn is_in(&self, who: Who) -> Flag {
        self.state.is_in(who)
    }

    fn is_down(&self, who: Who) -> Flag {
        self.state.hp.get(who).is(0) | self.state.is_out(who, Out::Senseless)
    }

    fn read(&self, term: usize, who: Who, other: Who) -> Num {
        let (state, fact) = (&self.state, Fact::ALL[term]);
        let stat = |own: Num| self.changed(fact, own, who, other);
        let standing = |side: Side| self.present(side);
        match fact {
            Fact::Defense => self.defense(who, other),
            Fact::Violence => stat(state.violence.get(who)),
            Fact::Elegance => stat(state.elegance.get(who)),
            Fact::Intelligence => stat(state.intelligence.get(who)),
            Fact::Initiative => stat(state.initiative.get(who)),
            Fact::Speed => stat(state.speed.get(who)),
            Fact::Modifier => stat(state.modifier.get(who)),
            Fact::Armour => stat(state.armour.get(who)),
            Fact::Shield => stat(state.shield.get(who)),
            Fact::Willpower => state.willpower.get(who),
            Fact::Humanity => state.humanity.get(who),
            Fact::Ammo if !self.has_own_rules() => self.rounds_left(who),
            // The solver forgets the weapon and the place of one who is out, so these are bounded.
            Fact::Ammo => self.rounds_left(who).min(self.roster.number(who, &Group::most_ammo)),
            Fact::Aim => state.gun.aim.get(who),
            Fact::Armed => self.is_armed(who).count(),
            Fact::Ranged => self.arms.flag(state.weapon.get(who), &|arm| arm.weapon.ranged).count(),
            Fact::InCover => state.cover.get(who).gt(Cover::None as i32).count(),
            Fact::Clinched => state.is_clinched(who).count(),
            Fact::Prone => state.body.prone.get(who).count(),
            Fact::Dazed => state.body.dazed.get(who).gt(0).count(),
            // The solver forgets the places of those who are out, and an order that is about to be rolled anew.
            Fact::ActsFirst if self.is_opening.get() => Num::ZERO,
            Fact::ActsFirst => {
                (state.is_in(who) & state.is_in(other) & state.place(who).lt(state.place(other)))
                    .count()
            }
            Fact::CanCounter => {
                (state.is_in(who) & state.is_in(other) & self.can_counter(who, other)).count()
            }
            Fact::Round => state.round_seen.get(),
            Fact::Scene => state.scene.get(),
            Fact::Foes => self.roster.by_side(who, &|side| standing(side.enemy())),
            // Without the user's rules, only one who is in ever asks, and only about an enemy.
            Fact::Allies if !self.has_own_rules() => self.roster.by_side(who, &standing) - 1,
            Fact::Distance if !self.has_own_rules() => self.gap(who, other),
            Fact::Allies => (self.roster.by_side(who, &standing) - state.is_in(who).count()).max(0),
            Fact::Distance => {
                let front = self.roster.by_side(who, &|side| self.front(side.enemy()));
                let faces_any = self.roster.by_side(who, &|side| standing(side.enemy())).gt(0);
                let nearest = self.gap_to(who, front).only_if(faces_any);
                let drift = Group::drift(&self.spec.groups, self.numbers, self.spec.max_rounds);
                let metres = self.are_enemies(who, other).select(self.gap(who, other), nearest);
                metres.min(self.spec.distance + drift)
            }
            Fact::Dice | Fact::Superficial => unreachable!("these can't be read"),
        }
    }

    fn write(&self, _willpower: usize, who: Who, value: Num) {
        self.state.willpower.set(who, value.min(self.state.full_willpower.get(who)).max(0));
    }

    fn harm(&self, source: Who, victim: Who, amount: Num, superficial: Option<usize>) {
        let damage = amount * superficial.map_or(1, |_| self.numbers.superficial_half_hp);
        let (hp, aggravated) = (self.state.hp.get(victim), Flag::from(superficial.is_none()));
        let (lost, left) = (damage.min(hp), (hp - damage).max(0));
        self.state.hp.set(victim, left);
        let sort =
            || Text::either(aggravated, text!("aggravated damage"), text!("superficial damage"));
        tell!("    {sort}{loss}", sort = sort(), loss = self.loss(victim, hp, left, aggravated));
        let is_hostile = self.are_enemies(source, victim);
        if let Some(total) = self.harm_to_target {
            when(is_hostile & self.roster.is_foe(victim), || total.add(damage));
        }
        when(is_hostile, || {
            self.ledger.iter().for_each(|own| own.dealt(&self.roster, source, lost))
        });
        self.suffer((source, victim), (lost, left), aggravated, &|| is_hostile & lost.gt(0));
    }

    /// Superficial damage heals first.
    fn heal(&self, who: Who, amount: Num) {
        let (state, full) = (&self.state, self.state.full_hp.get(who) * 2);
        let hp = (state.hp.get(who) + amount).min(full);
        state.hp.set(who, hp);
        state.aggravated.set(who, state.aggravated.get(who).min(full - hp).max(0));
    }

    fn choose(&self, chooser: Who, is_ally: bool, fits: &dyn Fn(usize) -> Flag) -> Who {
        self.with_targeter(true, fits, &|targeter| targeter.choose_among(chooser, is_ally))
    }

    fn is_in_force(&self, ability: usize, who: Who) -> Flag {
        let is_lent = |group: &Group| {
            let mut arms = group.arms();
            !group.abilities.contains(&ability) && arms.any(|own| own.abilities.contains(&ability))
        };
        if !self.roster.anyone(&is_lent) {
            return Flag::TRUE;
        }
        let held = self.state.weapon.get(who);
        let arm = self.wielded.get().map_or(held, |(actor, arm)| who.is(actor).select(arm, held));
        !self.roster.flag(who, &is_lent)
            | self.arms.flag(arm, &|arm| arm.weapon.abilities.contains(&ability))
    }
}

//! An attack roll, in melee or at range.

use super::Fight;
use super::tactics::Plan;
use crate::games::combat::{Who, who};
use crate::games::pool::circumstances::{felt, with_skill};
use crate::games::pool::house::WeaponDamage;
use crate::games::pool::roll::{DicePool, in_words};
use crate::games::pool::setup::{Action, Circumstance, Fact, Group, Stance};
use crate::program::{Flag, Local, Num, tell, when};
use crate::text::{Named, Text, text};

/// What came of a turn's attack.
pub struct Blow {
    pub hit: Local<Flag>,
    /// To its first target, in half HP, however few it had left.
    pub damage: Local,
    /// It blinded the shooter.
    pub flashed: Local<Flag>,
}

impl Blow {
    pub fn new() -> Self {
        Self { hit: Local::new(false), damage: Local::new(0), flashed: Local::new(false) }
    }
}

impl Fight<'_> {
    /// Its Defense and shield as things stand.
    pub(super) fn defense(&self, target: Who, attacker: Who) -> Num {
        let (state, will) = (&self.state, &self.state.will);
        let own = self.changed(Fact::Defense, state.defense.get(target), target, attacker);
        let shield = self.changed(Fact::Shield, state.shield.get(target), target, attacker);
        self.defense_with_statuses(target, own + shield)
            + (will.braced.get(target) | will.guarded.get(target))
                .then(self.numbers.willpower_defense)
    }

    pub(super) fn attack(&self, plan: &Plan, blow: &Blow) {
        let (state, actor, target, shoots) =
            (&self.state, plan.outlook.actor, plan.target, plan.shoots());
        let brawls = plan.is_any(Action::is_melee) & plan.outlook.ranged;
        let arm = brawls.select(self.hands(actor), plan.outlook.arm);
        self.wielded.set(Some((actor, arm)));
        let violence = self.changed(Fact::Violence, state.violence.get(actor), actor, target);
        let mut dice = DicePool::new(violence, text!("Violence"));
        dice.formulas = self.arms.formulas(arm);
        self.add_talents(&mut dice, plan, arm);
        self.add_abilities(&mut dice, actor, target);
        self.close_in(plan, shoots);
        self.break_cover(actor, plan.strikes());
        self.tell_attack(plan, arm);

        let in_contact = self.gap(actor, target).is(0) & self.rules.defense_point_blank;
        dice.add(
            -self
                .defense(target, actor)
                .only_if((!shoots | in_contact) & !state.body.unseen.get(actor)),
            if self.state.shield.get(target).fixed() == Some(0) {
                text!("Defense")
            } else {
                text!("Defense and shield")
            },
        );
        self.add_manoeuvre(&mut dice, plan);
        self.add_gunfire(&mut dice, plan, shoots);
        self.add_surroundings(&mut dice, actor);
        let harms = !plan.is_any(Action::is_harmless);
        let mut damage = self.arms.number(arm, &|arm| arm.damage(self.numbers));
        if self.rules.weapon_damage == WeaponDamage::Dice {
            dice.add(damage.only_if(harms), text!("weapon"));
            damage = Num::ZERO;
        }
        dice.willpower = plan.willpower;

        let wound =
            self.wound(actor, target, self.arms.flag(arm, &|arm| arm.weapon.lethal), shoots);
        let spreads = plan.is_any(Action::spreads);
        let enough = match self.ledger {
            Some(_) => harms.select(
                (spreads.select(self.most_points, wound.points_to_fell()) - damage).max(1),
                1,
            ),
            None => {
                dice.needed = Some((wound.points_to_fell() - damage).span().most);
                i32::MAX.into()
            }
        };
        let successes = self.successes(dice, enough);
        let (hit, points) = (successes.gt(0), successes + damage);
        blow.hit.set(hit);
        self.note_counter(actor, target, !shoots & !hit);
        state.body.unseen.set(actor, false);
        when(shoots, || self.after_shot(plan, blow));
        when(plan.is_any(Action::hits_an_area) & hit, || {
            tell!(
                "    {successes}{term} = {points} damage to any who acts under it",
                successes = in_words(successes),
                term = Text::term(damage, text!("weapon")),
                points
            )
        });
        self.hit_area(plan, hit, points);
        when(hit & harms & !plan.is_any(Action::hits_an_area), || {
            let sum = || vec![in_words(successes), Text::term(damage, text!("weapon"))];
            blow.damage.set(self.inflict(&wound, points, &sum))
        });
        if self.has_own_rules() {
            when(!plan.is_any(Action::hits_an_area), || self.note_blow(target, hit, wound.hp));
        }
        self.follow_through(plan, hit, points);
        self.conclude_attack(actor);
        self.wielded.set(None);
    }

    /// Walks, or charges, as far as the attack needs.
    fn close_in(&self, plan: &Plan, shoots: Flag) {
        let outlook = &plan.outlook;
        let short_by = self.gap(outlook.actor, plan.target)
            - (outlook.reach - outlook.walk.min(outlook.nearest));
        let metres =
            shoots.select(short_by.clamp(0, outlook.walk), outlook.nearest).min(outlook.nearest);
        self.move_closer(outlook.actor, metres, text!("moves"));
    }

    fn tell_attack(&self, plan: &Plan, arm: Num) {
        let named = Action::ALL.iter().filter(|&&action| action != Action::Attack);
        tell!(
            "  {actor}{note}{note2}{note3} ({arm}{named}{note4})",
            actor = self.roster.name(plan.outlook.actor),
            note = Text::either(plan.shoots(), text!(" shoots at "), text!(" attacks ")),
            note2 =
                Text::when(!plan.is_any(Action::hits_an_area), vec![self.roster.name(plan.target)]),
            note3 =
                Text::either(plan.is_any(Action::hits_an_area), text!("the whole enemy side"), ""),
            arm = self.arms.name(arm),
            named = named
                .map(|&action| Text::when(
                    plan.is(action),
                    vec![", ".into(), Text::name(action.name())]
                ))
                .collect::<Vec<_>>(),
            note4 = Text::either(
                self.state.body.unseen.get(plan.outlook.actor),
                text!(", from ambush"),
                ""
            )
        );
    }

    /// The attacker's own modifiers and merits, as things stand before it moves.
    fn add_talents(&self, dice: &mut DicePool, plan: &Plan, arm: Num) {
        let actor = plan.outlook.actor;
        dice.add(self.state.modifier.get(actor), text!("modifier"));
        let named = |group: &Group| felt(&group.circumstances, &group.merits);
        let skilled =
            |group: &Group| felt(&with_skill(&group.circumstances, &group.merits), &group.merits);
        let all: Vec<Circumstance> = self
            .roster
            .bands
            .iter()
            .flat_map(|band| named(band.group).into_iter().chain(skilled(band.group)))
            .collect();
        for &circumstance in Circumstance::ALL.iter().filter(|one| all.contains(one)) {
            let [with_own, otherwise] = [&skilled as &dyn Fn(&Group) -> _, &named].map(|list| {
                self.roster.number(actor, &|group| {
                    list(group).iter().filter(|&&one| one == circumstance).count() as i32
                })
            });
            let times = self.arms.flag(arm, &|arm| arm.is_main()).select(with_own, otherwise);
            (0..times.span().most)
                .for_each(|nth| circumstance.affect(dice, times.gt(nth), self.numbers));
        }
        for band in &self.roster.bands {
            for merit in band.group.merits.iter().filter(|merit| merit.dice != 0) {
                let applies = band.has(actor) & self.holds(&merit.when, actor, plan.target);
                dice.add(applies.then(merit.dice), Text::name(&merit.name));
            }
        }
        dice.add(
            self.can_counter(actor, plan.target).then(self.numbers.counter_dice),
            text!("counter"),
        );
    }

    pub(super) fn can_counter(&self, actor: Who, target: Who) -> Flag {
        let each = self.state.counters.iter();
        Flag::any(each.map(|(row, enemies)| actor.is(who(*row)) & enemies.get(target)))
    }

    /// An attack uses up the attacker's counters, and a miss gives a dodging target one.
    fn note_counter(&self, actor: Who, target: Who, missed: Flag) {
        for (row, enemies) in &self.state.counters {
            let dodger = who(*row);
            when(actor.is(dodger), || {
                self.roster.all().for_each(|enemy| enemies.row(enemy).set(false))
            });
            when(missed & target.is(dodger) & self.state.has_stance(dodger, Stance::Dodge), || {
                enemies.set(actor, true)
            });
        }
    }
}

//! An attack roll, in melee or at range.

use super::Fight;
use super::turn::Turn;
use crate::games::combat::{Who, detail};
use crate::games::pool::circumstances::{felt, with_skill};
use crate::games::pool::house::WeaponDamage;
use crate::games::pool::roll::{DicePool, in_words};
use crate::games::pool::setup::{Action, Circumstance, Group, Stance};
use crate::program::{Flag, Num, takes_shortcuts, tell, when};
use crate::text::{Named, Text, text};

impl Fight<'_> {
    /// Its Defense and shield as things stand.
    pub(super) fn defense(&self, target: Who, attacker: Who) -> Num {
        let will = &self.will;
        let defense = self.stat(&self.stats.defense, target, attacker);
        let shield = self.stat(&self.stats.shield, target, attacker);
        self.defense_with_statuses(target, defense + shield)
            + (will.braced.get(target) | will.guarded.get(target))
                .then(self.numbers.willpower_defense)
    }

    pub(super) fn attack(&self, turn: &Turn) {
        let (actor, target, shoots) = (turn.outlook.actor, turn.target, turn.shoots());
        let brawls = turn.is_any(Action::is_melee) & turn.outlook.ranged;
        let arm = brawls.select(self.hands(actor), turn.outlook.arm);
        self.wielded.set(Some((actor, arm)));
        let violence = self.stat(&self.stats.violence, actor, target);
        let mut dice = DicePool::new(violence, text!("Violence"));
        dice.formulas = self.arms.formulas(arm);
        self.add_talents(&mut dice, turn, arm);
        let changes = ["modifier", "dice"].map(|term| self.changes(term, actor, target));
        changes.concat().into_iter().for_each(|(name, change)| dice.add(change, Text::name(name)));
        self.close_in(turn, shoots);
        self.break_cover(actor, turn.strikes());
        tell!(self.attack_in_words(turn, arm));

        let in_contact = self.gap(actor, target).is(0) & self.rules.defense_point_blank;
        let defense = self.defense(target, actor);
        let is_defended = (!shoots | in_contact) & !self.body.unseen.get(actor);
        let has_shield = self.stats.shield.get(target).fixed() != Some(0);
        let label = if has_shield { text!("Defense and shield") } else { text!("Defense") };
        dice.add(-defense.only_if(is_defended), label);
        self.add_manoeuvre(&mut dice, turn);
        self.add_gunfire(&mut dice, turn, shoots);
        self.add_surroundings(&mut dice, actor);
        let harms = !turn.is_any(Action::is_harmless);
        let mut damage = self.arms.number(arm, &|arm| arm.damage(self.numbers));
        if self.rules.weapon_damage == WeaponDamage::Dice {
            dice.add(damage.only_if(harms), text!("weapon"));
            damage = Num::ZERO;
        }
        dice.willpower = turn.willpower;

        let wound = self.wound(actor, target, self.arms.is_lethal(arm), shoots);
        let spreads = turn.is_any(Action::spreads);
        let enough = match self.one_attack {
            // The user's rules may make anything of any damage.
            _ if self.spec.book.hears_damage() || !takes_shortcuts() => i32::MAX.into(),
            None => {
                let points = spreads.select(self.most_points, wound.points_to_fell());
                harms.select((points - damage).max(1), 1)
            }
            Some(_) => {
                dice.needed = Some((wound.points_to_fell() - damage).span().most);
                i32::MAX.into()
            }
        };
        let successes = self.successes(dice, enough);
        let is_immune = self.shrugs_off(turn, target) & !turn.is_any(Action::hits_an_area);
        when(is_immune, || tell!("    {who} is immune", who = self.name(target)));
        let (hit, points) = (successes.gt(0) & !is_immune, successes + damage);
        self.one_attack.iter().for_each(|result| result.hit.set(hit));
        self.note_counter(actor, target, !shoots & !hit);
        self.body.unseen.set(actor, false);
        when(shoots, || self.after_shot(turn));
        let sum = || in_words(successes) + Text::term(damage, text!("weapon"));
        when(turn.is_any(Action::hits_an_area) & hit, || {
            tell!("    {sum} = {points} damage to any who acts under it", sum = sum(), points)
        });
        self.hit_area(turn, hit, points);
        when(hit & harms & !turn.is_any(Action::hits_an_area), || {
            let dealt = self.inflict(&wound, points, &sum);
            self.one_attack.iter().for_each(|result| result.by_the_roll.set(dealt));
        });
        when(!turn.is_any(Action::hits_an_area), || self.note_blow(&wound, hit));
        self.follow_through(turn, hit, points);
        self.conclude_attack(actor);
        self.wielded.set(None);
    }

    /// Walks, or charges, as far as the attack needs.
    fn close_in(&self, turn: &Turn, shoots: Flag) {
        let outlook = &turn.outlook;
        let short_by = self.gap(outlook.actor, turn.target)
            - (outlook.reach - outlook.walk.min(outlook.nearest));
        let metres =
            shoots.select(short_by.clamp(0, outlook.walk), outlook.nearest).min(outlook.nearest);
        self.move_closer(outlook.actor, metres, false);
    }

    fn attack_in_words(&self, turn: &Turn, arm: Num) -> Text {
        let (who, target) = (self.name(turn.outlook.actor), self.name(turn.target));
        let mut how = self.arms.name(arm);
        for &action in Action::ALL.iter().filter(|&&action| action != Action::Attack) {
            how += detail(turn.is(action), Text::name(action.name()));
        }
        how += detail(self.body.unseen.get(turn.outlook.actor), text!("from ambush"));
        let lines = vec![
            text!("  {who} attacks {target} ({how})", who, target, how),
            text!("  {who} shoots at {target} ({how})", who, target, how),
            text!("  {who} shoots at the whole enemy side ({how})", who, how),
        ];
        Text::one_of(turn.shoots().count() + turn.is_any(Action::hits_an_area).count(), lines)
    }

    /// The attacker's own modifiers and merits, as things stand before it moves.
    fn add_talents(&self, dice: &mut DicePool, turn: &Turn, arm: Num) {
        let actor = turn.outlook.actor;
        dice.add(self.stats.modifier.get(actor), text!("modifier"));
        let named = |group: &Group| felt(&group.circumstances, &group.merits);
        let skilled =
            |group: &Group| felt(&with_skill(&group.circumstances, &group.merits), &group.merits);
        let groups = self.roster.bands.iter().map(|band| band.group);
        let all: Vec<_> =
            groups.flat_map(|group| [named(group), skilled(group)].concat()).collect();
        for &circumstance in Circumstance::ALL.iter().filter(|one| all.contains(one)) {
            let count =
                |list: Vec<_>| list.iter().filter(|&&one| one == circumstance).count() as i32;
            let with_its_main = self.roster.number(actor, &|group| count(skilled(group)));
            let otherwise = self.roster.number(actor, &|group| count(named(group)));
            let times = self.arms.flag(arm, &|arm| arm.is_main()).select(with_its_main, otherwise);
            (0..times.span().most)
                .for_each(|nth| circumstance.affect(dice, times.gt(nth), self.numbers));
        }
        for band in &self.roster.bands {
            for merit in band.group.merits.iter().filter(|merit| merit.dice != 0) {
                let applies =
                    band.has(actor) & self.referee.holds(self, &merit.when, actor, turn.target);
                dice.add(applies.then(merit.dice), Text::name(&merit.name));
            }
        }
        let counters = self.can_counter(actor, turn.target);
        dice.add_if(counters, self.numbers.counter_dice, text!("counter"));
    }

    pub(super) fn can_counter(&self, actor: Who, target: Who) -> Flag {
        self.counters.has(actor, target)
    }

    /// An attack uses up the attacker's counters, and a miss gives a dodging target one.
    fn note_counter(&self, actor: Who, target: Who, missed: Flag) {
        self.counters.clear(actor);
        when(missed & self.has_stance(target, Stance::Dodge), || self.counters.add(target, actor));
    }
}

//! Best play's options, and its decisions besides the action and its target.

use super::Fight;
use super::turn::Turn;
use crate::games::pool::setup::{
    Action, Affinity, Effect, Encounter, Group, Manner, Side, Spend, Tactic,
};
use crate::order::Order;
use crate::program::{Answer, Flag, Local, Question, choose, when};
use crate::text::{Named, Text, text};

impl Fight<'_> {
    /// Whether to spend Willpower, and what to flee with.
    pub(super) fn choose_manner(&self, turn: &mut Turn) {
        let actor = turn.outlook.actor;
        let asked = self.roster.flag(actor, &Group::plays_best);
        when(asked & turn.is(Action::Flee), || {
            let [violence, elegance, intelligence] =
                [Affinity::Violence, Affinity::Elegance, Affinity::Intelligence]
                    .map(|affinity| self.affinity(actor, affinity));
            let by_wit = intelligence.gt(elegance.max(violence));
            let by_force = !by_wit & violence.gt(elegance);
            let best = [by_force, !by_wit & !by_force, by_wit];
            for (with, best) in turn.flees_with.iter_mut().zip(best) {
                *with = asked.either(best, *with);
            }
        });
        let may = |purpose| self.roster.flag(actor, &|group| group.may_spend_on(purpose));
        let useful = (turn.strikes() | turn.shoots()) & may(Spend::Attack)
            | turn.is_any(Action::is_test) & may(Spend::Any)
            | turn.has_no_roll() & may(Spend::Defense);
        let spends = Local::new(turn.willpower);
        when(asked & useful & !self.repeats() & self.can_spend(actor), || {
            spends.set(yes_or_no("willpower", None, text!("spend Willpower")))
        });
        turn.willpower = spends.get();
    }

    pub(super) fn choose_to_draw(&self, group: &Group) -> Flag {
        yes_or_no("draw", self.whose(group), Text::name(Action::Draw.name()))
    }

    /// Whether to spend a point on Defense for the round, and whether on Initiative.
    pub(super) fn choose_for_the_round(&self, row: usize) -> [Flag; 2] {
        let may = |purpose| Flag::from(self.roster.rows[row].may_spend_on(purpose));
        let on = |purpose: Spend, advice: Text| Answer {
            name: purpose.name().to_owned(),
            ..Answer::of(advice)
        };
        let defense = on(Spend::Defense, text!("Willpower on Defense"));
        let answers = vec![no(), defense, on(Spend::Initiative, text!("Willpower on Initiative"))];
        let open = [Flag::TRUE, may(Spend::Defense), may(Spend::Initiative)];
        let players = self.roster.rows.iter().filter(|group| group.plays_best()).count();
        let whose = (players > 1).then(|| self.roster.names().swap_remove(row));
        let chosen =
            choose(Question::among("willpower for the round", whose, ", ", answers), &open);
        [1, 2].map(|index| chosen.is(index) & open[index as usize])
    }
}

fn no() -> Answer {
    Answer { name: "no".to_owned(), advice: text!("spend nothing"), is_idle: true }
}

fn yes_or_no(topic: &str, whose: Option<Text>, advice: Text) -> Flag {
    let yes = Answer { name: "yes".to_owned(), advice, is_idle: false };
    choose(Question::among(topic, whose, ", ", vec![no(), yes]), &[Flag::TRUE; 2]).is(1)
}

pub fn options(spec: &Encounter, group: &Group) -> Vec<(Text, Tactic)> {
    let mut tactics = group.tactics.list.clone();
    tactics.retain(|tactic| !is_pointless(spec, group, tactic));
    // Of equally good options the first is taken, and doing nothing is the last to advise.
    tactics.order_by_key(|tactic| {
        let place = tactic.action.built_in().map_or(usize::MAX, |action| action as usize);
        (tactic.is(Action::Wait), place)
    });
    tactics.into_iter().flat_map(|tactic| tactic.with_each_effect(spec)).collect()
}

impl Tactic {
    /// Itself with its words, or for a called shot, one for each effect.
    pub fn with_each_effect(self, spec: &Encounter) -> Vec<(Text, Self)> {
        let action = Text::name(spec.name_of(self.action));
        if !self.is(Action::CalledShot) {
            return vec![(action, self)];
        }
        let with = |&effect: &Effect| {
            let words = text!("{action} ({effect})", action, effect = Text::name(effect.name()));
            (words, Self { manner: Manner { effect, ..self.manner }, ..self.clone() })
        };
        Effect::ALL.iter().map(with).collect()
    }
}

/// For one who stands alone against foes that only strike, a dodge does all that waiting or
/// cover could. Leaving those out changes no chance, and spares the exact engine.
fn is_pointless(spec: &Encounter, group: &Group, tactic: &Tactic) -> bool {
    let is_plain = |group: &Group| group.merits.iter().all(|merit| merit.when.is_none());
    let only_strikes = |foe: &Group| {
        let attacks = |tactic: &Tactic| {
            tactic.is(Action::Attack) && tactic.when.is_none() && !tactic.aims_anew()
        };
        foe.tactics.list.iter().all(attacks) && !foe.weapon.iter().any(|(weapon, _)| weapon.ranged)
    };
    // With a higher target number, a chance roll can beat a single die.
    let (rules, mut arms) = (&spec.game.rules, spec.present().flat_map(Group::arms));
    let counts_anew = rules.successes.is_some() || arms.any(|weapon| weapon.successes.is_some());
    let fewer_dice_are_worse = rules.target < 10 && !counts_anew && spec.book.is_empty();
    (tactic.is(Action::Wait) || tactic.is(Action::TakeCover))
        && group.may(Action::Dodge)
        && fewer_dice_are_worse
        && spec.present_on(Side::Party).map(Group::count).sum::<usize>() == 1
        && spec.present().all(is_plain)
        && spec.present_on(Side::Foes).all(only_strikes)
}

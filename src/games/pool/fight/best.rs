//! The decisions that best play makes in place of a list of tactics.

use super::tactics::Plan;
use super::{Band, Fight};
use crate::games::combat::rules::Aim;
use crate::games::combat::{Lineup, who};
use crate::games::pool::setup::{Action, Affinity, Effect, Group, Side, Spend, Tactic, Tactics};
use crate::order::Order;
use crate::program::{Answer, Flag, Local, Num, Question, choose, pick, when};
use crate::text::{Named, Text, text};

const SPEND: Text = text!("spend Willpower");
const SPEND_NOTHING: Text = text!("spend nothing");
const ON_DEFENSE: Text = text!("Willpower on Defense");
const ON_INITIATIVE: Text = text!("Willpower on Initiative");

impl Fight<'_> {
    /// Says whose a question is, if several groups play best.
    fn whose(&self, band: &Band) -> Option<Text> {
        let players = self.roster.bands.iter().filter(|band| band.group.plays_best());
        (players.count() > 1).then(|| Text::name(&band.group.name))
    }

    /// Adds its choice to the plan where it is `asked`, and says where it made one.
    pub(super) fn choose_action(&self, band: &Band, asked: Flag, plan: &mut Plan) -> Flag {
        let mut options = options(band.group);
        options.retain(|(_, tactic)| !self.is_pointless(band.group, tactic.action));
        let last = options.iter().take_while(|own| own.1.action != Action::Wait).count();
        let own = band.group.own_choices.iter().map(|&action| {
            (Text::name(&self.spec.book.actions[action].name), Tactic::of_own(action))
        });
        options.splice(last..last, own);
        let actor = plan.outlook.actor;
        let mut open: Vec<Flag> = options
            .iter()
            .map(|(_, tactic)| match tactic.own {
                Some(_) => Flag::any(self.roster.all().map(|row| self.serves(tactic, actor, row))),
                None => self.is_possible(tactic.action, &plan.outlook),
            })
            .collect();
        // As with a list of tactics, one who can do none of its choices attacks.
        open[0] = match &band.group.tactics {
            Tactics::Best(Some(choices)) if !choices.contains(&Action::Attack) => {
                !Flag::any(open[1..].iter().copied())
            }
            _ => Flag::TRUE,
        };
        let chosen = Local::<Num>::new(-1);
        let repeats = self.repeats();
        when(asked & repeats, || {
            let again = (self.state.repeated.get() - 1).max(0);
            chosen.set(again.only_if(pick(again, open.iter().copied())));
        });
        when(asked & !repeats, || {
            let answers = options.iter().map(|(advice, _)| Answer::of(advice.clone())).collect();
            chosen.set(choose(Question::among("action", self.whose(band), "; ", answers), &open));
        });
        for (index, ((_, tactic), open)) in (0..).zip(options.iter().zip(open)) {
            plan.add(tactic, chosen.get().is(index) & open.is_possible());
        }
        if band.group.muster.attacks > 1 {
            plan.entry = asked.select(chosen.get() + 1, plan.entry);
        }
        let flees = asked & plan.is(Action::Flee);
        let [violence, elegance, intelligence] =
            [Affinity::Violence, Affinity::Elegance, Affinity::Intelligence]
                .map(|one| self.affinity(plan.outlook.actor, one));
        let by_wit = intelligence.gt(elegance.max(violence));
        let by_force = !by_wit & violence.gt(elegance);
        for (with, best) in plan.flees_with.iter_mut().zip([by_force, !by_wit & !by_force, by_wit])
        {
            *with = flees.either(best, *with);
        }
        asked
    }

    /// For one who stands alone against foes that only strike, a dodge does all that waiting or
    /// cover could. Leaving those out changes no chance, and spares the exact engine.
    fn is_pointless(&self, group: &Group, action: Action) -> bool {
        let is_plain = |group: &Group| group.merits.iter().all(|merit| merit.when.is_none());
        let only_strikes = |foe: &Group| {
            let mut weapons = foe.weapon.iter().map(|(weapon, _)| weapon);
            let attacks = |tactic: &Tactic| {
                tactic.action == Action::Attack && tactic.when.is_none() && !tactic.aims_anew()
            };
            matches!(&foe.tactics, Tactics::List(tactics) if tactics.iter().all(attacks))
                && !weapons.any(|weapon| weapon.ranged)
        };
        // With a higher target number, a chance roll can beat a single die.
        let counts_anew = self.rules.successes.is_some()
            || self.roster.anyone(&|own| own.arms().any(|it| it.successes.is_some()));
        let fewer_dice_are_worse = self.rules.target < 10 && !counts_anew && !self.has_own_rules();
        matches!(action, Action::Wait | Action::TakeCover)
            && group.may(Action::Dodge)
            && fewer_dice_are_worse
            && self.roster.side(Side::Party).len() == 1
            && self.roster.bands.iter().all(|band| is_plain(band.group))
            && self.roster.bands_of(Side::Foes).all(|band| only_strikes(band.group))
    }

    /// The target, and whether to spend Willpower.
    pub(super) fn choose_details(&self, plan: &mut Plan) {
        let (outlook, state) = (plan.outlook, &self.state);
        let asked = self.roster.flag(outlook.actor, &Group::plays_best);
        if !asked.is_possible() {
            return;
        }
        let (foes, shoots) = (self.roster.side(Side::Foes), plan.shoots());
        let attacks = plan.strikes() | shoots;
        let target = Local::new(plan.target);
        let serves = |row: usize| {
            let each = plan
                .own
                .iter()
                .map(|(_, own, taken)| *taken & self.serves(own, outlook.actor, row));
            Flag::any(each)
        };
        let party = self.roster.side(Side::Party);
        when(asked & self.takes_own(plan, |aim| aim == Aim::Ally), || {
            let open: Vec<Flag> = party.clone().map(serves).collect();
            let names = self.roster.names().into_iter().take(party.len());
            let question = Question::among("ally", None, " → ", names.map(Answer::of).collect());
            target.set(if party.len() > 1 { choose(question, &open) } else { who(0) });
        });
        let is_own = self.takes_own(plan, |aim| aim == Aim::Foe);
        when(asked & (attacks | is_own) & !plan.is(Action::BreakFree) & (foes.len() > 1), || {
            let open: Vec<Flag> = foes
                .clone()
                .map(|row| {
                    state.is_in(who(row))
                        & is_own.either(serves(row), self.is_open_to(&outlook, shoots, row))
                })
                .collect();
            let names = self.roster.names().into_iter().skip(foes.start);
            let question = Question::among("target", None, " → ", names.map(Answer::of).collect());
            target.set(choose(question, &open) + foes.start as i32);
        });
        plan.target = target.get();

        let may = |purpose| self.roster.flag(outlook.actor, &|group| group.may_spend_on(purpose));
        let useful = attacks & may(Spend::Attack)
            | plan.is_any(Action::is_test) & may(Spend::Any)
            | plan.has_no_roll() & may(Spend::Defense);
        let spends = Local::new(plan.willpower);
        when(asked & useful & !self.repeats() & self.can_spend(outlook.actor), || {
            spends.set(yes_or_no("willpower", None, SPEND))
        });
        plan.willpower = spends.get();
    }

    pub(super) fn choose_to_draw(&self, band: &Band) -> Flag {
        yes_or_no("draw", self.whose(band), Text::name(Action::Draw.name()))
    }

    /// Whether to spend a point on Defense for the round, and whether on Initiative.
    pub(super) fn choose_for_the_round(&self, row: usize) -> [Flag; 2] {
        let may = |purpose| Flag::from(self.roster.rows[row].may_spend_on(purpose));
        let on = |purpose: Spend, advice: Text| Answer {
            name: purpose.name().to_owned(),
            ..Answer::of(advice)
        };
        let answers =
            vec![no(), on(Spend::Defense, ON_DEFENSE), on(Spend::Initiative, ON_INITIATIVE)];
        let open = [Flag::TRUE, may(Spend::Defense), may(Spend::Initiative)];
        let players = self.roster.rows.iter().filter(|group| group.plays_best()).count();
        let whose = (players > 1).then(|| self.roster.names().swap_remove(row));
        let chosen =
            choose(Question::among("willpower for the round", whose, ", ", answers), &open);
        [1, 2].map(|index| chosen.is(index) & open[index as usize])
    }
}

fn no() -> Answer {
    Answer { name: "no".to_owned(), advice: SPEND_NOTHING, is_idle: true }
}

fn yes_or_no(topic: &str, whose: Option<Text>, advice: Text) -> Flag {
    let yes = Answer { name: "yes".to_owned(), advice, is_idle: false };
    choose(Question::among(topic, whose, ", ", vec![no(), yes]), &[Flag::TRUE; 2]).is(1)
}

/// The first is the plain attack.
fn options(group: &Group) -> Vec<(Text, Tactic)> {
    let mut actions: Vec<Action> =
        Action::ALL.iter().copied().filter(|&action| group.may(action)).collect();
    // Of equally good options the first is taken, and doing nothing is the last to advise.
    actions.order_by_key(|&action| action == Action::Wait);
    let variants = |action: Action| match action {
        Action::CalledShot => (Effect::ALL.iter())
            .map(|&effect| {
                let name = Text::name(action.name()) + " (" + Text::name(effect.name());
                (name + ")", Tactic { effect, ..action.into() })
            })
            .collect(),
        _ => vec![(Text::name(action.name()), action.into())],
    };
    actions.into_iter().flat_map(variants).collect()
}

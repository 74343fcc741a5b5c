//! The decisions that best play makes in place of a list of tactics.

use super::Fight;
use super::roster::{Band, who};
use super::tactics::Plan;
use crate::games::Named;
use crate::games::pool::setup::{Action, Affinity, Effect, Group, Side, Spend, Tactic, Tactics};
use crate::lanes::{Flag, Local, Num, choose, when};

impl Fight<'_> {
    /// Names a question, with whose it is if several groups play best.
    pub(super) fn question(&self, topic: &str, whose: &str) -> String {
        let players = self.roster.bands.iter().filter(|band| band.group.plays_best());
        if players.count() > 1 { format!("{topic} ({whose})") } else { topic.to_owned() }
    }

    /// Adds its choice to the plan where it is `asked`, and says where it made one.
    pub(super) fn choose_action(&self, band: &Band, asked: Flag, plan: &mut Plan) -> Flag {
        let mut options = options(band.group);
        options.retain(|(_, tactic)| !self.is_pointless(band.group, tactic.action));
        let mut open: Vec<Flag> = options
            .iter()
            .map(|(_, tactic)| self.is_possible(tactic.action, &plan.outlook))
            .collect();
        // As with a list of tactics, one who can do none of its choices attacks.
        if !matches!(&band.group.tactics, Tactics::Best(Some(choices)) if !choices.contains(&Action::Attack))
        {
            open[0] = Flag::TRUE;
        } else {
            open[0] = !Flag::any(open[1..].iter().copied());
        }
        let chosen = Local::<Num>::new(-1);
        when(asked, || {
            let labels = options.iter().map(|(label, _)| label.clone());
            chosen.set(choose(
                self.question("action", &band.group.name),
                labels.zip(open.clone()).collect(),
            ));
        });
        for (index, ((_, tactic), open)) in (0..).zip(options.iter().zip(open)) {
            plan.add(tactic, chosen.get().is(index) & open.is_possible());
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
            let attacks =
                |tactic: &Tactic| tactic.action == Action::Attack && tactic.when.is_none();
            matches!(&foe.tactics, Tactics::List(tactics) if tactics.iter().all(attacks))
                && !weapons.any(|weapon| weapon.ranged)
        };
        // With a higher target number, a chance roll can beat a single die.
        let fewer_dice_are_worse = self.rules.target < 10;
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
        let asked = self.roster.flag(outlook.actor, Group::plays_best);
        if !asked.is_possible() {
            return;
        }
        let (foes, shoots) = (self.roster.side(Side::Foes), plan.shoots());
        let attacks = plan.strikes() | shoots;
        let target = Local::new(plan.target);
        when(asked & attacks & !plan.is(Action::BreakFree) & (foes.len() > 1), || {
            let open = foes
                .clone()
                .map(|row| state.is_in(who(row)) & self.is_open_to(&outlook, shoots, row));
            let names = self.roster.names().into_iter().skip(foes.start);
            target.set(choose("target".to_owned(), names.zip(open).collect()) + foes.start as i32);
        });
        plan.target = target.get();

        let may = |purpose| self.roster.flag(outlook.actor, |group| group.may_spend_on(purpose));
        let useful = attacks & may(Spend::Attack)
            | plan.is(Action::Flee) & may(Spend::Any)
            | plan.is_any(Action::has_no_roll) & may(Spend::Defense);
        let spends = Local::new(plan.willpower);
        when(asked & useful & self.can_spend(outlook.actor), || {
            spends.set(yes_or_no("willpower".to_owned()))
        });
        plan.willpower = spends.get();
    }

    pub(super) fn choose_to_draw(&self, band: &Band) -> Flag {
        yes_or_no(self.question("draw", &band.group.name))
    }

    /// Whether to spend a point on Defense for the round, and whether on Initiative.
    pub(super) fn choose_for_the_round(&self, row: usize) -> [Flag; 2] {
        let group = self.roster.rows[row];
        let uses = [Spend::Never, Spend::Defense, Spend::Initiative];
        let options = uses.map(|one| {
            let label = if one == Spend::Never { "no" } else { one.name() };
            (label.to_owned(), (one == Spend::Never || group.may_spend_on(one)).into())
        });
        let name = match self.roster.rows.iter().filter(|group| group.plays_best()).count() {
            1 => "willpower for the round".to_owned(),
            _ => format!("willpower for the round ({})", self.roster.names()[row]),
        };
        let chosen = choose(name, options.into());
        [1, 2].map(|index| chosen.is(index) & group.may_spend_on(uses[index as usize]))
    }
}

fn yes_or_no(name: String) -> Flag {
    choose(name, ["no", "yes"].map(|answer| (answer.to_owned(), Flag::TRUE)).into()).is(1)
}

/// The first is the plain attack.
fn options(group: &Group) -> Vec<(String, Tactic)> {
    let mut actions: Vec<Action> =
        Action::ALL.iter().copied().filter(|&action| group.may(action)).collect();
    // Of equally good options the first is taken, and doing nothing is the last to advise.
    actions.sort_by_key(|&action| action == Action::Wait);
    let variants = |action: Action| match action {
        Action::CalledShot => (Effect::ALL.iter())
            .map(|&effect| {
                (
                    format!("{} ({})", action.name(), effect.name()),
                    Tactic { effect, ..action.into() },
                )
            })
            .collect(),
        _ => vec![(action.name().to_owned(), action.into())],
    };
    actions.into_iter().flat_map(variants).collect()
}

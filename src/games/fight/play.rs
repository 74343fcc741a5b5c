//! What a game of the user's gives to the fight loop. Its actions are all in the spec.

use std::sync::Arc;

use itertools::chain;

use super::results::Total;
use super::setup::{Basic, Group, GroupStats, HP, Setup, UserGame};
use crate::games::combat::rules::{Sort, What};
use crate::games::combat::smart::{self, INSTEAD_OF_BEST, RepertoireParts};
use crate::games::combat::{
    self, Arena, Holding, Initiative, Move, Plan, Roster, Ruleset, Term, Who, detail, draw, who,
};
use crate::program::{Flag, Num, Oversize, Scorecard, Span, Var, Vars, tell, when};
use crate::spec::Reader;
use crate::spec::repertoire::{ClauseScale, Repertoire};
use crate::text::{Language, Text, text};

type Fight<'a> = combat::Fight<'a, UserGame>;

fn range(group: &Group, stat: usize) -> Span {
    let (least, most) = group.stats[stat].ends();
    Span { least, most }
}

impl UserGame {
    /// The index and name of each stat that holds no dice, but for HP.
    fn plain_stats(&self) -> impl Iterator<Item = (usize, &str)> {
        let stats = self.stats.iter().enumerate().skip(HP + 1);
        stats.filter(|(_, (_, is_rolled))| !is_rolled).map(|(stat, (name, _))| (stat, &**name))
    }
}

impl Ruleset for UserGame {
    type Traits = GroupStats;
    /// Each stat, from the most HP on.
    type State<'a> = Vec<Vars>;
    type Action = Basic;
    type Manner = ();
    type Outlook = ();

    const DEFAULT: Move<Basic> = Move::Custom(0);
    const BEST_FALLS_BACK: bool = false;

    fn declare(spec: &Setup, roster: &Roster<Self>) -> Vec<Vars> {
        let vars = |stat| {
            let ranges = roster.rows.iter().map(|group| range(group, stat));
            ranges.map(|Span { least, most }| Var::new("stat", least..=most, least)).collect()
        };
        (0..spec.game.stats.len()).map(vars).collect()
    }

    fn create(fight: &Fight, row: usize) {
        let (group, stats, me) = (fight.roster.rows[row], &fight.game, who(row));
        when(fight.exists(row), || {
            let drawn =
                group.stats.iter().enumerate().filter(|&(stat, _)| !group.derived.has(stat));
            drawn.for_each(|(stat, drawn)| stats[stat].set(me, draw(drawn)));
            let set = |stat: usize, value| stats[stat].set(me, value);
            group.derived.work_out(&|| fight.roster.name(me), &|stat| stats[stat].get(me), &set);
        });
    }

    fn max_hp(fight: &Fight, who: Who) -> Num {
        fight.game[HP].get(who)
    }

    fn hp_range(group: &Group) -> Span {
        range(group, HP)
    }

    fn terms(&self) -> Arc<[Term<Self>]> {
        let term = |(stat, (name, is_rolled)): (usize, &(String, bool))| {
            let sort = if *is_rolled { Sort::Rolled } else { Sort::Stat { floor: i32::MIN } };
            let span = move |holding: &Holding<Self>| range(holding.group, stat);
            Term::new(name, sort, span, move |fight, who, other| {
                fight.changed(&fight.spec.game.stats[stat].0, fight.game[stat].get(who), who, other)
            })
        };
        self.stats.iter().enumerate().skip(HP + 1).map(term).collect()
    }

    fn danger(fight: &Fight, who: Who) -> Num {
        let danger = fight.spec.game.danger.expect("`deadliest` is refused without it");
        fight.referee.reckon(fight, danger, who)
    }

    fn initiative(spec: &Setup) -> Option<Initiative> {
        let (order, is_each_round) = (spec.game.order?, spec.game.reorders);
        let (scores, reads) = (spec.book.span_of(order), spec.book.names_in(order).collect());
        Some(Initiative { scores, is_each_round, reads })
    }

    fn roll_initiative(fight: &Fight, row: usize, roller: &dyn Fn() -> Text) -> Num {
        let order = fight.spec.game.order.expect("a listed order is never rolled");
        let score = fight.referee.reckon(fight, order, who(row));
        tell!("  {who} scores {score} for the turn order", who = roller(), score);
        score
    }

    fn initiative_basis(fight: &Fight, group: &Group) -> Option<Vec<Num>> {
        let value = |what| match what {
            What::MaxHp => range(group, HP).single(),
            What::Term(term) => range(group, term + 1).single(),
            _ => None,
        };
        let names = fight.spec.book.names_in(fight.spec.game.order?);
        names.map(|what| value(what).map(Num::from)).collect()
    }

    fn look(_: &Fight, _: Who) {}

    fn act(fight: &Fight, plan: &mut Plan<Self>) {
        let name = || fight.roster.name(plan.actor);
        fight.carry_out(plan, &|action, _| match action {
            Basic::Wait => tell!("  {who} waits", who = name()),
            Basic::Flee => {
                tell!("  {who} flees", who = name());
                fight.flee(plan.actor);
            }
        });
    }

    fn repertoire(spec: &Setup, group: &Group, table: &Reader) -> Repertoire {
        let mut parts = RepertoireParts::new(spec, group, table, spec.game.danger.is_some());
        let (mut on_itself, mut on_enemy) = (Vec::new(), Vec::new());
        for (stat, name) in spec.game.plain_stats() {
            let scales =
                |of_target, span| smart::thresholds(name, Text::name(name), of_target, span);
            let enemies = smart::among_enemies(spec, group.side, |enemy| range(enemy, stat));
            on_itself.extend(scales(false, range(group, stat)).map(ClauseScale::minor));
            on_enemy.extend(scales(true, enemies).map(ClauseScale::minor));
        }
        parts.on_itself.extend(parts.repertoire.add_conditions(on_itself));
        parts.on_enemy.extend(parts.repertoire.add_conditions(on_enemy));
        parts.with_its_actions(spec, group)
    }

    fn harm(fight: &Fight, source: Who, victim: Who, amount: Num) {
        fight.hurt(source, victim, amount);
    }

    fn out(&self) -> Option<usize> {
        self.out
    }

    fn forget(fight: &Fight, row: usize, has_a_sequel: bool) {
        let keeps_hp =
            fight.spec.game.results.totals().any(|total| matches!(total, Total::MaxHp(_)));
        let stats = fight.game[usize::from(keeps_hp)..].iter().filter(|_| !has_a_sequel);
        stats.for_each(|stat| stat.row(row).forget());
    }

    fn kept_tracks(&self) -> Vec<usize> {
        self.results.tracks()
    }

    fn introduction(fight: &Fight, row: usize) -> Text {
        fight.hp_words(row) + stat_words(fight, row, true)
    }

    fn details(fight: &Fight, row: usize) -> Vec<Text> {
        stat_words(fight, row, false)
    }

    fn measure(fight: &Fight, card: &mut Scorecard, win: Flag) {
        let sum = |group: usize, of: &dyn Fn(Who) -> Num| -> Num {
            fight.roster.rows_of(group).map(|row| of(who(row)).only_if(fight.exists(row))).sum()
        };
        let rounds = card.clock();
        fight.spec.game.results.score(card, &|total| match total {
            Total::Win => win.count(),
            Total::Rounds => rounds,
            Total::Standing(group) => sum(group, &|member| fight.is_in(member).count()),
            Total::Hp(group) => sum(group, &|member| fight.hp(member)),
            Total::MaxHp(group) => sum(group, &|member| Self::max_hp(fight, member)),
            Total::Track(track, group) => sum(group, &|member| fight.referee.track(track, member)),
        });
    }

    fn readings(spec: &Setup, language: Language) -> Vec<String> {
        let (game, words) = (&spec.game, |formula| spec.book.in_words(formula, language));
        let order = game.order.map(words).map(|order| match game.reorders {
            true => text!("Turn order, rolled in each round, highest first: {order}.", order),
            false => text!("Turn order, highest first: {order}.", order),
        });
        let out =
            game.out.map(|out| text!("A combatant also goes down if: {out}.", out = words(out)));
        let danger = game.danger.map(|danger| text!("Danger: {danger}.", danger = words(danger)));
        let formulas = [order, out, danger].into_iter().flatten().map(|text| text.say(language));
        chain!(formulas, spec.book.readings(language), game.results.readings(language)).collect()
    }

    fn remedy(_: &Setup, too_large_for: Oversize) -> Option<Text> {
        Some(match too_large_for {
            Oversize::Step => text!(
                "use fewer combatants, or fewer rules that go through them all, as `among`, `reorder` and an aim at a whole side do"
            ),
            Oversize::Exact => {
                text!("or use fewer combatants, lower HP or tracks, or stats that are not drawn")
            }
            Oversize::BestPlay => text!(
                "list fewer `choices`, or use fewer combatants, lower HP or tracks, or stats that are not drawn; or {instead}",
                instead = INSTEAD_OF_BEST
            ),
        })
    }
}

/// Those that are the same in every trial are shown or not.
fn stat_words(fight: &Fight, row: usize, are_fixed_shown: bool) -> Vec<Text> {
    let words = |(stat, name): (usize, &str)| {
        let is_shown = are_fixed_shown || range(fight.roster.rows[row], stat).single().is_none();
        let amount = fight.game[stat].row(row).get();
        detail(is_shown.into(), text!("{name} {amount}", name = Text::name(name), amount))
    };
    fight.spec.game.plain_stats().map(words).collect()
}

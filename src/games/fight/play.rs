//! What a game of the user's gives to the fight loop. Its actions are all in the spec.

use itertools::chain;

use super::results::Total;
use super::setup::{Basic, Group, HitPoints, Setup, UserGame};
use crate::games::combat::rules::What;
use crate::games::combat::smart::{INSTEAD_OF_BEST, RepertoireParts};
use crate::games::combat::{
    self, Arena, Downfall, Initiative, Move, Plan, Roster, Ruleset, Who, draw, who,
};
use crate::program::{Flag, Num, Oversize, Scorecard, Span, Var, Vars, tell, when};
use crate::spec::Reader;
use crate::spec::repertoire::Repertoire;
use crate::text::{Language, Text, text};

type Fight<'a> = combat::Fight<'a, UserGame>;

/// What all of a group begin with, if they are alike in it.
fn fixed_value(group: &Group, what: What) -> Option<i32> {
    match what {
        What::MaxHp => group.hp.span().single(),
        What::Term(term) => group.user_stats[term].span().single(),
        _ => None,
    }
}

impl Ruleset for UserGame {
    type Traits = HitPoints;
    /// The most HP of each row.
    type State<'a> = Vars;
    type Action = Basic;
    type Manner = ();
    type Outlook = ();

    const DEFAULT: Move<Basic> = Move::Custom(0);
    const BEST_FALLS_BACK: bool = false;

    fn declare(_: &Setup, roster: &Roster<Self>) -> Vars {
        let spans = roster.rows.iter().map(|group| group.hp.span());
        spans.map(|Span { least, most }| Var::new("max_hp", least..=most, least)).collect()
    }

    fn create(fight: &Fight, row: usize) {
        let (group, max_hp) = (fight.roster.rows[row], fight.game.row(row));
        when(fight.exists(row) & !group.derived.has(0), || max_hp.set(draw(&group.hp)));
        fight.work_out_stats(row, 1, &|_| max_hp.get(), &|_, value| max_hp.set(value));
    }

    fn max_hp(fight: &Fight, who: Who) -> Num {
        fight.game.get(who)
    }

    fn hp_range(group: &Group) -> Span {
        group.hp.span()
    }

    fn danger(fight: &Fight, who: Who) -> Num {
        let danger = fight.spec.game.danger.expect("`deadliest` is refused without it");
        fight.referee.reckon(fight, danger, who)
    }

    fn initiative(spec: &Setup) -> Option<Initiative> {
        let (order, is_each_round) = (spec.game.order?, spec.game.reorders);
        let (scores, reads) = (spec.book.span_of(order), spec.book.names_in(order).collect());
        let fixed = |group| spec.book.value_given(order, &|what| fixed_value(group, what));
        let fixed = spec.groups.iter().map(fixed).collect();
        Some(Initiative { scores, is_each_round, reads, fixed })
    }

    fn roll_initiative(fight: &Fight, row: usize, roller: &dyn Fn() -> Text) -> Num {
        let order = fight.spec.game.order.expect("a listed order is never rolled");
        let score = fight.referee.reckon(fight, order, who(row));
        tell!("  {who} scores {score} for the turn order", who = roller(), score);
        score
    }

    fn initiative_basis(fight: &Fight, group: &Group) -> Option<Vec<Num>> {
        let names = fight.spec.book.names_in(fight.spec.game.order?);
        names.map(|what| fixed_value(group, what).map(Num::from)).collect()
    }

    fn look(_: &Fight, _: Who) {}

    fn act(fight: &Fight, plan: &mut Plan<Self>) {
        let name = || fight.roster.name(plan.actor);
        fight.carry_out(plan, &|action, _| match action {
            Basic::Wait => tell!("  {who} waits", who = name()),
            Basic::Flee => {
                tell!("  {who} flees", who = name());
                fight.run_away(plan.actor);
            }
        });
    }

    fn repertoire(spec: &Setup, group: &Group, table: &Reader) -> Repertoire {
        RepertoireParts::new(spec, group, table, spec.game.danger.is_some())
            .with_user_stats(spec, group)
            .with_its_actions(spec, group)
    }

    fn downfall(&self) -> Downfall {
        self.downfall
    }

    fn forget(fight: &Fight, row: usize, has_a_sequel: bool) {
        let is_read =
            fight.spec.game.results.totals().any(|total| matches!(total, Total::MaxHp(_)));
        if !is_read && !has_a_sequel {
            fight.game.row(row).forget();
        }
    }

    fn kept_tracks(&self) -> Vec<usize> {
        self.results.tracks()
    }

    fn has_metric(&self, name: &str) -> bool {
        self.results.has(name)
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
        let Downfall { down, out, dead } = game.downfall;
        let down = down.map(|down| text!("A combatant is down while: {down}.", down = words(down)));
        let out = out.map(|out| text!("A combatant also goes down if: {out}.", out = words(out)));
        let dead =
            dead.map(|dead| text!("One who is down is dead if: {dead}.", dead = words(dead)));
        let danger = game.danger.map(|danger| text!("Danger: {danger}.", danger = words(danger)));
        let formulas =
            [order, down, out, dead, danger].into_iter().flatten().map(|text| text.say(language));
        chain!(formulas, game.results.readings(language)).collect()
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

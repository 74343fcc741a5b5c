//! Reads a spec's keys into the setup of a `fight`.

mod smart;
mod stats;
mod tactics;

use std::sync::{Arc, LazyLock};

use stats::Stats;

use super::results::Results;
use super::setup::{ALLIES, FACTS, FOES, Group, HP, Move, ROUND, Setup, stat_of};
use crate::games::combat::rules::{Draft, Holder, Lexicon, Sort, Term};
use crate::games::combat::{self, Combatants, Muster, Side, Targeting};
use crate::program::Span;
use crate::spec::document::Table;
use crate::spec::shelf::{Definition, Shelf};
use crate::spec::{Field, Reader, Role};
use crate::text::{Named, text};

const DEFAULT_ROUNDS: i32 = 50;
const MOST_ROUNDS: i32 = 10_000;
const MOST_COMBATANTS: i32 = 500;

static NO_PRESETS: LazyLock<Table> = LazyLock::new(|| Table::built_in(""));

/// What a group is read against.
struct Known<'a> {
    stats: Stats<'a>,
    sides: Vec<(Side, &'a str)>,
    has_danger: bool,
}

pub fn read(top: &Reader) -> Option<Setup> {
    let game = top.table("game", "How turns go, and what takes a combatant out");
    let out = game.key("out", "A further way to go down, which is tested after each step");
    let danger = game.key("danger", "What the target rule `deadliest` ranks by");
    let presets = Shelf::new(top, "presets", "Your own presets", &NO_PRESETS, Some("preset"));
    let (mut sides, mut tables) = (Vec::new(), Vec::new());
    for (side, about) in [(Side::Party, "The players' groups"), (Side::Foes, "Their enemies")] {
        for (name, table) in top.named_tables(side.name(), about) {
            sides.push((side, name));
            tables.push(presets.complete(table));
        }
    }
    let stats = Stats::read(top, &presets, &tables, out.is_present());
    let facts = FACTS.map(|name| Term { name: name.into(), sort: Sort::Fact });
    let lexicon = Lexicon {
        terms: facts.into_iter().chain(stats.terms()).collect(),
        groups: sides.iter().map(|own| own.1.to_owned()).collect(),
        per_hp: 1,
        any_step_fells: out.is_present(),
    };
    let mut draft = Draft::read(top, lexicon);
    tactics::check_actions(top, &draft);
    let known = Known { stats, sides, has_danger: danger.is_present() };

    let order = game.key("order", "\"listed\", or a formula: the highest goes first");
    let order = if order.is_word("listed") { None } else { draft.number(&order, true) };
    let reorder = game.key("reorder", "The order is rolled anew in each round");
    let reorders = reorder.clone().role(Role::RuleSwitch).flag_or(false);
    let (out, danger) = (draft.condition(&out), draft.number(&danger, false));
    let max_rounds = top.key("max_rounds", "Rounds after which the fight is unfinished");
    let max_rounds = max_rounds.whole_or(DEFAULT_ROUNDS, 1..=MOST_ROUNDS);

    let shared = std::cell::RefCell::new(draft);
    presets.each_own(|preset| drop(group(None, preset, &known, &mut shared.borrow_mut())));
    let mut draft = shared.into_inner();
    let each = known.sides.iter().zip(&tables);
    let (groups, abilities): (Vec<_>, Vec<_>) =
        each.map(|(&own, table)| group(Some(own), table, &known, &mut draft)).unzip();
    let results = Results::read(top, &groups, &draft);
    let roll = groups
        .iter()
        .zip(&tables)
        .map(|(group, table)| (group.side, &*group.name, &group.muster, table));
    combat::check_turnout(
        top,
        &roll.collect::<Vec<_>>(),
        (MOST_COMBATANTS, max_rounds),
        ["hp = 10"; 2],
    );

    let everyone = groups.iter().map(Group::count).sum::<usize>() as i32;
    let holders = groups.iter().zip(abilities);
    let holders: Vec<_> =
        holders.map(|(group, own)| holder(group, own, max_rounds, everyone)).collect();
    let book = Arc::new(draft.finish(top, &holders)?);
    drop(holders);
    if reorders && order.is_none() {
        reorder.idle(
            text!("a listed order is never rolled"),
            text!("give `order` a formula, such as \"d20\""),
        );
    }
    let (stats, reorders) = (known.stats.names(), reorders && order.is_some());
    let results = results.check(&groups, &book, max_rounds)?;
    let fight = Setup { book, stats, groups, order, out, danger, reorders, max_rounds, results };
    smart::offer(top, &fight, &tables);
    Some(fight)
}

/// With its abilities. A preset on its own has no side or name.
fn group<'a>(
    place: Option<(Side, &str)>,
    table: &Definition<'a>,
    known: &Known<'a>,
    draft: &mut Draft<'a>,
) -> (Group, Vec<usize>) {
    let (side, name) = place.unwrap_or((Side::Party, ""));
    let (stats, derived) = known.stats.of_group(table, place.is_some(), draft);
    let target = table.key("target", "Whom it goes for");
    let mut group = Group {
        name: name.to_owned(),
        side,
        muster: Muster::read(table, MOST_COMBATANTS, MOST_ROUNDS),
        stats,
        derived,
        target: target.choice_or(Targeting::Weakest),
        tactics: Vec::new(),
        plays_best: false,
        is_smart: false,
        falls_back: true,
    };
    known.check_rule(group.target, &target);
    tactics::read(table, place.map(|own| own.0), known, draft, &mut group);
    (group, draft.abilities(&table.key("abilities", "Its abilities")))
}

impl Known<'_> {
    fn check_rule(&self, rule: Targeting, field: &Field) {
        if rule == Targeting::Deadliest && !self.has_danger {
            let remedy = text!("add a formula under [game], such as `danger = \"bonus + edge\"`");
            field.error(text!("`deadliest` needs to know what makes one dangerous"), remedy);
        }
    }
}

fn holder(group: &Group, abilities: Vec<usize>, max_rounds: i32, everyone: i32) -> Holder<'_> {
    let of_stat = |stat: usize| {
        let (least, most) = group.stats[stat].ends();
        Span { least, most }
    };
    let span = move |term| match term {
        ROUND => Span { least: 1, most: max_rounds },
        FOES | ALLIES => Span { least: 0, most: everyone },
        _ => of_stat(stat_of(term)),
    };
    let own = |action| if let Move::Own(index) = action { Some(index) } else { None };
    Holder {
        side: group.side,
        members: group.count(),
        abilities,
        actions: group.moves().into_iter().filter_map(own).collect(),
        max_hp: of_stat(HP),
        span: Box::new(span),
    }
}

//! Reads a spec's keys into the setup of a `fight`.

mod stats;

use std::cell::RefCell;
use std::sync::LazyLock;

use stats::Stats;

use super::results::UserMetrics;
use super::setup::{Group, Setup, UserGame};
use crate::games::combat::rules::{Draft, Symbols};
use crate::games::combat::{self, Ruleset, Side, Targeting};
use crate::spec::definitions::{Definition, Definitions};
use crate::spec::repertoire::BEST;
use crate::spec::tree::Table;
use crate::spec::{Field, Reader, Role};
use crate::text::text;

static NO_PRESETS: LazyLock<Table> = LazyLock::new(|| Table::built_in(""));

pub fn read<'a>(top: &Reader<'a>) -> Option<Setup> {
    let keys = top.table("game", "How turns go, and what takes a combatant out");
    let out = keys.key("out", "A further way to go down, which is tested after each step");
    let danger = keys.key("danger", "What the target rule `deadliest` ranks by");
    let presets = Definitions::new(top, "presets", "Your own presets", &NO_PRESETS, Some("preset"));
    let (places, tables) = combat::group_tables(top);
    let tables: Vec<_> = tables.into_iter().map(|table| presets.complete(table)).collect();
    let stats = Stats::read(top, &presets, &tables, out.is_present());
    let mut game = UserGame { stats: stats.names(), ..UserGame::default() };
    let symbols = Symbols::new(top, &game.terms(), &places, top.custom_dice());
    let mut draft = Draft::read(top, Symbols { any_step_fells: out.is_present(), ..symbols });
    draft.reserve_actions(top, [BEST].into_iter());
    if !draft.actions().any(|action| action.is_common) {
        let remedy =
            text!("add [actions.attack], with a line such as `do = \"target.hp -= d6\"` below it");
        top.key("actions", "").error(text!("this game has no actions"), remedy);
    }

    let order = keys.key("order", "\"listed\", or a formula: the highest goes first");
    game.order = if order.is_word("listed") { None } else { draft.number(&order, true) };
    let reorder = keys.key("reorder", "The order is rolled anew in each round");
    game.reorders = reorder.clone().role(Role::RuleSwitch).flag_or(false);
    (game.out, game.danger) = (draft.condition(&out), draft.number(&danger, false));
    let max_rounds = combat::read_max_rounds(top);

    let check_ranking = |field: Field| {
        if !danger.is_present() {
            let remedy = text!("add a formula under [game], such as `danger = \"bonus + edge\"`");
            field.error(text!("`deadliest` needs to know what makes one dangerous"), remedy);
        }
    };
    let draft = RefCell::new(draft);
    // A preset on its own has no side or name.
    let group = |place: Option<(Side, &str)>, table: &Definition<'a>| {
        let traits = stats.of_group(table, place.is_some(), &mut draft.borrow_mut());
        let group = Group::read(place.unwrap_or((Side::Party, "")), table, &draft.borrow(), traits);
        if group.target == Targeting::Deadliest {
            check_ranking(table.key("target", ""));
        }
        group.enlisted(table, place.is_none(), &draft.borrow(), &|_, tactic, _, entry| {
            if tactic.rule() == Some(Targeting::Deadliest) {
                check_ranking(entry.table().key("target", ""));
            }
        })
    };
    presets.each_written(|preset| drop(group(None, preset)));
    let each = places.iter().zip(&tables);
    let groups: Vec<_> = each.map(|(&place, table)| group(Some(place), table)).collect();
    let results = UserMetrics::read(top, &groups, &draft.borrow());
    let mut fight = Setup::new(top, game, (groups, &tables), max_rounds, draft.into_inner())?;
    if fight.game.reorders && fight.game.order.is_none() {
        let cause = text!("a listed order is never rolled");
        reorder.idle(cause, text!("give `order` a formula, such as \"d20\""));
    }
    fight.game.results = results.check(&fight)?;
    Some(fight)
}

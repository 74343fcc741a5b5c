//! Reads a spec's keys into the setup of a `fight`.

use std::sync::LazyLock;

use super::results::UserMetrics;
use super::setup::{Group, HitPoints, Setup, UserGame};
use crate::games::combat::rules::{Draft, StatKey, Symbols};
use crate::games::combat::{
    self, Downfall, GameStats, Lineup, Side, TargetRule, Targeting, UserStats,
};
use crate::spec::definitions::{Definition, Definitions};
use crate::spec::repertoire::BEST;
use crate::spec::tree::Table;
use crate::spec::{Drawn, Field, Reader, Role};
use crate::text::text;

const MOST_HP: i32 = 100_000;
const DEADLIEST: TargetRule = TargetRule::Named(Targeting::Deadliest);

static NO_PRESETS: LazyLock<Table> = LazyLock::new(|| Table::built_in(""));

pub fn read<'a>(top: &Reader<'a>) -> Option<Setup> {
    let keys = top.table("game", "How turns go, and what takes a combatant out");
    let down = keys.key("down", "When a combatant is down, in the place of `hp == 0`");
    let dead = keys.key("dead", "When one who is down is dead; without it, at once");
    let out = keys.key("out", "A further way to go down, which is tested after each step");
    let danger = keys.key("danger", "What the target rule `deadliest` ranks by");
    let presets = Definitions::new(top, "presets", "Your own presets", &NO_PRESETS, Some("preset"));
    let lineup = Lineup::read(top, &presets);
    let usual_hp = top.table("stats", "").key("hp", "The hit points of a group that gives none");
    let own = GameStats { own: &["hp"], is_taken: &|_| false };
    let stats = UserStats::read::<UserGame>(top, &presets, &lineup.tables, own);
    let terms = stats.terms();
    let mut symbols = Symbols::new(top, &terms, &lineup.places, &presets.names, top.custom_dice());
    symbols.any_step_fells = [&down, &out, &dead].into_iter().any(Field::is_present);
    symbols.spares_the_fallen = dead.is_present();
    let (mut game, mut draft) = (UserGame::default(), Draft::read(top, symbols));
    draft.reserve_actions(top, [BEST].into_iter());
    if !draft.actions().any(|action| action.is_common && action.slot == 0) {
        let remedy =
            text!("add [actions.attack], with a line such as `do = \"target.hp -= d6\"` below it");
        top.key("actions", "").error(text!("this game has no actions"), remedy);
    }

    let order = keys.key("order", "\"listed\", or a formula: the highest goes first");
    game.order = if order.is_word("listed") { None } else { draft.number(&order, true) };
    let reorder = keys.key("reorder", "The order is rolled anew in each round");
    game.reorders = reorder.clone().role(Role::RuleSwitch).flag_or(false);
    let [down_if, out_if, dead_if] = [&down, &out, &dead].map(|field| draft.condition(field));
    game.downfall = Downfall { down: down_if, out: out_if, dead: dead_if };
    game.danger = draft.number(&danger, false);
    let max_rounds = combat::read_max_rounds(top);

    let check_ranking = |field: Field| {
        if !danger.is_present() {
            let remedy = text!("add a formula under [game], such as `danger = \"bonus + edge\"`");
            field.error(text!("`deadliest` needs to know what makes one dangerous"), remedy);
        }
    };
    let needs_hp = !down.is_present() && !out.is_present() && !usual_hp.is_present();
    // A preset on its own has no side or name.
    let group = |place: Option<(Side, &str)>, table: &Definition<'a>| {
        let (given, mut hp) = (table.table.key("hp", "Hit points"), Drawn::Range(1, 1));
        if needs_hp {
            given.starts_as("10");
        }
        if needs_hp && place.is_some() && !given.is_present() && table.table.is_present() {
            given.missing(text!("add a line such as `hp = 10`, here or under [stats]"));
        }
        let own = StatKey::read("hp", given, &usual_hp, 1..=MOST_HP, 1, &mut hp);
        let (user_stats, derived) = stats.of_group(table, vec![own], &draft);
        let group =
            Group::read(place.unwrap_or((Side::Party, "")), table, &draft, HitPoints { hp });
        if group.target == DEADLIEST {
            check_ranking(table.key("target", ""));
        }
        Group { user_stats, derived, ..group }.enlisted(
            table,
            place.is_none(),
            &draft,
            &|_, tactic, _, entry| {
                if tactic.rule() == Some(&DEADLIEST) {
                    check_ranking(entry.table().key("target", ""));
                }
            },
        )
    };
    presets.each_written(|preset| drop(group(None, preset)));
    let each = lineup.places.iter().zip(&lineup.tables);
    let mut groups: Vec<_> =
        each.map(|((side, name), table)| group(Some((*side, name)), table)).collect();
    lineup.muster(&mut groups);
    let results = UserMetrics::read(top, &groups, &draft);
    let mut fight = Setup::new(top, game, (groups, &lineup.tables), max_rounds, (draft, terms))?;
    if fight.game.reorders && fight.game.order.is_none() {
        let cause = text!("a listed order is never rolled");
        reorder.idle(cause, text!("give `order` a formula, such as \"d20\""));
    }
    fight.game.results = results.check(&fight)?;
    fight.describe(top);
    Some(fight)
}

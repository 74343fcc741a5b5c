//! `[enemies.KIND]`: the built-in kinds, changes to them, and the spec's own.

use std::sync::LazyLock;

use super::limits;
use crate::dice::Dice;
use crate::games::threat::events::Events;
use crate::games::threat::setup::{EnemyKind, Goal, Wave};
use crate::spec::definitions::Definitions;
use crate::spec::tree::Table;
use crate::spec::{Field, NumberSource, Reader, Role};
use crate::text::{Text, mistake, text};

pub static BUILT_IN: LazyLock<Table> =
    LazyLock::new(|| Table::built_in(include_str!("../built_in/enemies.toml")));

const NEEDED: &[&str] = &["hp", "difficulty", "pressure"];
const ABOUT: &str = "The enemies at the start, changes to their kinds, and kinds of your own";

pub fn defined<'a>(top: &Reader<'a>) -> Definitions<'a> {
    let defined = Definitions::needing(NEEDED, top, "enemies", ABOUT, &BUILT_IN, Some("preset"));
    if defined.names.len() > limits::ENEMY_KINDS {
        let most = limits::ENEMY_KINDS;
        let mistake = mistake!(Limit, "there are more than {most} kinds of enemy", most);
        let remedy = text!("keep only those that this mission needs");
        top.key("enemies", ABOUT).report_key(mistake.help(remedy));
    }
    defined
}

pub fn read<'a>(
    top: &Reader<'a>,
    defined: &Definitions<'a>,
    events: &Events,
    waves: &[Wave],
    goal: Goal,
) -> Vec<EnemyKind> {
    let tables = top.table("enemies", ABOUT);
    let kind = |(place, &name): (usize, &&'a str)| {
        // A kind that starts from another takes its stats, but not its count.
        let count =
            tables.table(defined.keys[place], "").key("count", "How many there are at the start");
        let count = if count.is_present() { count.role(Role::Stat) } else { count };
        let count = count.dice(limits::ENEMIES).unwrap_or(Dice::fixed(0));
        let arrivals = events.iter().flat_map(|event| event.arrive.iter().chain(&event.later));
        let mut arrivals = arrivals.chain(waves.iter().flat_map(|wave| &wave.arrive));
        let is_met = count.most() > 0 || arrivals.any(|arrival| arrival.kind == place);
        let table = defined.get(place).table;
        check_is_defined(name, &tables.key(defined.keys[place], ""), &table);
        stats(name, count, &if is_met { table } else { table.unrecorded() }, goal)
    };
    defined.names.iter().enumerate().map(kind).collect()
}

fn check_is_defined(name: &str, header: &Field, table: &Reader) {
    let missing: Vec<_> =
        NEEDED.iter().copied().filter(|key| !table.key(*key, "").is_present()).collect();
    let advice = text!(
        "a kind of your own needs `hp`, `difficulty` and `pressure`, or a `preset` to start from"
    );
    if missing.len() == NEEDED.len() {
        let built_in: Vec<_> = BUILT_IN.tables().map(|(name, _)| name).collect();
        let unknown = header.syntax().unknown(text!("unknown kind of enemy"), name, &built_in);
        let hint = text!("{hint} ({advice})", hint = unknown.hints[0], advice);
        header.report_key(unknown.help(hint));
    } else if !missing.is_empty() {
        let (path, missing) = (table.path(), Text::joined(&missing, text!("` or `")));
        let mistake = mistake!(MissingKey, "`{path}` has no `{missing}`", path, missing);
        header.report_key(mistake.help(advice));
    }
}

fn stats(name: &str, count: Dice, table: &Reader, goal: Goal) -> EnemyKind {
    table.remarks(&|_| false);
    let stat = |key, about| table.key(key, about).role(Role::Stat).source(NumberSource::Assumed);
    let pursues = table.key("pursues", "It follows the squad from block to block");
    let pursues = if goal == Goal::Reach { pursues.source(NumberSource::Assumed) } else { pursues };
    EnemyKind {
        name: name.to_owned(),
        count,
        hp: stat("hp", "Hit points").whole_or(1, limits::HP),
        difficulty: stat("difficulty", "What a roll must beat to hit it")
            .whole_or(0, limits::DIFFICULTY),
        pressure: stat("pressure", "What each one adds to the squad's threat")
            .whole_or(0, limits::PRESSURE),
        melee: table
            .key("melee", "It fights hand to hand")
            .source(NumberSource::Assumed)
            .flag_or(false),
        pursues: pursues.flag_or(false),
    }
}

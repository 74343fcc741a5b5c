//! What the search for smart tactics may put in a group's list.

use crate::games::combat::smart::{self, Fighter, Parts};
use crate::games::combat::{Combatants, Targeting};
use crate::games::fight::setup::{Group, HP, Move, Setup};
use crate::spec::Reader;
use crate::spec::repertoire::{Repertoire, Scale};
use crate::spec::shelf::Definition;
use crate::text::{Named, Text};

pub fn offer(top: &Reader, fight: &Setup, tables: &[Definition]) {
    for (index, (group, table)) in fight.groups.iter().zip(tables).enumerate() {
        if group.is_smart && group.count() > 0 && fight.has_best_play() {
            smart::refuse_beside_best_play(&table.table);
        } else if group.count() > 0 && (group.is_smart || group.plays_best) {
            top.offer(&|| repertoire(fight, index, &table.table));
        }
    }
}

fn repertoire(fight: &Setup, index: usize, table: &Reader) -> Repertoire {
    let fighters = fight.groups.iter().map(|own| Fighter {
        name: &own.name,
        side: own.side,
        members: own.count(),
        hp: own.stats[HP].ends().1,
    });
    let mut rules = Targeting::ALL.to_vec();
    rules.retain(|&own| own != Targeting::Deadliest || fight.danger.is_some());
    let mut parts = Parts::new(table, &fighters.collect::<Vec<_>>(), index, &fight.book, &rules);

    parts.repertoire.fallback = Text::name(fight.name_of(Move::DEFAULT));
    let group = &fight.groups[index];
    let enemies: Vec<&Group> = fight.present().filter(|own| own.side != group.side).collect();
    let (mut own, mut on_enemy) = (Vec::new(), Vec::new());
    for (at, (name, _)) in fight.stats.iter().enumerate().skip(HP + 1).filter(|own| !own.1.1) {
        let ends = enemies.iter().map(|own| own.stats[at].ends());
        let ends = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let scales = |of_target, ends| smart::thresholds(name, Text::name(name), of_target, ends);
        own.extend(scales(false, group.stats[at].ends()).map(Scale::minor));
        on_enemy.extend(scales(true, ends).map(Scale::minor));
    }
    parts.own.extend(parts.repertoire.add_conditions(own));
    parts.on_enemy.extend(parts.repertoire.add_conditions(on_enemy));

    let mut moves: Vec<Move> = group.tactics.iter().map(|own| own.action).collect();
    if let Some(at) = moves.iter().position(|&own| own == Move::DEFAULT) {
        moves[..=at].rotate_right(1);
    }
    for action in moves {
        let aim = matches!(action, Move::Own(_)).then(|| fight.aim_of(action));
        let deed = parts.deed(fight.name_of(action), aim);
        parts.repertoire.deeds.push(deed);
    }
    parts.repertoire
}

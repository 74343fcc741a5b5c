//! `kind = "mission"`: a squad against a horde. One step plays one whole turn.

mod actions;
mod bounds;
mod care;
mod harm;
mod horde;
mod soldier;
mod tactics;
mod travel;
mod turn;
mod waves;
mod world;

use soldier::Soldier;
use turn::Turn;
use world::World;

use super::events::News;
use super::metrics;
use super::setup::{Action, Mission};
use crate::engine::fewer_actors;
use crate::program::{Num, Oversize, Rules, Scorecard, Script};
use crate::spec::lists::names;
use crate::text::{Named, Text, text};

impl Rules for Mission {
    fn record(&self, script: &mut Script) {
        let world = World::new(self);
        script.setup(|| world.muster());
        script.turn(self.turns, || Turn::play(&world));
        script.watch(|card| {
            card.distribution(metrics::TOP_THREAT, world.top_threat(), 1);
            card.distribution(metrics::ENEMIES, world.horde.total(), 1);
            card.mean(metrics::STANDING, world.standing(), self.total(|_| 1));
        });
        script.finish(|card| {
            world.note_outcome(card);
            world.note_details(card);
        });
    }

    /// Soldiers act in a fixed order, which is quick to prepare. This takes some 400 MB.
    fn longest_step(&self) -> usize {
        600_000
    }

    fn is_smart(&self) -> bool {
        self.squad.iter().any(|group| group.is_smart && group.count > 0)
    }

    fn unsolvable(&self) -> Option<Text> {
        Some(text!("a mission has too many states, and is always sampled"))
    }

    fn remedy(&self, too_large_for: Oversize) -> Option<Text> {
        use Action::*;
        let mut reaching = vec![Encourage, Aid, Rally, Carry, Breakthrough, Move, Suppress, Scare];
        reaching.retain(|&action| self.squad.iter().any(|group| group.uses(action)));
        matches!(too_large_for, Oversize::Step).then(|| fewer_actors(&names(&reaching)))
    }
}

impl World<'_> {
    fn note_outcome(&self, card: &mut Scorecard) {
        let lost = self.is_lost();
        let won = self.goal_is_met() & !lost;
        card.chance(metrics::WIN, won);
        card.chance(metrics::LOSS, lost);
        card.chance(metrics::UNFINISHED, !(won | lost));
        card.falling(metrics::SQUAD_SURVIVAL, lost);

        let (turns, dead, kills) = (card.clock(), self.count(Soldier::is_dead), self.horde.kills());
        card.mean(metrics::TURNS, turns, 1);
        card.mean(metrics::DEAD, dead, 1);
        card.mean(metrics::WOUNDED, self.count(Soldier::is_wounded), 1);
        card.mean(metrics::KILLS, kills, 1);
        card.mean(metrics::AMMO_LEFT, self.ammo_left(), 1);
        card.distribution(metrics::DEAD, dead, 1);
        card.distribution(metrics::TURNS, turns, 1);
        card.distribution(metrics::TOP_THREAT, self.top_threat(), 1);
        card.distribution(metrics::KILLS, kills, 1);
    }

    fn note_details(&self, card: &mut Scorecard) {
        for group in &self.mission.squad {
            let members = self.squad.iter().filter(|soldier| soldier.group.name == group.name);
            let dead: Num = members.map(|soldier| soldier.is_dead().count()).sum();
            card.mean(metrics::DEAD_IN_GROUP.of(&[&group.name]), dead, group.count.max(1));
        }
        for (news, heard) in News::ALL.iter().zip(&self.news) {
            card.total(news.metric(), *heard, 1);
        }
        self.waves.report(card);
        for (path, taken) in &self.taken {
            card.tactic(path, *taken);
        }
    }
}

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
mod world;

use super::events::News;
use super::setup::Mission;
use crate::games::Named;
use crate::lanes::{Num, Rules, Script, Sheet};
use soldier::Soldier;
use turn::Turn;
use world::World;

impl Rules for Mission {
    fn record(&self, script: &mut Script) {
        let world = World::new(self);
        script.setup(|| world.muster());
        script.step(self.turns, || Turn::play(&world));
        script.watch(|sheet| {
            sheet.distribution("threat", world.top_threat(), 1);
            sheet.distribution("enemies", world.horde.total(), 1);
            sheet.mean("standing", world.standing(), self.total(|_| 1));
        });
        script.finish(|sheet| {
            world.note_outcome(sheet);
            world.note_details(sheet);
        });
    }

    fn unsolvable(&self) -> Option<&'static str> {
        Some("a mission has too many states, and is always sampled")
    }
}

impl World<'_> {
    fn note_outcome(&self, sheet: &mut Sheet) {
        let lost = self.is_lost();
        let won = self.goal_is_met() & !lost;
        sheet.chance("win", won);
        sheet.chance("loss", lost);
        sheet.chance("unfinished", !(won | lost));
        sheet.falling("survival", lost);

        let (turns, dead, kills) =
            (sheet.clock(), self.count(Soldier::is_dead), self.horde.kills());
        sheet.mean("turns", turns, 1);
        sheet.mean("dead", dead, 1);
        sheet.mean("wounded", self.count(Soldier::is_wounded), 1);
        sheet.mean("kills", kills, 1);
        sheet.mean("ammo_left", self.ammo_left(), 1);
        sheet.distribution("dead", dead, 1);
        sheet.distribution("turns", turns, 1);
        sheet.distribution("threat", self.top_threat(), 1);
        sheet.distribution("kills", kills, 1);
    }

    fn note_details(&self, sheet: &mut Sheet) {
        for group in &self.mission.squad {
            let members = self.squad.iter().filter(|soldier| soldier.group.name == group.name);
            let dead: Num = members.map(|soldier| soldier.is_dead().count()).sum();
            sheet.mean(&format!("dead.{}", group.name), dead, group.count.max(1));
        }
        for (news, heard) in News::ALL.iter().zip(&self.news) {
            sheet.total(news.name(), *heard, 1);
        }
        for (path, taken) in &self.taken {
            sheet.tactic(path, *taken);
        }
    }
}

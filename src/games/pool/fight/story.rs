//! What a trace says before a fight.

use super::Fight;
use crate::games::combat::{Muster, Who, detail, who};
use crate::games::pool::setup::{Cover, Group, Side, Vision};
use crate::program::{Flag, Num, tell};
use crate::text::{Named, Text, text};

impl Fight<'_> {
    pub(super) fn stat_line(&self, row: usize) -> Text {
        let (me, group, stats) = (who(row), self.roster.rows[row], &self.stats);
        let number = |name: Text, amount: Num| text!("{name} {amount}", name, amount);
        let unless_zero = |name: Text, amount: Num| detail(!amount.is(0), number(name, amount));
        // In a single attack, the stats that a side doesn't use are only stand-ins.
        let [attacks, is_attacked] =
            Side::BOTH.map(|side| self.one_attack.is_none() || group.side == side);
        let main = [
            is_attacked.then(|| number(text!("HP"), stats.hp.get(me))),
            is_attacked.then(|| number(text!("Defense"), stats.defense.get(me))),
            attacks.then(|| number(text!("Violence"), stats.violence.get(me))),
        ];
        let mut words = vec![
            Text::joined(main.into_iter().flatten(), ", "),
            unless_zero(text!("Willpower"), self.willpower.get(me)),
            unless_zero(text!("armour"), stats.armour.get(me)),
            unless_zero(text!("shield"), stats.shield.get(me)),
            detail(attacks.into(), self.arms.name(self.main_weapon.get(me))),
            detail(self.cover.get(me).gt(0), self.shelter(me)),
        ];
        words.extend(traits(group).into_iter().map(|words| detail(Flag::TRUE, words)));
        words.into()
    }

    /// For one who has some cover.
    pub(super) fn shelter(&self, me: Who) -> Text {
        let barrier = self.roster.number(me, &|group| group.barrier);
        let is_full = self.cover.get(me).is(Cover::Full as i32);
        let cover =
            Text::either(is_full, text!("behind full cover"), text!("behind partial cover"));
        let full = text!("behind a full barrier of {barrier}", barrier);
        let partial = text!("behind a barrier of {barrier}", barrier);
        Text::either(barrier.is(0), cover, Text::either(is_full, full, partial))
    }

    pub(super) fn tell_ground(&self) {
        if self.spec.game.distance > 0 {
            tell!("The sides are {distance} m apart", distance = self.spec.game.distance);
        }
        let names = self.spec.game.conditions.iter().map(|condition| Text::name(condition.name()));
        if names.len() > 0 {
            tell!("Conditions: {list}", list = Text::joined(names, ", "));
        }
    }
}

/// What else about a group can change a roll.
fn traits(group: &Group) -> Vec<Text> {
    let flags = [
        (group.holstered, text!("holstered")),
        (group.peek, text!("peeks")),
        (group.small, text!("small")),
        (group.flashlight, text!("a flashlight")),
    ];
    let flags = flags.into_iter().filter(|(has, _)| *has).map(|(_, word)| word);
    let vision = (group.vision != Vision::Normal).then(|| Text::name(group.vision.name()));
    let sidearm = group.sidearm.as_ref().map(|weapon| Text::name(&weapon.name));
    let sidearm = sidearm.map(|weapon| text!("sidearm {weapon}", weapon));
    let Muster { attacks, arrives, scene, .. } = group.muster;
    let later = (scene > 1).then(|| text!("in scene {scene}", scene));
    let attacks = (attacks > 1).then(|| text!("{attacks} {attacks|attack|attacks}", attacks));
    let arrives = (arrives > 1).then(|| text!("arrives in round {arrives}", arrives));
    flags.chain([vision, sidearm, attacks, later, arrives].into_iter().flatten()).collect()
}

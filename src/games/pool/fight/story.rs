//! What a trace says before a fight and after it.

use super::Fight;
use super::state::Out;
use crate::games::combat::{Who, who};
use crate::games::pool::setup::{Cover, Group, Muster, Side, Vision};
use crate::program::{Flag, Num, Word, tell, when};
use crate::text::Named;

impl Fight<'_> {
    /// The cast.
    pub(super) fn introduce(&self) {
        for row in self.roster.all() {
            when(self.state.roll_call.exists(row), || {
                tell!(self.roster.name(who(row)), ":", self.sheet(row))
            });
        }
    }

    fn sheet(&self, row: usize) -> Vec<Word> {
        let (state, me, group) = (&self.state, who(row), self.roster.rows[row]);
        let stat = |label: &str, value: Num| vec![label.into(), value.into()];
        let unless_zero = |label: &str, value: Num| Word::If(!value.is(0), stat(label, value));
        // In a single attack, the stats that a side doesn't use are only stand-ins.
        let plays = |side| self.ledger.is_some() || group.side == side;
        let (attacks, is_attacked) = (plays(Side::Party), plays(Side::Foes));
        let mut words = Vec::new();
        if is_attacked {
            words.extend(stat(" HP ", state.full_hp.get(me)));
            words.extend(stat(", Defense ", state.defense.get(me)));
        }
        if attacks {
            let label = if is_attacked { ", Violence " } else { " Violence " };
            words.extend(stat(label, state.violence.get(me)));
        }
        words.extend([
            unless_zero(", Willpower ", state.willpower.get(me)),
            unless_zero(", armour ", state.armour.get(me)),
            unless_zero(", shield ", state.shield.get(me)),
        ]);
        if attacks {
            words.extend([", ".into(), self.arms.name(state.main_weapon.get(me))]);
        }
        words.push(Word::If(state.cover.get(me).gt(0), vec![",".into(), self.shelter(me)]));
        words.extend(traits(group).into_iter().map(|own| format!(", {own}").into()));
        words
    }

    /// For one who has some cover, such as ` behind partial cover`.
    pub(super) fn shelter(&self, me: Who) -> Word {
        let barrier = self.roster.number(me, &|group| group.barrier);
        let is_full = self.state.cover.get(me).is(Cover::Full as i32);
        let cover = Word::either(is_full, " behind full cover", " behind partial cover");
        let size = Word::either(is_full, " behind a full barrier of ", " behind a barrier of ");
        vec![
            Word::If(barrier.is(0), vec![cover]),
            Word::If(barrier.gt(0), vec![size, barrier.into()]),
        ]
        .into()
    }

    pub(super) fn tell_ground(&self) {
        if self.spec.distance > 0 {
            tell!("The sides are ", self.spec.distance, " m apart");
        }
        let conditions: Vec<_> = self.spec.conditions.iter().map(|own| own.name()).collect();
        if !conditions.is_empty() {
            tell!("Conditions: ", conditions.join(", "));
        }
    }

    /// How a scene ended.
    pub(super) fn ending(&self, won: Flag) -> Vec<Word> {
        let scene = self.state.scene.get();
        let fled = |side| {
            Flag::any(self.roster.side(side).map(|row| {
                let was_here = scene.is(self.roster.rows[row].scene) | (side == Side::Party);
                self.state.is_out(who(row), Out::Fled) & was_here
            }))
        };
        let victory = vec![
            Word::either(fled(Side::Foes), "Every foe has fled or is down", "Every foe is down"),
            Word::either(scene.is(self.scenes), ": the party wins.", ": the party wins the scene."),
        ];
        let defeat = Word::either(
            fled(Side::Party),
            "The party has fled: nobody of it is left in the fight, and at least one got away.",
            "Nobody of the party is left standing: it loses.",
        );
        vec![Word::If(won, victory), Word::If(!won, vec![defeat])]
    }
}

/// What else about a group can change a roll.
fn traits(group: &Group) -> Vec<String> {
    let flags = [
        (group.holstered, "holstered"),
        (group.peek, "peeks"),
        (group.small, "small"),
        (group.flashlight, "a flashlight"),
        (group.vision != Vision::Normal, group.vision.name()),
    ];
    let flags = flags.into_iter().filter(|(has, _)| *has).map(|(_, word)| word.to_owned());
    let sidearm = group.sidearm.iter().map(|weapon| format!("sidearm {}", weapon.name));
    let later = (group.scene > 1).then(|| format!("in scene {}", group.scene));
    let Muster { attacks, arrives, .. } = group.muster;
    let attacks = (attacks > 1).then(|| format!("{attacks} attacks"));
    let arrives = (arrives > 1).then(|| format!("arrives in round {arrives}"));
    flags.chain(sidearm).chain(attacks).chain(later).chain(arrives).collect()
}

//! What a trace says before a fight and after it.

use super::Fight;
use super::state::Out;
use crate::games::combat::{Who, who};
use crate::games::pool::setup::{Cover, Group, Muster, Side, Vision};
use crate::program::{Flag, Num, tell, when};
use crate::text::{Named, Text, text};

impl Fight<'_> {
    /// The cast.
    pub(super) fn introduce(&self) {
        for row in self.roster.all() {
            when(self.state.roll_call.exists(row), || {
                tell!("{who}:{sheet}", who = self.roster.name(who(row)), sheet = self.sheet(row))
            });
        }
    }

    fn sheet(&self, row: usize) -> Vec<Text> {
        let (state, me, group) = (&self.state, who(row), self.roster.rows[row]);
        let stat = |label: Text, value: Num| vec![label, value.into()];
        let unless_zero = |label: Text, value: Num| Text::when(!value.is(0), stat(label, value));
        // In a single attack, the stats that a side doesn't use are only stand-ins.
        let plays = |side| self.ledger.is_some() || group.side == side;
        let (attacks, is_attacked) = (plays(Side::Party), plays(Side::Foes));
        let mut words = Vec::new();
        if is_attacked {
            words.extend(stat(text!(" HP "), state.full_hp.get(me)));
            words.extend(stat(text!(", Defense "), state.defense.get(me)));
        }
        if attacks {
            let label = if is_attacked { text!(", Violence ") } else { text!(" Violence ") };
            words.extend(stat(label, state.violence.get(me)));
        }
        words.extend([
            unless_zero(text!(", Willpower "), state.willpower.get(me)),
            unless_zero(text!(", armour "), state.armour.get(me)),
            unless_zero(text!(", shield "), state.shield.get(me)),
        ]);
        if attacks {
            words.extend([", ".into(), self.arms.name(state.main_weapon.get(me))]);
        }
        words.push(Text::when(state.cover.get(me).gt(0), vec![",".into(), self.shelter(me)]));
        words.extend(traits(group).into_iter().map(|own| vec![", ".into(), own].into()));
        words
    }

    /// For one who has some cover, such as ` behind partial cover`.
    pub(super) fn shelter(&self, me: Who) -> Text {
        let barrier = self.roster.number(me, &|group| group.barrier);
        let is_full = self.state.cover.get(me).is(Cover::Full as i32);
        let cover =
            Text::either(is_full, text!(" behind full cover"), text!(" behind partial cover"));
        let size = Text::either(
            is_full,
            text!(" behind a full barrier of "),
            text!(" behind a barrier of "),
        );
        vec![
            Text::when(barrier.is(0), vec![cover]),
            Text::when(barrier.gt(0), vec![size, barrier.into()]),
        ]
        .into()
    }

    pub(super) fn tell_ground(&self) {
        if self.spec.distance > 0 {
            tell!("The sides are {distance} m apart", distance = self.spec.distance);
        }
        let conditions = self.spec.conditions.iter().map(|own| Text::name(own.name()));
        if let Some(list) = conditions.reduce(|list, own| list + ", " + own) {
            tell!("Conditions: {list}", list);
        }
    }

    /// How a scene ended.
    pub(super) fn ending(&self, won: Flag) -> Vec<Text> {
        let scene = self.state.scene.get();
        let fled = |side| {
            Flag::any(self.roster.side(side).map(|row| {
                let was_here = scene.is(self.roster.rows[row].scene) | (side == Side::Party);
                self.state.is_out(who(row), Out::Fled) & was_here
            }))
        };
        let victory = vec![
            Text::either(
                fled(Side::Foes),
                text!("Every foe has fled or is down"),
                text!("Every foe is down"),
            ),
            Text::either(
                scene.is(self.scenes),
                text!(": the party wins."),
                text!(": the party wins the scene."),
            ),
        ];
        let defeat = Text::either(
            fled(Side::Party),
            text!(
                "The party has fled: nobody of it is left in the fight, and at least one got away."
            ),
            text!("Nobody of the party is left standing: it loses."),
        );
        vec![Text::when(won, victory), Text::when(!won, vec![defeat])]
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
    let vision = (group.vision != Vision::Normal)
        .then(|| text!("{vision}", vision = Text::name(group.vision.name())));
    let sidearm = group
        .sidearm
        .iter()
        .map(|weapon| text!("sidearm {weapon}", weapon = Text::name(&weapon.name)));
    let later = (group.scene > 1).then(|| text!("in scene {scene}", scene = group.scene));
    let Muster { attacks, arrives, .. } = group.muster;
    let attacks = (attacks > 1).then(|| text!("{attacks} attacks", attacks));
    let arrives = (arrives > 1).then(|| text!("arrives in round {arrives}", arrives));
    let numbers = [attacks, later, arrives].into_iter().flatten();
    flags.chain(vision).chain(sidearm).chain(numbers).collect()
}

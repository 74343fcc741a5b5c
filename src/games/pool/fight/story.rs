//! What a trace says before a fight and after it.

use super::Fight;
use super::state::Out;
use crate::games::combat::{Who, who};
use crate::games::pool::setup::{Cover, Group, Muster, Side, Vision};
use crate::program::{Flag, Num, Word, tell, when, words};
use crate::text::{Label, Named, Phrase, both};

impl Fight<'_> {
    /// The cast.
    pub(super) fn introduce(&self) {
        for row in self.roster.all() {
            when(self.state.roll_call.exists(row), || {
                tell!("{}:{}", "{}:{}", self.roster.name(who(row)), self.sheet(row))
            });
        }
    }

    fn sheet(&self, row: usize) -> Vec<Word> {
        let (state, me, group) = (&self.state, who(row), self.roster.rows[row]);
        let stat = |label: Label, value: Num| vec![label.into(), value.into()];
        let unless_zero = |label: Label, value: Num| Word::If(!value.is(0), stat(label, value));
        // In a single attack, the stats that a side doesn't use are only stand-ins.
        let plays = |side| self.ledger.is_some() || group.side == side;
        let (attacks, is_attacked) = (plays(Side::Party), plays(Side::Foes));
        let mut words = Vec::new();
        if is_attacked {
            words.extend(stat(Label::new(" HP ", " Здоровье "), state.full_hp.get(me)));
            words.extend(stat(Label::new(", Defense ", ", Защита "), state.defense.get(me)));
        }
        if attacks {
            let label = if is_attacked {
                Label::new(", Violence ", ", Violence ")
            } else {
                Label::new(" Violence ", " Violence ")
            };
            words.extend(stat(label, state.violence.get(me)));
        }
        words.extend([
            unless_zero(Label::new(", Willpower ", ", Сила воли "), state.willpower.get(me)),
            unless_zero(Label::new(", armour ", ", броня "), state.armour.get(me)),
            unless_zero(Label::new(", shield ", ", щит "), state.shield.get(me)),
        ]);
        if attacks {
            words.extend([", ".into(), self.arms.name(state.main_weapon.get(me))]);
        }
        words.push(Word::If(state.cover.get(me).gt(0), vec![",".into(), self.shelter(me)]));
        words.extend(traits(group).into_iter().map(|own| vec![", ".into(), own].into()));
        words
    }

    /// For one who has some cover, such as ` behind partial cover`.
    pub(super) fn shelter(&self, me: Who) -> Word {
        let barrier = self.roster.number(me, &|group| group.barrier);
        let is_full = self.state.cover.get(me).is(Cover::Full as i32);
        let cover = Word::either(
            is_full,
            Label::new(" behind full cover", " за полным укрытием"),
            Label::new(" behind partial cover", " за неполным укрытием"),
        );
        let size = Word::either(
            is_full,
            Label::new(" behind a full barrier of ", " за полной преградой прочностью "),
            Label::new(" behind a barrier of ", " за преградой прочностью "),
        );
        vec![
            Word::If(barrier.is(0), vec![cover]),
            Word::If(barrier.gt(0), vec![size, barrier.into()]),
        ]
        .into()
    }

    pub(super) fn tell_ground(&self) {
        if self.spec.distance > 0 {
            tell!("The sides are {} m apart", "Между сторонами {} м", self.spec.distance);
        }
        let conditions = self.spec.conditions.iter().map(|own| Phrase::name(own.name()));
        if let Some(list) = conditions.reduce(|list, own| list.then(", ").then(own)) {
            tell!("Conditions: {}", "Условия: {}", list);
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
            Word::either(
                fled(Side::Foes),
                Label::new("Every foe has fled or is down", "Все противники бежали или выбыли"),
                Label::new("Every foe is down", "Все противники выбыли"),
            ),
            Word::either(
                scene.is(self.scenes),
                Label::new(": the party wins.", ": герои побеждают."),
                Label::new(": the party wins the scene.", ": герои побеждают в этой сцене."),
            ),
        ];
        let defeat = Word::either(
            fled(Side::Party),
            Label::new(
                "The party has fled: nobody of it is left in the fight, and at least one got away.",
                "Герои бежали: в бою никого из них не осталось, и хотя бы один ушёл.",
            ),
            Label::new(
                "Nobody of the party is left standing: it loses.",
                "Никто из героев не стоит на ногах: это поражение.",
            ),
        );
        vec![Word::If(won, victory), Word::If(!won, vec![defeat])]
    }
}

/// What else about a group can change a roll.
fn traits(group: &Group) -> Vec<Word> {
    let flags = [
        (group.holstered, Label::new("holstered", "оружие убрано")),
        (group.peek, Label::new("peeks", "выглядывает")),
        (group.small, Label::new("small", "малая цель")),
        (group.flashlight, Label::new("a flashlight", "фонарь")),
    ];
    let flags = flags.into_iter().filter(|(has, _)| *has).map(|(_, word)| word.into());
    let vision = (group.vision != Vision::Normal)
        .then(|| words!("{}", "зрение: {}", Phrase::name(group.vision.name())));
    let sidearm = group
        .sidearm
        .iter()
        .map(|weapon| words!("sidearm {}", "запасное оружие: {}", Phrase::name(&weapon.name)));
    let later = (group.scene > 1).then(|| both!("in scene {}", "в сцене {}", group.scene));
    let Muster { attacks, arrives, .. } = group.muster;
    let attacks = (attacks > 1).then(|| both!("{attacks} attacks", "атак за ход: {attacks}"));
    let arrives =
        (arrives > 1).then(|| both!("arrives in round {arrives}", "вступает на ходу {arrives}"));
    let numbers = [attacks, later, arrives].into_iter().flatten().map(Word::from);
    flags.chain(vision).chain(sidearm).chain(numbers).collect()
}

//! Trouble, and the two tables of harm.

use super::soldier::Soldier;
use super::turn::Turn;
use crate::games::threat::house::{Harm, SevereHarm};
use crate::games::threat::labels;
use crate::games::threat::setup::Goal;
use crate::program::{Flag, Num, pick, tell, weighted, when};
use crate::text::{self, Named, Text, text};

/// Such as `drawn: weapon lost (lot 11 of 15)`, for the `row` of the table `T` that was just drawn.
fn drawn<T: Named>(harm: Num, row: Num) -> Text {
    let names = T::ALL.iter().map(|harm| {
        let label = text::label_in(labels::KEYS, harm.name()).expect("each harm has a label");
        Text::glossed(harm.name().replace('-', " "), label)
    });
    let lot = Text::when(row.fixed().is_none().into(), text!(" (lot {lot})", lot = Text::FACES));
    text!("    drawn: {harm}", harm = Text::one_of(harm, names.collect())) + lot
}

fn severe_harm_in_words(row: Num, soldier: &Soldier) -> Text {
    let is_second = row.is(SevereHarm::HeavyWound as i32) & !soldier.is_standing();
    let is_harmless = row.is(SevereHarm::Detonation as i32) & soldier.grenades.get().is(0);
    drawn::<SevereHarm>(row, row)
        + Text::when(is_second, text!(", his second"))
        + Text::when(is_harmless, text!(", which with no grenades harms only him"))
}

impl Turn<'_> {
    pub fn face_trouble(&self, soldier: &Soldier) {
        let (threat, group) = (soldier.threat.get(), soldier.group);
        when(soldier.alive.get() & threat.gt(self.omen.danger), || {
            tell!("  {soldier} is in trouble:", soldier = soldier.name);
            let trouble =
                self.rules.checks.trouble(group.endurance.get() + group.armour.get(), threat);
            when(trouble.ordinary, || self.harm(soldier));
            when(trouble.severe, || self.harm_severely(soldier));
            let harmed = (trouble.ordinary | trouble.severe) & soldier.alive.get();
            when(harmed & self.rules.trouble_resets, || soldier.threat.reset());
        });
    }

    pub fn harm(&self, soldier: &Soldier) {
        let row = weighted(self.rules.harm.iter().copied());
        tell!(self.harm_in_words(row, soldier));
        let mut applied = Flag::FALSE;
        for &harm in Harm::ALL.iter().filter(|&&harm| self.rules.harm[harm as usize] > 0) {
            let applies = row.is(harm as i32) & self.is_open_to(harm, soldier);
            when(applies, || self.suffer(harm, soldier));
            applied |= applies;
        }
        when(!applied, || {
            soldier.threat.change(self.rules.numbers.noticed_threat);
            tell!("    he is noticed: threat is {threat}", threat = soldier.threat.get());
        });
    }

    /// A harm that has nothing to act on is told as what it counts as.
    fn harm_in_words(&self, row: Num, soldier: &Soldier) -> Text {
        let is_open = pick(row, Harm::ALL.iter().map(|&harm| self.is_open_to(harm, soldier)));
        let is_old = pick(row, Harm::ALL.iter().map(|&harm| self.is_already(harm, soldier)));
        let lacking = Harm::ALL.iter().map(|harm| match harm {
            Harm::Noticed | Harm::Wound | Harm::Burning => text!(""),
            Harm::Jam | Harm::WeaponLost => text!(", in place of a harm that needs a weapon"),
            Harm::RadioDetuned => text!(", in place of a harm that needs a radio"),
            Harm::EngineStalled | Harm::WheelsDamaged => {
                text!(", in place of a harm that needs a vehicle")
            }
            Harm::LostInTheCity => text!(", in place of a harm that needs a journey"),
        });
        drawn::<Harm>(is_open.select(row, Harm::Noticed as i32), row)
            + Text::when(!is_open, Text::one_of(row, lacking.collect()))
            + Text::when(is_open & is_old, text!(", which changes nothing"))
    }

    /// Things are as this harm would leave them.
    fn is_already(&self, harm: Harm, soldier: &Soldier) -> Flag {
        match harm {
            Harm::Noticed | Harm::WeaponLost => Flag::FALSE,
            Harm::Wound => soldier.wounded.get(),
            Harm::Burning => soldier.burning.get(),
            Harm::Jam => soldier.jammed.get(),
            Harm::RadioDetuned => soldier.radio_detuned.get(),
            Harm::EngineStalled => !self.vehicle.running.get(),
            Harm::WheelsDamaged => self.vehicle.wheels_damaged.get(),
            Harm::LostInTheCity => self.place.blocks_left.get().is(self.mission.blocks),
        }
    }

    /// Being noticed is what is left when no other harm applies.
    fn is_open_to(&self, harm: Harm, soldier: &Soldier) -> Flag {
        match harm {
            Harm::Noticed => Flag::FALSE,
            Harm::Wound | Harm::Burning => Flag::TRUE,
            Harm::Jam | Harm::WeaponLost => soldier.armed.get(),
            Harm::RadioDetuned => soldier.group.radio.into(),
            Harm::EngineStalled | Harm::WheelsDamaged => self.vehicle.at_hand.get(),
            Harm::LostInTheCity => (self.mission.goal == Goal::Reach).into(),
        }
    }

    fn suffer(&self, harm: Harm, soldier: &Soldier) {
        match harm {
            Harm::Noticed => {}
            Harm::Wound => soldier.wounded.set(true),
            Harm::Burning => soldier.burning.set(true),
            Harm::Jam => soldier.jammed.set(true),
            Harm::WeaponLost => {
                soldier.armed.set(false);
                soldier.jammed.set(false);
            }
            Harm::RadioDetuned => soldier.radio_detuned.set(true),
            Harm::EngineStalled => self.vehicle.running.set(false),
            Harm::WheelsDamaged => self.vehicle.wheels_damaged.set(true),
            Harm::LostInTheCity => {
                let left = self.place.blocks_left;
                left.set((left.get() + 1).min(self.mission.blocks));
                tell!("    blocks left: {left}", left = left.get());
            }
        }
    }

    fn harm_severely(&self, soldier: &Soldier) {
        let row = weighted(self.rules.severe_harm.iter().copied());
        tell!(severe_harm_in_words(row, soldier));
        let survives = row.is(SevereHarm::HeavyWound as i32) & soldier.is_standing();
        soldier.standing.set(false);
        when(row.is(SevereHarm::Detonation as i32), || self.detonate(soldier));
        when(!survives, || self.kill(soldier));
    }

    /// Sets off his grenades, if he has any.
    pub fn detonate(&self, soldier: &Soldier) {
        let threat = self.rules.numbers.detonation_threat;
        when(soldier.grenades.get().gt(0), || {
            tell!("    his grenades go off: everyone else's threat rises by {threat}", threat);
            soldier.grenades.set(0);
            for other in self.squad.iter().filter(|other| !other.is(soldier)) {
                when(other.alive.get(), || other.threat.change(threat));
            }
        });
    }

    pub fn kill(&self, soldier: &Soldier) {
        tell!("    {soldier} dies", soldier = soldier.name);
        soldier.alive.set(false);
        soldier.standing.set(false);
        self.someone_died.set(true);
        self.stores.dropped_weapons.add(soldier.armed.get().count());
        self.stores.dropped_rounds.add(soldier.ammo());
        self.stores.dropped_grenades.add(soldier.grenades.get());
    }
}

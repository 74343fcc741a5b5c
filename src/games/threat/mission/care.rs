//! What soldiers do for each other: morale, first aid, and sharing out gear.

use super::soldier::Soldier;
use super::turn::Turn;
use crate::program::{Flag, Num, tell, when};
use crate::text::{Text, text};

impl Turn<'_> {
    pub fn rally(&self) {
        tell!("    every standing soldier loses depression and panic");
        for soldier in &self.squad {
            when(soldier.is_standing(), || soldier.calm_down());
        }
        self.relieve_all(self.rules.numbers.rally_relief.into());
    }

    /// One in panic encourages himself. Anyone else picks the standing soldier who is worst off.
    pub fn encourage(&self, speaker: &Soldier) {
        let is_panicking = speaker.panicking.get();
        let anyone =
            |state: fn(&Soldier) -> Flag| self.anyone(|one| one.is_standing() & state(one));
        let (panic, depression) =
            (anyone(|one| one.panicking.get()), anyone(|one| one.depressed.get()));
        let threats = self.squad.iter().map(|one| one.threat.get().only_if(one.is_standing()));
        let top = threats.fold(Num::ZERO, Num::max);
        let worst_off = |one: &Soldier| {
            let shaken = panic.either(one.panicking.get(), one.depressed.get());
            let worst = one.is_standing() & depression.either(shaken, one.threat.get().is(top));
            is_panicking.either(one.is(speaker).into(), worst)
        };
        self.first(worst_off, |soldier| self.hearten(soldier));
    }

    fn hearten(&self, soldier: &Soldier) {
        let (panicking, depressed) = (soldier.panicking.get(), soldier.depressed.get());
        let name = &soldier.name;
        when(depressed, || {
            let eased = text!("    {name}: panic becomes depression", name);
            tell!(Text::either(panicking, eased, text!("    {name}: depression goes", name)));
            soldier.panicking.set(false);
            soldier.depressed.set(panicking);
        });
        when(!depressed, || {
            soldier.threat.change(-self.rules.numbers.encourage_relief);
            tell!("    {name}: threat is now {threat}", name, threat = soldier.threat.get());
        });
    }

    /// The heavily wounded are seen to first.
    pub fn aid(&self, confident: Flag) {
        let urgent = self.anyone(Soldier::is_heavily_wounded);
        let needs_aid = |one: &Soldier| urgent.either(one.is_heavily_wounded(), one.is_wounded());
        self.first(needs_aid, |patient| {
            let calm = text!("    {name} stands, has no wounds, and is calm", name = patient.name);
            let low =
                text!("    {name} stands, has no wounds, and is depressed", name = patient.name);
            tell!(Text::either(confident, calm, low));
            patient.wounded.set(false);
            patient.standing.set(true);
            patient.carried.set(false);
            patient.depressed.set(true);
            when(confident, || patient.calm_down());
        });
    }

    /// How many more rounds he can hold.
    pub fn room(&self, soldier: &Soldier) -> Num {
        Num::from(self.mission.full_load(soldier.group)) - soldier.ammo()
    }

    pub fn restock(&self, soldier: &Soldier) {
        let rounds = self.room(soldier).min(self.stores.crate_rounds.get());
        self.stores.crate_rounds.add(-rounds);
        soldier.spent.add(-rounds);
        let kept = self.stores.crate_rounds.get();
        tell!("    he takes {rounds} rounds, and the crate keeps {kept}", rounds, kept);
    }

    pub fn can_loot(&self, soldier: &Soldier) -> Flag {
        let (weapon, rounds, grenades) = self.finds(soldier);
        weapon | rounds.gt(0) | grenades.gt(0)
    }

    pub fn loot(&self, soldier: &Soldier) {
        let (stores, (weapon, rounds, grenades)) = (&self.stores, self.finds(soldier));
        when(weapon, || {
            stores.dropped_weapons.add(-1);
            soldier.armed.set(true);
        });
        stores.dropped_rounds.add(-rounds);
        stores.looted_rounds.add(rounds);
        soldier.spent.add(-rounds);
        stores.dropped_grenades.set(0);
        soldier.grenades.add(grenades);
        tell!(Text::either(
            weapon,
            text!(
                "    he takes a weapon, {rounds} {rounds|round|rounds} and {grenades} {grenades|grenade|grenades}",
                rounds,
                grenades
            ),
            text!(
                "    he takes {rounds} {rounds|round|rounds} and {grenades} {grenades|grenade|grenades}",
                rounds,
                grenades
            )
        ));
    }

    /// The weapon, rounds and grenades that he would take from the dead.
    fn finds(&self, soldier: &Soldier) -> (Flag, Num, Num) {
        (
            !soldier.armed.get() & self.stores.dropped_weapons.get().gt(0),
            self.room(soldier).min(self.stores.dropped_rounds.get()),
            self.stores.dropped_grenades.get(),
        )
    }
}

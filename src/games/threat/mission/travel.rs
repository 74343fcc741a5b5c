//! Shelter, and crossing the city. The book has no map, so most of this is assumed.

use super::soldier::Soldier;
use super::turn::Turn;
use crate::games::threat::rolls::{Grade, Roll};
use crate::games::threat::setup::{Action, Goal};
use crate::program::{Flag, Num, tell, when};
use crate::text::{Text, text};

impl Turn<'_> {
    /// A squad that is to hold or clear its block never leaves it.
    fn travels(&self) -> bool {
        self.mission.goal == Goal::Reach
    }

    pub fn can_drive(&self) -> Flag {
        let can_go = !self.moved.get() & self.travels();
        self.place.in_vehicle.get()
            & !self.wheel_taken.get()
            & (can_go | !self.vehicle.running.get())
    }

    pub fn drive(&self, confident: Flag) {
        let running = self.vehicle.running.get();
        when(!running, || {
            let at_once = text!("    the engine starts, and that took no action");
            tell!(Text::either(confident, at_once, text!("    the engine starts")));
            self.vehicle.running.set(true);
        });
        when(running & self.travels(), || {
            self.advance(confident.select(self.rules.numbers.confident_drive_blocks, 1));
        });
    }

    pub fn can_march(&self) -> Flag {
        !self.moved.get() & !self.place.in_vehicle.get() & self.travels()
    }

    pub fn can_cross(&self) -> Flag {
        self.can_march() & !self.horde.any(|_| true)
    }

    pub fn dash(&self, soldier: &Soldier) {
        let crosses = self.can_cross();
        when(crosses, || self.march());
        when(!crosses, || tell!("    he only gets up"));
        soldier.prone.set(false);
    }

    /// The squad goes a block on foot, and leaves behind whatever nobody carries.
    pub fn march(&self) {
        for soldier in &self.squad {
            when(lies(soldier), || {
                tell!("    {soldier} is left behind", soldier = soldier.name);
                self.kill(soldier);
            });
            soldier.carried.set(false);
            soldier.prone.set(false);
        }
        when(!self.stores.crate_carried.get(), || {
            let is_missed = self.stores.crate_rounds.get().gt(0) & self.needs_crate();
            when(is_missed, || tell!("    the crate is left behind"));
            self.stores.crate_rounds.set(0);
        });
        self.stores.crate_carried.set(false);
        self.vehicle.at_hand.set(false);
        self.place.in_open.set(true);
        self.advance(1.into());
    }

    fn advance(&self, blocks: Num) {
        let (left, stores) = (self.place.blocks_left, &self.stores);
        self.moved.set(true);
        left.set((left.get() - blocks).max(0));
        tell!("    the squad moves on; blocks left: {left}", left = left.get());
        self.horde.leave_behind();
        for dropped in [stores.dropped_weapons, stores.dropped_rounds, stores.dropped_grenades] {
            dropped.set(0);
        }
    }

    pub fn can_enter(&self) -> Flag {
        let can_board = self.vehicle.at_hand.get() & !self.place.in_vehicle.get();
        !self.moved.get() & (can_board | self.place.in_open.get())
    }

    /// Into the vehicle if it is at hand, and otherwise into a building.
    pub fn enter(&self) {
        let boards = self.vehicle.at_hand.get();
        let aboard = text!("    the squad enters its vehicle");
        tell!(Text::either(boards, aboard, text!("    the squad enters a building")));
        self.moved.set(true);
        self.place.in_vehicle.set(boards);
        self.place.in_open.set(false);
        self.squad.iter().for_each(|soldier| soldier.prone.set(false));
    }

    pub fn leave(&self) {
        tell!("    the squad goes out into the open");
        self.moved.set(true);
        self.place.in_vehicle.set(false);
        self.place.in_open.set(true);
    }

    fn needs_crate(&self) -> bool {
        self.mission.squad.iter().any(|group| group.uses(Action::Restock))
    }

    pub fn can_carry(&self) -> Flag {
        let crate_lies = self.stores.crate_rounds.get().gt(0) & !self.stores.crate_carried.get();
        let load = self.anyone(lies) | (crate_lies & self.needs_crate());
        load & !self.place.in_vehicle.get() & self.travels()
    }

    /// Takes up a casualty, or failing that the crate, for the squad's next move.
    pub fn carry(&self) {
        when(!self.anyone(lies), || {
            tell!("    the crate will come along");
            self.stores.crate_carried.set(true);
        });
        self.first(lies, |casualty| {
            tell!("    {casualty} will come along", casualty = casualty.name);
            casualty.carried.set(true);
        });
    }

    /// A carrier joins one who has failed alone: their bonuses add up and the better die counts.
    pub fn with_partner(&self, roll: Roll, carries: Flag) -> Roll {
        let (face, bonus) = (self.carrier_face.get(), self.carrier_bonus.get());
        when(carries & face.gt(0), || {
            let (other, face) = (face, roll.face);
            tell!("    he rolls {face} and joins the carrier who rolled {other}", face, other);
        });
        Roll {
            face: roll.face.max(face.only_if(carries)),
            bonus: roll.bonus + bonus.only_if(carries),
            ..roll
        }
    }

    pub fn await_partner(&self, roll: Roll, grade: Grade) {
        let waits = !grade.success & self.carrier_face.get().is(0);
        self.carrier_face.set(roll.face.only_if(waits));
        self.carrier_bonus.set(roll.bonus.only_if(waits));
    }
}

/// He is a casualty whom nobody carries.
fn lies(soldier: &Soldier) -> Flag {
    soldier.is_heavily_wounded() & !soldier.carried.get()
}

//! The whole state of a mission, and what can be seen in it.

use indexmap::IndexMap;

use super::horde::Horde;
use super::soldier::Soldier;
use super::waves::Waves;
use crate::games::threat::events::News;
use crate::games::threat::setup::{Goal, Mission, Shelter, Vehicle};
use crate::program::{Counter, Flag, Num, Var, tell};
use crate::text::{Named, Text, text};

pub(super) struct World<'a> {
    pub mission: &'a Mission,
    pub turn: Var,
    pub squad: Vec<Soldier<'a>>,
    pub horde: Horde<'a>,
    pub place: Whereabouts,
    pub vehicle: VehicleState,
    pub stores: Stores,
    /// In the order of [`News`].
    pub news: Vec<Counter>,
    /// How often each tactic that the spec lists was taken, by its path.
    pub taken: IndexMap<&'a str, Counter>,
    pub waves: Waves<'a>,
}

/// Where the squad is. If it is neither in the open nor in its vehicle, it is in a building.
pub(super) struct Whereabouts {
    pub blocks_left: Var,
    pub in_open: Var<Flag>,
    pub in_vehicle: Var<Flag>,
}

pub(super) struct VehicleState {
    pub at_hand: Var<Flag>,
    pub running: Var<Flag>,
    pub wheels_damaged: Var<Flag>,
    pub ammo: Var,
}

/// What the squad can draw on.
pub(super) struct Stores {
    pub support: Var,
    pub crate_rounds: Var,
    pub crate_carried: Var<Flag>,
    /// What lies on the dead in this block.
    pub dropped_weapons: Var,
    pub dropped_rounds: Var,
    pub dropped_grenades: Var,
    pub looted_rounds: Var,
}

impl<'a> World<'a> {
    pub fn new(mission: &'a Mission) -> Self {
        let (mut squad, mut taken) = (Vec::new(), IndexMap::new());
        for group in &mission.squad {
            squad.extend((1..=group.count).map(|number| Soldier::new(mission, group, number)));
            let most = group.count * group.most_actions() * mission.turns;
            let paths = group.tactics.iter().filter_map(|tactic| tactic.path.as_deref());
            taken.extend(paths.map(|path| (path, Counter::new("tactic taken", most))));
        }
        Self {
            mission,
            turn: Var::new("turn", 0..=mission.turns, 0),
            squad,
            horde: Horde::new(mission),
            place: Whereabouts::new(mission),
            vehicle: VehicleState::new(mission),
            stores: Stores::new(mission),
            news: News::ALL.iter().map(|news| Counter::new(news.name(), mission.turns)).collect(),
            taken,
            waves: Waves::new(mission),
        }
    }

    pub fn muster(&self) {
        let Mission { goal, shelter, blocks, turns, .. } = self.mission;
        let blocks = (*goal == Goal::Reach).then(|| text!("; blocks: {blocks}", blocks));
        let (goal, shelter) = (Text::name(goal.name()), Text::name(shelter.name()));
        tell!(
            "Goal: {goal}{blocks}; turns: {turns}; shelter: {shelter}",
            goal,
            blocks,
            turns,
            shelter
        );
        self.horde.muster();
        tell!("  enemies:{list}", list = self.horde.listed());
    }

    pub fn count(&self, counts: impl Fn(&Soldier<'a>) -> Flag) -> Num {
        self.squad.iter().map(|soldier| counts(soldier).count()).sum()
    }

    pub fn anyone(&self, counts: impl Fn(&Soldier<'a>) -> Flag) -> Flag {
        Flag::any(self.squad.iter().map(counts))
    }

    pub fn standing(&self) -> Num {
        self.count(Soldier::is_standing)
    }

    /// The highest threat among the living, or if all are dead, that any of them died with.
    pub fn top_threat(&self) -> Num {
        let all_dead = !self.anyone(|soldier| soldier.alive.get());
        let counted =
            |soldier: &Soldier| soldier.threat.get().only_if(soldier.alive.get() | all_dead);
        self.squad.iter().map(counted).fold(Num::ZERO, Num::max)
    }

    /// The unfired rounds of the whole squad, its dead included.
    pub fn ammo_left(&self) -> Num {
        let spent: Num = self.squad.iter().map(|soldier| soldier.spent.get()).sum();
        Num::from(self.mission.total(|group| group.ammo)) - spent - self.stores.looted_rounds.get()
    }

    pub fn is_lost(&self) -> Flag {
        !self.anyone(Soldier::is_standing)
    }

    /// A squad that holds meets its goal for as long as it is not lost.
    pub fn goal_is_met(&self) -> Flag {
        match self.mission.goal {
            Goal::Hold => Flag::TRUE,
            Goal::Clear => !self.horde.any(|_| true) & !self.waves.is_any_due.get(),
            Goal::Reach => self.place.blocks_left.get().is(0),
        }
    }
}

impl Whereabouts {
    fn new(mission: &Mission) -> Self {
        Self {
            blocks_left: Var::new("blocks left", 0..=mission.blocks, mission.blocks),
            in_open: Var::flag("in open", mission.shelter == Shelter::Open),
            in_vehicle: Var::flag("in vehicle", mission.shelter == Shelter::Vehicle),
        }
    }
}

impl VehicleState {
    fn new(mission: &Mission) -> Self {
        let Vehicle { ammo, running } = mission.vehicle.unwrap_or_default();
        Self {
            at_hand: Var::flag("vehicle at hand", mission.vehicle.is_some()),
            running: Var::flag("engine running", running),
            wheels_damaged: Var::flag("wheels damaged", false),
            ammo: Var::new("vehicle's rounds", 0..=ammo, ammo),
        }
    }
}

impl Stores {
    fn new(mission: &Mission) -> Self {
        let grenades = mission.total(|group| group.grenades);
        let rounds = mission.total(|group| mission.full_load(group));
        Self {
            support: Var::new("support", 0..=mission.most_support(), mission.support),
            crate_rounds: Var::new("crate rounds", 0..=mission.crate_rounds, mission.crate_rounds),
            crate_carried: Var::flag("crate carried", false),
            dropped_weapons: Var::new("dropped weapons", 0..=mission.total(|_| 1), 0),
            dropped_rounds: Var::new("dropped rounds", 0..=rounds, 0),
            dropped_grenades: Var::new("dropped grenades", 0..=grenades, 0),
            looted_rounds: Var::new("looted rounds", 0..=rounds, 0),
        }
    }
}

//! What a spec fixes about a check, a character or a mission before any die is thrown.

use super::events::{Arrival, Events};
use super::house::{CheckRules, MissionRules};
use crate::dice::Dice;
use crate::formula::When;
use crate::program::Parameter;
use crate::text::named;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Difficulty {
    Set(i32),
    Danger,
}

/// `kind = "check"`. Here and below, caution is a negative risk.
#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub rules: CheckRules,
    pub difficulty: Difficulty,
    pub bonus: i32,
    pub threat: i32,
    pub risk: i32,
}

/// `kind = "threat"`: one character's threat, turn after turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Spiral {
    pub rules: CheckRules,
    pub events: Events,
    pub trouble_resets: bool,
    /// The chance that severe harm kills.
    pub lethality: f64,
    pub turns: i32,
    pub gain: i32,
    pub threat: i32,
    /// For trouble rolls.
    pub bonus: i32,
    /// For the turns in which no tactic applies.
    pub risk: i32,
    /// Of the check made each turn, if one is.
    pub difficulty: Option<Difficulty>,
    pub skill: i32,
    pub tactics: Vec<RiskTactic>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RiskTactic {
    pub path: String,
    pub risk: i32,
    pub when: Option<When<SpiralFact>>,
}

named! {
    /// What `when` sees in `kind = "threat"`.
    pub enum SpiralFact {
        Threat = "threat",
        Danger = "danger",
        Turn = "turn",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mission {
    pub rules: MissionRules,
    /// In the order of acting. A group may be empty, but not all are.
    pub squad: Vec<SoldierGroup>,
    /// Every kind, in the order that breaks ties between targets.
    pub enemies: Vec<EnemyKind>,
    pub waves: Vec<Wave>,
    pub goal: Goal,
    pub turns: i32,
    /// To cross, if the goal is to reach.
    pub blocks: i32,
    pub shelter: Shelter,
    pub vehicle: Option<Vehicle>,
    /// Levels at the start.
    pub support: i32,
    pub crate_rounds: i32,
}

/// Enemies that come once, as the first turn begins that is its `turn` and fits its `when`.
#[derive(Clone, Debug, PartialEq)]
pub struct Wave {
    /// Its place in the spec, from 1.
    pub number: usize,
    pub turn: Option<i32>,
    pub when: Option<When<Sight>>,
    pub arrive: Vec<Arrival>,
}

named! {
 pub enum Goal {
        Hold = "hold",
        Clear = "clear",
        Reach = "reach",
    }
}

named! {
    pub enum Shelter {
        Building = "building",
        Open = "open",
        Vehicle = "vehicle",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vehicle {
    pub running: bool,
    pub ammo: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EnemyKind {
    pub name: String,
    /// At the start.
    pub count: Dice,
    pub hp: i32,
    pub difficulty: i32,
    pub pressure: i32,
    pub melee: bool,
    /// It follows the squad from block to block.
    pub pursues: bool,
}

/// Soldiers who are alike.
#[derive(Clone, Debug, PartialEq)]
pub struct SoldierGroup {
    pub name: String,
    pub count: i32,
    pub accuracy: Parameter,
    pub strength: Parameter,
    pub endurance: Parameter,
    pub armour: Parameter,
    pub driving: Parameter,
    pub medicine: Parameter,
    pub sights: Parameter,
    pub braced: bool,
    pub weapon: Weapon,
    pub ammo: i32,
    pub grenades: i32,
    pub radio: bool,
    pub commander: bool,
    pub threat: i32,
    pub tactics: Vec<SoldierTactic>,
    /// Its list is yet to be searched for, and until then holds all that it may choose.
    pub is_smart: bool,
    pub target: Target,
}

impl SoldierGroup {
    pub fn uses(&self, action: Action) -> bool {
        self.count > 0 && self.tactics.iter().any(|tactic| tactic.action == action)
    }
}

named! {
    pub enum Weapon {
        Ak74 = "ak-74",
        /// Any gun that doesn't overheat.
        Rifle = "rifle",
        None = "none",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Weakest,
    Strongest,
    /// This kind of enemy while there are any, and then the weakest.
    Kind(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SoldierTactic {
    /// Where the spec lists it. A built-in preset's tactics have none.
    pub path: Option<String>,
    pub action: Action,
    pub risk: i32,
    pub when: Option<When<Sight>>,
}

named! {
    pub enum Action {
        Single = "single",
        Burst = "burst",
        Suppress = "suppress",
        Snipe = "snipe",
        Apc762 = "apc-762",
        Apc145 = "apc-145",
        Grenade = "grenade",
        Melee = "melee",
        Scare = "scare",
        Drive = "drive",
        Breakthrough = "breakthrough",
        Rally = "rally",
        Encourage = "encourage",
        Carry = "carry",
        Aid = "aid",
        Move = "move",
        Enter = "enter",
        Leave = "leave",
        GoProne = "go-prone",
        CallSupport = "call-support",
        Restock = "restock",
        Loot = "loot",
        Wait = "wait",
        SelfDestruct = "self-destruct",
    }
}

/// What an action is rolled against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Against {
    Enemy,
    Danger,
}

impl Action {
    /// Nothing, if it takes no roll.
    pub fn against(self) -> Option<Against> {
        use Action::*;
        match self {
            Single | Burst | Suppress | Snipe | Apc762 | Apc145 | Grenade | Melee | Scare => {
                Some(Against::Enemy)
            }
            Drive | Breakthrough | Rally | Encourage | Carry | Aid => Some(Against::Danger),
            Move | Enter | Leave | GoProne | CallSupport | Restock | Loot | Wait | SelfDestruct => {
                None
            }
        }
    }

    pub fn needs_vehicle(self) -> bool {
        matches!(self, Self::Drive | Self::Apc762 | Self::Apc145)
    }
}

/// What `when` sees in a mission.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    Fact(Fact),
    /// How many enemies of this kind there are.
    Enemies(usize),
}

named! {
    pub enum Fact {
        Turn = "turn",
        Danger = "danger",
        Threat = "threat",
        Ammo = "ammo",
        Grenades = "grenades",
        Armed = "armed",
        Prone = "prone",
        IsWounded = "self.wounded",
        IsHeavilyWounded = "self.heavily_wounded",
        IsDepressed = "self.depressed",
        Standing = "standing",
        Allies = "allies",
        Wounded = "wounded",
        HeavilyWounded = "heavily_wounded",
        Depressed = "depressed",
        Panicking = "panicking",
        Dead = "dead",
        TopThreat = "top_threat",
        Enemies = "enemies",
        Pressure = "pressure",
        TargetHp = "target.hp",
        Support = "support",
        BlocksLeft = "blocks_left",
        InOpen = "in_open",
        InVehicle = "in_vehicle",
        EngineRunning = "engine_running",
        WheelsDamaged = "wheels_damaged",
    }
}

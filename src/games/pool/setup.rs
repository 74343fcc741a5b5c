//! What a spec fixes about a roll or a fight before any die is thrown.

pub use super::fight::Action;
use super::house::HouseRules;
use super::successes::Successes;
pub use super::words::*;
pub use crate::games::combat::Side;
use crate::games::combat::rules::Reckoning;
use crate::games::combat::{self, Move};
use crate::spec::Drawn;

pub type Encounter = combat::Setup<PoolFight>;
pub type Group = combat::Group<PoolFight>;
pub type Tactic = combat::Tactic<PoolFight>;

/// `kind = "pool"`, and each side of a contest.
#[derive(Clone, Debug, PartialEq)]
pub struct Roll {
    pub dice: i32,
    /// The sum of the plain numbers under `modifier`.
    pub modifier: i32,
    pub circumstances: Vec<Circumstance>,
    /// They cancel circumstances. `detective` takes the roll to be one of observation.
    pub merits: Vec<Merit>,
    pub willpower: bool,
    pub needed: i32,
    pub target: i32,
    pub again: Option<i32>,
    pub rote: bool,
    /// The most rolls that it has to gather `needed` in, if the spec says.
    pub rolls: Option<i32>,
    /// The dice of each.
    pub helpers: Vec<i32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    pub rules: HouseRules,
    pub roll: Roll,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Contest {
    pub rules: HouseRules,
    pub a: Roll,
    pub b: Roll,
    pub ties: Ties,
}

/// One blow or shot. The attacker is a party group of one and the target a group of foes.
pub struct Attack {
    pub fight: Encounter,
    /// Turns already spent aiming.
    pub aim: i32,
    pub target_stance: Stance,
    pub target_prone: bool,
}

/// All that a fight's spec says outside its groups and the user's rules.
#[derive(Clone)]
pub struct PoolFight {
    pub rules: HouseRules,
    pub distance: i32,
    pub conditions: Vec<Circumstance>,
    pub rest_minutes: i64,
    /// It is an `attack`, which doesn't cap its damage.
    pub is_one_attack: bool,
}

/// Stats are as the preset and spec give them: the rules add what merits change.
#[derive(Clone)]
pub struct Combatant {
    /// Winning this group's scene returns a point of Willpower.
    pub story_goal: bool,
    pub hp: Drawn,
    pub defense: Drawn,
    pub violence: Drawn,
    pub elegance: Drawn,
    pub intelligence: Drawn,
    pub willpower: Drawn,
    pub initiative: Drawn,
    pub speed: Drawn,
    pub modifier: Drawn,
    /// The named entries of `modifier`. They apply to this group's attack rolls.
    pub circumstances: Vec<Circumstance>,
    pub armour: Drawn,
    pub shield: Drawn,
    pub humanity: Drawn,
    pub cover: Cover,
    /// What `take-cover` gains.
    pub cover_nearby: Cover,
    /// The durability of its cover, if that can be shot through; else 0.
    pub barrier: i32,
    /// In full cover, it leans out to fire normally.
    pub peek: bool,
    pub small: bool,
    pub ambush: bool,
    pub camouflage: bool,
    pub vision: Vision,
    pub flashlight: bool,
    pub fear: Fear,
    /// What its `fear` tests, and so which merit ignores it.
    pub stress: Stress,
    /// One is drawn for each creature, by weight.
    pub weapon: Vec<(Weapon, u32)>,
    /// What `draw` changes to.
    pub sidearm: Option<Weapon>,
    /// It starts with empty hands, and must `draw` its weapon.
    pub holstered: bool,
    /// How it fights with empty hands.
    pub unarmed: Weapon,
    pub merits: Vec<Merit>,
    pub spend: Spend,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weapon {
    pub name: String,
    pub damage: i32,
    pub lethal: bool,
    pub ranged: bool,
    /// Where short range ends, in metres.
    pub range: i32,
    /// None for a weapon that never runs out.
    pub magazine: Option<i32>,
    /// Actions that a reload takes.
    pub reload: i32,
    pub automatic: bool,
    pub bulk: Bulk,
    pub short_barrel: bool,
    pub options: Vec<WeaponOption>,
    /// They apply while it is in hand.
    pub abilities: Vec<usize>,
    pub successes: Option<Successes>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Merit {
    pub name: String,
    pub dots: i32,
    pub changes: Changes,
    /// Added to its attack rolls, if `when` holds.
    pub dice: i32,
    pub when: Option<Reckoning>,
    pub perk: Option<Perk>,
    pub abilities: Vec<usize>,
}

/// What a merit adds to its owner's stats.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    pub hp: i32,
    pub defense: i32,
    pub violence: i32,
    pub elegance: i32,
    pub intelligence: i32,
    pub willpower: i32,
    pub initiative: i32,
    pub speed: i32,
    pub armour: i32,
    pub shield: i32,
    pub unarmed_damage: i32,
    /// The next three set a floor and don't add.
    pub natural_armour: i32,
    pub walks: i32,
    pub runs: i32,
}

/// What a tactic says besides the keys of every fight's.
#[derive(Clone, Copy)]
pub struct Manner {
    /// Overrides `spend`. The point goes on the action's roll, or on Defense if it has none.
    pub willpower: Option<bool>,
    /// What `flee` rolls.
    pub with: Affinity,
    /// What a `called-shot` adds to its damage.
    pub effect: Effect,
}

impl Default for Manner {
    fn default() -> Self {
        Self { willpower: None, with: Affinity::Elegance, effect: Effect::Shock }
    }
}

impl From<Action> for Tactic {
    fn from(action: Action) -> Self {
        Move::BuiltIn(action).into()
    }
}

impl Tactic {
    pub fn is(&self, action: Action) -> bool {
        self.action == Move::BuiltIn(action)
    }
}

//! The game's own names in a `when`, an ability or an action.

use crate::games::combat::rules::{Lexicon, Name, Sort, Term, What};
use crate::text::{Named, named};

named! {
    pub enum Fact {
        /// As an attacker would meet it: with the shield, the stance and Willpower.
        Defense = "defense",
        Violence = "violence",
        Elegance = "elegance",
        Intelligence = "intelligence",
        Initiative = "initiative",
        Speed = "speed",
        Modifier = "modifier",
        Armour = "armour",
        Shield = "shield",
        /// The points that are left.
        Willpower = "willpower",
        Humanity = "humanity",
        Ammo = "ammo",
        Aim = "aim",
        Armed = "armed",
        Ranged = "ranged",
        InCover = "in_cover",
        Clinched = "clinched",
        Prone = "prone",
        Dazed = "dazed",
        Round = "round",
        Scene = "scene",
        /// Enemies that are still in.
        Foes = "foes",
        /// Others on its side that are still in.
        Allies = "allies",
        Distance = "distance",
        /// It comes before its target in the turn order.
        ActsFirst = "acts_first",
        /// Its target has missed it as it dodged.
        CanCounter = "can_counter",
        /// The attack roll.
        Dice = "dice",
        Superficial = "superficial",
    }
}

impl Fact {
    pub fn sort(self) -> Sort {
        use Fact::*;
        match self {
            Defense | Violence | Elegance | Intelligence | Speed | Armour | Shield => {
                Sort::Stat { floor: 0 }
            }
            Initiative | Modifier => Sort::Stat { floor: i32::MIN },
            Willpower => Sort::Gauge,
            Humanity | Ammo | Aim | Armed | Ranged | InCover | Clinched | Prone | Dazed => {
                Sort::State
            }
            Round | Scene | Foes | Allies | Distance | ActsFirst | CanCounter => Sort::Fact,
            Dice => Sort::Bonus,
            Superficial => Sort::Harm,
        }
    }

    /// As a combatant reads it of itself.
    pub fn own(self) -> Name {
        Name { what: What::Term(self as usize), of_target: false }
    }
}

pub fn lexicon(groups: &[Vec<&str>; 2]) -> Lexicon {
    let term = |fact: &Fact| Term { name: fact.name().into(), sort: fact.sort() };
    Lexicon {
        terms: Fact::ALL.iter().map(term).collect(),
        groups: groups.iter().flatten().map(|&name| name.to_owned()).collect(),
        per_hp: 2,
        any_step_fells: false,
    }
}

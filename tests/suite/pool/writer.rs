//! Writes seeded random specs that are valid and small enough to solve.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub const MELEE: &str = "attack | wait | all-out | evasive | dodge | charge | push | trip | clinch | \
    break-free | disarm | daze | maim | shock | knockout | finish | take-cover | draw | flee";
pub const GUNPLAY: &str = "medium-burst | long-burst | covering-fire | aim | called-shot | reload";
const WHEN: &str = "round == 1 | round >= 2 | hp <= 1 | foes > 1 | allies == 0 | distance > 0 | \
    target.hp < 2 | not target.prone | ammo > 8 or aim > 0 | willpower > 0 and not in_cover";

/// Each line holds alternatives, parted by `|`, of which one may be drawn.
const COMBATANT: &[&str] = &[
    "willpower = 1 | willpower = 2",
    "armour = 1 | armour = '0..1'",
    "shield = 1",
    "initiative = 3 | initiative = -2",
    "speed = 1 | speed = 0",
    "modifier = -2 | modifier = ['fit-for-task', 1]",
    "cover = 'partial' | cover = 'full' | cover = 'full', peek = true | cover = 'full', barrier = 1",
    "spend = 'defense' | spend = 'initiative' | spend = 'never'",
    "target = 'strongest' | target = 'deadliest' | target = 'random'",
    "merits = 'tough' | merits = ['unbending', 'deadly-skill'] | merits = ['conviction', 'sprinter'] \
     | merits = 'specialisation' | merits = ['fast-healer', 'iron-will']",
    "ambush = true | small = true",
    "vision = 'night-vision' | vision = 'infrared' | flashlight = true",
    "sidearm = 'knife' | sidearm = 'pistol' | holstered = true",
];
pub const SURROUNDINGS: &[&str] = &[
    "distance = 4 | distance = 12 | distance = 30",
    "conditions = 'dim-light' | conditions = 'dark' | conditions = ['forest', 'hard-terrain']",
    "rules.ammunition = 'coin' | rules.ammunition = 'unlimited'",
    "rules.willpower_on_chance = 'add' | rules.willpower_on_chance = 'chance-dice'",
    "rules.armour_softens = true | rules.defense_point_blank = true | rules.weapon_damage = 'dice'",
    "rules.again = 8 | rules.again = 'none' | rules.target = 6",
];
const ROLL: &[&str] = &[
    "modifier = -3 | modifier = ['smoke', 4] | modifier = 'blind'",
    "willpower = true",
    "target = 6 | target = 10 | target = 2",
    "again = 8 | again = 'none' | again = 5",
    "rote = true",
];

pub struct Writer(Xoshiro256PlusPlus);

impl Writer {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn any(&mut self, alternatives: &'static str) -> &'static str {
        alternatives.split('|').collect::<Vec<_>>().choose(&mut self.0).unwrap().trim()
    }

    pub fn some(&mut self, lines: &[&'static str], separator: &str) -> String {
        let drawn: Vec<_> = lines.iter().filter(|_| self.0.random_bool(0.3)).collect();
        drawn.into_iter().map(|line| format!("{}{separator}", self.any(line))).collect()
    }

    fn roll(&mut self, separator: &str) -> String {
        format!("{}dice = {}", self.some(ROLL, separator), self.0.random_range(0..12))
    }

    /// A combatant's keys, and three actions that it may take.
    pub fn combatant(&mut self) -> (String, [&'static str; 3]) {
        let has_gun = self.0.random_bool(0.4);
        let weapon = self.any(match has_gun {
            true => {
                "'smg' | { base = 'smg', range = 5, magazine = 31, options = ['bipod', 'laser'] } \
                 | { base = 'rifle', reload = 2, options = ['mounted', 'thermal', 'silencer'] }"
            }
            false => {
                "'unarmed' | 'club' | 'knife' | 'halberd' | 'grenade' | { one_of = ['knife', 'revolver'] }"
            }
        });
        let (hp, defense) = (self.any("1 | 2 | 3 | '2..3'"), self.any("0 | 1 | 2"));
        let (violence, more) = (self.any("2 | 4 | 6"), self.some(COMBATANT, ", "));
        let actions = [(); 3].map(|()| {
            let shoots = has_gun && self.0.random_bool(0.6);
            self.any(if shoots { GUNPLAY } else { MELEE })
        });
        (
            format!(
                "{more}hp = {hp}, defense = {defense}, violence = {violence}, weapon = {weapon}"
            ),
            actions,
        )
    }

    pub fn tactics(&mut self, [first, second, third]: [&str; 3]) -> String {
        let (one, two) = (self.any(WHEN), self.any(WHEN));
        let spends = self.any("| , willpower = true | , willpower = false");
        format!(
            "[{{ do = '{first}', when = '{one}'{spends} }}, {{ do = '{second}', when = '{two}' }}, '{third}']"
        )
    }

    pub fn group(&mut self, path: &str, more: &str) -> String {
        let (keys, actions) = self.combatant();
        let fear = self.some(&["fear = 'frightening' | fear = 'terrifying'"], ", ");
        format!("{path} = {{ {fear}{keys}, tactics = {}, {more} }}\n", self.tactics(actions))
    }

    fn encounter(&mut self) -> String {
        let mut spec =
            format!("kind = 'encounter'\nmax_rounds = 3\n{}", self.some(SURROUNDINGS, "\n"));
        let shape = self.0.random_range(0..5);
        spec += &self.group("party.a", "");
        spec += &self.group("foes.b", if shape == 1 { "count = 2" } else { "" });
        match shape {
            2 => spec += &self.group("party.c", ""),
            3 => spec += &self.group("foes.c", ""),
            4 => {
                spec += &self.group("foes.c", "scene = 2");
                spec += self.any("rest = '20m' | rest = '2d' | rules.humanity = true");
            }
            _ => {}
        }
        spec
    }

    fn attack(&mut self) -> String {
        let action = self.any("attack | attack | all-out | evasive | charge | trip | knockout");
        let (attacker, target) = (self.combatant().0, self.combatant().0);
        let (top, stance) = (self.some(SURROUNDINGS, "\n"), self.any("none | dodge | running"));
        format!(
            "kind = 'attack'\naction = '{action}'\n{top}attacker = {{ {attacker} }}\n\
             target = {{ {target}, stance = '{stance}' }}"
        )
    }

    pub fn of_any_kind(&mut self) -> String {
        match self.0.random_range(0..10) {
            0 => format!("kind = 'pool'\n{}", self.roll("\n")),
            1 => format!(
                "kind = 'contest'\na = {{ {} }}\nb = {{ {} }}",
                self.roll(", "),
                self.roll(", ")
            ),
            2 => self.attack(),
            _ => self.encounter(),
        }
    }
}

//! `[rules]`. Each kind takes only the keys that it can use.

use super::limits;
use crate::dice::Dice;
use crate::games::threat::house::{
    ActionNumbers, Bonus, CheckNumbers, CheckRules, Fumble, Harm, Numbers, SevereHarm,
};
use crate::games::threat::setup::Action::{self, *};
use crate::games::threat::setup::{Goal, Shelter, SoldierGroup};
use crate::spec::{Field, NumberSource, Reader, Role};
use crate::text::{Named, text};

pub const HARM_WEIGHTS: [i32; 9] = [4, 3, 2, 1, 1, 1, 1, 1, 1];
pub const SEVERE_HARM_WEIGHTS: [i32; 3] = [6, 3, 1];
pub const WEIGHT_ABOUT: &str = "How often it is drawn, beside the others";

/// A table under `[rules]` with a number for some of the actions.
pub struct ByAction {
    pub key: &'static str,
    pub about: &'static str,
    pub source: NumberSource,
    pub defaults: &'static [(Action, i32)],
}

pub const DAMAGE: ByAction = ByAction {
    key: "damage",
    about: "Damage: a number, or dice such as \"2d6+1\"",
    source: NumberSource::Assumed,
    defaults: &[
        (Single, 10),
        (Burst, 15),
        (Snipe, 15),
        (Apc762, 20),
        (Apc145, 40),
        (Grenade, 20),
        (Melee, 5),
        (CallSupport, 40),
    ],
};

pub const ROUNDS: ByAction = ByAction {
    key: "rounds",
    about: "Rounds that the action fires",
    source: NumberSource::Assumed,
    defaults: &[(Single, 1), (Burst, 10), (Suppress, 10), (Snipe, 1), (Apc762, 10), (Apc145, 10)],
};

pub const CONFIDENT_FACTOR: ByAction = ByAction {
    key: "confident_factor",
    about: "What a confident success multiplies damage by",
    source: NumberSource::Book,
    defaults: &[
        (Single, 2),
        (Burst, 2),
        (Snipe, 4),
        (Apc762, 1),
        (Apc145, 1),
        (Grenade, 1),
        (Melee, 2),
    ],
};

impl ByAction {
    /// The action's key and its default, if it has one here.
    fn field<'a>(&self, rules: &Reader<'a>, action: Action) -> Option<(Field<'a>, i32)> {
        let &(_, usual) = self.defaults.iter().find(|(known, _)| *known == action)?;
        let field = rules.table(self.key, self.about).key(action_key(action), self.about);
        Some((field.role(Role::RuleNumber).source(self.source), usual))
    }
}

/// An action's key under `damage`, `rounds` and `confident_factor`.
pub fn action_key(action: Action) -> &'static str {
    if action == CallSupport { "support" } else { action.name() }
}

pub fn table<'a>(top: &Reader<'a>) -> Reader<'a> {
    top.table("rules", "House rules: the book's numbers, the assumed ones, and the rulings")
}

/// A setting that can't matter is still checked, but is not listed as an assumption.
pub fn in_force<'a>(table: &Reader<'a>, matters: bool) -> Reader<'a> {
    if matters { table.clone() } else { table.clone().unrecorded() }
}

pub fn switch(field: Field, source: NumberSource) -> Field {
    field.role(Role::RuleSwitch).source(source)
}

pub fn checks(rules: &Reader) -> CheckRules {
    let ruling = |key, about| switch(rules.key(key, about), NumberSource::Ruling);
    let mut numbers = CheckNumbers::default();
    rules.rule_numbers(CheckNumbers::KEYS, &mut numbers);
    let bonus = "Whether a bonus adds to a roll, or only widens the confident range";
    let fumble = "Whether a roll below threat is a fumble even if it beats the difficulty";
    let bonus = ruling("bonus", bonus).choice_or(Bonus::Adds);
    let fumble = ruling("fumble", fumble).choice_or(Fumble::Overrides);
    CheckRules { numbers, bonus, trouble_bonus: bonus, fumble }
}

/// For the kinds that roll for trouble.
pub fn checks_and_trouble(rules: &Reader) -> CheckRules {
    let checks = checks(rules);
    let about = "What the bonus does on a roll for trouble; the same as `bonus` unless it is set";
    let trouble_bonus =
        switch(rules.key("trouble_bonus", about), NumberSource::Ruling).choice_or(checks.bonus);
    CheckRules { trouble_bonus, ..checks }
}

pub fn trouble_resets(rules: &Reader) -> bool {
    let field = rules.key("trouble_resets", "Threat returns to 0 after trouble does harm");
    switch(field, NumberSource::Ruling).flag_or(false)
}

/// What decides which assumed numbers can matter to a mission.
pub struct Usage<'a> {
    pub squad: &'a [SoldierGroup],
    pub goal: Goal,
    pub shelter: Shelter,
}

impl Usage<'_> {
    pub fn any(&self, actions: &[Action]) -> bool {
        self.squad.iter().any(|group| actions.iter().any(|&action| group.uses(action)))
    }

    fn needs(&self, key: &str) -> bool {
        let travels = self.goal == Goal::Reach;
        match key {
            "open_threat" => {
                let marches = travels && self.any(&[Move, Breakthrough]);
                self.shelter == Shelter::Open || marches || self.any(&[Leave])
            }
            "detonation_threat" => self.squad.iter().any(|group| group.count * group.grenades > 0),
            "wheels_penalty" | "confident_drive_blocks" => travels && self.any(&[Drive]),
            "full_load" => self.any(&[Restock, Loot]),
            "braced_bonus" => self.squad.iter().any(|group| group.braced),
            "confident_grenade_damage" => self.any(&[Grenade]),
            "overheat_threat" => self.any(&[Burst]),
            "suppress_relief" | "confident_suppress_relief" => self.any(&[Suppress]),
            "scare_relief" | "confident_scare_relief" => self.any(&[Scare]),
            "rally_relief" => self.any(&[Rally]),
            "encourage_relief" => self.any(&[Encourage]),
            _ => true,
        }
    }
}

pub fn numbers(rules: &Reader, usage: &Usage) -> Numbers {
    let mut numbers = Numbers::default();
    for rule in Numbers::KEYS.chunks(1) {
        in_force(rules, usage.needs(rule[0].key)).rule_numbers(rule, &mut numbers);
    }
    numbers
}

pub fn actions(rules: &Reader, usage: &Usage) -> Vec<ActionNumbers> {
    let numbers = |&action: &Action| {
        let is_used = usage.any(&[action]) || (action == Grenade && usage.any(&[SelfDestruct]));
        let rules = in_force(rules, is_used);
        let whole = |table: ByAction, allowed| {
            table.field(&rules, action).map(|(field, usual)| field.whole_or(usual, allowed))
        };
        let damage = DAMAGE.field(&rules, action);
        let damage = damage.map(|(field, usual)| field.dice_or(Dice::fixed(usual), limits::DAMAGE));
        ActionNumbers {
            damage: damage.unwrap_or(Dice::fixed(0)),
            rounds: whole(ROUNDS, limits::ROUNDS_FOR_AN_ACTION).unwrap_or(0),
            confident_factor: whole(CONFIDENT_FACTOR, limits::FACTOR).unwrap_or(1),
        }
    };
    Action::ALL.iter().map(numbers).collect()
}

pub fn harm(rules: &Reader) -> Vec<u64> {
    weights::<Harm>(&rules.table("harm", "The weight of each ordinary harm"), &HARM_WEIGHTS)
}

pub fn severe_harm(rules: &Reader) -> Vec<u64> {
    let table = rules.table("severe_harm", "The weight of each severe harm");
    weights::<SevereHarm>(&table, &SEVERE_HARM_WEIGHTS)
}

fn weights<T: Named>(table: &Reader, usual: &[i32]) -> Vec<u64> {
    let weight = |(harm, &usual): (&T, &i32)| {
        let field = table.key(harm.name(), WEIGHT_ABOUT);
        let field = field.role(Role::RuleNumber).source(NumberSource::Assumed);
        u64::from(field.whole_or(usual, 0..=crate::spec::limits::WEIGHT).unsigned_abs())
    };
    let weights: Vec<u64> = T::ALL.iter().zip(usual).map(weight).collect();
    if weights.iter().all(|&weight| weight == 0) {
        let cause = text!("`{path}` has nothing to draw", path = table.path());
        table.error(cause, text!("give a harm a weight of 1 or more"));
    }
    weights
}

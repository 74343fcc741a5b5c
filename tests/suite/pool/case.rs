//! Small cases with known answers, each checked by both engines.
//!
//! The presets here have 100 HP, no Defense, Violence 6, and weapons that add no damage. So
//! each success costs 1 HP, and the HP lost on average is a third of the dice that were rolled.

use oddsmith::{Engine, Options};

use crate::support::{Ran, assert_near, run_with};

const TRIALS: u64 = 20_000;
const HP: f64 = 100.0;
const KIT: &str = "
    weapons.stick = { damage = 0 }
    weapons.gun = { damage = 0, ranged = true, range = 10, automatic = true }
    presets.fighter = { hp = 100, defense = 0, violence = 6, weapon = 'stick' }
    presets.hero = { preset = 'fighter', initiative = 20, tactics = 'attack' }
    presets.dummy = { preset = 'fighter', tactics = 'wait' }
    presets.victim = { preset = 'dummy', hp = 1 }
";

pub struct Case {
    spec: String,
    exact: Ran,
    sampled: Ran,
}

/// A spec with one cell.
#[track_caller]
pub fn case(spec: &str) -> Case {
    let exact = run_with(spec, Options::new().engine(Engine::Exact));
    let sampled = run_with(spec, Options::new().engine(Engine::Sample).trials(TRIALS));
    Case { spec: spec.to_owned(), exact, sampled }
}

/// Keys in `top` are parted by `;`.
#[track_caller]
pub fn of_kind(kind: &str, top: &str) -> Case {
    case(&format!("kind = '{kind}'\n{}\n{KIT}", top.replace(';', "\n")))
}

/// A hero who acts first and attacks, against a foe who waits, unless their keys say otherwise.
#[track_caller]
pub fn duel(rounds: i32, top: &str, hero: &str, foe: &str) -> Case {
    let hero = format!("party.hero = {{ preset = 'hero', {hero} }}");
    let foe = format!("foes.foe = {{ preset = 'dummy', {foe} }}");
    of_kind("encounter", &format!("max_rounds = {rounds}; {top}; {hero}; {foe}"))
}

#[track_caller]
pub fn attack(top: &str, attacker: &str, target: &str) -> Case {
    let attacker = format!("attacker = {{ preset = 'fighter', {attacker} }}");
    let target = format!("target = {{ preset = 'fighter', {target} }}");
    of_kind("attack", &format!("{top}; {attacker}; {target}"))
}

/// The key `tactics`, with one action for each round and then waiting.
pub fn in_turn(actions: &[&str]) -> String {
    let entry = |(action, round)| format!("{{ do = '{action}', when = 'round == {round}' }}, ");
    format!("tactics = [{}'wait']", actions.iter().zip(1..).map(entry).collect::<String>())
}

impl Case {
    #[track_caller]
    pub fn has(&self, metric: &str, truth: f64) -> &Self {
        let found = self.exact.metric(metric);
        assert!(
            (found.value - truth).abs() < 1e-8,
            "`{metric}` is {}, not {truth}, in:\n{}",
            found.value,
            self.spec.replace(KIT, "")
        );
        assert!(found.high - found.low < 1e-8, "{found:?}");
        assert_near(self.sampled.metric(metric), truth);
        self
    }

    /// So many dice are rolled against each member of a group, on average.
    #[track_caller]
    pub fn takes(&self, group: &str, dice: impl Into<f64>) -> &Self {
        self.has(&format!("hp_left.{group}"), HP - dice.into() / 3.0)
    }

    /// The pool of an `attack` has so many dice.
    #[track_caller]
    pub fn rolls(&self, dice: impl Into<f64>) -> &Self {
        self.has("damage", dice.into() / 3.0)
    }

    #[track_caller]
    pub fn gives(&self, distribution: &str, outcome: impl Into<f64>, truth: f64) -> &Self {
        let outcome = outcome.into();
        let found = self.exact.probability(distribution, outcome).value;
        assert!((found - truth).abs() < 1e-8, "{outcome} has {found}, not {truth}:\n{}", self.spec);
        assert_near(self.sampled.probability(distribution, outcome), truth);
        self
    }
}

//! Properties that hold for any valid spec, over seeded random ones.

use oddsmith::{Engine, Experiment, Options};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::support::{Ran, Scratch, run_with};

const MELEE: &str = "attack | wait | all-out | evasive | dodge | charge | push | trip | clinch | \
    break-free | disarm | daze | maim | shock | knockout | finish | take-cover | draw | flee";
const GUNPLAY: &str = "medium-burst | long-burst | covering-fire | aim | called-shot | reload";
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
const SURROUNDINGS: &[&str] = &[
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

struct Writer(Xoshiro256PlusPlus);

impl Writer {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn any(&mut self, alternatives: &'static str) -> &'static str {
        alternatives.split('|').collect::<Vec<_>>().choose(&mut self.0).unwrap().trim()
    }

    fn some(&mut self, lines: &[&'static str], separator: &str) -> String {
        let drawn: Vec<_> = lines.iter().filter(|_| self.0.random_bool(0.3)).collect();
        drawn.into_iter().map(|line| format!("{}{separator}", self.any(line))).collect()
    }

    fn roll(&mut self, separator: &str) -> String {
        format!("{}dice = {}", self.some(ROLL, separator), self.0.random_range(0..12))
    }

    /// A combatant's keys, and three actions that it may take.
    fn combatant(&mut self) -> (String, [&'static str; 3]) {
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

    fn tactics(&mut self, [first, second, third]: [&str; 3]) -> String {
        let (one, two) = (self.any(WHEN), self.any(WHEN));
        let spends = self.any("| , willpower = true | , willpower = false");
        format!(
            "[{{ do = '{first}', when = '{one}'{spends} }}, {{ do = '{second}', when = '{two}' }}, '{third}']"
        )
    }

    fn group(&mut self, path: &str, more: &str) -> String {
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

    fn of_any_kind(&mut self) -> String {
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

fn solve(spec: &str) -> Ran {
    let solved =
        Experiment::parse(spec, &Options::new().engine(Engine::Exact)).and_then(|own| own.run());
    Ran(solved.unwrap_or_else(|error| panic!("{error}\n{spec}")))
}

fn names(frame: &oddsmith::polars::prelude::DataFrame, column: &str) -> Vec<String> {
    let column = frame.column(column).unwrap().str().unwrap();
    let mut names: Vec<_> = column.iter().flatten().map(str::to_owned).collect();
    names.dedup();
    names
}

fn assert_sums_to_one(ran: &Ran, spec: &str) {
    for name in names(&ran.0.distributions().unwrap(), "distribution") {
        let sum: f64 = ran.distribution(&name).iter().map(|(_, chance)| chance.value).sum();
        assert!((sum - 1.0).abs() < 1e-8, "`{name}` sums to {sum} in:\n{spec}");
    }
    if spec.contains("'encounter'") {
        let sum: f64 = ["win", "loss", "fled", "unfinished"].map(|end| ran.value(end)).iter().sum();
        assert!((sum - 1.0).abs() < 1e-8, "the outcomes sum to {sum} in:\n{spec}");
    }
}

#[test]
fn outcomes_sum_to_one_and_sampling_agrees_with_solving() {
    for seed in 0..150 {
        let spec = Writer::new(seed).of_any_kind();
        let (exact, sampled) = (solve(&spec), run_with(&spec, Options::new().trials(8000)));
        assert_sums_to_one(&exact, &spec);
        assert_sums_to_one(&sampled, &spec);
        for metric in names(&exact.0.summary().unwrap(), "metric") {
            if metric.starts_with("hp_left_if_win") && sampled.value("win") == 0.0 {
                continue;
            }
            let (truth, found) = (exact.value(&metric), sampled.metric(&metric));
            // Five standard errors, for there are thousands of comparisons.
            let allowed = 2.6 * (found.high - found.value).max(found.value - found.low) + 1e-8;
            let agrees = (found.value - truth).abs() <= allowed;
            assert!(agrees, "`{metric}` is {truth}, but sampled as {found:?}, in:\n{spec}");
        }
    }
}

#[test]
fn a_trace_keeps_every_value_in_its_bounds() {
    let scratch = Scratch::new();
    for seed in 1000..1060 {
        let spec = Writer::new(seed).of_any_kind().replace("max_rounds = 3", "max_rounds = 20");
        scratch.write("x.toml", &spec);
        let traced = scratch.oddsmith(&["trace", "x.toml"]);
        assert!(traced.status == 0 && !traced.out.is_empty(), "{}\n{spec}", traced.err);
    }
}

#[test]
fn best_play_is_never_below_a_fixed_tactic_made_of_its_choices() {
    for seed in 2000..2040 {
        let mut writer = Writer::new(seed);
        let (hero, mut actions) = writer.combatant();
        actions[2] = "attack";
        let mut choices = actions.to_vec();
        choices.sort_unstable();
        choices.dedup();
        let count = writer.any("count = 1 | count = 2");
        let rest = writer.some(SURROUNDINGS, "\n") + &writer.group("foes.b", count);
        let win = |tactics: &str| {
            let spec = format!(
                "kind = 'encounter'\nmax_rounds = 3\n{rest}party.a = {{ {hero}, {tactics} }}"
            );
            (solve(&spec).value("win"), spec)
        };
        let (best, _) = win(&format!("tactics = 'best', choices = {choices:?}"));
        // A tactic's own `willpower` could spend a point in a way that `spend` forbids best play.
        let list = writer.tactics(actions).replace(", willpower = true", "");
        for tactics in [list, "'attack'".to_owned()] {
            let (fixed, spec) = win(&format!("tactics = {tactics}"));
            assert!(best >= fixed - 1e-9, "best play wins {best}, and this {fixed}:\n{spec}");
        }
    }
}

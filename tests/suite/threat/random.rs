//! Seeded random specs: the engines agree, and no mission breaks a bound.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::random::seeds;
use crate::support::{Scratch, assert_near, run};

pub struct Writer(Xoshiro256PlusPlus);

impl Writer {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of the options between bars.
    pub fn one_of<'a>(&mut self, options: &'a str) -> &'a str {
        let options: Vec<_> = options.split('|').collect();
        options[self.0.random_range(0..options.len())]
    }

    /// Settles each `<a|b|c>` of a template.
    pub fn fill(&mut self, template: &str) -> String {
        let parts = template.split(['<', '>']).enumerate();
        parts.map(|(place, part)| if place % 2 == 1 { self.one_of(part) } else { part }).collect()
    }

    pub fn mission(&mut self) -> String {
        let mut spec = self.fill(MISSION);
        for group in 0..self.0.random_range(1..=3) {
            let tactics: Vec<_> =
                (0..self.0.random_range(2..=7)).map(|_| self.fill(TACTIC)).collect();
            spec += &format!(
                "[squad.g{group}]\ntactics = [{}]{}",
                tactics.join(", "),
                self.fill(SOLDIER)
            );
        }
        spec
    }
}

pub const READINGS: &str = "
    rules.bonus = '<adds|widens>'
    rules.fumble = '<overrides|failures-only>'
    difficulty = <'danger'|'danger'|3|8|19>
    bonus = <-3|0|2|6>
    threat = <0|1|7|15|130>
    risk = <-5|-2|0|1|5>
";

pub const SPIRAL: &str = "
    kind = 'threat'
    turns = <1|4|9>
    gain = <-1|0|1|3>
    skill = <0|4>
    rules.lethality = <1|0.3>
    rules.trouble_resets = <true|false>
    rules.events.<2|5|20>.threat = <-9|4>
    tactics = [{ caution = <1|4>, when = '<threat|danger|turn> == <2|5>' }]
";

const MISSION: &str = "
    kind = 'mission'
    trials = 1000
    goal = '<hold|clear|reach|reach>'
    blocks = <1|4>
    turns = <3|12|25>
    shelter = '<building|open|vehicle>'
    vehicle.ammo = <25|1000>
    crate = <30|1000>
    support = <0|2>
    enemies.infantry.count = <0|5|'3d6'|140>
    enemies.heavy.count = <0|2>
    rules.trouble_resets = <true|false>
    rules.damage.<burst|grenade|single> = '<0|3d6|300>'
";

const SOLDIER: &str = "
    count = <1|2>
    commander = true
    radio = true
    weapon = '<ak-74|rifle|none>'
    ammo = <0|12|180|300>
    grenades = <0|2>
    armour = <0|2|12>
    threat = <0|0|9>
    target = '<weakest|strongest|flying>'
";

const TACTIC: &str = "{ do = '<single|burst|suppress|snipe|apc-762|apc-145|grenade|melee|scare|drive|drive|\
    breakthrough|rally|encourage|carry|aid|move|enter|leave|go-prone|call-support|restock|loot|wait|self-destruct>', \
    risk = <-3|0|0|5>, when = '<turn|turn|enemies|threat|wounded|in_open|dead|not ammo|danger == 9>' }";

#[test]
fn sampling_agrees_with_the_exact_engine() {
    let check = ("kind = 'check'", &["success", "confident", "plain", "failure", "fumble"][..]);
    let spiral = (SPIRAL, &["survival", "troubles", "harms", "successes"][..]);
    for seed in seeds(40) {
        let (template, metrics) = if seed % 2 == 0 { check } else { spiral };
        let spec = Writer::new(seed).fill(&format!("{template}{READINGS}"));
        println!("{spec}");
        let (exact, sampled) =
            (run(&format!("engine = 'exact'\n{spec}")), run(&format!("trials = 30_000\n{spec}")));
        metrics.iter().for_each(|metric| assert_near(sampled.metric(metric), exact.value(metric)));
    }
}

#[test]
fn random_missions_have_one_outcome_and_stay_in_bounds() {
    for seed in seeds(80) {
        let spec = Writer::new(seed).mission();
        println!("{spec}");
        let ran = run(&spec);
        let outcomes = ran.value("win") + ran.value("loss") + ran.value("unfinished");
        assert!((outcomes - 1.0).abs() < 1e-12);
        assert!(ran.value("ammo_left") >= 0.0 && ran.value("dead") + ran.value("wounded") <= 6.0);
    }
}

#[test]
fn random_missions_are_traced_to_their_end() {
    for seed in 0..15 {
        let scratch = Scratch::with("mission.toml", Writer::new(seed).mission());
        let story = scratch.succeed(&["trace", "mission.toml"]);
        let endings = ["mission is won", "mission is lost", "mission is unfinished"];
        assert_eq!(endings.iter().filter(|ending| story.contains(**ending)).count(), 1, "{story}");
    }
}

#[test]
fn threads_and_instruction_sets_give_the_same_files() {
    let mission = include_str!("../../../benches/specs/mission.toml")
        .replace("turns = 10", "turns = 5\ntrials = 70_000");
    for spec in [mission, "kind = 'threat'\ntrials = 200_000\ndifficulty = 8".to_owned()] {
        let scratch = Scratch::with("spec.toml", spec);
        let files = |flags: [&str; 2]| {
            scratch.succeed(&["run", "spec.toml", "--formats", "csv", flags[0], flags[1]]);
            ["summary", "distributions", "timeline"]
                .map(|name| scratch.read(&format!("reports/spec/{name}.csv")))
        };
        let first = files(["--threads", "1"]);
        assert!(first == files(["--threads", "7"]) && first == files(["--simd", "off"]));
    }
}

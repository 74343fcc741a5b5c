//! Writes seeded random games that are valid and small enough to solve.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const EVENTS: &str = "fight-start | round-start | turn-start | turn-end | round-end | hit | miss | kill | attacked | damaged | down | down";
const AIMS: &str = "foe | foe | ally | self | foes | allies";
const PLACES: &str = "hp | hp | target.hp | target.hp | mark | target.mark | heat";
const AMOUNTS: &str = "1 | 1 | 2 | d2 | d3 - 2 | might | blow | target.blow | mark | target.hp / 2 | 0.5 | \
    count((heat + 1)d4 >= 3) | 2d3kh | max_hp - hp | allies | round | d(might + 2) | target.guard";
const TESTS: &str = "hp < max_hp | mark > 0 | target.hp <= 1 | round >= 2 | foes > 1 | standing.b == 0 | \
    target.mark == 0 | heat < 1 or allies > 0 | might > 0";
const CHANCES: &str = "d2 == 1 | d4 + might > target.guard + 1 | blow > 1";
/// Each line holds alternatives, of which one may be drawn.
const GROUP: &[&str] = &[
    "might = 1 | might = '0..1' | might = 'd2 - 1'",
    "guard = 1",
    "blow = 2 | blow = { roll = 'd2 + might' }",
    "attacks = 2",
    "target = 'strongest' | target = 'deadliest' | target = 'random'",
    "abilities = 'x' | abilities = ['x', 'y'] | abilities = ['y', 'passive', 'x']",
];
const GAME: &[&str] = &[
    "game.order = 'd2' | game.order = 'd3 + might' | game.order = 'hp' | game.order = 'd2 + guard'\ngame.reorder = true",
    "game.out = 'mark >= 2' | game.out = 'heat > 0 and allies == 0'",
    "results.marks = 'mark.a + hp.b' | results.late = 'rounds > 1 and standing.c > 0'",
];

pub struct Writer(Xoshiro256PlusPlus);

impl Writer {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn any(&mut self, options: &'static str) -> &'static str {
        options.split(" | ").collect::<Vec<_>>().choose(&mut self.0).unwrap()
    }

    fn maybe(&mut self, text: String) -> String {
        if self.0.random_bool(0.4) { text } else { String::new() }
    }

    fn step(&mut self) -> String {
        let tests = if self.0.random() { TESTS } else { CHANCES };
        let test = format!("if {}: ", self.any(tests));
        let (place, sign) = (self.any(PLACES), self.any("-= | -= | += | ="));
        format!("'{}{place} {sign} {}'", self.maybe(test), self.any(AMOUNTS))
    }

    fn steps(&mut self) -> String {
        let named =
            format!(", 'let r = 2d2', 'if count(r == 2) > 0: {} -= r - 2'", self.any(PLACES));
        let (second, uses) =
            (format!(", {}", self.step()), format!(", uses = {}", self.any("0 | 1 | 2")));
        let more = if self.0.random_bool(0.2) { named } else { self.maybe(second) };
        format!("do = [{}{more}]{}", self.step(), self.maybe(uses))
    }

    fn ability(&mut self) -> String {
        let event = self.any(EVENTS);
        let aims = format!(", aims = '{}'", self.any(AIMS));
        let aims = if event.contains('-') { aims } else { self.maybe(aims) };
        let tests = if self.0.random() { TESTS } else { CHANCES };
        let (when, everyone) =
            (format!(", when = '{}'", self.any(tests)), ", everyone = true".to_owned());
        format!(
            "{{ on = '{event}', {}{aims}{}{} }}",
            self.steps(),
            self.maybe(when),
            self.maybe(everyone)
        )
    }

    fn tactic(&mut self) -> String {
        let [when, among] = ["when", "among"].map(|key| format!(", {key} = '{}'", self.any(TESTS)));
        let action = self.any("attack | trick | trick | trick | wait | flee");
        let when = if action == "flee" { when } else { self.maybe(when) };
        format!("{{ do = '{action}'{when}{} }}", self.maybe(among))
    }

    fn group(&mut self, path: &str, turnout: &'static str) -> String {
        let mut keys =
            vec![format!("hp = {}", self.any("2 | 3 | '1..2'")), self.any(turnout).to_owned()];
        for line in GROUP {
            let key = self.any(line).to_owned();
            keys.push(self.maybe(key));
        }
        if !keys[1].contains("best") {
            let tactics = format!("tactics = [{}, {}]", self.tactic(), self.tactic());
            keys.extend(self.0.random_bool(0.7).then_some(tactics));
        }
        keys.retain(|key| !key.is_empty());
        format!("{path} = {{ {} }}\n", keys.join(", "))
    }

    pub fn game(&mut self) -> String {
        let mut spec = format!(
            "kind = 'fight'\nmax_rounds = 3\ngame.danger = 'might + mark'
stats = {{ might = 0, guard = 0, blow = {{ roll = 'd2' }} }}
tracks.mark = {{ most = 2, {} }}\ntracks.heat = {{ most = 1, {} }}
actions.attack.do = 'if d3 > target.guard: target.hp -= blow'
actions.trick = {{ aims = '{}', {} }}
abilities.x = {}\nabilities.y = {}
abilities.passive = {{ when = '{}', change.guard = '{}' }}\n",
            self.any("start = 0 | fades = true | start = 1, fades = true"),
            self.any("start = 1 | resets = 'round'"),
            self.any(AIMS),
            self.steps(),
            self.ability(),
            self.ability(),
            self.any(TESTS),
            self.any("1 | -1 | mark - target.heat"),
        );
        for line in GAME {
            let key = format!("{}\n", self.any(line));
            spec += &self.maybe(key);
        }
        spec += &self.group("party.a", "count = 1 | count = 1 | arrives = 2 | tactics = 'best'");
        spec += &self.group("foes.b", "count = 1 | count = 2 | count = '1..2'");
        spec + &self.group("foes.c", "count = 0 | count = 0 | count = 1 | arrives = 2")
    }
}

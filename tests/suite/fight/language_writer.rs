//! Writes seeded random fights of either kind that use every form of the rule language, and are
//! small enough to solve.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const EVENTS: &str = "fight-start | round-start | turn-start | turn-end | round-end | rest | hit | miss | \
    kill | attacked | damaged | down | down | outgoing | incoming | wounded | wounded | omen | omen";
const AIMS: &str = "foe | foe | ally | self | foes | allies | downed | downed-foe";
const CIRCLES: &str = "foes | foes | allies | side | downed | downed-foes";
/// In these, `@` is someone, with its dot.
const AMOUNTS: &str = "1 | 1 | 2 | d2 | @might | @mark | @hp / 2 | twice(@mark) | reserve.imp | \
    sum(u.mark for u in side) | max(u.hp - @hp for u in foes) | min(u.might for u in downed)";
const TESTS: &str = "@hp < @max_hp | @mark > 0 | @down | @id == target.id | scene > 1 | foes > 1 | \
    'odd' in @tags | @type == 'fire' | @type not in tags | sum(u.hp for u in allies) > 1";
const GROUP: &[&str] = &[
    "might = 1 | might = '0..1'",
    "tags = ['odd'] | tags = ['fire', 'odd']",
    "type = 'fire'",
    "attacks = 2",
    "target = 'strongest' | target = { lowest = 'target.mark' } | target = { highest = 'target.might + target.hp' }",
];
const ABILITIES: &str = "[] | ['x'] | ['x', 'y'] | ['z', 'y'] | ['y', 'z', 'x']";
const DOWNFALL: &[&str] = &[
    "game.order = 'd2' | game.order = 'hp + mark' | game.order = 'might'\ngame.reorder = true",
    "game.down = 'hp == 0 and mark < 2' | game.down = 'hp <= might - 1' | game.out = 'mark == 2'",
    "game.dead = 'false' | game.dead = 'mark > 0' | game.dead = 'allies == 0 or might'",
];

pub struct LanguageWriter {
    rng: Xoshiro256PlusPlus,
    is_pool: bool,
    /// The parties and the `let`s that a step can name.
    parties: Vec<&'static str>,
    lets: Vec<String>,
    named: usize,
}

impl LanguageWriter {
    /// Every third is an `encounter`.
    pub fn fight(seed: u64) -> String {
        let (rng, is_pool) = (Xoshiro256PlusPlus::seed_from_u64(seed), seed % 3 == 2);
        Self { rng, is_pool, parties: vec!["", "target."], lets: Vec::new(), named: 0 }.spec()
    }

    fn any(&mut self, options: &'static str) -> &'static str {
        options.split(" | ").collect::<Vec<_>>().choose(&mut self.rng).unwrap()
    }

    fn maybe(&mut self, text: impl Into<String>) -> String {
        if self.rng.random_bool(0.35) { text.into() } else { String::new() }
    }

    fn about_someone(&mut self, options: &'static str) -> String {
        self.any(options).replace('@', self.parties.choose(&mut self.rng).unwrap())
    }

    fn amount(&mut self) -> String {
        match self.lets.choose(&mut self.rng).cloned() {
            Some(name) if self.rng.random() => name,
            _ => self.about_someone(AMOUNTS),
        }
    }

    fn party(&mut self) -> &'static str {
        let party = self.parties.choose(&mut self.rng).unwrap();
        party.strip_suffix('.').unwrap_or("self")
    }

    fn block(&mut self, depth: usize) -> String {
        let (outer, length) = (self.lets.len(), self.rng.random_range(1..=3 - depth.min(2)));
        let steps: Vec<_> = (0..length).map(|_| "  ".repeat(depth) + &self.step(depth)).collect();
        self.lets.truncate(outer);
        steps.join("\n")
    }

    fn step(&mut self, depth: usize) -> String {
        let (amount, party, sign) = (self.amount(), self.party(), self.any("-= | += | += | ="));
        let indent = "  ".repeat(depth);
        match self.rng.random_range(if depth < 2 { 0 } else { 4 }..20) {
            0 | 1 => {
                let test = if self.rng.random_bool(0.3) {
                    "d2 == 1".into()
                } else {
                    self.about_someone(TESTS)
                };
                let (yes, other) = (self.block(depth + 1), self.about_someone(TESTS));
                let (second, last) = (self.block(depth + 1), self.block(depth + 1));
                let second = self.maybe(format!("\n{indent}else if {other}:\n{second}"));
                format!(
                    "if {test}:\n{yes}{second}{}",
                    self.maybe(format!("\n{indent}else:\n{last}"))
                )
            }
            2 | 3 if self.parties.len() == 2 => {
                self.parties.push("t.");
                let filter = format!(" where {}", self.about_someone(TESTS));
                let key = format!(" by {}", self.any("t.hp | -t.mark | t.might - t.hp"));
                let first = format!(" first {}", self.any("1 | 2 | might + 1"));
                let clauses = [filter, key, first].map(|clause| self.maybe(clause)).concat();
                let body = self.block(depth + 1);
                self.parties.pop();
                format!("for t in {}{clauses}:\n{body}", self.any(CIRCLES))
            }
            4 | 5 => {
                self.named += 1;
                self.lets.push(format!("v{}", self.named));
                let roll = if self.is_pool { "min(successes(1), 2)" } else { "2d2" };
                let values = [&*amount, "draw(fate)", roll];
                format!("let v{} = {}", self.named, values.choose(&mut self.rng).unwrap())
            }
            6 | 7 if self.lets.last().is_some_and(|name| name != "excess") => {
                format!("{} {sign} {amount}", self.lets[self.lets.len() - 1])
            }
            8..=10 => format!(
                "deal {amount}{} to {party}",
                self.any(" 'fire' |  type |  'superficial' | ")
            ),
            11 | 12 => {
                let built_in =
                    if self.is_pool { "attack | trip | knockout" } else { "attack | flee" };
                let action =
                    if self.rng.random() { self.any("trick | jab") } else { self.any(built_in) };
                format!("use {action}{}", self.maybe(format!(" on {party}")))
            }
            13 if !self.lets.contains(&"n".into()) => {
                self.lets.push("n".into());
                format!(
                    "let n = {amount}\n{indent}raise omen{} with n",
                    self.maybe(format!(" on {party}"))
                )
            }
            14 => self.any("summon imp | summon imp | summon | shuffle fate | flee").into(),
            15 | 16 => format!("{} {sign} {amount}", self.about_someone("@hp")),
            _ => {
                format!("{} {sign} {amount}", self.about_someone("@mark | @mark | @reeling | @hp"))
            }
        }
    }

    fn rule(&mut self, event: &str) -> String {
        self.lets = match event {
            "outgoing" | "incoming" => vec!["amount".into()],
            "wounded" => vec!["excess".into()],
            "omen" => vec!["n".into()],
            _ => Vec::new(),
        };
        let (test, uses) = (self.about_someone(TESTS), self.any("1 | 2"));
        let keys = [format!("when = \"{test}\"\n"), format!("uses = {uses}\n")];
        format!(
            "do = \"\"\"\n{}\n\"\"\"\n{}",
            self.block(0),
            keys.map(|key| self.maybe(key)).concat()
        )
    }

    fn ability(&mut self, name: &str) -> String {
        let (event, aims) = (self.any(EVENTS), format!("aims = '{}'\n", self.any(AIMS)));
        let aims = if event.contains('-') || event == "rest" { aims } else { self.maybe(aims) };
        let flags = ["everyone = true\n", "even_down = true\n"].map(|key| self.maybe(key)).concat();
        format!("[abilities.{name}]\non = '{event}'\n{aims}{flags}{}", self.rule(event))
    }

    fn keys(&mut self, turnout: &'static str) -> String {
        let mut keys =
            vec![format!("hp = {}", self.any("1 | 2 | 3")), self.any(turnout).to_owned()];
        keys.push(format!("abilities = {}", self.any(ABILITIES)));
        for line in GROUP {
            let key = self.any(line);
            keys.push(self.maybe(key));
        }
        if self.is_pool {
            keys.push("defense = 0, violence = 1".into());
            let key = self.any("weapon = 'knife' | immune = ['trip', 'knockout']");
            keys.push(self.maybe(key));
        }
        if !keys[1].contains("best") {
            let tactics =
                self.any("'trick' | 'jab', 'trick' | 'trick', 'jab' | 'attack', 'jab' | 'jab'");
            keys.push(format!("tactics = [{tactics}]"));
        }
        keys.retain(|key| !key.is_empty());
        keys.join(", ")
    }

    fn spec(&mut self) -> String {
        let mut spec = format!(
            "kind = '{}'\nmax_rounds = 2
stats = {{ might = 0, tags = [], type = {{ word = 'steel' }} }}
functions.'twice(x)' = 'x + x'
decks.fate = {{ cards = [0, 1, 1], shared = {} }}
tracks.mark = {{ most = 2, {} }}\ntracks.reeling = {{ most = 1, stuns = true, {} }}\n",
            if self.is_pool { "encounter" } else { "fight" },
            self.any("true | false"),
            self.any("keeps = true | fades = true | start = 'might + 1' | resets = 'turn', start = 'd2 - 1'"),
            self.any("fades = true | resets = 'round'"),
        );
        if !self.is_pool {
            spec += "actions.attack.do = 'if d2 > target.mark: deal 1 + might type'\n";
            for line in DOWNFALL {
                let key = format!("{}\n", self.any(line));
                spec += &self.maybe(key);
            }
        }
        let imp = "hp = 1, abilities = 'y'";
        spec += &format!(
            "presets.imp = {{ {imp}{} }}\n",
            if self.is_pool { ", defense = 0, violence = 1" } else { "" }
        );
        for (path, turnout) in [
            (
                "party.a",
                "count = 1 | count = 2 | minions.imp = 1 | tactics = 'best', choices = ['attack', 'trick', 'jab']",
            ),
            ("foes.b", "count = 1 | count = 2 | count = '1..2' | minions.imp = 1"),
            (
                "foes.c",
                "count = 0 | count = 0 | scene = 2 | scene = 2, minions.imp = 1 | arrives = 2",
            ),
        ] {
            spec += &format!("{path} = {{ {} }}\n", self.keys(turnout));
        }
        // A listener needs a `raise`, whether or not anyone has that.
        spec += "actions.herald = { everyone = false, do = ['let n = 1', 'raise omen with n'] }\n";
        for (name, slot) in [("trick", "action"), ("jab", "bonus")] {
            let aims = self.any(AIMS);
            spec +=
                &format!("[actions.{name}]\naims = '{aims}'\nslot = '{slot}'\n{}", self.rule(""));
        }
        spec + &["x", "y", "z"].map(|name| self.ability(name)).concat()
    }
}

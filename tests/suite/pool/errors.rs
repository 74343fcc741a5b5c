//! Specs that can't be played are refused, with the line and a remedy.

use oddsmith::{Experiment, Options};

use crate::support::{Scratch, assert_mentions, error};

const ENCOUNTER: &str = "kind = 'encounter'
party.hero.preset = 'starting'
foes.thug.preset = 'dangerous'
";
const ATTACK: &str = "kind = 'attack'
attacker.violence = 5
target = { hp = 4, defense = 1 }
";
const POOL: &str = "kind = 'pool'\n\ndice = 5\n";

/// Each case is the fourth line of its spec, with what the message must say.
#[track_caller]
fn assert_refused(start: &str, cases: &[(&str, &str)]) {
    for (line, says) in cases {
        assert_mentions(&error(&format!("{start}{line}\n")), &[":4:", says, "help"]);
    }
}

#[test]
fn impossible_weapons() {
    let four =
        "party.hero.weapon = { base = 'rifle', options = ['laser', 'grip', 'bipod', 'stock'] }";
    assert_refused(
        ENCOUNTER,
        &[
            (four, "at most 3 options"),
            ("party.hero.weapon = 'knif'", "did you mean `knife`"),
            ("party.hero.weapon = { one_of = { sord = 1 } }", "did you mean `sword`"),
            ("party.hero.weapon = { base = 'smg', options = ['grip', 'grip'] }", "twice"),
            ("party.hero.weapon = { base = 'axe', options = 'laser' }", "only a ranged weapon"),
            ("party.hero.weapon = { damage = 1, range = 30 }", "`ranged = true`"),
            ("party.hero.weapon = { damage = 1, automatic = true }", "`ranged = true`"),
            ("party.hero.weapon = { ranged = true }", "no `damage`"),
            ("weapons.unused = { damage = 1, letal = true }", "did you mean `lethal`"),
            ("weapons = { a.base = 'b', b.base = 'a' }", "starts from itself"),
        ],
    );
    let allowed = format!("{ENCOUNTER}{four}\nrules.max_options = 4");
    assert!(Experiment::parse(&allowed, &Options::new()).is_ok());
}

#[test]
fn impossible_merits_and_presets() {
    assert_refused(
        ENCOUNTER,
        &[
            ("party.hero.merits = ['rock']", "requires `tough`"),
            ("party.hero.merits = 'veteran'", "requires `defensive-technique`"),
            ("party.hero.merits = 'fanatic'", "requires `determined`"),
            ("party.hero.merits = 'expertise'", "requires `specialisation`"),
            ("party.hero.merits = ['tough', 'Tough']", "twice"),
            ("party.hero.merits = 'frail'\nmerits.frail.hp = -6", "no HP"),
            ("merits.rage = { violence = 1, when = 'hp < 2' }", "`dice`"),
            ("merits.rage = { requires = 'tuogh' }", "did you mean `tough`"),
            ("foes.other.preset = 'dangerus'", "did you mean `dangerous`"),
            ("presets.boss.preset = 'boss'", "starts from itself"),
            ("presets.unused.violense = 3", "did you mean `violence`"),
            ("foes.other = { hp = 3, violence = 2 }", "`foes.other.defense` is missing"),
        ],
    );
}

#[test]
fn impossible_tactics() {
    assert_refused(
        ENCOUNTER,
        &[
            ("party.hero.tactics = 'long-burst'\nparty.hero.weapon = 'knife'", "automatic weapon"),
            (
                "party.hero.tactics = 'medium-burst'\nparty.hero.weapon = 'pistol'",
                "automatic weapon",
            ),
            ("party.hero.tactics = ['aim', 'attack']", "ranged weapon"),
            ("party.hero.tactics = { do = 'flee', when = 'helth < 2' }", "`helth`"),
            ("party.hero.tactics = ['atack']", "did you mean `attack`"),
            ("party.hero.tactics = { when = 'hp < 2' }", "is missing"),
            ("party.hero.tactics = { do = 'trip', with = 'violence' }", "only `flee`"),
            ("foes.thug.tactics = 'best'", "only the party"),
            ("party.hero.choices = ['attack']", "best play"),
            ("party.hero.choices = []\nparty.hero.tactics = 'best'", "nothing to choose"),
            ("party.hero.choices = 'aim'\nparty.hero.tactics = 'best'", "ranged weapon"),
            ("party.hero.spend = 'any'", "best play"),
        ],
    );
}

#[test]
fn impossible_fights() {
    assert_refused(
        ENCOUNTER,
        &[
            ("foes.late = { preset = 'casual', scene = 3 }", "none in scene 2"),
            ("party.hero.scene = 2", "every scene"),
            ("party.hero.count = 0", "nobody in `party`"),
            ("foes.Hero.preset = 'casual'", "both sides"),
            ("conditions = 'rhetoric'", "unknown"),
            ("party.hero.hp = 0", "from 1 to 100000"),
            ("party.hero.violence = 1001", "to 1000"),
            ("max_rounds = 10001", "to 10000"),
            ("distance = -1", "from 0"),
            ("rules.again = 1", "never stop"),
        ],
    );
    assert_mentions(&error(&format!("{ENCOUNTER}foes.thug.count = 500")), &["501 combatants"]);
    assert_mentions(&error("kind = 'encounter'"), &["nobody in `party`", "nobody in `foes`"]);
}

#[test]
fn impossible_attacks() {
    assert_refused(
        ATTACK,
        &[
            ("action = 'dodge'", "unknown action"),
            ("action = 'long-burst'", "automatic weapon"),
            (
                "action = 'long-burst'\nattacker.weapon = { base = 'smg', magazine = 9 }",
                "18 bullets",
            ),
            ("attacker.aim = 1", "ranged weapon"),
            ("attacker.tactics = 'all-out'", "unknown key"),
        ],
    );
    assert_mentions(&error("kind = 'attack'"), &["no `attacker`", "no `target`"]);
}

#[test]
fn impossible_rolls() {
    assert_refused(
        POOL,
        &[
            ("again = 1", "never stop"),
            ("again = 'always'", "\"none\""),
            ("target = 11", "from 2 to 10"),
            ("needed = 0", "from 1"),
            ("modifier = ['dim-lite']", "did you mean `dim-light`"),
            ("modifier = [900, 900]", "1800 dice"),
        ],
    );
    assert_mentions(&error("kind = 'contest'\na.dice = 3"), &["no side `b`"]);
}

#[test]
fn a_report_lists_only_the_assumptions_that_it_rests_on() {
    let report = |more: &str| {
        let scratch = Scratch::with("x.toml", format!("{ENCOUNTER}{more}"));
        scratch.succeed(&["run", "x.toml", "--trials", "100", "--formats", "md"]);
        scratch.read("reports/x/report.md").replace('\\', "")
    };
    let plain = report("");
    assert_mentions(&plain, &["party.hero.hp", "party.hero.defense", "party.hero.willpower"]);
    let armed = report("foes.thug.weapon = 'pistol'\nfoes.thug.tactics = ['flee', 'push']");
    for key in ["weapons.pistol.magazine", "foes.thug.elegance", "rules.push_distance"] {
        assert!(armed.contains(key) && !plain.contains(key), "{key}");
    }
}

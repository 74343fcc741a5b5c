//! A new name reaches each use of the old, and nothing else that is spelt so.

use serde_json::{Value, json};

use super::{Asked, Studio, string};
use crate::support::assert_mentions;

/// `goblin` is a preset and a group, and `luck` is a stat.
const CAMP: &str = r#"kind = "fight"
title = "A goblin with luck"  # goblin luck
trials = 2000
include = "d20"
stats.luck = 1

[abilities.lucky-break]
on = "turn-start"
when = "luck > 0"
do = "hp += luck"

[presets.goblin]
hp = 7
luck = 2
abilities = ["lucky-break"]

[party.knight]
preset = "warden"
tactics = [{ do = "attack", target = "goblin" }]

[foes.goblin]
preset = 'goblin'

[sweep]
foes.goblin.count = [1, 2]
"presets.goblin.luck" = [1, 2]

[[claim]]
says = "A goblin loses"
where = "foes.goblin.count == 1"
expect = "down.goblin > 50%"
"#;

fn rename(path: [&str; 2], to: &str) -> Value {
    json!({ "rename": { "path": path, "to": to } })
}

#[test]
fn each_use_changes_and_no_namesake_or_prose() {
    let studio = Studio::start();
    let renamed =
        |path, to| string(&studio.ask(rename(path, to), "camp.toml", CAMP)["texts"]["camp.toml"]);
    let replaced = |pairs: &[(&str, &str)]| {
        pairs.iter().fold(CAMP.to_owned(), |text, (old, new)| text.replace(old, new))
    };
    assert_eq!(
        renamed(["foes", "goblin"], "warden"),
        replaced(&[
            ("foes.goblin", "foes.warden"),
            ("down.goblin", "down.warden"),
            ("= \"goblin\"", "= \"warden\"")
        ])
    );
    assert_eq!(
        renamed(["presets", "goblin"], "imp"),
        replaced(&[("presets.goblin", "presets.imp"), ("'goblin'", "'imp'")])
    );
    assert_eq!(
        renamed(["stats", "luck"], "удача"),
        replaced(&[
            ("stats.luck", "stats.\"удача\""),
            ("luck >", "удача >"),
            ("+= luck", "+= удача"),
            ("luck = 2", "\"удача\" = 2"),
            (".luck\"", ".удача\"")
        ])
    );
    assert_eq!(renamed(["abilities", "lucky-break"], "mend"), replaced(&[("lucky-break", "mend")]));
}

#[test]
fn a_name_that_is_taken_or_would_break_the_spec_is_refused() {
    let studio = Studio::start();
    let cause = |path, to| string(&studio.problem(rename(path, to), "camp.toml", CAMP)["cause"]);
    assert_mentions(&cause(["presets", "goblin"], "warden"), &["not free"]);
    assert_mentions(&cause(["stats", "luck"], "count"), &["can't be called `count`"]);
}

#[test]
fn a_name_in_a_shared_file_changes_in_each_spec_that_includes_it() {
    let studio = Studio::start();
    let spec = "kind = 'encounter'\ninclude = 'beasts.toml'\nparty.hero.preset = 'starting'\nfoes.pack.preset = 'wolf'\n";
    studio.write("beasts.toml", "[presets.wolf]\npreset = 'casual'\n");
    studio.write("other.toml", spec);
    let edited = studio.ask(rename(["presets", "wolf"], "dog"), "one.toml", spec);
    let dog = spec.replace("wolf", "dog");
    let texts = json!({ "beasts.toml": "[presets.dog]\npreset = 'casual'\n", "one.toml": dog, "other.toml": dog });
    assert_eq!(edited["texts"], texts);
    assert_eq!(edited["opened"]["other.toml"]["text"], spec);
    assert_eq!(studio.read("other.toml"), spec);
}

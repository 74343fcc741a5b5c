//! A form's changes to a spec's text.

use serde_json::json;

use super::{Asked, FIGHT, Studio, string};
use crate::support::{assert_mentions, run};

#[test]
fn a_change_touches_its_value_and_nothing_else() {
    let studio = Studio::start();
    let set = |text, path: &[&str], value| {
        studio.edited(text, json!([{ "op": "set", "path": path, "value": value }]))
    };
    assert_eq!(set(FIGHT, &["party", "hero", "hp"], 9), FIGHT.replace("hp = 6", "hp = 9"));
    assert_eq!(set(FIGHT, &["foes", "thug", "armour"], 1), format!("{FIGHT}armour = 1\n"));
    let inline = "kind = 'encounter'\nparty.hero = { preset = 'starting', HP = 6 } # him\n";
    assert_eq!(set(inline, &["party", "hero", "hp"], 2), inline.replace('6', "2"));
}

#[test]
fn comments_outlive_what_they_stood_by() {
    let studio = Studio::start();
    let text = format!(
        "{FIGHT}# Tried on Friday.\ntactics = [  # in order\n  'all-out',\n  # else\n  'attack',\n]\n"
    );
    let path = ["foes", "thug", "tactics"];
    for op in ["remove", "apply", "set"] {
        let edited = studio.edited(&text, json!([{ "op": op, "path": path, "value": ["dodge"] }]));
        assert_mentions(&edited, &["# Tried on Friday.", "# else", "# Three against one."]);
        assert_eq!(edited.contains("# in order"), op != "remove", "{edited}");
        assert!(!edited.contains("all-out"), "{edited}");
    }
}

#[test]
fn a_value_becomes_an_axis_and_a_value_again() {
    let studio = Studio::start();
    let path = ["foes", "thug", "count"];
    let swept = studio.edited(FIGHT, json!([{ "op": "sweep", "path": path, "typed": "1..3" }]));
    assert_eq!(run(&swept).metric_at(&[("foes.thug.count", "3")], "win"), run(FIGHT).metric("win"));
    let back = studio.edited(&swept, json!([{ "op": "unsweep", "path": path }]));
    assert_eq!(back.trim_end(), FIGHT.trim_end());
}

#[test]
fn tactics_are_added_and_reordered() {
    let path = ["foes", "thug", "tactics"];
    let edits = json!([
        { "op": "keep", "path": path, "value": ["attack"] },
        { "op": "push", "path": path, "value": "all-out" },
        { "op": "set", "path": ["foes", "thug", "tactics", 2, "when"], "value": "hp >= 3" },
        { "op": "move", "path": ["foes", "thug", "tactics", 2], "value": 1 },
    ]);
    let written = format!("{FIGHT}tactics = [{{ do = 'all-out', when = 'hp >= 3' }}, 'attack']");
    assert_eq!(
        run(&Studio::start().edited(FIGHT, edits)).metric("win"),
        run(&written).metric("win")
    );
}

#[test]
fn a_change_goes_to_the_chosen_variant_and_a_dropped_group_leaves_nothing() {
    let studio = Studio::start();
    let text = format!(
        "{FIGHT}[foes.dog]\npreset = 'casual'\n[sweep]\nfoes.dog.count = [1, 2]\n[variants.a]\n[variants.b]\n"
    );
    let edits = json!([{ "op": "set", "path": ["foes", "dog", "hp"], "value": 1 }]);
    let task = json!({ "edit": { "variant": "b", "edits": edits } });
    let edited = string(&studio.ask(task, "fight.toml", &text)["text"]);
    assert_eq!(edited, format!("{text}foes.dog.hp = 1\n"));
    let dropped = studio.edited(&edited, json!([{ "op": "drop", "path": ["foes", "dog"] }]));
    assert!(!dropped.contains("dog"), "{dropped}");
    assert_eq!(run(&dropped).metric_at(&[("variant", "b")], "win"), run(FIGHT).metric("win"));
}

#[test]
fn what_is_typed_stays_one_value() {
    let typed = "\"\n[foes.more]\n'''\\ <b>";
    let edited = Studio::start()
        .edited(FIGHT, json!([{ "op": "set", "path": ["description"], "value": typed }]));
    let table: toml::Table = edited.parse().unwrap();
    assert_eq!(table["description"].as_str(), Some(typed));
    assert_eq!(table["foes"].as_table().unwrap().len(), 1);
}

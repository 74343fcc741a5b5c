//! A form's changes to a spec's text.

use serde_json::{Value, json};

use super::{Asked, FIGHT, Studio, string};
use crate::support::run;

#[test]
fn a_change_touches_its_value_and_nothing_else() {
    let studio = Studio::start();
    let ranged = FIGHT.replace("hp = 6", "hp = '3..5'");
    let set = |text, path: &[&str], value| {
        studio.edited(text, json!([{ "op": "set", "path": path, "value": value }]))
    };
    assert_eq!(set(FIGHT, &["party", "hero", "hp"], 9), FIGHT.replace("hp = 6", "hp = 9"));
    assert_eq!(set(FIGHT, &["foes", "thug", "armour"], 1), format!("{FIGHT}armour = 1\n"));
    assert_eq!(set(&ranged, &["party", "hero", "hp"], 6), FIGHT);
    let inline = "kind = 'encounter'\nparty.hero = { preset = 'starting', HP = 6 } # him\n";
    assert_eq!(set(inline, &["party", "hero", "hp"], 2), inline.replace('6', "2"));
}

#[test]
fn comments_stay_with_what_they_are_about() {
    let studio = Studio::start();
    let list = "[  # in order\n  'all-out',  # first\n  # else\n  'attack'  # last\n]";
    let text = format!("{FIGHT}# Tried on Friday.\ntactics = {list}\n# The end.\n");
    let edited = |op: &str, rest: &[usize], value: Value| {
        let path: Vec<Value> = ["foes", "thug", "tactics"]
            .map(Value::from)
            .into_iter()
            .chain(rest.iter().map(|&at| at.into()))
            .collect();
        studio.edited(&text, json!([{ "op": op, "path": path, "value": value }]))
    };
    let with = |now: &str| text.replace(list, now);
    assert_eq!(
        edited("push", &[], json!("dodge")),
        with("[  # in order\n  'all-out',  # first\n  # else\n  'attack',  # last\n  \"dodge\"\n]")
    );
    assert_eq!(
        edited("move", &[2], json!(1)),
        with("[  # in order\n  # else\n  'attack',  # last\n  'all-out'  # first\n]")
    );
    let without_the_first = with("[  # in order\n  # else\n  'attack'  # last\n]");
    assert_eq!(edited("remove", &[1], Value::Null), without_the_first);
    assert_eq!(edited("set", &[], json!(["attack"])), without_the_first);
    assert_eq!(
        edited("remove", &[], Value::Null),
        format!("{FIGHT}# Tried on Friday.\n# The end.\n")
    );

    let smart = edited("set", &[], json!("smart"));
    assert_eq!(
        studio.edited(
            &smart,
            json!([{ "op": "set", "path": ["foes", "thug", "tactics"], "toml": list }])
        ),
        text
    );
    let group = json!([{ "op": "set", "path": ["foes", "dog"], "value": { "preset": "casual" } }]);
    assert_eq!(studio.edited(&text, group), format!("{text}\n[foes.dog]\npreset = \"casual\"\n"));
}

#[test]
fn in_braces_over_several_lines_only_a_keys_own_comment_goes_with_it() {
    let text = "kind = 'encounter'\nparty.hero = {\n  preset = 'starting', # a\n  hp = 7, # b\n  armour = 1, # c\n}\n";
    let edited =
        Studio::start().edited(text, json!([{ "op": "remove", "path": ["party", "hero", "hp"] }]));
    assert_eq!(edited, text.replace("  hp = 7, # b\n", ""));
}

#[test]
fn a_line_whose_slips_are_forgiven_stays_as_it_was_typed() {
    let text = "kind = “encounter”\n[party.«герой»]\npreset = «starting»\nhp = 6\n";
    let edited = Studio::start()
        .edited(text, json!([{ "op": "set", "path": ["party", "герой", "hp"], "value": 8 }]));
    assert_eq!(edited, text.replace('6', "8"));
}

#[test]
fn a_value_becomes_an_axis_and_a_value_again() {
    let studio = Studio::start();
    let path = ["foes", "thug", "count"];
    let swept = studio.edited(FIGHT, json!([{ "op": "sweep", "path": path, "typed": "1..3" }]));
    assert_eq!(run(&swept).metric_at(&[("foes.thug.count", "3")], "win"), run(FIGHT).metric("win"));
    let back = studio.edited(&swept, json!([{ "op": "unsweep", "path": path }]));
    assert_eq!(back, FIGHT);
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
    let request =
        json!({ "task": { "edit": { "edits": edits } }, "variant": "b", "texts": { "": text } });
    let edited = string(&studio.send(request).next().unwrap()["texts"][""]);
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

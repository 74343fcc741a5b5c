//! The forms that are made from the readers' keys.

use std::collections::BTreeSet;

use oddsmith::{Experiment, Options};
use serde_json::{Value, json};

use super::{Asked, FIGHT, Studio, answer, built_in, fields_of, items, string};
use crate::support::{assert_mentions, run};

#[track_caller]
fn field(studio: &Studio, text: &str, id: &str) -> Value {
    studio.fields(text, &[]).into_iter().find(|field| field["id"] == id).unwrap()
}

#[test]
fn every_starter_and_experiment_has_a_form_in_each_language() {
    let studio = Studio::start();
    for is_russian in [false, true] {
        let (starters, shipped) =
            (built_in("starter", is_russian), built_in("shipped", is_russian));
        assert!(starters.len() == 15 && shipped.len() > 20, "{} {}", starters.len(), shipped.len());
        for text in starters.iter().chain(&shipped) {
            let fields = studio.fields(text, &[]);
            let is_prose = |field: &&Value| {
                ["title", "description", "says"].contains(&&*string(&field["key"]))
            };
            let mut prose = fields.iter().filter(is_prose).map(|field| string(&field["text"]));
            assert!(
                !is_russian || prose.all(|words| words.is_empty() || !words.is_ascii()),
                "{text}"
            );
            assert!(fields.len() > 9 && !text.contains("oddsmith "), "{text}");
        }
    }
}

#[test]
fn the_help_on_every_field_has_its_russian() {
    let (studio, mut english) = (Studio::start(), BTreeSet::new());
    for text in built_in("starter", true) {
        let task =
            json!({ "form": { "opened": ["abilities.opening", "actions.attack", "presets.rat"] } });
        let request = json!({ "task": task, "name": "x.toml", "texts": { "x.toml": text }, "isRussian": true });
        let fields = fields_of(&studio.send(request).next().unwrap()["form"]);
        english.extend(
            fields
                .iter()
                .map(|field| string(&field["about"]))
                .filter(|about| !about.is_empty() && about.is_ascii()),
        );
    }
    let gallery =
        studio.send(json!({ "task": { "gallery": {} }, "isRussian": true })).next().unwrap();
    assert!(items(&gallery["cookbook"]).len() > 20);
    english.extend(
        items(&gallery["cookbook"])
            .iter()
            .map(|recipe| string(&recipe["label"]))
            .filter(|it| it.is_ascii()),
    );
    assert!(english.is_empty(), "{english:#?}");
}

#[test]
fn each_new_entry_works_and_copies_no_other() {
    let (studio, mut faults) = (Studio::start(), Vec::new());
    for text in built_in("starter", false) {
        let is_offered = |field: &Value| {
            let is_usual = [
                "party",
                "foes",
                "squad",
                "presets",
                "stats",
                "tracks",
                "actions",
                "abilities",
                "tactics",
                "wave",
                "chart",
                "table",
            ];
            is_usual.contains(&&*string(&field["key"])) && !items(&field["entries"]).is_empty()
        };
        for field in studio.fields(&text, &[]).into_iter().filter(is_offered) {
            let value = &field["entries"][0]["value"];
            let edit = match field["control"] == "list" {
                true => json!({ "op": "push", "path": field["path"], "value": value }),
                false => json!({ "op": "set", "path": [field["key"], "fresh"], "value": value }),
            };
            let preview =
                studio.ask(json!({ "preview": { "edits": [edit] } }), "fight.toml", &text);
            faults.extend(
                items(&preview["problems"])
                    .iter()
                    .map(|problem| format!("{edit}: {}", problem["cause"])),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let text = "kind = 'fight'\ninclude = 'd20'\nstats.rage = { roll = 'd4' }";
    assert_eq!(field(&studio, text, "stats")["entries"][0]["value"], 0);
}

#[test]
fn a_half_typed_axis_keeps_its_field_and_a_stray_key_has_its_path() {
    let studio = Studio::start();
    let text = format!("{FIGHT}[sweep]\nfoes.thug.count = '2..1'");
    assert_eq!(field(&studio, &text, "foes.thug.count")["axis"]["text"], "2..1");
    let stray =
        studio.problem(answer(), "fight.toml", &format!("{FIGHT}merits = ['tough', 'gone']"));
    assert_eq!(stray["path"], json!(["foes", "thug", "merits", 2]));
}

#[test]
fn each_ability_of_the_library_can_be_taken() {
    let studio = Studio::start();
    let rules = studio.ask(
        json!({ "library": { "path": ["foes", "thug", "abilities"] } }),
        "fight.toml",
        FIGHT,
    );
    let venom = items(&rules["rules"]).iter().find(|rule| rule["label"] == "venom").unwrap();
    let written = format!("include = 'abilities'\n{FIGHT}abilities = ['venom']");
    assert_eq!(
        run(&studio.edited(FIGHT, venom["edits"].clone())).metric("win"),
        run(&written).metric("win")
    );
    for rule in items(&rules["rules"]) {
        let preview =
            studio.ask(json!({ "preview": { "edits": rule["edits"] } }), "fight.toml", FIGHT);
        assert_eq!(preview["problems"], json!([]), "{}", rule["label"]);
    }
}

#[test]
fn one_click_on_any_main_value_of_a_starter_makes_an_axis_that_loads() {
    let studio = Studio::start();
    let mut faults = Vec::new();
    for text in built_in("starter", false).into_iter().filter(|text| !text.contains("[rating]")) {
        let is_offered = |field: &Value| {
            let is_in_list = items(&field["path"]).iter().any(Value::is_number);
            field["isMain"] == true
                && !field["sweep"].is_null()
                && field["axis"].is_null()
                && !is_in_list
        };
        for field in studio.fields(&text, &[]).into_iter().filter(is_offered) {
            let edits = json!([{ "op": "sweep", "path": field["path"], "value": field["sweep"] }]);
            let loaded = Experiment::parse(&studio.edited(&text, edits), &Options::new());
            faults.extend(
                loaded.err().map(|error| format!("{} = {}: {error}", field["id"], field["sweep"])),
            );
        }
    }
    // One goal needs a further key, which its error names.
    faults.retain(|fault| !fault.contains("add a line such as `blocks = 3`"));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_users_own_stat_and_preset_appear() {
    let studio = Studio::start();
    let fight = "kind = 'fight'\ninclude = 'd20'\nstats.luck = 2\nparty.knight = { hp = 9 }\nfoes.orc = { hp = 5 }";
    let luck = field(&studio, fight, "party.knight.luck");
    assert_eq!([&luck["control"], &luck["value"]], [&json!("number"), &json!(2)]);
    let preset = field(&studio, &format!("{FIGHT}[presets.ogre]\nhp = 12"), "foes.thug.preset");
    assert!(items(&preset["options"]).iter().any(|option| option["value"] == "ogre"));
}

#[test]
fn a_built_in_description_is_in_the_pages_language() {
    let studio = Studio::start();
    let about = |is_russian: bool, more: &str| {
        let text = format!("include = 'powers'\n{more}\n{FIGHT}");
        let request = json!({ "task": { "form": { "opened": ["abilities.summoner"] } }, "name": "x.toml", "texts": { "x.toml": text }, "isRussian": is_russian });
        let reply = studio.send(request).find(|reply| reply["form"].is_object()).unwrap();
        let mut all = fields_of(&reply["form"]).into_iter();
        string(&all.find(|field| field["id"] == "abilities.summoner.about").unwrap()["text"])
    };
    assert_mentions(&about(false, ""), &["joins the fight"]);
    assert_mentions(&about(true, ""), &["в бой вступает"]);
    assert_eq!(about(true, "abilities.summoner.about = 'Mine'"), "Mine");
}

#[test]
fn an_assumed_number_is_marked_until_it_is_written() {
    let studio = Studio::start();
    let mark = field(&studio, FIGHT, "party.hero.defense")["mark"].clone();
    assert_eq!(mark["source"], "assumed");
    assert_mentions(&string(&mark["sentence"]), &["2"]);
    assert!(field(&studio, FIGHT, "party.hero.hp")["mark"].is_null());
}

#[test]
fn a_bad_value_has_its_key_and_line_and_leaves_the_form() {
    let (studio, text) = (Studio::start(), FIGHT.replace("hp = 6", "hp = -4"));
    let problem = studio.problem(answer(), "fight.toml", &text);
    assert_eq!([&problem["key"], &problem["line"]], [&json!("party.hero.hp"), &json!(8)]);
    assert_eq!(field(&studio, &text, "party.hero.hp")["text"], "-4");
}

//! The forms that are made from the readers' keys.

use oddsmith::{Experiment, Options};
use serde_json::{Value, json};

use super::{Asked, FIGHT, Studio, items, string};
use crate::support::assert_mentions;

fn flattened(fields: &Value) -> Vec<Value> {
    items(fields)
        .iter()
        .flat_map(|field| [vec![field.clone()], flattened(&field["children"])].concat())
        .collect()
}

fn fields(studio: &Studio, text: &str) -> Vec<Value> {
    flattened(&studio.ask(json!({ "form": {} }), "fight.toml", text)["form"]["cell"])
}

#[track_caller]
fn field(studio: &Studio, text: &str, id: &str) -> Value {
    fields(studio, text).into_iter().find(|field| field["id"] == id).unwrap()
}

fn texts(studio: &Studio, source: &str) -> Vec<String> {
    let gallery = studio.ask(json!({ "gallery": {} }), "", "");
    let open = |card: &Value| {
        studio.ask(json!({ "open": { "source": source } }), &string(&card["name"]), "")
    };
    items(&gallery[source]).iter().map(|card| string(&open(card)["text"])).collect()
}

#[test]
fn every_starter_and_experiment_has_a_form() {
    let studio = Studio::start();
    let (starters, shipped) = (texts(&studio, "starter"), texts(&studio, "shipped"));
    assert!(starters.len() == 9 && shipped.len() > 20, "{} {}", starters.len(), shipped.len());
    for text in starters.iter().chain(&shipped) {
        assert!(!fields(&studio, text).is_empty(), "{text}");
    }
}

#[test]
fn one_click_on_any_main_value_of_a_starter_makes_an_axis_that_loads() {
    let studio = Studio::start();
    let mut faults = Vec::new();
    for text in texts(&studio, "starter") {
        let is_offered = |field: &Value| {
            let is_in_list = items(&field["path"]).iter().any(Value::is_number);
            field["isMain"] == true
                && !field["sweep"].is_null()
                && field["axis"].is_null()
                && !is_in_list
        };
        for field in fields(&studio, &text).into_iter().filter(is_offered) {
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
        let request = json!({ "task": { "form": {} }, "name": "x.toml", "text": text, "isRussian": is_russian });
        let reply = studio.send(request).find(|reply| reply["form"].is_object()).unwrap();
        let mut all = flattened(&reply["form"]["cell"]).into_iter();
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
    let problem = studio.problem(json!({ "answer": {} }), "fight.toml", &text);
    assert_eq!([&problem["key"], &problem["line"]], [&json!("party.hero.hp"), &json!(8)]);
    assert_eq!(field(&studio, &text, "party.hero.hp")["text"], "-4");
}

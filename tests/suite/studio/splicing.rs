//! Whatever a form does to a spec, all else stays, and the reverse restores each byte.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use super::{Asked, Studio, built_in, items, string};

/// The same keys can be written in many ways.
const ODD: &str = r#"# Opening words.
kind = 'encounter'   # trailing
Title = "Odd one"
party.hero = { preset = "starting", HP = 6 } # him
party."Dr. Who".preset = 'casual'   # dotted
party."Dr. Who".hp = 4

[foes.thug]   # a header's own
    preset = "dangerous"
    hp = 7 # playtest 3
    # between
    merits = [ "tough" , "rock" ]
    tactics = [ # in order
      # first of all
      { do = "flee", when = 'hp <= 1' },   # coward
      "all-out",
      "attack"  # no comma
    ]
# closing the thug

[foes.boss.weapon]
base = "sword"
[foes.boss]
preset = "dangerous"

[sweep]
foes.thug.count = "1..2"  # first axis
party.hero.armour = [0, 1]
foes.thug.defense = [1, 2]

# About the claim.
[[claim]]
expect = "win > 1%"

[[claim]]  # second
expect = "win < 100%"
# The last word, with no line end."#;

/// An edit that the form could make through `field`, and its reverse.
fn edit(field: &Value, text: &str, random: &mut Xoshiro256PlusPlus) -> Option<[Value; 2]> {
    let (path, children) = (&field["path"], items(&field["children"]));
    let op =
        |op: &str, path: &Value, value: &Value| json!({ "op": op, "path": path, "value": value });
    let within = |last: Value| Value::from([items(path), &[last]].concat());
    let beside =
        |name: &str| Value::from([&items(path)[..items(path).len() - 1], &[name.into()]].concat());
    let is_written = field["isWritten"] == true;
    let is_in_a_list = items(path).iter().any(Value::is_number);
    let value = match &*string(&field["control"]) {
        _ if !field["axis"].is_null() || field["home"]["in"] != "spec" => return None,
        // An empty [rating] means something, so it stays when its last key goes.
        _ if path[0] == "rating" => return None,
        // Each of these takes the other's place.
        _ if ["risk", "caution"].contains(&&*string(&field["key"])) => return None,
        // A name that is written in Russian would come back in English.
        "choice" | "flag" if is_written && !text.contains(&string(&field["text"])) => return None,
        // Such an entry is a preset's, until the page copies the list in.
        _ if is_in_a_list && !is_written => return None,
        _ if !field["sweep"].is_null() && !is_in_a_list && random.random_ratio(1, 4) => {
            return Some([op("sweep", path, &field["sweep"]), op("unsweep", path, &Value::Null)]);
        }
        "table" if is_written && field["isNamed"] == true && !text.contains("twin") => {
            return Some([
                op("duplicate", path, &json!("twin")),
                op("drop", &beside("twin"), &Value::Null),
            ]);
        }
        "list" if is_written && children.len() > 1 => {
            let [from, to] = [(); 2].map(|()| random.random_range(1..=children.len()));
            let added = &items(&field["entries"]).first()?["value"];
            return Some(match random.random() {
                true => [
                    op("move", &within(from.into()), &to.into()),
                    op("move", &within(to.into()), &from.into()),
                ],
                false => [
                    op("push", path, added),
                    op("remove", &within((children.len() + 1).into()), &Value::Null),
                ],
            });
        }
        "number" => json!(field["value"].as_i64().unwrap_or(0) + random.random_range(1..3)),
        "flag" => json!(field["value"] != true),
        "choice" => items(&field["options"]).choose(random)?["value"].clone(),
        "prose" if string(&field["text"]).len() < 70 => json!("a # b = 'c'"),
        _ => return None,
    };
    let is_plain = !field["value"].is_object() && !field["value"].is_array();
    let back = if is_written {
        op("set", path, &field["value"])
    } else {
        op("remove", path, &Value::Null)
    };
    is_plain.then(|| [op("set", path, &value), back])
}

fn comments(text: &str) -> Vec<&str> {
    let tokens = toml_parser::Source::new(text).lex();
    let comments = tokens.filter(|token| token.kind() == toml_parser::lexer::TokenKind::Comment);
    comments.map(|token| &text[token.span().start()..token.span().end()]).sorted().dedup().collect()
}

/// Each value with its path, in the order of the tables.
fn leaves(path: String, value: &toml::Value) -> Vec<(String, toml::Value)> {
    match value.as_table() {
        Some(table) => table
            .iter()
            .flat_map(|(key, inner)| leaves(format!("{path}/{}", key.to_lowercase()), inner))
            .collect(),
        None => vec![(path, value.clone())],
    }
}

/// Only the key of `edit` differs, and only where a person would look for it.
#[track_caller]
fn assert_local(old: &str, new: &str, edit: &Value) {
    assert_eq!(comments(old), comments(new), "{edit}\n{new}");
    let names = items(&edit["path"]).iter().map_while(Value::as_str);
    let key = if edit["op"] == "duplicate" {
        "/twin".to_owned()
    } else {
        format!("/{}", names.take(3).join("/").to_lowercase())
    };
    let others = |text: &str| {
        let mut all = leaves(String::new(), &toml::Value::Table(text.parse().unwrap()));
        all.retain(|(path, _)| !path.replace('.', "/").contains(&key.replace('.', "/")));
        all
    };
    assert_eq!(others(old), others(new), "{edit}\n{new}");
    if edit["op"] != "move" {
        let [old_lines, new_lines] = [old, new].map(|text| text.lines().collect_vec());
        let same = |(old, new): &(&&str, &&str)| old == new;
        let first = old_lines.iter().zip(&new_lines).take_while(same).count();
        let last = old_lines.iter().rev().zip(new_lines.iter().rev()).take_while(same).count();
        let changed = old_lines.len().saturating_sub(first + last);
        assert!(changed <= 1, "{edit} changed {changed} lines of\n{old}\nto\n{new}");
    }
}

#[test]
fn edits_touch_only_their_keys_and_their_reverses_restore_every_byte() {
    let (studio, mut random, mut made) = (Studio::start(), Xoshiro256PlusPlus::seed_from_u64(7), 0);
    let built_in = [built_in("starter", false), built_in("shipped", false)].concat();
    for first in built_in.into_iter().chain(vec![ODD.to_owned(); 25]) {
        assert_eq!(studio.edited(&first, json!([])), first);
        let (mut text, mut steps) = (first, Vec::new());
        for _ in 0..6 {
            let mut fields = studio.fields(&text, &[]);
            let only_written: bool = random.random();
            fields.retain(|field| field["isWritten"] == true || !only_written);
            let mut tries =
                (0..50).filter_map(|_| edit(fields.choose(&mut random)?, &text, &mut random));
            let Some([forth, back]) = tries.next() else { break };
            let edited = studio.edited(&text, json!([forth]));
            assert_local(&text, &edited, &forth);
            steps.push((std::mem::replace(&mut text, edited), back));
        }
        made += steps.len();
        for (before, back) in steps.into_iter().rev() {
            text = studio.edited(&text, json!([back]));
            assert!(text == before, "{back} gave\n{text}\nand not\n{before}");
        }
    }
    assert!(made > 300, "{made}");
}

#[test]
fn the_axes_keep_their_order_and_a_new_one_comes_last() {
    let studio = Studio::start();
    let edits = json!([
        { "op": "set", "path": ["party", "hero", "hp"], "value": 8 },
        { "op": "sweep", "path": ["foes", "thug", "count"], "typed": "1..3" },
        { "op": "sweep", "path": ["party", "hero", "hp"], "value": [4, 5] },
    ]);
    let mut replies = studio.begin(super::answer(), "fight.toml", &studio.edited(ODD, edits));
    let axes = replies.next().unwrap();
    let paths = items(&axes["axes"]).iter().map(|axis| string(&axis["path"])).collect_vec();
    assert_eq!(
        paths,
        ["foes.thug.count", "party.hero.armour", "foes.thug.defense", "party.hero.hp"]
    );
}

//! Previews, final answers, the other tools, and downloads.

use serde_json::{Value, json};

use super::{FIGHT, Studio, items, string};
use crate::support::{assert_mentions, run};

const CLAIMED: &str =
    "[sweep]\nfoes.thug.count = '2..3'\n[[claim]]\nsays = 'Hard'\nexpect = 'win < 99%'";

fn blocks<'a>(screen: &'a Value, sort: &str) -> Vec<&'a Value> {
    items(&screen["blocks"]).iter().filter(|own| own["type"] == sort).collect()
}

fn download(studio: &Studio, screen: &Value, block: &Value, format: &str) -> Vec<u8> {
    let response =
        studio.get(&format!("export/{}/{}/{format}", screen["id"], block["export"]["place"]));
    assert_eq!(response.status, 200, "{format}");
    response.bytes()
}

fn tool(studio: &Studio, tool: Value, text: &str) -> Value {
    studio.ask(json!({ "tool": { "tool": tool, "place": {} } }), "fight.toml", text)
}

#[test]
fn previews_sharpen_and_verdicts_wait_for_the_end() {
    let studio = Studio::start();
    let events = studio.begin(json!({ "answer": {} }), "fight.toml", &format!("{FIGHT}{CLAIMED}"));
    let screens: Vec<_> = events.filter(|own| own["event"] == "screen").collect();
    let each = |own: &Value| (own["trials"].as_u64(), blocks(own, "claim").len());
    assert_eq!(
        Vec::from_iter(screens.iter().map(each)),
        [(Some(2048), 0), (Some(32_768), 0), (None, 1)]
    );
}

#[test]
fn the_final_answer_is_that_of_run_in_every_format() {
    let studio = Studio::start();
    let text = format!(
        "{FIGHT}{CLAIMED}\n[[table]]\nname = 'odds'\nmetric = 'win'\n[[chart]]\nname = 'odds'\nmetric = 'win'"
    );
    studio.scratch.write("fight.toml", &text);
    studio.scratch.succeed(&["run", "fight.toml", "--formats", "csv,md,bbcode,txt"]);
    let screen = studio.answer(&text);
    let (table, chart) = (blocks(&screen, "table")[0], blocks(&screen, "chart")[0]);
    for format in ["csv", "md", "bbcode", "txt"] {
        let file = String::from_utf8(download(&studio, &screen, table, format)).unwrap();
        assert_eq!(file, studio.scratch.read(&format!("reports/fight/tables/odds.{format}")));
    }
    for (block, format, start) in
        [(table, "xlsx", &b"PK"[..]), (chart, "png", b"\x89PNG"), (chart, "svg", b"<")]
    {
        assert!(download(&studio, &screen, block, format).starts_with(start), "{format}");
    }
}

#[test]
fn a_later_answer_is_set_against_a_pinned_one_even_after_a_restart() {
    let pinned = Studio::start().answer(FIGHT)["resolved"].clone();
    let tougher = FIGHT.replace("hp = 6", "hp = 9");
    let screen =
        Studio::start().ask(json!({ "answer": { "pinned": pinned } }), "fight.toml", &tougher);
    let gain = 100.0 * (run(&tougher).value("win") - run(FIGHT).value("win"));
    assert_mentions(&screen["blocks"][0]["rows"].to_string(), &[&format!("+{gain:.0}")]);
}

#[test]
fn what_tune_and_smart_tactics_offer_does_what_they_found() {
    let studio = Studio::start();
    let text = FIGHT.replace("200000", "20000");
    let tuned = tool(
        &studio,
        json!({ "tune": { "vary": ["foes.thug.count=1..5"], "goal": "win = 5%" } }),
        &text,
    );
    let edits = blocks(&tuned, "table")[0]["offers"][0]["edits"].clone();
    assert_eq!(studio.edited(&text, edits), text.replace("count = 3", "count = 4"));

    let found = tool(&studio, json!({ "smart": { "lists": ["foes.thug.tactics"] } }), &text);
    let applied = studio.edited(&text, blocks(&found, "offer")[0]["offer"]["edits"].clone());
    assert!(!applied.contains("smart"), "{applied}");
    assert_eq!(run(&applied).metric("win"), run(&format!("{text}tactics = 'smart'")).metric("win"));
}

#[test]
fn a_trial_is_the_one_that_trace_tells() {
    let studio = Studio::start();
    let screen = tool(&studio, json!({ "trial": { "trial": 7 } }), FIGHT);
    let lines: Vec<_> = items(&blocks(&screen, "story")[0]["lines"]).iter().map(string).collect();
    assert!(lines.len() > 5);
    assert_mentions(
        &studio.scratch.succeed(&["trace", "in/fight.toml", "--trial", "7"]),
        &[&lines.join("\n")],
    );
}

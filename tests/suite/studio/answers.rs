//! Previews, final answers, and the other tools.

use serde_json::{Value, json};

use super::server::Server;
use super::{Asked, FIGHT, Listener, Studio, blocks, items, string};
use crate::support::{Scratch, assert_mentions, run};

const CLAIMED: &str =
    "[sweep]\nfoes.thug.count = '2..3'\n[[claim]]\nsays = 'Hard'\nexpect = 'win < 99%'";

#[test]
fn previews_sharpen_and_verdicts_wait_for_the_end() {
    let studio = Studio::start();
    let events = studio.begin(json!({ "answer": {} }), "fight.toml", &format!("{FIGHT}{CLAIMED}"));
    let screens: Vec<_> = events.filter(|reply| reply["event"] == "screen").collect();
    let each = |reply: &Value| (reply["trials"].as_u64(), blocks(reply, "claim").len());
    assert_eq!(
        Vec::from_iter(screens.iter().map(each)),
        [(Some(2048), 0), (Some(32_768), 0), (None, 1)]
    );
}

#[test]
fn a_later_answer_is_set_against_a_pinned_one_even_after_a_restart() {
    let pinned = Studio::start().answer(FIGHT)["resolved"].clone();
    let tougher = FIGHT.replace("hp = 6", "hp = 9");
    let screen =
        Studio::start().ask(json!({ "answer": { "pinned": pinned } }), "fight.toml", &tougher);
    let gain = 100.0 * (run(&tougher).value("win") - run(FIGHT).value("win"));
    let [moved, settings] = [0, 1].map(|at| &screen["blocks"][at]["rows"][0]);
    assert!((moved[2]["value"].as_f64().unwrap() - gain).abs() < 1.0, "{moved}");
    assert_eq!(
        Vec::from_iter(items(settings).iter().map(|cell| &cell["text"])),
        ["HP (hero)", "6", "9"]
    );
}

#[test]
fn what_tune_and_smart_tactics_offer_does_what_they_found() {
    let studio = Studio::start();
    let text = FIGHT.replace("200000", "20000");
    let tuned = studio
        .tool(json!({ "tune": { "vary": ["foes.thug.count=1..5"], "goal": "win = 5%" } }), &text);
    let edits = blocks(&tuned, "table")[0]["offers"][0]["edits"].clone();
    assert_eq!(studio.edited(&text, edits), text.replace("count = 3", "count = 4"));

    let found = studio.tool(json!({ "smart": { "lists": ["foes.thug.tactics"] } }), &text);
    let applied = studio.edited(&text, blocks(&found, "offer")[0]["offer"]["edits"].clone());
    assert!(!applied.contains("smart"), "{applied}");
    assert_eq!(run(&applied).metric("win"), run(&format!("{text}tactics = 'smart'")).metric("win"));
}

#[test]
fn a_trial_is_the_one_that_trace_tells() {
    let studio = Studio::start();
    let screen = studio.tool(json!({ "trial": { "trial": 7 } }), FIGHT);
    let lines: Vec<_> = items(&blocks(&screen, "story")[0]["lines"]).iter().map(string).collect();
    assert!(lines.len() > 5);
    assert_mentions(
        &Scratch::with("fight.toml", FIGHT).succeed(&["trace", "fight.toml", "--trial", "7"]),
        &[&lines.join("\n")],
    );
}

#[test]
fn a_quick_exact_answer_has_previews_only_where_the_host_has_no_timer() {
    let screens = |host: &dyn Asked| {
        let replies = host.begin(json!({ "answer": {} }), "x.toml", "kind = 'roll'\nroll = 'd6'");
        replies.filter(|reply| reply["event"] == "screen").count()
    };
    assert_eq!(screens(&Studio::start()), 3);
    // A busy machine can miss the moment.
    assert!((0..20).any(|_| screens(&Server::start()) == 1));
}

#[test]
fn a_cancelled_request_shows_nothing() {
    let listener = Listener::default();
    listener.cancel.request();
    let request = json!({ "task": { "answer": {} }, "text": FIGHT });
    let replies = Studio::start().hear(request, listener);
    assert_eq!(Vec::from_iter(replies.iter().map(|reply| &reply["event"])), ["problems"]);
}

#[test]
fn the_page_gets_its_russian_from_the_catalogue() {
    let catalogue = Studio::start().ask(json!({ "catalogue": {} }), "", "");
    assert_eq!(catalogue["russian"]["What are the odds?"], "Каковы шансы?");
}

//! Previews, final answers, and the other tools.

use serde_json::{Value, json};

use super::server::Server;
use super::{Asked, FIGHT, Listener, Studio, answer, blocks, items, string};
use crate::support::{Scratch, assert_mentions, claims_column, run};

const CLAIMED: &str =
    "[sweep]\nfoes.thug.count = '2..3'\n[[claim]]\nsays = 'Hard'\nexpect = 'win < 99%'";

#[test]
fn previews_sharpen_and_verdicts_wait_for_the_end() {
    let studio = Studio::start();
    let events = studio.begin(answer(), "fight.toml", &format!("{FIGHT}{CLAIMED}"));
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
        Studio::start().study(json!({ "compare": { "name": "Pin", "pinned": pinned } }), &tougher);
    let gain = 100.0 * (run(&tougher).value("win") - run(FIGHT).value("win"));
    let [moved, settings] = [1, 0].map(|at| &blocks(&screen, "table")[at]["rows"][0]);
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
    let tuned = studio.study(
        json!({ "tune": { "place": {}, "vary": ["foes.thug.count=1..5"], "goal": "win = 5%" } }),
        &text,
    );
    let edits = blocks(&tuned, "table")[0]["offers"][0]["edits"].clone();
    assert_eq!(studio.edited(&text, edits), text.replace("count = 3", "count = 4"));

    let found =
        studio.study(json!({ "smart": { "place": {}, "lists": ["foes.thug.tactics"] } }), &text);
    let applied = studio.edited(&text, blocks(&found, "offer")[0]["offer"]["edits"].clone());
    assert!(!applied.contains("smart"), "{applied}");
    assert_eq!(run(&applied).metric("win"), run(&format!("{text}tactics = 'smart'")).metric("win"));
}

#[test]
fn an_offer_for_a_swept_key_leaves_a_spec_that_runs_and_gives_its_number() {
    let studio = Studio::start();
    let text = format!(
        "{FIGHT}{CLAIMED}\nwhere = 'foes.thug.count == 2'\n[[chart]]\nx = 'foes.thug.count'\n"
    );
    let tune =
        json!({ "tune": { "place": {}, "vary": ["foes.thug.count=1..5"], "goal": "win = 5%" } });
    let edits = blocks(&studio.study(tune, &text), "table")[0]["offers"][0]["edits"].clone();
    let preview = studio.ask(json!({ "preview": { "edits": edits } }), "fight.toml", &text);
    assert_eq!(preview["problems"], json!([]));
    assert_eq!(
        [&preview["changes"][0]["new"], &preview["changes"][0]["wasSwept"]],
        [&json!("4"), &json!(true)]
    );
    assert_eq!(preview["text"], format!("{text}\n[set]\nfoes.thug.count = 4\n"));
    let promised = run(&FIGHT.replace("count = 3", "count = 4")).metric("win");
    assert_eq!(run(&string(&preview["text"])).metric("win"), promised);

    let applied = string(&preview["text"]);
    let count =
        studio.fields(&applied, &[]).into_iter().find(|it| it["id"] == "foes.thug.count").unwrap();
    assert_eq!([&count["value"], &count["axis"]], [&json!(4), &Value::Null]);
    let sweep = json!([{ "op": "sweep", "path": count["path"], "value": count["sweep"] }]);
    assert_eq!(studio.edited(&applied, sweep), text);
}

#[test]
fn a_fight_that_rate_suggests_goes_to_a_copy() {
    let studio = Studio::start();
    let text =
        format!("{}{CLAIMED}\n[presets.rat]\npreset = 'casual'", FIGHT.replace("200000", "5000"));
    let rated = studio.study(json!({ "rate": {} }), &text);
    let offer = blocks(&rated, "table")
        .into_iter()
        .find_map(|table| items(&table["offers"]).first())
        .unwrap();
    assert_eq!(offer["isForACopy"], true);
    let copy = studio.edited(&text, offer["edits"].clone());
    assert!(!copy.contains("thug") && run(&copy).value("win") > 0.0, "{copy}");
}

#[test]
fn rolls_stand_side_by_side_and_a_slip_is_marked_in_its_own() {
    let studio = Studio::start();
    let roll = |formulas: Value| json!({ "study": { "study": { "roll": { "formulas": formulas, "dialect": "strict" } } } });
    let screen = studio.ask(roll(json!(["2d6", "d12"])), "", "");
    let means = items(&blocks(&screen, "table")[0]["rows"])
        .iter()
        .map(|row| row[1]["value"].as_f64().unwrap());
    assert!(means.zip([7.0, 6.5]).all(|(mean, truth)| (mean - truth).abs() < 1e-9));
    let problem = studio.problem(roll(json!(["2d6", "2к6 + luck"])), "", "");
    assert_eq!([&problem["file"], &problem["columns"]], [&json!("2"), &json!([6, 10])]);
    assert!(!problem.to_string().contains("--"), "{problem}");
}

#[test]
fn a_hint_names_no_flag_and_a_metric_may_go_by_its_russian_heading() {
    let studio = Studio::start();
    let rate = json!({ "study": { "study": { "rate": {} } } });
    assert_eq!(
        studio.problem(rate, "fight.toml", FIGHT)["hints"],
        json!(["add some under Monsters"])
    );
    let claimed = run(&format!(
        "{FIGHT}[[claim]]\nexpect = 'Победа < 10%'\n[[claim]]\nexpect = 'победа < 50%'"
    ));
    assert_eq!(claims_column(&claimed, "verdict"), ["fails", "holds"]);
}

#[test]
fn a_trial_is_the_one_that_trace_tells() {
    let studio = Studio::start();
    let screen = studio.study(json!({ "trial": { "place": {}, "trial": 7 } }), FIGHT);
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
        let replies = host.begin(answer(), "x.toml", "kind = 'roll'\nroll = 'd6'");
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
    let request = json!({ "task": answer(), "texts": { "": FIGHT } });
    let replies = Studio::start().hear(request, listener);
    assert_eq!(Vec::from_iter(replies.iter().map(|reply| &reply["event"])), ["problems"]);
}

#[test]
fn the_page_gets_its_russian_from_the_catalogue() {
    let catalogue = Studio::start().ask(json!({ "catalogue": {} }), "", "");
    assert_eq!(catalogue["russian"]["What are the odds?"], "Каковы шансы?");
}

//! Every command works on the user's rules.

use super::spec;
use crate::support::{Scratch, assert_mentions, reported, shipped};

const SPIDER: &str = "trials = 4000
stats.bite = 0
tracks.poison = { most = 3, fades = true }
actions.attack.do = 'if d6 + bite >= 4: target.hp -= 2'
abilities.venom = { on = 'hit', uses = 2, do = 'target.poison = d3' }
abilities.poisoned = { everyone = true, on = 'turn-start', when = 'poison > 0', do = 'hp -= 1' }
party.hero.hp = 8
foes.spider = { hp = 6, bite = 1, abilities = 'venom' }";

#[test]
fn a_trace_names_the_ability_that_fired_and_shows_its_dice() {
    let story =
        Scratch::with("x.toml", spec(SPIDER)).succeed(&["trace", "x.toml", "--where", "loss"]);
    let mut lines = story.lines().skip_while(|line| *line != "  spider: venom → hero").skip(1);
    let face = lines.next().expect(&story).strip_prefix("    d3: ").expect(&story);
    assert_eq!(lines.next().unwrap(), format!("    hero: poison goes from 0 to {face}"));
    assert_mentions(
        &story,
        &["  hero: poisoned\n    hero takes 1: ", "Nobody of the party is left"],
    );
}

#[test]
fn a_report_lists_the_rules_in_either_language() {
    for (language, rules) in [
        (
            "en",
            [
                "**Poison.** A track from 0 to 3",
                "**Venom (spider).** When it hits, 2× in a fight: target.poison becomes 1d3.",
            ],
        ),
        (
            "ru",
            [
                "**Яд.** Счётчик от 0 до 3",
                "**Отравление.** В начале своего хода, если poison больше 0: hp — отнять: 1.",
            ],
        ),
    ] {
        let (scratch, _) = reported(&spec(&format!("language = '{language}' | {SPIDER}")), "md");
        assert_mentions(&scratch.read("reports/x/report.md"), &rules);
    }
}

#[test]
fn tune_and_weigh_reach_the_users_stats_and_rules() {
    let scratch = Scratch::with("x.toml", spec(&format!("engine = 'exact' | {SPIDER}")));
    let weighed = scratch.succeed(&["weigh", "x.toml", "--formats", "csv"]);
    assert_mentions(
        &weighed,
        &["foes.spider.bite", "party.hero.hp", "abilities.poisoned.everyone"],
    );
    let flags = ["--vary", "abilities.venom.uses=0..3", "--goal", "win=100%", "--formats", "csv"];
    let tuned = scratch.oddsmith(&[&["tune", "x.toml"], &flags[..]].concat());
    assert_mentions(&tuned.out, &["abilities.venom.uses"]);
}

#[test]
fn the_manuals_examples_run_without_a_warning() {
    let pages = ["docs/reference/own-rules.md", "docs/reference/steps.md"];
    let page = pages.map(|page| std::fs::read_to_string(shipped(page)).unwrap()).concat();
    let examples: Vec<_> =
        page.split("```toml").skip(1).filter_map(|block| block.split("```").next()).collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        let ran = crate::support::run(&format!("trials = 2000{example}"));
        assert!(ran.0.warnings().is_empty() && ran.value("win") > 0.0, "{:?}", ran.0.warnings());
    }
}

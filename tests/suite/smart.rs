//! Smart tactics. With fewer trials the search is shorter, which keeps these quick.

use oddsmith::{Engine, Options};

use crate::small_fights::small_fight;
use crate::support::{
    Ran, Scratch, assert_mentions, assert_near, claims_column, error, reported, run, run_with,
    shipped,
};

const THUGS: &str = "kind = 'encounter'
party.hero = { preset = 'starting', weapon = 'knife' }
foes.thug = { preset = 'dangerous', weapon = 'knife', count = 3 }";

/// No dice, and the party goes first. The knight wins only by drinking at 4 HP or less, but not
/// at once, since the potion can't take it past 10.
const POTION: &str = "kind = 'fight'\ntrials = 1000\nmax_rounds = 20
actions.attack.do = 'target.hp -= 3'
actions.potion = { aims = 'self', uses = 1, do = 'hp += 9' }
party.knight = { hp = 10, tactics = 'smart' }
foes.orc = { hp = 15 }";

const SQUAD: &str = "kind = 'mission'\ntrials = 2000\nturns = 6
squad.men = { count = 2, tactics = 'smart', choices = ['single', 'wait'] }
enemies.infantry.count = 20";

/// Keys are parted by ` | `.
fn thugs(trials: u64, keys: &str) -> String {
    format!("trials = {trials}\n{THUGS}\n[set]\n{}\n", keys.replace(" | ", "\n"))
}

fn lists(ran: &Ran) -> &str {
    ran.0.tactics().expect("someone is smart")
}

#[test]
fn it_closes_most_of_the_gap_to_best_play_and_never_passes_it() {
    let exact = |spec: &str| run_with(spec, Options::new().engine(Engine::Exact)).value("win");
    let mut shares = Vec::new();
    for seed in 0..8 {
        let [plain, best] = [None, Some("best")].map(|tactics| exact(&small_fight(seed, tactics)));
        let smart = exact(&small_fight(seed, Some("smart")));
        assert!(smart <= best + 1e-9 && smart >= plain - 0.003, "{seed}: {plain} {smart} {best}");
        shares.extend((best - plain >= 0.01).then(|| (smart - plain) / (best - plain)));
    }
    let mean = shares.iter().sum::<f64>() / shares.len() as f64;
    assert!(shares.len() >= 5 && mean >= 0.85, "{shares:?}");
}

#[test]
fn it_does_as_well_as_the_lists_that_were_written_for_three_knives() {
    let keys = "foes.thug.hp = 4 | foes.thug.defense = 1 | foes.thug.violence = 4
        party.hero.tactics = 'smart' | party.hero.choices = ['attack', 'all-out', 'evasive', 'dodge']";
    let win = run_with(&thugs(30_000, keys), Options::new().engine(Engine::Exact)).value("win");
    assert!((win - 0.134) / (0.430 - 0.134) >= 0.85 && win <= 0.4305, "{win}");
}

#[test]
fn three_heroes_beat_the_boss_more_often_than_by_any_plan_that_was_written() {
    let spec = std::fs::read_to_string(shipped("benches/specs/smart/boss.toml")).unwrap();
    let win = run_with(&spec, Options::new().trials(5000)).metric("win");
    assert!(win.low > 0.66, "{win:?}");
}

#[test]
fn smart_thugs_hold_a_plain_hero_to_one_fight_in_twenty() {
    let found = run(&thugs(20_000, "foes.thug.tactics = 'smart'"));
    let win = run(&format!("trials = 4e6\n{THUGS}\n{}", lists(&found))).metric("win");
    assert!(win.high <= 0.05, "{win:?}");
}

#[test]
fn it_finds_when_to_take_an_action_of_the_users_and_keeps_the_shortest_list() {
    assert_eq!(run(&POTION.replace("'smart'", "'attack'")).value("win"), 0.0);
    let ran = run(POTION);
    assert_eq!(ran.value("win"), 1.0);
    assert_eq!(lists(&ran).matches("do = ").count(), 1, "{}", lists(&ran));
    assert_mentions(lists(&ran), &["do = \"potion\", when = ", "\"attack\"]"]);

    // Where nothing matters, there is nothing to remember.
    let ran = run(&POTION.replace("hp = 15", "hp = 3"));
    assert!(lists(&ran).ends_with("party.knight.tactics = [\"attack\"]\n"), "{}", lists(&ran));
}

#[test]
fn an_action_that_is_not_for_everyone_needs_choices_or_a_preset_that_names_it() {
    let rare = POTION.replace("uses = 1,", "uses = 1, everyone = false,");
    let with = |keys: &str| run(&format!("{rare}\n{keys}")).value("win");
    assert_eq!(with(""), 0.0);
    assert_eq!(with("set.party.knight.choices = ['attack', 'potion']"), 1.0);
    assert_eq!(
        with("set.party.knight.preset = 'p'\npresets.p.tactics = ['potion', 'attack']"),
        1.0
    );

    let smite =
        "party.hero.tactics = 'smart' | actions.smite = { aims = 'foes', do = 'target.hp -= 9' }";
    assert_mentions(lists(&run(&thugs(500, smite))), &["\"smite\""]);
}

#[test]
fn a_presets_list_stays_if_the_search_cannot_match_it() {
    // No condition that the search has can pick out the one round in which the trap works.
    let spec = "kind = 'fight'\ntrials = 500\nmax_rounds = 40
        actions.attack.do = 'if round == 30: hp -= 9'
        actions.trap = { everyone = false, do = ['if round == 19: target.hp -= 9', 'if round != 19: hp -= 9'] }
        presets.p.tactics = [{ do = 'trap', when = 'round == 19' }, 'attack']
        party.a = { hp = 1, preset = 'p', tactics = 'smart' }
        foes.b = { hp = 1, tactics = 'wait' }";
    let ran = run(spec);
    assert_eq!(ran.value("win"), 1.0);
    assert_mentions(lists(&ran), &["round == 19"]);
}

#[test]
fn choices_and_written_habits_limit_it() {
    let keys = "party.hero.tactics = 'smart' | party.hero.choices = ['evasive', 'dodge']
        party.hero.spend = 'never' | party.hero.target = 'random'";
    let ran = run(&thugs(2000, keys));
    assert_eq!(ran.value("used.hero.attack"), 0.0);
    for word in ["attack", "disarm", "willpower"] {
        assert!(!lists(&ran).contains(word), "{}", lists(&ran));
    }
    assert_mentions(lists(&ran), &["hero.spend = \"never\"", "hero.target = \"random\""]);
    assert!(ran.0.warnings().is_empty(), "{:?}", ran.0.warnings());
}

#[test]
fn the_pasted_lists_give_the_very_numbers_that_were_published() {
    let base = "kind = 'encounter'\ntrials = 12000
        foes.'big. thug' = { preset = 'dangerous', weapon = 'knife', count = 2 }
        [party.'герой']\npreset = 'starting'\ntactics = 'smart'\nspend = 'any'
        choices = ['attack', 'disarm']\n";
    let found = run(base);
    let pasted = run(&format!("{base}{}", lists(&found)));
    assert!(pasted.0.tactics().is_none());
    assert_eq!(pasted.0.summary().unwrap(), found.0.summary().unwrap());

    let swept = "[sweep]\nparty.'герой'.hp = [5, 6]\n[variants.a]\nparty.'герой'.weapon = 'club'";
    let found = run(&format!("{base}{swept}"));
    let pasted = run(&format!("{base}{}", lists(&found)));
    for cell in 0..2 {
        assert_eq!(pasted.0.metric(cell, "win"), found.0.metric(cell, "win"));
    }
}

#[test]
fn the_pasted_lists_take_the_place_of_set_and_keep_the_variants_that_claims_name() {
    let base = POTION.replace(", tactics = 'smart'", "").replace("1000", "12000")
        + "\n[[claim]]\nsays = 'It loses'\nwhere = \"variant == 'plain'\"\nexpect = 'win < 0.1'\n";
    let variants = "[variants.plain]\n[variants.wise]\nparty.knight.tactics = 'smart'\n";
    let found = run(&format!("{base}{variants}[set]\nmax_rounds = 9\nfoes.orc.hp = 14"));
    let pasted = run(&format!("{base}{}", lists(&found)));
    assert_eq!(pasted.0.summary().unwrap(), found.0.summary().unwrap());
    assert_eq!(claims_column(&pasted, "verdict"), ["holds"]);
    assert_mentions(lists(&found), &["[set]\nmax_rounds = 9"]);

    let set = "[set]\nvariant = 'plain'\nparty.knight.tactics = 'smart'\nfoes.orc.hp = 12";
    let found = run(&format!("{base}{variants}{set}"));
    let pasted = run(&format!("{base}{variants}{}", lists(&found)));
    assert!(pasted.0.tactics().is_none());
    assert_eq!(pasted.0.summary().unwrap(), found.0.summary().unwrap());
}

#[test]
fn a_report_repeats_on_any_threads_and_a_cell_does_not_depend_on_its_sweep() {
    let keys = "party.hero.tactics = 'smart' | foes.thug.tactics = 'smart'
        party.hero.choices = ['attack', 'evasive'] | foes.thug.choices = ['attack', 'all-out']";
    let scratch = Scratch::with("x.toml", thugs(400, keys) + "[sweep]\nparty.hero.hp = [5, 6]");
    let files = |flags: &[&str]| {
        scratch.succeed(&[&["run", "x.toml", "--formats", "csv,md"], flags].concat());
        ["summary.csv", "tactics.toml", "report.md"]
            .map(|file| scratch.read(&format!("reports/x/{file}")))
    };
    let one = files(&["--threads", "1"]);
    assert_eq!(one, files(&["--threads", "3", "--simd", "off"]));
    let alone = files(&["--set", "party.hero.hp=6"]);
    let win = alone[0].lines().find(|line| line.starts_with("win,")).unwrap();
    assert_mentions(&one[0], &[&format!("\n6,{win}")]);
    assert_mentions(
        &one[2],
        &["Both smart", "Party could gain", "Smart tactics: thug", "worst case"],
    );
}

/// The party shows a hand for the round, and then the foe does. Whoever answers the other wins,
/// so best replies go round. Only `hedge` is safe, and it is no best reply to anything.
#[test]
fn with_both_sides_smart_the_party_takes_its_best_worst_case() {
    let hands = ["rock", "paper", "scissors", "hedge"].iter().zip(1..);
    let actions: String =
        hands.map(|(name, at)| format!("actions.{name}.do = 'hand = {at}'\n")).collect();
    let spec = format!(
        "kind = 'fight'\ntrials = 20000\nmax_rounds = 1\ntracks.hand.most = 4\n{actions}
        [abilities.showdown]\non = 'round-end'\naims = 'foe'
        do = ['let beats = hand == target.hand + 1 or hand == target.hand - 2',
              'let odds = if hand == 4 then 4 else if beats then 9 else if hand == target.hand then 5 else 1',
              'if d10 <= odds: target.hp -= 1']
        [party.a]\nhp = 1\nabilities = 'showdown'\ntactics = 'smart'
        choices = ['rock', 'paper', 'scissors', 'hedge']
        [foes.b]\nhp = 1\ntactics = 'smart'\nchoices = ['rock', 'paper', 'scissors']"
    );
    let ran = run(&spec);
    assert_mentions(lists(&ran), &["party.a.tactics = [\"hedge\"]"]);
    assert_near(ran.metric("win"), 0.4);

    // Plain hands tie, either side alone wins or loses nine in ten, and switching gains 50 points.
    let page = reported(&spec, "md").0.read("reports/x/tables/policy.md");
    let row = page.lines().find(|line| line.contains('%')).unwrap();
    let number = |cell: &str| cell.trim().split(['%', ' ']).next()?.parse::<f64>().ok();
    let numbers: Vec<f64> = row.split('|').filter_map(number).collect();
    assert_eq!(numbers.len(), 5, "{row}");
    for (found, truth) in numbers.into_iter().zip([50.0, 90.0, 10.0, 40.0, 50.0]) {
        assert!((found - truth).abs() <= 1.5, "{row}");
    }
    assert_mentions(row, &["none found"]);
}

#[test]
fn a_report_says_what_each_entry_is_worth_in_both_languages() {
    let (scratch, printed) = reported(POTION, "md,html");
    for text in
        [printed, scratch.read("reports/x/report.md"), scratch.read("reports/x/report.html")]
    {
        assert_mentions(
            &text,
            &["Smart tactics: knight", "potion", "+100.0", "otherwise", "better ones may exist"],
        );
    }
    assert_mentions(&scratch.read("reports/x/tactics.toml"), &["[set]\nparty.knight.tactics = ["]);

    let russian = format!("language = 'ru'\n{}", thugs(1000, "party.hero.tactics = 'smart'"));
    let text = reported(&russian, "md").0.read("reports/x/tables/policy.md");
    assert_mentions(&text, &["Умная тактика: герой", "Сила воли — на Защиту"]);
    let text = text.replace("Violence", "").replace("thug", "");
    assert!(!text.contains(|letter: char| letter.is_ascii_alphabetic()), "{text}");
}

#[test]
fn caution_is_named_as_the_tactic_that_dominates_a_mission() {
    let (scratch, printed) = reported(SQUAD, "md");
    assert_mentions(&printed, &["One tactic dominates for the squad: “caution"]);
    assert_mentions(&scratch.read("reports/x/tactics.toml"), &["squad.men.caution = "]);
    let (scratch, printed) = reported(&format!("{SQUAD}\nset.squad.men.risk = 0"), "md");
    assert!(!scratch.read("reports/x/tactics.toml").contains("men.caution"), "{printed}");
    assert!(!reported(POTION, "md").1.contains("dominates"));
}

#[test]
fn foes_who_win_by_the_clock_are_said_to() {
    let spec = "kind = 'fight'\ntrials = 500\nactions.attack.do = 'target.hp -= 1'
        actions.mend = { aims = 'self', do = 'hp += 1' }
        party.a.hp = 9\nfoes.b = { hp = 2, tactics = 'smart' }";
    assert_mentions(&reported(spec, "csv").1, &["Time runs out in >99%", "stalling"]);
}

#[test]
fn best_plays_report_has_a_list_and_its_refusal_points_to_the_search() {
    let (scratch, printed) = reported(&POTION.replace("'smart'", "'best'"), "md");
    assert_mentions(&printed, &["A list to follow: knight", "keeps 100%"]);
    assert_mentions(&scratch.read("reports/x/report.md"), &["A list to follow", "How to play it"]);
    assert_mentions(&scratch.read("reports/x/tactics.toml"), &["potion"]);
    let crowd =
        thugs(1, "party.hero.tactics = 'best' | party.hero.count = 30 | foes.thug.count = 400");
    assert_mentions(&error(&crowd), &["tactics = \"smart\""]);
}

#[test]
fn claims_tune_and_trace_play_the_lists_and_weigh_refuses() {
    let claim =
        "[[claim]]\nsays = 'It drinks and wins'\nexpect = 'win > 0.9 and used.knight.potion > 0.5'";
    assert_eq!(claims_column(&run(&format!("{POTION}\n{claim}")), "verdict"), ["holds"]);

    // With the potion it lasts six blows, and lands five.
    let scratch = Scratch::with("x.toml", POTION);
    let tuned = scratch.succeed(&[
        "tune",
        "x.toml",
        "--vary",
        "foes.orc.hp=15,30",
        "--goal",
        "max win",
        "--trials",
        "1000",
    ]);
    let best = tuned.lines().find(|line| line.ends_with("best")).unwrap();
    assert!(best.trim_start().starts_with("15") && best.contains("99"), "{tuned}");
    let traced = scratch.succeed(&["trace", "x.toml"]);
    assert_mentions(&traced, &["Smart tactics:", "party.knight.tactics = [", "potion"]);
    assert_mentions(&scratch.refuse(&["weigh", "x.toml"]), &["can't be weighed", "tactics.toml"]);
    assert_mentions(&scratch.succeed(&["validate", "x.toml"]), &["valid"]);
    let many = ["tune", "x.toml", "--vary", "foes.orc.hp=1..6000", "--goal", "max win"];
    assert_mentions(&scratch.refuse(&many), &["searched anew", "5000"]);
}

#[test]
fn what_cannot_be_searched_is_refused() {
    for (keys, cause) in [
        ("party.hero.tactics = 'best' | foes.thug.tactics = 'smart'", "one fight with best play"),
        ("party.hero.tactics = 'smart' | party.hero.choices = []", "nothing to choose from"),
        ("party.hero.tactics = 'smart' | party.hero.choices = ['aim']", "needs a ranged weapon"),
        ("party.hero.tactics = 'smrat'", "smrat"),
        ("actions.smart.do = 'hp += 1'", "built-in"),
    ] {
        assert_mentions(&error(&thugs(10, keys)), &[cause]);
    }
    assert_mentions(&error(&SQUAD.replace("tactics = 'smart', ", "")), &["`choices` is for smart"]);
    assert_mentions(&error(&SQUAD.replace("'wait'", "'rally'")), &["needs a commander"]);
}

#[test]
fn acts_first_is_the_turn_order() {
    // Of two d10s with a tie settled by lot, the one with +2 is higher 68 times in 100.
    let keys = "max_rounds = 1 | foes.thug.count = 1 | foes.thug.tactics = 'wait' | party.hero.initiative = 2
        party.hero.tactics = [{ do = 'dodge', when = 'acts_first' }, 'wait']";
    for engine in [Engine::Exact, Engine::Sample] {
        let ran = run_with(&thugs(20_000, keys), Options::new().engine(engine));
        assert_near(ran.metric("used.hero.dodge"), 0.68);
    }
}

/// Only a condition that the search lacks finds the round in which the trap is safe. Once it is
/// set, a lunge wins nine times in ten, at a cost, and a cut wins half the time.
const TRAP: &str = "kind = 'fight'\ntrials = 4000\nmax_rounds = 21\ntracks.set.most = 1
    actions.cut.do = 'if set == 1 and round == 20 and d2 == 1: target.hp = 0'
    actions.lunge.do = ['if set == 1 and round == 20 and d10 > 1: target.hp = 0', 'if round == 20: hp -= 1']
    actions.trap.do = ['set = 1', 'if round != 19: hp = 0']
    results.hurt = 'hp.a < 2'
    party.a = { hp = 2, tactics = [{ do = 'trap', when = 'round == 19 or round == 99' }, 'cut'] }
    foes.b = { hp = 1, tactics = 'wait' }";

#[test]
fn the_list_that_smart_replaces_is_its_baseline_and_its_start() {
    let (body, list) = (
        TRAP.replace("hp = 2, tactics", "hp = 2 }\nset.party.a = { tactics"),
        "round == 19 or round == 99",
    );
    let variant = format!("{TRAP}\nvariants.wise.party.a.tactics = 'smart'");
    for (spec, flag) in
        [(TRAP, "party.a.tactics=smart"), (&body, "party.a.tactics=smart"), (&variant, "seed=1")]
    {
        let scratch = Scratch::with("x.toml", spec);
        scratch.succeed(&["run", "x.toml", "--formats=md", "--set", flag]);
        let (page, found) =
            (scratch.read("reports/x/tables/policy.md"), scratch.read("reports/x/tactics.toml"));
        let row = page.lines().find(|line| line.contains('%')).unwrap();
        let numbers: Vec<f64> =
            row.split('|').filter_map(|cell| cell.trim().split('%').next()?.parse().ok()).collect();
        assert!((numbers[0] - 50.0).abs() < 1.5 && (numbers[1] - 90.0).abs() < 2.0, "{page}");
        assert_mentions(&found, &[list, "lunge"]);
        assert_mentions(&page, &["What else the lists change", "| hurt |"]);

        scratch.succeed(&["run", "reports/x/run.json", "--formats=md"]);
        assert_eq!(scratch.read("reports/x/tables/policy.md"), page);
    }
    // A list that can't be bettered stays.
    let best =
        run(&format!("{}\nset.party.a.tactics = 'smart'", TRAP.replace("'cut']", "'lunge']")));
    assert_near(best.metric("win"), 0.9);
}

#[test]
fn one_order_for_all_is_published_if_nothing_beats_it() {
    let spec = |keys: &str| {
        format!(
            "kind = 'mission'\ntrials = 2000\nrules.reinforcements = false
            squad.sergeant = {{ preset = 'commander', {keys} }}\nsquad.riflemen = {{ count = 3, {keys} }}
            squad.grenadier = {{ preset = 'grenadier', {keys} }}\nsquad.medic = {{ preset = 'medic', {keys} }}
            enemies.infantry.count = 8
            wave = [{{ turn = 3, arrive.infantry = 30 }}, {{ turn = 8, arrive.heavy = 3 }}]"
        )
    };
    let (scratch, printed) = reported(&spec("tactics = 'smart'"), "csv");
    let win = |spec: String| run_with(&spec, Options::new().trials(50_000)).value("win");
    let found =
        win(format!("{}\n{}", spec("tactics = 'wait'"), scratch.read("reports/x/tactics.toml")));
    assert!(found > win(spec("tactics = 'single', caution = 5")) - 0.001, "{printed}");
    assert!(!printed.contains(" −"), "{printed}");
}

#[test]
fn a_reply_is_found_that_needs_two_entries_under_one_condition() {
    let spec = "kind = 'encounter'\ntrials = 100000
        [party.hero]\npreset = 'starting'\nweapon = 'knife'\narmour = 1
        tactics = [{ do = 'disarm', when = 'hp <= 5', among = 'target.armed', target = 'deadliest' }, 'attack']
        [foes.thug]\npreset = 'dangerous'\ncount = 3\nweapon = 'pistol'\ntactics = 'smart'";
    // Those who disarm or go all-out once they have lost their guns hold it to 7.8%.
    let ran = run(spec);
    assert!(ran.value("win") < 0.085, "{}", lists(&ran));
}

#[test]
fn the_terminal_has_the_lists_of_a_few_cases_and_says_where_the_rest_are() {
    let swept = |values| reported(&format!("{POTION}\nsweep.foes.orc.hp = {values}"), "csv").1;
    assert_eq!(swept("[14, 15]").matches("Smart tactics: knight").count(), 2);
    assert_mentions(&swept("'10..15'"), &["tactics.toml, in the report's folder"]);
}

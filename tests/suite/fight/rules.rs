//! Each rule of a fight, in a case that can be worked out on paper.

use oddsmith::Options;

use super::{assert_gives, solve, spec};
use crate::support::{assert_near, run, run_with};

/// Everyone hits for 1. The hero has 9 HP and goes first, and the orc has 3.
const PLAIN: &str = "actions.jab.do = 'target.hp -= 1' | party.hero.hp = 9 | foes.orc.hp = 3";

#[track_caller]
fn plain(keys: &str, truths: &[(&str, f64)]) {
    assert_gives(&spec(&format!("{PLAIN} | {keys}")), 1e-9, truths);
}

/// An ability for each event, which adds its digit to the end of the hero's `log`.
fn logged(events: &[&str]) -> String {
    let entry = |(digit, event): (usize, &&str)| {
        format!("abilities.a{digit} = {{ on = '{event}', do = 'log = log * 10 + {digit}' }}\n")
    };
    let names: Vec<String> = (1..=events.len()).rev().map(|digit| format!("a{digit}")).collect();
    let abilities: String = (1..).zip(events).map(entry).collect();
    format!(
        "{abilities}tracks.log.most = 1000000 | party.hero.abilities = {names:?} | results.log = 'log.hero'"
    )
}

#[test]
fn events_come_in_their_order() {
    let round = ["fight-start", "round-start", "turn-start", "hit", "turn-end", "round-end"];
    plain(&format!("max_rounds = 1 | {}", logged(&round)), &[("log", 123_456.0)]);
    let struck = logged(&["attacked", "damaged", "miss", "kill", "hit"]);
    let quick = PLAIN.replace("hp = 3", "hp = 2");
    assert_gives(&spec(&format!("{quick} | {struck}")), 1e-9, &[("log", 51_254.0)]);
    let felled = logged(&["attacked", "damaged", "down", "miss"]);
    let frail = "actions.jab.do = 'target.hp -= hp - 1' | party.hero.hp = 1 | foes.orc.hp = 3";
    assert_gives(&spec(&format!("{frail} | {felled}")), 1e-9, &[("log", 43.0)]);
}

#[test]
fn allies_leaves_out_the_one_who_asks_and_foes_the_fallen() {
    let keys = "actions.jab.do = 'target.hp -= 1' | tracks.log.most = 9999
        abilities.look = { on = 'turn-start', do = 'log = log * 100 + allies * 10 + foes' }
        party.hero = { hp = 9, abilities = 'look' } | party.mule = { hp = 20, tactics = 'wait' }
        foes.orc = { hp = 1, count = 2 } | results.log = 'log.hero'";
    assert_gives(&spec(keys), 1e-9, &[("log", 1211.0)]);
}

#[test]
fn house_rules_fire_first_and_then_each_groups_own_as_listed() {
    let abilities = "tracks.n.most = 99
        abilities.double = { on = 'fight-start', do = 'n = n * 2' }
        abilities.three = { on = 'fight-start', do = 'n += 3' }
        abilities.one = { on = 'fight-start', do = 'n += 1', everyone = true }
        party.hero.abilities = ['three', 'double'] | foes.orc.abilities = ['double', 'three']
        results = { hero = 'n.hero', orc = 'n.orc' }";
    plain(abilities, &[("hero", 8.0), ("orc", 5.0)]);
}

#[test]
fn hp_and_tracks_stay_in_their_bounds_and_a_negative_amount_is_none() {
    let after = |steps: &str, hp, n| {
        let keys = format!(
            "max_rounds = 1 | tracks.n = {{ most = 5, start = 2 }} | results.n = 'n.hero'
            abilities.x = {{ on = 'round-end', do = [{steps}] }} | party.hero.abilities = 'x'"
        );
        plain(&keys, &[("hp_left.hero", hp), ("n", n)]);
    };
    after("'hp += 70', 'n += 70'", 9.0, 5.0);
    after("'hp -= -3', 'hp += -3', 'n -= -1', 'n += -1'", 8.0, 2.0);
    after("'hp = 4', 'n = -4'", 4.0, 0.0);
    after("'hp -= 0.5', 'n += 1.5'", 7.0, 4.0);
    after("'let r = 3d[7]', 'hp -= 2', 'n = count(r > hp)'", 6.0, 3.0);
    after("'hp = 0', 'hp += 5', 'n = 5'", 0.0, 2.0);
    after("'let old = hp', 'hp -= 3', 'if old > hp: if n == 2: n = old - hp'", 5.0, 3.0);
}

#[test]
fn a_death_burst_fires_once_and_can_set_off_others() {
    let bombs = "foes.orc.count = 3 | foes.orc.abilities = ['burst', 'spite']
        abilities.burst = { on = 'down', aims = 'allies', do = 'target.hp -= 3' }
        abilities.spite = { on = 'down', aims = 'foe', do = 'target.hp -= 1' }";
    // Six jabs land before the first orc falls, and then the last burst takes the hero too.
    plain(bombs, &[("loss", 1.0), ("win", 0.0), ("foes_down", 3.0), ("rounds", 3.0)]);
    let tougher = format!("{} | {bombs}", PLAIN.replace("hp = 9", "hp = 20"));
    let truths = [("win", 1.0), ("hp_left.hero", 11.0), ("damage_by.orc", 9.0)];
    assert_gives(&spec(&tougher), 1e-9, &truths);
}

#[test]
fn uses_run_out_and_an_action_can_have_a_condition() {
    let smite =
        "actions.smite = { uses = 1, do = 'target.hp -= 2' } | party.hero.tactics = 'smite'";
    plain(smite, &[("rounds", 2.0), ("used.hero.smite", 1.0), ("used.hero.jab", 1.0)]);
    let finish = "actions.finish = { when = 'target.hp < 3', do = 'target.hp = 0' }";
    plain(&format!("{finish} | party.hero.tactics = 'finish'"), &[("rounds", 2.0)]);
    let mend = "abilities.mend = { on = 'damaged', uses = 2, when = 'd2 == 2', do = 'hp += 1' }";
    let lost = [("hp_left.hero", 8.0)];
    plain(&format!("{mend} | party.hero.abilities = 'mend'"), &lost);
}

#[test]
fn an_area_action_throws_for_each_target_that_fits() {
    let blast =
        "max_rounds = 1 | actions.blast = { aims = 'foes', do = 'if d2 == 1: target.hp = 0' }
        foes.orc.count = 2 | foes.troll.hp = 7";
    plain(
        &format!("{blast} | party.hero.tactics = 'blast'"),
        &[("win", 0.125), ("foes_down", 1.5)],
    );
    let choosy =
        format!("{blast} | party.hero.tactics = [{{ do = 'blast', among = 'target.hp < 5' }}]");
    plain(&choosy, &[("down.orc", 0.5), ("down.troll", 0.0)]);
}

#[test]
fn targets_go_by_rule_by_group_and_by_danger() {
    let foes = "max_rounds = 1 | stats.might = 0 | game.danger = 'might' | foes.troll.hp = 7
        foes.witch = { hp = 5, might = 2 }";
    for (aim, victim, left) in [
        ("target = 'weakest'", "orc", 2.0),
        ("target = 'strongest'", "troll", 6.0),
        ("target = 'deadliest'", "witch", 4.0),
        ("target = 'random'", "witch", 5.0 - 1.0 / 3.0),
        ("tactics = [{ do = 'jab', target = 'troll' }]", "troll", 6.0),
        ("tactics = [{ do = 'jab', among = 'target.hp > 3' }]", "witch", 4.0),
        ("tactics = [{ do = 'jab', when = 'target.hp > 3' }, 'wait']", "witch", 5.0),
    ] {
        plain(&format!("{foes} | party.hero.{aim}"), &[(&format!("hp_left.{victim}"), left)]);
    }
}

#[test]
fn several_attacks_choose_their_targets_anew() {
    let keys = "max_rounds = 1 | party.hero.attacks = 5 | foes.orc.count = 2";
    plain(keys, &[("foes_down", 1.0), ("hp_left.orc", 0.5), ("used.hero.jab", 5.0)]);
}

#[test]
fn many_attacks_and_many_rolls_on_an_event_do_not_multiply_the_solvers_work() {
    let keys = "max_rounds = 1 | actions.cut.do = 'target.hp -= d6' | party.hero = { hp = 99, attacks = 20 }
        foes.wall = { hp = 200, tactics = 'wait' } | party.page = { hp = 1, count = 12, tactics = 'wait' }
        abilities.pelt = { on = 'round-end', aims = 'foe', do = 'target.hp -= d4' }";
    let pages = keys.replace("count = 12", "count = 12, abilities = 'pelt'");
    assert_gives(&spec(&pages), 1e-8, &[("hp_left.wall", 200.0 - 70.0 - 30.0)]);
}

#[test]
fn a_latecomer_keeps_its_side_unbeaten_and_nobody_acts_without_an_enemy() {
    plain(
        "foes.orc.arrives = 3",
        &[("rounds", 5.0), ("used.hero.jab", 3.0), ("hp_left.hero", 7.0)],
    );
    plain(
        "party.hero.tactics = [{ do = 'flee', when = 'round == 2' }]",
        &[("fled", 1.0), ("hp_left.hero", 8.0)],
    );
}

#[test]
fn a_drawn_count_gives_the_mixture_of_its_fights() {
    let fixed =
        |count, metric| solve(&spec(&format!("{PLAIN} | foes.orc.count = {count}"))).value(metric);
    let mean = |metric| (metric, (1..=3).map(|count| fixed(count, metric)).sum::<f64>() / 3.0);
    plain("foes.orc.count = '1d3'", &["win", "rounds", "down.orc", "hp_left.orc"].map(mean));
}

#[test]
fn the_order_can_be_a_formula_and_ties_go_by_lot() {
    let duel = "actions.slay.do = 'target.hp = 0' | stats = { hp = 1, speed = 0 } | foes.orc = {}";
    let race =
        |keys: &str, win| assert_gives(&spec(&format!("{duel} | {keys}")), 1e-9, &[("win", win)]);
    race("party.hero = {}", 1.0);
    race("party.hero = {} | game.order = 'speed'", 0.5);
    race("party.hero.speed = 1 | game.order = 'd4 + speed'", (10.0 + 1.5) / 16.0);
    race("party.hero.speed = '-1..2' | game.order = 'speed'", 0.625);
}

#[test]
fn a_rounds_order_still_settles_ties_as_the_round_ends() {
    let keys = "max_rounds = 1 | game = { order = 'd6', reorder = true } | foes.imp.hp = 3
        abilities.aura = { on = 'round-end', aims = 'foe', do = 'target.hp -= d2' }
        party.hero.abilities = 'aura' | party.hero.tactics = 'wait'";
    plain(keys, &[("hp_left.orc", 2.25), ("hp_left.imp", 2.25)]);
}

#[test]
fn out_is_a_further_way_to_go_down() {
    let wounds =
        "tracks.wounds.most = 9 | game.out = 'wounds >= 2' | actions.cut.do = 'target.wounds += d2'
        party.hero = {} | foes.orc = {} | abilities.gloat = { on = 'kill', do = 'wounds = 1' }";
    assert_gives(&spec(wounds), 1e-9, &[("win", 0.75), ("down.orc", 0.75), ("rounds", 1.25)]);
    let rout = "game.out = 'standing.orc == 0 and max_hp == 4' | foes.imp = { hp = 4, count = 2, tactics = 'wait' }";
    plain(rout, &[("rounds", 3.0), ("foes_down", 3.0)]);
}

#[test]
fn a_stat_is_thrown_once_or_each_time_that_it_is_read() {
    let twice =
        "max_rounds = 1 | actions.cut.do = 'if edge == edge: target.hp -= edge' | stats.might = 1
        party.hero = { hp = 9, edge = VALUE } | foes.orc = { hp = 9, edge = 2 } | stats.edge = 0";
    let lost = |value, hp| {
        assert_gives(
            &spec(&twice.replace("VALUE", value)),
            1e-9,
            &[("hp_left.orc", hp), ("hp_left.hero", 7.0)],
        )
    };
    lost("'d4 + might'", 9.0 - 3.5);
    lost("{ roll = 'd4 + might' }", 9.0 - 3.5 / 4.0);
    let grown = "actions.cut.do = 'hp += 0' | max_rounds = 1 | stats = { hp = 'might * 2 - 3', might = 'd3' }
        party.hero = {} | foes.orc.might = 5";
    assert_gives(&spec(grown), 1e-9, &[("hp_left.hero", 5.0 / 3.0), ("hp_left.orc", 7.0)]);
}

#[test]
fn results_can_be_numbers_chances_and_words() {
    let results = r#"foes.orc.count = '1..2' | results.hurt = 'max_hp.hero - hp.hero'
        results.quick = 'win and rounds <= 3' | results.how = "if hp.hero > 4 then 'easy' else 'hard'""#;
    plain(results, &[("hurt", 4.5), ("quick", 0.5), ("how.easy", 0.5)]);
}

#[test]
fn best_play_finds_the_best_action_and_target() {
    // A gamble can't be afforded at first, and is the only hope against a foe who is about to win.
    let game =
        "actions.jab.do = 'target.hp -= 1' | actions.gamble.do = 'if d4 == 4: target.hp -= 3'
        foes.orc.hp = 3 | party.hero.tactics = 'best'";
    let win = |keys: &str| solve(&spec(&format!("{game} | {keys}"))).value("win");
    assert!((win("party.hero.hp = 3") - 1.0).abs() < 1e-9);
    assert!((win("party.hero.hp = 2") - 7.0 / 16.0).abs() < 1e-9);
    assert!(win("party.hero.hp = 2 | party.hero.choices = 'jab'") < 1e-9);
    let decoy = "party.hero.hp = 3 | party.hero.choices = 'jab' | foes.decoy = { hp = 1, tactics = 'wait' }";
    assert!((win(decoy) - 1.0).abs() < 1e-9);
}

#[test]
fn an_ability_that_never_fires_gets_a_warning() {
    let abilities = "abilities.rage = { on = 'damaged', when = 'hp < 3', do = 'hp += 1' }
        abilities.lost = { on = 'hit', do = 'hp += 1' } | abilities.glad = { on = 'kill', do = 'hp += 1' }
        party.hero.abilities = ['rage', 'glad'] | trials = 100";
    for engine in ["exact", "sample"] {
        let ran = run(&spec(&format!("{PLAIN} | {abilities} | engine = '{engine}'")));
        let warned = |name| {
            ran.0
                .warnings()
                .iter()
                .any(|warning| warning.contains(&format!("`abilities.{name}` never fired")))
        };
        assert_eq!(["rage", "lost", "glad"].map(warned), [true, true, false]);
    }
}

#[test]
fn a_crowd_goes_by_its_scores_and_then_by_lot() {
    // The first to act wins. It is one of the `b`s, or of the 24 `a`s who rolled a 2.
    let ways = |twos: i32| {
        (0..twos).fold(1.0, |ways, nth| ways * f64::from(24 - nth) / f64::from(nth + 1))
    };
    let wins = (0..=24).map(|twos| ways(twos) * f64::from(twos) / f64::from(twos + 16));
    let crowd = "stats.sure = 0 | game.order = 'max(d2, sure)' | party.a = { hp = 1, count = 24 }
        actions.end = { aims = 'foes', do = 'target.hp = 0' } | foes.b = { hp = 1, count = 16, sure = 2 }";
    let sampled = run_with(&spec(crowd), Options::new().trials(60_000));
    assert_near(sampled.metric("win"), wins.sum::<f64>() / 2f64.powi(24));
}

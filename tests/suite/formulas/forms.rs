//! Pools of any formula, listed faces, caps, loops, cards, remainders and powers. Each answer is
//! a fraction that was worked out apart from oddsmith.

use super::spec;
use crate::support::{assert_mentions, assert_near, error, run};

const DECKS: &str = "[decks]
    lands.cards = [{ count = 24, land = 1 }, { count = 36 }]
    fate.cards = [0, 0, 1, 1, 2, -1]
    bag.cards = { 0 = 3, 1 = 2 }";

const KNOWN: &[(&str, f64)] = &[
    ("highest(pool(3, 2d6))", 3913.0 / 432.0),
    ("r = 3d6; s = join(keep(r, 2), d6); count(s >= 5)", 35.0 / 27.0),
    ("nth(4d6, 2)", 1771.0 / 432.0),
    ("d[0:2, 1:3]", 3.0 / 5.0),
    ("d[3..6]", 4.5),
    ("d6!cap2", 301.0 / 72.0),
    ("until(r = 3d6, count(r == 6) >= 1)", 1143.0 / 91.0),
    ("while(r = d4, r == 4)", 10.0 / 3.0),
    ("draw(7, [1:24, 0:36]) == 3", 30107.0 / 97527.0),
    ("draw(7, lands).land == 3", 30107.0 / 97527.0),
    ("hit(b) = d20 + b >= 15; hit(5) + hit(0)", 17.0 / 20.0),
    ("d100 % 10", 9.0 / 2.0),
    ("keep_lowest(2d6, 1)", 91.0 / 36.0),
    ("nth(2d6, 3) + nth(2d6, 0) + nth(2d2, d3)", 1.0),
    ("pool(d2, d4 + 1)", 5.25),
    ("reroll(pool(2, d2 + d2) == 2)", 6.5),
    ("n = 3; d[-1..1:2, n:n]", 1.0),
    ("d1!cap3 + d2!cap0 + d2!!cap(d2)", 4.0 + 1.5 + 2.4375),
    ("2d6>=5!cap2", 2.0 / 3.0 * 43.0 / 36.0),
    ("(d6 - 4) % 3 + d6 % -4", 1.0 + 1.5),
    ("d4 * 50% % 1", 0.25),
    ("d4 ^ 2 + 2 ^ d3 - 2 ^ 3 ^ 2 + -2 ^ 2", 7.5 + 14.0 / 3.0 - 516.0),
    ("(-1) ^ d101 + 1.5 ^ d2 + (d3 - 2) ^ 0", -1.0 / 101.0 + 1.875 + 1.0),
    ("highest(until(r = 2d6, r >= 11))", 6.0),
    ("a = d2; until(r = d3, r > a)", 2.75),
    ("a = d2; b = until(r = d3, r > a); a == 2 and b == 3", 0.5),
    ("a = 2d2; until(r = d3, beats(r, a) == 1)", 0.25 * 2.5 + 0.75 * 3.0),
    ("until(a = until(b = d4, b > 1), a < 4)", 2.5),
    ("x = d2; until(a = until(b = d4, beats(b, x)), a < 4)", 2.75),
    ("repeat(2, until(r = d6, r > 4))", 11.0),
    ("while(r = 2d6, sets(r) == 1)", 8.4),
    ("while(r = d3 - 2, r <= 0)", 0.0),
    ("draw(6, fate)", 3.0),
    ("draw(bag) + draw(bag) == 2", 0.1),
    ("draw([0:3, 1:2]) + draw([0:3, 1:2]) == 2", 0.16),
    ("repeat(2, draw(1, bag)) == 2", 0.1),
    ("repeat(2, draw(1, [0:3, 1:2])) == 2", 0.16),
    ("tries(1, draw(1, bag), 4)", 2.0),
    ("tries(1, draw(lands).land, 60)", 61.0 / 25.0),
    ("repeat(7, draw(lands).land) == 3", 30107.0 / 97527.0),
    ("a = draw(fate); a + repeat(4, draw(fate)) + draw(fate)", 3.0),
    ("h = until(r = draw(1, bag), r == 1); tries(1, draw(bag), 4)", 2.5),
    ("while(r = draw(1, bag), r == 1) == 2", 0.1),
    ("h = draw(2, bag); h + draw(count(h == 0), bag)", 0.8 + 0.3 * 4.0 / 3.0 + 0.6 / 3.0),
    ("reroll(draw(2, bag) == 0)", 1.4),
    ("h = until(r = draw(2, bag), r >= 1); draw(1, bag)", 2.0 / 7.0),
    ("a = draw(1, bag); until(r = draw(2, bag), r >= 1)", 0.6 * 1.2 + 0.4),
];

#[test]
fn they_are_solved_and_sampled() {
    for &(formula, right) in KNOWN {
        let found = run(&spec(formula, &format!("engine = 'exact'\n{DECKS}"))).value("result");
        assert!((found - right).abs() < 1e-11, "`{formula}` is {found}, not {right}");
        println!("{formula}");
        let sampled = run(&spec(formula, &format!("engine = 'sample'\ntrials = 50000\n{DECKS}")));
        assert_near(sampled.metric("result"), right);
    }
}

/// A stat takes the place of each `N`, and the hero's blow lands if the formula holds.
#[test]
fn they_work_in_a_fight_on_numbers_that_are_known_only_there() {
    for (formula, right) in [
        ("highest(pool(N, d2 + d2)) == 4", 7.0 / 16.0),
        ("nth(3d2, N) == 2", 0.5),
        ("keep(3d2, N) == 4", 0.5),
        ("d2!cap(N) == 6", 0.125),
        ("until(r = d6, r > min(N, 5)) == 6", 0.25),
        ("while(r = d4, r > max(N, 1)) <= 2", 0.5),
        ("draw(min(N, 5), [0:3, 1:2]) == 2", 0.1),
        ("(N - d6) % (N + 1) == 2", 1.0 / 3.0),
        ("(N - 4) ^ d3 < 0", 2.0 / 3.0),
    ] {
        for engine in ["exact", "sample"] {
            let fight = format!(
                "kind = 'fight'\nengine = '{engine}'\nmax_rounds = 1\ntrials = 50000
                tracks.charge = {{ most = 4 }}
                actions.attack.do = ['charge += 2', 'let lands = {}', 'if lands and hp == 2: target.hp = 0']
                party.hero.hp = 2\nfoes.rat.hp = 8",
                formula.replace('N', "charge")
            );
            println!("{formula}");
            assert_near(run(&fight).metric("win"), right);
        }
    }
}

#[test]
fn results_share_a_deck_and_a_sweep_can_change_its_counts() {
    let keys = "kind = 'roll'\nvalues = { a = 'draw(2, bag)', b = 'draw(3, bag)' }
        results = { all = 'a + b', none = 'a == 0' }\ndecks.bag.cards = { 0 = 3, 1 = 2 }
        sweep.decks.bag.cards.1 = [2, 3]";
    let ran = run(keys);
    for (ones, all, none) in [("2", 2.0, 0.3), ("3", 2.5, 0.2)] {
        let metric = |name| ran.metric_at(&[("decks.bag.cards.1", ones)], name).value;
        assert!((metric("all") - all).abs() < 1e-11 && (metric("none") - none).abs() < 1e-11);
    }
}

#[test]
fn what_cannot_be_played_is_refused() {
    for (formula, words) in [
        ("until(r = d6, r > 6)", "can never hold"),
        ("until(r = 2 * d6, r == 3)", "can never hold"),
        ("until(r = d6!, r == 6)", "can never hold"),
        ("a = d6; until(r = d6, r > a)", "for some of the numbers"),
        ("until(r = 10d6, r == 60)", "once in a million"),
        ("until(d6, d6 > 3)", "`until(r = 3d6, r >= 8)`"),
        ("while(r = d6, r > 0)", "never end"),
        ("a = d2; while(r = d6, r >= a)", "never end"),
        ("while(r = d6, r == 7)", "can never hold"),
        ("while(r = d100, r > 1)", "hardly ever end"),
        ("while(r = draw(2, bag), r == 0)", "could empty this deck"),
        ("draw(4, [1, 2, 3])", "only 3"),
        ("draw(3, bag) + draw(3, bag)", "drawn to 6"),
        ("repeat(6, draw(bag))", "drawn to 6"),
        ("draw(2, bg)", "did you mean `bag`"),
        ("draw(2, lands)", "r.land"),
        ("if d2 == 1 then until(r = draw(2, bag), r > 0) else 0", "made just once"),
        ("d[6..3]", "runs backwards"),
        ("d[1:0]", "1 to 1000000 faces"),
        ("d[1:-1]", "comes to -1"),
        ("d[1:d2]", "the same in every trial"),
        ("d[1.5]", "whole number"),
        ("5d10!cap2>=8", "`5d10>=8!cap2`"),
        ("d6!cap", "`d6!cap2`"),
        ("d6 % (d3 - 1)", "divide by zero"),
        ("2 ^ (d3 - 2)", "0 or more"),
        ("d10 ^ d10", "two billion"),
        ("keep(2d6 + 1, 1)", "not a pool"),
    ] {
        assert_mentions(&error(&spec(formula, DECKS)), &[words]);
    }
    for (cards, words) in [
        ("[]", "1 to 10000 cards"),
        ("{ land = 3 }", "`land` is no whole number"),
        ("[{ count = -1 }]", "count"),
    ] {
        assert_mentions(&error(&spec("draw(x)", &format!("decks.x.cards = {cards}"))), &[words]);
    }
}

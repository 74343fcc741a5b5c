//! A trace shows the dice that count, and no others.

use super::spec;
use crate::support::Scratch;

fn stories(spec: String) -> Vec<String> {
    let scratch = Scratch::with("x.toml", spec);
    let story = |trial: u32| scratch.succeed(&["trace", "x.toml", "--trial", &trial.to_string()]);
    (1..=10).map(story).collect()
}

/// What follows `mark` on each line that begins with it.
fn after<'a>(story: &'a str, mark: &str) -> Vec<&'a str> {
    story.lines().filter_map(|line| line.trim().strip_prefix(mark)).collect()
}

fn number(story: &str, mark: &str) -> i32 {
    after(story, mark)[0].parse().expect(story)
}

/// The hero takes these steps once, with `luck` at 1 or 2.
fn fight(steps: &str) -> String {
    format!(
        "kind = 'fight'\nmax_rounds = 1\nstats.luck = 0\nactions.attack.do = 'target.hp -= 0'
        abilities.try = {{ on = 'fight-start', do = [{steps}] }}
        party.hero = {{ hp = 200, luck = '1..2', abilities = 'try' }}\nfoes.rat.hp = 1"
    )
}

#[test]
fn an_arm_that_is_not_taken_and_a_side_that_is_settled_show_no_dice() {
    let steps = "'let l = luck', 'let a = if luck == 1 then d4 + hp else d6', \
                 'let b = luck == 1 and d8 > hp / 50', 'let c = luck == 1 or d10 > 5', \
                 'let e = (luck - 1) * d12 + d20 * (luck - 1)'";
    let stories = stories(fight(steps));
    for story in &stories {
        let shown =
            ["d4: ", "d6: ", "d8: ", "d10: ", "d12: ", "d20: "].map(|die| after(story, die).len());
        assert_eq!(
            shown,
            if number(story, "l = ") == 1 { [1, 0, 1, 0, 0, 0] } else { [0, 1, 0, 1, 1, 1] }
        );
    }
    assert!([1, 2].iter().all(|&luck| stories.iter().any(|it| number(it, "l = ") == luck)));
    for story in self::stories(spec("r = d2; r == 1 and d6 > 3", "")) {
        assert_eq!(after(&story, "d6: ").len(), usize::from(number(&story, "d2: ") == 1));
    }
}

#[test]
fn a_later_steps_dice_are_shown_at_that_step_if_it_is_played() {
    for story in stories(fight("'let a = d2', 'if a == 2: hp -= a + d6'")) {
        assert_eq!(after(&story, "d2: ").len(), 1, "{story}");
        match number(&story, "d2: ") {
            1 => assert!(after(&story, "d6: ").is_empty(), "{story}"),
            _ => {
                assert!(story.find("d2: ") < story.find("d6: "), "{story}");
                assert_eq!(
                    after(&story, &format!("hero takes {}:", 2 + number(&story, "d6: "))).len(),
                    1
                );
            }
        }
    }
}

#[test]
fn a_pools_successes_are_marked() {
    for (formula, line) in [
        ("6d10>=8!f1", "6d10>=8!f1: "),
        ("count(6d10 >= 8)", "6d10: "),
        ("r = 6d10; count(r >= 8)", "count(r >= 8): "),
    ] {
        for story in stories(spec(formula, "")) {
            let dice = after(&story, line)[0];
            for die in dice.split([' ', '+']) {
                let face: i32 = die.trim_end_matches(['✓', '✗']).parse().unwrap();
                assert_eq!(die.ends_with('✓'), face >= 8, "{story}");
            }
            let net = dice.matches('✓').count() as i32 - dice.matches('✗').count() as i32;
            assert_eq!(net, number(&story, "result = "), "{story}");
        }
    }
}

#[test]
fn until_shows_its_last_throw_and_a_draw_its_cards() {
    let thrown = stories(spec("until(r = d6, r > 4)", ""));
    thrown.iter().for_each(|story| assert_eq!(after(story, "d6: "), after(story, "result = ")));
    assert!(thrown.iter().any(|story| story.contains("throws, and the last counts")));
    let deck = "decks.d.cards = [{ count = 2, land = 1 }, { count = 3 }]";
    for story in stories(spec("draw(3, d).land", deck)) {
        let lands = after(&story, "draw(3, d): ")[0].matches("[land]").count();
        assert_eq!(lands as i32, number(&story, "result = "));
    }
}

//! What a trace says is what happened.

use crate::support::{Scratch, assert_mentions};

/// Keys are parted by `; `.
#[track_caller]
fn trace(spec: &str, wanted: &str) -> String {
    Scratch::with("x.toml", spec.replace("; ", "\n"))
        .succeed(&["trace", "x.toml", "--where", wanted])
}

#[track_caller]
fn duel(hero: &str, thug: &str, wanted: &str) -> String {
    let hero = format!("party.hero = {{ preset = 'starting', {hero} }}");
    let thug = format!("foes.thug = {{ preset = 'dangerous-high', {thug} }}");
    trace(&format!("kind = 'encounter'; {hero}; {thug}"), wanted)
}

#[test]
fn an_attack_shows_each_part_of_its_pool_and_its_damage() {
    let spec = "kind = 'attack'; conditions = 'smoke'
        attacker = { violence = 1, willpower = 1, weapon = { damage = 5, ranged = true, lethal = false } }
        target = { hp = 9, defense = 1, armour = 1, barrier = 2 }";
    let story = trace(spec, "damage == 1.5");
    assert_mentions(
        &story,
        &[
            "attacker: Violence 1, Willpower 1,",
            "target: HP 9, Defense 1, armour 1, behind a barrier of 2\n",
            "Conditions: smoke\n",
            "1 Violence - 2 smoke, which counts as 0, + 3 Willpower = 3 dice",
            "1 success + 5 weapon - 1 armour - 2 barrier = 3 superficial damage, halved to 1.5",
            "from 9 to 7.5 HP",
        ],
    );
}

#[test]
fn initiative_tells_bulk_from_the_stat() {
    let story = duel("weapon = 'halberd', initiative = 2", "", "win");
    assert_mentions(&story, &[" + 2 Initiative - 2 weapon bulk = "]);
}

#[test]
fn terror_takes_willpower_only_from_one_who_has_some() {
    let terrified = |willpower| {
        let hero = format!("intelligence = 0, willpower = {willpower}");
        duel(&hero, "fear = 'terrifying'", "loss")
    };
    assert_mentions(&terrified(1), &["loses its first action and a point of Willpower\n"]);
    assert_mentions(&terrified(0), &["loses its first action\n"]);
}

#[test]
fn each_ending_has_its_own_words() {
    let flees = "tactics = 'flee', weapon = 'sword'";
    for (hero, thug, wanted, ending) in [
        ("", "", "win", "Every foe is down: the party wins."),
        ("", flees, "win and foes_down == 0", "Every foe has fled or is down"),
        ("", "weapon = 'sword'", "loss", "left standing: it loses."),
        (flees, "", "fled", "The party has fled"),
    ] {
        assert_mentions(duel(hero, thug, wanted).lines().last().unwrap(), &[ending]);
    }
}

#[test]
fn a_harm_with_nothing_to_act_on_is_told_as_what_it_counts_as() {
    let spec = "kind = 'mission'; squad.man = { threat = 30, armour = 60 }; rules.confident = 200
        rules.harm = { engine-stalled = 1000 }; rules.reinforcements = false; turns = 3";
    let on_foot = trace(spec, "turns >= 1");
    assert_mentions(&on_foot, &["drawn: noticed", "in place of a harm that needs a vehicle"]);
    assert!(!on_foot.contains("stalled"), "{on_foot}");
    let driving = trace(&format!("{spec}; vehicle.running = true"), "turns >= 1");
    assert_mentions(&driving, &["drawn: engine stalled", ", which changes nothing"]);
}

#[test]
fn a_users_text_cannot_steer_the_terminal() {
    let spec = r#"kind = "threat"; title = "one\u001b[2J\rtwo"
        rules.events."1..20" = { name = "bell\u0007\u009bH" }"#;
    let story = trace(spec, "survival");
    assert_mentions(&story, &["one [2J two\n", "event: bell H"]);
    assert!(!story.replace('\n', "").contains(char::is_control));
}

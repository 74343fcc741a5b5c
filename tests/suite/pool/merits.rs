//! Each merit, and a spec's own. Those of healing are with the scenes.

use super::case::{attack, duel, of_kind};
use super::paper::{hit, miss};

#[test]
fn fast_reflexes() {
    let hero = "hp = 1, initiative = -2, merits = 'fast-reflexes'";
    duel(1, "", hero, "hp = 1, tactics = 'attack'").has("win", hit(6) * (1.0 + miss(6)) / 2.0);
}

#[test]
fn merits_of_defense_hp_and_willpower() {
    attack("", "", "merits = 'defensive-technique'").rolls(5);
    attack("", "", "merits = ['veteran', 'defensive-technique']").rolls(4);
    duel(1, "", "merits = 'tough'", "").has("hp_left.hero", 101.0);
    duel(1, "", "merits = ['tough', 'rock']", "").has("hp_left.hero", 102.0);
    duel(3, "", "merits = 'determined'", "").takes("foe", 21);
    duel(3, "", "merits = ['determined', 'fanatic']", "").takes("foe", 24);
}

#[test]
fn unbending_does_not_add_to_worn_armour() {
    for (worn, points) in [(0, 2.0), (1, 2.0), (2, 1.0)] {
        attack("", "weapon = 'halberd'", &format!("merits = 'unbending', armour = {worn}"))
            .has("damage", 2.0 + points * hit(6));
    }
}

#[test]
fn deadly_skill_is_for_bare_hands_and_stays_superficial() {
    attack("", "merits = 'deadly-skill', weapon = 'unarmed'", "").has("damage", 1.0 + hit(6) / 2.0);
    attack("", "merits = 'deadly-skill'", "").rolls(6);
}

#[test]
fn specialisation_and_expertise() {
    attack("", "merits = 'specialisation'", "").rolls(7);
    attack("", "merits = ['specialisation', 'expertise']", "").rolls(8);
    attack("", "merits = ['specialisation', 'expertise'], modifier = 'specialisation'", "")
        .rolls(8);
    of_kind("pool", "dice = 4; merits = ['specialisation', 'expertise']").has("successes", 2.0);
}

#[test]
fn sprinter_and_tactical_step() {
    duel(2, "distance = 25", "merits = 'sprinter'", "").takes("foe", 6);
    duel(2, "distance = 26", "merits = 'sprinter'", "").takes("foe", 0);
    duel(1, "distance = 8", "merits = 'tactical-step'", "").takes("foe", 6);
    duel(1, "distance = 9", "merits = 'tactical-step'", "").takes("foe", 0);
}

#[test]
fn each_kind_of_ground_has_its_merit() {
    let pairs = [
        ("forest", "woodcraft"),
        ("city", "parkour"),
        ("desert", "desert-born"),
        ("arctic", "snow-born"),
    ];
    for (index, (ground, merit)) in pairs.iter().enumerate() {
        let (top, other) = (format!("conditions = '{ground}'"), pairs[(index + 1) % 4].1);
        attack(&top, &format!("merits = '{merit}'"), "").rolls(6);
        attack(&top, &format!("merits = '{other}'"), "").rolls(5);
        let roll = format!("dice = 6; modifier = '{ground}'; merits = '{merit}'");
        of_kind("pool", &roll).has("successes", 2.0);
    }
}

#[test]
fn a_detective_observes_well_but_fights_no_better() {
    of_kind("pool", "dice = 6; modifier = 'dim-light'; merits = 'detective'").has("successes", 2.0);
    attack("conditions = 'dim-light'", "merits = 'detective'", "").rolls(4);
}

#[test]
fn each_kind_of_stress_has_its_merit() {
    let pairs = [("fear", "iron-will"), ("gore", "strong-stomach"), ("exhaustion", "iron-stamina")];
    for (index, (stress, merit)) in pairs.iter().enumerate() {
        let (foe, other) =
            (format!("fear = 'frightening', stress = '{stress}'"), pairs[(index + 1) % 3].1);
        duel(1, "", &format!("merits = '{merit}'"), &foe).takes("foe", 6);
        duel(1, "", &format!("merits = '{other}'"), &foe).takes("foe", 6.0 * hit(2));
    }
}

#[test]
fn social_and_story_merits_do_nothing_in_a_fight() {
    attack("", "merits = ['contacts', 'resources', 'rhetoric', 'danger-sense']", "").rolls(6);
    of_kind("pool", "dice = 3; merits = ['contacts', 'rhetoric', 'danger-sense']")
        .has("successes", 2.0);
}

#[test]
fn a_specs_own_merit_changes_stats_and_adds_dice_when_it_says() {
    let merit = "merits.rage = { dots = 2, violence = 1, hp = 5, dice = 3, when = 'round >= 2' }";
    duel(2, merit, "merits = 'rage'", "").takes("foe", 7 + 10).has("hp_left.hero", 105.0);
    duel(1, "merits.tough.hp = 3", "merits = 'tough'", "").has("hp_left.hero", 103.0);
    let contest = "merits.lucky.dice = 2; a = { dice = 1, merits = 'lucky' }; b.dice = 3";
    of_kind("contest", contest).has("win", 0.5);
}

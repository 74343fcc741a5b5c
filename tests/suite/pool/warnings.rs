//! Specs that are played as written, but may not mean what their author meant.

use crate::support::{assert_mentions, run};

#[track_caller]
fn warnings(spec: &str) -> String {
    run(&format!("trials = 100\n{}", spec.replace("; ", "\n"))).0.warnings().join("\n")
}

#[test]
fn a_blow_with_a_gun_in_hand() {
    let thug = |keys: &str| {
        warnings(&format!(
            "kind = 'encounter'; party.hero.preset = 'starting'
             foes.thug = {{ preset = 'dangerous', {keys} }}"
        ))
    };
    for keys in [
        "weapon = 'pistol', tactics = 'all-out'",
        "weapon = { one_of = { knife = 1, pistol = 1 } }, tactics = 'evasive'",
        "weapon = 'knife', sidearm = 'pistol', tactics = ['draw', 'all-out']",
    ] {
        assert_mentions(&thug(keys), &["`thug`", "bare hands", "`pistol`"]);
    }
    for keys in [
        "weapon = 'knife', tactics = 'all-out'",
        "weapon = 'pistol', tactics = 'trip'",
        "weapon = 'pistol', sidearm = 'knife', tactics = ['draw', 'all-out']",
        "weapon = { one_of = { knife = 1, pistol = 1 } }, tactics = [{ do = 'all-out', when = 'not ranged' }]",
    ] {
        assert_eq!(thug(keys), "", "{keys}");
    }
    let attack = "kind = 'attack'; action = 'all-out'; target.preset = 'dangerous'";
    let punch = warnings(&format!("{attack}; attacker = {{ violence = 5, weapon = 'rifle' }}"));
    assert_mentions(&punch, &["`all-out`", "bare hands", "`rifle`"]);
}

#[test]
fn house_dice_on_a_chance_roll() {
    for (roll, key) in [
        ("kind = 'pool'; dice = 0; rote = true", "`rote`"),
        ("kind = 'pool'; dice = 5; modifier = 'dark'; rote = true", "`rote`"),
        ("kind = 'pool'; sweep.dice = '0..3'; again = 8", "`again`"),
        ("kind = 'contest'; a.dice = 3; b = { dice = 1, modifier = -2, target = 6 }", "`target`"),
    ] {
        assert_mentions(&warnings(roll), &[key, "chance roll"]);
    }
    assert_eq!(warnings("kind = 'pool'; dice = 0; rote = true; willpower = true"), "");
    assert_eq!(warnings("kind = 'pool'; dice = 0; rote = false; again = 10"), "");
}

#[test]
fn a_merits_condition_beside_a_stat() {
    let merit = |keys: &str| {
        warnings(&format!(
            "kind = 'encounter'; party.hero = {{ preset = 'starting', merits = 'frenzy' }}
             foes.thug.preset = 'dangerous'; merits.frenzy = {{ dice = 2, {keys} }}"
        ))
    };
    assert_mentions(&merit("when = 'hp <= 2', defense = -1"), &["`frenzy`", "apply always"]);
    assert_mentions(&merit("when = 'hp <= 2', perk = 'iron-will'"), &["apply always"]);
    assert_eq!(merit("when = 'hp <= 2'") + &merit("defense = -1"), "");
}

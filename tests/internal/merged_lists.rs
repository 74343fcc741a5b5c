//! A list plays the same in a program that it shares as in one of its own.

use super::*;
use crate::machine::Simd;
use crate::study::smart::edits;
use crate::tests::{duel, experiment, task};

/// Tries the first edits of each kind on a list of three entries, for the party's first group.
fn check(spec: &str) {
    let experiment = experiment(spec);
    let new = || Playtest::new(&experiment, 0, &[], task(Simd::Auto)).unwrap();
    let (shared, apart) =
        (Playtest { merges: true, depth: 4.0, ..new() }, Playtest { depth: 4.0, ..new() });
    let (repertoire, mut held) = (&shared.sides[0][0], first_lists(&shared.sides[0]));
    for nth in [20, 9] {
        held[0] =
            edits::additions(&held[0], repertoire, false)[nth].made(&held[0], repertoire).unwrap();
    }
    let list = &held[0];
    let kinds = vec![
        edits::additions(list, repertoire, false),
        edits::adjustments(list, repertoire),
        edits::wholesale(list, repertoire),
    ];
    let lists = edits::in_turns(kinds).into_iter().filter_map(|edit| edit.made(list, repertoire));
    let contender =
        |list| Contender::new([[&[list], &held[1..]].concat(), shared.plain(1)], DiceFor::Choosing);
    let contenders = lists.take(24).map(contender).collect_vec();
    shared.screen(&contenders.iter().collect_vec()).unwrap();
    assert!(shared.tallies().len() >= 12, "only {} were merged", shared.tallies().len());
    let noise = (0.5 / shared.trials(0) as f64).sqrt();
    for contender in &contenders {
        let [merged, alone] = [&shared, &apart].map(|it| it.chance(contender, 0).unwrap().unwrap());
        assert!((merged - alone).abs() < 4.0 * noise, "{merged}, {alone}: {:?}", contender.pairing);
    }
}

#[test]
fn with_manoeuvres_and_willpower() {
    check(&duel("max_rounds = 20\n[set]\nparty.hero.tactics = 'smart'\nfoes.thug.count = 3"));
}

#[test]
fn with_further_attacks_and_another_slot() {
    check(
        "include = 'd20'
         actions.rally = { slot = 'bonus', aims = 'self', uses = 2, do = 'hp += 4' }
         actions.smite = { uses = 1, do = 'deal 2d6' }
         party.knight = { hp = 20, attacks = 2, tactics = 'smart' }
         foes.orc = { hp = 12, count = 3 }",
    );
}

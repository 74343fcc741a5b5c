//! Every action, by several who start apart, so that they end up strung out along the line.

use super::seeds;
use crate::pool::random_specs::assert_engines_agree;
use crate::pool::writer::{GUNPLAY, MELEE};
use crate::threat::random::Writer;

const FIGHT: &str = "
    kind = 'encounter'
    distance = <3|10|10|25>
    max_rounds = <1|1|2|3>
    rules.push_distance = <1|1|4>
    ONE.a = { hp = <1|3>, defense = <0|2>, violence = 4, speed = <2|5|12>, count = <1|1|2>, \
        weapon = WEAPON, tactics = [<||{ do = 'knockout', when = 'round == 1' }, >'ACTION'] }
    OTHER.b = { hp = 2, defense = 1, violence = 3, speed = <0|5|5|12>, count = 2, \
        weapon = '<unarmed|knife|knife|pistol>', tactics = '<attack|attack|ANY>' }
    <|||foes.c = { hp = 1, defense = 0, violence = 2, scene = 2, tactics = 'push' }>
";

#[test]
fn every_action_at_a_distance_is_solved_as_it_is_sampled() {
    let actions: Vec<_> = [MELEE, GUNPLAY].iter().flat_map(|list| list.split('|')).collect();
    for seed in seeds(4 * actions.len() as u64) {
        let (mut writer, action) = (Writer::new(seed), actions[seed as usize % actions.len()]);
        let sides = if writer.one_of("a|b") == "a" { ["party", "foes"] } else { ["foes", "party"] };
        let weapon = if GUNPLAY.contains(action) { "'smg'" } else { "'club', sidearm = 'knife'" };
        let spec = (FIGHT.replace("ONE", sides[0]).replace("OTHER", sides[1]))
            .replace("WEAPON", weapon)
            .replace("ACTION", action.trim())
            .replace("ANY", writer.one_of(MELEE).trim());
        assert_engines_agree(&writer.fill(&spec));
    }
}

#[test]
fn a_push_after_a_long_walk_is_solved() {
    assert_engines_agree(
        "kind = 'encounter'
        distance = 10
        max_rounds = 1
        party.hero = { preset = 'starting', count = 2 }
        foes.thug = { preset = 'dangerous-high', tactics = ['push'] }",
    );
}

#[test]
fn a_body_from_an_earlier_scene_stays_where_it_fell() {
    assert_engines_agree(
        "kind = 'encounter'
        distance = 10
        max_rounds = 2
        party.a = { hp = 3, defense = 1, violence = 9, speed = 12, tactics = ['finish', 'knockout'] }
        foes.b = { hp = 3, defense = 0, violence = 1, speed = 0 }
        foes.c = { hp = 1, defense = 0, violence = 2, speed = 0, scene = 2, tactics = 'push' }",
    );
}

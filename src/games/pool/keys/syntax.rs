//! How the game's keys are spelled and laid over each other.

use crate::spec::{GroupTable, Syntax};
use crate::text::{Spelling, Text, text};

const NEEDED: &[&str] = &["hp", "defense", "violence"];

pub static SYNTAX: Syntax = Syntax {
    spelling: Spelling(&[
        ("armor", "armour"),
        ("arm", "armour"),
        ("defence", "defense"),
        ("def", "defense"),
        ("vio", "violence"),
        ("ele", "elegance"),
        ("int", "intelligence"),
        ("wp", "willpower"),
        ("init", "initiative"),
        ("specialization", "specialisation"),
    ]),
    groups: &[
        GroupTable { key: "party", needs: NEEDED },
        GroupTable { key: "foes", needs: NEEDED },
    ],
    characters: &["attacker", "target"],
    owners: &["a", "b"],
    definition_tables: &[
        ("presets", "preset"),
        ("weapons", "weapon"),
        ("merits", "merits"),
        ("tracks", "tracks"),
        ("abilities", "abilities"),
        ("actions", "actions"),
    ],
    self_applying: crate::games::combat::SYNTAX.self_applying,
    shared: &["presets", "stats", "weapons", "merits", "rules", "tracks", "abilities", "actions"],
    stats: Some("stats"),
    reserves: crate::games::combat::SYNTAX.reserves,
    things: &[("weapon", "base"), ("sidearm", "base")],
    lists: &[("tactics", "do")],
    purchases: Some(("merits", "dots")),
    nouns: &[
        ("do", "action"),
        ("tactics", "action"),
        ("choices", "action"),
        ("merits", "merit"),
        ("abilities", "ability"),
        ("brings", "ability"),
        ("actions", "action"),
        ("tracks", "track"),
        ("options", "option"),
        ("conditions", "condition"),
        ("on", "event"),
    ],
    name_contexts: &["pool name", "rule name"],
    ..Syntax::PLAIN
};

/// The hint for an encounter's key that is given in an attack.
pub fn explain_key(path: &str) -> Option<Text> {
    let (table, key) = path.split_once('.')?;
    let is_misplaced = SYNTAX.characters.contains(&&*SYNTAX.spelling.fold(table))
        && matches!(&*SYNTAX.spelling.fold(key), "count" | "tactics" | "attacks" | "arrives");
    is_misplaced.then(|| {
        text!("`{key}` applies only to the kind `encounter`; here one attacker makes one attack, which the top-level `action` names", key)
    })
}

//! What the editor offers at the cursor.

use serde_json::json;

use super::{Asked, FIGHT, Studio, items, string};

/// What would be typed for each word that is offered after `FIGHT` and then `typed`.
fn offered(typed: &str) -> Vec<String> {
    let before = format!("{FIGHT}{typed}");
    let reply = Studio::start().ask(
        json!({ "complete": { "cursor": { "after": before } } }),
        "fight.toml",
        &format!("{before}x\n"),
    );
    items(&reply["options"]).iter().map(|option| string(&option["typed"])).collect()
}

#[test]
fn keys_values_and_the_names_in_formulas_are_offered_where_they_fit() {
    for (typed, fitting, unfitting) in [
        ("", "armour", "party"),
        ("[", "party", "armour"),
        ("[sweep]\nfoes.", "thug", "hero"),
        ("sidearm = ", "\"pistol\"", "armour"),
        ("merits = [\"tough\", \"", "rock", "pistol"),
        ("tactics = [{ do = \"flee\", ", "when", "armour"),
        ("[abilities.sting]\nwhen = \"2 * ", "target.hp", "win"),
        ("[[claim]]\nexpect = '", "win", "target.hp"),
    ] {
        let all = offered(typed);
        let has = |word: &str| all.iter().any(|it| it == word);
        assert!(has(fitting) && !has(unfitting), "{typed}: {all:?}");
    }
    assert_eq!(offered("# a comment on "), [""; 0]);
}

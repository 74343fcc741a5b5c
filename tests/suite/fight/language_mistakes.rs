//! What the rule language refuses or warns of, and where it points.

use super::spec;
use crate::support::{Scratch, assert_mentions, error, run};

const GAME: &str =
    "trials = 100 | max_rounds = 2 | stats = { might = 1, tags = [] } | decks.fate.cards = [0, 1]
presets.imp.hp = 1 | party.a.hp = 5 | foes.b.hp = 5";

fn with_steps(steps: &str, keys: &str) -> String {
    spec(&format!("{GAME} | {keys}")) + &format!("[actions.act]\ndo = \"\"\"\n{steps}\n\"\"\"\n")
}

/// The text above the carets of a message.
fn marked(message: &str) -> String {
    let lines: Vec<&str> = message.lines().collect();
    let at = lines
        .iter()
        .position(|line| line.trim_end().ends_with('^') || line.contains("^ "))
        .expect(message);
    let marks = lines[at - 1].chars().zip(lines[at].chars());
    marks.filter(|&(_, mark)| mark == '^').map(|(letter, _)| letter).collect()
}

#[test]
fn a_mistake_has_its_caret_inside_the_text_and_a_remedy() {
    for (steps, place, says) in [
        ("deal 1\nif might > 0\n  deal 2", "", "needs a colon"),
        ("deal 1\ndael 2", "dael 2", "did you mean `deal`?"),
        ("deal 1 # a note\ndeal mihgt", "mihgt", "did you mean `might`?"),
        ("deal 1 might", "might", "a kind of damage is a word"),
        ("deal 1 fire", "fire", "needs quotes"),
        ("deal 1 to targte", "targte", "did you mean `target`?"),
        ("if might: deal 1\n  deal 2", "deal 2", "lines up with none"),
        ("if might:\n    deal 1\n  deal 2", "deal 2", "lines up with none"),
        ("if might:\ndeal 1\ndeal 2", "if might:", "has no steps"),
        ("deal 1\nelse: deal 2", "else: deal 2", "belongs to no `if`"),
        ("for t in foe: deal 1 to t", "foe", "did you mean `foes`?"),
        ("for might in foes: deal 1", "might", "is a name already"),
        ("for t in foes: deal 1\ndeal t.hp", "t.hp", "unknown name"),
        ("if might:\n  let x = 1\ndeal x", "x", "unknown name"),
        ("use atc", "atc", "did you mean `act`?"),
        ("summon ipm", "ipm", "did you mean `imp`?"),
        ("shuffle fat", "fat", "did you mean `fate`?"),
        ("raise hit", "hit", "built-in event"),
        ("raise omen with might", "might", "is no `let`"),
        ("deal if might then draw(fate) else 0", "draw(fate)", "no use for the card"),
        ("for t in foes by draw(fate): deal 1", "draw(fate)", "can't be drawn here"),
        ("if 'odd' in might: deal 1", "might", "unknown list"),
        ("if might in tags: deal 1", "might in tags", "a list holds words"),
        ("deal sum(t.hp / t.hp for t in foes)", "t.hp", "divide by zero"),
        ("let r = 2d6\nfor t in foes: deal beats(r, 2d6)", "beats(r, 2d6)", "before a loop"),
        ("hp -= 1 hp -= 2", "hp", "should end before"),
    ] {
        for ending in ["\n", "\r\n"] {
            let message = error(&with_steps(steps, "").replace('\n', ending));
            assert_mentions(&message, &[says, "help"]);
            assert_eq!(marked(&message).trim(), place, "{message}");
        }
    }
}

#[test]
fn escapes_and_list_entries_keep_the_caret_at_its_place() {
    for steps in [r#""deal 1\ndeal \"2\" + mihgt""#, "['deal 1', 'deal 2 + mihgt']"] {
        let message = error(&spec(&format!("{GAME} | actions.act.do = {steps}")));
        assert_eq!(marked(&message), "mihgt", "{message}");
    }
}

#[test]
fn keys_that_make_no_sense_together_are_refused() {
    let hears = "abilities.x = { everyone = true, on = 'omen', do = 'n += 1' }";
    for (steps, keys, says) in [
        ("deal 1", hears, "unknown event `omen`"),
        ("let n = 1\nraise omen with n\nraise omen", hears, "`x` hears this, and needs `n`"),
        ("deal 1", "abilities.x = { on = 'wounded', do = 'amount = 0' }", "can only be read"),
        ("deal 1", "abilities.x = { on = 'rest', do = 'deal 1' }", "no other party"),
        ("deal 1", "tracks.n = { most = 3, start = 'round' }", "only by stats"),
        ("deal 1", "party.a.minions.ipm = 1", "did you mean `imp`?"),
        ("deal 1", "party.a.minions.imp = 1 | presets.imp.minions.imp = 1", "their own minions"),
        ("deal 1", "party.a.target.lowest = 'might'", "the same for every target"),
        ("deal 1", "party.a.tags = 'odd, even'", "one word"),
    ] {
        assert_mentions(&error(&with_steps(steps, keys)), &[says]);
    }
}

#[test]
fn a_rule_that_can_have_no_effect_is_reported() {
    for (steps, keys, says) in [
        ("raise omen", "", "no ability hears `omen`"),
        ("summon imp", "", "has a `imp` in reserve"),
        ("deal 1", "party.a.minions.imp = 1", "nobody on their side can summon them"),
        ("deal 1", "party.a.tags = 'odd'", "no rule in play reads `party.a.tags`"),
        ("if 'fire' in tags: deal 1", "party.a.tags = 'fier'", "did you mean `fire`?"),
        ("use act", "", "never used inside its own steps"),
        ("flee\ndeal 1", "", "follows `flee`"),
        ("for t in downed: t.hp = 1", "", "the fallen die at once"),
        (
            "deal 1",
            "actions.aid = { everyone = false, aims = 'downed', do = 'target.hp = 1' } | party.a.tactics = 'aid'",
            "the fallen die at once",
        ),
    ] {
        assert_mentions(&run(&with_steps(steps, keys)).0.warnings().join("\n"), &[says]);
    }
}

#[test]
fn rules_that_unroll_without_end_are_refused_by_name() {
    let crowd = "party.a.count = 100 | foes.b.count = 100 | tracks.n.most = 9";
    let loops = "for t in foes:\n for u in side:\n  for v in foes:\n   for w in side: w.n += t.n + u.n + v.n";
    let doubling: String = (0..25)
        .map(|at| {
            format!(
                "actions.x{at} = {{ everyone = false, do = ['use x{0}', 'use x{0}'] }} | ",
                at + 1
            )
        })
        .collect();
    for (steps, keys) in [
        (loops, crowd.to_owned()),
        ("use x0", doubling + "actions.x25 = { everyone = false, do = 'deal 1' }"),
    ] {
        let finished = Scratch::with("x.toml", with_steps(steps, &keys)).capped(&["run", "x.toml"]);
        assert_mentions(&finished.err, &["`act` unrolls into too much", "20000"]);
    }
}

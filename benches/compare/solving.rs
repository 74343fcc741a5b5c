//! What the exact engine takes to solve, or to refuse.

use crate::command::{Scratch, measure};

const HERO: &str = "kind = 'encounter'\nengine = 'exact'\nparty.hero.weapon = 'knife'\nfoes.thug.weapon = 'knife'\n";

const CASES: [(&str, i32, &str); 3] = [
    (
        "a starting character against three `dangerous` with drawn stats",
        0,
        "party.hero.preset = 'starting'\nfoes.thug.preset = 'dangerous'\nfoes.thug.count = 3",
    ),
    (
        "best play in `1v3`, with three choices and Willpower 3 for any use",
        0,
        "party.hero.hp = 7\nparty.hero.defense = 2\nparty.hero.violence = 4\nparty.hero.willpower = 3\n\
         party.hero.tactics = 'best'\nparty.hero.choices = ['attack', 'all-out', 'evasive']\n\
         foes.thug.hp = 4\nfoes.thug.defense = 1\nfoes.thug.violence = 4\nfoes.thug.count = 3",
    ),
    (
        "refusing 6 against 60",
        2,
        "party.hero.preset = 'starting'\nparty.hero.count = 6\nfoes.thug.preset = 'casual'\nfoes.thug.count = 60",
    ),
];

pub fn report() {
    println!("| case | seconds | peak MB |\n| --- | --- | --- |");
    for (name, status, keys) in CASES {
        let scratch = Scratch::new(&format!("{HERO}{keys}"));
        let (seconds, megabytes) = measure(&scratch, &["--formats", "csv"], status, 3);
        println!("| {name} | {seconds:.2} | {megabytes} |");
    }
}

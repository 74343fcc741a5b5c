//! `rate` on a large bestiary.

use crate::command::beside_baseline;

const WEAPONS: [&str; 4] = ["{ damage = 0 }", "'knife'", "{ damage = 2 }", "{ damage = 3 }"];
const HABITS: [&str; 7] = [
    "target = 'weakest'",
    "tactics = ['all-out']",
    "target = 'random'",
    "abilities = ['venom']",
    "attacks = 2",
    "abilities = ['mending']",
    "tactics = [{ do = 'flee', when = 'hp < 2' }, 'attack']",
];
const RULES: &str = "kind = 'encounter'
party.hero = { preset = 'starting', weapon = 'knife', count = 4 }
rating.most = 12
tracks.poison.most = 3
abilities.venom = { on = 'hit', do = 'target.poison += 1' }
abilities.mending = { on = 'turn-start', uses = 3, when = 'hp < max_hp', do = 'hp += 1' }
abilities.sickness = { everyone = true, on = 'turn-end', when = 'poison > 0', do = ['poison -= 1', 'hp -= 1'] }
";

pub fn report() {
    let preset = |nth: usize| {
        let (hp, defense, violence) = (2 + nth * 5 % 13, nth % 3, 3 + nth * 7 % 6);
        let (weapon, habit) = (WEAPONS[nth % 4], HABITS[nth % 7]);
        let stats = format!("hp = {hp}, defense = {defense}, violence = {violence}");
        format!("presets.m{nth} = {{ {stats}, weapon = {weapon}, {habit} }}\n")
    };
    let spec: String = [RULES.to_owned()].into_iter().chain((0..100).map(preset)).collect();
    println!(
        "| `rate` on | s | peak MB | the baseline's s | ratio |\n| --- | --- | --- | --- | --- |"
    );
    println!("| 100 varied monsters | {} |", beside_baseline("rate", &spec, 1));
}

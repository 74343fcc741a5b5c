//! The kinds with one character: `check` and `threat`.

use super::{events, house, limits};
use crate::games::threat::house::CheckRules;
use crate::games::threat::setup::{Check, Difficulty, RiskTactic, Spiral};
use crate::spec::{Field, NumberSource, Reader, Role};
use crate::text::{mistake, text};

pub fn check(top: &Reader) -> Option<Check> {
    let rules = house::checks(&house::table(top));
    let difficulty = difficulty(&top.key("difficulty", DIFFICULTY).required("\"danger\""));
    let bonus = stat(top, "bonus", "The bonus to the roll").whole_or(0, limits::BONUS);
    let threat = stat(top, "threat", "The character's threat").whole_or(0, limits::THREAT);
    let risk = risk(top, &rules, None);
    Some(Check { rules, difficulty: difficulty?, bonus, threat, risk })
}

pub fn spiral(top: &Reader) -> Spiral {
    let table = house::table(top);
    let rules = house::checks_and_trouble(&table);
    let risk = risk(top, &rules, None);
    let lethality = table.key("lethality", "The chance that severe harm kills");
    let difficulty = top.key("difficulty", DIFFICULTY);
    let skill = house::in_force(top, difficulty.is_present());
    let skill = stat(&skill, "skill", "The bonus to each turn's check");
    if skill.is_present() && !difficulty.is_present() {
        let cause = text!("`skill` has no check to add to");
        skill.idle(
            cause,
            text!("add a line such as `difficulty = 8`")
                .on_a_page(text!("give the check a difficulty")),
        );
    }
    let gain = stat(top, "gain", "Threat gained each turn").source(NumberSource::Assumed);
    Spiral {
        events: events::for_character(&table, rules.numbers.die),
        trouble_resets: house::trouble_resets(&table),
        lethality: lethality
            .role(Role::RuleNumber)
            .source(NumberSource::Assumed)
            .probability_or(1.0),
        turns: turns(top),
        gain: gain.whole_or(1, limits::THREAT_CHANGE),
        threat: stat(top, "threat", "Threat at the start").whole_or(0, limits::THREAT),
        bonus: stat(top, "bonus", "The bonus to trouble rolls: endurance and armour")
            .whole_or(0, limits::BONUS),
        difficulty: self::difficulty(&difficulty),
        skill: skill.whole_or(0, limits::BONUS),
        tactics: tactics(top).iter().map(|entry| risk_tactic(entry, &rules, risk)).collect(),
        risk,
        rules,
    }
}

const DIFFICULTY: &str = "What a check must beat: a number, or \"danger\"";

fn stat<'a>(table: &Reader<'a>, key: &'static str, about: &'static str) -> Field<'a> {
    table.key(key, about).role(Role::Stat)
}

fn difficulty(field: &Field) -> Option<Difficulty> {
    if field.is_word("danger") {
        return Some(Difficulty::Danger);
    }
    if field.is_present() && !field.is_numeric() {
        return field.refuse(text!("a number"));
    }
    field.clone().role(Role::Stat).whole(limits::DIFFICULTY).map(Difficulty::Set)
}

pub fn turns(top: &Reader) -> i32 {
    top.key("turns", "The most turns that are played").whole_or(10, limits::TURNS)
}

/// `risk` or `caution`, as a risk. A tactic that gives neither has its owner's `usual` one.
pub fn risk(table: &Reader, rules: &CheckRules, usual: Option<i32>) -> i32 {
    let most = rules.numbers.max_risk;
    let table = table.down_to(&["risk", "caution"]);
    let risk = table.key("risk", "Lowers the difficulty and raises threat; below 0 it is caution");
    let caution = table.key("caution", "Raises the difficulty and lowers threat");
    let (risk, caution) = match usual {
        Some(usual) if !risk.is_present() && !caution.is_present() => {
            return risk.whole(-most..=most).or(caution.whole(0..=most)).unwrap_or(usual);
        }
        _ if caution.is_present() => (risk, caution.role(Role::Stat)),
        _ => (risk.role(Role::Stat), caution),
    };
    let (bold, careful) = (risk.whole_or(0, -most..=most), caution.whole_or(0, 0..=most));
    if bold != 0 && careful != 0 {
        let remedy = text!("remove one of them or set it to 0; a negative `risk` is caution");
        caution.error(text!("a roll can't have both `risk` and `caution`"), remedy);
    }
    bold - careful
}

/// The entries of a list of tactics.
pub fn tactics<'a>(table: &Reader<'a>) -> Vec<Field<'a>> {
    let list = table.key("tactics", "A priority list: the first entry that applies is taken");
    let entries = list.clone().source(NumberSource::Assumed);
    let entries = if list.is_present() { entries.items() } else { list.items() };
    if entries.len() > limits::TACTICS {
        let most = limits::TACTICS;
        list.report(mistake!(Limit, "there are more than {most} tactics", "list fewer", most));
    }
    entries
}

fn risk_tactic(entry: &Field, rules: &CheckRules, usual: i32) -> RiskTactic {
    let table = if entry.is_present() && !entry.is_table() {
        entry.refuse::<()>(text!("a table such as {{ caution = 3, when = \"threat > 8\" }}"));
        None
    } else {
        Some(entry.table())
    };
    RiskTactic {
        path: entry.path(),
        risk: table.as_ref().map_or(usual, |table| risk(table, rules, Some(usual))),
        when: table.and_then(|table| table.key("when", "When it applies").condition()),
    }
}

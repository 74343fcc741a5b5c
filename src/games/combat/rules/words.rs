//! The user's rules in words, for a report.

use super::book::{Ability, Action, Aim, Event, Rulebook, Share, Track};
use super::routine::Routine;
use super::steps::{Change, Deed, Step};
use super::{Name, What};
use crate::text::{self, Language, Named, Text, text};

/// How a rule says each event and aim.
const VALUES: &[(&str, Text)] = &[
    ("fight-start", text!("as the fight begins")),
    ("round-start", text!("as each round begins")),
    ("turn-start", text!("as its turn begins")),
    ("turn-end", text!("as its turn ends")),
    ("round-end", text!("as each round ends")),
    ("hit", text!("when it hits")),
    ("miss", text!("when it misses")),
    ("kill", text!("when it fells its target")),
    ("attacked", text!("when it has been attacked")),
    ("damaged", text!("when an attack takes its HP")),
    ("down", text!("as it goes down")),
    ("foe", text!("on a foe")),
    ("ally", text!("on an ally or itself")),
    ("self", text!("on itself")),
    ("foes", text!("on each foe")),
    ("allies", text!("on each ally and itself")),
];

impl Rulebook {
    /// A line for each track, ability and action that is in play.
    pub fn readings(&self, language: Language) -> Vec<String> {
        let speaker = Speaker { book: self, language };
        let is_used = |at: usize| self.reads(What::Track(at)) || self.writes(What::Track(at));
        let tracks = self.tracks.iter().enumerate().filter(|own| is_used(own.0));
        let abilities =
            self.abilities.iter().enumerate().filter_map(|(at, own)| speaker.ability(at, own));
        let actions =
            self.actions.iter().enumerate().filter_map(|(at, own)| speaker.action(at, own));
        tracks.map(|own| speaker.track(own.1)).chain(actions).chain(abilities).collect()
    }

    /// One of the game's own formulas.
    pub fn in_words(&self, formula: usize, language: Language) -> String {
        let formula = &self.formulas[formula].steps[0].value.formula;
        formula.as_clause(language)
    }
}

struct Speaker<'a> {
    book: &'a Rulebook,
    language: Language,
}

impl Speaker<'_> {
    fn value(&self, name: &str) -> Option<String> {
        text::label_in(VALUES, name).map(|words| words.say(self.language))
    }

    fn track(&self, Track { name, most, start, fades, resets }: &Track) -> String {
        let range =
            text!("{name} is a track from 0 to {most} that starts at {start}", name, most, start)
                .say(self.language);
        let fades =
            fades.then(|| text!(", and falls by 1 as its owner's turn ends").say(self.language));
        let resets =
            resets.then(|| text!(", and goes back to that in each round").say(self.language));
        format!("{range}{}{}.", resets.unwrap_or_default(), fades.unwrap_or_default())
    }

    fn rule(
        &self,
        name: &str,
        has: &dyn Fn(&Share) -> bool,
        terms: &[Option<String>],
        deeds: &[String],
    ) -> String {
        let owners = self.book.symbols.groups.iter().zip(&self.book.shares);
        let owners: Vec<&str> =
            owners.filter(|own| has(own.1)).map(|((_, name), _)| &**name).collect();
        let owners = match owners.len() == self.book.shares.len() {
            true => text!("everyone").say(self.language).to_owned(),
            false => owners.join(", "),
        };
        let terms: String = terms.iter().flatten().map(|term| format!(", {term}")).collect();
        format!("{name} ({owners}){terms}: {}.", deeds.join("; "))
    }

    fn uses(&self, uses: Option<i32>) -> Option<String> {
        uses.map(|uses| text!("{uses}× in a fight", uses).say(self.language))
    }

    fn condition(&self, test: String) -> String {
        text!("if {test}", test).say(self.language)
    }

    fn ability(&self, index: usize, ability: &Ability) -> Option<String> {
        let steps = &ability.routine.as_ref()?.steps;
        let test = steps.first().filter(|step| step.deed == Deed::Require);
        let terms = [
            ability.on.map(Event::name).and_then(|name| self.value(name)),
            ability.aim.map(Aim::name).and_then(|name| self.value(name)),
            test.map(|step| self.condition(step.value.formula.as_clause(self.language))),
            self.uses(ability.uses),
        ];
        let changes = ability.changes.iter().map(|(term, amount): &(usize, Routine)| {
            let name = self.book.symbols.text(Name { what: What::Term(*term), of_target: false });
            let by = amount.steps[0].value.formula.as_clause(self.language);
            text!("{name} is changed by {by}", name, by).say(self.language)
        });
        let deeds: Vec<String> =
            steps.iter().filter_map(|step| self.step(step)).chain(changes).collect();
        Some(self.rule(&ability.name, &|share| share.abilities.contains(&index), &terms, &deeds))
    }

    fn action(&self, index: usize, action: &Action) -> Option<String> {
        let steps = &action.routine.as_ref()?.steps;
        let kind = text!("an action").say(self.language);
        let terms = [
            self.value(action.aim.name()).map(|aim| format!("{kind} {aim}")),
            action.when.as_ref().map(|test| self.condition(test.formula.as_clause(self.language))),
            self.uses(action.uses),
        ];
        let deeds: Vec<String> = steps.iter().filter_map(|step| self.step(step)).collect();
        Some(self.rule(&action.name, &|share| share.actions.contains(&index), &terms, &deeds))
    }

    fn step(&self, step: &Step) -> Option<String> {
        let value = step.value.formula.as_clause(self.language);
        let deed = match step.deed {
            Deed::Let(ref name) => {
                let value = step.value.formula.as_named(self.language);
                text!("{name} is {value}", name, value).say(self.language)
            }
            Deed::Write(name, change) => {
                let name = self.book.symbols.text(name);
                let verb = match change {
                    Change::Set => text!("becomes").say(self.language),
                    Change::Raise => text!("rises by").say(self.language),
                    Change::Lower => text!("falls by").say(self.language),
                };
                format!("{name} {verb} {value}")
            }
            Deed::Require | Deed::Give => return None,
        };
        let test = |own: &super::steps::Source| {
            self.condition(own.formula.as_clause(self.language)) + ", "
        };
        Some(step.conditions.iter().map(test).collect::<String>() + &deed)
    }
}

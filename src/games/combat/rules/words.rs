//! The user's rules in words, for a report.

use super::What;
use super::book::{Rulebook, Share, Track};
use super::steps::{Assignment, Step, StepKind};
use crate::formula::Formula;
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
        let speaker = RuleSpeaker { book: self, language };
        let is_used = |at: usize| self.reads(What::Track(at)) || self.writes(What::Track(at));
        let tracks =
            (0..self.tracks.len()).filter(|&at| is_used(at)).map(|at| track(&self.tracks[at]));
        let actions = (0..self.actions.len()).filter_map(|at| speaker.action(at));
        let abilities = (0..self.abilities.len()).filter_map(|at| speaker.ability(at));
        tracks.chain(actions).chain(abilities).map(|line| line.say(language)).collect()
    }

    /// One of the game's formulas.
    pub fn in_words(&self, formula: usize, language: Language) -> String {
        self.formulas[formula].steps[0].value.formula.as_clause(language)
    }
}

fn track(Track { name, most, start, fades, resets }: &Track) -> Text {
    let range =
        text!("{name} is a track from 0 to {most} that starts at {start}", name, most, start);
    let range =
        if *resets { text!("{range}, and goes back to that in each round", range) } else { range };
    (if *fades { text!("{range}, and falls by 1 as its owner's turn ends", range) } else { range })
        + "."
}

fn uses(uses: Option<i32>) -> Option<Text> {
    uses.map(|uses| text!("{uses}× in a fight", uses))
}

/// Whether a group has a rule.
type Has<'a> = &'a dyn Fn(&Share) -> bool;

struct RuleSpeaker<'a> {
    book: &'a Rulebook,
    language: Language,
}

impl RuleSpeaker<'_> {
    fn rule(&self, name: &str, has: Has, terms: &[Option<Text>], deeds: Vec<Text>) -> Text {
        let groups = self.book.symbols.groups.iter().zip(&self.book.shares);
        let owners: Vec<_> =
            groups.filter(|(_, share)| has(share)).map(|((_, name), _)| name).collect();
        let owners = match owners.len() == self.book.shares.len() {
            true => text!("everyone"),
            false => Text::joined(owners, ", "),
        };
        let heading = text!("{name} ({owners})", name, owners);
        let terms = Text::joined([&heading].into_iter().chain(terms.iter().flatten()), ", ");
        text!("{terms}: {deeds}.", terms, deeds = Text::joined(deeds, "; "))
    }

    fn condition(&self, test: &Formula) -> Text {
        text!("if {test}", test = test.as_clause(self.language))
    }

    fn ability(&self, index: usize) -> Option<Text> {
        let ability = &self.book.abilities[index];
        let steps = &ability.routine.as_ref()?.steps;
        let test = steps.first().filter(|step| step.deed == StepKind::Require);
        let terms = [
            ability.on.and_then(|event| text::label_in(VALUES, event.name())),
            ability.aim.and_then(|aim| text::label_in(VALUES, aim.name())),
            test.map(|step| self.condition(&step.value.formula)),
            uses(ability.uses),
        ];
        let changes = ability.changes.iter().map(|(term, amount)| {
            let by = amount.steps[0].value.formula.as_clause(self.language);
            text!("{name} is changed by {by}", name = self.book.symbols.terms[*term].0, by)
        });
        let deeds = steps.iter().filter_map(|step| self.step(step)).chain(changes).collect();
        Some(self.rule(&ability.name, &|share| share.abilities.contains(&index), &terms, deeds))
    }

    fn action(&self, index: usize) -> Option<Text> {
        let action = &self.book.actions[index];
        let terms = [
            Some(text!("an action {aim}", aim = text::label_in(VALUES, action.aim.name()))),
            action.when.as_ref().map(|test| self.condition(&test.formula)),
            uses(action.uses),
        ];
        let deeds =
            action.routine.as_ref()?.steps.iter().filter_map(|step| self.step(step)).collect();
        Some(self.rule(&action.name, &|share| share.actions.contains(&index), &terms, deeds))
    }

    fn step(&self, step: &Step) -> Option<Text> {
        let formula = &step.value.formula;
        let deed = match step.deed {
            StepKind::Let(ref name) => {
                text!("{name} is {value}", name, value = formula.as_named(self.language))
            }
            StepKind::Write(name, change) => {
                let (name, value) =
                    (self.book.symbols.text(name), formula.as_clause(self.language));
                match change {
                    Assignment::Set => text!("{name} becomes {value}", name, value),
                    Assignment::Raise => text!("{name} rises by {value}", name, value),
                    Assignment::Lower => text!("{name} falls by {value}", name, value),
                }
            }
            StepKind::Require | StepKind::Give => return None,
        };
        let tests = step.conditions.iter().map(|source| self.condition(&source.formula));
        Some(Text::joined(tests.chain([deed]), ", "))
    }
}

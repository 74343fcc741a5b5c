//! The user's rules in words, for a report.

use itertools::Itertools;

use super::book::{Ability, Resets, RuleEvent, Rulebook, Share, Track, TrackStart};
use super::decks::FightDeck;
use super::names::{Party, What};
use super::steps::{Assignment, Step, StepFormula, StepKind, Steps};
use crate::formula::Formula;
use crate::games::combat::Move;
use crate::spec::{RuleInPlay, RuleKey};
use crate::text::{self, Language, Named, Text, text};

const TRACKS: &str = "tracks";
const ABILITIES: &str = "abilities";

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
    ("rest", text!("between two scenes")),
    ("outgoing", text!("as it deals damage")),
    ("incoming", text!("as damage is dealt to it")),
    ("wounded", text!("when it has taken damage")),
    ("downed", text!("on an ally who is down")),
    ("downed-foe", text!("on a foe who is down")),
    ("foe", text!("on a foe")),
    ("ally", text!("on an ally or itself")),
    ("self", text!("on itself")),
    ("foes", text!("on each foe")),
    ("allies", text!("on each ally and itself")),
];

const CIRCLES: &[(&str, Text)] = &[
    ("foes", text!("its foes")),
    ("allies", text!("its allies")),
    ("side", text!("its allies and itself")),
    ("downed", text!("its side's downed")),
    ("downed-foes", text!("its downed foes")),
];

impl Rulebook {
    /// The game's `formulas`, and each deck, action, ability and track that is in play.
    pub fn in_play(&self, formulas: Vec<String>, language: Language) -> Vec<RuleInPlay> {
        let speaker = RuleSpeaker { book: self, language };
        let leans_on = speaker.tracks_in(&self.formulas.iter().map(|it| &it.steps).collect_vec());
        let decks = self.symbols.decks.iter().map(FightDeck::in_words);
        let unnamed = formulas.into_iter().map(Text::from).chain(decks).map(|paraphrase| {
            RuleInPlay { paraphrase, leans_on: leans_on.clone(), ..RuleInPlay::default() }
        });
        let actions = (0..self.actions.len()).filter_map(|at| speaker.action(at));
        let abilities = (0..self.abilities.len()).filter_map(|at| speaker.ability(at));
        let is_used = |at: usize| self.reads(What::Track(at)) || self.writes(What::Track(at));
        let tracks = self.tracks.iter().enumerate().filter(|&(at, _)| is_used(at));
        let tracks = tracks.map(|(_, track)| RuleInPlay {
            key: Some((TRACKS, track.name.clone())),
            paraphrase: speaker.track(track),
            is_a_part: true,
            ..RuleInPlay::default()
        });
        unnamed.chain(actions).chain(abilities).chain(tracks).collect()
    }

    /// One of the game's formulas.
    pub fn in_words(&self, formula: usize, language: Language) -> String {
        self.formulas[formula].steps.only().formula.as_clause(language)
    }
}

fn uses(uses: Option<i32>) -> Option<Text> {
    uses.map(|uses| text!("{uses}× in a fight", uses))
}

/// When it applies, and then what it does.
fn paraphrase(terms: &[Option<Text>], deeds: Vec<Text>) -> Text {
    let deeds = Text::joined(deeds, "; ");
    match terms.iter().flatten().collect_vec() {
        terms if terms.is_empty() => deeds + ".",
        terms => text!("{terms}: {deeds}.", terms = Text::joined(terms, ", "), deeds),
    }
}

/// Whether a group has a rule.
type Has<'a> = &'a dyn Fn(&Share) -> bool;

struct RuleSpeaker<'a> {
    book: &'a Rulebook,
    language: Language,
}

impl RuleSpeaker<'_> {
    fn holders(&self, has: Has) -> Vec<String> {
        let groups = self.book.symbols.groups.iter().zip(&self.book.shares);
        groups.filter(|(_, share)| has(share)).map(|((_, name), _)| name.clone()).collect()
    }

    /// Those that any of these steps read or write.
    fn tracks_in(&self, all: &[&Steps]) -> Vec<RuleKey> {
        let written =
            |step: &Step| if let StepKind::Write(name, ..) = step.kind { Some(name) } else { None };
        let names =
            all.iter().flat_map(|steps| steps.names().chain(steps.all().filter_map(written)));
        let tracks =
            names.filter_map(|name| if let What::Track(at) = name.what { Some(at) } else { None });
        tracks.unique().map(|at| (TRACKS, self.book.tracks[at].name.clone())).collect()
    }

    fn track(&self, Track { most, start, fades, resets, stuns, keeps, .. }: &Track) -> Text {
        let start = match *start {
            TrackStart::Number(start) => start.to_string(),
            TrackStart::Formula(formula) => self.book.in_words(formula, self.language),
        };
        let clauses = [
            Some(text!("a track from 0 to {most} that starts at {start}", most, start)),
            (*resets == Resets::Round).then_some(text!("goes back to that in each round")),
            (*resets == Resets::Turn)
                .then_some(text!("goes back to that as its owner's turn begins")),
            fades.then_some(text!("falls by 1 as its owner's turn ends")),
            stuns.then_some(text!("keeps its owner from acting while it is above 0")),
            keeps.then_some(text!("stays from scene to scene")),
        ];
        Text::joined(clauses.into_iter().flatten(), text!(", and ")) + "."
    }

    fn condition(&self, test: &Formula) -> Text {
        text!("if {test}", test = test.as_clause(self.language))
    }

    fn ability(&self, index: usize) -> Option<RuleInPlay> {
        let ability = &self.book.abilities[index];
        let steps = &ability.routine.as_ref()?.steps;
        let event = |event| match event {
            RuleEvent::BuiltIn(trigger) => text::label_in(VALUES, trigger.name()),
            RuleEvent::Raised(_) => {
                Some(text!("on {event}", event = self.book.symbols.event_name(event)))
            }
        };
        let terms = [
            ability.on.and_then(event),
            ability.even_down.then_some(text!("even while it is down")),
            ability.aim.and_then(|aim| text::label_in(VALUES, aim.name())),
            steps.requirement().map(|test| self.condition(&test.formula)),
            uses(ability.uses),
        ];
        let changes = ability.changes.iter().map(|(term, amount)| {
            let by = amount.steps.only().formula.as_clause(self.language);
            text!("{name} is changed by {by}", name = self.book.symbols.terms[*term].0, by)
        });
        let deeds = self.steps(&steps.block, steps, &[]).into_iter().chain(changes).collect();
        let all = &self.book.abilities;
        let amounts = ability.changes.iter().map(|(_, amount)| &amount.steps);
        let mut leans_on = self.tracks_in(&amounts.chain([steps]).collect_vec());
        leans_on.extend(ability.brings.iter().map(|&at| (ABILITIES, all[at].name.clone())));
        let is_brought_by =
            |other: &Ability| other.routine.is_some() && other.brings.contains(&index);
        Some(RuleInPlay {
            key: Some((ABILITIES, ability.name.clone())),
            paraphrase: paraphrase(&terms, deeds),
            holders: (!ability.is_house_rule)
                .then(|| self.holders(&|it| it.abilities.contains(&index))),
            leans_on,
            // Two that bring each other are both wholes.
            is_a_part: all
                .iter()
                .enumerate()
                .any(|(at, it)| is_brought_by(it) && !ability.brings.contains(&at)),
        })
    }

    fn action(&self, index: usize) -> Option<RuleInPlay> {
        let action = &self.book.actions[index];
        let terms = [
            Some(text!("an action {aim}", aim = text::label_in(VALUES, action.aim.name()))),
            (action.slot > 0)
                .then(|| text!("in the slot {slot}", slot = self.book.slots[action.slot])),
            action.when.as_ref().map(|test| self.condition(test.formula())),
            uses(action.uses),
        ];
        let steps = &action.routine.as_ref()?.steps;
        let deeds = self.steps(&steps.block, steps, &[]);
        let is_default = self.book.symbols.default_action == Move::Custom(index);
        Some(RuleInPlay {
            key: Some(("actions", action.name.clone())),
            paraphrase: paraphrase(&terms, deeds),
            holders: (!is_default).then(|| self.holders(&|share| share.actions.contains(&index))),
            leans_on: self
                .tracks_in(&action.when.iter().map(|it| it.steps()).chain([steps]).collect_vec()),
            is_a_part: false,
        })
    }

    fn steps(&self, block: &[Step], outer: &Steps, members: &[&str]) -> Vec<Text> {
        block.iter().filter_map(|step| self.step(step, outer, members)).collect()
    }

    /// In brackets, if it has several steps.
    fn block(&self, block: &[Step], outer: &Steps, members: &[&str]) -> Text {
        let steps = Text::joined(self.steps(block, outer, members), "; ");
        if block.len() > 1 { text!("({words})", words = steps) } else { steps }
    }

    fn step(&self, step: &Step, outer: &Steps, members: &[&str]) -> Option<Text> {
        let (symbols, language) = (&self.book.symbols, self.language);
        let said = |value: &StepFormula| value.formula.as_clause(language);
        let party = |party| match party {
            Party::Owner => text!("itself"),
            Party::Target => text!("its target"),
            Party::Member(depth) => members[depth].into(),
        };
        let changed = |name: &str, change, value| match (change, said(value)) {
            (Assignment::Set, value) => text!("{name} becomes {value}", name, value),
            (Assignment::Raise, value) => text!("{name} rises by {value}", name, value),
            (Assignment::Lower, value) => text!("{name} falls by {value}", name, value),
        };
        Some(match &step.kind {
            StepKind::Let(at, value) => {
                text!(
                    "{name} is {value}",
                    name = outer.lets[*at],
                    value = value.formula.as_named(language)
                )
            }
            StepKind::Change(at, change, value) => changed(&outer.lets[*at], *change, value),
            StepKind::Write(name, change, value) => {
                let owners = ["", "target"].into_iter().chain(members.iter().copied());
                let path = [owners.into_iter().nth(name.of.index())?, symbols.text(name.what)];
                changed(path.join(".").trim_start_matches('.'), *change, value)
            }
            StepKind::If(cases, other) => {
                let case = |(test, block): &(StepFormula, Vec<Step>)| {
                    Text::joined(
                        [self.condition(&test.formula), self.block(block, outer, members)],
                        ", ",
                    )
                };
                let other = (!other.is_empty()).then(|| self.block(other, outer, members));
                let all = cases.iter().map(case).chain(other);
                all.reduce(|earlier, later| {
                    text!("{earlier}, and otherwise {later}", earlier, later)
                })?
            }
            StepKind::For(each) => {
                let circle = text::label_in(CIRCLES, each.circle.name());
                let clauses = [
                    Some(text!("for each {name} among {circle}", name = each.name, circle)),
                    each.filter.as_ref().map(|test| text!("for whom {test}", test = said(test))),
                    each.key.as_ref().map(|key| text!("from the lowest by {key}", key = said(key))),
                    each.first
                        .as_ref()
                        .map(|first| text!("up to {first} of them", first = said(first))),
                    Some(self.block(&each.body, outer, &[members, &[&each.name]].concat())),
                ];
                Text::joined(clauses.into_iter().flatten(), ", ")
            }
            StepKind::Deal { amount, kind, to, from } => {
                let (amount, whom) = (said(amount), party(*to));
                let dealt = match kind.as_ref().map(said) {
                    None => text!("it deals {amount} to {whom}", amount, whom),
                    Some(kind) => text!(
                        "it deals {amount}, of the kind {kind}, to {whom}",
                        amount,
                        kind,
                        whom
                    ),
                };
                let passed_on = from
                    .map(|from| text!("{dealt}, as if from {dealer}", dealt, dealer = party(from)));
                passed_on.unwrap_or(dealt)
            }
            &StepKind::Use { action, on } => {
                match (Text::name(symbols.action_name(action)), on.map(party)) {
                    (action, None) => text!("it uses {action}", action),
                    (action, Some(whom)) => text!("it uses {action} on {whom}", action, whom),
                }
            }
            StepKind::Raise { event, on, with } => {
                let (event, whom) =
                    (&symbols.events[*event].name, party(on.unwrap_or(Party::Owner)));
                match with.iter().map(|&at| &outer.lets[at]).join(", ") {
                    none if none.is_empty() => text!("it raises {event} for {whom}", event, whom),
                    names => text!(
                        "it raises {event} for {whom}, which can change {names}",
                        event,
                        whom,
                        names
                    ),
                }
            }
            StepKind::Summon(Some(preset)) => {
                text!("it summons one {name}", name = Text::name(&symbols.presets[*preset]))
            }
            StepKind::Summon(None) => text!("it summons one of its minions"),
            StepKind::Shuffle(deck) => {
                text!("it shuffles {deck}", deck = symbols.decks[*deck].name)
            }
            StepKind::Flee => text!("it leaves the fight"),
            StepKind::Require(_) | StepKind::Give(_) => return None,
        })
    }
}

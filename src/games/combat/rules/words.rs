//! The user's rules in words, for a report.

use super::book::{Ability, Action, Aim, Event, Rulebook, Share, Track};
use super::routine::Routine;
use super::steps::{Change, Deed, Step};
use super::{Name, What};
use crate::text::{Label, Language, Named};

const KEYS: &[(&str, &str, &str)] = &[
    ("tracks", "Tracks", "Счётчики"),
    ("abilities", "Abilities", "Способности"),
    ("actions", "Actions", "Действия"),
    ("about", "About", "Описание"),
    ("most", "Most", "Предел"),
    ("start", "Starts at", "Начальное значение"),
    ("fades", "Fades", "Убывает"),
    ("resets", "Resets", "Сбрасывается"),
    ("everyone", "House rule", "Общее правило"),
    ("brings", "Brings", "Вводит в игру"),
    ("on", "Event", "Событие"),
    ("when", "Condition", "Условие"),
    ("do", "Does", "Действие"),
    ("change", "Change", "Поправка"),
    ("aims", "Aims at", "Направлено на"),
    ("uses", "Uses", "Число применений"),
    ("dialect", "Dice notation", "Запись бросков"),
    ("dice", "Dice", "Кубики"),
    ("faces", "Faces", "Грани"),
];

/// A value's name, its Russian name, and how a rule says it in English and in Russian.
const VALUES: &[[&str; 4]] = &[
    ["fight-start", "начало боя", "as the fight begins", "в начале боя"],
    ["round-start", "начало раунда", "as each round begins", "в начале каждого раунда"],
    ["turn-start", "начало хода", "as its turn begins", "в начале своего хода"],
    ["turn-end", "конец хода", "as its turn ends", "в конце своего хода"],
    ["round-end", "конец раунда", "as each round ends", "в конце каждого раунда"],
    ["hit", "попадание", "when it hits", "при попадании"],
    ["miss", "промах", "when it misses", "при промахе"],
    ["kill", "убийство", "when it fells its target", "когда выводит цель из боя"],
    ["attacked", "атакован", "when it has been attacked", "после атаки по нему"],
    ["damaged", "ранен", "when an attack takes its HP", "когда атака отнимает у него Здоровье"],
    ["down", "выбыл", "as it goes down", "когда выбывает"],
    ["foe", "противник", "on a foe", "на противника"],
    ["ally", "союзник", "on an ally or itself", "на союзника или на себя"],
    ["self", "сам", "on itself", "на себя"],
    ["foes", "противники", "on each foe", "на каждого противника"],
    ["allies", "союзники", "on each ally and itself", "на каждого союзника и на себя"],
    ["round", "раунд", "", ""],
    ["never", "никогда", "", ""],
    ["strict", "строгая", "", ""],
    ["roll20", "Roll20", "", ""],
    ["foundry", "Foundry", "", ""],
];

/// What the built-in abilities define, and the names that every fight has.
const NAMES: &[(&str, &str)] = &[
    ("regeneration", "регенерация"),
    ("venom", "ядовитость"),
    ("poisoned", "отравление"),
    ("poison", "яд"),
    ("life-drain", "вампиризм"),
    ("death-burst", "предсмертный взрыв"),
    ("frenzy", "ярость"),
    ("pack-tactics", "тактика стаи"),
    ("wounds", "раны"),
    ("outnumbered", "в окружении"),
    ("pressed", "под натиском"),
    ("attacks_met", "отражено атак"),
    ("leader", "вожак"),
    ("leaderless", "без вожака"),
    ("heal", "лечение"),
    ("first-aid", "первая помощь"),
    ("bandaged", "перевязан"),
    ("hp", "Здоровье"),
    ("max_hp", "полное Здоровье"),
    ("modifier", "модификатор"),
    ("defense", "Защита"),
];

/// For a key of the user's rules.
pub fn key_label(key: &str) -> Option<Label> {
    Label::find(KEYS, key)
}

pub fn russian_name(name: &str) -> Option<&'static str> {
    let values = VALUES.iter().map(|own| (own[0], own[1]));
    values.chain(NAMES.iter().copied()).find(|own| own.0 == name).map(|own| own.1)
}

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
    fn pick(&self, english: String, russian: String) -> String {
        self.language.pick(&english, &russian).to_owned()
    }

    fn value(&self, name: &str) -> Option<String> {
        VALUES
            .iter()
            .find(|own| own[0] == name)
            .map(|own| self.language.pick(own[2], own[3]).to_owned())
    }

    fn track(&self, Track { name, most, start, fades, resets }: &Track) -> String {
        let range = self.pick(
            format!("{name} is a track from 0 to {most} that starts at {start}"),
            format!("{name} — счётчик от 0 до {most}, вначале {start}"),
        );
        let fades = fades.then(|| {
            self.language.pick(
                ", and falls by 1 as its owner's turn ends",
                "; убывает на 1 в конце своего хода",
            )
        });
        let resets = resets.then(|| {
            self.language
                .pick(", and goes back to that in each round", "; сбрасывается в каждом раунде")
        });
        format!("{range}{}{}.", resets.unwrap_or_default(), fades.unwrap_or_default())
    }

    fn rule(
        &self,
        name: &str,
        has: &dyn Fn(&Share) -> bool,
        terms: &[Option<String>],
        deeds: &[String],
    ) -> String {
        let owners = self.book.glossary.lexicon.groups.iter().zip(&self.book.shares);
        let owners: Vec<&str> = owners.filter(|own| has(own.1)).map(|own| &**own.0).collect();
        let owners = match owners.len() == self.book.shares.len() {
            true => self.language.pick("everyone", "у всех").to_owned(),
            false => owners.join(", "),
        };
        let terms: String = terms.iter().flatten().map(|term| format!(", {term}")).collect();
        format!("{name} ({owners}){terms}: {}.", deeds.join("; "))
    }

    fn uses(&self, uses: Option<i32>) -> Option<String> {
        uses.map(|uses| self.pick(format!("{uses}× in a fight"), format!("{uses}× за бой")))
    }

    fn condition(&self, test: String) -> String {
        self.pick(format!("if {test}"), format!("если {test}"))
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
            let name = self.book.glossary.text(Name { what: What::Term(*term), of_target: false });
            let by = amount.steps[0].value.formula.as_clause(self.language);
            self.pick(format!("{name} is changed by {by}"), format!("{name} меняется на {by}"))
        });
        let deeds: Vec<String> =
            steps.iter().filter_map(|step| self.step(step)).chain(changes).collect();
        Some(self.rule(&ability.name, &|share| share.abilities.contains(&index), &terms, &deeds))
    }

    fn action(&self, index: usize, action: &Action) -> Option<String> {
        let steps = &action.routine.as_ref()?.steps;
        let kind = self.language.pick("an action", "действие");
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
                self.pick(format!("{name} is {value}"), format!("{name} — это {value}"))
            }
            Deed::Write(name, change) => {
                let (name, pick) =
                    (self.book.glossary.text(name), |en, ru| self.language.pick(en, ru));
                let verb = match change {
                    Change::Set => pick("becomes", "— новое значение:"),
                    Change::Raise => pick("rises by", "— прибавить:"),
                    Change::Lower => pick("falls by", "— отнять:"),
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

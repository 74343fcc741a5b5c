//! Plain words for what is measured.

use super::glossary::Glossary;
use super::{Words, capitalised};
use crate::games::Kind;

/// A metric or distribution in a table's heading or a legend.
const SHORT: Glossary = &[
    ("success", "Success", "Успех"),
    ("botch", "Botch", "Эпический провал"),
    ("successes", "Successes", "Успехи"),
    ("win", "Win", "Победа"),
    ("tie", "Tie", "Ничья"),
    ("margin", "Lead in successes", "Перевес в успехах"),
    ("hit", "Hit", "Попадание"),
    ("damage", "Damage", "Урон"),
    ("kill", "Kill", "Убийство"),
    ("loss", "Loss", "Поражение"),
    ("fled", "Fled", "Бегство"),
    ("unfinished", "Unfinished", "Без исхода"),
    ("rounds", "Rounds", "Ходы"),
    ("party_down", "Party down", "Выбыло героев"),
    ("foes_down", "Foes down", "Выбыло противников"),
    ("scenes_won", "Scenes won", "Выиграно сцен"),
    ("down", "Down", "Выбыл"),
    ("dead", "Dead", "Погибшие"),
    ("hp_left", "HP left", "Остаток Здоровья"),
    ("hp_left_if_win", "HP left after a win", "Остаток Здоровья при победе"),
    ("damage_by", "Damage dealt", "Нанесённый урон"),
    ("used", "Times used", "Число применений"),
    ("humanity", "Humanity", "Человечность"),
    ("confident", "Confident success", "Уверенный успех"),
    ("plain", "Plain success", "Обычный успех"),
    ("failure", "Failure", "Провал"),
    ("fumble", "Fumble", "Полный провал"),
    ("result", "Result of the roll", "Результат броска"),
    ("survival", "Survival", "Выживание"),
    ("troubles", "Trouble rolls", "Броски на неприятности"),
    ("harms", "Ordinary harms", "Случаи ущерба"),
    ("threat", "Threat", "Угроза"),
    ("turns", "Turns", "Ходы"),
    ("wounded", "Wounded", "Раненые"),
    ("kills", "Enemies killed", "Убито врагов"),
    ("ammo_left", "Ammunition left", "Остаток БК"),
    ("sector_successes", "Successes in other sectors", "Успехи в других секторах"),
    ("sector_problems", "Problems in other sectors", "Проблемы в других секторах"),
    ("radio_messages", "Radio messages", "Радиосообщения"),
    ("enemies", "Enemies", "Враги"),
    ("standing", "Soldiers standing", "Бойцы в строю"),
    ("won", "Already won", "Уже победили"),
    ("fighting", "Still fighting", "Бой ещё идёт"),
    ("best_win", "Best play", "Лучшая игра"),
    ("default_win", "Default tactics", "Обычная тактика"),
];

/// A chance along a chart's axis, where "Chance: …" would read badly.
const CHANCES: Glossary = &[
    ("success", "Chance of success", "Вероятность успеха"),
    ("botch", "Chance of a botch", "Вероятность эпического провала"),
    ("win", "Chance to win", "Вероятность победы"),
    ("best_win", "Chance to win", "Вероятность победы"),
    ("tie", "Chance of a tie", "Вероятность ничьей"),
    ("hit", "Chance to hit", "Вероятность попадания"),
    ("kill", "Chance to kill", "Вероятность убить"),
    ("loss", "Chance to lose", "Вероятность поражения"),
    ("fled", "Chance to flee", "Вероятность бегства"),
    ("down", "Chance of going down", "Вероятность выбыть"),
    ("dead", "Chance of dying", "Вероятность гибели"),
    ("confident", "Chance of a confident success", "Вероятность уверенного успеха"),
    ("failure", "Chance of failure", "Вероятность провала"),
    ("fumble", "Chance of a fumble", "Вероятность полного провала"),
    ("survival", "Chance to survive", "Вероятность выжить"),
    ("standing", "Share of the squad standing", "Доля отряда в строю"),
];

impl Words<'_> {
    /// A metric or distribution in a word or two.
    pub fn metric(self, name: &str) -> String {
        // Of one member of a group, `dead` is a chance and no longer a count.
        let is_one = |stem: &str| stem == "dead" && stem != name;
        let short = |stem: &str| {
            if is_one(stem) { self.pick("Dead", "Погиб").into() } else { self.short(stem) }
        };
        self.own(name).unwrap_or_else(|| self.qualified(name, short))
    }

    /// A metric as the title of a chart's axis: it says whether it is a chance or a mean.
    pub fn measure(self, name: &str, is_chance: bool) -> String {
        let long = |stem: &str| {
            let short = self.short(stem);
            match (is_chance, self.look_up(CHANCES, stem)) {
                (true, Some(known)) => known.to_owned(),
                (true, None) => format!("{}: {}", self.chance(), short.to_lowercase()),
                (false, _) => format!("{short}, {}", self.pick("on average", "в среднем")),
            }
        };
        self.own(name).unwrap_or_else(|| self.qualified(name, long))
    }

    /// As [`Self::measure`], for a curve over the rounds or turns.
    pub fn curve(self, name: &str) -> String {
        match (name, self.kind) {
            ("survival", Kind::Encounter) => {
                self.pick("Chance that the party is still up", "Вероятность, что герои не выбыли")
            }
            ("survival", Kind::Mission) => {
                self.pick("Chance that someone still stands", "Вероятность, что кто-то в строю")
            }
            _ => return self.measure(name, true),
        }
        .to_owned()
    }

    pub fn chance(self) -> &'static str {
        self.pick("Chance", "Вероятность")
    }

    fn short(self, stem: &str) -> String {
        match (stem, self.kind) {
            ("threat", Kind::Mission) => self.pick("Highest threat", "Наибольшая угроза").into(),
            ("successes", Kind::Threat) => self.pick("Checks passed", "Пройдено проверок").into(),
            _ => match self.look_up(SHORT, stem) {
                Some(known) => known.to_owned(),
                None => capitalised(&self.name(stem).replace('_', " ")),
            },
        }
    }

    /// Words for the part of `name` before its first dot, with the other parts in brackets.
    fn qualified(self, name: &str, stem: impl Fn(&str) -> String) -> String {
        let Some((first, rest)) = name.split_once('.') else { return stem(name) };
        let rest: Vec<String> = rest.split('.').map(|part| self.name(part)).collect();
        format!("{} ({})", stem(first), rest.join(", "))
    }
}

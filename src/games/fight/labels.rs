//! The words of a fight's own keys and values.

use crate::games::combat::rules;
use crate::text::Label;

const KEYS: &[(&str, &str, &str)] = &[
    ("game", "Game", "Игра"),
    ("order", "Turn order", "Порядок ходов"),
    ("reorder", "New order each round", "Новый порядок в каждом раунде"),
    ("out", "Goes down if", "Выбывает, если"),
    ("danger", "Danger", "Опасность"),
    ("stats", "Stats", "Характеристики"),
    ("roll", "Roll", "Бросок"),
    ("results", "Results", "Результаты"),
    ("max_rounds", "Round limit", "Предел раундов"),
    ("party", "Party", "Герои"),
    ("foes", "Foes", "Противники"),
    ("hp", "HP", "Здоровье"),
    ("arrives", "Arrives in round", "Вступает в раунде"),
    ("attacks", "Attacks in a turn", "Атак за ход"),
    ("target", "Target", "Цель"),
    ("among", "Targets that fit", "Подходящие цели"),
    ("tactics", "Tactics", "Тактика"),
    ("choices", "Choices", "Доступные действия"),
    ("one_of", "One of", "Одно из"),
];

const NAMES: &[(&str, &str)] = &[
    ("listed", "по списку"),
    ("best", "лучшая игра"),
    ("smart", "умная игра"),
    ("wait", "ждать"),
    ("flee", "бежать"),
    ("weakest", "слабейший"),
    ("strongest", "сильнейший"),
    ("deadliest", "опаснейший"),
    ("random", "наугад"),
];

pub fn of_key(key: &str) -> Option<Label> {
    Label::find(KEYS, key).or_else(|| rules::key_label(key))
}

pub fn russian_name(name: &str) -> Option<&'static str> {
    NAMES.iter().find(|own| own.0 == name).map(|own| own.1).or_else(|| rules::russian_name(name))
}

//! The TOML parser's complaints, which it makes only in English.

use crate::text::{Wording, both};

/// A part of the parser's words, and the Russian for any complaint that has it. The first counts.
const RUSSIAN: &[(&str, &str)] = &[
    ("duplicate", "ключ или заголовок повторяется"),
    ("recurs", "слишком глубокая вложенность"),
    ("cannot extend", "этот ключ уже задан, и дополнить его ключом с точкой нельзя"),
    ("escape", "после обратной косой черты стоит недопустимый знак"),
    ("unicode", "неверный код знака после обратной косой черты"),
    ("must be quoted", "текст нужно взять в кавычки"),
    ("opening quote", "не хватает открывающей кавычки"),
    ("unclosed inline", "не закрыта фигурная скобка"),
    ("unclosed", "не закрыта квадратная скобка"),
    ("missing inline table opening", "не хватает открывающей фигурной скобки"),
    ("missing array opening", "не хватает открывающей квадратной скобки"),
    ("missing table open", "не хватает открывающей квадратной скобки"),
    ("missing comma", "не хватает запятой"),
    ("extra comma", "лишняя запятая"),
    ("missing assignment", "не хватает знака `=`"),
    ("extra", "лишний знак `=`"),
    ("unexpected `=`", "лишний знак `=`"),
    ("no value", "у ключа нет значения"),
    ("missing value", "у ключа нет значения"),
    ("missing key", "у значения нет ключа"),
    ("unexpected", "здесь лишние знаки"),
    ("comment", "недопустимый знак в комментарии"),
    ("key", "ключ записан неверно"),
    ("string", "текст в кавычках записан неверно или не закрыт"),
    ("integer", "число записано неверно"),
    ("float", "число записано неверно"),
];

pub fn worded(message: &str) -> Wording {
    let complaint = message.split(", expected").next().unwrap_or(message);
    let known = RUSSIAN.iter().find(|(part, _)| complaint.contains(part));
    let russian = known.map_or("запись не по правилам TOML", |own| own.1);
    both!("{message}", "{russian}")
}

//! A built-in spec as the page offers it: in its language, and with no word of commands.

use itertools::Itertools;
use toml_parser::lexer::TokenKind;

use super::is_prose;
use super::markup::{ItemForm, KeyName, Markup};
use crate::spec::{Syntax, write};
use crate::text::{Language, catalogue};

pub fn localise(text: &str, language: Language) -> String {
    let is_about_commands = |line: &&str| line.starts_with('#') && line.contains("oddsmith ");
    let text = text.split_inclusive('\n').filter(|line| !is_about_commands(line)).collect();
    let mut markup = Markup::new(text, &Syntax::PLAIN);
    let key = [KeyName::key("language", markup.syntax)];
    let is_translated = language == Language::Russian && !markup.has(&key);
    let translated = |english: &str| {
        catalogue::russian_name("about", &english.split_whitespace().join(" "))
            .filter(|_| is_translated)
    };

    let tokens = toml_parser::Source::new(&markup.text).lex();
    let comments = tokens.filter(|token| token.kind() == TokenKind::Comment).filter_map(|token| {
        let span = token.span().start()..token.span().end();
        match &markup.text[span.start + 1..span.end] {
            about if about.contains("oddsmith ") => {
                Some((markup.text[..span.start].trim_end().len()..span.end, String::new()))
            }
            english => Some((span, format!("# {}", translated(english)?))),
        }
    });
    let prose = markup.items.iter().filter(|item| {
        item.form == ItemForm::Scalar && item.path.iter().any(|name| is_prose(&name.folded))
    });
    let prose = prose.filter_map(|item| {
        let value = markup.text[item.value()].parse::<toml::Value>().ok()?;
        Some((item.value(), write::string(translated(value.as_str()?)?)))
    });
    markup.splice(comments.chain(prose).collect());
    if is_translated {
        markup.put(&key, &language.code().into());
    }
    markup.text
}

//! The whole report as one page, in HTML or in Markdown.

use std::collections::BTreeMap;
use std::io;

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Value, context};

use super::sheet::TextTable;
use super::words::Words;
use super::{assumptions, escape, setup, smart, verdicts};

use crate::study::results::Results;
use crate::text::{Language, Text, Warning, text};

/// A chart as the pages need it.
#[derive(Default)]
pub struct Picture {
    pub title: String,
    /// The file that a Markdown page can show, if any was written.
    pub file: Option<String>,
    /// SVG for desktops and paper, and SVG for phones.
    pub inline: [String; 2],
    /// The width of the latter, if a phone has to scroll it.
    pub scrolls: Option<f64>,
    pub is_best_play: bool,
}

pub struct Page<'a> {
    pub results: &'a Results,
    pub pictures: &'a [Picture],
    pub stat_blocks: Option<TextTable>,
    pub tables: Vec<TextTable>,
    pub best_play: Vec<TextTable>,
}

impl Page<'_> {
    pub fn html(&self) -> io::Result<String> {
        render("report.html", self.context(TextTable::value))
    }

    pub fn markdown(&self) -> io::Result<String> {
        render("report.md", self.context(|sheet| sheet.markdown().into()))
    }

    fn context(&self, table: impl Fn(&TextTable) -> Value) -> Value {
        let results = self.results;
        let pictures = |is_best_play: bool| -> Value {
            let own = self.pictures.iter().filter(|picture| picture.is_best_play == is_best_play);
            own.map(picture).collect()
        };
        let (words, is_appendix) = (Words::of(results), results.layout.is_appendix);
        let assumptions = assumptions::sheets(&results.assumptions, words, is_appendix);
        context! {
            words => headings(results.language),
            title => escape::plain(&results.title),
            description => paragraphs(&results.description),
            readings => results.readings.iter().map(|line| escape::plain(line)).collect::<Value>(),
            setup => setup::of_run(results),
            stat_blocks => self.stat_blocks.as_ref().map(|own| table(&TextTable { title: String::new(), ..own.clone() })),
            claims => claims(results),
            warnings => warnings(&results.warnings, results.language),
            charts => pictures(false),
            tables => self.tables.iter().map(&table).collect::<Value>(),
            smart_findings => smart::findings(results),
            smart_tables => smart::sheets(results, smart::Room::PAGE).iter().map(&table).collect::<Value>(),
            best_charts => pictures(true),
            best_tables => self.best_play.iter().map(&table).collect::<Value>(),
            assumptions => assumptions.iter().map(&table).collect::<Value>(),
            ..closing(words, "run", &results.spec, results.seed, is_appendix)
        }
    }
}

/// HTML templates escape every value. Markdown ones do so with the filters `text` and `paragraph`.
pub fn render(template: &str, context: Value) -> io::Result<String> {
    let render = || {
        let mut pages = Environment::new();
        let mut syntax = SyntaxConfig::builder();
        pages.set_syntax(
            syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build()?,
        );
        pages.add_filter("text", |text: &str| escape::markdown(text));
        pages.add_filter("paragraph", |text: &str| escape::markdown_paragraph(text));
        pages.set_loader(|name| Ok(source(name).map(str::to_owned)));
        pages.get_template(template)?.render(context)
    };
    render().map_err(io::Error::other)
}

fn source(template: &str) -> Option<&'static str> {
    Some(match template {
        "page.html" => include_str!("templates/page.html"),
        "parts.html" => include_str!("templates/parts.html"),
        "page.css" => include_str!("templates/page.css"),
        "report.html" => include_str!("templates/report.html"),
        "report.md" => include_str!("templates/report.md"),
        "ratings.html" => include_str!("templates/ratings.html"),
        "ratings.md" => include_str!("templates/ratings.md"),
        "warnings.html" => include_str!("templates/warnings.html"),
        "warnings.md" => include_str!("templates/warnings.md"),
        "closing.html" => include_str!("templates/closing.html"),
        "closing.md" => include_str!("templates/closing.md"),
        "index.html" => include_str!("templates/index.html"),
        "index.md" => include_str!("templates/index.md"),
        _ => return None,
    })
}

/// The fixed words of the templates.
pub fn headings(language: Language) -> Value {
    let headings = [
        ("language", text!("en")),
        ("verdicts", text!("Verdicts")),
        ("warnings", text!("Warnings")),
        ("stat_blocks", text!("Stat blocks")),
        ("charts", text!("Charts")),
        ("tables", text!("Tables")),
        ("best_play", text!("Best play")),
        ("smart_play", text!("Smart play")),
        ("assumptions", text!("Assumptions")),
        ("repeat", text!("Repeat this run")),
        ("reports", text!("Reports")),
        ("failed", text!("This spec could not be run.")),
    ];
    let entry = |(key, heading): (_, Text)| (key, Value::from(heading.say(language)));
    Value::from(BTreeMap::from(headings.map(entry)))
}

pub fn paragraphs(text: &str) -> Value {
    let text = text.replace('\r', "");
    let paragraphs = text.split("\n\n").map(escape::plain);
    paragraphs.filter(|paragraph| !paragraph.trim().is_empty()).collect()
}

pub fn claims(results: &Results) -> Value {
    let words = Words::of(results);
    let finding = |finding: verdicts::VerdictText| {
        context! {
            verdict => verdicts::name(finding.verdict),
            label => verdicts::label(finding.verdict, words),
            scope => finding.scope,
            details => finding.details.join(" "),
        }
    };
    let claim = |claim: verdicts::ClaimText| {
        let findings: Value = claim.findings.into_iter().map(finding).collect();
        context! { says => claim.says, expect => claim.expect, meaning => claim.meaning, findings }
    };
    verdicts::claims(results).into_iter().map(claim).collect()
}

pub fn picture(picture: &Picture) -> Value {
    let [wide, narrow] = picture.inline.clone().map(Value::from_safe_string);
    context! { title => &picture.title, file => picture.file.as_deref().map(escape::url), wide, narrow, scrolls => picture.scrolls }
}

pub fn warnings(warnings: &[Warning], language: Language) -> Value {
    warnings.iter().map(|one| escape::plain(&one.say(language))).collect()
}

/// What a page ends with: how `command` repeats it.
pub fn closing(words: Words, command: &str, spec: &str, seed: u64, appendix: bool) -> Value {
    let version = env!("CARGO_PKG_VERSION");
    let repeat = match appendix {
        true => words.say(&text!("Worked out by oddsmith {version}, with seed {seed}.", version, seed)),
        false => words.say(&text!("Made by oddsmith {version} with seed {seed}. To get the same numbers, save this spec as a .toml file and give it to “oddsmith {command}”.", version, seed, command)),
    };
    let longest_fence = spec.split(|letter| letter != '`').map(str::len).max();
    let fence = "`".repeat(longest_fence.unwrap_or(0).max(2) + 1);
    context! { appendix, repeat, spec => spec.trim_end(), fence }
}

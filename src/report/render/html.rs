//! A report as one page that needs no other file.

use std::io;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};

use super::screen::{self, Downloads};
use crate::engine::in_parallel;
use crate::report::chart::NARROW;
use crate::report::document::{Content, Picture, Report};
use crate::report::table::{ReportTable, TableRoom};
use crate::report::{escape, paper};
use crate::text::Named;

pub fn page(report: &Report) -> io::Result<String> {
    let mut sections = Vec::new();
    for (heading, contents) in report.sections() {
        let blocks = in_parallel(contents.len(), |at| match contents[at] {
            Content::Picture(picture) => figure(picture).map(|figure| vec![figure]),
            Content::Tables(set) => Ok(set
                .fitted(TableRoom::Page)
                .iter()
                .flat_map(|it| tables(report, it, heading))
                .collect()),
            Content::Offer(_) => Ok(Vec::new()),
            content => {
                let blocks = report.blocks(content, heading, &Downloads::default());
                Ok(blocks.iter().map(|block| Serde(block).into()).collect())
            }
        })?;
        sections.push(context! { heading, blocks => blocks.concat() });
    }
    let context = context! {
        language => report.language.code(),
        title => &report.title,
        description => report.description.clone(),
        setup => &report.setup,
        appendix => report.is_appendix,
        paper => report.paper.name(),
        sections,
    };
    render("report.html", context)
}

/// With its widths on paper. One that paper has no room for is there twice: whole for a screen,
/// and in parts.
fn tables(report: &Report, table: &ReportTable, heading: &str) -> Vec<Value> {
    let block = |table| Value::from(Serde(screen::table(table, heading, Downloads::default())));
    let parts = paper::fitted(table, report.paper);
    let only = (parts.len() > 1).then_some("printed");
    let printed = parts.iter().map(|part| {
        let points = |length: f64| format!("{:.1}pt", (length * 10.0).floor() / 10.0);
        let fit = context! {
            widths => part.widths.iter().copied().map(points).collect::<Value>(),
            width => points(part.widths.iter().sum()),
            size => points(part.setting.size),
            padding => points(part.setting.padding),
        };
        context! { type => "table", table => block(&part.table), fit, only }
    });
    let whole =
        only.map(|_| context! { type => "table", table => block(table), only => "unprinted" });
    whole.into_iter().chain(printed).collect()
}

/// One drawing for desktops and paper, and one for phones, which may have to scroll it.
fn figure(picture: &Picture) -> io::Result<Value> {
    let for_phones = picture.for_phones();
    let scrolls = (for_phones.width > NARROW).then_some(for_phones.width);
    let [wide, narrow] = [picture.wide().svg()?, for_phones.svg()?].map(Value::from_safe_string);
    Ok(context! { type => "chart", wide, narrow, scrolls })
}

/// HTML templates escape every value. Markdown ones do so with the filters `text` and `paragraph`.
pub fn render(template: &str, context: Value) -> io::Result<String> {
    let render = || {
        let mut pages = Environment::new();
        let mut syntax = SyntaxConfig::builder();
        syntax.trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true);
        pages.set_syntax(syntax.build()?);
        pages.add_filter("text", |text: &str| escape::markdown(text));
        pages.add_filter("paragraph", |text: &str| escape::markdown_paragraph(text));
        pages.set_loader(|name| Ok(source(name).map(str::to_owned)));
        pages.get_template(template)?.render(context)
    };
    render().map_err(io::Error::other)
}

fn source(template: &str) -> Option<&'static str> {
    Some(match template {
        "page.html" => include_str!("../templates/page.html"),
        "page.css" => include_str!("../templates/page.css"),
        "report.html" => include_str!("../templates/report.html"),
        "table.html" => include_str!("../templates/table.html"),
        "index.html" => include_str!("../templates/index.html"),
        "index.md" => include_str!("../templates/index.md"),
        _ => return None,
    })
}

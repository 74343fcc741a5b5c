//! The event table: the book's rows, and the spec's own under `[rules.events]`.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use super::{SYNTAX, enemies, limits};
use crate::games::threat::events::{Arrival, Event, Events};
use crate::games::threat::labels;
use crate::order::Order;
use crate::spec::reader::{self, ANY_NAME, Mode};
use crate::spec::tree::Table;
use crate::spec::{Field, Reader};
use crate::text::{self, SourceSpan, mistake, text};

pub const BOOK_TEXT: &str = include_str!("../built_in/events.toml");

static BOOK: LazyLock<Events> = LazyLock::new(|| {
    let kinds: Vec<_> = enemies::BUILT_IN.tables().map(|(name, _)| name).collect();
    let rows = |table: &Reader| -> Events {
        let rows = table.entries("").into_iter();
        rows.map(|(_, row)| Arc::new(mission_row(&row.table(), &kinds))).collect()
    };
    let book = Table::built_in(BOOK_TEXT);
    reader::read(&book, SourceSpan::NOWHERE, &SYNTAX, Mode::Plain, &rows).value
});

/// For one character, only an event's change in threat matters.
pub fn for_character(rules: &Reader, die: i32) -> Events {
    let noted = |event: Arc<Event>| match event.threat {
        0 => Arc::new(Event {
            name: text!("{event} (no effect here)", event = event.name),
            ..Event::default()
        }),
        _ => event,
    };
    table(rules, die, character_row).into_iter().map(noted).collect()
}

pub fn for_mission(rules: &Reader, die: i32, kinds: &[&str]) -> Events {
    table(rules, die, |row| mission_row(row, kinds))
}

pub fn without_reinforcements(events: Events) -> Events {
    let bare = |event: &Event| {
        let mut event = event.clone();
        if event.arrive.drain(..).chain(event.later.drain(..)).count() > 0 {
            event.name += text!(", but `rules.reinforcements` keeps them away");
        }
        event
    };
    events.iter().map(|event| Arc::new(bare(event))).collect()
}

fn table(rules: &Reader, die: i32, read: impl Fn(&Reader) -> Event) -> Events {
    let about = "Rows that replace the book's, each under a face of the die or a range of faces";
    let mut rows = Vec::new();
    for (key, field) in rules.table("events", about).entries(about) {
        let event = Arc::new(read(&field.table()));
        rows.extend(faces(key, &field, die).map(|faces| (faces, event)));
    }
    rows.order_by_key(|(faces, _)| faces.end() - faces.start());
    let row = |face: i32| {
        let narrowest =
            rows.iter().find(|(faces, _)| faces.contains(&face)).map(|(_, event)| event);
        narrowest.or(BOOK.get(face as usize - 1)).cloned().unwrap_or_default()
    };
    (1..=die).map(row).collect()
}

fn faces(key: &str, field: &Field, die: i32) -> Option<RangeInclusive<i32>> {
    let ends = text::range(key).unwrap_or_else(|| text::whole(key).map(|face| (face, face)));
    let ends = ends.ok().filter(|&(low, high)| 1 <= low && high <= i128::from(die));
    if ends.is_none() && key != ANY_NAME {
        let mistake = mistake!(UnknownName, "the event table has no row `{key}`", key);
        let remedy =
            text!("name a face from 1 to {die}, or a range of them such as \"1..{die}\"", die);
        field.report_key(mistake.help(remedy));
    }
    ends.map(|(low, high)| low as i32..=high as i32)
}

fn character_row(row: &Reader) -> Event {
    let name = row.key("name", "What a trace calls the event").text();
    Event {
        name: name.map_or(text!("a house rule"), |name| labels::event(&name)),
        threat: row
            .key("threat", "The change in everyone's threat")
            .whole_or(0, limits::THREAT_CHANGE),
        ..Event::default()
    }
}

fn mission_row(row: &Reader, kinds: &[&str]) -> Event {
    let flag = |key, about| row.key(key, about).flag_or(false);
    let later = row.table("later", "Enemies that come instead after the first time");
    Event {
        recover: flag("recover", "Everyone's depression, panic and burning end"),
        support: row.key("support", "Levels of support gained").whole_or(0, limits::SUPPORT),
        civilians: flag("civilians", "Civilians are in the way this turn"),
        no_radio: flag("no_radio", "Radios don't work this turn"),
        shooting_cost: (row
            .key("shooting_cost", "What the cost of shooting is multiplied by this turn"))
        .whole_or(1, limits::FACTOR),
        news: row.key("counts", "The metric that counts this event").choice(),
        arrive: arrivals(&row.table("arrive", "Enemies that come, by kind"), kinds),
        later: arrivals(&later, kinds),
        ..character_row(row)
    }
}

pub fn arrivals(table: &Reader, kinds: &[&str]) -> Vec<Arrival> {
    let arrival = |(name, field): (&str, Field)| {
        let (kind, count) = (field.syntax().find(name, kinds), field.dice(limits::ARRIVALS));
        if kind.is_none() {
            field.report_key(field.syntax().unknown(text!("unknown kind of enemy"), name, kinds));
        }
        Some(Arrival { kind: kind?, count: count? })
    };
    let about = "How many come: a number, or dice such as \"2d6+1\"";
    table.entries(about).into_iter().filter_map(arrival).collect()
}

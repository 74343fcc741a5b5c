//! Each merit added to a character or taken away, along with those that depend on that.

use super::factors::{Change, written};
use crate::spec::reader::Given;
use crate::spec::{Experiment, Override};

struct Merit<'a> {
    name: &'a String,
    dots: u32,
    requires: Vec<String>,
}

/// `path` is a character's list of merits, which has `held` out of `all`.
pub fn changes(
    experiment: &Experiment,
    cell: usize,
    path: &str,
    all: &[String],
    held: &[String],
) -> Vec<Change> {
    let list = |names: Vec<String>| Override::new(path, &written(&Given::Words(names))).ok();
    // A merit's cost and prerequisites are noted only when somebody has it.
    let defined = |name| {
        let settings = experiment.settings(cell, &[list(vec![String::clone(name)])?]);
        let value = |key| {
            let path = format!("merits.{name}.{key}");
            settings.iter().rev().find(|own| own.path == path)?.value.clone()
        };
        let (Given::Whole(dots), Given::Words(requires)) = (value("dots")?, value("requires")?)
        else {
            return None;
        };
        Some(Merit { name, dots: dots.try_into().ok()?, requires })
    };
    let merits: Vec<_> = all.iter().filter_map(defined).collect();
    let change = |merit: &Merit| {
        let moved = bundle(merit, &merits, held);
        let names: Vec<_> = moved.iter().map(|own| own.name.clone()).collect();
        let kept = held.iter().filter(|name| !names.contains(name));
        let gained = names.iter().filter(|name| !held.contains(name));
        let verb = if held.contains(merit.name) { "removed" } else { "added" };
        let name = match &names[1..] {
            [] => verb.to_owned(),
            others => format!("{verb} with {}", others.join(" and ")),
        };
        Some(Change {
            factor: format!("{path}.{}", merit.name),
            name,
            made: list(kept.chain(gained).cloned().collect())?,
            dots: Some(moved.iter().map(|own| own.dots).sum()),
        })
    };
    merits.iter().filter_map(change).collect()
}

/// The merit, and then the prerequisites that it lacks or, if it is held, those that need it.
fn bundle<'a>(merit: &'a Merit, merits: &'a [Merit], held: &[String]) -> Vec<&'a Merit<'a>> {
    let is_held = held.contains(merit.name);
    let follows = |other: &Merit, own: &Merit| match is_held {
        true => other.requires.contains(own.name),
        false => own.requires.contains(other.name),
    };
    let mut moved = vec![merit];
    while let Some(next) = merits.iter().find(|other| {
        held.contains(other.name) == is_held
            && moved.iter().all(|own| own.name != other.name)
            && moved.iter().any(|own| follows(other, own))
    }) {
        moved.push(next);
    }
    moved
}

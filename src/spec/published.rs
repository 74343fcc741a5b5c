//! `rating.published`: the points that a book already gives its monsters.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::bestiary::RATING;
use super::reader::{Given, NOTES, Setting};
use super::tree::Table;
use super::{Bestiary, Experiment, Role};
use crate::text::{self, Diagnostic, Mistake, mistake, text};

pub const PUBLISHED: &str = "published";

const MOST_POINTS: f64 = 1e9;

#[derive(Clone, Debug)]
pub struct PublishedPoints {
    /// Of their column or key.
    pub name: String,
    /// For each monster, if it has any.
    pub points: Vec<Option<f64>>,
}

impl PublishedPoints {
    /// Whether each of these monsters has points, and so many of each come to more than none.
    pub fn prices(&self, counts: impl Iterator<Item = (usize, usize)>) -> bool {
        let total: Option<f64> =
            counts.map(|(at, count)| Some(self.points[at]? * count as f64)).sum();
        total.is_some_and(|total| total > 0.0)
    }
}

impl Experiment {
    /// Those that `head` asks for, from a note or else from a stat.
    pub(super) fn published(
        &self,
        bestiary: &Bestiary,
        head: &Table,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<PublishedPoints> {
        let asked = &head.table(RATING)?.entry(PUBLISHED)?.node;
        let (name, spelling) = (asked.label(), self.syntax().spelling);
        let settings = self.settings_in_use(0, &[]);
        let given = settings.iter().filter(|setting| setting.value.is_some());
        let by_path: FxHashMap<_, _> = given.map(|it| (spelling.fold(&it.path), it)).collect();
        let known = problems.len();
        let of = |monster: &String| {
            let owner = format!("{}.{monster}", bestiary.side);
            let paths = [format!("{owner}.{NOTES}.{name}"), format!("{owner}.{name}")];
            let setting = paths.iter().find_map(|path| by_path.get(&*spelling.fold(path)))?;
            let at = if setting.at.is_somewhere() { setting.at } else { asked.at };
            points(setting).map_err(|mistake| problems.push(mistake.at(at))).ok()?
        };
        let points: Vec<_> = bestiary.monsters.iter().map(of).collect();
        if problems.len() == known && !points.iter().flatten().any(|&points| points > 0.0) {
            let could = settings.iter().filter(|setting| {
                let is_note = setting.role == Some(Role::Remark) && setting.path.contains(NOTES);
                (is_note || setting.role == Some(Role::Stat)) && setting.at.is_somewhere()
            });
            let names = could.filter_map(|setting| setting.path.rsplit('.').next()).unique();
            let what = text!("no monster has points under");
            problems.push(Mistake::unknown(what, &name, &names.collect_vec()).at(asked.at));
        }
        Some(PublishedPoints { name, points })
    }
}

/// None for a stat that is left at a default of 0.
fn points(setting: &Setting) -> Result<Option<f64>, Mistake> {
    if setting.node.is_none() && setting.value == Some(Given::Whole(0)) {
        return Ok(None);
    }
    let typed = setting.value.as_ref().map(Given::to_string).unwrap_or_default();
    match text::number(&typed) {
        Ok(points) if (0.0..=MOST_POINTS).contains(&points) => Ok(Some(points)),
        Err(mistake) if !mistake.hints.is_empty() => Err(mistake),
        _ => Err(mistake!(
            BadValue,
            "published points can't be \"{typed}\"",
            "give a number from 0 up, or nothing for a monster that has none yet",
            typed
        )),
    }
}

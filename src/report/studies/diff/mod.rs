//! The document of `diff`, which is the studio's on a pin too.

mod page;
mod results;
mod settings;

use itertools::Itertools;

pub use page::since_pinned;
#[cfg(feature = "native")]
pub use page::{Unmatched, diff};

use crate::report::escape;
use crate::report::table::{ReportTable, TableCell, TableRoom, TableSet};
use crate::report::words::{Words, sentences};
use crate::spec::Experiment;
use crate::study::diff::{CaseCounts, EditEffects};
use crate::text::{Language, Text, text};

const NAME: &str = "diff";

/// The effects of one edit on one spec or on several, with the words that they are told in.
struct ChangeLog<'a> {
    all: &'a [EditEffects<'a>],
    language: Language,
    /// What the two versions are called.
    versions: [Text; 2],
}

impl<'a> ChangeLog<'a> {
    fn say(&self, text: &Text) -> String {
        text.say(self.language)
    }

    fn words(&self, experiment: &'a Experiment) -> Words<'a> {
        Words::new(self.language, experiment.kind).with(&experiment.head.layout.labels)
    }

    fn has_several_specs(&self) -> bool {
        !self.all.iter().map(|effects| &effects.revision.new.stem).all_equal()
    }

    fn spec(&self, effects: &EditEffects) -> TableCell {
        TableCell::text(escape::plain(&effects.revision.new.stem))
    }

    fn titles(&self, titles: impl IntoIterator<Item = Text>) -> Vec<TableCell> {
        titles.into_iter().map(|title| TableCell::text(self.say(&title))).collect()
    }

    /// How many cases there were, and what became of them.
    fn summary(&self) -> impl Iterator<Item = Text> {
        let total = |count: fn(CaseCounts) -> usize| {
            self.all.iter().map(|it| count(it.counts)).sum::<usize>() as u64
        };
        let [skipped, played, gone, added] = [
            total(|counts| counts.skipped),
            total(|counts| counts.played),
            total(|counts| counts.unshared[0]),
            total(|counts| counts.unshared[1]),
        ];
        let cases = |effects: &EditEffects| {
            let all = effects.moved.iter().map(|it| (it.case.cells, it.case.mixes.clone()));
            all.dedup().count() as u64
        };
        let moved: u64 = self.all.iter().map(cases).sum();
        let counted =
            |count: u64, said: &dyn Fn(Text) -> Text| (count > 0).then(|| said(Text::count(count)));
        let verdict = match (moved, played, skipped) {
            (0, 0, 0) => text!("The two share no case, so nothing was played."),
            (0, 0, _) => text!(
                "No result has changed: the rules are provably the same in every case that the two share."
            ),
            (0, ..) => text!(
                "No result moved beyond noise, in {played} {played|case|cases} played on the same dice.",
                played = Text::count(played)
            ),
            _ => text!(
                "Results moved beyond noise in {moved} of {played} {played|case|cases} played on the same dice.",
                moved = Text::count(moved),
                played = Text::count(played)
            ),
        };
        let searched = text!(
            "Smart tactics were searched for under each, and a search's own luck can move a result too."
        );
        let all = [
            Some(verdict),
            counted(skipped * played.min(1), &|count| {
                text!("Skipped, since their rules are provably the same: {count}.", count)
            }),
            counted(gone, &|count| {
                text!("Cases that only the earlier version has: {count}.", count)
            }),
            counted(added, &|count| {
                text!("Cases that only the later version has: {count}.", count)
            }),
            self.all.iter().any(|effects| effects.is_searched).then_some(searched),
        ];
        all.into_iter().flatten()
    }

    /// None if it has no rows. Where there is no room for them all, it says so.
    fn filed(&self, name: &str, mut table: ReportTable) -> Option<TableSet> {
        // A column of labels that says nothing takes no room.
        for column in (0..table.labels).rev() {
            if table.rows.iter().all(|row| row[column].text.words.is_empty()) {
                table
                    .rows
                    .iter_mut()
                    .chain([&mut table.header])
                    .for_each(|row| drop(row.remove(column)));
                table.labels -= 1;
            }
        }
        let (language, all) = (self.language, table.rows.len());
        let fitted = move |room| {
            let shown = match room {
                TableRoom::Terminal => 30,
                TableRoom::Page => 300,
                TableRoom::File => all,
            };
            let [count, all_rows] = [shown, all].map(|count| Text::count(count as u64));
            let more = text!(
                "These are the first {count} of {all}; the files have the rest.",
                count,
                all = all_rows
            );
            let more = if shown < all { more.say(language) } else { String::new() };
            let rows = table.rows.iter().take(shown).cloned().collect();
            vec![ReportTable { rows, note: sentences([&more, &table.note]), ..table.clone() }]
        };
        (all > 0).then(|| TableSet::new(&format!("{NAME}-{name}"), fitted))
    }
}

//! The results, claims and points that an edit moved, as tables.

use itertools::Itertools;

use super::ChangeLog;
use crate::order::Order;
use crate::report::bands::{self, BandMark};
use crate::report::digits::Estimate;
use crate::report::document::Content;
use crate::report::studies::rate::mix_in_words;
use crate::report::table::{ReportTable, TableCell, TableSet};
use crate::report::words::{Words, joined, sentences};
use crate::report::{escape, verdicts};
use crate::spec::layout::Bands;
use crate::stats::Rank;
use crate::study::diff::{
    EditEffects, FALSE_ALARMS, FlippedClaim, MovedResult, PointChange, Repricing,
};
use crate::text::{Text, text};

type Movement<'a> = (&'a EditEffects<'a>, &'a MovedResult);

impl<'a> ChangeLog<'a> {
    /// Of all the specs, the largest first.
    pub(super) fn by_size(&self) -> Vec<Movement<'a>> {
        let each = |effects: &'a EditEffects<'a>| effects.moved.iter().map(move |it| (effects, it));
        let mut all: Vec<_> = self.all.iter().flat_map(each).collect();
        all.order_by(|a, b| b.1.size().total_cmp(&a.1.size()));
        all
    }

    /// The answers to the specs' own questions, and the other results. If no answer moved, the
    /// others come first.
    pub(super) fn moved(&self) -> [Option<TableSet>; 2] {
        let (mut first, mut others): (Vec<_>, Vec<_>) =
            self.by_size().into_iter().partition(|(_, it)| it.metric.rank() == Rank::Objective);
        if first.is_empty() {
            std::mem::swap(&mut first, &mut others);
        }
        [
            self.filed("results", self.results(text!("Results that moved"), &first)),
            self.filed("other-results", self.results(text!("Other results that moved"), &others)),
        ]
    }

    fn results(&self, title: Text, all: &[Movement<'a>]) -> ReportTable {
        let crossings: Vec<_> = all.iter().map(|&finding| self.crossing(finding)).collect();
        let has_bands = crossings.iter().any(Option::is_some);
        let measure = |&(effects, moved): &Movement<'a>| {
            self.words(effects.revision.new).measure(&moved.metric, moved.is_chance)
        };
        let only = all.iter().map(measure).all_equal_value().ok();
        let has_several_specs = self.has_several_specs();
        let row = |(&(effects, moved), crossing): (&Movement<'a>, &Option<[BandMark; 2]>)| {
            let (new, words) = (effects.revision.new, self.words(effects.revision.new));
            let mix = new.bestiary.as_ref().zip(moved.case.mixes.as_ref());
            let mix = mix.map(|(all, mixes)| mix_in_words(&mixes[1], &all.monsters, words));
            let place = |words: Words| {
                joined(
                    [words.place(new, moved.case.cells[1]), mix.clone().unwrap_or_default()],
                    " · ",
                )
            };
            let mut row = vec![
                if has_several_specs { self.spec(effects) } else { TableCell::default() },
                TableCell::text(words.prose(place)),
                if only.is_some() {
                    TableCell::default()
                } else {
                    TableCell::text(words.keyed_metric(&moved.metric))
                },
            ];
            row.extend(estimates(moved).map(|estimate| TableCell::estimate(words, estimate)));
            row.push(TableCell::measured(words, Estimate::change(moved.change, moved.is_chance)));
            let crossed = crossing.iter().flatten().map(BandMark::text).join(" → ");
            row.extend(has_bands.then(|| TableCell::text(crossed)));
            row
        };
        let labels = [text!("Spec"), text!("Case"), text!("Result")];
        let numbers = self.versions.clone().into_iter().chain([text!("diff" | "Change")]);
        let mut table = ReportTable {
            title: self.say(&title),
            about: only.clone().unwrap_or_default(),
            header: self.titles(
                labels.into_iter().chain(numbers).chain(has_bands.then_some(text!("Band"))),
            ),
            labels: 3,
            prose: has_bands.into(),
            rows: all.iter().zip(&crossings).map(row).collect(),
            ..ReportTable::default()
        };
        if let Some(words) = all.first().map(|(effects, _)| self.words(effects.revision.new)) {
            let is_sampled = all.iter().any(|(_, it)| it.values.iter().any(|it| it.trials() > 0));
            let margins = text!(
                "± allows for all that was compared: the chance that even one of these rows is luck is under {chance}.",
                chance = words.percent(FALSE_ALARMS)
            );
            let is_unsure = crossings.iter().flatten().flatten().any(|band| band.is_unsure);
            table.note = sentences([
                words.say_if(
                    all.iter().any(|(_, it)| it.is_chance),
                    &text!("The change in a chance is in percentage points."),
                ),
                words.say_if(is_sampled, &margins),
                if is_unsure { bands::doubt(words) } else { String::new() },
            ]);
        }
        table
    }

    /// The bands before and after, if they differ.
    fn crossing(&self, (effects, moved): Movement<'a>) -> Option<[BandMark; 2]> {
        let (old, new) = (effects.revision.old, effects.revision.new);
        let stated = new.head.layout.bands.clone().or_else(|| old.head.layout.bands.clone());
        let bands = stated.or_else(|| new.bestiary.as_ref().map(|_| Bands::default()))?;
        let [before, after] = estimates(moved).map(|it| BandMark::of(&bands, it, self.words(new)));
        let marks = [before?, after?];
        (moved.metric.rank() == Rank::Objective && marks[0].word != marks[1].word).then_some(marks)
    }

    /// Those that no longer hold come first.
    pub(super) fn flips(&self) -> Option<TableSet> {
        let each = |effects: &'a EditEffects<'a>| effects.flips.iter().map(move |it| (effects, it));
        let mut all: Vec<_> = self.all.iter().flat_map(each).collect();
        all.order_by_key(|(_, flip)| !flip.is_broken);
        let row = |(effects, flip): (&'a EditEffects<'a>, &FlippedClaim)| {
            let (new, words) = (effects.revision.new, self.words(effects.revision.new));
            let scope = flip.by.map(|(axis, at)| words.setting(&new.axes[axis], at));
            let verdict = |verdict: Option<_>| {
                verdict.map_or_else(TableCell::missing, |it| {
                    TableCell::text(self.say(&verdicts::label(it)))
                })
            };
            vec![
                if self.has_several_specs() { self.spec(effects) } else { TableCell::default() },
                TableCell::text(escape::plain(&flip.says)),
                TableCell::text(scope.unwrap_or_default()),
                verdict(flip.old),
                verdict(Some(flip.new)),
            ]
        };
        let titles = [text!("Spec"), text!("Claim"), text!("Case")];
        let table = ReportTable {
            title: self.say(&text!("Claims that flipped")),
            header: self.titles(titles.into_iter().chain(self.versions.clone())),
            labels: 3,
            prose: 2,
            rows: all.into_iter().map(row).collect(),
            ..ReportTable::default()
        };
        self.filed("claims", table)
    }

    /// For each rating, the points that the edit changed, and a word on the rest.
    pub(super) fn points(&self) -> Vec<Content> {
        let mut contents = Vec::new();
        for effects in self.all {
            let (words, spec) = (self.words(effects.revision.new), self.spec(effects).text.words);
            let changes = match &effects.points {
                None => continue,
                Some(Repricing::Points(changes)) => changes,
                Some(Repricing::Refused(cause)) => {
                    contents.push(
                        words
                            .say(&text!("The monsters can no longer be rated: {cause}.", cause))
                            .into(),
                    );
                    continue;
                }
            };
            let row = |PointChange { monster, points, ratio, .. }: &PointChange| {
                let whole =
                    |points: f64| TableCell::number(words.count(points as u64), Some(points));
                let percent = ratio.map(|ratio| ((ratio - 1.0) * 100.0).round() + 0.0);
                let percent = percent
                    .map(|it| TableCell::number(words.number(&format!("{it:+}%")), Some(it)));
                let numbers = points.map(|points| points.map(whole)).into_iter().chain([percent]);
                let numbers = numbers.map(|cell| cell.unwrap_or_else(TableCell::missing));
                [TableCell::text(words.name(monster))].into_iter().chain(numbers).collect()
            };
            let (real, others): (Vec<_>, Vec<_>) = changes.iter().partition(|it| it.is_real);
            let titles = [text!("Monster")].into_iter().chain(self.versions.clone());
            let table = ReportTable {
                title: self.say(&text!("Points that changed")),
                about: if self.has_several_specs() { spec.clone() } else { String::new() },
                header: self.titles(titles.chain([text!("Worth beside the others")])),
                labels: 1,
                rows: real.iter().copied().map(row).collect(),
                ..ReportTable::default()
            };
            let count = others.iter().filter(|it| it.points[0] != it.points[1]).count();
            let steady = text!(
                "In {spec}, no monster's worth beside the others has changed beyond its margin.",
                spec
            );
            let refitted = text!(
                "Rating {spec} again gives {count} {count|other monster|other monsters} new points too, but only through the fit's unit, rounding and noise.",
                spec,
                count
            );
            let said = [words.say_if(real.is_empty(), &steady), words.say_if(count > 0, &refitted)];
            contents.extend(self.filed("points", table).map(Content::from));
            contents.extend(Some(sentences(said)).filter(|it| !it.is_empty()).map(Content::from));
        }
        contents
    }
}

fn estimates(moved: &MovedResult) -> [Estimate; 2] {
    moved.values.map(|value| Estimate::new(value.interval(), moved.is_chance))
}

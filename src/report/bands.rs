//! Difficulty bands: the word and the shade that a chance gets.

use itertools::Itertools;

use super::digits::Estimate;
use super::escape;
use super::selection::Selection;
use super::words::Words;
use crate::spec::layout::{Banding, Bands};
use crate::stats::{Interval, Rank};
use crate::text::{catalogue, text};

#[derive(Clone, Debug, PartialEq)]
pub struct BandMark {
    pub word: String,
    /// From 0 for the highest band to 1 for the lowest.
    pub depth: f64,
    /// The chance's interval reaches into another band.
    pub is_unsure: bool,
}

impl BandMark {
    /// That at `place` among `bands`.
    pub fn at(bands: &Bands, place: usize, words: Words) -> Self {
        let name = &bands.0[place].0;
        let word = escape::plain(catalogue::template(&format!("band::{name}"), words.language()));
        Self { word, depth: place as f64 / (bands.0.len() - 1).max(1) as f64, is_unsure: false }
    }

    /// None for a mean or a difference.
    pub fn of(bands: &Bands, reading: Estimate, words: Words) -> Option<Self> {
        let Interval { value, low, high } = reading.interval;
        let is_unsure = !reading.is_exact() && bands.place(low) != bands.place(high);
        (reading.is_chance && !reading.is_change)
            .then(|| Self { is_unsure, ..Self::at(bands, bands.place(value), words) })
    }

    pub fn text(&self) -> String {
        if self.is_unsure { format!("{}?", self.word) } else { self.word.clone() }
    }
}

/// Each band, with the chances that it covers: `fair: from 60%`.
pub fn key(bands: &Bands, words: Words) -> impl Iterator<Item = (BandMark, String)> {
    let percent = move |place: usize| words.percent(bands.0[place].1);
    let entry = move |place: usize| {
        let band = BandMark::at(bands, place, words);
        let name = &band.word;
        let text = words.say(&match place > 0 && place + 1 == bands.0.len() {
            true => text!("{name}: under {chance}", name, chance = percent(place - 1)),
            false => text!("{name}: from {chance}", name, chance = percent(place)),
        });
        (band, text)
    };
    (0..bands.0.len()).map(entry)
}

/// What stands under a table with bands.
pub fn note(bands: &Bands, words: Words) -> String {
    let key = key(bands, words).map(|entry| entry.1).join("; ");
    words.say(&text!("Bands — {key}.", key))
}

pub fn doubt(words: Words) -> String {
    words.say(&text!("“?” marks a chance whose 95% interval reaches into another band."))
}

impl<'a> Selection<'a> {
    /// Those of the metric at this place in `metrics`.
    pub fn bands(&self, metric: usize) -> Option<&'a Bands> {
        let is_objective = self.metrics.get(metric)?.rank() == Rank::Objective;
        match &self.view.bands {
            Banding::Custom(bands) if is_objective || self.metrics.len() == 1 => Some(bands),
            Banding::Shared if is_objective => self.results.layout.bands.as_ref(),
            _ => None,
        }
    }
}

//! Reads `bands`: names for stretches of a chance, such as easy, fair and deadly.

use crate::order::Order;
use crate::spec::Field;
use crate::text::{mistake, text};

pub const ABOUT: &str = "Names for chances: true, or each name with the least chance that has it";
const USUAL: [(&str, f64); 3] = [("easy", 0.9), ("fair", 0.6), ("deadly", 0.3)];
/// What lies below all that are named.
const LOWEST: &str = "hopeless";
/// More could not be told apart by their shades.
const MOST: usize = 8;

/// Each name with the least chance that has it, from the highest down to 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Bands(pub Vec<(String, f64)>);

/// Which bands a table or chart has.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Banding {
    /// The spec's, if it has any.
    #[default]
    Shared,
    Off,
    Custom(Bands),
}

impl Default for Bands {
    fn default() -> Self {
        let all = USUAL.into_iter().chain([(LOWEST, 0.0)]);
        Self(all.map(|(name, least)| (name.to_owned(), least)).collect())
    }
}

impl Bands {
    /// The place of the band that `chance` lies in. A solved 60% may be a hair below 0.6.
    pub fn place(&self, chance: f64) -> usize {
        let is_reached = |least: f64| chance >= least - if least < 1.0 { 1e-9 } else { 0.0 };
        self.0.iter().position(|band| is_reached(band.1)).unwrap_or(self.0.len() - 1)
    }
}

/// `true` stands for the `usual` ones.
pub fn read(field: &Field, usual: Option<&Bands>) -> Banding {
    if field.is_table() {
        return named(field).map_or(Banding::Off, Banding::Custom);
    }
    match field.flag() {
        Some(true) => Banding::Custom(usual.cloned().unwrap_or_default()),
        Some(false) => Banding::Off,
        None => Banding::Shared,
    }
}

fn named(field: &Field) -> Option<Bands> {
    let entries = field.table().entries("The least chance that has this name");
    let read = |(name, least): &(&str, Field)| Some(((*name).to_owned(), least.number(0.0..=1.0)?));
    let all: Vec<_> = entries.iter().map(read).collect();
    let mut bands = all.into_iter().collect::<Option<Vec<_>>>()?;
    let place = |name: &str| field.spelling().find(name, USUAL.map(|band| band.0));
    // The usual names alone move the usual bands. Any other starts afresh.
    if let Some(places) = bands.iter().map(|band| place(&band.0)).collect::<Option<Vec<_>>>() {
        let mut usual = USUAL.map(|(name, least)| (name.to_owned(), least));
        places.into_iter().zip(&bands).for_each(|(at, band)| usual[at].1 = band.1);
        bands = usual.into();
    } else {
        bands.order_by(|a, b| b.1.total_cmp(&a.1));
    }
    if bands[bands.len() - 1].1 > 0.0 {
        if field.spelling().find(LOWEST, bands.iter().map(|band| &band.0)).is_some() {
            return field.fail(mistake!(
                BadValue,
                "the lowest chances have no band",
                "give one band a chance of 0"
            ));
        }
        bands.push((LOWEST.to_owned(), 0.0));
    }
    if let Some([(above, from), (below, to)]) = bands.windows(2).find(|two| two[0].1 <= two[1].1) {
        let cause = text!(
            "`{above}` begins at {from}, which is not above `{below}` at {to}",
            above,
            from,
            below,
            to
        );
        field.error(cause, text!("give each band its own least chance, and the easier the higher"));
        return None;
    }
    if bands.len() > MOST {
        field.report(mistake!(Limit, "there are more than {most} bands", "join some", most = MOST));
        return None;
    }
    Some(Bands(bands))
}

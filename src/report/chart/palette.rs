//! Colours that people with any common colour blindness can tell apart.

use plotters::style::RGBColor;

use crate::stats::Ending;

pub const INK: RGBColor = RGBColor(0x1f, 0x24, 0x2b);
pub const MUTED: RGBColor = RGBColor(0x5a, 0x62, 0x6d);
pub const AXIS: RGBColor = RGBColor(0x9a, 0xa1, 0xab);
pub const GRID: RGBColor = RGBColor(0xe7, 0xe9, 0xed);
pub const PAPER: RGBColor = RGBColor(0xff, 0xff, 0xff);

// Okabe and Ito's set.
pub const BLUE: RGBColor = RGBColor(0x00, 0x72, 0xb2);
pub const VERMILION: RGBColor = RGBColor(0xd5, 0x5e, 0x00);
const GREEN: RGBColor = RGBColor(0x00, 0x9e, 0x73);
const ORANGE: RGBColor = RGBColor(0xe6, 0x9f, 0x00);
const PINK: RGBColor = RGBColor(0xcc, 0x79, 0xa7);
const SKY: RGBColor = RGBColor(0x56, 0xb4, 0xe9);

pub const DISTINCT: [RGBColor; 8] = [BLUE, VERMILION, GREEN, ORANGE, PINK, SKY, INK, AXIS];

/// From pale to dark, so that it reads in grey too.
const HEAT: [RGBColor; 5] = [
    RGBColor(0xfb, 0xf8, 0xe6),
    RGBColor(0xc4, 0xe5, 0xc0),
    RGBColor(0x62, 0xbb, 0xc1),
    RGBColor(0x21, 0x70, 0xae),
    RGBColor(0x14, 0x2d, 0x69),
];

/// For differences: red below 0, blue above it, and as dark either way.
const DIVERGING: [RGBColor; 5] = [
    RGBColor(0x9c, 0x3a, 0x06),
    RGBColor(0xf0, 0xa8, 0x70),
    RGBColor(0xf7, 0xf6, 0xf2),
    RGBColor(0x84, 0xbc, 0xe0),
    RGBColor(0x0c, 0x4f, 0x8c),
];
/// For the cells that differences are counted from.
pub const BASELINE: RGBColor = RGBColor(0xd3, 0xd6, 0xdb);

/// For lines in a numeric order: each is darker than the one before.
const ORDERED: [RGBColor; 5] = [
    RGBColor(0xe8, 0xb0, 0x1e),
    RGBColor(0x5c, 0xb8, 0x68),
    RGBColor(0x1c, 0x8f, 0x96),
    RGBColor(0x36, 0x56, 0x9a),
    RGBColor(0x3d, 0x0f, 0x52),
];

/// From the easiest band to the hardest, each darker than the one before.
const BANDS: [RGBColor; 4] = [
    RGBColor(0xe0, 0xf0, 0xfa),
    RGBColor(0xf8, 0xd8, 0x86),
    RGBColor(0xe8, 0x8c, 0x4a),
    RGBColor(0x8f, 0x2d, 0x0a),
];

/// Few shades keep a PNG within its palette.
pub const HEAT_SHADES: f64 = 48.0;

pub fn series(index: usize, count: usize, is_ordered: bool) -> RGBColor {
    if is_ordered && count > 3 {
        along(&ORDERED, index as f64 / (count - 1) as f64)
    } else {
        DISTINCT[index % DISTINCT.len()]
    }
}

/// Good endings are blue and bad ones red, in every chart.
pub fn ending(ending: Ending) -> RGBColor {
    match ending {
        Ending::Good => BLUE,
        Ending::Fair => mixed(SKY, PAPER, 0.2),
        Ending::Open => mixed(AXIS, PAPER, 0.3),
        Ending::Poor => mixed(ORANGE, PAPER, 0.45),
        Ending::Bad => mixed(VERMILION, INK, 0.1),
    }
}

pub fn heat(share: f64, diverges: bool) -> RGBColor {
    along(if diverges { &DIVERGING } else { &HEAT }, (share * HEAT_SHADES).round() / HEAT_SHADES)
}

pub fn band(depth: f64) -> RGBColor {
    along(&BANDS, depth)
}

/// A band's colour for a page, pale enough for dark text.
pub fn table_shade(depth: f64) -> String {
    let RGBColor(red, green, blue) = mixed(band(depth), PAPER, 0.2 + 0.3 * depth);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn text_on(RGBColor(red, green, blue): RGBColor) -> RGBColor {
    let luma = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
    if luma < 128.0 { PAPER } else { INK }
}

pub fn mixed(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let mix = |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * share).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

fn along(stops: &[RGBColor], share: f64) -> RGBColor {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let before = (place as usize).min(stops.len() - 2);
    mixed(stops[before], stops[before + 1], place - before as f64)
}

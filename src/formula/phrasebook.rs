//! Turns dice that are written in words, or for AnyDice, into a formula that can be offered.

use super::notation::DIE;
use super::scan::Scanner;
use super::sides::BESIDE;
use super::tree::{Bytes, FormulaMistake};
use crate::text::mistake;

/// Each stands for any of its words. A `*` stands for any ending.
const WORDS: [(&str, &str); 12] = [
    (
        "HIGH",
        "highest|high|best|top|largest|наибол*|больши*|большег*|большую|лучш*|старш*|высш*|максимальн*",
    ),
    (
        "LOW",
        "lowest|low|worst|smallest|наимен*|меньши*|меньшег*|меньшую|худш*|младш*|низш*|минимальн*",
    ),
    ("DROP", "drop*|discard*|without|без|отбр*|убра*|убер*|убир*|сбро*"),
    ("KEEP", "keep*|take|остав*|взять|возьми*"),
    ("OF", "of|from|из"),
    ("WITH", "with|с|со"),
    ("AND", ",|and|и"),
    ("DICE", "die|dice|one|roll|rolls|куб*|кост*"),
    ("ADV", "adv|advantage|преим*"),
    ("DIS", "dis|disadv*|помех*"),
    ("EXPLODE", "explod*|взрыв*|взорв*"),
    ("AGAIN", "reroll*|перебро*|перебра*"),
];

/// The first that fits is used. `N` is a number, `D` a dice term, `B` one plain die, `C` the start of
/// a term, `M` any bonuses, and `X` and `Y` are formulas. What ends with `?` can be left out.
const PHRASES: [(&str, &str); 46] = [
    ("named X $", ""),
    ("named X output", "output"),
    ("^ output", ""),
    ("output", ","),
    ("C [ explode B ]", "{C}{B}!!cap2"),
    ("C ( X )", "repeat({C}, {X})"),
    ("[ explode B ]", "{B}!!cap2"),
    ("[ highest N of D ]", "{D}kh{N}"),
    ("[ lowest N of D ]", "{D}kl{N}"),
    ("[ middle N of D ]", "{D}{middle}"),
    ("[ highest of X and Y ]", "max({X}, {Y})"),
    ("[ lowest of X and Y ]", "min({X}, {Y})"),
    ("[ highest Y of X ]", "highest({X}, {Y})"),
    ("[ lowest Y of X ]", "lowest({X}, {Y})"),
    ("[ absolute X ]", "abs({X})"),
    ("[ count N in X ]", "count({X} == {N})"),
    ("[ count { N } in X ]", "count({X} == {N})"),
    ("[ count { N . . Y } in X ]", "count({N} <= {X} <= {Y})"),
    ("[ count { Y } in X ]", "(r = {X}; count({r == Y}))"),
    ("{ 1 . . N } @ D", "{D}kh{N}"),
    ("{ Y } @ X $", "(r = {X}; {nth(r, Y)})"),
    ("N @ D", "nth({D}, {N})"),
    ("C { X }", "{C}d[{X}]"),
    ("&", " and "),
    ("|", " or "),
    ("^ roll|бросить|брось|кинуть|кинь D", "{D}"),
    ("D AND? DROP the? LOW N? DICE?", "{D}dl{N}"),
    ("D AND? DROP the? N LOW DICE?", "{D}dl{N}"),
    ("D AND? DROP the? HIGH N? DICE?", "{D}dh{N}"),
    ("D AND? DROP the? N HIGH DICE?", "{D}dh{N}"),
    ("D AND? KEEP? the? HIGH N? DICE?", "{D}kh{N}"),
    ("D AND? KEEP? the? N HIGH DICE?", "{D}kh{N}"),
    ("D AND? KEEP? the? LOW N? DICE?", "{D}kl{N}"),
    ("D AND? KEEP? the? N LOW DICE?", "{D}kl{N}"),
    ("D AND? KEEP N", "{D}kh{N}"),
    ("the? N HIGH DICE? OF D", "{D}kh{N}"),
    ("the? N LOW DICE? OF D", "{D}kl{N}"),
    ("the? HIGH N? DICE? OF D", "{D}kh{N}"),
    ("the? LOW N? DICE? OF D", "{D}kl{N}"),
    ("B M WITH? ADV", "2{B}kh{M}"),
    ("B M WITH? DIS", "2{B}kl{M}"),
    ("ADV B", "2{B}kh"),
    ("DIS B", "2{B}kl"),
    ("EXPLODE D", "{D}!"),
    ("D M WITH? EXPLODE", "{D}!{M}"),
    ("D AND? AGAIN N", "{D}ro{N}"),
];
/// These are only for a text that begins with `output`.
const FOR_A_PROGRAM: [&str; 3] = ["C ( X )", "&", "|"];
/// No formula that can be offered needs more.
const MOST_PHRASES: usize = 24;

/// A word of a command line that is no formula by itself, so that all its words must be one.
#[cfg_attr(not(feature = "native"), expect(dead_code, reason = "for `roll`"))]
pub fn is_part_of_a_formula(word: &str) -> bool {
    let is_target = word.strip_suffix('+').is_some_and(|digits| digits.parse::<u32>().is_ok());
    let others = ["/r", "/roll", "output", "больше", "меньше", "равно", "+", "-", "x"];
    let is_phrase =
        ["DROP", "KEEP", "OF", "ADV", "DIS", "EXPLODE"].iter().any(|class| is_word(class, word));
    let is_one_word = word.chars().all(char::is_alphabetic);
    is_target
        || word.ends_with(',')
        || BESIDE.contains(&word)
        || others.contains(&word)
        || is_phrase && is_one_word
}

pub(super) fn offer(text: &str, formula: &str) -> FormulaMistake {
    let start = text.len() - text.trim_start().len();
    mistake!(
        Syntax,
        "this is written in words or for AnyDice, and not as a formula",
        "`{formula}` says the same",
        formula
    )
    .under(&(start..text.trim_end().len()))
}

/// None if it has no phrase that is known.
pub(super) fn translate(original: &str) -> Option<String> {
    let mut text = original.to_owned();
    let is_program = tokens(&text).first().is_some_and(|first| text[first.clone()] == *"output");
    if is_program {
        // AnyDice never counts dice with a comparison, and reads every `=` as one.
        let mut scanner = Scanner { text: original, at: 0 };
        text.clear();
        while let Some(letter) = scanner.rest().chars().next() {
            match scanner.comparison() {
                Some(comparison) => text.extend([" ", comparison.sign(), " "]),
                None => {
                    text.push(letter);
                    scanner.at += letter.len_utf8();
                }
            }
        }
    }
    let phrases = PHRASES.iter().filter(|phrase| is_program || !FOR_A_PROGRAM.contains(&phrase.0));
    for _ in 0..MOST_PHRASES {
        let places = tokens(&text);
        let rewritten = phrases.clone().find_map(|(pattern, template)| {
            let pattern: Vec<&str> = pattern.split(' ').collect();
            (0..places.len()).find_map(|start| {
                let mut found = PhraseMatch { text: &text, places: &places, slots: Vec::new() };
                let end = found.fits(&pattern, start)?;
                let (before, after) = (&text[..places[start].start], &text[places[end - 1].end..]);
                let before = if *template == "," { before.trim_end() } else { before };
                Some([before, &found.filled(template), after].concat())
            })
        });
        let Some(rewritten) = rewritten else { break };
        text = rewritten;
    }
    (text != original).then(|| text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn tokens(text: &str) -> Vec<Bytes> {
    let (mut scanner, mut places) = (Scanner { text, at: 0 }, Vec::new());
    while scanner.skip_spaces() < text.len() {
        let start = scanner.at;
        if !matches!(scanner.quoted(), Ok(Some(_)))
            && scanner.take_while(&|it| it.is_alphanumeric() || "_!%".contains(it)).is_empty()
        {
            scanner.at = scanner.upcoming().end;
        }
        places.push(start..scanner.at);
    }
    places
}

fn is_word(wanted: &str, token: &str) -> bool {
    let (token, class) = (token.to_lowercase(), WORDS.iter().find(|class| class.0 == wanted));
    let mut words = class.map_or(wanted, |class| class.1).split('|');
    token == wanted
        || words.any(|word| {
            word.strip_suffix('*').map_or(token == word, |stem| token.starts_with(stem))
        })
}

/// A dice term's count, and what follows its letter.
fn term(token: &str) -> Option<(&str, &str)> {
    let mut scanner = Scanner { text: token, at: 0 };
    let count = scanner.take_while(&|letter| letter.is_ascii_digit());
    scanner.take(DIE).then(|| (count, scanner.rest()))
}

struct PhraseMatch<'a> {
    text: &'a str,
    places: &'a [Bytes],
    slots: Vec<(&'a str, &'a str)>,
}

impl<'a> PhraseMatch<'a> {
    /// Gives the token after those that fit, from `at` on.
    fn fits(&mut self, pattern: &[&'a str], at: usize) -> Option<usize> {
        let Some((&first, rest)) = pattern.split_first() else { return Some(at) };
        let wanted = first.strip_suffix('?').unwrap_or(first);
        let ends = self.ends(wanted, at).into_iter().chain((wanted != first).then_some(at));
        ends.into_iter().find_map(|end| {
            let (filled, taken) = (self.slots.len(), &self.places[at..end]);
            let taken = taken.first().zip(taken.last()).map(|(first, last)| first.start..last.end);
            self.slots.push((wanted, taken.map_or("", |taken| &self.text[taken])));
            self.fits(rest, end).or_else(|| {
                self.slots.truncate(filled);
                None
            })
        })
    }

    /// Where one element of a pattern can end.
    fn ends(&self, wanted: &str, at: usize) -> Vec<usize> {
        let token = |at: usize| self.places.get(at).map_or("", |place| &self.text[place.clone()]);
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        let is_one = match (wanted, term(token(at))) {
            ("^", _) => return Vec::from_iter((at == 0).then_some(at)),
            ("$", _) => return Vec::from_iter((at == self.places.len()).then_some(at)),
            ("M", _) => {
                let is_bonus =
                    |&at: &usize| ["+", "-"].contains(&token(at)) && !token(at + 1).is_empty();
                return vec![at + 2 * (at..).step_by(2).take_while(is_bonus).count()];
            }
            ("X" | "Y", _) => {
                let (mut depth, mut ends) = (0, Vec::new());
                for end in
                    (at..self.places.len()).take(60).take_while(|&end| token(end) != "output")
                {
                    depth += i32::from("([{".contains(token(end)))
                        - i32::from(")]}".contains(token(end)));
                    if depth < 0 {
                        break;
                    }
                    ends.extend((depth == 0).then_some(end + 1));
                }
                return ends;
            }
            ("N", _) => is_number(token(at)),
            ("D", Some((_, sides))) => {
                sides.starts_with(|it: char| it.is_ascii_digit() || it == '%')
            }
            ("B", Some(("" | "1", sides))) => is_number(sides),
            ("C", Some((_, sides))) => sides.is_empty(),
            ("D" | "B" | "C", _) => false,
            _ => at < self.places.len() && is_word(wanted, token(at)),
        };
        Vec::from_iter(is_one.then_some(at + 1))
    }

    fn filled(&self, template: &str) -> String {
        let slot =
            |name: &str| self.slots.iter().find(|slot| slot.0 == name).map_or("", |slot| slot.1);
        let each = |form: &str, joint| {
            slot("Y")
                .split(',')
                .map(|entry| form.replace('Y', entry.trim()))
                .collect::<Vec<_>>()
                .join(joint)
        };
        let count = term(slot("C")).map_or("", |(count, _)| count);
        let pieces = template.split(['{', '}']).enumerate().map(|(at, piece)| match piece {
            _ if at % 2 == 0 => piece.to_owned(),
            "B" => slot("B").trim_start_matches('1').to_owned(),
            "C" if count.is_empty() && template.starts_with("repeat") => "1".to_owned(),
            "C" => count.to_owned(),
            "N" if slot("N").is_empty() => "1".to_owned(),
            "M" if !slot("M").is_empty() => format!(" {}", slot("M")),
            "middle" => {
                let [dice, kept] = [term(slot("D")).map_or("", |term| term.0), slot("N")]
                    .map(|number| number.parse::<i64>().unwrap_or(1));
                // With an odd number to drop, this offers nothing that parses.
                let each = Some(dice - kept).filter(|dropped| dropped % 2 == 0);
                each.map_or("?".to_owned(), |both| format!("dh{0}dl{0}", both / 2))
            }
            "r == Y" => each(piece, " or "),
            "nth(r, Y)" => each(piece, " + "),
            _ => slot(piece).to_owned(),
        });
        pieces.collect()
    }
}

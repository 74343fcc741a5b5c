//! Parses dice terms and their modifiers, and refuses the forms that dice bots disagree on.

use super::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, Unequal};
use super::parse::{Parsed, Parser};
use super::scan::MINUS;
use super::tree::{
    Bytes, Checked, Dialect, Explosion, Expr, FaceRun, Faces, Form, Keep, Modifiers, Test,
};
use crate::text::{Mistake, Text, mistake, text};

pub(super) const DIE: &[&str] = &["d", "к", "д"];
const FATE: &[&str] = &["f", "ф"];

/// The term that modifiers are being read for, and where each sort of them is written.
#[derive(Default)]
pub(super) struct DiceTerm {
    pub start: usize,
    pub modifiers_start: usize,
    pub end: usize,
    is_one_die: bool,
    pub modifiers: Modifiers,
    pub keeps_at: Bytes,
    pub explosion_at: Bytes,
    /// The last of several.
    pub reroll_at: Bytes,
    pub has_cs: bool,
}

impl DiceTerm {
    /// An explosion or a reroll that is written after what it would apply before, and where that starts.
    pub fn out_of_order(&self, is_foundry: bool) -> Option<(usize, Bytes)> {
        let exploding = is_foundry.then_some((&self.explosion_at, &self.reroll_at));
        let pairs = [(&self.keeps_at, &self.reroll_at), (&self.keeps_at, &self.explosion_at)];
        let mut pairs = pairs.into_iter().chain(exploding);
        let (first, late) =
            pairs.find(|(first, late)| !first.is_empty() && first.start < late.start)?;
        Some((first.start, late.clone()))
    }
}

impl Parser<'_> {
    pub(super) fn is_at_dice(&self) -> bool {
        let mut ahead = self.scanner;
        if !ahead.take(DIE) {
            return false;
        }
        // `df` begins a die only where no more of a name follows.
        let is_fate = |mut after: super::scan::Scanner| {
            after.take(FATE)
                && (!after.is_at_name()
                    || after.take(&["k", "dh", "dl", "r", "min", "max", "x", "х", "cs"]))
        };
        ahead.is_at_digit() || is_fate(ahead) || ahead.take(&["%", "[", "("])
    }

    pub(super) fn dice(&mut self, start: usize, count: Expr) -> Parsed {
        self.scanner.take(DIE);
        let faces = if self.scanner.take(&["%"]) {
            Faces::Sides(self.since(start, Form::Number(100.0)))
        } else if self.scanner.take(FATE) {
            let face = |face| FaceRun {
                first: self.since(start, Form::Number(face)),
                last: None,
                count: None,
            };
            Faces::Listed([-1.0, 0.0, 1.0].map(face).into())
        } else if self.scanner.take(&["["]) {
            self.faces()?
        } else {
            Faces::Sides(self.amount()?.expect("dice begin so"))
        };
        let term = self.modifiers(start, count.form == Form::Number(1.0))?;
        self.check_term(&count, &faces, &term)?;
        self.in_order(count, faces, term)
    }

    pub(super) fn group(&mut self, start: usize) -> Parsed {
        let mut members = self.list("}")?;
        let term = self.modifiers(start, members.len() == 1)?;
        if !term.modifiers.rerolls.is_empty() || term.modifiers.explosion.is_some() {
            return Err(mistake!(
                Syntax,
                "a pool in braces has no faces to throw again or explode on",
                "put the modifier on its members, as in `{{d8!!, d6!!}}kh`"
            )
            .under(&(start..self.scanner.at)));
        }
        match members.len() {
            1 => self.lone_member(members.remove(0), term),
            _ => Ok(self.since(start, Form::Group(members, term.modifiers.into()))),
        }
    }

    /// A modifier's digits, or its formula in brackets.
    fn amount(&mut self) -> Checked<Option<Expr>> {
        let start = self.scanner.at;
        if self.scanner.take(&["("]) {
            return self.bracketed().map(Some);
        }
        let digits = self.scanner.take_while(&|letter| letter.is_ascii_digit());
        Ok(digits.parse().ok().map(|number| self.since(start, Form::Number(number))))
    }

    /// As [`Self::amount`], where a minus can't be a subtraction.
    fn face(&mut self) -> Checked<Option<Expr>> {
        let (start, mut ahead) = (self.scanner.at, self.scanner);
        if !(ahead.take(MINUS) && ahead.is_at_digit()) {
            return self.amount();
        }
        self.scanner = ahead;
        Ok(self.amount()?.map(|size| match size.form {
            Form::Number(number) => self.since(start, Form::Number(-number)),
            _ => size,
        }))
    }

    /// Refuses the text since `start`, which `mistake` is given.
    fn refuse<T>(&self, start: usize, mistake: impl Fn(&str) -> Mistake) -> Checked<T> {
        let at = start..self.scanner.at;
        Err(mistake(&self.scanner.text[at.clone()]).under(&at))
    }

    /// The same, with each way to read it spelled out.
    fn doubt<T>(&self, start: usize, readings: &[Text]) -> Checked<T> {
        let is_strict = self.vocabulary.dialect == Dialect::Strict;
        let dialects = is_strict.then_some(
            text!("or set `dialect` (--dialect) to roll20 or foundry")
                .on_a_page(text!("or choose Roll20 or Foundry as the notation")),
        );
        self.ambiguous(
            &(start..self.scanner.at),
            readings.iter().cloned().chain(dialects).collect(),
        )
    }

    fn modifiers(&mut self, start: usize, is_one_die: bool) -> Checked<DiceTerm> {
        let modifiers_start = self.scanner.at;
        let mut term = DiceTerm { start, modifiers_start, is_one_die, ..DiceTerm::default() };
        while self.modifier(&mut term)? {}
        term.end = self.scanner.at;
        if self.scanner.is_at_name() && !self.scanner.clone().letter_for_times() {
            let start = self.scanner.at;
            self.scanner.word();
            return self.refuse(start, |typed| mistake!(Syntax, "`{typed}` is not a modifier of dice", "the modifiers are ro, rr, !, !!, !p, !o, !cap2, min, max, kh, kl, dh, dl, a comparison, and f; put a space or a sign before anything else", typed));
        }
        if term.modifiers.deducted.is_some() && term.modifiers.counted.is_none() {
            return self.refuse(start, |typed| {
                mistake!(
                    Syntax,
                    "`{typed}` has `f`, but counts nothing",
                    "write it as in `5d10>=8f1`",
                    typed
                )
            });
        }
        Ok(term)
    }

    /// Reads one, and says whether there was any.
    fn modifier(&mut self, term: &mut DiceTerm) -> Checked<bool> {
        let (start, is_foundry) = (self.scanner.at, self.vocabulary.dialect == Dialect::Foundry);
        let modifiers = &mut term.modifiers;
        let is_second = if self.scanner.take(&["r"]) {
            let is_mixed = self.reroll(start, modifiers)?;
            term.reroll_at = start..self.scanner.at;
            is_mixed
        } else if self.scanner.rest().starts_with('!') || (is_foundry && self.scanner.take(&["x"]))
        {
            let explosion = self.explosion(start, term.start)?;
            modifiers.cap = self.cap(start, &explosion)?;
            term.explosion_at = start..self.scanner.at;
            modifiers.explosion.replace(explosion).is_some()
        } else if self.scanner.take(&["min", "max"]) {
            let is_least = self.scanner.text[start..self.scanner.at].eq_ignore_ascii_case("min");
            let Some(limit) = self.face()? else {
                return self.refuse(start, |typed| {
                    mistake!(Syntax, "`{typed}` needs a number", "write it as in `2d6min2`", typed)
                });
            };
            if is_least { &mut modifiers.least } else { &mut modifiers.most }
                .replace(limit)
                .is_some()
        } else if self.scanner.take(if is_foundry { &["f", "df"] } else { &["f"] }) {
            let test = self.needed_test(start, "5d10>=8f1")?;
            modifiers.deducted.replace(test).is_some()
        } else if let Some(keep) = self.keep(start)? {
            let number = self.amount()?.unwrap_or(self.since(start, Form::Number(1.0)));
            // Only dropping from both ends gives the same in either order.
            let clashes =
                |(other, _): &(Keep, Expr)| !(keep.drops && other.drops) || *other == keep;
            let is_second = modifiers.keeps.iter().any(clashes);
            let first = if modifiers.keeps.is_empty() { start } else { term.keeps_at.start };
            term.keeps_at = first..self.scanner.at;
            modifiers.keeps.push((keep, number));
            is_second
        } else if is_foundry && self.scanner.take(&["cs"]) {
            let test = self.needed_test(start, "5d10cs>=8")?;
            (term.has_cs, modifiers.counted_at) = (true, start..self.scanner.at);
            modifiers.counted.replace(test).is_some()
        } else if let Some(face) = self.target_number() {
            term.modifiers.counted_at = start..self.scanner.at;
            term.modifiers.counted.replace((AtLeast, face)).is_some()
        } else if let Some(test) = self.count(term)? {
            term.modifiers.counted_at = start..self.scanner.at;
            term.modifiers.counted.replace(test).is_some()
        } else {
            return Ok(false);
        };
        if is_second {
            return self.refuse(start, |typed| {
                mistake!(
                    Syntax,
                    "`{typed}` is a second modifier of its sort",
                    "keep one; to compare the result with something, put a space before the sign",
                    typed
                )
            });
        }
        Ok(true)
    }

    fn reroll(&mut self, start: usize, modifiers: &mut Modifiers) -> Checked<bool> {
        let again = match self.vocabulary.dialect {
            _ if self.scanner.take(&["o"]) => Some(false),
            _ if self.scanner.take(&["r"]) => Some(true),
            Dialect::Strict => None,
            dialect => Some(dialect == Dialect::Roll20),
        };
        let test = match self.vocabulary.dialect {
            Dialect::Strict => self.needed_test(start, "2d6ro1")?,
            _ => self.test(start)?.unwrap_or((Equal, self.since(start, Form::Number(1.0)))),
        };
        let Some(again) = again else {
            let test = &self.scanner.text[start + 1..self.scanner.at];
            let once = text!("`ro{test}` throws again once, as Foundry's `r` does", test);
            let until =
                text!("`rr{test}` throws until it no longer fits, as Roll20's `r` does", test);
            return self.doubt(start, &[once, until]);
        };
        let is_mixed = !modifiers.rerolls.is_empty() && modifiers.rerolls_again != again;
        modifiers.rerolls_again = again;
        modifiers.rerolls.push(test);
        Ok(is_mixed)
    }

    fn explosion(&mut self, start: usize, term: usize) -> Checked<(Explosion, Option<Test>)> {
        let compounds = self.scanner.take(&["!"]) && self.scanner.take(&["!"]);
        let (penetrates, is_once) = (self.scanner.take(&["p"]), self.scanner.take(&["o"]));
        let sign = self.scanner.at;
        let is_unequal =
            self.scanner.text[..sign].ends_with('!') && self.scanner.rest().starts_with('=');
        let test = self.test(start)?;
        if let (Some((_, face)), true) = (&test, is_unequal)
            && self.vocabulary.dialect != Dialect::Roll20
        {
            let text = self.scanner.text;
            let (dice, face) = (&text[term..sign - 1], &text[face.at.clone()]);
            let readings = [
                text!("`{dice}!{face}` explodes on {face}", dice, face),
                text!("`{dice} != {face}` tests the total", dice, face),
                text!(
                    "`count({dice} != {face})` counts the dice that don't show {face}",
                    dice,
                    face
                ),
            ];
            return self.doubt(start, &readings);
        }
        Ok((Explosion { compounds, penetrates, is_once }, test))
    }

    /// The end of the explosion at `start`, as in `!cap2`.
    fn cap(
        &mut self,
        start: usize,
        (how, test): &(Explosion, Option<Test>),
    ) -> Checked<Option<Expr>> {
        let word = self.scanner.at;
        if !self.scanner.take(&["cap"]) {
            return Ok(None);
        }
        let Some(cap) = self.amount()?.filter(|_| !how.is_once) else {
            let example = "d6!cap2";
            return self.refuse(start, |typed| {
                mistake!(
                    Syntax,
                    "`{typed}` is no limit on explosions",
                    "write it as in `{example}`",
                    typed,
                    example
                )
            });
        };
        let (end, mut ahead) = (self.scanner.at, self.scanner);
        if test.is_none() && ahead.comparison().is_some() {
            std::mem::swap(&mut self.scanner, &mut ahead);
            self.face()?;
            let at = start..self.scanner.at;
            let [marks, cap, test] =
                [start..word, word..end, end..at.end].map(|at| self.typed(&at));
            let [explodes, counts] = [[marks, test, cap], [test, marks, cap]]
                .map(|order| self.instead(&at, order.concat()));
            return self.ambiguous(
                &at,
                vec![
                    text!("`{explodes}` explodes on those faces", explodes),
                    text!(
                        "`{formula}` explodes on the top face, and counts dice",
                        formula = counts
                    ),
                ],
            );
        }
        Ok(Some(cap))
    }

    /// The 8 of `7d10 8+`.
    fn target_number(&mut self) -> Option<Expr> {
        let mut ahead = self.scanner;
        let start = ahead.skip_spaces_on_this_line().then_some(ahead.at)?;
        let number = ahead.take_while(&|letter| letter.is_ascii_digit()).parse().ok()?;
        let face = Expr { form: Form::Number(number), at: start..ahead.at };
        ahead.take(&["+"]).then(|| self.scanner = ahead).map(|()| face)
    }

    fn keep(&mut self, start: usize) -> Checked<Option<Keep>> {
        let drops = self.scanner.take(&["d"]);
        if !drops && !self.scanner.take(&["k"]) {
            return Ok(None);
        }
        let highest = match self.vocabulary.dialect {
            _ if self.scanner.take(&["h"]) => true,
            _ if self.scanner.take(&["l"]) => false,
            Dialect::Strict if drops => {
                let number = self.scanner.word();
                let lowest = text!("`dl{number}` drops the lowest", number);
                return self
                    .doubt(start, &[lowest, text!("`(d4)d6` throws a d4 for the number of d6")]);
            }
            _ => !drops,
        };
        Ok(Some(Keep { drops, highest }))
    }

    fn needed_test(&mut self, start: usize, example: &str) -> Checked<Test> {
        match self.test(start)? {
            Some(test) => Ok(test),
            None => self.refuse(start, |typed| {
                mistake!(
                    Syntax,
                    "`{typed}` needs a face",
                    "write it as in `{example}`",
                    typed,
                    example
                )
            }),
        }
    }

    /// What follows the modifier at `start`: a face, or a comparison with one.
    fn test(&mut self, start: usize) -> Checked<Option<Test>> {
        let sign = self.scanner.at;
        let is_explosion = self.scanner.rest().starts_with('!');
        let Some(comparison) = (!is_explosion).then(|| self.scanner.comparison()).flatten() else {
            let face = self.amount()?;
            // To Foundry, `x5=10` is a limit of five explosions.
            if face.is_some()
                && self.vocabulary.dialect == Dialect::Foundry
                && self.scanner.comparison().is_some()
            {
                return self.refuse(start, |typed| {
                    mistake!(
                        Syntax,
                        "`{typed}` is not supported",
                        "for one explosion, write `xo`, and for up to five on a 10, `x10cap5`",
                        typed
                    )
                });
            }
            return Ok(face.map(|face| (Equal, face)));
        };
        let Some(face) = self.face()? else {
            return self.refuse(start, |typed| mistake!(Syntax, "`{typed}` needs a face", "write a number, or a formula in brackets, as in `!>=(target)`; to test the total, put a space before the sign", typed));
        };
        match (self.vocabulary.dialect, inclusive(comparison)) {
            (Dialect::Roll20, Some(inclusive)) => Ok(Some((inclusive, face))),
            (Dialect::Strict, Some(_)) => {
                self.doubt(start, &self.bare(start..sign, comparison, &face))
            }
            _ => Ok(Some((comparison, face))),
        }
    }

    /// The two readings of a bare `>` or `<`.
    fn bare(&self, stem: Bytes, comparison: Comparison, face: &Expr) -> Vec<Text> {
        let (stem, text) = (self.typed(&stem), self.typed(&face.at));
        let (sign, step) = if comparison == Greater { (">=", 1.0) } else { ("<=", -1.0) };
        let next = match face.form {
            Form::Number(number) => (number + step).to_string(),
            _ => format!("({text}{step:+})"),
        };
        vec![
            text!(
                "`{stem}{sign}{text}` takes in dice that show {text}, as Roll20 does",
                stem,
                sign,
                text
            ),
            text!("`{stem}{sign}{next}` leaves them out", stem, sign, next),
        ]
    }

    /// A comparison that is attached to the dice.
    fn count(&mut self, term: &DiceTerm) -> Checked<Option<Test>> {
        let before = self.scanner;
        let Some(comparison) = self.scanner.comparison() else { return Ok(None) };
        let (dice, sign) =
            (&before.text[term.start..before.at], &before.text[before.at..self.scanner.at]);
        let is_roll20 = self.vocabulary.dialect == Dialect::Roll20;
        let is_plain = term.is_one_die && term.modifiers.explosion.is_none();
        let Some(face) = self.face()? else {
            // With one die, a count and a test of the total are the same.
            if is_plain && !is_roll20 {
                self.scanner = before;
                return Ok(None);
            }
            let other = self.scanner.upcoming();
            self.scanner.at = other.end;
            let other = &before.text[other];
            let counts = text!("`count({dice} {sign} {other})` counts dice", dice, sign, other);
            return self.doubt(
                before.at,
                &[counts, text!("`{dice} {sign} {other}` tests the total", dice, sign, other)],
            );
        };
        let text = &before.text[face.at.clone()];
        let total = text!("`{dice} {sign} {text}`, with spaces, tests the total", dice, sign, text);
        match inclusive(comparison) {
            Some(inclusive) if is_roll20 => Ok(Some((inclusive, face))),
            Some(_) if !is_plain => {
                let readings = self.bare(term.start..before.at, comparison, &face);
                self.doubt(before.at, &[readings, vec![total]].concat())
            }
            _ if comparison == Unequal => self.doubt(
                before.at,
                &[text!("`count({dice} != {text})` counts dice", dice, text), total],
            ),
            _ => Ok(Some((comparison, face))),
        }
    }
}

/// What Roll20 means by a bare `>` or `<`.
fn inclusive(comparison: Comparison) -> Option<Comparison> {
    match comparison {
        Greater => Some(AtLeast),
        Less => Some(AtMost),
        _ => None,
    }
}

//! Refuses notation that people mean otherwise than it would be read, and spells out each reading.

use std::fmt::Display;

use super::notation::DiceTerm;
use super::parse::Parser;
use super::tree::{Bytes, Checked, Dialect, Expr, Faces, Form, Function};
use crate::order::Order;
use crate::text::{Mistake, Named, Text, mistake, text};

/// The test of one die, with arithmetic beside it.
pub(super) struct LoneTest {
    at: Bytes,
    /// With spaces, so that it tests a total. Not where another such test is in the same total.
    pub spaced: Option<String>,
    /// The brackets that it is in.
    pub depth: usize,
}

impl Parser<'_> {
    pub(super) fn typed(&self, at: &Bytes) -> &str {
        &self.scanner.text[at.clone()]
    }

    /// The whole formula, with `other` in the place of one part.
    pub(super) fn instead(&self, at: &Bytes, other: impl Display) -> String {
        let text = self.scanner.text;
        format!("{}{other}{}", &text[..at.start], &text[at.end..]).trim().to_owned()
    }

    pub(super) fn ambiguous<T>(&self, at: &Bytes, readings: Vec<Text>) -> Checked<T> {
        let typed = self.typed(at);
        let mistake = mistake!(Syntax, "`{typed}` can be read in more than one way", typed);
        Err(Mistake { hints: readings, ..mistake }.under(at))
    }

    /// For an operand of arithmetic, as in `5+d20>=15`.
    pub(super) fn note_operand(&mut self, operand: &Expr) {
        let (modifiers, is_bare) = match &operand.form {
            Form::Dice(count, _, modifiers) => (modifiers, count.at.start == operand.at.start),
            Form::Group(_, modifiers) => (modifiers, self.typed(&operand.at).starts_with('{')),
            _ => return,
        };
        let is_test = is_bare && operand.form.is_one_die() && modifiers.deducted.is_none();
        let Some((comparison, face)) = modifiers.counted.as_ref().filter(|_| is_test) else {
            return;
        };
        let (at, count) = (&operand.at, &modifiers.counted_at);
        let die = without(self.scanner.text, at, count);
        let total = format!("{die} {} {}", comparison.sign(), self.typed(&face.at));
        if self.lone_tests.iter().all(|known| known.at != *at) {
            self.lone_tests.push(LoneTest {
                at: at.clone(),
                spaced: Some(total),
                depth: self.depth,
            });
        }
    }

    /// Once the whole text is read, so that each hint mends them all.
    pub(super) fn check_lone_tests(&mut self) -> Checked<()> {
        let mut tests = std::mem::take(&mut self.lone_tests);
        tests.order_by_key(|test| test.at.start);
        // One may be in the brackets of another.
        tests.dedup_by(|inner, outer| inner.at.start < outer.at.end);
        let Some(first) = tests.first() else { return Ok(()) };
        let mended = |mend: &dyn Fn(&LoneTest) -> Option<String>| {
            let mut text = self.scanner.text.to_owned();
            for test in tests.iter().rev() {
                text.replace_range(test.at.clone(), &mend(test)?);
            }
            Some(text.trim().to_owned())
        };
        let total = mended(&|test| test.spaced.clone())
            .map(|formula| text!("`{formula}` does the arithmetic, and then compares", formula));
        let point = mended(&|test| Some(format!("({})", self.typed(&test.at))))
            .map(|point| text!("`{point}` tests the die alone, and counts that as 1 or 0", point));
        self.ambiguous(&first.at, total.into_iter().chain(point).collect())
    }

    /// As in `highest(d6, d8)`.
    pub(super) fn check_call(
        &self,
        function: Function,
        arguments: &[Expr],
        at: &Bytes,
    ) -> Checked<()> {
        let extreme = match function {
            Function::Highest => Function::Max.name(),
            Function::Lowest => Function::Min.name(),
            _ => return Ok(()),
        };
        if !arguments.get(1).is_some_and(Expr::is_written_dice) {
            return Ok(());
        }
        let all: Vec<_> = arguments.iter().map(|argument| self.typed(&argument.at)).collect();
        let formula = self.instead(at, format_args!("{extreme}({})", all.join(", ")));
        let mut readings = vec![text!("`{formula}` takes one of these totals", formula)];
        if let [pool, number] = all[..] {
            let name = function.name();
            let formula = self.instead(at, format_args!("(kept = {number}; {name}({pool}, kept))"));
            readings.push(text!("`{formula}` throws for how many dice to keep", formula));
        }
        self.ambiguous(at, readings)
    }

    /// As in `4,5d8`, `2d(2d6)`, `d66` and `5d6!!>=8`.
    pub(super) fn check_term(&self, count: &Expr, faces: &Faces, term: &DiceTerm) -> Checked<()> {
        self.check_count(count, term)?;
        if let Faces::Sides(sides) = faces {
            self.check_sides(count, sides, term)?;
        }
        self.check_explosion(faces, term)
    }

    fn check_count(&self, count: &Expr, term: &DiceTerm) -> Checked<()> {
        let typed = self.typed(&count.at);
        let is_fraction = matches!(count.form, Form::Number(number) if number.fract() != 0.0);
        if !is_fraction && count.find(&Form::keeps_a_fraction).is_none() {
            return Ok(());
        }
        // In a call, a comma would part two values.
        let written = if is_fraction { typed.replace(',', ".") } else { typed.to_owned() };
        let formula = self.instead(&count.at, format_args!("(ceil({written}))"));
        let mistake = mistake!(BadValue, "`{typed}` is no whole number of dice", typed);
        let mistake = mistake.help(text!("`{formula}` rounds it up", formula));
        let dice = typed.rsplit(',').next().filter(|last| *last != typed);
        let listed = dice.map(|last| format!("{last}{}", self.typed(&(count.at.end..term.end))));
        let listed =
            listed.map(|dice| text!("if the comma ends a list's entry, give `{dice}` apart", dice));
        Err(listed.into_iter().fold(mistake, Mistake::also).under(&count.at))
    }

    fn check_sides(&self, count: &Expr, sides: &Expr, term: &DiceTerm) -> Checked<()> {
        let (at, typed) = (term.start..term.end, self.typed(&sides.at));
        let is_digits =
            self.vocabulary.dialect == Dialect::Strict && ["66", "666"].contains(&typed);
        let (each, sized) = match typed {
            "66" if is_digits => ("10 * d6 + d6", self.instead(&sides.at, "(66)")),
            _ if is_digits => ("100 * d6 + 10 * d6 + d6", self.instead(&sides.at, "(666)")),
            _ if sides.is_written_dice() => {
                let typed = &typed[1..typed.len() - 1];
                let dice = [
                    self.typed(&(term.start..sides.at.start)),
                    self.typed(&(sides.at.end..term.end)),
                ];
                (
                    typed,
                    self.instead(&at, format_args!("(sides = {typed}; {})", dice.join("(sides)"))),
                )
            }
            _ => return Ok(()),
        };
        let repeated = match count.form {
            Form::Number(1.0) => format!("({each})"),
            _ => format!("repeat({}, {each})", self.typed(&count.at)),
        };
        let repeated = (sides.at.end == term.end).then(|| self.instead(&at, repeated));
        let repeated = repeated
            .map(|formula| text!("`{formula}` makes each die a throw of `{each}`", formula, each));
        let sized = text!("`{sized}` throws dice with that many sides", sized);
        self.ambiguous(&at, repeated.into_iter().chain([sized]).collect())
    }

    fn check_explosion(&self, faces: &Faces, term: &DiceTerm) -> Checked<()> {
        let Some((how, Some((comparison, face)))) = &term.modifiers.explosion else {
            return Ok(());
        };
        let Form::Number(number) = face.form else { return Ok(()) };
        let can_explode = match faces {
            Faces::Sides(Expr { form: Form::Number(sides), .. }) => {
                comparison.across([1.0, *sides], number).contains(&true)
            }
            Faces::Listed(runs) => runs.iter().any(|run| {
                match (&run.first.form, &run.last.as_ref().unwrap_or(&run.first).form) {
                    (&Form::Number(low), &Form::Number(high)) => {
                        comparison.across([low, high], number).contains(&true)
                    }
                    _ => true,
                }
            }),
            _ => true,
        };
        if can_explode {
            return Ok(());
        }
        let (at, typed) = (&term.explosion_at, self.typed(&term.explosion_at));
        let marks = &typed[..typed.find(|mark| !"!xXpPoO".contains(mark)).unwrap_or(0)];
        let (sign, face_end, face) = (comparison.sign(), face.at.end, self.typed(&face.at));
        let cap = self.typed(&(face_end..at.end));
        let (marks, rest) = ([marks, cap].concat(), self.typed(&(at.end..term.end)));
        let total =
            self.instead(&(at.start..term.end), format_args!("{marks}{rest} {sign} {face}"));
        let mut mistake =
            mistake!(BadValue, "no face fits `{typed}`, so these dice would never explode", typed);
        if how.compounds {
            let formula = self.instead(at, format_args!("{sign}{face}{marks}"));
            mistake = mistake
                .also(text!("`{formula}` explodes on the top face, and counts dice", formula));
        }
        Err(mistake
            .also(text!("`{total}` explodes on the top face, and tests the total", total))
            .under(at))
    }
}

/// The part of `text` that is `at`, but for `gap`.
pub(super) fn without(text: &str, at: &Bytes, gap: &Bytes) -> String {
    [&text[at.start..gap.start], &text[gap.end..at.end]].concat()
}

//! Parses what follows the `(` of a built-in function.

use std::ops::RangeInclusive;

use super::parse::{Parsed, Parser};
use super::tree::{Bytes, Checked, Dialect, Expr, Faces, Form, Function};
use crate::text::{Named, mistake, text};

impl Parser<'_> {
    pub(super) fn call(&mut self, start: usize, function: Function) -> Parsed {
        match function {
            Function::Until | Function::While => return self.looped(start, function),
            Function::Draw => return self.draw(start),
            _ => {}
        }
        let rounds = matches!(function, Function::Floor | Function::Ceil | Function::Round);
        let kept_fractions = self.keeps_fractions;
        self.keeps_fractions |=
            function == Function::Chance || rounds && self.vocabulary.dialect != Dialect::Strict;
        let (arguments, (fewest, most, example)) = (self.list(")")?, function.usage());
        self.keeps_fractions = kept_fractions;
        let at = start..self.scanner.at;
        self.check_call(function, &arguments, &at)?;
        Self::check_count_of(function.name(), arguments.len(), fewest..=most, example, &at)?;
        Ok(Expr { form: Form::Call(function, arguments), at })
    }

    fn misused<T>(&self, start: usize, function: Function) -> Checked<T> {
        let (name, (.., example)) = (function.name(), function.usage());
        Err(mistake!(
            Syntax,
            "`{name}` is not written this way",
            "write it as in `{example}`",
            name,
            example
        )
        .under(&(start..self.scanner.upcoming().end)))
    }

    fn looped(&mut self, start: usize, function: Function) -> Parsed {
        let inner = self.scanner.skip_spaces();
        let Some(name) = self.scanner.name_before_equals() else {
            return self.misused(start, function);
        };
        let was_listed = std::mem::replace(&mut self.is_listed, true);
        let value = self.nested(Self::any)?;
        if !self.scanner.next(&[","]) {
            return self.misused(start, function);
        }
        self.locals.push(name.clone());
        let test = self.nested(Self::parts)?;
        self.locals.pop();
        self.is_listed = was_listed;
        let named = self.since(inner, Form::Let(vec![(name, value)], test.into()));
        self.require(&[")"]).map(|()| self.since(start, Form::Call(function, vec![named])))
    }

    /// With no number, it is one card.
    fn draw(&mut self, start: usize) -> Parsed {
        let mut ahead = self.scanner;
        let first = ahead.take_while(&|letter| !"(),[".contains(letter));
        let mut count = self.since(start, Form::Number(1.0));
        if !(ahead.take(&[")"]) || first.trim().is_empty() && ahead.take(&["["])) {
            let was_listed = std::mem::replace(&mut self.is_listed, true);
            count = self.nested(Self::any)?;
            self.is_listed = was_listed;
            if !self.scanner.next(&[","]) {
                return self.misused(start, Function::Draw);
            }
        }
        self.scanner.skip_spaces();
        let cards = if self.scanner.take(&["["]) {
            self.faces()?
        } else if let Some(name) = self.scanner.quoted()? {
            Faces::Named(name.to_owned())
        } else if self.scanner.is_at_name() {
            Faces::Named(
                self.scanner.take_while(&|letter| !"(),".contains(letter)).trim().to_owned(),
            )
        } else {
            return self.misused(start, Function::Draw);
        };
        self.require(&[")"]).map(|()| self.since(start, Form::Draw(count.into(), cards.into())))
    }

    pub(super) fn check_count_of(
        name: &str,
        given: usize,
        wanted: RangeInclusive<usize>,
        example: &str,
        at: &Bytes,
    ) -> Checked<()> {
        let mistake = match given < *wanted.start() {
            _ if wanted.contains(&given) => return Ok(()),
            true => mistake!(Syntax, "`{name}` is given too few values", name),
            false => mistake!(Syntax, "`{name}` is given too many values", name),
        };
        let remedy =
            text!("write it as in `{example}`; a fraction here takes a point, as in 0.5", example);
        Err(mistake.help(remedy).under(at))
    }
}

//! The faces of dice and cards that are listed in brackets, or named.

use super::checker::{FormulaGraph, TypeChecker};
use super::graph::Listed;
use super::parse::Parser;
use super::tree::{Checked, Expr, FaceRun, Faces};
use super::{SymbolCounts, limits};
use crate::text::{self, Mistake, mistake, text};

impl Parser<'_> {
    /// What follows the `[` of a die.
    pub(super) fn faces(&mut self) -> Checked<Faces> {
        self.scanner.skip_spaces();
        let mut ahead = self.scanner;
        let name = ahead.take_while(&|letter| letter != ']').trim();
        let is_list = [",", ":", ".."].iter().any(|mark| name.contains(mark));
        if !self.scanner.is_at_name() || is_list && self.known_name()?.is_some() {
            return self.face_runs().map(Faces::Listed);
        }
        self.scanner = ahead;
        self.require(&["]"]).map(|()| Faces::Named(name.to_owned()))
    }

    /// As in `1..3, 6:2]`.
    pub(super) fn face_runs(&mut self) -> Checked<Vec<FaceRun>> {
        let (was_listed, mut runs) = (std::mem::replace(&mut self.is_listed, true), Vec::new());
        while runs.is_empty() || self.scanner.next(&[","]) {
            let first = self.nested(Self::any)?;
            let mut after = |signs| self.scanner.next(signs).then(|| self.nested(Self::any));
            let last = after(&["..=", "...", "..", "…"]).transpose()?;
            runs.push(FaceRun { first, last, count: after(&[":"]).transpose()? });
        }
        self.is_listed = was_listed;
        self.require(&["]"]).map(|()| runs)
    }
}

impl FormulaGraph {
    /// Declares `d[name]`, whose faces are numbers. It has a face at least.
    pub fn numbered_die(&mut self, name: &str, faces: &[i32]) {
        self.dice.push((name.to_owned(), faces.into(), false));
    }

    /// The same for faces that each show some symbols, with how many of each.
    pub fn symbol_die(&mut self, name: &str, faces: &[SymbolCounts]) {
        let faces = faces.iter().map(|face| self.symbol_face(face)).collect();
        self.dice.push((name.to_owned(), faces, true));
    }

    /// The number that stands for a new face with these symbols.
    pub(super) fn symbol_face(&mut self, face: &SymbolCounts) -> i32 {
        let (index, mut shown) = (self.graph.symbol_faces.len(), Vec::new());
        for &(ref symbol, amount) in face {
            let known = text::find(symbol, self.symbols.iter().map(|symbol| &symbol.0));
            let at = known.unwrap_or(self.symbols.len());
            self.symbols.extend(known.is_none().then(|| (symbol.to_owned(), Vec::new())));
            self.symbols[at].1.resize(index + 1, 0);
            self.symbols[at].1[index] = amount;
            shown.push(if amount == 1 { symbol.to_owned() } else { format!("{amount} {symbol}") });
        }
        self.graph.symbol_faces.push(format!("[{}]", shown.join(", ")));
        index as i32
    }
}

impl TypeChecker<'_> {
    /// A die's faces, and whether they have symbols.
    pub(super) fn listed(&mut self, faces: &Faces) -> Checked<(Listed, bool)> {
        let name = match faces {
            Faces::Sides(_) => return Ok((None, false)),
            Faces::Listed(runs) => {
                let counted = self.counted_faces(runs)?.into_iter();
                let faces: Vec<i32> =
                    counted.flat_map(|(face, count)| vec![face; count as usize]).collect();
                self.spend(faces.len() as f64 / 100.0 / self.times)?;
                return Ok((Some(faces.into()), false));
            }
            Faces::Named(name) => name,
        };
        let names: Vec<_> = self.shared.dice.iter().map(|die| &die.0).collect();
        let Some((_, faces, has_symbols)) =
            text::find(name, &names).map(|at| &self.shared.dice[at])
        else {
            let mut mistake = Mistake::unknown(text!("unknown die"), name, &names);
            if names.is_empty() {
                mistake =
                    mistake.help(text!("give it `faces` under [dice.{name}] in a spec", name));
            }
            return self.refuse(mistake);
        };
        Ok((Some(faces.clone()), *has_symbols))
    }

    /// Each face with its count. There is one at least.
    pub(super) fn counted_faces(&mut self, runs: &[FaceRun]) -> Checked<Vec<(i32, i32)>> {
        let (mut faces, mut size) = (Vec::new(), 0_i64);
        for FaceRun { first, last, count } in runs {
            let low = self.fixed(first)?;
            let high = last.as_ref().map_or(Ok(low), |last| self.fixed(last))?;
            let each = count.as_ref().map_or(Ok(1), |count| self.fixed(count))?;
            let at = first.at.start..count.as_ref().or(last.as_ref()).unwrap_or(first).at.end;
            if high < low {
                let mistake = mistake!(
                    BadValue,
                    "the range \"{text}\" runs backwards",
                    "put the lower end first: \"{high}..{low}\"",
                    text = self.text[at.clone()],
                    high,
                    low
                );
                return Err(mistake.under(&at));
            } else if each < 0 {
                let mistake =
                    mistake!(BadValue, "this count comes to {each}", "keep it at 0 or more", each);
                return Err(mistake.under(&at));
            }
            size += (i64::from(high) - i64::from(low) + 1) * i64::from(each);
            if size > limits::SIDES.into() {
                break;
            }
            faces.extend((low..=high).take_while(|_| each > 0).map(|face| (face, each)));
        }
        if !(1..=limits::SIDES.into()).contains(&size) {
            return self.refuse(mistake!(
                Limit,
                "a list must come to 1 to {most} faces or cards",
                "check its counts",
                most = limits::SIDES
            ));
        }
        self.spend(faces.len() as f64 / 100.0 / self.times)?;
        Ok(faces)
    }

    fn fixed(&mut self, number: &Expr) -> Checked<i32> {
        self.within(number, |checker, typed| {
            let (id, unit) = checker.amount(typed)?;
            match checker.shared.graph.constant(id) {
                Some(parts) if parts % unit == 0 => Ok(parts / unit),
                Some(_) => checker.refuse(mistake!(
                    BadValue,
                    "a face must be a whole number",
                    "list them as in `d[0,0,1,1,2]`"
                )),
                None => checker.refuse(mistake!(
                    BadValue,
                    "a face and its count must be the same in every trial",
                    "write a number here; for a die that varies, write `d(high - low + 1) + low - 1`"
                )),
            }
        })
    }
}

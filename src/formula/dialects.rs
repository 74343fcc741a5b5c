//! The terms that Roll20 or Foundry puts together in another way than oddsmith does.

use itertools::Itertools;

use super::Comparison;
use super::notation::DiceTerm;
use super::parse::{Parsed, Parser};
use super::tree::{Bytes, Dialect, Explosion, Expr, Faces, Form, Function, Modifiers, Sign, Test};
use crate::text::{Text, text};

impl Parser<'_> {
    /// Modifiers apply in one order however they are written, but Foundry's go from left to right.
    pub(super) fn in_order(&self, count: Expr, faces: Faces, mut term: DiceTerm) -> Parsed {
        let (at, is_foundry) = (term.start..term.end, self.vocabulary.dialect == Dialect::Foundry);
        // Its `cs` reads the face that was thrown.
        if term.has_cs {
            (term.modifiers.least, term.modifiers.most) = (None, None);
        }
        let Some((first, late)) = term.out_of_order(is_foundry) else {
            return Ok(Expr {
                form: Form::Dice(count.into(), faces.into(), term.modifiers.into()),
                at,
            });
        };
        let early = Modifiers { keeps: term.modifiers.keeps.clone(), ..Modifiers::default() };
        let kept = Expr {
            form: Form::Dice(count.clone().into(), faces.clone().into(), early.into()),
            at: term.start..late.start,
        };
        let after_keep = AfterKeep::of(&term, &faces);
        if let Some(after_keep) = after_keep.as_ref().filter(|_| is_foundry) {
            let form = self.after_keep(kept, faces, after_keep);
            let Modifiers { counted, counted_at, deducted, .. } = term.modifiers;
            let counts = Modifiers { counted, counted_at, deducted, ..Modifiers::default() };
            let pool = Expr { form, at: at.clone() };
            return Ok(match counts.counted {
                Some(_) => Expr { form: Form::Modified(pool.into(), counts.into()), at },
                None => pool,
            });
        }
        let moved = [self.typed(&late), self.typed(&(first..late.start))].concat();
        let formula = self.instead(&(first..late.end), moved);
        let mut readings = vec![text!(
            "`{formula}` applies `{late}` to all the dice first",
            formula,
            late = self.typed(&late)
        )];
        if let Some(AfterKeep { explosion, test }) = after_keep.filter(|_| late.end == term.end) {
            let (kept, fits) = (self.typed(&kept.at), self.spaced(&test));
            let die = self.typed(&(count.at.end..first));
            let again = explosion.filter(|(how, _)| !how.is_once).map_or("", |_| self.typed(&late));
            let pool = match explosion {
                Some(_) => format!("(kept = {kept}; join(kept, (count(kept {fits})){die}{again}))"),
                None => format!("reroll({kept} {fits})"),
            };
            let formula = self.instead(&at, pool);
            readings.push(text!("`{formula}` applies it to those that were kept", formula));
        }
        self.ambiguous(&at, readings)
    }

    fn after_keep(
        &self,
        kept: Expr,
        faces: Faces,
        AfterKeep { explosion, test }: &AfterKeep,
    ) -> Form {
        let at = kept.at.clone();
        let part = |form| Expr { form, at: at.clone() };
        let fits = |pool: Expr| part(Form::Compare(pool.into(), vec![test.clone()]));
        let Some(explosion) = explosion else {
            return Form::Call(Function::Reroll, vec![fits(kept)]);
        };
        let named = part(Form::Local(self.locals.len()));
        let number = part(Form::Call(Function::Count, vec![fits(named.clone())]));
        let explosion = (!explosion.0.is_once).then(|| (*explosion).clone());
        let modifiers = Modifiers { explosion, ..Modifiers::default() };
        let added = part(Form::Dice(number.into(), faces.into(), modifiers.into()));
        let all = part(Form::Call(Function::Join, vec![named, added]));
        Form::Let(vec![(self.typed(&at).to_owned(), kept)], all.into())
    }

    /// A lone member is one die to oddsmith and to Foundry, but Roll20 keeps or counts among its dice.
    pub(super) fn lone_member(&self, member: Expr, term: DiceTerm) -> Parsed {
        let (at, mut modifiers) = (term.start..term.end, term.modifiers);
        let is_pool = |(_, part): &(Sign, &Expr)| matches!(&part.form, Form::Dice(.., modifiers) if modifiers.counted.is_none());
        let (dice, added): (Vec<_>, Vec<_>) = member.summands().into_iter().partition(is_pool);
        let has_several = dice.len() > 1 || dice.iter().any(|(_, dice)| !dice.form.is_one_die());
        let reads_dice = !modifiers.keeps.is_empty() || modifiers.counted.is_some();
        if !(has_several && reads_dice) || self.vocabulary.dialect == Dialect::Foundry {
            return Ok(Expr { form: Form::Group(vec![member], modifiers.into()), at });
        }
        let is_plain = dice.iter().all(|(sign, _)| *sign == Sign::Plus)
            && added.iter().all(|(_, part)| !part.has_dice())
            && (added.is_empty() || dice.len() == 1 && modifiers.keeps.is_empty())
            && modifiers.least.is_none()
            && modifiers.most.is_none();
        if !is_plain || self.vocabulary.dialect == Dialect::Strict {
            let pool = dice.iter().map(|(_, dice)| self.typed(&dice.at)).join(", ");
            let among = match (&modifiers.keeps[..], &modifiers.counted) {
                _ if !is_plain => None,
                _ if dice.len() == 1 && added.is_empty() => {
                    Some(pool + self.typed(&(term.modifiers_start..at.end)))
                }
                ([], Some(test)) if dice.len() == 1 => {
                    Some(format!("count({} {})", self.typed(&member.at), self.spaced(test)))
                }
                ([], Some(test)) => Some(format!("count(join({pool}) {})", self.spaced(test))),
                ([(keep, number)], None) if !keep.drops => {
                    let name = if keep.highest { "highest" } else { "lowest" };
                    Some(format!("{name}(join({pool}), {})", self.typed(&number.at)))
                }
                _ => None,
            };
            return self.ambiguous(&at, self.lone_readings(&member, &modifiers, &at, among));
        }
        // What is added to each die comes off the face that it must reach.
        for (_, face) in modifiers.counted.iter_mut().chain(&mut modifiers.deducted) {
            let undone = |&(sign, part): &(Sign, &Expr)| {
                (if sign == Sign::Plus { Sign::Minus } else { Sign::Plus }, part.clone())
            };
            if !added.is_empty() {
                face.form =
                    Form::Arithmetic(face.clone().into(), added.iter().map(undone).collect());
            }
        }
        let mut pools: Vec<Expr> = dice.into_iter().map(|(_, dice)| dice.clone()).collect();
        let pool = match pools.len() {
            1 => pools.remove(0),
            _ => Expr { form: Form::Call(Function::Join, pools), at: member.at.clone() },
        };
        Ok(Expr { form: Form::Modified(pool.into(), modifiers.into()), at })
    }

    fn lone_readings(
        &self,
        member: &Expr,
        modifiers: &Modifiers,
        at: &Bytes,
        among: Option<String>,
    ) -> Vec<Text> {
        let test = modifiers.counted.as_ref().map(|test| format!(" {}", self.spaced(test)));
        let total = self
            .instead(at, format_args!("({}{})", self.typed(&member.at), test.unwrap_or_default()));
        let among = match among.map(|among| self.instead(at, among)) {
            Some(formula) => text!("`{formula}` keeps or counts among its dice", formula),
            None => text!("to keep or count among its dice, leave the braces out, or use `join`"),
        };
        vec![among, text!("`{total}` takes its total as one die", total)]
    }

    fn spaced(&self, (comparison, face): &Test) -> String {
        match face.form {
            Form::Number(number) => format!("{} {number}", comparison.sign()),
            _ => format!("{} {}", comparison.sign(), self.typed(&face.at)),
        }
    }
}

/// One explosion or one reroll that follows a keep, with nothing else but a count.
struct AfterKeep<'a> {
    explosion: Option<&'a (Explosion, Option<Test>)>,
    /// The kept dice that it applies to.
    test: Test,
}

impl<'a> AfterKeep<'a> {
    fn of(term: &'a DiceTerm, faces: &Faces) -> Option<Self> {
        let modifiers = &term.modifiers;
        let is_alone = modifiers.least.is_none()
            && modifiers.most.is_none()
            && !modifiers.rerolls_again
            && modifiers.cap.is_none();
        let late = term.explosion_at.start.max(term.reroll_at.start);
        (is_alone && !modifiers.keeps.is_empty() && term.keeps_at.end <= late).then_some(())?;
        let test = match (&modifiers.explosion, &modifiers.rerolls[..], faces) {
            (None, [test], _) => test.clone(),
            (Some((how, _)), ..) if how.compounds || how.penetrates => return None,
            (Some((_, Some(test))), [], _) => test.clone(),
            (Some(_), [], Faces::Sides(sides)) => (Comparison::Equal, sides.clone()),
            _ => return None,
        };
        Some(Self { explosion: modifiers.explosion.as_ref(), test })
    }
}

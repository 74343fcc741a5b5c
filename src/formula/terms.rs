//! Checks dice terms and pools in braces, with their modifiers.

use itertools::Itertools;

use super::arithmetic::common_divisor;
use super::checker::{Made, TypeChecker, Typed};
use super::doubts::without;
use super::graph::{Binary, Die, FormulaOp, Id, Recipe};
use super::tree::{Checked, Expr, Faces, Form, Modifiers};
use super::{Comparison, limits};
use crate::text::{mistake, text};

impl TypeChecker<'_> {
    pub(super) fn of_dice(&mut self, form: &Form) -> Checked<Typed> {
        if let Form::Symbol(pool, symbol) = form {
            return self.symbol(pool, symbol);
        }
        // The numbers of dice and of functions are whole pools again, even inside `count`.
        let (each, first) = (self.each.take(), self.shared.graph.nodes.len());
        let (pool, modifiers) = match form {
            Form::Dice(count, faces, modifiers) => (self.dice(count, faces, modifiers)?, modifiers),
            Form::Group(members, modifiers) => (self.group(members, modifiers)?, modifiers),
            Form::Modified(pool, modifiers) => (self.typed(pool)?, modifiers),
            Form::Call(function, arguments) => {
                let made = self.pool_function(*function, arguments);
                self.each = each;
                return made;
            }
            Form::Draw(count, cards) => {
                let made = self.draw(count, cards);
                self.each = each;
                return made;
            }
            _ => unreachable!("the rest have no dice"),
        };
        let Typed::Pool { mut id, has_symbols } = pool else { unreachable!("dice are a pool") };
        for (keep, number) in &modifiers.keeps {
            let number = self.within(number, Self::whole)?;
            id = self.keep(id, *keep, number)?;
        }
        let mut tests = Vec::new();
        for (comparison, face) in modifiers.counted.iter().chain(&modifiers.deducted) {
            tests.push((
                *comparison,
                self.within(face, |checker, typed| {
                    Ok(match typed {
                        Typed::Fixed(_) => typed,
                        _ => checker.amount(typed).map(|(id, unit)| Typed::Number(id, unit))?,
                    })
                })?,
            ));
        }
        self.each = each;
        let pool = Typed::Pool { id, has_symbols };
        if modifiers.counted.is_none() {
            return Ok(pool);
        }
        self.check_reach(id, form, modifiers)?;
        let total = self.read(pool, Some(first), &|checker, face| {
            let mut fits = tests.iter().map(|(comparison, other)| {
                checker.compare(Typed::Number(face, 1), *comparison, other.clone())
            });
            match (fits.next().expect("it counts")?, fits.next().transpose()?) {
                (counted, Some(deducted)) => checker.binary(Binary::Sub, counted, deducted),
                (counted, None) => Ok(counted),
            }
        })?;
        let is_single = matches!(form, Form::Dice(count, ..) if count.form == Form::Number(1.0));
        let is_test =
            (is_single || modifiers.keep_one()) && tests.len() == 1 && self.node(id).size <= 1;
        Ok(if is_test { Typed::Truth(total) } else { Typed::Number(total, 1) })
    }

    /// A count that no die could meet, or that every die would, was meant as a test of the total.
    fn check_reach(&self, pool: Id, form: &Form, modifiers: &Modifiers) -> Checked<()> {
        let Some((comparison, Expr { form: Form::Number(number), .. })) = &modifiers.counted else {
            return Ok(());
        };
        let [least, most] = self.ends(pool);
        let has_written_faces = !modifiers.read_a_name()
            && match form {
                Form::Dice(_, faces, _) => !faces.read_a_name(),
                Form::Group(members, _) => !members.iter().any(Expr::reads_a_name),
                _ => false,
            };
        let could_be_a_total =
            has_written_faces && !form.is_one_die() && modifiers.deducted.is_none();
        let mistake = match comparison.across([least as f64, most as f64], *number) {
            [false, false, false] => mistake!(
                BadValue,
                "this counts single dice, and none could fit: they show {least} to {most}",
                least,
                most
            ),
            [true, true, true] if could_be_a_total => mistake!(
                BadValue,
                "this counts single dice, and all would fit: they show {least} to {most}",
                least,
                most
            ),
            _ => return Ok(()),
        };
        let dice = without(self.text, &self.at, &modifiers.counted_at);
        let sign = comparison.sign();
        let total = text!(
            "`{dice} {sign} {text}`, with spaces, tests the total",
            dice,
            sign,
            text = number
        );
        let count = text!("`count({dice} {sign} {other})` counts dice", dice, sign, other = number);
        self.refuse(mistake.help(total).also(count))
    }

    /// Throws a die with a side for each part of the whole.
    pub(super) fn chance(&mut self, share: &Expr) -> Checked<Typed> {
        let (mut parts, mut whole) = self.fraction(share)?;
        if matches!(share.form, Form::Name(_) | Form::Local(_))
            && self.shared.quotients.contains(&parts)
        {
            return self.refuse(mistake!(
                BadValue,
                "this chance was worked out with a `/`, which has rounded it down",
                "divide inside the brackets, as in `chance(1 / n)`, or give a share such as 25%"
            ));
        }
        if let [Some(some), Some(all @ 1..)] =
            [parts, whole].map(|id| self.shared.graph.constant(id))
        {
            if !(0..=all).contains(&some) {
                return self.refuse(mistake!(
                    BadValue,
                    "a chance lies between 0 and 1",
                    "write it as in `chance(33%)` or `chance(1/3)`"
                ));
            }
            let common = common_divisor(some.into(), all.into()) as i32;
            (parts, whole) = (self.constant(some / common)?, self.constant(all / common)?);
        }
        if !self.ends(whole).iter().all(|end| (1..=i64::from(limits::SIDES)).contains(end)) {
            return self.refuse(mistake!(
                BadValue,
                "a chance must divide by a number from 1 to {most}",
                "keep the divisor in that range, as in `chance(1 / max(hp, 1))`",
                most = limits::SIDES
            ));
        }
        let part = |form| Expr { form, at: share.at.clone() };
        let sides = Faces::Sides(part(Form::Local(self.locals.len())));
        self.locals.push(Typed::Number(whole, 1));
        let die = self.dice(&part(Form::Number(1.0)), &sides, &Modifiers::default())?;
        self.locals.pop();
        self.compare(die, Comparison::AtMost, Typed::Number(parts, 1)).map(Typed::Truth)
    }

    pub(super) fn pool(&mut self, op: FormulaOp, args: &[Id], ends: &[i64], size: i64) -> Made {
        let id = self.push(op, args, ends)?;
        let node = &mut self.shared.graph.nodes[id];
        node.size = size.clamp(0, limits::NONE.into()) as i32;
        node.text = self.text[self.at.clone()].to_owned();
        Ok(id)
    }

    pub(super) fn size(&self, pool: Id) -> i64 {
        self.node(pool).size.into()
    }

    fn dice(&mut self, count: &Expr, faces: &Faces, modifiers: &Modifiers) -> Checked<Typed> {
        let number = self.within(count, Self::whole)?;
        if self.node(number).span.most > limits::DICE {
            return Err(mistake!(
                Limit,
                "this could be more than {most} dice",
                "throw fewer",
                most = limits::DICE
            )
            .under(&count.at));
        }
        let (listed, has_symbols) = self.listed(faces)?;
        if has_symbols && *modifiers != Modifiers::default() {
            return self.refuse(mistake!(
                BadValue,
                "dice with symbols take no modifiers",
                "read them as in `r.success`, or `reroll(r.success == 0)`"
            ));
        }
        let (sides, top, lowest) = match (faces, &listed) {
            (Faces::Sides(written), _) => {
                let sides = self.within(written, Self::whole)?;
                if self.ends(sides)[0] < 1 || self.ends(sides)[1] > limits::SIDES.into() {
                    return Err(mistake!(
                        Limit,
                        "a die must have 1 to {most} sides",
                        "keep it there, as in `d(max(sides, 1))`",
                        most = limits::SIDES
                    )
                    .under(&written.at));
                }
                (sides, sides, 1)
            }
            (_, faces) => {
                let faces = faces.as_deref().unwrap_or_default();
                let [lowest, top] =
                    [i32::min, i32::max].map(|end| faces.iter().copied().fold(faces[0], end));
                (self.constant(faces.len() as i64)?, self.constant(top)?, i64::from(lowest))
            }
        };
        let mut args = vec![number, sides];
        for (limit, none) in [(&modifiers.least, -limits::NONE), (&modifiers.most, limits::NONE)] {
            args.push(match limit {
                Some(limit) => self.within(limit, Self::whole)?,
                None => self.constant(none)?,
            });
        }
        let explodes_on = modifiers.explosion.as_ref().and_then(|(_, test)| test.as_ref());
        args.push(explodes_on.map_or(Ok(top), |(_, face)| self.within(face, Self::whole))?);
        args.push(match (&modifiers.cap, &modifiers.explosion) {
            (Some(cap), _) => self.within(cap, Self::whole)?,
            (_, Some((how, _))) if how.is_once => self.constant(1)?,
            _ => self.constant(limits::NONE)?,
        });
        for (_, face) in &modifiers.rerolls {
            args.push(self.within(face, Self::whole)?);
        }
        let comparison = explodes_on.map_or(Comparison::Equal, |test| test.0);
        let mut recipe = Recipe {
            faces: listed,
            has_symbols,
            rerolls: modifiers.rerolls.iter().map(|test| test.0).collect(),
            rerolls_again: modifiers.rerolls_again,
            explosion: modifiers.explosion.as_ref().map(|(how, _)| (*how, comparison)),
            depth: 0,
        };
        let throws = self.check_stops(&mut recipe, &args)?;
        let most_dice = self.ends(number)[1].max(0);
        self.spend(most_dice as f64 * throws)?;
        let each = (1 + usize::from(!modifiers.rerolls.is_empty()) + recipe.depth as usize) as f64;
        let bits = self.times * most_dice as f64 * each * libm::log2(self.ends(sides)[1] as f64);
        let is_cut = recipe.depth > 0 && recipe.depth < self.node(args[5]).span.most;
        let bits = if is_cut { u32::MAX } else { bits.ceil() as u32 };

        let (how, chain) = (
            recipe.explosion.unwrap_or((Default::default(), comparison)).0,
            1 + i64::from(recipe.depth),
        );
        let mut ends = [lowest - i64::from(how.penetrates), self.ends(top)[1]];
        if how.compounds {
            ends = [ends[0].min(ends[0] * chain), ends[1].max(ends[1] * chain)];
            self.push(FormulaOp::Const(0), &[], &ends)?;
        }
        let ends =
            [0, 1].map(|end| ends[end].max(self.ends(args[2])[end]).min(self.ends(args[3])[end]));
        let size = most_dice * if how.compounds { 1 } else { chain };
        let id = self.pool(FormulaOp::Dice(recipe.into()), &args, &ends, size)?;
        self.shared.graph.nodes[id].bits = bits;
        Ok(Typed::Pool { id, has_symbols })
    }

    /// Sets how far a die explodes, and gives the throws that one takes on average. Both are for
    /// the worst of the numbers, which is at an end of their ranges or on a listed face.
    fn check_stops(&self, recipe: &mut Recipe, args: &[Id]) -> Checked<f64> {
        let cap = recipe.explosion.map_or(0, |_| self.node(args[5]).span.most.max(0));
        let is_endless = cap > 1;
        let listed = recipe.faces.clone().unwrap_or([1].into());
        let mut cases = vec![Vec::new()];
        for (at, &arg) in args.iter().enumerate() {
            let span = self.node(arg).span;
            let mut values = vec![span.least];
            let matters =
                [false, is_endless || recipe.rerolls_again, false, false, is_endless, false];
            if span.single().is_none() && matters.get(at).copied().unwrap_or(recipe.rerolls_again) {
                let inside = listed.iter().filter(|face| (span.least..span.most).contains(face));
                values.extend(inside.unique());
                values.push(span.most);
            }
            let longer = |case: &Vec<i32>| {
                values.iter().map(|&value| [case, &[value][..]].concat()).collect::<Vec<_>>()
            };
            cases = cases.iter().flat_map(longer).collect();
            if cases.len().saturating_mul(self.node(args[1]).span.most as usize)
                > 20 * limits::SIDES as usize
                || cases.len() > 4096
            {
                return self.refuse(mistake!(
                    Limit,
                    "too many of these dice's numbers vary",
                    "fix some of them"
                ));
            }
        }
        let (mut explodes, mut is_rerolled) = (0.0, 0.0);
        for numbers in &cases {
            let die = Die { recipe, numbers };
            explodes = if is_endless { die.share(Die::explodes).max(explodes) } else { 0.0 };
            is_rerolled = if recipe.rerolls_again {
                die.share(Die::is_rerolled).max(is_rerolled)
            } else {
                0.0
            };
        }
        if explodes == 1.0 && cap == limits::NONE || is_rerolled == 1.0 {
            return self.refuse(mistake!(
                BadValue,
                "these dice would never stop, since every face calls for another throw",
                "leave a face that doesn't fit, or use `!o` or `ro`"
            ));
        }
        recipe.depth = if is_endless { limits::depth(explodes).min(cap) } else { cap };
        if recipe.depth > limits::EXPLOSIONS {
            return self.refuse(mistake!(
                Limit,
                "these dice would hardly ever stop exploding",
                "let no more than 97 faces in 100 explode"
            ));
        }
        Ok((1.0 / (1.0 - explodes)).min(1.0 + f64::from(cap)) + is_rerolled / (1.0 - is_rerolled))
    }

    fn group(&mut self, members: &[Expr], modifiers: &Modifiers) -> Checked<Typed> {
        let mut limits = Vec::new();
        for (op, limit) in [(Binary::Max, &modifiers.least), (Binary::Min, &modifiers.most)] {
            limits.extend(
                limit
                    .as_ref()
                    .map(|limit| self.within(limit, Self::whole))
                    .transpose()?
                    .map(|id| (op, id)),
            );
        }
        let mut dice = Vec::new();
        for member in members {
            dice.push(self.fresh(1, &|checker| {
                let total = checker.within(member, Self::whole)?;
                limits
                    .iter()
                    .try_fold(total, |total, &(op, limit)| checker.binary(op, total, limit))
            })?);
        }
        let ends: Vec<i64> = dice.iter().flat_map(|&die| self.ends(die)).collect();
        Ok(Typed::Pool {
            id: self.pool(FormulaOp::Group, &dice, &ends, dice.len() as i64)?,
            has_symbols: false,
        })
    }
}

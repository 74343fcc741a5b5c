//! Checks dice, and the functions that make and read pools.

use super::graph::{Binary, Die, Id, Listed, Op, Recipe};
use super::sheet::{Checker, Made, Sheet, Sort};
use super::tree::{Expr, Faces, Form, Function, Keep, Modifiers, Slip, Test, slip};
use super::{Comparison, limits};
use crate::text::{self, Code, Mistake, text};

/// A pool with no more faces than this can be counted face by face.
const FEW_FACES: i64 = 100;
/// Beyond any die's value.
const NO_LIMIT: i32 = 2_000_000_000;

impl Sheet {
    /// Declares `d[name]`, whose faces are numbers. It has a face at least.
    pub fn numbered_die(&mut self, name: &str, faces: &[i32]) {
        self.dice.push((name.to_owned(), faces.into(), false));
    }

    /// The same for faces that each show some symbols, with how many of each.
    pub fn symbol_die(&mut self, name: &str, faces: &[Vec<(String, i32)>]) {
        let first = self.graph.symbol_faces.len();
        for (index, face) in (first..).zip(faces) {
            let mut shown = Vec::new();
            for &(ref symbol, amount) in face {
                let known = text::find(symbol, self.symbols.iter().map(|own| &own.0));
                let at = known.unwrap_or(self.symbols.len());
                self.symbols.extend(known.is_none().then(|| (symbol.to_owned(), Vec::new())));
                self.symbols[at].1.resize(index + 1, 0);
                self.symbols[at].1[index] = amount;
                shown.push(if amount == 1 {
                    symbol.to_owned()
                } else {
                    format!("{amount} {symbol}")
                });
            }
            self.graph.symbol_faces.push(format!("[{}]", shown.join(", ")));
        }
        self.dice.push((name.to_owned(), (first as i32..).take(faces.len()).collect(), true));
    }
}

/// Makes a number of a face.
type Weight<'w, 'a> = &'w dyn Fn(&mut Checker<'a>, Id) -> Made;

impl<'a> Checker<'a> {
    pub(super) fn of_dice(&mut self, form: &Form) -> Result<Sort, Slip> {
        if let Form::Symbol(pool, symbol) = form {
            return self.symbol(pool, symbol);
        }
        // The numbers of dice and of functions are whole pools again, even inside `count`.
        let each = self.each.take();
        let (pool, modifiers) = match form {
            Form::Dice(count, faces, modifiers) => (self.dice(count, faces, modifiers)?, modifiers),
            Form::Group(members, modifiers) => (self.group(members, modifiers)?, modifiers),
            Form::Call(function, arguments) => {
                let made = self.pool_function(*function, arguments);
                self.each = each;
                return made;
            }
            _ => unreachable!("the rest have no dice"),
        };
        let Sort::Pool { mut id, has_symbols } = pool else { unreachable!("dice are a pool") };
        for (keep, number) in &modifiers.keeps {
            let number = self.within(number, Self::whole)?;
            id = self.keep(id, *keep, number)?;
        }
        let mut tests = Vec::new();
        for (comparison, face) in modifiers.counted.iter().chain(&modifiers.deducted) {
            tests.push((
                *comparison,
                self.within(face, |own, sort| {
                    Ok(match sort {
                        Sort::Fixed(_) => sort,
                        _ => own.amount(sort).map(|(id, unit)| Sort::Number(id, unit))?,
                    })
                })?,
            ));
        }
        self.each = each;
        let pool = Sort::Pool { id, has_symbols };
        let Some(counted) = &modifiers.counted else { return Ok(pool) };
        self.check_reach(id, counted)?;
        let total = self.read(pool, &|own, face| {
            let mut fits = tests.iter().map(|(comparison, other)| {
                own.compare(Sort::Number(face, 1), *comparison, other.clone())
            });
            match (fits.next().expect("it counts")?, fits.next().transpose()?) {
                (counted, Some(deducted)) => own.binary(Binary::Sub, counted, deducted),
                (counted, None) => Ok(counted),
            }
        })?;
        let is_one_die = matches!(form, Form::Dice(count, ..) if count.form == Form::Number(1.0))
            || matches!(&modifiers.keeps[..], [(Keep { drops: false, .. }, one)] if one.form == Form::Number(1.0));
        let is_test = is_one_die && tests.len() == 1 && self.node(id).size <= 1;
        Ok(if is_test { Sort::Truth(total) } else { Sort::Number(total, 1) })
    }

    /// A count that no die could meet was meant as a test of the total.
    fn check_reach(&self, pool: Id, (comparison, face): &Test) -> Result<(), Slip> {
        let ([least, most], Form::Number(number)) = (self.ends(pool), &face.form) else {
            return Ok(());
        };
        let values = [least as f64, most as f64, number.clamp(least as f64, most as f64)];
        if values.iter().any(|value| comparison.holds(value, number)) {
            return Ok(());
        }
        let cause = text!(
            "this counts single dice, and none could fit: they show {least} to {most}",
            least,
            most
        );
        let total = text!("to test the total, put spaces round the sign, as in `2d6 >= 7`");
        let mistake = Code::BadValue.because(cause).help(total);
        Err(Slip {
            at: self.at.clone(),
            mistake: mistake.also(text!("to count dice, compare with a face that they have")),
        })
    }

    fn pool(&mut self, op: Op, args: &[Id], ends: &[i64], size: i64) -> Made {
        let id = self.push(op, args, ends)?;
        let node = &mut self.sheet.graph.nodes[id];
        node.size = size.clamp(0, NO_LIMIT.into()) as i32;
        node.text = self.text[self.at.clone()].to_owned();
        Ok(id)
    }

    fn size(&self, pool: Id) -> i64 {
        self.node(pool).size.into()
    }

    fn dice(&mut self, count: &Expr, faces: &Faces, own: &Modifiers) -> Result<Sort, Slip> {
        let number = self.within(count, Self::whole)?;
        if self.node(number).span.most > limits::DICE {
            let cause = text!("this could be more than {most} dice", most = limits::DICE);
            return slip(Code::Limit, &count.at, cause, text!("throw fewer"));
        }
        let (listed, has_symbols) = self.listed(faces)?;
        if has_symbols && *own != Modifiers::default() {
            let remedy = text!("read them as in `r.success`, or `reroll(r.success == 0)`");
            return self.refuse(
                Code::BadValue,
                text!("dice with symbols take no modifiers"),
                remedy,
            );
        }
        let (sides, top, lowest) = match (faces, &listed) {
            (Faces::Sides(written), _) => {
                let sides = self.within(written, Self::whole)?;
                if self.ends(sides)[0] < 1 || self.ends(sides)[1] > limits::SIDES.into() {
                    let cause = text!("a die must have 1 to {most} sides", most = limits::SIDES);
                    return slip(
                        Code::Limit,
                        &written.at,
                        cause,
                        text!("keep it there, as in `d(max(sides, 1))`"),
                    );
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
        for (limit, none) in [(&own.least, -NO_LIMIT), (&own.most, NO_LIMIT)] {
            args.push(match limit {
                Some(limit) => self.within(limit, Self::whole)?,
                None => self.constant(none)?,
            });
        }
        let explodes_on = own.explosion.as_ref().and_then(|(_, test)| test.as_ref());
        args.push(explodes_on.map_or(Ok(top), |(_, face)| self.within(face, Self::whole))?);
        for (_, face) in &own.rerolls {
            args.push(self.within(face, Self::whole)?);
        }
        let comparison = explodes_on.map_or(Comparison::Equal, |test| test.0);
        let mut recipe = Recipe {
            faces: listed,
            has_symbols,
            rerolls: own.rerolls.iter().map(|test| test.0).collect(),
            rerolls_again: own.rerolls_again,
            explosion: own.explosion.as_ref().map(|(how, _)| (*how, comparison)),
            depth: 0,
        };
        let throws = self.check_stops(&mut recipe, &args)?;
        let most_dice = self.ends(number)[1].max(0);
        self.spend(most_dice as f64 * throws)?;
        let each = (1 + usize::from(!own.rerolls.is_empty()) + recipe.depth as usize) as f64;
        let bits = self.times * most_dice as f64 * each * libm::log2(self.ends(sides)[1] as f64);
        let bits = if recipe.depth > 1 { u32::MAX } else { bits.ceil() as u32 };

        let (how, chain) = (
            recipe.explosion.unwrap_or((Default::default(), comparison)).0,
            1 + i64::from(recipe.depth),
        );
        let mut ends = [lowest - i64::from(how.penetrates), self.ends(top)[1]];
        if how.compounds {
            ends = [ends[0].min(ends[0] * chain), ends[1].max(ends[1] * chain)];
            self.push(Op::Const(0), &[], &ends)?;
        }
        let ends =
            [0, 1].map(|end| ends[end].max(self.ends(args[2])[end]).min(self.ends(args[3])[end]));
        let size = most_dice * if how.compounds { 1 } else { chain };
        let id = self.pool(Op::Dice(recipe.into()), &args, &ends, size)?;
        self.sheet.graph.nodes[id].bits = bits;
        Ok(Sort::Pool { id, has_symbols })
    }

    fn listed(&self, faces: &Faces) -> Result<(Listed, bool), Slip> {
        let name = match faces {
            Faces::Sides(_) => return Ok((None, false)),
            Faces::Listed(faces) => return Ok((Some(faces[..].into()), false)),
            Faces::Named(name) => name,
        };
        let names: Vec<_> = self.sheet.dice.iter().map(|own| &own.0).collect();
        let Some((_, faces, has_symbols)) = text::find(name, &names).map(|at| &self.sheet.dice[at])
        else {
            let mut mistake = Mistake::unknown(text!("unknown die"), name, &names);
            if names.is_empty() {
                mistake =
                    mistake.help(text!("give it `faces` under [dice.{name}] in a spec", name));
            }
            return Err(Slip { at: self.at.clone(), mistake });
        };
        Ok((Some(faces.clone()), *has_symbols))
    }

    /// Sets how far a die explodes, and gives the throws that one takes on average. Both are for
    /// the worst of the numbers, which is at an end of their ranges or on a listed face.
    fn check_stops(&self, recipe: &mut Recipe, args: &[Id]) -> Result<f64, Slip> {
        let is_endless = recipe.explosion.is_some_and(|(how, _)| !how.is_once);
        let listed = recipe.faces.clone().unwrap_or([1].into());
        let mut cases = vec![Vec::new()];
        for (at, &arg) in args.iter().enumerate() {
            let span = self.node(arg).span;
            let mut values = vec![span.least];
            let matters = [false, is_endless || recipe.rerolls_again, false, false, is_endless];
            if span.single().is_none() && matters.get(at).copied().unwrap_or(recipe.rerolls_again) {
                values.extend(listed.iter().filter(|face| (span.least..span.most).contains(face)));
                values.push(span.most);
            }
            let longer = |case: &Vec<i32>| {
                values.iter().map(|&value| [case, &[value][..]].concat()).collect::<Vec<_>>()
            };
            cases = cases.iter().flat_map(longer).collect();
            if cases.len() * self.node(args[1]).span.most as usize > 20 * limits::SIDES as usize
                || cases.len() > 4096
            {
                return self.refuse(
                    Code::Limit,
                    text!("too many of these dice's numbers vary"),
                    text!("fix some of them"),
                );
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
        if explodes == 1.0 || is_rerolled == 1.0 {
            let cause =
                text!("these dice would never stop, since every face calls for another throw");
            return self.refuse(
                Code::BadValue,
                cause,
                text!("leave a face that doesn't fit, or use `!o` or `ro`"),
            );
        }
        recipe.depth = match recipe.explosion {
            Some(_) if is_endless => (libm::log(limits::CUT) / libm::log(explodes)).ceil() as i32,
            once => once.is_some().into(),
        };
        if recipe.depth > limits::EXPLOSIONS {
            let cause = text!("these dice would hardly ever stop exploding");
            return self.refuse(
                Code::Limit,
                cause,
                text!("let no more than 97 faces in 100 explode"),
            );
        }
        Ok(1.0 / (1.0 - explodes) + is_rerolled / (1.0 - is_rerolled))
    }

    fn group(&mut self, members: &[Expr], own: &Modifiers) -> Result<Sort, Slip> {
        let mut limits = Vec::new();
        for (op, limit) in [(Binary::Max, &own.least), (Binary::Min, &own.most)] {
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
            dice.push(self.fresh(1, &|own| {
                let total = own.within(member, Self::whole)?;
                limits.iter().try_fold(total, |total, &(op, limit)| own.binary(op, total, limit))
            })?);
        }
        let ends: Vec<i64> = dice.iter().flat_map(|&die| self.ends(die)).collect();
        Ok(Sort::Pool {
            id: self.pool(Op::Group, &dice, &ends, dice.len() as i64)?,
            has_symbols: false,
        })
    }

    /// The nodes outside a body that it needs.
    fn captured(&self, root: Id, is_inside: &dyn Fn(Id) -> bool) -> Vec<Id> {
        let graph = &self.sheet.graph;
        let is_open = |id: Id| is_inside(id) || matches!(graph.nodes[id].op, Op::Each(_));
        let mut reached = graph.reach(&[root], &is_open);
        reached.retain(|&id| !is_open(id) && graph.constant(id).is_none());
        reached
    }

    fn fresh(&mut self, times: i64, body: &dyn Fn(&mut Self) -> Made) -> Made {
        let (first, outer) = (self.sheet.graph.nodes.len(), self.times);
        self.times *= times.max(1) as f64;
        let root = body(self)?;
        self.spend(1.0)?;
        self.times = outer;
        let captured =
            self.captured(root, &|id| self.node(id).dice.is_some_and(|dice| dice.1 >= first));
        self.push(Op::Fresh { root, first }, &captured, &self.ends(root))
    }

    fn each(&mut self, root: Id, face: Id) -> Made {
        let captured = self.captured(root, &|id| self.node(id).face == Some(face));
        self.push(Op::Each(root), &captured, &self.ends(root))
    }

    fn keep(&mut self, pool: Id, keep: Keep, number: Id) -> Made {
        let (size, [fewest, most]) = (self.size(pool), self.ends(number));
        let size = if keep.drops { size - fewest.max(0) } else { size.min(most) };
        self.pool(Op::Keep(keep), &[pool, number], &self.ends(pool), size)
    }

    /// The weight of the die that `pool` stands for inside `count` or `reroll`, or else the
    /// total weight of its dice.
    fn read(&mut self, pool: Sort, weight: Weight<'_, 'a>) -> Made {
        let Sort::Pool { id, .. } = pool else { unreachable!("it is given a pool") };
        let face = match &self.each {
            Some(Some((own, face))) if *own == pool => *face,
            Some(Some(_)) => {
                let cause =
                    text!("this is a second pool, and only one can stand for each of its dice");
                let remedy = text!(
                    "name its total first, as in `t = d6 + 0; count(r >= t)`, or read it with `highest`"
                );
                return self.refuse(Code::BadValue, cause, remedy);
            }
            _ => self.push(Op::Face, &[], &self.ends(id))?,
        };
        let root = weight(self, face)?;
        match &mut self.each {
            Some(each) => *each = Some((pool, face)),
            None => return self.total(id, root, face),
        }
        Ok(root)
    }

    fn total(&mut self, pool: Id, root: Id, face: Id) -> Made {
        let (each, [least, most]) = (self.each(root, face)?, self.ends(pool));
        if self.node(pool).op == Op::Join {
            let (parts, zero) = (self.node(pool).args.clone(), self.constant(0)?);
            return parts.into_iter().try_fold(zero, |sum, part| {
                let part = self.total(part, root, face)?;
                self.binary(Binary::Add, part, sum)
            });
        }
        // What is known only once the pool has been thrown can't be a part of that throw.
        let is_later = |&arg: &Id| {
            let (own, thrown) = (self.node(arg), self.node(pool).dice.map_or(0, |dice| dice.0));
            own.input > Some(thrown) || self.sheet.graph.reach(&[arg], &|_| true).contains(&thrown)
        };
        if most - least >= FEW_FACES || !self.node(each).args.iter().any(is_later) {
            return self.reading(pool, each);
        }
        (least..=most).try_fold(self.constant(0)?, |sum, value| {
            let shows = self.by(Binary::Compare(Comparison::Equal), face, value)?;
            let (shows, value) = (self.each(shows, face)?, self.constant(value)?);
            let (dice, weight) = (self.reading(pool, shows)?, self.with_face(root, value)?);
            let part = self.binary(Binary::Mul, dice, weight)?;
            self.binary(Binary::Add, part, sum)
        })
    }

    fn reading(&mut self, pool: Id, each: Id) -> Made {
        let (nodes, is_sum) = (&self.sheet.graph.nodes, |each: Id| match self.node(each).op {
            Op::Each(root) => self.node(root).op == Op::Face,
            _ => false,
        });
        let is_same = |id: &Id| {
            nodes[*id].op == Op::Total && nodes[*id].args[0] == pool && is_sum(nodes[*id].args[1])
        };
        if let Some(known) = (pool..nodes.len()).find(is_same).filter(|_| is_sum(each)) {
            return Ok(known);
        }
        let (sizes, [least, most]) = ([self.fewest(pool), self.size(pool)], self.ends(each));
        self.push(Op::Total, &[pool, each], &sizes.map(|size| [size * least, size * most]).concat())
    }

    /// The fewest dice that a pool holds.
    fn fewest(&self, pool: Id) -> i64 {
        let args = &self.node(pool).args;
        let fewest = match self.node(pool).op {
            Op::Dice(_) => self.ends(args[0])[0],
            Op::Group => args.len() as i64,
            Op::Keep(Keep { drops: true, .. }) => {
                self.fewest(args[0]) - self.ends(args[1])[1].max(0)
            }
            Op::Keep(_) => self.fewest(args[0]).min(self.ends(args[1])[0]),
            Op::Reroll => self.fewest(args[0]),
            _ => 0,
        };
        fewest.max(0)
    }

    fn with_face(&mut self, id: Id, face: Id) -> Made {
        let node = self.node(id).clone();
        if node.face.is_none() || node.op == Op::Face {
            return Ok(if node.face.is_none() { id } else { face });
        }
        let args = node.args.iter().map(|&arg| self.with_face(arg, face));
        match (&node.op, &args.collect::<Result<Vec<_>, _>>()?[..]) {
            (Op::Binary(op), &[a, b]) => self.binary(*op, a, b),
            (_, &[test, yes, no]) => self.select(test, yes, no),
            (table, args) => self.constant(table.apply(|_| self.node(args[0]).span.least)),
        }
    }

    pub(super) fn as_number(&mut self, pool: Sort) -> Made {
        self.numbered(pool.clone())?;
        self.read(pool, &|_, face| Ok(face))
    }

    fn any_pool(&mut self, sort: Sort) -> Result<(Id, bool), Slip> {
        let Sort::Pool { id, has_symbols } = sort else {
            let remedy = text!(
                "give dice with nothing added or counted, or list numbers in braces, as in `{{d6 + 1, d8}}`"
            );
            return self.refuse(Code::BadValue, text!("this is not a pool of dice"), remedy);
        };
        Ok((id, has_symbols))
    }

    fn numbered(&mut self, sort: Sort) -> Made {
        let (id, false) = self.any_pool(sort)? else {
            let symbol = self.sheet.symbols.first().map_or("SYMBOL", |own| &own.0);
            let remedy = text!(
                "read a symbol, as in `r.{symbol}`; `join(a, b)` makes one pool of two",
                symbol
            );
            return self.refuse(
                Code::BadValue,
                text!("these dice have symbols, and no numbers"),
                remedy,
            );
        };
        Ok(id)
    }

    fn symbol(&mut self, pool: &Expr, symbol: &str) -> Result<Sort, Slip> {
        let pool @ Sort::Pool { has_symbols: true, .. } = self.sort(pool)? else {
            let cause = text!(
                "`.{symbol}` reads a symbol, and this is no pool of dice with symbols",
                symbol
            );
            return self.refuse(
                Code::UnknownName,
                cause,
                text!("check the name, or give a die symbols under [dice]"),
            );
        };
        let names: Vec<_> = self.sheet.symbols.iter().map(|own| &own.0).collect();
        let Some(at) = text::find(symbol, &names) else {
            return Err(Slip {
                at: self.at.clone(),
                mistake: Mistake::unknown(text!("unknown symbol"), symbol, &names),
            });
        };
        let mut table = self.sheet.symbols[at].1.clone();
        table.resize(self.sheet.graph.symbol_faces.len(), 0);
        let ends: Vec<i64> = table.iter().map(|&amount| amount.into()).collect();
        let total =
            self.read(pool, &|own, face| own.push(Op::Table(table[..].into()), &[face], &ends))?;
        Ok(Sort::Number(total, 1))
    }

    /// The pool that a condition names, its face, and whether that fits.
    fn die_by_die(&mut self, test: &Expr) -> Result<(Sort, Id, Id), Slip> {
        self.each = Some(None);
        let fits = self.within(test, Self::truth)?;
        let Some((pool, face)) = self.each.take().flatten() else {
            return slip(
                Code::BadValue,
                &test.at,
                text!("this names no pool of dice"),
                text!("write it as in `count(5d10 >= 8)`"),
            );
        };
        if matches!(&test.form, Form::Dice(.., own) | Form::Group(_, own) if own.deducted.is_some())
        {
            return slip(
                Code::BadValue,
                &test.at,
                text!("this has counted its dice already"),
                text!("leave out the function round it"),
            );
        }
        Ok((pool, face, fits))
    }

    fn pool_function(&mut self, function: Function, arguments: &[Expr]) -> Result<Sort, Slip> {
        let made = match function {
            Function::Count | Function::Reroll => {
                let (pool, face, fits) = self.die_by_die(&arguments[0])?;
                let (id, has_symbols) = self.any_pool(pool)?;
                if function == Function::Reroll {
                    return Ok(Sort::Pool { id: self.reroll(id, face, fits)?, has_symbols });
                }
                self.total(id, fits, face)?
            }
            Function::Join => return self.join(arguments),
            Function::Repeat | Function::Tries => self.repeat(function, arguments)?,
            _ => {
                let a = self.within(&arguments[0], Self::numbered)?;
                let size = self.size(a);
                let some = self.fewest(a).min(1);
                match function {
                    Function::Sets => self.push(Op::Sets, &[a], &[0, size / 2])?,
                    Function::LargestSet => self.push(Op::LargestSet, &[a], &[some, size])?,
                    Function::LongestRun => self.push(Op::LongestRun, &[a], &[some, size])?,
                    Function::Beats | Function::Cancel => {
                        let b = self.within(&arguments[1], Self::numbered)?;
                        if function == Function::Cancel {
                            let id = self.pool(Op::Cancel, &[a, b], &self.ends(a), size)?;
                            return Ok(Sort::Pool { id, has_symbols: false });
                        }
                        self.push(Op::Beats, &[a, b], &[0, size.min(self.size(b))])?
                    }
                    _ => {
                        let number = match arguments.get(1) {
                            Some(number) => self.within(number, Self::whole)?,
                            None => self.constant(1)?,
                        };
                        let keep = Keep { drops: false, highest: function == Function::Highest };
                        let id = self.keep(a, keep, number)?;
                        self.sheet.graph.nodes[id].text.clear();
                        self.as_number(Sort::Pool { id, has_symbols: false })?
                    }
                }
            }
        };
        Ok(Sort::Number(made, 1))
    }

    fn reroll(&mut self, pool: Id, face: Id, fits: Id) -> Made {
        let (each, graph) = (self.each(fits, face)?, &self.sheet.graph);
        let depth = |&id: &Id| match &graph.nodes[id].op {
            Op::Dice(own) if own.explosion.is_some_and(|(how, _)| !how.compounds) => own.depth,
            _ => 0,
        };
        let chain =
            graph.reach(&[pool], &|id| graph.nodes[id].op.is_pool()).iter().map(depth).max();
        self.spend(self.fewest(pool) as f64)?;

        self.pool(
            Op::Reroll,
            &[pool, each],
            &self.ends(pool),
            self.size(pool) * (1 + i64::from(chain.unwrap_or(0))),
        )
    }

    fn join(&mut self, arguments: &[Expr]) -> Result<Sort, Slip> {
        let (mut pools, mut symbols) = (Vec::new(), None);
        for argument in arguments {
            let (id, has_symbols) = self.within(argument, Self::any_pool)?;
            if *symbols.get_or_insert(has_symbols) != has_symbols {
                let cause = text!("dice with symbols and dice with numbers can't make one pool");
                return slip(
                    Code::BadValue,
                    &argument.at,
                    cause,
                    text!("read them apart, and add the results"),
                );
            }
            pools.push(id);
        }
        let ends: Vec<i64> = pools.iter().flat_map(|&pool| self.ends(pool)).collect();
        let size: i64 = pools.iter().map(|&pool| self.size(pool)).sum();
        // Joining a pool to itself doubles it with no dice thrown.
        self.spend(size as f64 / 100.0)?;
        Ok(Sort::Pool {
            id: self.pool(Op::Join, &pools, &ends, size)?,
            has_symbols: symbols == Some(true),
        })
    }

    fn repeat(&mut self, function: Function, arguments: &[Expr]) -> Made {
        let first = self.within(&arguments[0], Self::whole)?;
        let most = arguments.get(2).map_or(Ok(first), |most| self.within(most, Self::whole))?;
        let times = self.ends(most).map(|end| end.max(0));
        let roll = self.fresh(times[1], &|own| {
            own.within(&arguments[1], |own, sort| match own.amount(sort)? {
                (id, 1) => Ok(id),
                _ => own.refuse(
                    Code::BadValue,
                    text!("only whole numbers can be repeated"),
                    text!("round it, as in `floor(a * 1.5)`"),
                ),
            })
        })?;
        if function == Function::Tries {
            let fewest = times[0].min(self.ends(first)[0].clamp(0, 1));
            return self.push(Op::Tries, &[first, most, roll], &[fewest, times[1]]);
        }
        let [least, most] = self.ends(roll);
        self.push(
            Op::Repeat,
            &[first, roll],
            &times.map(|times| [times * least, times * most]).concat(),
        )
    }
}

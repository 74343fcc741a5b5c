//! Checks the functions that make and read pools.

use super::Comparison;
use super::graph::{Binary, Id, Op};
use super::sheet::{Checker, Made, Sort};
use super::tree::{Expr, Form, Function, Keep, Slip};
use crate::text::{self, Mistake, mistake, text};

/// A pool with no more faces than this can be counted face by face.
const FEW_FACES: i64 = 100;

/// Makes a number of a face.
type Weight<'w, 'a> = &'w dyn Fn(&mut Checker<'a>, Id) -> Made;

impl<'a> Checker<'a> {
    /// The nodes outside a body that it needs.
    fn captured(&self, root: Id, is_inside: &dyn Fn(Id) -> bool) -> Vec<Id> {
        let graph = &self.sheet.graph;
        let is_open = |id: Id| is_inside(id) || matches!(graph.nodes[id].op, Op::Each(_));
        let mut reached = graph.reach(&[root], &is_open);
        reached.retain(|&id| !is_open(id) && graph.constant(id).is_none());
        reached
    }

    pub(super) fn fresh(&mut self, times: i64, body: &dyn Fn(&mut Self) -> Made) -> Made {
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

    pub(super) fn keep(&mut self, pool: Id, keep: Keep, number: Id) -> Made {
        let (size, [fewest, most]) = (self.size(pool), self.ends(number));
        let size = if keep.drops { size - fewest.max(0) } else { size.min(most) };
        self.pool(Op::Keep(keep), &[pool, number], &self.ends(pool), size)
    }

    /// The weight of the die that `pool` stands for inside `count` or `reroll`, or else the
    /// total weight of its dice.
    pub(super) fn read(&mut self, pool: Sort, weight: Weight<'_, 'a>) -> Made {
        let Sort::Pool { id, .. } = pool else { unreachable!("it is given a pool") };
        let face = match &self.each {
            Some(Some((named, face))) if *named == pool => *face,
            Some(Some(_)) => {
                return self.refuse(mistake!(BadValue, "this is a second pool, and only one can stand for each of its dice", "name its total first, as in `t = d6 + 0; count(r >= t)`, or read it with `highest`"));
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
            let (node, thrown) = (self.node(arg), self.node(pool).dice.map_or(0, |dice| dice.0));
            node.input > Some(thrown) || self.sheet.graph.reach(&[arg], &|_| true).contains(&thrown)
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
            return self.refuse(mistake!(BadValue, "this is not a pool of dice", "give dice with nothing added or counted, or list numbers in braces, as in `{{d6 + 1, d8}}`"));
        };
        Ok((id, has_symbols))
    }

    fn numbered(&mut self, sort: Sort) -> Made {
        let (id, false) = self.any_pool(sort)? else {
            let symbol = self.sheet.symbols.first().map_or("SYMBOL", |symbol| &symbol.0);
            return self.refuse(mistake!(
                BadValue,
                "these dice have symbols, and no numbers",
                "read a symbol, as in `r.{symbol}`; `join(a, b)` makes one pool of two",
                symbol
            ));
        };
        Ok(id)
    }

    pub(super) fn symbol(&mut self, pool: &Expr, symbol: &str) -> Result<Sort, Slip> {
        let pool @ Sort::Pool { has_symbols: true, .. } = self.sort(pool)? else {
            return self.refuse(mistake!(
                UnknownName,
                "`.{symbol}` reads a symbol, and this is no pool of dice with symbols",
                "check the name, or give a die symbols under [dice]",
                symbol
            ));
        };
        let names: Vec<_> = self.sheet.symbols.iter().map(|symbol| &symbol.0).collect();
        let Some(at) = text::find(symbol, &names) else {
            return self.refuse(Mistake::unknown(text!("unknown symbol"), symbol, &names));
        };
        let mut table = self.sheet.symbols[at].1.clone();
        table.resize(self.sheet.graph.symbol_faces.len(), 0);
        let ends: Vec<i64> = table.iter().map(|&amount| amount.into()).collect();
        let total = self.read(pool, &|checker, face| {
            checker.push(Op::Table(table[..].into()), &[face], &ends)
        })?;
        Ok(Sort::Number(total, 1))
    }

    /// The pool that a condition names, its face, and whether that fits.
    fn die_by_die(&mut self, test: &Expr) -> Result<(Sort, Id, Id), Slip> {
        self.each = Some(None);
        let fits = self.within(test, Self::truth)?;
        let Some((pool, face)) = self.each.take().flatten() else {
            return Err(mistake!(
                BadValue,
                "this names no pool of dice",
                "write it as in `count(5d10 >= 8)`"
            )
            .under(&test.at));
        };
        if matches!(&test.form, Form::Dice(.., modifiers) | Form::Group(_, modifiers) if modifiers.deducted.is_some())
        {
            return Err(mistake!(
                BadValue,
                "this has counted its dice already",
                "leave out the function round it"
            )
            .under(&test.at));
        }
        Ok((pool, face, fits))
    }

    pub(super) fn pool_function(
        &mut self,
        function: Function,
        arguments: &[Expr],
    ) -> Result<Sort, Slip> {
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
            Op::Dice(recipe) if recipe.explosion.is_some_and(|(how, _)| !how.compounds) => {
                recipe.depth
            }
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
                return Err(mistake!(
                    BadValue,
                    "dice with symbols and dice with numbers can't make one pool",
                    "read them apart, and add the results"
                )
                .under(&argument.at));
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
        let roll = self.fresh(times[1], &|checker| {
            checker.within(&arguments[1], |checker, sort| match checker.amount(sort)? {
                (id, 1) => Ok(id),
                _ => checker.refuse(mistake!(
                    BadValue,
                    "only whole numbers can be repeated",
                    "round it, as in `floor(a * 1.5)`"
                )),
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

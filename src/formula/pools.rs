//! Checks the functions that make and read pools.

use super::Comparison;
use super::checker::{Made, TypeChecker, Typed};
use super::graph::{Binary, FormulaOp, Id, Marks};
use super::tree::{Checked, Expr, Form, Function, Keep};
use crate::text::{self, Mistake, mistake, text};

/// A pool with no more faces than this can be counted face by face.
const FEW_FACES: i64 = 100;
/// A die that adds throws to itself without end has a wider span than this.
const ENDLESS_FACES: u32 = 20;

/// Makes a number of a face.
type Weight<'w, 'a> = &'w dyn Fn(&mut TypeChecker<'a>, Id) -> Made;

impl<'a> TypeChecker<'a> {
    /// The nodes outside a body that it needs.
    fn captured(&self, root: Id, is_inside: &dyn Fn(Id) -> bool) -> Vec<Id> {
        let graph = &self.shared.graph;
        let is_open = |id: Id| is_inside(id) || matches!(graph.nodes[id].op, FormulaOp::Each(_));
        let mut reached = graph.reach(&[root], &is_open);
        reached.retain(|&id| !is_open(id) && graph.constant(id).is_none());
        reached
    }

    pub(super) fn fresh(&mut self, times: i64, body: &dyn Fn(&mut Self) -> Made) -> Made {
        let (first, outer) = (self.shared.graph.nodes.len(), self.times);
        self.times *= times.max(1) as f64;
        let was_repeated = std::mem::replace(&mut self.is_repeated, true);
        self.shared.bodies.push((first, times.max(1) as f64));
        let root = body(self)?;
        self.shared.bodies.pop();
        self.is_repeated = was_repeated;
        self.spend(1.0)?;
        self.times = outer;
        let captured = self.captured_since(root, first);
        self.push(FormulaOp::Fresh { root, first }, &captured, &self.ends(root))
    }

    /// For a body whose own dice are those from `first` on.
    pub(super) fn captured_since(&self, root: Id, first: Id) -> Vec<Id> {
        self.captured(root, &|id| self.node(id).dice.is_some_and(|dice| dice.1 >= first))
    }

    fn each(&mut self, root: Id, face: Id) -> Made {
        let captured = self.captured(root, &|id| self.node(id).face == Some(face));
        self.push(FormulaOp::Each(root), &captured, &self.ends(root))
    }

    pub(super) fn keep(&mut self, pool: Id, keep: Keep, number: Id) -> Made {
        let (size, [fewest, most]) = (self.size(pool), self.ends(number));
        let size = if keep.drops { size - fewest.max(0) } else { size.min(most) };
        self.pool(FormulaOp::Keep(keep), &[pool, number], &self.ends(pool), size)
    }

    /// The weight of the die that `pool` stands for inside `count` or `reroll`, or else the
    /// total weight of its dice. A `count` comes with the first node that was made for it.
    pub(super) fn read(&mut self, pool: Typed, count: Option<Id>, weight: Weight<'_, 'a>) -> Made {
        let Typed::Pool { id, .. } = pool else { unreachable!("it is given a pool") };
        let face = match &self.each {
            Some(Some((named, face))) if *named == pool => *face,
            Some(Some(_)) => {
                return self.refuse(mistake!(BadValue, "this is a second pool, and only one can stand for each of its dice", "name its total first, as in `t = d6 + 0; count(r >= t)`, or read it with `highest`"));
            }
            _ => {
                let (face, span) =
                    (self.push(FormulaOp::Face, &[], &self.ends(id))?, self.node(id).span);
                if span.width() > ENDLESS_FACES && self.shared.graph.is_endless(&[id]) {
                    self.shared.graph.nodes[face].bits = u32::MAX;
                }
                face
            }
        };
        let root = weight(self, face)?;
        match &mut self.each {
            Some(each) => *each = Some((pool, face)),
            None => return self.total(id, root, face, count),
        }
        Ok(root)
    }

    fn total(&mut self, pool: Id, root: Id, face: Id, count: Option<Id>) -> Made {
        let (each, [least, most]) = (self.each(root, face)?, self.ends(pool));
        if self.node(pool).op == FormulaOp::Join {
            let (parts, zero) = (self.node(pool).args.clone(), self.constant(0)?);
            return parts.into_iter().try_fold(zero, |sum, part| {
                let part = self.total(part, root, face, count)?;
                self.binary(Binary::Add, part, sum)
            });
        }
        // What is known only once the pool has been thrown can't be a part of that throw.
        let is_later = |&arg: &Id| {
            let (node, thrown) = (self.node(arg), self.node(pool).dice.map_or(0, |dice| dice.0));
            node.input > Some(thrown)
                || self.shared.graph.reach(&[arg], &|_| true).contains(&thrown)
        };
        if most - least >= FEW_FACES || !self.node(each).args.iter().any(is_later) {
            let (id, text) = (self.reading(pool, each)?, self.text[self.at.clone()].to_owned());
            let has_line = |first| pool >= first && !self.node(pool).text.is_empty();
            if let Some(has_line) = count.map(has_line) {
                let node = &mut self.shared.graph.nodes[id];
                (node.marks, node.text) =
                    (if has_line { Marks::InPlace } else { Marks::Apart }, text);
            }
            return Ok(id);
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
        let (nodes, is_sum) = (&self.shared.graph.nodes, |each: Id| match self.node(each).op {
            FormulaOp::Each(root) => self.node(root).op == FormulaOp::Face,
            _ => false,
        });
        let is_same = |id: &Id| {
            nodes[*id].op == FormulaOp::Total
                && nodes[*id].args[0] == pool
                && is_sum(nodes[*id].args[1])
        };
        if let Some(known) = (pool..nodes.len()).find(is_same).filter(|_| is_sum(each)) {
            return self.apart_from_earlier_dice(known);
        }
        let (sizes, [least, most]) = ([self.fewest(pool), self.size(pool)], self.ends(each));
        self.push(
            FormulaOp::Total,
            &[pool, each],
            &sizes.map(|size| [size * least, size * most]).concat(),
        )
    }

    /// The fewest dice that a pool holds.
    fn fewest(&self, pool: Id) -> i64 {
        let args = &self.node(pool).args;
        let fewest = match self.node(pool).op {
            FormulaOp::Dice(_) | FormulaOp::Several | FormulaOp::Draw => self.ends(args[0])[0],
            FormulaOp::LastPool => self.fewest(args[1]),
            FormulaOp::Group => args.len() as i64,
            FormulaOp::Keep(Keep { drops: true, .. }) => {
                self.fewest(args[0]) - self.ends(args[1])[1].max(0)
            }
            FormulaOp::Keep(_) => self.fewest(args[0]).min(self.ends(args[1])[0]),
            FormulaOp::Reroll => self.fewest(args[0]),
            _ => 0,
        };
        fewest.max(0)
    }

    fn with_face(&mut self, id: Id, face: Id) -> Made {
        let node = self.node(id).clone();
        if node.face.is_none() || node.op == FormulaOp::Face {
            return Ok(if node.face.is_none() { id } else { face });
        }
        let args = node.args.iter().map(|&arg| self.with_face(arg, face));
        match (&node.op, &args.collect::<Result<Vec<_>, _>>()?[..]) {
            (FormulaOp::Binary(op), &[a, b]) => self.binary(*op, a, b),
            (_, &[test, yes, no]) => self.select(test, yes, no),
            (table, args) => self.constant(table.apply(|_| self.node(args[0]).span.least)),
        }
    }

    pub(super) fn as_number(&mut self, pool: Typed) -> Made {
        self.numbered(pool.clone())?;
        self.read(pool, None, &|_, face| Ok(face))
    }

    fn any_pool(&mut self, typed: Typed) -> Checked<(Id, bool)> {
        let Typed::Pool { id, has_symbols } = typed else {
            return self.refuse(mistake!(BadValue, "this is not a pool of dice", "give dice with nothing added or counted, or list numbers in braces, as in `{{d6 + 1, d8}}`"));
        };
        Ok((id, has_symbols))
    }

    fn numbered(&mut self, typed: Typed) -> Made {
        let (id, false) = self.any_pool(typed)? else {
            let symbol = self.shared.symbols.first().map_or("SYMBOL", |symbol| &symbol.0);
            return self.refuse(mistake!(
                BadValue,
                "these dice have symbols, and no numbers",
                "read a symbol, as in `r.{symbol}`; `join(a, b)` makes one pool of two",
                symbol
            ));
        };
        Ok(id)
    }

    pub(super) fn symbol(&mut self, pool: &Expr, symbol: &str) -> Checked<Typed> {
        let pool @ Typed::Pool { has_symbols: true, .. } = self.typed(pool)? else {
            return self.refuse(mistake!(
                UnknownName,
                "`.{symbol}` reads a symbol, and this is no pool of dice with symbols",
                "check the name, or give symbols to a die under [dice] or to cards under [decks]",
                symbol
            ));
        };
        let names: Vec<_> = self.shared.symbols.iter().map(|symbol| &symbol.0).collect();
        let Some(at) = text::find(symbol, &names) else {
            return self.refuse(Mistake::unknown(text!("unknown symbol"), symbol, &names));
        };
        let mut table = self.shared.symbols[at].1.clone();
        table.resize(self.shared.graph.symbol_faces.len(), 0);
        let ends: Vec<i64> = table.iter().map(|&amount| amount.into()).collect();
        let total = self.read(pool, None, &|checker, face| {
            checker.push(FormulaOp::Table(table[..].into()), &[face], &ends)
        })?;
        Ok(Typed::Number(total, 1))
    }

    /// The pool that a condition names, its face, and whether that fits.
    fn die_by_die(&mut self, test: &Expr) -> Checked<(Typed, Id, Id)> {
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
    ) -> Checked<Typed> {
        let made = match function {
            Function::Count | Function::Reroll => {
                let first = self.shared.graph.nodes.len();
                let (pool, face, fits) = self.die_by_die(&arguments[0])?;
                let (id, has_symbols) = self.any_pool(pool)?;
                if function == Function::Reroll {
                    return Ok(Typed::Pool { id: self.reroll(id, face, fits)?, has_symbols });
                }
                self.total(id, fits, face, Some(first))?
            }
            Function::Chance => return self.chance(&arguments[0]),
            Function::Until => return self.until(&arguments[0]),
            Function::While => self.throw_while(&arguments[0])?,
            Function::Pool => return self.several(&arguments[0], &arguments[1]),
            Function::Join => return self.join(arguments),
            Function::Repeat | Function::Tries => self.repeat(function, arguments)?,
            _ => {
                let a = self.within(&arguments[0], Self::numbered)?;
                let size = self.size(a);
                let some = self.fewest(a).min(1);
                match function {
                    Function::Sets => self.push(FormulaOp::Sets, &[a], &[0, size / 2])?,
                    Function::LargestSet => {
                        self.push(FormulaOp::LargestSet, &[a], &[some, size])?
                    }
                    Function::LongestRun => {
                        self.push(FormulaOp::LongestRun, &[a], &[some, size])?
                    }
                    Function::Beats | Function::Cancel => {
                        let b = self.within(&arguments[1], Self::numbered)?;
                        if function == Function::Cancel {
                            let id = self.pool(FormulaOp::Cancel, &[a, b], &self.ends(a), size)?;
                            return Ok(Typed::Pool { id, has_symbols: false });
                        }
                        self.push(FormulaOp::Beats, &[a, b], &[0, size.min(self.size(b))])?
                    }
                    _ => {
                        let number = match arguments.get(1) {
                            Some(number) => self.within(number, Self::whole)?,
                            None => self.constant(1)?,
                        };
                        let highest = !matches!(function, Function::Lowest | Function::KeepLowest);
                        let mut id = self.keep(a, Keep { drops: false, highest }, number)?;
                        if matches!(function, Function::Keep | Function::KeepLowest) {
                            return Ok(Typed::Pool { id, has_symbols: false });
                        }
                        self.shared.graph.nodes[id].text.clear();
                        if function == Function::Nth {
                            let above = self.by(Binary::Sub, number, 1)?;
                            id = self.keep(id, Keep { drops: true, highest }, above)?;
                            let node = &mut self.shared.graph.nodes[id];
                            node.size = node.size.min(1);
                        }
                        self.as_number(Typed::Pool { id, has_symbols: false })?
                    }
                }
            }
        };
        Ok(Typed::Number(made, 1))
    }

    fn reroll(&mut self, pool: Id, face: Id, fits: Id) -> Made {
        let (each, graph) = (self.each(fits, face)?, &self.shared.graph);
        let depth = |&id: &Id| match &graph.nodes[id].op {
            FormulaOp::Dice(recipe) if recipe.explosion.is_some_and(|(how, _)| !how.compounds) => {
                recipe.depth
            }
            _ => 0,
        };
        let chain =
            graph.reach(&[pool], &|id| graph.nodes[id].op.is_pool()).iter().map(depth).max();
        self.spend(self.fewest(pool) as f64)?;
        self.redraw(pool)?;
        self.pool(
            FormulaOp::Reroll,
            &[pool, each],
            &self.ends(pool),
            self.size(pool) * (1 + i64::from(chain.unwrap_or(0))),
        )
    }

    fn join(&mut self, arguments: &[Expr]) -> Checked<Typed> {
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
        Ok(Typed::Pool {
            id: self.pool(FormulaOp::Join, &pools, &ends, size)?,
            has_symbols: symbols == Some(true),
        })
    }

    pub(super) fn repeatable(&mut self, typed: Typed) -> Made {
        match self.amount(typed)? {
            (id, 1) => Ok(id),
            _ => self.refuse(mistake!(
                BadValue,
                "only whole numbers can be repeated",
                "round it, as in `floor(a * 1.5)`"
            )),
        }
    }

    fn several(&mut self, count: &Expr, member: &Expr) -> Checked<Typed> {
        let count = self.within(count, Self::whole)?;
        let most = self.ends(count)[1];
        let member = self.fresh(most, &|checker| checker.within(member, Self::repeatable))?;
        let id = self.pool(FormulaOp::Several, &[count, member], &self.ends(member), most)?;
        Ok(Typed::Pool { id, has_symbols: false })
    }

    fn repeat(&mut self, function: Function, arguments: &[Expr]) -> Made {
        let first = self.within(&arguments[0], Self::whole)?;
        let most = arguments.get(2).map_or(Ok(first), |most| self.within(most, Self::whole))?;
        let times = self.ends(most).map(|end| end.max(0));
        let roll =
            self.fresh(times[1], &|checker| checker.within(&arguments[1], Self::repeatable))?;
        if function == Function::Tries {
            let fewest = times[0].min(self.ends(first)[0].clamp(0, 1));
            return self.push(FormulaOp::Tries, &[first, most, roll], &[fewest, times[1]]);
        }
        let [least, most] = self.ends(roll);
        self.push(
            FormulaOp::Repeat,
            &[first, roll],
            &times.map(|times| [times * least, times * most]).concat(),
        )
    }
}

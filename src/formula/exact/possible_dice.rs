//! The values that a reading of dice can have: see [`super::possible`].

use itertools::Itertools;

use super::possible::{FEW, Possible};
use super::sets::{ENDLESS, Modulus, NumberSet, WHOLE};
use crate::formula::graph::{Die, FormulaOp, Id};
use crate::formula::tree::Keep;
use crate::order::Order;

/// All that is followed of a pool.
#[derive(Default)]
struct PoolOutline {
    faces: NumberSet,
    size: NumberSet,
    /// Dice that it is sure to have: their lowest face, their highest, and how many they are.
    sure: Vec<([i64; 2], i64)>,
}

/// The faces of one die of a term, before `min` and `max`. Each pair goes on, and stops.
struct DieChain {
    first: [NumberSet; 2],
    added: [NumberSet; 2],
    cap: i64,
    limits: [i64; 2],
    compounds: bool,
}

impl DieChain {
    fn new(die: Die) -> Self {
        let how = die.recipe.explosion.map(|explosion| explosion.0).unwrap_or_default();
        let parted = |is_first: bool, less: i32| {
            [true, false].map(|goes| {
                let is_gone = |face| is_first && die.recipe.rerolls_again && die.is_rerolled(face);
                let fits =
                    |&face: &i32| (die.cap() > 0 && die.explodes(face)) == goes && !is_gone(face);
                let runs = die.faces().filter(fits).map(|face| [i64::from(face - less); 2]);
                let joined = |a: [i64; 2], b: [i64; 2]| match b[0] == a[1] + 1 {
                    true => Ok([a[0], b[1]]),
                    false => Err((a, b)),
                };
                NumberSet::new(runs.coalesce(joined))
            })
        };
        let endless = |end: i32| match end.abs() {
            crate::formula::limits::NONE => ENDLESS * i64::from(end.signum()),
            _ => end.into(),
        };
        Self {
            first: parted(true, 0),
            added: parted(false, how.penetrates.into()),
            cap: endless(die.cap()),
            limits: [die.numbers[2], die.numbers[3]].map(endless),
            compounds: how.compounds,
        }
    }

    fn limited(&self, faces: &NumberSet) -> NumberSet {
        let [least, most] = self.limits;
        NumberSet::new(faces.0.iter().map(|run| run.map(|face| face.max(least).min(most))))
    }

    /// The sums of the `weights` of its faces, over all its throws.
    fn total(&self, weights: &mut dyn FnMut(&NumberSet) -> NumberSet, by: Modulus) -> NumberSet {
        let [first_goes, first_stops] = self.first.each_ref().map(&mut *weights);
        if first_goes.0.is_empty() {
            return first_stops;
        }
        let [goes, stops] = self.added.each_ref().map(weights);
        let longest = if self.cap == ENDLESS { ENDLESS } else { self.cap - 1 };
        let mut added = by.sum(&by.sums(&goes, &NumberSet::between(0, longest)), &stops);
        if self.cap < ENDLESS {
            added = added.or(&by.sums(&goes, &NumberSet::of(self.cap)));
        }
        first_stops.or(&by.sum(&first_goes, &added))
    }

    /// What its one die shows, if it compounds.
    fn compounded(&self, by: Modulus) -> NumberSet {
        match self.limits == [-ENDLESS, ENDLESS] {
            true => self.total(&mut |faces| by.fit(faces.clone()), by),
            false => by.fit(self.limited(&self.total(&mut NumberSet::clone, WHOLE))),
        }
    }
}

impl Possible<'_> {
    /// For a number that is no arithmetic.
    pub(super) fn reading(&mut self, id: Id, by: Modulus) -> NumberSet {
        let (node, args) = (&self.graph.nodes[id], &self.graph.nodes[id].args);
        let span = NumberSet::between(node.span.least.into(), node.span.most.into());
        match node.op {
            FormulaOp::Total => self.total(args[0], args[1], by),
            FormulaOp::Fresh { root, .. } if by == WHOLE => self.in_all_cases(root, None),
            FormulaOp::Fresh { root, .. } => self.number(root, by),
            FormulaOp::Last => self.last(args[0], args[1], by),
            FormulaOp::Repeat => {
                self.is_loose |= self.reads_dice(args[1]);
                by.sums(&self.number(args[1], by), &self.number(args[0], WHOLE))
            }
            FormulaOp::While { .. } => {
                self.is_loose |= self.reads_dice(args[0]);
                let both = self.number(args[0], WHOLE);
                let [stops, goes] = [0, 1].map(|odd| {
                    NumberSet::new(
                        both.0
                            .iter()
                            .map(|[first, last]| [(first + 1 - odd) >> 1, (last - odd) >> 1]),
                    )
                });
                by.sum(&by.sums(&goes, &NumberSet::between(0, ENDLESS)), &by.fit(stops))
            }
            FormulaOp::Sets | FormulaOp::LargestSet | FormulaOp::LongestRun | FormulaOp::Beats => {
                self.is_loose = true;
                let PoolOutline { faces, size, .. } = self.outline(args[0]);
                let ([fewest, most], kinds) = (size.ends().unwrap_or([0; 2]), faces.count().max(1));
                match node.op {
                    FormulaOp::Sets => {
                        NumberSet::between((fewest > kinds).into(), kinds.min(most / 2))
                    }
                    FormulaOp::LargestSet => NumberSet::between((fewest + kinds - 1) / kinds, most),
                    FormulaOp::LongestRun => NumberSet::between(fewest.min(1), kinds.min(most)),
                    _ => NumberSet::between(
                        0,
                        most.min(self.outline(args[1]).size.ends().map_or(0, |it| it[1])),
                    ),
                }
            }
            FormulaOp::Tries => {
                self.is_loose = true;
                NumberSet::between(
                    node.span.least.into(),
                    self.number(args[1], WHOLE).ends().map_or(0, |it| it[1].max(0)),
                )
            }
            _ => span,
        }
    }

    /// A body that is the same in each of its throws, in part.
    fn reads_dice(&self, body: Id) -> bool {
        self.graph.nodes[body].args.iter().any(|&arg| self.graph.nodes[arg].dice.is_some())
    }

    fn last(&mut self, until: Id, value: Id, by: Modulus) -> NumberSet {
        let held = by.fit(self.in_all_cases(value, Some(self.graph.nodes[until].args[0])));
        held.and(&self.number(value, by))
    }

    fn is_sum(&self, each: Id) -> bool {
        matches!(self.graph.nodes[each].op, FormulaOp::Each(root) if self.graph.nodes[root].op == FormulaOp::Face)
    }

    /// What `each` makes of these faces.
    fn weights(&mut self, each: Id, faces: &NumberSet, by: Modulus) -> NumberSet {
        let FormulaOp::Each(root) = self.graph.nodes[each].op else { unreachable!("it is a body") };
        let Some(face) = self.graph.nodes[root].face.filter(|_| !self.is_sum(each)) else {
            return if self.is_sum(each) { by.fit(faces.clone()) } else { self.number(root, by) };
        };
        self.is_loose |= self.reads_dice(each);
        let mut weights = Vec::new();
        for run in faces.picked_apart(FEW).0 {
            self.assuming(face, NumberSet(vec![run]), &mut |this| {
                weights.extend(this.number(root, by).0)
            });
        }
        by.fit(NumberSet::new(weights))
    }

    /// None if any of its numbers but its count varies.
    fn chain(&mut self, term: Id) -> Option<DieChain> {
        let node = &self.graph.nodes[term];
        let FormulaOp::Dice(recipe) = &node.op else { return None };
        let numbers =
            node.args[1..].iter().map(|&arg| Some(self.number(arg, WHOLE).single()? as i32));
        let numbers: Vec<i32> = [Some(0)].into_iter().chain(numbers).collect::<Option<_>>()?;
        Some(DieChain::new(Die { recipe, numbers: &numbers }))
    }

    fn total(&mut self, pool: Id, each: Id, by: Modulus) -> NumberSet {
        let (graph, args) = (self.graph, &self.graph.nodes[pool].args);
        if let Some(chain) = self.chain(pool) {
            let one = match (chain.compounds, self.is_sum(each)) {
                (true, true) => chain.compounded(by),
                (true, false) => self.weights(each, &chain.compounded(WHOLE), by),
                _ => chain.total(&mut |faces| self.weights(each, &chain.limited(faces), by), by),
            };
            return by.sums(&one, &self.number(args[0], WHOLE));
        }
        let PoolOutline { faces, size, .. } = self.outline(pool);
        let totals = by.sums(&self.weights(each, &faces, by), &size);
        totals.and(&match graph.nodes[pool].op {
            FormulaOp::Group => args.iter().fold(NumberSet::of(0), |sum, &member| {
                let faces = self.number(member, WHOLE);
                by.sum(&sum, &self.weights(each, &faces, by))
            }),
            FormulaOp::Draw => by.fit(self.drawn(args[1], each, &size)),
            FormulaOp::LastPool => {
                // Its condition may have read the same.
                let twin = (args[1]..args[0]).find(|&id| {
                    match (&graph.nodes[id].op, &graph.nodes[id].args[..]) {
                        (FormulaOp::Total, &[read, other]) => {
                            read == args[1] && graph.are_alike(each, other)
                        }
                        _ => false,
                    }
                });
                match twin {
                    Some(twin) => self.last(args[0], twin, by),
                    None => self.total(args[1], each, by),
                }
            }
            _ => return totals,
        })
    }

    /// From the total of the lightest cards to that of the heaviest.
    fn drawn(&mut self, deck: Id, each: Id, size: &NumberSet) -> NumberSet {
        let weighed = self.graph.cards(deck).kinds.iter().map(|&(face, count)| {
            let weights = self.weights(each, &NumberSet::of(face.into()), WHOLE);
            (weights.ends().unwrap_or([0; 2]), i64::from(count))
        });
        let (weighed, [fewest, most]) = (weighed.collect_vec(), size.ends().unwrap_or([0; 2]));
        let least = |mut cards: Vec<(i64, i64)>| {
            cards.order_by_key(|card| card.0);
            let (mut taken, mut total) = (0, 0_i64);
            for (weight, count) in cards {
                let more = count.min(if weight < 0 { most } else { fewest } - taken).max(0);
                (taken, total) = (taken + more, total.saturating_add(weight.saturating_mul(more)));
            }
            total.max(-ENDLESS)
        };
        let lightest = least(weighed.iter().map(|(ends, count)| (ends[0], *count)).collect());
        NumberSet::between(
            lightest,
            -least(weighed.iter().map(|(ends, count)| (-ends[1], *count)).collect()),
        )
    }

    fn outline(&mut self, pool: Id) -> PoolOutline {
        let (graph, node) = (self.graph, &self.graph.nodes[pool]);
        let (args, none) = (&node.args, NumberSet::of(0));
        let at_least = |a: [i64; 2], b: [i64; 2]| [a[0].max(b[0]), a[1].max(b[1])];
        let fewest = |size: &NumberSet| size.ends().map_or(0, |[fewest, _]| fewest);
        let alike = |faces: NumberSet, size: NumberSet| {
            let sure = faces.ends().map(|ends| (ends, fewest(&size))).into_iter().collect();
            PoolOutline { faces, size, sure }
        };
        let joined = |parts: Vec<PoolOutline>| {
            parts.into_iter().fold(alike(NumberSet::default(), none.clone()), |all, part| {
                PoolOutline {
                    faces: all.faces.or(&part.faces),
                    size: WHOLE.sum(&all.size, &part.size),
                    sure: [all.sure, part.sure].concat(),
                }
            })
        };
        let count = |this: &mut Self| this.number(args[0], WHOLE).paired(&none, &at_least);
        // Only dice that are all alike can show any faces together.
        self.is_loose |=
            !matches!(node.op, FormulaOp::Dice(_) | FormulaOp::Several | FormulaOp::Keep(_));
        match &node.op {
            FormulaOp::Dice(recipe) => {
                let (count, chain) = (count(self), self.chain(pool));
                let (explodes, compounds) =
                    recipe.explosion.map_or((false, false), |it| (true, it.0.compounds));
                let Some(chain) = chain else {
                    self.is_loose = true;
                    let [least, most] = [node.span.least, node.span.most].map(i64::from);
                    let is_open = compounds || graph.drops_ways(&args[1..]);
                    let faces = match is_open {
                        true => {
                            NumberSet::between(if least < 0 { -ENDLESS } else { least }, ENDLESS)
                        }
                        false => NumberSet::between(least, most),
                    };
                    let added =
                        NumberSet::between(0, if explodes && !compounds { ENDLESS } else { 0 });
                    return alike(faces, WHOLE.sum(&count, &added));
                };
                if compounds || chain.first[0].0.is_empty() {
                    return alike(chain.compounded(WHOLE), count);
                }
                self.is_loose = true;
                let stops = chain.limited(&chain.first[1].or(&chain.added[1]));
                let faces = stops.or(&chain.limited(&chain.first[0].or(&chain.added[0])));
                let one =
                    chain.total(&mut |faces| NumberSet::between(1, faces.count().min(1)), WHOLE);
                let last = if chain.cap == ENDLESS { stops } else { faces.clone() };
                PoolOutline { faces, size: WHOLE.sums(&one, &count), ..alike(last, count) }
            }
            FormulaOp::Several => {
                self.is_loose |= self.reads_dice(args[1]);
                alike(self.number(args[1], WHOLE), count(self))
            }
            FormulaOp::Draw => {
                let faces = graph.cards(args[1]).kinds.iter().map(|kind| [kind.0.into(); 2]);
                alike(NumberSet::new(faces), count(self))
            }
            FormulaOp::Group => joined(
                args.iter().map(|&it| alike(self.number(it, WHOLE), NumberSet::of(1))).collect(),
            ),
            FormulaOp::Join => joined(args.iter().map(|&part| self.outline(part)).collect()),
            FormulaOp::LastPool => self.outline(args[1]),
            &FormulaOp::Keep(Keep { drops, highest }) => {
                let PoolOutline { mut faces, size, mut sure } = self.outline(args[0]);
                let number = self.number(args[1], WHOLE).paired(&none, &at_least);
                if drops {
                    let left = size.paired(&number, &|size, gone| {
                        at_least([size[0] - gone[1], size[1] - gone[0]], [0; 2])
                    });
                    return alike(faces, left);
                }
                // It keeps no die that is worse than so many of those that are sure.
                let mut wanted = number.ends().map_or(0, |[_, most]| most);
                sure.order_by_key(|&([least, most], _)| if highest { -least } else { most });
                if let Some(([least, most], _)) = sure.into_iter().find(|(_, dice)| {
                    wanted -= dice;
                    wanted <= 0 && *dice > 0
                }) {
                    let [least, most] = if highest { [least, ENDLESS] } else { [-ENDLESS, most] };
                    faces = faces.and(&NumberSet::between(least, most));
                }
                alike(faces, size.paired(&number, &|a, b| [a[0].min(b[0]), a[1].min(b[1])]))
            }
            FormulaOp::Cancel => {
                let PoolOutline { faces, size, .. } = self.outline(args[0]);
                alike(faces, NumberSet::between(0, size.ends().map_or(0, |[_, most]| most)))
            }
            _ => {
                // A die is thrown again as its own term throws it, whatever was kept since.
                let mut terms = graph.reach(&[args[0]], &|id| graph.nodes[id].op.is_pool());
                terms.retain(|&id| {
                    use FormulaOp::{Dice, Draw, Group, Several};
                    matches!(graph.nodes[id].op, Dice(_) | Draw | Group | Several)
                });
                let adds_dice = |&id: &Id| match &graph.nodes[id].op {
                    FormulaOp::Dice(recipe) => {
                        recipe.explosion.is_some_and(|(how, _)| !how.compounds)
                    }
                    _ => false,
                };
                let added =
                    NumberSet::between(0, if terms.iter().any(adds_dice) { ENDLESS } else { 0 });
                let faces =
                    joined(terms.into_iter().map(|term| self.outline(term)).collect()).faces;
                alike(faces, WHOLE.sum(&self.outline(args[0]).size, &added))
            }
        }
    }
}

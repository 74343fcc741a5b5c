//! Describes pools as so many dice from each of a few sources, whose dice are all alike.
//!
//! Explosions and rerolls only make those numbers random: `3d6!` is three dice that show 1 to 5,
//! and some number that show 6.

use rustc_hash::FxHashMap;

use super::series::{NumberOdds, binomial, negative_binomial};
use super::{MOST_ROWS, NEGLIGIBLE, NodeValues, ROW, Rows, Solver, Stop};
use crate::formula::graph::{Die, FormulaOp, Id};

pub struct DiceSource {
    pub faces: NumberOdds,
    /// What a reroll of one of its dice throws.
    origin: Id,
    /// If its dice are cards, which are not alike, the deck that they come from.
    pub deck: Option<Id>,
}

pub struct Mixture {
    pub sources: Vec<DiceSource>,
    /// The dice from each source.
    pub counts: Rows,
    /// The sources of each pool that is all of its sources' dice.
    pub pools: FxHashMap<Id, Vec<usize>>,
}

/// For a row of counts, the odds of one more count.
type Count<'a> = &'a dyn Fn(&NodeValues) -> Vec<(i32, f64)>;

fn normalised(faces: NumberOdds) -> NumberOdds {
    NumberOdds(faces.scaled(1.0 / faces.weight()).collect())
}

/// The faces that fit, and the others.
fn parted(faces: &NumberOdds, fits: &dyn Fn(i32) -> bool) -> [NumberOdds; 2] {
    let (fitting, others) = faces.0.iter().partition(|face| fits(face.0 as i32));
    [NumberOdds(fitting), NumberOdds(others)]
}

impl Solver<'_> {
    /// With `count`, each dice term has that many dice.
    pub(super) fn mixture(&mut self, pools: &[Id], count: Option<i32>) -> Result<Mixture, Stop> {
        let (sources, counts) = (Vec::new(), vec![(NodeValues::new(), 1.0)]);
        let mut all = Mixture { sources, counts, pools: FxHashMap::default() };
        for &pool in pools {
            let (node, mut sources) = (&self.graph.nodes[pool], Vec::new());
            match node.op {
                FormulaOp::Dice(_) => {
                    let count = count.unwrap_or(self.values[node.args[0]].max(0));
                    sources = self.throw(&mut all, pool, &|_| count)?;
                }
                FormulaOp::Several => {
                    let count = count.unwrap_or(self.values[node.args[0]].max(0));
                    sources = self.throw(&mut all, node.args[1], &|_| count)?;
                }
                FormulaOp::Draw => {
                    let (count, deck) = (self.values[node.args[0]].max(0), node.args[1]);
                    let kinds = self.graph.cards(deck).kinds.iter();
                    let faces =
                        NumberOdds::new(kinds.map(|&(face, count)| (face.into(), count.into())));
                    sources.push(self.add(&mut all, faces, pool, &|_| vec![(count, 1.0)])?);
                    all.sources[sources[0]].deck = Some(deck);
                }
                FormulaOp::LastPool if all.pools.contains_key(&node.args[1]) => {
                    sources.extend(&all.pools[&node.args[1]]);
                }
                FormulaOp::Group => {
                    for &member in &node.args {
                        sources.extend(self.throw(&mut all, member, &|_| 1)?);
                    }
                }
                FormulaOp::Join if node.args.iter().all(|part| all.pools.contains_key(part)) => {
                    sources.extend(node.args.iter().flat_map(|part| &all.pools[part]));
                }
                FormulaOp::Reroll => sources = self.reroll(&mut all, node.args[0], node.args[1])?,
                _ => continue,
            }
            all.pools.insert(pool, sources);
        }
        Ok(all)
    }

    fn reroll(&mut self, all: &mut Mixture, pool: Id, each: Id) -> Result<Vec<usize>, Stop> {
        let kept = all.pools.get(&pool).ok_or(Stop::Tangled)?.clone();
        let mut sources = kept.clone();
        for (at, &source) in kept.iter().enumerate() {
            if kept[..at].contains(&source) || all.sources[source].deck.is_some() {
                return Err(Stop::Tangled);
            }
            self.meter.spend(ROW * all.sources[source].faces.0.len())?;
            let fits = |face| self.graph.of_face(each, face, &self.values) != 0;
            let fitting = self.split(all, source, parted(&all.sources[source].faces, &fits))?;
            sources.extend(self.throw(all, all.sources[source].origin, &|row| row[fitting])?);
        }
        Ok(sources)
    }

    fn add(
        &mut self,
        all: &mut Mixture,
        faces: NumberOdds,
        origin: Id,
        count: Count,
    ) -> Result<usize, Stop> {
        let mut counts = Vec::new();
        for (row, weight) in &all.counts {
            let odds = count(row);
            self.meter.spend_on(odds.len(), 4 * (ROW + row.len()))?;
            let longer =
                |(count, p): (i32, f64)| (row.iter().copied().chain([count]).collect(), weight * p);
            counts.extend(odds.into_iter().map(longer).filter(|count| count.1 >= NEGLIGIBLE));
            if counts.len() > MOST_ROWS {
                return Err(Stop::TooLarge);
            }
        }
        all.counts = counts;
        all.sources.push(DiceSource { faces: normalised(faces), origin, deck: None });
        Ok(all.sources.len() - 1)
    }

    /// Moves the dice of a source that show the first faces to a new source.
    fn split(
        &mut self,
        all: &mut Mixture,
        source: usize,
        [fitting, others]: [NumberOdds; 2],
    ) -> Result<usize, Stop> {
        let (fits, misses) = (fitting.weight(), others.weight());
        let origin = all.sources[source].origin;
        let new = self.add(all, fitting, origin, &|row| binomial(row[source], fits, misses))?;
        all.sources[source].faces = normalised(others);
        all.counts.iter_mut().for_each(|(row, _)| row[source] -= row[new]);
        for sources in all.pools.values_mut() {
            sources.extend(vec![new; sources.iter().filter(|&&member| member == source).count()]);
        }
        Ok(new)
    }

    /// The dice that those of the source `exploded` bring. A chain either stops, or has `cap` dice
    /// that would all explode.
    fn add_capped(
        &mut self,
        all: &mut Mixture,
        exploded: usize,
        [explodes, stops]: [NumberOdds; 2],
        cap: i32,
    ) -> Result<(), Stop> {
        let (origin, again) = (all.sources[exploded].origin, explodes.weight());
        let shorter = (0..cap)
            .map(|length| (length.into(), libm::pow(again, length.into()) * stops.weight()));
        let shorter = NumberOdds::new(shorter);
        let (ends, runs_out) = (shorter.weight(), libm::pow(again, cap.into()));
        let stopped =
            self.add(all, stops, origin, &|row| binomial(row[exploded], ends, runs_out))?;
        let (shorter, mut lengths) = (normalised(shorter), vec![NumberOdds::of(0)]);
        for chains in 0..all.counts.iter().map(|(row, _)| row[stopped]).max().unwrap_or(0) {
            lengths.push(lengths[chains as usize].plus(&shorter, &mut self.meter)?);
        }
        let count = |row: &NodeValues| {
            let (full, lengths) =
                ((row[exploded] - row[stopped]) * cap, &lengths[row[stopped] as usize]);
            lengths.0.iter().map(|&(length, p)| (full + length as i32, p)).collect()
        };
        self.add(all, explodes, origin, &count).map(drop)
    }

    /// Adds `count` dice of a term, or members of a group, and gives their sources.
    fn throw(
        &mut self,
        all: &mut Mixture,
        origin: Id,
        count: &dyn Fn(&NodeValues) -> i32,
    ) -> Result<Vec<usize>, Stop> {
        let (node, start, exactly) =
            (&self.graph.nodes[origin], all.sources.len(), |row: &NodeValues| {
                vec![(count(row), 1.0)]
            });
        let FormulaOp::Dice(recipe) = &node.op else {
            let faces = self.body(origin)?;
            return Ok(vec![self.add(all, faces, origin, &exactly)?]);
        };
        let numbers: Vec<i32> = node.args.iter().map(|&arg| self.values[arg]).collect();
        let die = Die { recipe, numbers: &numbers };
        self.meter.spend(ROW * die.sides() as usize)?;
        let plain =
            NumberOdds::new(die.faces().map(|face| (face.into(), 1.0 / f64::from(die.sides()))));
        let [rerolled, kept] = parted(&plain, &|face| die.is_rerolled(face));
        let first = match recipe.rerolls_again {
            true => normalised(kept),
            false => NumberOdds::new(kept.0.into_iter().chain(plain.scaled(rerolled.weight()))),
        };
        let how = recipe.explosion.map(|explosion| explosion.0).unwrap_or_default();
        let [first_explodes, first_stops] =
            parted(&first, &|face| die.cap() > 0 && die.explodes(face));
        let [explodes, stops] =
            parted(&plain, &|face| die.cap() > 1 && die.explodes(face)).map(|faces| {
                NumberOdds::new(
                    faces.0.iter().map(|&(face, p)| (face - i64::from(how.penetrates), p)),
                )
            });
        let (again, is_capped) = (explodes.weight(), die.cap() <= recipe.depth);
        // Longer chains would leave the spans that the readings were given.
        let chains = |dice: i32, depth: i32| {
            let mut odds = negative_binomial(dice, again);
            odds.retain(|outcome| outcome.0 <= dice.saturating_mul(depth));
            odds
        };
        if first_explodes.0.is_empty() || how.compounds {
            let (mut faces, depth) = (first_stops.0, recipe.depth.min(die.cap()));
            if !first_explodes.0.is_empty() {
                let added =
                    NumberOdds::chain([&explodes, &stops], depth, is_capped, &mut self.meter)?;
                faces.extend(first_explodes.plus(&added, &mut self.meter)?.0);
            }
            self.add(all, NumberOdds::new(faces), origin, &exactly)?;
        } else if recipe.rerolls.is_empty() && !how.penetrates && !is_capped {
            self.add(all, stops, origin, &exactly)?;
            self.add(all, explodes, origin, &|row| chains(row[start], recipe.depth))?;
        } else {
            self.add(all, first, origin, &exactly)?;
            let exploded = self.split(all, start, [first_explodes, first_stops])?;
            if is_capped {
                self.add_capped(all, exploded, [explodes, stops], die.cap())?;
            } else {
                self.add(all, stops, origin, &|row| vec![(row[exploded], 1.0)])?;
                self.add(all, explodes, origin, &|row| chains(row[exploded], recipe.depth - 1))?;
            }
        }
        for DiceSource { faces, .. } in &mut all.sources[start..] {
            *faces = NumberOdds::new(
                faces.0.iter().map(|&(face, p)| (die.limited(face as i32).into(), p)),
            );
        }
        Ok((start..all.sources.len()).collect())
    }
}

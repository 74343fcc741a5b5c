//! Works a formula out by really throwing its dice, one by one.

use rand::{Rng, RngExt};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::graph::{Binary, Die, FormulaOp, Graph, Id, Marks};
use super::retelling::{DiceDeed, DiceLine};

/// Where faces come from.
pub trait FaceSource {
    /// A side, counted from 0.
    fn side(&mut self, sides: i32) -> i32;

    /// Takes so many cards from those that are `left` of each kind, and gives the kind of each.
    fn deal(&mut self, left: &mut [i32], cards: i32, dealt: &mut dyn FnMut(usize)) {
        let size: i32 = left.iter().sum();
        for taken in 0..cards {
            let mut above = self.side(size - taken);
            let kind = left.iter().position(|count| {
                above -= count;
                above < 0
            });
            let kind = kind.expect("a deck never runs out");
            left[kind] -= 1;
            dealt(kind);
        }
    }

    /// The rest of this trial doesn't matter, so dice that are thrown again may stop.
    fn is_spent(&self) -> bool {
        false
    }

    /// Dice that should have gone on were stopped.
    fn cut_short(&mut self) {}

    /// A loop is between two throws, and all that is still to come follows from `state`.
    fn pause(&mut self, _state: &dyn Fn() -> Vec<i32>) {}

    /// It gives what [`Self::throws_anew`] needs.
    fn begin_until(&mut self, _until: Id) -> usize {
        0
    }

    /// The condition of an `until` has failed.
    fn throws_anew(&mut self, _until: usize) -> bool {
        true
    }
}

impl<R: Rng> FaceSource for R {
    fn side(&mut self, sides: i32) -> i32 {
        self.random_range(0..sides)
    }
}

/// A die's value, and the node that it was thrown by.
type Fallen = (i32, Id);

pub struct DiceThrower<'a> {
    graph: &'a Graph,
    pub values: Vec<i32>,
    is_given: Vec<bool>,
    is_known: Vec<bool>,
    pools: Vec<Vec<Fallen>>,
    /// For each deck's node, its cards of each kind.
    left: Vec<Vec<i32>>,
    /// Other cards for some decks, which give the same odds.
    pub decks: FxHashMap<Id, Vec<(i32, i32)>>,
    /// The deck and the kind of each card that is out.
    drawn: Vec<(Id, usize)>,
    /// The lines so far, for a trace.
    pub story: Option<Vec<DiceLine>>,
    /// The outermost node that is throwing.
    owner: Option<Id>,
}

impl<'a> DiceThrower<'a> {
    /// The values of `given` are set by the caller.
    pub fn new(graph: &'a Graph, given: &[Id]) -> Self {
        let mut is_given: Vec<_> =
            graph.nodes.iter().map(|node| matches!(node.op, FormulaOp::Const(_))).collect();
        given.iter().for_each(|&id| is_given[id] = true);
        let (is_known, values) = (is_given.clone(), graph.constants());
        let (pools, left) = (vec![Vec::new(); values.len()], vec![Vec::new(); values.len()]);
        let (decks, drawn, story, owner) = Default::default();
        Self { graph, values, is_given, is_known, pools, left, decks, drawn, story, owner }
    }

    /// Plays one trial, and adds the value of each of `outputs` to `results`.
    pub fn throw(&mut self, outputs: &[Id], source: &mut dyn FaceSource, results: &mut Vec<i32>) {
        self.is_known.copy_from_slice(&self.is_given);
        self.drawn.clear();
        results.extend(outputs.iter().map(|&id| self.value(id, source)));
    }

    /// For each node, whether one of `roots` rested on it in the last trial.
    pub fn used_by(&self, mut roots: Vec<Id>) -> Vec<bool> {
        let mut is_used = vec![false; self.values.len()];
        while let Some(id) = roots.pop() {
            let node = &self.graph.nodes[id];
            if std::mem::replace(&mut is_used[id], true) || self.is_given[id] {
                continue;
            } else if let (FormulaOp::Binary(Binary::Mul), &[a, b]) = (&node.op, &node.args[..])
                && self.values[a] != 0
                && self.values[b] == 0
            {
                roots.push(b);
            } else if node.op.is_arithmetic() {
                node.op.apply(|at| {
                    roots.push(node.args[at]);
                    self.values[node.args[at]]
                });
            } else {
                roots.extend(&node.args);
            }
        }
        is_used
    }

    /// A pool's value is its size. A branch that is not taken throws nothing.
    #[inline]
    fn value(&mut self, id: Id, source: &mut dyn FaceSource) -> i32 {
        if !self.is_known[id] {
            self.values[id] = self.work_out(id, source);
            self.is_known[id] = true;
        }
        self.values[id]
    }

    fn work_out(&mut self, id: Id, source: &mut dyn FaceSource) -> i32 {
        let node = &self.graph.nodes[id];
        if node.op.is_arithmetic() {
            return node.op.apply(|at| self.value(node.args[at], source));
        }
        let is_until = matches!(node.op, FormulaOp::Until { .. });
        node.args[is_until.into()..].iter().for_each(|&arg| _ = self.value(arg, source));
        let outer = self.owner;
        self.owner = outer.or(Some(id));
        let value = match node.op {
            FormulaOp::Each(_) | FormulaOp::Fresh { .. } => 0,
            FormulaOp::Until { first } => self.until(id, first, source),
            FormulaOp::Last => self.values[node.args[1]],
            _ if node.op.is_pool() => self.make_pool(id, source),
            _ => {
                self.reading(id, source).clamp(node.span.least.into(), node.span.most.into()) as i32
            }
        };
        self.owner = outer;
        value
    }

    fn fresh(&mut self, id: Id, source: &mut dyn FaceSource) -> i32 {
        let FormulaOp::Fresh { root, first } = self.graph.nodes[id].op else {
            unreachable!("it is a body")
        };
        self.forget(first, id);
        self.value(root, source)
    }

    /// Between two throws of a loop that has got so far. Its cards come in many orders, and what
    /// follows is the same for all.
    #[inline]
    fn pause(&self, id: Id, body: Id, [made, sum]: [i64; 2], source: &mut dyn FaceSource) {
        let FormulaOp::Fresh { first, .. } = self.graph.nodes[body].op else {
            unreachable!("it is a body")
        };
        if made < 2 || self.owner != Some(id) || self.drawn.is_empty() {
            return;
        }
        source.pause(&|| {
            let mut state = vec![id as i32, made as i32, sum as i32, (sum >> 32) as i32];
            for (other, node) in self.graph.nodes.iter().enumerate() {
                let is_inner =
                    (first..body).contains(&other) && node.dice.is_some_and(|it| it.1 >= first);
                if self.is_known[other] && node.dice.is_some() && !is_inner {
                    state
                        .extend([other as i32, self.values[other]].iter().chain(&self.left[other]));
                    state.extend(self.pools[other].iter().flat_map(|die| [die.0, die.1 as i32]));
                }
            }
            state
        });
    }

    fn forget(&mut self, first: Id, end: Id) {
        for inner in first..end {
            self.is_known[inner] &= self.graph.nodes[inner].dice.is_none_or(|dice| dice.1 < first);
        }
    }

    #[inline(never)]
    fn until(&mut self, id: Id, first: Id, source: &mut dyn FaceSource) -> i32 {
        let (begun, cards, mut tries) = (source.begin_until(id), self.drawn.len(), 1);
        let lines = self.story.as_ref().map_or(0, Vec::len);
        while self.value(self.graph.nodes[id].args[0], source) == 0 && source.throws_anew(begun) {
            self.drawn.drain(cards..).for_each(|(deck, kind)| self.left[deck][kind] += 1);
            self.story.iter_mut().for_each(|story| story.truncate(lines));
            self.forget(first, id);
            tries += 1;
        }
        if tries > 1 {
            self.tell(id, DiceDeed::Tries(tries), &[]);
            self.story.iter_mut().for_each(|story| story[lines..].rotate_right(1));
        }
        1
    }

    #[inline(never)]
    fn reading(&mut self, id: Id, source: &mut dyn FaceSource) -> i64 {
        let (graph, node) = (self.graph, &self.graph.nodes[id]);
        let (args, first) = (&node.args, self.values[node.args[0]]);
        if node.op == FormulaOp::Repeat {
            return (0..first).fold(0, |sum, made| {
                self.pause(id, args[1], [made.into(), sum], source);
                sum + i64::from(self.fresh(args[1], source))
            });
        }
        if node.op == FormulaOp::Tries {
            let (mut made, mut sum) = (0, 0);
            while sum < first.into() && made < self.values[args[1]] && !source.is_spent() {
                self.pause(id, args[2], [made.into(), sum], source);
                (made, sum) = (made + 1, sum + i64::from(self.fresh(args[2], source)));
            }
            return made.into();
        }
        if let FormulaOp::While { depth } = node.op {
            let mut sum = 0;
            for made in 0..=depth {
                self.pause(id, args[0], [made.into(), sum], source);
                let throw = self.fresh(args[0], source);
                sum += i64::from(throw >> 1);
                if throw & 1 == 0 || source.is_spent() {
                    return sum;
                }
            }
            source.cut_short();
            return sum;
        }
        if node.op == FormulaOp::Total {
            if self.story.is_some() {
                self.mark(id);
            }
            let weight = |die: &Fallen| i64::from(graph.of_face(args[1], die.0, &self.values));
            return self.pools[args[0]].iter().map(weight).sum();
        }
        args.iter().for_each(|&pool| highest_first(&mut self.pools[pool]));
        let dice = &self.pools[args[0]];
        let sets = dice.chunk_by(|a, b| a.0 == b.0);
        let found = match node.op {
            FormulaOp::Sets => sets.filter(|set| set.len() > 1).count(),
            FormulaOp::LargestSet => sets.map(<[_]>::len).max().unwrap_or(0),
            FormulaOp::LongestRun => {
                let runs = dice.chunk_by(|a, b| b.0 >= a.0 - 1);
                runs.map(|run| (run[0].0 - run[run.len() - 1].0 + 1) as usize).max().unwrap_or(0)
            }
            _ => dice.iter().zip(&self.pools[args[1]]).filter(|(a, b)| a.0 > b.0).count(),
        };
        found as i64
    }

    #[inline(never)]
    fn make_pool(&mut self, id: Id, source: &mut dyn FaceSource) -> i32 {
        let (graph, node) = (self.graph, &self.graph.nodes[id]);
        let (args, mut dice) = (&node.args, std::mem::take(&mut self.pools[id]));
        dice.clear();
        match node.op {
            FormulaOp::Dice(_) | FormulaOp::Draw => {
                self.add(id, self.values[args[0]], source, &mut dice)
            }
            FormulaOp::Deck(ref cards) => {
                self.left[id].clear();
                self.left[id]
                    .extend(self.decks.get(&id).unwrap_or(&cards.kinds).iter().map(|it| it.1));
            }
            FormulaOp::Group => {
                args.iter().for_each(|&member| self.add(member, 1, source, &mut dice))
            }
            FormulaOp::Several => self.add(args[1], self.values[args[0]], source, &mut dice),
            FormulaOp::LastPool => dice.extend(&self.pools[args[1]]),
            FormulaOp::Join => args.iter().for_each(|&part| dice.extend(&self.pools[part])),
            FormulaOp::Keep(keep) => {
                dice.extend(&self.pools[args[0]]);
                highest_first(&mut dice);
                let number = (self.values[args[1]].max(0) as usize).min(dice.len());
                let cut = if keep.highest { number } else { dice.len() - number };
                drop(if keep.highest == keep.drops {
                    dice.drain(..cut)
                } else {
                    dice.drain(cut..)
                });
            }
            FormulaOp::Cancel => {
                dice.extend(&self.pools[args[0]]);
                for other in &self.pools[args[1]] {
                    dice.iter().position(|die| die.0 == other.0).map(|at| dice.remove(at));
                }
            }
            _ => {
                let mut cards = SmallVec::<[Id; 8]>::new();
                for at in 0..self.pools[args[0]].len() {
                    let die = self.pools[args[0]][at];
                    match graph.of_face(args[1], die.0, &self.values) {
                        0 => dice.push(die),
                        _ if graph.nodes[die.1].op == FormulaOp::Draw => cards.push(die.1),
                        _ => self.add(die.1, 1, source, &mut dice),
                    }
                }
                for same in cards.chunk_by(Id::eq) {
                    self.add(same[0], same.len() as i32, source, &mut dice);
                }
            }
        }
        match node.op {
            FormulaOp::Dice(_) | FormulaOp::Draw | FormulaOp::Deck(_) => {}
            _ if node.text.is_empty() => {}
            FormulaOp::Keep(_) => self.tell(id, DiceDeed::Keeps, &dice),
            _ => self.tell(id, DiceDeed::Is, &dice),
        }
        self.pools[id] = dice;
        self.pools[id].len() as i32
    }

    /// Throws `count` dice of a term, or members of a group, or draws so many cards.
    fn add(&mut self, origin: Id, count: i32, source: &mut dyn FaceSource, dice: &mut Vec<Fallen>) {
        let node = &self.graph.nodes[origin];
        let recipe = match &node.op {
            FormulaOp::Dice(recipe) => recipe,
            FormulaOp::Draw => {
                let (deck, start) = (node.args[1], dice.len());
                let kinds = self.decks.get(&deck).unwrap_or(&self.graph.cards(deck).kinds);
                source.deal(&mut self.left[deck], count, &mut |kind| {
                    self.drawn.push((deck, kind));
                    dice.push((kinds[kind].0, origin));
                });
                return self.tell(origin, DiceDeed::Shows, &dice[start..]);
            }
            _ => return (0..count).for_each(|_| dice.push((self.fresh(origin, source), origin))),
        };
        let numbers: SmallVec<[i32; 8]> = node.args.iter().map(|&arg| self.values[arg]).collect();
        let (die, how) = (
            Die { recipe, numbers: &numbers },
            recipe.explosion.map(|explosion| explosion.0).unwrap_or_default(),
        );
        self.tell(origin, DiceDeed::Shows, &[]);
        let mut shown = String::new();
        for _ in 0..count {
            let mut face = self.face(origin, die, (&mut shown, " "), source);
            let mut may_reroll = true;
            while may_reroll && die.is_rerolled(face) {
                face = self.face(origin, die, (&mut shown, ">"), source);
                may_reroll = recipe.rerolls_again && !source.is_spent();
            }
            let (mut value, mut added) = (face, 0);
            while die.explodes(face) && added < die.cap() {
                if added == recipe.depth || source.is_spent() {
                    source.cut_short();
                    break;
                } else if !how.compounds {
                    self.lay((die.limited(std::mem::take(&mut value)), origin), &mut shown, dice);
                }
                face = self.face(origin, die, (&mut shown, "+"), source);
                (value, added) = (value + face - i32::from(how.penetrates), added + 1);
            }
            self.lay((die.limited(value), origin), &mut shown, dice);
        }
    }

    /// A trace gets it after a mark.
    #[inline]
    fn face(
        &self,
        origin: Id,
        die: Die,
        (shown, mark): (&mut String, &str),
        source: &mut dyn FaceSource,
    ) -> i32 {
        let face = die.face(source.side(die.sides()));
        if self.story.is_some() {
            shown.extend([mark, &self.shown((face, origin))]);
        }
        face
    }

    #[inline]
    fn lay(&mut self, die: Fallen, shown: &mut String, dice: &mut Vec<Fallen>) {
        dice.push(die);
        if let Some(line) = self.story.as_mut().and_then(|story| story.last_mut()) {
            line.dice.push((std::mem::take(shown), die.0));
        }
    }

    fn shown(&self, (face, origin): Fallen) -> String {
        let node = &self.graph.nodes[origin];
        let has_symbols = match &node.op {
            FormulaOp::Dice(recipe) => recipe.has_symbols,
            FormulaOp::Draw => self.graph.cards(node.args[1]).has_symbols,
            _ => false,
        };
        if has_symbols { self.graph.symbol_faces[face as usize].clone() } else { face.to_string() }
    }

    #[inline]
    fn tell(&mut self, node: Id, deed: DiceDeed, dice: &[Fallen]) {
        if self.story.is_some() {
            let dice = dice.iter().map(|&die| (format!(" {}", self.shown(die)), die.0)).collect();
            let line = DiceLine { owner: self.owner.unwrap_or(node), node, deed, dice };
            self.story.get_or_insert_default().push(line);
        }
    }

    /// Ticks the dice that a count takes in, and crosses those that it takes away.
    fn mark(&mut self, count: Id) {
        let node = &self.graph.nodes[count];
        let shown = match node.marks {
            Marks::None => return,
            Marks::InPlace => node.args[0],
            Marks::Apart => {
                self.tell(count, DiceDeed::Shows, &self.pools[node.args[0]].clone());
                count
            }
        };
        let line = self.story.iter_mut().flatten().rfind(|line| line.node == shown);
        for (shown, value) in line.into_iter().flat_map(|line| &mut line.dice) {
            let weight = self.graph.of_face(node.args[1], *value, &self.values);
            shown.extend((weight != 0).then_some(if weight > 0 { '✓' } else { '✗' }));
        }
    }
}

#[expect(clippy::disallowed_methods, reason = "it runs in every trial")]
fn highest_first(dice: &mut [Fallen]) {
    dice.sort_unstable_by_key(|&(value, origin)| (std::cmp::Reverse(value), origin));
}

//! Shows a trace only the dice that count.
//!
//! Dice that are read together are thrown together, before it is known which of them will count.
//! So they are thrown in silence from a seed, and again from that seed for each result that is used.

use std::hash::BuildHasher;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxBuildHasher;

use super::graph::{Graph, Id};
use super::throw::JointThrow;
use super::thrower::DiceThrower;
use crate::dice::RealDice;
use crate::program::{Flag, Num, Span, cast, tell, uniform, when};
use crate::text::{Text, text};

const SEEDS: i32 = 1 << 30;
const NO_DICE: Text = text!("no dice");

/// A throw that a trace has made.
#[derive(Clone)]
pub struct ToldThrow {
    throw: Arc<JointThrow>,
    /// What the throw is given, and then the seed.
    numbers: Vec<Num>,
    /// Its nodes that have been asked for, and whether each counted.
    shown: Vec<(Id, Flag)>,
}

impl ToldThrow {
    /// It comes with a value for each output.
    pub fn new(throw: &Arc<JointThrow>, given: &[Num]) -> (Self, Vec<Num>) {
        let numbers = [given, &[uniform(SEEDS)]].concat();
        let silent = Retelling { throw: throw.clone(), nodes: Vec::new() };
        let results = match throw.outputs.is_empty() {
            true => Vec::new(),
            false => cast(Arc::new(silent), &numbers, &throw.spans()),
        };
        (Self { throw: throw.clone(), numbers, shown: Vec::new() }, results)
    }

    /// Where the node `counts`, tells the dice behind it that have not been told.
    pub fn show(&mut self, id: Id, counts: Flag) {
        if self.shown.iter().any(|&(shown, counted)| shown == id && !(!counted).is_possible()) {
            return;
        }
        let flags = self.shown.iter().map(|(_, counted)| counted.count());
        let numbers: Vec<Num> = self.numbers.iter().copied().chain(flags).collect();
        self.shown.push((id, counts));
        let nodes = self.shown.iter().map(|(id, _)| *id).collect();
        let telling = Arc::new(Retelling { throw: self.throw.clone(), nodes });
        when(counts, || {
            let has_lines = cast(telling.clone(), &numbers, &[Span { least: 0, most: 1 }])[0];
            when(has_lines.gt(0), || tell!(Text::FACES));
        });
    }
}

/// With no `nodes`, it gives the throw's outputs. Otherwise it tells the last, is given a flag for
/// each of the others, and gives whether there was anything to tell.
#[derive(Debug)]
struct Retelling {
    throw: Arc<JointThrow>,
    nodes: Vec<Id>,
}

impl RealDice for Retelling {
    fn throw(
        &self,
        _: usize,
        given: &[i32],
        _: &mut dyn Rng,
        faces: Option<&mut Text>,
    ) -> Vec<i32> {
        let (throw, mut results) = (&self.throw, Vec::new());
        let faces = match faces {
            None if !self.nodes.is_empty() => return vec![0],
            faces => faces.zip(self.nodes.split_last()),
        };
        let mut thrower = DiceThrower::new(&throw.graph, &throw.given);
        throw.given.iter().zip(given).for_each(|(&id, &value)| thrower.values[id] = value);
        let (seed, flags) = given[throw.given.len()..].split_first().expect("it has a seed");
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(*seed as u64);
        thrower.story = faces.is_some().then(Vec::new);
        thrower.throw(&[&throw.outputs[..], &throw.pools].concat(), &mut rng, &mut results);
        let Some((faces, (&wanted, earlier))) = faces else {
            return results[..throw.outputs.len()].to_vec();
        };
        let told = earlier.iter().zip(flags).filter(|(_, flag)| **flag != 0).map(|(&id, _)| id);
        let (was_told, counts) = (thrower.used_by(told.collect()), thrower.used_by(vec![wanted]));
        let lines = thrower.story.iter().flatten();
        let lines = lines.filter(|line| counts[line.owner] && !was_told[line.owner]);
        let lines: Vec<Text> = lines.map(|line| line.said(&throw.graph)).collect();
        let has_lines = !lines.is_empty();
        *faces = Text::Joined(lines);
        vec![has_lines.into()]
    }

    fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one((self.throw.fingerprint(), &self.nodes))
    }
}

/// What one node did in a trial.
pub struct DiceLine {
    /// The node that it counts with: itself, or the one whose body it is in.
    pub owner: Id,
    pub node: Id,
    pub deed: DiceDeed,
    /// Each die as it is shown, with what comes before it, and its value.
    pub dice: Vec<(String, i32)>,
}

#[derive(Clone, Copy)]
pub enum DiceDeed {
    Shows,
    Keeps,
    Is,
    Tries(u64),
}

impl DiceLine {
    fn said(&self, graph: &Graph) -> Text {
        let pool = &graph.nodes[self.node].text;
        let dice: String = self.dice.iter().map(|(shown, _)| &**shown).collect();
        let shown = if dice.is_empty() { NO_DICE } else { Text::verbatim(dice.trim_start()) };
        match self.deed {
            DiceDeed::Shows => Text::verbatim(format_args!("    {pool}: ")) + shown,
            DiceDeed::Keeps => text!("    {pool} keeps {shown}", pool, shown),
            DiceDeed::Is => text!("    {pool} is {shown}", pool, shown),
            DiceDeed::Tries(tries) => text!(
                "    {pool} takes {tries} {tries|throw|throws}, and the last counts",
                pool,
                tries = Text::count(tries)
            ),
        }
    }
}

//! Plays one trial die by die, and tells it.

use std::sync::Arc;

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::sample::stream;
use super::single::{Player, goes_on, run};
use super::solve::Strategy;
use super::threads::until_false;
use super::{Failure, Task};
use crate::dice::{Odds, RealDice};
use crate::program::{Line, LineRole, PLAYING, Purpose, Question, Recording, Rules, Statistic};
use crate::stats::Name;
use crate::text::Text;

/// Keeps traced trials apart from the batch roller's blocks.
const TRACES: u64 = u64::MAX;

pub struct Tracer {
    game: Recording,
    strategy: Option<Strategy>,
}

#[derive(Debug, Default)]
pub struct Story {
    pub lines: Vec<Text>,
    /// What this trial adds to each metric: 1 or 0 for a probability.
    pub metrics: Vec<(Name, f64)>,
}

impl Tracer {
    /// For a game with best play, this solves it first.
    pub fn new(rules: &dyn Rules, task: Task) -> Result<Self, Failure> {
        Failure::unless_searched(rules)?;
        let strategy = rules.without_best_play().map(|_| Strategy::find(rules, task));
        Ok(Self {
            strategy: strategy.transpose()?,
            game: Recording::new(rules, Purpose::Tell, task.cancel())?,
        })
    }

    pub fn tell(&self, seed: u64, trial: u64) -> Result<Story, Failure> {
        self.play(seed, trial, true)
    }

    /// The first of `trials` whose story, which has its metrics alone, is `wanted`.
    pub fn find(
        &self,
        seed: u64,
        trials: std::ops::Range<u64>,
        wanted: impl Fn(&Story) -> bool + Sync,
    ) -> Result<Option<u64>, Failure> {
        const STRETCH: usize = 256;
        for first in trials.clone().step_by(STRETCH) {
            let length = (trials.end - first).min(STRETCH as u64) as usize;
            let play = |nth: usize| self.play(seed, first + nth as u64, false);
            if let Some(nth) =
                until_false(length, STRETCH, &|nth| play(nth).is_ok_and(|story| !wanted(&story)))
            {
                return play(nth).map(|_| Some(first + nth as u64));
            }
        }
        Ok(None)
    }

    fn play(&self, seed: u64, trial: u64, narrate: bool) -> Result<Story, Failure> {
        let game = &self.game;
        let mut vars: Vec<i32> = game.spans.iter().map(|span| span.least).collect();
        let rng = stream(&[seed, TRACES, trial]);
        let (faces, headings, decision) = Default::default();
        let mut teller = Teller { rng, lines: narrate.then(Vec::new), faces, headings, decision };
        run(&game.setup[0], &mut vars, &mut teller)?;
        while let (Some(step), true) = (&game.step, vars[PLAYING] != 0) {
            if let Some(strategy) = &self.strategy {
                teller.decision = strategy.decide(&vars)?;
            }
            run(step, &mut vars, &mut teller)?;
            if !goes_on(&mut vars, game.limit) {
                break;
            }
        }
        let observed = run(&game.finish, &mut vars, &mut teller)?;
        let metrics = game.entries.iter().filter_map(|entry| {
            let value = match entry.measure {
                Statistic::Chance { column } => f64::from(observed[column].abs()),
                Statistic::Mean { column, per_unit, .. } => {
                    f64::from(observed[column]) / f64::from(per_unit)
                }
                _ => return None,
            };
            Some((entry.name.clone(), value))
        });
        Ok(Story { metrics: metrics.collect(), lines: teller.lines.unwrap_or_default() })
    }
}

struct Teller {
    rng: Xoshiro256PlusPlus,
    lines: Option<Vec<Text>>,
    faces: Text,
    /// Those that it is under, unless they have been told.
    headings: Vec<Option<Text>>,
    /// The option to take for each question of this step.
    decision: Vec<(Arc<Question>, usize)>,
}

impl Player for Teller {
    fn die(&mut self, first: i32, sides: i32) -> i32 {
        let face = self.rng.random_range(0..sides);
        if self.lines.is_some() {
            self.faces = Text::verbatim(first + face);
        }
        face
    }

    fn throw(&mut self, odds: &Arc<Odds>) -> i32 {
        let thrown = odds.throw.throw(&mut self.rng);
        self.faces = thrown.faces;
        thrown.result
    }

    fn cast(&mut self, dice: &dyn RealDice, given: &[i32]) -> Vec<i32> {
        dice.throw(1, given, &mut self.rng, self.lines.is_some().then_some(&mut self.faces))
    }

    fn choose(&mut self, question: &Question, open: &[i32]) -> i32 {
        let decided = self.decision.iter().find(|(asked, _)| asked.name == question.name);
        let first_open = || open.iter().position(|&open| open != 0);
        decided.map(|(_, option)| *option).or_else(first_open).unwrap_or(0) as i32
    }

    fn hear(&mut self, line: &Line, values: &[i32]) {
        let Some(lines) = &mut self.lines else { return };
        let indented = |text: Text| match line.indent {
            0 => text,
            levels => Text::verbatim("  ".repeat(levels)) + text,
        };
        match (line.role, line.render(values.iter().copied(), &self.faces)) {
            (LineRole::Opens, heading) => self.headings.push(Some(indented(heading))),
            (LineRole::Closes, _) => drop(self.headings.pop()),
            (LineRole::Tells, text) => {
                // A cast has a line for each of its dice terms.
                let each = match text {
                    Text::Joined(each) if line.is_faces() => each,
                    text => vec![text],
                };
                lines.extend(
                    self.headings.iter_mut().filter(|_| !each.is_empty()).filter_map(Option::take),
                );
                lines.extend(each.into_iter().map(indented));
            }
        }
    }
}

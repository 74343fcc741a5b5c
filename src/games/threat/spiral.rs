//! `kind = "threat"`: one character's threat, turn after turn.

use super::events::{self, Omen};
use super::rolls::Threat;
use super::setup::{Difficulty, Spiral, SpiralFact};
use super::{bound, metrics};
use crate::program::{
    Counter, Flag, Num, Oversize, Rules, Script, Var, end_trial, odds, tell, tick, when,
};
use crate::text::{Text, text};

struct Character<'a> {
    spiral: &'a Spiral,
    turn: Var,
    threat: Threat,
    dead: Var<Flag>,
    troubles: Counter,
    harms: Counter,
    successes: Counter,
    /// How often each tactic was taken.
    taken: Vec<Counter>,
}

impl Rules for Spiral {
    fn record(&self, script: &mut Script) {
        let character = Character::new(self);
        script.setup(|| tell!("Threat starts at {threat}", threat = self.threat));
        script.turn(self.turns, || character.play_turn());
        script.watch(|card| card.distribution(metrics::THREAT, character.threat.get(), 1));
        script.finish(|card| {
            card.chance(metrics::SURVIVAL.objective(), !character.dead.get());
            card.total(metrics::TROUBLES, character.troubles, 1);
            card.total(metrics::HARMS, character.harms, 1);
            card.total(metrics::CHECKS_PASSED, character.successes, 1);
            card.distribution(metrics::THREAT, character.threat.get(), 1);
            card.distribution(metrics::TURNS, card.clock(), 1);
            card.falling(metrics::SURVIVAL, character.dead.get());
            for (tactic, taken) in self.tactics.iter().zip(&character.taken) {
                card.tactic(&tactic.path, *taken);
            }
        });
    }

    fn remedy(&self, _too_large_for: Oversize) -> Option<Text> {
        Some(text!("play fewer turns"))
    }
}

impl Spiral {
    fn most_threat(&self) -> i32 {
        let risks = self.tactics.iter().map(|tactic| tactic.risk);
        let most_risk = risks.fold(self.risk.max(0), i32::max) + self.gain.max(0);
        let each_turn = events::most(&self.events, |event| event.threat) + i64::from(most_risk);
        bound(i64::from(self.threat) + i64::from(self.turns) * each_turn)
    }
}

impl<'a> Character<'a> {
    fn new(spiral: &'a Spiral) -> Self {
        let once_a_turn = |name| Counter::new(name, spiral.turns);
        Self {
            spiral,
            turn: Var::new("turn", 0..=spiral.turns, 0),
            threat: Threat::new(spiral.threat, spiral.most_threat()),
            dead: Var::flag("dead", false),
            troubles: once_a_turn("troubles"),
            harms: once_a_turn("harms"),
            successes: once_a_turn("successes"),
            taken: spiral.tactics.iter().map(|_| once_a_turn("tactic taken")).collect(),
        }
    }

    fn play_turn(&self) {
        let Spiral { rules, events, gain, .. } = self.spiral;
        self.turn.add(1);
        let omen = Omen::roll(rules, events, self.turn.get());
        let change = omen.number(|event| event.threat);
        self.threat.change(change);
        when(!change.is(0), || tell!("    threat is now {threat}", threat = self.threat.get()));
        self.act(omen.danger);
        self.threat.change(*gain);
        tell!("  gains {gain}: threat is {threat}", gain, threat = self.threat.get());
        when(self.threat.get().gt(omen.danger), || self.face_trouble());
        tick();
    }

    fn act(&self, danger: Num) {
        let Spiral { rules, difficulty, skill, .. } = self.spiral;
        let risk = self.choose_risk(danger);
        when(!risk.is(0) | difficulty.is_some(), || tell!("  acts:"));
        self.threat.take_risk(risk);
        let difficulty = match *difficulty {
            None => return,
            Some(Difficulty::Set(difficulty)) => difficulty.into(),
            Some(Difficulty::Danger) => danger,
        };
        let grade = rules.check(rules.roll(*skill), difficulty, risk, self.threat.get());
        self.successes.add(grade.success.count());
    }

    fn choose_risk(&self, danger: Num) -> Num {
        let read = |fact: &SpiralFact| match fact {
            SpiralFact::Threat => self.threat.get().into(),
            SpiralFact::Danger => danger.into(),
            SpiralFact::Turn => self.turn.get().into(),
        };
        let (mut risk, mut undecided) = (Num::from(self.spiral.risk), Flag::TRUE);
        for (tactic, counter) in self.spiral.tactics.iter().zip(&self.taken) {
            let holds = tactic.when.as_ref().map_or(Flag::TRUE, |when| when.in_play(&read));
            let taken = undecided & holds;
            counter.add(taken.count());
            risk = taken.select(tactic.risk, risk);
            undecided &= !holds;
        }
        risk
    }

    fn face_trouble(&self) {
        let Spiral { rules, bonus, lethality, trouble_resets, .. } = self.spiral;
        tell!("  trouble, since threat is above the danger:");
        self.troubles.add(1);
        let trouble = rules.trouble((*bonus).into(), self.threat.get());
        self.harms.add(trouble.ordinary.count());
        when(trouble.severe, || {
            let lethal = odds(*lethality);
            when(!lethal, || tell!("    it is not lethal"));
            when(lethal, || {
                tell!("    it is lethal");
                self.dead.set(true);
                end_trial();
            });
        });
        let harmed = (trouble.ordinary | trouble.severe) & !self.dead.get();
        when(harmed & *trouble_resets, || self.threat.reset());
    }
}

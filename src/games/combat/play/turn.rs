//! A turn: an action for each slot, and an attack as often as `attacks` says.

use super::Fight;
use crate::games::combat::rules::Arena;
use crate::games::combat::{Band, Group, Plan, Ruleset, Setup, Who};
use crate::program::{Flag, Local, Num, Var, tell, when};

/// How far a turn has come.
pub struct Progress {
    /// The attacks so far, while there is another to come.
    pub made: Var,
    /// The tactic or option that is being repeated, from 1; or 0 for the default.
    pub entry: Var,
    /// How many of its tactics it has gone past.
    pub passed: Var,
    /// For each slot, of which `action` is the first.
    pub is_spent: Vec<Var<Flag>>,
}

impl Progress {
    pub fn new<R: Ruleset>(spec: &Setup<R>) -> Self {
        let repeaters = spec.present().filter(|group| group.muster.attacks > 1);
        let made = repeaters.clone().map(|group| group.muster.attacks - 1).max().unwrap_or(0);
        let entries = repeaters.map(|group| match group.plays_best() {
            true => R::options(spec, group).len(),
            false => group.tactics.list.len(),
        });
        let busy = spec.present().filter(|group| spec.has_other_slots(group));
        let passed = busy.map(|group| group.tactics.list.len() as i32).max();
        Self {
            made: Var::new("attacks_made", 0..=made, 0),
            entry: Var::new("repeated", 0..=entries.max().unwrap_or(0) as i32, 0),
            passed: Var::new("tactics_passed", 0..=passed.unwrap_or(0), 0),
            is_spent: spec
                .book
                .slots
                .iter()
                .map(|_| Var::flag_if("slot", passed.is_some()))
                .collect(),
        }
    }

    /// As it is between turns.
    pub fn reset(&self) {
        [self.made, self.entry, self.passed].iter().for_each(|var| var.set(0));
        self.is_spent.iter().for_each(|slot| slot.set(false));
    }
}

impl<R: Ruleset> Fight<'_, R> {
    /// Whether this is a further attack, or an action that a step uses.
    pub fn repeats(&self) -> Flag {
        self.progress.made.get().gt(0) | self.used.get().is_some()
    }

    /// Whether the turn's walk is still to be had.
    pub fn may_move(&self) -> Flag {
        self.progress.made.get().is(0) & self.used.get().unwrap_or(Flag::TRUE)
    }

    /// Whether something has been done in this turn.
    pub fn has_acted(&self) -> Flag {
        self.repeats() | self.has_spent_a_slot()
    }

    fn has_spent_a_slot(&self) -> Flag {
        Flag::any(self.progress.is_spent.iter().map(|slot| slot.get()))
    }

    /// Takes the next action of a turn, and says where there may be another.
    pub(super) fn take_action(&self, actor: Who, is_in: Flag) -> Flag {
        let progress = &self.progress;
        let made = progress.made.get() + 1;
        let attacks = self.roster.number(actor, &|group| group.muster.attacks);
        let (attacks_again, entry) = (Local::<Flag>::new(false), Local::<Num>::new(0));
        let has_more = Local::<Flag>::new(false);
        when(is_in, || {
            let (is_able, is_stunned) = (Local::<Flag>::new(true), self.referee.is_stunned(actor));
            when(!self.has_spent_a_slot(), || is_able.set(R::is_able(self, actor)));
            when(is_able.get() & is_stunned, || {
                tell!("  {who} is stunned", who = self.name(actor))
            });
            let (is_able, faces_anyone) = (is_able.get() & !is_stunned, self.faces_anyone(actor));
            when(is_able & !faces_anyone, || {
                tell!("  {who} has no enemy here, and waits", who = self.name(actor))
            });
            when(is_able & faces_anyone, || {
                let mut plan = self.plan(actor);
                let was_repeating = self.repeats();
                let is_left = self.spend_slot(&plan) & (was_repeating | plan.takes(&|_| true));
                self.follow(&mut plan);
                let is_attack = plan.takes(&|action| self.spec.is_repeated(action));
                let goes_on = || self.is_in(actor) & self.enemies_present(actor).gt(0);
                when(is_attack & plan.may_repeat & made.lt(attacks), || {
                    attacks_again.set(goes_on());
                    let taken = plan.choices.iter().map(|choice| choice.taken.then(choice.entry));
                    entry.set(taken.fold(Num::ZERO, Num::max));
                });
                when(is_left, || has_more.set(goes_on()));
            });
        });
        let goes_on = attacks_again.get() | has_more.get();
        progress.made.set(made.min(attacks - 1).only_if(attacks_again.get()));
        progress.entry.set(entry.get().only_if(attacks_again.get()));
        when(!goes_on, || {
            progress.passed.set(0);
            progress.is_spent.iter().for_each(|slot| slot.set(false));
        });
        goes_on
    }

    /// The game plays what takes the slot `action`, and knows nothing of the others.
    pub(super) fn follow(&self, plan: &mut Plan<R>) {
        let (main, aside) =
            plan.choices.drain(..).partition(|choice| self.spec.slot_of(choice.action) == 0);
        plan.choices = aside;
        let is_aside = plan.takes(&|_| true);
        self.carry_out(plan, &|_, _| {});
        self.note_no_falls();
        let aside = std::mem::replace(&mut plan.choices, main);
        when(!is_aside, || R::act(self, plan));
        plan.narrow(!is_aside);
        plan.choices.extend(aside);
        let is_taken = |action| plan.takes(&|taken| taken == action && taken.custom().is_none());
        self.count_actions(plan.actor, &is_taken);
    }

    /// Notes what a plan takes, and says where the actor has more that it could do after that.
    fn spend_slot(&self, plan: &Plan<R>) -> Flag {
        let (progress, spec) = (&self.progress, self.spec);
        let busy: Vec<&Band<R>> =
            self.roster.bands.iter().filter(|band| spec.has_other_slots(band.group)).collect();
        let is_busy = Flag::any(busy.iter().map(|band| band.has(plan.actor)));
        when(is_busy & !self.repeats(), || {
            let theirs =
                plan.choices.iter().filter(|it| busy.iter().any(|band| it.may_be_of(band)));
            for (slot, is_spent) in progress.is_spent.iter().enumerate() {
                let in_it = theirs.clone().filter(|choice| spec.slot_of(choice.action) == slot);
                is_spent.set(is_spent.get() | Flag::any(in_it.map(|choice| choice.taken)));
            }
            let last =
                busy.iter().map(|band| band.group.tactics.list.len() as i32).fold(0, i32::max);
            let passed = theirs.map(|choice| choice.taken.then(choice.passed.min(last)));
            progress.passed.set(passed.fold(progress.passed.get(), Num::max));
        });
        let has_more = |group: &Group<R>| {
            let is_ahead = |at: i32| progress.passed.get().le(at) | group.plays_best();
            let listed = (0..)
                .zip(&group.tactics.list)
                .map(|(at, it)| is_ahead(at) & self.has_the_slot(it.action));
            Flag::any(listed) | self.has_the_slot(R::DEFAULT)
        };
        Flag::any(busy.iter().map(|band| band.has(plan.actor) & has_more(band.group)))
    }
}

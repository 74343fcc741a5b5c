//! Records a rule's steps.

use std::cell::RefCell;
use std::ops::Range;

use super::Arena;
use super::book::RuleEvent;
use super::compile::CompiledStep;
use super::evaluation::{Evaluation, Variable};
use super::loops::LoopQueue;
use super::names::Party;
use super::referee::Referee;
use super::routine::Routine;
use super::steps::{Loop, StepKind};
use crate::formula::{FormulaPlay, Output, OutputKind};
use crate::games::combat::{Who, who};
use crate::program::{
    Flag, Local, Num, Purpose, hand_out, indented, purpose, takes_shortcuts, tell, under_heading,
    unrolling, when, where_it_holds,
};
use crate::text::{Text, text};

/// With more groups than this, steps are not recorded for each pair of them.
const FEW_BANDS: usize = 8;

/// What keeps a rule's steps going while its owner is down.
#[derive(Clone, Copy)]
pub struct Footing {
    /// They are all played, come what may.
    pub endures: Flag,
    /// They are played until it is dead.
    pub even_down: bool,
    /// They can raise it, though nothing else could.
    pub rescues: bool,
}

/// What an action's own steps have done, for the events that follow it.
pub struct ActionMarks {
    /// Its target has lost HP.
    pub hit: Local<Flag>,
    /// Each whom they hurt or changed, with the trials in which they did.
    pub touched: RefCell<Vec<(Flag, Who)>>,
    /// It may still take its turn's walk, for a built-in action that it uses.
    pub may_move: Local<Flag>,
}

/// One playing of a rule.
#[derive(Clone, Copy)]
pub struct Playing<'a> {
    pub arena: &'a dyn Arena,
    /// By [`super::Rulebook::rule_name`]'s numbers.
    pub rule: usize,
    pub routine: &'a Routine,
    pub who: Who,
    pub target: Who,
    pub handed: &'a [Variable],
    pub footing: Footing,
    /// Only an action has them.
    pub marks: Option<&'a ActionMarks>,
}

/// A playing with its formulas.
pub struct Performance<'a> {
    pub playing: Playing<'a>,
    pub evaluation: Evaluation<'a>,
}

impl Footing {
    pub const USUAL: Self = Self { endures: Flag::FALSE, even_down: false, rescues: false };

    pub fn holds(self, arena: &dyn Arena, owner: Who) -> Flag {
        if !(!self.endures).is_possible() {
            return Flag::TRUE;
        }
        self.endures
            | arena.is_in(owner)
            | if self.even_down { arena.lies(owner) } else { Flag::FALSE }
    }
}

impl Referee<'_> {
    /// Says where its `when` held. The solver and a trace pay only for the steps that a trial
    /// takes, so they get each group's apart, with its numbers as constants.
    pub(super) fn play(&self, playing: Playing) -> Flag {
        let Playing { arena, routine, rule, .. } = playing;
        let is_split = match purpose() {
            Purpose::Sample => false,
            Purpose::Solve => true,
            Purpose::Tell => !routine.steps.is_intricate(&self.book.symbols),
        };
        let is_split = is_split && routine.throws && self.bands.len() <= FEW_BANDS;
        let apart = |whole: Who, party: Party, each: &dyn Fn(Who)| {
            let mut fixed = routine.readings.iter().filter(|reading| reading.is_fixed);
            if !is_split || !fixed.any(|reading| reading.name.of == party) {
                return each(whole);
            }
            let may_be_it = |band: &&Range<usize>| {
                party != Party::Owner || self.owns(self.groups[band.start], rule)
            };
            for band in self.bands.iter().filter(may_be_it) {
                let (first, last) = (band.start as i32, band.end as i32 - 1);
                when(whole.ge(first) & whole.le(last), || each(whole.clamp(first, last)));
            }
        };
        let has_begun = Local::<Flag>::new(false);
        let perform = |owner: Who, target: Who| {
            if routine.is_hostile && !self.are_enemies(owner, target).is_possible() {
                return;
            }
            let target = if routine.is_hostile { self.as_enemy(owner, target) } else { target };
            let compiled = self.compiled(arena, routine, [owner, target]);
            let evaluation = Evaluation::new(
                self,
                arena,
                routine,
                &compiled,
                vec![owner, target],
                playing.handed,
            );
            Performance { playing, evaluation }.begin(&has_begun);
        };
        unrolling(rule, &|| {
            apart(playing.who, Party::Owner, &|owner| {
                apart(playing.target, Party::Target, &|target| perform(owner, target))
            })
        });
        has_begun.get()
    }

    fn owns(&self, group: usize, rule: usize) -> bool {
        let share = &self.book.shares[group];
        match rule.checked_sub(self.book.abilities.len()) {
            Some(action) => share.actions.contains(&action),
            None => share.abilities.contains(&rule),
        }
    }
}

impl Performance<'_> {
    fn begin(&self, has_begun: &Local<Flag>) {
        let (evaluation, Playing { who, target, rule, marks, .. }) =
            (&self.evaluation, self.playing);
        let (owner, rule) = (
            || evaluation.referee.name(who),
            || Text::name(evaluation.referee.book.rule_name(rule)),
        );
        evaluation.with_play(|play| {
            let (mut steps, mut holds) = (&evaluation.compiled.block[..], Flag::TRUE);
            if let [CompiledStep { kind: StepKind::Require(test), reads, .. }, rest @ ..] = steps {
                evaluation.supply(reads, play);
                let heading =
                    || text!("  {who} rolls for {ability}", who = owner(), ability = rule());
                under_heading(&heading, &mut || holds = play.holds(test));
                steps = rest;
            }
            let heading = || {
                let aimed = Text::when(
                    !target.is(who),
                    vec![" → ".into(), evaluation.referee.name(target)],
                );
                text!("  {who}: {rule}{aimed}", who = owner(), rule = rule(), aimed)
            };
            when(holds, || {
                has_begun.set(true);
                if marks.is_some() {
                    tell!(heading());
                    self.block(steps, play);
                } else {
                    under_heading(&heading, &mut || _ = self.block(steps, play));
                }
            });
        });
    }

    /// This and the next three say where the rule's steps have come to an end.
    fn block(&self, steps: &[CompiledStep], play: &mut FormulaPlay) -> Flag {
        let mut has_ended = Flag::FALSE;
        for step in steps {
            has_ended |= where_it_holds(!has_ended, &mut || self.step(step, play));
        }
        has_ended
    }

    fn step(&self, step: &CompiledStep, play: &mut FormulaPlay) -> Flag {
        let (evaluation, Playing { arena, footing, .. }) = (&self.evaluation, self.playing);
        let (referee, owner) = (evaluation.referee, evaluation.party(Party::Owner));
        let (per_hp, exits) = (referee.book.symbols.per_hp, arena.exits());
        evaluation.supply(&step.reads, play);
        for (index, value) in &step.stores {
            let variable = Variable::of(play.amount(value).rounded_up(per_hp));
            evaluation.lets.borrow_mut()[*index] = Some(variable);
        }
        match &step.kind {
            StepKind::Let(_, value) if purpose() != Purpose::Tell => play.throw_behind(value),
            StepKind::Let(index, value) => {
                play.throw(value);
                if value.kind != OutputKind::Pool {
                    let name = Text::name(&evaluation.routine.steps.lets[*index]);
                    tell!(
                        "    {name} = {result}",
                        name,
                        result = value.shown(play.amount(value).amount)
                    );
                }
            }
            StepKind::Change(index, change, value) => {
                self.change(*index, *change, play.amount(value))
            }
            StepKind::Write(name, change, value) => self.write(*name, *change, play.amount(value)),
            StepKind::If(cases, other) => return self.choose(cases, other, play),
            StepKind::For(each) => return self.each(step, each, play),
            StepKind::Deal { amount, kind, to, from } => {
                let amount = play.amount(amount).rounded_up(1).max(0);
                self.deal(*to, *from, amount, kind.as_ref().map(|kind| play.amount(kind).amount));
            }
            StepKind::Use { action, on } => indented(&mut || {
                referee.use_action(self.playing, *action, owner, on.map(|on| evaluation.party(on)))
            }),
            StepKind::Raise { event, on, with } => self.raise(*event, *on, with),
            StepKind::Summon(preset) => arena.summon(owner, *preset),
            StepKind::Shuffle(deck) => {
                referee.piles[*deck].shuffle(owner);
                tell!(
                    "    {deck} is shuffled",
                    deck = Text::name(&referee.book.symbols.decks[*deck].name)
                );
            }
            StepKind::Flee => {
                when(arena.is_in(owner), || {
                    tell!("    {who} leaves the fight", who = referee.name(owner));
                    arena.flee(owner);
                });
                return Flag::TRUE;
            }
            StepKind::Require(_) | StepKind::Give(_) => unreachable!("it comes first, or alone"),
        }
        if step.may_end && arena.exits() > exits {
            !footing.holds(arena, owner)
        } else {
            Flag::FALSE
        }
    }

    fn choose(
        &self,
        cases: &[(Output, Vec<CompiledStep>)],
        other: &[CompiledStep],
        play: &mut FormulaPlay,
    ) -> Flag {
        let (mut is_open, mut has_ended) = (Flag::TRUE, Flag::FALSE);
        for (test, block) in cases {
            let holds = where_it_holds(is_open, &mut || play.holds(test));
            has_ended |= where_it_holds(holds, &mut || self.block(block, play));
            is_open &= !holds;
        }
        has_ended | where_it_holds(is_open & !other.is_empty(), &mut || self.block(other, play))
    }

    fn each(
        &self,
        step: &CompiledStep,
        each: &Loop<Output, CompiledStep>,
        play: &mut FormulaPlay,
    ) -> Flag {
        let (evaluation, arena) = (&self.evaluation, self.playing.arena);
        let (referee, owner) = (evaluation.referee, evaluation.party(Party::Owner));
        let is_loose = |tracks: &Vec<usize>| !tracks.iter().any(|&track| arena.heeds_track(track));
        let minds_order = !step.loose_tracks.as_ref().is_some_and(is_loose) || !takes_shortcuts();
        let first = each.first.as_ref().map(|first| play.amount(first).rounded_up(1));
        let with_member = |member: Who, work: &mut dyn FnMut(&mut FormulaPlay) -> Flag| {
            let heading = || text!("    for {who}:", who = referee.name(member));
            let mut result = Flag::FALSE;
            evaluation.parties.borrow_mut().push(member);
            under_heading(&heading, &mut || indented(&mut || result = work(&mut play.clone())));
            evaluation.parties.borrow_mut().pop();
            result
        };
        let mut chosen = Vec::new();
        for (row, is_member) in evaluation.members(each.circle).into_iter().enumerate() {
            let mut key = Num::ZERO;
            let is_chosen = where_it_holds(is_member, &mut || {
                with_member(who(row), &mut |play| {
                    evaluation.supply(&step.member_reads, play);
                    let fits = each.filter.as_ref().map_or(Flag::TRUE, |test| play.holds(test));
                    let by = each.key.as_ref().filter(|_| minds_order || first.is_some());
                    when(fits, || key = by.map_or(key, |by| hand_out(play.amount(by).amount)));
                    key = hand_out(key);
                    fits
                })
            });
            chosen.extend(is_chosen.is_possible().then_some((row, is_chosen, key)));
        }
        let place = |row| arena.place(who(row));
        let queue = LoopQueue::new(&chosen, &place, referee.first_foe);
        let passes = if minds_order { queue.in_order(first) } else { queue.in_any_order(first) };
        let mut has_ended = Flag::FALSE;
        for (is_chosen, member) in passes {
            let is_due =
                is_chosen & !has_ended & referee.is_among(arena, each.circle, owner, member);
            let ended = Local::<Flag>::new(false);
            when(is_due, || {
                unrolling(self.playing.rule, &|| {
                    ended.set(with_member(member, &mut |play| self.block(&each.body, play)))
                })
            });
            has_ended |= ended.get();
        }
        has_ended
    }

    fn raise(&self, event: usize, on: Option<Party>, with: &[usize]) {
        let (evaluation, symbols) = (&self.evaluation, &self.evaluation.referee.book.symbols);
        if !symbols.is_heard(RuleEvent::Raised(event)) {
            return;
        }
        let hand = |name: &String| {
            let given = symbols
                .spelling
                .find(name, with.iter().map(|&at| &evaluation.routine.steps.lets[at]));
            given.map_or_else(|| Variable::of(Num::ZERO), |at| evaluation.variable(with[at]))
        };
        let handed: Vec<Variable> = symbols.events[event].lets.iter().map(hand).collect();
        let [owner, target] = [Party::Owner, Party::Target].map(|party| evaluation.party(party));
        let pair = on.map_or([owner, target], |on| [evaluation.party(on), owner]);
        indented(&mut || {
            _ = evaluation.referee.raise(
                evaluation.arena,
                RuleEvent::Raised(event),
                pair,
                &handed,
                Flag::FALSE,
            )
        });
    }
}

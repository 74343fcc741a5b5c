//! Records the user's rules among a game's: their state, their names and their steps.

use std::ops::Range;

use super::Arena;
use super::book::{Aim, Rulebook, Track};
use super::names::{Sort, Symbol, What};
use super::routine::{CompiledSteps, Routine};
use super::steps::{Assignment, StepKind};
use crate::formula::{Amount, FormulaPlay, Output, OutputKind, When};
use crate::games::combat::{Roster, Ruleset, Side, Who, detail, who};
use crate::program::{
    Counter, Flag, Local, Num, Purpose, Scorecard, Var, Vars, pick, purpose, tell, when,
};
use crate::text::{Text, text};

type Test = Option<When<Symbol>>;

/// With more groups than this, steps are not recorded for each pair of them.
const FEW_BANDS: usize = 8;

/// Declare it with the game's vars. All but reading is for steps, and not for the setup.
pub struct Referee<'a> {
    pub(super) book: &'a Rulebook,
    /// Each row's group.
    pub(super) groups: Vec<usize>,
    pub(super) bands: Vec<Range<usize>>,
    pub(super) first_foe: usize,
    names: Vec<Text>,
    tracks: Vec<Vars>,
    /// The uses left of each ability, and of each action, that has a limit.
    pub(super) uses: [Vec<Option<Vars>>; 2],
    /// For one whose `down` has yet to fire, 1 more than the row that felled it.
    pub(super) falling: Vars,
    pub(super) fired: Vec<Counter>,
}

/// One playing of a routine.
pub(super) struct Playing<'a> {
    pub arena: &'a dyn Arena,
    pub routine: &'a Routine,
    pub who: Who,
    pub target: Who,
    /// Whether a group has the routine.
    pub is_owner: &'a dyn Fn(usize) -> bool,
    /// It goes on though its owner is down.
    pub persists: bool,
    /// Called where its `when` holds.
    pub begin: &'a dyn Fn(),
    /// Set where its target loses HP.
    pub took_hp: &'a Local<Flag>,
}

impl<'a> Referee<'a> {
    pub fn new<R: Ruleset>(book: &'a Rulebook, roster: &Roster<R>) -> Self {
        let groups: Vec<usize> = roster.all().map(|row| roster.band(row).index).collect();
        let bands = roster.bands.iter().map(|band| band.rows.clone()).collect();
        let (first_foe, names) = (roster.side(Side::Foes).start, roster.names());
        let vars = |name, ends: &dyn Fn(usize) -> [i32; 2]| -> Vars {
            let ends = groups.iter().map(|&group| ends(group));
            ends.map(|[start, most]| Var::new(name, 0..=most, start)).collect()
        };
        let uses = |limit: Option<i32>, has: &dyn Fn(usize) -> bool| {
            limit.map(|uses| vars("uses", &|group| [if has(group) { uses } else { 0 }; 2]))
        };
        let abilities = book.abilities.iter().enumerate().map(|(at, ability)| {
            uses(ability.uses, &|group| book.shares[group].abilities.contains(&at))
        });
        let actions = book.actions.iter().enumerate().map(|(at, action)| {
            uses(action.uses, &|group| book.shares[group].actions.contains(&at))
        });
        let uses = [abilities.collect(), actions.collect()];
        let tracks =
            book.tracks.iter().map(|track| vars("track", &|_| [track.start, track.most])).collect();
        let falling = match book.has_event(super::Trigger::Down) {
            true => vars("falling", &|_| [0, groups.len() as i32]),
            false => Vars::from_iter([]),
        };
        let fired = book.abilities.iter().map(|_| Counter::new("fired", 1)).collect();
        Self { book, groups, bands, first_foe, names, tracks, uses, falling, fired }
    }

    pub fn track(&self, track: usize, who: Who) -> Num {
        self.tracks[track].get(who)
    }

    /// Such as `, heal ×2`, for each ability and action that `who` has a limited use of.
    pub fn uses_left(&self, who: Who) -> Vec<Text> {
        let abilities = self.book.abilities.iter().map(|ability| &ability.name);
        let names = abilities.chain(self.book.actions.iter().map(|action| &action.name));
        let each = names.zip(self.uses.iter().flatten()).filter_map(|(name, uses)| {
            let left = uses.as_ref()?.get(who);
            Some(detail(left.gt(0), text!("{name} ×{left}", name = Text::name(name), left)))
        });
        each.collect()
    }

    /// A name's value for `who`, whose target is `target`.
    pub fn read(&self, arena: &dyn Arena, name: Symbol, who: Who, target: Who) -> Amount {
        let (who, other) = if name.of_target { (target, who) } else { (who, target) };
        let amount = arena.read(name.what, who, other);
        Amount { amount, per_unit: self.book.symbols.per_unit(name.what) }
    }

    /// An absent condition holds.
    pub fn holds(&self, arena: &dyn Arena, test: &Test, who: Who, target: Who) -> Flag {
        let read = |&name: &Symbol| self.read(arena, name, who, target);
        test.as_ref().map_or(Flag::TRUE, |test| test.in_play(&read))
    }

    /// One of the game's formulas, for `who`, rounded up.
    pub fn reckon(&self, arena: &dyn Arena, formula: usize, who: Who) -> Num {
        self.value(arena, &self.book.formulas[formula], who, who)
    }

    /// What each ability, by its name, adds to a term of `who`, who is dealing with `other`.
    pub fn changes(&self, arena: &dyn Arena, term: &str, who: Who, other: Who) -> Vec<(&str, Num)> {
        let mut changes = Vec::new();
        for (index, ability) in self.book.abilities.iter().enumerate() {
            let is_to_it = |(at, _): &&(usize, _)| self.book.symbols.terms[*at].0 == term;
            let Some((_, amount)) = ability.changes.iter().find(is_to_it) else { continue };
            let has = self.flag(who, &|group| self.book.shares[group].abilities.contains(&index));
            let added = Local::<Num>::new(0);
            when(has & arena.is_in_force(index, who), || {
                let test = ability.routine.as_ref().filter(|routine| !routine.steps.is_empty());
                let holds = |test| self.value(arena, test, who, other).gt(0);
                when(test.map_or(Flag::TRUE, holds), || {
                    added.set(self.value(arena, amount, who, other));
                    self.fired[index].mark();
                });
            });
            changes.push((&*ability.name, added.get()));
        }
        changes
    }

    fn each_track(&self) -> impl Iterator<Item = (&Track, &Vars)> {
        self.book.tracks.iter().zip(&self.tracks)
    }

    /// As a round begins, before its event.
    pub fn reset_tracks(&self) {
        for (track, vars) in self.each_track().filter(|(track, _)| track.resets) {
            self.rows().for_each(|row| vars.row(row).set(track.start));
        }
    }

    /// As a turn ends, after its event.
    pub fn fade_tracks(&self, who: Who) {
        for (_, vars) in self.each_track().filter(|(track, _)| track.fades) {
            vars.set(who, (vars.get(who) - 1).max(0));
        }
    }

    /// Gives a row its tracks and uses as they were at first, for another fight.
    pub fn refresh(&self, row: usize) {
        self.each_track().for_each(|(track, vars)| vars.row(row).set(track.start));
        self.uses.iter().flatten().flatten().for_each(|vars| vars.row(row).refill());
    }

    /// For the solver's tidying: erases what a row that is out for good has, but the `kept` tracks.
    pub fn forget(&self, row: usize, kept: &[usize]) {
        let tracks = self.tracks.iter().enumerate().filter(|(at, _)| !kept.contains(at));
        let all = tracks.map(|(_, vars)| vars).chain(self.uses.iter().flatten().flatten());
        all.for_each(|vars| vars.row(row).forget());
    }

    /// Such as `, poison 2`, for each of a row's tracks that can differ and is above 0.
    pub fn tracks_held(&self, row: usize) -> Vec<Text> {
        let each = self.each_track().map(|(track, vars)| {
            let amount = vars.row(row).get();
            let words = text!("{name} {amount}", name = Text::name(&track.name), amount);
            detail(amount.gt(0) & amount.fixed().is_none(), words)
        });
        each.collect()
    }

    /// Notes which abilities ever fired.
    pub fn report(&self, card: &mut Scorecard) {
        for (ability, &fired) in self.book.abilities.iter().zip(&self.fired) {
            if ability.routine.is_some() || ability.is_in_the_spec {
                card.ability(&ability.name, fired);
            }
        }
    }

    pub(super) fn rows(&self) -> Range<usize> {
        0..self.groups.len()
    }

    pub(super) fn name(&self, who: Who) -> Text {
        Text::one_of(who, self.names.clone())
    }

    pub(super) fn flag(&self, who: Who, of: &dyn Fn(usize) -> bool) -> Flag {
        pick(who, self.groups.iter().map(|&group| Flag::from(of(group))))
    }

    /// Whether `row` is in, and on the side that `who` has this aim at.
    pub fn is_in_reach(&self, arena: &dyn Arena, aim: Aim, who: Who, row: usize) -> Flag {
        let is_foe = who.ge(self.first_foe as i32);
        let is_wanted = match aim {
            Aim::Oneself => who.is(row as i32),
            _ if aim.is_hostile() == (row < self.first_foe) => is_foe,
            _ => !is_foe,
        };
        if is_wanted.is_possible() { is_wanted & arena.is_in(self::who(row)) } else { is_wanted }
    }

    /// What a routine's fixed names are for these two, where that is the same in every trial.
    fn constants(&self, arena: &dyn Arena, routine: &Routine, pair: [Who; 2]) -> Vec<Option<i32>> {
        let fixed = |name| self.read(arena, name, pair[0], pair[1]).amount.fixed();
        let readings = routine.readings.iter();
        readings.map(|reading| reading.is_fixed.then(|| fixed(reading.name))?).collect()
    }

    fn value(&self, arena: &dyn Arena, routine: &Routine, who: Who, target: Who) -> Num {
        let compiled =
            routine.given(self.constants(arena, routine, [who, target]), &self.book.symbols);
        let (mut play, stage) = (compiled.plan.play(), &compiled.stages[0]);
        for (name, input) in &stage.inputs {
            play.supply(input, self.read(arena, *name, who, target).amount);
        }
        play.amount(&stage.value).rounded_up(1)
    }

    /// The solver and a trace pay only for the steps that a trial takes, so they get each group's
    /// apart, with its numbers as constants.
    pub(super) fn play(&self, playing: &Playing) {
        let &Playing { arena, routine, is_owner, .. } = playing;
        let throws = routine.throws(&self.book.symbols);
        let is_split = purpose() != Purpose::Sample && throws && self.bands.len() <= FEW_BANDS;
        let apart = |whole: Who, of_target: bool, each: &dyn Fn(Who)| {
            let mut fixed = routine.readings.iter().filter(|reading| reading.is_fixed);
            if !is_split || !fixed.any(|reading| reading.name.of_target == of_target) {
                return each(whole);
            }
            let may_be_it = |band: &&Range<usize>| of_target || is_owner(self.groups[band.start]);
            for band in self.bands.iter().filter(may_be_it) {
                let (first, last) = (band.start as i32, band.end as i32 - 1);
                when(whole.ge(first) & whole.le(last), || each(whole.clamp(first, last)));
            }
        };
        apart(playing.who, false, &|who| {
            apart(playing.target, true, &|target| {
                let [mine, other] =
                    [who, target].map(|row| row.ge(self.first_foe as i32).count().fixed());
                if routine.is_hostile && mine.is_some() && mine == other {
                    return;
                }
                let constants = self.constants(arena, routine, [who, target]);
                let compiled = routine.given(constants, &self.book.symbols);
                if routine.steps[0].deed != StepKind::Require {
                    (playing.begin)();
                }
                let plan =
                    if purpose() == Purpose::Tell { &compiled.plan } else { &compiled.untold };
                let playing = Playing { who, target, ..*playing };
                self.play_from(0, &playing, &compiled, &mut plan.play());
            });
        });
    }

    fn play_from(
        &self,
        index: usize,
        playing: &Playing,
        compiled: &CompiledSteps,
        play: &mut FormulaPlay,
    ) {
        let &Playing { arena, routine, who, target, .. } = playing;
        let Some((step, stage)) = routine.steps.get(index).zip(compiled.stages.get(index)) else {
            return;
        };
        for (name, input) in &stage.inputs {
            play.supply(input, self.read(arena, *name, who, target).amount);
        }
        let mut goes_on = Flag::TRUE;
        match step.deed {
            StepKind::Let(_) if purpose() != Purpose::Tell => play.throw_behind(&stage.value),
            StepKind::Let(ref name) => {
                play.throw(&stage.value);
                if stage.value.kind != OutputKind::Pool {
                    let result = stage.value.shown(play.amount(&stage.value).amount);
                    tell!("    {name} = {result}", name = Text::name(name), result);
                }
            }
            StepKind::Write(name, change) => {
                under(&stage.conditions, play, &mut |play| {
                    self.write(playing, name, change, play.amount(&stage.value))
                });
                let symbols = &self.book.symbols;
                let spares_it =
                    name.of_target && playing.routine.is_hostile && !symbols.any_step_fells;
                if step.fells(symbols) && !spares_it && !playing.persists {
                    goes_on = arena.is_in(who);
                }
            }
            StepKind::Require | StepKind::Give => {
                goes_on = play.holds(&stage.value);
                when(goes_on, playing.begin);
            }
        }
        when(goes_on, || self.play_from(index + 1, playing, compiled, play));
    }

    fn write(&self, playing: &Playing, name: Symbol, change: Assignment, amount: Amount) {
        let (arena, symbols) = (playing.arena, &self.book.symbols);
        let whom = if name.of_target { playing.target } else { playing.who };
        let per_unit = symbols.per_unit(name.what);
        let value = amount.rounded_up(per_unit);
        let value = if change == Assignment::Set { value } else { value.max(0) };
        let read = || self.read(arena, name, playing.who, playing.target).amount;
        let changed = |before: Num| match change {
            Assignment::Set => value,
            Assignment::Raise => before + value,
            Assignment::Lower => before - value,
        };
        let change_in_words = |before: Num| {
            let label = Text::name(symbols.text(Symbol { of_target: false, ..name }));
            let [from, to] = [before, read()].map(|number| Text::parts(number, per_unit));
            let whom = self.name(whom);
            let same = text!("    {whom}: {label} stays at {to}", whom, label, to);
            let moved =
                text!("    {whom}: {label} goes from {from} to {to}", whom, label, from, to);
            Text::either(before.is(read()), same, moved)
        };
        let tell_change = |before| {
            when(Flag::from(purpose() == Purpose::Tell), || tell!(change_in_words(before)))
        };
        let harm = |amount: Num, term: Option<usize>| {
            let before = arena.hp(whom);
            match term {
                Some(term) => arena.write(term, playing.who, whom, amount),
                None => arena.harm(playing.who, whom, amount),
            }
            playing.took_hp.set(playing.took_hp.get() | arena.hp(whom).lt(before) & name.of_target);
        };
        let heal = |amount: Num| {
            let before = read();
            arena.heal(whom, amount);
            tell_change(before);
        };
        if let What::Track(track) = name.what {
            let before = read();
            self.tracks[track].set(whom, changed(before).clamp(0, self.book.tracks[track].most));
            tell_change(before);
        } else {
            when(arena.is_in(whom), || match (name.what, change) {
                (What::Term(term), _) if symbols.sort(name.what) == Sort::Harm => {
                    harm(value, Some(term))
                }
                (What::Term(term), _) => {
                    let before = read();
                    arena.write(term, playing.who, whom, changed(before));
                    tell_change(before);
                }
                (_, Assignment::Lower) => harm(value, None),
                (_, Assignment::Raise) => heal(value),
                (_, Assignment::Set) => {
                    let gain = value - read();
                    when(gain.ge(0), || heal(gain.max(0)));
                    when(gain.lt(0), || harm((-gain).max(0), None));
                }
            });
        }
        arena.after_step(playing.who, whom);
    }
}

fn under(conditions: &[Output], play: &mut FormulaPlay, rule: &mut dyn FnMut(&mut FormulaPlay)) {
    match conditions {
        [] => rule(play),
        [first, rest @ ..] => when(play.holds(first), || under(rest, play, rule)),
    }
}

//! The state that the user's rules keep among a game's, and the reading of their names.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use super::Arena;
use super::book::{Resets, Rulebook, Track, TrackStart, Trigger};
use super::decks::Pile;
use super::evaluation::{Evaluation, Variable};
use super::names::{Party, Symbol};
use super::routine::{Reckoning, Routine};
use super::steps::Circle;
use crate::formula::Amount;
use crate::games::combat::{Roster, Ruleset, Side, Who, detail, who};
use crate::program::{
    Abort, Counter, Flag, Local, Num, Scorecard, Span, Value, Var, Vars, give_up, pick, tell, when,
    where_it_holds,
};
use crate::text::{Text, text};

/// Declare it with the game's vars. All but reading is for steps, and not for the setup.
pub struct Referee<'a> {
    pub(super) book: &'a Rulebook,
    /// Each row's group.
    pub(super) groups: Vec<usize>,
    pub(super) bands: Vec<Range<usize>>,
    pub(super) first_foe: usize,
    names: Vec<Text>,
    pub(super) tracks: Vec<Vars>,
    /// What each track that starts by a formula came to.
    starts: Vec<Option<Vars>>,
    pub(super) piles: Vec<Pile<'a>>,
    /// The uses left of each ability, and of each action, that has a limit.
    pub(super) uses: [Vec<Option<Vars>>; 2],
    /// The fight tells those who are down from the dead.
    pub(super) keeps_the_fallen: bool,
    /// For one whose `down` is not over, 1 more than the row that felled it, and as many more as
    /// there are rows for each `use` that the fall was inside.
    pub(super) falling: Vars,
    /// It has a use for that.
    pub(super) notes_falls: bool,
    pub(super) fired: Vec<Counter>,
    /// While rules are recorded: those that are being played, by [`Rulebook::rule_name`]'s numbers;
    /// how many `use`s this is inside; and whose `wounded` it is in, with the dealer.
    pub(super) playing: RefCell<Vec<usize>>,
    pub(super) depth: Cell<usize>,
    pub(super) wound: Cell<Option<[Who; 2]>>,
    /// The rows that each fall which has been recorded may be of.
    pub(super) falls: RefCell<Vec<Span>>,
}

impl<'a> Referee<'a> {
    pub fn new<R: Ruleset>(
        book: &'a Rulebook,
        roster: &Roster<R>,
        [keeps_the_fallen, falls_quietly]: [bool; 2],
    ) -> Self {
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
        let track = |track: &Track| match track.start {
            TrackStart::Number(start) => (vars("track", &|_| [start, track.most]), None),
            TrackStart::Formula(_) => {
                let [now, start] = ["track", "start"].map(|name| vars(name, &|_| [0, track.most]));
                (now, Some(start))
            }
        };
        let (tracks, starts) = book.tracks.iter().map(track).unzip();
        let notes_falls = keeps_the_fallen && !falls_quietly || book.has_event(Trigger::Down);
        let falling = match notes_falls {
            true => vars("falling", &|_| [0, groups.len() as i32 * (book.deepest_use() + 1)]),
            false => Vars::from_iter([]),
        };
        Self {
            notes_falls,
            piles: book.symbols.decks.iter().map(|deck| Pile::new(deck, groups.len())).collect(),
            fired: book.abilities.iter().map(|_| Counter::new("fired", 1)).collect(),
            playing: RefCell::default(),
            depth: Cell::default(),
            wound: Cell::default(),
            falls: RefCell::default(),
            book,
            groups,
            bands,
            first_foe,
            names,
            tracks,
            starts,
            uses,
            keeps_the_fallen,
            falling,
        }
    }

    pub fn track(&self, track: usize, who: Who) -> Num {
        self.tracks[track].get(who)
    }

    /// Such as `, heal ×2`, for each ability and action that `who` has a limited use of.
    pub fn uses_left(&self, who: Who) -> Vec<Text> {
        let each = self.uses.iter().flatten().enumerate().filter_map(|(rule, uses)| {
            let (left, name) = (uses.as_ref()?.get(who), Text::name(self.book.rule_name(rule)));
            Some(detail(left.gt(0), text!("{name} ×{left}", name, left)))
        });
        each.collect()
    }

    /// A name's value, among the owner, the target and each loop's member.
    pub(super) fn read(&self, arena: &dyn Arena, name: Symbol, parties: &[Who]) -> Num {
        let other = if name.of == Party::Owner { Party::Target } else { Party::Owner };
        arena.read(name.what, parties[name.of.index()], parties[other.index()])
    }

    /// An absent condition holds.
    pub fn holds(
        &self,
        arena: &dyn Arena,
        test: &Option<Reckoning>,
        who: Who,
        target: Who,
    ) -> Flag {
        test.as_ref().map_or(Flag::TRUE, |test| {
            self.reckoned(arena, test, [who, target], &|evaluation| evaluation.holds())
        })
    }

    /// Where it is `asked`, and the condition doesn't fail whatever the target. Testing this first
    /// spares the search for one.
    pub fn may_hold(
        &self,
        arena: &dyn Arena,
        test: &Option<Reckoning>,
        who: Who,
        asked: Flag,
    ) -> Flag {
        match self.book.heeds_the_target(test) {
            true => asked,
            false => where_it_holds(asked, &mut || self.holds(arena, test, who, who)),
        }
    }

    /// In units that are the same for anyone.
    pub fn score(&self, arena: &dyn Arena, formula: &Reckoning, who: Who, target: Who) -> Num {
        self.reckoned(arena, formula, [who, target], &|evaluation| evaluation.value().amount)
    }

    fn reckoned<T: Value>(
        &self,
        arena: &dyn Arena,
        Reckoning(routine): &Reckoning,
        [owner, target]: [Who; 2],
        result: &dyn Fn(&Evaluation) -> T,
    ) -> T {
        let span = |name: Symbol| match name.of {
            Party::Member(_) => {
                let each = self.rows().map(|row| arena.read(name.what, who(row), owner).span());
                each.reduce(Span::hull).expect("a fight has rows")
            }
            _ => self.read(arena, name, &[owner, target]).span(),
        };
        let spans = routine.readings.iter().map(|reading| span(reading.name)).collect();
        let Some(compiled) = routine.given(spans, &self.book.symbols) else {
            give_up(Abort::HugeNumbers);
            return T::of(Num::ZERO.operand());
        };
        result(&Evaluation::new(self, arena, routine, &compiled, vec![owner, target], &[]))
    }

    /// One of the game's formulas, for `who`, rounded up.
    pub fn reckon(&self, arena: &dyn Arena, formula: usize, who: Who) -> Num {
        self.value(arena, &self.book.formulas[formula], [who, who], &[]).rounded_up(1)
    }

    /// That of a routine which is one formula.
    pub(super) fn value(
        &self,
        arena: &dyn Arena,
        routine: &Routine,
        pair: [Who; 2],
        handed: &[Variable],
    ) -> Amount {
        let compiled = self.compiled(arena, routine, pair);
        Evaluation::new(self, arena, routine, &compiled, pair.into(), handed).value()
    }

    /// What each ability, by its name, adds to a term of `who`, who is dealing with `other`.
    pub fn changes(&self, arena: &dyn Arena, term: &str, who: Who, other: Who) -> Vec<(&str, Num)> {
        let mut changes = Vec::new();
        for (index, ability) in self.book.abilities.iter().enumerate() {
            let is_to_it = |(at, _): &&(usize, _)| self.book.symbols.terms[*at].0 == term;
            let Some((_, amount)) = ability.changes.iter().find(is_to_it) else { continue };
            let has = self.flag(who, &|group| self.book.shares[group].abilities.contains(&index));
            let added = Local::<Num>::new(0);
            let value = |routine| self.value(arena, routine, [who, other], &[]).rounded_up(1);
            when(has & arena.is_in_force(index, who), || {
                let test = ability.routine.as_ref().filter(|it| !it.steps.block.is_empty());
                when(test.map_or(Flag::TRUE, |test| value(test).gt(0)), || {
                    added.set(value(amount));
                    self.fired[index].mark();
                });
            });
            changes.push((&*ability.name, added.get()));
        }
        changes
    }

    fn each_track(&self) -> impl Iterator<Item = (usize, &Track, &Vars)> {
        let tracks = self.book.tracks.iter().zip(&self.tracks).enumerate();
        tracks.map(|(at, (track, vars))| (at, track, vars))
    }

    /// For a creature whose stats have been drawn.
    pub fn start_tracks(&self, arena: &dyn Arena, row: usize) {
        for (at, track, vars) in self.each_track() {
            if let (TrackStart::Formula(formula), Some(starts)) = (track.start, &self.starts[at]) {
                let value = self.reckon(arena, formula, who(row)).clamp(0, track.most);
                starts.row(row).set(value);
                vars.row(row).set(value);
            }
        }
    }

    /// Puts the tracks that are `wanted` back to their start.
    fn restart(&self, owner: Who, wanted: &dyn Fn(&Track) -> bool) {
        for (at, track, vars) in self.each_track().filter(|(_, track, _)| wanted(track)) {
            match (track.start, &self.starts[at]) {
                (TrackStart::Number(start), _) => vars.set(owner, start),
                (_, starts) => starts.iter().for_each(|starts| vars.set(owner, starts.get(owner))),
            }
        }
    }

    /// As a round or the owner's turn begins, before its event.
    pub fn reset_tracks(&self, moment: Resets, owner: Who) {
        self.restart(owner, &|track| track.resets == moment);
    }

    /// As a turn ends, after its event.
    pub fn fade_tracks(&self, who: Who) {
        for (_, track, vars) in self.each_track().filter(|(_, track, _)| track.fades) {
            let (before, name) = (vars.get(who), Text::name(&track.name));
            vars.set(who, (before - 1).max(0));
            when(before.gt(0), || {
                tell!(
                    "  {who}: {name} fades to {left}",
                    who = self.name(who),
                    name,
                    left = before - 1
                )
            });
        }
    }

    pub fn is_stunned(&self, who: Who) -> Flag {
        let stuns = self.each_track().filter(|(_, track, _)| track.stuns);
        Flag::any(stuns.map(|(.., vars)| vars.get(who).gt(0)))
    }

    /// Gives a row its tracks and uses as they were at first, for another scene. Unless it is to be
    /// `as_it_began`, its deck and the tracks that keep stay.
    pub fn refresh(&self, row: usize, as_it_began: bool) {
        self.restart(who(row), &|track| as_it_began || !track.keeps);
        self.uses.iter().flatten().flatten().for_each(|vars| vars.row(row).refill());
        self.piles.iter().filter(|_| as_it_began).for_each(|pile| pile.renew(row));
    }

    /// For the solver's tidying: erases what a row that is out has, but the `kept` tracks. With a
    /// sequel, it may yet start again.
    pub fn forget(&self, row: usize, kept: &[usize], has_a_sequel: bool) {
        let tracks = self.tracks.iter().enumerate().filter(|(at, _)| !kept.contains(at));
        let starts = self.starts.iter().flatten().filter(|_| !has_a_sequel);
        let all = tracks.map(|(_, vars)| vars).chain(self.uses.iter().flatten().flatten());
        all.chain(starts).for_each(|vars| vars.row(row).forget());
        self.piles.iter().for_each(|pile| pile.renew(row));
    }

    /// Such as `, poison 2`, for each of a row's tracks that is above 0, and its decks. Those
    /// that are the same in every trial are left out, and for one who `is_new`, those with no formula.
    pub fn tracks_held(&self, row: usize, is_new: bool) -> Vec<Text> {
        let each = self.each_track().map(|(at, track, vars)| {
            let amount = vars.row(row).get();
            let words = text!("{name} {amount}", name = Text::name(&track.name), amount);
            let is_shown =
                if is_new { self.starts[at].is_some() } else { amount.fixed().is_none() };
            detail(amount.gt(0) & is_shown, words)
        });
        each.chain(self.piles.iter().map(|pile| pile.in_words(row))).collect()
    }

    /// Notes which abilities ever fired.
    pub fn report(&self, card: &mut Scorecard) {
        for (ability, &fired) in self.book.abilities.iter().zip(&self.fired) {
            if ability.routine.is_some() && ability.is_watched || ability.is_in_the_spec {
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

    pub(super) fn are_enemies(&self, one: Who, other: Who) -> Flag {
        let [one, other] = [one, other].map(|row| row.ge(self.first_foe as i32));
        other.either(!one, one)
    }

    /// `other`, which is known to be an enemy of `one`.
    pub(super) fn as_enemy(&self, one: Who, other: Who) -> Who {
        let (Span { least, most }, first_foe) = (one.span(), self.first_foe as i32);
        match () {
            () if most < first_foe => other.known_within(first_foe, i32::MAX),
            () if least >= first_foe => other.known_within(0, first_foe - 1),
            () => other,
        }
    }

    /// Whether `other` is in that circle of `owner`'s just now.
    pub(super) fn is_among(
        &self,
        arena: &dyn Arena,
        circle: Circle,
        owner: Who,
        other: Who,
    ) -> Flag {
        let are_enemies = self.are_enemies(owner, other);
        let is_near = match circle {
            Circle::Allies => !are_enemies & !owner.is(other),
            _ if circle.is_hostile() => are_enemies,
            _ => !are_enemies,
        };
        match circle.is_down() {
            _ if !is_near.is_possible() => is_near,
            true => is_near & arena.lies(other),
            false => is_near & arena.is_in(other),
        }
    }
}

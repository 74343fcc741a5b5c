//! Which abilities fire on an event, in what order, and on whom.

use std::ops::Range;

use super::Arena;
use super::book::{Aim, RuleEvent, Trigger};
use super::evaluation::Variable;
use super::playing::{Footing, Playing};
use super::referee::Referee;
use crate::games::combat::{Who, who};
use crate::program::{Flag, Local, Num, Vars, when, where_it_holds};

impl Referee<'_> {
    /// An event of a turn or a round, for one who may be out.
    pub fn fire(&self, arena: &dyn Arena, event: Trigger, who: Who) {
        let rests = if event == Trigger::Rest { arena.lies(who) } else { Flag::FALSE };
        self.settling(arena, &mut || self.raise(arena, event.into(), [who, who], &[], rests));
    }

    /// Fires the abilities for the event of the first of `pair`, and gives the most who can go
    /// down by them. Where it `endures`, they fire and are played out, whether it is down or not.
    pub(super) fn raise(
        &self,
        arena: &dyn Arena,
        event: RuleEvent,
        pair @ [who, _]: [Who; 2],
        handed: &[Variable],
        mut endures: Flag,
    ) -> usize {
        let mut fallers = 0;
        for (index, groups) in self.sequence(event) {
            if self.playing.borrow().contains(&index) {
                continue;
            }
            let ability = &self.book.abilities[index];
            let footing =
                Footing { endures, even_down: ability.even_down, rescues: event.rescues() };
            when(self.flag(who, &|group| groups.contains(&group)), || {
                let mut rows = self.rows().filter(|&row| groups.contains(&self.groups[row]));
                let (first, last) =
                    (rows.clone().next().unwrap_or(0), rows.next_back().unwrap_or(0));
                let pair @ [who, _] = [who.known_within(first as i32, last as i32), pair[1]];
                let is_there = match event == Trigger::Down.into() {
                    true => endures,
                    false => footing.holds(arena, who),
                };
                let is_ready = has_a_use(&self.uses[0][index], who) & arena.is_in_force(index, who);
                let falls = self.falls_in(&mut || {
                    when(is_there & is_ready, || self.trigger(arena, index, pair, handed, footing))
                });
                let routine = ability.routine.as_ref().expect("someone has it");
                fallers +=
                    self.book.most_felled(routine, ability.aim, self.groups.len()).min(falls);
            });
            if event == Trigger::Down.into() && self.keeps_the_fallen {
                endures &= arena.lies(who);
            }
        }
        fallers
    }

    /// The abilities for an event, each with the groups that have it at that place. One comes twice
    /// only if two groups list theirs in different orders.
    fn sequence(&self, event: RuleEvent) -> Vec<(usize, Vec<usize>)> {
        let mut sequence: Vec<(usize, Vec<usize>)> = Vec::new();
        for group in 0..self.book.shares.len() {
            let mut next = 0;
            for ability in self.book.listening(group, event) {
                next += sequence[next..].iter().take_while(|(other, _)| *other != ability).count();
                sequence.extend((next == sequence.len()).then_some((ability, Vec::new())));
                sequence[next].1.push(group);
                next += 1;
            }
        }
        sequence
    }

    fn trigger(
        &self,
        arena: &dyn Arena,
        rule: usize,
        [owner, other]: [Who; 2],
        handed: &[Variable],
        footing: Footing,
    ) {
        let ability = &self.book.abilities[rule];
        let routine = ability.routine.as_ref().expect("someone has it");
        let (mut found, mut picked) = (Flag::TRUE, other);
        if let Some(aim) = ability.aim.filter(|aim| aim.picks()) {
            (found, picked) = self.pick(arena, aim, owner, &|row| {
                let test = |among| self.value(arena, among, [owner, who(row)], handed).amount.gt(0);
                ability.among.as_ref().map_or(Flag::TRUE, test)
            });
        }
        let (aim, mut has_fired) = (ability.aim.unwrap_or(Aim::Foe), Flag::FALSE);
        let minds_order = self.book.minds_targets_order(routine, aim);
        self.playing.borrow_mut().push(rule);
        for (is_met, target) in
            self.targets(arena, aim, [owner, picked], minds_order, &|_| Flag::TRUE)
        {
            let goes_on = || arena.is_in(target) & footing.holds(arena, owner);
            let is_met = found & is_met & if aim.is_area() { goes_on() } else { Flag::TRUE };
            let playing =
                Playing { arena, rule, routine, who: owner, target, handed, footing, marks: None };
            when(is_met, || has_fired |= self.play(playing));
        }
        self.playing.borrow_mut().pop();
        when(has_fired, || {
            spend(&self.uses[0][rule], owner);
            self.fired[rule].mark();
        });
    }

    /// Whether anyone whom the aim is at `fits`, and which of those its target rule takes.
    pub(super) fn pick(
        &self,
        arena: &dyn Arena,
        aim: Aim,
        owner: Who,
        fits: &dyn Fn(usize) -> Flag,
    ) -> (Flag, Who) {
        let open = self.in_reach(arena, aim, owner, self.rows(), fits);
        let (found, picked) = (Flag::any(open.iter().copied()), Local::<Num>::new(owner));
        when(found, || picked.set(arena.choose(owner, aim.circle(), &|row| open[row])));
        (found, picked.get())
    }

    /// For each of `rows`, whether the aim is at it, and it `fits`.
    pub(super) fn in_reach(
        &self,
        arena: &dyn Arena,
        aim: Aim,
        owner: Who,
        rows: Range<usize>,
        fits: &dyn Fn(usize) -> Flag,
    ) -> Vec<Flag> {
        let is_near = |row| self.is_among(arena, aim.circle(), owner, who(row));
        rows.map(|row| where_it_holds(is_near(row), &mut || fits(row))).collect()
    }

    /// Every target, with the trials in which it is one. An area's go group by group, and where it
    /// `minds_order`, through a group's members in turn order.
    pub(super) fn targets(
        &self,
        arena: &dyn Arena,
        aim: Aim,
        [owner, picked]: [Who; 2],
        minds_order: bool,
        fits: &dyn Fn(usize) -> Flag,
    ) -> Vec<(Flag, Who)> {
        if !aim.is_area() {
            return vec![(Flag::TRUE, if aim == Aim::Oneself { owner } else { picked })];
        }
        let of_band = |rows: &Range<usize>| {
            let met = self.in_reach(arena, aim, owner, rows.clone(), fits);
            match minds_order {
                true => arena.in_turn_order(rows.clone(), &met),
                false => met.into_iter().zip(rows.clone().map(who)).collect(),
            }
        };
        self.bands.iter().flat_map(of_band).filter(|(is_met, _)| is_met.is_possible()).collect()
    }
}

pub(super) fn has_a_use(uses: &Option<Vars>, who: Who) -> Flag {
    uses.as_ref().map_or(Flag::TRUE, |uses| uses.get(who).gt(0))
}

pub(super) fn spend(uses: &Option<Vars>, who: Who) {
    uses.iter().for_each(|uses| uses.set(who, (uses.get(who) - 1).max(0)));
}

//! Which abilities fire on an event and in what order, and what taking an action sets off.

use std::ops::Range;

use super::Arena;
use super::book::{Ability, Aim, Trigger};
use super::referee::{Playing, Referee};
use super::steps::{Step, StepKind};
use crate::games::combat::{Who, who};
use crate::program::{Flag, Local, Num, Vars, least_positive, pick, tell, when};
use crate::text::Text;

/// An attack on one target that was in, once its effects are dealt.
#[derive(Clone, Copy)]
pub struct Blow {
    /// The trials in which it was made.
    pub made: Flag,
    pub target: Who,
    pub hit: Flag,
    /// The target lost HP.
    pub damaged: Flag,
}

impl Referee<'_> {
    /// An event of a turn, for one who may be out.
    pub fn fire(&self, arena: &dyn Arena, event: Trigger, who: Who) {
        let fallers = self.raise(arena, event, who, who);
        self.settle(arena, fallers);
    }

    /// The game calls this as someone goes down. Its `down` fires when the attack or the ability
    /// is over, or at the game's next [`Self::settle`].
    pub fn fell(&self, victim: Who, source: Who) {
        if self.book.has_event(Trigger::Down) {
            when(self.flag(victim, &|group| self.book.group_has(group, Trigger::Down)), || {
                self.falling.set(victim, source + 1)
            });
        }
    }

    /// Fires `down` for those who have just fallen, who are at most `fallers`, and for any whom
    /// that takes with them.
    pub fn settle(&self, arena: &dyn Arena, fallers: usize) {
        // Without an aim of its own, a `down` reaches only the one who caused it.
        let chain =
            self.book.firing_on(Trigger::Down).map(|(ability, _)| match self.fallers(ability) {
                0 => 0,
                _ if ability.aim.is_none() && !self.book.symbols.any_step_fells => 1,
                _ => self.groups.len(),
            });
        let most = if fallers == 0 { 0 } else { fallers + chain.max().unwrap_or(0) };
        let listens = |&row: &usize| self.book.group_has(self.groups[row], Trigger::Down);
        let rows: Vec<usize> = self.rows().filter(listens).collect();
        for _ in 0..most.min(rows.len()) {
            let rank = |&row: &usize| arena.rank(row).only_if(self.falling.row(row).get().gt(0));
            let (index, first) = least_positive(rows.iter().map(rank));
            when(first.gt(0), || {
                let victim = pick(index, rows.iter().map(|&row| who(row)));
                let source = (self.falling.get(victim) - 1).max(0);
                self.falling.set(victim, 0);
                self.raise(arena, Trigger::Down, victim, source);
            });
        }
    }

    /// Raises the events of one attack, which may have had several targets.
    pub fn attack_over(&self, arena: &dyn Arena, attacker: Who, blows: &[Blow]) {
        self.conclude(arena, attacker, blows, blows.len());
    }

    fn conclude(&self, arena: &dyn Arena, attacker: Who, blows: &[Blow], mut fallers: usize) {
        for &Blow { made, target, hit, damaged } in blows {
            for (event, holds, who, other) in [
                (Trigger::Hit, hit, attacker, target),
                (Trigger::Miss, !hit, attacker, target),
                (Trigger::Attacked, Flag::TRUE, target, attacker),
                (Trigger::Damaged, damaged, target, attacker),
            ] {
                if self.book.has_event(event) {
                    when(made & holds, || fallers += self.raise(arena, event, who, other));
                }
            }
        }
        self.settle(arena, std::mem::take(&mut fallers));
        for blow in blows.iter().filter(|_| self.book.has_event(Trigger::Kill)) {
            when(blow.made & arena.is_down(blow.target), || {
                fallers += self.raise(arena, Trigger::Kill, attacker, blow.target)
            });
        }
        self.settle(arena, fallers);
    }

    pub fn has_a_use(&self, action: usize, who: Who) -> Flag {
        has_a_use(&self.uses[1][action], who)
    }

    /// Whether the action's `when` allows this target.
    pub fn allows(&self, arena: &dyn Arena, action: usize, who: Who, target: Who) -> Flag {
        self.holds(arena, &self.book.actions[action].when, who, target)
    }

    /// Takes an action once, with all the events that follow. One that picks is used on `target`,
    /// and one that covers a side on each row in reach that `fits`, its `when` included.
    pub fn act(
        &self,
        arena: &dyn Arena,
        action: usize,
        who: Who,
        target: Who,
        fits: &dyn Fn(usize) -> Flag,
    ) {
        let (rules, mut blows) = (&self.book.actions[action], Vec::new());
        let Some(routine) = &rules.routine else { return };
        let is_owner = &|group: usize| self.book.shares[group].actions.contains(&action);
        let fits = |row| fits(row) & self.holds(arena, &rules.when, who, self::who(row));
        let minds_order = self.book.minds_targets_order(routine, rules.aim)
            || routine.is_hostile && self.book.answers_attacks();
        let targets = self.targets(arena, rules.aim, (who, target), minds_order, &fits);
        for (is_met, target) in targets {
            let made = is_met & (arena.is_in(target) & arena.is_in(who) | !rules.aim.is_area());
            let took_hp = &Local::new(false);
            let begin = &|| self.announce(who, &rules.name, target);
            let playing =
                Playing { arena, routine, who, target, is_owner, persists: false, begin, took_hp };
            when(made, || self.play(&playing));
            let hit = took_hp.get();
            blows.extend(routine.is_hostile.then_some(Blow { made, target, hit, damaged: hit }));
        }
        spend(&self.uses[1][action], who);
        let fallers = self.felled_by(&routine.steps, Some(rules.aim));
        self.conclude(arena, who, &blows, fallers);
    }

    /// Every target, with the trials in which it is one. An area's go group by group, and where it
    /// `minds_order`, through a group's members in turn order.
    fn targets(
        &self,
        arena: &dyn Arena,
        aim: Aim,
        (owner, picked): (Who, Who),
        minds_order: bool,
        fits: &dyn Fn(usize) -> Flag,
    ) -> Vec<(Flag, Who)> {
        if !aim.is_area() {
            return vec![(Flag::TRUE, if aim == Aim::Oneself { owner } else { picked })];
        }
        let is_met = |row| match self.is_in_reach(arena, aim, owner, row) {
            reached if reached.is_possible() => reached & fits(row),
            never => never,
        };
        let of_band = |rows: &Range<usize>| {
            let met: Vec<Flag> = rows.clone().map(is_met).collect();
            match minds_order {
                true => arena.in_turn_order(rows.clone(), &met),
                false => met.into_iter().zip(rows.clone().map(who)).collect(),
            }
        };
        self.bands.iter().flat_map(of_band).filter(|(is_met, _)| is_met.is_possible()).collect()
    }

    fn announce(&self, who: Who, rule: &str, target: Who) {
        let rule = Text::name(rule);
        let aimed = || Text::when(!target.is(who), vec![" → ".into(), self.name(target)]);
        tell!("  {who}: {rule}{aimed}", who = self.name(who), rule, aimed = aimed());
    }

    fn fallers(&self, ability: &Ability) -> usize {
        ability.routine.as_ref().map_or(0, |routine| self.felled_by(&routine.steps, ability.aim))
    }

    /// The most who can go down as these steps are played.
    fn felled_by(&self, steps: &[Step], aim: Option<Aim>) -> usize {
        let symbols = &self.book.symbols;
        let fells = |of_target| {
            steps.iter().any(|step| {
                step.fells(symbols)
                    && step.written().is_some_and(|(name, _)| name.of_target == of_target)
            })
        };
        match usize::from(fells(false)) + usize::from(fells(true)) {
            0 => 0,
            _ if symbols.any_step_fells || aim.is_some_and(Aim::is_area) => self.groups.len(),
            parties => parties,
        }
    }

    /// The abilities for an event, each with the groups that have it at that place. One comes twice
    /// only if two groups list theirs in different orders.
    fn sequence(&self, event: Trigger) -> Vec<(usize, Vec<usize>)> {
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

    /// Fires `who`'s abilities for the event, and gives the most who can go down by them.
    fn raise(&self, arena: &dyn Arena, event: Trigger, who: Who, other: Who) -> usize {
        let mut fallers = 0;
        for (index, groups) in self.sequence(event) {
            when(self.flag(who, &|group| groups.contains(&group)), || {
                let is_there = if event == Trigger::Down { Flag::TRUE } else { arena.is_in(who) };
                let is_ready = has_a_use(&self.uses[0][index], who) & arena.is_in_force(index, who);
                when(is_there & is_ready, || self.trigger(arena, index, who, other));
                fallers += self.fallers(&self.book.abilities[index]);
            });
        }
        fallers
    }

    fn trigger(&self, arena: &dyn Arena, index: usize, who: Who, other: Who) {
        let ability = &self.book.abilities[index];
        let (Some(routine), Some(event)) = (&ability.routine, ability.on) else { return };
        let persists = event == Trigger::Down;
        let (mut found, picked) = (Flag::TRUE, Local::<Num>::new(other));
        if let Some(aim) = ability.aim.filter(|aim| aim.picks()) {
            let fits = |row| self.holds(arena, &ability.among, who, self::who(row));
            let is_open = |row| self.is_in_reach(arena, aim, who, row) & fits(row);
            found = Flag::any(self.rows().map(is_open));
            when(found, || picked.set(arena.choose(who, aim == Aim::Ally, &fits)));
        }
        let is_owner = &|group: usize| self.book.shares[group].abilities.contains(&index);
        let first = &routine.steps[0];
        let is_tried = first.deed == StepKind::Require && first.value.throws(&self.book.symbols);
        let (fired, took_hp) = (Local::<Flag>::new(false), &Local::new(false));
        let (aim, pair) = (ability.aim.unwrap_or(Aim::Foe), (who, picked.get()));
        let minds_order = self.book.minds_targets_order(routine, aim);
        for (is_met, target) in self.targets(arena, aim, pair, minds_order, &|_| Flag::TRUE) {
            let is_met =
                is_met & (arena.is_in(target) & (arena.is_in(who) | persists) | !aim.is_area());
            let begin = &|| {
                fired.set(true);
                self.announce(who, &ability.name, target);
            };
            let playing =
                Playing { arena, routine, who, target, is_owner, persists, begin, took_hp };
            when(found & is_met, || {
                if is_tried {
                    let ability = Text::name(&ability.name);
                    tell!("  {who} rolls for {ability}", who = self.name(who), ability);
                }
                self.play(&playing);
            });
        }
        when(fired.get(), || {
            spend(&self.uses[0][index], who);
            self.fired[index].mark();
        });
    }
}

fn has_a_use(uses: &Option<Vars>, who: Who) -> Flag {
    uses.as_ref().map_or(Flag::TRUE, |uses| uses.get(who).gt(0))
}

fn spend(uses: &Option<Vars>, who: Who) {
    uses.iter().for_each(|uses| uses.set(who, (uses.get(who) - 1).max(0)));
}

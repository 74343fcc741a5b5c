//! The steps that change a number, and the damage that other rules can see.

use super::Arena;
use super::book::Trigger;
use super::evaluation::Variable;
use super::names::{Party, Sort, Symbol, What};
use super::playing::Performance;
use super::referee::Referee;
use super::steps::Assignment;
use crate::formula::Amount;
use crate::games::combat::Who;
use crate::program::{Flag, Local, Num, indented, is_telling, tell, when};
use crate::text::{Text, text};

impl Assignment {
    fn applied(self, before: Num, value: Num) -> Num {
        match self {
            Self::Set => value,
            Self::Raise => before + value,
            Self::Lower => before - value,
        }
    }
}

impl Performance<'_> {
    pub(super) fn change(&self, index: usize, change: Assignment, amount: Amount) {
        let (Variable { value, is_damage }, evaluation) =
            (self.evaluation.variable(index), &self.evaluation);
        let (before, per_unit) = (value.get(), evaluation.referee.book.symbols.per_hp);
        let after = match is_damage {
            true => change.applied(before, amount.rounded_up(1) * per_unit).max(0),
            false => change.applied(before, amount.rounded_up(per_unit)),
        };
        value.set(after);
        when(Flag::from(is_telling()) & !before.is(after), || {
            let [from, to] = [before, after].map(|number| Text::parts(number, per_unit));
            let name = Text::name(&evaluation.routine.steps.lets[index]);
            tell!("    {name} goes from {from} to {to}", name, from, to);
        });
    }

    pub(super) fn write(&self, name: Symbol, change: Assignment, amount: Amount) {
        let (evaluation, arena) = (&self.evaluation, self.evaluation.arena);
        let (referee, symbols) = (evaluation.referee, &evaluation.referee.book.symbols);
        let (owner, whom) = (evaluation.party(Party::Owner), evaluation.party(name.of));
        let is_rescue = if self.playing.footing.rescues { whom.is(owner) } else { Flag::FALSE };
        let per_unit = symbols.per_unit(name.what);
        let value = amount.rounded_up(per_unit);
        let value = if change == Assignment::Set { value } else { value.max(0) };
        let read = || referee.read(arena, name, &evaluation.parties.borrow().clone());
        let note = |before: Num| {
            self.touch(name.of, &|| !before.is(read()));
            when(Flag::from(is_telling()), || self.tell_change(name, before, read()));
        };
        let harm = |amount: Num, term: Option<usize>| {
            when(arena.can_be_harmed(whom), || {
                self.hurting(name.of, &|| match term {
                    Some(term) => arena.write(term, owner, whom, amount),
                    None => arena.harm(owner, whom, amount),
                })
            })
        };
        let heal = |amount: Num| {
            let before = read();
            when(arena.can_be_healed(whom, is_rescue), || {
                arena.heal(whom, amount, &|| note(before))
            })
        };
        arena.changing([owner, whom], name.what, is_rescue, &|| match (name.what, change) {
            (What::Track(track), _) => {
                let (before, most) = (read(), referee.book.tracks[track].most);
                referee.tracks[track].set(whom, change.applied(before, value).clamp(0, most));
                note(before);
            }
            (What::Term(term), _) if symbols.sort(name.what) == Sort::Harm => {
                harm(value, Some(term))
            }
            (What::Term(term), _) => when(arena.can_be_healed(whom, is_rescue), || {
                let before = read();
                arena.write(term, owner, whom, change.applied(before, value));
                note(before);
            }),
            (_, Assignment::Lower) => harm(value, None),
            (_, Assignment::Raise) => heal(value),
            (_, Assignment::Set) => {
                let gain = value - read();
                when(gain.ge(0), || heal(gain.max(0)));
                when(gain.lt(0), || harm((-gain).max(0), None));
            }
        });
    }

    /// An ability that changes nothing goes untold, as does a change to another who is gone.
    fn tell_change(&self, name: Symbol, before: Num, after: Num) {
        let (referee, is_same) = (self.evaluation.referee, before.is(after));
        let (symbols, whom) = (&referee.book.symbols, referee.name(self.evaluation.party(name.of)));
        let label = Text::name(symbols.text(name.what));
        let [from, to] =
            [before, after].map(|number| Text::parts(number, symbols.per_unit(name.what)));
        let same = text!("    {whom}: {label} stays at {to}", whom, label, to);
        let moved = text!("    {whom}: {label} goes from {from} to {to}", whom, label, from, to);
        let (arena, who) = (self.evaluation.arena, self.evaluation.party(name.of));
        let is_there = arena.is_in(who) | arena.lies(who) | (name.of == Party::Owner);
        when(is_there & (!is_same | self.playing.marks.is_some()), || {
            tell!(Text::either(is_same, same, moved))
        });
    }

    pub(super) fn deal(&self, to: Party, from: Option<Party>, amount: Num, kind: Option<Num>) {
        let (evaluation, arena) = (&self.evaluation, self.evaluation.arena);
        let (owner, victim) =
            (evaluation.party(from.unwrap_or(Party::Owner)), evaluation.party(to));
        let kind = kind.unwrap_or(arena.usual_kind());
        when(arena.is_in(victim) | arena.lies(victim), || {
            evaluation.referee.deal(
                arena,
                [owner, victim],
                (amount, kind),
                from.is_some(),
                &|points| {
                    let excess = Local::new(0);
                    arena.changing([owner, victim], What::Hp, Flag::FALSE, &|| {
                        self.hurting(to, &|| excess.set(arena.wound(owner, victim, points, kind)))
                    });
                    excess.get()
                },
            )
        });
    }

    /// Notes for an action what `harm` does to one of its parties.
    fn hurting(&self, party: Party, harm: &dyn Fn()) {
        let (arena, victim) = (self.evaluation.arena, self.evaluation.party(party));
        let before = arena.hp(victim);
        self.touch(party, &|| Flag::TRUE);
        harm();
        if let Some(marks) = self.playing.marks.filter(|_| party != Party::Owner) {
            let is_target = victim.is(self.evaluation.party(Party::Target));
            marks.hit.set(marks.hit.get() | arena.hp(victim).lt(before) & is_target);
        }
    }

    /// Notes one whom an action's step has changed, for its `kill`.
    fn touch(&self, party: Party, has_changed: &dyn Fn() -> Flag) {
        let (referee, arena) = (self.evaluation.referee, self.evaluation.arena);
        let is_wanted = party != Party::Owner && referee.book.has_event(Trigger::Kill);
        let Some(marks) = self.playing.marks.filter(|_| is_wanted) else { return };
        let whom =
            if party == Party::Target { self.playing.target } else { self.evaluation.party(party) };
        let is_touched = Local::new(false);
        when(has_changed() & (arena.is_in(whom) | arena.lies(whom)), || is_touched.set(true));
        marks.touched.borrow_mut().push((is_touched.get(), whom));
    }
}

impl Referee<'_> {
    /// Deals `points` to one who is there to take them, with the events that see it. `wound` takes
    /// what is left of them, and gives the excess in units of HP.
    pub fn deal(
        &self,
        arena: &dyn Arena,
        [dealer, victim]: [Who; 2],
        (points, kind): (Num, Num),
        is_passed_on: bool,
        wound: &dyn Fn(Num) -> Num,
    ) {
        if !self.book.hears_damage() {
            wound(points);
            return;
        }
        let per_hp = self.book.symbols.per_hp;
        let amount = Variable { is_damage: true, ..Variable::of(points * per_hp) };
        let handed = [Variable::of(kind), amount.clone()];
        indented(&mut || {
            if !is_passed_on {
                self.raise(arena, Trigger::Outgoing.into(), [dealer, victim], &handed, Flag::FALSE);
            }
            self.raise(arena, Trigger::Incoming.into(), [victim, dealer], &handed, Flag::FALSE);
        });
        let (amount, was_in) = (amount.value.get(), arena.is_in(victim));
        when(amount.is(0), || tell!("    {who} loses no HP", who = self.name(victim)));
        when(amount.gt(0) & (was_in | arena.lies(victim)), || {
            let handed = [kind, amount, wound(amount / per_hp)].map(Variable::of);
            let outer = self.wound.replace(Some([victim, dealer]));
            indented(&mut || {
                _ = self.raise(arena, Trigger::Wounded.into(), [victim, dealer], &handed, was_in)
            });
            self.wound.set(outer);
        });
    }
}

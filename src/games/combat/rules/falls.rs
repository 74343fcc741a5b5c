//! The `down` of those who have fallen, which waits for the action or the event to be over.

use super::Arena;
use super::book::Trigger;
use super::referee::Referee;
use crate::games::combat::{Who, who};
use crate::program::{Flag, Local, Span, least_positive, pick, when};

impl Referee<'_> {
    /// The game calls this as someone goes down.
    pub fn fell(&self, victim: Who, source: Who) {
        self.falls.borrow_mut().push(victim.span());
        if !self.notes_falls {
            return;
        }
        let source = self.wound.get().map_or(source, |[wounded, dealer]| {
            (victim.is(wounded) & source.is(wounded)).select(dealer, source)
        });
        let waits = |group| self.keeps_the_fallen || self.book.group_has(group, Trigger::Down);
        when(self.flag(victim, &waits), || self.falling.set(victim, source + self.floor() + 1));
    }

    /// How many `use`s this is inside.
    pub fn depth(&self) -> i32 {
        self.depth.get() as i32
    }

    pub(super) fn falls_so_far(&self) -> usize {
        self.falls.borrow().len()
    }

    /// The falls that `work` records, which no trial can outdo. The steps alone often say more,
    /// since they can't tell what their damage sets off.
    pub fn falls_in(&self, work: &mut dyn FnMut()) -> usize {
        let before = self.falls_so_far();
        work();
        self.falls_so_far() - before
    }

    pub fn rose(&self, who: Who) {
        if self.notes_falls {
            self.falling.set(who, 0);
        }
    }

    /// Its `down` is not over. Only a fight that keeps the fallen can ask.
    pub fn is_falling(&self, who: Who) -> Flag {
        self.falling.get(who).gt(0)
    }

    /// Falls up to this belong to the actions that this one is used in.
    fn floor(&self) -> i32 {
        (self.depth.get() * self.groups.len()) as i32
    }

    /// Fires `down` for those who fall by `work`, which gives the most that they can be, and for any
    /// whom that takes with them.
    pub fn settling(&self, arena: &dyn Arena, work: &mut dyn FnMut() -> usize) {
        let before = self.falls_so_far();
        self.settle_anew(arena, work(), before, &mut vec![Flag::FALSE; self.groups.len()]);
    }

    /// The same for those of the recorded falls from `since` on, where `down` doesn't fire again for
    /// a row that `has_fired` it.
    pub(super) fn settle_anew(
        &self,
        arena: &dyn Arena,
        fallers: usize,
        since: usize,
        has_fired: &mut [Flag],
    ) {
        if fallers == 0 {
            return;
        }
        if !self.notes_falls {
            let rows = self.falls.borrow()[since..].iter().copied().reduce(Span::hull);
            return rows.into_iter().for_each(|rows| arena.end_quiet_falls(rows));
        }
        let (book, floor, all) = (self.book, self.floor(), self.groups.len());
        let close_one = |row: Who| {
            when(self.falling.get(row).gt(floor), || {
                self.falling.set(row, 0);
                arena.after_falling(row);
            })
        };
        // Without an aim of its own, a plain `down` reaches only the one who caused it.
        let chain = book.firing_on(Trigger::Down.into()).map(|(ability, routine)| {
            match book.most_felled(routine, ability.aim, all + 1) {
                0 => 0,
                felled if felled <= all && ability.aim.is_none() => 1,
                _ => all,
            }
        });
        let listens = |&row: &usize| book.group_has(self.groups[row], Trigger::Down);
        let rows: Vec<usize> = self.rows().filter(listens).collect();
        let is_falling = |row: usize| self.falling.row(row).get().gt(floor);
        let close = |has_fired: &[Flag]| {
            for row in self.rows().filter(|_| self.keeps_the_fallen) {
                when(has_fired[row] | !listens(&row), || close_one(who(row)));
            }
        };
        let before = self.falls_so_far();
        let may_wait = |&settled: &usize| settled < fallers + self.falls_so_far() - before;
        let fired: Vec<Local<Flag>> = has_fired.iter().map(|&flag| Local::new(flag)).collect();
        when(Flag::any(self.rows().map(is_falling)), || {
            for _ in (0..(fallers + chain.max().unwrap_or(0)).min(rows.len())).take_while(may_wait)
            {
                close(has_fired);
                let rank = |&row: &usize| arena.rank(row).only_if(is_falling(row));
                let (index, first) = least_positive(rows.iter().map(rank));
                let (is_found, victim) =
                    (first.gt(0), pick(index, rows.iter().map(|&row| who(row))));
                when(is_found, || {
                    let source = (self.falling.get(victim) - floor - 1).clamp(0, all as i32 - 1);
                    if !self.keeps_the_fallen {
                        self.falling.set(victim, 0);
                    }
                    self.raise(arena, Trigger::Down.into(), [victim, source], &[], Flag::TRUE);
                });
                for &row in rows.iter().filter(|_| self.keeps_the_fallen) {
                    has_fired[row] |= is_found & victim.is(who(row));
                }
            }
            close(has_fired);
            fired.iter().zip(&*has_fired).for_each(|(kept, &flag)| kept.set(flag));
        });
        has_fired.iter_mut().zip(fired).for_each(|(flag, kept)| *flag = kept.get());
    }
}

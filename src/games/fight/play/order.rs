//! The turn order: as listed, or by the game's formula.

use std::cmp::Reverse;

use super::round::Stage;
use super::{Band, Fight, Roster};
use crate::games::combat::rules::What;
use crate::games::combat::{Combatants, Lineup, Queue, Ticket, Who, close_up, who};
use crate::games::fight::setup::{ALLIES, FOES, Group, HP, ROUND, Setup, stat_of};
use crate::order::Order as _;
use crate::program::{Flag, Local, Num, Purpose, Span, Var, Vars, pause, purpose, tell, when};
use crate::text::{Text, text};

pub struct Order {
    places: Vars,
    scores: Vars,
}

impl Order {
    pub fn new(spec: &Setup, roster: &Roster) -> Self {
        let last = roster.rows.len() as i32 - 1;
        let scores = spec.order.map_or(Span::of(-last), |order| spec.book.span_of(order));
        let Span { least, most } = scores.hull(Span::of(0));
        Self {
            places: roster.all().map(|_| Var::new("place", 0..=last, 0)).collect(),
            scores: roster.all().map(|_| Var::new("score", least..=most, 0)).collect(),
        }
    }

    pub fn place(&self, who: Who) -> Num {
        self.places.get(who)
    }

    fn ticket(&self, row: usize) -> Ticket {
        Ticket { place: self.places.row(row), score: self.scores.row(row) }
    }
}

impl Fight<'_> {
    /// The ends of each stat that the order goes by, unless it goes by more than those.
    fn order_stats(&self, group: &Group) -> Option<Vec<(i32, i32)>> {
        let book = &self.spec.book;
        let names = self.spec.order.into_iter().flat_map(|order| book.names_in(order));
        let ends = names.map(|name| match name.what {
            What::MaxHp => Some(group.stats[HP].ends()),
            What::Term(ROUND | FOES | ALLIES) => None,
            What::Term(term) if !book.changes(term) => Some(group.stats[stat_of(term)].ends()),
            _ => None,
        });
        ends.collect()
    }

    fn rolls_alike(&self, group: &Group) -> bool {
        self.order_stats(group).is_some_and(|ends| ends.iter().all(|own| own.0 == own.1))
    }

    pub(super) fn order_reads_the_state(&self) -> bool {
        purpose() == Purpose::Tell || self.roster.anyone(&|group| !self.rolls_alike(group))
    }

    /// Whether the group's rows are kept in turn order. Its members are interchangeable until
    /// they roll, so numbering them by their rolls changes no odds, and leaves fewer states.
    pub(super) fn is_sorted(&self, group: &Group) -> bool {
        // A trace names each as it rolls, unless it must come to the states that best play knows.
        let is_named = purpose() == Purpose::Tell && !self.spec.has_best_play();
        !self.spec.reorders && !group.muster.is_drawn() && self.rolls_alike(group) && !is_named
    }

    /// Every order is as likely as the next, which lots alone give.
    fn is_by_lot(&self) -> bool {
        let first = self.order_stats(self.roster.rows[0]);
        let is_odd = |group: &Group| !self.rolls_alike(group) || self.order_stats(group) != first;
        // A trace shows the dice, unless their scores would be a part of best play's states.
        let is_shown =
            purpose() == Purpose::Tell && !(self.spec.reorders && self.spec.has_best_play());
        self.spec.order.is_some() && !is_shown && !self.roster.anyone(&is_odd)
    }

    /// The members of a group whose count is drawn go by lot even in a listed order, so that the
    /// first stands for them all.
    fn is_as_listed(&self) -> bool {
        self.spec.order.is_none() && !self.roster.anyone(&|group| group.muster.is_drawn())
    }

    /// For the whole fight.
    pub(super) fn take_places(&self, are_created: bool) {
        let (mut queue, mut bands) = (Queue::default(), Vec::from_iter(&self.roster.bands));
        if self.is_as_listed() {
            return self.roster.all().for_each(|row| queue.append(self.order.ticket(row)));
        }
        bands.order_by_key(|band: &&Band| Reverse(band.rows.len()));
        let by_lot = self.is_by_lot();
        for band in bands {
            let is_sorted = self.is_sorted(band.group);
            if by_lot && is_sorted {
                queue.shuffle_in(
                    &band.rows.clone().map(|row| self.order.ticket(row)).collect::<Vec<_>>(),
                );
                continue;
            }
            for (member, row) in band.rows.clone().enumerate() {
                let score = match self.spec.order {
                    Some(_) => self.score(
                        row,
                        if are_created { self.roll_call.exists(row) } else { Flag::TRUE },
                    ),
                    None => Num::from(-(band.rows.start as i32)),
                };
                queue.enter(self.order.ticket(row), score);
                if is_sorted {
                    queue.sort_latest(member + 1);
                }
                pause();
            }
        }
    }

    fn score(&self, row: usize, rolls: Flag) -> Num {
        let score = Local::<Num>::new(0);
        if let Some(order) = self.spec.order.filter(|_| !self.is_by_lot()) {
            when(rolls, || {
                score.set(self.referee.reckon(self, order, who(row)));
                let group = self.roster.rows[row];
                let roller = || match self.is_sorted(group) && group.count() > 1 {
                    true => text!("one of the group {group}", group = Text::name(&group.name)),
                    false => self.roster.name(who(row)),
                };
                tell!(
                    "  {roller} scores {score} for the turn order",
                    roller = roller(),
                    score = score.get()
                );
            });
        }
        score.get()
    }

    /// An order that is rolled anew ends with its round.
    pub(super) fn drop_order(&self) {
        self.roster.all().for_each(|row| self.order.places.row(row).set(0));
    }

    /// For this round. The rows before this one have theirs.
    pub(super) fn take_place_anew(&self, row: usize) {
        let mut queue = Queue::of((0..row).map(|row| self.order.ticket(row)).collect());
        queue.enter(self.order.ticket(row), self.score(row, self.is_in(who(row))));
        if row + 1 == self.roster.rows.len() {
            self.roster.all().for_each(|row| self.order.scores.row(row).set(0));
            self.turn.give_to_first(self);
        }
    }

    pub(super) fn tidy_order(&self) {
        if self.is_as_listed() {
            return;
        }
        let (stage, actor) = (self.stage.get(), self.turn.actor.get());
        let first_roll = self.first_stage(&|stage| matches!(stage, Stage::Place(_)));
        let is_rolling = first_roll.map_or(Flag::FALSE, |first| {
            stage.gt(first) & stage.lt(first + self.roster.rows.len() as i32)
        });
        let is_spent = first_roll.map_or(Flag::FALSE, |first| stage.le(first));
        when(!is_rolling, || {
            let tickets = self.roster.all().map(|row| {
                let (place, me) = (self.order.places.row(row), who(row));
                (place, place.get(), (self.is_listed(me) | actor.is(me)) & !is_spent)
            });
            close_up(&tickets.collect::<Vec<_>>());
        });
        when(is_spent | is_rolling, || self.turn.actor.set(0));
        self.turn.place.set(self.place(self.turn.actor.get()));
    }
}

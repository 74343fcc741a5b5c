//! Rolling the turn order.

use std::cmp::Reverse;

use super::Fight;
use super::roster::{Band, who};
use crate::games::pool::setup::{Group, Side, Spend};
use crate::lanes::{Num, Purpose, Var, Word, die, pause, pick, purpose, tell, uniform, when};

/// A claim to a place in the order. One who may spend Willpower on Initiative holds two.
#[derive(Clone, Copy)]
struct Ticket {
    place: Var,
    score: Var,
}

impl Fight<'_> {
    /// Whether the members' Initiative bonuses can differ.
    pub(super) fn bonus_varies(&self, group: &Group) -> bool {
        let range = self.state.initiative.range(group);
        let handling = |index: usize| group.weapon[index].0.handling(self.numbers);
        range.start() != range.end()
            || (0..group.weapon.len()).any(|index| handling(index) != handling(0))
    }

    /// Whether the group's rows are kept in turn order. Its members are interchangeable until
    /// they roll, so numbering them by their rolls changes no odds, and leaves fewer states.
    pub(super) fn is_sorted(&self, group: &Group) -> bool {
        let has_a_past = group.side == Side::Party && self.roster.scenes > 1;
        !has_a_past && !self.bonus_varies(group) && !group.may_spend_on(Spend::Initiative)
    }

    fn bonus(&self, row: usize) -> Num {
        let (group, state) = (self.roster.rows[row], &self.state);
        if !self.bonus_varies(group) {
            return (state.initiative.range(group).start()
                + group.weapon[0].0.handling(self.numbers))
            .into();
        }
        let handling = self
            .arms
            .number(state.main_weapon.get(who(row)), |arm| arm.weapon.handling(self.numbers));
        state.initiative.get(who(row)) + handling
    }

    pub(super) fn roll_initiative(&self, scene: i32) {
        let mut bands: Vec<&Band> = self.roster.bands_in(scene).collect();
        bands.sort_by_key(|band| Reverse(band.rows.len()));
        let first = self.bonus(bands[0].rows.start).fixed();
        let is_level = |band: &&Band| {
            first.is_some()
                && self.bonus(band.rows.start).fixed() == first
                && !band.group.may_spend_on(Spend::Initiative)
        };
        // Among equals every order is as likely as the next, and lots alone give just that.
        let by_lot = purpose() != Purpose::Tell && bands.iter().all(is_level);
        let mut tickets = Vec::new();
        for band in &bands {
            for row in band.rows.clone() {
                let is_sorted = self.is_sorted(band.group);
                if by_lot && is_sorted && tickets.len() == row - band.rows.start {
                    self.ticket(row, 0).place.set(tickets.len() as i32);
                    self.ticket(row, 0).score.set(0);
                    tickets.push(self.ticket(row, 0));
                    continue;
                }
                let score = if by_lot {
                    Num::ZERO
                } else {
                    die(self.numbers.initiative_die) + self.bonus(row)
                };
                enter(self.ticket(row, 0), score, &mut tickets);
                if band.group.may_spend_on(Spend::Initiative) {
                    enter(
                        self.ticket(row, 1),
                        score + self.numbers.willpower_initiative,
                        &mut tickets,
                    );
                }
                if is_sorted {
                    sort_in_last(&tickets[tickets.len() - 1 - (row - band.rows.start)..]);
                }
                pause();
            }
        }
    }

    pub(super) fn tell_initiative(&self) {
        if purpose() != Purpose::Tell {
            return;
        }
        tell!("Initiative, with ties settled by lot");
        let mut next = self.state.actor.get();
        let present = self.state.standing[0].get() + self.state.standing[1].get();
        for listed in 0..self.roster.rows.len() as i32 {
            let bonus = pick(next, self.roster.all().map(|row| self.bonus(row)));
            let score = self.state.scores[0].get(next);
            let total = Word::If(!bonus.is(0), vec![Word::term(bonus, "bonus = "), score.into()]);
            when(present.gt(listed), || {
                tell!("  ", self.roster.name(next), " rolls ", score - bonus, total)
            });
            next = self.next_after(self.state.place(next)).0;
        }
    }

    fn ticket(&self, row: usize, hasty: usize) -> Ticket {
        Ticket {
            place: self.state.places[hasty].row(row),
            score: self.state.scores[hasty].row(row),
        }
    }
}

/// Goes behind those who scored higher, and by lot among those who scored the same.
fn enter(ticket: Ticket, score: Num, others: &mut Vec<Ticket>) {
    let ahead: Num = others.iter().map(|other| other.score.get().gt(score).count()).sum();
    let level: Num = others.iter().map(|other| other.score.get().is(score).count()).sum();
    let last = others.len() as i32;
    let place = (ahead + uniform(level + 1)).min(last);
    for other in others.iter().map(|other| other.place) {
        other.set((other.get() + other.get().ge(place).count()).min(last));
    }
    ticket.place.set(place);
    ticket.score.set(score);
    others.push(ticket);
}

fn sort_in_last(tickets: &[Ticket]) {
    for pair in tickets.windows(2).rev() {
        let [places, scores] = [[pair[0].place, pair[1].place], [pair[1].score, pair[0].score]];
        for [lower, higher] in [places, scores] {
            let (a, b) = (lower.get(), higher.get());
            lower.set(a.min(b));
            higher.set(a.max(b));
        }
    }
}

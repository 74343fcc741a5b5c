//! Rolling the turn order.

use std::cmp::Reverse;

use super::{Band, Fight};
use crate::games::combat::{Lineup, Queue, Ticket, next_after, who};
use crate::games::pool::setup::{Fact, Group, Side, Spend};
use crate::order::Order;
use crate::program::{Num, Purpose, die, pause, pick, purpose, tell, when};
use crate::text::{Text, text};

impl Fight<'_> {
    /// Whether the members' Initiative bonuses can differ.
    pub(super) fn bonus_varies(&self, group: &Group) -> bool {
        let handling = |index: usize| group.weapon[index].0.handling(self.numbers);
        self.state.initiative.common(group).is_none()
            || self.spec.book.changes(Fact::Initiative as usize)
            || (0..group.weapon.len()).any(|index| handling(index) != handling(0))
    }

    /// Whether the group's rows are kept in turn order. Its members are interchangeable until
    /// they roll, so numbering them by their rolls changes no odds, and leaves fewer states.
    pub(super) fn is_sorted(&self, group: &Group) -> bool {
        let has_a_past = group.side == Side::Party && self.scenes > 1;
        let is_settled = !self.spec.rolls_late() && !group.muster.is_drawn();
        is_settled
            && !has_a_past
            && !self.bonus_varies(group)
            && !group.may_spend_on(Spend::Initiative)
    }

    fn bonus(&self, row: usize) -> Num {
        let (group, state) = (self.roster.rows[row], &self.state);
        if let Some(own) = state.initiative.common(group).filter(|_| !self.bonus_varies(group)) {
            return own + group.weapon[0].0.handling(self.numbers);
        }
        let handling = self
            .arms
            .number(state.main_weapon.get(who(row)), &|arm| arm.weapon.handling(self.numbers));
        self.changed(Fact::Initiative, state.initiative.get(who(row)), who(row), who(row))
            + handling
    }

    pub(super) fn roll_initiative(&self, scene: i32) {
        let mut bands: Vec<&Band> = self.bands_in(scene).collect();
        bands.order_by_key(|band| Reverse(band.rows.len()));
        let first = self.bonus(bands[0].rows.start).fixed();
        let is_level = |band: &&Band| {
            first.is_some()
                && self.bonus(band.rows.start).fixed() == first
                && !band.group.may_spend_on(Spend::Initiative)
        };
        // Among equals every order is as likely as the next, and lots alone give just that.
        let by_lot = purpose() != Purpose::Tell && bands.iter().all(is_level);
        let mut queue = Queue::default();
        for band in &bands {
            let is_sorted = self.is_sorted(band.group);
            if by_lot && is_sorted {
                queue.shuffle_in(
                    &band.rows.clone().map(|row| self.ticket(row, 0)).collect::<Vec<_>>(),
                );
                continue;
            }
            for (member, row) in band.rows.clone().enumerate() {
                let score = if by_lot {
                    Num::ZERO
                } else {
                    die(self.numbers.initiative_die) + self.bonus(row)
                };
                queue.enter(self.ticket(row, 0), score);
                if band.group.may_spend_on(Spend::Initiative) {
                    queue.enter(self.ticket(row, 1), score + self.numbers.willpower_initiative);
                }
                if is_sorted {
                    queue.sort_latest(member + 1);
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
        let mut next = self.state.turn.actor.get();
        let present = self.state.standing.total();
        for listed in 0..self.roster.rows.len() as i32 {
            let bonus = pick(next, self.roster.all().map(|row| self.bonus(row)));
            let score = self.state.scores[0].get(next);
            let own = self.changed(Fact::Initiative, self.state.initiative.get(next), next, next);
            let terms = vec![
                Text::term(own, text!("Initiative")),
                Text::term(bonus - own, text!("weapon bulk")),
                " = ".into(),
                score.into(),
            ];
            let total = Text::when(!(bonus.is(0) & own.is(0)), terms);
            when(present.gt(listed), || {
                tell!(
                    "  {next} rolls {score}{total}",
                    next = self.roster.name(next),
                    score = score - bonus,
                    total
                )
            });
            next = next_after(&self.state, self.state.place(next)).0;
        }
    }

    /// One who may spend Willpower on Initiative holds a second, for when it is hasty.
    fn ticket(&self, row: usize, hasty: usize) -> Ticket {
        Ticket {
            place: self.state.places[hasty].row(row),
            score: self.state.scores[hasty].row(row),
        }
    }
}

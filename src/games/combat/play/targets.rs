//! Whom a combatant goes for.

use super::Fight;
use crate::games::combat::rules::Arena;
use crate::games::combat::{Band, Group, Ruleset, Side, Targeting, Who, who};
use crate::order::Order;
use crate::program::{Flag, Local, Num, least_positive, pick, uniform, when};

/// Whether a row can be chosen, if it is in.
type IsOpen<'f> = &'f dyn Fn(usize) -> Flag;

impl<R: Ruleset> Fight<'_, R> {
    /// One of `actor`'s enemies, by its group's rule. Unless `by_lot`, one who picks at random is
    /// shown the weakest, and so is best play, which rolls nothing before it decides.
    pub fn pick_enemy(&self, actor: Who, by_lot: bool, is_open: IsOpen) -> Who {
        let rule_of = |group: &Group<R>| group.target.with_lots(by_lot && !group.plays_best());
        self.pick_by_rule(actor, false, &rule_of, is_open)
    }

    pub(super) fn pick_by_rule(
        &self,
        actor: Who,
        is_ally: bool,
        rule_of: &dyn Fn(&Group<R>) -> Targeting,
        is_open: IsOpen,
    ) -> Who {
        let roster = &self.roster;
        roster.by_side(actor, &|side| {
            let mut rules: Vec<_> = roster.bands_of(side).map(|band| rule_of(band.group)).collect();
            rules.order();
            rules.dedup();
            let aimed_at = if is_ally { side } else { side.enemy() };
            let mut choices = rules.into_iter().map(|rule| {
                let follows =
                    roster.flag(actor, &|group| group.side == side && rule_of(group) == rule);
                (follows, self.pick(aimed_at, rule, follows, is_open))
            });
            let (_, first) = choices.next().expect("a side has members");
            choices.fold(first, |other, (follows, choice)| follows.select(choice, other))
        })
    }

    /// One of `side`, friend or foe, by `rule`. A lot is drawn only where it is `asked`.
    pub(super) fn pick(&self, side: Side, rule: Targeting, asked: Flag, is_open: IsOpen) -> Who {
        match rule {
            Targeting::Random => self.any_of(side, asked, is_open),
            _ => self.first_ranked(side, rule, is_open),
        }
    }

    /// Whether [`Self::pick`] has anyone to pick.
    pub(super) fn finds_any(&self, side: Side, is_open: IsOpen) -> Flag {
        Flag::any(self.roster.side(side).map(|row| self.is_in(who(row)) & is_open(row)))
    }

    fn any_of(&self, side: Side, asked: Flag, is_open: IsOpen) -> Who {
        let (rows, mut count) = (self.roster.side(side), Num::ZERO);
        let mut so_far = Vec::new();
        for row in rows.clone() {
            count += (self.is_in(who(row)) & is_open(row)).count();
            so_far.push(count);
        }
        let lot = Local::<Num>::new(0);
        when(asked, || lot.set(uniform(count)));
        so_far[..rows.len() - 1].iter().map(|&count| count.le(lot.get()).count()).sum::<Num>()
            + rows.start as i32
    }

    /// Ties go to the earliest in the turn order.
    fn first_ranked(&self, side: Side, rule: Targeting, is_open: IsOpen) -> Who {
        let rows = self.roster.side(side);
        let score = |row| match rule {
            Targeting::Deadliest => R::danger(self, who(row)),
            _ => self.hp(who(row)),
        };
        let scores: Vec<Num> = rows.clone().map(score).collect();
        let past_the_top = scores.iter().map(|score| score.span().most + 1).max().unwrap_or(1);
        // The lowest rank above 0 is chosen.
        let rank = |row: usize| match rule {
            Targeting::Weakest => self.fighting_hp(who(row)).only_if(is_open(row)),
            _ => (Num::from(past_the_top) - scores[row - rows.start])
                .only_if(self.is_in(who(row)) & is_open(row)),
        };
        let in_turn_order = |band: &Band<R>| {
            let length = if self.is_in_order(band.group) { band.rows.len() } else { 1 };
            band.rows.clone().step_by(length).map(move |start| start..start + length)
        };
        let bests = self.roster.bands_of(side).flat_map(in_turn_order).map(|run| {
            let (index, lowest) = least_positive(run.clone().map(rank));
            let place = pick(index, run.clone().map(|row| self.place(who(row))));
            (index + run.start as i32, lowest, place)
        });
        let better = |(row, rank, place): (Who, Num, Num), other: (Who, Num, Num)| {
            let beats = other.1.gt(0)
                & (rank.is(0) | other.1.lt(rank) | other.1.is(rank) & other.2.lt(place));
            (beats.select(other.0, row), beats.select(other.1, rank), beats.select(other.2, place))
        };
        bests.reduce(better).expect("a side has members").0
    }
}

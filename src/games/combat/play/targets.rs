//! Whom a combatant goes for.

use itertools::Itertools;

use super::Fight;
use crate::games::combat::rules::{Arena, Circle};
use crate::games::combat::{Band, Group, Ruleset, Side, TargetRule, Targeting, Who, who};
use crate::program::{Flag, Local, Num, hand_out, least_positive, pick, uniform, when};

/// Whether a row can be chosen, if it is there.
type IsOpen<'f> = &'f dyn Fn(usize) -> Flag;

/// Those whom one combatant picks among.
#[derive(Clone, Copy)]
pub(super) struct Candidates<'f> {
    pub chooser: Who,
    pub side: Side,
    /// They are those who are down, and not those who are in.
    pub are_down: bool,
    pub is_open: IsOpen<'f>,
}

impl<'f> Candidates<'f> {
    /// For a `chooser` on this `side`.
    pub fn of(chooser: Who, side: Side, circle: Circle, is_open: IsOpen<'f>) -> Self {
        let side = if circle.is_hostile() { side.enemy() } else { side };
        Self { chooser, side, are_down: circle.is_down(), is_open }
    }
}

impl<R: Ruleset> Fight<'_, R> {
    /// One of `actor`'s enemies, by its group's rule. Unless `by_lot`, one who picks at random is
    /// shown the weakest, and so is best play, which rolls nothing before it decides.
    pub fn pick_enemy(&self, actor: Who, by_lot: bool, is_open: IsOpen) -> Who {
        let rule_of = |group: &Group<R>| group.target.with_lots(by_lot && !group.plays_best());
        self.pick_by_rule(actor, Circle::Foes, &rule_of, is_open)
    }

    pub(super) fn pick_by_rule(
        &self,
        actor: Who,
        circle: Circle,
        rule_of: &dyn Fn(&Group<R>) -> TargetRule,
        is_open: IsOpen,
    ) -> Who {
        let roster = &self.roster;
        roster.by_side(actor, &|side| {
            let may_be_it = |band: &&Band<R>| band.has(actor).is_possible();
            let rules = roster
                .bands_of(side)
                .filter(may_be_it)
                .map(|band| rule_of(band.group))
                .collect_vec();
            let distinct =
                rules.iter().enumerate().filter(|(at, rule)| !rules[..*at].contains(rule));
            let choices = distinct.map(|(_, rule)| {
                let follows =
                    roster.flag(actor, &|group| group.side == side && rule_of(group) == *rule);
                (follows, self.pick(Candidates::of(actor, side, circle, is_open), rule, follows))
            });
            let either = |(_, other): (Flag, Who), (follows, choice): (Flag, Who)| {
                (follows, follows.select(choice, other))
            };
            choices.reduce(either).map_or(actor, |(_, choice)| choice)
        })
    }

    /// By `rule`. A lot is drawn only where it is `asked`.
    pub(super) fn pick(&self, among: Candidates, rule: &TargetRule, asked: Flag) -> Who {
        match rule {
            TargetRule::Named(Targeting::Random) => self.any_of(among, asked),
            _ => self.first_ranked(among, rule, asked),
        }
    }

    pub(super) fn is_candidate(&self, among: Candidates, row: usize) -> Flag {
        (among.is_open)(row)
            & if among.are_down { self.lies(who(row)) } else { self.is_in(who(row)) }
    }

    /// Whether [`Self::pick`] has anyone to pick.
    pub(super) fn finds_any(&self, among: Candidates) -> Flag {
        Flag::any(self.roster.side(among.side).map(|row| self.is_candidate(among, row)))
    }

    fn any_of(&self, among: Candidates, asked: Flag) -> Who {
        let (rows, mut count) = (self.roster.side(among.side), Num::ZERO);
        let mut so_far = Vec::new();
        for row in rows.clone() {
            count += self.is_candidate(among, row).count();
            so_far.push(count);
        }
        let lot = Local::<Num>::new(0);
        when(asked, || lot.set(uniform(count)));
        so_far[..rows.len() - 1]
            .iter()
            .fold(who(rows.end - 1), |row, &count| row - count.gt(lot.get()).count())
    }

    /// The highest is taken.
    fn score(&self, among: Candidates, rule: &TargetRule, asked: Flag, row: usize) -> Num {
        let mut score = Num::ZERO;
        match rule {
            TargetRule::Named(Targeting::Deadliest) => score = R::danger(self, who(row)),
            TargetRule::Named(Targeting::Weakest) => score = -self.hp(who(row)),
            TargetRule::Named(_) => score = self.hp(who(row)),
            TargetRule::Ranked { by, takes_highest } => {
                when(asked & self.is_candidate(among, row), || {
                    let value = self.referee.score(self, by, among.chooser, who(row));
                    score = hand_out(if *takes_highest { value } else { -value });
                })
            }
        }
        score
    }

    /// Ties go to the earliest in the turn order.
    fn first_ranked(&self, among: Candidates, rule: &TargetRule, asked: Flag) -> Who {
        let rows = self.roster.side(among.side);
        let is_plain = *rule == TargetRule::Named(Targeting::Weakest) && !among.are_down;
        let scores = rows
            .clone()
            .filter(|_| !is_plain)
            .map(|row| self.score(among, rule, asked, row))
            .collect_vec();
        let past_the_top = scores.iter().map(|score| score.span().most + 1).max().unwrap_or(1);
        // The lowest rank above 0 is chosen.
        let rank = |row: usize| match is_plain {
            true => self.vigour(who(row)).only_if((among.is_open)(row)),
            false => (Num::from(past_the_top) - scores[row - rows.start])
                .only_if(self.is_candidate(among, row)),
        };
        let in_turn_order = |band: &Band<R>| {
            let length = if self.is_in_order(band.group) { band.rows.len() } else { 1 };
            band.rows.clone().step_by(length).map(move |start| start..start + length)
        };
        let bests = self.roster.bands_of(among.side).flat_map(in_turn_order).map(|run| {
            let (index, lowest) = least_positive(run.clone().map(rank));
            let place = pick(index, run.clone().map(|row| self.place(who(row))));
            (index + run.start as i32, lowest, place)
        });
        let bests = bests.collect_vec();
        let none = bests.iter().map(|best| best.1.span().most + 1).max().unwrap_or(1);
        let bests =
            bests.into_iter().map(|(row, rank, place)| (row, rank.gt(0).select(rank, none), place));
        let better = |(row, rank, place): (Who, Num, Num), other: (Who, Num, Num)| {
            let beats = (other.1 - other.2.lt(place).count()).lt(rank);
            (beats.select(other.0, row), rank.min(other.1), beats.select(other.2, place))
        };
        bests.reduce(better).expect("a side has members").0
    }
}

//! Whom a combatant can reach, and which of them it goes for.

use super::roster::{Band, who};
use super::state::Out;
use super::{Fight, Who};
use crate::games::Named;
use crate::games::pool::setup::{Action, Cover, Group, Side, Targeting};
use crate::lanes::{Flag, Local, Num, least_positive, pick, uniform, when};

/// What the one whose turn it is has to go on.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub actor: Who,
    pub arm: Num,
    pub ranged: Flag,
    pub walk: Num,
    pub run: Num,
    /// Metres to the nearest enemy.
    pub nearest: Num,
    /// How far off an enemy can be shot, after a walk if need be.
    pub reach: Num,
    pub can_shoot: Flag,
    /// Its target for the weapon in hand, and for bare hands if that is a gun.
    pub target: Who,
    pub melee_target: Who,
}

impl Outlook {
    pub fn can_strike(&self) -> Flag {
        self.nearest.le(self.walk)
    }

    pub fn is_in_range(&self) -> Flag {
        self.ranged & self.nearest.le(self.reach)
    }
}

impl Fight<'_> {
    /// Unless `by_lot`, one who picks its targets at random is shown the weakest.
    pub(super) fn look(&self, actor: Who, by_lot: bool) -> Outlook {
        let arm = self.state.weapon.get(actor);
        let ranged = self.arms.flag(arm, |arm| arm.weapon.ranged);
        let [walk, run] = self.pace(actor);
        let nearest =
            self.gap_to(actor, self.roster.by_side(actor, |side| self.front(side.enemy())));
        let farthest = self.farthest();
        let reach = self.arms.number(arm, |arm| {
            if arm.weapon.ranged { arm.bands(self.numbers)[3].min(farthest) } else { farthest }
        }) + walk.min(nearest);
        let mut outlook = Outlook {
            actor,
            arm,
            ranged,
            walk,
            run,
            nearest,
            reach,
            can_shoot: Flag::FALSE,
            target: actor,
            melee_target: actor,
        };
        outlook.can_shoot = ranged
            & self.roster.by_side(actor, |side| {
                let enemies = || self.roster.side(side.enemy());
                let hard_to_hit =
                    enemies().any(|row| (!self.can_be_shot(&outlook, row)).is_possible());
                Flag::any(
                    enemies()
                        .map(|row| self.state.is_in(who(row)) & self.can_be_shot(&outlook, row)),
                ) | !hard_to_hit
            });
        outlook.target =
            self.choose_target(actor, by_lot, |row| self.is_open_to(&outlook, ranged, row));
        let brawls = self.roster.flag(actor, |group| {
            Action::ALL.iter().any(|&action| action.is_melee() && group.may(action))
        });
        let melee_target = Local::new(outlook.target);
        when(ranged & brawls, || {
            melee_target.set(self.choose_target(actor, by_lot, |row| self.is_in_front(row)))
        });
        outlook.melee_target = melee_target.get();
        outlook
    }

    /// No gap is wider than this, so longer ranges needn't take wider lanes.
    pub(super) fn farthest(&self) -> i32 {
        let rearmost = |side| {
            self.roster
                .side(side)
                .map(|row| self.state.advance.get(who(row)).span().least)
                .min()
                .unwrap_or(0)
        };
        self.spec.distance - rearmost(Side::Party) - rearmost(Side::Foes)
    }

    /// Those that can be attacked this turn, or if there are none, all that it could go for.
    pub(super) fn is_open_to(&self, outlook: &Outlook, shooting: Flag, row: usize) -> Flag {
        shooting.either(self.can_be_shot(outlook, row) | !outlook.can_shoot, self.is_in_front(row))
    }

    fn is_in_front(&self, row: usize) -> Flag {
        self.state.advance.get(who(row)).ge(self.front(self.roster.rows[row].side))
    }

    pub(super) fn can_be_shot(&self, outlook: &Outlook, row: usize) -> Flag {
        !self.is_hidden(who(row)) & self.gap(outlook.actor, who(row)).le(outlook.reach)
    }

    fn is_hidden(&self, target: Who) -> Flag {
        self.state.cover.get(target).is(Cover::Full as i32)
            & self.roster.flag(target, |group| !group.peek && group.barrier == 0)
    }

    /// One of `actor`'s enemies that are in and `open`, by its targeting rule.
    pub(super) fn choose_target(
        &self,
        actor: Who,
        by_lot: bool,
        open: impl Fn(usize) -> Flag,
    ) -> Who {
        let rule_of = |group: &Group| match group.target {
            Targeting::Random if !by_lot || group.plays_best() => Targeting::Weakest,
            rule => rule,
        };
        self.roster.by_side(actor, |side| {
            let mut rules: Vec<Targeting> =
                self.roster.bands_of(side).map(|band| rule_of(band.group)).collect();
            rules.sort();
            rules.dedup();
            let choices = rules.into_iter().map(|rule| {
                let follows =
                    self.roster.flag(actor, |group| group.side == side && rule_of(group) == rule);
                let choice = match rule {
                    Targeting::Random => self.any_of(side.enemy(), follows, &open),
                    _ => self.first_ranked(side.enemy(), rule, &open),
                };
                (follows, choice)
            });
            choices
                .reduce(|(_, other), (follows, choice)| (follows, follows.select(choice, other)))
                .expect("a side has members")
                .1
        })
    }

    fn any_of(&self, side: Side, asked: Flag, open: impl Fn(usize) -> Flag) -> Who {
        let (rows, mut count) = (self.roster.side(side), Num::ZERO);
        let so_far: Vec<Num> = (rows.clone())
            .map(|row| {
                count += (self.state.is_in(who(row)) & open(row)).count();
                count
            })
            .collect();
        let lot = Local::<Num>::new(0);
        when(asked, || lot.set(uniform(count)));
        so_far[..rows.len() - 1].iter().map(|&count| count.le(lot.get()).count()).sum::<Num>()
            + rows.start as i32
    }

    /// Ties go to the earliest in the turn order.
    fn first_ranked(&self, side: Side, rule: Targeting, open: impl Fn(usize) -> Flag) -> Who {
        let (state, rows) = (&self.state, self.roster.side(side));
        let merits: Vec<Num> = (rows.clone().map(who))
            .map(|row| match rule {
                Targeting::Deadliest => {
                    state.violence.get(row)
                        + self.arms.number(state.weapon.get(row), |arm| arm.damage(self.numbers))
                }
                _ => state.hp.get(row),
            })
            .collect();
        let past_the_top = merits.iter().map(|merit| merit.span().most + 1).max().unwrap_or(1);
        // The lowest rank above 0 is chosen.
        let rank = |row: usize| match rule {
            Targeting::Weakest => state.fighting_hp(who(row)).only_if(open(row)),
            _ => (Num::from(past_the_top) - merits[row - rows.start])
                .only_if(state.is_in(who(row)) & open(row)),
        };
        let in_turn_order = |band: &Band| {
            let length = if self.is_sorted(band.group) { band.rows.len() } else { 1 };
            band.rows.clone().step_by(length).map(move |start| start..start + length)
        };
        let bests = self.roster.bands_of(side).flat_map(in_turn_order).map(|run| {
            let (index, lowest) = least_positive(run.clone().map(rank));
            let place = pick(index, run.clone().map(|row| state.place(who(row))));
            (index + run.start as i32, lowest, place)
        });
        let better = |(row, rank, place): (Who, Num, Num), other: (Who, Num, Num)| {
            let beats = other.1.gt(0)
                & (rank.is(0) | other.1.lt(rank) | other.1.is(rank) & other.2.lt(place));
            (beats.select(other.0, row), beats.select(other.1, rank), beats.select(other.2, place))
        };
        bests.reduce(better).expect("a side has members").0
    }

    /// Whether a knocked-out enemy lies within a walk, and the first that does.
    pub(super) fn helpless(&self, outlook: &Outlook) -> (Flag, Who) {
        let (is_foe, mut found) = (self.roster.is_foe(outlook.actor), (Flag::FALSE, outlook.actor));
        for row in self.roster.all().rev() {
            let (is_party, row) = (self.roster.rows[row].side == Side::Party, who(row));
            let is_enemy = if is_party { is_foe } else { !is_foe };
            let is_near = self.gap(outlook.actor, row).le(outlook.walk.min(outlook.nearest));
            let lies = is_enemy & self.state.is_out(row, Out::Senseless) & is_near;
            found = (found.0 | lies, lies.select(row, found.1));
        }
        found
    }
}

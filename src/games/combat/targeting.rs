//! Whom a combatant goes for.

use super::{Band, Combatants, Lineup, Roster, Side, Who, who};
use crate::order::Order;
use crate::program::{Flag, Local, Num, least_positive, pick, uniform, when};
use crate::spec::Field;
use crate::spec::shelf::names;
use crate::text::{Code, Named, named, text};

named! {
    pub enum Targeting {
        Weakest = "weakest",
        Strongest = "strongest",
        Deadliest = "deadliest",
        Random = "random",
    }
}

/// A tactic's own `target`.
#[derive(Clone, Debug, PartialEq)]
pub enum Quarry {
    Rule(Targeting),
    /// By its name in the spec. Among its members, the usual rule chooses.
    Group(String),
}

impl Quarry {
    /// `groups` are those that the tactic can aim at, unless it is a preset's, which can't know.
    pub fn read(field: &Field, groups: Option<&[&str]>) -> Option<Self> {
        let Some(groups) = groups else { return field.text().map(Self::Group) };
        let rules = names(Targeting::ALL);

        let place = field.pick(&[&rules[..], groups].concat())?;
        let Some(&rule) = Targeting::ALL.get(place) else {
            return Some(Self::Group(groups[place - rules.len()].to_owned()));
        };
        if field.spelling().find(rule.name(), groups).is_some() {
            let cause =
                text!("`{rule}` is read as the target rule, not as the group", rule = rule.name());
            field.warn(Code::Doubtful.because(cause).help(text!("rename the group to aim at it")));
        }
        Some(Self::Rule(rule))
    }

    pub fn rule_or(own: Option<&Self>, usual: Targeting) -> Targeting {
        if let Some(Self::Rule(rule)) = own { *rule } else { usual }
    }

    pub fn admits(own: Option<&Self>, group: &impl Combatants) -> bool {
        !matches!(own, Some(Self::Group(name)) if name != group.name())
    }
}

pub struct Targeter<'a, G> {
    pub roster: &'a Roster<'a, G>,
    pub lineup: &'a dyn Lineup,
    pub rule_of: &'a dyn Fn(&G) -> Targeting,
    /// Whether a group's rows are kept in turn order, which spares comparing their places.
    pub is_sorted: &'a dyn Fn(&G) -> bool,
    /// What `deadliest` ranks by.
    pub danger: &'a dyn Fn(Who) -> Num,
    /// Whether a row can be chosen, if it is in.
    pub is_open: &'a dyn Fn(usize) -> Flag,
}

impl<G: Combatants> Targeter<'_, G> {
    /// One of `actor`'s enemies, by its group's rule.
    pub fn choose(&self, actor: Who) -> Who {
        self.choose_among(actor, false)
    }

    /// The same, or one of its own side.
    pub fn choose_among(&self, actor: Who, is_ally: bool) -> Who {
        let (roster, rule_of) = (self.roster, self.rule_of);
        roster.by_side(actor, &|side| {
            let mut rules: Vec<_> = roster.bands_of(side).map(|band| rule_of(band.group)).collect();
            rules.order();
            rules.dedup();
            let choices = rules.into_iter().map(|rule| {
                let follows =
                    roster.flag(actor, &|group| group.side() == side && rule_of(group) == rule);
                (follows, self.pick(if is_ally { side } else { side.enemy() }, rule, follows))
            });
            choices
                .reduce(|(_, other), (follows, choice)| (follows, follows.select(choice, other)))
                .expect("a side has members")
                .1
        })
    }

    /// One of `side`, friend or foe, by `rule`. A lot is drawn only where it is `asked`.
    pub fn pick(&self, side: Side, rule: Targeting, asked: Flag) -> Who {
        match rule {
            Targeting::Random => self.any_of(side, asked),
            _ => self.first_ranked(side, rule),
        }
    }

    /// Whether [`Self::pick`] has anyone to pick.
    pub fn finds_any(&self, side: Side) -> Flag {
        Flag::any(self.roster.side(side).map(|row| self.is_available(row)))
    }

    fn is_available(&self, row: usize) -> Flag {
        self.lineup.is_in(who(row)) & (self.is_open)(row)
    }

    fn any_of(&self, side: Side, asked: Flag) -> Who {
        let (rows, mut count) = (self.roster.side(side), Num::ZERO);
        let so_far: Vec<Num> = (rows.clone())
            .map(|row| {
                count += self.is_available(row).count();
                count
            })
            .collect();
        let lot = Local::<Num>::new(0);
        when(asked, || lot.set(uniform(count)));
        so_far[..rows.len() - 1].iter().map(|&count| count.le(lot.get()).count()).sum::<Num>()
            + rows.start as i32
    }

    /// Ties go to the earliest in the turn order.
    fn first_ranked(&self, side: Side, rule: Targeting) -> Who {
        let (lineup, rows) = (self.lineup, self.roster.side(side));
        let score = |row| match rule {
            Targeting::Deadliest => (self.danger)(who(row)),
            _ => lineup.hp(who(row)),
        };
        let scores: Vec<Num> = rows.clone().map(score).collect();
        let past_the_top = scores.iter().map(|score| score.span().most + 1).max().unwrap_or(1);
        // The lowest rank above 0 is chosen.
        let rank = |row: usize| match rule {
            Targeting::Weakest => lineup.fighting_hp(who(row)).only_if((self.is_open)(row)),
            _ => {
                (Num::from(past_the_top) - scores[row - rows.start]).only_if(self.is_available(row))
            }
        };
        let in_turn_order = |band: &Band<G>| {
            let length = if (self.is_sorted)(band.group) { band.rows.len() } else { 1 };
            band.rows.clone().step_by(length).map(move |start| start..start + length)
        };
        let bests = self.roster.bands_of(side).flat_map(in_turn_order).map(|run| {
            let (index, lowest) = least_positive(run.clone().map(rank));
            let place = pick(index, run.clone().map(|row| lineup.place(who(row))));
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

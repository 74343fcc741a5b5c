//! The turn order: when it is rolled, and whose turn it is.

use std::cmp::Reverse;
use std::ops::Range;

use super::round::Stage;
use super::{Fight, detail};
use crate::games::combat::queue::{Queue, Ticket, close_up, line_up};
use crate::games::combat::rules::{Arena, Reckoning, Trigger, What};
use crate::games::combat::{Band, Group, Roster, Ruleset, Setup, Side, Who, who};
use crate::order::Order as _;
use crate::program::{
    Flag, Local, Num, Purpose, Span, Var, Vars, first_after, pause, purpose, takes_shortcuts, tell,
    when,
};
use crate::text::{Text, text};

/// A trace names the members of a group of up to so many as they roll.
const MOST_NAMED: usize = 12;

/// More than so many take their places all at once, and not one by one.
const CROWD: usize = 32;

/// When the order is rolled again, which is after a `round-start`.
#[derive(Clone, Copy, PartialEq)]
pub enum Again {
    Never,
    /// In a scene's first round, since what it reads may have changed by then.
    Once,
    EachRound,
}

pub struct TurnOrder {
    /// A row's place, and the score that earned it; then the same for when it is hasty.
    places: [Vars; 2],
    scores: [Vars; 2],
    /// The score of one who doesn't roll, which is below all others.
    no_score: i32,
    actor: Var,
    /// The actor's place.
    turn: Var,
    /// It is not to be rolled again in this scene.
    pub is_settled: Var<Flag>,
    /// The rows in turn order, where that is the same in every trial and needs no rolling.
    pub listed: Option<Vec<usize>>,
    /// Some formula tells the members of a group apart by their `id`.
    tells_members_apart: bool,
    /// It goes by more than a combatant's stats, so everyone must be made first.
    pub reads_the_state: bool,
    /// It is rolled before `fight-start`, since something can tell.
    pub is_rolled_first: bool,
    /// Something can tell the last round's order as the next begins.
    outlasts_a_round: bool,
    pub again: Again,
    pub has_haste: bool,
}

impl TurnOrder {
    pub fn new<R: Ruleset>(spec: &Setup<R>, roster: &Roster<R>) -> Self {
        let (book, initiative) = (&spec.book, R::initiative(spec));
        let reads = initiative.as_ref().map_or(&[][..], |initiative| &initiative.reads);
        let again = match &initiative {
            Some(initiative) if initiative.is_each_round => Again::EachRound,
            _ if book.opening_changes(reads) => Again::Once,
            _ => Again::Never,
        };
        let outlasts_a_round = book.minds_order(Trigger::RoundStart)
            || spec.game.downfall().formulas().any(|formula| {
                book.has_event(Trigger::Down)
                    || book.names_in(formula).any(|what| book.follows_others(what))
            });
        let is_told = outlasts_a_round || book.minds_order(Trigger::FightStart);
        let hasty = roster.rows.iter().filter(|group| R::haste(spec, group).is_some()).count();
        let (last_row, last) =
            (roster.rows.len() as i32 - 1, (roster.rows.len() + hasty) as i32 - 1);
        let scores = initiative.as_ref().map_or(Span::of(0), |initiative| initiative.scores);
        let Span { least, most } = scores.hull(Span::of(0));
        let each =
            |name, least, most| roster.all().map(|_| Var::new(name, least..=most, 0)).collect();
        let tells_members_apart = book.reads(What::Id)
            || spec.reckonings().flat_map(Reckoning::names).any(|name| name.what == What::Id);
        // A trace tells each score, and best play's states are those that a trace comes to.
        let may_list = purpose() == Purpose::Sample && takes_shortcuts();
        let are_alike = |group: &Group<R>| {
            let has_one_roll = again == Again::Never && spec.scenes() == 1;
            group.count() == 1 || has_one_roll && !group.muster.is_drawn() && !tells_members_apart
        };
        let listed = match &initiative {
            None => Some(roster.all().collect()),
            Some(initiative)
                if may_list && roster.bands.iter().all(|band| are_alike(band.group)) =>
            {
                by_fixed_scores(roster, &initiative.fixed)
            }
            Some(_) => None,
        };
        let again = if listed.is_some() { Again::Never } else { again };
        Self {
            places: ["place", "hasty_place"].map(|name| each(name, 0, last)),
            scores: ["score", "hasty_score"].map(|name| each(name, least - 1, most)),
            no_score: least - 1,
            actor: Var::new("actor", 0..=last_row, 0),
            turn: Var::new("turn", 0..=last, 0),
            is_settled: Var::flag("is_settled", false),
            tells_members_apart,
            reads_the_state: reads.iter().any(|&what| !book.is_fixed(what)),
            is_rolled_first: listed.is_none() && (again == Again::Never || is_told),
            listed,
            outlasts_a_round,
            again,
            has_haste: hasty > 0,
        }
    }

    pub fn place(&self, who: Who, is_hasty: Flag) -> Num {
        let [usual, hasty] = &self.places;
        is_hasty.select(hasty.get(who), usual.get(who))
    }

    fn ticket(&self, row: usize, is_hasty: bool) -> Ticket {
        let which = usize::from(is_hasty);
        Ticket { place: self.places[which].row(row), score: self.scores[which].row(row) }
    }
}

/// The rows in turn order, if each group has a score of its own.
fn by_fixed_scores<R: Ruleset>(roster: &Roster<R>, scores: &[Option<i32>]) -> Option<Vec<usize>> {
    let scored = roster.bands.iter().map(|band| Some((Reverse((*scores.get(band.index)?)?), band)));
    let mut bands: Vec<_> = scored.collect::<Option<_>>()?;
    bands.order_by_key(|&(score, _)| score);
    let has_ties = bands.windows(2).any(|pair| pair[0].0 == pair[1].0);
    (!has_ties).then(|| bands.iter().flat_map(|(_, band)| band.rows.clone()).collect())
}

impl<R: Ruleset> Fight<'_, R> {
    pub fn actor(&self) -> Who {
        self.order.actor.get()
    }

    /// Nobody does before the round's order is settled, nor with one who is out.
    pub fn acts_before(&self, one: Who, other: Who) -> Flag {
        let are_in = self.is_in(one) & self.is_in(other) & !self.is_opening.get();
        are_in & self.place(one).lt(self.place(other))
    }

    /// Whether its turn of this round is still to come.
    pub fn is_yet_to_act(&self, who: Who) -> Flag {
        self.place(who).gt(self.order.turn.get())
    }

    /// The next in the turn order that still has turns, going round to the first; and its place.
    fn next_after(&self, place: Num) -> (Who, Num) {
        let rows = self.roster.all().map(who);
        first_after(place, rows.map(|row| (self.place(row), self.claim_to_a_turn(row))))
    }

    pub(super) fn give_turn(&self, (actor, place): (Who, Num)) {
        self.order.actor.set(actor);
        self.order.turn.set(place);
    }

    pub(super) fn give_turn_to_first(&self) {
        let places = self.roster.all().map(|row| self.place(who(row)).span().most);
        let last = places.max().unwrap_or(0);
        let (actor, place) = self.next_after(Num::from(last + 1));
        self.give_turn((actor, place.min(last)));
    }

    /// Gives it to the next, and says where that ended the round.
    pub(super) fn pass_turn(&self) -> Flag {
        let before = self.order.turn.get();
        self.give_turn(self.next_after(before));
        self.order.turn.get().lt(before)
    }

    /// The actor, and those who follow it in this round.
    pub(super) fn still_to_act(&self) -> Text {
        let (mut next, mut is_in_round, mut names) = (self.actor(), Flag::TRUE, Text::EMPTY);
        for nth in self.roster.all() {
            names += if nth == 0 { self.name(next) } else { detail(is_in_round, self.name(next)) };
            let after = self.next_after(self.place(next)).0;
            is_in_round &= self.place(after).gt(self.place(next));
            next = after;
        }
        names
    }

    /// The first of `rows` that is met and whose place is `from` or later, and the place after it.
    fn next_of(&self, rows: Range<usize>, is_met: &[Flag], from: Num) -> (Flag, Who, Num) {
        let keys =
            rows.clone().zip(is_met).map(|(row, met)| (self.place(who(row)) + 1, met.count()));
        let (index, after) = first_after(from, keys);
        (after.gt(from), index + rows.start as i32, after.max(from))
    }

    /// The members of one group that are met, in turn order, each with the trials that have it.
    pub(super) fn members_in_order(&self, rows: Range<usize>, is_met: &[Flag]) -> Vec<(Flag, Who)> {
        if self.is_in_order(self.roster.rows[rows.start]) {
            return is_met.iter().copied().zip(rows.map(who)).collect();
        }
        let mut from = Num::ZERO;
        let next = |_| {
            let (is_found, member, after) = self.next_of(rows.clone(), is_met, from);
            from = after;
            (is_found, member)
        };
        is_met.iter().filter(|is_met| is_met.is_possible()).map(next).collect()
    }

    /// The same over several steps, for each of a group's rows in turn. The turn keeps the place.
    pub(super) fn call_next_member(&self, row: usize) -> (Flag, Who) {
        let Band { group, rows, .. } = self.roster.band(row);
        if self.is_in_order(group) {
            return (Flag::TRUE, who(row));
        }
        let are_in: Vec<Flag> =
            rows.clone().map(|row| self.is_in(who(row)) | self.lies(who(row))).collect();
        let from = if row == rows.start { Num::ZERO } else { self.order.turn.get() + 1 };
        let (is_found, member, _) = self.next_of(rows.clone(), &are_in, from);
        when(is_found, || self.give_turn((member, self.place(member))));
        (is_found, member)
    }

    /// Whether the members' rolls go by the same numbers, which are known before they are made.
    pub(super) fn rolls_alike(&self, group: &Group<R>) -> bool {
        self.order.listed.is_some()
            || !self.order.reads_the_state && R::initiative_basis(self, group).is_some()
    }

    /// Whether the group's rows are kept in turn order. Its members are interchangeable until
    /// they roll, so numbering them by their rolls changes no odds, and leaves fewer states.
    fn is_sorted(&self, group: &Group<R>) -> bool {
        let has_a_past =
            group.side == Side::Party && self.scenes > 1 || group.muster.has_several_scenes();
        // A trace names each as it rolls, unless it must come to the states that best play knows.
        let is_named =
            purpose() == Purpose::Tell && !self.spec.has_best_play() && group.count() <= MOST_NAMED;
        let is_steady = self.order.again == Again::Never && R::haste(self.spec, group).is_none();
        let is_alike =
            !group.muster.is_drawn() && !self.order.tells_members_apart && self.rolls_alike(group);
        self.order.listed.is_some()
            || is_alike && is_steady && !has_a_past && !is_named && takes_shortcuts()
    }

    pub(super) fn is_in_order(&self, group: &Group<R>) -> bool {
        group.count() == 1 || self.is_sorted(group)
    }

    /// For the first scene. A listed order holds for them all.
    pub(super) fn take_first_places(&self) {
        if let Some(rows) = &self.order.listed {
            (0..).zip(rows).for_each(|(place, &row)| self.order.places[0].row(row).set(place));
            self.drop_scores();
        } else if self.order.is_rolled_first {
            let shows_dice = purpose() == Purpose::Tell;
            self.take_places(1, self.roster.all(), shows_dice, &|row| {
                self.exists(row) & self.is_cast_in(row, 1)
            });
            self.drop_scores();
        }
    }

    pub(super) fn roll_anew(&self, parts: Range<usize>, is_last: bool, is_again: bool) {
        // Scores would be a part of best play's states, which lots spare.
        let shows_dice = purpose() == Purpose::Tell && !self.schedule.is_staged;
        if parts.start == 0 && self.schedule.is_staged {
            self.tickets(self.roster.all()).iter().for_each(|ticket| ticket.place.set(0));
        }
        for scene in 1..=self.scenes {
            when(self.scene.get().is(scene) & (is_again || scene > 1), || {
                self.take_places(scene, parts.clone(), shows_dice, &|row| self.holds_a_place(row))
            });
        }
        if is_last {
            self.drop_scores();
            self.order.is_settled.set(is_again && self.order.again == Again::Once);
            self.give_turn_to_first();
            self.tell_order();
        }
    }

    pub(super) fn tell_order(&self) {
        tell!("  Turn order: {names}", names = self.still_to_act());
    }

    fn drop_scores(&self) {
        self.tickets(self.roster.all()).iter().for_each(|ticket| ticket.score.set(0));
    }

    /// One who may be hasty holds a second.
    fn tickets(&self, rows: impl Iterator<Item = usize>) -> Vec<Ticket> {
        let held = |row: usize| {
            let hasty = R::haste(self.spec, self.roster.rows[row]).map(|_| true);
            [false].into_iter().chain(hasty).map(move |is_hasty| self.order.ticket(row, is_hasty))
        };
        rows.flat_map(held).collect()
    }

    /// Among equals every order is as likely as the next, and lots alone give just that.
    fn are_level(&self, bands: &[&Band<R>]) -> bool {
        let basis = |band: &&Band<R>| -> Option<Vec<i32>> {
            let is_plain =
                self.rolls_alike(band.group) && R::haste(self.spec, band.group).is_none();
            let basis = R::initiative_basis(self, band.group).filter(|_| is_plain)?;
            basis.into_iter().map(Num::fixed).collect()
        };
        let first = basis(&bands[0]);
        takes_shortcuts() && first.is_some() && bands.iter().all(|band| basis(band) == first)
    }

    /// Those of a scene take their places one by one. These are the `parts` of that to play.
    fn take_places(
        &self,
        scene: i32,
        parts: Range<usize>,
        shows_dice: bool,
        rolls: &dyn Fn(usize) -> Flag,
    ) {
        let mut bands: Vec<&Band<R>> = self.roster.bands_in(scene).collect();
        let by_lot = !shows_dice && self.are_level(&bands);
        let is_shuffled = |band: &Band<R>| by_lot && self.is_sorted(band.group);
        bands.order_by_key(|band| (!is_shuffled(band), Reverse(band.rows.len())));
        let rows = bands.iter().flat_map(|band| band.rows.clone());
        if parts.start == 0 && !by_lot {
            tell!("Initiative, with ties settled by lot");
        }
        let one_by_one = rows.clone().filter(|&row| !is_shuffled(self.roster.band(row)));
        if one_by_one.count() > CROWD && !self.schedule.is_staged {
            return self.place_a_crowd(rows, by_lot, rolls);
        }
        let mut queue = Queue(self.tickets(rows.clone().take(parts.start)));
        for row in rows.take(parts.end).skip(parts.start) {
            let band = self.roster.band(row);
            if !is_shuffled(band) {
                self.take_place(&mut queue, row, by_lot, rolls(row));
                pause();
            } else if row == band.rows.start {
                queue.shuffle_in(&self.tickets(band.rows.clone()));
            }
        }
    }

    fn take_place(&self, queue: &mut Queue, row: usize, by_lot: bool, rolls: Flag) {
        // One who doesn't roll goes last with no lot, where each lot is a branch to follow.
        let counts = rolls | !self.schedule.is_staged;
        for (ticket, score) in self.roll_for_tickets(row, by_lot, rolls) {
            queue.enter(ticket, counts.select(score, self.order.no_score), counts);
        }
        let Band { group, rows, .. } = self.roster.band(row);
        if self.is_sorted(group) {
            queue.sort_latest(row - rows.start + 1);
        }
    }

    fn place_a_crowd(
        &self,
        rows: impl Iterator<Item = usize>,
        by_lot: bool,
        rolls: &dyn Fn(usize) -> Flag,
    ) {
        let mut tickets: Vec<(Ticket, usize)> = Vec::new();
        for row in rows {
            let band = self.roster.band(row);
            let follows_its_like = row > band.rows.start && self.is_sorted(band.group);
            for (ticket, score) in self.roll_for_tickets(row, by_lot, rolls(row)) {
                ticket.score.set(score);
                let holder =
                    if follows_its_like { tickets[tickets.len() - 1].1 } else { tickets.len() };
                tickets.push((ticket, holder));
            }
        }
        line_up(&tickets);
    }

    /// A row's tickets, each with its score.
    fn roll_for_tickets(&self, row: usize, by_lot: bool, rolls: Flag) -> Vec<(Ticket, Num)> {
        let (Band { group, rows, .. }, score) = (self.roster.band(row), Local::<Num>::new(0));
        let roller = || match self.is_sorted(group) && rows.len() > 1 {
            true => text!("one of the group {name}", name = Text::name(&group.name)),
            false => self.name(who(row)),
        };
        if !by_lot {
            when(rolls, || score.set(R::roll_initiative(self, row, &roller)));
        }
        let bonuses = [0].into_iter().chain(R::haste(self.spec, group));
        self.tickets(row..row + 1)
            .into_iter()
            .zip(bonuses.map(|bonus| score.get() + bonus))
            .collect()
    }

    pub(super) fn tidy_order(&self) {
        let order = &self.order;
        if order.listed.is_some() {
            return;
        }
        let is_roll = |stage| matches!(stage, Stage::FirstRoll | Stage::Reroll);
        let is_rolling = self.schedule.is_at(&|stage, begins| is_roll(stage) && !begins);
        let is_spent = self.schedule.is_at(&|stage, begins| match stage {
            Stage::FightStart => !order.is_rolled_first,
            Stage::Open | Stage::RoundStart => {
                order.again == Again::EachRound && !order.outlasts_a_round
            }
            _ => is_roll(stage) && begins,
        });
        when(!is_rolling, || {
            let mut places = Vec::new();
            for row in self.roster.all() {
                let is_used = (self.holds_a_place(row) | self.actor().is(who(row))) & !is_spent;
                let is_hasty = R::is_hasty(self, who(row)) | R::may_be_hasty_later(self, who(row));
                let tickets =
                    self.tickets(row..row + 1).into_iter().zip([is_used, is_used & is_hasty]);
                places.extend(tickets.map(|(ticket, is_used)| (ticket.place, is_used)));
            }
            close_up(&places);
        });
        when(is_spent | is_rolling, || order.actor.set(0));
        order.turn.set(self.place(self.actor()));
    }
}

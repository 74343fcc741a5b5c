//! The fight loop: its state, and who is in.

mod arena;
mod best;
mod harm;
mod measures;
mod order;
mod plan;
mod round;
mod scenes;
mod story;
mod targets;
mod turn;

use std::cell::Cell;

use derive_more::Deref;
use measures::Account;
pub use measures::{DEAD, LOSS, METRICS, SCENES_WON, UNFINISHED, WIN};
use order::TurnOrder;
pub use plan::Plan;
use round::Schedule;
pub use story::detail;
use turn::Progress;

use super::muster::RollCall;
use super::rules::{Arena, Referee, Sort, Symbol, Trigger, What};
use super::{Downfall, Roster, Ruleset, Setup, Side, Who, user_stats, who};
use crate::program::{Flag, Num, Script, Var, Vars, pick, takes_shortcuts, when};
use crate::text::Text;

/// Why one who may have HP left is out of the fight. From `Beaten` on, it is down.
#[derive(Clone, Copy)]
pub enum Out {
    No,
    Fled,
    /// A drawn count left it out, or its game has sent it away.
    Left,
    /// Its scene has not begun.
    Waiting,
    /// A minion that has not been summoned.
    Reserve,
    /// A foe who outlived its scene.
    Beaten,
    /// Kept only where it matters.
    Dead,
    /// By something else than its HP, or in a game whose formulas say who is down.
    Felled,
    /// It will be dead when its `down` is over, unless it has raised itself. A quiet fall that is not
    /// yet over is this too, and 1 more for each `use` that it was inside.
    Doomed,
}

/// A fight as it is recorded. It derefs to its game's state.
#[derive(Deref)]
pub struct Fight<'a, R: Ruleset> {
    pub spec: &'a Setup<R>,
    pub roster: Roster<'a, R>,
    pub referee: Referee<'a>,
    #[deref]
    pub game: R::State<'a>,
    pub scenes: i32,
    pub user_stats: Vec<Vars>,
    hp: Vars,
    out: Vars,
    /// It has been down, though it may not be now.
    has_fallen: Vars<Flag>,
    downfall: Downfall,
    /// The game's formulas say of someone that it is down as the trial begins.
    begins_down: Var<Flag>,
    /// The falls, flights and deaths that have been recorded.
    exits: Cell<usize>,
    /// Those who are down are told from the dead, since some rule can reach them.
    pub keeps_the_fallen: bool,
    /// Where no `down` listens for a fall, and `out` tells that it is not over: some fall may not be.
    quiet_fall: Option<Var<Flag>>,
    /// They stay so from turn to turn.
    lingers: bool,
    /// How many of each side are in the fight, or yet to arrive.
    standing: [Var; 2],
    roll_call: RollCall,
    order: TurnOrder,
    schedule: Schedule,
    progress: Progress,
    /// A built-in action that a step uses is being recorded, and this says where it may move.
    used: Cell<Option<Flag>>,
    round: Var,
    /// The round, up to the last that any rule can tell from the next.
    round_seen: Var,
    scene: Var,
    /// An account for each band, if totals are kept.
    ledger: Vec<Account<R::Action>>,
    /// What comes before a round's order is settled is being recorded.
    is_opening: Cell<bool>,
    /// A `change` is being recorded.
    is_changing: Cell<bool>,
}

impl<'a, R: Ruleset> Fight<'a, R> {
    pub(super) fn record(spec: &'a Setup<R>, script: &mut Script) {
        let mut fight = Self::new(spec);
        if !script.wants_only(&[WIN, LOSS, UNFINISHED]) {
            fight.ledger = fight.open_ledger();
        }
        script.setup(|| fight.begin());
        script.step(spec.max_rounds * fight.scenes, || fight.step());
        script.tidy(|| fight.tidy());
        script.situation(|| fight.tell_situation());
        script.finish(|card| fight.measure(card));
    }

    /// It keeps no totals, so a setup can play a turn of it.
    pub fn new(spec: &'a Setup<R>) -> Self {
        let (roster, scenes) = (Roster::new(&spec.groups), spec.scenes());
        let size = |side| roster.side(side).len() as i32;
        let (order, book, downfall) =
            (TurnOrder::new(spec, &roster), &spec.book, spec.game.downfall());
        let lingers = downfall.dead.is_some() || R::SPARES_THE_FALLEN && book.seeks_the_downed();
        let keeps_the_fallen = lingers
            || downfall.down.is_some()
            || book.seeks_the_downed()
            || book.reaches_the_fallen(R::SPARES_THE_FALLEN);
        let falls_quietly = keeps_the_fallen
            && !R::SPARES_THE_FALLEN
            && !book.has_event(Trigger::Down)
            && takes_shortcuts();
        let last_out = Out::Doomed as i32 + if falls_quietly { book.deepest_use() } else { 0 };
        let may_recover = |group: &&super::Group<R>| {
            let has_company = group.side == Side::Party && scenes > 1 && size(Side::Party) > 1;
            keeps_the_fallen || has_company && (R::SPARES_THE_FALLEN || group.muster.are_minions())
        };
        let has_fallen =
            roster.rows.iter().map(|group| Var::flag_if("has_fallen", may_recover(group)));
        Self {
            spec,
            scenes,
            hp: roster.vars("hp_left", &|group| R::PER_HP * R::hp_range(group).most),
            out: roster
                .vars("out", &|_| if keeps_the_fallen { last_out } else { Out::Felled as i32 }),
            has_fallen: has_fallen.collect(),
            downfall,
            begins_down: Var::flag("begins_down", false),
            exits: Cell::default(),
            keeps_the_fallen,
            quiet_fall: falls_quietly.then(|| Var::flag("is_falling", false)),
            lingers,
            user_stats: user_stats::declare(&roster),
            game: R::declare(spec, &roster),
            standing: Side::BOTH.map(|side| Var::new("standing", 0..=size(side), size(side))),
            roll_call: RollCall::new(&roster),
            schedule: Schedule::new(spec, &roster, &order),
            order,
            progress: Progress::new(spec),
            used: Cell::default(),
            round: Var::new("round", 1..=spec.max_rounds, 1),
            round_seen: Var::new("round_seen", 1..=last_round_seen(spec), 1),
            scene: Var::new("scene", 1..=scenes, 1),
            referee: Referee::new(book, &roster, [keeps_the_fallen, falls_quietly]),
            ledger: Vec::new(),
            is_opening: Cell::default(),
            is_changing: Cell::default(),
            roster,
        }
    }

    pub fn name(&self, who: Who) -> Text {
        self.roster.name(who)
    }

    /// Whether its group's count reaches this row.
    pub fn exists(&self, row: usize) -> Flag {
        self.roll_call.exists(row)
    }

    pub fn is_out(&self, who: Who, how: Out) -> Flag {
        self.out.get(who).is(how as i32)
    }

    /// Above 0 if it is in the fight or yet to arrive, and the more the more HP it has.
    fn standing_vigour(&self, who: Who) -> Num {
        let at_no_hp = i32::from(self.downfall.down.is_some());
        (self.hp.get(who) + at_no_hp).only_if(self.is_out(who, Out::No))
    }

    /// The same for being in the fight.
    pub fn vigour(&self, who: Who) -> Num {
        self.standing_vigour(who).only_if(!self.roll_call.is_awaited(who))
    }

    /// It is in the fight, or yet to arrive.
    fn is_standing(&self, who: Who) -> Flag {
        match self.marks_every_fall() {
            true => self.is_out(who, Out::No),
            false => self.standing_vigour(who).gt(0),
        }
    }

    /// Nobody is out of the fight by its HP alone.
    fn marks_every_fall(&self) -> bool {
        self.keeps_the_fallen && !R::SPARES_THE_FALLEN && takes_shortcuts()
    }

    fn is_gone_for_good(&self, who: Who) -> Flag {
        self.is_out(who, Out::Dead) | self.is_out(who, Out::Left)
    }

    /// It is down, but its turns still begin and end.
    fn is_lingering(&self, who: Who) -> Flag {
        if self.lingers { self.lies(who) } else { Flag::FALSE }
    }

    /// Above 0 if the turn comes to it.
    fn claim_to_a_turn(&self, who: Who) -> Num {
        if self.marks_every_fall() {
            let has_one = |out| out == Out::No as i32 || out == Out::Felled as i32 && self.lingers;
            let claims = (0..=Out::Felled as i32).map(|out| Num::from(i32::from(has_one(out))));
            return pick(self.out.get(who), claims);
        }
        self.standing_vigour(who) + self.is_lingering(who).count()
    }

    /// Its place in the turn order, and all else about it, may yet matter.
    fn holds_a_place(&self, row: usize) -> Flag {
        let (group, me) = (self.roster.rows[row], who(row));
        let is_in_reserve = self.is_out(me, Out::Reserve) & group.muster.are_minions();
        let may_return =
            group.side == Side::Party && self.scenes > 1 && self.spec.book.minds_the_absent();
        let is_gone = self.is_gone_for_good(me);
        self.claim_to_a_turn(me).gt(0) | is_in_reserve | !is_gone & may_return
    }

    /// The fallen or the unsummoned may yet come into the fight.
    pub fn has_absentees(&self) -> bool {
        self.lingers || self.roster.anyone(&|group| group.muster.are_minions())
    }

    /// Gives back HP, and nothing follows from that.
    pub fn restore_hp(&self, who: Who, amount: Num) {
        self.hp.set(who, (self.hp.get(who) + amount).min(R::max_hp(self, who) * R::PER_HP));
        R::after_healing(self, who);
    }

    /// How many of a side are in the fight, or yet to arrive.
    pub fn standing(&self, side: Side) -> Num {
        self.standing[side as usize].get()
    }

    /// The same without those who are yet to arrive.
    pub fn present(&self, side: Side) -> Num {
        let rows = self.roster.side(side).map(who);
        let late = rows.filter(|&row| self.roll_call.is_awaited(row).is_possible());
        let awaited = late.map(|row| self.roll_call.is_awaited(row) & self.is_standing(row));
        awaited.fold(self.standing(side), |left, is_awaited| (left - is_awaited.count()).max(0))
    }

    pub fn enemies_present(&self, who: Who) -> Num {
        self.roster.by_side(who, &|side| self.present(side.enemy()))
    }

    /// For one who is in a fight that goes on.
    pub fn faces_anyone(&self, who: Who) -> Flag {
        if self.has_latecomers() { self.enemies_present(who).gt(0) } else { Flag::TRUE }
    }

    pub fn has_latecomers(&self) -> bool {
        self.roll_call.has_latecomers()
    }

    /// If both sides go out together, the party has lost.
    fn is_won(&self) -> Flag {
        self.standing(Side::Foes).is(0) & !self.standing(Side::Party).is(0)
    }

    fn is_either_gone(&self) -> Flag {
        self.standing(Side::Party).min(self.standing(Side::Foes)).is(0)
    }

    /// What each ability adds to a term of `who`, who is dealing with `other`.
    pub fn changes(&self, term: &str, who: Who, other: Who) -> Vec<(&str, Num)> {
        // A change to one term may read another that has the first in it.
        if self.is_changing.replace(true) {
            return Vec::new();
        }
        let changes = self.referee.changes(self, term, who, other);
        self.is_changing.set(false);
        changes
    }

    /// A stat that is `value` by the spec, as abilities leave it.
    pub fn changed(&self, term: &str, value: Num, who: Who, other: Who) -> Num {
        let changes = self.changes(term, who, other).into_iter().map(|(_, change)| change);
        let Some(change) = changes.reduce(|sum, change| sum + change) else { return value };
        match self.spec.book.sort(self.spec.book.term(term)) {
            Sort::Stat { floor } => (value + change).max(floor),
            _ => value + change,
        }
    }

    /// Erases what can no longer matter, so that the exact engine has fewer states to tell apart.
    fn tidy(&self) {
        self.tidy_order();
        if !takes_shortcuts() {
            return;
        }
        R::tidy(self);
        let kept = self.spec.game.kept_tracks();
        for (row, group) in self.roster.rows.iter().enumerate() {
            let has_a_sequel = group.side == Side::Party && self.has_a_sequel();
            when(!self.holds_a_place(row) & !self.is_out(who(row), Out::Waiting), || {
                self.referee.forget(row, &kept, has_a_sequel);
                self.user_stats
                    .iter()
                    .filter(|_| !has_a_sequel)
                    .for_each(|it| it.row(row).forget());
                R::forget(self, row, has_a_sequel);
            });
        }
    }

    /// What became of the party's members matters after a scene.
    fn has_a_sequel(&self) -> bool {
        self.scenes > 1 || self.spec.game.minds_the_fallen()
    }
}

fn last_round_seen<R: Ruleset>(spec: &Setup<R>) -> i32 {
    let round = Symbol::own(What::Round);
    let tests = spec.reckonings().map(|formula| formula.steps().horizon(round));
    let horizon = tests.fold(spec.book.horizon(round), f64::max);
    (horizon + 1.0).min(spec.max_rounds.into()) as i32
}

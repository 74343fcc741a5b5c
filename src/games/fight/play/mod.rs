//! Plays a fight: its state, as the kit and the user's rules see it.

mod act;
mod measures;
mod order;
mod round;
mod story;

use std::ops::Range;

use act::Repeat;
use order::Order;
use round::Stage;

use super::setup::{ALLIES, FOES, Group, HP, Move, ROUND, Setup, stat_of};
use crate::games::combat::rules::{Arena, Name, Referee, What};
use crate::games::combat::smart::INSTEAD_OF_BEST;
use crate::games::combat::{
    self, Ledger, Lineup, RollCall, Side, Standing, Targeter, Targeting, Turn, Who, draw, who,
};
use crate::program::{Flag, Num, Oversize, Rules, Script, Var, Vars, end_trial, pause, tell, when};
use crate::text::{Language, Text, text};

type Roster<'a> = combat::Roster<'a, Group>;
type Band<'a> = combat::Band<'a, Group>;

/// Why a row is out of the fight, other than for lack of HP.
#[derive(Clone, Copy)]
enum Out {
    No,
    Fled,
    /// By the game's `out`.
    Felled,
    /// Its group's count fell short of it.
    Absent,
}

struct Fight<'a> {
    spec: &'a Setup,
    roster: Roster<'a>,
    /// From the most HP on.
    stats: Vec<Vars>,
    hp: Vars,
    out: Vars,
    roll_call: RollCall,
    standing: Standing,
    order: Order,
    turn: Turn,
    stages: Vec<Stage>,
    stage: Var,
    repeat: Repeat,
    round: Var,
    /// The round, up to the last that any rule can tell from the next.
    round_seen: Var,
    referee: Referee<'a>,
    ledger: Ledger<Move>,
}

impl Rules for Setup {
    fn record(&self, script: &mut Script) {
        let fight = Fight::new(self);
        script.setup(|| fight.begin());
        script.step(self.max_rounds, || fight.step());
        script.tidy(|| fight.tidy());
        script.situation(|| fight.tell_situation());
        script.finish(|sheet| fight.measure(sheet));
    }

    fn remedy(&self, too_large_for: Oversize) -> Option<Text> {
        let steps = text!("fewer combatants, lower HP or tracks, or stats that are not drawn");
        Some(match too_large_for {
            Oversize::Step => {
                text!(
                    "use fewer combatants, or fewer rules that go through them all, as `among`, `reorder` and an aim at a whole side do"
                )
            }
            Oversize::Exact => text!("or use {steps}", steps),
            Oversize::BestPlay => {
                text!(
                    "list fewer `choices`, or use {steps}; or {INSTEAD_OF_BEST}",
                    steps,
                    INSTEAD_OF_BEST
                )
            }
        })
    }

    fn readings(&self, language: Language) -> Vec<String> {
        let order = match self.reorders {
            true => text!("Turn order, rolled in each round, highest first").say(language),
            false => text!("Turn order, highest first").say(language),
        };
        let own = [
            (self.order, order),
            (self.out, text!("A combatant also goes down if").say(language)),
            (self.danger, text!("Danger").say(language)),
        ];
        let own = own.into_iter().filter_map(|(formula, lead)| {
            Some(format!("{lead}: {}.", self.book.in_words(formula?, language)))
        });
        own.chain(self.book.readings(language)).chain(self.results.readings(language)).collect()
    }

    fn is_smart(&self) -> bool {
        self.present().any(|group| group.is_smart)
    }

    fn without_best_play(&self) -> Option<Box<dyn Rules>> {
        let mut plain = self.has_best_play().then(|| self.clone())?;
        for group in plain.groups.iter_mut().filter(|group| group.plays_best) {
            (group.plays_best, group.tactics) = (false, Vec::new());
        }
        Some(Box::new(plain))
    }
}

impl<'a> Fight<'a> {
    fn new(spec: &'a Setup) -> Self {
        let roster = Roster::new(&spec.groups);
        let vars = |name, ends: &dyn Fn(&Group) -> (i32, i32)| -> Vars {
            let ends = roster.rows.iter().map(|group| ends(group));
            ends.map(|(least, most)| Var::new(name, least..=most, least)).collect()
        };
        let (rows, stages) = (roster.rows.len() as i32, Stage::all(spec, &roster));
        let roll_call = RollCall::new(&roster, |group| &group.muster);
        Self {
            spec,
            stats: (0..spec.stats.len())
                .map(|at| vars("stat", &|group| group.stats[at].ends()))
                .collect(),
            hp: vars("hp_left", &|group| (0, group.stats[HP].ends().1)),
            out: vars("out", &|_| (0, Out::Absent as i32)),
            standing: Standing::new(&roster),
            order: Order::new(spec, &roster),
            turn: Turn::new(rows, rows),
            stage: Var::new("stage", 0..=stages.len() as i32 - 1, 0),
            stages,
            repeat: Repeat::new(&roster),
            round: Var::new("round", 1..=spec.max_rounds, 1),
            round_seen: Var::new("round_seen", 1..=last_round_seen(spec), 1),
            referee: Referee::new(&spec.book, &roster),
            ledger: measures::ledger(spec, &roster, &roll_call),
            roll_call,
            roster,
        }
    }

    fn begin(&self) {
        self.roll_call.draw();
        // Stats are drawn after the turn order where they can be, to spare the exact engine.
        let is_early = self.order_reads_the_state();
        let create = || self.roster.all().for_each(|row| self.create(row));
        (0..self.roster.bands.len()).for_each(|band| self.roll_call.expect(band));
        for side in Side::BOTH {
            let bands = self.roster.bands.iter().enumerate().filter(|own| own.1.group.side == side);
            self.standing.set(side, bands.map(|own| self.roll_call.size(own.0)).sum());
        }
        if is_early {
            create();
        }
        if !self.spec.reorders {
            self.take_places(is_early);
        }
        if !is_early {
            create();
        }
        if !self.spec.reorders {
            self.turn.give_to_first(self);
        }
        self.end_if_over();
    }

    fn create(&self, row: usize) {
        let (group, me) = (self.roster.rows[row], who(row));
        let exists = self.roll_call.exists(row);
        when(!exists, || self.out.set(me, Out::Absent as i32));
        when(exists, || {
            let drawn = group.stats.iter().enumerate().filter(|own| !group.derived.has(own.0));
            drawn.for_each(|(stat, drawn)| self.stats[stat].set(me, draw(drawn)));
            let (get, set) = (
                |stat: usize| self.stats[stat].get(me),
                |stat: usize, value| self.stats[stat].set(me, value),
            );
            group.derived.work_out(&|| self.roster.name(me), &get, &set);
            self.hp.set(me, self.max_hp(me));
            self.introduce(row);
        });
        pause();
    }

    fn end_if_over(&self) {
        when(self.standing.is_either_gone(), || {
            self.tell_ending();
            end_trial();
        });
    }

    fn is_out(&self, who: Who, how: Out) -> Flag {
        self.out.get(who).is(how as i32)
    }

    /// How many of a side are in the fight, without those who are yet to arrive.
    fn present(&self, side: Side) -> Num {
        match self.roll_call.has_latecomers() {
            true => self.roster.side(side).map(|row| Lineup::is_in(self, who(row)).count()).sum(),
            false => self.standing.of(side),
        }
    }

    fn go_down(&self, source: Who, victim: Who) {
        self.standing.lose_one(self.roster.is_foe(victim));
        self.ledger.died(&self.roster, victim);
        self.referee.fell(victim, source);
    }

    /// Takes down those of whom the game's `out` now holds. With `changed`, only its own
    /// numbers can be new.
    fn test_out(&self, source: Option<Who>, changed: Option<Who>) {
        let Some(out) = self.spec.out else { return };
        let test = |victim: Who| {
            when(Lineup::is_in(self, victim), || {
                when(self.referee.reckon(self, out, victim).gt(0), || {
                    tell!("    {victim} is down", victim = self.roster.name(victim));
                    self.out.set(victim, Out::Felled as i32);
                    self.go_down(source.unwrap_or(victim), victim);
                });
            });
        };
        let is_own = |name: Name| match name.what {
            What::Standing(_) | What::Term(FOES | ALLIES) => false,
            What::Term(term) => !self.spec.book.changes(term),
            _ => true,
        };
        match changed.filter(|_| self.spec.book.names_in(out).all(is_own)) {
            Some(one) => test(one),
            None => self.roster.all().map(who).for_each(test),
        }
    }

    /// The same after a change that no step made, with the events that follow.
    fn test_out_now(&self, changed: Option<Who>) {
        if self.spec.out.is_some() {
            self.test_out(None, changed);
            self.referee.settle(self, self.roster.rows.len());
        }
    }

    fn targeter<T>(
        &self,
        is_open: &dyn Fn(usize) -> Flag,
        ask: impl FnOnce(&Targeter<Group>) -> T,
    ) -> T {
        ask(&Targeter {
            roster: &self.roster,
            lineup: self,
            rule_of: &|group: &Group| group.target,
            is_sorted: &|group| self.is_sorted(group),
            danger: &|enemy| {
                self.spec.danger.map_or(Num::ZERO, |own| self.referee.reckon(self, own, enemy))
            },
            is_open,
        })
    }

    fn pick(
        &self,
        side: Side,
        rule: Targeting,
        asked: Flag,
        is_open: &dyn Fn(usize) -> Flag,
    ) -> Who {
        self.targeter(is_open, |targeter| targeter.pick(side, rule, asked))
    }

    /// Erases what can no longer matter, so that the exact engine has fewer states to tell apart.
    fn tidy(&self) {
        self.tidy_order();
        let kept = self.spec.results.tracks();
        let keeps_hp =
            self.spec.results.totals().any(|own| matches!(own, super::results::Total::MaxHp(_)));
        for row in self.roster.all() {
            when(!self.is_listed(who(row)), || {
                self.stats[usize::from(keeps_hp)..].iter().for_each(|stat| stat.row(row).forget());
                self.referee.forget(row, &kept);
            });
        }
    }
}

fn last_round_seen(spec: &Setup) -> i32 {
    let round = Name { what: What::Term(ROUND), of_target: false };
    let tactics = spec.present().flat_map(|group| &group.tactics);
    let tests = tactics.flat_map(|tactic| tactic.when.iter().chain(&tactic.among));
    let horizon = tests.map(|test| test.horizon(&round)).fold(spec.book.horizon(ROUND), f64::max);
    (horizon + 1.0).min(spec.max_rounds.into()) as i32
}

impl Lineup for Fight<'_> {
    fn rows(&self) -> Range<usize> {
        self.roster.all()
    }

    fn hp(&self, who: Who) -> Num {
        self.hp.get(who)
    }

    fn listed_hp(&self, who: Who) -> Num {
        self.hp.get(who).only_if(self.is_out(who, Out::No))
    }

    fn fighting_hp(&self, who: Who) -> Num {
        self.listed_hp(who).only_if(!self.roll_call.is_awaited(who))
    }

    fn place(&self, who: Who) -> Num {
        self.order.place(who)
    }
}

impl Arena for Fight<'_> {
    fn hp(&self, who: Who) -> Num {
        self.hp.get(who)
    }

    fn max_hp(&self, who: Who) -> Num {
        self.stats[HP].get(who)
    }

    fn is_in(&self, who: Who) -> Flag {
        Lineup::is_in(self, who)
    }

    fn is_down(&self, who: Who) -> Flag {
        self.hp.get(who).is(0) & self.is_out(who, Out::No) | self.is_out(who, Out::Felled)
    }

    fn read(&self, term: usize, who: Who, other: Who) -> Num {
        match term {
            ROUND => self.round_seen.get(),
            FOES => self.roster.by_side(who, &|side| self.present(side.enemy())),
            ALLIES => {
                let own = self.roster.by_side(who, &|side| self.present(side));
                (own - Lineup::is_in(self, who).count()).max(0)
            }
            _ => self.stats[stat_of(term)].get(who) + self.referee.change(self, term, who, other),
        }
    }

    fn harm(&self, source: Who, victim: Who, amount: Num, _: Option<usize>) {
        let before = self.hp.get(victim);
        let left = (before - amount).max(0);
        self.hp.set(victim, left);
        self.tell_harm(victim, amount, before, left);
        let [own, other] = [source, victim].map(|row| self.roster.is_foe(row));
        let lost = amount.min(before).only_if(own.either(!other, other));
        self.ledger.dealt(&self.roster, source, lost);
        when(left.is(0), || self.go_down(source, victim));
    }

    fn heal(&self, who: Who, amount: Num) {
        self.hp.set(who, (self.hp.get(who) + amount).min(self.max_hp(who)));
    }

    fn choose(&self, chooser: Who, is_ally: bool, fits: &dyn Fn(usize) -> Flag) -> Who {
        self.targeter(fits, |targeter| targeter.choose_among(chooser, is_ally))
    }

    fn after_step(&self, source: Who, whom: Who) {
        self.test_out(Some(source), Some(whom));
    }
}

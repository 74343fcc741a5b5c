//! Deciding what to do with a turn, and doing it.

use super::round::Stage;
use super::{Band, Fight, Out, Roster};
use crate::games::combat::rules::Aim;
use crate::games::combat::{Lineup, Quarry, Side, Who, follow_priorities, who};
use crate::games::fight::setup::{Move, Tactic};
use crate::program::{Answer, Flag, Local, Num, Question, Var, choose, tell, when};
use crate::text::Text;

/// How far a turn of several attacks has come.
pub struct Repeat {
    made: Var,
    /// The tactic that is being repeated, from 1. The one past the last is the default.
    entry: Var,
}

impl Repeat {
    pub fn new(roster: &Roster) -> Self {
        let repeaters = || roster.rows.iter().filter(|group| group.muster.attacks > 1);
        let made = repeaters().map(|group| group.muster.attacks - 1).max().unwrap_or(0);
        let entries = repeaters().map(|group| group.tactics.len() as i32 + 1).max().unwrap_or(0);
        Self {
            made: Var::new("attacks_made", 0..=made, 0),
            entry: Var::new("repeated", 0..=entries, 0),
        }
    }

    pub fn made(&self) -> Num {
        self.made.get()
    }
}

/// What one tactic could be used on.
struct Prospect {
    /// It has a use left, and someone to use it on.
    is_possible: Flag,
    side: Side,
    /// For each row, whether the tactic may go for it, if it is in.
    open: Vec<Flag>,
}

/// One action, in the trials that take it.
struct Decision {
    action: Move,
    taken: Flag,
    target: Who,
    /// For one that covers a side, the rows that it may go for.
    open: Vec<Flag>,
}

#[derive(Default)]
struct Plan {
    decisions: Vec<Decision>,
    /// Each entry that could be repeated, and where it is taken.
    entries: Vec<(i32, Flag)>,
}

impl Fight<'_> {
    /// Says where the turn has another attack to come.
    pub(super) fn take_action(&self, actor: Who) -> Flag {
        let may_be_out = self.stages != [Stage::Action];
        let (is_in, entry) =
            (if may_be_out { self.is_in(actor) } else { Flag::TRUE }, Local::<Num>::new(0));
        when(is_in, || {
            let is_alone = match self.roll_call.has_latecomers() {
                true => self.roster.by_side(actor, &|side| self.present(side.enemy()).is(0)),
                false => Flag::FALSE,
            };
            when(is_alone & self.repeat.made().is(0), || {
                tell!("  {who} has no enemy here, and waits", who = self.roster.name(actor))
            });
            when(!is_alone, || {
                let plan = self.plan(actor);
                entry.set(
                    plan.entries
                        .iter()
                        .map(|&(entry, taken)| taken.then(entry))
                        .fold(Num::ZERO, Num::max),
                );
                self.carry_out(actor, &plan);
            });
        });
        let made = self.repeat.made() + 1;
        let mut goes_on =
            entry.get().gt(0) & made.lt(self.roster.number(actor, &|group| group.muster.attacks));
        if goes_on.is_possible() {
            goes_on &= self.is_in(actor);
        }
        let most = self.roster.rows.iter().map(|group| group.muster.attacks - 1).max().unwrap_or(0);
        self.repeat.made.set(made.min(most).only_if(goes_on));
        self.repeat.entry.set(entry.get().only_if(goes_on));
        goes_on
    }

    fn plan(&self, actor: Who) -> Plan {
        let (mut plan, repeats) = (Plan::default(), self.repeat.made().gt(0));
        for (band, account) in self.roster.bands.iter().zip(&self.ledger.0) {
            let (group, is_theirs) = (band.group, band.has(actor));
            if !is_theirs.is_possible() {
                continue;
            }
            let me = if band.rows.len() == 1 { who(band.rows.start) } else { actor };
            if group.plays_best {
                self.choose(band, me, is_theirs, &mut plan);
                continue;
            }
            let (mut decided, mut entry) = (Flag::FALSE, 0);
            let mut attempt = |tactic: &Tactic, undecided: Flag| {
                entry += 1;
                let (prospect, is_repeated) =
                    (self.prospect(band, me, tactic, undecided), self.repeat.entry.get().is(entry));
                let asked = undecided & prospect.is_possible & (!repeats | is_repeated);
                let target = self.aim(band, me, tactic, &prospect, asked);
                let holds = Local::<Flag>::new(true);
                when(asked & !repeats & tactic.when.is_some(), || {
                    holds.set(self.referee.holds(self, &tactic.when, me, target))
                });
                let taken = asked & holds.get();
                self.add(
                    &mut plan,
                    band,
                    entry,
                    Decision { action: tactic.action, taken, target, open: prospect.open },
                );
                taken
            };
            follow_priorities(&group.tactics, Some(account), is_theirs, &mut decided, &mut attempt);
            if group.falls_back {
                let taken = attempt(&Move::DEFAULT.into(), is_theirs & !decided);
                when(is_theirs & !decided & !taken & !repeats, || {
                    tell!("  {who} has nothing that it can do", who = self.roster.name(me))
                });
            }
        }
        plan
    }

    fn add(&self, plan: &mut Plan, band: &Band, entry: i32, new: Decision) {
        let is_attack =
            matches!(new.action, Move::Own(_)) && self.spec.aim_of(new.action).is_hostile();
        plan.entries
            .extend((is_attack && band.group.muster.attacks > 1).then_some((entry, new.taken)));
        let Some(known) = plan.decisions.iter_mut().find(|own| own.action == new.action) else {
            return plan.decisions.push(new);
        };
        known.taken |= new.taken;
        known.target = new.taken.select(new.target, known.target);
        if self.spec.aim_of(new.action).is_area() {
            known
                .open
                .iter_mut()
                .zip(new.open)
                .for_each(|(own, open)| *own = new.taken.either(open, *own));
        }
    }

    fn prospect(&self, band: &Band, me: Who, tactic: &Tactic, asked: Flag) -> Prospect {
        let (aim, own) = (self.spec.aim_of(tactic.action), band.group.side);
        let side = if aim.is_hostile() { own.enemy() } else { own };
        let action = if let Move::Own(index) = tactic.action { Some(index) } else { None };
        let is_choosy = tactic.among.is_some()
            || action.is_some_and(|at| self.spec.book.actions[at].when.is_some());
        let fits = |target: Who| {
            let fits = Local::<Flag>::new(!is_choosy);
            when(asked & is_choosy, || {
                let is_allowed = action
                    .map_or(Flag::TRUE, |action| self.referee.allows(self, action, me, target));
                fits.set(is_allowed & self.referee.holds(self, &tactic.among, me, target));
            });
            fits.get()
        };
        let has_a_use = action.map_or(Flag::TRUE, |action| self.referee.has_a_use(action, me));
        let mut open = vec![Flag::FALSE; self.roster.rows.len()];
        if aim == Aim::Oneself {
            return Prospect { is_possible: has_a_use & fits(me), side, open };
        }
        let admitted = |&row: &usize| Quarry::admits(tactic.target.as_ref(), self.roster.rows[row]);
        self.roster.side(side).filter(admitted).for_each(|row| open[row] = fits(who(row)));
        let found = match is_choosy || matches!(tactic.target, Some(Quarry::Group(_))) {
            true => self.targeter(&|row| open[row], |targeter| targeter.finds_any(side)),
            false => Flag::TRUE,
        };
        Prospect { is_possible: has_a_use & found, side, open }
    }

    /// The target that a tactic would take, and so the one that its `when` sees.
    fn aim(&self, band: &Band, me: Who, tactic: &Tactic, prospect: &Prospect, asked: Flag) -> Who {
        let aim = self.spec.aim_of(tactic.action);
        let is_seen = tactic.when.iter().flat_map(|test| &test.names).any(|name| name.of_target);
        if aim == Aim::Oneself || !(is_seen || aim.picks() && matches!(tactic.action, Move::Own(_)))
        {
            return me;
        }
        let rule = Quarry::rule_or(tactic.target.as_ref(), band.group.target);
        self.pick(prospect.side, rule, asked, &|row| prospect.open[row])
    }

    /// Best play's action and target. With none of its choices open, it waits.
    fn choose(&self, band: &Band, me: Who, asked: Flag, plan: &mut Plan) {
        let (tactics, repeats) = (&band.group.tactics, self.repeat.made().gt(0));
        let prospects: Vec<_> =
            tactics.iter().map(|tactic| self.prospect(band, me, tactic, asked)).collect();
        let open: Vec<Flag> = prospects.iter().map(|own| own.is_possible).collect();
        let players = self.roster.bands.iter().filter(|own| own.group.plays_best).count();
        let ask = |topic: &str, joiner, answers: Vec<Text>, open: &[Flag]| {
            let whose = (players > 1).then(|| Text::name(&band.group.name));
            choose(
                Question::among(
                    topic,
                    whose,
                    joiner,
                    answers.into_iter().map(Answer::of).collect(),
                ),
                open,
            )
        };
        let entry = Local::<Num>::new(self.repeat.entry.get());
        when(asked & !repeats & Flag::any(open.iter().copied()), || {
            let names = tactics.iter().map(|own| Text::name(self.spec.name_of(own.action)));
            entry.set(ask("action", "; ", names.collect(), &open) + 1);
        });
        let taken: Vec<Flag> =
            (1..).zip(open).map(|(at, open)| asked & entry.get().is(at) & open).collect();
        let picks = |at: &usize| {
            matches!(tactics[*at].action, Move::Own(_))
                && self.spec.aim_of(tactics[*at].action).picks()
        };
        let pickers = || (0..tactics.len()).filter(picks);
        let target = Local::<Num>::new(me);
        when(Flag::any(pickers().map(|at| taken[at])), || {
            let is_open = |row: usize| {
                Flag::any(pickers().map(|at| taken[at] & prospects[at].open[row]))
                    & self.is_in(who(row))
            };
            let open: Vec<Flag> = self.roster.all().map(is_open).collect();
            target.set(ask("target", " → ", self.roster.names(), &open));
        });
        for (((entry, tactic), prospect), taken) in (1..).zip(tactics).zip(prospects).zip(taken) {
            self.add(
                plan,
                band,
                entry,
                Decision {
                    action: tactic.action,
                    taken,
                    target: target.get(),
                    open: prospect.open,
                },
            );
        }
    }

    fn carry_out(&self, actor: Who, plan: &Plan) {
        let takes = |action| {
            plan.decisions
                .iter()
                .find(|own| own.action == action)
                .map_or(Flag::FALSE, |own| own.taken)
        };
        self.ledger.acted(&self.roster, actor, &takes);
        for Decision { action, taken, target, open } in &plan.decisions {
            when(*taken, || match *action {
                Move::Own(index) => self.referee.act(self, index, actor, *target, &|row| open[row]),
                Move::Wait => tell!("  {who} waits", who = self.roster.name(actor)),
                Move::Flee => {
                    tell!("  {who} flees", who = self.roster.name(actor));
                    self.out.set(actor, Out::Fled as i32);
                    self.standing.lose_one(self.roster.is_foe(actor));
                    self.test_out_now(Some(actor));
                }
            });
        }
    }
}

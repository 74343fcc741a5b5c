//! Deciding on a turn's next action, and carrying it out.

use super::Fight;
use super::targets::Candidates;
use crate::games::combat::rules::{Aftermath, Aim, Arena};
use crate::games::combat::{Band, BuiltIn, Group, Move, Ruleset, Tactic, Who, who};
use crate::program::{Flag, Span, Value, hand_out, is_telling, tell, when, where_it_holds};

/// What the one whose turn it is will do.
pub struct Plan<R: Ruleset> {
    pub actor: Who,
    pub outlook: R::Outlook,
    /// No trial takes more than one.
    pub choices: Vec<Choice<R>>,
    /// The game clears it where an attack leaves no time for another.
    pub may_repeat: Flag,
}

/// One tactic, in the trials that take it.
pub struct Choice<R: Ruleset> {
    pub action: Move<R::Action>,
    pub manner: R::Manner,
    pub taken: Flag,
    /// The same as the plan's, but known to be among those who have this tactic.
    actor: Who,
    pub(super) target: Who,
    /// For each row, whether it may go for that one if it is in. Empty if there is no choice.
    pub(super) open: Vec<Flag>,
    /// As the entry and the tactics passed of a turn's progress.
    pub(super) entry: i32,
    pub(super) passed: i32,
}

impl<R: Ruleset> Choice<R> {
    pub(super) fn may_be_of(&self, band: &Band<R>) -> bool {
        band.has(self.actor).is_possible()
    }

    fn new(action: Move<R::Action>, taken: Flag, [actor, target]: [Who; 2]) -> Self {
        Self {
            action,
            manner: R::Manner::default(),
            taken,
            actor,
            target,
            open: Vec::new(),
            entry: 0,
            passed: 0,
        }
    }
}

impl<R: Ruleset> Plan<R> {
    pub fn takes(&self, wanted: &dyn Fn(Move<R::Action>) -> bool) -> Flag {
        Flag::any(self.among(wanted).map(|choice| choice.taken))
    }

    /// Its actor, in the trials that take one of these actions.
    fn actor_of(&self, wanted: &dyn Fn(Move<R::Action>) -> bool) -> Who {
        let rows = self.among(wanted).map(|choice| choice.actor.span()).reduce(Span::hull);
        rows.map_or(self.actor, |rows| self.actor.known_within(rows.least, rows.most))
    }

    /// Whom it goes for, in the trials that take one of these actions.
    pub fn target(&self, wanted: &dyn Fn(Move<R::Action>) -> bool) -> Who {
        let usual = self.among(wanted).last().map_or(self.actor, |choice| choice.target);
        let others = self.among(wanted).filter(|choice| choice.target.operand() != usual.operand());
        others.fold(usual, |target, choice| choice.taken.select(choice.target, target))
    }

    /// Whether one of these actions is taken, and may go for `row`.
    pub(super) fn is_open(&self, wanted: &dyn Fn(Move<R::Action>) -> bool, row: usize) -> Flag {
        let is_open = |choice: &Choice<R>| Some(choice.taken & *choice.open.get(row)?);
        Flag::any(self.among(wanted).filter_map(is_open))
    }

    /// Leaves it only in the trials where it `goes_ahead`.
    pub fn narrow(&mut self, goes_ahead: Flag) {
        self.choices.iter_mut().for_each(|choice| choice.taken &= goes_ahead);
    }

    fn among(&self, wanted: &dyn Fn(Move<R::Action>) -> bool) -> impl Iterator<Item = &Choice<R>> {
        self.choices.iter().filter(move |choice| wanted(choice.action))
    }
}

/// One member of a group, as it goes through its tactics.
pub(super) struct Chooser<'c, R: Ruleset> {
    pub group: &'c Group<R>,
    pub me: Who,
    pub outlook: &'c R::Outlook,
    /// Without lots, one who picks its targets at random is shown the weakest.
    pub draws_lots: bool,
}

impl<R: Ruleset> Fight<'_, R> {
    pub(super) fn plan(&self, actor: Who) -> Plan<R> {
        let (outlook, is_first) = (R::look(self, actor), !self.repeats());
        let (mut choices, mut decided) = (Vec::new(), Flag::FALSE);
        let has_its_action = !self.progress.is_spent[0].get();
        if let Some((action, is_forced)) = R::forced(self, &outlook) {
            decided = is_forced & (has_its_action | !is_first);
            choices.push(Choice::new(Move::BuiltIn(action), decided & is_first, [actor; 2]));
        }
        let is_free = !decided;
        let may_fall_back =
            is_first.either(has_its_action, self.spec.is_repeated(R::DEFAULT).into());
        let last = |choice| Choice { passed: i32::MAX, ..choice };
        // With a usual target, one choice serves all who come to the end of their lists.
        let usual =
            R::DEFAULT.built_in().and_then(|action| R::usual_target(self, action, &outlook));
        // So does one for all of a side who pick their targets in the same way.
        let mut fallbacks: Vec<(&Group<R>, Span, Flag)> = Vec::new();
        for band in self.roster.bands.iter().filter(|band| band.has(actor).is_possible()) {
            let (group, asked) = (band.group, band.has(actor) & is_free);
            let me = actor.known_within(band.rows.start as i32, band.rows.end as i32 - 1);
            let chooser = Chooser { group, me, outlook: &outlook, draws_lots: true };
            let listed = match group.plays_best() {
                true => self.choose_action(&chooser, asked),
                false => self.follow_list(band, &chooser, asked),
            };
            let has_taken = Flag::any(listed.iter().map(|choice| choice.taken));
            let is_repeated = group.muster.attacks > 1;
            choices.extend((1..).zip(listed).map(|(entry, choice)| Choice {
                entry: if is_repeated { entry } else { 0 },
                passed: entry,
                ..choice
            }));
            if usual.is_some() && !group.plays_best() {
                decided |= has_taken;
            } else if group.tactics.falls_back {
                let is_idle = is_first & (group.plays_best() && !R::BEST_FALLS_BACK);
                let is_left = asked & !has_taken & may_fall_back & !is_idle;
                let is_alike = |other: &Group<R>| {
                    let plays_best = group.plays_best() || other.plays_best();
                    (other.side, &other.target) == (group.side, &group.target) && !plays_best
                };
                match fallbacks.iter_mut().find(|known| is_alike(known.0)) {
                    _ if !is_left.is_possible() => {}
                    Some((_, rows, known)) => {
                        (*rows, *known) = (rows.hull(me.span()), *known | is_left)
                    }
                    None => fallbacks.push((group, me.span(), is_left)),
                }
                decided |= asked;
            }
        }
        for (group, rows, is_left) in fallbacks {
            let me = actor.known_within(rows.least, rows.most);
            let chooser = Chooser { group, me, outlook: &outlook, draws_lots: true };
            choices.push(last(self.consider(&chooser, &R::DEFAULT.into(), is_left)));
        }
        choices.extend(usual.map(|target| {
            last(Choice::new(R::DEFAULT, !decided & may_fall_back, [actor, target]))
        }));
        let mut plan = Plan { actor, outlook, choices, may_repeat: Flag::TRUE };
        self.choose_target(&mut plan);
        when(!self.has_acted() & is_telling() & !plan.takes(&|_| true), || {
            tell!("  {who} has nothing that it can do", who = self.name(actor))
        });
        plan
    }

    /// It takes the first of its tactics that fits. A further attack takes the same one, without a
    /// new look at its `when`.
    fn follow_list(&self, band: &Band<R>, chooser: &Chooser<R>, mut asked: Flag) -> Vec<Choice<R>> {
        let attempt = |(number, tactic): (usize, &Tactic<R>)| {
            let (progress, nth) = (&self.progress, number as i32);
            let is_ahead = progress.passed.get().le(nth) & self.has_the_slot(tactic.action);
            let is_due = self.repeats().either(progress.entry.get().is(nth + 1), is_ahead);
            let (is_due, me) = (asked & is_due, chooser.me);
            let is_wanted =
                is_due & self.repeats() | self.referee.may_hold(self, &tactic.when, me, is_due);
            let mut choice = self.consider(chooser, tactic, is_wanted);
            if self.spec.book.heeds_the_target(&tactic.when) {
                choice.taken =
                    choice.taken & self.repeats() | self.is_called_for(me, tactic, &choice);
            }
            asked &= !choice.taken;
            self.count_tactic(band, number, choice.taken);
            choice
        };
        band.group.tactics.list.iter().enumerate().map(attempt).collect()
    }

    pub(super) fn has_the_slot(&self, action: Move<R::Action>) -> Flag {
        !self.progress.is_spent[self.spec.slot_of(action)].get()
    }

    /// The step `use`, for one of the game's actions. It is taken as a further attack is.
    pub(super) fn use_built_in(
        &self,
        action: R::Action,
        actor: Who,
        named: Option<Who>,
        may_move: Flag,
    ) {
        let (outer, taken) = (self.used.replace(Some(may_move)), Move::BuiltIn(action));
        let may_use = |group: &Group<R>| group.used.contains(&taken);
        let actor = self.roster.among(actor, &may_use);
        when(self.enemies_present(actor).gt(0) | !action.is_attack(), || {
            let outlook = R::look(self, actor);
            let is_forced = R::forced(self, &outlook).filter(|&(forced, _)| forced != action);
            let is_free = !is_forced.map_or(Flag::FALSE, |(_, is_forced)| is_forced);
            let target = match (named, R::usual_target(self, action, &outlook)) {
                (Some(named), _) if action.picks_a_foe() => named,
                (_, usual) => usual.unwrap_or(actor),
            };
            let can_be_met = |row: usize| {
                target.is(who(row)) & self.is_in(who(row)) & R::reaches(self, action, &outlook, row)
            };
            let is_in_reach = match named {
                Some(named) if action.picks_a_foe() => {
                    self.roster.are_enemies(actor, named)
                        & Flag::any(self.roster.all().map(can_be_met))
                }
                _ => named.map_or(Flag::TRUE, |named| {
                    named.is(target) | named.is(actor) & !action.is_attack()
                }),
            };
            let is_possible = R::is_possible(self, action, &outlook, target)
                & !R::is_immune(self, action, target);
            let choices = vec![Choice::new(taken, Flag::TRUE, [actor, target])];
            let mut plan = Plan { actor, outlook, choices, may_repeat: Flag::FALSE };
            when(is_free & is_in_reach & is_possible, || self.follow(&mut plan));
        });
        self.used.set(outer);
    }

    /// Whether `me` would take a tactic just now, if it came to that one. It draws no lot.
    pub fn would_take(
        &self,
        group: &Group<R>,
        me: Who,
        outlook: &R::Outlook,
        tactic: &Tactic<R>,
    ) -> Flag {
        let chooser = Chooser { group, me, outlook, draws_lots: false };
        let choice = self.consider(&chooser, tactic, Flag::TRUE);
        self.is_called_for(me, tactic, &choice)
    }

    fn is_called_for(&self, me: Who, tactic: &Tactic<R>, choice: &Choice<R>) -> Flag {
        where_it_holds(choice.taken, &mut || {
            self.referee.holds(self, &tactic.when, me, choice.target)
        })
    }

    /// A tactic with the target that it would take, wherever it is `asked` and possible. Best play
    /// chooses its target later.
    pub(super) fn consider(
        &self,
        chooser: &Chooser<R>,
        tactic: &Tactic<R>,
        asked: Flag,
    ) -> Choice<R> {
        let &Chooser { group, me, outlook, draws_lots } = chooser;
        let (aim, built_in) = (self.spec.aim_of(tactic.action), tactic.action.built_in());
        let custom = tactic.action.custom();
        let side = if aim.is_hostile() { group.side.enemy() } else { group.side };
        let is_immune = |target| built_in.map_or(Flag::FALSE, |it| R::is_immune(self, it, target));
        let allows = custom.map_or(&None, |action| &self.spec.book.actions[action].when);
        let fits = |target: Who| {
            let heeded = [allows, &tactic.among]
                .into_iter()
                .filter(|it| self.spec.book.heeds_the_target(it));
            heeded.fold(Flag::TRUE, |fits, test| fits & self.referee.holds(self, test, me, target))
        };
        let is_open = |row: usize| {
            let group = self.roster.rows[row];
            if group.side != side || !tactic.admits(&group.name) {
                return Flag::FALSE;
            }
            built_in.map_or(Flag::TRUE, |action| R::reaches(self, action, outlook, row))
                & fits(who(row))
                & !is_immune(who(row))
                & if aim.circle().is_down() { self.lies(who(row)) } else { Flag::TRUE }
        };
        let mut choice = Choice {
            manner: tactic.manner.clone(),
            ..Choice::new(tactic.action, Flag::FALSE, [me; 2])
        };
        let asked = asked & tactic.is_listed();
        let asked = asked & custom.map_or(Flag::TRUE, |action| self.referee.has_a_use(action, me));
        let asked = self.referee.may_hold(self, allows, me, asked);
        let asked = self.referee.may_hold(self, &tactic.among, me, asked);
        when(asked, || {
            let usual = built_in
                .filter(|action| !tactic.aims_anew() || action.has_one_target())
                .and_then(|action| R::usual_target(self, action, outlook));
            let given = usual.or((aim == Aim::Oneself).then_some(me));
            if given.is_none() || group.plays_best() {
                choice.open = self.roster.all().map(is_open).collect();
            }
            let is_open = |row: usize| choice.open[row];
            let among = Candidates::of(me, group.side, aim.circle(), &is_open);
            let picks_later = group.plays_best() && self.spec.picks(tactic.action);
            let is_found = match given {
                Some(target) if picks_later && is_immune(target).is_possible() => {
                    self.finds_any(among)
                }
                Some(target) => fits(target) & !is_immune(target),
                None if self.roster.side(side).any(|row| (!is_open(row)).is_possible()) => {
                    self.finds_any(among)
                }
                None => Flag::TRUE,
            };
            let is_picked = self.spec.picks(tactic.action) || tactic.sees_its_target();
            let rule = tactic.rule().unwrap_or(&group.target).with_lots(draws_lots);
            let picked =
                || (is_picked && !group.plays_best()).then(|| self.pick(among, &rule, is_found));
            let target = given.or_else(picked).unwrap_or(me);
            let is_possible = built_in.map(|action| R::is_possible(self, action, outlook, target));
            choice.open.iter_mut().for_each(|open| *open = hand_out(*open));
            choice.target = hand_out(target);
            choice.taken = hand_out(is_found & is_possible.unwrap_or(Flag::TRUE));
        });
        Choice { taken: asked & choice.taken, ..choice }
    }

    /// Plays each action of a plan where it is taken: the user's by their steps, and the game's by
    /// `built_in`, which is given the target.
    pub fn carry_out(&self, plan: &Plan<R>, built_in: &dyn Fn(R::Action, Who)) {
        let mut aftermath = Aftermath::default();
        for (nth, &Choice { action, .. }) in plan.choices.iter().enumerate() {
            let is_it = |other| other == action;
            let is_new = !plan.choices[..nth].iter().any(|earlier| is_it(earlier.action));
            let (taken, mut its_own) = (plan.takes(&is_it) & is_new, Aftermath::default());
            when(taken, || match action {
                Move::BuiltIn(action) => built_in(action, plan.target(&is_it)),
                Move::Custom(index) => {
                    let is_open = |row| plan.is_open(&is_it, row);
                    let pair = [plan.actor_of(&is_it), plan.target(&is_it)];
                    self.count_use(index, pair[0]);
                    its_own = self.referee.act(self, index, pair, &is_open).handed_out();
                }
            });
            aftermath.or(taken, its_own);
        }
        when(plan.takes(&|action| matches!(action, Move::Custom(_))), || {
            self.referee.conclude(self, plan.actor, aftermath)
        });
    }
}

//! Taking an action, and the events that follow it.

use super::Arena;
use super::book::{Aim, Trigger};
use super::events::{has_a_use, spend};
use super::playing::{ActionMarks, Footing, Playing};
use super::referee::Referee;
use crate::games::combat::{Move, Who, who};
use crate::program::{Flag, Local, Value, hand_out, when};

/// An attack on one target that was in, once its effects are dealt.
#[derive(Clone, Copy)]
pub struct Blow {
    /// The trials in which it was made.
    pub made: Flag,
    pub target: Who,
    pub hit: Flag,
    /// The target lost HP.
    pub damaged: Flag,
}

/// What an action has done, for the events that follow it.
#[derive(Default)]
pub struct Aftermath {
    /// Those of each action, in order.
    blows: Vec<Vec<Blow>>,
    /// Any others whom it hurt or changed.
    touched: Vec<(Flag, Who)>,
    /// The most who can have gone down.
    fallers: usize,
}

impl Aftermath {
    /// For the trials of the `when` that the action is taken in.
    pub fn handed_out(mut self) -> Self {
        for Blow { made, target, hit, damaged } in self.blows.iter_mut().flatten() {
            (*made, *target) = (hand_out(*made), hand_out(*target));
            (*hit, *damaged) = (hand_out(*hit), hand_out(*damaged));
        }
        self.touched.iter_mut().for_each(|it| *it = (hand_out(it.0), hand_out(it.1)));
        self
    }

    /// Takes in that of an action which is `taken` where none before it is, so that the events are
    /// recorded once for them all.
    pub fn or(&mut self, taken: Flag, other: Self) {
        for mut blows in other.blows {
            blows.iter_mut().for_each(|blow| blow.made &= taken);
            let targets =
                |blows: &[Blow]| Vec::from_iter(blows.iter().map(|it| it.target.operand()));
            let is_alike = |known: &&mut Vec<Blow>| {
                known.len() == 1 && blows.len() == 1 || targets(known) == targets(&blows)
            };
            let Some(known) = self.blows.iter_mut().find(is_alike) else {
                self.blows.push(blows);
                continue;
            };
            for (known, blow) in known.iter_mut().zip(blows) {
                *known = Blow {
                    made: known.made | blow.made,
                    target: taken.select(blow.target, known.target),
                    hit: taken.either(blow.hit, known.hit),
                    damaged: taken.either(blow.damaged, known.damaged),
                };
            }
        }
        self.touched.extend(other.touched.into_iter().map(|(is_met, whom)| (is_met & taken, whom)));
        self.fallers = self.fallers.max(other.fallers);
    }
}

impl Referee<'_> {
    pub fn has_a_use(&self, action: usize, who: Who) -> Flag {
        has_a_use(&self.uses[1][action], who)
    }

    /// Whether the action's `when` allows this target.
    pub fn allows(&self, arena: &dyn Arena, action: usize, who: Who, target: Who) -> Flag {
        self.holds(arena, &self.book.actions[action].when, who, target)
    }

    /// Takes an action in its own turn, which must then be concluded. One that picks is used on the
    /// second of `pair`, and one that covers a side on each row in reach that `fits`.
    pub fn act(
        &self,
        arena: &dyn Arena,
        action: usize,
        pair: [Who; 2],
        fits: &dyn Fn(usize) -> Flag,
    ) -> Aftermath {
        self.take(arena, action, pair, fits, (Footing::USUAL, Flag::TRUE))
    }

    fn take(
        &self,
        arena: &dyn Arena,
        action: usize,
        pair @ [owner, _]: [Who; 2],
        fits: &dyn Fn(usize) -> Flag,
        (footing, mut may_move): (Footing, Flag),
    ) -> Aftermath {
        let (rules, mut blows) = (&self.book.actions[action], Vec::new());
        let Some(routine) = &rules.routine else { return Aftermath::default() };
        let (rule, mut touched) = (self.book.abilities.len() + action, Vec::new());
        let fits = |row| fits(row) & self.allows(arena, action, owner, who(row));
        let minds_order = self.book.minds_targets_order(routine, rules.aim)
            || routine.is_hostile && self.book.answers_attacks();
        let falls = self.falls_so_far();
        self.playing.borrow_mut().push(rule);
        for (is_met, target) in self.targets(arena, rules.aim, pair, minds_order, &fits) {
            let goes_on = || arena.is_in(target) & footing.holds(arena, owner);
            let made = is_met & if rules.aim.is_area() { goes_on() } else { Flag::TRUE };
            let marks = ActionMarks {
                hit: Local::new(false),
                touched: Default::default(),
                may_move: Local::new(may_move),
            };
            let (handed, who) = (&[][..], owner);
            when(made, || {
                self.play(Playing {
                    arena,
                    rule,
                    routine,
                    who,
                    target,
                    handed,
                    footing,
                    marks: Some(&marks),
                });
            });
            let hit = marks.hit.get();
            may_move = marks.may_move.get();
            blows.extend(rules.is_attack.then_some(Blow { made, target, hit, damaged: hit }));
            let is_news =
                |&(_, whom): &(Flag, Who)| !rules.is_attack || whom.operand() != target.operand();
            touched.extend(marks.touched.take().into_iter().filter(is_news));
        }
        self.playing.borrow_mut().pop();
        spend(&self.uses[1][action], owner);
        touched.retain(|_| self.hears_kills(owner).is_possible());
        let fallers = self.book.most_felled(routine, Some(rules.aim), self.groups.len());
        Aftermath { blows: vec![blows], touched, fallers: fallers.min(self.falls_so_far() - falls) }
    }

    /// The step `use`, in a `playing` of `owner`'s.
    pub(super) fn use_action(
        &self,
        playing: Playing,
        action: Move<usize>,
        owner: Who,
        on: Option<Who>,
    ) {
        let Playing { arena, footing, marks, .. } = playing;
        self.depth.set(self.depth.get() + 1);
        let wound = self.wound.take();
        when(!self.is_stunned(owner), || match action {
            Move::BuiltIn(action) => {
                let may_move = marks.map_or(Flag::FALSE, |marks| marks.may_move.get());
                when(arena.is_in(owner), || arena.take_built_in(action, owner, on, may_move));
                marks.inspect(|marks| marks.may_move.set(false));
            }
            Move::Custom(action)
                if self.playing.borrow().contains(&(self.book.abilities.len() + action)) => {}
            Move::Custom(action) => when(self.has_a_use(action, owner), || {
                let (aim, allows) = (self.book.actions[action].aim, |target| {
                    self.allows(arena, action, owner, target)
                });
                let is_named = |row| on.map_or(Flag::TRUE, |named| named.is(who(row)));
                let (is_found, target) = match on {
                    _ if aim == Aim::Oneself => {
                        (on.map_or(Flag::TRUE, |named| named.is(owner)) & allows(owner), owner)
                    }
                    _ if aim.is_area() => {
                        let fits = |row| is_named(row) & allows(who(row));
                        (Flag::any(self.in_reach(arena, aim, owner, self.rows(), &fits)), owner)
                    }
                    Some(named) => {
                        (self.is_among(arena, aim.circle(), owner, named) & allows(named), named)
                    }
                    None => self.pick(arena, aim, owner, &|row| allows(who(row))),
                };
                when(is_found, || {
                    arena.count_use(action, owner);
                    let (pair, footing) = ([owner, target], (footing, Flag::FALSE));
                    self.conclude(arena, owner, self.take(arena, action, pair, &is_named, footing));
                });
            }),
        });
        self.wound.set(wound);
        self.depth.set(self.depth.get() - 1);
    }

    /// Raises the events of one of a game's own attacks, which may have had several targets.
    pub fn attack_over(&self, arena: &dyn Arena, attacker: Who, blows: Vec<Blow>) {
        let fallers = if self.book.hears_damage() { self.groups.len() } else { blows.len() };
        self.conclude(
            arena,
            attacker,
            Aftermath { blows: vec![blows], touched: Vec::new(), fallers },
        );
    }

    /// Raises the events that follow an action.
    pub fn conclude(&self, arena: &dyn Arena, owner: Who, aftermath: Aftermath) {
        let Aftermath { blows, touched, mut fallers } = aftermath;
        let blows = blows.concat();
        let raise = |event: Trigger, pair| self.raise(arena, event.into(), pair, &[], Flag::FALSE);
        for &Blow { made, target, hit, damaged } in &blows {
            for (event, holds, pair) in [
                (Trigger::Hit, hit, [owner, target]),
                (Trigger::Miss, !hit, [owner, target]),
                (Trigger::Attacked, Flag::TRUE, [target, owner]),
                (Trigger::Damaged, damaged, [target, owner]),
            ] {
                if self.book.has_event(event) {
                    when(made & holds, || fallers += raise(event, pair));
                }
            }
        }
        let has_fired = &mut vec![Flag::FALSE; self.groups.len()];
        self.settle_anew(arena, std::mem::take(&mut fallers), 0, has_fired);
        let mut note_kills = |victims: &[(Flag, Who)]| {
            for &(is_met, victim) in victims {
                when(is_met & arena.is_down(victim), || {
                    fallers += raise(Trigger::Kill, [owner, victim])
                });
            }
        };
        when(self.hears_kills(owner), || {
            let targets: Vec<_> = blows.iter().map(|blow| (blow.made, blow.target)).collect();
            note_kills(&targets);
            when(Flag::any(touched.iter().map(|it| it.0)), || {
                note_kills(&self.other_enemies(owner, &targets, &touched))
            });
        });
        self.settle_anew(arena, fallers, 0, has_fired);
    }

    fn hears_kills(&self, who: Who) -> Flag {
        self.flag(who, &|group| self.book.group_has(group, Trigger::Kill))
    }

    /// Those that were `touched`, and are not among the `targets`, each once.
    fn other_enemies(
        &self,
        owner: Who,
        targets: &[(Flag, Who)],
        touched: &[(Flag, Who)],
    ) -> Vec<(Flag, Who)> {
        let mut others: Vec<(Flag, Who)> = Vec::new();
        for &(is_touched, whom) in touched {
            match others.iter_mut().find(|(_, known)| known.operand() == whom.operand()) {
                Some((known, _)) => *known |= is_touched,
                None => others.push((is_touched, whom)),
            }
        }
        let mut all = targets.to_vec();
        for (is_touched, whom) in others {
            let is_known = Flag::any(all.iter().map(|&(is_met, known)| is_met & known.is(whom)));
            all.push((is_touched & !is_known & self.are_enemies(owner, whom), whom));
        }
        all.split_off(targets.len())
    }
}

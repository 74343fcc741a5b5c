//! The decisions that best play makes in place of a list of tactics.

use super::plan::{Choice, Chooser};
use super::{Fight, Plan};
use crate::games::combat::rules::Arena;
use crate::games::combat::{Group, Ruleset, Side, who};
use crate::program::{Answer, Flag, Local, Num, Question, choose, when};
use crate::text::{Text, text};

impl<R: Ruleset> Fight<'_, R> {
    /// Says whose a question is, if several groups play best.
    pub fn whose(&self, group: &Group<R>) -> Option<Text> {
        let players = self.spec.present().filter(|group| group.plays_best());
        (players.count() > 1).then(|| Text::name(&group.name))
    }

    /// Each of its options, in the trials that take it. A further attack takes the same one.
    pub(super) fn choose_action(&self, chooser: &Chooser<R>, asked: Flag) -> Vec<Choice<R>> {
        let (advice, tactics): (Vec<_>, Vec<_>) =
            R::options(self.spec, chooser.group).into_iter().unzip();
        let is_free = |action| self.repeats() | self.has_the_slot(action);
        let mut choices: Vec<_> = tactics
            .iter()
            .map(|tactic| self.consider(chooser, tactic, asked & is_free(tactic.action)))
            .collect();
        let mut open: Vec<Flag> = choices.iter().map(|choice| choice.taken).collect();
        let entry = Local::<Num>::new(self.progress.entry.get());
        when(!self.repeats() & Flag::any(open.iter().copied()), || {
            let mut answers: Vec<_> = advice.into_iter().map(Answer::of).collect();
            // It must take its action if it can, but needs no other slot.
            if self.spec.has_other_slots(chooser.group) {
                let actions = choices.iter().filter(|choice| self.spec.slot_of(choice.action) == 0);
                open.push(!Flag::any(actions.map(|choice| choice.taken)));
                answers.push(Answer::of(text!("do no more")));
            }
            let question = Question::among("action", self.whose(chooser.group), "; ", answers);
            entry.set(choose(question, &open) + 1);
        });
        (1..).zip(&mut choices).for_each(|(nth, choice)| choice.taken &= entry.get().is(nth));
        choices
    }

    /// Only the party plays best, so its allies and its targets are on known sides.
    pub(super) fn choose_target(&self, plan: &mut Plan<R>) {
        let plays_best = self.roster.flag(plan.actor, &Group::plays_best);
        for (side, topic) in [(Side::Party, "ally"), (Side::Foes, "target")] {
            let picks = |action| {
                self.spec.picks(action)
                    && self.spec.aim_of(action).is_hostile() == (side == Side::Foes)
            };
            let needs_one = |choice: &Choice<R>| {
                let action = choice.action.built_in();
                choice.taken
                    & action.map_or(Flag::TRUE, |action| R::needs_target(action, &plan.outlook))
            };
            let pickers = plan.choices.iter().filter(|choice| picks(choice.action));
            let asked = plays_best & Flag::any(pickers.map(needs_one));
            let rows = self.roster.side(side);
            let target = Local::<Num>::new(who(rows.start));
            when(asked & (rows.len() > 1), || {
                let is_open = |row| {
                    let seeks_the_downed = |action| self.spec.aim_of(action).circle().is_down();
                    plan.is_open(&|action| picks(action) && seeks_the_downed(action), row)
                        | plan.is_open(&picks, row) & self.is_in(who(row))
                };
                let open: Vec<Flag> = rows.clone().map(is_open).collect();
                let answers = self.roster.names().drain(rows.clone()).map(Answer::of).collect();
                let question = Question::among(topic, None, " → ", answers);
                target.set(choose(question, &open) + rows.start as i32);
            });
            for choice in plan.choices.iter_mut().filter(|choice| picks(choice.action)) {
                choice.target = asked.select(target.get(), choice.target);
            }
        }
    }
}

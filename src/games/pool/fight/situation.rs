//! What a player sees when best play has a decision to make.

use super::Fight;
use crate::games::combat::{Lineup, next_after, who};
use crate::games::pool::setup::{Cover, Side};
use crate::program::{Flag, Num, Topic, Word, fact, when, words};
use crate::text::Label;

const SCENE: Topic = Topic { name: "scene", label: Label::new("Scene", "Сцена") };
const HP: Topic = Topic { name: "hp", label: Label::new("HP", "Здоровье") };
const WILLPOWER: Topic =
    Topic { name: "willpower", label: Label::new("Willpower", "Сила воли") };
const PARTY: Topic = Topic { name: "party", label: Label::new("Party", "Герои") };
const FOES: Topic = Topic { name: "foes", label: Label::new("Foes", "Противники") };
const TO_ACT: Topic =
    Topic { name: "to act", label: Label::new("To act", "Очередь хода") };

const NEW_ROUND: Label = Label::new("new round", "новый ход");
const IN_COVER: Label = Label::new("in cover", "в укрытии");
const HAS_SPENT: Label = Label::new("has spent this round", "Сила воли уже потрачена");
const OPEN: Label = Label::new("open to a counter", "открыт для контратаки");
const AIM: Label = Label::new("aim", "прицеливание");
const AMMO: Label = Label::new("ammo", "патроны");
const DUE: Label = Label::new("rounds until it arrives:", "ходов до прибытия:");
const ATTACKS_MADE: Label = Label::new("attacks made:", "сделано атак:");
const AT: Label = Label::new(", at ", ", в ");
const METRES: Label = Label::new(" m", " м");

impl Fight<'_> {
    pub(super) fn tell_situation(&self) {
        let (state, roster) = (&self.state, &self.roster);
        let actor = state.turn.actor.get();
        if self.scenes > 1 {
            fact!(SCENE, state.scene.get());
        }
        if roster.side(Side::Party).len() == 1 {
            fact!(HP, Word::Halves(state.hp.get(who(0))), self.details(0));
            when(state.full_willpower.get(who(0)).gt(0), || {
                fact!(WILLPOWER, state.willpower.get(who(0)))
            });
        } else {
            fact!(PARTY, self.list(Side::Party));
        }
        fact!(FOES, self.list(Side::Foes));
        let begins = state.turn.begins_round.get() & self.decides_for_the_round();
        let (mut next, mut order) =
            (actor, vec![Word::If(begins, vec![NEW_ROUND.into(), ": ".into()])]);
        let present = state.standing.total();
        let mut this_round = Flag::TRUE;
        for listed in 0..roster.rows.len() as i32 {
            order.push(Word::If(
                present.gt(listed) & this_round,
                vec![if listed > 0 { ", " } else { "" }.into(), roster.name(next)],
            ));
            let after = next_after(&self.state, state.place(next)).0;
            this_round &= state.place(after).gt(state.place(next));
            next = after;
        }
        fact!(TO_ACT, order);
    }

    fn list(&self, side: Side) -> Vec<Word> {
        let (state, mut listed) = (&self.state, Flag::FALSE);
        let members = self.roster.side(side).map(|row| {
            let (me, group) = (who(row), self.roster.rows[row]);
            let mut words = vec![
                Word::either(listed, "; ", ""),
                self.roster.name(me),
                ": ".into(),
                words!("{} HP", "Здоровье {}", Word::Halves(state.hp.get(me))),
            ];
            for (label, stat) in [
                (Label::new("Defense", "Защита"), &state.defense),
                (Label::new("Violence", "Violence"), &state.violence),
                (Label::new("armour", "броня"), &state.armour),
            ] {
                if stat.range(group).count() > 1 {
                    words.extend([", ".into(), label.into(), " ".into(), stat.get(me).into()]);
                }
            }
            words.push(counted(state.willpower.get(me), WILLPOWER.label));
            words.push(self.details(row).into());
            listed |= state.is_listed(me);
            Word::If(state.is_listed(me), words)
        });
        members.collect()
    }

    fn details(&self, row: usize) -> Vec<Word> {
        let (state, me) = (&self.state, who(row));
        let mut words = self.status_words(me);
        let flags = [
            (state.cover.get(me).gt(Cover::None as i32), IN_COVER),
            (state.will.braced.get(me) | state.will.hasty.get(me), HAS_SPENT),
            (self.can_counter(state.turn.actor.get(), me), OPEN),
        ];
        words.extend(flags.map(|(holds, label)| Word::If(holds, vec![", ".into(), label.into()])));
        let varies = |number: Num| Flag::from(number.fixed().is_none());
        let (arm, gap) = (state.weapon.get(me), self.gap_to(me, self.front(Side::Party)));
        words.push(Word::If(varies(arm), vec![", ".into(), self.arms.name(arm)]));
        words.push(Word::If(
            self.roster.is_foe(me) & gap.gt(0),
            vec![AT.into(), gap.into(), METRES.into()],
        ));
        words.push(self.referee.tracks_held(row).into());
        words.push(self.referee.uses_left(me).into());
        words.push(counted(state.roll_call.due(me), DUE));
        let is_acting = state.turn.actor.get().is(me);
        words.push(counted(state.attacks_made.get().only_if(is_acting), ATTACKS_MADE));
        words.push(counted(state.gun.aim.get(me), AIM));
        words.push(counted(state.ammo.get(me).only_if(!self.roster.is_foe(me)), AMMO));
        words
    }
}

fn counted(amount: Num, label: Label) -> Word {
    Word::If(amount.gt(0), vec![", ".into(), label.into(), " ".into(), amount.into()])
}

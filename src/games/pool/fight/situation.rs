//! What a player sees when best play has a decision to make.

use super::roster::who;
use super::{Fight, Who};
use crate::games::pool::setup::{Cover, Side, Stance};
use crate::lanes::{Flag, Num, Word, tell, when};

impl Fight<'_> {
    pub(super) fn tell_situation(&self) {
        let (state, roster) = (&self.state, &self.roster);
        let actor = state.actor.get();
        if roster.scenes > 1 {
            tell!("scene: ", state.scene.get());
        }
        if roster.side(Side::Party).len() == 1 {
            tell!("hp: ", Word::Halves(state.hp.get(who(0))), self.statuses(who(0)));
            when(state.full_willpower.get(who(0)).gt(0), || {
                tell!("willpower: ", state.willpower.get(who(0)))
            });
        } else {
            tell!("party: ", self.list(Side::Party));
        }
        tell!("foes: ", self.list(Side::Foes));
        let begins = state.round_begins.get() & self.decides_for_the_round();
        let (mut next, mut order) = (actor, vec![Word::either(begins, "new round: ", "")]);
        let present = state.standing[0].get() + state.standing[1].get();
        let mut this_round = Flag::TRUE;
        for listed in 0..roster.rows.len() as i32 {
            order.push(Word::If(
                present.gt(listed) & this_round,
                vec![if listed > 0 { ", " } else { "" }.into(), roster.name(next)],
            ));
            let after = self.next_after(state.place(next)).0;
            this_round &= state.place(after).gt(state.place(next));
            next = after;
        }
        tell!("to act: ", order);
    }

    fn list(&self, side: Side) -> Vec<Word> {
        let (state, mut listed) = (&self.state, Flag::FALSE);
        let members = self.roster.side(side).map(|row| {
            let (me, group) = (who(row), self.roster.rows[row]);
            let mut words = vec![
                Word::either(listed, "; ", ""),
                self.roster.name(me),
                ": ".into(),
                Word::Halves(state.hp.get(me)),
                " HP".into(),
            ];
            for (label, stat) in [
                ("Defense", &state.defense),
                ("Violence", &state.violence),
                ("armour", &state.armour),
            ] {
                if stat.range(group).count() > 1 {
                    words.extend([format!(", {label} ").into(), stat.get(me).into()]);
                }
            }
            words.push(counted(state.willpower.get(me), "Willpower"));
            words.push(self.statuses(me).into());
            listed |= state.is_in(me);
            Word::If(state.is_in(me), words)
        });
        members.collect()
    }

    fn statuses(&self, me: Who) -> Vec<Word> {
        let state = &self.state;
        let stance = |stance| state.has_stance(me, stance);
        let flags = [
            (stance(Stance::AllOut), "all-out"),
            (stance(Stance::Evasive), "evasive"),
            (stance(Stance::Dodge), "dodging"),
            (stance(Stance::Running), "running"),
            (state.lost_actions.get(me).gt(0), "out of action"),
            (state.dazed.get(me).gt(0), "dazed"),
            (state.maimed.get(me), "maimed"),
            (state.is_clinched(me), "clinched"),
            (state.cover.get(me).gt(Cover::None as i32), "in cover"),
            (state.braced.get(me) | state.hasty.get(me), "has spent this round"),
        ];
        let mut words: Vec<Word> =
            flags.map(|(holds, label)| Word::If(holds, vec![format!(", {label}").into()])).into();
        let varies = |number: Num| Flag::from(number.fixed().is_none());
        let (arm, gap) = (state.weapon.get(me), self.gap_to(me, self.front(Side::Party)));
        words.push(Word::If(varies(arm), vec![", ".into(), self.arms.name(arm)]));
        words.push(Word::If(
            self.roster.is_foe(me) & gap.gt(0),
            vec![", at ".into(), gap.into(), " m".into()],
        ));
        words.push(counted(state.aim.get(me), "aim"));
        words.push(counted(state.ammo.get(me).only_if(!self.roster.is_foe(me)), "ammo"));
        words
    }
}

fn counted(amount: Num, label: &str) -> Word {
    Word::If(amount.gt(0), vec![format!(", {label} ").into(), amount.into()])
}

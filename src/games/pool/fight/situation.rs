//! What a player sees when best play has a decision to make.

use super::Fight;
use crate::games::combat::{Lineup, next_after, who};
use crate::games::pool::setup::{Cover, Side};
use crate::program::{Flag, Num, Topic, fact, when};
use crate::text::{Text, text};

const SCENE: Topic = Topic { name: "scene", label: &text!("Scene") };
const HP: Topic = Topic { name: "hp", label: &text!("HP") };
const WILLPOWER: Topic = Topic { name: "willpower", label: &text!("Willpower") };
const PARTY: Topic = Topic { name: "party", label: &text!("Party") };
const FOES: Topic = Topic { name: "foes", label: &text!("Foes") };
const TO_ACT: Topic = Topic { name: "to act", label: &text!("To act") };

const NEW_ROUND: Text = text!("new round");
const IN_COVER: Text = text!("in cover");
const HAS_SPENT: Text = text!("has spent this round");
const OPEN: Text = text!("open to a counter");
const AIM: Text = text!("aim");
const AMMO: Text = text!("ammo");
const DUE: Text = text!("rounds until it arrives:");
const ATTACKS_MADE: Text = text!("attacks made:");
const AT: Text = text!(", at ");
const METRES: Text = text!(" m");

impl Fight<'_> {
    pub(super) fn tell_situation(&self) {
        let (state, roster) = (&self.state, &self.roster);
        let actor = state.turn.actor.get();
        if self.scenes > 1 {
            fact(SCENE, state.scene.get());
        }
        if roster.side(Side::Party).len() == 1 {
            fact(HP, Text::halves(state.hp.get(who(0))) + self.details(0));
            when(state.full_willpower.get(who(0)).gt(0), || {
                fact(WILLPOWER, state.willpower.get(who(0)))
            });
        } else {
            fact(PARTY, self.list(Side::Party));
        }
        fact(FOES, self.list(Side::Foes));
        let begins = state.turn.begins_round.get() & self.decides_for_the_round();
        let (mut next, mut order) = (actor, vec![Text::when(begins, vec![NEW_ROUND, ": ".into()])]);
        let present = state.standing.total();
        let mut this_round = Flag::TRUE;
        for listed in 0..roster.rows.len() as i32 {
            order.push(Text::when(
                present.gt(listed) & this_round,
                vec![if listed > 0 { ", " } else { "" }.into(), roster.name(next)],
            ));
            let after = next_after(&self.state, state.place(next)).0;
            this_round &= state.place(after).gt(state.place(next));
            next = after;
        }
        fact(TO_ACT, order);
    }

    fn list(&self, side: Side) -> Vec<Text> {
        let (state, mut listed) = (&self.state, Flag::FALSE);
        let members = self.roster.side(side).map(|row| {
            let (me, group) = (who(row), self.roster.rows[row]);
            let mut words = vec![
                Text::either(listed, "; ", ""),
                self.roster.name(me),
                ": ".into(),
                text!("{hp} HP", hp = Text::halves(state.hp.get(me))),
            ];
            for (label, stat) in [
                (text!("Defense"), &state.defense),
                (text!("Violence"), &state.violence),
                (text!("armour"), &state.armour),
            ] {
                if stat.range(group).count() > 1 {
                    words.extend([", ".into(), label, " ".into(), stat.get(me).into()]);
                }
            }
            words.push(counted(state.willpower.get(me), WILLPOWER.label.clone()));
            words.push(self.details(row).into());
            listed |= state.is_listed(me);
            Text::when(state.is_listed(me), words)
        });
        members.collect()
    }

    fn details(&self, row: usize) -> Vec<Text> {
        let (state, me) = (&self.state, who(row));
        let mut words = self.status_words(me);
        let flags = [
            (state.cover.get(me).gt(Cover::None as i32), IN_COVER),
            (state.will.braced.get(me) | state.will.hasty.get(me), HAS_SPENT),
            (self.can_counter(state.turn.actor.get(), me), OPEN),
        ];
        words.extend(flags.map(|(holds, label)| Text::when(holds, vec![", ".into(), label])));
        let varies = |number: Num| Flag::from(number.fixed().is_none());
        let (arm, gap) = (state.weapon.get(me), self.gap_to(me, self.front(Side::Party)));
        words.push(Text::when(varies(arm), vec![", ".into(), self.arms.name(arm)]));
        words.push(Text::when(self.roster.is_foe(me) & gap.gt(0), vec![AT, gap.into(), METRES]));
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

fn counted(amount: Num, label: Text) -> Text {
    Text::when(amount.gt(0), vec![", ".into(), label, " ".into(), amount.into()])
}

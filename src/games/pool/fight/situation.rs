//! What a player sees of a combatant when best play has a decision to make.

use super::Fight;
use crate::games::combat::{Arena, detail, who};
use crate::games::pool::setup::{Cover, Side};
use crate::program::{Num, Topic, fact, when};
use crate::text::{Text, text};

const HP: Topic = Topic { name: "hp", label: &text!("HP") };
const WILLPOWER: Topic = Topic { name: "willpower", label: &text!("Willpower") };

impl Fight<'_> {
    /// It has columns of its own for HP and Willpower.
    fn is_the_only_hero(&self, row: usize) -> bool {
        self.roster.side(Side::Party) == (row..row + 1)
    }

    pub(super) fn tell_party(&self) {
        if !self.is_the_only_hero(0) {
            return self.tell_side(Side::Party);
        }
        fact(HP, Text::halves(self.hp(who(0))) + self.all_details(0));
        when(self.stats.willpower.get(who(0)).gt(0), || {
            fact(WILLPOWER, self.willpower.get(who(0)))
        });
    }

    pub(super) fn details(&self, row: usize) -> Vec<Text> {
        let (me, group, stats) = (who(row), self.roster.rows[row], &self.stats);
        let number = |name: Text, amount: Num| text!("{name} {amount}", name, amount);
        let counted = |name: Text, amount: Num| detail(amount.gt(0), number(name, amount));
        let mut words = Vec::new();
        if !self.is_the_only_hero(row) {
            for (name, stat) in [
                (text!("Defense"), &stats.defense),
                (text!("Violence"), &stats.violence),
                (text!("armour"), &stats.armour),
            ] {
                let can_differ = stat.span(group).single().is_none();
                words.push(detail(can_differ.into(), number(name, stat.get(me))));
            }
            words.push(counted(text!("Willpower"), self.willpower.get(me)));
        }
        words.extend(self.status_words(me));
        let (arm, metres) = (self.weapon.get(me), self.gap_to(me, self.front(Side::Party)));
        let has_spent = self.will.braced.get(me) | self.will.hasty.get(me);
        words.extend([
            detail(self.cover.get(me).gt(Cover::None as i32), text!("in cover")),
            detail(has_spent, text!("has spent this round")),
            detail(self.can_counter(self.actor(), me), text!("open to a counter")),
            detail(arm.fixed().is_none().into(), self.arms.name(arm)),
            detail(self.roster.is_foe(me) & metres.gt(0), text!("at {metres} m", metres)),
            counted(text!("aim"), self.gun.aim.get(me)),
            counted(text!("ammo"), self.ammo.get(me).only_if(!self.roster.is_foe(me))),
        ]);
        words
    }
}

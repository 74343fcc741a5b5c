//! Whom a combatant can reach, and which of them it goes for.

use super::Fight;
use crate::games::combat::{Arena, Out, Who, who};
use crate::games::pool::setup::{Cover, Group, Side};
use crate::program::{Flag, Local, Num, when};

/// What the one whose turn it is has to go on.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub actor: Who,
    pub arm: Num,
    pub ranged: Flag,
    pub walk: Num,
    pub run: Num,
    /// Metres to the nearest enemy.
    pub nearest: Num,
    /// How far off an enemy can be shot, after a walk if need be.
    pub reach: Num,
    pub can_shoot: Flag,
    /// Its target for the weapon in hand, and for bare hands if that is a gun.
    pub target: Who,
    pub melee_target: Who,
}

impl Outlook {
    pub fn can_strike(&self) -> Flag {
        self.nearest.le(self.walk)
    }

    pub fn is_in_range(&self) -> Flag {
        self.ranged & self.nearest.le(self.reach)
    }
}

impl Fight<'_> {
    /// Unless `by_lot`, one who picks its targets at random is shown the weakest.
    pub(super) fn look(&self, actor: Who, by_lot: bool) -> Outlook {
        let arm = self.weapon.get(actor);
        let ranged = self.arms.is_ranged(arm);
        let [walk, run] = self.pace(actor).map(|metres| metres.only_if(self.may_move()));
        let nearest = self.gap_to_nearest(actor);
        let reach = self.band_end(arm, 3) + walk.min(nearest);
        let mut outlook = Outlook {
            actor,
            arm,
            ranged,
            walk,
            run,
            nearest,
            reach,
            can_shoot: Flag::FALSE,
            target: actor,
            melee_target: actor,
        };
        outlook.can_shoot = ranged
            & self.roster.by_side(actor, &|side| {
                let enemies = || self.roster.side(side.enemy());
                let can_be_shot = |row| self.can_be_shot(&outlook, row);
                let hard_to_hit = enemies().any(|row| (!can_be_shot(row)).is_possible());
                Flag::any(enemies().map(|row| self.is_in(who(row)) & can_be_shot(row)))
                    | !hard_to_hit
            });
        outlook.target =
            self.pick_enemy(actor, by_lot, &|row| self.is_open_to(&outlook, ranged, row));
        let brawls = self.roster.flag(actor, &Group::brawls);
        let melee_target = Local::new(outlook.target);
        when(ranged & brawls, || {
            melee_target.set(self.pick_enemy(actor, by_lot, &|row| self.is_in_front(row)))
        });
        outlook.melee_target = melee_target.get();
        outlook
    }

    /// Where one of an arm's range bands ends. It stops at the widest gap, so that longer ranges
    /// needn't take wider lanes.
    pub(super) fn band_end(&self, arm: Num, band: usize) -> Num {
        let widest =
            self.spec.game.distance - self.rearmost(Side::Party) - self.rearmost(Side::Foes);
        self.arms.number(arm, &|arm| {
            if arm.weapon.ranged { arm.bands(self.numbers)[band].min(widest) } else { widest }
        })
    }

    /// Those that can be attacked this turn, or if there are none, all that it could go for.
    pub(super) fn is_open_to(&self, outlook: &Outlook, shooting: Flag, row: usize) -> Flag {
        shooting.either(self.can_be_shot(outlook, row) | !outlook.can_shoot, self.is_in_front(row))
    }

    fn is_in_front(&self, row: usize) -> Flag {
        self.advance.get(who(row)).ge(self.front(self.roster.rows[row].side))
    }

    pub(super) fn can_be_shot(&self, outlook: &Outlook, row: usize) -> Flag {
        !self.is_hidden(who(row)) & self.gap(outlook.actor, who(row)).le(outlook.reach)
    }

    fn is_hidden(&self, target: Who) -> Flag {
        self.cover.get(target).is(Cover::Full as i32)
            & self.roster.flag(target, &|group| !group.peek && group.barrier == 0)
    }

    /// Whether a knocked-out enemy lies within a walk, and the first that does.
    pub(super) fn helpless(&self, outlook: &Outlook) -> (Flag, Who) {
        let (is_foe, mut found) = (self.roster.is_foe(outlook.actor), (Flag::FALSE, outlook.actor));
        for row in self.roster.all().rev() {
            let (is_party, row) = (self.roster.rows[row].side == Side::Party, who(row));
            let is_enemy = if is_party { is_foe } else { !is_foe };
            let is_near = self.gap(outlook.actor, row).le(outlook.walk.min(outlook.nearest));
            let lies = is_enemy & self.is_out(row, Out::Felled) & is_near;
            found = (found.0 | lies, lies.select(row, found.1));
        }
        found
    }
}

//! Whom a combatant can reach, and which of them it goes for.

use super::Fight;
use super::state::Out;
use crate::games::combat::{Lineup, Targeter, Who, who};
use crate::games::pool::setup::{Action, Cover, Fact, Group, Quarry, Side, Tactic, Targeting};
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
        let arm = self.state.weapon.get(actor);
        let ranged = self.arms.flag(arm, &|arm| arm.weapon.ranged);
        let [walk, run] = self.pace(actor).map(|metres| metres.only_if(!self.repeats()));
        let nearest =
            self.gap_to(actor, self.roster.by_side(actor, &|side| self.front(side.enemy())));
        let farthest = self.farthest();
        let reach = self.arms.number(arm, &|arm| {
            if arm.weapon.ranged { arm.bands(self.numbers)[3].min(farthest) } else { farthest }
        }) + walk.min(nearest);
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
                let hard_to_hit =
                    enemies().any(|row| (!self.can_be_shot(&outlook, row)).is_possible());
                Flag::any(
                    enemies()
                        .map(|row| self.state.is_in(who(row)) & self.can_be_shot(&outlook, row)),
                ) | !hard_to_hit
            });
        outlook.target =
            self.choose_target(actor, by_lot, &|row| self.is_open_to(&outlook, ranged, row));
        let brawls = self.roster.flag(actor, &Group::brawls);
        let melee_target = Local::new(outlook.target);
        when(ranged & brawls, || {
            melee_target.set(self.choose_target(actor, by_lot, &|row| self.is_in_front(row)))
        });
        outlook.melee_target = melee_target.get();
        outlook
    }

    /// No gap is wider than this, so longer ranges needn't take wider lanes.
    pub(super) fn farthest(&self) -> i32 {
        let rearmost = |side| {
            self.roster
                .side(side)
                .map(|row| self.state.advance.get(who(row)).span().least)
                .min()
                .unwrap_or(0)
        };
        self.spec.distance - rearmost(Side::Party) - rearmost(Side::Foes)
    }

    /// Those that can be attacked this turn, or if there are none, all that it could go for.
    pub(super) fn is_open_to(&self, outlook: &Outlook, shooting: Flag, row: usize) -> Flag {
        shooting.either(self.can_be_shot(outlook, row) | !outlook.can_shoot, self.is_in_front(row))
    }

    fn is_in_front(&self, row: usize) -> Flag {
        self.state.advance.get(who(row)).ge(self.front(self.roster.rows[row].side))
    }

    pub(super) fn can_be_shot(&self, outlook: &Outlook, row: usize) -> Flag {
        !self.is_hidden(who(row)) & self.gap(outlook.actor, who(row)).le(outlook.reach)
    }

    fn is_hidden(&self, target: Who) -> Flag {
        self.state.cover.get(target).is(Cover::Full as i32)
            & self.roster.flag(target, &|group| !group.peek && group.barrier == 0)
    }

    /// One of `actor`'s enemies that are in and open, by its targeting rule.
    pub(super) fn choose_target(
        &self,
        actor: Who,
        by_lot: bool,
        is_open: &dyn Fn(usize) -> Flag,
    ) -> Who {
        self.with_targeter(by_lot, is_open, &|targeter| targeter.choose(actor))
    }

    /// The outlook with the target that a tactic of `group` would take, and whether there is one.
    /// A lot is drawn only where it is `asked`; if that is nowhere, it is shown the weakest.
    pub(super) fn aim(
        &self,
        group: &Group,
        tactic: &Tactic,
        outlook: &Outlook,
        asked: Flag,
    ) -> (Outlook, Flag) {
        let fits = |target: Who| self.holds(&tactic.among, outlook.actor, target);
        if !tactic.aims_anew() {
            return (*outlook, Flag::TRUE);
        } else if matches!(tactic.action, Action::BreakFree | Action::Finish) {
            let target = self.target_of(tactic.action, outlook);
            return (Outlook { target, ..*outlook }, fits(target));
        }
        let quarry = tactic.target.as_ref();
        let side = tactic.own.map_or(group.side.enemy(), |own| self.side_for(group, own));
        let shooting = outlook.ranged & !tactic.action.is_melee();
        let is_open = |row: usize| match Quarry::admits(quarry, self.roster.rows[row]) {
            _ if tactic.own.is_some() => self.serves(tactic, outlook.actor, row),
            true => self.is_open_to(outlook, shooting, row) & fits(who(row)),
            false => Flag::FALSE,
        };
        let rule = match Quarry::rule_or(quarry, group.target) {
            Targeting::Random if !asked.is_possible() => Targeting::Weakest,
            rule => rule,
        };
        let (target, found) = self.with_targeter(true, &is_open, &|targeter| {
            (targeter.pick(side, rule, asked), targeter.finds_any(side))
        });
        (Outlook { target, melee_target: target, ..*outlook }, found)
    }

    pub(super) fn with_targeter<T>(
        &self,
        by_lot: bool,
        is_open: &dyn Fn(usize) -> Flag,
        choose: &dyn Fn(&Targeter<Group>) -> T,
    ) -> T {
        let state = &self.state;
        let targeter = Targeter {
            roster: &self.roster,
            lineup: state,
            rule_of: &|group: &Group| match group.target {
                Targeting::Random if !by_lot || group.plays_best() => Targeting::Weakest,
                rule => rule,
            },
            is_sorted: &|group| self.is_sorted(group),
            danger: &|enemy| {
                self.changed(Fact::Violence, state.violence.get(enemy), enemy, enemy)
                    + self.arms.number(state.weapon.get(enemy), &|arm| arm.damage(self.numbers))
            },
            is_open,
        };
        choose(&targeter)
    }

    /// Whom the action would go for, and so whom its `when` sees.
    pub(super) fn target_of(&self, action: Action, outlook: &Outlook) -> Who {
        match action {
            Action::BreakFree => self.state.body.clinch.get(outlook.actor).max(0),
            Action::Finish => self.helpless(outlook).1,
            _ if action.is_melee() => outlook.melee_target,
            _ => outlook.target,
        }
    }

    /// Whether a knocked-out enemy lies within a walk, and the first that does.
    pub(super) fn helpless(&self, outlook: &Outlook) -> (Flag, Who) {
        let (is_foe, mut found) = (self.roster.is_foe(outlook.actor), (Flag::FALSE, outlook.actor));
        for row in self.roster.all().rev() {
            let (is_party, row) = (self.roster.rows[row].side == Side::Party, who(row));
            let is_enemy = if is_party { is_foe } else { !is_foe };
            let is_near = self.gap(outlook.actor, row).le(outlook.walk.min(outlook.nearest));
            let lies = is_enemy & self.state.is_out(row, Out::Senseless) & is_near;
            found = (found.0 | lies, lies.select(row, found.1));
        }
        found
    }
}

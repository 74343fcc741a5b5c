//! Range, cover, aim, bursts and ammunition.

use super::Fight;
use super::targeting::Outlook;
use super::turn::Turn;
use crate::games::combat::{Arena, Who, who};
use crate::games::pool::house::Ammunition;
use crate::games::pool::roll::DicePool;
use crate::games::pool::setup::{Action, Affinity, Cover, Stance, WeaponOption};
use crate::program::{Flag, Local, Num, pick, tell, uniform, when};
use crate::text::{Named, Text, text};

impl Fight<'_> {
    /// 0 if it never runs out.
    pub(super) fn magazine(&self, arm: Num) -> Num {
        self.arms.number(arm, &|arm| {
            if self.rules.ammunition == Ammunition::Unlimited { 0 } else { arm.magazine() }
        })
    }

    pub(super) fn rounds_left(&self, holder: Who) -> Num {
        let arm = self.weapon.get(holder);
        let full = self.arms.number(arm, &|arm| arm.weapon.full_ammo());
        self.magazine(arm).gt(0).select(self.ammo.get(holder), full)
    }

    pub(super) fn can_fire(&self, bullets: i32, outlook: &Outlook) -> Flag {
        let is_counted =
            self.magazine(outlook.arm).gt(0) & (self.rules.ammunition == Ammunition::Counted);
        self.arms.flag(outlook.arm, &|arm| arm.weapon.automatic)
            & (!is_counted | self.ammo.get(outlook.actor).ge(bullets))
    }

    /// The arm that it fights with when it holds nothing.
    pub(super) fn hands(&self, holder: Who) -> Num {
        self.roster.number(holder, &|group| self.arms.hands(group))
    }

    pub(super) fn take_in_hand(&self, holder: Who, arm: Num) {
        self.weapon.set(holder, arm);
        self.ammo.set(holder, self.magazine(arm));
        self.gun.reloading.set(holder, 0);
        self.gun.aim.set(holder, 0);
    }

    pub(super) fn draw(&self, holder: Who) {
        let drawn = self.spare.get(holder).max(0);
        let sidearm = self.roster.number(holder, &|group| self.arms.sidearm(group).unwrap_or(-1));
        self.take_in_hand(holder, drawn);
        self.spare.set(holder, drawn.is(sidearm).select(-1, sidearm));
        tell!("  {who} draws its {arm}", who = self.name(holder), arm = self.arms.name(drawn));
    }

    pub(super) fn reload(&self, outlook: &Outlook) {
        let actor = outlook.actor;
        let spent = self.gun.reloading.get(actor) + 1;
        let is_done = spent.ge(self.arms.number(outlook.arm, &|arm| arm.weapon.reload));
        self.gun.reloading.set(actor, spent.only_if(!is_done));
        when(is_done, || self.ammo.set(actor, self.magazine(outlook.arm)));
        when(is_done, || tell!("  {who} reloads", who = self.name(actor)));
        when(!is_done, || tell!("  {who} is reloading", who = self.name(actor)));
    }

    pub(super) fn take_aim(&self, outlook: &Outlook) {
        let actor = outlook.actor;
        let turns = (self.gun.aim.get(actor) + 1).min(self.numbers.aim_turns);
        self.gun.aim.set(actor, turns);
        self.gun.aimed_shots.set(actor, 0);
        tell!("  {who} aims (turn {turns})", who = self.name(actor), turns);
    }

    /// What changes the pool where the attack `shoots`.
    pub(super) fn add_gunfire(&self, dice: &mut DicePool, turn: &Turn, shoots: Flag) {
        if !shoots.is_possible() {
            return;
        }
        let (numbers, actor, target, arm) =
            (self.numbers, turn.outlook.actor, turn.target, turn.outlook.arm);
        dice.add(self.gun.aim.get(actor).only_if(shoots) * numbers.aim_dice, text!("aim"));

        let gap = self.gap(actor, target);
        let [past_short, past_medium, past_long] =
            [0, 1, 2].map(|band| shoots & gap.gt(self.band_end(arm, band)));
        let (short, medium, long) =
            (shoots & !past_short, past_short & !past_medium, past_medium & !past_long);
        dice.add_if(medium, numbers.medium_range_dice, text!("medium range"));
        dice.add_if(long, numbers.long_range_dice, text!("long range"));
        dice.chance_if(past_long, text!("at extreme range"));
        use WeaponOption::*;
        let sights = [Laser, Collimator, Telescopic, SniperScope, Calculator];
        for (sight, band) in sights.into_iter().zip([short, medium, long, long, long]) {
            let helps = band & self.arms.has(arm, sight);
            dice.add_if(helps, numbers.sight_dice, Text::name(sight.name()));
        }
        let fires_blind = self.cover.get(actor).is(Cover::Full as i32)
            & self.roster.flag(actor, &|group| !group.peek);
        dice.chance_if(shoots & fires_blind, text!("fired blind from cover"));

        // Nothing about one target hinders fire at an area.
        let is_aimed = shoots & !turn.is_any(Action::hits_an_area);
        let cover = self.hindering_cover(target);
        let peeks = cover.is(Cover::Full as i32);
        let is_covered =
            cover.is(Cover::Partial as i32) | self.body.prone.get(target) & past_medium & !peeks;
        dice.add_if(is_aimed & is_covered, numbers.cover_dice, text!("cover"));
        dice.add_if(is_aimed & peeks, numbers.peek_dice, text!("peeking target"));
        let runs = is_aimed & self.has_stance(target, Stance::Running);
        dice.add_if(runs, numbers.running_dice, text!("running target"));
        let is_small = is_aimed & self.roster.flag(target, &|group| group.small);
        let is_small = is_small & !self.peeks(target);
        dice.add_if(is_small, numbers.small_target_dice, text!("small target"));
    }

    /// A barrier is shot through, and not round.
    fn hindering_cover(&self, target: Who) -> Num {
        self.cover.get(target).only_if(self.roster.flag(target, &|group| group.barrier == 0))
    }

    /// The penalty for this is that of partial cover and of a small target together.
    fn peeks(&self, target: Who) -> Flag {
        self.roster.flag(target, &|group| group.peek)
            & self.hindering_cover(target).is(Cover::Full as i32)
    }

    /// The book has one penalty for "called or small", so of the two only the worse counts.
    pub(super) fn called_dice(&self, turn: &Turn) -> Num {
        let (called, small) = (self.numbers.called_dice, self.numbers.small_target_dice);
        let is_small =
            self.roster.flag(turn.target, &|group| group.small) | self.peeks(turn.target);
        (turn.is(Action::CalledShot) & is_small).select((called - small).min(0), called)
    }

    /// A shot uses up bullets and aim, and its flash may blind the shooter.
    pub(super) fn after_shot(&self, turn: &Turn) {
        let (actor, arm) = (turn.outlook.actor, turn.outlook.arm);
        let ammo = self.ammo.get(actor);
        when(self.magazine(arm).gt(0), || {
            if self.rules.ammunition == Ammunition::Coin {
                when(turn.is_any(Action::is_burst), || {
                    let is_empty = uniform(2).is(0);
                    self.ammo.set(actor, ammo.only_if(!is_empty));
                    when(is_empty, || tell!("    the coin says that the magazine is empty"));
                    when(!is_empty, || tell!("    the coin says that the magazine is not empty"));
                });
            } else {
                let bullets = Action::ALL.iter().fold(Num::from(1), |other, &action| {
                    let bullets = action.bullets(self.numbers);
                    bullets.map_or(other, |bullets| turn.is(action).select(bullets, other))
                });
                let left = (ammo - bullets).max(0);
                self.ammo.set(actor, left);
                tell!("    {left} left in the magazine", left);
            }
        });
        let shots = self.gun.aimed_shots.get(actor) + 1;
        let keeps_aim = self.arms.has(arm, WeaponOption::Bipod)
            & shots.lt(self.numbers.bipod_shots)
            & self.gun.aim.get(actor).gt(0);
        self.gun.aimed_shots.set(actor, shots.only_if(keeps_aim));
        when(!keeps_aim, || self.gun.aim.set(actor, 0));
        turn.flashed
            .set(Flag::any(self.devices(actor)) & !self.arms.has(arm, WeaponOption::FlashGuard));
    }

    /// The further targets of a long burst, picked by the shooter's own rule.
    pub(super) fn rake(&self, turn: &Turn, points: Num) {
        let (outlook, mut taken) = (&turn.outlook, vec![(Flag::TRUE, turn.target)]);
        let shooter = self.roster.among(outlook.actor, &|group| group.may(Action::LongBurst));
        let bands = self.roster.bands.iter().filter(|band| band.group.may(Action::LongBurst));
        let enemies = bands.map(|band| self.roster.side(band.group.side.enemy()).len() as i32);
        let most = enemies.fold(1, i32::max);
        for _ in 1..self.numbers.long_burst_targets.min(most) {
            let is_open = |row: usize| {
                self.can_be_shot(outlook, row)
                    & !self.is_immune(Action::LongBurst, who(row))
                    & !Flag::any(taken.iter().map(|(_, target)| target.is(who(row))))
            };
            let next = self.pick_enemy(shooter, true, &is_open);
            let open_hp = |row| self.vigour(who(row)).only_if(is_open(row));
            taken.push((pick(next, self.roster.all().map(open_hp)).gt(0), next));
        }
        let lethal = self.arms.is_lethal(outlook.arm);
        for (nth, &(exists, target)) in (0..).zip(&taken).skip(1) {
            let wound = self.wound(shooter, target, lethal, Flag::TRUE);
            let falloff = nth * self.numbers.long_burst_falloff;
            let sum = || {
                text!("the burst's {points}", points)
                    + Text::term(-falloff, text!("for a further target"))
            };
            when(exists, || {
                self.inflict(&wound, (points - falloff).max(0), &sum);
                self.note_blow(&wound, Flag::TRUE);
            });
        }
    }

    pub(super) fn lay_down_fire(&self, shooter: Who, points: Num) {
        self.gun.covering.set(shooter, true);
        self.gun.covering_points.set(shooter, points.clamp(0, self.most_points));
    }

    /// Says whether the turn goes ahead. Waiting and taking cover are not acting.
    pub(super) fn brave_covering_fire(&self, turn: &Turn) -> Flag {
        let (actor, goes_ahead) = (turn.outlook.actor, Local::<Flag>::new(true));
        let is_pinned = Flag::any(self.roster.all().map(|shooter| self.covers(shooter, actor)));
        let acts =
            is_pinned & !self.repeats() & !turn.is(Action::Wait) & !turn.is(Action::TakeCover);
        when(acts, || {
            tell!("  {who} is under covering fire", who = self.name(actor));
            let dares = self.passes(self.affinity_dice(actor, Affinity::Intelligence));
            when(!dares, || self.take_cover(actor));
            when(dares, || self.suffer_covering_fire(actor));
            // The user's rules may have felled its target meanwhile.
            let has_target = self.is_in(turn.target);
            goes_ahead.set(dares & self.is_in(actor) & has_target);
        });
        goes_ahead.get()
    }

    fn covers(&self, shooter: usize, victim: Who) -> Flag {
        let is_enemy =
            self.roster.flag(victim, &|group| group.side != self.roster.rows[shooter].side);
        self.gun.covering.get(who(shooter))
            & self.is_in(who(shooter))
            & is_enemy
            & !self.is_immune(Action::CoveringFire, victim)
    }

    fn suffer_covering_fire(&self, victim: Who) {
        for row in self.roster.all() {
            let (shooter, points) = (who(row), self.gun.covering_points.get(who(row)));
            when(self.covers(row, victim) & points.gt(0) & self.is_in(victim), || {
                let [main, held] = [&self.main_weapon, &self.weapon]
                    .map(|arm| self.arms.is_lethal(arm.get(shooter)));
                let lethal = self.is_armed(shooter).either(held, main);
                let sum = || {
                    let who = self.name(shooter);
                    let capped = text!("{points} or more from the fire of {who}", points, who);
                    let exact = text!("{points} from the fire of {who}", points, who);
                    Text::either(points.is(self.most_points), capped, exact)
                };
                let wound = self.wound(shooter, victim, lethal, Flag::TRUE);
                self.inflict(&wound, points, &sum);
                self.note_blow(&wound, Flag::TRUE);
                self.conclude_attack(shooter);
            });
        }
    }
}

//! What can differ between trials of a fight. Whatever no rule in play changes costs nothing.

use std::ops::RangeInclusive;

use super::arms::Arms;
use super::roster::Roster;
use super::traits::Trait;
use crate::games::Named;
use crate::games::pool::house::Ammunition;
use crate::games::pool::setup::{
    Action, Cover, Encounter, Fact, Group, Side, Spend, Stance, Stat, Tactics,
};
use crate::lanes::{Flag, Num, Var, Vars};

/// Why a combatant that may have HP left is out of the fight.
#[derive(Clone, Copy)]
pub enum Out {
    No,
    Fled,
    /// Knocked out.
    Senseless,
    /// Kept only where it matters to a later scene.
    Dead,
    /// Its Humanity is gone.
    Left,
    /// Its scene has not begun.
    Waiting,
}

pub struct State {
    /// In whole points.
    pub full_hp: Trait,
    pub full_willpower: Trait,
    pub first_humanity: Trait,
    pub defense: Trait,
    pub violence: Trait,
    pub elegance: Trait,
    pub intelligence: Trait,
    pub initiative: Trait,
    pub speed: Trait,
    pub modifier: Trait,
    pub armour: Trait,
    pub shield: Trait,

    pub hp: Vars,
    /// The part of its lost HP that is aggravated.
    pub aggravated: Vars,
    pub willpower: Vars,
    pub humanity: Vars,
    pub out: Vars,

    pub main_weapon: Vars,
    pub weapon: Vars,
    /// What `draw` would bring to hand, or -1.
    pub spare: Vars,
    pub ammo: Vars,
    /// Actions spent on a reload that is not finished.
    pub reloading: Vars,
    pub aim: Vars,
    pub aimed_shots: Vars,
    pub covering: Vars<Flag>,
    /// The points of damage that its covering fire rolled.
    pub covering_points: Vars,
    pub flash_blind: Vars<Flag>,

    /// Metres towards the enemy from where its side began.
    pub advance: Vars,
    pub cover: Vars,
    pub stance: Vars,
    pub prone: Vars<Flag>,
    pub lost_actions: Vars,
    /// Rounds, counting this one.
    pub dazed: Vars,
    pub maimed: Vars<Flag>,
    /// The other's row, or -1.
    pub clinch: Vars,
    pub unseen: Vars<Flag>,
    /// For each who may dodge, which of its enemies it can counter.
    pub counters: Vec<(usize, Vars<Flag>)>,

    /// Willpower went on Defense for this round.
    pub braced: Vars<Flag>,
    /// Willpower went on Defense until its next turn.
    pub guarded: Vars<Flag>,
    /// Willpower went on Initiative for this round.
    pub hasty: Vars<Flag>,
    pub has_conviction: Vars<Flag>,
    pub dealt_aggravated: Vars<Flag>,
    pub dealt_superficial: Vars<Flag>,

    /// Its place in the turn order, and the score that earned it; then the same when hasty.
    pub places: [Vars; 2],
    pub scores: [Vars; 2],

    pub actor: Var,
    /// The actor's place.
    pub turn: Var,
    pub round_begins: Var<Flag>,
    pub round: Var,
    /// The round, up to the last that any `when` can tell from the next.
    pub round_seen: Var,
    pub scene: Var,
    /// How many of each side are in.
    pub standing: [Var; 2],
}

impl Group {
    pub(super) fn may_spend_on(&self, purpose: Spend) -> bool {
        let has_any =
            self.willpower != Stat::Range(0, 0) || self.merits_add(|changes| changes.willpower) > 0;
        has_any && (self.spend == purpose || self.spend == Spend::Any)
    }
}

impl State {
    /// `most_points` is the most damage of one roll that is worth telling from less.
    pub fn new(spec: &Encounter, roster: &Roster, arms: &Arms, most_points: i32) -> Self {
        let (numbers, count) = (&spec.rules.numbers, roster.rows.len() as i32);
        let stat = |of, gain| Trait::new(roster, of, gain, |_| 0);
        let signed = |of, gain| Trait::new(roster, of, gain, |_| i32::MIN);
        let up_to = |most: &dyn Fn(&Group) -> i32| {
            roster.rows.iter().map(|group| Var::new(0..=most(group), 0)).collect()
        };
        let within = |range: RangeInclusive<i32>| {
            roster
                .all()
                .map(|_| Var::new(range.clone(), 0.clamp(*range.start(), *range.end())))
                .collect::<Vars>()
        };
        let none_or_up_to = |most: i32| roster.all().map(|_| Var::new(-1..=most, -1)).collect();
        let flag_if = |test: &dyn Fn(&Group) -> bool| {
            roster.rows.iter().map(|group| Var::flag_if(test(group))).collect()
        };
        let only_for = |action: Action, most: i32| {
            move |group: &Group| if group.may(action) { most } else { 0 }
        };
        let is_party = |group: &Group| group.side == Side::Party;

        let full_hp = Trait::new(roster, |group| &group.hp, |changes| changes.hp, |_| 1);
        let full_willpower = stat(|group| &group.willpower, |changes| changes.willpower);
        let first_humanity = stat(|group| &group.humanity, |_| 0);
        let armour = Trait::new(
            roster,
            |group| &group.armour,
            |changes| changes.armour,
            |group| group.merits_floor(|changes| changes.natural_armour),
        );
        let most_hp = |group: &Group| 2 * full_hp.range(group).end();
        let ammo = |group: &Group| {
            if spec.rules.ammunition == Ammunition::Unlimited { 0 } else { arms.most_ammo(group) }
        };
        let reload = |group: &Group| {
            group
                .weapon
                .iter()
                .map(|(weapon, _)| weapon)
                .chain(&group.sidearm)
                .map(|weapon| weapon.reload - 1)
                .fold(0, i32::max)
        };
        let pushes = roster.rows.iter().filter(|group| group.may(Action::Push)).count() as i32;
        // The exact engine shifts everyone along the line, which can double this.
        let drift =
            (2 * numbers.push_distance * pushes).saturating_mul(spec.max_rounds).min(1 << 28);
        let has_stance = |group: &Group| {
            spec.distance + drift > 0
                || [Action::AllOut, Action::Evasive, Action::Dodge]
                    .iter()
                    .any(|&action| group.may(action))
        };
        let dodgers = roster.all().filter(|&row| roster.rows[row].may(Action::Dodge));
        let enemies = |row: usize| {
            roster
                .rows
                .iter()
                .map(|other| Var::flag_if(other.side != roster.rows[row].side))
                .collect()
        };
        let places = count
            + roster.rows.iter().filter(|group| group.may_spend_on(Spend::Initiative)).count()
                as i32;
        let size = |side| roster.side(side).len() as i32;

        Self {
            hp: up_to(&most_hp),
            aggravated: up_to(&|group| if is_party(group) { most_hp(group) } else { 0 }),
            willpower: up_to(&|group| *full_willpower.range(group).end()),
            humanity: up_to(&|group| *first_humanity.range(group).end()),
            out: within(0..=Out::Waiting as i32),
            full_hp,
            full_willpower,
            first_humanity,
            armour,
            defense: stat(|group| &group.defense, |changes| changes.defense),
            violence: stat(|group| &group.violence, |changes| changes.violence),
            elegance: stat(|group| &group.elegance, |changes| changes.elegance),
            intelligence: stat(|group| &group.intelligence, |changes| changes.intelligence),
            shield: stat(|group| &group.shield, |changes| changes.shield),
            speed: stat(|group| &group.speed, |changes| changes.speed),
            initiative: signed(|group| &group.initiative, |changes| changes.initiative),
            modifier: signed(|group| &group.modifier, |_| 0),

            main_weapon: within(0..=arms.last()),
            weapon: within(0..=arms.last()),
            spare: none_or_up_to(arms.last()),
            ammo: up_to(&ammo),
            reloading: up_to(&reload),
            aim: up_to(&only_for(Action::Aim, numbers.aim_turns)),
            aimed_shots: up_to(&only_for(Action::Aim, numbers.bipod_shots - 1)),
            covering: flag_if(&|group| group.may(Action::CoveringFire)),
            covering_points: up_to(&only_for(Action::CoveringFire, most_points)),
            flash_blind: flag_if(&|_| true),

            advance: within(-drift..=spec.distance + drift),
            cover: within(0..=Cover::Full as i32),
            stance: up_to(&|group| {
                if has_stance(group) { Stance::ALL.len() as i32 - 1 } else { 0 }
            }),
            prone: flag_if(&|_| true),
            lost_actions: within(0..=numbers.fall_rounds + 1),
            dazed: within(0..=numbers.daze_rounds + 1),
            maimed: flag_if(&|_| true),
            clinch: none_or_up_to(count - 1),
            unseen: flag_if(&|group| group.ambush),
            counters: dodgers.map(|row| (row, enemies(row))).collect(),

            braced: flag_if(&|group| group.may_spend_on(Spend::Defense)),
            guarded: flag_if(&|_| true),
            hasty: flag_if(&|group| group.may_spend_on(Spend::Initiative)),
            has_conviction: flag_if(&is_party),
            dealt_aggravated: flag_if(&is_party),
            dealt_superficial: flag_if(&is_party),

            places: [(); 2].map(|()| within(0..=places - 1)),
            scores: [(); 2].map(|()| within(-10_000..=10_000)),

            actor: Var::new(0..=count - 1, 0),
            turn: Var::new(0..=places - 1, 0),
            round_begins: Var::flag(true),
            round: Var::new(1..=spec.max_rounds, 1),
            round_seen: Var::new(1..=last_round_seen(spec), 1),
            scene: Var::new(1..=roster.scenes, 1),
            standing: Side::BOTH.map(|side| Var::new(0..=size(side), size(side))),
        }
    }

    pub fn traits(&self) -> [&Trait; 12] {
        [
            &self.full_hp,
            &self.full_willpower,
            &self.first_humanity,
            &self.defense,
            &self.violence,
            &self.elegance,
            &self.intelligence,
            &self.initiative,
            &self.speed,
            &self.modifier,
            &self.armour,
            &self.shield,
        ]
    }

    /// What lasts no longer than a scene. The lowest value of each is "none".
    pub fn passing(&self) -> ([&Vars; 8], [&Vars<Flag>; 8]) {
        (
            [
                &self.reloading,
                &self.aim,
                &self.aimed_shots,
                &self.covering_points,
                &self.stance,
                &self.lost_actions,
                &self.dazed,
                &self.clinch,
            ],
            [
                &self.covering,
                &self.flash_blind,
                &self.prone,
                &self.maimed,
                &self.unseen,
                &self.braced,
                &self.guarded,
                &self.hasty,
            ],
        )
    }

    pub fn is_out(&self, who: Num, how: Out) -> Flag {
        self.out.get(who).is(how as i32)
    }

    /// Its HP if it is in the fight, and else 0.
    pub fn fighting_hp(&self, who: Num) -> Num {
        self.hp.get(who).only_if(self.is_out(who, Out::No))
    }

    pub fn is_in(&self, who: Num) -> Flag {
        self.fighting_hp(who).gt(0)
    }

    pub fn has_stance(&self, who: Num, stance: Stance) -> Flag {
        self.stance.get(who).is(stance as i32)
    }

    pub fn is_clinched(&self, who: Num) -> Flag {
        self.clinch.get(who).ge(0)
    }

    /// Its place in this round's turn order.
    pub fn place(&self, who: Num) -> Num {
        self.hasty.get(who).select(self.places[1].get(who), self.places[0].get(who))
    }
}

pub fn last_round_seen(spec: &Encounter) -> i32 {
    let horizons = spec.groups.iter().flat_map(|group| {
        let tactics = if let Tactics::List(tactics) = &group.tactics { &tactics[..] } else { &[] };
        let conditions = tactics
            .iter()
            .map(|tactic| &tactic.when)
            .chain(group.merits.iter().map(|merit| &merit.when));
        conditions.flatten().map(|condition| condition.horizon(&Fact::Round))
    });
    (horizons.fold(0.0, f64::max) + 1.0).min(spec.max_rounds.into()) as i32
}

//! What can differ between trials of a fight. Whatever no rule in play changes costs nothing.

use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;

use super::arms::Arms;
use super::group::Stats;
use super::statuses::{Body, Gun, Room, Will};
use super::{Roster, harm};
use crate::games::combat::rules::Blow;
use crate::games::combat::{EnemySets, Who};
use crate::games::pool::house::{Ammunition, HouseRules, Numbers};
use crate::games::pool::setup::{Action, Cover, Encounter, Group, Side, Stance};
use crate::program::{Flag, Num, Purpose, Var, Vars, purpose};

pub struct State<'a> {
    pub rules: &'a HouseRules,
    pub numbers: &'a Numbers,
    pub arms: Arms<'a>,
    /// More points of damage than this change nothing.
    pub most_points: i32,

    pub stats: Stats,
    /// The part of its lost HP that is aggravated.
    pub aggravated: Vars,
    pub willpower: Vars,
    pub humanity: Vars,

    pub main_weapon: Vars,
    pub weapon: Vars,
    /// What `draw` would bring to hand, or -1.
    pub spare: Vars,
    pub ammo: Vars,
    pub gun: Gun,

    /// Metres towards the enemy from where its side began.
    pub advance: Vars,
    pub cover: Vars,
    pub body: Body,
    /// For each who may dodge, which of its enemies it can counter.
    pub counters: EnemySets,

    pub will: Will,
    pub has_conviction: Vars<Flag>,
    pub dealt_aggravated: Vars<Flag>,
    pub dealt_superficial: Vars<Flag>,

    /// While an attack is recorded: who makes it with which arm, and its blows so far.
    pub wielded: Cell<Option<(Who, Num)>>,
    pub blows: RefCell<Vec<Blow>>,
    pub one_attack: Option<AttackResult>,
}

/// What comes of an `attack`. Damage is in half HP, however few its target had left.
pub struct AttackResult {
    pub hit: Var<Flag>,
    pub by_the_roll: Var,
    pub by_the_users_rules: Var,
}

impl<'a> State<'a> {
    pub fn new(spec: &'a Encounter, roster: &Roster<'a>) -> Self {
        let (game, rows) = (&spec.game, &roster.rows[..]);
        let (rules, numbers, arms) = (&game.rules, &game.rules.numbers, Arms::new(roster));
        let within = |name, range: RangeInclusive<i32>, start| {
            rows.iter().map(|_| Var::new(name, range.clone(), start)).collect::<Vars>()
        };
        let flag_for = |name, side: Side| {
            rows.iter().map(|group| Var::flag_if(name, group.side == side)).collect()
        };
        let stats = Stats::new(roster);
        let most_points =
            if game.is_one_attack { i32::MAX } else { harm::points_to_fell_anyone(spec) };
        let ammo = |group: &Group| {
            if rules.ammunition == Ammunition::Unlimited { 0 } else { arms.most_ammo(group) }
        };
        let widest = game.widest_gap(&spec.groups, spec.max_rounds);
        let drift = widest - game.distance;
        // The exact engine shifts the line by the party's front, which may have crossed the whole distance.
        let shift = if drift > 0 && purpose() == Purpose::Solve { game.distance } else { 0 };
        let cover = |group: &&Group| group.first_cover().max(group.cover_nearby as i32);
        let best_cover = rows.iter().map(cover).fold(Cover::None as i32, i32::max);
        let (last_row, has_stances) = (rows.len() as i32 - 1, widest > 0 || game.is_one_attack);
        let room = Room { numbers, last_row, most_points, has_stances };

        Self {
            aggravated: roster.vars("aggravated", &|group| {
                if group.side == Side::Party { 2 * stats.hp.span(group).most } else { 0 }
            }),
            willpower: roster.vars("willpower_left", &|group| stats.willpower.span(group).most),
            humanity: roster.vars("humanity_left", &|group| stats.humanity.span(group).most),

            main_weapon: within("main_weapon", 0..=arms.last(), 0),
            weapon: within("weapon", 0..=arms.last(), 0),
            spare: within("spare", -1..=arms.last(), -1),
            ammo: roster.vars("ammo", &ammo),
            gun: Gun::new(&room, rows),

            advance: within("advance", -drift - shift..=widest + shift, 0),
            cover: within("cover", 0..=best_cover, 0),
            body: Body::new(&room, rows),
            counters: EnemySets::new("counters", roster, &|group| group.may(Action::Dodge)),

            will: Will::new(&room, rows),
            has_conviction: flag_for("has_conviction", Side::Party),
            dealt_aggravated: flag_for("dealt_aggravated", Side::Party),
            dealt_superficial: flag_for("dealt_superficial", Side::Party),

            wielded: Cell::default(),
            blows: RefCell::default(),
            one_attack: game.is_one_attack.then(|| AttackResult {
                hit: Var::flag("hit", false),
                by_the_roll: Var::new("damage", 0..=i32::MAX, 0),
                by_the_users_rules: Var::new("harm to the target", 0..=i32::MAX, 0),
            }),
            rules,
            numbers,
            arms,
            most_points,
            stats,
        }
    }

    pub fn has_stance(&self, who: Who, stance: Stance) -> Flag {
        self.body.stance.get(who).is(stance as i32)
    }

    pub fn is_clinched(&self, who: Who) -> Flag {
        self.body.clinch.get(who).ge(0)
    }
}

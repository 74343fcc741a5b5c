//! What can differ between trials of a fight. Whatever no rule in play changes costs nothing.

use std::ops::{Range, RangeInclusive};

use super::Roster;
use super::arms::Arms;
use super::statuses::{Body, Gun, Room, Will};
use crate::games::combat::rules::Event;
use crate::games::combat::{self, Lineup, RollCall, Standing, Turn, Who};
use crate::games::pool::house::{Ammunition, Initiative};
use crate::games::pool::setup::{Action, Cover, Encounter, Fact, Group, Side, Spend, Stance};
use crate::program::{Flag, Num, Purpose, Var, Vars, purpose};

/// In a list of tactics, or among best play's options.
const MOST_ENTRIES: i32 = 255;

type Stat = combat::Stat<Group>;

/// Why a combatant that may have HP left is out of the fight.
#[derive(Clone, Copy)]
pub enum Out {
    No,
    Fled,
    /// Knocked out.
    Senseless,
    /// Kept only where it matters to a later scene.
    Dead,
    /// Its Humanity is gone, or a drawn count left it out.
    Left,
    /// Its scene has not begun.
    Waiting,
}

pub struct State {
    /// In whole points.
    pub full_hp: Stat,
    pub full_willpower: Stat,
    pub first_humanity: Stat,
    pub defense: Stat,
    pub violence: Stat,
    pub elegance: Stat,
    pub intelligence: Stat,
    pub initiative: Stat,
    pub speed: Stat,
    pub modifier: Stat,
    pub armour: Stat,
    pub shield: Stat,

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
    pub gun: Gun,

    /// Metres towards the enemy from where its side began.
    pub advance: Vars,
    pub cover: Vars,
    pub body: Body,
    /// For each who may dodge, which of its enemies it can counter.
    pub counters: Vec<(usize, Vars<Flag>)>,

    pub will: Will,
    pub has_conviction: Vars<Flag>,
    pub dealt_aggravated: Vars<Flag>,
    pub dealt_superficial: Vars<Flag>,

    /// Its place in the turn order, and the score that earned it; then the same when hasty.
    pub places: [Vars; 2],
    pub scores: [Vars; 2],

    pub turn: Turn,
    pub round: Var,
    /// The round, up to the last that any `when` can tell from the next.
    pub round_seen: Var,
    pub scene: Var,
    pub standing: Standing,
    pub roll_call: RollCall,
    /// The round has yet to be opened, in a fight where more happens then than spending.
    pub opens_round: Var<Flag>,
    /// That round is the first of its scene.
    pub opens_scene: Var<Flag>,
    /// The actor's `turn-start` has fired, in a step of its own.
    pub has_begun: Var<Flag>,
    /// While the actor has more attacks to make: how many it has made, and by which of its tactics
    /// or choices, counted from 1.
    pub attacks_made: Var,
    pub repeated: Var,
    rows: Range<usize>,
}

impl State {
    /// `most_points` is the most damage of one roll that is worth telling from less.
    ///
    /// The exact engine's last digits depend on the order in which vars are declared.
    pub fn new(spec: &Encounter, roster: &Roster, arms: &Arms, most_points: i32) -> Self {
        let (numbers, rows) = (&spec.rules.numbers, &roster.rows[..]);
        let up_to = |name, most: &dyn Fn(&Group) -> i32| {
            rows.iter().map(|group| Var::new(name, 0..=most(group), 0)).collect()
        };
        let within = |name, range: RangeInclusive<i32>, start| {
            rows.iter().map(|_| Var::new(name, range.clone(), start)).collect::<Vars>()
        };
        let flag_for = |name, side: Side| {
            rows.iter().map(|group| Var::flag_if(name, group.side == side)).collect()
        };
        let count = |test: fn(&Group) -> bool| rows.iter().filter(|own| test(own)).count() as i32;
        // A stat that merits change by the field of its own name.
        macro_rules! stat {
            ($name:ident, $floor:expr) => {
                Stat::new(stringify!($name), roster, |group| {
                    group.with_merits(&group.$name, |changes| changes.$name, $floor)
                })
            };
        }

        let full_hp = stat!(hp, 1);
        let full_willpower = stat!(willpower, 0);
        let first_humanity =
            Stat::new("humanity", roster, |group| group.with_merits(&group.humanity, |_| 0, 0));
        let armour = Stat::new("armour", roster, |group| {
            let natural = group.merits_floor(|changes| changes.natural_armour);
            group.with_merits(&group.armour, |changes| changes.armour, natural)
        });
        let most_hp = |group: &Group| 2 * full_hp.range(group).end();
        let ammo = |group: &Group| {
            if spec.rules.ammunition == Ammunition::Unlimited { 0 } else { arms.most_ammo(group) }
        };
        let drift = Group::drift(&spec.groups, numbers, spec.max_rounds);
        // The exact engine shifts the line by the party's front, which may have crossed the whole distance.
        let shift = if drift > 0 && purpose() == Purpose::Solve { spec.distance } else { 0 };
        let dodgers = roster.all().filter(|&row| rows[row].may(Action::Dodge));
        let places = rows.len() as i32 + count(|group| group.may_spend_on(Spend::Initiative));
        let (last_row, has_gaps) = (rows.len() as i32 - 1, spec.distance + drift > 0);
        let attacks = rows.iter().map(|group| group.muster.attacks).fold(1, i32::max);
        let cover = |group: &&Group| group.first_cover().max(group.cover_nearby as i32);
        let best_cover = rows.iter().map(cover).fold(Cover::None as i32, i32::max);
        let room = Room { numbers, last_row, most_points, has_gaps };

        Self {
            hp: up_to("hp_left", &most_hp),
            aggravated: up_to("aggravated", &|group| {
                if group.side == Side::Party { most_hp(group) } else { 0 }
            }),
            willpower: up_to("willpower_left", &|group| *full_willpower.range(group).end()),
            humanity: up_to("humanity_left", &|group| *first_humanity.range(group).end()),
            out: within("out", 0..=Out::Waiting as i32, 0),
            full_hp,
            full_willpower,
            first_humanity,
            armour,
            defense: stat!(defense, 0),
            violence: stat!(violence, 0),
            elegance: stat!(elegance, 0),
            intelligence: stat!(intelligence, 0),
            shield: stat!(shield, 0),
            speed: stat!(speed, 0),
            initiative: stat!(initiative, i32::MIN),
            modifier: Stat::new("modifier", roster, |group| {
                group.with_merits(&group.modifier, |_| 0, i32::MIN)
            }),

            main_weapon: within("main_weapon", 0..=arms.last(), 0),
            weapon: within("weapon", 0..=arms.last(), 0),
            spare: within("spare", -1..=arms.last(), -1),
            ammo: up_to("ammo", &ammo),
            gun: Gun::new(&room, rows),

            advance: within("advance", -drift - shift..=spec.distance + drift + shift, 0),
            cover: within("cover", 0..=best_cover, 0),
            body: Body::new(&room, rows),
            counters: dodgers
                .map(|row| (row, flag_for("counter", rows[row].side.enemy())))
                .collect(),

            will: Will::new(&room, rows),
            has_conviction: flag_for("has_conviction", Side::Party),
            dealt_aggravated: flag_for("dealt_aggravated", Side::Party),
            dealt_superficial: flag_for("dealt_superficial", Side::Party),

            places: ["place", "hasty_place"].map(|name| within(name, 0..=places - 1, 0)),
            scores: ["score", "hasty_score"].map(|name| within(name, -10_000..=10_000, 0)),

            turn: Turn::new(rows.len() as i32, places),
            round: Var::new("round", 1..=spec.max_rounds, 1),
            round_seen: Var::new("round_seen", 1..=spec.last_round_seen(), 1),
            scene: Var::new("scene", 1..=spec.scenes(), 1),
            standing: Standing::new(roster),
            roll_call: RollCall::new(roster, |group| &group.muster),
            opens_round: Var::flag("opens_round", spec.opens_rounds()),
            opens_scene: Var::flag("opens_scene", spec.opens_rounds()),
            has_begun: Var::flag("has_begun", false),
            attacks_made: Var::new("attacks_made", 0..=attacks - 1, 0),
            repeated: Var::new("repeated", 0..=if attacks > 1 { MOST_ENTRIES } else { 0 }, 0),
            rows: roster.all(),
        }
    }

    pub fn stats(&self) -> [&Stat; 12] {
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

    pub fn is_out(&self, who: Who, how: Out) -> Flag {
        self.out.get(who).is(how as i32)
    }

    pub fn has_stance(&self, who: Who, stance: Stance) -> Flag {
        self.body.stance.get(who).is(stance as i32)
    }

    pub fn is_clinched(&self, who: Who) -> Flag {
        self.body.clinch.get(who).ge(0)
    }
}

impl Lineup for State {
    fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    fn hp(&self, who: Who) -> Num {
        self.hp.get(who)
    }

    fn fighting_hp(&self, who: Who) -> Num {
        self.listed_hp(who).only_if(!self.roll_call.is_awaited(who))
    }

    fn listed_hp(&self, who: Who) -> Num {
        self.hp.get(who).only_if(self.is_out(who, Out::No))
    }

    fn place(&self, who: Who) -> Num {
        self.will.hasty.get(who).select(self.places[1].get(who), self.places[0].get(who))
    }
}

impl Encounter {
    pub(super) fn scenes(&self) -> i32 {
        let foes = self.groups.iter().filter(|group| group.side == Side::Foes && group.count > 0);
        foes.map(|group| group.scene).max().unwrap_or(1)
    }

    pub(super) fn reorders(&self) -> bool {
        self.rules.initiative == Initiative::EachRound
    }

    /// The order is rolled as a round opens, and not with the rest of a scene.
    pub(super) fn rolls_late(&self) -> bool {
        self.reorders() || self.book.changes(Fact::Initiative as usize)
    }

    pub(super) fn has_round_events(&self) -> bool {
        let events = [Event::FightStart, Event::RoundStart, Event::RoundEnd];
        events.into_iter().any(|event| self.book.has_event(event))
    }

    /// The most points of HP that the user's rules could give back.
    pub fn most_healing(&self) -> f64 {
        let most = |of: fn(&Group) -> i32| self.groups.iter().map(of).fold(1, i32::max);
        let rows = self.groups.iter().map(|group| group.count).sum();
        let hp = most(|group| group.hp.ends().1 + group.merits_add(|changes| changes.hp));
        let blows = most(|group| group.muster.attacks);
        self.book.most_healing(rows, blows, self.max_rounds * self.scenes(), hp)
    }

    pub(super) fn opens_rounds(&self) -> bool {
        self.rolls_late()
            || self.has_round_events()
            || self.book.tracks.iter().any(|track| track.resets)
            || self.groups.iter().any(|own| own.count > 0 && own.muster.arrives > 1)
    }

    pub(super) fn last_round_seen(&self) -> i32 {
        let horizons = self.groups.iter().flat_map(|group| {
            let of_tactics = group.listed_tactics().iter().flat_map(|own| [&own.when, &own.among]);
            let conditions = of_tactics.chain(group.merits.iter().map(|merit| &merit.when));
            conditions.flatten().map(|condition| condition.horizon(&Fact::Round.own()))
        });
        (horizons.fold(self.book.horizon(Fact::Round as usize), f64::max) + 1.0)
            .min(self.max_rounds.into()) as i32
    }
}

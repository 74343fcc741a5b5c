//! What describes a status, and all that follows from that. The entries are in [`list`].

mod list;

pub use list::{Body, Gun, Will};

use super::Fight;
use crate::games::combat::{Held, Holdable, Lasts, Who, detail};
use crate::games::pool::house::Numbers;
use crate::games::pool::roll::DicePool;
use crate::games::pool::setup::Group;
use crate::program::{Flag, Num, Vars};
use crate::text::Text;

struct Status {
    /// The highest that it gets for a member of this group. For a flag, 1 if it can be set.
    most: fn(&Room, &Group) -> i32,
    lasts: Lasts,
    /// The value that means having none.
    none: i32,
    /// What a situation calls it; or if there are several, each of its values from 1.
    words: &'static [Text],
    changes: &'static [StatusEffect],
}

/// What a status does to its bearer. Each is asked of every combatant, with the status or not.
enum StatusEffect {
    /// From its Defense so far.
    Defense(fn(&Bearer, Num) -> Num),
    NoDefense(fn(&Bearer) -> Flag),
    /// From the metres that it could walk or run so far.
    Pace(fn(&Bearer, Num) -> Num),
    /// For each roll that light and weather affect.
    Dice(fn(&Bearer, &mut DicePool)),
}

struct Bearer<'a> {
    numbers: &'a Numbers,
    held: Held<'a>,
    who: Who,
}

impl Bearer<'_> {
    fn has(&self) -> Flag {
        self.held.has(self.who)
    }

    fn is_at(&self, level: i32) -> Flag {
        self.held.is_at(self.who, level)
    }
}

/// What the range of a status can depend on.
pub struct Room<'a> {
    pub numbers: &'a Numbers,
    pub last_row: i32,
    pub most_points: i32,
    /// Anyone can have a stance without a tactic for it, such as by running.
    pub has_stances: bool,
}

/// Declares groups of statuses, as structs with a field of vars for each. An entry gives the keys
/// in which it differs from `PLAIN`.
macro_rules! statuses {
    ($($(#[$doc:meta])* pub struct $group:ident {$(
        $(#[$field_doc:meta])* $name:ident: $value:ty { $($key:ident: $given:expr,)* }
    )+})+) => {$(
        $(#[$doc])*
        pub struct $group {
            $($(#[$field_doc])* pub $name: $crate::program::Vars<$value>,)+
        }

        const _: () = {
            use $crate::games::combat::{Held, Holdable};

            const PLAIN: Status =
                Status { most: |_, _| 1, lasts: Lasts::Scene, none: 0, words: &[], changes: &[] };
            #[allow(clippy::needless_update, reason = "an entry may give every key")]
            static ENTRIES: &[Status] = &[$(Status { $($key: $given,)* ..PLAIN },)+];

            impl $group {
                pub fn new(room: &super::Room, rows: &[&super::Group]) -> Self {
                    let [$($name),+] = ENTRIES else { unreachable!("each field has an entry") };
                    Self { $($name: $name.declare(stringify!($name), room, rows),)+ }
                }

                pub(super) fn all(&self) -> impl Iterator<Item = (&'static Status, Held<'_>)> {
                    let [$($name),+] = ENTRIES else { unreachable!("each field has an entry") };
                    [$(($name, Holdable::held(&self.$name, $name.none)),)+].into_iter()
                }
            }
        };
    )+};
}
use statuses;

impl Status {
    fn declare<T: Holdable>(&self, name: &'static str, room: &Room, rows: &[&Group]) -> Vars<T> {
        rows.iter().map(|group| T::declare(name, self.none, (self.most)(room, group))).collect()
    }
}

impl Fight<'_> {
    fn statuses(&self) -> Vec<(&'static Status, Held<'_>)> {
        self.gun.all().chain(self.body.all()).chain(self.will.all()).collect()
    }

    fn each_change(&self, who: Who, apply: &mut dyn FnMut(&StatusEffect, &Bearer)) {
        for (status, held) in self.statuses() {
            let bearer = Bearer { numbers: self.numbers, held, who };
            status.changes.iter().for_each(|change| apply(change, &bearer));
        }
    }

    pub(super) fn defense_with_statuses(&self, who: Who, mut defense: Num) -> Num {
        let mut is_open = Flag::FALSE;
        self.each_change(who, &mut |change, bearer| match change {
            StatusEffect::Defense(change) => defense = change(bearer, defense),
            StatusEffect::NoDefense(holds) => is_open |= holds(bearer),
            _ => {}
        });
        defense.only_if(!is_open)
    }

    pub(super) fn pace_with_statuses(&self, who: Who, mut metres: Num) -> Num {
        self.each_change(who, &mut |change, bearer| {
            if let StatusEffect::Pace(change) = change {
                metres = change(bearer, metres);
            }
        });
        metres
    }

    pub(super) fn add_statuses(&self, dice: &mut DicePool, roller: Who) {
        self.each_change(roller, &mut |change, bearer| {
            if let StatusEffect::Dice(change) = change {
                change(bearer, dice);
            }
        });
    }

    /// Ends what lasts until its next turn.
    pub(super) fn drop_stance(&self, actor: Who) {
        for (status, held) in self.statuses() {
            if status.lasts == Lasts::UntilItsTurn {
                held.end(actor);
            }
        }
    }

    pub(super) fn count_down_statuses(&self) {
        let mut timed = self.statuses();
        timed.retain(|(status, _)| status.lasts == Lasts::Rounds);
        for row in self.roster.all() {
            timed.iter().for_each(|(_, held)| held.count_down(row));
        }
    }

    /// Ends all that lasts no longer than a scene.
    pub(super) fn shake_off(&self, row: usize) {
        self.statuses().iter().for_each(|(_, held)| held.end_row(row));
        self.counters.forget(row);
    }

    /// Such as `, all-out, dazed`.
    pub(super) fn status_words(&self, who: Who) -> Vec<Text> {
        let mut words = Vec::new();
        for (status, held) in self.statuses() {
            for (level, label) in (1..).zip(status.words) {
                let holds =
                    if status.words.len() > 1 { held.is_at(who, level) } else { held.has(who) };
                words.push(detail(holds, label));
            }
        }
        words
    }
}

//! Which rulings and assumed numbers an experiment can touch, so that reports list no others.

use crate::games::combat::Move;
use crate::games::pool::setup::{Action, Fear, Group};

#[derive(Default)]
pub struct Usage {
    pub fight: bool,
    pub willpower: bool,
    actions: Vec<Action>,
    guns: bool,
    armour: bool,
    distance: bool,
    rest: bool,
    /// Something calls for a test of Intelligence.
    pub stress: bool,
}

impl Usage {
    pub fn of_rolls(willpower: bool) -> Self {
        Self { willpower, ..Self::default() }
    }

    pub fn of_fight(groups: &[Group], distance: i32, rest_minutes: i64) -> Self {
        let mut usage =
            Self { fight: true, distance: distance > 0, rest: rest_minutes > 0, ..Self::default() };
        for group in groups {
            let mut changes = group.merits.iter().map(|merit| &merit.changes);

            let listed = group.tactics.list.iter().map(|tactic| tactic.action);
            usage.actions.extend(listed.chain(group.used.clone()).filter_map(Move::built_in));
            usage.guns |= group.weapons().any(|weapon| weapon.ranged);
            usage.stress |= group.fear != Fear::None;
            usage.willpower |=
                group.willpower.ends().1 > 0 || changes.clone().any(|change| change.willpower > 0);
            usage.armour |= group.armour.ends().1 > 0
                || changes.any(|change| change.armour > 0 || change.natural_armour > 0);
        }
        usage
    }

    fn takes(&self, action: Action) -> bool {
        self.actions.contains(&action) && (self.guns || !action.is_ranged())
    }

    pub fn tests_intelligence(&self) -> bool {
        self.stress || self.takes(Action::CoveringFire)
    }

    /// Whether the key of this name under `[rules]` can change the result.
    pub fn touches(&self, key: &str) -> bool {
        match key {
            "willpower_dice" | "willpower_on_chance" => self.willpower,
            _ if key.starts_with("modifiers.") => true,
            "push_distance" => self.takes(Action::Push),
            "knockout" => self.takes(Action::Knockout) || self.takes(Action::CalledShot),
            "charge_fells" => self.takes(Action::Charge),
            "armour_softens" => self.armour,
            "ammunition" | "defense_point_blank" => self.guns,
            _ if key.starts_with("medium_burst") => self.takes(Action::MediumBurst),
            _ if key.starts_with("long_burst") => self.takes(Action::LongBurst),
            _ if key.starts_with("covering_fire") => self.takes(Action::CoveringFire),
            _ if key.contains("_range_") => self.guns && self.distance,
            _ if key.ends_with("_minutes") => self.rest,
            _ => self.fight,
        }
    }
}

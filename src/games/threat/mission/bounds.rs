//! The worst case of each number in a mission, which decides how wide its lanes are.

use crate::games::threat::bound;
use crate::games::threat::events::{self, Arrival, Event};
use crate::games::threat::setup::{Action, Mission, SoldierGroup};

impl Mission {
    /// The most enemies that can ever have been met, of the kinds that `counts` accepts.
    pub(super) fn most_enemies(&self, counts: impl Fn(usize) -> bool) -> i32 {
        bound(self.most_of_enemies(|kind| counts(kind).into()))
    }

    fn most_of_enemies(&self, weight: impl Fn(usize) -> i64) -> i64 {
        let weigh = |kind: usize, count: i32| weight(kind) * i64::from(count);
        let wave = |arrivals: &[Arrival]| -> i64 {
            arrivals.iter().map(|arrival| weigh(arrival.kind, arrival.count.most())).sum()
        };
        let once = |event: &Event| if event.later.is_empty() { 0 } else { wave(&event.arrive) };
        let ever =
            |event: &Event| wave(if event.later.is_empty() { &event.arrive } else { &event.later });
        let events = || self.rules.events.iter();
        let kinds = self.enemies.iter().enumerate();
        kinds.map(|(kind, enemy)| weigh(kind, enemy.count.most())).sum::<i64>()
            + self.waves.iter().map(|later| wave(&later.arrive)).sum::<i64>()
            + events().map(|event| once(event)).sum::<i64>()
            + events().map(|event| ever(event)).max().unwrap_or(0) * i64::from(self.turns)
    }

    pub(super) fn most_pressure(&self) -> i64 {
        self.most_of_enemies(|kind| self.enemies[kind].pressure.into())
    }

    pub(super) fn most_threat(&self, group: &SoldierGroup) -> i32 {
        let (numbers, actions) = (&self.rules.numbers, group.most_actions());
        // He is noticed by each fumbled action, and by trouble.
        let strain = numbers.overheat_threat * actions
            + numbers.noticed_threat * (actions + 1)
            + numbers.open_threat
            + numbers.wound_threat.max(numbers.heavy_wound_threat)
            + numbers.burning_threat;
        let strains = strain * self.turns + numbers.detonation_threat * self.total(|_| 1);
        let risk = group.tactics.iter().map(|tactic| tactic.risk).fold(0, i32::max);
        let each_turn = i64::from(risk * actions)
            + (self.most_pressure() / i64::from(numbers.pressure_divisor) + 1)
            + events::most(&self.rules.events, |event| event.threat);
        bound(i64::from(group.threat + strains) + i64::from(self.turns) * each_turn)
    }

    /// The most rounds that one who uses `actions` can fire in the whole mission.
    pub(super) fn most_fired(&self, actions: impl Iterator<Item = Action>) -> i32 {
        let dearest = actions.map(|action| self.rules.of(action).rounds).fold(0, i32::max);
        let factor = events::most(&self.rules.events, |event| event.shooting_cost);
        bound(i64::from(self.turns) * i64::from(dearest) * factor)
    }

    pub(super) fn most_support(&self) -> i32 {
        let each_turn = events::most(&self.rules.events, |event| event.support);
        bound(i64::from(self.support) + i64::from(self.turns) * each_turn)
    }

    /// What restocking fills one of `group` up to.
    pub(super) fn full_load(&self, group: &SoldierGroup) -> i32 {
        group.ammo.max(self.rules.numbers.full_load)
    }

    /// The sum over every soldier.
    pub(super) fn total(&self, each: impl Fn(&SoldierGroup) -> i32) -> i32 {
        self.squad.iter().map(|group| group.count * each(group)).sum()
    }
}

impl SoldierGroup {
    /// A confident start of the engine leaves the driver his action.
    pub(super) fn most_actions(&self) -> i32 {
        1 + i32::from(self.uses(Action::Drive))
    }
}

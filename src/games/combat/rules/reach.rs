//! How far the user's rules reach, which says what a fight needn't keep in order or roll again.

use super::book::{Ability, Aim, Rulebook, Trigger};
use super::names::{Sort, What};
use super::routine::Routine;
use super::steps::Step;

impl Rulebook {
    /// It stays the same all through a fight.
    pub fn is_fixed(&self, what: What) -> bool {
        self.symbols.is_stat(what) && self.changes_to(what).next().is_none()
    }

    /// What befalls others may change it for one combatant.
    pub fn follows_others(&self, what: What) -> bool {
        let is_shared = self.sort(what) == Sort::Fact && !matches!(what, What::Round | What::Scene);
        is_shared || self.changes_to(what).next().is_some()
    }

    /// Whether `fight-start` or `round-start` can change any of these.
    pub fn opening_changes(&self, names: &[What]) -> bool {
        let steps = |event| self.firing_on(event).flat_map(|(_, routine)| &routine.steps);
        let mut played: Vec<&Step> =
            steps(Trigger::FightStart).chain(steps(Trigger::RoundStart)).collect();
        let fells = played.iter().any(|step| step.fells(&self.symbols));
        played.extend(steps(Trigger::Down).filter(|_| fells));
        let is_written = |what| match (what, self.sort(what)) {
            (What::Round | What::Scene, _) => false,
            (_, Sort::Fact) => fells,
            _ => played.iter().any(|step| {
                step.written().is_some_and(|(name, _)| name.what == what)
                    || what == What::Hp && step.harms(&self.symbols)
            }),
        };
        names.iter().any(|&what| {
            let changes = self.changes_to(what);
            let routines =
                changes.flat_map(|(ability, amount)| ability.routine.iter().chain([amount]));
            let behind =
                routines.flat_map(|routine| &routine.readings).map(|reading| reading.name.what);
            behind.chain([what]).any(is_written)
        })
    }

    /// Whether the turn order can matter to what comes of an event for everyone.
    pub fn minds_order(&self, event: Trigger) -> bool {
        self.firing_on(event).any(|(ability, routine)| {
            ability.aim.is_some_and(|aim| aim != Aim::Oneself) || self.minds_others(routine)
        })
    }

    /// Whether what steps with an area for their aim do to one target can depend on an earlier one.
    pub(super) fn minds_targets_order(&self, routine: &Routine, aim: Aim) -> bool {
        let changes_itself =
            routine.steps.iter().filter_map(Step::written).any(|(name, _)| !name.of_target);
        let sees_itself =
            routine.readings.iter().any(|reading| !reading.name.of_target && !reading.is_fixed);
        // Among its allies, it is one of its own targets.
        let fells = routine.fells(&self.symbols);
        changes_itself || (sees_itself || fells) && !aim.is_hostile() || self.minds_others(routine)
    }

    /// Whether anything answers an attack, or follows from one.
    pub(super) fn answers_attacks(&self) -> bool {
        use Trigger::*;
        [Hit, Miss, Kill, Attacked, Damaged].into_iter().any(|event| self.has_event(event))
    }

    fn minds_others(&self, routine: &Routine) -> bool {
        let spreads = self.symbols.any_step_fells || self.has_event(Trigger::Down);
        routine.readings.iter().any(|reading| self.follows_others(reading.name.what))
            || spreads && routine.fells(&self.symbols)
    }

    pub(super) fn firing_on(&self, event: Trigger) -> impl Iterator<Item = (&Ability, &Routine)> {
        let abilities = self.abilities.iter().filter(move |ability| ability.on == Some(event));
        abilities.filter_map(|ability| Some((ability, ability.routine.as_ref()?)))
    }
}

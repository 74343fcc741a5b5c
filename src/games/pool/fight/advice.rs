//! How a fight that is too large could be made smaller, by steps that it has not yet taken.

use crate::engine::fewer_actors;
use crate::games::combat::smart::INSTEAD_OF_BEST;
use crate::games::pool::setup::{Action, Encounter, Group, Spend};
use crate::program::Oversize;
use crate::spec::lists::names;
use crate::text::{Text, text};

impl Encounter {
    pub(super) fn advice(&self, too_large_for: Oversize) -> Option<Text> {
        let step_for = |applies: fn(&Group) -> bool, step: fn(Text) -> Text| {
            let groups = self.present().filter(|group| applies(group));
            let names: Vec<_> = groups.map(|group| format!("`{}`", group.name)).collect();
            (!names.is_empty()).then(|| step(Text::joined(&names, text!(" and "))))
        };
        let has_choices = |group: &Group| group.plays_best() && group.tactics.list.len() > 1;
        let is_free_to_spend = |group: &Group| group.plays_best() && group.may_spend_on(Spend::Any);
        let is_drawn = |group: &Group| {
            group.weapon.len() > 1 || group.stats().iter().any(|stat| stat.ends().0 < stat.ends().1)
        };
        let is_crowd = self.present().map(Group::count).sum::<usize>() > 2;
        let steps = [
            step_for(has_choices, |names| text!("list fewer `choices` for {names}", names)),
            step_for(is_free_to_spend, |names| text!("set `spend` for {names}", names)),
            step_for(is_drawn, |names| {
                text!("fix the stats or weapons that are drawn for {names}", names)
            }),
            is_crowd.then_some(text!("use fewer combatants")),
            (self.max_rounds > 1).then_some(text!("lower `max_rounds`")),
        ];
        let steps: Vec<_> = steps.into_iter().flatten().collect();
        let steps = (!steps.is_empty()).then(|| Text::joined(steps, text!(", or ")));
        match too_large_for {
            Oversize::Step => {
                let mut reaching = vec![Action::Dodge, Action::CoveringFire];
                reaching.retain(|&action| self.present().any(|group| group.may(action)));
                Some(fewer_actors(&names(&reaching)))
            }
            Oversize::Exact => steps.map(|steps| text!("to make it smaller, {steps}", steps)),
            Oversize::BestPlay => Some(steps.map_or(INSTEAD_OF_BEST, |steps| {
                text!("{steps}; or {instead}", steps, instead = INSTEAD_OF_BEST)
            })),
        }
    }
}

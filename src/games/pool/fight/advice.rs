//! How a fight that is too large could be made smaller, by steps that it has not yet taken.

use crate::engine::fewer_actors;
use crate::games::combat::smart::INSTEAD_OF_BEST;
use crate::games::pool::setup::{Action, Encounter, Group, Spend, Tactics};
use crate::program::Oversize;
use crate::spec::shelf::names;
use crate::text::{Text, text};

impl Encounter {
    pub(super) fn advice(&self, too_large_for: Oversize) -> Option<Text> {
        let groups = || self.groups.iter().filter(|group| group.count > 0);
        let step_for = |applies: fn(&Group) -> bool, step: Text| {
            let names = groups().filter(|own| applies(own)).map(|own| format!("`{}`", own.name));
            let names: Vec<_> = names.collect();
            (!names.is_empty()).then(|| {
                text!("{step} for {names}", step, names = Text::joined(&names, text!(" and ")))
            })
        };
        let is_crowd = groups().map(|group| group.count).sum::<usize>() > 2;
        let steps = [
            step_for(has_choices, text!("list fewer `choices`")),
            step_for(|own| own.plays_best() && own.may_spend_on(Spend::Any), text!("set `spend`")),
            step_for(is_drawn, text!("fix the stats or weapons that are drawn")),
            is_crowd.then_some(text!("use fewer combatants")),
            (self.max_rounds > 1).then_some(text!("lower `max_rounds`")),
        ];
        let steps: Vec<_> = steps.into_iter().flatten().collect();
        let steps = (!steps.is_empty()).then(|| Text::joined(steps, text!(", or ")));
        match too_large_for {
            Oversize::Step => {
                let mut reaching = vec![Action::Dodge, Action::CoveringFire];
                reaching.retain(|&action| groups().any(|group| group.may(action)));
                Some(fewer_actors(&names(&reaching)))
            }
            Oversize::Exact => steps.map(|steps| text!("to make it smaller, {steps}", steps)),
            Oversize::BestPlay => Some(
                steps.map_or(Text::default(), |steps| steps + text!("; or ")) + INSTEAD_OF_BEST,
            ),
        }
    }
}

fn has_choices(group: &Group) -> bool {
    matches!(&group.tactics, Tactics::Best(choices) if choices.as_ref().is_none_or(|own| own.len() > 1))
}

fn is_drawn(group: &Group) -> bool {
    let Group { hp, defense, violence, elegance, intelligence, willpower, .. } = group;
    let Group { initiative, speed, modifier, armour, shield, humanity, .. } = group;
    let own = [hp, defense, violence, elegance, intelligence, willpower];
    let mut stats = own.into_iter().chain([initiative, speed, modifier, armour, shield, humanity]);
    group.weapon.len() > 1 || stats.any(|stat| stat.ends().0 < stat.ends().1)
}

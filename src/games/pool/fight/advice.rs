//! How a fight that is too large could be made smaller, by steps that it has not yet taken.

use crate::engine::fewer_actors;
use crate::games::pool::setup::{Action, Encounter, Group, Spend, Tactics};
use crate::program::Oversize;
use crate::spec::shelf::names;

impl Encounter {
    pub(super) fn advice(&self, too_large_for: Oversize) -> Option<String> {
        let groups = || self.groups.iter().filter(|group| group.count > 0);
        let step_for = |applies: fn(&Group) -> bool, step: &str| {
            let names = groups().filter(|own| applies(own)).map(|own| format!("`{}`", own.name));
            let names: Vec<_> = names.collect();
            (!names.is_empty()).then(|| format!("{step} for {}", names.join(" and ")))
        };
        let is_crowd = groups().map(|group| group.count).sum::<usize>() > 2;
        let steps = [
            step_for(has_choices, "list fewer `choices`"),
            step_for(|own| own.plays_best() && own.may_spend_on(Spend::Any), "set `spend`"),
            step_for(is_drawn, "fix the stats or weapons that are drawn"),
            is_crowd.then(|| "use fewer combatants".to_owned()),
            (self.max_rounds > 1).then(|| "lower `max_rounds`".to_owned()),
        ];
        let steps = steps.into_iter().flatten().collect::<Vec<_>>().join(", or ");
        let steps = (!steps.is_empty()).then_some(steps);
        match too_large_for {
            Oversize::Step => {
                let mut reaching = vec![Action::Dodge, Action::CoveringFire];
                reaching.retain(|&action| groups().any(|group| group.may(action)));
                Some(fewer_actors(&names(&reaching)))
            }
            Oversize::Exact => steps.map(|steps| format!("to make it smaller, {steps}")),
            Oversize::BestPlay => Some(format!(
                "{}write `tactics = \"smart\"` in place of \"best\", which searches for a good list of tactics in a fight of any size",
                steps.map_or(String::new(), |steps| steps + "; or ")
            )),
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

//! How a fight that is too large could be made smaller, by steps that it has not yet taken.

use crate::engine::fewer_actors;
use crate::games::combat::smart::INSTEAD_OF_BEST;
use crate::games::pool::setup::{Action, Encounter, Group, Spend, Tactics};
use crate::program::Oversize;
use crate::spec::shelf::names;
use crate::text::{Label, Wording, both};

impl Encounter {
    pub(super) fn advice(&self, too_large_for: Oversize) -> Option<Wording> {
        let groups = || self.groups.iter().filter(|group| group.count > 0);
        let step_for = |applies: fn(&Group) -> bool, step: Wording| {
            let names = groups().filter(|own| applies(own)).map(|own| format!("`{}`", own.name));
            let names: Vec<_> = names.collect();
            (!names.is_empty()).then(|| both!("{step} for {}", "{step} для {}", Wording::joined(&names, Label::new(" and ", " и ")); step))
        };
        let is_crowd = groups().map(|group| group.count).sum::<usize>() > 2;
        let steps = [
            step_for(has_choices, both!("list fewer `choices`", "сократите `choices`")),
            step_for(
                |own| own.plays_best() && own.may_spend_on(Spend::Any),
                both!("set `spend`", "задайте `spend`"),
            ),
            step_for(
                is_drawn,
                both!(
                    "fix the stats or weapons that are drawn",
                    "закрепите случайные характеристики или оружие"
                ),
            ),
            is_crowd.then(|| both!("use fewer combatants", "возьмите меньше участников")),
            (self.max_rounds > 1).then(|| both!("lower `max_rounds`", "уменьшите `max_rounds`")),
        ];
        let steps: Vec<_> = steps.into_iter().flatten().collect();
        let steps =
            (!steps.is_empty()).then(|| Wording::joined(steps, Label::new(", or ", " или ")));
        match too_large_for {
            Oversize::Step => {
                let mut reaching = vec![Action::Dodge, Action::CoveringFire];
                reaching.retain(|&action| groups().any(|group| group.may(action)));
                Some(fewer_actors(&names(&reaching)))
            }
Oversize::Exact => steps.map(|steps| both!("to make it smaller, {steps}", "чтобы уменьшить задачу, {steps}"; steps)),
Oversize::BestPlay => Some(steps.map_or(Wording::default(), |steps| steps + Label::new("; or ", "; либо ")) + INSTEAD_OF_BEST),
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

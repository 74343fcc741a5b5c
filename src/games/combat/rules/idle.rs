//! Warns of rules that someone has, but that can never have an effect.

use super::book::{RuleEvent, Share};
use super::check::Holder;
use super::draft::{Draft, Written};
use super::steps::{Step, StepKind};
use crate::games::combat::Move;
use crate::spec::Reader;
use crate::text::{Mistake, Text, mistake, near_miss, text};

const SAY_WHO_DIES: Text =
    text!("say when the fallen die, as in `dead = \"wounds >= 3\"` under [game]");

impl Draft<'_> {
    pub(super) fn warn_of_idle_steps(&self, top: &Reader, holders: &[Holder], shares: &[Share]) {
        let (held, mut summoners) = (self.held(shares), Vec::new());
        for (_, written, groups) in &held {
            let owners: Vec<&Holder> = groups.iter().map(|&group| &holders[group]).collect();
            for step in written.steps.all() {
                if let StepKind::Summon(preset) = step.kind {
                    summoners.extend(owners.iter().map(|owner| (owner.side, preset)));
                }
                let idle = self.idle(step, written, &owners, holders);
                idle.into_iter().for_each(|mistake| written.source.warn(&step.at, mistake));
            }
            warn_of_steps_after_fleeing(&written.steps.block, written);
        }
        for holder in holders.iter().filter(|holder| holder.members > 0) {
            let Some(preset) = holder.minions_of else { continue };
            if ![None, Some(preset)].iter().any(|&named| summoners.contains(&(holder.side, named)))
            {
                let name = &self.symbols.presets[preset];
                top.table("presets", "").key(name.clone(), "").warn(mistake!(
                    Idle,
                    "minions of `{name}` wait in reserve, and nobody on their side can summon them",
                    "give the summoner an action or an ability with the step `summon {name}`",
                    name
                ));
            }
        }
        if !self.symbols.spares_the_fallen {
            self.warn_of_care_for_the_dead(top, shares);
        }
    }

    fn idle(
        &self,
        step: &Step,
        written: &Written,
        owners: &[&Holder],
        all: &[Holder],
    ) -> Option<Mistake> {
        let symbols = &self.symbols;
        let is_heard =
            |event| self.abilities.iter().any(|it| it.ability.on == Some(RuleEvent::Raised(event)));
        let has_reserve = |preset| {
            let mut reserves =
                all.iter().filter(|it| it.members > 0 && it.minions_of == Some(preset));
            reserves.any(|reserve| owners.iter().any(|owner| owner.side == reserve.side))
        };
        Some(match step.kind {
            StepKind::Raise { event, .. } if !is_heard(event) => {
                let name = &symbols.events[event].name;
                let heard = self.abilities.iter().filter_map(|draft| draft.ability.on);
                let heard: Vec<&str> = heard.map(|event| symbols.event_name(event)).collect();
                let remedy = match near_miss(name, &heard) {
                    Some(near) => text!("did you mean `{near}`?", near),
                    None => text!("give an ability `on = \"{name}\"`, or remove this step", name),
                };
                mistake!(Idle, "no ability hears `{name}`", name).help(remedy)
            }
            StepKind::Summon(Some(preset)) if !has_reserve(preset) => mistake!(
                Idle,
                "nobody who has this rule has a `{name}` in reserve on its side",
                "give the summoner `minions = {{ {name} = 2 }}`",
                name = symbols.presets[preset]
            ),
            StepKind::Summon(None) if !owners.iter().any(|owner| owner.has_minions) => mistake!(
                Idle,
                "nobody who has this rule has any minions",
                "give the summoner `minions = {{ {name} = 2 }}`",
                name = "PRESET"
            ),
            StepKind::Use { action: Move::Custom(at), .. }
                if std::ptr::eq(&self.actions[at].1, written) =>
            {
                mistake!(
                    Idle,
                    "an action is never used inside its own steps",
                    "use it from an ability, such as one on `hit` or `kill`"
                )
            }
            StepKind::For(ref each) if each.circle.is_down() && !symbols.spares_the_fallen => {
                mistake!(Idle, "in this game the fallen die at once, so this finds nobody")
                    .help(SAY_WHO_DIES)
            }
            _ => return None,
        })
    }

    fn warn_of_care_for_the_dead(&self, top: &Reader, shares: &[Share]) {
        let warn = |table, name: &String, key| {
            let idle = mistake!(Idle, "in this game the fallen die at once, so this finds nobody");
            top.table(table, "").table(name.clone(), "").key(key, "").warn(idle.help(SAY_WHO_DIES));
        };
        for (at, (action, _)) in self.actions.iter().enumerate() {
            if action.aim.circle().is_down()
                && shares.iter().any(|share| share.actions.contains(&at))
            {
                warn("actions", &action.name, "aims");
            }
        }
        for ability in self.held(shares).into_iter().filter_map(|(ability, ..)| ability) {
            if ability.even_down && ability.on.is_some_and(|event| !event.has_target()) {
                warn("abilities", &ability.name, "even_down");
            } else if ability.aim.is_some_and(|aim| aim.circle().is_down()) {
                warn("abilities", &ability.name, "aims");
            }
        }
    }
}

fn warn_of_steps_after_fleeing(block: &[Step], written: &Written) {
    if let Some(pair) = block.windows(2).find(|pair| matches!(pair[0].kind, StepKind::Flee)) {
        let idle =
            mistake!(Idle, "this follows `flee`, which ends the steps", "put it before that");
        written.source.warn(&pair[1].at, idle);
    }
    block
        .iter()
        .flat_map(Step::blocks)
        .for_each(|inner| warn_of_steps_after_fleeing(inner, written));
}

//! Checks the user's own rules against a fight's groups.

use super::limits;
use crate::games::combat::rules::{Draft, Holder};
use crate::games::pool::house::HouseRules;
use crate::games::pool::setup::{Action, Changes, Circumstance, Encounter, Fact, Group, Tactics};
use crate::program::Span;
use crate::spec::repertoire::SMART;
use crate::spec::{Drawn, Reader};
use crate::text::{Code, Named, Text, mistake, text};

/// In points, so that a group's damage can be counted in halves.
const MOST_HEALING: f64 = 4e8;

/// All of an [`Encounter`] but the user's rules.
pub struct Outline {
    pub rules: HouseRules,
    pub groups: Vec<Group>,
    pub max_rounds: i32,
    pub distance: i32,
    pub conditions: Vec<Circumstance>,
    pub rest_minutes: i64,
}

impl Outline {
    pub fn finish(self, top: &Reader, draft: Draft) -> Option<Encounter> {
        self.check_actions(top, &draft);
        let held: Vec<usize> = self.groups.iter().flat_map(all_abilities).collect();
        let changes = [Fact::Defense, Fact::Shield].map(|own| draft.changes(own as usize, &held));
        let book = {
            let holders = self.groups.iter().map(|group| self.holder(group, changes));
            draft.finish(top, &holders.collect::<Vec<_>>())?.into()
        };
        let Self { rules, groups, max_rounds, distance, conditions, rest_minutes } = self;
        let fight =
            Encounter { rules, groups, max_rounds, distance, conditions, rest_minutes, book };
        check_size(top, &fight);
        Some(fight)
    }

    fn check_actions(&self, top: &Reader, draft: &Draft) {
        let field = |name: &str| top.table("actions", "").key(name.to_owned(), "");
        let has_free_hand = self.groups.iter().any(|own| own.tactics == Tactics::Best(None));
        for (index, action) in draft.actions().enumerate() {
            let name = &action.name;
            let built_in = Action::ALL.iter().map(|own| own.name()).chain([SMART]);
            if top.spelling().find(name, built_in).is_some() {
                let mistake = mistake!(Repeated, "`{name}` is a built-in action", name);
                field(name).report_key(mistake.help(text!("call yours something else")));
            } else if has_free_hand
                && action.is_common
                && !self.groups.iter().any(|own| own.may_take(index))
            {
                let cause = text!("best play doesn't consider `{name}`", name);
                let remedy = text!("it takes your own actions only if `choices` lists them");
                field(name).warn(Code::Idle.because(cause).help(remedy));
            }
        }
    }

    fn holder<'a>(&'a self, group: &'a Group, changes: [bool; 2]) -> Holder<'a> {
        Holder {
            side: group.side,
            members: group.count,
            abilities: all_abilities(group),
            actions: group.own_actions(),
            max_hp: range(group, &group.hp, |own| own.hp, 1),
            span: Box::new(move |term| self.span(group, Fact::ALL[term], changes)),
        }
    }

    /// `changes` says whether any ability changes Defense, and the shield.
    fn span(&self, group: &Group, fact: Fact, changes: [bool; 2]) -> Span {
        let numbers = &self.rules.numbers;
        let up_to = |most| Span { least: 0, most };
        let stat = |drawn, gain| range(group, drawn, gain, 0);
        let shield = stat(&group.shield, |own| own.shield);
        match fact {
            Fact::Defense => {
                // The target of an `attack`, which is one round long, can dodge without a tactic.
                let dodges = group.may(Action::Dodge) || self.max_rounds == 1;
                let factor = if dodges { numbers.dodge_factor } else { 1 };
                // The rulebook allows for a change to Defense, but not for a dodge multiplying it.
                let changes =
                    (i32::from(changes[0] && dodges) + i32::from(changes[1])) * limits::DICE;
                let own = stat(&group.defense, |own| own.defense).most + shield.most + changes;
                up_to(own * factor + numbers.evasive_defense + numbers.willpower_defense)
            }
            Fact::Violence => stat(&group.violence, |own| own.violence),
            Fact::Elegance => stat(&group.elegance, |own| own.elegance),
            Fact::Intelligence => stat(&group.intelligence, |own| own.intelligence),
            Fact::Initiative => range(group, &group.initiative, |own| own.initiative, i32::MIN),
            Fact::Speed => stat(&group.speed, |own| own.speed),
            Fact::Modifier => range(group, &group.modifier, |_| 0, i32::MIN),
            Fact::Armour => {
                let natural = group.merits_floor(|own| own.natural_armour);
                range(group, &group.armour, |own| own.armour, natural)
            }
            Fact::Shield => shield,
            Fact::Willpower => up_to(stat(&group.willpower, |own| own.willpower).most),
            Fact::Humanity => up_to(group.humanity.ends().1),
            Fact::Ammo => up_to(group.most_ammo()),
            Fact::Aim => up_to(numbers.aim_turns),
            Fact::Round => Span { least: 1, most: self.max_rounds },
            Fact::Scene => up_to(self.groups.iter().map(|own| own.scene).fold(1, i32::max)),
            Fact::Foes | Fact::Allies => {
                up_to(self.groups.iter().map(|own| own.count as i32).sum())
            }
            Fact::Distance => {
                up_to(self.distance + Group::drift(&self.groups, numbers, self.max_rounds))
            }
            Fact::Armed
            | Fact::Ranged
            | Fact::InCover
            | Fact::Clinched
            | Fact::Prone
            | Fact::Dazed
            | Fact::ActsFirst
            | Fact::CanCounter => up_to(1),
            Fact::Dice | Fact::Superficial => up_to(0),
        }
    }
}

fn all_abilities(group: &Group) -> Vec<usize> {
    let lent = group.arms().flat_map(|own| &own.abilities);
    group.abilities.iter().chain(lent).copied().collect()
}

fn range(group: &Group, drawn: &Drawn, gain: fn(&Changes) -> i32, floor: i32) -> Span {
    let (least, most) = group.with_merits(drawn, gain, floor).range().into_inner();
    Span { least, most }
}

fn check_size(top: &Reader, fight: &Encounter) {
    let refuse = |cause: Text, remedy: Text| {
        top.key("abilities", "").report_key(Code::Limit.because(cause).help(remedy));
    };
    for &fact in
        Fact::ALL.iter().filter(|&&own| fight.book.most_change(own as usize) > limits::DICE)
    {
        let cause = text!(
            "abilities could change `{fact}` by more than {most}",
            fact = fact.name(),
            most = limits::DICE
        );
        refuse(cause, text!("make their changes smaller, or limit them with `min` and `max`"));
    }
    if fight.most_healing() > MOST_HEALING {
        refuse(
            text!("so much HP could be regained that the damage can't be counted"),
            text!("lower `max_rounds`, or heal less"),
        );
    }
}

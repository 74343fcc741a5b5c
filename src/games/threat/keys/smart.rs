//! What the search for smart tactics may put in the list of a group of soldiers.

use crate::games::threat::setup::{
    Action, Fact, Goal, Mission, Shelter, SoldierGroup, SoldierTactic,
};
use crate::spec::Reader;
use crate::spec::repertoire::{Clause, ClauseScale, Deed, Habit, Repertoire, Seeks, TestedNumber};
use crate::spec::tree::{SpecNode, SpecValue};
use crate::text::{Named, Text, text};

/// Conditions on threat go up to this.
const HIGH_THREAT: i32 = 12;

/// Where the squad is, as far as that decides which actions are any use.
#[derive(Clone, Copy)]
pub struct Ground {
    pub goal: Goal,
    pub shelter: Shelter,
    pub has_vehicle: bool,
}

/// What a group chooses among when the spec gives no `choices`. The plain shot is first.
pub fn usual_choices(group: &SoldierGroup, ground: Ground) -> Vec<Action> {
    use Action::*;
    let travels = ground.goal == Goal::Reach;
    let could_use = |action: &Action| match action {
        Apc762 | Apc145 => ground.has_vehicle,
        Drive => ground.has_vehicle && travels,
        Grenade => group.grenades > 0,
        Rally => group.commander,
        CallSupport => group.radio,
        Breakthrough | Move | Carry => travels,
        Enter => travels || ground.has_vehicle || ground.shelter == Shelter::Open,
        Leave => travels && ground.has_vehicle,
        GoProne => travels || ground.shelter == Shelter::Open,
        SelfDestruct => false,
        _ => true,
    };
    Action::ALL.iter().copied().filter(could_use).collect()
}

/// Until it is searched, a smart group's list holds all that it may choose.
pub fn stand_in(choices: Vec<Action>) -> Vec<SoldierTactic> {
    choices
        .into_iter()
        .map(|action| SoldierTactic { path: None, action, risk: 0, when: None })
        .collect()
}

pub fn repertoire(mission: &Mission, group: &SoldierGroup, table: &Reader) -> Repertoire {
    let is_limited = table.key("choices", "").is_present();
    let side = (Seeks::More, text!("Squad"));
    let mut repertoire =
        Repertoire::new(table, ["squad", &group.name], side, "tactics", is_limited);
    repertoire.fallback = Text::name(Action::Wait.name());
    repertoire.steps = mission.turns as usize;
    let conditions = repertoire.add_conditions(conditions(mission, group));
    let most = mission.rules.checks.numbers.max_risk;
    let manners = repertoire.add_manners(vec![risks(most, true)]);
    if ["risk", "caution"].iter().all(|key| !table.key(*key, "").is_written()) {
        repertoire.habits.push(Habit { scale: risks(most, false), usual: None });
    }
    if !table.key("target", "").is_written() {
        let kinds =
            mission.enemies.iter().filter(|enemy| enemy.count.most() > 0).map(|enemy| &*enemy.name);
        let kinds = kinds.clone().filter(move |_| kinds.clone().count() > 2);
        let clause = |name: &str| {
            Clause::word("target", name, text!("target: {name}", name = Text::name(name)))
        };
        let usual = table.key("target", "").peek().unwrap_or("weakest");
        let others =
            ["weakest", "strongest"].into_iter().chain(kinds).filter(|&rule| rule != usual);
        let scale = ClauseScale::of(others.map(clause).collect());
        repertoire.habits.push(Habit { scale, usual: Some(clause(usual).words) });
    }
    let mut actions: Vec<Action> = group.tactics.iter().map(|tactic| tactic.action).collect();
    if let Some(at) = actions.iter().position(|&action| action == Action::Single) {
        actions[..=at].rotate_right(1);
    }
    repertoire.deeds.extend(actions.iter().map(|action| Deed {
        conditions: conditions.clone(),
        manners: action.against().map_or(Vec::new(), |_| manners.clone()),
        ..Deed::bare("do", action.name())
    }));
    for sequence in [[Action::Drive, Action::Enter], [Action::Breakthrough, Action::Leave]] {
        let places =
            sequence.iter().map(|wanted| actions.iter().position(|action| action == wanted));
        repertoire.sequences.extend(places.collect::<Option<Vec<_>>>());
    }
    repertoire
}

/// From the most caution to the most risk. An entry can also set aside its group's.
fn risks(most: i32, has_even: bool) -> ClauseScale {
    let step = (most as usize).div_ceil(10).max(1);
    let sizes: Vec<i32> = (1..=most).rev().step_by(step).collect();
    let cautions = sizes.iter().map(|size| -size).chain(has_even.then_some(0));
    let values: Vec<i32> = cautions.chain(sizes.iter().rev().copied()).collect();
    let clause = |&risk: &i32| {
        let (key, words) = match risk {
            0 => ("risk", text!("neither risk nor caution")),
            1.. => ("risk", text!("risk {risk}", risk)),
            _ => ("caution", text!("caution {caution}", caution = -risk)),
        };
        Clause {
            key: key.into(),
            value: SpecNode::computed(SpecValue::Whole(risk.abs().into())),
            words,
        }
    };
    let probes = (0..values.len()).step_by(if has_even { 3 } else { 2 }).collect();
    let clauses = values.iter().map(clause).collect();
    ClauseScale { is_ordered: true, probes, ..ClauseScale::of(clauses) }
}

fn conditions(mission: &Mission, group: &SoldierGroup) -> Vec<ClauseScale> {
    let soldiers = mission.squad.iter().map(|group| group.count).sum();
    let enemies = mission.enemies.iter().map(|enemy| enemy.count.most()).sum::<i32>().max(soldiers);
    let die = mission.rules.checks.numbers.die;
    let of = |fact: Fact, words, least, most| {
        let name = fact.name();
        TestedNumber { key: "when", name, words, least, most }
    };
    let threat = of(Fact::Threat, text!("his threat"), 0, HIGH_THREAT);
    let top = of(Fact::TopThreat, text!("the highest threat"), 0, HIGH_THREAT);
    let danger = of(Fact::Danger, text!("the danger"), 1, die);
    let turn = of(Fact::Turn, text!("the turn"), 1, mission.turns);
    let horde = of(Fact::Enemies, text!("the number of enemies"), 0, enemies);
    let depressed = of(Fact::Depressed, text!("the number depressed"), 0, soldiers);
    let wounded = of(Fact::HeavilyWounded, text!("the number heavily wounded"), 0, soldiers);
    let standing = of(Fact::Standing, text!("the number standing"), 1, soldiers);
    let ammo = of(Fact::Ammo, text!("his ammunition"), 0, group.ammo);
    let blocks = of(Fact::BlocksLeft, text!("the number of blocks left"), 0, mission.blocks);
    let toughest =
        mission.enemies.iter().filter(|enemy| enemy.count.most() > 0).map(|enemy| enemy.hp).max();
    let hp = of(Fact::TargetHp, text!("the target's HP"), 0, toughest.unwrap_or(0));
    vec![
        threat.at_least(&[3]),
        threat.at_most(&[1]),
        danger.at_most(&[die / 3]),
        danger.at_least(&[2 * die / 3]),
        top.at_least(&[4]),
        horde.at_most(&[enemies / 4]),
        horde.at_least(&[enemies / 2]),
        turn.at_least(&[mission.turns - 1]),
        turn.at_most(&[2]).minor(),
        depressed.at_least(&[1]).minor(),
        wounded.at_least(&[1]).minor(),
        standing.at_most(&[soldiers / 2]).minor(),
        ammo.at_most(&[10]).minor(),
        blocks.at_most(&[1]).minor(),
        hp.at_least(&[hp.most / 2 + 1]).minor(),
    ]
}

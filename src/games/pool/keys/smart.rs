//! What the search for smart tactics may put in a group's list.

use super::tactics::lack_of_arms;
use crate::games::combat::BuiltIn;
use crate::games::combat::rules::Aim;
use crate::games::combat::smart::{self, RepertoireParts};
use crate::games::pool::fight::basis;
use crate::games::pool::house::Ammunition;
use crate::games::pool::setup::{Action, Cover, Encounter, Group, Side, Spend, Tactic};
use crate::program::Span;
use crate::spec::Reader;
use crate::spec::repertoire::{Clause, ClauseScale, Habit, Repertoire, TestedNumber};
use crate::spec::tree::{SpecNode, SpecValue};
use crate::text::{Named, Text, text};

/// A condition's name, and its words where it holds and where it doesn't.
type YesOrNo = (&'static str, [Text; 2]);

const ARMED: YesOrNo = ("armed", [text!("it is armed"), text!("it is unarmed")]);
const RANGED: YesOrNo = ("ranged", [text!("it holds a gun"), text!("it holds no gun")]);
const IN_COVER: YesOrNo = ("in_cover", [text!("it is in cover"), text!("it is in the open")]);
const ACTS_FIRST: YesOrNo =
    ("acts_first", [text!("it acts before the target"), text!("it acts after the target")]);
const CAN_COUNTER: YesOrNo =
    ("can_counter", [text!("it can counter the target"), text!("it has no counter at the target")]);
/// Actions that leave a mark, each with its condition and what that is before the mark.
const MARKS: [(Action, YesOrNo, bool); 3] = [
    (Action::Disarm, TARGET_ARMED, true),
    (Action::Trip, TARGET_PRONE, false),
    (Action::Daze, TARGET_DAZED, false),
];
const TARGET_ARMED: YesOrNo =
    ("target.armed", [text!("the target is armed"), text!("the target is unarmed")]);
const TARGET_PRONE: YesOrNo =
    ("target.prone", [text!("the target is prone"), text!("the target is on its feet")]);
const TARGET_DAZED: YesOrNo =
    ("target.dazed", [text!("the target is dazed"), text!("the target is not dazed")]);

const SPENT_ON: [(Spend, Text); 4] = [
    (Spend::Attack, text!("Willpower on attacks")),
    (Spend::Defense, text!("Willpower on Defense")),
    (Spend::Initiative, text!("Willpower on Initiative")),
    (Spend::Never, text!("Willpower is saved")),
];

/// A group among the others.
struct Matchup<'a> {
    group: &'a Group,
    enemies: Vec<&'a Group>,
    distance: i32,
    has_scenes: bool,
}

impl<'a> Matchup<'a> {
    fn new(groups: &'a [Group], group: &'a Group, distance: i32) -> Self {
        let is_enemy = |other: &&Group| other.side != group.side && other.count() > 0;
        let has_scenes = groups.iter().any(|other| other.muster.scene > 1);
        Self { group, enemies: groups.iter().filter(is_enemy).collect(), distance, has_scenes }
    }

    fn any_enemy(&self, test: impl Fn(&Group) -> bool) -> bool {
        self.enemies.iter().any(|enemy| test(enemy))
    }

    /// The plain attack is first, if it is among them.
    fn choices(&self) -> Vec<Tactic> {
        let mut list = smart::default_first(self.group);
        let is_useful =
            |tactic: &Tactic| tactic.action.built_in().is_none_or(|action| self.could_use(action));
        list.retain(|tactic| self.group.tactics.is_limited || is_useful(tactic));
        list
    }

    /// Leaving out what can't raise its chance spares the search, and keeps the rulings that a
    /// report lists to those that matter.
    fn could_use(&self, action: Action) -> bool {
        let (group, is_apart) = (self.group, self.distance > 0);
        let has_cover = |enemy: &Group| enemy.cover != Cover::None || enemy.barrier > 0;
        lack_of_arms(action, group).is_none()
            && match action {
                Action::Wait | Action::Charge | Action::Maim => is_apart,
                Action::Push => is_apart || self.any_enemy(has_cover),
                Action::Clinch => self.any_enemy(|enemy| is_told_to(enemy, Action::Flee)),
                Action::BreakFree => self.any_enemy(|enemy| is_told_to(enemy, Action::Clinch)),
                Action::Disarm => self.any_enemy(is_armed),
                Action::Finish => self.has_scenes && group.side == Side::Foes,
                Action::Flee => self.has_scenes && group.side == Side::Party,
                Action::TakeCover => self.any_enemy(has_gun),
                Action::Draw => group.holstered || group.sidearm.is_some(),
                _ => true,
            }
    }
}

fn is_armed(group: &Group) -> bool {
    group.weapons().any(|weapon| *weapon != group.unarmed)
}

fn is_told_to(group: &Group, action: Action) -> bool {
    !group.is_smart() && group.may(action)
}

fn has_gun(group: &Group) -> bool {
    group.weapons().any(|weapon| weapon.ranged)
}

/// Until it is searched, a smart group's list holds all that it may choose.
pub fn drop_useless(groups: &mut [Group], distance: i32) {
    for index in 0..groups.len() {
        if groups[index].is_smart() {
            groups[index].tactics.list = Matchup::new(groups, &groups[index], distance).choices();
        }
    }
}

pub fn repertoire(fight: &Encounter, group: &Group, table: &Reader) -> Repertoire {
    let mut parts = RepertoireParts::new(fight, group, table, true).with_user_stats(fight, group);
    let view = Matchup::new(&fight.groups, group, fight.game.distance);
    let choices = if group.is_smart() { group.tactics.list.clone() } else { view.choices() };
    let [on_itself, on_enemy] = conditions(fight, &view, &choices);
    parts.on_itself.extend(parts.repertoire.add_conditions(on_itself));
    parts.on_enemy.extend(parts.repertoire.add_conditions(on_enemy));
    let willpower = willpower(view.group, table, &mut parts.repertoire);

    for (words, tactic) in choices.into_iter().flat_map(|tactic| tactic.with_each_effect(fight)) {
        // An action of the user's has no roll and needs no weapon, as waiting does.
        let action = tactic.action.built_in().unwrap_or(Action::Wait);
        let has_target = action.picks_a_foe() && !action.hits_an_area();
        let mut deed = match tactic.action.custom().map(|at| &fight.book.actions[at]) {
            Some(custom) => parts.deed(&custom.name, Some(custom.aim)),
            None => parts.deed(action.name(), has_target.then_some(Aim::Foe)),
        };
        deed.manners.extend(&willpower);
        // It is wasted on one who has suffered it already.
        if let Some((_, flag, holds)) = MARKS.into_iter().find(|mark| mark.0 == action) {
            let scale = ClauseScale::of(vec![clause("among", flag.clone(), holds)]).minor();
            deed.usual_condition = parts.repertoire.add_conditions(vec![scale]).pop();
            deed.conditions.extend(deed.usual_condition);
            deed.opening = parts.repertoire.condition(&clause("when", flag, !holds));
        }
        if action == Action::CalledShot {
            deed.keys.push(("effect", SpecNode::word(tactic.manner.effect.name())));
            deed.words = words;
        }
        parts.repertoire.deeds.push(deed);
    }
    parts.repertoire
}

fn clause(key: &'static str, (name, words): YesOrNo, holds: bool) -> Clause {
    let text = [if holds { "" } else { "not " }, name].concat();
    Clause::word(key, &text, &words[usize::from(!holds)])
}

/// Those on the one who acts, and those on its target.
fn conditions(fight: &Encounter, view: &Matchup, choices: &[Tactic]) -> [Vec<ClauseScale>; 2] {
    let (group, rules) = (view.group, &fight.game.rules);
    let may = |action| choices.iter().any(|choice| choice.is(action));
    let either = |flag: YesOrNo| {
        ClauseScale::of([true, false].map(|holds| clause("when", flag.clone(), holds)).into())
    };
    let mine =
        |name, words: Text, most| smart::thresholds(name, words, false, Span { least: 0, most });
    let quantity =
        |name, words: Text, least, most| TestedNumber { key: "when", name, words, least, most };
    let points =
        quantity("willpower", text!("its Willpower"), 0, basis::willpower(group).span().most);
    let mut on_itself = vec![points.at_least(&[1]), points.at_most(&[0]).minor()];
    let gap = quantity("distance", text!("the distance in metres"), 0, view.distance);
    on_itself.extend([gap.at_most(&[0, 5]), gap.at_least(&[1, 6, 11, view.distance])]);
    if has_gun(group) {
        let [short, _] =
            mine("aim", text!("aim"), rules.numbers.aim_turns * i32::from(may(Action::Aim)));
        let bullets = group.most_ammo() * i32::from(rules.ammunition == Ammunition::Counted);
        on_itself.push(short);
        on_itself.extend(mine("ammo", text!("ammunition"), bullets).map(ClauseScale::minor));
        on_itself.extend(group.weapons().any(|weapon| !weapon.ranged).then(|| either(RANGED)));
    }
    let may_be_disarmed = is_armed(group) && view.any_enemy(|enemy| enemy.may(Action::Disarm));
    on_itself.extend(may_be_disarmed.then(|| either(ARMED)));
    on_itself.extend(may(Action::TakeCover).then(|| either(IN_COVER).minor()));

    let mut on_enemy = vec![ClauseScale { probes: vec![0], ..either(ACTS_FIRST) }];
    on_enemy
        .extend(may(Action::Dodge).then(|| ClauseScale { probes: vec![1], ..either(CAN_COUNTER) }));
    for (action, flag, _) in MARKS {
        let by_an_ally = fight.present_on(group.side).any(|ally| is_told_to(ally, action));
        on_enemy.extend((may(action) || by_an_ally).then(|| either(flag).minor()));
    }
    // Willpower and stances move Defense.
    let defense = smart::among_enemies(fight, group.side, |enemy| {
        let Span { least, most } = basis::defense(enemy).span();
        let braces =
            enemy.willpower.ends().1 > 0 && (enemy.is_smart() || enemy.spend == Spend::Defense);
        let least = if enemy.may(Action::AllOut) { 0 } else { least };
        Span { least, most: most + i32::from(braces) * rules.numbers.willpower_defense }
    });
    let violence = smart::among_enemies(fight, group.side, |enemy| basis::violence(enemy).span());
    let theirs =
        |name, words, span| smart::thresholds(name, words, true, span).map(ClauseScale::minor);
    on_enemy.extend(theirs("defense", text!("Defense"), defense));
    on_enemy.extend(theirs("violence", text!("Violence"), violence));
    [on_itself, on_enemy]
}

/// Offers `spend` unless the spec sets it, and gives the manners of an action.
fn willpower(group: &Group, table: &Reader, repertoire: &mut Repertoire) -> Vec<usize> {
    let field = table.key("spend", "");
    let is_any =
        field.peek().and_then(|word| field.syntax().find(word, [Spend::Any.name()])).is_some();
    if is_any {
        repertoire.plain.push(("spend", SpecNode::word(Spend::Attack.name())));
    }
    if basis::willpower(group).span().most == 0 {
        return Vec::new();
    }
    let is_free = is_any || !field.is_written();
    if is_free {
        let clauses =
            SPENT_ON[1..].iter().map(|(spend, words)| Clause::word("spend", spend.name(), words));
        let usual = Some(SPENT_ON[0].1.clone());
        repertoire.habits.push(Habit { scale: ClauseScale::of(clauses.collect()), usual });
    }
    let clause = |spends, words: Text| Clause {
        key: "willpower".into(),
        value: SpecNode::computed(SpecValue::Flag(spends)),
        words,
    };
    let spending = is_free.then(|| clause(true, text!("with Willpower")));
    let may_save = is_free || group.spend != Spend::Never;
    let saving = may_save.then(|| clause(false, text!("without Willpower")));
    repertoire.add_manners(vec![ClauseScale::of(spending.into_iter().chain(saving).collect())])
}

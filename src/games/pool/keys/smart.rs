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
const TARGET_ARMED: YesOrNo =
    ("target.armed", [text!("the target is armed"), text!("the target is unarmed")]);
const TARGET_PRONE: YesOrNo =
    ("target.prone", [text!("the target is prone"), text!("the target is on its feet")]);
const TARGET_DAZED: YesOrNo =
    ("target.dazed", [text!("the target is dazed"), text!("the target is not dazed")]);

const DEFENSE: Text = text!("Defense");
const VIOLENCE: Text = text!("Violence");
const AIM: Text = text!("aim");
const AMMO: Text = text!("ammunition");
const DISTANCE: Text = text!("the distance in metres");
const SPENDING: Text = text!("with Willpower");
const SAVING: Text = text!("without Willpower");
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
        let enemies =
            groups.iter().filter(|other| other.side != group.side && other.count() > 0).collect();
        Self {
            group,
            enemies,
            distance,
            has_scenes: groups.iter().any(|other| other.muster.scene > 1),
        }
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
                Action::Clinch => {
                    self.any_enemy(|enemy| !enemy.is_smart() && enemy.may(Action::Flee))
                }
                Action::BreakFree => {
                    self.any_enemy(|enemy| !enemy.is_smart() && enemy.may(Action::Clinch))
                }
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
    let mut parts = RepertoireParts::new(fight, group, table, true);
    let view = Matchup::new(&fight.groups, group, fight.game.distance);
    let choices = if group.is_smart() { group.tactics.list.clone() } else { view.choices() };
    let (on_itself, on_enemy) = conditions(fight, &view, &choices);
    parts.on_itself.extend(parts.repertoire.add_conditions(on_itself));
    parts.on_enemy.extend(parts.repertoire.add_conditions(on_enemy));
    let willpower = willpower(view.group, table, &mut parts.repertoire);

    for (words, tactic) in choices.into_iter().flat_map(|tactic| tactic.with_each_effect(fight)) {
        // An action of the user's has no roll and needs no weapon, as waiting does.
        let action = tactic.action.built_in().unwrap_or(Action::Wait);
        let mut deed = match tactic.action.custom().map(|at| &fight.book.actions[at]) {
            Some(custom) => parts.deed(&custom.name, Some(custom.aim)),
            None => parts.deed(
                action.name(),
                (action.picks_a_foe() && !action.hits_an_area()).then_some(Aim::Foe),
            ),
        };
        deed.manners.extend(&willpower[usize::from(!action.is_attack())]);
        // It is wasted on one who has suffered it already.
        let unspoilt = match action {
            Action::Disarm => Some((TARGET_ARMED, true)),
            Action::Trip => Some((TARGET_PRONE, false)),
            Action::Daze => Some((TARGET_DAZED, false)),
            _ => None,
        };
        if let Some((flag, holds)) = unspoilt {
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
fn conditions(
    fight: &Encounter,
    view: &Matchup,
    choices: &[Tactic],
) -> (Vec<ClauseScale>, Vec<ClauseScale>) {
    let group = view.group;
    let may = |action| choices.iter().any(|choice| choice.is(action));
    let either = |flag: YesOrNo| {
        ClauseScale::of([true, false].map(|holds| clause("when", flag.clone(), holds)).into())
    };
    let mine = |name, words: Text, most| smart::thresholds(name, words, false, (0, most));
    let quantity =
        |name, words: Text, least, most| TestedNumber { key: "when", name, words, least, most };
    let mut on_itself = Vec::new();
    let points =
        quantity("willpower", text!("its Willpower"), 0, basis::willpower(group).span().most);
    on_itself.extend([points.at_least(&[1]), points.at_most(&[0]).minor()]);
    let distance = quantity("distance", DISTANCE, 0, fight.game.distance);
    on_itself
        .extend([distance.at_most(&[0, 5]), distance.at_least(&[1, 6, 11, fight.game.distance])]);
    if has_gun(group) {
        let [short, _] =
            mine("aim", AIM, fight.game.rules.numbers.aim_turns * i32::from(may(Action::Aim)));
        let is_counted = fight.game.rules.ammunition == Ammunition::Counted;
        on_itself.push(short);
        on_itself.extend(
            mine("ammo", AMMO, group.most_ammo() * i32::from(is_counted)).map(ClauseScale::minor),
        );
        on_itself.extend(group.weapons().any(|weapon| !weapon.ranged).then(|| either(RANGED)));
    }
    on_itself.extend(
        (is_armed(group) && view.any_enemy(|enemy| enemy.may(Action::Disarm)))
            .then(|| either(ARMED)),
    );
    on_itself.extend(may(Action::TakeCover).then(|| either(IN_COVER).minor()));

    let mut on_enemy = vec![ClauseScale { probes: vec![0], ..either(ACTS_FIRST) }];
    on_enemy
        .extend(may(Action::Dodge).then(|| ClauseScale { probes: vec![1], ..either(CAN_COUNTER) }));
    let allies =
        || fight.groups.iter().filter(|other| other.side == group.side && other.count() > 0);
    let suffers = |action| may(action) || allies().any(|ally| !ally.is_smart() && ally.may(action));
    for (action, flag) in
        [(Action::Disarm, TARGET_ARMED), (Action::Trip, TARGET_PRONE), (Action::Daze, TARGET_DAZED)]
    {
        on_enemy.extend(suffers(action).then(|| either(flag).minor()));
    }
    let span = |ends: &dyn Fn(&Group) -> (i32, i32)| smart::among_enemies(fight, group, ends);
    // Willpower and stances move Defense.
    let defense = span(&|enemy| {
        let Span { least, most } = basis::defense(enemy).span();
        let braces =
            enemy.willpower.ends().1 > 0 && (enemy.is_smart() || enemy.spend == Spend::Defense);
        (
            if enemy.may(Action::AllOut) { 0 } else { least },
            most + i32::from(braces) * fight.game.rules.numbers.willpower_defense,
        )
    });
    let violence = span(&|enemy| {
        let Span { least, most } = basis::violence(enemy).span();
        (least, most)
    });
    on_enemy.extend(smart::thresholds("defense", DEFENSE, true, defense).map(ClauseScale::minor));
    on_enemy
        .extend(smart::thresholds("violence", VIOLENCE, true, violence).map(ClauseScale::minor));
    (on_itself, on_enemy)
}

/// Offers `spend` unless the spec sets it. Gives the manners of an attack, and of other actions.
fn willpower(group: &Group, table: &Reader, repertoire: &mut Repertoire) -> [Vec<usize>; 2] {
    let field = table.key("spend", "");
    let is_any =
        field.peek().and_then(|word| field.syntax().find(word, [Spend::Any.name()])).is_some();
    if is_any {
        repertoire.plain.push(("spend", SpecNode::word(Spend::Attack.name())));
    }
    if basis::willpower(group).span().most == 0 {
        return Default::default();
    }
    let is_free = is_any || !field.is_written();
    if is_free {
        let clauses =
            SPENT_ON[1..].iter().map(|(spend, words)| Clause::word("spend", spend.name(), words));
        let usual = Some(SPENT_ON[0].1.clone());
        repertoire.habits.push(Habit { scale: ClauseScale::of(clauses.collect()), usual });
    }
    let clause = |spends, words: Text| Clause {
        key: "willpower",
        value: SpecNode::computed(SpecValue::Flag(spends)),
        words,
    };
    if is_free {
        let both = repertoire.add_manners(vec![ClauseScale::of(vec![
            clause(true, SPENDING),
            clause(false, SAVING),
        ])]);
        return [both.clone(), both];
    }
    let saving = Vec::from_iter((group.spend != Spend::Never).then(|| clause(false, SAVING)));
    let saving = repertoire.add_manners(vec![ClauseScale::of(saving)]);
    [saving.clone(), saving]
}

//! What the search for smart tactics may put in a group's list.

use super::tactics::lack_of_arms;
use crate::games::combat::rules::Aim;
use crate::games::combat::smart::{self, Fighter, Parts};
use crate::games::pool::house::Ammunition;
use crate::games::pool::setup::{
    Action, Changes, Cover, Effect, Encounter, Group, Side, Spend, Tactic, Tactics, Targeting,
};
use crate::spec::document::{Node, Value};
use crate::spec::repertoire::{Clause, Habit, Quantity, Repertoire, Scale};
use crate::spec::shelf::Definition;
use crate::spec::{Drawn, Reader};
use crate::text::{Named, Text, text};

/// A condition's name, and its words where it holds and where it doesn't.
type Flag = (&'static str, [Text; 2]);

const ARMED: Flag = ("armed", [text!("it is armed"), text!("it is unarmed")]);
const RANGED: Flag = ("ranged", [text!("it holds a gun"), text!("it holds no gun")]);
const IN_COVER: Flag = ("in_cover", [text!("it is in cover"), text!("it is in the open")]);
const ACTS_FIRST: Flag =
    ("acts_first", [text!("it acts before the target"), text!("it acts after the target")]);
const CAN_COUNTER: Flag =
    ("can_counter", [text!("it can counter the target"), text!("it has no counter at the target")]);
const TARGET_ARMED: Flag =
    ("target.armed", [text!("the target is armed"), text!("the target is unarmed")]);
const TARGET_PRONE: Flag =
    ("target.prone", [text!("the target is prone"), text!("the target is on its feet")]);
const TARGET_DAZED: Flag =
    ("target.dazed", [text!("the target is dazed"), text!("the target is not dazed")]);

const DEFENSE: Text = text!("Defense");
const VIOLENCE: Text = text!("Violence");
const AIM: Text = text!("aim");
const AMMO: Text = text!("ammunition");
const DISTANCE: Text = text!("the distance in metres");
const SCENE: Text = text!("the scene");
const SPENDING: Text = text!("with Willpower");
const SAVING: Text = text!("without Willpower");
const SPENT_ON: [(Spend, Text); 4] = [
    (Spend::Attack, text!("Willpower on attacks")),
    (Spend::Defense, text!("Willpower on Defense")),
    (Spend::Initiative, text!("Willpower on Initiative")),
    (Spend::Never, text!("Willpower is saved")),
];

/// A group among the others.
struct View<'a> {
    group: &'a Group,
    enemies: Vec<&'a Group>,
    distance: i32,
    has_scenes: bool,
}

impl<'a> View<'a> {
    fn new(groups: &'a [Group], index: usize, distance: i32) -> Self {
        let group = &groups[index];
        let enemies = groups.iter().filter(|own| own.side != group.side && own.count > 0).collect();
        Self { group, enemies, distance, has_scenes: groups.iter().any(|own| own.scene > 1) }
    }

    fn any_enemy(&self, test: impl Fn(&Group) -> bool) -> bool {
        self.enemies.iter().any(|own| test(own))
    }

    /// Leaving out what can't raise its chance spares the search, and keeps the rulings that a
    /// report lists to those that matter.
    fn could_use(&self, action: Action) -> bool {
        let (group, is_apart) = (self.group, self.distance > 0);
        let has_cover = |own: &Group| own.cover != Cover::None || own.barrier > 0;
        lack_of_arms(action, group).is_none()
            && match action {
                Action::Wait | Action::Charge | Action::Maim => is_apart,
                Action::Push => is_apart || self.any_enemy(has_cover),
                Action::Clinch => self.any_enemy(|own| !own.is_smart && own.may(Action::Flee)),
                Action::BreakFree => self.any_enemy(|own| !own.is_smart && own.may(Action::Clinch)),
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
    group.weapons().any(|own| *own != group.unarmed)
}

fn has_gun(group: &Group) -> bool {
    group.weapons().any(|own| own.ranged)
}

/// Until it is searched, a smart group's list holds all that it may choose.
pub fn drop_useless(groups: &mut [Group], tables: &[Definition], distance: i32) {
    for index in 0..groups.len() {
        if groups[index].is_smart && !tables[index].key("choices", "").is_present() {
            let view = View::new(groups, index, distance);
            let mut list = view.group.listed_tactics().to_vec();
            list.retain(|own| own.built_in().is_none_or(|action| view.could_use(action)));
            groups[index].tactics = Tactics::List(list);
        }
    }
}

pub fn offer(top: &Reader, fight: &Encounter, tables: &[Definition]) {
    let has_best_play = fight.groups.iter().any(|own| own.plays_best() && own.count > 0);
    for (index, (group, table)) in fight.groups.iter().zip(tables).enumerate() {
        if group.is_smart && group.count > 0 && has_best_play {
            smart::refuse_beside_best_play(&table.table);
        } else if group.count > 0 && (group.is_smart || group.plays_best()) {
            top.offer(&|| repertoire(fight, index, &table.table));
        }
    }
}

fn ends(group: &Group, stat: &Drawn, gain: fn(&Changes) -> i32) -> (i32, i32) {
    group.with_merits(stat, gain, 0).range().into_inner()
}

fn repertoire(fight: &Encounter, index: usize, table: &Reader) -> Repertoire {
    let fighters = fight.groups.iter().map(|own| Fighter {
        name: &own.name,
        side: own.side,
        members: own.count,
        hp: ends(own, &own.hp, |own| own.hp).1,
    });
    let mut parts =
        Parts::new(table, &fighters.collect::<Vec<_>>(), index, &fight.book, Targeting::ALL);
    parts.repertoire.fallback = Text::name(Action::Attack.name());
    let view = View::new(&fight.groups, index, fight.distance);
    let choices = choices(&view);
    let (own, on_enemy) = conditions(fight, &view, &choices);
    parts.own.extend(parts.repertoire.add_conditions(own));
    parts.on_enemy.extend(parts.repertoire.add_conditions(on_enemy));
    let willpower = willpower(view.group, table, &mut parts.repertoire);

    for tactic in &choices {
        let (action, own) = (tactic.action, tactic.own.map(|at| &fight.book.actions[at]));
        let is_aimed = action.is_attack() && action != Action::BreakFree && !action.hits_an_area();
        let mut deed = match own {
            Some(own) => parts.deed(&own.name, Some(own.aim)),
            None => parts.deed(action.name(), is_aimed.then_some(Aim::Foe)),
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
            let scale = Scale::of(vec![clause("among", flag.clone(), holds)]).minor();
            deed.usual_condition = parts.repertoire.add_conditions(vec![scale]).pop();
            deed.conditions.extend(deed.usual_condition);
            deed.opening = parts.repertoire.condition(&clause("when", flag, !holds));
        }
        if action == Action::CalledShot {
            deed.keys.push(("effect", Node::word(tactic.effect.name())));
            deed.words = deed.words + " (" + Text::name(tactic.effect.name()) + ")";
        }
        parts.repertoire.deeds.push(deed);
    }
    parts.repertoire
}

/// The plain attack is first, if it is among them.
fn choices(view: &View) -> Vec<Tactic> {
    let group = view.group;
    let mut all: Vec<Tactic> = match &group.tactics {
        Tactics::List(list) => list.clone(),
        Tactics::Best(Some(actions)) => actions.iter().map(|&own| own.into()).collect(),
        Tactics::Best(None) => {
            Action::ALL.iter().filter(|&&own| view.could_use(own)).map(|&own| own.into()).collect()
        }
    };
    all.extend(group.own_choices.iter().map(|&own| Tactic::of_own(own)));
    if let Some(at) = all.iter().position(|own| own.built_in() == Some(Action::Attack)) {
        all[..=at].rotate_right(1);
    }
    let with_effects = |tactic: Tactic| match tactic.action {
        Action::CalledShot => {
            Effect::ALL.iter().map(|&effect| Tactic { effect, ..tactic.clone() }).collect()
        }
        _ => vec![tactic],
    };
    all.into_iter().flat_map(with_effects).collect()
}

fn clause(key: &'static str, (name, words): Flag, holds: bool) -> Clause {
    let text = [if holds { "" } else { "not " }, name].concat();
    Clause::word(key, &text, &words[usize::from(!holds)])
}

/// Those on the one who acts, and those on its target.
fn conditions(fight: &Encounter, view: &View, choices: &[Tactic]) -> (Vec<Scale>, Vec<Scale>) {
    let group = view.group;
    let may = |action| choices.iter().any(|own| own.built_in() == Some(action));
    let either = |flag: Flag| {
        Scale::of([true, false].map(|holds| clause("when", flag.clone(), holds)).into())
    };
    let mine = |name, words: Text, most| smart::thresholds(name, words, false, (0, most));
    let quantity =
        |name, words: Text, least, most| Quantity { key: "when", name, words, least, most };
    let mut own = Vec::new();
    let points = quantity(
        "willpower",
        text!("its Willpower"),
        0,
        ends(group, &group.willpower, |own| own.willpower).1,
    );
    own.extend([points.at_least(&[1]), points.at_most(&[0]).minor()]);
    let distance = quantity("distance", DISTANCE, 0, fight.distance);
    own.extend([distance.at_most(&[0, 5]), distance.at_least(&[1, 6, 11, fight.distance])]);
    let scene =
        quantity("scene", SCENE, 1, fight.groups.iter().map(|own| own.scene).fold(1, i32::max));
    if group.side == Side::Party {
        own.extend([scene.at_most(&[1]), scene.at_least(&[scene.most])]);
    }
    if has_gun(group) {
        let [short, _] =
            mine("aim", AIM, fight.rules.numbers.aim_turns * i32::from(may(Action::Aim)));
        let is_counted = fight.rules.ammunition == Ammunition::Counted;
        own.push(short);
        own.extend(mine("ammo", AMMO, group.most_ammo() * i32::from(is_counted)).map(Scale::minor));
        own.extend(group.weapons().any(|own| !own.ranged).then(|| either(RANGED)));
    }
    own.extend(
        (is_armed(group) && view.any_enemy(|own| own.may(Action::Disarm))).then(|| either(ARMED)),
    );
    own.extend(may(Action::TakeCover).then(|| either(IN_COVER).minor()));

    let mut on_enemy = vec![Scale { probes: vec![0], ..either(ACTS_FIRST) }];
    on_enemy.extend(may(Action::Dodge).then(|| Scale { probes: vec![1], ..either(CAN_COUNTER) }));
    let allies = || fight.groups.iter().filter(|own| own.side == group.side && own.count > 0);
    let suffers = |action| may(action) || allies().any(|own| !own.is_smart && own.may(action));
    for (action, flag) in
        [(Action::Disarm, TARGET_ARMED), (Action::Trip, TARGET_PRONE), (Action::Daze, TARGET_DAZED)]
    {
        on_enemy.extend(suffers(action).then(|| either(flag).minor()));
    }
    let span = |of: &dyn Fn(&Group) -> (i32, i32)| {
        view.enemies
            .iter()
            .map(|own| of(own))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or_default()
    };
    // Willpower and stances move Defense.
    let defense = span(&|own| {
        let (least, most) = ends(own, &own.defense, |own| own.defense);
        let braces = own.willpower.ends().1 > 0 && (own.is_smart || own.spend == Spend::Defense);
        (
            if own.may(Action::AllOut) { 0 } else { least },
            most + i32::from(braces) * fight.rules.numbers.willpower_defense,
        )
    });
    let violence = span(&|own| ends(own, &own.violence, |own| own.violence));
    on_enemy.extend(smart::thresholds("defense", DEFENSE, true, defense).map(Scale::minor));
    on_enemy.extend(smart::thresholds("violence", VIOLENCE, true, violence).map(Scale::minor));
    (own, on_enemy)
}

/// Offers `spend` unless the spec sets it. Gives the manners of an attack, and of other actions.
fn willpower(group: &Group, table: &Reader, repertoire: &mut Repertoire) -> [Vec<usize>; 2] {
    let field = table.key("spend", "");
    let is_any =
        field.peek().and_then(|own| field.syntax().find(own, [Spend::Any.name()])).is_some();
    if is_any {
        repertoire.plain.push(("spend", Node::word(Spend::Attack.name())));
    }
    if ends(group, &group.willpower, |own| own.willpower).1 == 0 {
        return Default::default();
    }
    let is_free = is_any || !field.is_written();
    if is_free {
        let clauses =
            SPENT_ON[1..].iter().map(|(spend, words)| Clause::word("spend", spend.name(), words));
        let usual = Some(SPENT_ON[0].1.clone());
        repertoire.habits.push(Habit { scale: Scale::of(clauses.collect()), usual });
    }
    let clause = |spends, words: Text| Clause {
        key: "willpower",
        value: Node::computed(Value::Flag(spends)),
        words,
    };
    if is_free {
        let both = repertoire
            .add_manners(vec![Scale::of(vec![clause(true, SPENDING), clause(false, SAVING)])]);
        return [both.clone(), both];
    }
    let saving = Vec::from_iter((group.spend != Spend::Never).then(|| clause(false, SAVING)));
    let saving = repertoire.add_manners(vec![Scale::of(saving)]);
    [saving.clone(), saving]
}

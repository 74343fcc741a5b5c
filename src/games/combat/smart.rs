//! What the lists of any fight can be made of, for the search for smart tactics.

use super::rules::{Aim, Sort};
use super::{Group, Ruleset, Setup, Side, Tactic, Targeting};
use crate::program::Span;
use crate::spec::Reader;
use crate::spec::definitions::Definition;
use crate::spec::repertoire::{Clause, ClauseScale, Deed, Habit, Repertoire, Seeks, TestedNumber};
use crate::spec::tree::SpecNode;
use crate::text::{Named, Text, text};

pub const INSTEAD_OF_BEST: Text = text!(
    "write `tactics = \"smart\"` in place of \"best\", which searches for a good list of tactics in a fight of any size"
);

/// Conditions on the round go up to this one.
const LAST_ROUND: i32 = 7;
const USUAL_ROUNDS: usize = 5;

const TARGET_HP: Text = text!("the target's HP");

/// The conditions and manners that go with each aim.
pub struct RepertoireParts {
    pub repertoire: Repertoire,
    /// On the one who acts and on the fight.
    pub on_itself: Vec<usize>,
    pub on_enemy: Vec<usize>,
    on_ally: Vec<usize>,
    enemies: Vec<usize>,
    allies: Vec<usize>,
}

/// Offers what each group that is smart or plays best could have in its list.
pub(super) fn offer<R: Ruleset>(top: &Reader, spec: &Setup<R>, tables: &[Definition]) {
    for (group, table) in spec.groups.iter().zip(tables).filter(|(group, _)| group.count() > 0) {
        // Each list that the search tried would need best play solved anew.
        if group.is_smart() && spec.has_best_play() {
            table.table.key("tactics", "").error(
                text!("smart tactics can't be in one fight with best play"),
                text!("use \"smart\" in the place of \"best\" too, or give this group a list"),
            );
        } else if group.is_smart() || group.plays_best() {
            top.offer(&|| R::repertoire(spec, group, &table.table));
        }
    }
}

/// A group's list with the default action first, if that is in it.
pub fn default_first<R: Ruleset>(group: &Group<R>) -> Vec<Tactic<R>> {
    let mut list = group.tactics.list.clone();
    if let Some(at) = list.iter().position(|tactic| tactic.action == R::DEFAULT) {
        list[..=at].rotate_right(1);
    }
    list
}

/// What a number can be among a side's enemies.
pub fn among_enemies<R: Ruleset>(
    spec: &Setup<R>,
    side: Side,
    of: impl Fn(&Group<R>) -> Span,
) -> Span {
    spec.present_on(side.enemy()).map(of).reduce(Span::hull).unwrap_or(Span::of(0))
}

/// Both ways that a number of the one who acts, or of its target, can part a list.
pub fn thresholds(name: &str, stat: Text, of_target: bool, span: Span) -> [ClauseScale; 2] {
    let (name, words) = match of_target {
        true => (format!("target.{name}"), text!("the target's {stat}", stat)),
        false => (name.to_owned(), text!("its {stat}", stat)),
    };
    let Span { least, most } = span;
    let quantity = TestedNumber { key: "when", name: &name, words, least, most };
    let middle = least.midpoint(most);
    [quantity.at_most(&[least, middle]), quantity.at_least(&[middle + 1])]
}

impl RepertoireParts {
    /// For a group whose keys are in `table`. Its `target` can be `deadliest` if that `ranks` foes.
    pub fn new<R: Ruleset>(spec: &Setup<R>, me: &Group<R>, table: &Reader, ranks: bool) -> Self {
        let mut rules = Targeting::ALL.to_vec();
        rules.retain(|&rule| ranks || rule != Targeting::Deadliest);
        let side = match me.side {
            Side::Party => (Seeks::More, text!("Party")),
            Side::Foes => (Seeks::Less, text!("Foes")),
        };
        let is_limited = me.tactics.is_limited;
        let mut repertoire =
            Repertoire::new(table, [me.side.name(), &me.name], side, "tactics", is_limited);
        repertoire.steps = USUAL_ROUNDS * spec.present().map(Group::count).sum::<usize>();
        repertoire.fallback = Text::name(spec.name_of(R::DEFAULT));
        let of = |side| spec.present_on(side);
        let count = |side| of(side).map(|group| group.count() as i32).sum::<i32>();
        let hp = |side| of(side).map(|group| R::hp_range(group).most).max().unwrap_or(1);
        let (enemy, allies) = (me.side.enemy(), count(me.side) - 1);
        let quantity =
            |key, name, words: Text, least, most| TestedNumber { key, name, words, least, most };

        // HP can be left in halves, so it has no exact lowest threshold.
        let health = |key, name, words, most: i32| {
            let amount = quantity(key, name, words, 0, most);
            let (mut low, high) =
                (amount.at_most(&[(most / 3).max(1)]), amount.at_least(&[most * 2 / 3 + 1]));
            low.clauses.remove(0);
            low.probes = low.probes.iter().filter_map(|at| at.checked_sub(1)).collect();
            [low, high]
        };
        let enemies = quantity("when", "foes", text!("the number of enemies"), 1, count(enemy));
        let friends = quantity("when", "allies", text!("the number of allies"), 0, allies);
        let round = quantity("when", "round", text!("the round"), 1, LAST_ROUND);
        let mut on_itself =
            vec![enemies.at_most(&[1, count(enemy) / 2]), enemies.at_least(&[2, count(enemy)])];
        on_itself.extend(health("when", "hp", text!("its HP"), R::hp_range(me).most));
        on_itself.extend([round.at_most(&[1]), round.at_least(&[3]).minor()]);
        on_itself.extend([friends.at_most(&[0]), friends.at_least(&[1, allies]).minor()]);
        if me.side == Side::Party && spec.scenes() > 1 && spec.book.names_the_scene() {
            let scene = quantity("when", "scene", text!("the scene"), 1, spec.scenes());
            on_itself.extend([scene.at_most(&[1]), scene.at_least(&[scene.most])]);
        }
        let mut on_enemy = Vec::from(health("when", "target.hp", TARGET_HP, hp(enemy)));
        let [hurt, _] = health("among", "target.hp", TARGET_HP, hp(me.side));
        let mut on_ally = vec![hurt];
        for track in &spec.book.tracks {
            let (name, span) = (&track.name, Span { least: 0, most: track.most });
            let scales = |of_target| thresholds(name, Text::name(name), of_target, span);
            on_itself.extend(scales(false));
            on_enemy.extend(scales(true));
            on_ally.extend(scales(true).map(|mut scale| {
                scale.clauses.iter_mut().for_each(|clause| clause.key = "among".into());
                scale
            }));
        }

        let clause = |name: &str| {
            Clause::word("target", name, text!("target: {name}", name = Text::name(name)))
        };
        let by_rule =
            |rules: &[Targeting]| rules.iter().map(|rule| clause(rule.name())).collect::<Vec<_>>();
        let targets = |side| {
            let groups = of(side).filter(|_| of(side).count() > 1).map(|group| clause(&group.name));
            let mut rules = by_rule(&rules);
            let random = Targeting::Random.name();
            rules.retain(|rule| count(side) > 1 && rule.value.as_text() != Some(random));
            vec![ClauseScale::of(groups.chain(rules).collect())]
        };
        if count(enemy) > 1 && (repertoire.is_best_play || !table.key("target", "").is_written()) {
            let mut clauses = by_rule(&rules);
            let usual = Some(clauses.remove(0).words);
            if table.key("target", "").is_written() {
                repertoire.plain.push(("target", SpecNode::word(rules[0].name())));
            }
            repertoire.habits.push(Habit { scale: ClauseScale::of(clauses), usual });
        }
        Self {
            on_itself: repertoire.add_conditions(on_itself),
            on_enemy: repertoire.add_conditions(on_enemy),
            on_ally: repertoire.add_conditions(on_ally),
            enemies: repertoire.add_manners(targets(enemy)),
            allies: repertoire.add_manners(targets(me.side)),
            repertoire,
        }
    }

    /// With conditions on each of the user's stats that is a plain number.
    pub fn with_user_stats<R: Ruleset>(mut self, spec: &Setup<R>, group: &Group<R>) -> Self {
        let (mut on_itself, mut on_enemy) = (Vec::new(), Vec::new());
        let terms = spec.user_terms().iter().enumerate();
        for (at, term) in terms.filter(|(_, term)| matches!(term.sort, Sort::Stat { .. })) {
            let scales =
                |of_target, span| thresholds(&term.name, Text::name(&term.name), of_target, span);
            let enemies = among_enemies(spec, group.side, |enemy| enemy.user_stats[at].span());
            on_itself.extend(scales(false, group.user_stats[at].span()).map(ClauseScale::minor));
            on_enemy.extend(scales(true, enemies).map(ClauseScale::minor));
        }
        self.on_itself.extend(self.repertoire.add_conditions(on_itself));
        self.on_enemy.extend(self.repertoire.add_conditions(on_enemy));
        self
    }

    /// With a deed for each action that the group may choose.
    pub fn with_its_actions<R: Ruleset>(mut self, spec: &Setup<R>, group: &Group<R>) -> Repertoire {
        for Tactic { action, .. } in default_first(group) {
            let has_aim = action.custom().is_some() || spec.picks(action);
            let deed = self.deed(spec.name_of(action), has_aim.then(|| spec.aim_of(action)));
            self.repertoire.deeds.push(deed);
        }
        self.repertoire
    }

    /// An action with all that its aim allows. One with no aim still sees the enemy that it faces.
    pub fn deed(&self, name: &str, aim: Option<Aim>) -> Deed {
        let (conditions, manners) = match aim {
            Some(Aim::Foe) => (&self.on_enemy[..], &self.enemies[..]),
            Some(Aim::Ally) => (&self.on_ally[..], &self.allies[..]),
            Some(Aim::Allies) => (&self.on_ally[..], &[][..]),
            Some(Aim::Oneself | Aim::Foes | Aim::Downed | Aim::DownedFoe) => (&[][..], &[][..]),
            None => (&self.on_enemy[..], &[][..]),
        };
        Deed {
            conditions: [&self.on_itself, conditions].concat(),
            manners: manners.to_vec(),
            ..Deed::bare("do", name)
        }
    }
}

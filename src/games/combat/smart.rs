//! What the lists of any fight can be made of, for the search for smart tactics.

use super::rules::{Aim, Rulebook};
use super::{Side, Targeting};
use crate::spec::document::Node;
use crate::spec::repertoire::{
    BEST, Clause, Deed, Habit, Quantity, Repertoire, SMART, Scale, Seeks,
};
use crate::spec::{Field, Reader};
use crate::text::{Named, Text, text};

pub const ABOUT_TACTICS: &str =
    "A priority list of actions, \"smart\" to search for one, or \"best\" for best play";
pub const ABOUT_CHOICES: &str = "The actions that smart tactics or best play choose among";

pub const INSTEAD_OF_BEST: Text = text!(
    "write `tactics = \"smart\"` in place of \"best\", which searches for a good list of tactics in a fight of any size"
);

/// Conditions on the round go up to this one.
const LAST_ROUND: i32 = 7;
const USUAL_ROUNDS: usize = 5;

const HP: Text = text!("its HP");
const TARGET_HP: Text = text!("the target's HP");
const ENEMIES: Text = text!("the number of enemies");
const ALLIES: Text = text!("the number of allies");
const ROUND: Text = text!("the round");
const ITS: Text = text!("its ");
const TARGETS: Text = text!("the target's ");
const TARGET: Text = text!("target: ");

/// A group, as the conditions of every fight see it.
pub struct Fighter<'a> {
    pub name: &'a str,
    pub side: Side,
    /// The most that it can have of each.
    pub members: usize,
    pub hp: i32,
}

/// The conditions and manners that go with each aim.
pub struct Parts {
    pub repertoire: Repertoire,
    /// On the one who acts and on the fight.
    pub own: Vec<usize>,
    pub on_enemy: Vec<usize>,
    on_ally: Vec<usize>,
    enemies: Vec<usize>,
    allies: Vec<usize>,
}

/// Whether `tactics` asks for best play, and whether for a search.
pub fn asked_for(field: &Field) -> [bool; 2] {
    [BEST, SMART].map(|word| field.is_only(word))
}

pub fn refuse_best_play_for_foes(field: &Field) {
    field.error(
        text!("only the party can use best play"),
        text!("give these foes a list of tactics, or \"smart\""),
    );
}

/// The places in `names` of the actions in the list that `smart` hides, such as a preset's.
pub fn hidden_actions(table: &Reader, names: &[&str]) -> Vec<usize> {
    let entries = table.hidden("tactics", &[SMART, BEST]).map_or(&[][..], Node::items);
    let place = |entry: &Node| {
        let action =
            entry.as_table().and_then(|own| own.entry("do")).map_or(entry, |own| &own.node);
        table.key("tactics", "").syntax().find(action.as_text()?, names)
    };
    entries.iter().filter_map(place).collect()
}

pub fn refuse_no_choices(limit: &Field, is_best: bool) {
    let who = if is_best { text!("best play") } else { text!("the search") };
    if limit.is_present() && limit.items().is_empty() {
        limit.error(
            text!("{who} has nothing to choose from", who),
            text!("list an action, such as \"attack\""),
        );
    }
}

pub fn refuse_idle_choices(limit: &Field) {
    let remedy = text!("set `tactics = \"smart\"` or `\"best\"`, or remove `choices`");
    limit.idle(text!("`choices` is for best play and smart tactics"), remedy);
}

/// Each list that the search tried would need best play solved anew.
pub fn refuse_beside_best_play(table: &Reader) {
    table.key("tactics", "").error(
        text!("smart tactics can't be in one fight with best play"),
        text!("use \"smart\" in the place of \"best\" too, or give this group a list"),
    );
}

/// Both ways that a number of the one who acts, or of its target, can part a list.
pub fn thresholds(
    name: &str,
    words: Text,
    of_target: bool,
    (least, most): (i32, i32),
) -> [Scale; 2] {
    let name = [if of_target { "target." } else { "" }, name].concat();
    let words = (if of_target { TARGETS } else { ITS }) + words;
    let quantity = Quantity { key: "when", name: &name, words, least, most };
    let middle = least.midpoint(most);
    [quantity.at_most(&[least, middle]), quantity.at_least(&[middle + 1])]
}

impl Parts {
    /// For `all[index]`, whose keys are in `table`. Its `target` can be any of `rules`.
    pub fn new(
        table: &Reader,
        all: &[Fighter],
        index: usize,
        book: &Rulebook,
        rules: &[Targeting],
    ) -> Self {
        let me = &all[index];
        let side = match me.side {
            Side::Party => (Seeks::More, text!("Party")),
            Side::Foes => (Seeks::Less, text!("Foes")),
        };
        let is_limited = table.key("choices", "").is_present();
        let mut repertoire =
            Repertoire::new(table, [me.side.name(), me.name], side, "tactics", is_limited);
        repertoire.steps = USUAL_ROUNDS * all.iter().map(|own| own.members).sum::<usize>();
        let of = |side| all.iter().filter(move |own| own.side == side && own.members > 0);
        let count = |side| of(side).map(|own| own.members as i32).sum::<i32>();
        let hp = |side| of(side).map(|own| own.hp).max().unwrap_or(1);
        let (enemy, allies) = (me.side.enemy(), count(me.side) - 1);
        let quantity =
            |key, name, words: Text, least, most| Quantity { key, name, words, least, most };

        // HP can be left in halves, so it has no exact lowest threshold.
        let health = |key, name, words, most: i32| {
            let own = quantity(key, name, words, 0, most);
            let (mut low, high) =
                (own.at_most(&[(most / 3).max(1)]), own.at_least(&[most * 2 / 3 + 1]));
            low.clauses.remove(0);
            low.probes = low.probes.iter().filter_map(|at| at.checked_sub(1)).collect();
            [low, high]
        };
        let enemies = quantity("when", "foes", ENEMIES, 1, count(enemy));
        let friends = quantity("when", "allies", ALLIES, 0, allies);
        let round = quantity("when", "round", ROUND, 1, LAST_ROUND);
        let mut own =
            vec![enemies.at_most(&[1, count(enemy) / 2]), enemies.at_least(&[2, count(enemy)])];
        own.extend(health("when", "hp", HP, me.hp));
        own.extend([round.at_most(&[1]), round.at_least(&[3]).minor()]);
        own.extend([friends.at_most(&[0]), friends.at_least(&[1, allies]).minor()]);
        let mut on_enemy = Vec::from(health("when", "target.hp", TARGET_HP, hp(enemy)));
        let [hurt, _] = health("among", "target.hp", TARGET_HP, hp(me.side));
        let mut on_ally = vec![hurt];
        for track in &book.tracks {
            let scales = |of_target| {
                thresholds(&track.name, Text::name(&track.name), of_target, (0, track.most))
            };
            own.extend(scales(false));
            on_enemy.extend(scales(true));
            on_ally.extend(scales(true).map(|mut scale| {
                scale.clauses.iter_mut().for_each(|own| own.key = "among");
                scale
            }));
        }

        let clause = |name: &str| Clause::word("target", name, TARGET + Text::name(name));
        let by_rule =
            |rules: &[Targeting]| rules.iter().map(|rule| clause(rule.name())).collect::<Vec<_>>();
        let targets = |side, usual: Targeting| {
            let groups = of(side).filter(|_| of(side).count() > 1).map(|own| clause(own.name));
            let mut rules = by_rule(rules);
            rules.retain(|own| count(side) > 1 && own.value.as_text() != Some(usual.name()));
            vec![Scale::of(groups.chain(rules).collect())]
        };
        if count(enemy) > 1 && (repertoire.is_best_play || !table.key("target", "").is_written()) {
            let mut clauses = by_rule(rules);
            let usual = Some(clauses.remove(0).words);
            if table.key("target", "").is_written() {
                repertoire.plain.push(("target", Node::word(rules[0].name())));
            }
            repertoire.habits.push(Habit { scale: Scale::of(clauses), usual });
        }
        Self {
            own: repertoire.add_conditions(own),
            on_enemy: repertoire.add_conditions(on_enemy),
            on_ally: repertoire.add_conditions(on_ally),
            enemies: repertoire.add_manners(targets(enemy, Targeting::Random)),
            allies: repertoire.add_manners(targets(me.side, Targeting::Random)),
            repertoire,
        }
    }

    /// An action with all that its aim allows. One with no aim still sees the enemy that it faces.
    pub fn deed(&self, name: &str, aim: Option<Aim>) -> Deed {
        let (conditions, manners) = match aim {
            Some(Aim::Foe) => (&self.on_enemy[..], &self.enemies[..]),
            Some(Aim::Ally) => (&self.on_ally[..], &self.allies[..]),
            Some(Aim::Allies) => (&self.on_ally[..], &[][..]),
            Some(Aim::Oneself | Aim::Foes) => (&[][..], &[][..]),
            None => (&self.on_enemy[..], &[][..]),
        };
        Deed {
            keys: vec![("do", Node::word(name))],
            words: Text::name(name),
            conditions: [&self.own, conditions].concat(),
            manners: manners.to_vec(),
            usual_condition: None,
            opening: None,
        }
    }
}

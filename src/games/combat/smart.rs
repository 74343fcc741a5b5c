//! What the lists of any fight can be made of, for the search for smart tactics.

use super::rules::{Aim, Rulebook};
use super::{Side, Targeting};
use crate::spec::document::Node;
use crate::spec::repertoire::{
    BEST, Clause, Deed, Habit, Quantity, Repertoire, SMART, Scale, Seeks,
};
use crate::spec::{Field, Reader};
use crate::text::{Label, Named, Phrase, both};

pub const ABOUT_TACTICS: &str =
    "A priority list of actions, \"smart\" to search for one, or \"best\" for best play";
pub const ABOUT_CHOICES: &str = "The actions that smart tactics or best play choose among";

pub const INSTEAD_OF_BEST: Label = Label::new(
    "write `tactics = \"smart\"` in place of \"best\", which searches for a good list of tactics in a fight of any size",
    "напишите `tactics = \"smart\"` вместо \"best\": хороший список тактик ищется в бою любого размера",
);

/// Conditions on the round go up to this one.
const LAST_ROUND: i32 = 7;
const USUAL_ROUNDS: usize = 5;

const HP: Label = Label::new("its HP", "его здоровье");
const TARGET_HP: Label = Label::new("the target's HP", "здоровье цели");
const ENEMIES: Label = Label::new("the number of enemies", "число врагов");
const ALLIES: Label = Label::new("the number of allies", "число союзников");
const ROUND: Label = Label::new("the round", "номер раунда");
const ITS: Label = Label::new("its ", "у него ");
const TARGETS: Label = Label::new("the target's ", "у цели ");
const TARGET: Label = Label::new("target: ", "цель: ");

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
        both!("only the party can use best play", "лучшая игра доступна только героям"),
        both!(
            "give these foes a list of tactics, or \"smart\"",
            "дайте этим противникам список тактик или \"smart\""
        ),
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
    let who = if is_best {
        both!("best play", "лучшей игре")
    } else {
        both!("the search", "поиску")
    };
    if limit.is_present() && limit.items().is_empty() {
        limit.error(
            both!("{who} has nothing to choose from", "{who} не из чего выбирать"; who),
            both!("list an action, such as \"attack\"", "укажите действие, например \"attack\""),
        );
    }
}

pub fn refuse_idle_choices(limit: &Field) {
    let remedy = both!(
        "set `tactics = \"smart\"` or `\"best\"`, or remove `choices`",
        "задайте `tactics = \"smart\"` или `\"best\"` либо уберите `choices`"
    );
    limit.idle(
        both!(
            "`choices` is for best play and smart tactics",
            "`choices` нужен для лучшей игры и умной тактики"
        ),
        remedy,
    );
}

/// Each list that the search tried would need best play solved anew.
pub fn refuse_beside_best_play(table: &Reader) {
    table.key("tactics", "").error(
        both!(
            "smart tactics can't be in one fight with best play",
            "умная тактика и лучшая игра не бывают в одном бою"
        ),
        both!(
            "use \"smart\" in the place of \"best\" too, or give this group a list",
            "замените и \"best\" на \"smart\" или дайте этой группе список"
        ),
    );
}

/// Both ways that a number of the one who acts, or of its target, can part a list.
pub fn thresholds(
    name: &str,
    words: Phrase,
    of_target: bool,
    (least, most): (i32, i32),
) -> [Scale; 2] {
    let name = [if of_target { "target." } else { "" }, name].concat();
    let words = Phrase::from(if of_target { TARGETS } else { ITS }).then(words);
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
            Side::Party => (Seeks::More, Label::new("Party", "Герои")),
            Side::Foes => (Seeks::Less, Label::new("Foes", "Противники")),
        };
        let is_limited = table.key("choices", "").is_present();
        let mut repertoire =
            Repertoire::new(table, [me.side.name(), me.name], side, "tactics", is_limited);
        repertoire.steps = USUAL_ROUNDS * all.iter().map(|own| own.members).sum::<usize>();
        let of = |side| all.iter().filter(move |own| own.side == side && own.members > 0);
        let count = |side| of(side).map(|own| own.members as i32).sum::<i32>();
        let hp = |side| of(side).map(|own| own.hp).max().unwrap_or(1);
        let (enemy, allies) = (me.side.enemy(), count(me.side) - 1);
        let quantity = |key, name, words: Label, least, most| Quantity {
            key,
            name,
            words: words.into(),
            least,
            most,
        };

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
                thresholds(&track.name, Phrase::name(&track.name), of_target, (0, track.most))
            };
            own.extend(scales(false));
            on_enemy.extend(scales(true));
            on_ally.extend(scales(true).map(|mut scale| {
                scale.clauses.iter_mut().for_each(|own| own.key = "among");
                scale
            }));
        }

        let clause = |name: &str| {
            Clause::word("target", name, Phrase::from(TARGET).then(Phrase::name(name)))
        };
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
            words: Phrase::name(name),
            conditions: [&self.own, conditions].concat(),
            manners: manners.to_vec(),
            usual_condition: None,
            opening: None,
        }
    }
}

//! The game's names in a `when`, an ability or an action.

use std::sync::LazyLock;

use super::{Fight, basis};
use crate::games::combat::rules::Sort;
use crate::games::combat::{self, Arena, Who};
use crate::games::pool::keys::limits;
use crate::games::pool::setup::{Action, Cover, Group, PoolFight};
use crate::program::{Flag, Num, Span};

type Term = combat::Term<PoolFight>;
type Holding<'a> = combat::Holding<'a, PoolFight>;

pub static TERMS: LazyLock<Vec<Term>> = LazyLock::new(|| {
    macro_rules! stat {
        ($name:ident, $floor:expr) => {
            Term::new(
                stringify!($name),
                Sort::Stat { floor: $floor },
                |holding| basis::$name(holding.group).span(),
                |fight, who, other| fight.stat(&fight.stats.$name, who, other),
            )
        };
    }
    let spend = |fight: &Fight, _, who, points: Num| {
        fight.willpower.set(who, points.min(fight.stats.willpower.get(who)).max(0))
    };
    let most_willpower = |at: &Holding| basis::willpower(at.group).span().most;
    let most_humanity = |at: &Holding| at.group.humanity.ends().1;
    let most_aim = |at: &Holding| at.game.rules.numbers.aim_turns;
    vec![
        // As an attacker would meet it: with the shield, the stance and Willpower.
        number("defense", Sort::Stat { floor: 0 }, most_defense, |fight, who, other| {
            fight.defense(who, other)
        }),
        stat!(violence, 0),
        stat!(elegance, 0),
        stat!(intelligence, 0),
        stat!(initiative, i32::MIN),
        stat!(speed, 0),
        stat!(modifier, i32::MIN),
        stat!(armour, 0),
        stat!(shield, 0),
        number("willpower", Sort::Gauge, most_willpower, |fight, who, _| fight.willpower.get(who))
            .written(spend),
        number("humanity", Sort::State, most_humanity, |fight, who, _| fight.humanity.get(who)),
        number("ammo", Sort::State, |at| at.group.most_ammo(), ammo),
        number("aim", Sort::State, most_aim, |fight, who, _| fight.gun.aim.get(who)),
        flag("armed", Sort::State, |fight, who, _| fight.is_armed(who)),
        flag("ranged", Sort::State, |fight, who, _| fight.arms.is_ranged(fight.weapon.get(who))),
        flag("in_cover", Sort::State, |fight, who, _| fight.cover.get(who).gt(Cover::None as i32)),
        flag("clinched", Sort::State, |fight, who, _| fight.is_clinched(who)),
        flag("prone", Sort::State, |fight, who, _| fight.body.prone.get(who)),
        flag("dazed", Sort::State, |fight, who, _| fight.body.dazed.get(who).gt(0)),
        number("distance", Sort::Fact, |at| at.game.widest_gap(at.groups, at.max_rounds), distance),
        flag("acts_first", Sort::Fact, |fight, who, other| fight.acts_before(who, other)),
        flag("can_counter", Sort::Fact, |fight, who, other| {
            fight.is_in(who) & fight.is_in(other) & fight.can_counter(who, other)
        }),
        // The attack roll.
        Term::unread("dice", Sort::Bonus),
        Term::unread("superficial", Sort::Harm).written(|fight, source, victim, points| {
            fight.take_damage(
                source,
                victim,
                points * fight.numbers.superficial_half_hp,
                Flag::FALSE,
            );
        }),
    ]
});

type Reading<T> = fn(&Fight, Who, Who) -> T;

fn number(name: &str, sort: Sort, most: fn(&Holding) -> i32, read: Reading<Num>) -> Term {
    Term::new(name, sort, move |holding| Span { least: 0, most: most(holding) }, read)
}

fn flag(name: &str, sort: Sort, read: Reading<Flag>) -> Term {
    let span = |_: &Holding| Span { least: 0, most: 1 };
    Term::new(name, sort, span, move |fight, who, other| read(fight, who, other).count())
}

fn most_defense(&Holding { game, group, changed, .. }: &Holding) -> i32 {
    let (numbers, is_changed) =
        (&game.rules.numbers, |name| changed.iter().any(|term| term == name));
    // The target of an `attack` can dodge without a tactic.
    let dodges = group.may(Action::Dodge) || game.is_one_attack;
    // The rulebook allows for a change to Defense, but not for a dodge multiplying it.
    let changes = i32::from(is_changed("defense") && dodges) + i32::from(is_changed("shield"));
    let most = basis::defense(group).span().most + basis::shield(group).span().most;
    let factor = if dodges { numbers.dodge_factor } else { 1 };
    (most + changes * limits::DICE) * factor + numbers.evasive_defense + numbers.willpower_defense
}

// The solver forgets the weapon and the place of one who is out, so these two are bounded.
fn ammo(fight: &Fight, who: Who, _: Who) -> Num {
    fight.rounds_left(who).min(fight.roster.number(who, &Group::most_ammo))
}

/// Where the other is no enemy, it is to the nearest one.
fn distance(fight: &Fight, who: Who, other: Who) -> Num {
    let nearest = fight.gap_to_nearest(who).only_if(fight.enemies_present(who).gt(0));
    let metres = fight.roster.are_enemies(who, other).select(fight.gap(who, other), nearest);
    metres.min(fight.spec.game.widest_gap(&fight.spec.groups, fight.spec.max_rounds))
}

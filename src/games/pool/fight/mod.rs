//! What the pool game gives to the [`combat`] loop. HP is counted in halves.
//!
//! What a combatant can do is listed in [`manoeuvres`], and what can befall it in [`statuses`].

mod actions;
mod advice;
mod arms;
mod best;
mod ground;
mod group;
mod guns;
mod harm;
mod manoeuvres;
mod one_attack;
mod scenes;
mod situation;
mod state;
mod statuses;
mod story;
mod strike;
mod targeting;
mod terms;
mod tidy;
mod turn;
mod willpower;

pub use group::basis;
use itertools::Itertools;
pub use manoeuvres::Action;
use state::State;
use targeting::Outlook;
pub use terms::TERMS;

use super::house::{Ammunition, InitiativeRuling as WhenRolled};
use super::keys::{self, limits};
use super::roll::DicePool;
use super::setup::{Encounter, Group, Manner, PoolFight, Side, Spend, Tactic};
use crate::games::combat::rules::{GameRoll, Reckoning};
use crate::games::combat::{self, Initiative, Move, Plan, Ruleset, Term, Who, who};
use crate::program::{Flag, Num, Oversize, Scorecard, Span, pick};
use crate::spec::Reader;
use crate::spec::repertoire::Repertoire;
use crate::stats::Meaning;
use crate::text::{Language, Named, Text, text};

type Fight<'a> = combat::Fight<'a, PoolFight>;
type Roster<'a> = combat::Roster<'a, PoolFight>;
type Band<'a> = combat::Band<'a, PoolFight>;

/// The list of the manoeuvres that do nothing to a combatant.
pub const IMMUNE: &str = "immune";

const HUMANITY: Meaning = Meaning::new("humanity", &text!("Humanity")).detail();

impl Ruleset for PoolFight {
    type Traits = super::setup::Combatant;
    type State<'a> = State<'a>;
    type Action = Action;
    type Manner = Manner;
    type Outlook = Outlook;

    const PER_HP: i32 = 2;
    const SPARES_THE_FALLEN: bool = true;
    const DAMAGE_KINDS: &[&str] = &["aggravated", "superficial"];
    const LISTS: &[&str] = &[IMMUNE];
    const ROLL: Option<GameRoll> = Some(GameRoll {
        name: "successes",
        most_given: limits::DICE,
        most_rolled: |dice| 100 * dice + 1000,
    });
    const DEFAULT: Move<Action> = Move::BuiltIn(Action::Attack);
    const EXAMPLES: [&str; 2] = ["preset = \"starting\"", "preset = \"dangerous\""];

    fn declare<'a>(spec: &'a Encounter, roster: &Roster<'a>) -> State<'a> {
        State::new(spec, roster)
    }

    fn create(fight: &Fight, row: usize) {
        fight.equip(row);
    }

    fn max_hp(fight: &Fight, who: Who) -> Num {
        fight.stats.hp.get(who)
    }

    fn hp_range(group: &Group) -> Span {
        basis::hp(group).span()
    }

    fn terms() -> &'static [Term<Self>] {
        &TERMS
    }

    fn roll(fight: &Fight, dice: Num) -> Num {
        fight.successes(DicePool::new(dice, text!("asked for")), i32::MAX)
    }

    fn danger(fight: &Fight, who: Who) -> Num {
        fight.stat(&fight.stats.violence, who, who)
            + fight.arms.number(fight.weapon.get(who), &|arm| arm.damage(fight.numbers))
    }

    /// A weapon's ability needs that to be in hand.
    fn is_in_force(fight: &Fight, ability: usize, who: Who) -> Flag {
        let is_lent = |group: &Group| {
            group.lent_abilities.contains(&ability) && !group.abilities.contains(&ability)
        };
        let held = fight.weapon.get(who);
        let arm = fight.wielded.get().map_or(held, |(actor, arm)| who.is(actor).select(arm, held));
        !fight.roster.flag(who, &is_lent)
            | fight.arms.flag(arm, &|arm| arm.weapon.abilities.contains(&ability))
    }

    fn initiative(spec: &Encounter) -> Option<Initiative> {
        Some(Initiative {
            scores: Span { least: -10_000, most: 10_000 },
            is_each_round: spec.game.rules.initiative == WhenRolled::EachRound,
            reads: vec![spec.book.term("initiative")],
            fixed: Vec::new(),
        })
    }

    fn roll_initiative(fight: &Fight, row: usize, roller: &dyn Fn() -> Text) -> Num {
        fight.roll_initiative(row, roller)
    }

    fn initiative_basis(fight: &Fight, group: &Group) -> Option<Vec<Num>> {
        Some(vec![fight.common_initiative(group)?.into_iter().sum()])
    }

    fn haste(spec: &Encounter, group: &Group) -> Option<i32> {
        let bonus = spec.game.rules.numbers.willpower_initiative;
        group.may_spend_on(Spend::Initiative).then_some(bonus)
    }

    fn is_hasty(fight: &Fight, who: Who) -> Flag {
        fight.will.hasty.get(who)
    }

    fn may_be_hasty_later(fight: &Fight, who: Who) -> Flag {
        fight.willpower.get(who).gt(0)
    }

    fn read_manner(entry: &Reader, action: Option<Move<Action>>) -> Manner {
        keys::manner(entry, action)
    }

    fn conditions(group: &Group) -> Vec<&Reckoning> {
        group.merits.iter().flat_map(|merit| &merit.when).collect()
    }

    fn is_able(fight: &Fight, actor: Who) -> Flag {
        fight.keeps_its_action(actor)
    }

    fn look(fight: &Fight, actor: Who) -> Outlook {
        fight.change_to_mounted(actor);
        fight.look(actor, true)
    }

    fn forced(fight: &Fight, outlook: &Outlook) -> Option<(Action, Flag)> {
        let (actor, runs_out) = (outlook.actor, fight.magazine(outlook.arm).gt(0));
        let is_empty = fight.ammo.get(actor).is(0) | fight.gun.reloading.get(actor).gt(0);
        Some((Action::Reload, runs_out & is_empty))
    }

    fn usual_target(fight: &Fight, action: Action, outlook: &Outlook) -> Option<Who> {
        Some(match action {
            Action::BreakFree => fight.body.clinch.get(outlook.actor).max(0),
            Action::Finish => fight.helpless(outlook).1,
            _ if action.is_melee() => outlook.melee_target,
            _ => outlook.target,
        })
    }

    fn reaches(fight: &Fight, action: Action, outlook: &Outlook, enemy: usize) -> Flag {
        fight.is_open_to(outlook, outlook.ranged & !action.is_melee(), enemy)
    }

    fn is_possible(fight: &Fight, action: Action, outlook: &Outlook, target: Who) -> Flag {
        fight.is_possible(action, outlook, target)
    }

    fn is_immune(fight: &Fight, action: Action, target: Who) -> Flag {
        fight.is_immune(action, target)
    }

    fn needs_target(action: Action, outlook: &Outlook) -> Flag {
        outlook.ranged.either(outlook.can_shoot, outlook.can_strike()) | (action != Action::Attack)
    }

    fn act(fight: &Fight, plan: &mut Plan<Self>) {
        fight.take_turn(plan);
    }

    fn options(spec: &Encounter, group: &Group) -> Vec<(Text, Tactic)> {
        best::options(spec, group)
    }

    fn counted(spec: &Encounter, group: &Group) -> Vec<Move<Action>> {
        let runs_out = group.weapons().any(|weapon| weapon.magazine.is_some());
        let reloads = runs_out && spec.game.rules.ammunition != Ammunition::Unlimited;
        let is_taken = |&action: &Action| group.may(action) || action == Action::Reload && reloads;
        let built_in = Action::ALL.iter().copied().filter(is_taken).map(Move::BuiltIn);
        built_in.chain(group.custom_actions().into_iter().map(Move::Custom)).collect()
    }

    fn repertoire(spec: &Encounter, group: &Group, table: &Reader) -> Repertoire {
        keys::repertoire(spec, group, table)
    }

    fn drop_best_play(group: &mut Group) {
        if group.spend == Spend::Any {
            group.spend = Spend::Attack;
        }
    }

    fn harm(fight: &Fight, source: Who, victim: Who, amount: Num) {
        fight.take_damage(source, victim, amount, Flag::TRUE);
    }

    fn wound(fight: &Fight, source: Who, victim: Who, points: Num, kind: Num) -> Num {
        fight.take_points(source, victim, points, !kind.is(harm::SUPERFICIAL))
    }

    /// Superficial damage heals first.
    fn after_healing(fight: &Fight, who: Who) {
        let lost = Self::max_hp(fight, who) * 2 - combat::Arena::hp(fight, who);
        fight.aggravated.set(who, fight.aggravated.get(who).min(lost).max(0));
    }

    fn after_leaving(fight: &Fight, who: Who) {
        fight.release(who);
    }

    fn begin_scene(fight: &Fight, scene: i32) {
        fight.meet(scene);
    }

    fn welcome(fight: &Fight, arrives: &[Flag]) {
        fight.welcome(arrives);
    }

    fn prepares(spec: &Encounter) -> bool {
        spec.present().any(Group::spends_for_the_round)
    }

    fn prepare_round(fight: &Fight) {
        fight.spend_for_the_round();
    }

    fn decides_for_the_round(fight: &Fight) -> Flag {
        let decides = |group: &Group| group.plays_best() && group.spends_for_the_round();
        let rows = fight.roster.all().filter(|&row| decides(fight.roster.rows[row]));
        Flag::any(rows.map(|row| fight.willpower.get(who(row)).gt(0)))
    }

    fn begin_turn(fight: &Fight, actor: Who) {
        fight.drop_stance(actor);
    }

    fn end_round(fight: &Fight) {
        fight.count_down_statuses();
    }

    fn minds_the_fallen(&self) -> bool {
        self.rules.humanity
    }

    fn end_scene(fight: &Fight) {
        let tested = fight.roster.side(Side::Party).filter(|_| fight.rules.humanity);
        tested.for_each(|row| fight.test_humanity(who(row)));
    }

    fn rest(fight: &Fight, row: usize, won: Num) {
        fight.recover(row, won);
    }

    fn renew(fight: &Fight, row: usize) {
        fight.shake_off(row);
        fight.take_the_field(row);
    }

    fn tidy(fight: &Fight) {
        fight.tidy_ground();
    }

    fn forget(fight: &Fight, row: usize, has_a_sequel: bool) {
        fight.forget(row, has_a_sequel);
    }

    fn introduction(fight: &Fight, row: usize) -> Text {
        fight.stat_line(row)
    }

    fn details(fight: &Fight, row: usize) -> Vec<Text> {
        fight.details(row)
    }

    fn tell_party(fight: &Fight) {
        fight.tell_party();
    }

    fn measure_group(fight: &Fight, card: &mut Scorecard, band @ Band { group, rows, .. }: &Band) {
        if group.side == Side::Party && fight.rules.humanity {
            let (name, left) = (HUMANITY.of(&[&group.name]), |row| fight.humanity.get(who(row)));
            match group.muster.is_drawn() {
                true => {
                    let left = pick(fight.any_member(band), rows.clone().map(left));
                    card.mean_given(name, left, 1, fight.exists(rows.start))
                }
                false => card.mean(name, rows.clone().map(left).sum(), rows.len() as i32),
            }
        }
    }

    fn readings(spec: &Encounter, language: Language) -> Vec<String> {
        let of_weapons = spec.groups.iter().flat_map(Group::arms).filter_map(|weapon| {
            let formula = weapon.successes.as_ref()?;
            Some(formula.reading(&format!("{}.successes", weapon.name), language))
        });
        spec.game.rules.readings(language).into_iter().chain(of_weapons).unique().collect()
    }

    fn remedy(spec: &Encounter, too_large_for: Oversize) -> Option<Text> {
        spec.advice(too_large_for)
    }
}

//! What is reported about any finished fight.

use std::ops::Range;

use super::{Account, Band, Combatants, Roster, Side, Standing};
use crate::program::{Flag, Num, Scorecard, pick, uniform};
use crate::stats::{Ending, Meaning};
use crate::text::{Named, text};

const WIN: Meaning = Meaning::new("win", &text!("Win"))
    .titled(&text!("Chance to win"))
    .objective()
    .ending(Ending::Good);
const LOSS: Meaning =
    Meaning::new("loss", &text!("Loss")).titled(&text!("Chance to lose")).ending(Ending::Bad);
const FLED: Meaning =
    Meaning::new("fled", &text!("Fled")).titled(&text!("Chance to flee")).ending(Ending::Fair);
const UNFINISHED: Meaning = Meaning::new("unfinished", &text!("Unfinished")).ending(Ending::Open);
const ROUNDS: Meaning = Meaning::new("rounds", &text!("Rounds"));
const PARTY_DOWN: Meaning = Meaning::new("party_down", &text!("Party down"));
const FOES_DOWN: Meaning = Meaning::new("foes_down", &text!("Foes down"));

const DOWN: Meaning =
    Meaning::new("down", &text!("Down")).titled(&text!("Chance of going down")).share().detail();
const DEAD: Meaning =
    Meaning::new("dead", &text!("Dead")).titled(&text!("Chance of dying")).share().detail();
const HP_LEFT: Meaning = Meaning::new("hp_left", &text!("HP left")).detail();
const HP_LEFT_IF_WIN: Meaning =
    Meaning::new("hp_left_if_win", &text!("HP left after a win")).detail();
const HP_LEFT_IF_LOSS: Meaning =
    Meaning::new("hp_left_if_loss", &text!("HP left after the party's loss")).detail();
const DAMAGE_BY: Meaning = Meaning::new("damage_by", &text!("Damage dealt")).detail();
const USED: Meaning = Meaning::new("used", &text!("Times used")).detail();

const SURVIVAL: Meaning = Meaning::new("survival", &text!("Survival"))
    .titled(&text!("Chance that the party is still up"));
const WON: Meaning = Meaning::new("won", &text!("Already won")).detail();
const FIGHTING: Meaning = Meaning::new("fighting", &text!("Still fighting")).detail();

pub const METRICS: [Meaning; 17] = [
    WIN,
    LOSS,
    FLED,
    UNFINISHED,
    ROUNDS,
    PARTY_DOWN,
    FOES_DOWN,
    DOWN,
    DEAD,
    HP_LEFT,
    HP_LEFT_IF_WIN,
    HP_LEFT_IF_LOSS,
    DAMAGE_BY,
    USED,
    SURVIVAL,
    WON,
    FIGHTING,
];

/// How a fight ended. It is reported in parts, so that a game can put its own metrics between.
pub struct Aftermath<'a> {
    pub win: Flag,
    loss: Flag,
    ended: Flag,
    is_down: &'a dyn Fn(usize) -> Flag,
    /// How many of the state's units of HP make a point.
    per_hp: i32,
}

impl<'a> Aftermath<'a> {
    /// Reports the fight as a whole. A beaten party has fled if any of its rows has.
    pub fn report(
        sheet: &mut Scorecard,
        roster: &Roster<impl Combatants>,
        standing: &Standing,
        has_fled: &dyn Fn(usize) -> Flag,
        is_down: &'a dyn Fn(usize) -> Flag,
        per_hp: i32,
    ) -> Self {
        let beaten = standing.of(Side::Party).is(0);
        // If both sides go out together, the party has lost.
        let win = standing.of(Side::Foes).is(0) & !beaten;
        let escaped = Flag::any(roster.side(Side::Party).map(has_fled));
        let aftermath = Self { win, loss: beaten & !escaped, ended: win | beaten, is_down, per_hp };
        sheet.chance(WIN, win);
        sheet.chance(LOSS, aftermath.loss);
        sheet.chance(FLED, beaten & escaped);
        sheet.chance(UNFINISHED, !aftermath.ended);
        let [party, foes] = Side::BOTH.map(|side| aftermath.down(roster.side(side)));
        for (name, amount) in [(ROUNDS, sheet.clock()), (PARTY_DOWN, party), (FOES_DOWN, foes)] {
            sheet.mean(name, amount, 1);
            sheet.distribution(name, amount, 1);
        }
        aftermath
    }

    fn down(&self, rows: Range<usize>) -> Num {
        rows.map(|row| (self.is_down)(row).count()).sum()
    }

    /// What became of a group's members.
    pub fn report_fates<A>(
        &self,
        sheet: &mut Scorecard,
        band: &Band<impl Combatants>,
        account: &Account<A>,
        hp: &dyn Fn(usize) -> Num,
    ) {
        let (group, count) = (&[band.group.name()], band.rows.len() as i32);
        // What the winners have left tells how close it was.
        let (left_if_winning, is_winning) = match band.group.side() {
            Side::Party => (HP_LEFT_IF_WIN.of(group), self.win),
            Side::Foes => (HP_LEFT_IF_LOSS.of(group), self.loss),
        };
        if let Some((size, is_dead)) = account.drawn {
            // Members are alike, and the first is there whenever any is.
            let (first, exists) = (band.rows.start, size.get().gt(0));
            sheet.mean_given(DOWN.of(group), (self.is_down)(first).count(), 1, exists);
            sheet.mean_given(DEAD.of(group), is_dead.get().count(), 1, exists);
            sheet.mean_given(HP_LEFT.of(group), hp(first), self.per_hp, exists);
            sheet.distribution(HP_LEFT.of(group), hp(first), self.per_hp);
            sheet.mean_given(left_if_winning, hp(first), self.per_hp, is_winning & exists);
            return;
        }
        let hp = || band.rows.clone().map(hp);
        sheet.mean(DOWN.of(group), self.down(band.rows.clone()), count);
        sheet.total(DEAD.of(group), account.dead, count);
        sheet.mean(HP_LEFT.of(group), hp().sum(), self.per_hp * count);
        // Members' fates are linked, so one at random makes each trial a single observation.
        sheet.distribution(HP_LEFT.of(group), pick(uniform(count), hp()), self.per_hp);
        sheet.mean_given(left_if_winning, hp().sum(), self.per_hp * count, is_winning);
    }

    /// What a group did.
    pub fn report_deeds<'n, A: Copy>(
        &self,
        sheet: &mut Scorecard,
        group: &impl Combatants,
        account: &Account<A>,
        name: &dyn Fn(A) -> &'n str,
    ) {
        sheet.total(DAMAGE_BY.of(&[group.name()]), account.damage, self.per_hp);
        for &(action, uses) in &account.actions {
            sheet.total(USED.of(&[group.name(), name(action)]), uses, 1);
        }
        for (number, &taken) in (1..).zip(&account.tactics) {
            let path = format!("{}.{}.tactics.{number}", group.side().name(), group.name());
            sheet.tactic(&path, taken);
        }
    }

    pub fn report_curves(&self, sheet: &mut Scorecard) {
        sheet.falling(SURVIVAL, self.loss);
        sheet.rising(WON, self.win);
        sheet.falling(FIGHTING, self.ended);
    }
}

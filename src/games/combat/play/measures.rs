//! What is counted during a fight, and reported after it.

use super::{Fight, Out};
use crate::games::combat::rules::Arena;
use crate::games::combat::{Band, Move, Ruleset, Side, Who, who};
use crate::program::{Counter, Flag, Num, Scorecard, Var, pick, uniform};
use crate::stats::{Ending, Meaning};
use crate::text::{Named, text};

pub const WIN: Meaning = Meaning::new("win", &text!("Win"))
    .titled(&text!("Chance to win"))
    .objective()
    .ending(Ending::Good);
pub const LOSS: Meaning =
    Meaning::new("loss", &text!("Loss")).titled(&text!("Chance to lose")).ending(Ending::Bad);
const FLED: Meaning =
    Meaning::new("fled", &text!("Fled")).titled(&text!("Chance to flee")).ending(Ending::Fair);
pub const UNFINISHED: Meaning =
    Meaning::new("unfinished", &text!("Unfinished")).ending(Ending::Open);
const BOTH_DOWN: Meaning = Meaning::new("both_down", &text!("Both sides down"))
    .titled(&text!("Chance that both sides go down together"))
    .detail();
const ROUNDS: Meaning = Meaning::new("rounds", &text!("Rounds"));
const PARTY_DOWN: Meaning = Meaning::new("party_down", &text!("Party down"));
const FOES_DOWN: Meaning = Meaning::new("foes_down", &text!("Foes down"));

pub const SCENES_WON: Meaning = Meaning::new("scenes_won", &text!("Scenes won"));

const DOWN: Meaning =
    Meaning::new("down", &text!("Down")).titled(&text!("Chance of going down")).share().detail();
const FELL: Meaning = Meaning::new("fell", &text!("Fell"))
    .titled(&text!("Chance of going down at least once"))
    .share()
    .detail();
pub const DEAD: Meaning =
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

/// No total is taken to pass this, which is checked in play.
const MOST_COUNTED: i32 = 1 << 29;

/// One band's running totals, which tell why a fight went as it did.
pub struct Account<A> {
    dead: Counter,
    /// In its place where the count is drawn, since it is then read in the trial.
    dead_of_drawn: Var<Num>,
    /// HP taken off its enemies.
    damage: Counter,
    actions: Vec<(Move<A>, Counter)>,
    tactics: Vec<Counter>,
}

impl<R: Ruleset> Fight<'_, R> {
    pub(super) fn open_ledger(&self) -> Vec<Account<R::Action>> {
        let (spec, roster) = (self.spec, &self.roster);
        let accounts = roster.bands.iter().map(|band| {
            let (group, members) = (band.group, band.rows.len() as i32);
            let scenes = (1..=self.scenes).filter(|&scene| group.is_in_scene(scene)).count() as i32;
            let turns = (members * spec.max_rounds).saturating_mul(scenes * group.muster.attacks);
            let turns = if group.used.is_empty() { turns.min(MOST_COUNTED) } else { MOST_COUNTED };
            let enemies = roster.rows[roster.side(group.side.enemy())].iter();
            let hp: i32 = enemies.map(|enemy| R::hp_range(enemy).most).sum();
            // Minions may meet the same party in several scenes, and the party's come back.
            let lives = if self.has_absentees() { self.scenes } else { 1 };
            let damage =
                f64::from(R::PER_HP) * (f64::from(hp) * f64::from(lives) + spec.most_healing());
            let actions = R::counted(spec, group).into_iter();
            let tactics = group.tactics.list.iter().filter(|_| !group.plays_best());
            Account {
                dead: Counter::new("dead", members),
                dead_of_drawn: Var::new(
                    "dead",
                    0..=members * i32::from(group.muster.is_drawn()),
                    0,
                ),
                damage: Counter::new("damage_by", (damage as i32).min(2 * MOST_COUNTED)),
                actions: actions.map(|action| (action, Counter::new("used", turns))).collect(),
                // One that takes no action can be followed by another in the same turn.
                tactics: tactics.map(|_| Counter::new("tactic", 2 * turns)).collect(),
            }
        });
        accounts.collect()
    }

    fn accounts(&self) -> impl Iterator<Item = (&Band<'_, R>, &Account<R::Action>)> {
        self.roster.bands.iter().zip(&self.ledger)
    }

    pub(super) fn count_damage(&self, source: Who, damage: Num) {
        self.accounts()
            .for_each(|(band, account)| account.damage.add(damage.only_if(band.has(source))));
    }

    pub(super) fn count_death(&self, victim: Who) {
        for (band, account) in self.accounts().filter(|(band, _)| !self.remembers_the_dead(band)) {
            let death = band.has(victim).count();
            match band.group.muster.is_drawn() {
                true => account.dead_of_drawn.add(death),
                false => account.dead.add(death),
            }
        }
    }

    /// Whether its dead can be counted at the end. They must be, if they can come back as minions.
    fn remembers_the_dead(&self, Band { group, .. }: &Band<R>) -> bool {
        let returns = group.side == Side::Party && self.scenes > 1 && group.muster.are_minions();
        self.keeps_the_fallen || returns
    }

    pub(super) fn count_actions(&self, actor: Who, is_taken: &dyn Fn(Move<R::Action>) -> Flag) {
        for (band, account) in self.accounts() {
            for &(action, uses) in &account.actions {
                uses.add((band.has(actor) & is_taken(action)).count());
            }
        }
    }

    /// The tactic at this place in the band's list was `taken`.
    pub fn count_tactic(&self, band: &Band<R>, place: usize, taken: Flag) {
        for (_, account) in self.accounts().filter(|(other, _)| other.index == band.index) {
            account.tactics[place].add(taken.count());
        }
    }

    pub(super) fn measure(&self, card: &mut Scorecard) {
        let (party, win) = (self.roster.side(Side::Party), self.is_won());
        let beaten = self.standing(Side::Party).is(0);
        let escaped = Flag::any(party.map(|row| self.is_out(who(row), Out::Fled)));
        let (loss, ended) = (beaten & !escaped, win | beaten);
        card.chance(WIN, win);
        card.chance(LOSS, loss);
        card.chance(FLED, beaten & escaped);
        card.chance(UNFINISHED, !ended);
        let [party, foes] =
            Side::BOTH.map(|side| self.roster.side(side).map(|row| self.down(row)).sum());
        for (name, amount) in [(ROUNDS, card.clock()), (PARTY_DOWN, party), (FOES_DOWN, foes)] {
            card.mean(name, amount, 1);
            card.distribution(name, amount, 1);
        }
        if self.scenes > 1 {
            card.mean(SCENES_WON, self.scene.get() - (!win).count(), 1);
        }
        if !self.spec.game.has_metric(BOTH_DOWN.name) {
            // By a game's own rules, nobody goes down in its own blow.
            let can_be = !self.spec.book.is_empty() || self.downfall.has_formulas();
            card.chance(BOTH_DOWN, loss & self.standing(Side::Foes).is(0) & can_be);
        }
        R::measure(self, card, win);
        for (band, account) in self.accounts() {
            // What the winners have left tells how close it was.
            let if_winning = match band.group.side {
                Side::Party => (HP_LEFT_IF_WIN, win),
                Side::Foes => (HP_LEFT_IF_LOSS, loss),
            };
            self.measure_fates(card, band, account, if_winning);
            R::measure_group(self, card, band);
            self.measure_deeds(card, band, account);
        }
        card.falling(SURVIVAL, loss);
        card.rising(WON, win);
        card.falling(FIGHTING, ended);
        self.referee.report(card);
    }

    fn down(&self, row: usize) -> Num {
        (self.is_down(who(row)) & self.exists(row)).count()
    }

    /// The place of one of a band's members, by lot among those that this trial has.
    pub fn any_member(&self, Band { group, rows, .. }: &Band<R>) -> Num {
        match group.muster.is_drawn() {
            true => uniform(self.roll_call.size(rows.start).max(1)),
            false => uniform(rows.len() as i32),
        }
    }

    /// What became of a group's members.
    fn measure_fates(
        &self,
        card: &mut Scorecard,
        band @ Band { group, rows, .. }: &Band<R>,
        account: &Account<R::Action>,
        (left_if_winning, is_winning): (Meaning, Flag),
    ) {
        let (name, count, per_hp) = (&[&*group.name], rows.len() as i32, R::PER_HP);
        let hp = || rows.clone().map(|row| self.hp(who(row)).min(per_hp * R::hp_range(group).most));
        let (down, member) = (rows.clone().map(|row| self.down(row)).sum(), self.any_member(band));
        // Members' fates are linked, so one at random makes each trial a single observation.
        let left = pick(member, hp());
        let fell = rows
            .clone()
            .map(|row| self.down(row).max(self.has_fallen.row(row).get().count()))
            .sum();
        let fell = Some(fell).filter(|_| !self.spec.game.has_metric(FELL.name));
        let dead = rows.clone().map(|row| self.is_out(who(row), Out::Dead).count());
        let dead = self.remembers_the_dead(band).then(|| dead.sum::<Num>());
        if group.muster.is_drawn() {
            let (exists, dead) =
                (self.exists(rows.start), dead.unwrap_or(account.dead_of_drawn.get()));
            card.mean_given(DOWN.of(name), member.lt(down).count(), 1, exists);
            fell.inspect(|&fell| {
                card.mean_given(FELL.of(name), member.lt(fell).count(), 1, exists)
            });
            card.mean_given(DEAD.of(name), member.lt(dead).count(), 1, exists);
            card.mean_given(HP_LEFT.of(name), left, per_hp, exists);
            card.mean_given(left_if_winning.of(name), left, per_hp, is_winning & exists);
        } else {
            card.mean(DOWN.of(name), down, count);
            fell.inspect(|&fell| card.mean(FELL.of(name), fell, count));
            match dead {
                Some(dead) => card.mean(DEAD.of(name), dead, count),
                None => card.total(DEAD.of(name), account.dead, count),
            }
            card.mean(HP_LEFT.of(name), hp().sum(), per_hp * count);
            card.mean_given(left_if_winning.of(name), hp().sum(), per_hp * count, is_winning);
        }
        card.distribution(HP_LEFT.of(name), left, per_hp);
    }

    /// What a group did.
    fn measure_deeds(&self, card: &mut Scorecard, band: &Band<R>, account: &Account<R::Action>) {
        let (is_minion, name) = (band.group.muster.are_minions(), &*band.group.name);
        let side = if is_minion { "presets" } else { band.group.side.name() };
        card.total(DAMAGE_BY.of(&[name]), account.damage, R::PER_HP);
        for &(action, uses) in &account.actions {
            card.total(USED.of(&[name, self.spec.name_of(action)]), uses, 1);
        }
        for (number, &taken) in
            (1..).zip(&account.tactics).filter(|_| band.group.tactics.is_watched)
        {
            card.tactic(&format!("{side}.{name}.tactics.{number}"), taken);
        }
    }
}

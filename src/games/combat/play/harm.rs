//! Losing HP, going down, rising, and leaving the fight.

use super::{Fight, Out};
use crate::games::combat::rules::{Arena, Track};
use crate::games::combat::{Downfall, Ruleset, Side, Who, who};
use crate::program::{Flag, Num, Span, tell, when};
use crate::text::{Text, text};

impl<R: Ruleset> Fight<'_, R> {
    /// Takes up to `damage` units of HP, and gives those that were lost and those that are left.
    /// They count for `source` where it `is_hostile`.
    pub fn lose_hp(&self, source: Who, victim: Who, damage: Num, is_hostile: Flag) -> (Num, Num) {
        let before = self.hp.get(victim);
        let (lost, left) = (damage.min(before), (before - damage).max(0));
        self.hp.set(victim, left);
        self.count_damage(source, lost.only_if(is_hostile));
        (lost, left)
    }

    /// Harm in a game that has no rules of its own for it. It gives the excess.
    pub fn hurt(&self, source: Who, victim: Who, amount: Num, kind: Option<Num>) -> Num {
        let was_in = self.is_in_if_reached(victim);
        let (lost, left) =
            self.lose_hp(source, victim, amount, self.roster.are_enemies(source, victim));
        let falls = was_in & left.is(0) & self.downfall.down.is_none();
        tell!(self.harm_in_words(victim, (amount, kind), (lost, left), falls));
        when(falls, || match self.keeps_the_fallen {
            true => self.fell(source, victim, self.downfall.dead.is_none().into()),
            false => self.go_down(source, victim, Flag::TRUE),
        });
        amount - lost
    }

    /// For one whom harm has reached, which unless the fallen are kept is one who is in.
    pub fn is_in_if_reached(&self, victim: Who) -> Flag {
        if self.keeps_the_fallen { self.is_in(victim) } else { Flag::TRUE }
    }

    fn harm_in_words(
        &self,
        victim: Who,
        (amount, kind): (Num, Option<Num>),
        (lost, left): (Num, Num),
        falls: Flag,
    ) -> Text {
        let (who, is_hurt) = (self.name(victim), amount.gt(0));
        let [amount, before, left] =
            [amount, lost + left, left].map(|hp| Text::parts(hp, R::PER_HP));
        let kind = kind.map_or(Text::EMPTY, |kind| {
            let words = (0..=kind.span().most).map(|at| Text::name(&self.spec.book.word(at)));
            Text::when(kind.gt(0), text!(" ({kind})", kind = Text::one_of(kind, words.collect())))
        });
        let amount = amount + kind;
        let lines = vec![
            text!("    {who} loses no HP", who),
            text!(
                "    {who} takes {amount}: from {before} to {left} HP",
                who,
                amount,
                before,
                left
            ),
            text!(
                "    {who} takes {amount}: from {before} to 0 HP, and is down",
                who,
                amount,
                before
            ),
        ];
        Text::one_of(falls.select(2, is_hurt.count()), lines)
    }

    /// For one who was in, and has no HP left. A lethal fall is its death, unless it rescues itself.
    pub fn go_down(&self, source: Who, victim: Who, is_lethal: Flag) {
        when(is_lethal, || match self.keeps_the_fallen {
            true => self.out.set(victim, Out::Doomed as i32),
            false => self.die(victim),
        });
        self.leave(victim);
        self.referee.fell(victim, source);
    }

    /// The same for one who may keep its HP.
    pub fn fell(&self, source: Who, victim: Who, is_lethal: Flag) {
        let Some(is_falling) = self.quiet_fall else {
            self.out.set(victim, Out::Felled as i32);
            return self.go_down(source, victim, is_lethal);
        };
        self.out.set(victim, Out::Doomed as i32 + self.referee.depth());
        is_falling.set(true);
        self.go_down(source, victim, Flag::FALSE);
    }

    pub(super) fn settle_quietly(&self, rows: Span) {
        let Some(is_falling) = self.quiet_fall else { return };
        when(is_falling.get(), || {
            for row in self.roster.all().map(who).filter(|row| rows.covers(row.span())) {
                when(self.out.get(row).ge(Out::Doomed as i32 + self.referee.depth()), || {
                    let lives =
                        self.downfall.dead.map_or(Flag::FALSE, |dead| !self.is_dead_by(dead, row));
                    when(lives, || self.out.set(row, Out::Felled as i32));
                    when(!lives, || self.die(row));
                });
            }
        });
        self.note_no_falls();
    }

    /// For a point at which every fall is over, which the recording can't tell by itself.
    pub(super) fn note_no_falls(&self) {
        self.quiet_fall.filter(|_| self.referee.depth() == 0).inspect(|it| it.set(false));
    }

    fn is_falling(&self, who: Who) -> Flag {
        match self.quiet_fall {
            Some(_) => self.out.get(who).ge(Out::Doomed as i32),
            None => self.referee.is_falling(who),
        }
    }

    /// Kills one who is down and lives, once any `down` of its own is over.
    pub fn finish_off(&self, source: Who, victim: Who) {
        self.lose_hp(source, victim, self.hp.get(victim), self.roster.are_enemies(source, victim));
        let is_falling =
            if self.keeps_the_fallen { self.referee.is_falling(victim) } else { Flag::FALSE };
        self.out.set(victim, is_falling.select(Out::Doomed as i32, Out::No as i32));
        when(!is_falling, || self.die(victim));
    }

    /// As an action of its own.
    pub fn run_away(&self, who: Who) {
        self.with_its_falls(&mut || self.flee(who));
    }

    pub(super) fn take_flight(&self, who: Who) {
        self.out.set(who, Out::Fled as i32);
        self.leave(who);
        self.test_out(None, Some(who), Flag::FALSE);
    }

    /// As a scene ends: it takes no part in any other.
    pub fn dismiss(&self, who: Who) {
        self.out.set(who, Out::Left as i32);
    }

    /// Between scenes, for one whom the game has knocked out.
    pub fn wake(&self, who: Who) {
        self.out.set(who, Out::No as i32);
    }

    fn die(&self, victim: Who) {
        self.exits.set(self.exits.get() + 1);
        self.count_death(victim);
        let is_missed = !self.roster.is_foe(victim) & self.has_a_sequel();
        when(is_missed | self.keeps_the_fallen, || self.out.set(victim, Out::Dead as i32));
    }

    /// For one who is down and not dead, and whose `down` is over.
    pub(super) fn test_death(&self, victim: Who) {
        when(self.is_doomed(victim), || self.die(victim));
        let Some(dead) = self.downfall.dead else { return };
        when(self.is_out(victim, Out::Felled), || {
            when(self.is_dead_by(dead, victim), || self.die(victim))
        });
    }

    /// By the game's formula, for one who is down. A trace says so.
    fn is_dead_by(&self, formula: usize, who: Who) -> Flag {
        let is_dead = self.referee.reckon(self, formula, who).gt(0);
        when(is_dead, || tell!("    {who} is dead", who = self.name(who)));
        is_dead
    }

    /// For one who was down and not dead.
    pub(super) fn rise(&self, riser: Who) {
        tell!("    {who} is up again", who = self.name(riser));
        self.referee.rose(riser);
        self.has_fallen.raise(riser);
        self.enter(riser);
    }

    pub(super) fn enter(&self, who: Who) {
        self.out.set(who, Out::No as i32);
        self.count_standing(who, 1);
    }

    fn leave(&self, leaver: Who) {
        self.exits.set(self.exits.get() + 1);
        self.count_standing(leaver, -1);
        R::after_leaving(self, leaver);
    }

    fn count_standing(&self, who: Who, change: i32) {
        let is_foe = self.roster.is_foe(who);
        for (side, is_on_it) in [(Side::Party, !is_foe), (Side::Foes, is_foe)] {
            let (before, most) = (self.standing(side), self.roster.side(side).len() as i32);
            let after = match change {
                1 => (before + is_on_it.count()).min(most),
                _ => (before - is_on_it.count()).max(0),
            };
            when(is_on_it.is_possible().into(), || self.standing[side as usize].set(after));
        }
    }

    /// Brings down, raises or kills those of whom the game's formulas now say so. With `changed`,
    /// only that one's numbers can be new. It can rise from a lethal fall where it `is_rescue`.
    pub(super) fn test_out(&self, source: Option<Who>, changed: Option<Who>, is_rescue: Flag) {
        let (Downfall { down, out, dead }, book) = (self.downfall, &self.spec.book);
        if !self.downfall.has_formulas() {
            return;
        }
        let test = |who: Who| {
            let is_rescued = is_rescue & changed.map_or(Flag::FALSE, |changed| changed.is(who));
            let (is_in, may_rise) = (self.is_in(who), self.may_rise(who, is_rescued));
            // Without these, one who has lost its last HP is down already.
            when(is_in & (down.is_some() || out.is_some()), || {
                when(self.should_be_down(who), || {
                    tell!("    {who} is down", who = self.name(who));
                    self.fell(source.unwrap_or(who), who, dead.is_none().into());
                })
            });
            when(may_rise, || {
                let is_down = self.should_be_down(who);
                when(!is_down, || self.rise(who));
                if dead.is_some() {
                    when(is_down & !self.is_falling(who), || self.test_death(who));
                }
            });
        };
        let mut names = self.downfall.formulas().flat_map(|formula| book.names_in(formula));
        if !names.any(|what| book.follows_others(what)) {
            return changed.map_or_else(|| self.roster.all().map(who).for_each(test), test);
        }
        for band in &self.roster.bands {
            let everyone = vec![Flag::TRUE; band.rows.len()];
            for (is_found, member) in self.members_in_order(band.rows.clone(), &everyone) {
                when(is_found, || test(member));
            }
        }
    }

    /// By the game's formulas.
    pub(super) fn should_be_down(&self, who: Who) -> Flag {
        let holds = |formula| self.referee.reckon(self, formula, who).gt(0);
        let by_hp = if self.keeps_the_fallen { self.hp(who).is(0) } else { Flag::FALSE };
        self.downfall.down.map_or(by_hp, holds) | self.downfall.out.map_or(Flag::FALSE, holds)
    }

    /// Whether a test can find anything new after a change to some of the tracks that are `changed`.
    pub(super) fn heeds(&self, changed: &dyn Fn(&Track) -> bool) -> bool {
        // What is played as a fight opens may come before its first test.
        self.is_opening.get() || self.spec.book.heeds(self.downfall, changed)
    }

    /// It is down, and could be raised.
    pub(super) fn may_rise(&self, who: Who, is_rescue: Flag) -> Flag {
        match self.spares() {
            true => self.lies(who) & (is_rescue | !self.is_doomed(who)),
            false => is_rescue & self.lies(who),
        }
    }

    /// No fall is lethal where a formula says who is dead.
    pub(super) fn is_doomed(&self, who: Who) -> Flag {
        self.out.get(who).ge(Out::Doomed as i32) & self.downfall.dead.is_none()
    }

    /// One who has gone down may live on.
    fn spares(&self) -> bool {
        R::SPARES_THE_FALLEN || self.downfall.dead.is_some()
    }

    /// The same after a change that no step made, with the events that follow.
    pub(super) fn test_out_now(&self, changed: Option<Who>) {
        self.with_its_falls(&mut || self.test_out(None, changed, Flag::FALSE));
    }

    fn with_its_falls(&self, change: &mut dyn FnMut()) {
        self.referee.settling(self, &mut || self.referee.falls_in(change));
    }
}

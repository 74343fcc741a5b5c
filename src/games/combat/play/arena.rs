//! The fight, as the user's rules see it.

use std::ops::Range;

use super::{Fight, Out};
use crate::games::combat::rules::{Arena, Circle, What};
use crate::games::combat::{Band, Move, Ruleset, Who, who};
use crate::program::{Flag, Num, Span, Value, least_positive, tell, when};
use crate::text::Named;

impl<R: Ruleset> Arena for Fight<'_, R> {
    fn hp(&self, who: Who) -> Num {
        self.hp.get(who)
    }

    fn is_in(&self, who: Who) -> Flag {
        self.is_standing(who) & !self.roll_call.is_awaited(who)
    }

    fn is_down(&self, who: Who) -> Flag {
        self.hp.get(who).is(0) & self.downfall.down.is_none()
            | self.out.get(who).ge(Out::Beaten as i32)
    }

    fn lies(&self, who: Who) -> Flag {
        if !self.keeps_the_fallen {
            return Flag::FALSE;
        }
        let is_spent = self.is_out(who, Out::No) & self.hp.get(who).is(0) & R::SPARES_THE_FALLEN;
        self.out.get(who).ge(Out::Felled as i32) | is_spent
    }

    fn read(&self, what: What, who: Who, other: Who) -> Num {
        match what {
            What::Hp => self.hp.get(who),
            What::MaxHp => R::max_hp(self, who),
            What::Round => self.round_seen.get(),
            What::Scene => self.scene.get(),
            What::Id => who + 1,
            What::Down => self.is_down(who).count(),
            What::Foes => self.enemies_present(who),
            What::Allies => {
                let side = self.roster.by_side(who, &|side| self.present(side));
                (side - self.is_in(who).count()).max(0)
            }
            What::Standing(group) => {
                self.roster.rows_of(group).map(|row| self.is_in(super::who(row)).count()).sum()
            }
            What::Track(track) => self.referee.track(track, who),
            What::Term(term) => (self.spec.terms[term].read)(self, who, other),
        }
    }

    fn reserve(&self, of: Who, preset: usize) -> Num {
        self.roster.by_side(of, &|side| {
            let bands = self
                .roster
                .bands_of(side)
                .filter(|band| band.group.muster.minions_of() == Some(preset));
            bands
                .flat_map(|band| band.rows.clone())
                .map(|row| self.is_out(who(row), Out::Reserve).count())
                .sum()
        })
    }

    fn roll(&self, number: Num) -> Num {
        R::roll(self, number)
    }

    fn write(&self, term: usize, source: Who, whom: Who, value: Num) {
        let write = self.spec.terms[term].write.expect("a step can change only such a term");
        write(self, source, whom, value);
    }

    fn can_be_harmed(&self, who: Who) -> Flag {
        self.is_in(who) | if self.downfall.dead.is_some() { self.lies(who) } else { Flag::FALSE }
    }

    fn harm(&self, source: Who, victim: Who, amount: Num) {
        R::harm(self, source, victim, amount);
    }

    fn usual_kind(&self) -> Num {
        // The game's own follow the word for none.
        Num::from(R::DAMAGE_KINDS.len().min(1) as i32)
    }

    fn wound(&self, source: Who, victim: Who, points: Num, kind: Num) -> Num {
        R::wound(self, source, victim, points, kind)
    }

    fn can_be_healed(&self, who: Who, is_rescue: Flag) -> Flag {
        self.is_in(who) | self.may_rise(who, is_rescue)
    }

    fn heal(&self, who: Who, amount: Num, tell: &dyn Fn()) {
        let was_down = self.lies(who) & !self.downfall.has_formulas();
        self.restore_hp(who, amount);
        tell();
        when(was_down & amount.gt(0), || self.rise(who));
    }

    fn changing(&self, [source, whom]: [Who; 2], what: What, is_rescue: Flag, change: &dyn Fn()) {
        let may_pass = matches!(what, What::Track(_))
            && (self.downfall.dead.is_some() || !is_rescue.is_possible())
            && !self.heeds(&|_| false);
        // What is recorded twice from the same values is one value.
        let verdicts = || {
            let each = self.downfall.formulas().filter(|_| may_pass);
            Vec::from_iter(each.map(|formula| self.referee.reckon(self, formula, whom).operand()))
        };
        let before = verdicts();
        change();
        if !may_pass || verdicts() != before {
            self.test_out(Some(source), Some(whom), is_rescue);
        }
    }

    fn end_quiet_falls(&self, rows: Span) {
        self.settle_quietly(rows);
    }

    fn heeds_track(&self, track: usize) -> bool {
        self.heeds(&|other| other.name == self.spec.book.tracks[track].name)
    }

    fn exits(&self) -> usize {
        self.exits.get()
    }

    fn after_falling(&self, who: Who) {
        self.test_death(who);
    }

    fn flee(&self, who: Who) {
        self.take_flight(who);
    }

    fn summon(&self, summoner: Who, preset: Option<usize>) {
        let mut is_done = Flag::FALSE;
        for Band { group, rows, .. } in
            self.roster.bands.iter().filter(|band| band.group.muster.are_minions())
        {
            let may_summon = |band: &&Band<R>| match preset {
                Some(_) => group.muster.minions_of() == preset && band.group.side == group.side,
                None => {
                    band.group.side == group.side
                        && band
                            .group
                            .minions
                            .iter()
                            .any(|&it| group.muster.minions_of() == Some(it))
                }
            };
            let is_its = Flag::any(
                self.roster.bands.iter().filter(may_summon).map(|band| band.has(summoner)),
            );
            let waits =
                |row| (self.place(who(row)) + 1).only_if(self.is_out(who(row), Out::Reserve));
            let (index, earliest) = least_positive(rows.clone().map(waits));
            let (comes, minion) = (is_its & !is_done & earliest.gt(0), index + rows.start as i32);
            when(comes, || {
                tell!("    {who} is summoned", who = self.name(minion));
                self.enter(minion);
                let arrives =
                    |row| if rows.contains(&row) { minion.is(who(row)) } else { Flag::FALSE };
                R::welcome(self, &self.roster.all().map(arrives).collect::<Vec<_>>());
                self.test_out(None, Some(minion), Flag::FALSE);
            });
            is_done |= comes;
        }
        when(!is_done, || tell!("    nobody is left to summon"));
    }

    fn choose(&self, chooser: Who, circle: Circle, fits: &dyn Fn(usize) -> Flag) -> Who {
        self.pick_by_rule(chooser, circle, &|group| group.target.clone(), fits)
    }

    fn take_built_in(&self, action: usize, actor: Who, target: Option<Who>, may_move: Flag) {
        self.use_built_in(R::Action::ALL[action], actor, target, may_move);
    }

    fn count_use(&self, action: usize, actor: Who) {
        self.count_actions(actor, &|counted| (counted == Move::Custom(action)).into());
    }

    fn place(&self, who: Who) -> Num {
        self.order.place(who, R::is_hasty(self, who))
    }

    fn in_turn_order(&self, rows: Range<usize>, is_met: &[Flag]) -> Vec<(Flag, Who)> {
        self.members_in_order(rows, is_met)
    }

    fn rank(&self, row: usize) -> Num {
        if self.roster.bands.iter().all(|band| self.is_in_order(band.group)) {
            return Num::from(1);
        }
        let (band, places) = (self.roster.band(row), 2 * self.roster.rows.len());
        self.place(who(row)) + (band.rows.start * places) as i32 + 1
    }

    fn is_in_force(&self, ability: usize, who: Who) -> Flag {
        R::is_in_force(self, ability, who)
    }
}

//! What is counted during a fight, and reported after it.

use super::{Fight, Out, Roster};
use crate::games::combat::rules::Arena;
use crate::games::combat::{Account, Aftermath, Ledger, RollCall, Who, who};
use crate::games::fight::results::Total;
use crate::games::fight::setup::{Group, HP, Move, Setup};
use crate::program::{Num, Scorecard};

fn most_hp(group: &Group) -> i32 {
    group.stats[HP].ends().1
}

pub(super) fn ledger(spec: &Setup, roster: &Roster, roll_call: &RollCall) -> Ledger<Move> {
    let highest =
        |of: &dyn Fn(&Group) -> i32| roster.rows.iter().map(|group| of(group)).max().unwrap_or(1);
    let attacks = highest(&|group| group.muster.attacks);
    let healing =
        spec.book.most_healing(roster.rows.len(), attacks, spec.max_rounds, highest(&most_hp));
    let accounts = roster.bands.iter().enumerate().map(|(index, band)| {
        let (group, members) = (band.group, band.rows.len() as i32);
        let turns = members * spec.max_rounds * group.muster.attacks;
        let enemies = roster.rows[roster.side(group.side.enemy())].iter();
        let damage = f64::from(enemies.map(|own| most_hp(own)).sum::<i32>()) + healing;
        let tactics = if group.plays_best { 0 } else { group.tactics.len() };
        Account::new(members, turns, damage as i32, group.moves(), tactics)
            .of_size(roll_call.drawn_size(index))
    });
    Ledger(accounts.collect())
}

impl Fight<'_> {
    pub(super) fn measure(&self, sheet: &mut Scorecard) {
        let (has_fled, is_down) =
            (|row| self.is_out(who(row), Out::Fled), |row| self.is_down(who(row)));
        let aftermath =
            Aftermath::report(sheet, &self.roster, &self.standing, &has_fled, &is_down, 1);
        let rounds = sheet.clock();
        let sum = |group: usize, of: &dyn Fn(Who) -> Num| -> Num {
            let rows = self
                .roster
                .all()
                .filter(|&row| self.roster.rows[row].name == self.spec.groups[group].name);
            rows.map(|row| of(who(row)).only_if(!self.is_out(who(row), Out::Absent))).sum()
        };
        self.spec.results.score(sheet, &|total| match total {
            Total::Win => aftermath.win.count(),
            Total::Rounds => rounds,
            Total::Standing(group) => sum(group, &|row| self.is_in(row).count()),
            Total::Hp(group) => sum(group, &|row| self.hp.get(row)),
            Total::MaxHp(group) => sum(group, &|row| self.max_hp(row)),
            Total::Track(track, group) => sum(group, &|row| self.referee.track(track, row)),
        });
        for (band, account) in self.roster.bands.iter().zip(&self.ledger.0) {
            aftermath.report_fates(sheet, band, account, &|row| {
                self.hp.get(who(row)).min(most_hp(band.group))
            });
            aftermath.report_deeds(sheet, band.group, account, &|action| self.spec.name_of(action));
        }
        aftermath.report_curves(sheet);
        self.referee.report(sheet);
    }
}

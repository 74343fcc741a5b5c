//! What is reported about a finished fight.

use super::Fight;
use super::ledger::Ledger;
use super::roster::who;
use super::state::Out;
use crate::games::Named;
use crate::games::pool::setup::Side;
use crate::lanes::{Flag, Num, Sheet, pick, uniform};

impl Fight<'_> {
    pub(super) fn measure(&self, ledger: &Ledger, sheet: &mut Sheet) {
        let (state, roster) = (&self.state, &self.roster);
        let is_gone = |side: Side| state.standing[side as usize].get().is(0);
        let (win, beaten) = (is_gone(Side::Foes), is_gone(Side::Party));
        let escaped =
            Flag::any(roster.side(Side::Party).map(|row| state.is_out(who(row), Out::Fled)));
        let (loss, ended) = (beaten & !escaped, win | beaten);
        let down =
            |rows: std::ops::Range<usize>| rows.map(|row| self.is_down(row).count()).sum::<Num>();
        sheet.chance("win", win);
        sheet.chance("loss", loss);
        sheet.chance("fled", beaten & escaped);
        sheet.chance("unfinished", !ended);
        let sides = [("party_down", Side::Party), ("foes_down", Side::Foes)]
            .map(|(name, side)| (name, down(roster.side(side))));
        for (name, amount) in [("rounds", sheet.clock())].into_iter().chain(sides) {
            sheet.mean(name, amount, 1);
            sheet.distribution(name, amount, 1);
        }
        if roster.scenes > 1 {
            sheet.mean("scenes_won", state.scene.get() - (!win).count(), 1);
        }
        for (band, account) in roster.bands.iter().zip(&ledger.0) {
            let (group, count) = (band.group, band.rows.len() as i32);
            let name = |metric: &str| format!("{metric}.{}", group.name);
            let most_hp = 2 * state.full_hp.range(group).end();
            let hp = || band.rows.clone().map(|row| state.hp.get(who(row)).min(most_hp));
            sheet.mean(&name("down"), down(band.rows.clone()), count);
            sheet.total(&name("dead"), account.dead, count);
            sheet.mean(&name("hp_left"), hp().sum(), 2 * count);
            // Members' fates are linked, so one at random makes each trial a single observation.
            sheet.distribution(&name("hp_left"), pick(uniform(count), hp()), 2);
            if group.side == Side::Party {
                sheet.mean_given(&name("hp_left_if_win"), hp().sum(), 2 * count, win);
            }
            if group.side == Side::Party && self.rules.humanity {
                sheet.mean(
                    &name("humanity"),
                    band.rows.clone().map(|row| state.humanity.get(who(row))).sum(),
                    count,
                );
            }
            sheet.total(&name("damage_by"), account.damage, 2);
            for &(action, uses) in &account.actions {
                sheet.total(&format!("{}.{}", name("used"), action.name()), uses, 1);
            }
            for (number, &taken) in (1..).zip(&account.tactics) {
                sheet.tactic(
                    &format!("{}.{}.tactics.{number}", group.side.name(), group.name),
                    taken,
                );
            }
        }
        sheet.falling("survival", loss);
        sheet.rising("won", win);
        sheet.falling("fighting", ended);
    }
}

//! What is counted during a fight, and reported after it.

use super::state::Out;
use super::{Deed, Fight};
use crate::games::combat::{Account, Aftermath, Ledger, who};
use crate::games::pool::house::Ammunition;
use crate::games::pool::setup::{Action, Side};
use crate::program::Scorecard;
use crate::stats::Meaning;
use crate::text::{Named, text};

const SCENES_WON: Meaning = Meaning::new("scenes_won", &text!("Scenes won"));
const HUMANITY: Meaning = Meaning::new("humanity", &text!("Humanity")).detail();

impl Fight<'_> {
    pub(super) fn open_ledger(&self) -> Ledger<Deed> {
        let roster = &self.roster;
        let accounts = roster.bands.iter().enumerate().map(|(index, band)| {
            let (group, members) = (band.group, band.rows.len() as i32);
            let scenes = if group.side == Side::Party { self.scenes } else { 1 };
            let turns = (members * self.spec.max_rounds)
                .saturating_mul(scenes * group.muster.attacks)
                .min(1 << 29);
            let enemies = &roster.rows[roster.side(group.side.enemy())];
            let hp: i32 = enemies.iter().map(|own| *self.state.full_hp.range(own).end()).sum();
            let damage = 2 * (hp + self.spec.most_healing() as i32);
            let reloads =
                self.rules.ammunition != Ammunition::Unlimited && self.arms.most_ammo(group) > 0;
            let mut actions = Action::ALL.to_vec();
            actions.retain(|&action| group.may(action) || (action == Action::Reload && reloads));
            let own = group.own_actions().into_iter().map(Deed::Own);
            let actions = actions.into_iter().map(Deed::BuiltIn).chain(own).collect();
            Account::new(members, turns, damage, actions, group.listed_tactics().len())
                .of_size(self.state.roll_call.drawn_size(index))
        });
        Ledger(accounts.collect())
    }

    /// That of the band at this index, if totals are kept.
    pub(super) fn account(&self, band: usize) -> Option<&Account<Deed>> {
        self.ledger.as_ref().map(|ledger| &ledger.0[band])
    }

    pub(super) fn measure(&self, sheet: &mut Scorecard) {
        let (state, roster) = (&self.state, &self.roster);
        let (has_fled, is_down) =
            (|row| state.is_out(who(row), Out::Fled), |row| self.is_down(row));
        let aftermath = Aftermath::report(sheet, roster, &state.standing, &has_fled, &is_down, 2);
        if self.scenes > 1 {
            sheet.mean(SCENES_WON, state.scene.get() - (!aftermath.win).count(), 1);
        }
        for (band, account) in roster.bands.iter().zip(self.ledger.iter().flat_map(|own| &own.0)) {
            let group = band.group;
            let most_hp = 2 * state.full_hp.range(group).end();
            aftermath
                .report_fates(sheet, band, account, &|row| state.hp.get(who(row)).min(most_hp));
            if group.side == Side::Party && self.rules.humanity {
                let (name, left) =
                    (HUMANITY.of(&[&group.name]), |row| state.humanity.get(who(row)));
                let first = band.rows.start;
                match group.muster.is_drawn() {
                    true => sheet.mean_given(name, left(first), 1, state.roll_call.exists(first)),
                    false => {
                        sheet.mean(name, band.rows.clone().map(left).sum(), band.rows.len() as i32)
                    }
                }
            }
            aftermath.report_deeds(sheet, group, account, &|deed| match deed {
                Deed::BuiltIn(action) => action.name(),
                Deed::Own(action) => &self.spec.book.actions[action].name,
            });
        }
        aftermath.report_curves(sheet);
        self.referee.report(sheet);
    }
}

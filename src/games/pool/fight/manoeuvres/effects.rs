//! The longer effects of manoeuvres, and those that several share.

use crate::games::combat::Who;
use crate::games::pool::fight::Fight;
use crate::games::pool::fight::targeting::Outlook;
use crate::games::pool::setup::Stance;
use crate::program::{Flag, odds, tell, when};

impl Fight<'_> {
    pub(super) fn fall(&self, faller: Who) {
        let body = &self.body;
        body.prone.set(faller, true);
        let was_running = self.has_stance(faller, Stance::Running);
        when(was_running, || body.stance.set(faller, Stance::None as i32));
        self.lose_actions(faller);
        tell!("    {who} falls", who = self.name(faller));
    }

    /// This round's action, if it is still to come, and the next round's.
    pub(super) fn lose_actions(&self, loser: Who) {
        let body = &self.body;
        let lost = self.is_yet_to_act(loser).count() + self.numbers.fall_rounds;
        let lost = lost.max(body.lost_actions.get(loser));
        body.lost_actions.set(loser, lost);
        when(lost.is(0), || body.prone.set(loser, false));
    }

    pub(super) fn knock_out(&self, actor: Who, target: Who) {
        let works = odds(self.rules.knockout);
        when(!works, || tell!("    {who} shakes off the knockout", who = self.name(target)));
        when(works, || {
            tell!("    {who} is knocked out", who = self.name(target));
            self.fell(actor, target, Flag::FALSE);
        });
    }

    pub(super) fn finish(&self, outlook: &Outlook) {
        let (actor, (_, victim)) = (outlook.actor, self.helpless(outlook));
        self.move_closer(actor, self.gap(actor, victim), false);
        self.break_cover(actor, Flag::TRUE);
        tell!("  {who} finishes off {victim}", who = self.name(actor), victim = self.name(victim));
        when(!self.roster.is_foe(actor) & self.rules.humanity, || {
            self.dealt_aggravated.set(actor, true)
        });
        self.finish_off(actor, victim);
    }
}

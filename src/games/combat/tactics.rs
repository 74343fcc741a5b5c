//! Priority lists: a combatant takes the first of its tactics that fits.

use super::Account;
use crate::program::Flag;

/// Goes down a list in the trials that are `undecided`. `attempt` is given those that reach a
/// tactic, and gives those that take it, which are marked as `decided` and counted in `account`.
pub fn follow_priorities<T, A>(
    tactics: &[T],
    account: Option<&Account<A>>,
    mut undecided: Flag,
    decided: &mut Flag,
    attempt: &mut dyn FnMut(&T, Flag) -> Flag,
) {
    for (number, tactic) in tactics.iter().enumerate() {
        let taken = attempt(tactic, undecided);
        account.iter().for_each(|account| account.took_tactic(number, taken));
        undecided &= !taken;
        *decided |= taken;
    }
}

//! `modifier-deck`: a champion and two dancers against mites, a sentry and a golem, each with a deck.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::d10::below;

const MAX_ROUNDS: usize = 50;
/// In turn order. Those who tie are alike, so their lots change nothing.
const DANCERS: [usize; 2] = [0, 1];
const CHAMPION: usize = 5;
const GOLEM: usize = 7;
const PARTY: [usize; 3] = [0, 1, CHAMPION];
const FOES: [usize; 5] = [2, 3, 4, 6, GOLEM];
const HP: [i32; 8] = [9, 9, 4, 4, 4, 14, 7, 20];
const POWER: [i32; 8] = [2, 2, 2, 2, 2, 3, 3, 4];
const SHIELD: [i32; 8] = [0, 0, 0, 0, 0, 1, 1, 1];
const FUMBLE: i8 = -9;
const DOUBLE: i8 = 9;
const DECK: [i8; 12] = [FUMBLE, -1, -1, -1, 0, 0, 0, 0, 1, 1, 2, DOUBLE];

struct Fight<'a> {
    rng: &'a mut Xoshiro256PlusPlus,
    hp: [i32; 8],
    /// The first `left` cards of each deck have not been turned.
    decks: [[i8; 12]; 8],
    left: [usize; 8],
    /// How many of the party and of the foes are up.
    up: [i32; 2],
    is_braced: bool,
}

/// The chance that the party wins.
pub fn run(trials: u64, seed: u64) -> f64 {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut play = |_: &u64| {
        Fight { rng, hp: HP, decks: [DECK; 8], left: [DECK.len(); 8], up: [3, 5], is_braced: false }
            .is_won()
    };
    (0..trials).filter(&mut play).count() as f64 / trials as f64
}

impl Fight<'_> {
    fn is_won(&mut self) -> bool {
        let mut can_whirl = true;
        for _ in 0..MAX_ROUNDS {
            for me in 0..HP.len() {
                match me {
                    _ if self.hp[me] <= 0 => continue,
                    CHAMPION if can_whirl && self.up[1] >= 3 => {
                        let mut foes = FOES;
                        foes.sort_unstable_by_key(|&foe| (self.hp[foe] <= 0, self.hp[foe], foe));
                        foes[..3].iter().for_each(|&foe| self.attack(me, foe));
                        can_whirl = false;
                    }
                    CHAMPION => self.attack_the_weakest(me),
                    GOLEM if !self.is_braced => self.is_braced = true,
                    GOLEM => {
                        let strongest = PARTY.into_iter().min_by_key(|&hero| -self.hp[hero]);
                        self.attack(me, strongest.expect("there is a party"));
                    }
                    _ if DANCERS.contains(&me) => (0..2).for_each(|_| self.attack_the_weakest(me)),
                    _ => {
                        let nth = below(self.rng, self.up[0]) as usize;
                        let hero = PARTY.into_iter().filter(|&hero| self.hp[hero] > 0).nth(nth);
                        self.attack(me, hero.expect("so many are up"));
                    }
                }
                if self.up[0] == 0 || self.up[1] == 0 {
                    return self.up[1] == 0;
                }
            }
        }
        false
    }

    fn attack_the_weakest(&mut self, me: usize) {
        let foes = FOES.into_iter().filter(|&foe| self.hp[foe] > 0);
        if let Some(weakest) = foes.min_by_key(|&foe| self.hp[foe]) {
            self.attack(me, weakest);
        }
    }

    fn attack(&mut self, me: usize, target: usize) {
        let force = POWER[me] + 3 * i32::from(me == GOLEM && std::mem::take(&mut self.is_braced));
        let (deck, left) = (&mut self.decks[me], &mut self.left[me]);
        *left -= 1;
        deck.swap(below(self.rng, *left as i32 + 1) as usize, *left);
        let card = deck[*left];
        if card == FUMBLE || card == DOUBLE {
            *left = DECK.len();
        }
        let shield = SHIELD[target] + i32::from(target == GOLEM && self.is_braced);
        let damage = force + if card == DOUBLE { force } else { card.into() } - shield;
        self.hp[target] -= damage.max(0);
        if self.hp[target] <= 0 {
            self.up[usize::from(PARTY.contains(&me))] -= 1;
        }
    }
}

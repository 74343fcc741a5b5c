//! `dungeon`: four adventurers with spells and dying, against goblins, wolves and an ogre.
//!
//! `N` is how many times over each of them is there.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::d10::below;

const MAX_ROUNDS: usize = 50;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Fighter,
    Rogue,
    Cleric,
    Wizard,
    Goblin,
    Wolf,
    Ogre,
}

struct Sheet {
    hp: i32,
    guard: i32,
    strength: i32,
    dexterity: i32,
    bonus: i32,
    /// How many, their sides, and what is added.
    damage: [i32; 3],
    slots: i32,
}

const fn sheet(
    [hp, guard, strength, dexterity, bonus]: [i32; 5],
    damage: [i32; 3],
    slots: i32,
) -> Sheet {
    Sheet { hp, guard, strength, dexterity, bonus, damage, slots }
}

const SHEETS: [Sheet; 7] = [
    sheet([28, 18, 3, 1, 6], [1, 8, 5], 0),
    sheet([24, 15, 0, 3, 5], [1, 8, 3], 0),
    sheet([24, 18, 2, 0, 3], [1, 6, 2], 6),
    sheet([20, 12, 0, 2, 4], [1, 10, 0], 5),
    sheet([0, 15, -1, 2, 4], [1, 6, 2], 0),
    sheet([11, 13, 1, 2, 4], [2, 4, 2], 0),
    sheet([59, 11, 4, -1, 6], [2, 8, 4], 0),
];
const CONSTITUTION: i32 = 2;

#[derive(Clone, Copy)]
struct Creature {
    class: Class,
    hp: i32,
    slots: i32,
    failures: i32,
    prone: bool,
    asleep: bool,
    blessed: bool,
    praying: bool,
    shielded: bool,
    /// Its second wind or its sleep is still to be had.
    has_its_trick: bool,
}

struct Fight<'a> {
    rng: &'a mut Xoshiro256PlusPlus,
    /// In turn order, so that the first of equals is the earliest.
    all: &'a mut Vec<Creature>,
    /// Those of the party and of the foes who are up, in turn order.
    up: &'a mut [Vec<usize>; 2],
    /// Those of the party who are down and not dead.
    dying: &'a mut Vec<usize>,
    sorted: &'a mut Vec<(i32, usize)>,
}

/// The chance that the party wins.
pub fn run<const N: usize>(trials: u64, seed: u64) -> f64 {
    use Class::*;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let cast = [
        Fighter, Rogue, Cleric, Wizard, Ogre, Goblin, Goblin, Goblin, Goblin, Wolf, Wolf, Wolf,
        Wolf,
    ];
    let (mut all, mut up, mut dying, mut sorted, mut order) = Default::default();
    let mut fight =
        Fight { rng: &mut rng, all: &mut all, up: &mut up, dying: &mut dying, sorted: &mut sorted };
    let wins = (0..trials).filter(|_| {
        fight.begin(cast.iter().flat_map(|&class| [class; N]), &mut order);
        fight.is_won()
    });
    wins.count() as f64 / trials as f64
}

impl Creature {
    fn sheet(&self) -> &'static Sheet {
        &SHEETS[self.class as usize]
    }

    fn side(&self) -> usize {
        usize::from(self.class as usize >= Class::Goblin as usize)
    }
}

impl Fight<'_> {
    fn dice(&mut self, count: i32, sides: i32) -> i32 {
        (0..count).map(|_| below(self.rng, sides) + 1).sum()
    }

    fn begin(&mut self, cast: impl Iterator<Item = Class>, order: &mut Vec<(u64, Class)>) {
        order.clear();
        for class in cast {
            let score = self.dice(1, 20) + SHEETS[class as usize].dexterity;
            order.push((((30 - score) as u64) << 32 | u64::from(self.rng.next_u32()), class));
        }
        order.sort_unstable_by_key(|&(key, _)| key);
        self.all.clear();
        self.dying.clear();
        self.up.iter_mut().for_each(Vec::clear);
        for (place, &(_, class)) in order.iter().enumerate() {
            let Sheet { hp, slots, .. } = SHEETS[class as usize];
            let hp = if class == Class::Goblin { self.dice(2, 6) } else { hp };
            let [prone, asleep, blessed, praying, shielded] = [false; 5];
            let one = Creature {
                class,
                hp,
                slots,
                failures: 0,
                prone,
                asleep,
                blessed,
                praying,
                shielded,
                has_its_trick: true,
            };
            self.up[one.side()].push(place);
            self.all.push(one);
        }
    }

    fn is_won(&mut self) -> bool {
        for _ in 0..MAX_ROUNDS {
            for me in 0..self.all.len() {
                self.take_turn(me);
                if self.up[0].is_empty() || self.up[1].is_empty() {
                    return self.up[1].is_empty();
                }
            }
        }
        false
    }

    fn take_turn(&mut self, me: usize) {
        if self.all[me].hp > 0 {
            self.all[me].prone = false;
        } else if self.all[me].side() == 1 || self.all[me].failures >= 3 || !self.cheats_death(me) {
            return;
        }
        let one = &mut self.all[me];
        one.shielded = false;
        let target = match (one.class, one.asleep) {
            (_, true) => return,
            (Class::Fighter | Class::Rogue, _) => {
                if one.class == Class::Fighter
                    && one.hp <= 12
                    && std::mem::take(&mut one.has_its_trick)
                {
                    self.all[me].hp = (self.all[me].hp + self.dice(1, 10) + 3).min(SHEETS[0].hp);
                }
                self.weakest(|foe| !foe.asleep).or_else(|| self.weakest(|_| true))
            }
            (Class::Cleric, _) if self.prays(me) => return,
            (Class::Wizard, _) if self.casts(me) => return,
            (Class::Cleric | Class::Wizard, _) => self.weakest(|_| true),
            _ => Some(self.up[0][below(self.rng, self.up[0].len() as i32) as usize]),
        };
        self.attack(me, target.expect("the fight goes on"));
    }

    fn weakest(&self, fits: impl Fn(&Creature) -> bool) -> Option<usize> {
        self.up[1]
            .iter()
            .copied()
            .filter(|&foe| fits(&self.all[foe]))
            .min_by_key(|&foe| self.all[foe].hp)
    }

    fn cheats_death(&mut self, me: usize) -> bool {
        let roll = self.dice(1, 20);
        self.all[me].failures += i32::from(roll < 10);
        if roll == 20 {
            self.rise(me, 1);
        } else if self.all[me].failures >= 3 {
            self.dying.retain(|&other| other != me);
        }
        roll == 20
    }

    fn rise(&mut self, hero: usize, hp: i32) {
        (self.all[hero].hp, self.all[hero].failures) = (hp, 0);
        self.dying.retain(|&other| other != hero);
        let place = self.up[0].partition_point(|&other| other < hero);
        self.up[0].insert(place, hero);
    }

    /// The healing word, and then the blessing. True if that took its action.
    fn prays(&mut self, me: usize) -> bool {
        if self.all[me].slots > 0
            && let Some(&fallen) = self.dying.iter().min()
        {
            self.all[me].slots -= 1;
            let hp = self.dice(1, 4) + 3;
            self.rise(fallen, hp);
        }
        if self.all[me].slots <= 3 || self.all[me].praying {
            return false;
        }
        (self.all[me].slots, self.all[me].praying) = (self.all[me].slots - 1, true);
        self.sort(0, |ally| -ally.sheet().bonus, 3);
        self.sorted.iter().for_each(|&(_, ally)| self.all[ally].blessed = true);
        true
    }

    /// Sleep or flames, if either is called for.
    fn casts(&mut self, me: usize) -> bool {
        let (foes, wizard) = (self.up[1].len(), &mut self.all[me]);
        if wizard.slots == 0 || foes < 3 {
            return false;
        }
        wizard.slots -= 1;
        if foes >= 5 && std::mem::take(&mut wizard.has_its_trick) {
            let mut power = self.dice(5, 8);
            self.sort(1, |foe| foe.hp, foes);
            for &(hp, foe) in self.sorted.iter() {
                if hp > power {
                    break;
                }
                (power, self.all[foe].asleep) = (power - hp, true);
            }
            return true;
        }
        let harm = self.dice(3, 6);
        self.sort(1, |foe| foe.hp, 3);
        for nth in 0..3 {
            let foe = self.sorted[nth].1;
            let saves =
                !self.all[foe].asleep && self.dice(1, 20) + self.all[foe].sheet().dexterity >= 13;
            self.wound(foe, if saves { harm / 2 } else { harm }, true);
        }
        true
    }

    /// The `first` of a side by a key.
    fn sort(&mut self, side: usize, key: impl Fn(&Creature) -> i32, first: usize) {
        self.sorted.clear();
        self.sorted.extend(self.up[side].iter().map(|&one| (key(&self.all[one]), one)));
        self.sorted.sort_unstable();
        self.sorted.truncate(first);
    }

    fn blessing(&mut self, me: usize) -> i32 {
        if self.all[me].blessed { self.dice(1, 4) } else { 0 }
    }

    fn attack(&mut self, me: usize, target: usize) {
        let (one, other) = (self.all[me], self.all[target]);
        let has_allies = self.up[one.side()].len() > 1;
        let mut roll = self.dice(1, 20);
        if other.prone || other.asleep || one.class == Class::Wolf && has_allies {
            roll = roll.max(self.dice(1, 20));
        }
        let (mut total, guard) =
            (roll + one.sheet().bonus + self.blessing(me), other.sheet().guard);
        if other.class == Class::Wizard
            && other.slots > 2
            && !other.shielded
            && (guard..guard + 5).contains(&total)
        {
            (self.all[target].slots, self.all[target].shielded) = (other.slots - 1, true);
            total -= 5;
        }
        if roll < 20 && (roll == 1 || total < guard) {
            return;
        }
        let [count, sides, plus] = one.sheet().damage;
        let mut amount = self.dice(if roll == 20 { 2 * count } else { count }, sides) + plus;
        if one.class == Class::Rogue && has_allies {
            amount += self.dice(2, 6);
        }
        let is_hit = self.wound(target, amount, one.class == Class::Wizard);
        if is_hit && one.class == Class::Wolf && self.dice(1, 20) + other.sheet().strength < 11 {
            self.all[target].prone = true;
        }
    }

    /// True if it lost any HP.
    fn wound(&mut self, victim: usize, amount: i32, is_fire: bool) -> bool {
        let one = &mut self.all[victim];
        let amount = if is_fire && one.class == Class::Ogre { amount / 2 } else { amount };
        if amount == 0 {
            return false;
        }
        (one.hp, one.asleep) = ((one.hp - amount).max(0), false);
        let one = *one;
        if one.hp == 0 {
            self.up[one.side()].retain(|&other| other != victim);
            self.dying.extend((one.side() == 0).then_some(victim));
        }
        if one.praying
            && (one.hp == 0
                || self.dice(1, 20) + CONSTITUTION + self.blessing(victim) < (amount / 2).max(10))
        {
            (self.all[victim].praying, self.all[victim].blessed) = (false, false);
            self.up[0].iter().for_each(|&ally| self.all[ally].blessed = false);
        }
        true
    }
}

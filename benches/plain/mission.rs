//! Six riflemen who hold a building with single shots. The tests use it as a model too.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::d10::below;

/// The kinds of enemy, from the weakest.
const FAST: usize = 0;
const INFANTRY: usize = 1;
const FLYING: usize = 2;
const HEAVY: usize = 3;
const UBERDEMON: usize = 4;
const HP: [i32; 5] = [5, 10, 10, 40, 200];
const DIFFICULTY: [i32; 5] = [12, 8, 14, 5, 3];
const PRESSURE: [i32; 5] = [2, 1, 2, 4, 10];

#[derive(Clone, Copy, Default)]
pub struct Soldier {
    pub threat: i32,
    pub fired: i32,
    pub dead: bool,
    /// Dead or heavily wounded.
    pub down: bool,
    wounded: bool,
    depressed: bool,
    panicking: bool,
    burning: bool,
    jammed: bool,
    unarmed: bool,
}

#[derive(Default)]
pub struct Mission {
    pub squad: [Soldier; 6],
    pub turn: i32,
    pub kills: i32,
    enemies: [i32; 5],
    damage: [i32; 5],
    uberdemon_came: bool,
}

/// The chance to hold for ten turns against twelve infantry.
pub fn run(trials: u64, seed: u64) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..trials).filter(|_| play(&mut rng, 12, 10, 3).stands()).count() as f64 / trials as f64
}

/// `toughness` is endurance and armour.
#[inline]
pub fn play(rng: &mut Xoshiro256PlusPlus, infantry: i32, turns: i32, toughness: i32) -> Mission {
    let mut mission = Mission::default();
    mission.enemies[INFANTRY] = infantry;
    while mission.turn < turns && mission.stands() {
        mission.turn += 1;
        let roll = dice(rng, 1, 20);
        mission.event(rng, roll);
        for soldier in 0..mission.squad.len() {
            mission.act(rng, soldier, if roll == 10 { 2 } else { 1 });
        }
        mission.gain_threat();
        mission.trouble(rng, 23 - roll, toughness);
    }
    mission
}

#[inline]
fn dice(rng: &mut Xoshiro256PlusPlus, count: i32, sides: i32) -> i32 {
    (0..count).map(|_| below(rng, sides) + 1).sum()
}

impl Mission {
    pub fn stands(&self) -> bool {
        self.squad.iter().any(|soldier| !soldier.down)
    }

    fn event(&mut self, rng: &mut Xoshiro256PlusPlus, roll: i32) {
        let living = self.squad.iter_mut().filter(|soldier| !soldier.dead);
        match roll {
            2 => living.for_each(|one| {
                (one.depressed, one.panicking, one.burning) = (false, false, false)
            }),
            5 => living.for_each(|one| one.threat = (one.threat - 2).max(0)),
            9 => living.for_each(|one| one.threat += 1),
            15 => self.enemies[INFANTRY] += dice(rng, 2, 6),
            16 => self.enemies[INFANTRY] += dice(rng, 4, 6),
            17 => self.enemies[FAST] += dice(rng, 1, 20),
            18 => self.enemies[FLYING] += dice(rng, 1, 6),
            20 if !self.uberdemon_came => {
                (self.uberdemon_came, self.enemies[UBERDEMON]) = (true, 1)
            }
            19 | 20 => self.enemies[HEAVY] += dice(rng, 1, 3),
            _ => {}
        }
    }

    fn act(&mut self, rng: &mut Xoshiro256PlusPlus, soldier: usize, cost: i32) {
        let soldier = &mut self.squad[soldier];
        if soldier.down
            || std::mem::take(&mut soldier.burning)
            || std::mem::take(&mut soldier.jammed)
        {
            return;
        }
        if soldier.panicking || soldier.unarmed || soldier.fired + cost > 180 {
            return;
        }
        let Some(kind) = self.enemies.iter().position(|&count| count > 0) else { return };
        soldier.fired += cost;
        let result = dice(rng, 1, 20) + if soldier.depressed { 0 } else { 2 };
        if result < 20 && result < soldier.threat {
            soldier.harm(rng);
        } else if result > DIFFICULTY[kind] {
            self.damage[kind] += if result >= 20 { 20 } else { 10 };
            if self.damage[kind] >= HP[kind] {
                self.damage[kind] = 0;
                self.enemies[kind] -= 1;
                self.kills += 1;
            }
        }
    }

    fn gain_threat(&mut self) {
        let pressure: i32 =
            self.enemies.iter().zip(PRESSURE).map(|(count, each)| count * each).sum();
        let divisor = 3 * self.squad.iter().filter(|soldier| !soldier.down).count() as i32;
        let share = (pressure + divisor - 1) / divisor;
        for soldier in self.squad.iter_mut().filter(|soldier| !soldier.dead) {
            soldier.threat += if soldier.down { 2 } else { share + i32::from(soldier.wounded) };
            soldier.threat += 2 * i32::from(soldier.burning);
        }
    }

    fn trouble(&mut self, rng: &mut Xoshiro256PlusPlus, danger: i32, toughness: i32) {
        let mut someone_died = false;
        for soldier in self.squad.iter_mut().filter(|one| !one.dead && one.threat > danger) {
            let result = dice(rng, 1, 20) + toughness;
            if result >= 20 {
                continue;
            }
            if result >= soldier.threat {
                soldier.harm(rng);
                continue;
            }
            soldier.dead = below(rng, 10) >= 3 || soldier.down;
            soldier.down = true;
            someone_died |= soldier.dead;
        }
        if someone_died {
            for soldier in self.squad.iter_mut().filter(|soldier| !soldier.down) {
                (soldier.panicking, soldier.depressed) = (soldier.depressed, true);
            }
        }
    }
}

impl Soldier {
    fn harm(&mut self, rng: &mut Xoshiro256PlusPlus) {
        match below(rng, 15) {
            0..4 => self.wounded = true,
            4..6 if !self.unarmed => self.jammed = true,
            6 => self.burning = true,
            7 if !self.unarmed => (self.unarmed, self.jammed) = (true, false),
            _ => self.threat += 2,
        }
    }
}

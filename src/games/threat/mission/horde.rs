//! The enemies: how they arrive, which are aimed at, and how damage runs through them.

use itertools::Itertools;

use crate::dice::{Dice, Throw};
use crate::games::threat::bound;
use crate::games::threat::events::Arrival;
use crate::games::threat::setup::{EnemyKind, Mission, Target};
use crate::order::Order;
use crate::program::{Flag, Local, Num, Var, pick, tell, throw, throw_one_of, when};
use crate::text::{Text, text};

pub(super) struct Horde<'a> {
    mission: &'a Mission,
    packs: Vec<Pack<'a>>,
    /// All that have come, less those left behind.
    faced: Var,
    /// For each row of the event table, whether it has come up before.
    repeated: Vec<Var<Flag>>,
}

/// The enemies of one kind.
pub(super) struct Pack<'a> {
    pub kind: &'a EnemyKind,
    pub count: Var,
    /// What the front one has taken.
    damage: Var,
}

/// The kinds in a soldier's order of preference. He aims at the first that is there.
pub(super) struct Preference<'h>(Vec<&'h Pack<'h>>);

/// How far damage goes once it has killed an enemy.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Overkill {
    One,
    Kind,
    Block,
}

/// The total of `dice`. A plain number takes no roll.
pub(super) fn total_of(dice: Dice) -> Num {
    if dice.count == 0 {
        return dice.plus.into();
    }
    let total = throw(Throw::Sum(dice));
    tell!(shown(dice, total));
    total
}

fn shown(dice: Dice, total: Num) -> Text {
    let dice = Text::verbatim(dice);
    text!("    {dice} shows {faces}: {total}", dice, faces = Text::FACES, total)
}

impl<'a> Horde<'a> {
    pub fn new(mission: &'a Mission) -> Self {
        let packs = mission.enemies.iter().enumerate().map(|(index, kind)| Pack {
            kind,
            count: Var::new("enemies", 0..=mission.most_enemies(|other| other == index), 0),
            damage: Var::new("front enemy's damage", 0..=kind.hp - 1, 0),
        });
        let events = mission.rules.events.iter();
        Self {
            mission,
            packs: packs.collect(),
            faced: Var::new("enemies faced", 0..=mission.most_enemies(|_| true), 0),
            repeated: events.map(|_| Var::flag("event repeated", false)).collect(),
        }
    }

    pub fn muster(&self) {
        for pack in &self.packs {
            let count = total_of(pack.kind.count);
            pack.count.set(count);
            self.faced.add(count);
        }
    }

    /// Brings the enemies of the event with this face of the die.
    pub fn reinforce(&self, face: Num) {
        let events = &self.mission.rules.events;
        let mut waves: Vec<&[Arrival]> = vec![&[]];
        waves.extend(events.iter().map(|event| &event.arrive[..]));
        let mut wave = face;
        for ((number, event), repeated) in (1..).zip(events).zip(&self.repeated) {
            if !event.later.is_empty() {
                wave = (face.is(number) & repeated.get()).select(waves.len() as i32, wave);
                waves.push(&event.later);
                when(face.is(number), || repeated.set(true));
            }
        }
        for place in 0..waves.iter().map(|wave| wave.len()).max().unwrap_or(0) {
            self.arrive(wave, &waves.iter().map(|wave| wave.get(place)).collect::<Vec<_>>());
        }
    }

    pub fn bring(&self, arrivals: &[Arrival]) {
        arrivals.iter().for_each(|arrival| self.arrive(Num::ZERO, &[Some(arrival)]));
    }

    /// Only one of `arrivals` comes in a trial, so they all share one throw.
    fn arrive(&self, which: Num, arrivals: &[Option<&Arrival>]) {
        let throws: Vec<Dice> =
            arrivals.iter().flatten().map(|arrival| arrival.count).unique().collect();
        let column = |none: i32, of: &dyn Fn(&Arrival) -> usize| {
            let rows = arrivals.iter().map(|row| row.map_or(none, |arrival| of(arrival) as i32));
            pick(which, rows.map(Num::from))
        };
        let kind = column(-1, &|arrival| arrival.kind);
        let dice = column(0, &|arrival| {
            throws.iter().take_while(|&&throw| throw != arrival.count).count()
        });
        when(kind.ge(0), || {
            let count = throw_one_of(dice, |index| Throw::Sum(throws[index as usize]), i32::MAX);
            let is_rolled = || pick(dice, throws.iter().map(|throw| Flag::from(throw.count > 0)));
            let lines = || throws.iter().map(|&thrown| shown(thrown, count)).collect();
            when(is_rolled(), || tell!(Text::one_of(dice, lines())));
            self.faced.add(count);
            for (index, pack) in self.packs.iter().enumerate() {
                if arrivals.iter().flatten().any(|arrival| arrival.kind == index) {
                    when(kind.is(index as i32), || {
                        pack.count.add(count);
                        let (kind, all) = (Text::name(&pack.kind.name), pack.count.get());
                        tell!("    {kind}: {count} more, {all} in all", kind, count, all);
                    });
                }
            }
        });
    }

    pub fn leave_behind(&self) {
        for pack in self.packs.iter().filter(|pack| !pack.kind.pursues) {
            let count = pack.count.get();
            when(count.gt(0), || {
                tell!("    left behind: {count} {kind}", count, kind = Text::name(&pack.kind.name))
            });
            self.faced.add(-count);
            pack.count.set(0);
            pack.damage.set(0);
        }
    }

    pub fn aim(&self, target: Target) -> Preference<'_> {
        let mut order: Vec<_> = self.packs.iter().enumerate().collect();
        order.order_by_key(|&(index, pack)| match target {
            Target::Strongest => -pack.kind.hp,
            Target::Kind(named) if named == index => 0,
            Target::Weakest | Target::Kind(_) => pack.kind.hp,
        });
        Preference(order.into_iter().map(|(_, pack)| pack).collect())
    }

    pub fn count(&self, kind: usize) -> Num {
        self.packs[kind].count.get()
    }

    pub fn total(&self) -> Num {
        self.packs.iter().map(|pack| pack.count.get()).sum()
    }

    pub fn kills(&self) -> Num {
        (self.faced.get() - self.total()).within("kills", 0, self.faced.get().span().most)
    }

    pub fn any(&self, counts: impl Fn(&EnemyKind) -> bool) -> Flag {
        Flag::any(self.packs.iter().filter(|pack| counts(pack.kind)).map(Pack::is_there))
    }

    pub fn pressure(&self) -> Num {
        let pressure: Num =
            self.packs.iter().map(|pack| pack.count.get() * pack.kind.pressure).sum();
        pressure.within("pressure", 0, bound(self.mission.most_pressure()))
    }

    /// Such as ` 12 infantry 1 heavy`.
    pub fn listed(&self) -> Text {
        let entry = |pack: &Pack| {
            let name = Text::name(&pack.kind.name);
            Text::when(pack.is_there(), text!(" {pack} {name}", pack = pack.count.get(), name))
        };
        let none = Text::when(!self.any(|_| true), text!(" none"));
        self.packs.iter().map(entry).chain([none]).collect::<Vec<_>>().into()
    }
}

impl Preference<'_> {
    pub fn is_found(&self) -> Flag {
        Flag::any(self.0.iter().map(|pack| pack.is_there()))
    }

    /// Something about the kind aimed at. It means nothing if there is no enemy.
    pub fn of(&self, number: impl Fn(&Pack) -> Num) -> Num {
        let mut possible = self.0.iter().rev().filter(|pack| pack.is_there().is_possible());
        let last = possible.next().map_or(Num::ZERO, |pack| number(pack));
        possible.fold(last, |later, pack| pack.is_there().select(number(pack), later))
    }

    pub fn name(&self) -> Text {
        let place =
            |pack: &Pack| self.0.iter().take_while(|earlier| earlier.kind != pack.kind).count();
        let names = self.0.iter().map(|pack| Text::name(&pack.kind.name)).collect();
        Text::one_of(self.of(|pack| (place(pack) as i32).into()), names)
    }

    pub fn strike(&self, damage: Num, spread: Overkill) {
        tell!("    {damage} damage", damage);
        let left = Local::<Num>::new(damage);
        match spread {
            Overkill::One => first_there(&self.0, &|pack| pack.hit_front(damage)),
            Overkill::Kind => first_there(&self.0, &|pack| _ = pack.mow(damage)),
            Overkill::Block => self.0.iter().for_each(|pack| {
                when(pack.is_there() & left.get().gt(0), || left.set(pack.mow(left.get())))
            }),
        }
    }
}

/// Does `rule` to the first of `packs` that has anyone.
fn first_there(packs: &[&Pack], rule: &dyn Fn(&Pack)) {
    if let [first, later @ ..] = packs {
        let there = first.is_there();
        when(there, || rule(first));
        when(!there, || first_there(later, rule));
    }
}

impl Pack<'_> {
    fn is_there(&self) -> Flag {
        self.count.get().gt(0)
    }

    pub fn front_hp(&self) -> Num {
        Num::from(self.kind.hp) - self.damage.get()
    }

    fn hit_front(&self, damage: Num) {
        let taken = self.damage.get() + damage;
        let dies = taken.ge(self.kind.hp);
        self.lose(dies.count(), taken.only_if(!dies));
    }

    /// Passes damage from each enemy to the next, and gives what is left after the last.
    fn mow(&self, damage: Num) -> Num {
        let (count, taken) = (self.count.get(), self.damage.get() + damage);
        let slain = (taken / self.kind.hp).min(count);
        let (rest, all) = (taken - slain * self.kind.hp, slain.is(count));
        self.lose(slain, rest.only_if(!all));
        rest.only_if(all).within("damage left", 0, damage.span().most)
    }

    fn lose(&self, slain: Num, damage: Num) {
        self.count.add(-slain);
        self.damage.set(damage);
        let (kind, count) = (Text::name(&self.kind.name), self.count.get());
        let hurt = || {
            let hp = self.front_hp();
            text!(
                "    {kind}: {slain} killed, {count} left, the front one with {hp} HP",
                kind,
                slain,
                count,
                hp
            )
        };
        let unhurt = text!("    {kind}: {slain} killed, {count} left", kind, slain, count);
        tell!(Text::either(damage.gt(0), hurt(), unhurt));
    }
}

//! Taking places in the turn order.

use crate::program::{Flag, Num, Var, pause, pick, uniform};

/// A claim to a place in the order, and the score that earned it. A combatant may hold several.
#[derive(Clone, Copy)]
pub struct Ticket {
    pub place: Var,
    pub score: Var,
}

/// The tickets that have their places so far.
pub struct Queue(pub Vec<Ticket>);

impl Queue {
    /// Alike tickets go anywhere by lot, and keep their own order. Every score so far is 0.
    pub fn shuffle_in(&mut self, tickets: &[Ticket]) {
        let earlier = self.0.len() as i32;
        for (nth, ticket) in tickets.iter().enumerate() {
            ticket.score.set(0);
            if earlier == 0 {
                ticket.place.set(nth as i32);
                continue;
            }
            // The place that is drawn joins the sorted list, and those after it move back by one.
            let drawn = uniform(earlier + nth as i32 + 1);
            let mut lowest = drawn;
            for Ticket { place, .. } in &tickets[..nth] {
                let before = place.get();
                place.set(before.min(lowest));
                lowest = drawn.max(before + 1);
            }
            ticket.place.set(lowest.min(earlier + nth as i32));
            pause();
        }
        // How many of the earlier tickets go before each of these.
        let behind: Vec<Num> =
            (0..).zip(tickets).map(|(nth, ticket)| ticket.place.get() - nth).collect();
        let last = earlier + tickets.len() as i32 - 1;
        for Ticket { place, .. } in &self.0 {
            place.set((place.get() + count_up_to(&behind, place.get())).min(last));
        }
        self.0.extend(tickets);
        pause();
    }

    /// Goes behind those who scored higher, and where it `draws`, by lot among those who scored
    /// the same.
    pub fn enter(&mut self, ticket: Ticket, score: Num, draws: Flag) {
        let ahead: Num = self.0.iter().map(|other| other.score.get().gt(score).count()).sum();
        let level: Num = self.0.iter().map(|other| other.score.get().is(score).count()).sum();
        let last = self.0.len() as i32;
        let place = (ahead + uniform(level.only_if(draws) + 1)).min(last);
        for other in self.0.iter().map(|other| other.place) {
            other.set((other.get() + other.get().gt(place - 1).count()).min(last));
        }
        ticket.place.set(place);
        ticket.score.set(score);
        self.0.push(ticket);
    }

    /// Puts the latest `count` tickets in turn order, given that all but the last already are.
    pub fn sort_latest(&self, count: usize) {
        for pair in self.0[self.0.len() - count..].windows(2).rev() {
            let [places, scores] = [[pair[0].place, pair[1].place], [pair[1].score, pair[0].score]];
            for [lower, higher] in [places, scores] {
                let (a, b) = (lower.get(), higher.get());
                lower.set(a.min(b));
                higher.set(a.max(b));
            }
        }
    }
}

/// Gives every ticket its place at once: by its score, with ties by lot. Tickets that follow each
/// other with the same `holder` take their places in order. For a crowd this is far less work than
/// entering each.
pub fn line_up(tickets: &[(Ticket, usize)]) {
    /// So many that two tickets as good as never draw the same.
    const LOTS: i32 = 1 << 30;
    let count = tickets.len() as i32;
    let claim = |(ticket, holder): &(Ticket, usize)| {
        [ticket.score.get(), uniform(LOTS), Num::from(*holder as i32)]
    };
    let mut claims: Vec<[Num; 3]> = tickets.iter().map(claim).collect();
    sort(&mut claims, |a, b| {
        let is_behind = a[0].lt(b[0]) | a[0].is(b[0]) & a[1].lt(b[1]);
        [[b, a], [a, b]].map(|[yes, no]| [0, 1, 2].map(|at| is_behind.select(yes[at], no[at])))
    });
    // Sorting by the holders takes each place back to its ticket.
    let mut places: Vec<Num> =
        (0..).zip(claims).map(|(place, [.., holder])| holder * count + place).collect();
    sort(&mut places, |a, b| [a.min(b), a.max(b)]);
    for ((ticket, holder), place) in tickets.iter().zip(places) {
        ticket.place.set((place - *holder as i32 * count).clamp(0, count - 1));
    }
}

/// Batcher's merge exchange, which compares the same pairs in every trial.
pub fn sort<T: Copy>(items: &mut [T], in_order: impl Fn(T, T) -> [T; 2]) {
    let top = items.len().next_power_of_two() / 2;
    let halves = |from| std::iter::successors(Some(from), |step| Some(step / 2));
    for bit in halves(top).take_while(|&bit| bit > 0) {
        let merges = halves(top).take_while(|&span| span > bit).map(|span| (span - bit, bit));
        for (gap, wanted) in [(bit, 0)].into_iter().chain(merges) {
            for at in (0..items.len() - gap).filter(|at| at & bit == wanted) {
                [items[at], items[at + gap]] = in_order(items[at], items[at + gap]);
            }
        }
    }
}

/// How many of `sorted` are no more than `most`.
fn count_up_to(sorted: &[Num], most: Num) -> Num {
    /// Up to this many, comparing with each beats halving.
    const FEW: usize = 12;
    let past = most + 1;
    if sorted.len() <= FEW {
        return sorted.iter().map(|number| number.lt(past).count()).sum();
    }
    // Every second one settles the count, but for the one between.
    let seconds: Vec<Num> = sorted.iter().skip(1).step_by(2).copied().collect();
    let pairs = count_up_to(&seconds, most);
    let between = pick(pairs, sorted.iter().step_by(2).copied().chain([past]));
    pairs * 2 + between.lt(past).count()
}

/// Numbers the places that are still in use from 0, with no gaps, so that the exact engine sees
/// equal orders as equal. Each comes with whether it is in use.
pub fn close_up(places: &[(Var, Flag)]) {
    let (before, last) =
        (Vec::from_iter(places.iter().map(|(var, _)| var.get())), places.len() - 1);
    for (&(var, is_used), &place) in places.iter().zip(&before) {
        let others = places.iter().zip(&before);
        let ahead = others.map(|(&(_, is_used), other)| (is_used & other.lt(place)).count());
        var.set(ahead.sum::<Num>().min(last as i32).only_if(is_used));
    }
}

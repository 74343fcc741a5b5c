//! An order that is drawn by lot is as likely as any other.

use super::{AIM, task};
use crate::engine::{Block, Sampler};
use crate::games::combat::queue::{Queue, Ticket, line_up};
use crate::machine::Simd;
use crate::program::{Flag, Num, Rules, Script, Var};
use crate::stats::Name;

/// Groups of these sizes take their places, one group after another or else all at once.
struct Groups(&'static [i32], bool);

impl Rules for Groups {
    fn record(&self, script: &mut Script) {
        let all: i32 = self.0.iter().sum();
        let ticket = |_| Ticket {
            place: Var::new("place", 0..=all - 1, 0),
            score: Var::new("score", 0..=0, 0),
        };
        let groups: Vec<Vec<Ticket>> =
            self.0.iter().map(|&size| (0..size).map(ticket).collect()).collect();
        script.setup(|| {
            if self.1 {
                let mut held = Vec::new();
                for group in &groups {
                    let holder = held.len();
                    held.extend(group.iter().map(|&ticket| (ticket, holder)));
                }
                return line_up(&held);
            }
            let mut queue = Queue(Vec::new());
            groups.iter().for_each(|group| queue.shuffle_in(group));
        });
        script.finish(|sheet| {
            let places: Vec<Num> =
                groups.concat().iter().map(|ticket| ticket.place.get()).collect();
            let pairs = groups.iter().flat_map(|group| group.windows(2));
            let is_unsorted =
                Flag::any(pairs.map(|pair| pair[0].place.get().ge(pair[1].place.get())));
            let is_shared =
                |at: usize| Flag::any(places[..at].iter().map(|other| other.is(places[at])));
            sheet.chance(AIM, is_unsorted | Flag::any((0..places.len()).map(is_shared)));
            places.into_iter().for_each(|place| sheet.mean(Name::plain("place"), place, 1));
        });
    }
}

#[test]
fn each_member_of_a_group_has_the_mean_place_that_a_shuffle_gives() {
    const TRIALS: u64 = 20_000;
    let all_sizes = [&[3, 1][..], &[8, 4, 2], &[13, 13], &[16, 16], &[40, 26, 25], &[110, 27]];
    for (sizes, at_once) in itertools::iproduct!(all_sizes, [false, true]) {
        let (task, all) = (task(Simd::Auto), f64::from(sizes.iter().sum::<i32>()));
        let sampler = Sampler::new(&Groups(sizes, at_once), TRIALS, task).unwrap();
        let block = Block { seed: 1, index: 0, trials: TRIALS, aligned: false };
        let outcome = sampler.outcome(&sampler.play(block, task).unwrap());
        assert_eq!(outcome.metrics[0].evidence.value(), 0.0, "{sizes:?}");
        let members = sizes.iter().flat_map(|&size| (1..=size).map(move |nth| (nth, size)));
        for ((nth, size), place) in members.zip(&outcome.metrics[1..]) {
            // The moments of an order statistic of a sample without replacement.
            let (share, size) = (f64::from(nth) / f64::from(size + 1), f64::from(size));
            let variance = share * (1.0 - share) * (all + 1.0) * (all - size) / (size + 2.0);
            let error = place.evidence.value() - (share * (all + 1.0) - 1.0);
            assert!(error.abs() < 4.5 * (variance / TRIALS as f64).sqrt(), "{nth} of {sizes:?}");
        }
    }
}

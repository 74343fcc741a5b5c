//! Work that goes lane by lane gives what going through every row would.

use super::prepare::PartOrder;
use super::{Block, Sampler};
use crate::machine::{AskKind, MachineCommand, Simd};
use crate::program::{
    Flag, Num, Rules, Script, Var, Vars, end_trial, first_after, least_positive, tick, uniform,
    when,
};
use crate::stats::Name;
use crate::tests::{AIM, task};

/// Writes to random rows, and checks each read and search against plain selects.
#[derive(Clone, Copy, Debug)]
struct Rows {
    rows: i32,
    /// The highest value in a row.
    most: i32,
    /// One row in this many begins above 0.
    rarity: i32,
    /// It reads a row's old value after the write, and so can't write in place.
    looks_back: bool,
}

/// What [`first_after`] should give.
fn plainly_after(after: Num, rows: &[(Num, Num)]) -> (Num, Num) {
    const ROUND: i32 = 1000;
    let mut best = (Num::ZERO, after, Num::from(ROUND));
    for (row, &(key, gate)) in (0..).zip(rows) {
        let ahead = key - after + key.le(after).then(ROUND);
        let wins = gate.gt(0) & ahead.lt(best.2);
        best = (wins.select(row, best.0), wins.select(key, best.1), wins.select(ahead, best.2));
    }
    (best.0, best.1)
}

impl Rules for Rows {
    fn record(&self, script: &mut Script) {
        let Self { rows, most, rarity, looks_back } = *self;
        let values: Vars = (0..rows).map(|_| Var::new("value", 0..=most, 0)).collect();
        let keys: Vars = (0..rows).map(|_| Var::new("key", 0..=rows, 0)).collect();
        let marks: Vars<Flag> = (0..rows).map(|_| Var::flag("mark", false)).collect();
        let (after, wrong) = (Var::new("after", 0..=rows, 0), Var::flag("wrong", false));
        let (last, found) = (Var::new("last", 0..=rows - 1, 0), Var::flag("found", false));
        let all = |vars: &Vars| Vec::from_iter((0..rows).map(|row| vars.get(row.into())));
        let expect = |is: Num, should: Num| when(!is.is(should), || wrong.set(true));
        let drawn = || (uniform(most) + 1).only_if(uniform(rarity).is(0));
        script.setup(|| {
            for row in 0..rows as usize {
                values.row(row).set(drawn());
                // Many keys tie.
                keys.row(row).set(uniform(rows + 1));
            }
        });
        script.step(1000, || {
            let before = all(&values);
            let (lowest, value) = least_positive(before.clone());
            let plain =
                plainly_after(Num::ZERO, &Vec::from_iter(before.iter().map(|&key| (key, key))));
            expect(lowest, plain.0);
            expect(value, plain.1);

            let (row, value) = (uniform(2).is(0).select(lowest, uniform(rows)), drawn());
            // An order of its own keeps the machine from taking these for a write.
            let is_row = |number: i32| row.gt(number - 1) & row.lt(number + 1);
            let old: Num = (0..)
                .zip(&before)
                .map(|(number, held)| held.only_if(is_row(number)))
                .fold(Num::ZERO, Num::max);
            let was_marked =
                Flag::any((0..rows).map(|number| marks.get(number.into()) & is_row(number)));
            expect(values.get(row), old);
            expect(marks.get(row).count(), was_marked.count());
            let total = |held: &[Num]| held.iter().copied().sum::<Num>();
            let (sum, writes, sets) = (total(&before), uniform(4).gt(0), uniform(2).is(0));
            when(writes, || values.set(row, value));
            when(sets, || marks.set(row, true));
            when(!sets, || marks.set(row, false));
            let now = all(&values);
            expect(values.get(row), writes.select(value, old));
            expect(marks.get(row).count(), sets.count());
            let sum =
                if looks_back { total(&Vec::from_iter(before.into_iter().rev())) } else { sum };
            expect(total(&now), sum + (value - old).only_if(writes));

            let pairs: Vec<_> = all(&keys).into_iter().zip(now).collect();
            let (next, plain) =
                (first_after(after.get(), pairs.clone()), plainly_after(after.get(), &pairs));
            expect(next.0, plain.0);
            expect(next.1, plain.1);
            after.set(uniform(8).is(0).select(uniform(rows), next.1));
            last.set(next.0);
            found.set(found.get() | next.0.is(rows - 1));
            // Trials end at different times, so lanes begin again among others that play on.
            when(uniform(6).is(0), end_trial);
            tick();
        });
        script.finish(|sheet| {
            sheet.chance(AIM, wrong.get());
            sheet.chance(Name::plain("found"), found.get());
            sheet.mean(Name::plain("last"), last.get(), 1);
        });
    }
}

/// The names of what the step does lane by lane.
fn by_lane(sampler: &Sampler) -> String {
    let PartOrder::Free { step, .. } = &sampler.schedule else {
        unreachable!("nothing is watched")
    };
    let asks = step.code.asks().filter(|ask| matches!(ask.kind, AskKind::ByLane(_)));
    let by_row =
        |it: &MachineCommand| matches!(it, MachineCommand::Transfers(it) if it.route.row.is_some());
    let transfers = step.code.commands.iter().any(by_row).then(|| "Transfers".to_owned());
    asks.map(|ask| format!("{:?}", ask.kind)).chain(transfers).collect()
}

#[test]
fn rows_are_read_written_and_searched_rightly_on_either_side_of_a_byte() {
    let usual = Rows { rows: 129, most: 127, rarity: 2, looks_back: false };
    let sizes = [127, 128, 255, 256, 257].map(|rows| Rows { rows, most: 5, ..usual });
    let odd = [
        usual,
        Rows { most: 200, ..usual },
        Rows { rarity: 150, ..usual },
        Rows { looks_back: true, rows: 257, ..usual },
        Rows { looks_back: true, rarity: 150, ..usual },
    ];
    for rules in sizes.into_iter().chain(odd) {
        let outcomes = [Simd::Auto, Simd::Off].map(|simd| {
            let sampler = Sampler::new(&rules, 4000, task(simd)).unwrap();
            let (work, is_crowd) = (by_lane(&sampler), rules.rows > 128);
            assert_eq!(work.contains("Next"), is_crowd, "{rules:?}");
            assert!(work.contains("Transfers") || !is_crowd, "{rules:?}");
            let keeps_lowest = is_crowd && !rules.looks_back && rules.most < 128;
            assert_eq!(work.contains("Lowest"), keeps_lowest, "{rules:?}");
            let block = Block { seed: 1, index: 0, trials: 4000, aligned: false };
            sampler.outcome(&sampler.play(block, task(simd)).unwrap())
        });
        let [wrong, found] = [0, 1].map(|metric| outcomes[0].metrics[metric].evidence.value());
        assert!(
            wrong == 0.0 && found > 0.0,
            "{rules:?}: {wrong} wrong, {found} found the last row"
        );
        assert_eq!(outcomes[0], outcomes[1], "{rules:?}");
    }
}

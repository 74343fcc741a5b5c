//! A pool, and a contest between two: how each is judged and scored.

use super::series::ExtendedRoll;
use super::setup::{Contest, Pool, Ties};
use crate::program::{Flag, Oversize, Rules, Scorecard, Script, Var, tell, uniform, when};
use crate::stats::{Meaning, Tails};
use crate::text::{Language, Text, text};

/// A contest whose ties are rolled again is unfinished after this many rolls.
const MOST_ROLLS: i32 = 10_000;
const REMEDY: Text = text!("use fewer `rolls` or `helpers`, or a lower `needed`");

const SUCCESS: Meaning =
    Meaning::new("success", &text!("Success")).titled(&text!("Chance of success")).objective();
const BOTCH: Meaning = Meaning::new("botch", &text!("Botch")).titled(&text!("Chance of a botch"));
const SUCCESSES: Meaning = Meaning::new("successes", &text!("Successes"));
const WIN: Meaning = Meaning::new("win", &text!("Win")).titled(&text!("Chance to win")).objective();
const LOSS: Meaning = Meaning::new("loss", &text!("Loss")).titled(&text!("Chance to lose"));
const TIE: Meaning = Meaning::new("tie", &text!("Tie")).titled(&text!("Chance of a tie"));
const MARGIN: Meaning = Meaning::new("margin", &text!("Lead in successes"));
const ROLLS: Meaning = Meaning::new("rolls", &text!("Rolls made"));
const UNFINISHED: Meaning = Meaning::new("unfinished", &text!("Unfinished"));

impl Rules for Pool {
    fn record(&self, script: &mut Script) {
        let series = ExtendedRoll::new(&self.rules, &[("", &self.roll)]);
        let side = &series.sides[0];
        series.record(script, None, &|| {
            tell!(Text::either(side.has_enough(), text!("It passes."), text!("It fails.")));
            Flag::TRUE
        });
        script.finish(|card| {
            card.chance(SUCCESS, side.has_enough());
            card.chance(BOTCH, series.botch.get());
            card.mean(SUCCESSES, side.gathered.get(), 1);
            card.distribution_with(SUCCESSES, side.gathered.get(), 1, Tails::UPWARD);
            count_rolls(&series, card);
        });
    }

    fn readings(&self, language: Language) -> Vec<String> {
        self.rules.readings(language)
    }

    fn remedy(&self, _too_large_for: Oversize) -> Option<Text> {
        Some(REMEDY)
    }
}

impl Rules for Contest {
    fn record(&self, script: &mut Script) {
        let series = ExtendedRoll::new(&self.rules, &[("a", &self.a), ("b", &self.b)]);
        let [most_a, most_b] = [&self.a, &self.b].map(|roll| roll.most_gathered(&self.rules));
        let (margin, win) = (Var::new("margin", -most_b..=most_a, 0), Var::flag("win", false));
        let (has_tied, settled) = (Var::flag("has tied", false), Var::flag("settled", false));
        let repeats = self.ties == Ties::Again;
        series.record(script, repeats.then_some(MOST_ROLLS), &|| {
            let [a, b] = [&series.sides[0], &series.sides[1]].map(|side| {
                let successes = side.gathered.get();
                when(successes.gt(0) & !side.has_enough(), || {
                    tell!(
                        "{side} has fewer than the {needed} it needs, so none count",
                        side = side.name,
                        needed = side.roll.needed
                    );
                });
                successes.only_if(side.has_enough())
            });
            when(!has_tied.get(), || margin.set(a - b));
            win.set(a.gt(b));
            when(a.is(b), || self.break_tie(win, has_tied));
            settled.set(!(a.is(b) & repeats));
            when(settled.get(), || {
                tell!(Text::either(win.get(), text!("a wins."), text!("b wins.")))
            });
            settled.get()
        });
        script.finish(|card| {
            card.chance(WIN, win.get());
            card.chance(LOSS, settled.get() & !win.get());
            card.chance(TIE, margin.get().is(0));
            if repeats {
                card.chance(UNFINISHED, !settled.get());
            }
            card.distribution_with(MARGIN, margin.get(), 1, Tails::BOTH);
            count_rolls(&series, card);
        });
    }

    fn readings(&self, language: Language) -> Vec<String> {
        let ties = match self.ties {
            Ties::Coin => text!("Where a coin settles ties, Win and Loss each have half of them."),
            Ties::A => text!("Where ties go to a, Win has them all."),
            Ties::B => text!("Where ties go to b, Loss has them all."),
            Ties::Again => text!(
                "Where ties are rolled again, Win and Loss share them, and Tie is that of the first roll."
            ),
        };
        [self.rules.readings(language), vec![ties.say(language)]].concat()
    }

    fn remedy(&self, _too_large_for: Oversize) -> Option<Text> {
        Some(REMEDY)
    }
}

impl Contest {
    fn break_tie(&self, win: Var<Flag>, has_tied: Var<Flag>) {
        match self.ties {
            Ties::Coin => win.set(uniform(2).is(0)),
            Ties::A => win.set(true),
            Ties::B => {}
            Ties::Again => has_tied.set(true),
        }
        tell!(match self.ties {
            Ties::Coin => text!("A tie, so a coin decides."),
            Ties::A => text!("A tie, which goes to a."),
            Ties::B => text!("A tie, which goes to b."),
            Ties::Again => text!("A tie, so both begin again."),
        });
    }
}

fn count_rolls(series: &ExtendedRoll, card: &mut Scorecard) {
    if series.sides.iter().any(|side| side.roll.rolls.is_some()) {
        card.mean(ROLLS, card.clock(), 1);
        card.distribution(ROLLS, card.clock(), 1);
    }
}

//! A whole game in one file, which no other module knows of.
//!
//! A digger rolls a d6 each day and finds a coin on `lucky_face` or more. Two coins make him
//! rich, and he stops.

use crate::engine::{Engine, Monitor, PreparedCell, Tracer};
use crate::machine::Simd;
use crate::program::{Num, Rules, Script, Var, die, end_trial, tell, tick, when};
use crate::report::{self, Formats};
use crate::spec::{Document, Experiment, Game, Games, Highlights, Kind, Options, Reader};
use crate::stats::{Meaning, Method, Outcome};
use crate::study::run::run;
use crate::text::{self, Text, text};

struct Toy;

static TOY: Toy = Toy;
static GAMES: Games = &[&TOY];
static KINDS: [Kind; 1] = [Kind {
    name: "dig",
    game: &TOY,
    read,
    label: crate::text::text!("A dig"),
    starter: "kind = 'dig'\nlucky_face = 5\nsweep.days = [2, 3]",
    highlights: Highlights::USUAL,
}];

const KEYS: &[(&str, Text)] =
    &[("days", text!("Days of digging")), ("lucky_face", text!("Lucky face"))];
const RICH: Meaning = Meaning::new("rich", &text!("Struck it rich")).objective();
/// Another game has a metric of this name, with other words.
const MARGIN: Meaning = Meaning::new("margin", &text!("Days to spare"));
const COINS: Meaning = Meaning::new("coins", &text!("Coins found"));

impl Game for Toy {
    fn kinds(&self) -> &'static [Kind] {
        &KINDS
    }

    fn key_label(&self, key: &str) -> Option<Text> {
        text::label_in(KEYS, key)
    }
}

struct Dig {
    days: i32,
    lucky_face: i32,
}

fn read(top: &Reader) -> Option<Box<dyn Rules>> {
    let days = top.key("days", "The most days of digging").whole_or(3, 1..=30);
    let lucky_face = top.key("lucky_face", "The lowest face that finds a coin").required("5");
    Some(Box::new(Dig { days, lucky_face: lucky_face.whole(1..=6)? }))
}

impl Rules for Dig {
    fn record(&self, script: &mut Script) {
        let coins = Var::new("coins", 0..=2, 0);
        script.setup(|| tell!("The dig begins"));
        script.step(self.days, || {
            let face = die(6);
            tell!("The die shows {face}", face);
            coins.add(face.ge(self.lucky_face).count());
            when(coins.get().is(2), end_trial);
            tick();
        });
        script.finish(|sheet| {
            sheet.chance(RICH, coins.get().is(2));
            sheet.mean(MARGIN, Num::from(self.days) - sheet.clock(), 1);
            sheet.distribution(COINS, coins.get(), 1);
        });
    }
}

fn experiment(options: Options) -> Experiment {
    Experiment::new(Document::parse(KINDS[0].starter, GAMES), GAMES, &options).unwrap()
}

/// The cell with three days.
fn play(engine: Engine) -> Outcome {
    let job = experiment(Options::new().engine(engine).trials(200_000)).cell(1);
    let monitor = Monitor::default();
    let task = monitor.task(Simd::Auto);
    PreparedCell::new(&job, task).unwrap().finish(task).unwrap().outcome
}

/// A day finds a coin with a chance of 1/3. The first two both do with 1/9, which spares a day.
/// Otherwise the third and one of the others must: 2 × 1/3 × 2/3 × 1/3 = 4/27.
fn assert_right(outcome: &Outcome, within: f64) {
    assert_eq!(&*outcome.objective().name, "rich");
    for (name, right) in [("rich", 7.0 / 27.0), ("margin", 1.0 / 9.0)] {
        let found = outcome.metric(name).unwrap().evidence.value();
        assert!((found - right).abs() < within, "{name} is {found}, and not {right}");
    }
}

#[test]
fn it_samples() {
    let outcome = play(Engine::Sample);
    assert_eq!(outcome.method, Method::Sample);
    assert_right(&outcome, 0.005);
}

#[test]
fn it_solves() {
    let outcome = play(Engine::Exact);
    assert_eq!(outcome.method, Method::Exact);
    assert_right(&outcome, 1e-12);
}

#[test]
fn it_traces() {
    let job = experiment(Options::new()).cell(1);
    let tracer = Tracer::new(&*job.rules, Monitor::default().task(Simd::Auto)).unwrap();
    for trial in 0..50 {
        let story = tracer.tell(1, trial).unwrap();
        let lines: Vec<_> = story.lines.iter().map(Text::english).collect();
        assert_eq!(lines[0], "The dig begins");
        let faces = lines[1..].iter().map(|line| line.strip_prefix("The die shows ").unwrap());
        let is_rich = faces.clone().filter(|face| ["5", "6"].contains(face)).count() == 2;
        let margin = 3.0 - faces.count() as f64;
        assert_eq!(story.metrics, [(RICH.into(), is_rich.into()), (MARGIN.into(), margin)]);
    }
}

#[test]
fn it_reports_in_its_own_words() {
    let english = ["Days of digging", "Struck it rich", "Days to spare"];
    let russian = ["Дней раскопок", "Разбогател", "Дней в запасе"];
    for (language, own, other) in [("en", english, russian), ("ru", russian, english)] {
        let experiment = experiment(Options::new().engine(Engine::Exact).set("language", language));
        let results = run(&experiment, &Monitor::default()).unwrap();
        let report = report::run(&experiment, &results.into());
        let files = report.files(Formats::ALL);
        for file in ["report.html", "tables/summary.csv", "tables/summary.md"] {
            let bytes = files.iter().find(|made| made.name == file).unwrap().bytes().unwrap();
            let text = String::from_utf8(bytes).unwrap();
            for label in own {
                assert!(text.contains(label), "{file} lacks `{label}`");
            }
            for label in other.iter().chain(&["Lead in successes", "Перевес в успехах"])
            {
                assert!(!text.contains(label), "{file} has `{label}`");
            }
        }
    }
}

//! A whole fight in one file, which no other module knows of. It gives only its combatant, its
//! actions and its harm.
//!
//! Children throw snowballs. A toss lands on 4 or more of a d6, for 1; a slam lands on 5 or more,
//! for 3. A coat takes its thickness off each.

use crate::engine::{self, Engine, Monitor, Tracer};
use crate::games::combat::rules::{Draft, Symbols};
use crate::games::combat::{self, BuiltIn, Fight, Group, Move, Plan, Roster, Ruleset, Setup, Who};
use crate::machine::Simd;
use crate::program::{Num, Rules, Span, die, tell, when};
use crate::report::{self, Format, Formats};
use crate::spec::definitions::Definitions;
use crate::spec::tree::Table;
use crate::spec::{Experiment, Game, Games, Highlights, Kind, LoadedSpec, Options, Reader, Syntax};
use crate::stats::{Method, Outcome};
use crate::study::run::run;
use crate::text::{Named, Text, named, text};

#[derive(Clone)]
struct Snowballs;

#[derive(Clone)]
struct Child {
    hp: i32,
    coat: i32,
}

named! {
    pub enum Snowball {
        Toss = "toss",
        Slam = "slam",
    }
}

impl BuiltIn for Snowball {
    fn is_attack(self) -> bool {
        true
    }
}

impl Ruleset for Snowballs {
    type Traits = Child;
    type State<'a> = ();
    type Action = Snowball;
    type Manner = ();
    type Outlook = ();

    const DEFAULT: Move<Snowball> = Move::BuiltIn(Snowball::Toss);

    fn declare(_: &Setup<Self>, _: &Roster<Self>) {}

    fn create(_: &Fight<Self>, _: usize) {}

    fn max_hp(fight: &Fight<Self>, who: Who) -> Num {
        fight.roster.number(who, &|child| child.hp)
    }

    fn hp_range(child: &Group<Self>) -> Span {
        Span::of(child.hp)
    }

    fn look(_: &Fight<Self>, _: Who) {}

    fn act(fight: &Fight<Self>, plan: &mut Plan<Self>) {
        fight.carry_out(plan, &|snowball, target| {
            let ((least, cold), face) = ([(4, 1), (5, 3)][snowball as usize], die(6));
            tell!(Text::verbatim(snowball.name()) + " " + face);
            when(face.ge(least), || Self::harm(fight, plan.actor, target, cold.into()));
        });
    }

    fn harm(fight: &Fight<Self>, source: Who, victim: Who, amount: Num) {
        let coat = fight.roster.number(victim, &|child| child.coat);
        fight.hurt(source, victim, (amount - coat).max(0), None);
    }
}

fn read(top: &Reader) -> Option<Box<dyn Rules>> {
    static NONE: std::sync::LazyLock<Table> = std::sync::LazyLock::new(|| Table::built_in(""));
    let presets = Definitions::new(top, "presets", "Presets", &NONE, Some("preset"));
    let combat::Lineup { places, tables, .. } = combat::Lineup::read(top, &presets);
    let symbols = Symbols::new::<Snowballs>(top, &[], &places, &presets.names, top.custom_dice());
    let draft = Draft::read(top, symbols);
    let groups = places.iter().zip(&tables).map(|((side, name), table)| {
        let number = |key, least| table.key(key, "A stat").whole_or(least, least..=9);
        let child = Child { hp: number("hp", 1), coat: number("coat", 0) };
        Group::<Snowballs>::read((*side, name), table, &draft, child).enlisted(
            table,
            false,
            &draft,
            &|_, _, _, _| {},
        )
    });
    let (groups, max_rounds) = (groups.collect(), combat::read_max_rounds(top));
    Some(Box::new(Setup::new(top, Snowballs, (groups, &tables), max_rounds, (draft, Vec::new()))?))
}

impl Game for Snowballs {
    fn kinds(&self) -> &'static [Kind] {
        &KINDS
    }

    fn key_label(&self, key: &str) -> Option<Text> {
        (key == "coat").then_some(text!("Armour")).or_else(|| combat::key_label(key))
    }

    fn syntax(&self) -> &'static Syntax {
        &combat::SYNTAX
    }
}

static GAMES: Games = &[&Snowballs];
static KINDS: [Kind; 1] = [Kind {
    name: "snowballs",
    game: &Snowballs,
    read,
    label: text!("Party"),
    starter: "kind = 'snowballs'
        party.kid = { hp = 2, tactics = { do = 'slam', when = 'target.hp >= 2' } }
        foes.rival.hp = 1
        foes.bully = { hp = 2, scene = 2 }
        sweep.foes.bully.coat = [1, 2]",
    highlights: Highlights::USUAL,
}];

fn experiment(options: Options) -> Experiment {
    Experiment::new(LoadedSpec::parse(KINDS[0].starter, GAMES), GAMES, &options).unwrap()
}

/// The cell with the thinner coat.
fn play(options: Options) -> Outcome {
    let job = experiment(options.trials(200_000)).cell(0);
    let monitor = Monitor::default();
    let task = monitor.task(Simd::Auto);
    engine::play(&job, task).unwrap().outcome
}

/// The kid goes first, and one hit fells either foe. Against the rival it tosses, and lands first
/// with (1/2) / (1/2 + 1/4) = 2/3, so it wins unhurt with 2/3 and hurt with 2/9. Against the bully
/// it slams, and lands first with (1/3) / (1/3 + 1/3) = 1/2, so it wins with 3/4 if unhurt and
/// else with 1/2. That is 1/2 + 1/9 in all. It takes three slams for each that lands.
fn assert_right(outcome: &Outcome, within: f64) {
    let (first, win) = (8.0 / 9.0, 11.0 / 18.0);
    assert_eq!(&*outcome.objective().name, "win");
    for (name, right) in [
        ("win", win),
        ("scenes_won", first + win),
        ("used.kid.toss", 2.0 * first),
        ("used.kid.slam", 3.0 * win),
    ] {
        let found = outcome.metric(name).unwrap().evidence.value();
        assert!((found - right).abs() < within, "{name} is {found}, and not {right}");
    }
}

#[test]
fn its_scenes_and_tactics_are_sampled() {
    let outcome = play(Options::new().engine(Engine::Sample));
    assert_eq!(outcome.method, Method::Sample);
    assert_right(&outcome, 0.015);
}

#[test]
fn its_scenes_and_tactics_are_solved() {
    let outcome = play(Options::new().engine(Engine::Exact));
    assert_eq!(outcome.method, Method::Exact);
    assert_right(&outcome, 1e-9);
}

/// Nothing beats the list: a toss lands more often on the rival, and can't get through the coat.
#[test]
fn it_has_best_play() {
    assert_right(&play(Options::new().set("party.kid.tactics", "best")), 1e-9);
}

#[test]
fn it_traces() {
    let job = experiment(Options::new()).cell(0);
    let tracer = Tracer::new(&*job.rules, Monitor::default().task(Simd::Auto)).unwrap();
    for trial in 0..50 {
        let story = tracer.tell(1, trial).unwrap();
        let lines: Vec<_> = story.lines.iter().map(Text::english).collect();
        assert_eq!(lines[..4], ["kid: 2 HP", "rival: 1 HP", "bully: 2 HP", "Round 1"]);
        let has = |wanted: &str| lines.iter().any(|line| line.starts_with(wanted));
        assert_eq!(has("Scene 2"), has("slam"), "{lines:?}");
        let is_won = has("slam 5") || has("slam 6");
        assert_eq!((&*story.metrics[0].0, story.metrics[0].1), ("win", is_won.into()), "{lines:?}");
    }
}

#[test]
fn it_reports_in_every_format_and_either_language() {
    let (english, russian) = (["Armour", "Scenes won"], ["Броня", "Выиграно сцен"]);
    for (language, labels, others) in [("en", english, russian), ("ru", russian, english)] {
        let experiment = experiment(Options::new().engine(Engine::Exact).set("language", language));
        let results = run(&experiment, &Monitor::default()).unwrap();
        let report = report::run(&experiment, &results.into());
        let files = report.files(Formats::ALL);
        for format in Format::ALL {
            let file = files.iter().find(|file| file.name.ends_with(format.name()));
            assert!(file.is_some_and(|file| !file.bytes().unwrap().is_empty()), "{format:?}");
        }
        for name in ["report.html", "tables/summary.csv", "tables/summary.md"] {
            let bytes = files.iter().find(|file| file.name == name).unwrap().bytes().unwrap();
            let text = String::from_utf8(bytes).unwrap();
            assert!(labels.iter().all(|label| text.contains(label)), "{name}: {text}");
            assert!(!others.iter().any(|label| text.contains(label)), "{name}: {text}");
        }
    }
}

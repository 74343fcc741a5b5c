use super::*;
use crate::order::Order;
use crate::report::{Words, defaults};
use crate::spec::{Override, Syntax};
use crate::stats::Interval;
use crate::study::results::RunResults;
use crate::study::weigh::{Alteration, Worth};
use crate::tests::{duel, mission, results};

const VARIANTS: &str = "[variants.unarmed]\nfoes.thug.weapon = 'unarmed'\n[variants.knives]\n\
                        [variants.pistols]\nfoes.thug.weapon = 'pistol'\n";

fn pool(dice: &str, other: &str) -> RunResults {
    results(&format!("kind = 'pool'\nengine = 'exact'\n[sweep]\ndice = '{dice}'\n{other}"))
}

fn three_axes() -> RunResults {
    let sweep = "[sweep]\nfoes.thug.count = '1..6'\nparty.hero.violence = '3..5'";
    results(&duel(&format!("trials = 20_000\n{VARIANTS}{sweep}")))
}

fn shapes() -> Vec<RunResults> {
    let long = "очень длинное название варианта, которое никак не помещается в одну строку";
    let russian = format!(
        "language = 'ru'\ntitle = '{}'\n[variants.'{long}']\n\
         [sweep]\nparty.hero.weapon = ['knife', 'sword', 'battle-rifle']",
        long.repeat(3)
    );
    let fights = ["", "[sweep]\nfoes.thug.count = '1..6'", VARIANTS, &russian];
    let others = [
        "kind = 'check'\ndifficulty = 8".to_owned(),
        "kind = 'check'\nengine = 'exact'\nbonus = 2\n\
         [sweep]\ndifficulty = '1..20'\nrules.bonus = ['adds', 'widens']"
            .to_owned(),
        mission(""),
        mission(
            "[sweep]\nenemies.infantry.count = [1, 5, 10, 50, 200]\nshelter = ['open', 'building']",
        ),
    ];
    let specs =
        fights.map(|more| duel(&format!("trials = 20_000\n{more}"))).into_iter().chain(others);
    let pools = [pool("0..15", "needed = '1..5'"), pool("1..60", "modifier = '-9..9'")];
    specs.map(|spec| results(&spec)).chain(pools).chain([three_axes()]).collect()
}

fn assert_legible(scene: &Scene) {
    let boxes = scene.text_boxes();
    for (index, (text, from, to)) in boxes.iter().enumerate() {
        let is_inside =
            from.0 >= 0.0 && from.1 >= 0.0 && to.0 <= scene.width && to.1 <= scene.height;
        assert!(is_inside, "{text:?} is clipped in {:?}", scene.title);
        for (other, a, b) in &boxes[..index] {
            let overlaps = from.0 < b.0 && a.0 < to.0 && from.1 < b.1 && a.1 < to.1;
            assert!(!overlaps, "{text:?} covers {other:?} in {:?} at {}", scene.title, scene.width);
        }
    }
}

#[test]
fn no_text_is_clipped_or_covered_whatever_the_sweep() {
    for results in shapes() {
        for chart in defaults::charts(&results) {
            let figure = Figure::new(&results, &chart);
            assert!(figure.readings().next().is_some(), "{} is empty", chart.view.name);
            assert_legible(&figure.scene(WIDE));
            assert_legible(&figure.scene(NARROW));
        }
    }
}

#[test]
fn a_chart_of_part_of_a_sweep_says_so() {
    let results = pool("1..50", "modifier = '1..19'");
    let chart = &defaults::charts(&results)[0];
    assert!(Figure::new(&results, chart).caption.note.contains("Modifier, 9 of 19"));
}

#[test]
fn each_point_is_its_own_cells() {
    let results =
        results(&duel(&format!("trials = 500\n{VARIANTS}[sweep]\nfoes.thug.count = '1..4'")));
    let chart = &defaults::charts(&results)[0];
    let figure = Figure::new(&results, chart);
    let drawn: Vec<_> = figure.readings().map(|reading| reading.interval).collect();
    let variant = results.axes.iter().position(|axis| axis.path == "variant").unwrap();
    let mut cells: Vec<_> = (0..results.cells.len()).collect();
    cells.order_by_key(|&cell| results.grid.position(cell, variant));
    let wins: Vec<_> =
        cells.iter().map(|&cell| results.cells[cell].objective().evidence.interval()).collect();
    assert_eq!((drawn, figure.x.title.as_str()), (wins, "Number of foes (thug)"));
}

#[test]
fn a_png_decodes_and_is_small() {
    let results = &three_axes();
    let chart = &defaults::charts(results)[0];
    let bytes = Figure::new(results, chart).scene(WIDE).png().unwrap();
    let reader = png::Decoder::new(std::io::Cursor::new(&bytes)).read_info().unwrap();
    assert_eq!(reader.info().width, 1440);
    assert!(bytes.len() < 50_000, "{}", bytes.len());
}

fn tornado() -> Tornado {
    let weight = |(path, change, value): (&str, Alteration, f64)| {
        let delta =
            Interval { value, low: value - value.abs() * 0.03, high: value + value.abs() * 0.03 };
        let keys = Override::new(path, "0", &Syntax::PLAIN).unwrap();
        Worth { path: path.into(), change, keys, delta }
    };
    let rows = [
        ("party.hero.hp", Alteration::Step(-1), -0.08),
        ("party.hero.hp", Alteration::Step(1), 0.07),
        ("party.hero.speed", Alteration::Step(1), 0.0),
        ("party.hero.defense", Alteration::Step(-1), -0.12),
        ("party.hero.defense", Alteration::Step(1), 0.19),
        ("party.hero.shield", Alteration::Step(-1), 0.01),
        ("party.hero.shield", Alteration::Step(1), 0.02),
        ("rules.weapon_damage", Alteration::Becomes("dice".into()), -0.05),
    ];
    let duel = results(&duel("trials = 10"));
    let metric = (&duel.cells[0].objective().name, true);
    Tornado::new(&rows.map(weight), metric, ["A duel".into(), String::new()], Words::of(&duel))
}

#[test]
fn a_tornado_puts_the_weightiest_first_and_names_the_idle() {
    let scene = tornado().scene(WIDE);
    assert_legible(&scene);
    let boxes = scene.text_boxes();
    let top = |part: &str| boxes.iter().find(|(text, ..)| text.contains(part)).map(|one| one.1.1);
    assert!(top("Defense (hero)").unwrap() < top("HP (hero)").unwrap());
    assert_eq!(top("no effect").map(f64::round), top("Speed").map(f64::round));
}

#[test]
fn no_two_series_differ_only_in_colour() {
    use legend::{Legend, LegendKey, Swatch};
    for swatch in [Swatch::Block, Swatch::Marked] {
        let drawn = |series| {
            let key =
                LegendKey { label: "a".into(), colour: palette::BLUE, swatch: swatch(series) };
            let mut scene = Scene::new(WIDE, "");
            Legend::of("", [key]).draw(&mut scene, (0.0, 0.0), WIDE);
            scene.outlines()
        };
        assert_eq!((0..10).map(drawn).collect::<std::collections::HashSet<_>>().len(), 10);
    }
    // Lines of many points keep some markers: the legend's square, and more along the line.
    let results = pool("1..60", "again = [8, 10]");
    let chart = &defaults::charts(&results)[0];
    let outlines = Figure::new(&results, chart).scene(WIDE).outlines();
    let squares = outlines
        .iter()
        .filter(|outline| outline.ends_with(")]") && outline.matches('(').count() == 4);
    assert!(squares.count() > 4);
}

#[test]
fn a_heatmap_with_bands_words_each_cell() {
    for language in ["en", "ru"] {
        let sweep = "[sweep]\ndice = '1..7'\nneeded = '1..3'\n[[chart]]\ntype = 'heatmap'";
        let results = results(&format!(
            "kind = 'pool'\nengine = 'exact'\nbands = true\nlanguage = '{language}'\n{sweep}"
        ));
        let figure = Figure::new(&results, &results.layout.charts[0]);
        assert_legible(&figure.for_phones());
        let scene = figure.scene(WIDE);
        assert_legible(&scene);
        // Only seven dice give a success nine times in ten: 1 - 0.7^7 is 91.8%.
        let easy =
            scene.outlines().into_iter().filter(|outline| outline == "easy" || outline == "легко");
        assert_eq!(easy.count(), 1);
    }
}

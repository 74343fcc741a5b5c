use super::*;
use crate::games::Kind;
use crate::report::sample::{axis, results};
use crate::report::{Weight, Weights, defaults};
use crate::results::{Language, Results};
use crate::stats::Interval;

fn shapes() -> Vec<Results> {
    let count = || axis("foes.thug.count", "1..6");
    let variant = || axis("variant", "unarmed,knives,pistols");
    let long = "очень длинное название варианта, которое никак не помещается в одну строку";
    let mut russian = results(
        Kind::Encounter,
        vec![axis("variant", long), axis("party.герой.weapon", "knife,sword,battle-rifle")],
    );
    (russian.language, russian.title) = (Language::Russian, long.repeat(3));
    vec![
        results(Kind::Encounter, vec![]),
        results(Kind::Encounter, vec![count()]),
        results(Kind::Encounter, vec![variant()]),
        results(Kind::Encounter, vec![count(), axis("party.hero.violence", "3..5"), variant()]),
        results(Kind::Pool, vec![axis("dice", "0..15"), axis("needed", "1..5")]),
        results(Kind::Pool, vec![axis("dice", "1..500"), axis("modifier", "-9..9")]),
        results(Kind::Check, vec![]),
        results(Kind::Check, vec![axis("difficulty", "1..20"), axis("rules.bonus", "adds,widens")]),
        results(Kind::Mission, vec![]),
        results(Kind::Mission, vec![axis("distance", "0,5,10,50,200"), variant()]),
        russian,
    ]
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
    let results = results(Kind::Pool, vec![axis("dice", "1..50"), axis("modifier", "1..19")]);
    let chart = &defaults::charts(&results)[0];
    assert!(Figure::new(&results, chart).caption.note.contains("Modifier, 9 of 19"));
}

#[test]
fn each_point_is_its_own_cells() {
    let results =
        results(Kind::Encounter, vec![axis("variant", "a,b"), axis("foes.x.count", "1..3")]);
    let chart = &defaults::charts(&results)[0];
    let figure = Figure::new(&results, chart);
    let drawn: Vec<_> = figure.readings().map(|reading| reading.interval).collect();
    let wins: Vec<_> =
        results.cells.iter().map(|cell| cell.metrics[0].evidence.interval()).collect();
    assert_eq!((drawn, figure.x.title.as_str()), (wins, "Number of foes (x)"));
}

#[test]
fn a_png_decodes_and_is_small() {
    let results = &shapes()[3];
    let chart = &defaults::charts(results)[0];
    let bytes = Figure::new(results, chart).scene(WIDE).png().unwrap();
    let reader = png::Decoder::new(std::io::Cursor::new(&bytes)).read_info().unwrap();
    assert_eq!(reader.info().width, 1440);
    assert!(bytes.len() < 50_000, "{}", bytes.len());
}

fn weights() -> Weights {
    let weight = |(factor, change, value): (&str, &str, f64)| {
        let delta =
            Interval { value, low: value - value.abs() * 0.03, high: value + value.abs() * 0.03 };
        Weight { cell: 0, factor: factor.into(), change: change.into(), delta }
    };
    let rows = [
        ("party.hero.hp", "-1", -0.08),
        ("party.hero.hp", "+1", 0.07),
        ("party.hero.speed", "+1", 0.0),
        ("party.hero.defense", "-1", -0.12),
        ("party.hero.defense", "+1", 0.19),
        ("party.hero.shield", "-1", 0.01),
        ("party.hero.shield", "+1", 0.02),
        ("rules.weapon_damage", "dice", -0.05),
    ];
    Weights {
        title: "A duel".into(),
        kind: Kind::Encounter,
        language: Language::English,
        metric: "win".into(),
        is_chance: true,
        axes: Vec::new(),
        rows: rows.map(weight).into(),
    }
}

#[test]
fn a_tornado_puts_the_weightiest_first_and_names_the_idle() {
    let scene = tornado(&weights(), 0, WIDE);
    assert_legible(&scene);
    let boxes = scene.text_boxes();
    let top = |part: &str| boxes.iter().find(|(text, ..)| text.contains(part)).map(|one| one.1.1);
    assert!(top("Defense (hero)").unwrap() < top("HP (hero)").unwrap());
    assert_eq!(top("no effect").map(f64::round), top("Speed").map(f64::round));
}

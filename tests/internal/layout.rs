use super::*;
use crate::spec::reader::{self, Mode};
use crate::spec::{Axis, AxisValue, Outline, Syntax, tree};
use crate::tests::experiment;
use crate::text::SourceSpan;

fn axis(path: &str, labels: &[&str]) -> Axis {
    let value = |label: &&str| AxisValue::new((*label).to_owned(), label.parse().ok());
    Axis { path: path.to_owned(), values: labels.iter().map(value).collect() }
}

fn mission() -> Outline {
    let axes = vec![axis("turns", &["5", "10"]), axis("variant", &["single", "burst"])];
    let whole =
        experiment(&crate::tests::mission("squad.medic.preset = 'medic'")).outline(0).unwrap();
    let kept = ["win", "dead", "dead.medic"];
    let metrics =
        whole.metrics.iter().filter(|(name, _)| kept.contains(&&**name)).cloned().collect();
    Outline { axes, metrics, ..whole }
}

/// The layout, and the causes of its errors.
fn reading(text: &str, outline: &Outline) -> (Layout, Vec<String>) {
    let table = tree::Table::parse(text, 0, &mut Vec::new());
    let reading = reader::read(&table, SourceSpan::NOWHERE, &Syntax::PLAIN, Mode::Plain, &|top| {
        read(top, outline)
    });
    assert!(reading.problems.iter().all(|problem| problem.at.is_somewhere()));
    (
        reading.value,
        reading.problems.into_iter().map(|problem| problem.mistake.cause.english()).collect(),
    )
}

fn layout(text: &str) -> Layout {
    let (layout, errors) = reading(text, &mission());
    assert_eq!(errors, [""; 0], "{text}");
    layout
}

#[test]
fn a_table_names_its_axes_in_any_spelling() {
    let table = &layout(
        "[[table]]\nrows = 'Turns'\ncolumns = ['variant']\nbaseline = 'BURST'\nwhere = 'turns > 5'",
    )
    .tables[0];
    assert_eq!(
        (&table.rows[..], &table.columns[..]),
        (&[Dimension::Axis(0)][..], &[Dimension::Axis(1)][..])
    );
    assert_eq!((table.view.baseline, table.view.name.as_str()), (Some((1, 1)), "table-1"));
    assert_eq!(table.view.cells, Some(vec![false, false, true, true]));
}

#[test]
fn the_measure_follows_from_the_layout() {
    let outcomes =
        |name: &str, at_least| Measure::Distribution { name: Name::plain(name), at_least };
    for (text, measure) in [
        ("columns = 'dead'", outcomes("dead", true)),
        ("columns = 'outcome.turns'\nmetric = 'probability'", outcomes("turns", false)),
        ("rows = 'outcome'\nmetric = 'threat'", outcomes("threat", true)),
        ("columns = 'metric'", Measure::Metrics(vec![Name::plain("win"), Name::plain("dead")])),
        ("rows = 'turn'", Measure::Timeline(Name::plain("survival"))),
    ] {
        assert_eq!(layout(&format!("[[table]]\n{text}")).tables[0].view.measure, measure, "{text}");
    }
    for (text, measure) in [
        ("type = 'histogram'", outcomes("dead", false)),
        ("metric = 'dead'", Measure::Metrics(vec![Name::plain("dead")])),
        ("type = 'fan'\nmetric = 'enemies'", Measure::Timeline(Name::plain("enemies"))),
        ("type = 'heatmap'\nx = 'turn'", Measure::Spread(Name::plain("threat"))),
        (
            "type = 'heatmap'\nx = 'turn'\nseries = 'variant'\nmetric = 'threat'",
            Measure::Timeline(Name::plain("threat")),
        ),
    ] {
        assert_eq!(layout(&format!("[[chart]]\n{text}")).charts[0].view.measure, measure, "{text}");
    }
}

#[test]
fn a_name_cannot_lead_out_of_the_folder() {
    let tables = layout("[[table]]\nname = '../../a|b'\n[[table]]\nname = 'Шансы <x>'").tables;
    assert_eq!([&tables[0].view.name, &tables[1].view.name], ["a-b", "Шансы-x"]);
}

#[test]
fn labels_take_paths_quoted_or_not() {
    let labels =
        layout("[labels]\ndead.medic = 'A'\n'turns.5' = 'B'\nBurst = 'C'\nmedic = 'D'").labels;
    let names: Vec<&str> = labels.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(names, ["dead.medic", "turns.5", "burst", "medic"]);
}

#[test]
fn what_cannot_be_shown_is_an_error() {
    for (text, cause) in [
        ("[[table]]\nrows = 'varient'", "varient"),
        ("[[table]]\nrows = 'turns'\ncolumns = 'turns'", "twice"),
        ("[[table]]\nmetric = 'wins'", "wins"),
        ("[[table]]\ncolumns = 'dead'\nmetric = 'win'", "only one quantity"),
        ("[[table]]\nbaseline = 'suppress'", "suppress"),
        ("[[table]]\noutcomes = '1..5'", "no outcomes"),
        ("[[table]]\nwhere = 'turns > 99'", "no cell"),
        ("[[table]]\nname = 'a'\n[[table]]\nname = 'A'", "two tables"),
        ("[[chart]]\nname = 'weights'", "kept"),
        ("[[chart]]\nmetric = ['win', 'dead']", "share a scale"),
        ("[[chart]]\ntype = 'fan'\nmetric = 'survival'", "survival"),
        ("[[chart]]\ntype = 'stacked'\nseries = 'variant'", "colours"),
        ("[[chart]]\ntype = 'histogram'\nx = 'variant'", "outcomes along x"),
        ("[labels]\nbrust = 'Bursts'", "brust"),
    ] {
        let (_, errors) = reading(text, &mission());
        assert!(matches!(&errors[..], [only] if only.contains(cause)), "{text}: {errors:?}");
    }
}

#[test]
fn an_axis_that_a_flag_dropped_is_left_out() {
    let mut outline = mission();
    outline.axes.pop();
    outline.pinned.push(axis("variant", &["single"]));
    let text = "labels.burst = 'B'\n[[table]]\ncolumns = 'variant'\nbaseline = 'burst'\n\
                [[chart]]\nwhere = \"variant == 'burst'\"";
    let (layout, errors) = reading(text, &outline);
    assert!(errors.is_empty() && layout.charts.is_empty() && layout.tables[0].columns.is_empty());
}

//! Labels, digits and charts say nothing false, from the spec to the page.

use crate::support::{assert_mentions, reported};

const POOL: &str = "kind = 'pool'\nengine = 'exact'\n";
const FEW_TRIALS: &str = "kind = 'encounter'\ntrials = 200
[party.hero]\nhp = 6\ndefense = 2\nviolence = 5\nweapon = 'knife'
[foes.thug]\nhp = 5\ndefense = 2\nviolence = 4\nweapon = 'knife'
[sweep]\nfoes.thug.count = '1..4'\n";

fn table(spec: &str, file: &str) -> String {
    reported(spec, "csv,md").0.read(&format!("reports/x/tables/{file}"))
}

/// All the words of a chart.
fn chart_text(spec: &str, name: &str) -> String {
    let svg = reported(spec, "svg").0.read(&format!("reports/x/{name}.svg"));
    let texts = svg.split("<text").skip(1).filter_map(|tag| tag.split(['>', '<']).nth(1));
    texts.map(str::trim).collect::<Vec<_>>().join(" ")
}

#[test]
fn only_a_chance_roll_is_called_one() {
    let first_row = |more: &str| {
        let spec = format!("{POOL}{more}\n[sweep]\ndice = '0..2'\n[[table]]\nrows = 'dice'");
        table(&spec, "table-1.csv").lines().nth(1).unwrap().to_owned()
    };
    assert_eq!(first_row(""), "chance,10.0%");
    assert_eq!(first_row("willpower = true"), "0,65.7%");
    assert_eq!(first_row("modifier = ['fit-for-task']"), "0,30.0%");
    assert!(first_row("[variants.a]\n[variants.b]\nmodifier = 2").starts_with("0,"));
    let contest = "kind = 'contest'\nb.dice = 1\na.willpower = true\nsweep.a.dice = '0..1'";
    assert!(!table(contest, "summary.csv").contains("chance,"));
}

#[test]
fn a_coarse_figure_has_its_margin_and_two_digits() {
    let spec = format!("{FEW_TRIALS}[[table]]\nmetric = ['win', 'foes_down']");
    let (scratch, printed) = reported(&spec, "csv,md");
    let summary = scratch.read("reports/x/summary.csv");
    let duel = summary.lines().find_map(|line| line.strip_prefix("1,win,")).unwrap();
    let win: f64 = duel.split(',').next().unwrap().parse().unwrap();
    let percent = (win * 100.0 + 1e-9).round();
    let [chance, mean] = [format!("{percent}% ±"), format!("0.{percent} ±0.0")];
    assert_mentions(&printed, &[&chance, &mean, "± is the reach"]);
    assert_mentions(&scratch.read("reports/x/tables/table-1.md"), &[&chance, &mean]);
    let row = format!("\n1,{percent}%,0.{percent}\n");
    assert_mentions(&scratch.read("reports/x/tables/table-1.csv"), &[&row]);
    assert_mentions(&chart_text(FEW_TRIALS, "win"), &[&chance]);
    let heatmap = format!("{FEW_TRIALS}party.hero.hp = '5..6'");
    assert_mentions(&chart_text(&heatmap, "win-heatmap"), &["reach up to ±"]);
}

#[test]
fn halves_round_up_everywhere() {
    // Four coins give 5/16, 1/16 and 15/16.
    let coins = format!("{POOL}dice = 4\ntarget = 6\nagain = 'none'\n");
    assert_mentions(&table(&coins, "successes-at-least.csv"), &["93.8%", "68.8%", "31.3%", "6.3%"]);
    assert_mentions(&chart_text(&coins, "successes-histogram"), &["6.3%"]);
    let five = coins.replace("dice = 4", "dice = 5\nneeded = 5");
    let weighed = reported(&five, "csv").0.succeed(&["weigh", "x.toml", "--formats", "csv"]);
    assert_mentions(&weighed, &["success is 3.13%", "-3.13"]);
}

#[test]
fn no_digits_means_whole_percents() {
    let spec = format!("{POOL}[sweep]\ndice = [1, 17]\nneeded = [1, 3]\n[[table]]\ndigits = 0");
    let text = table(&spec, "table-1.csv");
    assert_mentions(&text, &["30%", "<1%", ">99%"]);
    assert!(!text.contains('.'), "{text}");
}

#[test]
fn a_members_chance_of_dying_is_a_percentage() {
    let mission =
        "kind = 'mission'\ntrials = 20000\nsquad.men.count = 3\nenemies.infantry.count = 30";
    for (spec, row) in [(mission, "Dead (men),"), (FEW_TRIALS, "Down (hero),")] {
        let details = table(spec, "details.csv");
        let line = details.lines().find(|line| line.starts_with(row));
        assert!(line.is_some_and(|line| line.ends_with('%')), "{details}");
    }
}

#[test]
fn every_turn_of_a_spread_adds_up() {
    let spiral = "kind = 'threat'\nengine = 'exact'\ngain = 2\nbonus = 3\n";
    assert_mentions(&chart_text(spiral, "threat-by-turn"), &[" or more"]);
    let spec = format!("{spiral}[[table]]\nrows = 'turn'\ncolumns = 'threat'\nmetric = 'threat'");
    let text = table(&spec, "table-1.csv");
    for row in text.lines().skip(1).filter(|row| row.contains('%')) {
        let percents =
            row.split(',').filter_map(|cell| cell.strip_suffix('%')?.parse::<f64>().ok());
        assert!((percents.sum::<f64>() - 100.0).abs() < 0.6, "{text}");
    }
}

#[test]
fn names_are_all_charted_or_else_the_highest_and_lowest() {
    // The strongest and the weakest lie where no even step would land.
    let builds = |count: usize| {
        let dice =
            |build| [(count - 3, 9), (1, 1)].iter().find(|pair| pair.0 == build).map(|pair| pair.1);
        let variant =
            |build| format!("[variants.b{build}x]\ndice = {}\n", dice(build).unwrap_or(4));
        format!("{POOL}{}[sweep]\nneeded = '1..4'\n", (0..count).map(variant).collect::<String>())
    };
    let bars = "[[chart]]\nname = 'bars'\ntype = 'bar'\n[[chart]]\nname = 'grid'\ntype = 'heatmap'";
    for chart in ["bars", "grid"] {
        let all = chart_text(&(builds(40) + bars), chart);
        assert!((0..40).all(|build| all.contains(&format!("b{build}x"))), "{all}");
        let some = chart_text(&(builds(150) + bars), chart);
        assert_mentions(&some, &["b147x", "b1x", "the highest and lowest"]);
    }
    assert_mentions(&reported(&builds(150), "csv").1, &["b147x", "b1x", "the highest and lowest"]);
}

#[test]
fn a_contest_says_where_its_ties_have_gone() {
    let spec = "kind = 'contest'\nengine = 'exact'\na.dice = 4\nb.dice = 4";
    let (scratch, printed) = reported(spec, "csv");
    assert_mentions(&printed, &["Win and Loss each have half"]);
    assert_mentions(
        &scratch.read("reports/x/tables/summary.csv"),
        &["Win,50.0%", "Loss,50.0%", "Tie,26.9%"],
    );
}

#[test]
fn a_heatmap_of_differences_diverges_from_zero_beside_its_baseline() {
    let spec = format!(
        "{POOL}sweep.dice = [1, 2]\nvariants = {{ easy.target = 7, usual = {{}}, hard.target = 9 }}
        [[chart]]\nname = 'grid'\ntype = 'heatmap'\nbaseline = 'usual'"
    );
    // One die gives 40%, 30% and 20%, and two give 64%, 51% and 36%.
    assert_mentions(
        &chart_text(&spec, "grid"),
        &["30%", "51%", "+10", "−10", "+13", "−15", "Grey cells"],
    );
    let svg = reported(&spec, "svg").0.read("reports/x/grid.svg");
    assert_mentions(&svg, &["#9C3A06", "#D3D6DB"]);
}

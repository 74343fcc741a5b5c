//! `oddsmith rate`, against arithmetic and against fights that `run` plays.

use crate::support::{Scratch, assert_mentions, run, shipped};

/// Each bomb throws its d6s once, and then the hero clears the field. So a fight's chance is that
/// of all their dice staying under the hero's HP, and true points are in proportion to dice.
pub const BOMBS: &str = "kind = 'fight'
    stats = { dice = 0, speed = 1 }
    game.order = 'speed'
    actions.blast.do = 'target.hp -= (dice)d6'
    actions.sweep = { aims = 'foes', do = 'target.hp = 0' }
    party.hero = { hp = 40, speed = 0, tactics = 'sweep' }
    presets.small = { hp = 1, dice = 1 }
    presets.middling = { hp = 1, dice = 2 }
    presets.large = { hp = 1, dice = 4 }";
const DEN: &str = "kind = 'encounter'
    rating.most = 8
    party.hero = { preset = 'guard', count = 2 }
    presets.guard = { preset = 'starting', weapon = 'knife' }
    presets.beast = { defense = 1, weapon = { damage = 1 } }
    presets.wolf = { preset = 'beast', hp = 4, violence = 4 }
    presets.bear = { preset = 'beast', hp = 9, violence = 7 }";

fn rated(spec: &str, flags: &[&str]) -> (Scratch, String) {
    let scratch = Scratch::with("x.toml", spec);
    let printed = scratch.succeed(&[&["rate", "x.toml"], flags].concat());
    (scratch, printed)
}

fn rows(scratch: &Scratch, file: &str, header: &str) -> Vec<Vec<String>> {
    let text = scratch.read(&format!("reports/x/{file}"));
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    assert_eq!(lines.next(), Some(header));
    lines.map(|line| line.split(',').map(str::to_owned).collect()).collect()
}

fn number(text: &str) -> f64 {
    text.parse().unwrap()
}

fn names(scratch: &Scratch) -> Vec<String> {
    rows(scratch, "ratings.csv", "preset,points").into_iter().map(|row| row[0].clone()).collect()
}

/// The chance that so many d6 add up to less than `limit`.
fn under(dice: usize, limit: usize) -> f64 {
    let mut odds = vec![0.0; limit];
    odds[0] = 1.0;
    for _ in 0..dice {
        odds = (0..limit)
            .map(|sum| odds[sum.saturating_sub(6)..sum].iter().sum::<f64>() / 6.0)
            .collect();
    }
    odds.iter().sum()
}

#[test]
fn points_and_budgets_are_those_that_arithmetic_gives() {
    let (scratch, _) =
        rated(&format!("{BOMBS}\nsweep.party.hero.hp = [40, 70]"), &["--formats=csv"]);
    let points = rows(&scratch, "ratings.csv", "preset,points");
    assert_eq!(points, [["small", "5"], ["middling", "10"], ["large", "20"]]);
    let budgets = rows(&scratch, "budgets.csv", "party.hero.hp,win,points");
    assert_eq!(budgets.len(), 2 * 19);
    for (at, row) in budgets.iter().enumerate() {
        let [hp, chance, points] = [0, 1, 2].map(|column| number(&row[column]));
        assert_eq!((hp, chance), ([40.0, 70.0][at / 19], (at % 19 + 1) as f64 / 20.0));
        let (dice, part) = ((points / 5.0) as usize, (points / 5.0).fract());
        let truth = under(dice, hp as usize) * (1.0 - part) + under(dice + 1, hp as usize) * part;
        assert!((truth - chance).abs() < 0.05, "{row:?} is really {truth}");
    }
    let header = "party.hero.hp,band,monsters,points,predicted,win,low,high,trials";
    let suggested = rows(&scratch, "suggestions.csv", header);
    assert!(suggested.len() >= 6);
    for row in suggested {
        let truth = under(number(&row[3]) as usize / 5, number(&row[0]) as usize);
        assert!((number(&row[5]) - truth).abs() < 0.016, "{row:?} is really {truth}");
        let least = [("easy", 0.9), ("fair", 0.6), ("deadly", 0.3)]
            .into_iter()
            .find(|band| band.0 == row[1]);
        assert!(truth > least.unwrap().1 - 0.01 && number(&row[5]) >= least.unwrap().1, "{row:?}");
    }
}

#[test]
fn the_check_has_the_chances_that_run_gives_and_the_errors_that_are_printed() {
    let (scratch, printed) = rated(DEN, &["--formats=csv", "--set=party.hero.count=4"]);
    let checks = rows(&scratch, "checks.csv", "monsters,points,predicted,win,low,high,trials");
    let errors: Vec<_> =
        checks.iter().map(|row| (number(&row[2]) - number(&row[3])).abs()).collect();
    let usual = errors.iter().sum::<f64>() / errors.len() as f64 * 100.0;
    let worst = errors.iter().copied().fold(0.0, f64::max) * 100.0;
    let printed = printed.replace('\n', " ");
    assert_mentions(
        &printed,
        &[&format!("error is {usual:.1} "), &format!("worst is {worst:.1}:")],
    );

    let row = checks.iter().find(|row| row[0].contains('+')).unwrap();
    let group = |kind: &str| {
        let (count, name) = kind.split_once(' ').unwrap();
        format!("\nfoes.{name} = {{ preset = '{name}', count = {count} }}")
    };
    let spec =
        DEN.replace("count = 2", "count = 4") + &row[0].split(" + ").map(group).collect::<String>();
    assert!((run(&format!("trials = 20000\n{spec}")).value("win") - number(&row[3])).abs() < 0.035);
}

#[test]
fn a_pair_that_is_worse_together_is_named() {
    let spec = format!(
        "{BOMBS}\npresets.spark = {{ hp = 1, dice = 1, abilities = 'fuse' }}
        abilities.fuse = {{ on = 'turn-start', aims = 'foe', when = 'standing.large > 0', do = 'target.hp -= 2' }}"
    );
    let (scratch, _) = rated(&spec, &["--formats=md"]);
    assert_mentions(&scratch.read("reports/x/ratings.md"), &["| Large with spark | harder | −"]);
}

#[test]
fn the_monsters_are_the_presets_that_are_left_over_or_those_named() {
    let scratch = Scratch::with(
        "x.toml",
        format!("{DEN}\nfoes.x.preset = 'wolf'\nsweep.foes.x.count = '1..3'"),
    );
    let finished = scratch.oddsmith(&["rate", "x.toml", "--formats=csv"]);
    assert_mentions(&finished.err, &["`beast` is not rated", "`foes` is left out"]);
    assert_eq!(names(&scratch), ["wolf", "bear"]);
    assert_eq!(rows(&scratch, "budgets.csv", "win,points").len(), 19);
    scratch.succeed(&["rate", "x.toml", "--formats=csv", "--monsters", "bear, dangerous"]);
    assert_eq!(names(&scratch), ["bear", "dangerous"]);

    let spec = "include = 'd20'\nrating.most = 6\nparty.a.preset = 'warden'\npresets.imp.preset = 'ditch-lurker'";
    assert_eq!(names(&rated(spec, &["--formats=csv"]).0), ["imp"]);
}

#[test]
fn it_repeats_to_the_byte_on_any_threads() {
    let files = ["ratings.csv", "budgets.csv", "checks.csv", "suggestions.csv", "ratings.md"];
    let all = |flags: &[&str]| {
        let (scratch, _) = rated(DEN, &[&["--formats=md", "--trials=2000"], flags].concat());
        files.map(|file| scratch.read(&format!("reports/x/{file}")))
    };
    let first = all(&["--threads=1"]);
    assert_eq!(first, all(&["--threads=3", "--simd=off"]));
    assert_ne!(first[2], all(&["--seed=2"])[2]);
}

#[test]
fn what_is_off_the_scale_is_marked_and_not_guessed() {
    let spec = format!("{BOMBS}\nrating.most = 3\npresets.doom = {{ hp = 1, dice = 60 }}");
    let (scratch, _) = rated(&spec, &["--formats=md"]);
    assert_mentions(&scratch.read("reports/x/ratings.md"), &["+ |", "marks the least"]);
    let (scratch, _) = rated(&format!("{BOMBS}\nrating.most = 3"), &["--formats=md"]);
    let budgets = rows(&scratch, "budgets.csv", "win,points");
    assert!(budgets[0][1].is_empty() && !budgets[18][1].is_empty(), "{budgets:?}");
    let (scratch, _) =
        rated(&format!("{BOMBS}\nrating.most = 2"), &["--formats=md", "--set=party.hero.hp=28"]);
    assert_mentions(&scratch.read("reports/x/ratings.md"), &["more than 2 monsters"]);
}

#[test]
fn what_cannot_be_rated_is_refused_and_the_earlier_ratings_stay() {
    let (scratch, _) = rated(BOMBS, &["--formats=csv"]);
    let before = scratch.read("reports/x/ratings.csv");
    for (flag, parts) in [
        ("--monsters=smal", &["--monsters", "`small`"][..]),
        ("--monsters=small,Small", &["listed twice"]),
        ("--set=rating.most=1", &["from 2 to 200"]),
        ("--set=rating.mots=9", &["`most`"]),
        ("--set=party.hero.hp=1", &["next to 0%", "weaker monsters"]),
        ("--set=party.hero.hp=9000", &["next to 100%", "`most`"]),
        ("--set=party.hero.tactics=best", &["too many fights"]),
        ("--set=party.hero.tactics=smart", &["too many fights"]),
        ("--set=sweep.party.hero.hp=1..51", &["at most 50"]),
    ] {
        assert_mentions(&scratch.refuse(&["rate", "x.toml", flag]), parts);
    }
    assert_eq!(scratch.read("reports/x/ratings.csv"), before);
    assert_mentions(&scratch.refuse(&["run", "x.toml"]), &["`oddsmith rate`"]);
    scratch.write("x.toml", "kind = 'encounter'\nparty.hero.preset = 'starting'");
    assert_mentions(&scratch.refuse(&["rate", "x.toml"]), &["no monsters", "--monsters"]);
    scratch.write("x.toml", "kind = 'pool'\ndice = 3");
    assert_mentions(&scratch.refuse(&["rate", "x.toml"]), &["encounter, fight"]);
}

#[test]
fn the_page_has_the_specs_bands_and_language_and_keeps_names_as_text() {
    let spec = DEN.replace("presets.wolf", "presets.'=<b>волк'");
    let spec = format!("language = 'ru'\nappendix = true\nbands.fair = 0.5\n{spec}");
    let (scratch, printed) = rated(&spec, &["--formats=html,xlsx,bbcode"]);
    let page = scratch.read("reports/x/ratings.html");
    assert_mentions(&page, &["Посильно (50%)", "Характеристики", "=&lt;b&gt;волк", "<svg"]);
    assert!(!page.contains("<b>") && !page.contains("<pre>"));
    assert_mentions(&printed, &["Средняя ошибка", "Бюджеты"]);
    assert_eq!(names(&scratch)[0], "'=<b>волк");
    assert!(scratch.path("reports/x/tables/ratings-budgets.xlsx").exists());
}

#[test]
fn the_stored_and_shipped_bestiaries_still_open() {
    let stored = std::fs::read_to_string(shipped("tests/compat/ratings/wolves.toml")).unwrap();
    assert_eq!(names(&rated(&stored, &["--formats=csv"]).0), ["wolf", "dangerous"]);
    let folder = shipped("experiments/ratings").display().to_string();
    assert_mentions(
        &Scratch::new().succeed(&["validate", &folder]),
        &["годится для `oddsmith rate`"],
    );
}

#[test]
fn a_suggested_fight_lies_in_its_band_and_a_band_with_none_has_a_reason() {
    let (scratch, printed) =
        rated(&format!("{DEN}\nsweep.party.hero.count = '1..3'"), &["--formats=csv"]);
    let header = "party.hero.count,band,monsters,points,predicted,win,low,high,trials";
    let (suggested, mut lacking) = (rows(&scratch, "suggestions.csv", header), 0);
    for count in ["1", "2", "3"] {
        for (band, name, chances) in
            [("easy", "Easy", 0.9..1.1), ("fair", "Fair", 0.6..0.9), ("deadly", "Deadly", 0.3..0.6)]
        {
            let mut fights =
                suggested.iter().filter(|row| row[0] == count && row[1] == band).peekable();
            let place = format!("{name} (Party size (hero): {count})");
            let is_named = |line: &str| line.starts_with("No fight for") && line.contains(&place);
            assert_eq!(fights.peek().is_none(), printed.lines().any(is_named), "{printed}");
            lacking += usize::from(fights.peek().is_none());
            assert!(fights.all(|row| chances.contains(&number(&row[5]))), "{printed}");
        }
    }
    assert!((1..5).contains(&lacking), "{printed}");
}

#[test]
fn points_are_the_same_with_any_seed_and_their_margins_hold_the_truth() {
    let spec = BOMBS.replace("dice = 2", "dice = 3").replace("dice = 4", "dice = 7");
    let points = |seed: &str| {
        let (scratch, _) = rated(&spec, &["--formats=csv", "--trials=100", "--seed", seed]);
        let all = rows(&scratch, "tables/ratings-points.csv", "Monster,Points,Give or take");
        all.iter().map(|row| (number(&row[1]), number(&row[2]))).collect::<Vec<_>>()
    };
    let first = points("1");
    assert_eq!(first, points("2"));
    let each_die = first.iter().map(|(points, _)| points).sum::<f64>() / 11.0;
    for ((points, margin), dice) in first.iter().zip([1.0, 3.0, 7.0]) {
        assert!((points - each_die * dice).abs() <= *margin && *margin < points / 4.0, "{first:?}");
    }
}

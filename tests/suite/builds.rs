//! Budgets that stand for builds, named values, and `weigh --only`.

use std::collections::BTreeSet;

use crate::support::{Scratch, assert_mentions, assert_near, error, run};

const FIGHT: &str = r#"
    kind = "encounter"
    trials = 1
    party.hero = { preset = "starting", weapon = "knife" }
    foes.thug = { preset = "dangerous", weapon = "knife", count = 2 }
"#;

/// The book's ten plain combat merits: their prices, and what each requires.
const PLAIN: [(&str, u32, &str); 10] = [
    ("fast-reflexes", 1, ""),
    ("defensive-technique", 1, ""),
    ("veteran", 2, "defensive-technique"),
    ("tough", 1, ""),
    ("rock", 2, "tough"),
    ("determined", 1, ""),
    ("fanatic", 2, "determined"),
    ("unbending", 2, ""),
    ("specialisation", 1, ""),
    ("expertise", 2, "specialisation"),
];

/// Every subset of those, one by one.
fn by_brute_force(dots: u32) -> BTreeSet<String> {
    let build = |mask: u32| {
        let held: Vec<_> = (0..10).filter(|at| mask >> at & 1 == 1).map(|at| PLAIN[at]).collect();
        let names: Vec<_> = held.iter().map(|offer| offer.0).collect();
        let is_legal = held.iter().all(|offer| offer.2.is_empty() || names.contains(&offer.2));
        (is_legal && held.iter().map(|offer| offer.1).sum::<u32>() == dots).then(|| names.join("+"))
    };
    (0..1024).filter_map(build).collect()
}

fn builds(sweep: &str) -> BTreeSet<String> {
    let frame = run(&format!("{FIGHT}{sweep}")).0.summary().unwrap();
    let labels = frame.column("party.hero.merits").unwrap().str().unwrap();
    labels.iter().flatten().map(str::to_owned).collect()
}

#[test]
fn five_dots_make_the_39_builds_of_the_merits_that_matter() {
    assert_eq!(by_brute_force(5).len(), 39);
    assert_eq!(builds("sweep.party.hero.merits = { dots = 5 }"), by_brute_force(5));
    let from = PLAIN.map(|offer| offer.0);
    let both = builds(&format!("sweep.party.hero.merits = {{ dots = '3..4', from = {from:?} }}"));
    assert_eq!(both, &by_brute_force(3) | &by_brute_force(4));
}

#[test]
fn a_merit_that_matters_in_one_cell_is_in_the_builds() {
    let sweep = "[sweep]\nparty.hero.merits = [[], { dots = 2 }]\n";
    let (plain, bare) =
        (builds(sweep), builds(&format!("{sweep}party.hero.weapon = ['knife', 'unarmed']")));
    assert!(plain.contains("none"));
    assert_eq!(Vec::from_iter(&bare - &plain), ["deadly-skill"]);
}

#[test]
fn a_requirement_may_come_later_or_do_nothing_itself() {
    let custom =
        "merits.master = { dots = 1, hp = 2, requires = 'school' }\nmerits.school = { dots = 1 }\n";
    let listed = builds(&format!(
        "{custom}sweep.party.hero.merits = {{ dots = 2, from = ['master', 'tough', 'school'] }}"
    ));
    assert_eq!(Vec::from_iter(listed), ["master+school", "tough+school"]);
    assert!(builds(&format!("{custom}sweep.party.hero.merits.dots = 2")).contains("master+school"));
}

#[test]
fn a_budget_that_cannot_be_spent_is_refused() {
    let many: String = (0..60).map(|at| format!("merits.m{at}.hp = 1\n")).collect();
    let from: Vec<_> = (0..60).map(|at| format!("m{at}")).collect();
    for (before, budget, cause) in [
        ("", "dots = 1, from = ['unbending']", "no build costs exactly 1"),
        ("", "dots = 3, from = ['rock']", "requires `tough`"),
        ("", "dots = 1, from = ['tuogh']", "did you mean `tough`"),
        ("", "dots = 1, form = ['tough']", "unknown key `form`"),
        ("", "from = ['tough']", "has no price"),
        ("", "dots = -1", "from 0 to 1000"),
        ("sweep.merits.tough.dots = [1, 2]\n", "dots = 2", "same prices in every cell"),
        (&many, &format!("dots = 30, from = {from:?}"), "the limit is 10000"),
    ] {
        assert_mentions(
            &error(&format!("{FIGHT}{before}sweep.party.hero.merits = {{ {budget} }}")),
            &[cause],
        );
    }
}

#[test]
fn a_slip_elsewhere_is_the_only_error() {
    let message = error(&format!(
        "{}sweep.party.hero.merits = {{ dots = 5 }}",
        FIGHT.replace("count", "cuont")
    ));
    assert!(message.contains("cuont") && !message.contains("no build"), "{message}");
}

#[test]
fn tune_searches_builds_and_a_run_of_them_repeats() {
    let scratch = Scratch::with("x.toml", FIGHT);
    let vary = ["--vary=party.hero.merits={dots=2}", "--vary=party.hero.weapon=knife,unarmed"];
    scratch.succeed(&["tune", "x.toml", vary[0], vary[1], "--goal=max win", "--precision=0.1"]);
    let csv = scratch.read("reports/x/tune.csv");
    let tried: BTreeSet<_> =
        csv.lines().skip(1).map(|row| row.split(',').next().unwrap().to_owned()).collect();
    assert_eq!(tried, &by_brute_force(2) | &["deadly-skill".to_owned()].into());

    scratch.write("y.toml", format!("{FIGHT}sweep.party.hero.merits = {{ dots = 1 }}"));
    scratch.succeed(&["run", "y.toml", "--formats=csv"]);
    scratch.succeed(&["run", "reports/y/run.json", "--formats=csv", "--out=again"]);
    assert_eq!(scratch.read("again/y/summary.csv"), scratch.read("reports/y/summary.csv"));
}

#[test]
fn a_swept_table_goes_by_its_name() {
    let spec = |a: &str, b: &str| {
        format!(
            "{}sweep.foes.thug = [{{ {a}count = 1 }}, {{ {b}count = 4 }}]",
            FIGHT.replace("trials = 1", "trials = 500")
        )
    };
    let (named, bare) = (run(&spec("name = 'duel', ", "name = 'mob', ")), run(&spec("", "")));
    assert_eq!(
        named.metric_at(&[("foes.thug", "mob")], "rounds"),
        bare.metric_at(&[("foes.thug", "{count=4}")], "rounds")
    );
    assert_mentions(&error(&spec("name = 'a', ", "name = 'a', ")), &["over `a` twice"]);
}

#[test]
fn weigh_keeps_to_a_side_or_to_merits() {
    let scratch = Scratch::with("x.toml", FIGHT);
    let weigh = ["weigh", "x.toml", "--formats=csv", "--engine=sample", "--trials=64"];
    for (only, start) in [
        (&["--only=foes"][..], "foes.thug."),
        (&["--only=merits", "--only=party"], "party.hero.merits."),
    ] {
        scratch.succeed(&[&weigh, only].concat());
        let csv = scratch.read("reports/x/weights.csv");
        assert!(
            csv.lines().count() > 20 && csv.lines().skip(1).all(|row| row.starts_with(start)),
            "{csv}"
        );
    }
    assert_mentions(
        &scratch.refuse(&["weigh", "x.toml", "--only=merit"]),
        &["did you mean `merits`"],
    );
    assert_mentions(
        &scratch.refuse(&["weigh", "x.toml", "--only=party", "--only=foes"]),
        &["no factor has all"],
    );
}

#[test]
fn a_loss_tells_what_the_winner_had_left() {
    // The hero goes first, and takes off 1, 2, 3 or 4. Any foe that is left then fells him.
    let spec = "kind = 'fight'\ntrials = 20000\nactions.attack.do = 'target.hp -= d4'\n\
        party.hero.hp = 1\nfoes.ogre.hp = 4";
    for engine in ["exact", "sample"] {
        let ran = run(&format!("engine = '{engine}'\n{spec}"));
        assert_near(ran.metric("loss"), 0.75);
        assert_near(ran.metric("hp_left_if_loss.ogre"), 2.0);
    }
}

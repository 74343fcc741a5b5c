//! A book's pages: the author's words, its own points, and documents for a layout.

use std::io::Read;

use crate::rate::BOMBS;
use crate::support::{Scratch, assert_mentions, reported, shipped};

const DEN: &str = "include = ['abilities', 'powers']\nkind = 'encounter'\ntrials = 200
party.hero = { preset = 'starting', weapon = 'knife' }
abilities.quills = { about = 'It hurts to <b>touch</b> & hold', on = 'damaged', do = 'target.hp -= 1' }
abilities.slime = { everyone = false, on = 'hit', do = 'target.stuck = 1' }
tracks.stuck = { most = 1, stuns = true, fades = true }
presets.grub = { hp = 1, defense = 0, violence = 2, about = 'Pale.' }
[presets.urchin]
about = \"Round.\\n\\nAnd cross.\"
hp = 4\ndefense = 1\nviolence = 4\nminions.grub = 2\nnotes.habitat = 'pools'
abilities = ['venom', 'quills', 'slime', 'summoner']
";

fn page(spec: &str) -> (String, String) {
    let (scratch, printed) = reported(spec, "md");
    let page = scratch.read("reports/x/report.md");
    (page.split("## Assumptions").next().unwrap().to_owned(), printed)
}

#[test]
fn a_block_has_the_authors_words_and_ours_only_where_there_are_none() {
    let (page, printed) = page(&format!("{DEN}[foes.m]\npreset = 'urchin'"));
    let (answer, blocks) = page.split_once("## Stat blocks").unwrap();
    assert_mentions(
        blocks,
        &[
            "### urchin\n\n*Round.*\n\n*And cross.*",
            "**Minions:** 2\u{a0}×\u{a0}grub.",
            "**Venom.** Whoever it hits loses 1 HP",
            "**Quills.** It hurts to &lt;b>touch&lt;/b> &amp; hold.",
            "**Slime.** When it hits: target.stuck becomes 1.",
            "**habitat:** pools.",
            "### grub\n\n*Pale.*",
            "**Stuck.** A track from 0 to 1",
        ],
    );
    assert!(!blocks.to_lowercase().contains("poison") && !blocks.contains("hp falls"), "{blocks}");
    assert!(!blocks.contains("A new player"), "{blocks}");
    for before in [answer, &printed] {
        assert!(!before.contains("stuck") && !before.contains("Round."), "{before}");
    }
}

#[test]
fn a_rule_is_given_once_whoever_has_it_and_a_changed_built_in_loses_its_words() {
    let swept = "[sweep]\nfoes.m.preset = ['grub', 'urchin']\n[variants.a]\n[variants.b]\nparty.hero.abilities = 'venom'";
    let (plain, _) = page(&format!("stat_blocks = false\n{DEN}{swept}"));
    assert_eq!(plain.matches("Whoever it hits").count(), 1, "{plain}");
    assert_mentions(&plain, &["**Venom (urchin, hero).**"]);
    let (changed, _) = page(&format!("abilities.poisoned.do = 'hp -= 2'\n{DEN}{swept}"));
    assert_mentions(&changed, &["### urchin\n", "### grub\n", "hp falls by 2"]);
    assert!(!changed.contains("loses 1 HP") && !changed.contains("m (urchin)"), "{changed}");
}

#[test]
fn a_preset_that_takes_no_part_has_its_rules_and_a_stat_may_be_called_about() {
    let (page, _) = page(&format!(
        "stat_blocks = ['urchin']\nlanguage = 'ru'\n{DEN}[foes.m]\npreset = 'casual'"
    ));
    assert_mentions(&page, &["**Ядовитость.** ", "**Quills.** It hurts"]);
    let spec = "kind = 'fight'\ntrials = 10\nstats = { about = 1, notes = 0 }\nstat_blocks = true
        actions.a.do = 'target.hp -= about + notes'\nparty.a = { hp = 3, about = 2, notes = 1 }\nfoes.b.hp = 3";
    let table = reported(spec, "csv").0.read("reports/x/tables/stat-blocks.csv");
    assert_eq!(table, "Name,HP,About,Notes\na,3,2,1\nb,3,1,0\n");
}

#[test]
fn published_points_are_judged_in_their_own_unit() {
    let priced = |large: &str| {
        let spec = BOMBS
            .replace("dice = 1 }", "dice = 1, xp = 100 }")
            .replace("dice = 2 }", "dice = 2, notes.xp = 200 }");
        let more =
            "presets.vast = { hp = 1, dice = 6, xp = 600 }\npresets.new = { hp = 1, dice = 3 }";
        let spec = spec.replace("dice = 4 }", &format!("dice = 4, xp = {large} }}"));
        Scratch::with("x.toml", format!("rating.published = 'xp'\n{spec}\n{more}"))
    };
    let rated = |large: &str| {
        let scratch = priced(large);
        let printed = scratch.succeed(&["run", "x.toml", "--formats=csv", "--trials=500"]);
        let error = |before: &str| {
            let rest = printed.split_once(before).unwrap().1;
            rest.split([' ', '\n']).next().unwrap().trim_end_matches('.').parse::<f64>().unwrap()
        };
        (
            [error("points are off by "), error("fitted ones by ")],
            scratch.read("reports/x/ratings.csv"),
            printed,
        )
    };
    let ([published, fitted], table, printed) = rated("400");
    assert!(
        published < 2.0
            && fitted < 2.0
            && table.starts_with("preset,points,published,worth,mispriced\n")
    );
    assert_mentions(&printed, &["No monster is mispriced.", "no points to: new."]);
    let ([published, fitted], table, printed) = rated("200");
    assert!(published > 5.0 && fitted < 2.0, "{printed}");
    assert_mentions(&printed, &["Worth more than the book says: large."]);
    let large: Vec<_> =
        table.lines().find(|line| line.starts_with("large")).unwrap().split(',').collect();
    assert!(
        (large[3].parse::<f64>().unwrap() - 400.0).abs() < 30.0 && large[4] == "cheap",
        "{table}"
    );
    assert_mentions(&priced("'lots'").refuse(&["validate", "x.toml"]), &["can't be \"lots\""]);
    let slip = Scratch::with("x.toml", format!("rating.published = 'dise'\n{BOMBS}"));
    assert_mentions(&slip.refuse(&["validate", "x.toml"]), &["did you mean `dice`"]);
}

#[test]
fn a_folder_is_run_and_rated_and_a_rating_repeats_from_its_run_json() {
    let scratch = Scratch::with("book/a.toml", format!("{BOMBS}\n[rating]"));
    scratch.write("book/b.toml", format!("{BOMBS}\nfoes.x = {{ hp = 1, dice = 9 }}\n[rating]"));
    let finished = scratch.oddsmith(&["run", "book", "--formats=md,csv", "--trials=500"]);
    assert_eq!((finished.status, &*finished.err), (0, ""));
    assert_mentions(
        &scratch.read("reports/index.md"),
        &["a/ratings.md", "b/report.md", "b/ratings.md"],
    );
    scratch.write("c.toml", BOMBS);
    scratch.succeed(&["rate", "c.toml", "--formats=csv", "--monsters=small,large", "--trials=500"]);
    scratch.succeed(&["run", "reports/c/run.json", "--formats=csv", "--out=again"]);
    for file in ["ratings.csv", "checks.csv", "suggestions.csv", "run.json"] {
        assert_eq!(
            scratch.read(&format!("again/c/{file}")),
            scratch.read(&format!("reports/c/{file}"))
        );
    }
    // Either command may replace the other's run.json, and a fight needn't be ratable to be run.
    let rated = scratch.oddsmith(&["rate", "book/b.toml", "--formats=csv", "--trials=99"]);
    let run = scratch.oddsmith(&[
        "run",
        "book/b.toml",
        "--formats=csv",
        "--trials=9",
        "--set=party.hero.hp=1",
    ]);
    assert!(run.status == 0 && !(rated.err + &run.err).contains("kept-"), "{}", run.err);
    assert_mentions(&run.err, &["[rating] is left out"]);
}

fn part(scratch: &Scratch, file: &str, name: &str) -> String {
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(scratch.path(file)).unwrap()).unwrap();
    let mut text = String::new();
    archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
    let mut reader = quick_xml::Reader::from_str(&text);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    text
}

fn values<'a>(xml: &'a str, before: &'a str) -> impl Iterator<Item = &'a str> {
    xml.split(before).skip(1).map(|rest| rest.split('"').next().unwrap())
}

#[test]
fn a_document_has_real_styles_and_keeps_text_as_text() {
    let title = "title = \"</w:t> & \\u0001co\"\nclaim.expect = 'win > 0'\nbands = true";
    let (scratch, _) = reported(&format!("{title}\n{DEN}[foes.m]\npreset = 'urchin'"), "docx");
    let part = |name| part(&scratch, "reports/x/report.docx", name);
    let (document, styles) = (part("word/document.xml"), part("word/styles.xml"));
    assert_mentions(
        &document,
        &["&lt;/w:t&gt; &amp;  co", "&lt;b&gt;touch", "\"Heading1\"", "<w:tblHeader/>"],
    );
    for style in values(&document, "Style w:val=\"") {
        assert_mentions(&styles, &[&format!("w:styleId=\"{style}\"")]);
    }
    assert_mentions(&part("word/_rels/document.xml.rels"), &["media/chart1.png"]);
    assert_mentions(&part("docProps/core.xml"), &["&lt;/w:t&gt;"]);
}

#[test]
fn a_wide_table_is_split_to_fit_its_paper() {
    let spec = "kind = 'check'\nengine = 'exact'\nbands = true\nsweep = { bonus = '0..1', difficulty = '1..24' }
        table = { rows = 'bonus', columns = 'difficulty', digits = 3 }";
    for (paper, size, width) in [("", "A4", 11906), ("paper = 'letter'", "letter", 12240)] {
        let (scratch, _) = reported(&format!("{paper}\n{spec}"), "docx,html");
        let (page, room) = (scratch.read("reports/x/report.html"), width - 2 * 907);
        assert_mentions(&page, &[&format!("@page {{ size: {size};"), " unprinted\""]);
        for span in page.split("--span: ").skip(1) {
            assert!(
                span.split("pt").next().unwrap().parse::<f64>().unwrap() * 20.0
                    <= f64::from(room) + 1.0
            );
        }
        let document = part(&scratch, "reports/x/report.docx", "word/document.xml");
        assert_mentions(&document, &[&format!("<w:pgSz w:w=\"{width}\"")]);
        assert!(values(&document, "<w:tblW w:w=\"").all(|it| it.parse::<u32>().unwrap() <= room));
        // Each column is in one of the parts.
        assert!((2..=24).all(|column| document.matches(&format!(">{column}</w:t>")).count() >= 1));
    }
}

#[test]
fn the_shipped_book_is_made_by_one_command() {
    let (scratch, book) = (Scratch::new(), shipped("experiments/book").display().to_string());
    let flags =
        ["--formats=html,docx", "--trials=500", "--set=party.герой.count=3", "--set=rating.most=6"];
    scratch.succeed(&[&["run", &book][..], &flags].concat());
    let pages = [
        scratch.read("reports/barrow-ru/ratings.html"),
        part(&scratch, "reports/barrow-ru/ratings.docx", "word/document.xml"),
    ];
    for page in pages {
        assert_mentions(
            &page,
            &[
                "Его уже убивали однажды",
                "Вторая фаза.",
                "встаёт с половиной",
                "3\u{a0}×\u{a0}Костяк",
            ],
        );
        assert!(!page.contains("risen") && !page.contains("poison"));
    }
}

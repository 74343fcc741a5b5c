//! A spreadsheet as a bestiary: every way of saving it gives the presets that TOML does.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};

use crate::support::{Scratch, assert_mentions, shipped};

const FIGHT: &str = "kind = 'encounter'\ntrials = 500\nstat_blocks = true
party.hero = { preset = 'starting', weapon = 'knife' }
sweep.foes.m.preset = ['newt', 'poacher', 'adder', 'ogre']";

const AS_TOML: &str = "
presets.newt = { hp = 1, defense = 1, violence = 2, weapon.damage = 0, about = 'Wet, and many.' }
presets.poacher = { preset = 'dangerous', weapon = 'knife' }
presets.adder = { hp = '2..4', defense = 2, violence = 4, weapon.damage = 1, abilities = ['venom'] }
[presets.ogre]
hp = '2d4+6'
defense = 0
violence = 6
weapon = { base = 'club', damage = 2 }
abilities = ['regeneration', 'frenzy']
about = 'It says \"more\"; it means it.'";

const CSV: &str = "name,preset,hp,defense,violence,weapon,weapon.damage,abilities,about
newt,,1,1,2,,0,,\"Wet, and many.\"
poacher,dangerous,,,,knife,,,
adder,,2-4,2,4,,1,venom,
ogre,,2d4+6,0,6,club,2,\"regeneration, frenzy\",\"It says \"\"more\"\"; it means it.\"
";

const RUSSIAN: &str = "Звери, черновик;;;;;;;;;\r
;;;;;;;;;\r
;Имя;Тип;Здоровье;DEF;Violence;Оружие;Оружие: урон;Способности;Описание\r
;newt ; ;1,0;1;2;–;0;;Wet, and many.\r
;poacher;опасный;;;;нож;;;\r
\r
;adder;;2–4;2;4;;1;ядовитость;\r
;Имя;Тип;Здоровье;DEF;Violence;Оружие;Оружие: урон;Способности;Описание\r
;ogre;;2к4+6;0;6;дубинка;2; \"regeneration;\nfrenzy\";\"It says \"\"more\"\"; it means it.\"\r
";

fn with_sheet(include: &str, name: &str, bytes: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::with(name, bytes);
    scratch.write("x.toml", format!("include = ['abilities', {include}]\n{FIGHT}"));
    scratch
}

#[track_caller]
fn results(scratch: &Scratch, spec: &str) -> [String; 2] {
    scratch.succeed(&["run", spec, "--formats=csv"]);
    ["summary.csv", "tables/stat-blocks.csv"].map(|file| scratch.read(&format!("reports/x/{file}")))
}

fn expected() -> [String; 2] {
    results(&with_sheet("'m.toml'", "m.toml", AS_TOML), "x.toml")
}

fn workbook(fill: impl FnOnce(&mut rust_xlsxwriter::Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    book.add_worksheet().set_name("Read me").unwrap().write(0, 0, "Mind the ogre").unwrap();
    let sheet = book.add_worksheet().set_name("Fen").unwrap();
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(CSV.as_bytes());
    for (record, row) in reader.records().zip(2..) {
        for (cell, column) in record.unwrap().iter().zip(0..) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    fill(sheet);
    book.save_to_buffer().unwrap()
}

const FEN: &str = "{ file = 'm.xlsx', sheet = 'fen' }";

#[test]
fn text_files_give_the_presets_that_toml_does() {
    let tabbed = CSV.replace(',', "\t").replace("\t ", ", ");
    let wide: Vec<u8> =
        format!("\u{feff}{tabbed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = expected();
    for (include, name, bytes) in [
        ("'m.csv'", "m.csv", CSV.into()),
        ("'m.CSV'", "m.CSV", format!("\u{feff}sep=,\n{CSV}").into_bytes()),
        ("'m.csv'", "m.csv", RUSSIAN.into()),
        ("'m.csv'", "m.csv", encoding_rs::WINDOWS_1251.encode(RUSSIAN).0.into_owned()),
        ("'m.tsv'", "m.tsv", tabbed.clone().into()),
        ("{ file = 'm.txt' }", "m.txt", wide),
    ] {
        assert_eq!(results(&with_sheet(include, name, bytes), "x.toml"), expected, "{name}");
    }
}

#[test]
fn a_workbook_does_too_and_its_run_json_needs_no_sheet() {
    let bytes = workbook(|sheet| {
        sheet.write(0, 0, "Beasts of the fen").unwrap();
        sheet.write(6, 4, Formula::new("=0.2*30").set_result("6.000000000000001")).unwrap();
    });
    let scratch = with_sheet(FEN, "m.xlsx", bytes);
    assert_eq!(results(&scratch, "x.toml"), expected());
    std::fs::remove_file(scratch.path("m.xlsx")).unwrap();
    assert_eq!(results(&scratch, "reports/x/run.json"), expected());
}

#[test]
fn what_libreoffice_saved_still_opens() {
    let scratch = Scratch::new();
    let summary = |name: &str| {
        let spec = shipped(&format!("tests/compat/sheets/{name}.toml")).display().to_string();
        scratch.succeed(&["run", &spec, "--formats=csv"]);
        ["summary.csv", "tables/stat-blocks.csv"]
            .map(|it| scratch.read(&format!("reports/{name}/{it}")))
    };
    let written = summary("written");
    for name in ["csv", "xlsx", "ods"] {
        assert_eq!(summary(name), written, "{name}");
    }
}

#[test]
fn columns_are_renamed_or_carried_and_an_unknown_one_gets_its_line() {
    let sheet = "Beast,Hit points,AC,xp,source\nnewt,3,1,12.5,p. 3\n";
    let spec = |include: &str| {
        let scratch = Scratch::with("m.csv", sheet);
        let rest = "kind = 'fight'\ntrials = 10\nstat_blocks = ['newt']\nstats.guard = 0
            actions.poke.do = 'target.hp -= 1'\nparty.a.hp = 2\nfoes.b.preset = 'newt'";
        scratch.write("x.toml", format!("{include}\n{rest}"));
        scratch
    };
    let first = "include = { file = 'm.csv', columns = { 'Hit points' = 'HP', AC = 'guard' } }";
    let message = spec(first).refuse(&["run", "x.toml"]);
    assert_mentions(&message, &["unknown columns `xp`, `source`", "m.csv, cell D1"]);
    let line = message.split_once("write: ").unwrap().1.lines().next().unwrap();
    let [_, table] = results(&spec(line), "x.toml");
    assert_eq!(table, "Name,HP,Guard,xp,source\nnewt,3,1,12.5,p. 3\n");
    let slip = spec("include = { file = 'm.csv', notes = ['sorce'] }").refuse(&["run", "x.toml"]);
    assert_mentions(&slip, &["no column `sorce`", "did you mean `source`"]);
}

#[test]
fn a_cell_takes_the_forms_of_its_key() {
    let scratch = Scratch::with(
        "m.csv",
        "name;Здоровье;Damage;resists;minions;tactics;Парирование
imp;3;;;;;
witch;2d6 + 2;2d4;fire, cold;2 × imp;{ do = 'flee', when = 'hp < 2' }, attack;4",
    );
    let spec = |include: &str| {
        format!(
            "include = ['d20', 'powers', {include}]\ntrials = 200\nstat_blocks = true\nstats.parry_at = 0
            labels.parry_at = 'Парирование'\nparty.a.preset = 'warden'
            foes.b = {{ preset = 'witch', abilities = ['summoner', 'resistance'] }}"
        )
    };
    scratch.write("x.toml", spec("'m.csv'"));
    let from_the_sheet = results(&scratch, "x.toml");
    scratch.write(
        "m.toml",
        "presets.imp.hp = 3\n[presets.witch]\nhp = '2d6 + 2'\ndamage = { roll = '2d4' }\nparry_at = 4
        resists = ['fire', 'cold']\nminions.imp = 2\ntactics = [{ do = 'flee', when = 'hp < 2' }, 'attack']",
    );
    scratch.write("x.toml", spec("'m.toml'"));
    assert_eq!(from_the_sheet, results(&scratch, "x.toml"));
}

#[test]
fn an_error_names_its_sheet_and_cell() {
    for (right, wrong, parts) in [
        ("newt,,1,", "newt,,0,", &["m.csv, cell C2", "presets.newt.hp"][..]),
        ("regeneration, frenzy", "regeneration, frenzi", &["cell H5", "did you mean `frenzy`"]),
        ("adder,,2-4", "\n\nadder,,04.фев", &["cell C6", "the date 04.фев", "2..4"]),
        ("2-4", "2026-02-04", &["cell C4", "the date"]),
        ("2-4", "#DIV/0!", &["cell C4", "gives the error"]),
        ("adder", "Newt", &["cell A4", "the name in A2 too"]),
        ("adder", "", &["has no name", "A4"]),
        ("venom,", "venom,bites,twice", &["cell J4", "no heading"]),
        (",violence,", ",DEF,", &["cell E1", "D1", "`defense`"]),
        (",weapon.damage,", ",damage,", &["unknown column", "{ damage = \"weapon.damage\" }"]),
        ("it.\"\n", "it.\nimp,,1,1,1\n", &["quote in row 5"]),
    ] {
        let scratch = with_sheet("'m.csv'", "m.csv", CSV.replace(right, wrong));
        assert_mentions(&scratch.refuse(&["validate", "x.toml"]), parts);
    }
    let dated = workbook(|sheet| {
        let (date, shown) =
            (ExcelDateTime::from_ymd(2026, 2, 4), Format::new().set_num_format("d-mmm"));
        sheet.write_datetime_with_format(5, 2, date.unwrap(), &shown).unwrap();
    });
    let message = with_sheet(FEN, "m.xlsx", &dated).refuse(&["validate", "x.toml"]);
    assert_mentions(&message, &["m.xlsx, sheet “Fen”, cell C6", "the date 2026-02-04", "2..4"]);
    for (include, part) in [
        ("{ file = 'm.xlsx', sheet = 'Fan' }", "did you mean `Fen`"),
        ("{ file = 'm.xlsx', shet = 'Fen' }", "did you mean `sheet`"),
        ("'m.xlsx'", "sheet “Read me”: there is no table"),
    ] {
        assert_mentions(
            &with_sheet(include, "m.xlsx", &dated).refuse(&["validate", "x.toml"]),
            &[part],
        );
    }
    let broken = with_sheet(FEN, "m.xlsx", &dated[..dated.len() / 2]);
    assert_mentions(&broken.refuse(&["validate", "x.toml"]), &["can't be read as a workbook"]);
    assert_mentions(&broken.refuse(&["run", "m.xlsx"]), &["include = \"m.xlsx\""]);
}

fn zipped(name: &str, text: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(text.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_thousand_rows_load_and_what_is_too_large_is_refused() {
    let rows = |count: usize| {
        CSV.to_owned()
            + &(0..count)
                .map(|n| format!("зверь {n},опасный,3,,,нож,,venom,\n"))
                .collect::<String>()
    };
    with_sheet("'m.csv'", "m.csv", rows(1000)).succeed(&["validate", "x.toml"]);
    let filled_down = r#"<table:table><table:table-row table:number-rows-repeated="1000000">
        <table:table-cell table:number-columns-repeated="90" office:value="1"/></table:table-row></table:table>"#;
    for (name, bytes, part) in [
        ("m.csv", rows(2000).into_bytes(), "2000 rows"),
        ("m.csv", vec![b'a'; 5 << 20], "larger than 4 MB"),
        ("m.ods", zipped("content.xml", filled_down), "2000 rows"),
        ("m.xlsx", zipped("xl/sharedStrings.xml", &" ".repeat(17 << 20)), "larger than 16 MB"),
    ] {
        let finished =
            with_sheet(&format!("'{name}'"), name, bytes).capped(&["validate", "x.toml"]);
        assert_eq!(finished.status, 2, "{}", finished.err);
        assert_mentions(&finished.err, &[part]);
    }
}

#[test]
fn a_save_of_the_sheet_is_noticed() {
    use std::io::{BufRead, BufReader};
    let scratch = with_sheet("'m.csv'", "m.csv", CSV);
    let mut command = scratch.command(&["run", "x.toml", "--watch", "--formats=csv"]);
    let piped = std::process::Stdio::piped;
    let mut child = command.stdout(std::process::Stdio::null()).stderr(piped()).spawn().unwrap();
    let notes = BufReader::new(child.stderr.take().unwrap()).lines();
    let mut runs = notes.map(Result::unwrap).filter(|line| line.contains("Watching"));
    runs.next();
    scratch.write("m.csv", CSV.replace("newt,,1,", "newt,,19,"));
    runs.next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_mentions(&scratch.read("reports/x/tables/stat-blocks.csv"), &["\nnewt,19,"]);
}

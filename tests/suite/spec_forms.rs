//! Specs as people really save and type them give the very results of a clean one.

use crate::support::{Scratch, assert_mentions, error, run};

const CLEAN: &str = r#"kind = "encounter"
title = "Бой «в тупике», часть 1"
trials = 1000
max_rounds = 9

[rules]
knockout = 0.6

[party."герой"]
hp = "5..7"
defense = 2
violence = 5
willpower = 1
armour = 1
weapon = "knife"
merits = ["tough"]
tactics = [{ do = "knockout", when = "foes == 1" }, "all-out"]

[foes."злой пёс"]
preset = "dangerous"

[sweep]
foes."злой пёс".count = "1..2"
party."герой".defense = [1, 2]
foes."злой пёс".weapon = ["unarmed", "knife"]
"#;

fn summary_of(bytes: impl AsRef<[u8]>) -> String {
    let scratch = Scratch::with("мои бои/бой 1.toml", bytes);
    let printed = scratch.succeed(&["run", "мои бои/бой 1.toml", "--formats", "csv"]);
    assert_mentions(&printed, &["Бой «в тупике», часть 1"]);
    scratch.read("reports/бой 1/summary.csv")
}

#[test]
fn any_encoding_and_line_ending_will_do() {
    let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| -> Vec<u8> {
        format!("{mark}{}", CLEAN.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
    };
    let files = [
        format!("\u{feff}{CLEAN}").into_bytes(),
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, "\u{feff}"),
        utf16(u16::to_le_bytes, ""),
        encoding_rs::WINDOWS_1251.encode(CLEAN).0.into_owned(),
        CLEAN.replace('\n', "\r").into_bytes(),
        format!("```toml\n{CLEAN}```").into_bytes(),
        CLEAN.trim_end().replace(" = ", "\t=\u{a0}").into_bytes(),
    ];
    let clean = summary_of(CLEAN);
    assert!(
        clean.starts_with("foes.злой пёс.count,party.герой.defense,foes.злой пёс.weapon,metric")
    );
    for (number, file) in files.iter().enumerate() {
        assert_eq!(summary_of(file), clean, "file {number}");
    }
}

#[test]
fn every_spelling_gives_the_same_table() {
    let clean = run(CLEAN).0.summary().unwrap();
    for (written, typed) in [
        (r#""knife""#, "“knife”"),
        (r#""герой""#, "«герой»"),
        (r#""foes == 1""#, "“Foes = 1\""),
        (r#"kind = "encounter""#, r#"Kind = "ENCOUNTER""#),
        ("max_rounds", "Max-Rounds"),
        ("max_rounds", "max rounds"),
        (r#""all-out""#, r#""All Out""#),
        (r#""all-out""#, r#""all_out""#),
        ("armour", "armor"),
        ("armour", "ARM"),
        ("defense", "defence"),
        ("defense = [1, 2]", r#"DEF = ["1", 2.0]"#),
        ("violence = 5", r#"VIO = "5""#),
        ("willpower", "WP"),
        ("hp", "HP"),
        ("1000", "1e3"),
        ("1000", r#""1 000""#),
        ("5..7", "5-7"),
        ("5..7", "5–7"),
        ("1..2", "1..=2"),
        ("0.6", r#""60%""#),
        ("0.6", r#""0,6""#),
        (r#"["tough"]"#, r#""Tough""#),
        (r#"["unarmed", "knife"]"#, r#"["Unarmed", "KNIFE"]"#),
        (r#"foes."злой пёс".count"#, r#""Foes.Злой_пес.Count""#),
        ("[sweep]", "[Sweep]"),
    ] {
        assert!(CLEAN.contains(written), "{written}");
        assert_eq!(run(&CLEAN.replace(written, typed)).0.summary().unwrap(), clean, "{typed}");
    }
}

#[test]
fn a_pool_can_be_written_as_dice() {
    let summary =
        |dice| run(&format!("kind = 'pool'\ntrials = 100\n[sweep]\ndice = [{dice}]")).0.summary();
    for typed in ["'5d10'", "'5к10'", "'5D10'"] {
        assert_eq!(summary(typed).unwrap(), summary("5").unwrap());
    }
    assert_mentions(&error("kind = 'pool'\ndice = '5d6'"), &["spec.toml:2", "5d10"]);
}

#[test]
fn what_is_ambiguous_is_refused_with_its_fix() {
    for (line, advice) in [
        ("trials = '1,000'", "write 1000 or 1.000"),
        ("precision = 5", "\"5%\""),
        ("precision = 0,01", "precision = \"0,01\""),
        ("engine = exact", "engine = \"exact\""),
        ("seed = 1\nSeed = 2", "two spellings"),
        ("[merits.ловкий]", "[merits.\"ловкий\"]"),
        ("[sweep]\nneeded = '3..1'", "\"1..3\""),
    ] {
        assert_mentions(&error(&format!("kind = 'pool'\ndice = 5\n{line}")), &[advice]);
    }
}

#[test]
fn files_that_are_not_text_are_named_as_such() {
    let mut damaged = "kind = 'pool'\ntitle = 'Пять костей'\ndice = 5".as_bytes().to_vec();
    damaged[25] = 0xff;
    for (bytes, cause) in [
        (&b"PK\x03\x04\x14\x00\x06\x00"[..], "not plain text"),
        (b"{\\rtf1\\ansi kind}", "not plain text"),
        (&damaged, "damaged letters on line 2"),
        (b"", "`kind` is missing"),
    ] {
        assert_mentions(
            &Scratch::with("x.toml", bytes).refuse(&["run", "x.toml"]),
            &[cause, "x.toml"],
        );
    }
}

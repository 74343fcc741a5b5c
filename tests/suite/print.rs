//! What a book needs: stat blocks, bands, sentences, and a page without keys.

use crate::support::{Scratch, assert_mentions, error, reported};

const FIGHT: &str = r#"
    kind = "encounter"
    trials = 200
    party.hero = { preset = "starting", weapon = "knife" }
    foes.enemy.preset = "rat"
    weapons.maul = { damage = 3 }
    presets.rat = { hp = 1, defense = 1, violence = 3, weapon = { damage = 0 } }
    [presets.troll]
    hp = "2d6 + 5"
    defense = 1
    violence = 6
    weapon = "maul"
    merits = ["tough", "rock"]
    tactics = [{ do = "flee", when = "hp <= 2" }, "attack"]
"#;

fn stat_blocks(spec: &str) -> String {
    reported(spec, "csv").0.read("reports/x/tables/stat-blocks.csv")
}

#[test]
fn stat_blocks_list_presets_whether_or_not_they_fight() {
    assert_eq!(
        stat_blocks(&format!("stat_blocks = ['rat', 'troll', 'dangerous']{FIGHT}")),
        "Name,HP,Defense,Violence,Weapon,Also\n\
         rat,1,1,3,damage 0,–\n\
         troll,2d6 + 5,1,6,maul (damage 3),\"Merits: tough, rock. Tactics: flee (when hp <= 2), attack.\"\n\
         dangerous,3–5,1–2,3–4,–,–\n"
    );
}

#[test]
fn a_group_has_a_block_for_each_preset_and_none_for_each_number() {
    let sweep = "[sweep]\nfoes.enemy.preset = ['rat', 'casual-high']\nfoes.enemy.count = '1..3'\n\
        party.hero.hp = '5..7'\n[variants.a]\n[variants.b]\nparty.friend.preset = 'casual-low'";
    let table = stat_blocks(&format!("stat_blocks = true{FIGHT}{sweep}"));
    assert_mentions(
        &table,
        &["\nhero,varies,2,5,", "\nrat,1,1,3,", "\ncasual-high,3,1,2,", "\nfriend,2,0,1,"],
    );
    assert_eq!(table.lines().count(), 5, "{table}");
}

#[test]
fn every_game_with_characters_has_stat_blocks() {
    let fight = "include = 'd20'\nparty.w.preset = 'warden'\nfoes.l.preset = 'ditch-lurker'";
    let attack = "kind = 'attack'\nattacker.violence = 5\ntarget = { hp = 4, defense = 2 }";
    let mission =
        "kind = 'mission'\nturns = 2\nsquad.men.preset = 'sniper'\nenemies.infantry.count = 2";
    for (spec, parts) in [
        (
            fight,
            &[
                "Name,HP,Agility,Defense,Modifier,Damage,Might,",
                "\nw,20,0,16,5,d8,3,",
                "\nl,2d6 + 2,2,13,3,d6,1,",
            ][..],
        ),
        (attack, &["\nattacker,–,–,5", "\ntarget,4,2,–"]),
        (mission, &["\nmen,4,1,2,2,40,", "\ninfantry,–,", ",10,8,1,"]),
    ] {
        assert_mentions(&stat_blocks(&format!("stat_blocks = true\ntrials = 10\n{spec}")), parts);
    }
    assert_mentions(&error("kind = 'pool'\ndice = 2\nstat_blocks = true"), &["nobody here"]);
    assert_mentions(&error(&format!("stat_blocks = ['trol']{FIGHT}")), &["did you mean `troll`"]);
    let clash = format!("stat_blocks = true{FIGHT}[[table]]\nname = 'stat-blocks'");
    assert_mentions(&error(&clash), &["kept for another use"]);
}

/// A d20 beats these 90%, 60%, 55% and 25% of the time.
const CHECKS: &str = "kind = 'check'\nengine = 'exact'\nsweep.difficulty = [2, 8, 9, 15]\n";

#[test]
fn a_band_begins_at_its_chance() {
    let (scratch, printed) =
        reported(&format!("{CHECKS}bands = true\n[[table]]\nname = 't'"), "csv,md,html");
    assert_mentions(
        &printed,
        &["90.0% easy\n", "60.0% fair\n", "55.0% deadly\n", "25.0% hopeless\n", "fair: from 60%"],
    );
    assert_mentions(&scratch.read("reports/x/report.html"), &["55.0% <small>deadly</small>"]);
    assert_mentions(&scratch.read("reports/x/tables/t.csv"), &["\n9,55.0%\n"]);
    let printed = |more: &str| reported(&format!("{CHECKS}{more}"), "csv").1;
    assert_mentions(&printed("bands.fair = '55%'\n[[table]]"), &["55.0% fair", "90.0% easy"]);
    assert_mentions(
        &printed("[[table]]\nbands = { grim = 0, fine = 0.6 }"),
        &["60.0% fine", "55.0% grim"],
    );
    assert!(!printed("bands = true\n[[table]]\nbands = false").contains("fair"));
}

#[test]
fn a_sampled_chance_on_an_edge_is_marked() {
    let printed =
        reported(&CHECKS.replace("engine = 'exact'", "trials = 1000\nbands = true"), "csv").1;
    assert_mentions(&printed, &["?", "reaches into another band"]);
}

#[test]
fn bands_that_name_nothing_are_refused() {
    for (more, cause) in [
        ("bands.easy = 0.5", "not above `fair`"),
        ("bands.easy = 90", "from 0 to 1"),
        ("[[table]]\nmetric = 'fumble'\nbands = true", "no chance here"),
        ("[[chart]]\nbands = true", "only a heatmap"),
    ] {
        assert_mentions(&error(&format!("{CHECKS}{more}")), &[cause]);
    }
}

#[test]
fn verdicts_are_sentences() {
    let claim = "[[claim]]\nsays = 'It is even at best'\nexpect = '0.58 > success'";
    let page = |language| {
        reported(&format!("language = '{language}'\n{CHECKS}{claim}"), "md")
            .0
            .read("reports/x/report.md")
    };
    assert_mentions(
        &page("en"),
        &[
            "is under 58%.",
            "It is true in 2 of the 4 cases. It holds with Difficulty at 9 or more. It fails worst with Difficulty at 2, where the chance",
            " is 90.0%.",
        ],
    );
    assert_mentions(&page("ru"), &["меньше, чем 58%.", "Утверждение верно в 2 из 4 случаев."]);
}

#[test]
fn an_appendix_has_no_keys_and_no_spec() {
    let scratch = Scratch::with(
        "x.toml",
        format!("stat_blocks = true{FIGHT}[[claim]]\nexpect = 'win > 0.5'"),
    );
    for is_appendix in [false, true] {
        scratch.succeed(&[
            "run",
            "x.toml",
            "--formats=md,html",
            &format!("--set=appendix={is_appendix}"),
        ]);
        for page in ["md", "html"].map(|ending| scratch.read(&format!("reports/x/report.{ending}")))
        {
            for key in ["party.hero", "three-dice", "[presets.troll]", "expect"] {
                assert_eq!(page.contains(key), !is_appendix, "{key}");
            }
            assert_mentions(
                &page,
                &["The chance to win is over 50%", "Stat blocks", "HP (hero): 6.", "seed 1"],
            );
        }
    }
}

#[test]
fn each_file_states_its_setup() {
    let (scratch, _) = reported(FIGHT, "md,txt,bbcode,svg");
    scratch.succeed(&["weigh", "x.toml", "--formats=svg", "--engine=sample"]);
    for file in [
        "tables/summary.md",
        "tables/summary.txt",
        "tables/details.bbcode",
        "odds.svg",
        "weights.svg",
    ] {
        assert_mentions(&scratch.read(&format!("reports/x/{file}")), &["hero: preset = starting"]);
    }
}

#[test]
fn a_table_says_what_its_names_stand_for() {
    let more = "[sweep]\nparty.hero.hp = [5, 6]\nfoes.enemy = [{ name = 'pack', count = 4 }, { name = 'lone' }]\n\
        [variants.plain]\n[variants.mailed]\nparty.hero.armour = 1\n[variants.hidden]\ndistance = 9\n\
        [[table]]\nwhere = \"variant != 'hidden'\"";
    let table = reported(&format!("{FIGHT}{more}"), "md").0.read("reports/x/tables/table-1.md");
    assert!(
        table.ends_with(". “pack” — enemy: number of foes = 4. “mailed” — hero: armour = 1.\n"),
        "{table}"
    );
}

#[test]
fn the_manuals_appendix_is_written() {
    let manual =
        std::fs::read_to_string(crate::support::shipped("docs/reference/print.md")).unwrap();
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let page = reported(example, "md").0.read("reports/x/report.md");
    assert_mentions(&page, &["| bog-troll | 11 | 1 | 6 | club |", ">99% easy", "<1% hopeless"]);
}

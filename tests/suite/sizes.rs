//! What is within the limits is played in little memory, and `validate` knows what is not.

use crate::support::{Scratch, assert_mentions, error, run};

fn play_capped(spec: &str) -> Scratch {
    let scratch = Scratch::with("x.toml", spec);
    let ran = scratch.capped(&["run", "x.toml", "--formats", "csv,svg"]);
    assert_eq!(ran.status, 0, "{}", ran.err);
    scratch
}

const HORDE: &str =
    "kind = 'mission'\ntrials = 1000\nsquad.men.count = 3\nenemies.fast.count = 100000\n";

#[test]
fn a_horde_gets_no_rows_for_long_runs_that_never_occurred() {
    let scratch = play_capped(&format!("{HORDE}sweep.support = '1..32'"));
    assert!(scratch.read("reports/x/distributions.csv").len() < 1 << 20);

    let rows = run(HORDE).distribution("threat");
    assert!((rows.iter().map(|(_, chance)| chance.value).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(rows[rows.len() - 1].0 - rows[0].0 > 100_000.0);
}

#[test]
fn a_short_run_of_outcomes_that_never_occurred_keeps_its_rows() {
    for (engine, (damage, rows)) in
        ["exact", "sample"].into_iter().flat_map(|engine| [(engine, (20, 22)), (engine, (21, 2))])
    {
        // One die that adds none deals nothing, or the weapon's damage and 1.
        let ran = run(&format!(
            "kind = 'attack'\nengine = '{engine}'\ntrials = 1000\nrules.again = 'none'
            attacker = {{ hp = 1, defense = 0, violence = 1, weapon = {{ damage = {damage} }} }}
            target = {{ hp = 50, defense = 0, violence = 1 }}"
        ));
        assert_eq!(ran.distribution("damage").len(), rows);
    }
}

const EVERY_TACTIC: &str = "'aid', 'encourage', 'rally', 'carry', 'drive', 'breakthrough', 'loot', 'restock', \
    'call-support', 'grenade', 'apc-762', 'apc-145', 'suppress', 'scare', 'burst', 'single', \
    'melee', 'move', 'enter', 'leave', 'go-prone', 'self-destruct'";
/// It wants its squad's count and tactics.
const CAMPAIGN: &str = "kind = 'mission'\ntrials = 10\nturns = 2\ngoal = 'reach'\nblocks = 3
    shelter = 'vehicle'\ncrate = 100\nsupport = 1\nenemies.infantry.count = 500
    [squad.men]\ncommander = true\nradio = true\ngrenades = 1\n";

#[test]
fn the_squads_that_the_docs_promise_are_played() {
    for (count, tactics) in [(100, "'aid', 'encourage', 'rally', 'single'"), (50, EVERY_TACTIC)] {
        play_capped(&format!("{CAMPAIGN}count = {count}\ntactics = [{tactics}]"));
    }
}

#[test]
fn a_thousand_presets_in_the_longest_chains_are_read() {
    let base = |n| if n % 32 == 0 { "casual".to_owned() } else { format!("p{}", n - 1) };
    let presets: String =
        (0..1000).map(|n| format!("presets.p{n}.preset = '{}'\n", base(n))).collect();
    play_capped(&format!(
        "kind = 'attack'\ntrials = 10\nattacker.preset = 'p31'\ntarget.preset = 'p0'\n{presets}"
    ));
}

#[test]
fn definitions_that_multiply_each_other_are_refused() {
    let base = |n| if n % 30 == 0 { "knife".to_owned() } else { format!("w{}", n - 1) };
    let mut spec = "kind = 'attack'\nattacker.preset = 'p0'\ntarget.preset = 'p1'\n".to_owned();
    spec.extend((0..100).map(|n| format!("weapons.w{n}.base = '{}'\n", base(n))));
    let all: Vec<_> = (0..100).map(|n| format!("w{n} = 1")).collect();
    spec += &format!(
        "presets.armed = {{ preset = 'casual', weapon = {{ one_of = {{ {} }} }} }}\n",
        all.join(", ")
    );
    spec.extend((0..999).map(|n| format!("presets.p{n}.preset = 'armed'\n")));
    let ran = Scratch::with("x.toml", spec).capped(&["run", "x.toml"]);
    assert_eq!(ran.status, 2, "{}", ran.err);
    assert_mentions(&ran.err, &["more than 500000 keys"]);
}

#[test]
fn validate_refuses_what_run_refuses_before_it_plays() {
    let crowd = format!("{CAMPAIGN}count = 100\ntactics = [{EVERY_TACTIC}]");
    let mission = "kind = 'mission'\nsquad.a.count = 1\ntrials = 1\n";
    for (spec, cause) in [
        (crowd, "reach everyone: `encourage`"),
        (format!("{mission}sweep.engine = ['auto', 'exact']"), "always sampled"),
        (
            format!("{mission}turns = 1000\nenemies.fast = {{ count = 100000, pressure = 100 }}"),
            "two billion",
        ),
    ] {
        let scratch = Scratch::with("x.toml", spec);
        let refusal = scratch.refuse(&["validate", "x.toml"]);
        assert_mentions(&refusal, &[cause]);
        assert_eq!(refusal, scratch.refuse(&["run", "x.toml"]));
    }
    let scratch = Scratch::with("x.toml", mission);
    scratch.write("other/x.toml", mission);
    assert_mentions(&scratch.refuse(&["validate", "x.toml", "other"]), &["same name"]);
}

#[test]
fn advice_names_only_the_steps_that_are_left() {
    let advice = |hero: &str| {
        error(&format!(
            "kind = 'encounter'\nfoes.mob = {{ preset = 'casual', count = 60 }}
            party.hero = {{ hp = 5, defense = 1, violence = 4, willpower = 1, tactics = 'best', {hero} }}"
        ))
    };
    let always = ["that are drawn for `mob`", "fewer combatants", "a good list of tactics"];
    let open = advice("choices = ['attack', 'all-out']");
    assert_mentions(
        &open,
        &[&always[..], &["`choices` for `hero`", "`spend` for `hero`"]].concat(),
    );
    let narrowed = advice("choices = ['attack'], spend = 'attack'");
    assert_mentions(&narrowed, &always);
    assert!(!narrowed.contains("`choices`") && !narrowed.contains("`spend`"), "{narrowed}");
}

#[test]
fn best_play_is_refused_by_a_forecast_long_before_its_work_is_spent() {
    let spec = "kind = 'encounter'
        party.hero = { preset = 'starting', weapon = 'knife', tactics = 'best' }
        foes.thug = { preset = 'dangerous-high', weapon = 'knife', count = 2 }";
    // Followed to the end, it runs out of work just before it does of memory.
    assert_mentions(&error(spec), &["too big for best play", "600 MB"]);
}

#[test]
fn a_crowd_rolls_its_order_in_little_memory() {
    play_capped(
        "kind = 'encounter'\ntrials = 100\nparty.hero = { preset = 'starting', count = 160, initiative = 2 }
        foes.thug = { preset = 'dangerous', count = 320 }",
    );
}

//! Rules that matter only where two others meet, each against an answer from paper.

use super::case::{attack, duel, in_turn, of_kind};
use super::paper::{hit, miss};

#[test]
fn a_gun_holders_melee_condition_sees_whom_it_would_strike() {
    // It would shoot the lookout, who is weaker, but only the brute comes within reach.
    let fight = "max_rounds = 1; distance = 10
        party.hero = { preset = 'hero', weapon = 'gun', tactics = [{ do = 'trip', when = 'target.hp > 60' }, 'wait'] }
        foes.brute = { preset = 'fighter', initiative = 40, speed = 10 }
        foes.lookout = { preset = 'dummy', hp = 50 }";
    of_kind("encounter", fight).has("used.hero.trip", 1.0);
}

#[test]
fn the_condition_of_break_free_sees_the_holder() {
    let fight = "max_rounds = 1
        party.hero = { preset = 'hero', tactics = [{ do = 'break-free', when = 'target.hp > 60' }, 'wait'] }
        foes.holder = { preset = 'fighter', initiative = 40, tactics = 'clinch' }
        foes.lookout = { preset = 'dummy', hp = 50 }";
    of_kind("encounter", fight).has("used.hero.break-free", hit(6));
}

#[test]
fn the_condition_of_finish_sees_the_one_who_lies_senseless() {
    let fight = "max_rounds = 2; rules.knockout = 1
        party.hero = { preset = 'hero', tactics = [{ do = 'finish', when = 'target.hp < 60' }, 'knockout'] }
        foes.weak = { preset = 'dummy', hp = 50 }
        foes.strong = { preset = 'dummy' }";
    of_kind("encounter", fight).has("dead.weak", hit(3));
}

#[test]
fn an_ambush_serves_only_in_the_first_round() {
    let strikes = |actions| {
        duel(2, "", &format!("ambush = true, elegance = 2, {}", in_turn(actions)), "defense = 3")
    };
    strikes(&["attack"]).takes("foe", 3.0 + 3.0 * hit(2));
    strikes(&["wait", "attack"]).takes("foe", 3);
}

#[test]
fn a_melee_attack_or_manoeuvre_leaves_cover_and_barrier() {
    let shot_at = |hero: &str| duel(1, "", hero, "weapon = 'gun', tactics = 'attack'");
    for shelter in ["cover = 'full'", "cover = 'partial'", "barrier = 2"] {
        shot_at(shelter).takes("hero", 6);
        shot_at(&format!("{shelter}, weapon = 'gun', tactics = 'daze'")).takes("hero", 6);
    }
    shot_at("cover = 'partial', weapon = 'gun'").takes("hero", 4);
    shot_at("cover = 'partial', tactics = 'dodge'").takes("hero", 4);
}

#[test]
fn finishing_off_leaves_cover() {
    let fight = "max_rounds = 1; rules.knockout = 1
        party.thug = { preset = 'hero', initiative = 40, hp = 200, tactics = 'knockout' }
        party.hero = { preset = 'hero', cover = 'partial', weapon = 'gun', tactics = ['finish', 'wait'] }
        foes.weak = { preset = 'victim' }
        foes.shooter = { preset = 'fighter', weapon = 'gun' }";
    of_kind("encounter", fight).takes("hero", 4.0 + 2.0 * hit(3));
}

#[test]
fn a_runner_who_falls_is_no_running_target() {
    let fight = "max_rounds = 1; distance = 10
        foes.foe = { preset = 'fighter', initiative = 60 }
        party.tripper = { preset = 'hero', initiative = 40, tactics = 'trip' }
        party.shooter = { preset = 'hero', weapon = 'gun' }";
    of_kind("encounter", fight).takes("foe", 4.0 + 2.0 * hit(6));
    attack("", "weapon = 'gun'", "stance = 'running', prone = true").rolls(6);
}

#[test]
fn called_or_small_is_one_penalty() {
    let called = |rules: &str, target| {
        attack(&format!("action = 'called-shot'; {rules}"), "weapon = 'gun', violence = 9", target)
    };
    called("", "small = true").rolls(6);
    called("", "").rolls(6);
    called("rules.called_dice = -4", "small = true").rolls(5);
    called("rules.small_target_dice = -5", "small = true").rolls(4);
    attack("action = 'maim'", "", "small = true").has("hit", hit(3));
}

#[test]
fn one_who_peeks_is_a_small_target_already() {
    let (gun, peeks) = ("weapon = 'gun', violence = 9", "cover = 'full', peek = true");
    attack("action = 'called-shot'", gun, peeks).rolls(4);
    attack("", gun, &format!("{peeks}, small = true")).rolls(4);
}

#[test]
fn the_first_throw_of_a_rote_die_decides_a_botch() {
    of_kind("pool", "dice = 1; rote = true")
        .has("botch", 0.1)
        .has("success", hit(2))
        .has("successes", 1.7 / 3.0);
}

#[test]
fn a_charge_can_be_ruled_to_fell_only_on_a_hit() {
    // A foe who is left standing strikes back, and the hero loses its second round either way.
    let charge = |rounds, rules: &str| {
        let hero = "tactics = ['charge', 'attack']";
        duel(rounds, &format!("distance = 8; {rules}"), hero, "tactics = 'attack', hp = 30")
    };
    charge(1, "").takes("hero", 0);
    charge(1, "rules.charge_fells = 'on-hit'").takes("hero", 6.0 * miss(6));
    charge(2, "rules.charge_fells = 'on-hit'").has("used.hero.attack", 0.0);
}

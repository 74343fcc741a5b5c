//! Each form of the rule language, against answers that are worked out by hand.

use oddsmith::Options;

use super::{assert_gives, spec};
use crate::support::{Scratch, assert_mentions, run_with, shipped};

/// Keys are parted by ` | `, and the lines of a rule's text by ` // `.
fn text(keys: &str) -> String {
    keys.replace(" | ", "\n").replace(" // ", "\n")
}

#[track_caller]
fn fight(keys: &str, truths: &[(&str, f64)]) {
    assert_gives(&spec(&text(keys)), 1e-9, truths);
}

/// `a` acts first, and nobody's own attacks miss or hurt unless the keys say so.
#[track_caller]
fn encounter(keys: &str, truths: &[(&str, f64)]) {
    let start = "kind = 'encounter' | rules.successes = '1'
        presets.plain = { hp = 5, defense = 0, violence = 1, tactics = 'wait' }
        party.a.preset = 'plain' | party.a.initiative = 100 | foes.b.preset = 'plain'";
    assert_gives(&text(&format!("{start} | {keys}")), 1e-9, truths);
}

const DUMMY: &str = "max_rounds = 1 | party.a.hp = 9 | foes.b.hp = 50 | foes.b.tactics = 'wait'";

/// What one action of `a`'s takes from a foe of 50 HP, on average.
#[track_caller]
fn deals(steps: &str, keys: &str, mean: f64) {
    fight(
        &format!("{DUMMY} | actions.act.do = \"\"\"{steps}\"\"\" | {keys}"),
        &[("damage_by.a", mean)],
    );
}

#[test]
fn the_first_block_whose_condition_holds_is_played() {
    let steps = "let r = d4 # once // if r == 1: //   deal 1 //   deal 1 // else if r <= 3: deal 5 // else: //   deal 20";
    deals(steps, "", 8.0);
    deals("if d2 == 1: deal 2 else: deal 4", "", 3.0);
    deals("if d2 == 1: //   if d2 == 1: deal 4 // else: //   deal 10", "", 6.0);
    let listed = "actions.act.do = ['if d2 == 1:', '  deal 2', 'else: deal 4', ' deal 1']";
    fight(&format!("{DUMMY} | {listed}"), &[("damage_by.a", 4.0)]);
}

#[test]
fn a_formula_runs_over_lines_and_any_indent_will_do() {
    deals("deal 1 + //   2 // deal if true //   then 3 //   else 9", "", 6.0);
    deals("if true: // target.hp -= 2", "", 2.0);
    deals("\t\tif true:\r // \t\t\tdeal 2\r // \t\tdeal 1\r", "", 3.0);
    deals("пусть урон = 2 // для ц из противники: нанести урон по ц", "", 2.0);
}

#[test]
fn a_let_can_change_and_ends_with_its_block() {
    deals("let r = 2d2 // if count(r == 2) == 2: r += 10 // r += -2 // deal r", "", 3.5);
    deals("let n = 1 // if d2 == 1: n = 3 // deal (n)d4", "", 5.0);
    deals("if true: //   let n = 2 //   deal n // let n = 5 // deal n", "", 7.0);
}

#[test]
fn a_loop_chooses_at_the_start_and_shares_earlier_dice() {
    fight(
        "max_rounds = 1 | stats = { pack = 0, solid = 1 } | party.mage.hp = 1
        game.out = 'pack and standing.rat + standing.wolf == 0'
        actions.blast.aims = 'self'
        actions.blast.do = ['let h = d4', 'for t in foes where t.solid by t.hp first 2: t.hp -= h']
        foes.bear = { hp = 5, pack = 1, tactics = 'wait' }
        foes.ghost = { hp = 1, pack = 1, solid = 0, tactics = 'wait' }
        foes.wolf = { hp = 3, tactics = 'wait' } | foes.rat = { hp = 2, tactics = 'wait' }",
        &[("win", 0.5), ("hp_left.rat", 0.25), ("hp_left.wolf", 0.75), ("hp_left.bear", 5.0)],
    );
    // Both must fail their own d2 against the one pool: 1/4 of the time it has two 2s.
    let pair = "max_rounds = 1 | party.a.hp = 1 | foes.b = { hp = 1, count = 2, tactics = 'wait' }";
    let steps = "['let r = 2d2', 'for t in foes: if count(r == 2) + d2 >= 4: t.hp = 0']";
    fight(&format!("{pair} | actions.act.do = {steps}"), &[("win", 1.0 / 16.0)]);
}

#[test]
fn a_loop_breaks_ties_in_turn_order_and_skips_who_has_left() {
    let foes = "max_rounds = 1 | stats.speed = 0 | game.order = 'speed' | party.a = { hp = 1, speed = 9 }
        foes.slow = { hp = 2, tactics = 'wait' } | foes.quick = { hp = 2, speed = 5, tactics = 'wait' }";
    let first = "actions.act.do = 'for t in foes by t.hp first 1: t.hp -= 1'";
    fight(&format!("{foes} | {first}"), &[("hp_left.quick", 1.0), ("hp_left.slow", 2.0)]);
    let each =
        "actions.act.do = ['for t in foes:', '  hp += 1', '  n += 1', '  for u in foes: u.hp = 0']
        tracks.n.most = 5 | results.passes = 'n.a'";
    fight(&format!("{foes} | {each}"), &[("passes", 1.0)]);
}

#[test]
fn rules_see_and_change_damage_but_not_a_plain_loss() {
    fight(
        "max_rounds = 1 | stats = { type = { word = 'steel' }, resists = [] }
        actions.attack.do = ['target.hp -= 1', 'deal d6 type']
        abilities.rage = { on = 'outgoing', do = 'amount += 2' }
        abilities.hide = { on = 'incoming', when = 'kind in resists', do = 'amount = amount / 2' }
        abilities.splash = { on = 'wounded', do = 'target.hp -= excess' }
        party.hero = { hp = 9, type = 'Fire', abilities = 'rage' }
        foes.imp = { hp = 3, resists = ['cold', 'fire'], abilities = ['hide', 'splash'], tactics = 'wait' }",
        &[("win", 5.0 / 6.0), ("damage_by.hero", 17.0 / 6.0), ("hp_left.hero", 25.0 / 3.0)],
    );
    let ward = "foes.b.abilities = 'ward' | abilities.ward.on = 'incoming' | abilities.ward.do";
    deals("deal 1.5", &format!("{ward} = ['amount += -5', 'amount += 1']"), 1.0);
    deals("deal 4 // deal 2 'fire'", &format!("{ward} = \"if kind != 'fire': amount = 0\""), 2.0);
}

#[test]
fn thorns_answer_once_and_the_fallen_answer_too() {
    fight(
        "max_rounds = 1 | actions.attack.do = 'deal d3'
        abilities.thorns = { everyone = true, on = 'wounded', do = 'deal d2' }
        party.hero.hp = 2 | foes.briar = { hp = 3, tactics = 'wait' }",
        &[("win", 1.0 / 6.0), ("loss", 0.5), ("both_down", 1.0 / 6.0), ("hp_left.briar", 1.0)],
    );
}

#[test]
fn damage_that_is_passed_on_stays_its_dealers() {
    fight(
        "max_rounds = 1 | actions.act.do = 'deal 3' | abilities.rage = { on = 'outgoing', do = 'amount += 1' }
        abilities.duck = { on = 'incoming', do = ['for t in allies: deal amount kind to t from target', 'amount = 0'] }
        abilities.riposte = { on = 'wounded', do = 'target.hp -= 3' } | party.a = { hp = 9, abilities = 'rage' }
        foes.b = { hp = 1, abilities = 'duck', tactics = 'wait' } | foes.c = { hp = 9, abilities = 'riposte', tactics = 'wait' }",
        &[("damage_by.a", 4.0), ("hp_left.b", 1.0), ("hp_left.a", 6.0)],
    );
}

#[test]
fn a_fall_in_wounded_is_the_dealers_doing() {
    fight(
        "max_rounds = 1 | game.out = 'scars > 0' | tracks.scars.most = 1 | actions.act.do = 'deal 1'
        abilities.scar = { on = 'wounded', do = 'scars = 1' } | abilities.curse = { on = 'down', do = 'target.hp -= 2' }
        party.a.hp = 9 | foes.b = { hp = 5, abilities = ['scar', 'curse'] }",
        &[("win", 1.0), ("hp_left.a", 7.0)],
    );
}

#[test]
fn a_used_action_picks_anew_and_has_its_own_events() {
    fight(
        "max_rounds = 1 | actions.jab.do = 'if d2 == 2: target.hp -= 1' | actions.flurry.do = ['use jab', 'use jab']
        abilities.cleave = { on = 'kill', do = 'use jab' } | abilities.stumble = { on = 'miss', do = 'hp -= 1' }
        party.hero = { hp = 9, abilities = ['cleave', 'stumble'], tactics = 'flurry', attacks = 2 }
        foes.rat = { count = 4, hp = 1, tactics = 'wait' }",
        &[("win", 1.0 / 16.0), ("down.rat", 3.0 / 8.0), ("hp_left.hero", 7.5), ("used.hero.jab", 3.0)],
    );
    let jab =
        "actions.jab = { everyone = false, uses = 2, when = 'target.hp > 48', do = 'deal 1' }";
    deals("use jab // use jab on self // use jab on target // use jab", jab, 2.0);
    deals("deal 3 // use flee // deal 3", "", 3.0);
}

#[test]
fn kill_fires_for_whom_an_actions_own_steps_have_felled() {
    fight(
        "max_rounds = 1 | tracks.souls.most = 9 | results.souls = 'souls.a'
        actions.nova = { aims = 'self', do = ['for t in foes: deal 1 to t', 'for t in foes: deal 1 to t'] }
        abilities.reap = { on = 'kill', do = 'souls += 1' } | party.a = { hp = 1, abilities = 'reap' }
        foes.b = { hp = '1..3', count = 3, tactics = 'wait' }",
        &[("souls", 2.0)],
    );
}

#[test]
fn a_raised_event_shares_its_lets() {
    fight(
        "max_rounds = 1 | stats = { size = 0, parry = 0 }
        actions.attack.do = ['let r = d6', 'raise aiming with r', 'raise menaced on target with r', 'if r >= 5: target.hp -= 1']
        abilities.big = { everyone = true, on = 'aiming', do = 'r += target.size' }
        abilities.parries = { everyone = true, on = 'menaced', when = '5 <= r <= 6', do = ['r += parry', 'target.hp -= 1'] }
        party.hero.hp = 3 | foes.giant = { hp = 1, size = 1, parry = -2, tactics = 'wait' }",
        &[("win", 1.0 / 6.0), ("hp_left.hero", 8.0 / 3.0)],
    );
}

#[test]
fn functions_and_sums_see_the_fight() {
    fight(
        "max_rounds = 1 | stats = { luck = 0, might = 0 }
        functions = { 'twice(x)' = 'x + x', 'check(need)' = 'd6 + luck >= need' }
        actions.attack.do = ['if twice(d2) == 4 and check(sum(t.might for t in allies)):',
          '  if check(max(t.hp for t in foes)) and chance(2/3): target.hp = 0']
        party.hero = { hp = 1, luck = 1, might = 1 } | party.page = { count = 2, hp = 1, might = 2, tactics = 'wait' }
        foes.ogre = { hp = 5, tactics = 'wait' }",
        &[("win", 1.0 / 9.0)],
    );
    deals(
        "deal over(d2 * 30) + sum(d2 for t in side)",
        "functions.'over(n)' = 'sum(t.hp > n for t in foes)'",
        2.0,
    );
    deals("deal min(t.hp for t in allies) + max(-t.hp for t in foes) + 51", "", 1.0);
}

#[test]
fn a_mark_remembers_who_made_it() {
    fight(
        "max_rounds = 2 | game.order = 'd2' | tracks.marked.most = 9 | party.a = { hp = 1, count = 2 }
        actions.act.do = ['if target.marked == id: deal 5', 'if target.marked == 0: target.marked = id']
        foes.b = { hp = 50, tactics = 'wait' }",
        &[("damage_by.a", 5.0)],
    );
}

#[test]
fn a_target_rule_can_be_a_formula() {
    let foes = "max_rounds = 1 | stats.armour = 0 | actions.act.do = 'deal 1' | party.a.hp = 1
        foes.soft = { hp = 9, armour = 1, tactics = 'wait' } | foes.hard = { hp = 2, armour = 4, tactics = 'wait' }";
    fight(&format!("{foes} | party.a.target.lowest = 'target.armour'"), &[("hp_left.soft", 8.0)]);
    let tactic = "party.a.tactics = { do = 'act', target.highest = 'target.hp - target.armour' }";
    fight(&format!("{foes} | {tactic}"), &[("hp_left.soft", 8.0)]);
}

#[test]
fn a_boss_rises_and_its_later_down_abilities_wait_for_the_second_fall() {
    fight(
        "max_rounds = 3 | actions.attack.do = 'if d3 >= 2: target.hp -= 1'
        abilities.again = { on = 'down', uses = 1, do = 'hp = 1' } | abilities.burst = { on = 'down', do = 'target.hp -= 1' }
        abilities.spent = { on = 'kill', do = 'hp -= 2' }
        party.hero = { hp = 9, abilities = 'spent' } | foes.boss = { hp = 1, abilities = ['again', 'burst'], tactics = 'wait' }",
        &[("win", 20.0 / 27.0), ("fell.boss", 26.0 / 27.0), ("dead.boss", 20.0 / 27.0), ("hp_left.hero", 61.0 / 9.0)],
    );
}

#[test]
fn without_a_rule_for_death_only_its_own_abilities_raise_the_fallen() {
    let keys = "max_rounds = 1 | actions.attack.do = ['target.hp -= d3', 'target.hp += 1']
        party.hero.hp = 1 | foes.troll = { hp = 3, tactics = 'wait' }";
    fight(keys, &[("win", 1.0 / 3.0), ("fell.troll", 1.0 / 3.0), ("hp_left.troll", 5.0 / 3.0)]);
    fight(&format!("{keys} | game.dead = 'true'"), &[("win", 0.0), ("fell.troll", 1.0 / 3.0)]);
}

const AMBUSHED: &str = "max_rounds = 3 | actions.attack.do = 'target.hp -= 1'
    abilities.ambushed = { on = 'fight-start', do = 'hp = 0' }";

#[test]
fn one_who_is_down_keeps_its_turns_and_acts_once_it_is_up() {
    fight(
        &format!(
            "{AMBUSHED} | game.dead = 'false' | actions.swipe.do = 'if d2 == 2: target.hp -= 1'
            abilities.rally = {{ on = 'turn-start', even_down = true, when = 'down and d3 == 3', do = 'hp = 1' }}
            party.knight = {{ hp = 1, abilities = ['ambushed', 'rally'] }} | party.squire = {{ hp = 1, tactics = 'wait' }}
            foes.ogre = {{ hp = 1, tactics = 'swipe' }}"
        ),
        &[("win", 13.0 / 27.0), ("loss", 13.0 / 27.0), ("unfinished", 1.0 / 27.0)],
    );
    fight(
        &format!(
            "{AMBUSHED} | game.dead = 'bled >= 2' | tracks.bled.most = 9
            actions.revive = {{ aims = 'downed', do = 'if d2 == 2: target.hp += 1' }}
            abilities.bleeding = {{ on = 'turn-end', even_down = true, when = 'down', do = 'bled += 1' }}
            party.medic = {{ hp = 1, tactics = ['revive', 'wait'] }} | party.knight = {{ hp = 1, abilities = ['ambushed', 'bleeding'] }}
            foes.ogre = {{ hp = 1, tactics = 'wait' }}"
        ),
        &[("win", 0.75), ("dead.knight", 0.25), ("rounds", 1.75)],
    );
}

#[test]
fn a_game_can_say_that_nobody_falls_until_the_round_ends() {
    fight(
        "max_rounds = 2 | game.down = 'hp == 0 and counted' | stats.skill = 0
        tracks.counted = { most = 1, resets = 'round' } | actions.shoot.do = 'if d6 <= skill: target.hp -= 1'
        abilities.smoke = { everyone = true, on = 'round-end', do = 'counted = 1' }
        party.hero = { hp = 1, skill = 3 } | foes.bandit = { hp = 1, skill = 2 }",
        &[("win", 4.0 / 9.0), ("loss", 4.0 / 9.0), ("both_down", 2.0 / 9.0), ("unfinished", 1.0 / 9.0)],
    );
}

const SLOTS: &str = "max_rounds = 1 | actions.kick = { slot = 'bonus', do = 'target.hp -= 2' }
    actions.jab = { slot = 'bonus', do = 'if d3 == 3: target.hp -= 1' } | actions.attack.do = 'if d3 == 3: target.hp -= 1'
    party.hero.hp = 1 | party.hero.attacks = 2 | foes.thug.tactics = 'wait'";

#[test]
fn each_slot_is_taken_once_and_attacks_repeats_only_the_action() {
    let keys = format!("{SLOTS} | foes.thug.hp = 2 | party.hero.tactics = ['jab', 'kick']");
    fight(&keys, &[("win", 7.0 / 27.0), ("damage_by.hero", 26.0 / 27.0)]);
    let keys =
        format!("{SLOTS} | foes.thug.hp = 9 | party.hero.tactics = ['attack', 'kick', 'jab']");
    fight(&keys, &[("used.hero.attack", 2.0), ("used.hero.kick", 1.0), ("used.hero.jab", 0.0)]);
}

#[test]
fn best_play_chooses_for_each_slot_after_it_has_seen_the_last() {
    // Two attacks first, and then the kick if one has hit, or else nothing can help.
    fight(
        &format!("{SLOTS} | foes.thug.hp = 3 | party.hero.tactics = 'best'"),
        &[("win", 5.0 / 9.0)],
    );
    let harmful = "max_rounds = 2 | actions.attack.do = 'deal 1' | actions.gift = { slot = 'bonus', do = 'hp = 0' }
        party.a = { hp = 1, tactics = 'best' } | foes.b = { hp = 2, tactics = 'wait' }";
    fight(harmful, &[("win", 1.0)]);
}

#[test]
fn the_stunned_take_no_action_but_their_abilities_fire() {
    fight(
        "max_rounds = 3 | tracks.dazed = { most = 1, fades = true, stuns = true }
        actions.daze.do = 'if d3 >= 2: target.dazed = 1' | actions.bite.do = 'target.hp -= 1'
        abilities.lash = { on = 'attacked', do = 'use bite on target' } | abilities.bleeding = { on = 'turn-start', do = 'hp -= 1' }
        party.hero.hp = 1 | foes.viper = { hp = 2, abilities = ['lash', 'bleeding'], tactics = 'bite' }",
        &[("win", 4.0 / 9.0), ("rounds", 5.0 / 3.0)],
    );
}

#[test]
fn a_track_starts_by_a_formula_once_and_resets_to_that() {
    // The same d2 in both rounds fells it half the time. A new one in each would do so a quarter.
    fight(
        "max_rounds = 2 | stats.might = 1 | tracks.fury = { most = 9, start = 'might + d2', resets = 'turn' }
        actions.act.do = ['deal fury', 'fury = 0'] | party.a.hp = 1 | foes.b = { hp = 6, tactics = 'wait' }",
        &[("win", 0.5)],
    );
}

const WITCH: &str = "max_rounds = 3 | actions.attack.do = 'if d3 == 3: target.hp -= 1'
    actions.call = { aims = 'self', do = 'summon imp' } | presets = { imp.hp = 1, rat.hp = 1 }";

#[test]
fn minions_act_when_their_place_comes_and_save_no_side_from_reserve() {
    fight(
        &format!(
            "{WITCH} | party.witch = {{ hp = 1, minions.imp = 2, tactics = 'call' }}
            foes.ogre = {{ hp = 1, minions.rat = 1, tactics = 'wait' }}"
        ),
        &[("win", 211.0 / 243.0), ("down.rat", 0.0)],
    );
}

#[test]
fn minions_follow_a_drawn_count_their_scene_and_each_other() {
    let slay = "actions.slay.do = 'deal 9' | party.a = { hp = 9, tactics = 'slay' } | presets.imp.tactics = 'wait'
        abilities.split = { on = 'down', do = 'summon' } | presets.lord = { hp = 1, abilities = 'split', tactics = 'wait' }";
    let keys = |more| format!("{slay} | presets.imp.hp = 1 | {more}");
    fight(
        &keys("foes.b = { preset = 'lord', count = '1..2', minions.imp = 1 }"),
        &[("rounds", 3.0)],
    );
    let scenes = "foes.b = { preset = 'lord', minions.imp = 2 } | foes.c = { preset = 'lord', scene = 2, minions.imp = 1 }";
    fight(&keys(scenes), &[("rounds", 4.0), ("down.imp", 2.0 / 3.0)]);
    let chain = "presets.mid = { preset = 'lord', minions.imp = 1 } | foes.imp = { preset = 'lord', minions.mid = 1 }";
    fight(&keys(chain), &[("rounds", 3.0), ("down.imp-summoned", 1.0)]);
}

#[test]
fn between_scenes_the_party_rests_and_only_what_keeps_stays() {
    fight(
        "max_rounds = 1 | tracks = { lore = { most = 9, keeps = true }, heat.most = 9 }
        actions.strike = { uses = 1, do = ['if d6 + lore - heat >= 5: target.hp -= 1', 'lore += 1', 'heat += 2', 'hp -= 2'] }
        abilities.study = { on = 'fight-start', do = 'lore += 1' } | abilities.nap = { on = 'rest', do = 'hp += scene' }
        party.hero = { hp = 9, abilities = ['study', 'nap'] }
        foes.guard = { hp = 1, tactics = 'wait' } | foes.captain = { hp = 1, scene = 2, tactics = 'wait' }",
        &[("win", 5.0 / 12.0), ("scenes_won", 11.0 / 12.0), ("rounds", 1.5), ("hp_left.hero", 6.5)],
    );
}

#[test]
fn a_rest_raises_the_downed_and_the_partys_minions_begin_anew() {
    fight(
        "game.dead = 'minion' | stats.minion = 0 | actions.slay.do = ['deal 9', 'if minion: hp = 0'] | presets.imp = { hp = 2, minion = 1 }
        abilities.call = { on = 'fight-start', do = 'summon imp' } | abilities.nap = { on = 'rest', do = 'hp += 3' }
        abilities.ambushed = { on = 'fight-start', when = 'scene == 1', do = 'hp = 0' }
        party.a = { hp = 9, minions.imp = 1, abilities = 'call', tactics = 'wait' }
        party.z = { hp = 9, abilities = ['ambushed', 'nap'], tactics = 'wait' }
        foes.b = { hp = 1, tactics = 'wait' } | foes.c = { hp = 1, scene = 2, tactics = 'wait' }",
        &[("win", 1.0), ("hp_left.z", 3.0), ("fell.z", 1.0), ("down.z", 0.0), ("dead.imp", 1.0), ("used.imp.slay", 2.0)],
    );
}

#[test]
fn a_deck_runs_out_for_each_or_for_all() {
    let twins = "max_rounds = 2 | party.twin = { count = 2, hp = 1 } | foes.ogre.tactics = 'wait'";
    let own = "decks.fate.cards = [0, 1, 2] | foes.ogre.hp = 6
        actions.attack.do = ['let card = draw(fate)', 'if card == 0: shuffle fate', 'else: deal card']";
    fight(&format!("{twins} | {own}"), &[("win", 1.0 / 9.0), ("damage_by.twin", 11.0 / 3.0)]);
    let shared = "decks.fate = { cards = { 0 = 2, 1 = 1 }, shared = true } | foes.ogre.hp = 2
        actions.attack.do = 'deal draw(fate)'";
    fight(&format!("{twins} | {shared}"), &[("win", 1.0 / 3.0), ("damage_by.twin", 4.0 / 3.0)]);
    deals("deal highest(draw(2, fate))", "decks.fate.cards = [1, 2, 3]", 8.0 / 3.0);
    let symbols = "decks.fate.cards = [{ count = 3, hit = 1 }, { hit = 2, crit = 1 }]";
    deals("let card = draw(fate) // deal card.hit + 4 * card.crit", symbols, 2.25);
}

#[test]
fn a_name_that_the_spec_defines_beats_a_new_word() {
    let names = "stats = { side = 2, id = 3, minions = 4, kind = 5 } | tracks = { down.most = 9, deal.most = 9, use.most = 9 }
        results = { fell = 'win', both_down = 'rounds' } | party.a.minions = 1
        abilities.x = { everyone = true, on = 'outgoing', do = 'amount += kind' }";
    deals(
        "down = 1 // deal += 2 // use = 3 // let amount = 1 // deal side + id + minions + down + deal + use + amount",
        names,
        18.0,
    );
}

#[test]
fn the_pool_games_attacks_deal_what_armour_leaves() {
    let keys = "max_rounds = 1 | party.a.tactics = 'attack' | party.a.weapon = { base = 'knife', damage = 3 } | foes.b.armour = 1
        rules.armour_softens = false | foes.b.abilities = 'hide' | abilities.hide.on = 'incoming' | abilities.hide.do";
    encounter(&format!("{keys} = \"if kind == 'aggravated': amount -= 1\""), &[("hp_left.b", 3.0)]);
    let steps =
        "max_rounds = 1 | party.a.tactics = 'act' | stats.might = 'violence + 1' | actions.act.do";
    encounter(
        &format!("{steps} = [\"deal might\", \"deal 3 'superficial'\"]"),
        &[("hp_left.b", 1.5)],
    );
    encounter(&format!("{steps} = 'deal successes(might)'"), &[("hp_left.b", 4.0)]);
}

#[test]
fn in_the_pool_game_a_boss_rises_and_healing_wakes_the_knocked_out() {
    let boss = "party.a.tactics = 'attack' | party.a.weapon = { base = 'knife', damage = 9 }
        abilities.again = { on = 'down', uses = 1, do = 'hp = 4' } | foes.b.abilities = 'again'";
    encounter(boss, &[("win", 1.0), ("rounds", 2.0), ("dead.b", 1.0)]);
    let nurse = "max_rounds = 1 | rules.knockout = 1 | party.a.tactics = 'knockout' | party.a.violence = 9 | foes.b.hp = 1
        actions.salts = { aims = 'downed', do = 'target.hp += 1' } | foes.c = { preset = 'plain', tactics = 'salts' }";
    encounter(nurse, &[("fell.b", 1.0), ("down.b", 0.0)]);
    let immune = format!("{nurse} | foes.b.immune = 'knockout'");
    encounter(&immune, &[("fell.b", 0.0), ("used.a.knockout", 0.0), ("used.a.attack", 1.0)]);
}

#[test]
fn the_pool_games_own_actions_can_be_used() {
    let flurry = "max_rounds = 1 | distance = 3 | party.a.tactics = 'flurry' | party.a.weapon = { base = 'knife', damage = 1 }
        actions.flurry.do = ['use attack', 'use attack']";
    encounter(flurry, &[("hp_left.b", 1.0), ("used.a.attack", 2.0)]);
}

#[test]
fn a_party_game_agrees_with_a_separate_implementation() {
    let spec = std::fs::read_to_string(shipped("benches/specs/dungeon.toml")).unwrap();
    let ran = run_with(&spec, Options::new().trials(60_000));
    for (metric, truth, margin) in [
        ("win", 0.719, 0.002),
        ("rounds", 6.274, 0.006),
        ("dead.wizard", 0.0404, 0.0007),
        ("fell.cleric", 0.486, 0.002),
    ] {
        let found = ran.metric(metric);
        assert!(
            (found.value - truth).abs() < found.high - found.low + margin,
            "{metric}: {found:?}"
        );
    }
}

#[test]
fn a_trace_tells_each_change_under_its_rule_and_no_rule_that_did_nothing() {
    let keys = "max_rounds = 1 | tracks.wet.most = 1 | actions.bolt.do = \"deal 4 'fire'\"
        abilities.hide = { on = 'incoming', do = 'amount -= 1' } | abilities.dry = { on = 'wounded', do = 'wet = 0' }
        party.a.hp = 1 | foes.b = { hp = 5, abilities = ['hide', 'dry'], tactics = 'wait' }";
    let story = Scratch::with("x.toml", spec(&text(keys))).succeed(&["trace", "x.toml"]);
    let told = "  a: bolt → b\n    b: hide → a\n      amount goes from 4 to 3\n    b takes 3 (fire): from 5 to 2 HP\n  b waits";
    assert_mentions(&story, &[told]);
}

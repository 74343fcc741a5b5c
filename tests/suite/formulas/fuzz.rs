//! Any text is either played, or refused with a remedy. `PROPTEST_CASES` tries more of them.

use oddsmith::{Experiment, Options};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const SOUND: [&str; 22] = [
    "4 d 6 kh 3 _+_ n",
    "r = 5 d 10 ! ; count( r >= 7 ) + count( r == 10 )",
    "{ d 8 !! , d 6 !p } kh _>=_ 8",
    "a = 3 d 6 ; b = reroll( 1 < a < 6 ) ; highest( b , n )",
    "if_ d 20 >= 11 _then_ 'a' _else_ 'b'",
    "tries( 5 , ( n ) d 6 ro 1 >= 5 f 1 , 3 )",
    "beats( cancel( 3 d F , d [ 0 , 1 ] ) , join( d 4 , d 2 min 2 ) )",
    "ceil( d % / ( n + 1 ) ) * 0,5",
    "2 d [ x ] .hit - repeat( d 3 , sets( 3 d 3 rr 1 dl ) )",
    "highest( pool( n , 2 d 6 ) , 2 ) + nth( keep( 4 d 6 !cap 2 , 3 ) , n )",
    "sets( until( r = 3 d [ 1 .. 3 , 5 : n ] , count( r == 5 ) >= 1 ) )",
    "a = d 3 ; while( r = d 4 , r > a ) % 3 ^ n",
    "h = draw( n , y ) ; h .hit + reroll( draw( 1 , y ) .hit == 0 ) .hit",
    "a = draw( 2 , z ) ; until( h = draw( n , z ) , h > 0 ) + repeat( 2 , draw( z ) )",
    "f ( a , b ) = ( a ) d 6 - b ; g( f ( n , 1 ) ) + g( draw( 2 , [ 0 : 3 , 1 ] ) )",
    "/r_ 2 d 6 [STR] x 10 _vs_ 2 ( d 6 + 1 ) , 7 d 10 _8+",
    "к Ф _не_меньше_ n _или_ 2 к 6 r _равно_ 7",
    "output_ [ highest_ 3 _of_ 4 d 6 ] + [ explode_ d 6 ] + 1 @ 2 d { 1 .. 3 }",
    "4 к 6 _без_ меньшего + d 20 _adv",
    "d 6 >= 3 + ( d 6 >= 3 ) + while( r = draw( z ) , r == 0 )",
    "until( a = until( b = d 4 , b > 1 ) , beats( a , d 3 ) ) + lowest( 2 d 2 , 1 )",
    "not_ n _and_ abs( - n ) <> 2 _or_ max( n , .5 )",
];
const STRAY: [&str; 24] = [
    "0",
    "1",
    "99999999999",
    "1e308",
    "к",
    "ё",
    "é",
    "\u{a0}",
    "−",
    "≥",
    "«",
    "'",
    ".",
    "_",
    "x",
    "xo",
    "cs",
    "r",
    "d",
    "İ",
    "🎲",
    "-",
    "(",
    ")",
];

#[test]
fn mangled_formulas_never_crash() {
    let count = std::env::var("PROPTEST_CASES").map_or(1500, |count| count.parse().unwrap());
    let pieces: Vec<&str> =
        SOUND.iter().flat_map(|formula| formula.split(' ')).chain(STRAY).collect();
    let mut played = 0;
    for seed in 0..count {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut parts: Vec<&str> = SOUND[seed as usize % SOUND.len()].split(' ').collect();
        for _ in 0..rng.random_range(1..=3) {
            let at = rng.random_range(0..parts.len());
            let piece = rng.random_bool(0.7).then(|| pieces[rng.random_range(0..pieces.len())]);
            parts.splice(at..at + rng.random_range(0..=1), piece);
        }
        let formula = parts.concat().replace('_', " ");
        let dialect = ["strict", "roll20", "foundry"][rng.random_range(0..3)];
        let language = ["en", "ru"][rng.random_range(0..2)];
        // With another result, `roll` can't set formulas side by side.
        let values = if formula.contains('n') { "values.n = 2" } else { "" };
        let keys = format!(
            "dialect = '{dialect}'\nlanguage = '{language}'\ntrials = 50\n{values}\n\
             dice.x.faces = [{{}}, {{ hit = 2 }}]\nfunctions.'g(a)' = 'a + d2'\n\
             decks.y.cards = [{{ count = 3, hit = 1 }}, {{ count = 2 }}]\ndecks.z.cards = {{ 0 = 3, 1 = 4 }}"
        );
        let duel = "party.a.preset = 'starting'\nfoes.b.preset = 'casual'\ntrials = 10";
        let when = format!(
            "party.a.tactics = [{{ do = 'all-out', when = \"{}\" }}]",
            formula.replace('n', "hp")
        );
        let claim = format!("kind = 'roll'\nresults.n = 'd2'\n[[claim]]\nexpect = \"{formula}\"");
        let conditions = [format!("kind = 'encounter'\n{duel}\n{when}"), claim];
        let conditions = conditions.into_iter().filter(|_| seed % 10 == 9);
        for spec in conditions.chain([super::spec(&formula, &keys)]) {
            let ran = std::panic::catch_unwind(|| Experiment::parse(&spec, &Options::new())?.run());
            match ran.unwrap_or_else(|_| panic!("it crashed on:\n{spec}")) {
                Ok(_) => played += 1,
                Err(error) => assert!(
                    error.is_bad_input()
                        && ["help", "совет"].iter().any(|word| error.to_string().contains(word)),
                    "{spec}\n{error}"
                ),
            }
        }
    }
    assert!(played * 20 > count, "only {played} were sound");
}

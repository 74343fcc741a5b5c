//! Reads the source, and checks the layout that docs/architecture.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each imports only those before it. The other files in `src` itself are above them all.
const FOLDERS: &str = "order wording dice text stats program machine engine formula spec games study report studio browser native cli";
/// The folder in `games` that is no game, and that any game may import.
const KIT: &str = "combat";
/// The library's face of a type, and a type's stand-in on other processors.
const TWINS: [&str; 2] = ["Experiment", "Fused"];

/// Refused outside `games`, in a string or as any part of an identifier.
const GAME_WORDS: &str = "
    encounter mission threat
    weapon weapons sidearm merits violence elegance willpower humanity armour armor
    defense defence initiative party foe foes attacker manoeuvre rote botch hp
    squad soldier soldiers enemy enemies risk caution danger fumble ammo grenade grenades morale
    rifleman commander medic sniper grenadier infantry uberdemon
    unarmed knife sword axe halberd pistol smg revolver shotgun rifle machine_gun
    all_out evasive dodge clinch break_free disarm daze maim knockout medium_burst long_burst
    covering_fire called_shot take_cover flee snipe melee rally go_prone call_support self_destruct
    fled wounded damage sector_successes sector_problems radio_messages";
/// Plain English in an identifier, such as a pool of threads, and so refused only in a string.
const GAME_STRINGS: &str = "
    pool contest attack
    intelligence modifier modifiers tactics choices events vehicle shelter difficulty
    starting casual dangerous professional driver club
    charge push trip shock aim reload burst suppress scare drive breakthrough encourage aid loot
    success successes win loss tie margin hit kill kills dead unfinished standing survival
    confident merit";
/// A survival curve is also a type of chart, which any game can have, and any game's search
/// writes the one file of lists. Any dice make a pool.
const SHARED_NAMES: [(&str, &str); 3] = [
    ("formula/tree.rs", "pool"),
    ("spec/layout/mod.rs", "survival"),
    ("report/smart.rs", "tactics.toml"),
];

#[derive(Debug, PartialEq)]
enum Token {
    Word(String),
    Text(String),
    /// `::`
    Join,
    Mark(char),
}
use Token::{Join, Mark, Text, Word};

impl Token {
    fn is(&self, word: &str) -> bool {
        matches!(self, Word(found) if found == word)
    }
}

/// The length of the comment that `rest` starts with.
fn comment(rest: &str) -> Option<usize> {
    if rest.starts_with("//") {
        return Some(rest.find('\n').unwrap_or(rest.len()));
    }
    let (mut depth, mut at) = (rest.starts_with("/*").then_some(1)?, 2);
    while depth > 0 {
        (depth, at) = match &rest.as_bytes()[at..at + 2] {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

/// The content and the length of the string that `rest` starts with.
fn string(rest: &str) -> Option<(&str, usize)> {
    if let Some(raw) = rest.strip_prefix('r').or(rest.strip_prefix("br")) {
        let hashes = raw.len() - raw.trim_start_matches('#').len();
        let inside = raw[hashes..].strip_prefix('"')?;
        let end = inside.find(&format!("\"{}", &raw[..hashes]))?;
        return Some((&inside[..end], rest.len() - inside.len() + end + 1 + hashes));
    }
    let (inside, mut end) = (rest.strip_prefix('"')?, 0);
    while inside.as_bytes()[end] != b'"' {
        end += if inside.as_bytes()[end] == b'\\' { 2 } else { 1 };
    }
    Some((&inside[..end], end + 2))
}

/// The length of the character literal that `rest` starts with. A lifetime is none.
fn character(rest: &str) -> Option<usize> {
    let inside = rest.strip_prefix('\'')?;
    match inside.chars().next()? {
        '\\' => Some(inside[2..].find('\'')? + 4),
        one => inside[one.len_utf8()..].starts_with('\'').then_some(one.len_utf8() + 2),
    }
}

/// Each token with its line.
fn tokens(mut rest: &str) -> (Vec<Token>, Vec<usize>) {
    let (mut found, mut line) = ((Vec::new(), Vec::new()), 1);
    while let Some(first) = rest.chars().next() {
        let word =
            rest.find(|one: char| !one.is_alphanumeric() && one != '_').unwrap_or(rest.len());
        let (token, length) = if let Some(length) = comment(rest).or_else(|| character(rest)) {
            (None, length)
        } else if let Some((text, length)) = string(rest) {
            (Some(Text(text.to_owned())), length)
        } else if word > 0 {
            (Some(Word(rest[..word].to_owned())), word)
        } else if rest.starts_with("::") {
            (Some(Join), 2)
        } else {
            ((!first.is_whitespace()).then_some(Mark(first)), first.len_utf8())
        };
        found.extend(token.map(|token| (token, line)));
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    found
}

/// The length of the item or field that `code` starts with, if it is under `#[cfg(test)]`.
fn test_item(code: &[Token]) -> Option<usize> {
    let [Mark('#'), Mark('['), cfg, Mark('('), condition @ ..] = code else { return None };
    let only_in_tests = match condition {
        [all, Mark('('), first, ..] if all.is("all") => first.is("test"),
        _ => condition.first()?.is("test"),
    };
    if !(cfg.is("cfg") && only_in_tests) {
        return None;
    }
    let (mut depth, mut is_field) = (0, true);
    for (at, token) in code.iter().enumerate() {
        match token {
            Mark('(' | '[' | '{') => depth += 1,
            Mark(')' | ']' | '}') if depth == 0 => return Some(at),
            Mark('}') if depth == 1 => return Some(at + 1),
            Mark(')' | ']' | '}') => depth -= 1,
            Mark(';') if depth == 0 => return Some(at + 1),
            Mark(',') if depth == 0 && is_field => return Some(at + 1),
            _ => {
                is_field &= !["fn", "impl", "struct", "enum", "type"]
                    .iter()
                    .any(|keyword| token.is(keyword))
            }
        }
    }
    None
}

/// One file, without its comments and its tests.
struct Source {
    path: String,
    module: Vec<String>,
    code: Vec<Token>,
    lines: Vec<usize>,
    /// The modules in other files that it declares for tests alone.
    test_modules: Vec<Vec<String>>,
}

impl Source {
    /// `path` is below `src`.
    fn new(path: &str, text: &str) -> Self {
        let names = path.trim_end_matches(".rs").split('/');
        let names = names.filter(|name| *name != "mod" && !["lib.rs", "main.rs"].contains(&path));
        let module: Vec<_> = names.map(str::to_owned).collect();
        let ((mut code, mut lines), mut test_modules, mut at) = (tokens(text), Vec::new(), 0);
        while at < code.len() {
            let Some(length) = test_item(&code[at..]) else {
                at += 1;
                continue;
            };
            if let [.., keyword, Word(name), Mark(';')] = &code[at..at + length]
                && keyword.is("mod")
            {
                test_modules.push([&module[..], std::slice::from_ref(name)].concat());
            }
            code.drain(at..at + length);
            lines.drain(at..at + length);
        }
        Self { path: path.to_owned(), module, code, lines, test_modules }
    }

    fn is_in(&self, folder: &str) -> bool {
        self.module.first().is_some_and(|first| first == folder)
    }

    fn finding(&self, at: usize, what: &str) -> String {
        format!("{}:{}: {what}", self.path, self.lines[at])
    }

    /// Each path that starts at `crate`, `super` or `self`, from the crate's root, with its place.
    fn imports(&self) -> Vec<(usize, Vec<String>)> {
        let (mut found, mut module) = (Vec::new(), self.module.clone());
        let (mut braces, mut at) = (Vec::new(), 0);
        while at < self.code.len() {
            let (mut paths, start) = (Vec::new(), at);
            at += 1;
            match &self.code[start..] {
                [keyword, Word(name), Mark('{'), ..] if keyword.is("mod") => {
                    braces.push(module.len());
                    module.push(name.clone());
                    at += 2;
                }
                [Mark('{'), ..] => braces.push(module.len()),
                [Mark('}'), ..] => module.truncate(braces.pop().expect("braces are balanced")),
                [Word(first), Join, ..] if ["crate", "super", "self"].contains(&&**first) => {
                    at = start + follow(&self.code[start..], module.clone(), &mut paths);
                }
                _ => {}
            }
            found.extend(paths.into_iter().map(|path| (start, path)));
        }
        found
    }
}

/// Adds each path of the tree that `code` starts with, from `path` on, and gives the tree's length.
fn follow(code: &[Token], mut path: Vec<String>, paths: &mut Vec<Vec<String>>) -> usize {
    match &code[0] {
        Mark('{') => {
            let mut at = 1;
            while code[at] != Mark('}') {
                at += match code[at - 1] {
                    Mark('{' | ',') => follow(&code[at..], path.clone(), paths),
                    _ => 1,
                };
            }
            return at + 1;
        }
        Word(name) if name == "crate" => path.clear(),
        Word(name) if name == "super" => drop(path.pop()),
        Word(name) if name != "self" => path.push(name.clone()),
        _ => {}
    }
    if code.get(1) == Some(&Join) {
        return 2 + follow(&code[2..], path, paths);
    }
    paths.push(path);
    1
}

/// The root's re-exports count as `lib.rs`, so they are no way round the order.
fn rank(path: &[String]) -> usize {
    let is_first = |folder: &str| path.first().is_some_and(|first| first == folder);
    FOLDERS.split(' ').position(is_first).unwrap_or(usize::MAX)
}

fn imports_where(source: &Source, is_wrong: impl Fn(&[String]) -> bool) -> Vec<String> {
    let wrong = source.imports().into_iter().filter(|(_, path)| is_wrong(path));
    wrong.map(|(at, path)| source.finding(at, &format!("crate::{}", path.join("::")))).collect()
}

fn later_imports(source: &Source) -> Vec<String> {
    let place = rank(&source.module);
    if place == usize::MAX && source.path.contains('/') {
        return vec![format!("{}: its folder has no place in the order", source.path)];
    }
    imports_where(source, |path| rank(path) > place)
}

/// `games` itself counts, since it leads to every game.
fn other_games(source: &Source) -> Vec<String> {
    let Some(home) = source.module.get(1).filter(|_| source.is_in("games")) else {
        return Vec::new();
    };
    imports_where(source, |path| {
        rank(path) == rank(&source.module)
            && path.get(1).is_none_or(|game| game != home && game != KIT)
    })
}

fn stray_unsafe(source: &Source) -> Vec<String> {
    let is_stray = |&at: &usize| source.code[at].is("unsafe") && !source.is_in("machine");
    (0..source.code.len()).filter(is_stray).map(|at| source.finding(at, "unsafe")).collect()
}

/// `AllOut`, `ALL_OUT` and `all-out` all give `_all_out_`.
fn parts(name: &str) -> String {
    let (mut parts, mut after_lowercase) = ("_".to_owned(), false);
    for letter in name.replace('-', "_").chars() {
        parts.extend((after_lowercase && letter.is_uppercase()).then_some('_'));
        parts.extend(letter.to_lowercase());
        after_lowercase = letter.is_lowercase();
    }
    parts + "_"
}

fn game_words(source: &Source) -> Vec<String> {
    let marked = |words: &str| words.split_whitespace().map(parts).collect::<Vec<_>>();
    let (anywhere, in_strings) = (marked(GAME_WORDS), marked(GAME_STRINGS));
    let has_word = |name: &str| {
        let name = parts(name);
        anywhere.iter().any(|word| name.contains(word))
    };
    let is_word = |segment: &str| in_strings.contains(&format!("_{segment}_")) || has_word(segment);
    // Anything more than a key or a path is a sentence, which may give a game's key as an example.
    let is_path = |text: &str| {
        !text.contains([' ', '\n', '=']) && !SHARED_NAMES.contains(&(&*source.path, text))
    };
    let found = source.code.iter().enumerate().filter_map(|(at, token)| match token {
        Word(name) if has_word(name) => Some(source.finding(at, name)),
        Text(text) if is_path(text) && text.split('.').any(is_word) => {
            Some(source.finding(at, text))
        }
        _ => None,
    });
    if source.is_in("games") { Vec::new() } else { found.collect() }
}

fn read_folder(folder: &Path, prefix: &str, sources: &mut Vec<Source>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let path = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            read_folder(&entry.path(), &format!("{path}/"), sources);
        } else if path.ends_with(".rs") {
            sources.push(Source::new(&path, &fs::read_to_string(entry.path()).unwrap()));
        }
    }
}

type Checker = fn(&Source) -> Vec<String>;

fn sources() -> Vec<Source> {
    let mut sources = Vec::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut sources);
    assert!(sources.iter().any(|source| source.is_in("games")), "the source was not found");
    let tests: Vec<_> = sources.iter().flat_map(|source| source.test_modules.clone()).collect();
    sources.retain(|source| !tests.iter().any(|test| source.module.starts_with(test)));
    sources
}

#[track_caller]
fn assert_none(check: Checker) {
    let mut found: Vec<_> = sources().iter().flat_map(check).collect();
    found.sort();
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

#[test]
fn a_folder_imports_only_earlier_ones() {
    assert_none(later_imports);
}

#[test]
fn no_game_imports_another_and_the_kit_imports_none() {
    assert_none(other_games);
}

#[test]
fn only_the_machine_is_unsafe() {
    assert_none(stray_unsafe);
}

#[test]
fn a_games_words_stay_in_its_folder() {
    assert_none(game_words);
}

/// Each game has words of its own, so two games may share one. An alias is no new type.
#[test]
fn no_two_types_share_a_name() {
    let (sources, mut homes) = (sources(), BTreeMap::<_, Vec<_>>::new());
    for source in &sources {
        let game = source.module.get(1).filter(|game| source.is_in("games") && *game != KIT);
        for pair in source.code.windows(2) {
            if let [keyword, Word(name)] = pair
                && ["struct", "enum", "trait"].iter().any(|word| keyword.is(word))
            {
                homes.entry(name).or_default().push((game, &source.path));
            }
        }
    }
    homes.retain(|name, homes| {
        let games: BTreeSet<_> = homes.iter().filter_map(|(game, _)| *game).collect();
        homes.len() > games.len().max(1) && !TWINS.contains(&name.as_str())
    });
    assert!(homes.is_empty(), "{homes:#?}");
}

#[track_caller]
fn assert_finds(check: Checker, cases: &[(&str, &str, usize)]) {
    for &(path, text, count) in cases {
        let found = check(&Source::new(path, text));
        assert_eq!(found.len(), count, "{path} with `{text}` gave {found:?}");
    }
}

#[test]
fn a_later_import_is_found_in_every_form() {
    assert_finds(
        later_imports,
        &[
            ("engine/cell.rs", "use crate::{dice::Dice, spec::{self, Kind as K}, cli};", 3),
            ("engine/cell.rs", "fn f() { crate::report::plain::<u8>(x) }", 1),
            ("text/named.rs", "macro_rules! m { () => { $crate::spec::Kind } }", 1),
            ("engine/cell.rs", "use super::super::spec::Kind;", 1),
            ("engine/mod.rs", "mod inner { use super::spec; } use super::spec;", 1),
            ("engine/cell.rs", "use crate::Options; use crate::*;", 2),
            ("cli/run.rs", "use crate::library::Results;", 1),
            ("extra/mod.rs", "", 1),
            ("engine/solve/best.rs", "pub(crate) use super::super::spec; use crate::dice;", 0),
            ("library.rs", "use crate::cli;", 0),
        ],
    );
}

#[test]
fn an_import_of_another_game_is_found() {
    assert_finds(
        other_games,
        &[
            ("games/threat/check.rs", "use crate::games::{combat, pool::Roll, threat};", 1),
            ("games/threat/mod.rs", "use super::pool; use super::ALL; use crate::games;", 3),
            ("games/combat/roster.rs", "use super::super::pool::Roll;", 1),
            ("games/mod.rs", "use crate::games::pool;", 0),
        ],
    );
}

#[test]
fn stray_unsafe_is_found() {
    let text = "fn f() { unsafe { g() } }";
    assert_finds(stray_unsafe, &[("engine/cell.rs", text, 1), ("machine/jit.rs", text, 0)]);
}

#[test]
fn a_games_word_is_found_in_strings_and_identifiers() {
    assert_finds(
        game_words,
        &[
            ("spec/write.rs", r#"matches!(key, "weapon" | "all-out" | "win")"#, 3),
            ("spec/write.rs", r##"format!("{side}.merits"); r#"a.risk.b"#"##, 2),
            ("report/table.rs", "Kind::Mission; is_squad; MOST_FOES; AllOut", 4),
            ("report/table.rs", "let (pool, margin, permission, asterisk);", 0),
            ("cli/args.rs", r#"help("a path such as party.hero.hp")"#, 0),
            ("games/pool/mod.rs", r#"weapon("violence")"#, 0),
        ],
    );
}

#[test]
fn comments_and_tests_hide_only_themselves() {
    let hidden = r#"
        // risk
        /* risk /* risk */ risk */
        #[cfg(test)] mod tests { fn risk() { "}"; '}'; } }
        #[cfg(test)] #[inline] fn risk<'a, T>(risk: &'a T) {}
        struct S { #[cfg(test)] risk: u8, quote: ['"', '\'', "\" // "], squad: u8 }
        #[cfg(not(test))] fn caution() {}
        #[cfg(test)] mod sample;
    "#;
    let source = Source::new("report/mod.rs", hidden);
    assert_eq!(game_words(&source), ["report/mod.rs:6: squad", "report/mod.rs:7: caution"]);
    assert_eq!(source.test_modules, [["report", "sample"]]);
}

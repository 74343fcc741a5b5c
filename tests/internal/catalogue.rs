//! The source and the catalogue agree: no entry is missing, unused or mismatched.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};

use super::template::{TemplatePart, parts};
use super::{Language, Text, catalogue};

/// The contexts whose keys are names in a spec or built-in descriptions, which are looked up as
/// the program runs.
const NAME_CONTEXTS: [&str; 4] = ["name", "term", "band", "about"];

/// One use of a macro, or of the page's `say`.
#[derive(Debug, PartialEq)]
struct Saying {
    keys: Vec<String>,
    /// None on the page, which checks its own.
    arguments: Option<BTreeSet<String>>,
}

fn string(token: &TokenTree) -> Option<String> {
    syn::parse2::<syn::LitStr>(token.clone().into()).ok().map(|literal| literal.value())
}

fn saying(inside: TokenStream) -> Saying {
    let tokens: Vec<_> = inside.into_iter().collect();
    let (mut keys, mut arguments) = (Vec::new(), BTreeSet::new());
    let is =
        |token: &TokenTree, mark| matches!(token, TokenTree::Punct(it) if it.as_char() == mark);
    for item in tokens.split(|token| is(token, ',')) {
        match item {
            [english @ TokenTree::Literal(_)] => keys.extend(string(english)),
            [context, bar, english] if is(bar, '|') => {
                keys.extend(string(context).zip(string(english)).map(|(a, b)| a + "::" + &b))
            }
            // A mistake's code comes before its texts.
            [TokenTree::Ident(name), ..] if !keys.is_empty() => {
                arguments.extend((item.len() == 1 || is(&item[1], '=')).then(|| name.to_string()))
            }
            _ => {}
        }
    }
    Saying { keys, arguments: Some(arguments) }
}

fn in_rust(code: TokenStream, found: &mut Vec<Saying>) {
    let tokens: Vec<_> = code.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        if let [.., TokenTree::Ident(name), TokenTree::Punct(bang)] = &tokens[..at]
            && bang.as_char() == '!'
            && ["text", "tell", "mistake"].iter().any(|known| name == known)
        {
            found.push(saying(group.stream()));
        }
        in_rust(group.stream(), found);
    }
}

fn in_script(code: &str) -> impl Iterator<Item = Saying> {
    code.split("say(").skip(1).filter_map(|call| {
        let key = serde_json::Deserializer::from_str(call).into_iter::<String>().next()?.ok()?;
        Some(Saying { keys: vec![key], arguments: None })
    })
}

/// Each file below `folder`, by its extension.
fn read(folder: &Path, files: &mut BTreeMap<String, Vec<String>>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        match path.extension() {
            None => read(&path, files),
            Some(_) if path.ends_with("ru.toml") => {}
            Some(extension) => {
                let texts = files.entry(extension.display().to_string()).or_default();
                texts.extend(fs::read_to_string(&path));
            }
        }
    }
}

/// The arguments of a text, if each of its plurals has this many forms.
fn names(template: &str, forms: usize) -> Option<BTreeSet<String>> {
    let name = |part| match part {
        TemplatePart::Words(_) => None,
        TemplatePart::Argument(name) => Some(Some(name.to_owned())),
        TemplatePart::Plural(name, all) => {
            Some((all.split('|').count() == forms).then(|| name.to_owned()))
        }
    };
    parts(template).filter_map(name).collect()
}

fn has_words(key: &str) -> bool {
    parts(key).any(|part| match part {
        TemplatePart::Words(words) => words.contains(char::is_alphabetic),
        TemplatePart::Argument(_) => false,
        TemplatePart::Plural(..) => true,
    })
}

/// `is_name` says whether the source has a name that the catalogue translates.
fn faults(
    sayings: &[Saying],
    russian: &BTreeMap<&str, &str>,
    is_name: &dyn Fn(&str) -> bool,
) -> BTreeSet<String> {
    let mut faults = BTreeSet::new();
    for Saying { keys, arguments } in sayings {
        let named: BTreeSet<_> = keys.iter().filter_map(|key| names(key, 2)).flatten().collect();
        if arguments.as_ref().is_some_and(|given| *given != named) {
            faults.insert(format!("wrong arguments: {}", keys[0]));
        }
        for key in keys {
            let english = names(key, 2);
            faults.extend(match russian.get(&**key) {
                None => has_words(key).then(|| format!("missing: {key}")),
                Some(entry) => (english.is_none() || names(entry, 3) != english)
                    .then(|| format!("mismatched: {key}")),
            });
        }
    }
    let used: BTreeSet<&str> = sayings.iter().flat_map(|it| &it.keys).map(|key| &**key).collect();
    let is_used = |key: &str| match key.split_once("::") {
        Some((context, name)) if NAME_CONTEXTS.iter().any(|end| context.ends_with(end)) => {
            used.contains(key) || is_name(name)
        }
        _ => used.contains(key),
    };
    faults.extend(russian.keys().filter(|key| !is_used(key)).map(|key| format!("unused: {key}")));
    faults
}

#[test]
fn the_catalogue_fits_the_source() {
    let (mut files, mut sayings) = (BTreeMap::new(), Vec::new());
    for folder in ["src", "page", "experiments", "docs"] {
        read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut files);
    }
    files["rs"].iter().for_each(|code| in_rust(code.parse().unwrap(), &mut sayings));
    sayings.extend(files["ts"].iter().chain(&files["tsx"]).flat_map(|code| in_script(code)));
    sayings.retain(|saying| !saying.keys.is_empty());
    let russian = catalogue::RUSSIAN.iter().map(|(key, entry)| (&**key, &**entry)).collect();
    let code = ["rs", "toml", "md"].map(|sort| files[sort].concat()).concat();
    let words: BTreeSet<_> =
        code.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter)).collect();
    let code = code.replace("\\\"", "\"").replace("\\\n", "").split_whitespace().join(" ");
    let is_name = |name: &str| {
        name.split('.').all(|it| words.contains(it)) || name.contains(' ') && code.contains(name)
    };
    let faults = faults(&sayings, &russian, &is_name);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_sort_of_fault_is_found() {
    let code = r#"
        text!("{a} + {b}", a, b = f(x, y)); tell!("{n} {n|die|dice}", n); text!("die" | "top");
        f(mistake!(Limit, "lost {a}", "swapped {b}", a, b)); text!("spare", a); text!("{n|a|b}", n);
    "#;
    let mut sayings = Vec::new();
    in_rust(code.parse().unwrap(), &mut sayings);
    sayings.extend(in_script("say(\n\"on the \\\"page\\\"\", { a })"));
    let russian = BTreeMap::from([
        ("{n} {n|die|dice}", "{n} {n|кубик|кубика|кубиков}"),
        ("die::top", "верх"),
        ("swapped {b}", "{a}"),
        ("spare", "лишний"),
        ("{n|a|b}", "{n|а|б}"),
        ("old", "старый"),
        ("name::known", "известный"),
        ("name::gone", "пропавший"),
    ]);
    let expected = [
        "mismatched: swapped {b}",
        "mismatched: {n|a|b}",
        "missing: lost {a}",
        "missing: on the \"page\"",
        "unused: name::gone",
        "unused: old",
        "wrong arguments: spare",
    ];
    assert_eq!(Vec::from_iter(faults(&sayings, &russian, &|name| name == "known")), expected);
}

#[test]
fn a_count_takes_its_form_in_each_language() {
    let said = |trials: Text| {
        let text = text!("Played {trials} {trials|trial|trials}.", trials);
        let count = |language| text.say(language).split_once(' ').unwrap().1.to_owned();
        [Language::English, Language::Russian].map(count)
    };
    assert_eq!(said(1.into()), ["1 trial.", "1 испытание."]);
    assert_eq!(said(21.into()), ["21 trials.", "21 испытание."]);
    assert_eq!(said(22.into()), ["22 trials.", "22 испытания."]);
    assert_eq!(said(111.into()), ["111 trials.", "111 испытаний."]);
    assert_eq!(
        said(Text::count(1_250_000)),
        ["1,250,000 trials.", "1\u{a0}250\u{a0}000 испытаний."]
    );
    assert_eq!(said(Text::Number { amount: 3, per_unit: 2 }), ["1.5 trials.", "1,5 испытания."]);
}

#[test]
fn an_argument_is_never_read_as_a_template() {
    let text = text!("{{{typed}}}", typed = "{typed|a|b}");
    assert_eq!(text.english(), "{{typed|a|b}}");
}

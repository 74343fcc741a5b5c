//! Reads lists of names.

use super::{Field, limits};
use crate::text::{Named, mistake, text};

/// Reports a list that is longer than any real one.
pub fn is_too_long(list: &Field, entries: usize) -> bool {
    if entries > limits::LIST {
        list.report(mistake!(
            Limit,
            "`{path}` has more than {most} entries",
            "list fewer",
            path = list.path(),
            most = limits::LIST
        ));
    }
    entries > limits::LIST
}

/// Which of `names` each entry of a list is, where none may be there twice.
pub fn pick_each_once<'a>(list: &Field<'a>, names: &[&str]) -> Vec<(usize, Field<'a>)> {
    let mut picked: Vec<(usize, Field)> = Vec::new();
    for (place, entry) in list.pick_all(names) {
        if picked.iter().any(|(earlier, _)| *earlier == place) {
            entry.error(
                text!("`{names}` is listed twice", names = names[place]),
                text!("list it once"),
            );
        } else {
            picked.push((place, entry));
        }
    }
    picked
}

/// Which of the `allowed` choices each entry of a list is, where none may be there twice.
pub fn choose_each_once<'a, T: Named>(list: &Field<'a>, allowed: &[T]) -> Vec<(T, Field<'a>)> {
    let picked = pick_each_once(list, &names(allowed)).into_iter();
    picked.map(|(place, entry)| (allowed[place], entry)).collect()
}

pub fn names<T: Named>(choices: &[T]) -> Vec<&'static str> {
    choices.iter().map(|choice| choice.name()).collect()
}

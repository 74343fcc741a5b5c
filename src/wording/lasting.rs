//! Reads words that were constants where they were written down. Each is kept once, for good.

use std::collections::BTreeSet;
use std::sync::Mutex;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use super::{Literal, Text};

pub trait Lasting {
    type Read: DeserializeOwned;

    fn keep(read: Self::Read) -> Self;
}

pub fn read<'de, D: Deserializer<'de>, T: Lasting>(from: D) -> Result<T, D::Error> {
    T::Read::deserialize(from).map(T::keep)
}

fn kept<T: Ord>(value: T, known: &Mutex<BTreeSet<&'static T>>) -> &'static T {
    let mut known = known.lock().expect("keeping doesn't panic");
    let kept = known.get(&value).copied().unwrap_or_else(|| Box::leak(value.into()));
    known.insert(kept);
    kept
}

impl Lasting for Literal {
    type Read = String;

    fn keep(read: String) -> Self {
        static KNOWN: Mutex<BTreeSet<&String>> = Mutex::new(BTreeSet::new());
        kept(read, &KNOWN).as_str()
    }
}

impl Lasting for &'static Text {
    type Read = Text;

    fn keep(read: Text) -> Self {
        static KNOWN: Mutex<BTreeSet<&Text>> = Mutex::new(BTreeSet::new());
        kept(read, &KNOWN)
    }
}

impl<T: Lasting> Lasting for Option<T> {
    type Read = Option<T::Read>;

    fn keep(read: Self::Read) -> Self {
        read.map(T::keep)
    }
}

impl Lasting for Vec<(Literal, Text)> {
    type Read = Vec<(String, Text)>;

    fn keep(read: Self::Read) -> Self {
        read.into_iter().map(|(name, text)| (Literal::keep(name), text)).collect()
    }
}

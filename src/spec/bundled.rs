//! Files that are built into the program, which a spec can include by name.

use std::path::Path;

use super::Games;
use crate::text::{Text, fold, text};

pub struct Bundled {
    /// Without `.toml`.
    pub name: &'static str,
    /// Its first line is a comment that says what it is.
    pub text: &'static str,
}

impl Bundled {
    pub fn all(games: Games) -> impl Iterator<Item = &'static Self> + Clone {
        games.iter().flat_map(|game| game.files())
    }

    /// The one that `name` means, with or without its `.toml`.
    pub fn find(games: Games, name: &str) -> Option<&'static Self> {
        let name = fold(name);
        Self::all(games).find(|file| fold(file.name) == name.strip_suffix(".toml").unwrap_or(&name))
    }

    /// What an error calls it.
    pub fn source_name(name: &str) -> Text {
        text!("{name} (built in)", name)
    }

    pub fn file_name(&self) -> impl AsRef<Path> {
        format!("{}.toml", self.name)
    }
}

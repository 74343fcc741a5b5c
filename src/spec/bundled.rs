//! Files that are built into the program, which a spec can include by name.

use std::path::Path;

use super::Games;
use super::document::Table;
use crate::text::fold;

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
        Self::all(games).find(|own| fold(own.name) == name.strip_suffix(".toml").unwrap_or(&name))
    }

    pub fn file_name(&self) -> impl AsRef<Path> {
        format!("{}.toml", self.name)
    }

    /// Its part of `oddsmith presets`: what it is, and each thing that it defines.
    pub fn listing(&self) -> String {
        let (name, root) = (self.name, Table::built_in(self.text));
        let about = self.text.lines().next().unwrap_or_default().trim_start_matches("# ");
        let mut lines = format!(
            "A file for `include = \"{name}\"`; `oddsmith presets {name}` prints it\n{about}\n"
        );
        for (shelf, definitions) in root.tables() {
            for (name, definition) in definitions.tables() {
                let about = definition.entry("about").map(|entry| entry.node.label());
                if about.is_some() || shelf == "presets" {
                    let path = format!("{shelf}.{name}");
                    lines += format!("  {path:26}{}", about.unwrap_or_default()).trim_end();
                    lines.push('\n');
                }
            }
        }
        lines
    }
}

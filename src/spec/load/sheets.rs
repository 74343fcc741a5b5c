//! Turns the spreadsheets among a spec's files into keys, once its game is known.

use super::{Layer, LoadedSpec};
use crate::spec::bestiary::RATING;
use crate::spec::published::PUBLISHED;
use crate::spec::sheet::PresetKeys;
use crate::spec::{Games, Options, Syntax, schema};

impl LoadedSpec {
    /// Gives the syntax of the spec's game.
    pub(in crate::spec) fn read_sheets(
        &mut self,
        games: Games,
        options: &Options,
    ) -> &'static Syntax {
        let Some((kind, keys)) = self.kind(games, options) else { return &Syntax::PLAIN };
        let is_published = keys.table(RATING).is_some_and(|it| it.entry(PUBLISHED).is_some());
        if let Some(mut root) = self.root.take_if(|root| is_published || root.has_sheets()) {
            let schema = schema::undeclared(kind);
            root.read_sheets(&PresetKeys::new(kind, &schema, &keys), self);
            self.root = Some(root);
        }
        kind.game.syntax()
    }
}

impl Layer {
    fn has_sheets(&self) -> bool {
        self.sheet.is_some() || self.included.iter().any(Self::has_sheets)
    }

    fn read_sheets(&mut self, keys: &PresetKeys, spec: &mut LoadedSpec) {
        match self.sheet.take() {
            Some(sheet) => self.keys = sheet.presets(keys, spec),
            None => keys.note_published(&mut self.keys),
        }
        self.included.iter_mut().for_each(|layer| layer.read_sheets(keys, spec));
    }
}

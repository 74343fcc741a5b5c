//! The settings of a reading, nested as their keys are.

use indexmap::IndexMap;

use super::reader::Setting;

/// All that was asked of one path.
#[derive(Default)]
pub struct KeyTree<'a> {
    pub settings: Vec<&'a Setting>,
    pub inner: IndexMap<&'a str, KeyTree<'a>>,
}

impl<'a> KeyTree<'a> {
    pub fn of(settings: impl Iterator<Item = &'a Setting>) -> Self {
        let mut root = Self::default();
        for setting in settings {
            let (mut key, mut rest) = (&mut root, Some(&*setting.path));
            while let Some(path) = rest {
                let name = key.first_name(path);
                rest = path[name.len()..].strip_prefix('.');
                key = key.inner.entry(name).or_default();
            }
            key.settings.push(setting);
        }
        root
    }

    /// A name such as `Mr. X` has dots of its own.
    fn first_name(&self, path: &'a str) -> &'a str {
        let table = self.settings.iter().find_map(|setting| setting.node.as_ref()?.as_table());
        let names =
            table.into_iter().flat_map(|table| &table.entries).map(|entry| entry.name().trim());
        let begins = |name: &&str| {
            path.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let dotted = names.filter(|name| name.contains('.')).find(begins).map(str::len);
        &path[..dotted.or(path.find('.')).unwrap_or(path.len())]
    }
}

//! Catches a misspelt name in an override's path, which would quietly define something new.

use super::Cells;
use crate::spec::overrides::{KeyPath, Segment};
use crate::spec::syntax::look_up;
use crate::spec::tree::Table;
use crate::spec::{Kind, schema};
use crate::text::{self, Diagnostic, Mistake, text};

/// Reports and removes each override that leads to a name that nothing defines.
pub fn check(grid: &mut Cells, kind: &Kind, problems: &mut Vec<Diagnostic>) {
    let in_variants = grid.variants.iter().flat_map(|variant| &variant.changes);
    let swept = grid.swept.iter().map(|axis| &axis.path);
    let in_variants: Vec<_> = in_variants.map(|change| change.path.clone()).collect();
    let later: Vec<_> = swept.chain(grid.set.iter().map(|change| &change.path)).cloned().collect();
    let scope = KnownTargets { body: &grid.body, kind, in_variants: &in_variants, later: &later };
    let mut passes =
        |problem: Option<Diagnostic>| problem.map(|found| problems.push(found)).is_none();
    for variant in &mut grid.variants {
        variant.changes.retain(|change| passes(scope.unknown_group(&change.path, true)));
    }
    let unknown =
        |path| scope.unknown_group(path, false).or_else(|| scope.unknown_definition(path));
    let mut verdicts = later.iter().map(|path| passes(unknown(path)));
    grid.swept.retain(|_| verdicts.next() == Some(true));
    grid.set.retain(|_| verdicts.next() == Some(true));
}

struct KnownTargets<'a> {
    body: &'a Table,
    kind: &'a Kind,
    in_variants: &'a [KeyPath],
    /// Of the sweep and of `[set]`.
    later: &'a [KeyPath],
}

impl KnownTargets<'_> {
    /// The names under `[table]` in the spec itself.
    fn declared(&self, table: &Segment) -> Vec<String> {
        let entries = self.body.table(&table.folded).into_iter().flat_map(|groups| &groups.entries);
        entries.map(|entry| entry.name().to_owned()).collect()
    }

    fn named_in_variants(&self, table: &Segment) -> impl Iterator<Item = String> {
        self.in_variants.iter().filter_map(move |path| match path.segments() {
            [first, name, ..] if first.folded == table.folded => Some(name.name.to_string()),
            _ => None,
        })
    }

    /// Overrides may add a group, if they say what it is: by its preset, or by its stats.
    fn unknown_group(&self, path: &KeyPath, in_variant: bool) -> Option<Diagnostic> {
        let [side, name, _, ..] = path.segments() else { return None };
        let needs = self.kind.game.syntax().group_table(&side.folded)?.needs;
        let mut names = self.declared(side);
        if !in_variant {
            names.extend(self.named_in_variants(side));
        }
        let is_slip = (!self.has_name(&names, name)).then(|| text::nearest(&name.name, &names))??.1;
        let gives = |key: &str| {
            self.in_variants.iter().chain(self.later).any(|change| {
                matches!(change.segments(), [a, b, c]
                    if a.folded == side.folded && b.folded == name.folded && *c.folded == *key)
            })
        };
        let is_described = match needs {
            [] => in_variant && !is_slip,
            _ => needs.iter().all(|key| gives(key)),
        };
        let is_new = is_described || (gives("preset") && (in_variant || !is_slip));
        (!is_new).then(|| {
            let mistake = Mistake::unknown(text!("unknown group"), &name.name, &names);
            mistake.in_table(path).at(name.at)
        })
    }

    /// A change to a definition that nobody has would change nothing.
    fn unknown_definition(&self, path: &KeyPath) -> Option<Diagnostic> {
        let [table, name, _, ..] = path.segments() else { return None };
        let syntax = self.kind.game.syntax();
        let key = look_up(syntax.definition_tables, &table.folded)?;
        let mut names = self.declared(table);
        names.extend(self.named_in_variants(table));
        names.extend(schema::choices(self.kind, key));
        let mistake = || Mistake::unknown(syntax.noun(key), &name.name, &names).at(name.at);
        (!names.is_empty() && !self.has_name(&names, name)).then(mistake)
    }

    /// A name with dots of its own is split among several segments, so its first part is enough.
    fn has_name(&self, names: &[String], name: &Segment) -> bool {
        let first_parts = names.iter().filter_map(|name| name.split('.').next());
        let names = names.iter().map(String::as_str).chain(first_parts);
        self.kind.game.syntax().spelling.find(&name.name, names).is_some()
    }
}

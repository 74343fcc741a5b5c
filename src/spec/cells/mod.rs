//! The cells of an experiment: every combination of `[sweep]` and `[variants]`, under `[set]`.

mod sections;
mod shelf;
mod sweep;
mod targets;

use itertools::{Itertools, chain};
pub use sections::Sections;
use sections::restate;
pub use shelf::Shelf;
use sweep::Swept;
pub use sweep::shown;

use super::common::{RUN_KEYS, WHOLE_EXPERIMENT_KEYS};
use super::overrides::{KeyPath, Override};
use super::tree::{Entry, SpecNode, Table};
use super::{Axis, AxisValue, Kind, limits, overrides};
use crate::order::Order;
use crate::text::{Code, Diagnostic, Mistake, Spelling, text};

/// The axis that `[variants]` makes.
pub const VARIANT: &str = "variant";

struct Variant {
    name: String,
    changes: Vec<Override>,
}

pub struct Cells {
    /// The keys that the game reads, before any override.
    body: Table,
    /// A table that each cell has too, unless the extra changes give another in its place.
    pub stand_in: Option<Override>,
    pub swept: Vec<Swept>,
    /// The last axis, unless `[set]` has chosen one of them.
    variants: Vec<Variant>,
    has_variant_axis: bool,
    pub set: Vec<Override>,
    /// What `[set]` had for the top of the spec, which is now in `body`.
    pub hoisted: Vec<Override>,
    /// Each axis that `[set]` has dropped, with the one value that it now has.
    pub pinned: Vec<Axis>,
    /// No axis or variant was left out for an error.
    pub is_whole: bool,
}

impl Cells {
    /// Splits `root` into what varies by cell and, left in `root`, what doesn't.
    /// `resolved` gets `[sweep]` and `[set]` in a form that keeps their order.
    pub fn take(
        root: &mut Table,
        resolved: &mut Table,
        set: Vec<Override>,
        kind: &Kind,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let (known, syntax) = (problems.len(), kind.game.syntax());
        let sections = &mut Sections { syntax, problems };
        let [sweep, variants] = ["sweep", "variants"].map(|key| sections.take(root, key));
        let is_head = |entry: &Entry| WHOLE_EXPERIMENT_KEYS.contains(&&*entry.folded);
        let (head, entries) = std::mem::take(&mut root.entries).into_iter().partition(is_head);
        root.entries = head;
        let variants = sections.variants(&variants);
        let mut grid = Self {
            body: Table::of(entries),
            stand_in: None,
            swept: sweep::read(&sweep, sections),
            has_variant_axis: !variants.is_empty(),
            variants,
            set,
            hoisted: Vec::new(),
            pinned: Vec::new(),
            is_whole: true,
        };
        grid.check_lone_run_keys(problems);
        grid.hoist_top_level_settings(resolved, problems);
        restate(resolved, "sweep", &grid.swept());
        restate(resolved, "set", &grid.set);
        grid.pin(syntax.spelling, problems);
        targets::check(&mut grid, kind, problems);
        grid.check_size(problems);
        grid.is_whole = problems.len() == known;
        grid
    }

    /// A top-level key that no variant or axis touches reads best at the top of the resolved spec.
    fn hoist_top_level_settings(&mut self, resolved: &mut Table, problems: &mut Vec<Diagnostic>) {
        let varied =
            self.variants.iter().flat_map(|variant| &variant.changes).map(|change| &change.path);
        let varied = varied.chain(self.swept.iter().map(|axis| &axis.path));
        let is_free = |Override { path, .. }: &mut Override| {
            path.segments().len() == 1
                && !path.is(VARIANT)
                && path.rival().is_none()
                && !varied.clone().any(|change| change.is_within(path))
        };
        for change in self.set.extract_if(.., is_free) {
            problems
                .extend(change.apply(resolved).and_then(|()| change.apply(&mut self.body)).err());
            self.hoisted.push(change);
        }
    }

    /// Drops the axes that `set` fixes.
    fn pin(&mut self, spelling: Spelling, problems: &mut Vec<Diagnostic>) {
        for change in &self.set {
            let paths = [Some(change.path.clone()), change.path.rival()];
            let is_fixed =
                |axis: &mut Swept| paths.iter().flatten().any(|fixed| axis.path.is_within(fixed));
            for axis in self.swept.extract_if(.., is_fixed) {
                let value = shown(&change.node);
                self.pinned.push(Axis { path: axis.path.to_string(), values: vec![value] });
            }
        }
        let choices = self.set.extract_if(.., |change| change.path.is(VARIANT));
        let Some(Override { node, .. }) = choices.last() else { return };
        let (chosen, names) = (node.label(), self.variant_names());
        let Some(index) = spelling.find(&chosen, &names) else {
            return problems
                .push(Mistake::unknown(text!("unknown variant"), &chosen, &names).at(node.at));
        };
        self.variants = vec![self.variants.swap_remove(index)];
        self.pinned.extend(self.variant_axis());
        self.has_variant_axis = false;
    }

    /// `trials = 1000` typed at the end of a file lands in its last variant.
    fn check_lone_run_keys(&self, problems: &mut Vec<Diagnostic>) {
        for key in RUN_KEYS.iter().filter(|key| self.body.entry(key).is_none()) {
            let setters = self.variants.iter().filter_map(|variant| {
                Some((variant, variant.changes.iter().find(|change| change.path.is(key))?))
            });
            if let Ok((variant, change)) = setters.exactly_one() {
                let mistake = Mistake::misplaced(key, &format!("variants.{}", variant.name))
                    .also(text!("if it is meant for this variant alone, also set it at the top"));
                problems.push(mistake.at(change.path.last().at));
            }
        }
    }

    /// Past a limit each axis keeps one value, so that the rest of the spec can still be checked.
    fn check_size(&mut self, problems: &mut Vec<Diagnostic>) {
        let lengths = self.swept.iter().map(|axis| axis.length as f64);
        let cells = lengths.product::<f64>() * self.variants.len().max(1) as f64;
        let Some(longest) = self.swept.iter().max_by_key(|axis| axis.length) else { return };
        let most = limits::CELLS;
        let cause = if cells >= 1e15 {
            text!("the sweep makes over 10^15 cells, and the limit is {most}", most)
        } else if cells > most as f64 {
            let count = cells as u64;
            text!(
                "the sweep makes {count} {count|cell|cells}, and the limit is {most}",
                count,
                most
            )
        } else if self.swept.len() > limits::AXES {
            let (count, most) = (self.swept.len(), limits::AXES);
            text!("the sweep has {count} {count|axis|axes}, and the limit is {most}", count, most)
        } else {
            return;
        };
        let remedy = text!("sweep fewer keys or values, or let `oddsmith tune` search them")
            .on_a_page(text!("compare fewer keys or values, or let Tune search them"));
        problems.push(Code::Limit.because(cause).help(remedy).at(longest.written.at));
        self.swept.truncate(limits::AXES);
        self.swept.iter_mut().for_each(|axis| axis.keep(0));
    }

    /// Each axis that has a budget, with its values as they were written.
    pub fn budgets(&self) -> Vec<(usize, Vec<Override>)> {
        let all = self.swept.iter().map(Swept::as_written).enumerate();
        all.filter(|(_, values)| self.is_whole && values.iter().any(Override::is_budget)).collect()
    }

    /// Gives those axes the values that they stand for.
    pub fn fill(&mut self, axes: Vec<(usize, Vec<SpecNode>)>, problems: &mut Vec<Diagnostic>) {
        axes.into_iter().for_each(|(axis, values)| self.swept[axis].fill(values));
        self.check_size(problems);
    }

    fn variant_axis(&self) -> Option<Axis> {
        let value = |variant: &Variant| AxisValue::new(variant.name.clone(), None);
        let values = self.variants.iter().map(value).collect();
        self.has_variant_axis.then(|| Axis { path: VARIANT.to_owned(), values })
    }

    /// Takes out a top-level key, with each axis and change within it. Says if there were any.
    pub fn leave_out(&mut self, key: &str) -> bool {
        let is_within = |path: &KeyPath| *path.segments()[0].folded == *key;
        let mut found = usize::from(self.body.remove(key).is_some());
        found += self.swept.extract_if(.., |axis| is_within(&axis.path)).count();
        let in_variants = self.variants.iter_mut().map(|variant| &mut variant.changes);
        for changes in chain(in_variants, [&mut self.set]) {
            found += changes.extract_if(.., |change| is_within(&change.path)).count();
        }
        if found > 0 {
            // So that labels may still name what was there.
            self.pinned.push(Axis { path: key.to_owned(), values: vec![AxisValue::default()] });
        }
        found > 0
    }

    /// Gives the first of these top-level `keys` a value, if none of them has one.
    pub fn unless_given(&mut self, keys: &[&str], value: SpecNode) {
        if keys.iter().all(|key| self.body.entry(key).is_none()) {
            self.body.entries.push(Entry::new(keys[0], value.at, value));
        }
    }

    /// Leaves each axis only its value at `place`.
    pub fn narrow(&mut self, place: &[usize]) {
        self.swept.iter_mut().zip(place).for_each(|(axis, &at)| axis.keep(at));
        if let Some(&at) = place.get(self.swept.len()) {
            self.variants = vec![self.variants.swap_remove(at)];
        }
    }

    /// Each axis but the variants, with its list or range.
    pub fn swept(&self) -> Vec<Override> {
        self.swept.iter().map(|axis| axis.to(axis.written.clone())).collect()
    }

    pub fn variant_names(&self) -> Vec<String> {
        self.variants.iter().map(|variant| variant.name.clone()).collect()
    }

    /// With paths and values as they were written.
    pub fn axes(&self) -> Vec<Axis> {
        self.swept.iter().map(Swept::axis).chain(self.variant_axis()).collect()
    }

    /// Value `index` of axis number `axis`, unless that is the variants.
    pub fn swept_value(&self, axis: usize, index: usize) -> Option<SpecNode> {
        self.swept.get(axis).map(|swept| swept.value(index))
    }

    /// The keys of the cell at `place` with `extra` over them, and why any change failed.
    pub fn cell(&self, place: &[usize], extra: &[Override]) -> (Table, Vec<Diagnostic>) {
        self.cell_from(None, place, extra)
    }

    /// The same with only those definitions on the `shelf` that the cell names.
    pub fn cell_from(
        &self,
        shelf: Option<&Shelf>,
        place: &[usize],
        extra: &[Override],
    ) -> (Table, Vec<Diagnostic>) {
        let (variant, swept) = self.layers(place);
        let is_replaced = |usual: &&Override| extra.iter().any(|it| usual.path.is_within(&it.path));
        let stand_in = self.stand_in.as_ref().filter(|it| !is_replaced(it));
        let stand_in = stand_in.map_or(&[][..], std::slice::from_ref);
        let layers = [stand_in, variant, &swept[..], &self.set[..], extra];
        let (mut table, mut problems) = (self.body.clone(), Vec::new());
        shelf.inspect(|shelf| shelf.leave_named(&layers, &mut table));
        for layer in layers {
            overrides::keep_covered(layer, &mut table);
            overrides::apply_layer(layer, &mut table, &mut problems);
        }
        (table, problems)
    }

    /// What the variant at `place` changes, and then what the sweep does.
    pub fn layers(&self, place: &[usize]) -> (&[Override], Vec<Override>) {
        let variant = self.variants.get(place.get(self.swept.len()).copied().unwrap_or(0));
        let value = |(axis, &index): (&Swept, &usize)| axis.to(axis.value(index));
        let mut swept: Vec<_> = self.swept.iter().zip(place).map(value).collect();
        // A swept thing must be in place before a swept part of it is.
        swept.order_by_key(|change| change.path.segments().len());
        (variant.map_or(&[][..], |variant| &variant.changes[..]), swept)
    }
}

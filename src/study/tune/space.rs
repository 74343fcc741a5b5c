//! The settings that `tune` searches: every combination of the values of its dials.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::order::Order;
use crate::spec::reader::Setting;
use crate::spec::tree::{SpecNode, SpecValue};
use crate::spec::{Experiment, Grid, Override, Syntax, builds, limits, write};
use crate::text::{self, Code, Diagnostic, Mistake, Text, mistake, text};

/// One `--vary` or `--slide`.
pub struct Dial {
    pub path: String,
    values: Values,
    syntax: &'static Syntax,
}

enum Values {
    Listed(Vec<Override>),
    /// Steps from the value that each cell has.
    Slid(Vec<i32>),
}

impl Dial {
    /// Reads `PATH=1..12`, `PATH=knife,pistol` or `PATH=[[tough], [tough, rock]]`.
    pub fn varied(text: &str, syntax: &'static Syntax) -> Result<Self, Mistake> {
        let (path, values) = listed("--vary", "foes.thug.hp=1..12", text, syntax)?;
        let depth = |change: &Override| change.path.segments().len();
        let is_table = |value: &Override| {
            value.clone().leaves().iter().any(|leaf| depth(leaf) != depth(value))
        };
        if values.iter().any(|value| !value.is_budget() && is_table(value)) {
            return Err(mistake!(
                BadValue,
                "in --vary: `{path}` is a table of several keys",
                "vary each key with a --vary of its own",
                path
            ));
        }
        Ok(Self { path, values: Values::Listed(values), syntax })
    }

    /// Reads `PATH=-2..2`.
    pub fn slid(text: &str, syntax: &'static Syntax) -> Result<Self, Mistake> {
        let example = "foes.thug.hp=-2..2";
        let (path, values) = listed("--slide", example, text, syntax)?;
        let step = |change: &Override| i32::try_from(text::whole(&change.node.label()).ok()?).ok();
        let steps = values.iter().map(step).collect::<Option<_>>().ok_or_else(|| {
            mistake!(
                BadValue,
                "in --slide: `{path}` can only move by whole numbers",
                "give the steps down and up, as in `--slide {example}`",
                path,
                example
            )
        })?;
        Ok(Self { path, values: Values::Slid(steps), syntax })
    }

    pub fn count(&self) -> usize {
        match &self.values {
            Values::Listed(values) => values.len(),
            Values::Slid(steps) => steps.len(),
        }
    }

    pub fn slides(&self) -> bool {
        matches!(self.values, Values::Slid(_))
    }

    /// Its first value, as `--set` reads it. Loading a spec with that checks the path, drops its
    /// axis if it is swept, and gives the key a value if the spec has none.
    pub fn first(&self) -> Option<String> {
        let Values::Listed(values) = &self.values else { return None };
        let (node, is_budget) = (&values[0].node, values[0].is_budget());
        Some(write::value(&if is_budget { builds::nothing(node.at) } else { node.clone() }))
    }

    /// Puts the builds in the place of each budget, once the spec can say what they are.
    pub fn spend_budgets(dials: &mut [Self], experiment: &Experiment) -> Result<(), Mistake> {
        let in_flag = |mut errors: Vec<Diagnostic>| {
            errors
                .swap_remove(0)
                .mistake
                .within(text!("in --vary").on_a_page(text!("in what is varied")))
        };
        for at in 0..dials.len() {
            let Values::Listed(values) = &dials[at].values else { continue };
            if !values.iter().any(Override::is_budget) {
                continue;
            }
            let others = dials.iter().enumerate().filter(|numbered| numbered.0 != at);
            let tried: Vec<_> = others.flat_map(|(_, dial)| dial.samples()).collect();
            let mut spent = IndexMap::new();
            for value in values {
                let nodes = match value.is_budget() {
                    true => experiment.builds(value, &tried).map_err(in_flag)?,
                    false => vec![value.node.clone()],
                };
                for node in nodes {
                    spent.insert(node.label(), Override { path: value.path.clone(), node });
                }
            }
            dials[at].values = Values::Listed(spent.into_values().collect());
        }
        Ok(())
    }

    /// Past its first value: each that is a name, and its last.
    fn samples(&self) -> Vec<Override> {
        let Values::Listed(values) = &self.values else { return Vec::new() };
        let [_, middle @ .., last] = &values[..] else { return Vec::new() };
        let names = middle.iter().filter(|value| value.node.as_text().is_some());
        names.chain([last]).filter(|value| !value.is_budget()).cloned().collect()
    }

    /// Its own among a cell's settings.
    pub fn setting<'a>(&self, settings: &'a [Setting]) -> Option<&'a Setting> {
        let spelling = self.syntax.spelling;
        let folded = spelling.fold(&self.path.replace(['"', '\''], "")).into_owned();
        let mut given = settings.iter().filter(|setting| setting.value.is_some());
        given.rfind(|setting| spelling.fold(&setting.path) == folded)
    }

    fn changes(&self, settings: &[Setting]) -> Result<Vec<Override>, Mistake> {
        let steps = match &self.values {
            Values::Listed(values) => return Ok(values.clone()),
            Values::Slid(steps) => steps,
        };
        let Some(value) = self.setting(settings).and_then(|setting| setting.value.as_ref()) else {
            let slides = |setting: &&Setting| setting.value.iter().any(|old| old.slid(0).is_some());
            let paths: Vec<_> = settings.iter().filter(slides).map(|number| &number.path).collect();
            return Err(Mistake::unknown(text!("unknown number to slide:"), &self.path, &paths));
        };
        let refusal = || {
            mistake!(
                BadValue,
                "in --slide: `{path}` is {value}, which can't slide",
                "slide a whole number, a range or dice; list other values with --vary",
                path = self.path,
                value = value.to_string()
            )
        };
        let change = |&step: &i32| {
            Override::of(&self.path, value.slid(step).ok_or_else(refusal)?.node(), self.syntax)
        };
        steps.iter().map(change).collect()
    }
}

fn listed(
    flag: &str,
    example: &str,
    text: &str,
    syntax: &'static Syntax,
) -> Result<(String, Vec<Override>), Mistake> {
    let in_flag = |mistake: Mistake| mistake.within(text!("in {flag}", flag));
    let remedy = text!("give a range or a list, as in `{flag} {example}`", flag, example);
    let wrong = |cause: Text| in_flag(Code::BadValue.because(cause)).help(&remedy);
    let (path, values) = text.split_once('=').unwrap_or((text, ""));
    let (path, values) = (path.trim(), values.trim());
    let nodes = match text::range(values.trim_matches(['"', '\''])).transpose().map_err(in_flag)? {
        Some((low, high)) if high.abs_diff(low) >= limits::TUNED as u128 => {
            let most = limits::TUNED;
            return Err(wrong(text!("`{path}` has more than {most} values", path, most)));
        }
        Some((low, high)) => {
            let at = Override::new(path, "0", syntax).map_err(in_flag)?.node.at;
            (low..=high).map(|whole| SpecNode { value: SpecValue::Whole(whole), at }).collect()
        }
        None => {
            let bare = || Override::new(path, &format!("[{values}]"), syntax);
            let list = values.starts_with('[').then(|| Override::new(path, values, syntax).ok());
            let list = list.flatten().map_or_else(bare, Ok);
            list.map_err(in_flag)?.node.items().to_vec()
        }
    };
    if let Some(label) = nodes.iter().map(SpecNode::label).duplicates().next() {
        return Err(wrong(text!("`{path}` is given `{label}` twice", path, label)));
    }
    if nodes.is_empty() {
        return Err(wrong(text!("`{path}` has no values to try", path)));
    }
    let key = Override::new(path, "0", syntax).map_err(in_flag)?.path;
    let values = nodes.into_iter().map(|node| Override { path: key.clone(), node });
    Ok((path.to_owned(), values.collect()))
}

/// The values of each dial in one cell.
pub struct Space {
    values: Vec<Vec<Override>>,
    /// Numbers the settings.
    pub grid: Grid,
}

impl Space {
    pub fn new(dials: &[Dial], settings: &[Setting]) -> Result<Self, Mistake> {
        let values: Vec<Vec<_>> =
            dials.iter().map(|dial| dial.changes(settings)).collect::<Result<_, _>>()?;
        Ok(Self { grid: Grid::new(values.iter().map(Vec::len)), values })
    }

    fn values(&self, setting: usize) -> impl Iterator<Item = &Override> {
        self.values.iter().zip(self.grid.place(setting)).map(|(values, position)| &values[position])
    }

    pub fn labels(&self, setting: usize) -> Vec<String> {
        self.values(setting).map(|change| change.node.label()).collect()
    }

    /// Outer keys come first: a weapon must be in place before its damage is.
    pub fn changes(&self, setting: usize) -> Vec<Override> {
        let mut changes: Vec<_> = self.values(setting).cloned().collect();
        changes.order_by_key(|change| change.path.segments().len());
        changes
    }

    /// Such as `foes.thug.hp = 4, foes.thug.weapon = knife`.
    pub fn describe(&self, setting: usize) -> String {
        let part = |change: &Override| format!("{} = {}", change.path, change.node.label());
        self.values(setting).map(part).join(", ")
    }
}

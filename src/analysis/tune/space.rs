//! The settings that `tune` searches: every combination of the values of its dials.

use crate::analysis::slide::slid;
use crate::spec::document::{Node, Value};
use crate::spec::reader::Setting;
use crate::spec::{Mistake, Override, forms, limits, write};

/// One `--vary` or `--slide`.
pub struct Dial {
    pub path: String,
    values: Values,
}

enum Values {
    Listed(Vec<Override>),
    /// Steps from the value that each cell has.
    Slid(Vec<i32>),
}

impl Dial {
    /// Reads `PATH=1..12`, `PATH=knife,pistol` or `PATH=[[tough], [tough, rock]]`.
    pub fn varied(text: &str) -> Result<Self, Mistake> {
        let (path, values) = listed("--vary", "foes.thug.hp=1..12", text)?;
        let depth = |change: &Override| change.path.segments().len();
        if values
            .iter()
            .any(|own| own.clone().leaves().iter().any(|leaf| depth(leaf) != depth(own)))
        {
            return Err(Mistake::new(format!("in --vary: `{path}` is a table of several keys"))
                .help("vary each key with a --vary of its own"));
        }
        Ok(Self { path, values: Values::Listed(values) })
    }

    /// Reads `PATH=-2..2`.
    pub fn slid(text: &str) -> Result<Self, Mistake> {
        let example = "foes.thug.hp=-2..2";
        let (path, values) = listed("--slide", example, text)?;
        let step = |own: &Override| i32::try_from(forms::whole(&own.node.label()).ok()?).ok();
        let steps = values.iter().map(step).collect::<Option<_>>().ok_or_else(|| {
            Mistake::new(format!("in --slide: `{path}` can only move by whole numbers"))
                .help(format!("give the steps down and up, as in `--slide {example}`"))
        })?;
        Ok(Self { path, values: Values::Slid(steps) })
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

    /// `PATH=VALUE` for its first value. Loading a spec with that checks the path, drops its
    /// axis if it is swept, and gives the key a value if the spec has none.
    pub fn first(&self) -> Option<String> {
        let Values::Listed(values) = &self.values else { return None };
        Some(format!("{}={}", self.path, write::value(&values[0].node)))
    }

    /// Its own among a cell's settings.
    pub fn setting<'a>(&self, settings: &'a [Setting]) -> Option<&'a Setting> {
        let folded = forms::fold(&self.path.replace(['"', '\''], "")).into_owned();
        settings.iter().rev().find(|own| own.value.is_some() && forms::fold(&own.path) == folded)
    }

    fn changes(&self, settings: &[Setting]) -> Result<Vec<Override>, Mistake> {
        let steps = match &self.values {
            Values::Listed(values) => return Ok(values.clone()),
            Values::Slid(steps) => steps,
        };
        let Some(value) = self.setting(settings).and_then(|own| own.value.as_ref()) else {
            let numbers =
                settings.iter().filter(|own| own.value.iter().any(|own| slid(own, 0).is_some()));
            let paths: Vec<_> = numbers.map(|own| &own.path).collect();
            return Err(Mistake::unknown("number to slide:", &self.path, &paths));
        };
        let refusal = || {
            Mistake::new(format!("in --slide: `{}` is {value}, which can't slide", self.path))
                .help("slide a whole number, a range or dice; list other values with --vary")
        };
        let change =
            |&step: &i32| Override::new(&self.path, &slid(value, step).ok_or_else(refusal)?);
        steps.iter().map(change).collect()
    }
}

fn listed(flag: &str, example: &str, text: &str) -> Result<(String, Vec<Override>), Mistake> {
    let in_flag = |own: Mistake| Mistake { cause: format!("in {flag}: {}", own.cause), ..own };
    let wrong = |cause: String| {
        in_flag(Mistake::new(cause))
            .help(format!("give a range or a list, as in `{flag} {example}`"))
    };
    let (path, values) = text.split_once('=').unwrap_or((text, ""));
    let (path, values) = (path.trim(), values.trim());
    let nodes = match forms::range(values.trim_matches(['"', '\''])).transpose().map_err(in_flag)? {
        Some((low, high)) if high.abs_diff(low) >= limits::TUNED as u128 => {
            return Err(wrong(format!("`{path}` has more than {} values", limits::TUNED)));
        }
        Some((low, high)) => {
            let at = Override::new(path, "0").map_err(in_flag)?.node.at;
            (low..=high).map(|whole| Node { value: Value::Whole(whole), at }).collect()
        }
        None => {
            let bare = || Override::new(path, &format!("[{values}]"));
            let list = if values.starts_with('[') {
                Override::new(path, values).or_else(|_| bare())
            } else {
                bare()
            };
            list.map_err(in_flag)?.node.items().to_vec()
        }
    };
    let mut seen = rustc_hash::FxHashSet::default();
    if let Some(repeat) = nodes.iter().find(|node| !seen.insert(node.label())) {
        return Err(wrong(format!("`{path}` is given `{}` twice", repeat.label())));
    }
    if nodes.is_empty() {
        return Err(wrong(format!("`{path}` has no values to try")));
    }
    let key = Override::new(path, "0").map_err(in_flag)?.path;
    Ok((
        path.to_owned(),
        nodes.into_iter().map(|node| Override { path: key.clone(), node }).collect(),
    ))
}

/// The values of each dial in one cell. Its settings are numbered with the last dial fastest.
pub struct Space(Vec<Vec<Override>>);

impl Space {
    pub fn new(dials: &[Dial], settings: &[Setting]) -> Result<Self, Mistake> {
        dials.iter().map(|dial| dial.changes(settings)).collect::<Result<_, _>>().map(Self)
    }

    pub fn size(&self) -> usize {
        self.0.iter().map(Vec::len).product()
    }

    /// How far apart two settings are that differ by one step of `dial`.
    pub fn stride(&self, dial: usize) -> usize {
        self.0[dial + 1..].iter().map(Vec::len).product()
    }

    /// Which of its values `dial` has in a setting.
    pub fn position(&self, setting: usize, dial: usize) -> usize {
        setting / self.stride(dial) % self.0[dial].len()
    }

    fn values(&self, setting: usize) -> impl Iterator<Item = &Override> {
        self.0.iter().enumerate().map(move |(dial, values)| &values[self.position(setting, dial)])
    }

    pub fn labels(&self, setting: usize) -> Vec<String> {
        self.values(setting).map(|change| change.node.label()).collect()
    }

    /// Outer keys come first: a weapon must be in place before its damage is.
    pub fn changes(&self, setting: usize) -> Vec<Override> {
        let mut changes: Vec<_> = self.values(setting).cloned().collect();
        changes.sort_by_key(|change| change.path.segments().len());
        changes
    }

    /// Such as `foes.thug.hp = 4, foes.thug.weapon = knife`.
    pub fn describe(&self, setting: usize) -> String {
        let parts = self.values(setting).map(|own| format!("{} = {}", own.path, own.node.label()));
        parts.collect::<Vec<_>>().join(", ")
    }
}

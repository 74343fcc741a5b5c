//! Proves that a case has the same rules in both specs, so that it needn't be played.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Revision, SharedCase};
use crate::engine::{Job, Task};
use crate::program::{Purpose, Recording};
use crate::spec::reader::Setting;
use crate::spec::{Experiment, PRESETS, RUN_KEYS, Role};
use crate::stats::{Name, Rank};
use crate::study::limit::AlteredCell;
use crate::study::setup::is_within;

/// The paths of the keys that the game reads otherwise in one cell than in its twin.
pub struct ChangedKeys(Vec<String>);

impl ChangedKeys {
    pub fn between(revision: Revision, cells: [usize; 2]) -> Self {
        let [old, new] = [0, 1].map(|side| rule_settings(revision.both()[side], cells[side]));
        let [in_old, in_new] = [&old, &new].map(FxHashSet::from_iter);
        let paths = in_old.symmetric_difference(&in_new).map(|(path, _)| path.clone());
        let mut paths: Vec<_> = paths.unique().collect();
        // Groups act, and rules fire, in the order in which they are written.
        let shared = |it: &&(String, String)| in_old.contains(it) && in_new.contains(it);
        let is_in_order = old.iter().filter(shared).eq(new.iter().filter(shared));
        paths.extend((!is_in_order).then(String::new));
        Self(paths)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether all of them belong to monsters who are not in this fight.
    fn spare(&self, revision: Revision, case: &SharedCase) -> bool {
        let (Some(bestiary), Some(mixes)) = (&revision.new.bestiary, &case.mixes) else {
            return self.is_empty();
        };
        let rosters = revision.both().into_iter().filter_map(|it| it.bestiary.as_ref()).zip(mixes);
        let groups = rosters.flat_map(|(all, mix)| mix.kinds().map(|(at, _)| &all.monsters[at]));
        let groups: Vec<_> = groups.map(|name| format!("{}.{name}", bestiary.side)).collect();
        let is_absent = |path: &String| {
            is_within(path, bestiary.side) && !groups.iter().any(|group| is_within(path, group))
        };
        self.0.iter().all(is_absent)
    }
}

/// Each path that the rules of a cell rest on, with its value and how that is written.
fn rule_settings(experiment: &Experiment, cell: usize) -> Vec<(String, String)> {
    let setting = |Setting { path, value, node, role, is_in_use, .. }: Setting| {
        let written = node.filter(|node| node.as_table().is_none()).map(|node| node.label());
        // What a preset starts from shows in the keys of those who start from it.
        let is_a_base = is_within(&path, PRESETS) && path.ends_with(".preset");
        let is_idle = is_a_base || role == Some(Role::Remark) || RUN_KEYS.contains(&&*path);
        let is_read = is_in_use && !is_idle && (value.is_some() || written.is_some());
        is_read.then(|| (path, format!("{value:?} {written:?}")))
    };
    // How often a key is read depends on the file that it is in.
    experiment.settings_in_use(cell, &[]).into_iter().filter_map(setting).unique().collect()
}

pub enum Likeness {
    Proved,
    /// With the names of what each spec measures.
    Unproved([Vec<Name>; 2]),
}

/// All the work that a game's metrics depend on, and their names.
#[derive(Default, PartialEq)]
struct RulesPrint {
    fingerprint: u64,
    metrics: Vec<Name>,
}

impl Likeness {
    pub fn of(revision: Revision, case: &SharedCase, keys: &ChangedKeys, task: Task) -> Self {
        if keys.spare(revision, case) {
            return Self::Proved;
        }
        let print = |job: &Job| {
            let game = Recording::new(&*job.rules, Purpose::Sample, task.cancel()).ok()?;
            let names = game.entries.iter().map(|entry| entry.name.clone());
            let is_wanted = |name: &Name| case.mixes.is_none() || name.rank() == Rank::Objective;
            let names: Vec<_> = names.filter(is_wanted).collect();
            let game = game.narrowed(&names.iter().map(|name| &**name).collect_vec());
            let metrics = game.entries.iter().map(|entry| entry.name.clone()).collect();
            Some(RulesPrint { fingerprint: game.fingerprint(), metrics })
        };
        let cells = revision.altered(case);
        let jobs = cells.each_ref().map(|cell| cell.job().ok());
        let prints = jobs.each_ref().map(|job| print(job.as_ref()?));
        // A search may take what its stand-in list never reaches.
        let is_smart = jobs.iter().flatten().any(|job| job.rules.is_smart());
        // A rule for the later rounds is folded away until the limit is long enough.
        let at_length = |cell: &AlteredCell| {
            let longer = std::iter::successors(Some(cell.longer()), |cell| Some(cell.longer()));
            longer.map_while(|cell| cell.job().ok()).last().map(|job| print(&job))
        };
        let is_same = !is_smart && prints[0].is_some() && prints[0] == prints[1] && {
            let [old, new] = cells.each_ref().map(at_length);
            old == new && old != Some(None)
        };
        match is_same {
            true => Self::Proved,
            false => Self::Unproved(prints.map(|print| print.unwrap_or_default().metrics)),
        }
    }
}

//! `[rating]`, and the monsters that `rate` puts in the place of a spec's own opponents.

use itertools::Itertools;

use super::experiment::UnreadSpec;
use super::lists::pick_each_once;
use super::published::{PUBLISHED, PublishedPoints};
use super::tree::{Entry, SpecNode, SpecValue, Table};
use super::{Experiment, Games, Grid, Kind, Outline, Override, Reader, kinds, limits};
use crate::text::{Diagnostic, Mistake, SourceSpan, mistake, text};

pub const RATING: &str = "rating";
pub const PRESETS: &str = "presets";
const USUAL_CROWD: i32 = 30;
/// For each suggested fight. A million, as in a run, would take most of the time.
const USUAL_TRIALS: i128 = 20_000;

/// When a spec is loaded to be rated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rated {
    #[default]
    Never,
    /// If it has a `[rating]` and no opponents, and so can't be run.
    IfUnopposed,
    /// After it has been run as it stands.
    #[cfg_attr(not(feature = "native"), expect(dead_code, reason = "for `run`"))]
    Besides,
    Always,
}

/// Reads `[rating]`, and gives the most monsters that one fight may have.
pub fn read(top: &Reader, outline: &Outline) -> usize {
    let rating = top.table(RATING, "Which monsters get points, and how");
    let monsters = rating.key("monsters", "The presets to rate, if not all of the spec's own");
    pick_each_once(&monsters, &outline.presets.iter().map(|name| &**name).collect::<Vec<_>>());
    rating.key(PUBLISHED, "The column or key with the points that the book gives").text();
    let most = rating.key("most", "The most monsters in one fight");
    most.whole_or(USUAL_CROWD, 2..=limits::RATED_CROWD) as usize
}

#[derive(Clone, Debug)]
pub struct Bestiary {
    /// The table of groups in which each monster has one, under its preset's name.
    pub side: &'static str,
    pub monsters: Vec<String>,
    pub published: Option<PublishedPoints>,
}

impl UnreadSpec {
    /// Gives each cell one of each monster to face, if it is to be `rated`.
    pub fn muster(&mut self, rated: Rated, games: Games) -> Result<Option<Bestiary>, Diagnostic> {
        let side = self.kind.game.opponents(self.kind);
        let is_unopposed =
            |side| self.head.entry(RATING).is_some() && self.keys(0).entry(side).is_none();
        match (rated, side) {
            (Rated::Always, None) => Err(unratable(self.kind, games).at(self.start)),
            (Rated::IfUnopposed, Some(side)) if !is_unopposed(side) => Ok(None),
            (Rated::Never, _) | (_, None) => Ok(None),
            (_, Some(side)) => self.against(side, rated).map(Some),
        }
    }

    fn against(&mut self, side: &'static str, rated: Rated) -> Result<Bestiary, Diagnostic> {
        let was_opposed = self.cells.leave_out(side);
        let cells = Grid::of(&self.cells.axes()).cells();
        if cells > limits::RATED_CELLS {
            let most = limits::RATED_CELLS;
            return Err(mistake!(
                Limit,
                "this spec has {cells} {cells|cell|cells}, and at most {most} are rated",
                "sweep fewer values, or fix an axis with --set",
                cells,
                most
            )
            .on_a_page(text!("compare fewer keys or values"))
            .at(self.start));
        }
        let listed = self.head.table(RATING).and_then(|rating| rating.entry("monsters"));
        let at = listed.map_or(self.start, |entry| entry.node.at);
        let names = match listed {
            Some(listed) => listed.node.items().to_vec(),
            None => self.unused_presets(cells),
        };
        let groups = self.groups(names, at)?;
        let monsters: Vec<_> = groups.entries.iter().map(|entry| entry.name().to_owned()).collect();
        if was_opposed && rated == Rated::Always {
            let mistake =
                mistake!(Idle, "`{side}` is left out, since `rate` makes its own fights", side);
            self.loaded.warnings.push(mistake.warning());
        }
        self.warn_of_changing(&monsters, cells);

        let syntax = self.kind.game.syntax();
        self.cells.stand_in = Some(Override::at(&[side], SpecNode::table(groups, at), syntax));
        self.cells.unless_given(
            &["trials", "precision"],
            SpecNode::computed(SpecValue::Whole(USUAL_TRIALS)),
        );
        // These are about the fight that `run` plays.
        ["claim", "table", "chart"].into_iter().for_each(|key| drop(self.head.remove(key)));
        if self.head.entry("stat_blocks").is_none() {
            let everyone = SpecNode::computed(SpecValue::Flag(true));
            self.head.entries.push(Entry::new("stat_blocks", SourceSpan::COMPUTED, everyone));
        }
        // `run` goes by this when it repeats the run.json.
        if self.resolved.entry(RATING).is_none() {
            let at = SourceSpan::COMPUTED;
            self.resolved.entries.push(Entry::new(
                RATING,
                at,
                SpecNode::table(Table::default(), at),
            ));
        }
        Ok(Bestiary { side, monsters, published: None })
    }

    fn keys(&self, cell: usize) -> Table {
        self.cells.cell(&Grid::of(&self.cells.axes()).place(cell), &[]).0
    }

    fn written_presets<'t>(&self, keys: &'t Table) -> impl Iterator<Item = &'t Entry> {
        // Those of built-in files are only examples.
        let is_bundled = |preset: &Entry| {
            self.loaded.bundled.iter().any(|sources| sources.contains(&preset.key.at.source))
        };
        presets(keys).iter().filter(move |preset| !is_bundled(preset))
    }

    /// Those of the spec's own, or failing that of its built-in files, that nobody starts from.
    fn unused_presets(&mut self, cells: usize) -> Vec<SpecNode> {
        let syntax = self.kind.game.syntax();
        let mut used = Vec::new();
        for keys in (0..cells).map(|cell| self.keys(cell)) {
            let sides = syntax.groups.iter().filter_map(|group| keys.table(group.key));
            for (_, group) in sides.flat_map(Table::tables) {
                used.extend(self.bases(group, &keys).iter().map(|base| base.folded.clone()));
            }
        }
        let keys = self.keys(0);
        let is_unused = |preset: &&Entry| !used.contains(&preset.folded);
        let mut unused: Vec<_> = self.written_presets(&keys).filter(is_unused).collect();
        if unused.is_empty() {
            unused = presets(&keys).iter().filter(is_unused).collect();
        }
        let (parts, whole): (Vec<_>, Vec<_>) =
            unused.into_iter().partition(|preset| self.is_only_a_base(preset, &keys));
        for part in parts {
            let mistake = mistake!(
                Idle,
                "`{part}` is not rated, since it is only a base",
                "to rate it too, list the monsters in `rating.monsters`",
                part = part.name()
            );
            self.loaded.warnings.push(mistake.warning());
        }
        whole.into_iter().map(|preset| preset.key.clone()).collect()
    }

    fn preset<'t>(&self, name: &str, keys: &'t Table) -> Option<&'t Entry> {
        let names = presets(keys).iter().map(Entry::name);
        Some(&presets(keys)[self.kind.game.syntax().spelling.find(name, names)?])
    }

    /// The presets in `keys` that `table` starts from, nearest first.
    fn bases<'t>(&self, table: &Table, keys: &'t Table) -> Vec<&'t Entry> {
        let base = |table: &Table| self.preset(&table.entry("preset")?.node.label(), keys);
        let chain = std::iter::successors(base(table), |entry| base(entry.node.as_table()?));
        chain.take(limits::NESTING).collect()
    }

    /// Others start from it, and it lacks what it would need to fight.
    fn is_only_a_base(&self, preset: &Entry, keys: &Table) -> bool {
        let Some(table) = preset.node.as_table() else { return false };
        let bases = self.bases(table, keys).into_iter().filter_map(|base| base.node.as_table());
        let chain: Vec<_> = [table].into_iter().chain(bases).collect();
        let has = |key: &&str| chain.iter().any(|link| link.entry(key).is_some());
        let ends_built_in = chain.last().is_some_and(|link| link.entry("preset").is_some());
        let is_whole =
            self.kind.game.syntax().groups.iter().all(|group| group.needs.iter().all(has));
        let tables = presets(keys).iter().filter_map(|preset| preset.node.as_table());
        let mut bases = tables.flat_map(|table| self.bases(table, keys));
        !ends_built_in && !is_whole && bases.any(|base| base.folded == preset.folded)
    }

    /// A group of one for each name. Its keys stand where the name does, for errors to show.
    fn groups(&self, names: Vec<SpecNode>, at: SourceSpan) -> Result<Table, Diagnostic> {
        if names.is_empty() {
            let remedy =
                text!("add some, such as [presets.wolf], or name built-in ones with --monsters")
                    .on_a_page(text!("add some under Monsters"));
            return Err(mistake!(MissingKey, "there are no monsters to rate").help(remedy).at(at));
        }
        if names.len() > limits::MONSTERS {
            let (count, most) = (names.len(), limits::MONSTERS);
            return Err(mistake!(
                Limit,
                "there are {count} {count|monster|monsters}, and at most {most} are rated",
                "choose some with --monsters",
                count,
                most
            )
            .on_a_page(text!("choose some under Report, in Ratings"))
            .at(at));
        }
        // Reading the list reports a repeat.
        let groups = names.into_iter().map(|name| {
            let (label, at) = (name.label(), name.at);
            let keys = vec![Entry::new("preset", at, name), Entry::whole("count", 1, at)];
            group(label.trim(), keys, at, self.kind)
        });
        Ok(Table::of(groups.unique_by(|group| group.folded.clone()).collect()))
    }

    fn warn_of_changing(&mut self, monsters: &[String], cells: usize) {
        let all: Vec<_> = (0..cells).map(|cell| self.keys(cell)).collect();
        for name in monsters {
            if !all.iter().map(|keys| Some(self.preset(name, keys)?.node.label())).all_equal() {
                let mistake = mistake!(
                    Doubtful,
                    "`{name}` differs between cells, but gets one rating for all",
                    "give each version a preset of its own",
                    name
                );
                self.loaded.warnings.push(mistake.warning());
            }
        }
    }
}

fn group(name: &str, keys: Vec<Entry>, at: SourceSpan, kind: &Kind) -> Entry {
    let folded = kind.game.syntax().spelling.fold(name).into();
    Entry { folded, ..Entry::new(name, at, SpecNode::table(Table::of(keys), at)) }
}

fn presets(keys: &Table) -> &[Entry] {
    keys.table(PRESETS).map_or(&[], |table| &table.entries)
}

fn unratable(kind: &Kind, games: Games) -> Mistake {
    let rated = kinds(games).into_iter().filter(|kind| kind.game.opponents(kind).is_some());
    mistake!(
        BadValue,
        "a spec of the kind `{kind}` has no monsters to rate",
        "`rate` takes these kinds: {names}",
        kind = kind.name,
        names = rated.map(|kind| kind.name).join(", ")
    )
}

impl Experiment {
    /// It has a `[rating]` beside the opponents that it was loaded with.
    #[cfg(feature = "native")]
    pub fn is_rated_besides(&self) -> bool {
        let has_rating = self.written.entry(RATING).is_some();
        has_rating && self.bestiary.is_none() && self.kind.game.opponents(self.kind).is_some()
    }

    /// What sets a cell against so many of each monster. Those that are not there need a group only
    /// if a rule or a tactic names it, and it is far quicker to read a cell without.
    pub fn against(
        &self,
        bestiary: &Bestiary,
        counts: &[usize],
        keeps_the_absent: bool,
    ) -> Override {
        let at = SourceSpan::COMPUTED;
        let group = |(name, &count): (&String, &usize)| {
            let preset = Entry::new("preset", at, SpecNode::word(name));
            group(name, vec![preset, Entry::whole("count", count as i128, at)], at, self.kind)
        };
        let kept = bestiary.monsters.iter().zip(counts).filter(|it| keeps_the_absent || *it.1 > 0);
        let groups = Table::of(kept.map(group).collect());
        Override::at(&[bestiary.side], SpecNode::table(groups, at), self.syntax())
    }
}

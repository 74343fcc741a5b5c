//! One pass over a document: its errors, the keys that were used, and the settings noted.

use std::cell::{Cell, RefCell, RefMut};
use std::ops::Range;
use std::ptr;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Reader, Setting};
use crate::program::{Parameter, Span};
use crate::spec::repertoire::Repertoire;
use crate::spec::tree::{Entry, SpecNode, Table};
use crate::spec::{RuleInPlay, RuleName, Syntax, limits};
use crate::text::{
    self, Code, Diagnostic, Language, Mistake, SourceSpan, Text, Warning, mistake, text,
};

/// A schema reading imagines tables down to this depth, since some can hold their own kind.
const IMAGINED_DEPTH: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Plain,
    /// As `Plain`, but once [`Reader::admit_parameters`] is called, each stat is a parameter.
    Shared,
    /// As `Plain`, and the game tells of the user's rules in this language.
    Worded(Language),
    /// Also notes each setting.
    Record,
    /// Notes every key that could be set, by imagining that each table and list has an entry.
    /// A value that may be a table or not is imagined as `tables` says.
    Schema {
        tables: bool,
        /// It imagines keys that a spec declares, too.
        declares: bool,
    },
}

#[derive(Default)]
pub struct SpecReading<T> {
    pub value: T,
    pub problems: Vec<Diagnostic>,
    /// Keys and tactics that do nothing here. Each is an error only if that is so in every cell.
    pub idle: Vec<Diagnostic>,
    pub warnings: IndexSet<Warning, FxBuildHasher>,
    /// By the path of the key whose value has it.
    pub nicknames: Vec<(String, &'static Text)>,
    pub settings: Vec<Setting>,
    /// They are noted along with the settings.
    pub repertoires: Vec<Repertoire>,
    /// The path of each key that must be given, with a value that would do.
    pub needed: Vec<(String, String)>,
    pub rule_names: Vec<RuleName>,
    pub in_play: Vec<RuleInPlay>,
    /// One for each parameter.
    pub arguments: Vec<ParameterValue>,
    /// A limit that the spec leaves open was made longer, as [`Reader::lengthen`] asked.
    pub is_lengthened: bool,
}

/// The value that a parameter has in the cell that was read.
pub struct ParameterValue {
    pub value: i32,
    pub span: Span,
    /// Where it is written, if the game saw nothing of it but its span.
    pub at: Option<SourceSpan>,
}

/// Runs `read` on `root`, whose errors as a whole are reported `at` a place.
pub fn read<T>(
    root: &Table,
    at: SourceSpan,
    syntax: &'static Syntax,
    mode: Mode,
    read: &dyn Fn(&Reader) -> T,
) -> SpecReading<T> {
    let (notes, keys_read, has_parameters, lengthened, bundled) = Default::default();
    let pass = Pass { mode, syntax, notes, keys_read, has_parameters, lengthened, bundled };
    let path: Rc<str> = "".into();
    pass.open(root, &path);
    let value = read(&Reader { pass: &pass, path, layers: vec![root], at, recorded: true });
    let is_spent = pass.is_spent();
    let mut notes = pass.notes.into_inner();
    if is_spent {
        let mistake = mistake!(
            Limit,
            "reading one cell takes more than {most} keys",
            "a definition is read wherever it is named, so keep only those that this spec needs",
            most = limits::KEYS_READ
        );
        notes.found = SpecReading { problems: vec![mistake.at(at)], ..SpecReading::default() };
    } else if mode == Mode::Plain && (notes.has_unused_keys() || !notes.found.problems.is_empty()) {
        // Only a recording knows the valid names to suggest.
        return self::read(root, at, syntax, Mode::Record, read);
    } else {
        notes.report_unused_keys(root, "", root);
    }
    for argument in &mut notes.found.arguments {
        argument.at.take_if(|at| notes.seen.contains(at));
    }
    let found = notes.found;
    SpecReading {
        value,
        problems: found.problems,
        idle: found.idle,
        warnings: found.warnings,
        nicknames: found.nicknames,
        settings: found.settings,
        repertoires: found.repertoires,
        needed: found.needed,
        rule_names: found.rule_names,
        in_play: found.in_play,
        arguments: found.arguments,
        is_lengthened: found.is_lengthened,
    }
}

pub(super) struct Pass {
    pub mode: Mode,
    pub syntax: &'static Syntax,
    notes: RefCell<Notes>,
    keys_read: Cell<usize>,
    pub has_parameters: Cell<bool>,
    pub lengthened: Cell<usize>,
    /// The sources that are built-in files.
    pub bundled: RefCell<Vec<Range<usize>>>,
}

/// Tables and entries are known by their addresses, which are fixed while they are read.
#[derive(Default)]
struct Notes {
    found: SpecReading<()>,
    /// Where the values are that were read as they stand, in a shared reading.
    seen: FxHashSet<SourceSpan>,
    /// The tables whose keys must all be asked for, with their paths and those keys.
    opened: FxHashMap<*const Table, (Rc<str>, Vec<*const Entry>)>,
    used: FxHashSet<*const Entry>,
    /// Entries whose keys are the user's own names.
    named: FxHashSet<*const Entry>,
    asked: FxHashMap<*const Table, Vec<String>>,
    /// Each value with a word that its key would have taken.
    words: IndexSet<(*const SpecNode, &'static str), FxBuildHasher>,
    /// The lists of names that settings choose from.
    lists: Vec<Arc<[String]>>,
}

impl Pass {
    pub fn records(&self) -> bool {
        !matches!(self.mode, Mode::Plain | Mode::Shared | Mode::Worded(_))
    }

    pub fn declare(&self, names: &dyn Fn() -> Vec<RuleName>) {
        if self.mode == Mode::Record {
            self.found().rule_names.extend(names());
        }
    }

    /// Counts one more key, and says whether it may be read. Definitions that name each other
    /// multiply, so their own limits don't bound the work.
    pub fn admits_key(&self) -> bool {
        self.keys_read.set(self.keys_read.get() + 1);
        !self.is_spent()
    }

    fn is_spent(&self) -> bool {
        self.keys_read.get() > limits::KEYS_READ
    }

    pub fn imagines(&self, path: &str) -> bool {
        matches!(self.mode, Mode::Schema { .. }) && path.split('.').count() <= IMAGINED_DEPTH
    }

    /// From now on, each key of `table` must be asked for.
    pub fn open(&self, table: &Table, path: &Rc<str>) {
        self.notes.borrow_mut().opened.entry(table).or_insert_with(|| {
            let written = table.entries.iter().filter(|entry| entry.key.at.is_somewhere());
            (path.clone(), written.map(ptr::from_ref).collect())
        });
    }

    pub fn mention(&self, table: &Table, key: &str) {
        if self.records() {
            let mut notes = self.notes.borrow_mut();
            let asked = notes.asked.entry(table).or_default();
            if !asked.iter().any(|earlier| earlier == key) {
                asked.push(key.to_owned());
            }
        }
    }

    pub fn ask<'t>(&self, table: &'t Table, key: &str, folded: &str) -> Option<&'t Entry> {
        self.mention(table, key);
        table.position(folded).map(|index| &table.entries[index]).inspect(|entry| self.mark(entry))
    }

    pub fn mark(&self, entry: &Entry) {
        self.notes.borrow_mut().used.insert(entry);
    }

    pub fn mark_named(&self, entry: &Entry) {
        self.mark(entry);
        if self.records() {
            self.notes.borrow_mut().named.insert(entry);
        }
    }

    pub fn offer_word(&self, node: &SpecNode, word: &'static str) {
        if self.records() {
            self.notes.borrow_mut().words.insert((node, word));
        }
    }

    pub fn words_for(&self, node: Option<&SpecNode>) -> Vec<&'static str> {
        let (notes, node) = (self.notes.borrow(), node.map(ptr::from_ref));
        let offered = notes.words.iter().filter(|(place, _)| Some(*place) == node);
        offered.map(|(_, word)| *word).collect()
    }

    /// One copy serves all, since each of a thousand presets can choose among the thousand.
    pub fn shared<'n>(&self, names: impl Iterator<Item = &'n str> + Clone) -> Arc<[String]> {
        let lists = &mut self.notes.borrow_mut().lists;
        let is_same = |list: &Arc<[String]>| list.iter().eq(names.clone());
        let place = lists.iter().position(is_same).unwrap_or(lists.len());
        if place == lists.len() {
            lists.push(names.map(str::to_owned).collect());
        }
        lists[place].clone()
    }

    /// What has been found so far, to add to. It must be let go before anything else is read.
    pub fn found(&self) -> RefMut<'_, SpecReading<()>> {
        RefMut::map(self.notes.borrow_mut(), |notes| &mut notes.found)
    }

    pub fn see(&self, node: &SpecNode) {
        if self.mode == Mode::Shared {
            self.notes.borrow_mut().seen.insert(node.at);
        }
    }

    pub fn parameter(&self, argument: ParameterValue) -> Parameter {
        let (arguments, span) = (&mut self.found().arguments, argument.span);
        arguments.push(argument);
        Parameter { index: arguments.len() - 1, span }
    }
}

impl Notes {
    fn has_unused_keys(&self) -> bool {
        let mut entries = self.opened.values().flat_map(|(_, entries)| entries);
        entries.any(|entry| !self.used.contains(entry))
    }

    fn report_unused_keys(&mut self, table: &Table, path: &str, root: &Table) {
        for entry in &table.entries {
            if entry.key.at.is_somewhere() && !self.used.contains(&ptr::from_ref(entry)) {
                let problem = self.unknown_key(entry.name(), table, path, root).at(entry.key.at);
                let key = format!("{path}.{}", entry.name());
                self.found.problems.push(problem.about(key.trim_start_matches('.')));
            }
            if self.named.contains(&ptr::from_ref(entry)) {
                self.explain_if_misplaced(entry, path, root);
            }
            for inner in entry.node.items().iter().filter_map(|item| item.as_table()) {
                if let Some((path, _)) = self.opened.get(&ptr::from_ref(inner)) {
                    self.report_unused_keys(inner, &path.clone(), root);
                }
            }
        }
    }

    /// Where any name will do, a top-level key is taken for one, and then refused for its value.
    fn explain_if_misplaced(&mut self, entry: &Entry, path: &str, root: &Table) {
        if entry.node.as_table().is_none() && text::find(entry.name(), self.keys_of(root)).is_some()
        {
            let places = [entry.key.at, entry.node.at];
            for problem in
                self.found.problems.iter_mut().filter(|problem| places.contains(&problem.at))
            {
                *problem = Mistake::misplaced(entry.name(), path).at(entry.key.at);
            }
        }
    }

    fn keys_of(&self, table: &Table) -> &[String] {
        self.asked.get(&ptr::from_ref(table)).map_or(&[], Vec::as_slice)
    }

    fn unknown_key(&self, name: &str, table: &Table, path: &str, root: &Table) -> Mistake {
        let mut mistake = Mistake::unknown(text!("unknown key"), name, self.keys_of(table));
        mistake.code = Code::UnknownKey;
        if path.is_empty() {
            return mistake;
        }
        if text::find(name, self.keys_of(root)).is_some() {
            return Mistake::misplaced(name, path);
        }
        if name.contains('.') {
            mistake = mistake.help(text!("write a dotted key without quotes around it"));
        }
        mistake.in_table(path)
    }
}

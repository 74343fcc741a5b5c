//! The most that a spec may ask for. The games' readers hold the limits of their own keys.

pub const FILE_BYTES: usize = 1 << 20;
/// Of a spec and all that it includes.
pub const TOTAL_BYTES: usize = 4 << 20;
/// Tables and lists within each other.
pub const NESTING: usize = 32;
/// In one table.
pub const KEYS: usize = 2000;
pub const INCLUDE_DEPTH: usize = 16;
pub const INCLUDED_FILES: usize = 256;
pub const CELLS: usize = 1_000_000;
pub const AXES: usize = 32;
/// That one budget stands for.
pub const BUILDS: usize = 10_000;
pub const TRIALS: u64 = 1_000_000_000_000;

/// Entries in a list, such as one of tactics.
pub const LIST: usize = 100;
/// A spec's own definitions of one sort, such as its presets.
pub const DEFINITIONS: usize = 2000;
/// Those of a spreadsheet that have anything in them.
pub const SHEET_ROWS: usize = 2000;
pub const SHEET_COLUMNS: usize = 200;
/// Of an .xlsx or .ods file, and of all but its pictures once they are unpacked.
pub const WORKBOOK_BYTES: usize = 16 << 20;
/// Of a project's zip, and of its files once they are unpacked.
pub const PROJECT_BYTES: usize = 16 << 20;
/// Entries of a `one_of`, and the weight of each.
pub const ALTERNATIVES: usize = 100;
pub const WEIGHT: i32 = 1_000_000;
/// Of dice written like `2d6+1`.
pub const DICE_COUNT: i32 = 100;
pub const DICE_SIDES: i32 = 100;

/// A `run.json` holds a spec with all that it included, and escapes make that longer.
pub const RECORD_BYTES: usize = 4 * TOTAL_BYTES;
/// The newest version of the spec format.
pub const FORMAT: i32 = 1;
pub const THREADS: usize = 1024;
/// Trials that `trace --where` looks through in one go.
pub const TRACE_SEARCH: u64 = 100_000;
/// Settings that `tune` searches, in all cells together.
pub const TUNED: usize = 1_000_000;
/// Those of them that have smart tactics.
pub const SEARCHED: usize = 5000;
/// Cells that `weigh` takes in one go.
pub const WEIGHED_CELLS: usize = 100;

/// The keys that are looked up to read one cell.
pub const KEYS_READ: usize = 500_000;
/// Cells that `rate` takes in one go, the monsters that it rates, and those in one of its fights.
pub const RATED_CELLS: usize = 50;
pub const MONSTERS: usize = 100;
pub const RATED_CROWD: i32 = 200;

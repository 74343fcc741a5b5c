// Made from src/studio/messages.rs, by `npm run types`.

export type AxisChoice = { path: string, label: string, options: Array<LabelledValue>, 
/**
 * The value that a question about one case starts on.
 */
usual: string, };

export type AxisValues = { value: JsonValue, text: string, };

export type ClaimText = { says: string, expect: string, 
/**
 * `expect` as a sentence. Empty where `says` is that already.
 */
meaning: string, findings: Array<VerdictText>, };

export type Completion = { word: string, 
/**
 * What takes the place of the typed part of the word.
 */
typed: string, label: string, about: string, };

export type Completions = { options: Array<Completion>, };

export type Control = "number" | "flag" | "choice" | "choices" | "text" | "prose" | "typed" | "table" | "list";

export type Cursor = { "after": string } | { "field": Array<PathStep> };

export type Downloads = { place: number, formats: Array<string>, };

export type EditKind = "set" | "keep" | "apply" | "remove" | "drop" | "sweep" | "unsweep" | "push" | "move" | "duplicate";

export type EditPreview = { text: string, changes: Array<KeyChange>, 
/**
 * What would then be wrong.
 */
problems: Array<PlacedProblem>, };

export type FieldHome = { "in": "spec" } | { "in": "builtIn" } | { "in": "file", name: string, } | { "in": "sheet", name: string, };

export type FileBytes = string;

export type FormAxis = { path: Array<PathStep>, id: string, label: string, axis: AxisValues, };

export type FormField = { key: string, path: Array<PathStep>, 
/**
 * The path as flags and errors give it.
 */
id: string, label: string, about: string, control: Control, 
/**
 * The value in force, and the same as a person would type it.
 */
value: JsonValue, text: string, 
/**
 * A list as it is written, with its comments, for the page to put back.
 */
toml: string | null, 
/**
 * The least and the most that a number may be, and whether it must be whole.
 */
range: [number, number, boolean] | null, options: Array<LabelledValue>, 
/**
 * The user gave it here, so it can be taken away.
 */
isWritten: boolean, 
/**
 * It is shown before the user asks for more.
 */
isMain: boolean, 
/**
 * It is one of a table whose entries the user adds and removes.
 */
isNamed: boolean, 
/**
 * Why it is a ruling or an assumed number.
 */
mark: SourceMark | null, 
/**
 * Its values if it is swept, and otherwise some to start with.
 */
axis: AxisValues | null, sweep: JsonValue, children: Array<FormField>, 
/**
 * What a new entry can start as, if it can have more.
 */
entries: Array<NewEntry>, 
/**
 * It is a definition, which has its children only while it is opened.
 */
isFolded: boolean, home: FieldHome, };

export type FormMetric = { value: string, label: string, isChance: boolean, };

export type FormName = { value: string, label: string, sort: RuleNameSort, };

export type Gallery = { folder: string, own: Array<SpecCard>, 
/**
 * The folder's spreadsheets.
 */
sheets: Array<string>, 
/**
 * Those are all of the user's.
 */
isWhole: boolean, questions: Array<QuestionCard>, starter: Array<SpecCard>, shipped: Array<SpecCard>, 
/**
 * Formulas, each with what it is.
 */
cookbook: Array<LabelledValue>, };

export type GridColumn = { path: Array<PathStep>, 
/**
 * As a spreadsheet would head it.
 */
heading: string, label: string, isNumber: boolean, };

export type GridRow = { name: string, home: FieldHome, 
/**
 * What it says in each column, and what holds there if that is nothing.
 */
cells: Array<[string, string]>, };

export type Hint = { "field": "precision" } | { "field": "goal", goal: string, };

export type ItemGroup = { name: Prose, items: Array<Prose>, };

export type ItemList = { title: string, groups: Array<ItemGroup>, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type KeyChange = { label: string, old: string, new: string, 
/**
 * The key is swept, so the change is to every cell and variant.
 */
wasSwept: boolean, };

export type LabelledValue = { value: string, label: string, };

export type LibraryRule = { label: string, about: string, edits: Array<SpecEdit>, };

export type Narrative = { trial: number, opening: Array<Prose>, lines: Array<Prose>, };

export type NewEntry = { label: string, value: JsonValue, };

export type OfferedEdit = { "op": "set", path: Array<string>, value: JsonValue, } | { "op": "apply", path: Array<string>, value: JsonValue, } | { "op": "drop", path: Array<string>, };

export type Opened = { text: string, 
/**
 * It changes whenever the file does. A built-in spec has none.
 */
stamp: string | null, };

export type OpeningQuestion = "survival" | "strength" | "bestiary" | "houseRule";

export type Origin = "own" | "starter" | "shipped";

export type PathStep = string | number;

export type PlacedProblem = { 
/**
 * That of the key or entry which it marks, as its file has it. Empty if it marks none.
 */
path: Array<PathStep>, cause: string, hints: Array<string>, 
/**
 * The key is needed, and is yet to be given.
 */
isMissing: boolean, key: string, file: string | null, 
/**
 * From 1.
 */
line: number | null, 
/**
 * Where it starts and ends on that line, in UTF-16 units, as a browser counts.
 */
columns: [number, number], };

export type PresetGrid = { columns: Array<GridColumn>, rows: Array<GridRow>, 
/**
 * Every key that a preset takes.
 */
keys: Array<LabelledValue>, };

export type Prose = string;

export type QuestionCard = { question: OpeningQuestion, 
/**
 * That of its starter.
 */
name: string, game: string, };

export type Reply = { "event": "catalogue", russian: { [key in string]: string }, } | { "event": "gallery" } & Gallery | { "event": "opened" } & Opened | { "event": "saved", stamp: string | null, } | { "event": "packed", files: Array<string>, bytes: FileBytes, } | { "event": "unpacked" } & Unpacked | { "event": "stamps", stamps: { [key in string]: string | null }, } | { "event": "edited", texts: { [key in string]: string }, opened: { [key in string]: Opened }, } | { "event": "preview" } & EditPreview | { "event": "table", edits: Array<SpecEdit>, rows: number, unknown: Array<string>, } | { "event": "library", rules: Array<LibraryRule>, } | { "event": "form", form: SpecForm | null, files: Array<string>, } | { "event": "grid", grid: PresetGrid | null, } | { "event": "completions" } & Completions | { "event": "axes", axes: Array<AxisChoice>, } | { "event": "progress", percent: number, } | { "event": "screen" } & Shown | { "event": "file", name: string, bytes: FileBytes, } | { "event": "problems", problems: Array<PlacedProblem>, } | { "event": "done" };

export type Request = { task: RequestKind, 
/**
 * Where the spec is or would be saved.
 */
name: string, 
/**
 * What it and the files that it includes say now, where that may not be what is saved.
 */
texts: { [key in string]: string }, 
/**
 * The variant that is shown, and that changes go to.
 */
variant: string | null, isRussian: boolean, isNarrow: boolean, };

export type RequestKind = { "catalogue": Record<symbol, never> } | { "gallery": Record<symbol, never> } | { "open": { source: Origin, } } | { "save": { stamp: string | null, } } | { "import": { bytes: FileBytes, } } | { "pack": { title: string, isWhole: boolean, } } | { "unpack": { bytes: FileBytes, } } | { "stamps": { names: Array<string>, } } | { "edit": { file: string | null, edits: Array<SpecEdit>, } } | { "preview": { edits: Array<SpecEdit>, } } | { "rename": { path: Array<PathStep>, to: string, } } | { "readTable": { source: TableSource, columns: Array<[string, string]>, } } | { "library": { path: Array<PathStep>, } } | { "form": { opened: Array<string>, } } | { "grid": Record<symbol, never> } | { "complete": { cursor: Cursor, } } | { "study": { study: Study, file: WantedFile | null, } };

export type RuleNameSort = "fact" | "gauge" | "stat" | "bonus" | "keyword";

export type RunIn = { name: string, text: string, };

export type ScreenBlock = { "type": "heading", text: string, } | { "type": "text", text: string, hint: Hint | null, } | { "type": "aside", text: string, } | { "type": "warning", text: string, } | { "type": "claim" } & ClaimText | { "type": "table" } & ScreenTable | { "type": "chart", svg: string, width: number, export: Downloads, } | { "type": "list" } & ItemList | { "type": "cards", cards: Array<StatCard>, } | { "type": "entries", entries: Array<RunIn>, } | { "type": "code", text: string, } | { "type": "story" } & Narrative | { "type": "offer", offer: SpecOffer, };

export type ScreenCell = { text: string, value: number | null, bar: number | null, band: string | null, shade: string | null, };

export type ScreenTable = { title: string, about: string, across: string, header: Array<string>, labels: number, prose: number, rows: Array<Array<ScreenCell>>, note: string, setup: string, style: TableStyle, offers: Array<SpecOffer>, export: Downloads, };

export type Shown = { blocks: Array<ScreenBlock>, 
/**
 * How many blocks, from the first, a preview has too.
 */
lead: number, } & ({ "stage": "preview", 
/**
 * In each cell.
 */
trials: number, } | { "stage": "finished", 
/**
 * The names of its report's files.
 */
files: Array<string>, 
/**
 * The spec with its includes written in, for a pin.
 */
resolved: string, });

export type SourceMark = { source: string, sentence: string, };

export type SpecCard = { name: string, title: string | null, description: string | null, 
/**
 * None if the spec is broken.
 */
kind: string | null, 
/**
 * It searches for tactics.
 */
isSlow: boolean, includes: Array<string>, };

export type SpecEdit = { op: EditKind, path: Array<PathStep>, value?: JsonValue | null, 
/**
 * In the place of `value`: what the user typed, which is read as `--set` reads it.
 */
typed?: string | null, 
/**
 * In the place of `value`: TOML, which goes in just as it is.
 */
toml?: string | null, };

export type SpecForm = { kind: string, about: Array<FormField>, 
/**
 * Who takes part, and in what.
 */
setup: Array<FormField>, presets: FormField | null, rules: Array<FormField>, run: Array<FormField>, report: Array<FormField>, axes: Array<FormAxis>, variants: Array<LabelledValue>, includes: Array<JsonValue>, 
/**
 * The built-in files that it could include, each with what it is.
 */
bundled: Array<LabelledValue>, metrics: Array<FormMetric>, 
/**
 * Its place in `metrics`.
 */
objective: number, names: Array<FormName>, 
/**
 * The table of those whom `rate` would replace, if it can be rated.
 */
opponents: string | null, };

export type SpecOffer = { 
/**
 * The variant that the changes go to.
 */
variant: string | null, edits: Array<OfferedEdit>, 
/**
 * They replace the user's own work, so they go to a copy of the spec.
 */
isForACopy: boolean, };

export type StatCard = { name: string, 
/**
 * The author's paragraphs.
 */
about: Array<string>, stats: Array<RunIn>, entries: Array<RunIn>, };

export type Study = { "answer": Record<symbol, never> } | { "compare": { name: string, pinned: string, } } | { "roll": { formulas: Array<string>, dialect: string, } } | { "trial": { place: { [key in string]: string }, trial: number, ending: string | null, } } | { "tune": { place: { [key in string]: string }, vary: Array<string>, goal: string, } } | { "weigh": { place: { [key in string]: string }, metric: string | null, } } | { "rate": Record<symbol, never> } | { "smart": { place: { [key in string]: string }, lists: Array<string>, } };

export type TableSource = { "text": string } | { "file": string };

export type TableStyle = "plain" | "grouped" | "steps" | "situations" | "keys" | "odds";

export type Unpacked = { title: string, 
/**
 * Where the files went: empty, or a new folder's name and a slash.
 */
folder: string, open: string | null, 
/**
 * Files that are neither specs nor spreadsheets.
 */
leftOut: Array<string>, };

export type VerdictText = { 
/**
 * As in claims.csv.
 */
verdict: string, label: string, 
/**
 * The value of the `by` axis, if the claim has one.
 */
scope: string, details: string, };

export type WantedFile = { "block": { place: number, format: string, } } | { "named": string } | "all";

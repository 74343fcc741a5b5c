// What the server sends and takes. Its side is in src/studio/messages.rs and src/report/render/screen.rs.

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
/** A number is an entry of a list, counted from 1. */
type Path = (string | number)[];
type Source = "own" | "starter" | "shipped";

interface Edit {
  op: "set" | "keep" | "apply" | "remove" | "drop" | "sweep" | "unsweep" | "push" | "move";
  path: Path;
  value?: Json;
  typed?: string;
}

interface Offer {
  variant?: string | null;
  edits: Edit[];
}

interface Problem {
  cause: string;
  hints: string[];
  key: string;
  file: string | null;
  line: number | null;
}

interface Choice {
  value: string;
  label: string;
}

interface AxisValues {
  value: Json;
  text: string;
}

interface Field {
  key: string;
  path: Path;
  id: string;
  label: string;
  about: string;
  control: "number" | "flag" | "choice" | "choices" | "text" | "typed" | "table" | "list";
  value: Json;
  text: string;
  range: [least: number, most: number, isWhole: boolean] | null;
  options: Choice[];
  isWritten: boolean;
  isMain: boolean;
  isNamed: boolean;
  mark: { source: "ruling" | "assumed"; sentence: string } | null;
  axis: AxisValues | null;
  sweep: Json;
  children: Field[];
  entry: Json;
}

interface Form {
  kind: string;
  about: Field[];
  cell: Field[];
  run: Field[];
  report: Field[];
  axes: { path: Path; id: string; label: string; axis: AxisValues }[];
  variants: string[];
  variant: string | null;
  /** A spreadsheet may be a table, with its columns. */
  includes: (string | { file: string })[];
  files: string[];
  metrics: (Choice & { isChance: boolean })[];
  objective: number;
  canRate: boolean;
}

interface Axis {
  path: string;
  label: string;
  options: Choice[];
}

interface Export {
  place: number;
  formats: string[];
}

interface Cell {
  text: string;
  band: string | null;
  shade: string | null;
}

interface TableBlock {
  type: "table";
  title: string;
  about: string;
  setup: string;
  across: string;
  header: string[];
  labels: number;
  prose: number;
  rows: Cell[][];
  note: string;
  offers: Offer[];
  export: Export;
}

interface ClaimBlock {
  type: "claim";
  says: string;
  meaning: string;
  findings: { verdict: string; label: string; scope: string; details: string }[];
}

interface RunIn {
  name: string;
  text: string;
}

interface StatCard {
  name: string;
  about: string[];
  stats: RunIn[];
  entries: RunIn[];
}

type Block =
  | { type: "heading" | "text" | "aside" | "warning"; text: string }
  | { type: "list"; title: string; groups: { name: string; items: string[] }[] }
  | { type: "cards"; cards: StatCard[] }
  | { type: "entries"; entries: RunIn[] }
  | { type: "chart"; svg: string; width: number; export: Export }
  | { type: "story"; trial: number; opening: string[]; lines: string[] }
  | { type: "offer"; offer: Offer }
  | ClaimBlock
  | TableBlock;

interface Blocks {
  blocks: Block[];
  lead: number;
}

interface Finished extends Blocks {
  stage: "finished";
  id: number;
  /** The names of its report's files. */
  files: string[];
  /** The spec of an answer, which is what pins it. */
  resolved: string | null;
}

type Shown = Finished | (Blocks & { stage: "preview"; trials: number });

type Download = { screen: number } & ({ place: number; format: string } | { name: string });

interface Card {
  name: string;
  title: string | null;
  kind: string | null;
}

interface Gallery extends Record<Source, Card[]> {
  folder: string;
  isWhole: boolean;
}

interface Replies {
  catalogue: { russian: Record<string, string> };
  gallery: Gallery;
  opened: { text: string; stamp: string | null };
  saved: { stamp: string | null };
  edited: { text: string };
  form: { form: Form | null };
  axes: { axes: Axis[] };
  progress: { percent: number };
  screen: Shown;
  problems: { problems: Problem[] };
  done: object;
}

type Reply = { [Name in keyof Replies]: { event: Name } & Replies[Name] }[keyof Replies];

interface Asked {
  task: { [name: string]: Json | object };
  name?: string;
  text?: string;
}

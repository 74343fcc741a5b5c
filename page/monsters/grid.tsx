// The bestiary as a grid that is edited, pasted into and walked as a spreadsheet is.

import Papa from "papaparse";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { fileOf, useSpec } from "../form/editing";
import { Card, FieldProblems } from "../form/field";
import { AddEntry } from "../form/naming";
import type { GridColumn, GridRow, SpecForm } from "../messages";
import { say } from "../say";
import { ask } from "../session/host";
import type { OpenSpec } from "../session/spec";
import { Opener, Type, useAsked } from "../ui/widgets";
import { ImportDialog } from "./import";

/** Column 0 has the names. */
interface Cursor {
  row: number;
  column: number;
  /** What is being typed there. */
  typed?: string;
}

const tabbed = (rows: string[][]) => Papa.unparse(rows, { delimiter: "\t", newline: "\n" });

export function MonstersPane({ form }: { form: SpecForm }) {
  const [spec, [filter, setFilter], [pasted, setPasted]] = [
    useSpec(),
    useState(""),
    useState<string | null>(null),
  ];
  const basis = spec.basis.value + (spec.variant.value ?? "");
  const asked = useAsked(basis, () => ask("grid", spec.request({ grid: {} })));
  const last = useRef(asked.value?.grid);
  const grid = (last.current = asked.value?.grid ?? last.current);
  if (!form.presets || !grid) return null;
  const rows = grid.rows.filter(({ name }) =>
    name.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  const sheets = new Set(grid.rows.flatMap(({ home }) => (home.in === "sheet" ? [home.name] : [])));
  const faulty = spec.problemsByField.value;
  return (
    <>
      <section class="card depth-1">
        <h2>{say("Monsters and heroes")}</h2>
        <p class="aside">
          {say(
            "Each row is a preset, which any group can start from. An empty cell takes the grey value.",
          )}
        </p>
        <div class="line">
          <AddEntry table={form.presets} label={say("+ Add a monster")} />
          <Opener label={say("Paste or import a table")} class="link">
            {(close) => <ImportDialog keys={grid.keys} text="" onClose={close} />}
          </Opener>
          {grid.rows.length > 12 && <Type label={say("Find")} value={filter} onType={setFilter} />}
        </div>
        {rows.length > 0 && (
          <Grid
            columns={grid.columns}
            rows={rows}
            isCurrent={asked.isCurrent}
            onTable={setPasted}
          />
        )}
        {[...sheets].map((name) => (
          <p key={name} class="aside">
            {say("The shaded rows are read from {name}. Change them there, and they change here.", {
              name,
            })}
          </p>
        ))}
        <FieldProblems field={form.presets} />
      </section>
      {form.presets.children.map(
        (preset) =>
          (!preset.isFolded || faulty.has(preset.id)) && <Card key={preset.key} field={preset} />,
      )}
      {pasted !== null && (
        <ImportDialog keys={grid.keys} text={pasted} onClose={() => setPasted(null)} />
      )}
    </>
  );
}

function write(spec: OpenSpec, row: GridRow, columns: GridColumn[], cells: string[]) {
  const all = columns
    .slice(0, cells.length)
    .map((column, at) => ({ ...column, text: cells[at]?.trim() ?? "" }));
  const [full, file] = [all.filter(({ text }) => text), fileOf(row)];
  const emptied = all
    .filter(({ text }) => !text)
    .map(({ path }) => ({ op: "remove" as const, path: ["presets", row.name, ...path] }));
  if (row.home.in === "sheet") return;
  if (emptied.length > 0) spec.edit(emptied, { file });
  const table = [
    ["", ...full.map(({ heading }) => heading)],
    [row.name, ...full.map(({ text }) => text)],
  ];
  if (full.length > 0) spec.change({ table: tabbed(table), file });
}

interface GridProps {
  columns: GridColumn[];
  rows: GridRow[];
  /** It shows the text as it is now. */
  isCurrent: boolean;
  /** Something with headings of its own was pasted. */
  onTable: (text: string) => void;
}

function Grid({ columns, rows, isCurrent, onTable }: GridProps) {
  const [spec, table] = [useSpec(), useRef<HTMLTableElement>(null)];
  const [wanted, setCursor] = useState<Cursor>({ row: 0, column: 0 });
  const cursor = {
    ...wanted,
    row: Math.min(wanted.row, rows.length - 1),
    column: Math.min(wanted.column, columns.length),
  };
  /** What was just entered, by row and column, until the grid has it. */
  const entered = useRef(new Map<string, string>());
  if (isCurrent && spec.waiting.value.length === 0) entered.current.clear();
  const isActive = useRef(false);
  useLayoutEffect(() => {
    if (isActive.current)
      table.current?.querySelector<HTMLElement>("input, [tabindex='0']")?.focus();
    isActive.current = false;
  });
  const go = (to: Cursor) => {
    isActive.current = true;
    setCursor({
      ...to,
      row: Math.max(0, Math.min(to.row, rows.length - 1)),
      column: Math.max(0, Math.min(to.column, columns.length)),
    });
  };
  const row = rows[cursor.row];
  const textAt = (row: GridRow, column: number) =>
    entered.current.get(`${row.name}\t${column}`) ?? row.cells[column - 1]?.[0] ?? "";
  const enter = (text: string) => {
    if (!row || text === textAt(row, cursor.column)) return;
    entered.current.set(`${row.name}\t${cursor.column}`, text);
    write(spec, row, columns.slice(cursor.column - 1), [text]);
  };
  const open = (at: Cursor, typed?: string) => {
    const row = rows[at.row];
    if (!row) return;
    if (at.column > 0)
      return go({
        ...at,
        typed: row.home.in === "sheet" ? undefined : (typed ?? textAt(row, at.column)),
      });
    const id = spec.form.value?.presets?.children.find(({ key }) => key === row.name)?.id ?? "";
    spec.opened.value = [...spec.opened.value.filter((other) => !other.startsWith("presets.")), id];
    go(at);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    const { row, column, typed } = cursor;
    const steps: Partial<Record<string, number[]>> = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      PageUp: [-10, 0],
      PageDown: [10, 0],
    };
    Object.assign(
      steps,
      typed === undefined
        ? { ArrowLeft: [0, -1], ArrowRight: [0, 1] }
        : { Enter: [1, 0], Tab: [0, shiftKey ? -1 : 1], Escape: [0, 0] },
    );
    const [down, right = 0] = steps[key] ?? [];
    if (down !== undefined) {
      if (typed !== undefined && key !== "Escape") enter(typed);
      go({ row: row + down, column: column + right });
    } else if (typed !== undefined || ctrlKey || metaKey || altKey) return;
    else if (key === "Enter" || key === "F2") open(cursor);
    else if ((key === "Delete" || key === "Backspace") && column > 0) {
      enter("");
      go(cursor);
    } else if (key.length === 1 && column > 0) open(cursor, key);
    else return;
    event.preventDefault();
  };
  const onPaste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const lines = Papa.parse<string[]>(text.replace(/\r?\n$/, ""), { delimiter: "\t" }).data;
    if (cursor.typed !== undefined && lines.flat().length < 2) return;
    event.preventDefault();
    const hasHeadings = lines.length > 1 && lines[0]?.every((cell) => !/^\s*-?\d/.test(cell));
    if (cursor.column === 0 || lines.length > rows.length - cursor.row) {
      const headings = ["", ...columns.map(({ heading }) => heading)].slice(0, lines[0]?.length);
      return onTable(hasHeadings || cursor.column > 0 ? text : tabbed([headings, ...lines]));
    }
    rows
      .slice(cursor.row, cursor.row + lines.length)
      .forEach((row, at) => write(spec, row, columns.slice(cursor.column - 1), lines[at] ?? []));
    go({ row: cursor.row, column: cursor.column });
  };
  const onCopy = (event: ClipboardEvent) => {
    if (!row || cursor.typed !== undefined) return;
    event.clipboardData?.setData(
      "text/plain",
      cursor.column ? textAt(row, cursor.column) : row.name,
    );
    event.preventDefault();
  };
  const cellOf = ({ target }: Event) => {
    const cell = (target as Element).closest<HTMLTableCellElement>("tbody :is(td, th)");
    const row = (cell?.parentElement as HTMLTableRowElement | null)?.sectionRowIndex;
    return cell && row !== undefined && !(target instanceof HTMLInputElement)
      ? { row, column: cell.cellIndex }
      : null;
  };
  const onClick = (event: Event) => {
    const at = cellOf(event);
    if (at && (at.column === 0 || (at.row === cursor.row && at.column === cursor.column))) open(at);
    else if (at) go(at);
  };
  const box = cursor.typed !== undefined && row && (
    <input
      type="text"
      aria-label={`${row.name}: ${columns[cursor.column - 1]?.label ?? ""}`}
      value={cursor.typed}
      onInput={(event) => setCursor({ ...cursor, typed: event.currentTarget.value })}
      onBlur={({ currentTarget }) => {
        if (isActive.current) return;
        enter(currentTarget.value);
        setCursor({ row: cursor.row, column: cursor.column });
      }}
    />
  );
  const faulty = spec.answer.problems.value.map(({ path, key }) => path[1] ?? key.split(".")[1]);
  return (
    <div class="scroll grid">
      <table
        ref={table}
        role="grid"
        aria-label={say("Monsters and heroes")}
        {...{ onKeyDown, onPaste, onCopy, onClick }}
      >
        <thead>
          <tr>
            <th scope="col">{say("thing::Name")}</th>
            {columns.map(({ heading, label, isNumber }) => (
              <th key={heading} scope="col" class={isNumber ? "" : "words"}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, at) => (
            <Row
              key={row.name}
              columns={columns}
              row={{
                ...row,
                cells: row.cells.map(([, usual], column) => [textAt(row, column + 1), usual]),
              }}
              isFaulty={faulty.includes(row.name)}
              focus={at === cursor.row ? { column: cursor.column, box } : null}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface RowProps {
  row: GridRow;
  columns: GridColumn[];
  isFaulty: boolean;
  focus: { column: number; box: preact.ComponentChildren } | null;
}

/** It is drawn anew only if it has changed, since a bestiary may have hundreds. */
function Row({ row, columns, isFaulty, focus }: RowProps) {
  const isRead = row.home.in === "sheet";
  const draw = () => (
    <tr class={isFaulty ? "faulty" : isRead ? "read" : ""}>
      <th scope="row" role="rowheader" tabindex={focus?.column === 0 ? 0 : -1}>
        {row.name}
      </th>
      {row.cells.map(([text, usual], at) => {
        const isHere = focus?.column === at + 1;
        const sort = `${columns[at]?.isNumber ? "" : "words"} ${text ? "" : "usual"}`;
        return (
          <td
            key={at}
            class={sort}
            aria-readonly={isRead || undefined}
            tabindex={isHere && !focus.box ? 0 : -1}
          >
            {text || usual}
            {isHere && focus.box}
          </td>
        );
      })}
    </tr>
  );
  return useMemo(draw, [JSON.stringify(row), isFaulty, focus]);
}

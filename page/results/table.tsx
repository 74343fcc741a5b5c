// One table of an answer, which can be turned, filtered, and copied for a word processor.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";

import type { ScreenCell, ScreenTable, SpecOffer } from "../messages";
import { say } from "../say";
import { copy } from "../session/download";
import { Type } from "../ui/widgets";
import { useDeed } from "./downloads";

/** A table with more rows than this gets a filter. */
const FEW_ROWS = 12;

const cell = (text: string): ScreenCell => ({
  text,
  value: null,
  bar: null,
  band: null,
  shade: null,
});

function turned(table: ScreenTable): ScreenTable {
  const { header, rows, across } = table;
  return {
    ...table,
    across: header[0] ?? "",
    header: [across, ...rows.map((row) => row[0]?.text ?? "")],
    rows: header
      .slice(1)
      .map((title, at) => [cell(title), ...rows.map((row) => row[at + 1] ?? cell(""))]),
    labels: 1,
  };
}

/** With the labels that a row leaves out because the row above has them. */
function filled({ rows, labels }: ScreenTable) {
  let above: ScreenCell[] = [];
  return rows.map(
    (row) => (above = row.map((it, at) => (at < labels && !it.text ? (above[at] ?? it) : it))),
  );
}

/** What Word and its kin paste as a table, and anything else as lines with tabs. */
async function copyTable(table: HTMLTableElement, { title, note, setup }: ScreenTable) {
  const bare = table.cloneNode(true) as HTMLTableElement;
  bare.querySelectorAll(".offer").forEach((cell) => cell.remove());
  bare.querySelectorAll("small").forEach((band) => (band.textContent = ` (${band.textContent})`));
  bare
    .querySelectorAll("*")
    .forEach((part) => ["class", "style"].forEach((name) => part.removeAttribute(name)));
  bare.setAttribute("border", "1");
  bare.setAttribute("style", "border-collapse: collapse");
  const paragraph = (text: string) =>
    text ? Object.assign(document.createElement("p"), { textContent: text }).outerHTML : "";
  const html = paragraph(title) + bare.outerHTML + paragraph(note) + paragraph(setup);
  // A spreadsheet would run a name that begins as a formula does.
  const inert = (text: string) => (/^[=@]|^[+-]\D/.test(text) ? `'${text}` : text);
  const lines = [...bare.rows].map((row) =>
    [...row.cells].map((cell) => inert(cell.textContent)).join("\t"),
  );
  await copy({ "text/html": html, "text/plain": lines.join("\n") });
}

interface TableProps {
  table: ScreenTable;
  /** None while its offers can't be taken. */
  onOffer?: (offer: SpecOffer) => void;
  children: ComponentChildren;
}

export function ResultTable({ table: given, onOffer, children }: TableProps) {
  const [[isTurned, turn], [filter, setFilter]] = [useState(false), useState("")];
  const [element, [said, attempt]] = [useRef<HTMLTableElement>(null), useDeed()];
  const canTurn =
    given.labels <= 1 &&
    given.prose === 0 &&
    given.offers.length === 0 &&
    given.header.length > 2 &&
    given.rows.length <= 40;
  const table = isTurned && canTurn ? turned(given) : given;
  const { title, about, across, header, labels, prose, note, offers } = table;
  const wanted = filter.trim().toLowerCase();
  const fits = (row: ScreenCell[]) =>
    row.slice(0, labels).some(({ text }) => text.toLowerCase().includes(wanted));
  const rows = (wanted ? filled(table) : table.rows)
    .map((row, at) => ({ row, offer: offers[at], at }))
    .filter(({ row }) => !wanted || fits(row));

  const sort = (at: number) => (at < labels || at + prose >= header.length ? "words" : undefined);
  const titles = header.map((text, at) => {
    const Tag = text ? "th" : "td";
    return (
      <Tag
        key={at}
        scope={text ? "col" : undefined}
        class={sort(at)}
        rowspan={across && at < labels ? 2 : undefined}
      >
        {text}
      </Tag>
    );
  });
  const entry = ({ text, band, shade, bar }: ScreenCell, at: number) =>
    at < labels && text ? (
      <th key={at} scope="row" class="words">
        {text}
      </th>
    ) : (
      <td
        key={at}
        class={band ? "band" : bar === null ? sort(at) : "bar"}
        style={{ "--shade": shade ?? undefined, "--bar": bar ?? undefined }}
      >
        {text}
        {band && <small>{band}</small>}
      </td>
    );
  const offerCell = (offer: SpecOffer, row: ScreenCell[]) => (
    <td class="offer">
      <button
        type="button"
        class="small"
        disabled={!onOffer}
        title={row
          .slice(0, labels)
          .map(({ text }) => text)
          .join(" ")}
        onClick={() => onOffer?.(offer)}
      >
        {offer.isForACopy ? say("Try it") : say("Apply")}
      </button>
    </td>
  );
  return (
    <section class="table">
      {title && <h3>{title}</h3>}
      {about && <p class="aside">{about}</p>}
      {labels > 0 && table.rows.length > FEW_ROWS && (
        <Type label={say("Find")} value={filter} onType={setFilter} />
      )}
      <div class="scroll" tabindex={0}>
        <table ref={element}>
          <thead>
            {across && (
              <tr>
                {titles.slice(0, labels)}
                <th class="across" colspan={header.length - labels}>
                  {across}
                </th>
              </tr>
            )}
            <tr>
              {across ? titles.slice(labels) : titles}
              {offers.length > 0 && <td class="offer" />}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ row, offer, at }) => (
              <tr key={at}>
                {row.map(entry)}
                {offer && offerCell(offer, row)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {note && <p class="aside">{note}</p>}
      <div class="under">
        <span role="status" class="aside">
          {said}
        </span>
        {canTurn && (
          <button
            type="button"
            class="link"
            aria-pressed={isTurned}
            onClick={() => turn(!isTurned)}
          >
            {say("Swap rows and columns")}
          </button>
        )}
        <button
          type="button"
          class="link"
          onClick={() =>
            attempt(
              async () => element.current && copyTable(element.current, table),
              say("Copied."),
            )
          }
        >
          {say("Copy the table")}
        </button>
        {children}
      </div>
    </section>
  );
}

// The dice box: rolls side by side, answered as they are typed, and a table made of one.

import { signal } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";

import type { Gallery, JsonValue, SpecEdit } from "../messages";
import { isRussian } from "../preferences";
import { rollsIn, rollsLink } from "../project/links";
import { Link } from "../project/share";
import { Screen, Status } from "../results/screen";
import { say } from "../say";
import { openAsNew } from "../session/drafts";
import { ask, problemsOf, request } from "../session/host";
import { Job } from "../session/job";
import { Code } from "../ui/code";
import { Choose, Dialog, Opener, Picker, Problems, SignButton, Type } from "../ui/widgets";
import { freeSpecName } from "./gallery";

const MOST_ROLLS = 6;
const TYPING_MS = 120;

/** They outlast a visit to a spec. */
const [rolls, dialect] = [signal([""]), signal("strict")];

function takeLinkedRolls() {
  const linked = rollsIn(location.hash);
  if (linked.rolls.length === 0) return;
  // What is left over stays in the last box, where it is an error that can be seen.
  const rest = linked.rolls.splice(MOST_ROLLS - 1).join(" & ");
  [rolls.value, dialect.value] = [[...linked.rolls, ...(rest ? [rest] : [])], linked.dialect];
  document.querySelector(".dice")?.scrollIntoView();
}
takeLinkedRolls();
addEventListener("hashchange", takeLinkedRolls);

export function DiceBox({ gallery }: { gallery: Gallery }) {
  const job = useMemo(() => new Job(), []);
  const formulas = [...new Set(rolls.value.filter((roll) => roll.trim()))];
  const basis = JSON.stringify([formulas, dialect.value, isRussian.value]);
  const run = () =>
    job.start(
      request({ study: { study: { roll: { formulas, dialect: dialect.value } }, file: null } }),
      basis,
    );
  useEffect(() => {
    const pause = setTimeout(() => (formulas.length > 0 ? run() : job.stop()), TYPING_MS);
    return () => clearTimeout(pause);
  }, [basis]);
  useEffect(() => () => job.stop(), [job]);

  const problems = formulas.length > 0 && job.asked === basis ? job.problems.value : [];
  const change = (at: number, ...now: string[]) =>
    (rolls.value = rolls.value.flatMap((roll, other) => (other === at ? now : [roll])));
  const box = (text: string, at: number) => (
    <div key={at} class="roll">
      <Code
        language="formula"
        label={at === 0 ? say("Roll") : say("Roll {number}", { number: at + 1 })}
        example={
          at === 0 ? say("Type a roll, such as 4d6kh3") : say("Another roll, to set beside it")
        }
        text={text}
        onType={(text) => change(at, text)}
        onEnter={run}
        problems={problems.filter(({ file }) => formulas[Number(file) - 1] === text)}
      />
      {rolls.value.length > 1 && (
        <SignButton sign="cross" label={say("Remove this roll")} onClick={() => change(at)} />
      )}
    </div>
  );
  const notations = [
    { value: "strict", label: say("the usual notation") },
    { value: "roll20", label: "Roll20" },
    { value: "foundry", label: "Foundry" },
  ];
  const [first] = formulas;
  const isAnswered = first !== undefined && job.answerTo(basis);
  return (
    <section class="dice">
      <h1>{say("What are the odds?")}</h1>
      {rolls.value.map(box)}
      <div class="line">
        {rolls.value.length < MOST_ROLLS && (
          <button type="button" class="link" onClick={() => (rolls.value = [...rolls.value, ""])}>
            {say("+ Compare with another")}
          </button>
        )}
        <Picker
          class="add"
          label={say("Cookbook")}
          options={[{ value: "", label: say("from the cookbook…") }, ...gallery.cookbook]}
          value=""
          onPick={(roll) => change(rolls.value.length - 1, roll)}
        />
        <Picker
          class="add"
          label={say("Notation")}
          options={notations}
          value={dialect.value}
          onPick={(name) => (dialect.value = name)}
        />
        <span class="gap" />
        {isAnswered && /\d/.test(first) && (
          <Opener label={say("Make a table of it")} class="small">
            {(close) => <TableDialog roll={first} gallery={gallery} onClose={close} />}
          </Opener>
        )}
        {IS_STANDALONE && isAnswered && (
          <Opener label={say("Share")} class="small">
            {(close) => (
              <Dialog title={say("Share")} onClose={close}>
                <Link link={rollsLink(formulas, dialect.value)} />
              </Dialog>
            )}
          </Opener>
        )}
        {isAnswered && (
          <button
            type="button"
            class="small"
            onClick={() =>
              openRoll(
                gallery,
                formulas.length > 1 ? [[["sweep", "roll"], formulas]] : [[["roll"], first]],
              )
            }
          >
            {say("Keep it as a file")}
          </button>
        )}
      </div>
      <Problems problems={problems} />
      {first !== undefined &&
        job.state.value !== "done" &&
        job.state.value !== "failed" &&
        job.percent.value > 0 && <Status job={job} basis={basis} onRun={run} />}
      {first !== undefined && <Screen job={job} basis={basis} />}
    </section>
  );
}

function openRoll({ folder }: Gallery, keys: [string[], JsonValue][], more: SpecEdit[] = []) {
  const name = freeSpecName("roll");
  const edits = keys.map(([path, value]): SpecEdit => ({ op: "set", path, value }));
  if (dialect.value !== "strict")
    edits.push({ op: "set", path: ["dialect"], value: dialect.value });
  if (isRussian.value) edits.push({ op: "set", path: ["language"], value: "ru" });
  const asked = request(
    { edit: { file: null, edits: [...edits, ...more] } },
    { name, texts: { [name]: 'kind = "roll"\n' } },
  );
  ask("edited", asked).then(({ texts }) => openAsNew(folder, name, texts[name] ?? ""), problemsOf);
}

/** One number of the roll goes down the rows, and perhaps another across the columns. */
function TableDialog({
  roll,
  gallery,
  onClose,
}: {
  roll: string;
  gallery: Gallery;
  onClose: () => void;
}) {
  const numbers = [...roll.matchAll(/\d+/g)].map(({ 0: digits, index }) => ({
    value: String(index),
    label: `${roll.slice(Math.max(0, index - 16), index)}[${digits}]${roll.slice(index + digits.length).slice(0, 16)}`,
    number: Number(digits),
  }));
  const [picks, setPicks] = useState<Partial<Record<string, string>>>({
    x: numbers.at(/[<>=]/.test(roll) ? -1 : 0)?.value,
  });
  const set = (key: string) => (value: string) => setPicks({ ...picks, [key]: value });
  const sides = [
    ["x", say("Down the rows")],
    ["y", say("Across the columns")],
  ].map(([name = "", label = ""]) => {
    const now = numbers.find(
      ({ value }) => value === picks[name] && (name === "x" || value !== picks.x),
    );
    const usual = now ? `${Math.max(1, now.number - 3)}..${now.number + 3}` : "";
    return {
      name,
      label,
      now,
      values: picks[`${name} ${now?.value ?? ""}`] ?? usual,
      heading: picks[`${name} heading`] ?? "",
    };
  });
  const make = () => {
    const varied = sides.filter(({ now }) => now);
    const formula = roll.replace(/\d+/g, (digits, at: number) => {
      const name = varied.find(({ now }) => now?.value === String(at))?.name;
      const isInATerm =
        /[\p{L}!]/u.test(roll.charAt(at - 1) + roll.charAt(at + digits.length)) ||
        /\S[<>=]+$/.test(roll.slice(0, at));
      return name ? (isInATerm ? `(${name})` : name) : digits;
    });
    const keys = varied.flatMap(({ name, now, values, heading }): [string[], JsonValue][] => [
      [["values", name], now?.number ?? 0],
      [["sweep", "values", name], values.includes(",") ? values.split(",").map(Number) : values],
      ...(heading.trim()
        ? [[["labels", `values.${name}`], heading.trim()] as [string[], JsonValue]]
        : []),
    ]);
    const layout = { rows: "values.x", columns: "values.y" };
    const more: SpecEdit[] =
      varied.length > 1 ? [{ op: "push", path: ["table"], value: layout }] : [];
    openRoll(gallery, [[["title"], formula], [["roll"], formula], ...keys], more);
  };
  return (
    <Dialog
      title={say("A table for a rulebook")}
      verb={say("Make the table")}
      onSubmit={make}
      onClose={onClose}
    >
      <p class="aside">{say("Choose the number, in brackets, that changes from row to row.")}</p>
      {sides.map(({ name, label, now, values, heading }) => (
        <div key={name} class="line" role="group" aria-label={label}>
          <Choose
            label={label}
            options={
              name === "x"
                ? numbers
                : [{ value: "", label: "—" }, ...numbers.filter(({ value }) => value !== picks.x)]
            }
            value={now?.value ?? ""}
            onPick={set(name)}
          />
          {now && (
            <Type
              label={say("Among")}
              class="number"
              value={values}
              onType={set(`${name} ${now.value}`)}
            />
          )}
          {now && <Type label={say("Heading")} value={heading} onType={set(`${name} heading`)} />}
        </div>
      ))}
    </Dialog>
  );
}

// One key of a spec: a row, a list of entries, or a card of the keys inside it.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useContext, useId, useState } from "preact/hooks";

import type { FormField, SpecEdit } from "../messages";
import { say } from "../say";
import { flattened } from "../session/fields";
import { Picker, Problems, Sign, SignButton, Worded } from "../ui/widgets";
import { AbilityButtons } from "./abilities";
import { Control } from "./controls";
import { PreludeContext, useEdit, useHeld, useSpec } from "./editing";
import { AddEntry, NameButtons } from "./naming";

/** Each list that a word such as "smart" has replaced, as it was written. */
const replacedLists = signal<Record<string, string | undefined>>({});

export function Field({ field }: { field: FormField }) {
  if (field.axis) return <Row field={field} />;
  if (field.control === "list") return <List field={field} />;
  if (field.control !== "table") return <Row field={field} />;
  const [only, ...others] = field.children;
  // Such as a stat that is rolled, whose one key needs no name of its own.
  if (
    only &&
    others.length === 0 &&
    field.path.length > 1 &&
    !only.isNamed &&
    only.control === "text" &&
    field.entries.length === 0
  ) {
    return <Row field={{ ...only, label: field.label }} named={field} />;
  }
  return <Card field={field} />;
}

function useProblems(field: Pick<FormField, "id">) {
  const spec = useSpec();
  const refusal = spec.refusal.value;
  return refusal?.field === field.id
    ? refusal.problems
    : (spec.problemsByField.value.get(field.id) ?? []);
}

export function FieldProblems({ field, id }: { field: Pick<FormField, "id">; id?: string }) {
  return <Problems id={id && `${id}-problems`} problems={useProblems(field)} />;
}

function Row({ field, named = field }: { field: FormField; named?: FormField }) {
  const [id, edit, [isExplained, explain]] = [useId(), useEdit(field), useState(false)];
  const { label, axis, mark } = field;
  const marks: Partial<Record<string, string>> = {
    ruling: say("mark::ruling"),
    assumed: say("mark::assumed"),
  };
  const Label = field.control === "text" && !axis ? "span" : "label";
  const canReset =
    named.isWritten &&
    field.control !== "prose" &&
    !named.isNamed &&
    !axis &&
    typeof field.path.at(-1) !== "number";
  return (
    <div class={`row ${field.control}${field.isWritten ? " written" : ""}`} data-id={field.id}>
      <div class="name">
        <Label for={Label === "label" ? id : undefined} title={field.about.replaceAll("`", "")}>
          {label}
        </Label>
        {(field.about || mark) && (
          <button
            type="button"
            class={mark ? "mark" : "help"}
            tabindex={mark ? 0 : -1}
            aria-expanded={isExplained}
            aria-label={mark ? undefined : say("About {label}", { label })}
            onClick={() => explain(!isExplained)}
          >
            {mark ? (marks[mark.source] ?? mark.source) : <Sign name="help" />}
          </button>
        )}
      </div>
      <div class="control">
        <Control field={field} id={id} />
        {field.key === "abilities" && !axis && <AbilityButtons owner={field} />}
      </div>
      <div class="tools">
        {canReset && (
          <SignButton
            sign="undo"
            label={say("Reset {label}", { label })}
            onClick={() => {
              edit({ op: "remove", path: named.path });
              document.getElementById(id)?.focus();
            }}
          />
        )}
        {named.isNamed && <NameButtons field={named} />}
        {(axis ?? field.sweep) !== null && (
          <SignButton
            sign="bars"
            label={say("Try several values of {label}", { label })}
            pressed={!!axis}
            onClick={() => edit(axis ? { op: "unsweep" } : { op: "sweep", value: field.sweep })}
          />
        )}
      </div>
      {isExplained && (
        <p class="explanation">
          <Worded text={[field.about, mark?.sentence].filter(Boolean).join(". ")} />
        </p>
      )}
      <FieldProblems field={field} id={id} />
    </div>
  );
}

/** Some fields, of which the rare ones wait behind a button. Each keeps its place. */
export function Fields({
  fields,
  children,
}: {
  fields: FormField[];
  children?: ComponentChildren;
}) {
  const [isWhole, setWhole] = useState(false);
  const spec = useSpec();
  const faulty = spec.problemsByField.value;
  const isShown = (field: FormField) =>
    (field.isNamed ? field.home.in !== "builtIn" || field.path.length > 2 : field.isMain) ||
    flattened([field]).some(
      (it) =>
        it.isWritten || it.axis !== null || faulty.has(it.id) || it.id === spec.typingIn.value,
    );
  const count = fields.filter((field) => !isShown(field)).length;
  const isAll =
    isWhole || (count === fields.length && fields.every((field) => !field.isNamed)) || count === 1;
  return (
    <>
      {fields.map((field) => (isAll || isShown(field)) && <Field key={field.key} field={field} />)}
      <div class="foot">
        {children}
        {count > 0 && isAll === isWhole && (
          <button
            type="button"
            class="link"
            aria-expanded={isWhole}
            onClick={() => setWhole(!isWhole)}
          >
            {isWhole
              ? say("Fewer")
              : fields.some((field) => field.isNamed)
                ? say("{count} built in", { count })
                : say("{count} more", { count })}
          </button>
        )}
      </div>
    </>
  );
}

export function Card({ field, adder }: { field: FormField; adder?: ComponentChildren }) {
  const [spec, id] = [useSpec(), useId()];
  const { home, label, isFolded } = field;
  const isOpened = spec.opened.value.includes(field.id);
  const toggle = () =>
    (spec.opened.value = isOpened
      ? spec.opened.value.filter((it) => it !== field.id)
      : [...spec.opened.value, field.id]);
  const Heading = field.path.length === 1 ? "h2" : "h3";
  return (
    <section
      class={`card depth-${Math.min(field.path.length, 3)}`}
      role="group"
      aria-labelledby={id}
      data-id={field.id}
    >
      <div class="heading">
        <Heading id={id}>
          {isFolded || isOpened ? (
            <button type="button" class="fold" aria-expanded={!isFolded} onClick={toggle}>
              <Sign name={isFolded ? "down" : "up"} />
              {label}
            </button>
          ) : (
            label
          )}
        </Heading>
        {"name" in home && field.path.length === 2 && <span class="aside">{home.name}</span>}
        {field.isNamed && (
          <div class="tools">
            <NameButtons field={field} />
          </div>
        )}
      </div>
      {field.about && (isFolded || field.path.length === 1) && (
        <p class="aside">
          <Worded text={field.about} />
        </p>
      )}
      <FieldProblems field={field} />
      {!isFolded && (
        <fieldset disabled={home.in === "sheet"} role="none">
          <Fields fields={field.children}>
            {adder ?? (field.entries.length > 0 && <AddEntry table={field} />)}
          </Fields>
        </fieldset>
      )}
    </section>
  );
}

export function List({ field, adder }: { field: FormField; adder?: ComponentChildren }) {
  const [id, edit, outer] = [useId(), useEdit(field), useContext(PreludeContext)];
  const spec = useSpec();
  const isWord =
    field.options.some(({ value }) => value === field.value) && field.children.length === 0;
  const [word, hold] = useHeld(field.id, isWord ? field.text : "");
  const isInherited = !field.isWritten && field.value !== null && !word;
  const prelude: SpecEdit[] = isInherited
    ? [...outer, { op: "keep", path: field.path, value: field.value }]
    : outer;
  const memory = `${spec.files.name.value}:${spec.variant.value ?? ""}:${field.id}`;
  const choose = (picked: string) => {
    const toml = replacedLists.value[memory];
    if (!word) replacedLists.value = { ...replacedLists.value, [memory]: field.toml ?? undefined };
    edit(picked ? { op: "set", value: picked } : toml ? { op: "set", toml } : { op: "remove" });
    hold(picked);
  };
  const Heading = field.path.length === 1 ? "h2" : "span";
  return (
    <section
      class={`list depth-${Math.min(field.path.length, 3)}`}
      role="group"
      aria-labelledby={id}
      data-id={field.id}
    >
      <div class="heading">
        <Heading id={id} title={field.about}>
          {field.label}
        </Heading>
        {field.options.length > 0 && (
          <Picker
            label={field.label}
            options={[{ value: "", label: say("this list") }, ...field.options]}
            value={word}
            onPick={choose}
          />
        )}
        <div class="tools">
          {field.isWritten && field.path.length > 1 && (
            <SignButton
              sign="undo"
              label={say("Reset {label}", { label: field.label })}
              onClick={() => edit({ op: "remove" })}
            />
          )}
        </div>
      </div>
      {field.path.length === 1 && (
        <p class="aside">
          <Worded text={field.about} />
        </p>
      )}
      <FieldProblems field={field} />
      {!word && (
        <PreludeContext.Provider value={prelude}>
          <Entries list={field} adder={adder} />
        </PreludeContext.Provider>
      )}
    </section>
  );
}

function Entries({ list, adder }: { list: FormField; adder?: ComponentChildren }) {
  const [edit, id] = [useEdit(list), useId()];
  const count = list.children.length;
  const entry = (field: FormField, at: number) => {
    const move = (to: number) => {
      edit({ op: "move", path: field.path, value: to });
      document.getElementById(`${id}-${to}`)?.focus();
    };
    const remove = () => {
      edit({ op: "remove", path: count === 1 ? list.path : field.path });
      document.getElementById(id)?.focus();
    };
    return (
      <li key={field.key} id={`${id}-${at + 1}`} tabindex={-1} data-id={field.id}>
        <div class="entry">
          {field.control === "table" ? (
            <Fields fields={field.children} />
          ) : (
            <Control field={field} id={`${id}-${field.key}-value`} />
          )}
          {field.children.every((child) => child.id !== field.id) && (
            <FieldProblems field={field} />
          )}
        </div>
        <div class="tools">
          {count > 1 && (
            <SignButton
              sign="up"
              label={say("Move up")}
              disabled={at === 0}
              onClick={() => move(at)}
            />
          )}
          {count > 1 && (
            <SignButton
              sign="down"
              label={say("Move down")}
              disabled={at + 1 === count}
              onClick={() => move(at + 2)}
            />
          )}
          <SignButton sign="cross" label={say("Remove this entry")} onClick={remove} />
        </div>
      </li>
    );
  };
  const push = (at: number) => edit({ op: "push", value: list.entries[at]?.value });
  const choices = list.entries.map(({ label }, at) => ({ value: String(at), label }));
  return (
    <div id={id} tabindex={-1}>
      {count > 0 && <ol>{list.children.map(entry)}</ol>}
      {adder ??
        (choices.length > 1 ? (
          <Picker
            class="add"
            label={say("Add to {label}", { label: list.label })}
            options={[{ value: "", label: say("add…") }, ...choices]}
            value=""
            onPick={(at) => push(Number(at))}
          />
        ) : (
          choices.length > 0 && (
            <button type="button" class="link" onClick={() => push(0)}>
              {say("+ Add an entry")}
            </button>
          )
        ))}
    </div>
  );
}

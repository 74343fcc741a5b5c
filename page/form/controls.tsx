// The control for each sort of value.

import { useRef } from "preact/hooks";

import type { FormAxis, FormField, JsonValue, LabelledValue } from "../messages";
import { say } from "../say";
import { ask } from "../session/host";
import { Code } from "../ui/code";
import { Picker, SignButton } from "../ui/widgets";
import { inputProps, useEdit, useHeld, useSpec, useTyped } from "./editing";

interface ControlProps {
  field: FormField;
  /** That of the element which the field's label is for. */
  id: string;
}

/** What takes a key away when its box is emptied, unless only its own button should. */
function useClear(field: FormField) {
  const edit = useEdit(field);
  const isEntry = field.isNamed || typeof field.path.at(-1) === "number";
  return isEntry ? undefined : () => edit({ op: "remove" }, true);
}

function useProblemProps(id: string, fieldId: string) {
  const isFaulty = useSpec().problemsByField.value.has(fieldId);
  return {
    "aria-invalid": isFaulty || undefined,
    "aria-describedby": isFaulty ? `${id}-problems` : undefined,
  };
}

export function Control(props: ControlProps) {
  const { field } = props;
  if (field.axis)
    return <AxisControl {...props} axis={{ ...field, axis: field.axis }} options={field.options} />;
  const Chosen =
    {
      number: NumberControl,
      flag: Flag,
      choice: Choice,
      choices: Choices,
      text: Formula,
      prose: Prose,
    }[field.control as string] ?? TypedBox;
  return <Chosen {...props} />;
}

function TypedBox({ field, id }: ControlProps) {
  const edit = useEdit(field);
  const typed = useTyped(
    field.id,
    field.text,
    (typed) => edit({ op: "set", typed }, true),
    useClear(field),
  );
  return <input id={id} type="text" {...inputProps(typed)} {...useProblemProps(id, field.id)} />;
}

const percent = (share: number) => `${Number((share * 100).toFixed(4))}%`;

function NumberControl({ field, id }: ControlProps) {
  const edit = useEdit(field);
  const [least, most, isWhole] = field.range ?? [0, 100, true];
  const isChance = !isWhole && least === 0 && most === 1;
  const text = isChance && typeof field.value === "number" ? percent(field.value) : field.text;
  const typed = useTyped(
    field.id,
    text,
    (typed) => edit({ op: "set", typed }, true),
    useClear(field),
  );
  const [from = least, to = from] = typed.text.match(/-?\d+(\.\d+)?/g)?.map(Number) ?? [];
  const now = typed.text.includes("..") ? Math.floor((from + to) / 2) : from;
  const slide = (value: number) => typed.onType(isChance ? `${value}%` : String(value));
  const hasSlider = (isWhole || isChance) && Math.abs(now) < 10_000;
  const hint = field.options.map(({ value }) => value);
  return (
    <>
      <input
        id={id}
        type="text"
        class="number"
        list={hint.length ? `${id}-words` : undefined}
        {...inputProps(typed)}
        {...useProblemProps(id, field.id)}
      />
      {hint.length > 0 && (
        <datalist id={`${id}-words`}>
          {hint.map((word) => (
            <option key={word} value={word} />
          ))}
        </datalist>
      )}
      {hasSlider && (
        <Slider
          label={field.label}
          value={now}
          range={isChance ? [0, 100] : [least, most]}
          isWhole={isChance}
          onSlide={slide}
          onLeave={() => typed.onFocus(false)}
        />
      )}
    </>
  );
}

interface SliderProps {
  label: string;
  value: number;
  range: [number, number];
  /** It spans the whole range, and not only what is near the value. */
  isWhole: boolean;
  onSlide: (value: number) => void;
  onLeave: () => void;
}

function Slider({ label, value, range: [least, most], isWhole, onSlide, onLeave }: SliderProps) {
  // The ends stay put until a value is typed past them, or the thumb would run from the pointer.
  const ends = useRef<[number, number]>([Infinity, -Infinity]);
  if (value < ends.current[0] || value > ends.current[1]) {
    const reach = Math.max(10, 2 * Math.abs(value));
    ends.current = isWhole
      ? [least, most]
      : [
          Math.max(least, value < 0 ? -reach : least < 0 && least > -100 ? -5 : 0),
          Math.min(most, reach),
        ];
  }
  return (
    <input
      type="range"
      aria-label={label}
      min={ends.current[0]}
      max={ends.current[1]}
      value={value}
      onInput={(event) => onSlide(event.currentTarget.valueAsNumber)}
      onBlur={onLeave}
    />
  );
}

function useSet<Value extends JsonValue>(field: FormField, value: Value) {
  const [edit, [shown, hold]] = [useEdit(field), useHeld(field.id, value)];
  const set = (value: Value) => {
    edit(value === "" ? { op: "remove" } : { op: "set", value });
    hold(value);
  };
  return [shown, set] as const;
}

function Flag({ field, id }: ControlProps) {
  const [isOn, set] = useSet(field, field.value === true);
  return (
    <input
      id={id}
      type="checkbox"
      checked={isOn}
      onChange={(event) => set(event.currentTarget.checked)}
    />
  );
}

function Choice({ field, id }: ControlProps) {
  const [value, set] = useSet(field, field.text);
  const isKnown = field.options.some((option) => option.value === value);
  const other = isKnown ? [] : [{ value, label: value || "—" }];
  return <Picker id={id} options={[...other, ...field.options]} value={value} onPick={set} />;
}

const names = (value: JsonValue) => [value ?? []].flat().filter((name) => typeof name === "string");

function Choices({ field, id }: ControlProps) {
  const [picked, set] = useSet(field, names(field.value));
  return <Chips id={id} options={field.options} picked={picked} onChange={set} />;
}

function Chips({
  id,
  options,
  picked,
  onChange,
}: {
  id: string;
  options: LabelledValue[];
  picked: string[];
  onChange: (picked: string[]) => void;
}) {
  const left = options.filter(({ value }) => !picked.includes(value));
  const chip = (name: string) => {
    const label = options.find(({ value }) => value === name)?.label ?? name;
    const remove = () => {
      onChange(picked.filter((other) => other !== name));
      document.getElementById(id)?.focus();
    };
    return (
      <span key={name} class="chip">
        {label}
        <SignButton sign="cross" label={say("Remove {label}", { label })} onClick={remove} />
      </span>
    );
  };
  return (
    <div class="chips">
      {picked.map(chip)}
      <Picker
        id={id}
        class="add"
        options={[{ value: "", label: left.length ? say("add…") : "—" }, ...left]}
        value=""
        onPick={(name) => onChange([...picked, name])}
      />
    </div>
  );
}

function Prose({ field, id }: ControlProps) {
  const edit = useEdit(field);
  const typed = useTyped(
    field.id,
    field.text,
    (value) => edit({ op: "set", value }, true),
    useClear(field),
  );
  if (!["description", "about"].includes(field.key))
    return <input id={id} type="text" {...inputProps(typed)} />;
  const rows = typed.text
    .split("\n")
    .reduce((rows, line) => rows + Math.max(1, Math.ceil(line.length / 42)), 0);
  return <textarea id={id} rows={Math.min(rows, 10)} {...inputProps(typed)} />;
}

const CHANCE = /(?<=chance\()\d+(?:\.\d+)?(?=%\))/;

function Formula({ field }: ControlProps) {
  const [spec, edit] = [useSpec(), useEdit(field)];
  const isNumber = (text: string) => /^-?\d+$/.test(text.trim()) && typeof field.value !== "string";
  const write = (text: string) =>
    edit(isNumber(text) ? { op: "set", typed: text } : { op: "set", value: text }, true);
  const typed = useTyped(field.id, field.text, write, useClear(field));
  const complete = async () =>
    (await ask("completions", spec.request({ complete: { cursor: { field: field.path } } })))
      .options;
  const chance = CHANCE.exec(typed.text)?.[0];
  const isStep = typeof field.path.at(-1) === "number";
  return (
    <div class="stack">
      <Code
        language="formula"
        label={isStep ? say("Step {number}", { number: field.key }) : field.label}
        {...typed}
        complete={complete}
        onEnter={isStep ? undefined : () => undefined}
      />
      {chance && (
        <div class="chance">
          <span>{say("Chance: {percent}%", { percent: Number(chance) })}</span>
          <Slider
            label={say("Chance")}
            value={Number(chance)}
            range={[0, 100]}
            isWhole
            onSlide={(value) => typed.onType(typed.text.replace(CHANCE, String(value)))}
            onLeave={() => typed.onFocus(false)}
          />
        </div>
      )}
    </div>
  );
}

/** The values that a key is compared at. */
export function AxisControl({
  id,
  axis,
  options = [],
}: {
  id: string;
  axis: FormAxis;
  options?: LabelledValue[];
}) {
  const edit = useEdit({ ...axis, home: { in: "spec" } });
  const { value, text } = axis.axis;
  const isPlain = Array.isArray(value) && value.every((one) => typeof one !== "object");
  const isFlags = isPlain && value.length > 0 && value.every((one) => typeof one === "boolean");
  const isWords = isPlain && options.length > 0 && value.every((one) => typeof one === "string");
  const write = (typed: string) => {
    const isList = /[,;]/.test(typed) && !/^\s*[[{]/.test(typed);
    const each = typed
      .split(/[,;]/)
      .map((one) => one.trim())
      .filter(Boolean);
    const read = (one: string) =>
      /^(-?\d+(\.\d+)?|true|false)$/.test(one) ? (JSON.parse(one) as JsonValue) : one;
    edit(isList ? { op: "sweep", value: each.map(read) } : { op: "sweep", typed }, true);
  };
  const typed = useTyped(axis.id, isPlain ? value.map(String).join(", ") : text, write);
  const [picked, hold] = useHeld(axis.id, names(value));
  const problemProps = useProblemProps(id, axis.id);
  const pick = (value: string[]) => {
    edit({ op: "sweep", value });
    hold(value);
  };
  if (isFlags) {
    const both = value.map((isOn) => (isOn ? say("flag::yes") : say("flag::no"))).join(", ");
    return <input id={id} type="text" class="axis" readOnly value={both} />;
  }
  if (isWords) return <Chips id={id} options={options} picked={picked} onChange={pick} />;
  const example = say("A range such as 1..6, or a list such as 2, 4, 8");
  return (
    <input
      id={id}
      type="text"
      class="axis"
      title={example}
      placeholder={example}
      {...inputProps(typed)}
      {...problemProps}
    />
  );
}

// The other questions about a spec: what each asks, and the controls that ask it.

import type { ComponentChildren } from "preact";

import { asAmount } from "../form/claims";
import { type VariableKey, variableKeys } from "../form/variables";
import type { AxisChoice, FormField, SpecForm, Study } from "../messages";
import { say } from "../say";
import { flattened } from "../session/fields";
import type { Job } from "../session/job";
import { Choose, chosen, SignButton, Type } from "../ui/widgets";

/** What the user has chosen. Whatever is absent, or no longer fits the spec, takes the usual. */
export type Picks = Partial<Record<string, string>>;

export interface Asking {
  form: SpecForm;
  axes: AxisChoice[];
  job: Job;
  picks: Picks;
  pick: (picks: Picks) => void;
}

export interface Question {
  about: string;
  /** What its button says. One with none is quick, and runs by itself. */
  verb?: string;
  study: Study;
  inputs: ComponentChildren;
}

const SMART = "smart";

/** The one case that a question is about, with a picker for each axis that it doesn't vary. */
function oneCase({ axes, picks, pick }: Asking, varied: string[] = []) {
  const place: Record<string, string> = {};
  const pickers = axes
    .filter(({ path }) => !varied.includes(path))
    .map(({ path, label, options, usual }) => {
      const value = (place[path] =
        chosen(options, picks[`axis ${path}`], chosen(options, usual))?.value ?? "");
      return (
        <Choose
          key={path}
          label={label}
          options={options}
          value={value}
          onPick={(value) => pick({ [`axis ${path}`]: value })}
        />
      );
    });
  return { place, pickers };
}

export function trial(asking: Asking): Question {
  const { form, job, picks, pick } = asking;
  const { place, pickers } = oneCase(asking);
  const endings = [
    { value: "", label: say("any") },
    ...form.metrics.filter(({ isChance }) => isChance),
  ];
  const ending = chosen(endings, picks.ending)?.value ?? "";
  const from = Math.min(Math.max(1, Math.round(Number(picks.trial)) || 1), 2 ** 32 - 1);
  // A search for an ending can only go forwards, so the way back is remembered.
  const earlier = picks.earlier?.split(" ").filter(Boolean) ?? [];
  const shown = job.shown.value?.blocks.find((block) => block.type === "story")?.trial ?? from;
  const previous = () =>
    pick({ trial: earlier.at(-1) ?? String(from - 1), earlier: earlier.slice(0, -1).join(" ") });
  const next = () =>
    pick({ trial: String(Math.max(shown, from) + 1), earlier: [...earlier, from].join(" ") });
  return {
    about: say("One trial, die by die, to check against the rules."),
    study: { trial: { place, trial: from, ending: ending || null } },
    inputs: (
      <>
        {pickers}
        <Choose
          label={say("Ending")}
          options={endings}
          value={ending}
          onPick={(ending) => pick({ ending, trial: "1", earlier: "" })}
        />
        <Type
          label={say("From trial")}
          class="number"
          value={picks.trial ?? "1"}
          onType={(trial) => pick({ trial, earlier: "" })}
        />
        <button
          type="button"
          disabled={earlier.length === 0 && (from === 1 || !!ending)}
          onClick={previous}
        >
          {say("Previous")}
        </button>
        <button type="button" onClick={next}>
          {say("Next")}
        </button>
      </>
    ),
  };
}

/** From a half to twice what it is, since a goal is seldom just beside it. */
function usualValues({ axis, sweep, value, range }: FormField) {
  if (axis || typeof value !== "number" || !range?.[2] || value < 4)
    return [axis?.value ?? sweep].flat().map(String).join(", ");
  const [low, high] = [Math.max(range[0], Math.floor(value / 2)), Math.min(range[1], value * 2)];
  return `${low}..${high}`;
}

export function tune(asking: Asking): Question {
  const { form, picks, pick } = asking;
  const keys = variableKeys(form);
  // The foes' toughness is what is most often tuned.
  const merit = ({ field }: VariableKey) =>
    Number(field.control === "number") * 8 +
    Number(field.path[0] === form.opponents) * 4 +
    Number(field.key === "hp") * 2 +
    Number(field.isMain);
  const usual = [...keys].sort((one, other) => merit(other) - merit(one));
  const count = Number(picks.dials ?? 1);
  const dials = Array.from({ length: count }, (_, at) =>
    chosen(keys, picks[`vary ${at}`], usual[at]),
  ).flatMap((key, at) =>
    key
      ? [{ id: key.value, values: picks[`among ${key.value}`] ?? usualValues(key.field), at }]
      : [],
  );
  const { place, pickers } = oneCase(
    asking,
    dials.map(({ id }) => id),
  );
  const metric = chosen(form.metrics, picks.metric, form.metrics[form.objective]);
  const [aim, amount] = [picks.aim ?? "=", picks.amount ?? (metric?.isChance ? "60%" : "3")];
  const isExtreme = ["max", "min"].includes(aim);
  const aims = [
    ["=", say("near")],
    [">=", say("at least")],
    ["<=", say("at most")],
    ["max", say("as high as it goes")],
    ["min", say("as low as it goes")],
  ];
  const goal = isExtreme
    ? `${aim} ${metric?.value ?? ""}`
    : `${metric?.value ?? ""} ${aim} ${asAmount(amount, metric)}`;
  const drop = (gone: number) => {
    const left = dials
      .filter(({ at }) => at !== gone)
      .map(({ id }, at) => [`vary ${at}`, id] as const);
    pick({ ...Object.fromEntries(left), dials: String(left.length) });
  };
  return {
    about: say("Find the values that come nearest a goal."),
    verb: say("tune::Search"),
    study: { tune: { place, goal, vary: dials.map(({ id, values }) => `${id}=${values}`) } },
    inputs: (
      <>
        {dials.map(({ id, values, at }) => (
          <div key={at} class="line">
            <Choose
              label={say("Vary")}
              options={keys}
              value={id}
              onPick={(id) => pick({ [`vary ${at}`]: id })}
            />
            <Type
              label={say("Among")}
              value={values}
              onType={(values) => pick({ [`among ${id}`]: values })}
            />
            {count > 1 && (
              <SignButton sign="cross" label={say("Don't vary this")} onClick={() => drop(at)} />
            )}
            {at + 1 === count && (
              <button type="button" class="link" onClick={() => pick({ dials: String(count + 1) })}>
                {say("+ Vary another")}
              </button>
            )}
          </div>
        ))}
        <div class="line">
          <Choose
            label={say("So that")}
            options={form.metrics}
            value={metric?.value ?? ""}
            onPick={(metric) => pick({ metric, amount: undefined })}
          />
          <Choose
            label={say("Is")}
            options={aims.map(([value = "", label = ""]) => ({ value, label }))}
            value={aim}
            onPick={(aim) => pick({ aim })}
          />
          {!isExtreme && (
            <Type
              label={say("Value")}
              class="number"
              value={amount}
              onType={(amount) => pick({ amount })}
            />
          )}
        </div>
        {pickers}
      </>
    ),
  };
}

export function weigh(asking: Asking): Question {
  const { form, picks, pick } = asking;
  const { place, pickers } = oneCase(asking);
  const metric = chosen(form.metrics, picks.metric, form.metrics[form.objective])?.value ?? null;
  return {
    about: say("See what a step in each stat, and each ruling, is worth."),
    verb: say("button::Weigh"),
    study: { weigh: { place, metric } },
    inputs: [
      <Choose
        key="metric"
        label={say("Measure")}
        options={form.metrics}
        value={metric ?? ""}
        onPick={(metric) => pick({ metric })}
      />,
      pickers,
    ],
  };
}

export function rate(): Question {
  return {
    about: say(
      "Give each monster points to add up, and the heroes a budget. The monsters are those under Monsters.",
    ),
    verb: say("button::Rate"),
    study: { rate: {} },
    inputs: null,
  };
}

/** Each group that could play smart, with its list. */
export function searchableLists(form: SpecForm) {
  const isSearchable = ({ options }: FormField) => options.some(({ value }) => value === SMART);
  return flattened(form.setup).flatMap((owner) =>
    owner.children.filter(isSearchable).map((list) => ({ owner, list })),
  );
}

export function smart(asking: Asking): Question {
  const { form, picks, pick } = asking;
  const { place, pickers } = oneCase(asking);
  const all = searchableLists(form);
  const isTicked = (list: FormField) =>
    picks[list.id]
      ? picks[list.id] === "yes"
      : list.value === SMART || list.path[0] === all[0]?.list.path[0];
  const ticks = all.map(({ owner, list }) => (
    <label key={list.id} class="tick">
      <input
        type="checkbox"
        checked={isTicked(list)}
        onChange={(event) => pick({ [list.id]: event.currentTarget.checked ? "yes" : "no" })}
      />
      {owner.label}
    </label>
  ));
  return {
    about: say(
      "Search for short lists that the ticked groups could follow at the table. It may take a minute.",
    ),
    verb: say("smart::Search"),
    study: {
      smart: { place, lists: all.filter(({ list }) => isTicked(list)).map(({ list }) => list.id) },
    },
    inputs: [
      <div key="ticks" class="line">
        {ticks}
      </div>,
      pickers,
    ],
  };
}

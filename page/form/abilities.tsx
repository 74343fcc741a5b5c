// Abilities with no typing: picked from the library, or built as when, if and then.

import { useState } from "preact/hooks";

import type { FormField, SpecEdit, SpecForm } from "../messages";
import { say } from "../say";
import { ask } from "../session/host";
import {
  Choose,
  chosen,
  Dialog,
  Labelled,
  Opener,
  Problems,
  Type,
  useAsked,
  Worded,
} from "../ui/widgets";
import { fileOf, useSpec } from "./editing";
import { NameDialog } from "./naming";

const TABLE = "abilities";

/** `owner` is the list of a group or a preset. */
export function AbilityButtons({ owner }: { owner: FormField }) {
  return (
    <div class="more-ways">
      <Opener label={say("From the library")} class="link">
        {(close) => <Library owner={owner} onClose={close} />}
      </Opener>
      <BuildAbility owner={owner} label={say("Build one")} />
    </div>
  );
}

function Library({ owner, onClose }: { owner: FormField; onClose: () => void }) {
  const [spec, [filter, setFilter]] = [useSpec(), useState("")];
  const { value, problems } = useAsked("", () =>
    ask("library", spec.request({ library: { path: owner.path } })),
  );
  const fits = (text: string) => text.toLowerCase().includes(filter.trim().toLowerCase());
  const rules = value?.rules.filter(({ label, about }) => fits(label) || fits(about));
  const take = (edits: SpecEdit[]) => {
    const isInclude = (edit: SpecEdit) => edit.path[0] === "include";
    spec.edit(edits.filter(isInclude));
    spec.edit(
      edits.filter((edit) => !isInclude(edit)),
      { file: fileOf(owner) },
    );
    onClose();
  };
  return (
    <Dialog title={say("Ready-made abilities")} onClose={onClose}>
      <Type label={say("Find")} value={filter} onType={setFilter} />
      <Problems problems={problems} />
      {!rules && <p class="aside">{say("Working…")}</p>}
      {rules?.length === 0 && <p class="aside">{say("None fits.")}</p>}
      <ul class="offers">
        {rules?.map(({ label, about, edits }) => (
          <li key={label}>
            <button type="button" onClick={() => take(edits)}>
              <strong>{label}</strong>{" "}
              <span>
                <Worded text={about} />
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export function BuildAbility({ owner, label }: { owner?: FormField; label: string }) {
  const form = useSpec().form.value;
  return (
    <Opener label={label} class="link">
      {(close) => form && <Builder form={form} owner={owner} onClose={close} />}
    </Opener>
  );
}

/** Each event, and whether it has another party. */
function moments() {
  const all: [string, string, boolean][] = [
    ["hit", say("it hits"), true],
    ["miss", say("it misses"), true],
    ["attacked", say("it is attacked"), true],
    ["damaged", say("an attack hurts it"), true],
    ["kill", say("it fells a foe"), true],
    ["down", say("it goes down"), true],
    ["turn-start", say("its turn begins"), false],
    ["turn-end", say("its turn ends"), false],
    ["round-start", say("a round begins"), false],
    ["fight-start", say("the fight begins"), false],
    ["", say("all the time"), false],
  ];
  return all.map(([value, label, hasTarget]) => ({ value, label, hasTarget }));
}

function Builder({
  form,
  owner,
  onClose,
}: {
  form: SpecForm;
  owner?: FormField;
  onClose: () => void;
}) {
  const spec = useSpec();
  const [picks, setPicks] = useState({
    on: "hit",
    subject: "",
    relation: "<=",
    limit: "3",
    chance: 100,
    whom: "",
    what: "hp",
    change: "-=",
    amount: "1",
    about: "",
  });
  const set = (key: keyof typeof picks) => (value: string | number) =>
    setPicks({ ...picks, [key]: value });

  const moment = chosen(moments(), picks.on);
  const isLasting = picks.on === "";
  const isOwn = (name: string) => !name.startsWith("target.");
  const whoms = [
    ...(moment?.hasTarget ? [{ value: "other", label: say("the other one") }] : []),
    { value: "self", label: say("itself") },
    ...(isLasting
      ? []
      : [
          { value: "foes", label: say("each foe") },
          { value: "allies", label: say("each ally") },
        ]),
  ];
  const whom = chosen(whoms, picks.whom)?.value ?? "self";
  const hasTarget = moment?.hasTarget === true || whom !== "self";
  const readable = form.names.filter(
    ({ value, sort }) => sort !== "keyword" && sort !== "bonus" && (hasTarget || isOwn(value)),
  );
  const subjects = [{ value: "", label: say("always") }, ...readable];
  const subject = chosen(subjects, picks.subject)?.value;
  const changeable = form.names.filter(
    ({ value, sort }) =>
      isOwn(value) && (isLasting ? sort === "stat" || sort === "bonus" : sort === "gauge"),
  );
  const what = chosen(changeable, picks.what)?.value ?? "hp";
  const changes = [
    { value: "-=", label: say("falls by") },
    { value: "+=", label: say("rises by") },
    ...(isLasting ? [] : [{ value: "=", label: say("becomes") }]),
  ];
  const change = chosen(changes, picks.change)?.value ?? "-=";

  const tests = [
    subject && `${subject} ${picks.relation} ${picks.limit}`,
    !isLasting && picks.chance < 100 && `chance(${picks.chance}%)`,
  ];
  const when = tests.filter(Boolean).join(" and ");
  const signed =
    change === "+="
      ? picks.amount
      : /^\d+$/.test(picks.amount)
        ? `-${picks.amount}`
        : `-(${picks.amount})`;
  const rule = {
    ...(picks.about.trim() && { about: picks.about.trim() }),
    ...(!owner && { everyone: true }),
    ...(!isLasting && { on: picks.on }),
    ...(["foes", "allies"].includes(whom) && { aims: whom }),
    ...(when && { when }),
    ...(isLasting
      ? { change: { [what]: /^-?\d+$/.test(signed) ? Number(signed) : signed } }
      : { do: `${whom === "self" ? "" : "target."}${what} ${change} ${picks.amount}` }),
  };
  const define = (name: string): SpecEdit => ({ op: "set", path: [TABLE, name], value: rule });
  const tried = useAsked(JSON.stringify(rule), () =>
    ask("preview", spec.request({ preview: { edits: [define("tried")] } }, { variant: null })),
  );
  const problems =
    tried.value?.problems.filter(({ key }) => key.startsWith(`${TABLE}.tried`)) ?? [];

  const add = (name: string) => {
    spec.edit([define(name)], { file: owner && fileOf(owner), variant: null });
    if (owner)
      spec.edit([{ op: "set", path: owner.path, value: [owner.value ?? [], name].flat() }], {
        file: fileOf(owner),
      });
    spec.opened.value = [...spec.opened.value, `${TABLE}.${name}`];
  };
  const relations = [
    ["<=", say("is at most")],
    [">=", say("is at least")],
    ["==", say("is just")],
  ].map(([value = "", label = ""]) => ({ value, label }));
  const taken = form.rules.find(({ key }) => key === TABLE)?.children.map(({ key }) => key) ?? [];
  return (
    <NameDialog
      title={owner ? say("A new ability") : say("A new house rule")}
      verb={say("Add")}
      name=""
      taken={taken}
      onName={add}
      onClose={onClose}
      isBlocked={problems.length > 0}
    >
      <div class="line">
        <Choose label={say("rule::When")} options={moments()} value={picks.on} onPick={set("on")} />
      </div>
      <div class="line">
        <Choose
          label={say("If")}
          options={subjects}
          value={subject ?? ""}
          onPick={set("subject")}
        />
        {subject && (
          <Choose
            label={say("Compared how")}
            options={relations}
            value={picks.relation}
            onPick={set("relation")}
          />
        )}
        {subject && (
          <Type label={say("With what")} class="number" value={picks.limit} onType={set("limit")} />
        )}
      </div>
      {!isLasting && (
        <Labelled label={say("Chance: {percent}%", { percent: picks.chance })}>
          <input
            type="range"
            min={1}
            max={100}
            value={picks.chance}
            onInput={(event) => set("chance")(event.currentTarget.valueAsNumber)}
          />
        </Labelled>
      )}
      <div class="line">
        <Choose label={say("Then, for")} options={whoms} value={whom} onPick={set("whom")} />
        <Choose label={say("What")} options={changeable} value={what} onPick={set("what")} />
        <Choose label={say("How")} options={changes} value={change} onPick={set("change")} />
        <Type
          label={isLasting ? say("Number") : say("Number or dice")}
          class="number"
          value={picks.amount}
          onType={set("amount")}
        />
      </div>
      <Type
        label={say("In your own words, for the book")}
        value={picks.about}
        onType={set("about")}
      />
      <Problems problems={problems} />
      {!owner && (
        <p class="aside">
          {say(
            "It holds for everyone. To give it to some alone, untick House rule and add it to their abilities.",
          )}
        </p>
      )}
    </NameDialog>
  );
}

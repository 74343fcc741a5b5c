// A claim, made by picking a result and the cases that it is about.

import { useState } from "preact/hooks";

import type { FormMetric, SpecForm } from "../messages";
import { say } from "../say";
import { Choose, chosen, Dialog, Opener, Type } from "../ui/widgets";
import { useSpec } from "./editing";

export function AddClaim({ form }: { form: SpecForm }) {
  return (
    <Opener label={say("+ Add a claim")} class="link">
      {(close) => <ClaimDialog form={form} onClose={close} />}
    </Opener>
  );
}

/** What was typed for `metric`, as a condition takes it: 60 is 60% of a chance. */
export function asAmount(typed: string, metric?: FormMetric) {
  const number = typed.trim().replace(",", ".").replace(/\s*%$/, "%");
  return metric?.isChance && /^[\d.]+$/.test(number) && Number(number) > 1 ? `${number}%` : number;
}

function ClaimDialog({ form, onClose }: { form: SpecForm; onClose: () => void }) {
  const spec = useSpec();
  const [picks, setPicks] = useState<Partial<Record<string, string>>>({});
  const set = (key: string) => (value: string) => setPicks({ ...picks, [key]: value });
  const metric = chosen(form.metrics, picks.metric, form.metrics[form.objective]);
  const relations = [
    { value: ">=", label: say("is at least") },
    { value: "<=", label: say("is at most") },
  ];
  const [relation, amount] = [
    picks.relation ?? ">=",
    picks.amount ?? (metric?.isChance ? "50%" : "3"),
  ];
  const axes = spec.answer.axes.value;
  const add = () => {
    const tests = axes.flatMap(({ path }) => {
      const value = picks[`axis ${path}`];
      return value ? [`${path} == ${Number.isNaN(Number(value)) ? `'${value}'` : value}`] : [];
    });
    const value = {
      ...(picks.says?.trim() && { says: picks.says.trim() }),
      ...(tests.length > 0 && { where: tests.join(" and ") }),
      expect: `${metric?.value ?? ""} ${relation} ${asAmount(amount, metric)}`,
    };
    spec.edit([{ op: "push", path: ["claim"], value }]);
    onClose();
  };
  return (
    <Dialog title={say("A new claim")} verb={say("Add")} onSubmit={add} onClose={onClose}>
      <p class="aside">{say("A claim is what you intend. Each answer says whether it holds.")}</p>
      <div class="line">
        <Choose
          label={say("Result")}
          options={form.metrics}
          value={metric?.value ?? ""}
          onPick={set("metric")}
        />
        <Choose
          label={say("Compared how")}
          options={relations}
          value={relation}
          onPick={set("relation")}
        />
        <Type
          label={say("With what")}
          class="number"
          value={amount}
          onType={set("amount")}
          required
        />
      </div>
      <div class="line">
        {axes.map(({ path, label, options }) => (
          <Choose
            key={path}
            label={label}
            options={[{ value: "", label: say("in every case") }, ...options]}
            value={picks[`axis ${path}`] ?? ""}
            onPick={set(`axis ${path}`)}
          />
        ))}
      </div>
      <Type
        label={say("In your own words, for the book")}
        value={picks.says ?? ""}
        onType={set("says")}
      />
    </Dialog>
  );
}

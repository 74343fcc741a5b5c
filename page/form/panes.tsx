// The form's tabs, each for one thing that a designer does.

import { useId } from "preact/hooks";

import type { FormAxis, FormField, JsonValue, SpecEdit, SpecForm } from "../messages";
import { say } from "../say";
import { allFields } from "../session/fields";
import { Choose, Opener, Picker, SignButton, Worded } from "../ui/widgets";
import { BuildAbility } from "./abilities";
import { AddClaim } from "./claims";
import { AxisControl } from "./controls";
import { useSpec } from "./editing";
import { Card, Field, FieldProblems, Fields, List } from "./field";
import { NameButtons, NameDialog } from "./naming";
import { variableKeys } from "./variables";

interface PaneProps {
  form: SpecForm;
}

const isSection = (field: FormField) => field.control === "table" || field.control === "list";

function Section({ title, about, fields }: { title: string; about?: string; fields: FormField[] }) {
  const id = useId();
  if (fields.length === 0) return null;
  return (
    <section class="card depth-1" role="group" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {about && <p class="aside">{about}</p>}
      <Fields fields={fields} />
    </section>
  );
}

export function VariantPicker({ form }: PaneProps) {
  const { variant } = useSpec();
  if (form.variants.length === 0) return null;
  const options = [{ value: "", label: say("all variants") }, ...form.variants];
  return (
    <div class={variant.value === null ? "variant" : "variant chosen"}>
      <Choose
        label={say("Changes go to")}
        options={options}
        value={variant.value ?? ""}
        onPick={(name) => (variant.value = name || null)}
      />
    </div>
  );
}

export function SetupPane({ form }: PaneProps) {
  const isCard = (field: FormField) =>
    field.control === "table" && (field.isMain || field.isWritten);
  return (
    <>
      <div class="card depth-1">
        {form.about.map((field) => (
          <Field key={field.key} field={field} />
        ))}
      </div>
      {form.setup.filter(isCard).map((field) => (
        <Field key={field.key} field={field} />
      ))}
      <Section title={say("The situation")} fields={form.setup.filter((field) => !isCard(field))} />
    </>
  );
}

export function RulesPane({ form }: PaneProps) {
  const adder = <BuildAbility label={say("+ Build a house rule")} />;
  return (
    <>
      {form.rules.map((field) =>
        field.key === "abilities" ? (
          <Card key={field.key} field={field} adder={adder} />
        ) : (
          <Field key={field.key} field={field} />
        ),
      )}
      <Includes form={form} />
    </>
  );
}

function fileOfEntry(entry: JsonValue) {
  const file = typeof entry === "object" && entry !== null && "file" in entry ? entry.file : entry;
  return typeof file === "string" ? file : "";
}

function Includes({ form }: PaneProps) {
  const [spec, id] = [useSpec(), useId()];
  const names = form.includes.map(fileOfEntry);
  const left = form.bundled.filter(({ value }) => !names.includes(value));
  if (names.length + left.length === 0) return null;
  const remove = (at: number) =>
    spec.edit([{ op: "remove", path: names.length === 1 ? ["include"] : ["include", at + 1] }]);
  const options = left.map(({ value, label }) => ({
    value,
    label: `${value}: ${label.replace(/\. .*/, "")}`,
  }));
  return (
    <section class="card depth-1" role="group" aria-labelledby={id}>
      <h2 id={id}>{say("Included files")}</h2>
      <p class="aside">{say("Their rules and monsters count as this file's own.")}</p>
      <div class="chips">
        {names.map((label, at) => (
          <span key={at} class="chip">
            {label}
            <SignButton
              sign="cross"
              label={say("Remove {label}", { label })}
              onClick={() => remove(at)}
            />
          </span>
        ))}
        <Picker
          class="add"
          label={say("Included files")}
          options={[{ value: "", label: say("add…") }, ...options]}
          value=""
          onPick={(value) => spec.edit([{ op: "push", path: ["include"], value }])}
        />
      </div>
    </section>
  );
}

function AxisRow({ axis, form }: { axis: FormAxis } & PaneProps) {
  const [spec, id] = [useSpec(), useId()];
  const { label, path } = axis;
  const options = allFields(form).find((field) => field.id === axis.id)?.options;
  return (
    <div class="row" data-id={axis.id}>
      <div class="name">
        <label for={id}>{label}</label>
      </div>
      <div class="control">
        <AxisControl id={id} axis={axis} options={options} />
      </div>
      <div class="tools">
        <SignButton
          sign="cross"
          label={say("Stop comparing {label}", { label })}
          onClick={() => spec.edit([{ op: "unsweep", path }])}
        />
      </div>
      <FieldProblems field={axis} id={id} />
    </div>
  );
}

export function ComparePane({ form }: PaneProps) {
  const spec = useSpec();
  const keys = variableKeys(form).filter(({ field }) => !field.axis);
  const sweep = (id: string) => {
    const field = keys.find(({ value }) => value === id)?.field;
    if (field) spec.edit([{ op: "sweep", path: field.path, value: field.sweep }]);
  };
  const names = form.variants.map(({ value }) => value);
  const addVariant = (name: string) => {
    const all = names.length > 0 ? [name] : [say("as-it-is"), name];
    spec.edit(all.map((name): SpecEdit => ({ op: "set", path: ["variants", name], value: {} })));
    void spec.caughtUp().then(() => (spec.variant.value = name));
  };
  return (
    <>
      <section class="card depth-1">
        <h2>{say("Values side by side")}</h2>
        <p class="aside">{say("The answer has a case for each combination of these values.")}</p>
        {form.axes.map((axis) => (
          <AxisRow key={axis.id} axis={axis} form={form} />
        ))}
        <div class="foot">
          <Picker
            class="add"
            label={say("Compare the values of")}
            options={[{ value: "", label: say("add…") }, ...keys]}
            value=""
            onPick={sweep}
          />
        </div>
      </section>
      <section class="card depth-1">
        <h2>{say("Variants")}</h2>
        <p class="aside">{say("A variant is a named set of changes, shown beside the others.")}</p>
        {form.variants.map(({ value: key, label }) => (
          <div key={key} class="heading">
            <span>{label}</span>
            <div class="tools">
              <NameButtons
                siblings={names}
                field={{ id: key, key, label, path: ["variants", key], home: { in: "spec" } }}
              />
            </div>
          </div>
        ))}
        <div class="foot">
          <Opener label={say("+ Add a variant")} class="link">
            {(close) => (
              <NameDialog
                title={say("A new variant")}
                verb={say("Add")}
                name=""
                taken={names}
                onName={addVariant}
                onClose={close}
              >
                <p class="aside">
                  <Worded text={say("What you change next goes to this variant alone.")} />
                </p>
              </NameDialog>
            )}
          </Opener>
        </div>
      </section>
    </>
  );
}

export function ReportPane({ form }: PaneProps) {
  const claims = form.report.find(({ key }) => key === "claim");
  const others = form.report.filter((field) => field !== claims);
  const isOwnCard = (field: FormField) =>
    isSection(field) && (field.key !== "rating" || form.opponents !== null);
  return (
    <>
      {claims && <List field={claims} adder={<AddClaim form={form} />} />}
      {others.filter(isOwnCard).map((field) => (
        <Field key={field.key} field={field} />
      ))}
      <Section title={say("Pages")} fields={others.filter((field) => !isSection(field))} />
      <Section
        title={say("Trials and precision")}
        about={say("More trials give surer numbers, and take longer.")}
        fields={form.run}
      />
    </>
  );
}

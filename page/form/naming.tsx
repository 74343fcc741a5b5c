// Adding, renaming, duplicating and removing whatever the user names.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import type { FormField } from "../messages";
import { say } from "../say";
import { allFields, folded } from "../session/fields";
import { Choose, Dialog, Opener, Picker, SignButton, Type } from "../ui/widgets";
import { fileOf, freeName, useEdit, useSpec } from "./editing";

interface NameDialogProps {
  title: string;
  verb: string;
  name: string;
  taken: string[];
  onName: (name: string) => void;
  onClose: () => void;
  isBlocked?: boolean;
  children?: ComponentChildren;
}

export function NameDialog({
  name: first,
  taken,
  onName,
  isBlocked,
  children,
  ...dialog
}: NameDialogProps) {
  const [name, setName] = useState(first);
  const isTaken = taken.some((other) => folded(other.trim()) === folded(name.trim()));
  const submit = () => {
    onName(name.trim());
    dialog.onClose();
  };
  return (
    <Dialog {...dialog} onSubmit={submit} isBlocked={isTaken || !name.trim() || isBlocked}>
      <Type label={say("thing::Name")} value={name} onType={setName} required />
      {isTaken && (
        <p role="alert" class="problem">
          {say("That name is taken.")}
        </p>
      )}
      {children}
    </Dialog>
  );
}

export function AddEntry({ table, label }: { table: FormField; label?: string }) {
  const [spec, edit, [start, setStart]] = [useSpec(), useEdit(table), useState(0)];
  const add = (name: string) => {
    edit({ op: "set", path: [...table.path, name], value: table.entries[start]?.value });
    spec.opened.value = [...spec.opened.value, `${table.id}.${name}`];
  };
  const title = say("Add to {label}", { label: table.label });
  if (table.options.length > 0) {
    const left = table.options.filter(({ value }) =>
      table.children.every(({ key }) => key !== value),
    );
    return (
      <Picker
        class="add"
        label={title}
        options={[{ value: "", label: say("add…") }, ...left]}
        value=""
        onPick={add}
      />
    );
  }
  const starts = table.entries.map(({ label }, at) => ({ value: String(at), label }));
  return (
    <Opener label={label ?? `+ ${title}`} class="link">
      {(close) => (
        <NameDialog
          title={title}
          verb={say("Add")}
          name=""
          taken={table.children.map(({ key }) => key)}
          onName={add}
          onClose={close}
        >
          {starts.length > 1 && (
            <Choose
              label={say("It starts from")}
              options={starts}
              value={String(start)}
              onPick={(at) => setStart(Number(at))}
            />
          )}
        </NameDialog>
      )}
    </Opener>
  );
}

type Named = Pick<FormField, "id" | "key" | "label" | "path" | "home"> & { isWritten?: boolean };

export function NameButtons({ field, siblings }: { field: Named; siblings?: string[] }) {
  const spec = useSpec();
  const { key, label, path, home } = field;
  if (home.in === "sheet" || home.in === "builtIn" || field.isWritten === false) return null;
  const taken = () => {
    const isHolder = (table: FormField) => table.children.some(({ id }) => id === field.id);
    return (
      siblings ??
      allFields(spec.form.value)
        .find(isHolder)
        ?.children.map(({ key }) => key) ??
      []
    );
  };
  const more = { file: fileOf(field), variant: null };
  const rename = (to: string) => to !== key && spec.change({ rename: path, to });
  const duplicate = (value: string) => spec.edit([{ op: "duplicate", path, value }], more);
  const remove = (
    <SignButton
      sign="cross"
      label={say("Remove {label}", { label })}
      onClick={() => spec.edit([{ op: "drop", path }], more)}
    />
  );
  // The name of an entry within a group or a rule is that of something else.
  if (path.length > 2) return remove;
  return (
    <>
      <Opener sign="pencil" label={say("Rename {label}", { label })}>
        {(close) => (
          <NameDialog
            title={say("Rename {label}", { label })}
            verb={say("Rename")}
            name={key}
            taken={taken().filter((name) => name !== key)}
            onName={rename}
            onClose={close}
          >
            <p class="aside">{say("Each use of the name changes with it.")}</p>
          </NameDialog>
        )}
      </Opener>
      <Opener sign="copy" label={say("Duplicate {label}", { label })}>
        {(close) => (
          <NameDialog
            title={say("Duplicate {label}", { label })}
            verb={say("Duplicate")}
            name={freeName(key, taken())}
            taken={taken()}
            onName={duplicate}
            onClose={close}
          />
        )}
      </Opener>
      {remove}
    </>
  );
}

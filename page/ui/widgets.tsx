// The small parts that every screen is made of.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { LabelledValue, PlacedProblem } from "../messages";
import { say } from "../say";
import { problemsOf } from "../session/host";

const SIGNS = {
  back: "M10 3 5 8l5 5",
  undo: "M6 2.5 2.5 6 6 9.5M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 2.5 3.5 3.5L10 9.5M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  cross: "m4 4 8 8m0-8-8 8",
  up: "m3.5 10 4.5-4.5 4.5 4.5",
  down: "m3.5 6 4.5 4.5L12.5 6",
  bars: "M3.5 13.5v-3m4.5 3v-7m4.5 7v-11",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12m2-11.5v11M12 4v8",
  pencil: "m3 13 .7-3L11 2.7 13.3 5 6 12.3z",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  help: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M6.2 6.3C6.3 4 9.8 4.1 9.8 6.2 9.8 7.6 8 7.5 8 9m0 2.3v.1",
};

export function Sign({ name }: { name: keyof typeof SIGNS }) {
  return (
    <svg class="sign" viewBox="0 0 16 16" aria-hidden="true">
      <path d={SIGNS[name]} />
    </svg>
  );
}

interface SignButtonProps {
  sign: keyof typeof SIGNS;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  pressed?: boolean;
}

export function SignButton({ sign, label, onClick, disabled, pressed }: SignButtonProps) {
  return (
    <button
      type="button"
      class="signed"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <Sign name={sign} />
    </button>
  );
}

/** With what stands between backticks as code. */
export function Worded({ text }: { text: string }) {
  return (
    <>{text.split(/`([^`]*)`/).map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>
  );
}

export function Notice({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="notice" role="alert">
      <p>
        <Worded text={text} />
      </p>
      {children}
    </div>
  );
}

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function ProblemNote({
  problem,
  children,
}: {
  problem: PlacedProblem;
  children?: ComponentChildren;
}) {
  return (
    <div class={problem.isMissing ? "problem missing" : "problem"}>
      <p>
        <Worded text={capitalised(problem.cause)} />
      </p>
      {problem.hints.map((hint) => (
        <p key={hint} class="hint">
          <Worded text={capitalised(hint)} />
        </p>
      ))}
      {children}
    </div>
  );
}

export function Problems({ problems, id }: { problems: PlacedProblem[]; id?: string }) {
  if (problems.length === 0) return null;
  return (
    <div role="alert" id={id} class="problems">
      {problems.map((problem, at) => (
        <ProblemNote key={at} problem={problem}>
          {problem.line === null && problem.file && <p class="hint">{problem.file}</p>}
        </ProblemNote>
      ))}
    </div>
  );
}

export function Labelled({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="labelled">
      <span>{label}</span>
      {children}
    </label>
  );
}

export type PickerOption = LabelledValue & { group?: string };

interface PickerProps {
  options: PickerOption[];
  value: string;
  onPick: (value: string) => void;
  id?: string;
  label?: string;
  class?: string;
}

export function Picker({ options, value, onPick, label, ...rest }: PickerProps) {
  const some = (group?: string) =>
    options
      .filter((option) => option.group === group)
      .map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ));
  const groups = [...new Set(options.map((option) => option.group))];
  const pick = (select: HTMLSelectElement) => {
    const picked = select.value;
    select.value = value;
    onPick(picked);
  };
  return (
    <select
      {...rest}
      aria-label={label}
      value={value}
      onChange={(event) => pick(event.currentTarget)}
    >
      {groups.map((group) =>
        group === undefined ? (
          some()
        ) : (
          <optgroup key={group} label={group}>
            {some(group)}
          </optgroup>
        ),
      )}
    </select>
  );
}

export function Choose({ label, ...picker }: PickerProps & { label: string }) {
  const id = useId();
  return (
    <div class="labelled">
      <label for={id}>{label}</label>
      <Picker {...picker} id={id} />
    </div>
  );
}

export function chosen<Option extends LabelledValue>(
  options: Option[],
  value: string | undefined,
  usual = options[0],
) {
  return options.find((option) => option.value === value) ?? usual;
}

interface TypeProps {
  label: string;
  value: string;
  onType: (text: string) => void;
  class?: string;
  required?: boolean;
}

export function Type({ label, value, onType, ...rest }: TypeProps) {
  return (
    <Labelled label={label}>
      <input
        {...rest}
        type="text"
        autocomplete="off"
        value={value}
        onInput={(event) => onType(event.currentTarget.value)}
      />
    </Labelled>
  );
}

interface TabsProps<Name> {
  label: string;
  tabs: { value: Name; label: string; isFaulty?: boolean }[];
  value: Name;
  onPick: (name: Name) => void;
  children: ComponentChildren;
}

export function Tabs<Name extends string>({
  label,
  tabs,
  value,
  onPick,
  children,
}: TabsProps<Name>) {
  const id = useId();
  const move = (event: KeyboardEvent, at: number) => {
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[
      event.key
    ];
    const tab = to === undefined ? undefined : tabs.at(to);
    if (!tab) return;
    event.preventDefault();
    onPick(tab.value);
    document.getElementById(`${id}-${tab.value}`)?.focus();
  };
  return (
    <>
      <div role="tablist" aria-label={label}>
        {tabs.map((tab, at) => (
          <button
            key={tab.value}
            type="button"
            role="tab"
            id={`${id}-${tab.value}`}
            class={tab.isFaulty ? "faulty" : undefined}
            aria-selected={tab.value === value}
            tabindex={tab.value === value ? 0 : -1}
            onClick={() => onPick(tab.value)}
            onKeyDown={(event) => move(event, at)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div
        key={value}
        role="tabpanel"
        tabindex={0}
        aria-labelledby={`${id}-${value}`}
        class={`panel ${value}`}
      >
        {children}
      </div>
    </>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  /** What its main button says, and does. */
  verb?: string;
  onSubmit?: () => void;
  isBlocked?: boolean;
  /** There is nothing in it to cancel. */
  isFinal?: boolean;
  class?: string;
  buttons?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog({
  title,
  onClose,
  verb,
  onSubmit,
  isBlocked,
  isFinal,
  buttons,
  children,
  ...rest
}: DialogProps) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  // At once, so that no key goes to what is behind it.
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector("input[type=text]:required")?.closest("input")?.select();
    return () => {
      // Something that the dialog made may have taken the focus already.
      queueMicrotask(
        () => document.activeElement === document.body && (opener as HTMLElement).focus(),
      );
    };
  }, [dialog]);
  const submit = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
    if (!isBlocked) onSubmit?.();
  };
  return (
    <dialog {...rest} ref={dialog} aria-labelledby={id} onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id={id}>{title}</h2>
        <div class="content">{children}</div>
        <div class="buttons">
          {verb && (
            <button class="primary" disabled={isBlocked}>
              {verb}
            </button>
          )}
          {buttons}
          <button type="button" onClick={onClose}>
            {verb && !isFinal ? say("dialog::Cancel") : say("Close")}
          </button>
        </div>
      </form>
    </dialog>
  );
}

/** A button, and the dialog that it opens. */
export function Opener(props: {
  label: string;
  class?: string;
  sign?: keyof typeof SIGNS;
  children: (close: () => void) => ComponentChildren;
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {props.sign ? (
        <SignButton sign={props.sign} label={props.label} onClick={() => setOpen(true)} />
      ) : (
        <button type="button" class={props.class} onClick={() => setOpen(true)}>
          {props.label}
        </button>
      )}
      {isOpen && props.children(() => setOpen(false))}
    </>
  );
}

/** What `load` gives, asked anew when `key` changes. The last value stays until the next comes. */
export function useAsked<Value>(key: string, load: () => Promise<Value>) {
  const [state, setState] = useState<{ key?: string; value?: Value; problems: PlacedProblem[] }>({
    problems: [],
  });
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setState({ key, value, problems: [] }),
      (error: unknown) => isWanted && setState({ key, problems: problemsOf(error) }),
    );
    return () => void (isWanted = false);
  }, [key]);
  return { ...state, isCurrent: state.key === key };
}

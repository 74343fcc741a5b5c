// One spec on the screen: its form or text on the left, and its answers on the right.

import { useEffect, useRef, useState } from "preact/hooks";

import { SpecContext, useSpec } from "../form/editing";
import { ComparePane, ReportPane, RulesPane, SetupPane, VariantPicker } from "../form/panes";
import { gallery } from "../home/gallery";
import type { PlacedProblem, OpeningQuestion } from "../messages";
import { MonstersPane } from "../monsters/grid";
import { Results, type ResultTab } from "../results/results";
import { href, type SpecAddress } from "../route";
import { say } from "../say";
import { fieldOf, flattened, type Pane, panesOf } from "../session/fields";
import { problemsOf } from "../session/host";
import { OpenSpec } from "../session/spec";
import { Header } from "../ui/header";
import { Problems, Tabs } from "../ui/widgets";
import { Notices } from "./notices";
import { ProblemList } from "./problems";
import { type TextPlace, TextPane } from "./text";
import { Toolbar } from "./toolbar";

/** The tabs that each question opens on. */
const OPENINGS: Record<OpeningQuestion, [Pane, ResultTab]> = {
  survival: ["setup", "answer"],
  strength: ["setup", "tune"],
  bestiary: ["monsters", "answer"],
  houseRule: ["rules", "answer"],
};

export function Editor({ folder, at }: { folder: string; at: SpecAddress }) {
  const [[spec, setSpec], [problems, setProblems]] = [
    useState<OpenSpec | null>(null),
    useState<PlacedProblem[]>([]),
  ];
  useEffect(() => {
    const opening = OpenSpec.open(folder, at);
    opening.then(setSpec, (error: unknown) => setProblems(problemsOf(error)));
    return () =>
      void opening.then(
        (spec) => spec.close(),
        () => undefined,
      );
  }, []);
  if (!spec) {
    return (
      <>
        <Header canGoBack />
        <main class="home">
          <Problems problems={problems} />
        </main>
      </>
    );
  }
  const question = gallery
    .peek()
    ?.questions.find(({ name }) => at.source === "starter" && name === at.name)?.question;
  return (
    <SpecContext.Provider value={spec}>
      <Workspace opening={OPENINGS[question ?? "survival"]} file={at.file} />
    </SpecContext.Provider>
  );
}

function Workspace({ opening, file }: { opening: [Pane, ResultTab]; file?: string }) {
  const [spec, left] = [useSpec(), useRef<HTMLDivElement>(null)];
  const [pane, setPane] = useState<Pane>(file ? "text" : opening[0]);
  const [place, setPlace] = useState<TextPlace>({ file });
  /** A phone has room for one half. */
  const [half, setHalf] = useState<"edit" | "results">("results");
  const [source, name] = [spec.files.source.value, spec.files.name.value];
  useEffect(() => {
    history.replaceState(history.state, "", href({ source, name }));
    document.title = `${name} · oddsmith`;
  }, [source, name]);

  const show = (problem: PlacedProblem) => {
    const form = spec.isFormOld.value ? null : spec.form.value;
    const found = (form ? panesOf(form) : [])
      .map(([pane, fields]) => ({ pane, ...fieldOf(flattened(fields), problem) }))
      .find(({ field }) => field);
    setHalf("edit");
    if (!found?.field || pane === "text") {
      setPane("text");
      return setPlace({ file: problem.file ?? undefined, line: problem.line ?? undefined });
    }
    const { id, isFolded } = found.field;
    if (isFolded) spec.opened.value = [...spec.opened.value, id];
    setPane(found.pane);
    setTimeout(() => {
      const row = left.current?.querySelector(`[data-id="${CSS.escape(id)}"]`);
      row?.querySelector<HTMLElement>("input, select, textarea, [contenteditable], .fold")?.focus();
      row?.scrollIntoView({ block: "center" });
    }, 50);
  };
  const switcher = (to: typeof half, label: string) => (
    <button type="button" aria-pressed={half === to} onClick={() => setHalf(to)}>
      {label}
    </button>
  );
  return (
    <>
      <Header canGoBack>
        <Toolbar />
      </Header>
      <Notices />
      <main class="workspace" data-half={half} data-pane={pane}>
        <div class="half edit" ref={left}>
          <Panes pane={pane} onPick={setPane} place={place} onPlace={setPlace} />
        </div>
        <div class="half results">
          <ProblemList onShow={show} />
          <Results first={opening[1]} />
        </div>
      </main>
      <nav class="switcher" aria-label={say("Halves of the page")}>
        {switcher("edit", say("verb::Change"))}
        {switcher(
          "results",
          spec.answer.problems.value.length > 0 ? say("Errors") : say("Answers"),
        )}
      </nav>
    </>
  );
}

const FORM_PANES = {
  setup: SetupPane,
  monsters: MonstersPane,
  rules: RulesPane,
  compare: ComparePane,
  report: ReportPane,
};

function Panes({
  pane,
  onPick,
  ...text
}: {
  pane: Pane;
  onPick: (pane: Pane) => void;
  place: TextPlace;
  onPlace: (place: TextPlace) => void;
}) {
  const spec = useSpec();
  const [form, faulty] = [spec.form.value, spec.problemsByField.value];
  const all: [Pane, string, unknown][] = [
    ["setup", say("Setup"), form],
    ["monsters", say("Monsters"), form?.presets],
    ["rules", say("Rules"), form?.rules.length],
    ["compare", say("Compare"), form],
    ["report", say("Report"), form],
    ["text", say("Text"), true],
  ];
  const isFaulty = (pane: Pane) =>
    !!form &&
    faulty.size > 0 &&
    panesOf(form).some(
      ([name, fields]) => name === pane && flattened(fields).some(({ id }) => faulty.has(id)),
    );
  const tabs = all
    .filter(([, , isThere]) => isThere)
    .map(([value, label]) => ({ value, label, isFaulty: isFaulty(value) }));
  if (!form && !spec.isFormOld.value) return null;
  const shown = tabs.some(({ value }) => value === pane) ? pane : "text";
  const FormPane = shown === "text" ? null : FORM_PANES[shown];
  return (
    <Tabs label={say("What to change")} tabs={tabs} value={shown} onPick={onPick}>
      {FormPane && form ? (
        <>
          {spec.isFormOld.value && (
            <p class="warning">
              {say(
                "The text has an error, so this form is out of date. Mend it under Text, or undo.",
              )}
            </p>
          )}
          {shown !== "report" && <VariantPicker form={form} />}
          <FormPane form={form} />
        </>
      ) : (
        <TextPane {...text} />
      )}
    </Tabs>
  );
}

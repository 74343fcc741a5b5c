// The right half of the editor: the answer, and a tab for each other question.

import { useEffect, useMemo, useState } from "preact/hooks";

import { useSpec } from "../form/editing";
import type { SpecForm, SpecOffer } from "../messages";
import { say } from "../say";
import { Job } from "../session/job";
import { Problems, Tabs } from "../ui/widgets";
import { ApplyDialog } from "./apply";
import { PinButton, Pins } from "./pins";
import * as questions from "./questions";
import { Screen, Status } from "./screen";

const TOOLS = {
  trial: questions.trial,
  tune: questions.tune,
  weigh: questions.weigh,
  rate: questions.rate,
  smart: questions.smart,
};

type Tool = keyof typeof TOOLS;
export type ResultTab = Tool | "answer";

/** A `first` tab that is a tool runs at once. */
export function Results({ first }: { first: ResultTab }) {
  const spec = useSpec();
  const [[wanted, setTab], [offer, setOffer]] = [useState(first), useState<SpecOffer | null>(null)];
  const [picks, setPicks] = useState<Partial<Record<Tool, questions.Picks>>>({});
  const jobs = useMemo(() => new Map(Object.keys(TOOLS).map((tool) => [tool, new Job()])), []);
  useEffect(() => () => jobs.forEach((job) => job.stop()), [jobs]);

  const form = spec.form.value;
  const isRated = spec.answer.finished.value?.shown.files.includes("ratings.html");
  const all: [ResultTab, string, unknown][] = [
    ["answer", say("Answer"), true],
    ["trial", say("One trial"), form && !isRated],
    ["tune", say("Tune"), form && !isRated],
    ["weigh", say("tab::Weigh"), form && !isRated],
    ["rate", say("tab::Rate"), form?.opponents && !isRated],
    ["smart", say("Smart tactics"), form && !isRated && questions.searchableLists(form).length],
  ];
  const tabs = all.filter(([, , isThere]) => isThere).map(([value, label]) => ({ value, label }));
  const tab = tabs.some(({ value }) => value === wanted) ? wanted : "answer";
  const [job, basis] = [jobs.get(tab), spec.basis.value];
  const finished = spec.answer.answerTo(basis);
  return (
    <Tabs label={say("Answers")} tabs={tabs} value={tab} onPick={setTab}>
      {tab !== "answer" && job && form ? (
        <ToolPanel
          tool={tab}
          form={form}
          job={job}
          isEager={tab === first}
          picks={picks[tab] ?? {}}
          pick={(more) => setPicks({ ...picks, [tab]: { ...picks[tab], ...more } })}
          onOffer={setOffer}
        />
      ) : (
        <>
          <Status job={spec.answer} basis={basis} onRun={() => spec.run()}>
            {finished && <PinButton finished={finished} />}
          </Status>
          <Pins />
          <Screen job={spec.answer} basis={basis} onOffer={setOffer} />
        </>
      )}
      {offer && <ApplyDialog offer={offer} onClose={() => setOffer(null)} />}
    </Tabs>
  );
}

interface ToolProps extends Pick<questions.Asking, "job" | "picks" | "pick"> {
  tool: Tool;
  form: SpecForm;
  isEager: boolean;
  onOffer: (offer: SpecOffer) => void;
}

function ToolPanel({ tool, isEager, onOffer, ...asking }: ToolProps) {
  const [spec, { job }] = [useSpec(), asking];
  const { about, verb, study, inputs } = TOOLS[tool]({ ...asking, axes: spec.answer.axes.value });
  const basis = spec.basis.value + JSON.stringify(study);
  const run = () => job.start(spec.request({ study: { study, file: null } }), basis);
  const hasAxes = spec.answer.shown.value !== null;
  useEffect(() => {
    if (!verb || (isEager && hasAxes && job.state.peek() === "idle")) run();
    else if (job.state.peek() === "working" && job.asked !== basis) job.stop();
  }, [basis, hasAxes]);
  const submit = (event: Event) => {
    event.preventDefault();
    run();
  };
  // Those of the spec itself are over the tabs already.
  const isSound = spec.answer.problems.value.length === 0;
  return (
    <>
      <form class="question" onSubmit={submit}>
        <p class="aside">{about}</p>
        {inputs}
        {verb && <button class="primary">{verb}</button>}
      </form>
      <Status job={job} basis={basis} />
      {isSound && job.asked === basis && <Problems problems={job.problems.value} />}
      <Screen job={job} basis={basis} onOffer={onOffer} />
    </>
  );
}

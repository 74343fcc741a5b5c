// Pinned answers, each with what has changed since.

import { useEffect, useMemo, useState } from "preact/hooks";

import { useSpec } from "../form/editing";
import { NameDialog } from "../form/naming";
import { say } from "../say";
import { type Finished, Job } from "../session/job";
import type { OpenSpec } from "../session/spec";
import { recall, remember, revision } from "../store";
import { Opener, Problems, Sign, SignButton } from "../ui/widgets";
import { Screen, Status } from "./screen";

interface Pin {
  name: string;
  /** The spec with its includes written in. */
  resolved: string;
  /** Its own file as it then was. */
  text: string;
}

export function pinsKey({ folder, files }: OpenSpec) {
  return `pins:${folder}:${files.source.value}/${files.name.value}`;
}

function usePins() {
  const key = pinsKey(useSpec());
  const pins = useMemo(() => (recall(key) ?? []) as Pin[], [key, revision.value]);
  return [pins, (pins: Pin[]) => remember(key, pins.length > 0 ? pins : null)] as const;
}

export function PinButton({ finished: { shown } }: { finished: Finished }) {
  const [spec, [pins, setPins]] = [useSpec(), usePins()];
  if (pins.some(({ resolved }) => resolved === shown.resolved))
    return <span class="aside">{say("Pinned")}</span>;
  const pin = () => {
    let number = pins.length + 1;
    while (pins.some(({ name }) => name === say("Pin {number}", { number }))) number++;
    setPins([
      { name: say("Pin {number}", { number }), resolved: shown.resolved, text: spec.files.text },
      ...pins,
    ]);
  };
  return (
    <button
      type="button"
      class="small"
      title={say("Later answers will say what has changed since this one")}
      onClick={pin}
    >
      {say("Pin this answer")}
    </button>
  );
}

export function Pins() {
  const [pins, setPins] = usePins();
  const change = (old: Pin, ...now: Pin[]) =>
    setPins(pins.flatMap((pin) => (pin === old ? now : [pin])));
  return (
    <>
      {pins.map((pin, at) => (
        <PinCard
          key={pin.resolved}
          pin={pin}
          isNewest={at === 0}
          taken={pins.filter((it) => it !== pin).map(({ name }) => name)}
          onChange={(...now) => change(pin, ...now)}
        />
      ))}
    </>
  );
}

function PinCard({
  pin,
  isNewest,
  taken,
  onChange,
}: {
  pin: Pin;
  isNewest: boolean;
  taken: string[];
  onChange: (...now: Pin[]) => void;
}) {
  const [spec, job, [chosen, setOpen]] = [
    useSpec(),
    useMemo(() => new Job(), []),
    useState<boolean | null>(null),
  ];
  const [basis, isOpen, { name }] = [spec.basis.value + pin.name, chosen ?? isNewest, pin];
  // The answer itself has the processor first.
  const now = spec.answer.answerTo(spec.basis.value)?.shown.resolved;
  const isSame = now === pin.resolved;
  const run = () =>
    job.start(
      spec.request({ study: { study: { compare: { name, pinned: pin.resolved } }, file: null } }),
      basis,
    );
  useEffect(() => {
    if (isOpen && now !== undefined && !isSame) run();
    return () => job.stop();
  }, [isOpen, now, basis]);
  return (
    <section class="pin" role="group" aria-label={name}>
      <div class="heading">
        <h2>
          <button
            type="button"
            class="fold"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            <Sign name={isOpen ? "up" : "down"} />
            {say("Since {name}", { name })}
          </button>
        </h2>
        <div class="tools">
          <SignButton
            sign="undo"
            label={say("Go back to {name}", { name })}
            disabled={isSame}
            onClick={() => spec.files.change({ [spec.files.name.value]: pin.text })}
          />
          <Opener sign="pencil" label={say("Rename {label}", { label: name })}>
            {(close) => (
              <NameDialog
                title={say("Rename {label}", { label: name })}
                verb={say("Rename")}
                name={name}
                taken={taken}
                onName={(name) => onChange({ ...pin, name })}
                onClose={close}
              />
            )}
          </Opener>
          <SignButton
            sign="cross"
            label={say("Remove {label}", { label: name })}
            onClick={() => onChange()}
          />
        </div>
      </div>
      {isOpen && isSame && (
        <p class="aside">
          {say("Nothing has changed. Change something, and this will say what it did.")}
        </p>
      )}
      {isOpen && !isSame && (
        <>
          <Status job={job} basis={basis} onRun={run} />
          <Problems problems={job.problems.value} />
          <Screen job={job} basis={basis} isBrief />
        </>
      )}
    </section>
  );
}

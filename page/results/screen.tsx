// The blocks of an answer: charts, tables, verdicts and a trial's story.

import type { ComponentChildren } from "preact";

import type {
  ClaimText,
  Downloads,
  Narrative,
  RunIn,
  ScreenBlock,
  SpecOffer,
  StatCard,
} from "../messages";
import { say } from "../say";
import { copy } from "../session/download";
import type { Job } from "../session/job";
import { Worded } from "../ui/widgets";
import { BlockDownloads, useDeed, WholeReport } from "./downloads";
import { ResultTable } from "./table";

interface ScreenProps {
  job: Job;
  /** What an answer to the present question would rest on. */
  basis: string;
  onOffer?: (offer: SpecOffer) => void;
}

/**
 * A preview has only its lead. The rest of the last finished screen stays under it, dimmed, so
 * that the page doesn't jump, but without its verdicts.
 */
export function Screen({ job, basis, onOffer, isBrief }: ScreenProps & { isBrief?: boolean }) {
  const [shown, last, current] = [job.shown.value, job.finished.value?.shown, job.answerTo(basis)];
  if (!shown) return null;
  const part = (blocks: ScreenBlock[], isStale: boolean) => (
    <div class="blocks" data-stale={isStale || undefined} inert={isStale}>
      {blocks.map((block, at) =>
        block.type === "claim" && shown !== last ? null : (
          <Block
            key={at}
            block={block}
            onOffer={current ? onOffer : undefined}
            downloads={(downloads) =>
              current && <BlockDownloads finished={current} downloads={downloads} />
            }
          />
        ),
      )}
    </div>
  );
  return (
    <>
      {part(shown.blocks.slice(0, shown.lead), job.basis.value !== basis)}
      {last && !isBrief && part(last.blocks.slice(last.lead), !current)}
    </>
  );
}

export function Status({
  job,
  basis,
  onRun,
  children,
}: Omit<ScreenProps, "onOffer"> & { onRun?: () => void; children?: ComponentChildren }) {
  const [state, shown, finished] = [job.state.value, job.shown.value, job.answerTo(basis)];
  if (state === "idle") return null;
  const isCurrent = job.basis.value === basis;
  const trials = isCurrent && shown?.stage === "preview" ? shown.trials : null;
  const [sort, words] = ((): [string, string] => {
    if (state === "working")
      return [
        "working",
        trials
          ? say("Sharpening: {trials} {trials|trial|trials} so far", { trials })
          : say("Working…"),
      ];
    if (finished) return ["done", say("Finished")];
    if (state === "failed")
      return ["stale", shown ? say("Stale: this is the last good answer") : say("No answer yet")];
    if (trials)
      return ["stopped", say("Stopped: a preview from {trials} {trials|trial|trials}", { trials })];
    return shown && !isCurrent
      ? ["stale", say("Stale: something has changed since")]
      : ["stopped", say("Stopped")];
  })();
  return (
    <div class="status" data-state={sort}>
      <span class="state" role={sort === "working" ? undefined : "status"}>
        {words}
      </span>
      {state === "working" && (
        <progress aria-label={say("Progress")} max={100} value={job.percent.value} />
      )}
      <div class="buttons">
        {state === "working" && (
          <button type="button" class="small" onClick={() => job.stop()}>
            {say("work::Cancel")}
          </button>
        )}
        {state === "stopped" && !finished && onRun && (
          <button type="button" class="small" onClick={onRun}>
            {say("Run")}
          </button>
        )}
        {finished && children}
        {finished && <WholeReport finished={finished} />}
      </div>
    </div>
  );
}

interface BlockProps {
  block: ScreenBlock;
  onOffer?: (offer: SpecOffer) => void;
  downloads: (downloads: Downloads) => ComponentChildren;
}

function Block({ block, onOffer, downloads }: BlockProps) {
  switch (block.type) {
    case "chart":
      return (
        <figure>
          <div
            class="scroll"
            tabindex={0}
            role="img"
            aria-label={say("A chart; its numbers are in the tables")}
          >
            <div
              class="picture"
              style={{ "--width": `${block.width}px` }}
              dangerouslySetInnerHTML={{ __html: block.svg }}
            />
          </div>
          <div class="under">{downloads(block.export)}</div>
        </figure>
      );
    case "table":
      return (
        <ResultTable table={block} onOffer={onOffer}>
          {downloads(block.export)}
        </ResultTable>
      );
    case "heading":
      return <h2>{block.text}</h2>;
    case "list":
      return (
        <section class="listed">
          <h3>{block.title}</h3>
          {block.groups.map(({ name, items }) => runIn({ name, text: items.join(", ") }))}
        </section>
      );
    case "cards":
      return <div class="stat-blocks">{block.cards.map(statBlock)}</div>;
    case "entries":
      return <section class="listed">{block.entries.map(runIn)}</section>;
    case "claim":
      return claim(block);
    case "story":
      return <Story story={block} />;
    case "offer":
      return (
        <p>
          <button
            type="button"
            class="primary"
            disabled={!onOffer}
            onClick={() => onOffer?.(block.offer)}
          >
            {say("Use these lists")}
          </button>
        </p>
      );
    default:
      return (
        <p class={block.type}>
          <Worded text={block.text} />
        </p>
      );
  }
}

function runIn({ name, text }: RunIn) {
  return (
    <p>
      {name && <strong>{name} </strong>}
      {text}
    </p>
  );
}

function statBlock({ name, about, stats, entries }: StatCard) {
  return (
    <section key={name} class="listed">
      <h3>{name}</h3>
      {about.map((paragraph) => (
        <p key={paragraph}>
          <em>{paragraph}</em>
        </p>
      ))}
      <dl>
        {stats.map(({ name, text }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      {entries.map(runIn)}
    </section>
  );
}

function claim({ says, meaning, findings }: ClaimText) {
  return (
    <section class="claim">
      <h3>{says}</h3>
      <p class="aside">{meaning}</p>
      {findings.map(({ verdict, label, scope, details }) => (
        <div key={scope} class="finding">
          <span class={`verdict ${verdict}`}>{label}</span>
          {runIn({ name: scope && `${scope}.`, text: details })}
        </div>
      ))}
    </section>
  );
}

function Story({ story: { opening, lines } }: { story: Narrative }) {
  const [said, attempt] = useDeed();
  const line = (text: string, at: number) => {
    const depth = (text.length - text.trimStart().length) / 2;
    const isHeading = depth === 0 && lines[at + 1]?.startsWith(" ");
    return (
      <p key={at} class={isHeading ? "outer" : undefined} style={{ "--depth": depth }}>
        {text.trim()}
      </p>
    );
  };
  const copyAll = () =>
    attempt(() => copy({ "text/plain": [...opening, ...lines].join("\n") }), say("Copied."));
  return (
    <>
      <h3 class="opening">{opening.join("\n")}</h3>
      <div class="under">
        <span role="status" class="aside">
          {said}
        </span>
        <button type="button" class="link" onClick={copyAll}>
          {say("Copy the trial")}
        </button>
      </div>
      <div class="story">{lines.map(line)}</div>
    </>
  );
}

// The start page: the questions that a designer comes with, their project, and the examples.

import { useEffect, useMemo, useState } from "preact/hooks";

import type { Gallery, Origin, OpeningQuestion, SpecCard } from "../messages";
import { isRussian } from "../preferences";
import { Transfer } from "../project/transfer";
import { href } from "../route";
import { say } from "../say";
import { saveFile } from "../session/download";
import { allDrafts, hold, store, type StoredDraft } from "../session/drafts";
import { licences } from "../standalone/parts";
import { ProjectFileList, ProjectPicker } from "../standalone/projects";
import { revision } from "../store";
import { Header } from "../ui/header";
import { Dialog, Opener } from "../ui/widgets";
import { DiceBox } from "./dice";
import { readGallery } from "./gallery";

export function Home({ gallery }: { gallery: Gallery }) {
  useEffect(() => {
    const read = () => void readGallery();
    document.title = "oddsmith";
    read();
    addEventListener("focus", read);
    return () => removeEventListener("focus", read);
  }, []);
  return (
    <>
      <Header />
      <main class="home">
        <DiceBox gallery={gallery} />
        <Questions gallery={gallery} />
        <Drafts folder={gallery.folder} />
        <Project gallery={gallery} />
        <Glossary />
        <section>
          <h2>{say("Examples")}</h2>
          <p class="aside">{say("Change them as you like: saving makes your own copy.")}</p>
          <Cards source="shipped" cards={gallery.shipped} />
        </section>
        <section>
          <h2>{say("Other questions")}</h2>
          <Cards
            source="starter"
            cards={gallery.starter.filter(({ name }) =>
              gallery.questions.every((it) => it.name !== name),
            )}
          />
        </section>
        {IS_STANDALONE && (
          <button
            type="button"
            class="link"
            onClick={() => saveFile("oddsmith-licences.txt", licences())}
          >
            {say("Download the licences of oddsmith and its parts")}
          </button>
        )}
      </main>
    </>
  );
}

function Questions({ gallery }: { gallery: Gallery }) {
  const all: [OpeningQuestion, string, string][] = [
    [
      "survival",
      say("Will this party survive?"),
      say("Set heroes against foes, and see how often they win."),
    ],
    [
      "strength",
      say("How strong should this monster be?"),
      say("Say how hard the fight should be, and get the stats for that."),
    ],
    ["bestiary", say("Rate my bestiary"), say("Give each monster points, and the party a budget.")],
    [
      "houseRule",
      say("Is this house rule fair?"),
      say("Play the same fights with the rule and without it."),
    ],
  ];
  return (
    <section>
      <h2>{say("Or ask about a fight")}</h2>
      <div class="cards questions">
        {all.map(([question, title, about]) => (
          <div key={question} role="group" aria-label={title}>
            <h3>{title}</h3>
            <p class="aside">{about}</p>
            {gallery.questions
              .filter((it) => it.question === question)
              .map(({ name, game }) => (
                <a key={name} href={href({ source: "starter", name })}>
                  {game}
                </a>
              ))}
          </div>
        ))}
      </div>
    </section>
  );
}

function Drafts({ folder }: { folder: string }) {
  const drafts = useMemo(() => allDrafts(folder), [folder, revision.value]);
  if (drafts.length === 0) return null;
  const when = ({ time }: StoredDraft) =>
    time &&
    new Date(time).toLocaleString(isRussian.value ? "ru" : "en-GB", {
      dateStyle: "medium",
      timeStyle: "short",
    });
  return (
    <section>
      <h2>{say("Unsaved work")}</h2>
      <p class="aside">
        {say("It is kept in this browser alone, until you save it or discard it.")}
      </p>
      <ul class="cards">
        {drafts.map((draft) => (
          <li key={href(draft)}>
            <h3>
              <a href={href(draft)}>{draft.name}</a>
            </h3>
            <p class="aside">
              {when(draft)}{" "}
              {draft.isSetAside && <span class="tag">{say("set aside after a clash")}</span>}
            </p>
            <Opener label={say("Discard")} class="link">
              {(close) => <DiscardDialog folder={folder} draft={draft} onClose={close} />}
            </Opener>
          </li>
        ))}
      </ul>
    </section>
  );
}

function DiscardDialog({
  folder,
  draft,
  onClose,
}: {
  folder: string;
  draft: StoredDraft;
  onClose: () => void;
}) {
  const [isHeld, setHeld] = useState(false);
  const discard = async () => {
    const release = await hold(folder, draft);
    if (release) store(folder, draft, null);
    setHeld(!release);
    release?.();
  };
  return (
    <Dialog
      title={say("Discard the changes to {name}?", { name: draft.name })}
      verb={say("Discard")}
      onSubmit={() => void discard()}
      onClose={onClose}
    >
      <p role="status">
        {isHeld
          ? say("Another tab is working on them. Close that first.")
          : say("This can't be undone.")}
      </p>
    </Dialog>
  );
}

function Project({ gallery }: { gallery: Gallery }) {
  const { folder, own, isWhole } = gallery;
  return (
    <section class="project">
      <h2>{say("Your project")}</h2>
      {IS_STANDALONE ? (
        <ProjectPicker />
      ) : (
        <p class="aside">
          {own.length > 0
            ? say(
                "The folder {folder}. Each question that you save is a text file there, called a spec.",
                { folder },
              )
            : say("The folder {folder} has no questions yet. Ask one, and save it.", { folder })}
        </p>
      )}
      {!isWhole && <p class="aside">{say("It has too many files to list them all.")}</p>}
      <Transfer key={folder} gallery={gallery} />
      <Cards source="own" cards={own} />
      {IS_STANDALONE && <ProjectFileList />}
    </section>
  );
}

function Cards({ source, cards }: { source: Origin; cards: SpecCard[] }) {
  const card = ({ name, title, description, kind, isSlow, includes }: SpecCard) => (
    <li key={name}>
      <h3>
        <a href={href({ source, name })}>{title ?? name}</a>
      </h3>
      {description && (
        <p class="description" title={description}>
          {description}
        </p>
      )}
      <p class="aside">
        {[source === "own" && title && name, kind].filter(Boolean).join(" · ")}{" "}
        {!kind && <span class="tag">{say("It has errors")}</span>}
        {isSlow && <span class="tag">{say("may take minutes")}</span>}
      </p>
      {source === "own" && includes.length > 0 && (
        <p class="aside includes">
          {say("It includes:")}{" "}
          {includes.map((file) =>
            /\.toml$/i.test(file) ? (
              <a key={file} href={href({ source, name, file })}>
                {file}
              </a>
            ) : (
              <span key={file}>{file}</span>
            ),
          )}
        </p>
      )}
    </li>
  );
  return cards.length > 0 ? <ul class="cards">{cards.map(card)}</ul> : null;
}

function Glossary() {
  const words = [
    [
      say("word::Spec"),
      say("A text file that holds one question, with all that its answer rests on."),
    ],
    [
      say("word::Trial"),
      say("One fight or roll, really played. An answer rests on many thousands."),
    ],
    [
      say("word::Axis, or sweep"),
      say("A stat or rule with several values, which the answer sets side by side."),
    ],
    [say("word::Case, or cell"), say("One combination of those values.")],
    [say("word::Preset"), say("A monster or hero that a group can start from.")],
    [
      say("word::Pool game"),
      say("The built-in nWoD micro: throw a pool of d10s, and count the 8s and up."),
    ],
    [
      say("word::Threat game"),
      say("The built-in d20 game of a squad against demons, in which threat builds up."),
    ],
  ];
  return (
    <details>
      <summary>{say("Words that the studio uses")}</summary>
      {words.map(([word, meaning]) => (
        <p key={word}>
          <strong>{word}.</strong> {meaning}
        </p>
      ))}
    </details>
  );
}

// A report's files: one chart or table, or the whole of it, to read, print or download.

import { useRef, useState } from "preact/hooks";

import type { Downloads, WantedFile } from "../messages";
import { say } from "../say";
import { bytesOf, copy, saveFile, stemOf } from "../session/download";
import { ask } from "../session/host";
import type { Finished } from "../session/job";
import { Dialog, Opener, Problems, useAsked } from "../ui/widgets";

/** Gives what became of the last deed, and the way to do one. */
export function useDeed() {
  const [said, setSaid] = useState("");
  const attempt = (deed: () => unknown, success: string) => {
    setSaid(say("Working…"));
    new Promise((done) => done(deed())).then(
      () => setSaid(success),
      () => setSaid(say("That didn't work.")),
    );
  };
  return [said, attempt] as const;
}

/** It asks the question again, so a file can be had however old its screen is. */
async function reportFile({ request }: Finished, file: WantedFile) {
  if (!("study" in request.task)) throw new Error("only a study has files");
  const task = { study: { ...request.task.study, file } };
  const { name, bytes } = await ask("file", { ...request, task });
  return {
    name: `${stemOf(request.name) || "roll"}-${name.replace(/^.*\//, "")}`,
    bytes: bytesOf(bytes),
  };
}

function formatName(format: string) {
  const names: Partial<Record<string, string>> = {
    xlsx: "Excel",
    docx: "Word",
    md: "Markdown",
    bbcode: "BBCode",
    txt: say("Plain text"),
  };
  return names[format] ?? format.toUpperCase();
}

async function download(finished: Finished, file: WantedFile) {
  const { name, bytes } = await reportFile(finished, file);
  saveFile(name, bytes);
}

export function BlockDownloads({
  finished,
  downloads: { place, formats },
}: {
  finished: Finished;
  downloads: Downloads;
}) {
  const [[isOpen, setOpen], [said, attempt]] = [useState(false), useDeed()];
  const copyAs = async (format: string) => {
    const type = format === "png" ? "image/png" : "text/plain";
    const blob = reportFile(finished, { block: { place, format } }).then(
      ({ bytes }) => new Blob([bytes], { type }),
    );
    if (!isSecureContext && format !== "png") return copy({ [type]: await (await blob).text() });
    // Safari lets a page copy only while the click lasts, so it is given a promise.
    await navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
  };
  const buttons = (
    all: string[],
    label: (format: string) => string,
    deed: (format: string) => void,
  ) =>
    all.map((format) => (
      <button
        key={format}
        type="button"
        class="small"
        aria-label={label(formatName(format))}
        onClick={() => deed(format)}
      >
        {formatName(format)}
      </button>
    ));
  return (
    <>
      <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {say("Download or copy")}
      </button>
      {isOpen && (
        <div class="formats">
          <span role="status" class="aside">
            {said}
          </span>
          <p>
            {say("Download")}
            {buttons(
              formats,
              (format) => say("Download {format}", { format }),
              (format) =>
                attempt(() => download(finished, { block: { place, format } }), say("Downloaded.")),
            )}
          </p>
          <p>
            {say("Copy")}
            {buttons(
              formats.filter((format) => ["png", "md", "bbcode", "txt"].includes(format)),
              (format) => say("Copy {format}", { format }),
              (format) => attempt(() => copyAs(format), say("Copied.")),
            )}
          </p>
        </div>
      )}
    </>
  );
}

export function WholeReport({ finished }: { finished: Finished }) {
  const page = finished.shown.files.find((name) => name.endsWith(".html"));
  if (!page) return null;
  return (
    <Opener label={say("Whole report")} class="small">
      {(close) => <ReportDialog finished={finished} page={page} onClose={close} />}
    </Opener>
  );
}

function ReportDialog({
  finished,
  page,
  onClose,
}: {
  finished: Finished;
  page: string;
  onClose: () => void;
}) {
  const [frame, [said, attempt]] = [useRef<HTMLIFrameElement>(null), useDeed()];
  const html = useAsked(page, async () =>
    new TextDecoder().decode((await reportFile(finished, { named: page })).bytes),
  );
  const get = (label: string, file: WantedFile) => (
    <button
      key={label}
      type="button"
      onClick={() => attempt(() => download(finished, file), say("Downloaded."))}
    >
      {label}
    </button>
  );
  const pages = finished.shown.files.filter(
    (name) => name.startsWith(page.replace(/html$/, "")) && /(html|docx|md)$/.test(name),
  );
  const buttons = (
    <>
      {pages.map((named) =>
        get(say("Download {format}", { format: formatName(named.replace(/^.*\./, "")) }), {
          named,
        }),
      )}
      {get(say("Download every file"), "all")}
      <span role="status" class="aside">
        {said}
      </span>
    </>
  );
  return (
    <Dialog
      title={say("Whole report")}
      class="wide"
      verb={say("Print")}
      isBlocked={!html.value}
      onSubmit={() => frame.current?.contentWindow?.print()}
      buttons={buttons}
      isFinal
      onClose={onClose}
    >
      <Problems problems={html.problems} />
      {html.value && (
        <iframe
          ref={frame}
          title={say("Whole report")}
          sandbox="allow-same-origin allow-modals"
          srcdoc={html.value}
        />
      )}
    </Dialog>
  );
}

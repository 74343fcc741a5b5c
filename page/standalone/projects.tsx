// Choosing among the browser's projects, and what a file manager would else do to their files.

import { useMemo, useState } from "preact/hooks";

import { readGallery } from "../home/gallery";
import { say } from "../say";
import { bytesOf, saveFile } from "../session/download";
import { revision } from "../store";
import { Dialog, Opener, Picker, Type } from "../ui/widgets";
import {
  deleteProject,
  entitle,
  keepFiles,
  newProject,
  openProject,
  projectId,
  projects,
  snapshotOf,
  titleOf,
} from "./shelf";

export function ProjectPicker() {
  const [id, all] = [projectId.value, useMemo(projects, [revision.value])];
  return (
    <>
      <p class="aside">
        {say(
          "Projects are kept in this browser alone, and nothing is sent anywhere. Clearing the browser's data deletes them, so save a zip of what matters.",
        )}
      </p>
      <div class="line">
        <Picker
          label={say("Project")}
          options={[...new Set([...all, id])].map((value) => ({ value, label: titleOf(value) }))}
          value={id}
          onPick={openProject}
        />
        <Opener label={say("New project")} class="link">
          {(close) => <TitleDialog id={null} onClose={close} />}
        </Opener>
        <Opener label={say("Rename")} class="link">
          {(close) => <TitleDialog id={id} onClose={close} />}
        </Opener>
        <Deleter name={titleOf(id)} onDelete={() => deleteProject(id)} />
      </div>
    </>
  );
}

function TitleDialog({ id, onClose }: { id: string | null; onClose: () => void }) {
  const [title, setTitle] = useState(id ? titleOf(id) : "");
  const submit = () => {
    const project = id ?? newProject();
    entitle(project, title.trim());
    openProject(project);
    onClose();
  };
  return (
    <Dialog
      title={id ? say("Rename") : say("New project")}
      verb={say("Save")}
      isBlocked={!title.trim()}
      onSubmit={submit}
      onClose={onClose}
    >
      <Type label={say("The project's name")} value={title} onType={setTitle} required />
    </Dialog>
  );
}

function Deleter({ name, onDelete }: { name: string; onDelete: () => void }) {
  return (
    <Opener label={say("Delete")} class="link">
      {(close) => (
        <Dialog
          title={say("Delete “{name}”?", { name })}
          verb={say("Delete")}
          onSubmit={() => [onDelete(), close()]}
          onClose={close}
        >
          <p>{say("This can't be undone.")}</p>
        </Dialog>
      )}
    </Opener>
  );
}

/** Null deletes it. */
export function replaceFile(name: string, bytes: string | null) {
  keepFiles(projectId.peek(), { [name]: bytes });
  void readGallery();
}

export function ProjectFileList() {
  const id = projectId.value;
  const files = useMemo(() => Object.entries(snapshotOf(id).files), [id, revision.value]);
  if (files.length === 0) return null;
  return (
    <details class="files">
      <summary>{say("The project's files")}</summary>
      {files.map(([name, bytes]) => (
        <div key={name} class="line" role="group" aria-label={name}>
          <span>{name}</span>
          <button
            type="button"
            class="link"
            onClick={() => saveFile(name.replace(/^.*\//, ""), bytesOf(bytes))}
          >
            {say("Download")}
          </button>
          <Deleter name={name} onDelete={() => replaceFile(name, null)} />
        </div>
      ))}
    </details>
  );
}

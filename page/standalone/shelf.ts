// The projects that the browser keeps. Later releases must open what is stored under these keys.

import { signal } from "@preact/signals";

import { say } from "../say";
import { allDrafts, newId } from "../session/drafts";
import { recall, remember, storedKeys } from "../store";

/** Each file's bytes in Base64, by its name. */
export type ProjectFiles = Record<string, string>;

interface ProjectLabel {
  format: 1;
  /** Empty until it is named. */
  title: string;
  /** It changes whenever the files do. */
  version: string;
}

const TAB_KEY = "oddsmith:project";

/** That of this tab. */
export const projectId = signal("");

const labelOf = (id: string) => recall(`project:${id}`) as ProjectLabel | null;
export const filesOf = (id: string) => (recall(`files:${id}:`) ?? {}) as ProjectFiles;
export const titleOf = (id: string) => labelOf(id)?.title || say("My project");

export interface ProjectSnapshot {
  id: string;
  version: string;
  files: ProjectFiles;
}

let latest: ProjectSnapshot | undefined;

export function snapshotOf(id: string) {
  const version = id + (labelOf(id)?.version ?? "");
  return latest?.version === version ? latest : (latest = { id, version, files: filesOf(id) });
}

/** It is listed once it has files or a title. */
export const newProject = () => `project${newId()}`;

/** The oldest first. */
export function projects() {
  return storedKeys()
    .flatMap((key) => /^project:(.+)/.exec(key)?.[1] ?? [])
    .sort();
}

function relabel(id: string, change: Partial<ProjectLabel>) {
  remember(`project:${id}`, { format: 1, title: "", version: "", ...labelOf(id), ...change });
}

export function keepFiles(id: string, files: ProjectFiles) {
  remember(`files:${id}:`, files);
  relabel(id, { version: newId() });
}

/** With a number after it, if another project has that title. */
export function entitle(id: string, wanted: string) {
  const taken = projects().flatMap((other) => (other === id ? [] : titleOf(other)));
  let title = wanted;
  for (let nth = 2; taken.includes(title); nth++) title = `${wanted} ${nth}`;
  relabel(id, { title });
}

function ofThisTab(id?: string) {
  try {
    if (id) sessionStorage.setItem(TAB_KEY, id);
    return sessionStorage.getItem(TAB_KEY);
  } catch {
    return null;
  }
}

/** With no `id`: this tab's last, or any tab's, or else a new one. */
export function openProject(id?: string) {
  const known = [ofThisTab(), recall("lastProject") as string | null, ...projects()];
  const chosen = id ?? known.find((it) => it && labelOf(it)) ?? newProject();
  if (!labelOf(chosen)) relabel(chosen, {});
  ofThisTab(chosen);
  remember("lastProject", (projectId.value = chosen));
}

/** With its drafts and pins. */
export function deleteProject(id: string) {
  const keys = storedKeys().filter((key) => `${key}:`.includes(`:${id}:`));
  keys.forEach((key) => remember(key, null));
  if (id === projectId.peek()) openProject();
}

/** Opens a project that has just come. If one like it is here and untouched, that stands for it. */
export function settle(id: string, title: string) {
  const contents = (id: string) => JSON.stringify(Object.entries(filesOf(id)).sort());
  const isTwin = (other: string) =>
    other !== id && contents(other) === contents(id) && allDrafts(other).length === 0;
  const twin = projects().find(isTwin);
  if (twin) deleteProject(id);
  else entitle(id, title);
  openProject(twin ?? id);
}

// The projects that the browser keeps. Later releases must open what is stored under these keys.

import { signal } from "@preact/signals";

import { freeName } from "../form/editing";
import { say } from "../say";
import { allDrafts, newId } from "../session/drafts";
import { isRefused, recall, remember, storedKeys } from "../store";

/** Each file's bytes in Base64, by its name. */
export type ProjectFiles = Record<string, string>;

export interface ProjectSnapshot {
  id: string;
  version: string;
  files: ProjectFiles;
}

interface ProjectLabel {
  format: 1;
  /** Empty until it is named. */
  title: string;
  /** It changes whenever the files do. */
  version: string;
  /** If it came from outside: that of its files then. */
  fingerprint?: number;
}

/** That of this tab. */
export const projectId = signal("");

const labelOf = (id: string) => recall(`project:${id}`) as ProjectLabel | null;
/** Each file has its own key, so that a large one which is refused takes no other with it. */
const fileKey = (id: string, name: string) => `file:${id}:${name}`;

export const titleOf = (id: string) => labelOf(id)?.title || say("My project");
export const isInTabAlone = (id: string, name: string) => isRefused(fileKey(id, name));

let latest: ProjectSnapshot | undefined;

export function snapshotOf(id: string) {
  const [version, prefix] = [id + (labelOf(id)?.version ?? ""), fileKey(id, "")];
  if (latest?.version === version) return latest;
  const keys = storedKeys().filter((key) => key.startsWith(prefix));
  const files = keys.sort().map((key) => [key.slice(prefix.length), String(recall(key))] as const);
  return (latest = { id, version, files: Object.fromEntries(files) });
}

/** It is listed once it has files or a title. */
export const newProject = () => `project${newId()}`;

/** The oldest first. One that was deleted is back if another tab goes on working in it. */
export function projects() {
  const idOf = (key: string) => /^(?:project|draft[-\w]*):(project-\w+)/.exec(key)?.[1] ?? [];
  return [...new Set(storedKeys().flatMap(idOf))].sort();
}

export const isEmpty = (id: string) =>
  Object.keys(snapshotOf(id).files).length + allDrafts(id).length === 0;

function relabel(id: string, change: Partial<ProjectLabel>) {
  remember(`project:${id}`, { format: 1, title: "", version: "", ...labelOf(id), ...change });
}

/** Null deletes a file, and those that aren't named stay. */
export function keepFiles(id: string, files: Record<string, string | null>) {
  Object.entries(files).forEach(([name, bytes]) => remember(fileKey(id, name), bytes));
  relabel(id, { version: newId() });
}

/** With a number after it, if another project has that title. */
export function entitle(id: string, wanted: string) {
  const taken = projects().flatMap((other) => (other === id ? [] : titleOf(other)));
  relabel(id, { title: freeName(wanted, taken, " ") });
}

/** Each entry of the tab's history knows its project, for Back and for a reload. */
const visited = () => (history.state as { project?: string } | null)?.project;

/** The tab has been at this very address before. */
export const isRevisit = visited() !== undefined;

/** With no `id`: that of this entry of the history, or the last one used, or else a new one. */
export function openProject(id?: string) {
  const all = projects();
  const known = [visited(), projectId.peek(), recall("lastProject") as string | null, ...all];
  const chosen = id ?? known.find((it) => it && all.includes(it)) ?? newProject();
  if (!labelOf(chosen)) relabel(chosen, {});
  history.replaceState({ project: chosen }, "");
  remember("lastProject", (projectId.value = chosen));
}

/** With its drafts and pins. */
export function deleteProject(id: string) {
  const keys = storedKeys().filter((key) => key.split(":")[1] === id);
  keys.forEach((key) => remember(key, null));
  if (id === projectId.peek()) openProject();
}

function fingerprintOf(text: string) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return sum;
}

/** The other projects that came with the same files. */
export function copiesOf(id: string) {
  const own = labelOf(id)?.fingerprint;
  const isCopy = (other: string) => other !== id && labelOf(other)?.fingerprint === own;
  return own === undefined ? [] : projects().filter(isCopy);
}

/** Opens a project that has just come. If it came before and is untouched, that stands for it. */
export function settle(id: string, title: string) {
  const contents = (id: string) => JSON.stringify(snapshotOf(id).files);
  const own = contents(id);
  relabel(id, { fingerprint: fingerprintOf(own) });
  const isTwin = (other: string) => allDrafts(other).length === 0 && contents(other) === own;
  const twin = copiesOf(id).find(isTwin);
  if (twin) deleteProject(id);
  else entitle(id, title);
  openProject(twin ?? id);
}

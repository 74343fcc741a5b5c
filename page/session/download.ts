// Files on their way between the session and the user's disk.

import type { WantedFile } from "../messages";
import { ask } from "./host";
import type { Finished } from "./job";

export function saveFile(name: string, bytes: BlobPart) {
  const link = document.createElement("a");
  [link.href, link.download] = [URL.createObjectURL(new Blob([bytes])), name];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function withoutEnding(name: string) {
  return name.replace(/\.toml$/i, "");
}

export function stemOf(name: string) {
  return withoutEnding(name.replace(/^.*\//, ""));
}

/** It asks the question again, so a file can be had however old its screen is. */
export async function reportFile({ request }: Finished, file: WantedFile) {
  if (!("study" in request.task)) throw new Error("only a study has files");
  const task = { study: { ...request.task.study, file } };
  const { name, bytes } = await ask("file", { ...request, task });
  return {
    name: `${stemOf(request.name) || "roll"}-${name.replace(/^.*\//, "")}`,
    bytes: Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0)),
  };
}

export function base64Of(file: File) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^.*,/s, ""));
    reader.onerror = () => reject(reader.error ?? new Error(file.name));
    reader.readAsDataURL(file);
  });
}

// Files on their way between the page and the user's disk or clipboard.

/** Past this, a request could not carry it. */
export const LARGEST_FILE = 20 << 20;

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

export function bytesOf(base64: string) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

export function base64Of(file: File) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^.*,/s, ""));
    reader.onerror = () => reject(reader.error ?? new Error(file.name));
    reader.readAsDataURL(file);
  });
}

/** Each text under its type. A page on plain HTTP has only the old way to copy. */
export async function copy(texts: Record<string, string>) {
  const all = Object.entries(texts);
  if (isSecureContext) {
    const blobs = all.map(([type, text]) => [type, new Blob([text], { type })] as const);
    return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  }
  const fill = (event: ClipboardEvent) => {
    all.forEach(([type, text]) => event.clipboardData?.setData(type, text));
    event.preventDefault();
  };
  addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill);
  if (!isCopied) throw new Error("the browser would not copy");
}

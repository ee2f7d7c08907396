/** Files in and out of the browser: the picker, drops and downloads. */

import type { NamedFile } from "../engine";
import { html } from "./dom";

export { download } from "./download";

export function pickFiles(multiple: boolean, take: (files: File[]) => void): void {
  const input = html("input", { type: "file", multiple });
  input.addEventListener("change", () => take([...(input.files ?? [])]));
  input.click();
}

/** `zone` has the class `is-hovered` while files are held over it. An inner zone wins. */
export function acceptDrops(zone: HTMLElement, take: (files: File[]) => void): void {
  const listen = (type: "dragover" | "dragleave" | "drop", act?: (data: DataTransfer) => void) =>
    zone.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      zone.classList.toggle("is-hovered", type === "dragover");
      act?.(event.dataTransfer);
    });
  listen("dragover");
  listen("dragleave");
  listen("drop", (data) => void droppedFiles(data).then(take));
}

/** The files of a dropped folder are named by their path from it. */
async function droppedFiles(data: DataTransfer): Promise<File[]> {
  const items = [...data.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const found = items.map(async ([entry, file]) => {
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [file] : [];
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith(".") || entry.name === "__pycache__") return [];
  if (entry.isFile) {
    const file = await new Promise<File>((ok, fail) =>
      (entry as FileSystemFileEntry).file(ok, fail),
    );
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
    if (!batch.length) return files;
    for (const child of batch) files.push(...(await filesUnder(child)));
  }
}

export async function readFile(file: File): Promise<NamedFile> {
  return { path: file.name.normalize(), content: new Uint8Array(await file.arrayBuffer()) };
}

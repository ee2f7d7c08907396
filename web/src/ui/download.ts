import type { NamedFile } from "../engine/api";
import { bytesOf } from "../files/content";

export function download({ path, content }: NamedFile): void {
  // With no type of its own, a pupil's HTML or SVG cannot open as a page of this site.
  const blob = new Blob([bytesOf(content)], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

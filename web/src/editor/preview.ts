/** Stands in for the editor when a file is not a text to edit. */

import { Download, ExternalLink, File as FileIcon } from "lucide";
import type { NamedFile } from "../engine";
import { bytesOf, textOf } from "../files/content";
import { extensionOf } from "../files/names";
import { button, html, icon } from "../ui/dom";
import { download } from "../ui/transfer";
import { sizeInWords } from "../ui/wording";

const LONGEST_EDITED = 2e6;
const IMAGE_TYPES = new Map([
  ["svg", "image/svg+xml"],
  ["png", "image/png"],
  ["jpg", "image/jpeg"],
  ["jpeg", "image/jpeg"],
  ["gif", "image/gif"],
]);

export function editableText({ path, content }: NamedFile): string | null {
  const kind = extensionOf(path);
  const isShownOnly = IMAGE_TYPES.has(kind) || kind === "pdf" || content.length > LONGEST_EDITED;
  return isShownOnly ? null : textOf(content);
}

export function preview(file: NamedFile): HTMLElement {
  const bytes = bytesOf(file.content);
  const type = IMAGE_TYPES.get(extensionOf(file.path));
  const read = { label: "Lire", icon: ExternalLink, run: () => openPdf(file) };
  return html(
    "div",
    { class: "preview" },
    type ? image(new Blob([bytes], { type }), file.path) : icon(FileIcon),
    html("p", {}, html("strong", {}, file.path), ` · ${sizeInWords(bytes.length)}`),
    html(
      "div",
      { class: "actions" },
      extensionOf(file.path) === "pdf" && button(read),
      button({ label: "Télécharger", icon: Download, run: () => download(file) }),
    ),
  );
}

/** In the browser's own reader, in another tab. */
export function openPdf({ content }: NamedFile): void {
  const blob = new Blob([bytesOf(content)], { type: "application/pdf" });
  window.open(URL.createObjectURL(blob), "_blank", "noopener");
}

/** As a `data:` address, an SVG runs no script, even if it is opened in a tab of its own. */
function image(blob: Blob, path: string): HTMLElement {
  const element = html("img", { alt: `Aperçu de ${path}` });
  const reader = new FileReader();
  reader.onload = () => (element.src = reader.result as string);
  reader.readAsDataURL(blob);
  return element;
}

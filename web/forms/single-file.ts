/** `pupitre.html`: the built page with all its files inside, to be opened by a double click. */

import { readdirSync, readFileSync } from "node:fs";

function replaceOnce(html: string, tag: RegExp, inlined: (path: string) => string): string {
  const found = [...html.matchAll(tag)];
  if (found.length !== 1) throw new Error(`index.html has ${found.length} of ${tag.source}`);
  return html.replace(tag, (_, path: string) => inlined(path));
}

/** Text that can stand in a `script` element. In JavaScript, these occur only in literals. */
function scriptSafe(text: string): string {
  return text.replace(/<(\/script|!--)/gi, "\\x3C$1");
}

/** `assets` has the base64 of each, by name. */
export function singleFile(dist: URL, assets: Record<string, string>): string {
  const read = (path: string) => readFileSync(new URL(path, dist), "utf8");
  const withFonts = (path: string) =>
    read(path).replace(/url\(([^)]+\.woff2)\)/g, (_, font: string) => {
      const base64 = readFileSync(new URL(font, new URL(path, dist)), "base64");
      return `url(data:font/woff2;base64,${base64})`;
    });
  const licences = readdirSync(dist).filter((name) => name.startsWith("licences"));
  const carried = Object.entries({
    ...assets,
    licences: scriptSafe(licences.map(read).join("\n")),
  }).map(([name, text]) => `<script type="text/plain" data-asset="${name}">${text}</script>\n`);

  // From the end of the page to its start, so that no tag is looked for in what has been inlined.
  let html = replaceOnce(read("index.html"), /<\/body>/g, () => `${carried.join("")}</body>`);
  html = replaceOnce(html, /<link rel="stylesheet"[^>]* href="([^"]+)">/g, (path) => {
    return `<style>${withFonts(path)}</style>`;
  });
  return replaceOnce(html, /<script type="module"[^>]* src="([^"]+)"><\/script>/g, (path) => {
    return `<script type="module">${scriptSafe(read(path))}</script>`;
  });
}

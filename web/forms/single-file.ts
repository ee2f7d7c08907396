/** `pupitre.html`: the built page with all its files inside, to be opened by a double click. */

import { posix } from "node:path";
import { build, type Rollup } from "vite";

/** The page again, with nothing left to load later: a script in a document has no neighbours. */
async function buildWhole(): Promise<Map<string, Buffer>> {
  const { output } = (await build({
    logLevel: "warn",
    build: { write: false, rollupOptions: { output: { inlineDynamicImports: true } } },
  })) as Rollup.RollupOutput;
  return new Map(
    output.map((file) => [file.fileName, Buffer.from("code" in file ? file.code : file.source)]),
  );
}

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
export async function singleFile(assets: Record<string, string>): Promise<string> {
  const files = await buildWhole();
  const read = (path: string, encoding: BufferEncoding = "utf8") => {
    const content = files.get(posix.normalize(path));
    if (!content) throw new Error(`the build has no ${path}`);
    return content.toString(encoding);
  };
  const withFonts = (path: string) =>
    read(path).replace(/url\(([^)]+\.woff2)\)/g, (_, font: string) => {
      const base64 = read(posix.join(posix.dirname(path), font), "base64");
      return `url(data:font/woff2;base64,${base64})`;
    });
  const licences = [...files.keys()].filter((name) => name.startsWith("licences"));
  const carried = Object.entries({
    ...assets,
    licences: scriptSafe(licences.map((name) => read(name)).join("\n")),
  }).map(([name, text]) => `<script type="text/plain" data-asset="${name}">${text}</script>\n`);

  // From the end of the page to its start, so that no tag is looked for in what has been inlined.
  let html = read("index.html").replace(/<link rel="preload"[^>]*>/g, "");
  html = replaceOnce(html, /<\/body>/g, () => `${carried.join("")}</body>`);
  html = replaceOnce(html, /<link rel="stylesheet"[^>]* href="([^"]+)">/g, (path) => {
    return `<style>${withFonts(path)}</style>`;
  });
  return replaceOnce(html, /<script type="module"[^>]* src="([^"]+)"><\/script>/g, (path) => {
    return `<script type="module">${scriptSafe(read(path))}</script>`;
  });
}

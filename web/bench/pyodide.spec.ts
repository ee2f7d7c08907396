/**
 * The page against Pyodide, in the same Chromium: `npx playwright test -c bench`, after `web/build`.
 * It installs Pyodide in a temporary folder, and prints the tables of docs/web.md.
 */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { type Browser, expect, type Page, test } from "@playwright/test";
import { harnessScript, inWeb } from "../tests/engine/bundle";

const PYODIDE = "pyodide@314.0.8";
const ROUNDS = Number(process.env.ROUNDS ?? 5);
const FIRST = { code: "6 * 7007", result: "42042" };

/** Like ours, it runs in a worker. */
const PYODIDE_WORKER = `
import { loadPyodide } from "./pyodide.mjs";
let output;
const ready = loadPyodide({ stdout: (line) => (output += line + "\\n") });
onmessage = async ({ data }) => {
  const pyodide = await ready;
  output = "";
  pyodide.runPython(data, { globals: pyodide.toPy({ __name__: "__main__" }) });
  postMessage(output);
};`;

const PYODIDE_PAGE = `<!doctype html><body><script>
const worker = new Worker("worker.mjs", { type: "module" });
var run = (code) => new Promise((resolve) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.postMessage(code);
});
run("print(${FIRST.code})").then((output) => document.body.append(output));
</script>`;

const HARNESS_PAGE = `<!doctype html><body><script src="harness.js"></script><script>
var run = async (code) => {
  driver.engine.writeFile("programme.py", code);
  return (await driver.watch(() => driver.engine.runFile("programme.py"))).output;
};
run("print(${FIRST.code})").then((output) => document.body.append(output));
</script>`;

declare const run: (code: string) => Promise<string>;
declare const firstResult: Promise<number>;

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/** Serves /page/, /engine/ and /pyodide/, and notes every file that is asked for. */
async function serve(pyodide: string) {
  const folders: Record<string, string> = {
    page: inWeb("dist"),
    engine: inWeb("engine/pkg"),
    pyodide,
  };
  const made: Record<string, string> = {
    "/pyodide/index.html": PYODIDE_PAGE,
    "/pyodide/worker.mjs": PYODIDE_WORKER,
    "/engine/index.html": HARNESS_PAGE,
    "/engine/harness.js": await harnessScript(),
  };
  const sent = new Map<string, Buffer | string>();
  const server = createServer(({ url = "" }, response) => {
    const [, folder = "", ...rest] = url.split("/");
    try {
      const content = made[url] ?? readFileSync(join(folders[folder] ?? "", ...rest));
      sent.set(url, content);
      response.writeHead(200, { "Content-Type": TYPES[extname(url)] ?? "" }).end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, sent, server };
}

/** In the browser: types into the prompt as soon as there is one, and notes when the result shows. */
function watchForResult({ code, result }: typeof FIRST): void {
  let isTyped = false;
  const firstResult = new Promise((resolve) => {
    new MutationObserver(() => {
      const focused = document.activeElement;
      if (!isTyped && focused instanceof HTMLElement && focused.isContentEditable) {
        isTyped = true;
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", code);
        focused.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        focused.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
      }
      if (document.querySelector("body")?.textContent.includes(result)) resolve(performance.now());
    }).observe(document, { childList: true, subtree: true, attributes: true });
  });
  Object.assign(window, { firstResult });
}

interface Cost {
  elapsed: number;
  /** Of all the threads of the browser's renderers: it depends less on the machine's load. */
  processor: number;
}

/** `work` gives its own elapsed time. Both are in milliseconds. */
async function costOf(browser: Browser, work: () => Promise<number>): Promise<Cost> {
  const session = await browser.newBrowserCDPSession();
  const renderers = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.filter(({ type }) => type === "renderer");
  };
  const before = new Map((await renderers()).map(({ id, cpuTime }) => [id, cpuTime]));
  const elapsed = await work();
  const spent = (await renderers()).map(({ id, cpuTime }) => cpuTime - (before.get(id) ?? 0));
  await session.detach();
  return { elapsed, processor: 1000 * spent.reduce((sum, seconds) => sum + seconds, 0) };
}

/** A first visit: nothing is cached. */
async function visit(browser: Browser, url: string): Promise<[Page, Cost]> {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.addInitScript(watchForResult, FIRST);
  const cost = await costOf(browser, async () => {
    await page.goto(url, { waitUntil: "commit" });
    return page.evaluate(() => firstResult);
  });
  return [page, cost];
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

/** Prints a row for pairs of ours and theirs, and returns the median of their ratios. */
function compare(name: string, pairs: [Cost, Cost][]): Cost {
  const time = (side: 0 | 1) => `${median(pairs.map((pair) => pair[side].elapsed)).toFixed(0)} ms`;
  const ratio = (key: keyof Cost) => median(pairs.map(([ours, theirs]) => ours[key] / theirs[key]));
  const ratios = { elapsed: ratio("elapsed"), processor: ratio("processor") };
  printRow(name, time(0), time(1), ratios.elapsed.toFixed(2), ratios.processor.toFixed(2));
  return ratios;
}

function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

test("the page against Pyodide", async ({ browser }) => {
  const folder = mkdtempSync(join(tmpdir(), "pyodide-"));
  execFileSync("npm", ["install", "--no-save", "--ignore-scripts", "--prefix", folder, PYODIDE]);
  const { origin, sent, server } = await serve(join(folder, "node_modules/pyodide"));
  const open = (form: string) => visit(browser, `${origin}/${form}/index.html`);
  const firstVisit = async (form: string) => {
    const [page, cost] = await open(form);
    await page.close();
    return cost;
  };

  printRow(`Chromium ${browser.version()}`, "pupitre", PYODIDE, "Ratio", "In processor time");
  const visits: [page: Cost, engine: Cost, pyodide: Cost][] = [];
  while (visits.length < ROUNDS) {
    visits.push([
      await firstVisit("page"),
      await firstVisit("engine"),
      await firstVisit("pyodide"),
    ]);
  }
  const [ours = 0, theirs = 0] = ["/page/", "/pyodide/"].map((form) => {
    const files = [...sent].filter(([url]) => url.startsWith(form));
    return files.reduce((sum, [, content]) => sum + gzipSync(content).length / 1e6, 0);
  });
  const megabytes = [ours, theirs].map((size) => `${size.toFixed(2)} MB`);
  printRow("Download, gzipped", ...megabytes, (ours / theirs).toFixed(2), "");
  for (const [name, form] of [["the whole page", 0] as const, ["the engine", 1] as const]) {
    const pairs = visits.map((costs): [Cost, Cost] => [costs[form], costs[2]]);
    compare(`First result, ${name}`, pairs);
  }

  const [[engine], [pyodide]] = [await open("engine"), await open("pyodide")];
  const programs = inWeb("../benches/programs/typical");
  const ratios: Cost[] = [];
  for (const name of readdirSync(programs).sort()) {
    const outputs = new Set<string>();
    const time = (page: Page) =>
      costOf(browser, async () => {
        const { output, elapsed } = await page.evaluate(
          async (code) => {
            const start = performance.now();
            return { output: await run(code), elapsed: performance.now() - start };
          },
          readFileSync(join(programs, name), "utf8"),
        );
        outputs.add(output);
        return elapsed;
      });
    const pairs: [Cost, Cost][] = [];
    while (pairs.length < ROUNDS) pairs.push([await time(engine), await time(pyodide)]);
    expect([...outputs], name).toHaveLength(1);
    ratios.push(compare(name, pairs));
  }
  const mean = (key: keyof Cost) =>
    (ratios.reduce((product, it) => product * it[key], 1) ** (1 / ratios.length)).toFixed(2);
  printRow("Geometric mean", "", "", mean("elapsed"), mean("processor"));

  server.close();
  rmSync(folder, { recursive: true });
});

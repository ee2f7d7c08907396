import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, type Page } from "@playwright/test";
import { harnessPage } from "./bundle";
import type { Run } from "./harness";

interface Options {
  /** Without it, the worker hears the page as it does in Safari: through the mailbox. */
  jspi: boolean;
  fromDisk: boolean;
  /** The site's Content-Security-Policy. */
  policy: string;
}

export function withoutJspi(page: Page): Promise<unknown> {
  return page.addInitScript("delete WebAssembly.Suspending");
}

export const test = base.extend<
  Options & { run: (code: string, answers?: (string | null)[]) => Promise<Run> },
  { harness: string }
>({
  jspi: [true, { option: true }],
  fromDisk: [false, { option: true }],
  policy: ["", { option: true }],

  harness: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "pupitre-"));
      const path = join(folder, "harness.html");
      writeFileSync(path, await harnessPage());
      await use(path);
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],

  page: async ({ page, harness, jspi, fromDisk, policy }, use) => {
    const site = "http://localhost/harness.html";
    if (!jspi) await withoutJspi(page);
    const headers = { "Content-Security-Policy": policy };
    await page.route("http://localhost/**", (route) => route.fulfill({ path: harness, headers }));
    await page.goto(fromDisk ? pathToFileURL(harness).href : site);
    await page.evaluate(() => driver.engine.ready);
    await use(page);
  },

  run: ({ page }, use) =>
    use((code, answers = []) =>
      page.evaluate(([code, answers]) => driver.run(code, answers), [code, answers] as const),
    ),
});

/** The engine means in WebAssembly what it means in the terminal. */

import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { inWeb } from "./bundle";
import { test } from "./fixture";

// The examples pin seeded games, and the language's transcripts pin `random`.
for (const folder of ["tests/language", "examples"]) {
  test(`the transcripts of ${folder} hold`, async ({ page }) => {
    test.slow();
    const names = readdirSync(inWeb(`../${folder}`)).filter((name) => name.endsWith(".txt"));
    expect(names.length).toBeGreaterThan(5);
    const accepted = folder === "examples" ? ["juste", "ignore"] : ["juste"];
    for (const path of names) {
      const document = { path, content: readFileSync(inWeb(`../${folder}/${path}`), "utf8") };
      const { findings } = await page.evaluate((it) => driver.engine.verify(it, []), document);
      const wrong = findings.filter(({ verdict }) => !accepted.includes(verdict));
      expect.soft(findings.length, path).toBeGreaterThan(0);
      expect.soft(wrong, path).toEqual([]);
    }
  });
}

/** Limits give Python's exceptions. A trap that happens anyway costs the variables, and no more. */

import { expect } from "@playwright/test";
import { test } from "./fixture";
import { DEEP_DATA, DEEP_TEXTS, ENDLESS_RECURSIONS, MODULES } from "./recursions";

// The two run on different stacks.
for (const jspi of [true, false]) {
  test.describe(jspi ? "JSPI" : "mailbox", () => {
    test.use({ jspi });

    test("endless recursion is an exception", async ({ run }) => {
      await run(`${MODULES}\nsys.setrecursionlimit(10**5)`);
      for (const code of [...ENDLESS_RECURSIONS, ...DEEP_DATA]) {
        expect.soft((await run(code)).error?.name, code).toBe("RecursionError");
      }
      for (const code of DEEP_TEXTS) {
        expect.soft((await run(code)).error?.name, code.slice(0, 20)).toBe("SyntaxError");
      }
    });

    test("school recursions go as deep as in CPython", async ({ run }) => {
      await run(MODULES);
      for (const code of [
        "@functools.cache\ndef f(n): return n and 1 + f(n - 1)\nf(990)",
        "def g(n):\n    if n: yield from g(n - 1)\n    yield 1\nsum(g(989))",
        "def g(n):\n    for x in g(n - 1) if n else [0]: yield x + 1\nnext(g(989))",
      ]) {
        expect((await run(code)).output, code).toBe("990\n");
      }
    });
  });
}

test("no text is too deep for the editor's rules", async ({ page }) => {
  const errors: string[] = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  for (const text of DEEP_TEXTS) {
    const entered = await page.evaluate((it) => driver.engine.editing.enter(it), {
      text,
      cursor: 0,
    });
    expect(entered.run).toBe(true);
  }
  expect(errors).toEqual([]);
});

test("too much memory is an exception, and the variables stay", async ({ run }) => {
  await run("kept = 42");
  for (const code of [
    "[0] * 10**10",
    "'a' * 2**32",
    "t = []\nwhile True: t.append([0] * 10**6)",
    "del t\ns = 'ab'\nwhile True: s += s",
  ]) {
    expect.soft((await run(code)).error?.name, code).toBe("MemoryError");
  }
  expect((await run("kept")).output).toBe("42\n");
  expect((await run("[1, 2, 3][2**32]")).error?.name).toBe("IndexError");
});

test("a trap restarts the engine with its files", async ({ page, run }) => {
  await run("lost = 1; print('gardé', file=open('a.txt', 'w'))");
  // The failure of an import unwinds the engine as a trap does.
  await page.workers()[0]?.evaluate("pupitreHost.now = () => { throw new RangeError() }");
  const { status, events } = await run("import time; time.time()");
  expect(status).toBe("crashed");
  expect(events.at(-1)).toEqual({ type: "restarted", message: expect.stringContaining("perdues") });
  expect((await run("lost")).error?.name).toBe("NameError");
  expect((await run("open('a.txt').read()")).output).toBe("'gardé\\n'\n");
});

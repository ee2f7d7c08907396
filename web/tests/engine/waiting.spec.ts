/** `input`, Stop and what comes on demand, by each way in which the worker hears the page. */

import { expect } from "@playwright/test";
import { test } from "./fixture";

const IN_THE_ANNEX = "def faitjeu(n): pass\ntester faitjeu";

const WAYS = [
  { jspi: true, fromDisk: false },
  { jspi: true, fromDisk: true },
  { jspi: false, fromDisk: false },
  { jspi: false, fromDisk: true },
];

for (const way of WAYS) {
  test.describe(`${way.jspi ? "JSPI" : "mailbox"}${way.fromDisk ? ", from a file" : ""}`, () => {
    test.use(way);

    test("input waits for its line, whatever that holds", async ({ run }) => {
      const line = `é😀 "</script>\\ ${"x".repeat(200)}`;
      const { output } = await run("print(input('Nom ? '), input() == '')", [line, ""]);
      expect(output).toBe(`Nom ? ${line} True\n`);
      expect((await run("input()", [null])).error?.name).toBe("EOFError");
    });

    test("Stop ends any computation and keeps the variables", async ({ run }) => {
      await run("import time; kept = 42");
      for (const endless of [
        "while True: pass",
        "input()",
        "time.sleep(10**6)",
        "sum(range(10**15))",
        "while True: print('x' * 50)",
        "simuler reussite 10**9",
      ]) {
        const { status, error } = await run(`print('STOP')\n${endless}`);
        expect([status, error?.name], endless).toEqual(["stopped", "KeyboardInterrupt"]);
      }
      for (const body of ["input()", "time.sleep(10**6)"]) {
        const stubborn = `print('STOP')\nwhile True:\n    try: ${body}\n    except: pass`;
        expect((await run(stubborn)).status).toBe("stopped");
      }
      expect((await run("kept")).output).toBe("42\n");
    });

    test("the annex joins the session in the middle of an entry", async ({ run }) => {
      await run("kept = 42");
      const { output } = await run(`print('avant')\n${IN_THE_ANNEX}\nprint(kept)`);
      expect(output).toMatch(/^avant\n.*42\n$/s);
    });

    test("the word list comes when it is needed", async ({ run }) => {
      const { output } = await run("print(len(open('dictionnaire.txt').read().split()))");
      expect(output).toBe("323571\n");
    });
  });
}

test.describe("with neither way", () => {
  // Workers may start, but none may load a script.
  test.use({
    jspi: false,
    policy: "script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:",
  });

  test("input says why it cannot wait, and Stop still stops", async ({ page, run }) => {
    expect((await run("input()")).output).toContain("mettez-le à jour");
    expect((await run(IN_THE_ANNEX)).status).not.toBe("crashed");
    await page.evaluate(() => driver.engine.writeFile("a.txt", "gardé"));
    const { status, events } = await run("print('STOP')\nwhile True: pass");
    expect([status, events.at(-1)?.type]).toEqual(["stopped", "restarted"]);
    expect((await run("open('a.txt').read()")).output).toBe("'gardé'\n");
  });
});

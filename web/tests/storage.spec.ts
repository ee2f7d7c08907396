import type { Page } from "@playwright/test";
import { Desk, expect, test } from "./support/desk";

/** Writes in the database as another version of the page might, and gives the records that it had. */
function store(page: Page, version: number, record?: unknown): Promise<unknown> {
  return page.evaluate(
    ([version, record]) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("pupitre", version);
        opening.onsuccess = () => {
          const transaction = opening.result.transaction("files", "readwrite");
          const found = transaction.objectStore("files").getAll();
          if (record) transaction.objectStore("files").put(record, "programme.py");
          transaction.oncomplete = () => resolve(found.result);
          opening.result.close();
        };
      }),
    [version, record] as const,
  );
}

test("the last keystroke survives a reload, and the files a crash", async ({
  desk,
  page,
  context,
  site,
}) => {
  await desk.editor.pressSequentially("x = 12345");
  await desk.reload();
  await expect(desk.editor).toHaveText("x = 12345");
  await expect(desk.tabs).toHaveCount(1);

  await desk.write("x = 6");
  const session = await context.newCDPSession(page);
  const crashed = page.waitForEvent("crash");
  session.send("Page.crash").catch(() => undefined);
  await crashed;
  const again = await new Desk(await context.newPage()).open(site.url);
  await expect(again.editor).toHaveText("x = 6");
});

test("two tabs follow each other, and keep both versions when they cross", async ({
  desk,
  context,
  site,
}) => {
  const other = await new Desk(await context.newPage()).open(site.url);
  await desk.write("un = 1");
  await expect(other.editor).toHaveText("un = 1");
  await desk.run("1 + 1");
  await other.run("2 + 2");

  // The first tab's next change has not reached the second when that one writes.
  await desk.page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => undefined));
  await desk.write("un = 'premier'");
  await other.write("un = 'second'");
  await expect(desk.warnings).toContainText("programme_2.py");
  await expect(desk.editor).toHaveText("un = 'second'");
  await other.page.getByRole("tab", { name: "programme_2.py" }).click();
  await expect(other.editor).toHaveText("un = 'premier'");

  await other.reload();
  await other.button("Historique").click();
  await expect(other.page.locator(".choices button")).toHaveText(["2 + 2", "1 + 1"]);
});

test("a damaged record or a newer format is never overwritten", async ({ desk, page }) => {
  await store(page, 1, { content: 42 });
  await desk.reload();
  await expect(desk.warnings).toContainText("1 fichier illisible");
  await desk.write("x = 1");
  expect(await store(page, 1)).toContainEqual({ content: 42 });

  const newer = await store(page, 2);
  await expect(desk.warnings).toContainText("version plus récente");
  await desk.reload();
  await desk.write("x = 2");
  await expect(desk.warnings).toContainText("version plus récente");
  expect(await store(page, 2)).toEqual(newer);
});

test("full storage is told, until a write succeeds", async ({ page, context, site }) => {
  const session = await context.newCDPSession(page);
  const { origin } = new URL(site.url);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 100_000 });
  const desk = await new Desk(page).open(site.url);
  await desk.run(
    'import random; _ = open("gros.txt", "w").write(str([random.random() for _ in range(30000)]))',
  );
  await expect(desk.warnings).toContainText("est plein");
  await expect(page.locator(".saved")).toHaveText("Non enregistré");
  await desk.choose("Supprimer");
  await desk.choose("Corbeille");
  await desk.button("Vider la corbeille").click();
  await expect(desk.warnings).toBeEmpty();
});

test("with forbidden storage the page warns, works and lets the files out", async ({
  page,
  site,
}) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
  });
  const desk = await new Desk(page).open(site.url);
  await expect(desk.warnings).toContainText("interdit le stockage");
  await desk.write("print(6 * 7)");
  await desk.button("Exécuter").click();
  await expect(desk.printed()).toHaveText("42");
  const { name } = await desk.downloaded(() => desk.button("Tout télécharger").click());
  expect(name).toBe("pupitre.zip");
});

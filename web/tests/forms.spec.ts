import { readFile } from "node:fs/promises";
import { Desk, expect, test } from "./support/desk";
import { DIST } from "./support/site";

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("one visit is enough to work offline, on the latest version seen", async ({
    desk,
    page,
    site,
  }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    const read = (name: string) => readFile(new URL(name, DIST), "utf8");
    site.extra.set("index.html", (await read("index.html")).replace("<title>", "<title>Nouveau "));
    site.extra.set(
      "offline.js",
      (await read("offline.js")).replace("`pupitre ", "`pupitre nouveau "),
    );
    await desk.reload();
    await expect(page).toHaveTitle(/^Nouveau/);
    await page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      while (registration.installing ?? registration.waiting)
        await new Promise(requestAnimationFrame);
    });

    await site.close();
    await desk.reload();
    await expect(page).toHaveTitle(/^Nouveau/);
    await desk.run("solutions('yak')");
    await expect(desk.printed()).toHaveText("['YAK']");
  });
});

test("the annex is fetched only when it is needed, and a lost connection loses nothing", async ({
  desk,
  page,
}) => {
  let tries = 0;
  await page.route("**/annexe-*", (route) => (++tries === 1 ? route.abort() : route.continue()));
  for (const entry of [
    "F = File()",
    "enfiler 5",
    "voir F",
    "F.defilr()",
    "aide",
    "print(kept := 6)",
  ]) {
    await desk.run(entry);
  }
  expect(tries).toBe(0);
  await desk.run("tester File");
  await expect(page.getByText("au retour de la connexion")).toBeVisible();
  await desk.run("kept * 7");
  await expect(desk.printed()).toHaveText("42");
  expect(tries).toBe(2);
});

test("the names of characters are in the annex, and typing one does not need it", async ({
  desk,
  page,
}) => {
  let tries = 0;
  await page.route("**/annexe-*", (route) => (++tries, route.continue()));
  await page.keyboard.type("if True:\nprint('\\N{BULLET}')\n");
  await expect(desk.prompt.locator(".cm-line")).toHaveCount(3);
  expect(tries).toBe(0);
  await page.keyboard.press("Enter");
  await expect(desk.printed()).toHaveText("•");
  expect(tries).toBe(1);
});

test("the engine is fetched before the interface runs, and again if that fails", async ({
  page,
  site,
}) => {
  let tries = 0;
  await page.route("**/moteur-*", (route) => (++tries === 1 ? route.abort() : route.continue()));
  await page.route("**/main-*", async (route) => {
    await expect.poll(() => tries).toBe(2);
    await route.continue();
  });
  const desk = await new Desk(page).open(site.url);
  await desk.run("6 * 7");
  await expect(desk.printed()).toHaveText("42");
  expect(tries).toBe(2);
});

test("pupitre.html works from a file, and keeps the work", async ({ page }) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  const { href } = new URL("pupitre.html", DIST);
  const desk = await new Desk(page).open(href);
  await desk.write("print(solutions(input()))");
  await desk.reload();
  await desk.button("Exécuter").click();
  await desk.is("waiting");
  await page.keyboard.type("yak\n");
  await expect(desk.printed()).toContainText("['YAK']");
  expect(requests.filter((url) => url !== href && !/^(blob|data):/.test(url))).toEqual([]);
});

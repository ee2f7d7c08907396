/** `cours.js` in a site of another origin, whose server sends no CORS header. */

import { expect, type Page, test } from "@playwright/test";
import { withoutJspi } from "./engine/fixture";
import { serve, type Site } from "./support/site";

/** As MkDocs Material writes them, with and without line numbers. */
const COURSE = `
<div class="highlight"><pre><span></span><code>def double(n):
    """
    &gt;&gt;&gt; double(1)
    2
    """
    return 2 * n</code></pre></div>
<pre><code>&gt;&gt;&gt; t = [1]
&gt;&gt;&gt; while True: pass</code></pre>
<div class="highlight"><table><tr><td class="linenos"><pre>1\n2\n3</pre></td><td><pre><code
><span class="gp">&gt;&gt;&gt; </span>t.append(double(21))
<span class="gp">&gt;&gt;&gt; </span>t
<span class="go">[1, 42]</span></code></pre></td></tr></table></div>
<pre class="sans-pupitre">&gt;&gt;&gt; t = 0</pre>`;

let [scripts, site]: Site[] = [];

test.beforeAll(async () => {
  [scripts, site] = [await serve(), await serve()];
  const script = `<script src="${scripts.url}cours.js"></script>`;
  site.extra.set("cours.html", `<!doctype html><body>${COURSE}${script}</body>`);
});

test.afterAll(() => Promise.all([scripts?.close(), site?.close()]));

async function tryLastBlock(page: Page) {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`${site?.url ?? ""}cours.html`);
  await expect(page.getByRole("button", { name: "Essayer" })).toHaveCount(2);
  expect(requests.filter((url) => url.includes("moteur"))).toEqual([]);
  const block = page.locator(".pupitre").last();
  await block.getByRole("button", { name: "Essayer" }).click();
  await expect(block.getByRole("textbox").nth(2)).toBeFocused();
  return block;
}

test("a block runs after those above it, and can be edited and restored", async ({ page }) => {
  const block = await tryLastBlock(page);
  const result = block.getByRole("log").nth(1);
  await expect(result).toContainText("[1, 42]");
  await expect(result).not.toContainText("≠");
  await block.getByRole("textbox").first().fill("t.append(double('<b>'))");
  await page.keyboard.press("Enter");
  await expect(result).toHaveText("[1, '<b><b>']");
  await block.getByRole("button", { name: "Rétablir" }).click();
  await expect(page.getByText("[1, 42]")).toBeVisible();
});

for (const jspi of [true, false]) {
  test(`input waits and Stop keeps the variables, ${jspi ? "by JSPI" : "by mailbox"}`, async ({
    page,
  }) => {
    if (!jspi) await withoutJspi(page);
    const block = await tryLastBlock(page);
    await page.keyboard.type("nom = input('Nom ? '); print('parti'); sum(range(10**15))\n");
    await expect(block.getByRole("textbox", { name: "Nom ?" })).toBeFocused();
    await page.keyboard.type("Zoé\n");
    await expect(block.getByRole("log").nth(2)).toContainText("parti");
    await block.getByRole("button", { name: "Arrêter" }).click();
    await expect(block.getByRole("log").nth(2)).toContainText("KeyboardInterrupt");
    await expect(block.getByRole("textbox").last()).toBeFocused();
    await page.keyboard.type("nom\n");
    await expect(block.getByRole("log").nth(3)).toHaveText("'Zoé'");
  });
}

test("a block that the site adds later gets its button", async ({ page }) => {
  await page.goto(`${site?.url ?? ""}cours.html`);
  await page.evaluate(() => {
    const pre = Object.assign(document.createElement("pre"), { textContent: ">>> 1\n1" });
    document.body.replaceChildren(pre);
  });
  await expect(page.getByRole("button", { name: "Essayer" })).toHaveCount(1);
});

import { gzipSync } from "node:zlib";
import { Desk, expect, test } from "./support/desk";

/** As docs/web.md describes it. */
function fragment(parcel: unknown): string {
  return `#fichiers=1.${gzipSync(JSON.stringify(parcel)).toString("base64url")}`;
}

test("a link brings its files, and neither runs them nor replaces any", async ({
  desk,
  page,
  context,
}) => {
  await desk.drop({
    "tp.py": "print('du professeur')",
    "corrige.py": "",
    "sujet.txt": ">>> 1\n1\n",
  });
  await desk.button("Partager").click();
  const field = page.getByLabel("Lien", { exact: true });
  await expect(field).toHaveValue(/#fichiers=1\./);
  await expect(page.getByLabel("corrige.py")).not.toBeChecked();
  const link = await field.inputValue();
  await page.keyboard.press("Escape");
  await desk.write("mon_travail = 1");

  const pupil = await new Desk(await context.newPage()).open(link);
  await expect(pupil.editor).toHaveText("print('du professeur')");
  await expect(pupil.tabs).toHaveText(["corrige.py", "sujet.txt", "tp.py", "tp_2.py"]);
  await expect(pupil.log).toBeEmpty();
  await expect(pupil.button("Vérifier les exemples")).toBeVisible();
  await expect(desk.editor).toHaveText("mon_travail = 1");
  expect(pupil.page.url()).not.toContain("#");
});

test("a damaged, huge or newer link gets a message", async ({ desk, page, site }) => {
  const good = fragment({ files: [{ path: "../a:b.py", text: "x = 1" }] });
  const huge = fragment({ files: [{ path: "a.py", text: "#".repeat(9e6) }] });
  const cases = [
    [good.slice(0, -6), "abîmé"],
    [huge, "trop gros"],
    [fragment({ files: [{ path: 3 }] }), "abîmé"],
    ["#fichiers=2.abc", "plus récente"],
  ] as const;
  for (const [hash, message] of cases) {
    await page.goto(site.url + hash);
    await expect(desk.warnings).toContainText(message);
    await desk.button("Fermer ce message").click();
  }
  await page.goto(site.url + good);
  await expect(desk.tabs).toHaveText(["a_b.py"]);
});

import { unzipSync, zipSync } from "fflate";
import { expect, test } from "./support/desk";

const EXAMPLES = ">>> double(2)\n4\n>>> double(-1)\n-2\n>>> carre(3)\n9\n";
const DOUBLE = "def double(n):\n    return 2 * n\n";
const CARRE = "def carre(n):\n    return n * n\n";

test("the examples of a PDF turn green as the code gets them right", async ({
  desk,
  page,
  context,
}) => {
  const printer = await context.newPage();
  await printer.setContent(`<p>Écrire les deux fonctions.</p><pre>${EXAMPLES}</pre>`);
  await desk.drop({ "sujet.pdf": await printer.pdf() });
  await printer.close();
  const score = page.locator(".score");
  await expect(score).toHaveText("0 / 3 exemples");

  await desk.write(`${DOUBLE}def carre(n):\n    return n + n\n`);
  await expect(score).toHaveText("2 / 3 exemples");
  await expect(page.locator(".is-wrong")).toContainText(/carre\(3\)attendu9obtenu6/);
  // A check that would never end gives way to the next.
  await desk.write("def double(n):\n    while True: pass\n");
  await expect(page.locator(".subject")).toHaveAttribute("aria-busy", "true");
  await desk.write(DOUBLE + CARRE);
  await expect(score).toHaveText("3 / 3 exemples");
  await expect(desk.log).toBeEmpty();
});

test("a teacher marks a zip, and nothing of it is stored", async ({ desk, page }) => {
  const copies = zipSync({
    "Alice_1_assignsubmission_file_/tp.py": Buffer.from(DOUBLE + CARRE),
    "Bob_2_assignsubmission_file_/tp.py": Buffer.from(`${DOUBLE}def carre(n): return "<b id=x>"`),
    "Carl_3_assignsubmission_file_/tp.py": Buffer.from(`${DOUBLE}def carre(n): return 3 * n`),
  });
  await desk.drop({ "sujet.txt": EXAMPLES, "copies.zip": copies });
  await desk.button("Des copies à noter").click();
  await desk.button("Noter").click();
  await expect(page.getByRole("row", { name: /Carl/ })).toContainText("20");

  // Only the teacher's own answer unmasks a copy that is right on the examples alone.
  await desk.drop({ "corrige.py": DOUBLE + CARRE }, page.getByRole("dialog"));
  await expect(page.getByRole("table")).toHaveCount(0);
  await desk.button("Noter").click();
  await expect(page.getByRole("row", { name: /Carl/ }).getByRole("cell").first()).not.toHaveText(
    "20",
  );
  await expect(page.getByRole("row", { name: /Alice/ })).toContainText("20");
  await expect(page.getByRole("row", { name: /Bob/ })).toContainText("carre(3)");
  await expect(page.locator("#x")).toHaveCount(0);

  const csv = await desk.downloaded(() => desk.button("notes.csv").click());
  expect(csv.bytes.toString()).toMatch(/copie.*note[^]*Alice[^]*Bob/);
  const sheets = await desk.downloaded(() => desk.button("retours.zip").click());
  expect(Object.keys(unzipSync(sheets.bytes))).toHaveLength(4);
  await page.getByText("Fiches à imprimer").click();
  const sheet = page.frameLocator("iframe");
  await sheet.getByRole("link", { name: /Bob/ }).first().click();
  await expect(sheet.locator("body")).toContainText("def carre");

  await desk.reload();
  await expect(desk.tabs).toHaveText(["programme.py"]);
  expect(JSON.stringify(await page.context().storageState({ indexedDB: true }))).not.toMatch(
    /Alice|copies|sujet\.txt/,
  );
});

test("a subject that cannot be used is refused in French", async ({ desk, page }) => {
  await desk.button("Noter des copies").click();
  await desk.drop({ "sujet.pdf": "pas un PDF", "alice.py": DOUBLE }, page.getByRole("dialog"));
  await desk.button("Noter").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("sujet.pdf");
});

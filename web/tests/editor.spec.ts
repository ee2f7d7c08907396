import { unzipSync } from "fflate";
import { expect, test } from "./support/desk";

test("files import and open one another, and an error marks its line", async ({ desk, page }) => {
  const latin1 = Buffer.from("# été\ndef inverse(x):\n    return 1 / x\n", "latin1");
  await desk.drop({ "outils.py": latin1, "nombre.txt": "0" }, desk.editor);
  await expect(desk.editor).toContainText("# été");
  await desk.button("Nouveau fichier").click();
  await page.keyboard.type("tp\n");
  await expect(desk.editor).toBeFocused();
  await page.keyboard.type(
    'from outils import inverse\nwith open("nombre.txt") as f:\nr = inverse(int(f.read()))',
  );
  await page.keyboard.press("Control+Enter");
  await expect(page.locator(".error-line")).toHaveText("return 1 / x");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("outils.py");

  await desk.write("def inverse(x):\n    return x - 1\n");
  await expect(page.locator(".error-line")).toHaveCount(0);
  // The function that fails is the old one: no line of the new text is to blame.
  await desk.run("inverse(0)");
  await expect(desk.printed()).toContainText("ZeroDivisionError");
  await expect(page.locator(".error-line")).toHaveCount(0);
  await page.getByRole("tab", { name: "tp.py" }).click();
  await desk.button("Exécuter").click();
  await desk.run("r");
  await expect(desk.printed()).toHaveText("-1");

  const { bytes } = await desk.downloaded(() => desk.choose("Tout télécharger"));
  expect(Object.keys(unzipSync(bytes))).toEqual(["nombre.txt", "outils.py", "tp.py"]);
});

test("no drop, renaming, deletion or program loses a file", async ({ desk, page }) => {
  await desk.write("a = 1");
  await desk.drop({ "programme.py": "b = 2" });
  await expect(desk.tabs).toHaveText(["programme.py", "programme_2.py"]);

  await desk.choose("Renommer");
  await page.keyboard.type("programme\n");
  await expect(page.getByRole("dialog")).toContainText("s’appelle déjà programme.py");
  await page.getByLabel("Nom du fichier").fill("b.py");
  await page.keyboard.press("Enter");
  await expect(desk.tabs).toHaveText(["b.py", "programme.py"]);

  await desk.choose("Supprimer");
  await desk.run('open("programme.py", "w").close()');
  await expect(desk.editor).not.toContainText("a = 1");
  await expect(page.locator(".saved")).toHaveAttribute("data-state", "saved");
  await desk.reload();
  await expect(desk.tabs).toHaveText(["programme.py"]);
  for (const [name, text] of [
    ["b.py", "b = 2"],
    ["programme.py", "a = 1"],
  ] as const) {
    await desk.choose("Corbeille");
    await page
      .getByRole("dialog")
      .getByRole("listitem")
      .filter({ hasText: name })
      .getByRole("button")
      .click();
    const { bytes } = await desk.downloaded(() => desk.choose("Télécharger"));
    expect(bytes.toString()).toBe(text);
  }
});

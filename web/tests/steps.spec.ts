import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./support/desk";

const PROGRAM = `def tri(t):
    for i in range(1, len(t)):
        j = i
        while j > 0 and t[j - 1] > t[j]:
            t[j], t[j - 1] = t[j - 1], t[j]
            j -= 1

notes = [12, int(input("Note ? ")), 17]
tri(notes)
print("<b>", notes)
notes[3]
`;

test("a file runs once, and is then stepped through in both directions", async ({ desk, page }) => {
  await desk.write(PROGRAM);
  await desk.button("Pas à pas").click();
  await desk.is("waiting");
  await page.keyboard.type("5\n");
  const panel = page.getByRole("dialog", { name: "Pas à pas" });
  const caption = panel.getByRole("status");
  await expect(caption).toContainText("Avant la ligne 1");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await expect(caption).toContainText("Entrée dans tri");
  await panel.getByRole("button", { name: "t = [12, 5, 17]", exact: true }).click();
  await expect(panel.locator(".is-changed")).toHaveText(["t = [5, 12, 17]", "notes = [5, 12, 17]"]);
  await expect(panel.getByRole("img")).toContainText("t, notes");
  await expect(panel.locator("[data-state=line]")).toContainText("j -= 1");

  await desk.button("Erreur").click();
  await expect(caption).toContainText("IndexError");
  const output = panel.getByRole("group", { name: "Affichage" });
  await expect(output).toHaveText("Note ? 5\n<b> [5, 12, 17]");
  await panel.getByRole("slider").fill("2");
  await expect(output).toHaveText("Note ? 5");

  await page.setViewportSize({ width: 360, height: 700 });
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  expect(await panel.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);

  await page.keyboard.press("Escape");
  await desk.run("derouler");
  await expect(caption).toContainText("IndexError");
});

test("an endless call is cut, and its last step opens", async ({ desk, page }) => {
  await desk.run("def f(n):\n    while True:\n        n += 1", "derouler f(0)");
  const panel = page.getByRole("dialog");
  await expect(panel).toContainText("coupée après 200 000 pas");
  await desk.button("Fin").click();
  await expect(panel).toContainText("n = 99999");
});

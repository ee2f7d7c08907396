import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./support/desk";

async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  const overflow = await page.evaluate(() => document.body.scrollWidth - innerWidth);
  expect(overflow).toBeLessThanOrEqual(0);
}

for (const [colorScheme, width] of [
  ["light", 1400],
  ["dark", 1400],
  ["dark", 360],
] as const) {
  test.describe(`${colorScheme}, ${width} pixels wide`, () => {
    test.use({ colorScheme, viewport: { width, height: 800 }, reducedMotion: "reduce" });

    test("axe finds nothing, and nothing overflows", async ({ desk, page }) => {
      await expectAccessible(page);
      await desk.run("enfiler 'a'  # un", "len(3)");
      await desk.drop({
        "tp.py": "def f(): return 1",
        "sujet.txt": ">>> f()\n1\n>>> f() + 1\n3\n>>> g()\n",
      });
      await expect(page.locator(".finding")).toHaveCount(3);
      await expectAccessible(page);
      await desk.button("Ateliers").click();
      await desk.button("Jouer : Réussite").click();
      await desk.is("waiting");
      await expectAccessible(page);
      await desk.button("Aide").click();
      await expectAccessible(page);
    });
  });
}

test("the keyboard reaches everything, and no field keeps it", async ({ desk, page }) => {
  await page.keyboard.press("F2");
  await expect(desk.editor).toBeFocused();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("separator", { name: "Largeur de l’éditeur" })).toBeFocused();
  await desk.prompt.focus();
  await page.keyboard.press("Shift+Tab");
  await expect(desk.prompt).not.toBeFocused();

  await desk.button("Affichage").press("Enter");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await desk.choose("Texte plus grand", "Affichage");
  await desk.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("html")).toHaveCSS("font-size", "20px");
});

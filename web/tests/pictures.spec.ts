import type { Locator } from "@playwright/test";
import { expect, test, type Desk } from "./support/desk";

/** From now on, counts the pieces of pictures that travel. */
async function watchMoves({ page }: Desk): Promise<() => Promise<number>> {
  const counter = await page.evaluateHandle(() => {
    const counter = { moves: 0 };
    SVGGElement.prototype.animate = function (frames, options) {
      if (frames && "transform" in frames) counter.moves++;
      return Element.prototype.animate.call(this, frames, options);
    };
    return counter;
  });
  return () => counter.evaluate(({ moves }) => moves);
}

function offered(desk: Desk): Locator {
  return desk.picture.locator(".is-offered");
}

test("the current object stays in view and follows each command", async ({ desk }) => {
  await desk.run("creer File F", "enfiler 1", "enfiler 2");
  await expect(desk.picture).toHaveAccessibleName(/^File, de l'entrée à la sortie : 2, 1\./);
  const moves = await watchMoves(desk);
  await desk.run("defiler", "x = 3");
  await expect(desk.picture).toHaveAccessibleName(
    /Pile fin vide\. Pile debut, du sommet au fond : 2\./,
  );
  expect(await moves()).toBeGreaterThan(0);

  await desk.run("J = Jeu()", "echanger gauche droit");
  await expect(desk.picture).toHaveAccessibleName(/droit : Dame de coeur/);
  await desk.run("voir((2, (1, None, None), None))", "simuler bonneteau 100");
  await expect(desk.log.getByRole("img").first()).toHaveAccessibleName(
    "Arbre binaire : 2 (à gauche 1).",
  );
  await expect(desk.log.getByRole("img").last()).toHaveAccessibleName(/100 parties/);
  await expect(desk.log).not.toContainText(/[┌█]/);
});

test("any value is drawn, and an error shows its variables", async ({ desk }) => {
  await desk.run('voir {"A": {"B": 5, "C": 2}, "B": {"C": 1, "A": 3}, "C": {}}');
  const graph = desk.log.getByRole("img").last();
  await expect(graph).toHaveAccessibleName(/^Un graphe orienté : A mène à B \(5\), C \(2\)/);
  await expect(graph.locator("rect")).toHaveCount(3);
  await desk.run("a = [4, 2]", "m = [a, a, (1, (2, None, None), None), 'x' * 30]", "voir a m");
  await expect(desk.log.getByRole("img").last()).toHaveAccessibleName(/a : Liste : 4, 2\./);
  await desk.run("i = 2", "a[i]");
  await expect(desk.printed()).toContainText("a = [4, 2], i = 2");
});

test("a newcomer is offered four walk-throughs, and may take over from one", async ({
  desk,
  page,
}) => {
  await expect(page.getByRole("button", { name: /^Découvrir/ })).toHaveCount(4);
  await desk.button("Découvrir : Piles et files").click();
  await expect(desk.log).toContainText("Une pile rend d'abord");
  for (const step of ["1", "2"]) {
    await expect(page.locator(".pacer")).toContainText(new RegExp(`\\D${step} / `));
    await page.keyboard.press("Enter");
  }
  await expect(desk.picture).toHaveAccessibleName("Pile, du sommet au fond : 4, 3, 2, 1, 0.");
  await desk.is("waiting");
  await page.keyboard.press("Escape");
  await expect(desk.prompt).toBeFocused();
  await desk.run("depiler");
  await expect(desk.printed()).toHaveText("4");
});

test("every walk-through plays to its end as its text says", async ({ desk, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const offers = page.locator(".workshops").locator(".is-primary, .others button");
  await expect(offers).toHaveCount(6);
  for (const offer of await offers.all()) {
    await desk.button("Oublier les variables").click();
    await desk.button("Effacer la console").click();
    await desk.button("Ateliers").click();
    await offer.click();
    await page.waitForFunction(() => {
      const { activity } = document.querySelector<HTMLElement>(".console")?.dataset ?? {};
      const next = ".game:not([hidden]) button[type], .pacer:not([hidden]) button";
      if (activity === "waiting") document.querySelector<HTMLElement>(next)?.click();
      return activity === "idle";
    });
    expect(await desk.log.locator(".entry").count()).toBeGreaterThan(5);
    await expect(desk.log).not.toContainText("≠");
  }
});

test("without motion, the bonneteau tells its swaps, and is won by following them", async ({
  desk,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const moves = await watchMoves(desk);
  await desk.button("Jouer : Bonneteau").click();
  await desk.is("waiting");
  await page.keyboard.press("Space");
  await expect(desk.stage).toContainText("Où est la dame ?");
  const told = await desk.stage.locator(".game .remark").innerText();
  let queen = "gauche";
  for (const [, a = "", b = ""] of told.matchAll(/échange (\w+) et (\w+)/g)) {
    queen = { [a]: b, [b]: a }[queen] ?? queen;
  }
  await offered(desk).nth(["gauche", "milieu", "droit"].indexOf(queen)).click();
  await expect(desk.stage).toContainText("Score : 1 sur 1");
  expect(await moves()).toBe(0);
  await desk.button("Quitter").click();
  await expect(desk.prompt).toBeFocused();
});

test("the réussite is played by a click or a key, and its cards move", async ({ desk, page }) => {
  await desk.run("graine 3");
  const moves = await watchMoves(desk);
  await desk.send("jouer reussite");
  await offered(desk).last().click();
  await expect(desk.stage).toContainText("Étape 1 : 31 paquets");
  await desk.is("waiting");
  await page.keyboard.press("Space");
  await expect(desk.stage).toContainText("Étape 2 : 30 paquets");
  expect(await moves()).toBeGreaterThan(0);
  await desk.is("waiting");
  await page.keyboard.press("q");
  await expect(desk.printed()).toHaveText("Partie arrêtée à 30 paquets.");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true });

  test("a word is spelt by touching its letters", async ({ desk, page }) => {
    await desk.run("graine 7");
    await desk.send("jouer mots");
    for (const choice of ["Voyelle", "Consonne", "Consonne", "Finir le tirage"]) {
      await desk.is("waiting");
      await desk.button(choice).tap();
    }
    for (const letter of "SAGE") await offered(desk).filter({ hasText: letter }).tap();
    await expect(page.getByLabel("Votre mot")).toHaveValue("SAGE");
    await desk.button("Proposer").tap();
    await expect(desk.stage).toContainText(/SAGE : 4 lettres[^]*PUNAISEZ/);
  });

  test("the missing keys are on the screen, and the panes take turns", async ({ desk, page }) => {
    await desk.button("Éditeur").tap();
    await desk.editor.tap();
    await page.keyboard.type("print");
    for (const key of ["(", "[", "]", ")"]) await desk.button(key).tap();
    await expect(desk.editor).toBeFocused();
    await desk.button("Exécuter").tap();
    await expect(desk.printed()).toHaveText("[]");
    await desk.run("1 + 1");
    await desk.button("Haut").tap();
    await expect(desk.prompt).toHaveText("1 + 1");
  });
});

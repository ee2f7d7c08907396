/** The turtle and the plots in the page. */

import { expect, test } from "./support/desk";

test("the turtle moves until it is stopped, and goes on at the next entry", async ({ desk }) => {
  const figure = desk.log.locator(".figure");
  const line = () => figure.locator("path").first().getAttribute("d");
  await desk.run("from turtle import *");
  await desk.send("speed(1)\nwhile True: circle(80)\n");
  await expect(figure).toHaveAttribute("data-life", "moving");
  await expect.poll(line).not.toBe(await line());
  await desk.button("Arrêter").click();
  await desk.is("idle");
  await desk.run("write('<b>' + 'gras')");
  await expect(figure).toHaveCount(1);
  await expect(desk.printed().locator("text")).toHaveText("<b>gras");
});

test("with reduced motion, a slow drawing is done at once", async ({ desk, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await desk.run("from turtle import *", "speed(1); delay(1000); circle(80); write('fini')");
  await expect(desk.log.locator(".figure text")).toHaveText("fini");
});

test("a game hears keys and clicks until it is closed", async ({ desk, page }) => {
  const figure = desk.log.locator(".figure");
  await desk.run("from turtle import *");
  await desk.send(
    "onkey(lambda: write('haut'), 'Up'); onscreenclick(lambda x, y: write(x < 0 < y)); listen(); done()",
  );
  await expect(figure).toHaveAttribute("data-life", "listening");
  await page.keyboard.press("ArrowUp");
  await figure.locator(".figure-frame").click({ position: { x: 40, y: 40 } });
  await expect(figure.locator("text")).toHaveText(["haut", "True"]);
  await desk.button("Fermer").click();
  await desk.is("idle");
  await expect(desk.prompt).toBeFocused();
});

test("a plot is described, and can be downloaded", async ({ desk }) => {
  await desk.run("import matplotlib.pyplot as plt", "plt.title('Notes'); plt.bar('a', 3)");
  await desk.run("plt.show()");
  await expect(desk.log.getByRole("img", { name: "Graphique : Notes" })).toBeVisible();
  await expect(desk.log.locator(".figure text").last()).toHaveCSS("fill", "rgb(0, 0, 0)");
  const { name, bytes } = await desk.downloaded(() => desk.button("Télécharger").click());
  expect([name, bytes.toString()]).toEqual(["figure-1.svg", expect.stringContaining(">Notes<")]);
});

import { expect, test } from "./support/desk";

test("the prompt has the focus, indents, colours, completes and recalls", async ({
  desk,
  page,
}) => {
  await expect(desk.prompt).toBeFocused();
  await page.keyboard.type("def double(n):\nif n:\nreturn 2 * n\nelse:\n        return 0\n\n");
  await expect(desk.log).toContainText(/\n\.\.\. {5}else:\n\.\.\. {9}return 0/);
  await expect(desk.log.locator(".tint-keyword").first()).toHaveText("def");
  await desk.is("idle");

  await page.keyboard.type("doub");
  await page.keyboard.press("Tab");
  await expect(desk.prompt).toContainText("double");
  await desk.run("double(21)");
  await expect(desk.printed()).toHaveText("42");

  await page.keyboard.type("dou");
  await expect(desk.prompt.locator(".ghost")).toHaveAttribute("data-text", "ble(21)");
  await page.keyboard.press("ArrowRight");
  await expect(desk.prompt).toHaveText("double(21)");
  await page.keyboard.press("Control+c");
  await page.keyboard.type("'a'.is");
  await page.keyboard.press("Tab");
  await page.getByRole("option", { name: "isdigit" }).click();
  await expect(desk.prompt).toContainText("'a'.isdigit");

  await desk.reload();
  await page.keyboard.press("ArrowUp");
  await expect(desk.prompt).toHaveText("double(21)");
  await page.keyboard.press("Control+r");
  await page.keyboard.type("def\n");
  await expect(desk.prompt.locator(".cm-line")).toHaveCount(5);
});

test("an error is explained, and a pasted transcript says where it differs", async ({ desk }) => {
  await desk.run("nombre = 3", "nombe + 1");
  await expect(desk.printed()).toContainText(/NameError[^]*Aide[^]*nombre/);
  await desk.paste("Calculons.\n\n>>> nombre + 1\n4\n>>> nombre * 2\n7\n");
  await expect(desk.log).toContainText(/≠ le texte annonce : 7/);
  await expect(desk.log.getByText("≠")).toHaveCount(1);
});

test("input waits for its line, even one that was typed ahead", async ({ desk, page }) => {
  await desk.send('nom = input("Ton nom ? ")');
  await expect(page.locator(".question")).toHaveText("Ton nom ?");
  await page.keyboard.type("Zoé\n");
  await desk.is("idle");
  await expect(desk.printed()).toHaveText("Ton nom ? Zoé");
  await page.keyboard.type("import time; time.sleep(0.3); print(nom, int(input()) + 1)\n41\n");
  await expect(desk.printed()).toContainText("Zoé 42");

  await desk.is("idle");
  await desk.prompt.fill("inachev");
  await desk.write("print(repr(input()))");
  await desk.button("Exécuter").click();
  await desk.is("waiting");
  await page.keyboard.type("oui\n");
  await expect(desk.printed()).toContainText("'oui'");
  await expect(desk.prompt).toHaveText("inachev");
});

test("Stop and Ctrl-C end a loop, a flood or an input, and keep the variables", async ({
  desk,
  page,
}) => {
  await desk.run("n = 0");
  await desk.send("while True: n += 1; print(n)");
  await expect(desk.log).toHaveClass(/is-cut/);
  await desk.button("Arrêter").click();
  await desk.is("idle");
  await expect(desk.printed()).toContainText("KeyboardInterrupt");
  expect((await desk.log.textContent())?.length).toBeLessThan(400_000);
  await expect(desk.prompt).toBeInViewport();

  await desk.send("input()");
  await desk.is("waiting");
  await page.keyboard.press("Control+c");
  await desk.is("idle");
  await desk.run("n > 1000");
  await expect(desk.printed()).toHaveText("True");

  await desk.button("Oublier les variables").click();
  await desk.run("n");
  await expect(desk.printed()).toContainText("NameError");
});

test("users' text stays text in the log, the pictures, the tabs and the errors", async ({
  desk,
  page,
}) => {
  const markup = "<b id=x>g</b>";
  await desk.run(
    `print("${markup}")`,
    `empiler "${markup}"`,
    "voir",
    `raise ValueError("${markup}")`,
  );
  await desk.run(`open("${markup.slice(0, 8)}.txt", "w").close()`);
  await expect(desk.picture).toContainText(markup);
  await expect(desk.log).toContainText(`ValueError: ${markup}`);
  await expect(desk.tabs).toHaveText(["<b id=x>.txt"]);
  await expect(page.locator("#x")).toHaveCount(0);
});

test("tester finds the mistake of a pupil's class", async ({ desk }) => {
  await desk.run(
    "class Pile:\n def __init__(self): self.t = []\n def est_vide(self): return not self.t\n" +
      " def empiler(self, x): self.t.append(x)\n def depiler(self): return self.t.pop(0)",
    "tester Pile",
  );
  await expect(desk.printed()).toContainText(/>>> .*depiler\(\)/);
});

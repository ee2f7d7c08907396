import { readFile } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { serve, type Site } from "./site";

export { expect };

export type Files = Record<string, string | Uint8Array>;

/** The page, as a pupil uses it. */
export class Desk {
  readonly prompt: Locator;
  readonly log: Locator;
  readonly editor: Locator;
  readonly stage: Locator;
  readonly picture: Locator;
  readonly tabs: Locator;
  readonly warnings: Locator;

  constructor(readonly page: Page) {
    this.prompt = page.locator(".prompt .cm-content");
    this.log = page.getByRole("log");
    this.editor = page.locator(".editor .cm-content");
    this.stage = page.locator(".stage");
    this.picture = this.stage.getByRole("img");
    this.tabs = page.getByRole("tab");
    this.warnings = page.locator(".warnings");
  }

  async open(url: string): Promise<this> {
    await this.page.goto(url);
    await this.is("idle");
    return this;
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.is("idle");
  }

  is(activity: "idle" | "running" | "waiting"): Promise<void> {
    return expect(this.page.locator(".console")).toHaveAttribute("data-activity", activity);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Sends a line at the prompt. */
  async send(line: string): Promise<void> {
    await this.prompt.fill(line);
    await this.prompt.press("Control+Enter");
  }

  async run(...entries: string[]): Promise<void> {
    for (const entry of entries) {
      await this.send(entry);
      await this.is("idle");
    }
  }

  /** What the last entry printed. */
  printed(): Locator {
    return this.log.locator("> :last-child");
  }

  async write(text: string): Promise<void> {
    await this.editor.fill(text);
    await expect(this.page.locator(".saved")).not.toHaveAttribute("data-state", "saving");
  }

  async choose(action: string, menu = "Actions sur les fichiers"): Promise<void> {
    await this.button(menu).click();
    await this.page.getByRole("menuitem", { name: action, exact: true }).click();
  }

  async paste(text: string): Promise<void> {
    await this.prompt.evaluate((field, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async drop(files: Files, target = this.page.locator("main")): Promise<void> {
    const sent = Object.entries(files).map(([name, it]) => [name, [...Buffer.from(it)]] as const);
    await target.evaluate((zone, sent) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of sent)
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, sent);
  }

  async downloaded(act: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}

/** Every test also holds that the page raises no error and asks nothing of another origin. */
export const test = base.extend<{ site: Site; desk: Desk }>({
  site: async ({ context }, use) => {
    const site = await serve();
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack ?? ""));
    context.on("request", (request) => {
      const url = request.url();
      if (/^(http|ws)/.test(url) && !url.startsWith(site.url)) faults.push(url);
    });
    await use(site);
    await site.close();
    expect(faults).toEqual([]);
  },
  desk: async ({ page, site }, use) => {
    await use(await new Desk(page).open(site.url));
  },
});

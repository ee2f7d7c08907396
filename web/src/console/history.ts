import type { Editing } from "../engine";
import { KEPT_ENTRIES } from "../files/database";
import type { Storage } from "../files/storage";
import { openDialog, VERBATIM } from "../ui/dialog";
import { fill, html } from "../ui/dom";
import { colouredCode } from "../ui/text";

const MOST_LISTED = 60;

/** The entries of this visit and of earlier ones, and the place that the arrows have reached. */
export class History {
  /** How many entries back, and what was being typed before the first step. */
  private recalled: { back: number; draft: string } | null = null;

  private constructor(
    private readonly entries: string[],
    private readonly editing: Editing,
    private readonly storage: Storage,
  ) {}

  static async load(editing: Editing, storage: Storage): Promise<History> {
    return new History((await storage.database?.history().catch(() => [])) ?? [], editing, storage);
  }

  add(entry: string): void {
    this.recalled = null;
    const kept = this.editing.forHistory(entry, this.entries.at(-1) ?? null);
    if (kept === null) return;
    if (this.entries.push(kept) > KEPT_ENTRIES) this.entries.shift();
    this.storage.database?.addToHistory(kept).catch(this.storage.onFailure);
  }

  /** The text that replaces `shown`, one step older or newer. */
  step(direction: 1 | -1, shown: string): string | null {
    const { back, draft } = this.recalled ?? { back: 0, draft: shown };
    const next = back + direction;
    if (next < 0 || next > this.entries.length) return null;
    this.recalled = next ? { back: next, draft } : null;
    return next ? (this.entries.at(-next) ?? null) : draft;
  }

  rewind(): void {
    this.recalled = null;
  }

  /** The rest of the latest one-line entry that starts with `start`. */
  continuation(start: string): string | null {
    const found = this.entries.findLast((it) => it.startsWith(start) && !it.includes("\n"));
    return start && found && found !== start ? found.slice(start.length) : null;
  }

  search(choose: (entry: string) => void): void {
    const field = html("input", { type: "search", ...VERBATIM });
    const list = html("div", { class: "choices" });
    const form = html("form", {}, html("label", {}, "Chercher", field));
    const dialog = openDialog("Historique", form, list);
    const row = (entry: string) => {
      const element = html("button", { type: "button" }, colouredCode(this.editing, entry));
      element.addEventListener("click", () => {
        dialog.close();
        choose(entry);
      });
      return element;
    };
    const update = () => {
      const found = [...new Set(this.entries.toReversed())].filter((it) =>
        it.includes(field.value),
      );
      fill(list, ...found.slice(0, MOST_LISTED).map(row));
      if (!found.length) fill(list, html("p", { class: "remark" }, "Aucune entrée."));
    };
    field.addEventListener("input", update);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      list.querySelector("button")?.click();
    });
    update();
    field.focus();
  }
}

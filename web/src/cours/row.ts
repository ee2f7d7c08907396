/** One entry behind its prompt, which can be edited, and its results. */

import type { Draft, Engine } from "../engine/api";
import { element, field } from "./elements";
import { Results } from "./results";

export class Row {
  readonly element: HTMLElement;
  readonly results: Results;
  readonly #engine: Engine;
  readonly #prompts = element("div", "prompts");
  /** The colours lie under the field, whose own text is transparent. */
  readonly #colours = element("div", "colours");
  readonly #field = field("textarea", "Code Python : Entrée pour l'exécuter");

  constructor(engine: Engine, code: string, run: (row: Row) => void) {
    this.#engine = engine;
    this.results = new Results(engine);
    this.#prompts.ariaHidden = this.#colours.ariaHidden = "true";
    const entry = element("div", "entry", this.#colours, this.#field);
    this.element = element("div", "row", this.#prompts, entry, this.results.element);
    Object.assign(this.#field, { value: code, rows: 1, wrap: "off" });
    this.#field.oninput = () => this.#paint();
    this.#field.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      if (this.#enter(event.shiftKey)) run(this);
    };
    this.#paint();
  }

  get code(): string {
    return this.#field.value;
  }

  focus(): void {
    this.#field.focus({ preventScroll: true });
  }

  /** Whether the entry is to run. */
  #enter(onlyBreaks: boolean): boolean {
    const { editing } = this.#engine;
    const draft = { text: this.code, cursor: this.#field.selectionStart };
    if (onlyBreaks) {
      const before = draft.text.slice(0, draft.cursor);
      const broken = `${before}\n${" ".repeat(editing.indentAfter(before))}`;
      this.#set({ text: broken + draft.text.slice(draft.cursor), cursor: broken.length });
      return false;
    }
    const { run, draft: next } = editing.enter(draft);
    this.#set(run ? { ...next, text: next.text.trimEnd() } : next);
    return run;
  }

  #set({ text, cursor }: Draft): void {
    this.#field.value = text;
    this.#field.setSelectionRange(cursor, cursor);
    this.#paint();
  }

  #paint(): void {
    const { code } = this;
    let done = 0;
    const parts = this.#engine.editing.tints(code).flatMap(({ from, to, tint }) => {
      const plain = code.slice(done, from);
      done = to;
      return [plain, element("span", tint, code.slice(from, to))];
    });
    // The space gives an empty last line its height, and the cursor its room.
    this.#colours.replaceChildren(...parts, `${code.slice(done)} `);
    this.#prompts.textContent = ">>>" + "\n...".repeat(code.split("\n").length - 1);
  }
}

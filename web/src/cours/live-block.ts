/** A transcript of the page, with its button. Once tried, it gives way to rows that can be edited. */

import type { Block } from "./blocks";
import type { Conductor, Script, Turn } from "./conductor";
import { button, element } from "./elements";
import { Row } from "./row";
import styles from "./styles.css?inline";

export interface Surroundings {
  /** The first call loads the engine. */
  conductor: () => Conductor;
  above: () => Script[];
}

export class LiveBlock {
  readonly #block: Block;
  readonly #page: Surroundings;
  readonly #session = element("div", "session");
  readonly #status = element("span", "status");
  readonly #run = button("", () => void this.#during((turn) => this.#runAll(turn)));
  readonly #stop = button("■ Arrêter", () => this.#page.conductor().stop());
  readonly #restore = button("Rétablir", () => this.#close());
  /** Empty while the page's own block is shown. Otherwise the last one is a blank prompt. */
  #rows: Row[] = [];
  #turn: Turn | null = null;

  constructor(block: Block, page: Surroundings) {
    this.#block = block;
    this.#page = page;
    this.#status.role = "status";
    const host = element("div", "pupitre");
    const bar = element("div", "bar", this.#status, this.#restore, this.#stop, this.#run);
    // The site's styles stay out, and its shortcuts must not take the letters that are typed here.
    host.attachShadow({ mode: "open" }).append(element("style", "", styles), this.#session, bar);
    host.onkeydown = host.onkeyup = (event) => event.stopPropagation();
    const { fontFamily, fontSize } = getComputedStyle(block.pre.querySelector("code") ?? block.pre);
    Object.assign(this.#session.style, { fontFamily, fontSize });
    block.frame.after(host);
    this.#refresh();
  }

  /** As the reader has left it. */
  get script(): Script {
    if (this.#rows.length === 0) return { transcript: this.#block.text };
    return { entries: this.#rows.slice(0, -1).map((row) => row.code) };
  }

  #refresh(): void {
    const [isOpen, isBusy] = [this.#rows.length > 0, this.#turn !== null];
    this.#block.frame.style.display = isOpen ? "none" : "";
    this.#session.hidden = this.#restore.hidden = !isOpen;
    this.#run.textContent = isOpen ? "▶ Relancer" : "▶ Essayer";
    [this.#run.hidden, this.#stop.hidden] = [isBusy, !isBusy];
  }

  #addRow(code: string): Row {
    const row = new Row(this.#page.conductor().engine, code, (row) => this.#enter(row));
    this.#rows.push(row);
    this.#session.append(row.element);
    this.#status.textContent = "";
    this.#refresh();
    return row;
  }

  #close(): void {
    if (this.#turn) this.#page.conductor().stop();
    [this.#rows, this.#turn] = [[], null];
    this.#session.replaceChildren();
    this.#refresh();
    this.#run.focus();
  }

  #enter(row: Row): void {
    const isNew = row === this.#rows.at(-1);
    if (isNew && !row.code.trim()) return;
    const goesOn = isNew && !this.#turn && this.#page.conductor().holds(this);
    if (isNew) this.#addRow("");
    void this.#during(
      (turn) => (goesOn ? this.#runRow(turn, row) : this.#runAll(turn)),
      isNew ? undefined : row,
    );
  }

  /** The focus then goes to `edited`, or to the blank prompt. */
  async #during(work: (turn: Turn) => Promise<void>, edited?: Row): Promise<void> {
    const conductor = this.#page.conductor();
    const turn = (this.#turn = conductor.takeTurn(this));
    this.#status.textContent = this.#rows.length > 0 ? "" : "Chargement…";
    this.#refresh();
    let failure = "";
    await work(turn).catch((error: unknown) => {
      failure = error instanceof Error ? error.message : String(error);
    });
    if (this.#turn !== turn) return;
    this.#turn = null;
    if (this.#rows.at(-1)?.code) this.#addRow("");
    this.#status.textContent = failure;
    this.#refresh();
    if (conductor.holds(this)) (edited ?? this.#rows.at(-1))?.focus();
  }

  async #runAll(turn: Turn): Promise<void> {
    await turn.reset(this.#page.above());
    if (this.#rows.length === 0) return this.#play(turn);
    const rows = this.#rows.slice(0, -1);
    for (const row of rows) row.results.clear();
    for (const row of rows) await this.#runRow(turn, row);
  }

  async #runRow(turn: Turn, { code, results }: Row): Promise<void> {
    await turn.listen(
      (event) => results.show(event),
      (engine) => engine.run(code),
    );
    results.end();
  }

  /** The engine tells the entries from the outputs, as it does for a paste. */
  async #play(turn: Turn): Promise<void> {
    let row: Row | undefined;
    await turn.listen(
      (event) => {
        if (this.#turn !== turn) return;
        if (event.type === "entry") row = this.#addRow(event.code);
        else row?.results.show(event);
      },
      (engine) => engine.play(this.#block.text),
    );
    row?.results.end();
  }
}

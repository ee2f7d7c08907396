/**
 * The one engine of a page, which its blocks take in turn.
 *
 * A block always runs after all the blocks above it, on a fresh engine. So it gives what the course
 * says, whichever blocks the reader has tried before, and however many times.
 */

import type { Engine, Listener, Outcome } from "../engine/api";
import type { Assets } from "../engine/assets";
import { Client } from "../engine/client";

/** How long an entry above may take, in milliseconds. It may be there to show an endless loop. */
const CONTEXT_TIME = 3000;

/** What a block runs. */
export type Script = { transcript: string } | { entries: readonly string[] };

export class Conductor {
  readonly engine: Engine;
  #listener: Listener = () => undefined;
  /** The block whose variables the engine holds. */
  #owner: unknown = null;
  #turn = 0;
  #isFresh = true;
  /** Entries that took too long, and are now stopped at once. */
  readonly #endless = new Set<string>();

  constructor(assets: Assets) {
    this.engine = new Client(assets, (event) => this.#listener(event));
  }

  holds(owner: unknown): boolean {
    return this.#owner === owner;
  }

  /** Ends what is running. The turn lasts until `stop`, or the next turn. */
  takeTurn(owner: unknown): Turn {
    const turn = ++this.#turn;
    this.#owner = owner;
    const isOver = () => this.#turn !== turn;
    return {
      isOver,
      reset: (above) => this.#reset(above, isOver),
      listen: (listener, job) => {
        if (isOver()) return Promise.resolve({ status: "stopped", error: null });
        this.#listener = listener;
        return job(this.engine);
      },
    };
  }

  stop(): void {
    this.#turn++;
    this.engine.stop();
  }

  async #reset(above: readonly Script[], isOver: () => boolean): Promise<void> {
    const owner = this.#owner;
    this.#owner = null;
    this.#listener = () => undefined;
    if (!this.#isFresh) this.engine.restart();
    this.#isFresh = false;
    // The time that the engine takes to start is not held against the first block.
    await this.engine.walkthroughs();
    for (const script of above) {
      for (const code of "entries" in script ? script.entries : [script.transcript]) {
        if (isOver()) return;
        await this.#runSilently(code, "transcript" in script, isOver);
      }
    }
    if (!isOver()) this.#owner = owner;
  }

  async #runSilently(code: string, isTranscript: boolean, isOver: () => boolean): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const allowTime = (entry: string) => {
      const giveUp = () => {
        if (isOver()) return;
        this.#endless.add(entry);
        this.engine.stop();
      };
      clearTimeout(timer);
      timer = setTimeout(giveUp, this.#endless.has(entry) ? 0 : CONTEXT_TIME);
    };
    this.#listener = (event) => {
      if (event.type === "question") this.engine.answer(null);
      else if (event.type === "entry") allowTime(event.code);
      else if (event.type === "figure")
        this.engine.gesture({ kind: event.figure.life === "listening" ? "close" : "hurry" });
    };
    if (!isTranscript) allowTime(code);
    await (isTranscript ? this.engine.play(code) : this.engine.run(code));
    clearTimeout(timer);
  }
}

export interface Turn {
  isOver(): boolean;
  /** Forgets the variables, then runs these blocks in silence. */
  reset(above: readonly Script[]): Promise<void>;
  listen(listener: Listener, job: (engine: Engine) => Promise<Outcome>): Promise<Outcome>;
}

/** The engine with no interface, for tests and for the benchmark. It runs in the browser. */

import type { EngineEvent, Outcome } from "../../src/engine/api";
import { assetsFrom } from "../../src/engine/assets";
import { Client } from "../../src/engine/client";

const assets = assetsFrom((name) => {
  const base64 = document.getElementById(name)?.textContent;
  return base64 ? { base64 } : { url: new URL(`${name}.bin`, location.href).href };
});

export interface Run extends Outcome {
  /** Both streams. */
  output: string;
  events: EngineEvent[];
}

export class Driver {
  readonly engine = new Client(assets, (event) => this.#hear(event));
  #events: EngineEvent[] = [];
  #answers: (string | null)[] = [];
  #output = "";

  /** Stop is pressed at a question that has no answer, and when "STOP" has been printed. */
  run(code: string, answers: (string | null)[] = []): Promise<Run> {
    return this.watch(() => this.engine.run(code), answers);
  }

  async watch(job: () => Promise<Outcome>, answers: (string | null)[] = []): Promise<Run> {
    [this.#events, this.#answers, this.#output] = [[], answers, ""];
    return { ...(await job()), output: this.#output, events: this.#events };
  }

  #hear(event: EngineEvent): void {
    if (event.type === "output") {
      const text = event.spans.map((span) => span.text).join("");
      this.#output += text;
      if (text.includes("STOP")) this.engine.stop();
      return;
    }
    this.#events.push(event);
    if (event.type !== "question") return;
    const answer = this.#answers.shift();
    if (answer === undefined) this.engine.stop();
    else this.engine.answer(answer);
  }
}

declare global {
  var driver: Driver;
}

globalThis.driver = new Driver();

/** One worker, as the page sees it. */

import { jspi } from "./instance";
import { Sender } from "./mailbox";
import type { FromWorker, Order, Signal, ToWorker } from "./protocol";
import EngineWorker from "./worker?worker&inline";

export type News = Exclude<FromWorker, { type: "ready" | "letterRead" }>;

export class Thread {
  readonly ready: Promise<void>;
  /** No signal reaches it. */
  isDeaf = false;
  readonly #worker = new EngineWorker();
  readonly #mailbox = jspi ? null : new Sender();

  constructor(module: Promise<WebAssembly.Module>, tell: (news: News) => void) {
    this.ready = new Promise((resolve, reject) => {
      let isReady = false;
      const fail = () => reject(new Error("the worker did not start"));
      this.#worker.onerror = fail;
      this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.type === "ready") {
          [isReady, this.isDeaf] = [true, data.isDeaf];
          resolve();
        } else if (data.type === "letterRead") this.#mailbox?.noteRead();
        else if (isReady) tell(data);
        else fail();
      };
      const mailbox = this.#mailbox?.address ?? null;
      module.then((module) => this.#post({ type: "start", module, mailbox })).catch(reject);
    });
  }

  order(order: Order): void {
    this.#post({ type: "order", order });
  }

  signal(signal: Signal): void {
    if (this.#mailbox) this.#mailbox.send(signal);
    else this.#post(signal);
  }

  end(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#mailbox?.close();
  }

  #post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }
}

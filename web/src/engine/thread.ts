/** One worker, as the page sees it. */

import { jspi } from "./instance";
import { scriptUrl, Sender } from "./mailbox";
import type { FromWorker, Order, Signal, ToWorker } from "./protocol";
import script from "./worker?script";

export type News = Exclude<FromWorker, { type: "ready" | "letterRead" }>;

/** A blob works from a file, and from a site that is not the script's. */
let blobUrl: string | undefined;

export class Thread {
  readonly ready: Promise<void>;
  /** No signal reaches it. */
  isDeaf = false;
  #worker = new Worker((blobUrl ??= scriptUrl(script)));
  readonly #mailbox = jspi ? null : new Sender();
  #postman: MessagePort | undefined;
  readonly #tell: (news: News) => void;

  constructor(module: Promise<WebAssembly.Module>, tell: (news: News) => void) {
    this.#tell = tell;
    this.ready = this.#start(module).then(() => {
      if (!this.isDeaf || location.protocol !== "file:") return;
      // See `postman.ts`.
      this.#worker.terminate();
      this.#worker = new Worker(`data:text/javascript,${encodeURIComponent(script)}`);
      return this.#start(module);
    });
  }

  order(order: Order): void {
    this.#post({ type: "order", order });
  }

  giveAnnexInAdvance(base64: string): void {
    this.#post({ type: "annexInAdvance", base64 });
  }

  signal(signal: Signal): void {
    if (this.#postman) this.#postman.postMessage(signal);
    else if (this.#mailbox) this.#mailbox.send(signal);
    else this.#post(signal);
  }

  end(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#mailbox?.close();
  }

  #start(module: Promise<WebAssembly.Module>): Promise<void> {
    return new Promise((resolve, reject) => {
      let isReady = false;
      const fail = () => reject(new Error("the worker did not start"));
      this.#worker.onerror = fail;
      this.#worker.onmessage = ({ data, ports }: MessageEvent<FromWorker>) => {
        if (data.type === "ready") {
          [isReady, this.isDeaf, this.#postman] = [true, data.isDeaf, ports[0]];
          resolve();
        } else if (data.type === "letterRead") this.#mailbox?.noteRead();
        else if (isReady) this.#tell(data);
        else fail();
      };
      const mailbox = this.#mailbox?.address ?? null;
      module.then((module) => this.#post({ type: "start", module, mailbox })).catch(reject);
    });
  }

  #post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }
}

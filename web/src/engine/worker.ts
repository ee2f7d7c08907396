/**
 * Runs the engine. While a job is under way, it hears the page in one of two ways: the engine is
 * suspended so that messages come in, or, in a browser that cannot do that, it reads a mailbox.
 */

import type { Content, Gesture } from "./api";
import { glue, instantiate, jspi, linkAnnex } from "./instance";
import { type Address, Receiver, scriptUrl } from "./mailbox";
import { fromBase64 } from "./packed";
import postmanScript from "./postman?script";
import type { FromWorker, Order, Signal, ToWorker } from "./protocol";

declare function postMessage(message: FromWorker, transfer?: Transferable[]): void;

interface Task {
  order: Order;
  isStopped: boolean;
  answer?: string | null;
  gestures: Gesture[];
}

let task: Task | null = null;
let core: WebAssembly.Exports;
let hasAnnex = false;
let work: () => unknown;
let mailbox: Receiver | null = null;
let postman: Worker | undefined;
let isDeaf = false;
/** Ends the wait of a suspended engine. */
let wake: (() => void) | undefined;

function takeAnnex(base64: string): void {
  // Linking again would put its data back as it was at first.
  if (!hasAnnex) linkAnnex(core, fromBase64(base64));
  hasAnnex = true;
}

function hear(signal: Signal): void {
  // It may have been sent just as an earlier job ended.
  if (task?.order.id !== signal.job) return;
  if (signal.type === "stop") task.isStopped = true;
  else if (signal.type === "annex") takeAnnex(signal.base64);
  else if (signal.type === "gesture") task.gestures.push(signal.gesture);
  else task.answer = signal.text;
  wake?.();
}

/** A timer of no length would still take four milliseconds. */
const nextTurn = new MessageChannel();
nextTurn.port1.onmessage = () => wake?.();

function listenSuspended(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = milliseconds > 0 ? setTimeout(() => wake?.(), milliseconds) : undefined;
    if (timer === undefined) nextTurn.port2.postMessage(null);
    wake = () => {
      clearTimeout(timer);
      resolve();
    };
  });
}

/** Without the headers, shared memory cannot leave its thread, but it can still be slept on. */
function sleeper(): (milliseconds: number) => void {
  try {
    const memory = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
    const cell = new Int32Array(memory.buffer);
    Atomics.wait(cell, 0, 0, 0);
    return (milliseconds) => Atomics.wait(cell, 0, 0, milliseconds);
  } catch {
    return (milliseconds) => {
      const end = performance.now() + milliseconds;
      while (performance.now() < end);
    };
  }
}

let sleep: ((milliseconds: number) => void) | undefined;

/** What `web/engine/src/browser.rs` imports. */
const Host = {
  job: () => JSON.stringify(task?.order.job),
  reply: (json: string) => postMessage({ type: "reply", json }),
  emit: (json: string) => postMessage({ type: "event", json }),
  emitFile(path: string, inMemory: Uint8Array): void {
    const content = inMemory.slice();
    postMessage({ type: "file", path, content }, [content.buffer]);
  },
  log: (message: string) => console.error(message),
  now: () => Date.now(),
  elapsed: () => performance.now(),
  utcOffset: (unixSeconds: number) => -60 * new Date(unixSeconds * 1000).getTimezoneOffset(),
  entropy: () => crypto.getRandomValues(new Uint32Array(1))[0],
  listen(milliseconds: number): void {
    if (milliseconds > 0) (sleep ??= sleeper())(milliseconds);
    for (const signal of mailbox?.collect() ?? []) {
      (postman ?? self).postMessage({ type: "letterRead" });
      hear(signal as Signal);
    }
  },
  isStopped: () => task?.isStopped,
  hasAnswer: () => isDeaf || task?.answer !== undefined,
  takeAnswer(): string | null | undefined {
    const answer = task?.answer;
    delete task?.answer;
    return answer;
  },
  takeGesture: () => task?.gestures[0] && JSON.stringify(task.gestures.shift()),
};
Object.assign(globalThis, { pupitreHost: Host });

/** How long a wait for the annex goes without looking for it, in milliseconds. */
const ANNEX_PAUSE = 20;

async function awaitAnnex(): Promise<void> {
  postMessage({ type: "annexWanted" });
  while (!hasAnnex) await listenSuspended(ANNEX_PAUSE);
}

function sleepUntilAnnex(): void {
  postMessage({ type: "annexWanted" });
  while (!hasAnnex) Host.listen(ANNEX_PAUSE);
}

/** The address of a mailbox that this worker may read, and the port by which the page writes to it. */
function hirePostman(): Promise<MessageEvent<Address>> {
  return new Promise((resolve, reject) => {
    postman = new Worker(scriptUrl(postmanScript));
    postman.onmessage = resolve;
    postman.onerror = reject;
  });
}

async function start(module: WebAssembly.Module, address: Address | null): Promise<void> {
  if (jspi && !address) {
    core = await instantiate(module, {
      listen: new jspi.Suspending(listenSuspended),
      link: new jspi.Suspending(awaitAnnex),
    });
    work = jspi.promising(core.work);
    postMessage({ type: "ready", isDeaf });
    return;
  }
  core = await instantiate(module, { link: sleepUntilAnnex });
  work = glue.work;
  mailbox = address && Receiver.at(address);
  const hired = mailbox ? null : await hirePostman().catch(() => null);
  if (hired) mailbox = Receiver.at(hired.data);
  isDeaf = !mailbox;
  postMessage({ type: "ready", isDeaf }, [...(hired?.ports ?? [])]);
}

function bytes(content: Content): Uint8Array {
  return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

async function carryOut(order: Order): Promise<void> {
  task = { order, isStopped: false, gestures: [] };
  for (const [path, content] of order.files) {
    if (content === null) glue.removeFile(path);
  }
  for (const [path, content] of order.files) {
    if (content !== null) glue.writeFile(path, bytes(content));
  }
  for (const [path, content] of order.lent) glue.lendFile(path, bytes(content));
  glue.resize(...order.size);
  await work();
}

function crash(error: unknown): void {
  console.error(error);
  // Firefox has an error of its own for a full stack.
  const isStack = error instanceof Error && ["RangeError", "InternalError"].includes(error.name);
  postMessage({ type: "crash", cause: isStack ? "stack" : "other" });
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "start") start(data.module, data.mailbox).catch(crash);
  else if (data.type === "order") carryOut(data.order).catch(crash);
  else if (data.type === "annexInAdvance") takeAnnex(data.base64);
  else hear(data);
};
onmessageerror = crash;

/** What passes between the page, the worker and the Rust of `src/page`. */

import type { Content, Engine, EngineEvent, ErrorReport, Gesture, Outcome } from "./api";
import type { Address } from "./mailbox";

export type Job =
  | { type: "run"; code: string }
  | { type: "runFile"; path: string }
  | { type: "play"; transcript: string }
  | { type: "replay"; name: string }
  | { type: "complete"; before: string }
  | { type: "walkthroughs" }
  | { type: "step"; from: number; move: Parameters<Engine["step"]>[1]; columns: number }
  | { type: "verify"; document: string; definitions: string[] }
  | { type: "test"; target: string; copy: string; model?: string }
  | { type: "mark"; subject: string; copies: string[]; model?: string };

/** A job, and all that must be done before it. */
export interface Order {
  id: number;
  job: Job;
  /** `null` removes the file. */
  files: [path: string, content: Content | null][];
  /** For this job alone. */
  lent: [path: string, content: Content][];
  size: [columns: number, rows: number];
}

/** Word for the job under way. It comes by message, or through the mailbox. */
export type Signal = { job: number } & (
  | { type: "stop" }
  | { type: "answer"; text: string | null }
  | { type: "annex"; base64: string }
  | { type: "gesture"; gesture: Gesture }
);

export type ToWorker =
  | { type: "start"; module: WebAssembly.Module; mailbox: Address | null }
  | { type: "order"; order: Order }
  /** A deaf worker could not be given it when it needs it. */
  | { type: "annexInAdvance"; base64: string }
  | Signal;

export type FromWorker =
  /** A worker that is deaf can hear nothing until its job ends. A postman's port may come too. */
  | { type: "ready"; isDeaf: boolean }
  | { type: "event"; json: string }
  | { type: "file"; path: string; content: Uint8Array }
  | { type: "reply"; json: string }
  | { type: "annexWanted" }
  | { type: "letterRead" }
  | { type: "crash"; cause: "stack" | "other" };

export type Reply = { result: unknown } | { refusal: string };

/** The engine's texts have a terminal's colours, where the page wants spans. */
export type Coloured<T extends { report: unknown }> = Omit<T, "report"> & { report: string };

export type RawEvent =
  | Exclude<EngineEvent, { type: "output" | "error" | "file" | "restarted" }>
  | { type: "output"; stream: "output" | "error"; text: string }
  | { type: "error"; error: Coloured<ErrorReport> }
  | { type: "wordsWanted" };

export interface RawOutcome {
  status: Outcome["status"];
  error: Coloured<ErrorReport> | null;
  /** Only the engine reads them. */
  variables: unknown;
}

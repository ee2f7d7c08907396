/** The engine of `index.html` and of `pupitre.html`. */

import type { Engine, Listener } from "./api";
import { Client } from "./client";
import { assets } from "./page-assets";

export type * from "./api";
export type * from "./picture";

/** Starts loading at once. Engines share the download and the compiled code, and nothing else. */
export function openEngine(listener: Listener): Engine {
  return new Client(assets, listener);
}

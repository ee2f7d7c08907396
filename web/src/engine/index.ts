/** The engine of `index.html` and of `pupitre.html`. */

import annexe from "../../engine/pkg/annexe.bin?url&no-inline";
import moteur from "../../engine/pkg/moteur.bin?url&no-inline";
import mots from "../../engine/pkg/mots.bin?url&no-inline";
import type { Engine, Listener } from "./api";
import { assetsFrom, fromBase64 } from "./assets";
import { Client } from "./client";

export type * from "./api";
export type * from "./picture";

const assets = assetsFrom(async (name) => {
  // The single file carries them itself.
  const embedded = document.querySelector(`script[data-asset="${name}"]`)?.textContent;
  return embedded ? new Response(fromBase64(embedded)) : fetch({ moteur, annexe, mots }[name]);
});

/** Starts loading at once. Engines share the download and the compiled code, and nothing else. */
export function openEngine(listener: Listener): Engine {
  return new Client(assets, listener);
}

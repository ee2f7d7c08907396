/** Where `index.html` and `pupitre.html` find the heavy files. */

import annexe from "../../engine/pkg/annexe.bin?url&no-inline";
import moteur from "../../engine/pkg/moteur.bin?url&no-inline";
import mots from "../../engine/pkg/mots.bin?url&no-inline";
import { assetsFrom } from "./assets";

export const assets = assetsFrom((name) => {
  // The single file carries them itself.
  const base64 = document.querySelector(`script[data-asset="${name}"]`)?.textContent;
  return base64 ? { base64 } : { url: new URL({ moteur, annexe, mots }[name], location.href).href };
});

/** A failure is told when the engine is opened. */
export function preloadEngine(): void {
  assets.module().catch(() => undefined);
}

/** `cours.js`: makes the `>>>` blocks of any site runnable, and loads the engine at the first click. */

import { assetsFrom } from "../engine/assets";
import type { AssetName } from "../engine/packed";
import { type Block, findBlocks } from "./blocks";
import { Conductor, type Script } from "./conductor";
import { LiveBlock } from "./live-block";

/** Where the build has put each asset, from the folder of this script. */
declare const ASSET_SCRIPTS: Record<AssetName, string>;

const ownUrl = (document.currentScript as HTMLScriptElement).src;

/** An asset is a script that hands over its text: only a script may come from any origin. */
const assets = assetsFrom(
  (name) =>
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = new URL(ASSET_SCRIPTS[name], ownUrl).href;
      script.onload = script.onerror = () => {
        script.remove();
        const { asset } = script as { asset?: string };
        if (asset) resolve({ base64: asset });
        else reject(new Error(`${script.src} did not load`));
      };
      document.head.append(script);
    }),
);

let conductor: Conductor | undefined;
const live = new WeakMap<HTMLElement, LiveBlock>();

function openConductor(): Conductor {
  if (!conductor) {
    conductor = new Conductor(assets);
    // The next click tries again.
    conductor.engine.ready.catch(() => {
      conductor?.engine.close();
      conductor = undefined;
    });
  }
  return conductor;
}

function above({ pre }: Block): Script[] {
  const blocks = findBlocks();
  const end = blocks.findIndex((block) => block.pre === pre);
  return blocks.slice(0, end).map(({ pre, text }) => live.get(pre)?.script ?? { entries: [text] });
}

function enliven(): void {
  for (const block of findBlocks()) {
    if (!block.isSession || live.has(block.pre)) continue;
    const page = { conductor: openConductor, above: () => above(block) };
    live.set(block.pre, new LiveBlock(block, page));
  }
}

function bringsCode({ addedNodes }: MutationRecord): boolean {
  return [...addedNodes].some(
    (node) => node instanceof Element && (node.matches("pre") || node.querySelector("pre")),
  );
}

function start(): void {
  enliven();
  // Some sites change pages without loading another.
  new MutationObserver((changes) => {
    if (changes.some(bringsCode)) enliven();
  }).observe(document.body, { childList: true, subtree: true });
}

// Such a site may also run its scripts again.
if (!("pupitreCours" in window)) {
  Object.assign(window, { pupitreCours: true });
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
}

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bundle } from "../../forms/bundle";
import { ASSET_NAMES } from "../../src/engine/packed";

export function inWeb(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function harnessScript(): Promise<string> {
  return bundle(inWeb("tests/engine/harness.ts"));
}

/** The harness with its assets, as one page. */
export async function harnessPage(): Promise<string> {
  const asset = (name: string) => {
    const base64 = readFileSync(inWeb(`engine/pkg/${name}.bin`), "base64");
    return `<script type="text/plain" id="${name}">${base64}</script>`;
  };
  const script = `<script>${await harnessScript()}</script>`;
  return `<!doctype html><meta charset="utf-8">${ASSET_NAMES.map(asset).join("")}${script}`;
}

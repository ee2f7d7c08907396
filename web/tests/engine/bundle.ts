import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, type Rollup } from "vite";

export function inWeb(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** harness.ts, as one script. */
export async function harnessScript(): Promise<string> {
  const lib = { entry: inWeb("tests/engine/harness.ts"), name: "harness" };
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "warn",
    build: { write: false, lib: { ...lib, formats: ["iife"] } },
  })) as [Rollup.RollupOutput];
  return output[0].code;
}

/** The harness with its assets, as one page. */
export async function harnessPage(): Promise<string> {
  const asset = (name: string) => {
    const base64 = readFileSync(inWeb(`engine/pkg/${name}.bin`), "base64");
    return `<script type="text/plain" id="${name}">${base64}</script>`;
  };
  const script = `<script>${await harnessScript()}</script>`;
  return `<!doctype html><meta charset="utf-8">${asset("moteur")}${asset("mots")}${script}`;
}

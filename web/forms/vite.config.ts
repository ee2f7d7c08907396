/** Adds the two other forms to a `dist` that has the page: `cours.js` and `pupitre.html`. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { defineConfig } from "vite";
import { ASSET_NAMES } from "../src/engine/packed.ts";
import { scriptText } from "./bundle.ts";
import { singleFile } from "./single-file.ts";

const assets = ASSET_NAMES.map((name) => {
  const base64 = readFileSync(new URL(`../engine/pkg/${name}.bin`, import.meta.url), "base64");
  const hash = createHash("sha256").update(base64).digest("hex").slice(0, 8);
  return { name, base64, script: `cours/${name}-${hash}.js` };
});

export default defineConfig({
  define: { ASSET_SCRIPTS: Object.fromEntries(assets.map((it) => [it.name, it.script])) },
  // The site that loads the script may be in any encoding.
  esbuild: { charset: "ascii" },
  build: {
    emptyOutDir: false,
    reportCompressedSize: false,
    lib: {
      entry: "src/cours/main.ts",
      name: "cours",
      formats: ["iife"],
      fileName: () => "cours.js",
    },
  },
  plugins: [
    scriptText(),
    {
      name: "assets",
      async generateBundle() {
        const emit = (fileName: string, source: string) =>
          this.emitFile({ type: "asset", fileName, source });
        for (const { script, base64 } of assets) {
          emit(script, `document.currentScript.asset = "${base64}";\n`);
        }
        const byName = Object.fromEntries(assets.map((it) => [it.name, it.base64]));
        emit("pupitre.html", await singleFile(byName));
      },
    },
  ],
});

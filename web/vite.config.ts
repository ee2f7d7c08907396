import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { scriptText } from "./forms/bundle.ts";
import { preload } from "./forms/preload.ts";
import { offline } from "./offline/plugin.ts";

/** Vite lists the licences of the scripts, but not those of the fonts. */
const fontLicences: Plugin = {
  name: "font-licences",
  generateBundle() {
    const texts = ["figtree", "jetbrains-mono"].map((font) =>
      readFileSync(
        new URL(`node_modules/@fontsource-variable/${font}/LICENSE`, import.meta.url),
        "utf8",
      ),
    );
    texts.push(readFileSync(new URL("../data/LICENSE-DejaVu", import.meta.url), "utf8"));
    this.emitFile({ type: "asset", fileName: "licences-polices.txt", source: texts.join("\n\n") });
  },
};

export default defineConfig({
  // The page works under any sub-path.
  base: "./",
  plugins: [scriptText(), preload(), offline(), fontLicences],
  build: {
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licences.md" },
  },
});

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { transformWithEsbuild, type Plugin } from "vite";

/** Writes the service worker, `offline.js`, with the list of what it must keep. */
export function offline(): Plugin {
  return {
    name: "offline",
    enforce: "post",
    async generateBundle(_, bundle) {
      const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
      const page = bundle["index.html"];
      const hash = createHash("sha256").update(assets.join());
      if (page?.type === "asset") hash.update(page.source);
      const source = await readFile(new URL("worker.ts", import.meta.url), "utf8");
      const { code } = await transformWithEsbuild(source, "worker.ts", {
        format: "iife",
        define: {
          VERSION: JSON.stringify(hash.digest("hex").slice(0, 12)),
          ASSETS: JSON.stringify(assets),
        },
      });
      this.emitFile({ type: "asset", fileName: "offline.js", source: code });
    },
  };
}

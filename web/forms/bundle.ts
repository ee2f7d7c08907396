/** An entry point as one classic script, and imports that give such a script as text. */

import { build, type Plugin, type Rollup } from "vite";

export async function bundle(entry: string): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "warn",
    plugins: [scriptText()],
    build: { write: false, lib: { entry, name: "script", formats: ["iife"] } },
  })) as [Rollup.RollupOutput];
  return output[0].code;
}

const SUFFIX = "?script";

/** `import text from "./worker?script"`. Vite's own workers leave no choice of URL. */
export function scriptText(): Plugin {
  return {
    name: "script-text",
    enforce: "pre",
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      return `export default ${JSON.stringify(await bundle(id.slice(0, -SUFFIX.length)))};`;
    },
  };
}

/** Ties the compiled engine to its generated JavaScript, once in each thread. */

import * as glue from "../../engine/pkg/pupitre_bg.js";

/** JavaScript Promise Integration, by which WebAssembly can wait for a promise. */
interface Jspi {
  Suspending: new (imported: (milliseconds: number) => Promise<void>) => WebAssembly.ImportValue;
  promising(exported: unknown): () => Promise<void>;
}

export const jspi = "Suspending" in WebAssembly ? (WebAssembly as unknown as Jspi) : null;

export { glue };

/** `listen` takes the place of the import of that name, with no JavaScript in between. */
export async function instantiate(
  module: WebAssembly.Module,
  listen?: WebAssembly.ImportValue,
): Promise<WebAssembly.Exports> {
  const imports: WebAssembly.ModuleImports = { ...glue };
  for (const name of Object.keys(imports)) {
    if (listen && name.startsWith("__wbg_listen_")) imports[name] = listen;
  }
  const { exports } = await WebAssembly.instantiate(module, { "./pupitre_bg.js": imports });
  glue.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as (() => void) | undefined)?.();
  return exports;
}

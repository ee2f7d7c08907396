/** Ties the compiled engine to its generated JavaScript, once in each thread. */

import * as glue from "../../engine/pkg/pupitre_bg.js";

/** JavaScript Promise Integration, by which WebAssembly can wait for a promise. */
interface Jspi {
  Suspending: new (imported: (milliseconds: number) => Promise<void>) => WebAssembly.ImportValue;
  promising(exported: unknown): () => Promise<void>;
}

export const jspi = "Suspending" in WebAssembly ? (WebAssembly as unknown as Jspi) : null;

export { glue };

/** The imports in which the engine may wait. They are called with no JavaScript in between. */
export interface Waits {
  listen: WebAssembly.ImportValue;
  /** Returns once `linkAnnex` has been called. */
  link: WebAssembly.ImportValue;
}

function refuseAnnex(): never {
  throw new Error("this thread cannot wait for the annex");
}

export async function instantiate(
  module: WebAssembly.Module,
  { listen, link = refuseAnnex }: Partial<Waits> = {},
): Promise<WebAssembly.Exports> {
  const imports: WebAssembly.ModuleImports = { ...glue };
  for (const name of Object.keys(imports)) {
    if (listen && name.startsWith("__wbg_listen_")) imports[name] = listen;
  }
  const { exports } = await WebAssembly.instantiate(module, {
    "./pupitre_bg.js": imports,
    annex: { link },
  });
  glue.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as (() => void) | undefined)?.();
  return exports;
}

/** See `web/engine/bind/src/split.rs`. */
export function linkAnnex(core: WebAssembly.Exports, annex: BufferSource): void {
  new WebAssembly.Instance(new WebAssembly.Module(annex), { core });
}

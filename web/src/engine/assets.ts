/** The heavy files, ready for use. */

import compilerScript from "./compiler?script";
import { scriptUrl } from "./mailbox";
import { type AssetName, compile, download, DownloadError, type Packed, unpack } from "./packed";

export type Source = (name: AssetName) => Packed | Promise<Packed>;

export interface Assets {
  module(): Promise<WebAssembly.Module>;
  /** The seldom-run part of the engine, in base64: a mailbox carries only text. */
  annex(): Promise<string>;
  words(): Promise<string>;
}

function toBase64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,/, ""));
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

/** In some browsers, a worker made from a blob goes past the service worker and its cache. */
async function forWorker(packed: Packed): Promise<Packed> {
  const isCached = "serviceWorker" in navigator && navigator.serviceWorker.controller;
  return isCached && "url" in packed ? { blob: await (await download(packed.url)).blob() } : packed;
}

async function compileInWorker(packed: Packed): Promise<WebAssembly.Module | null> {
  const url = scriptUrl(compilerScript);
  const worker = new Worker(url);
  try {
    worker.postMessage(await forWorker(packed));
    return await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<WebAssembly.Module | null>) => resolve(data);
      worker.onerror = worker.onmessageerror = reject;
    });
  } finally {
    worker.terminate();
    URL.revokeObjectURL(url);
  }
}

export function assetsFrom(source: Source): Assets {
  async function packed(name: AssetName): Promise<Packed> {
    try {
      return await source(name);
    } catch (cause) {
      throw new DownloadError(cause);
    }
  }

  /** Whatever stops the worker, this thread either gets past it or has the error to tell. */
  async function compiled(): Promise<WebAssembly.Module> {
    const engine = await packed("moteur");
    return (await compileInWorker(engine).catch(() => null)) ?? compile(engine);
  }

  let module: Promise<WebAssembly.Module> | undefined;
  return {
    module: () =>
      (module ??= compiled().catch((error: unknown) => {
        module = undefined;
        throw error;
      })),
    annex: async () =>
      toBase64(await (await unpack(await packed("annexe"), "application/wasm")).blob()),
    words: async () => (await unpack(await packed("mots"), "text/plain")).text(),
  };
}

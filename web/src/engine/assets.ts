/**
 * The heavy files. They are gzipped by the build, since a school's server may compress nothing,
 * and unpacked here.
 */

export const ASSET_NAMES = ["moteur", "annexe", "mots"] as const;

export type AssetName = (typeof ASSET_NAMES)[number];

/** Gives the gzipped bytes of an asset. */
export type Source = (name: AssetName) => Promise<Response>;

export interface Assets {
  module(): Promise<WebAssembly.Module>;
  /** The seldom-run part of the engine, in base64: a mailbox carries only text. */
  annex(): Promise<string>;
  words(): Promise<string>;
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

function toBase64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,/, ""));
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

/** The message is for the user. */
export class DownloadError extends Error {
  constructor(cause: unknown) {
    super("Le moteur n'a pas pu être téléchargé. Vérifiez la connexion, puis réessayez.", {
      cause,
    });
  }
}

export function assetsFrom(source: Source): Assets {
  async function unpacked(name: AssetName, type: string): Promise<Response> {
    const { ok, body, status } = await source(name).catch((cause: unknown) => {
      throw new DownloadError(cause);
    });
    if (!ok || !body) throw new DownloadError(status);
    const bytes = body.pipeThrough(new DecompressionStream("gzip"));
    return new Response(bytes, { headers: { "Content-Type": type } });
  }

  let module: Promise<WebAssembly.Module> | undefined;
  return {
    module: () =>
      (module ??= WebAssembly.compileStreaming(unpacked("moteur", "application/wasm")).catch(
        (error: unknown) => {
          module = undefined;
          throw error;
        },
      )),
    annex: async () => toBase64(await (await unpacked("annexe", "application/wasm")).blob()),
    words: async () => (await unpacked("mots", "text/plain")).text(),
  };
}

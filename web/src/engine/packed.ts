/**
 * The heavy files are gzipped by the build, since a school's server may compress nothing, and
 * unpacked here, on any thread.
 */

export const ASSET_NAMES = ["moteur", "annexe", "mots"] as const;

export type AssetName = (typeof ASSET_NAMES)[number];

export type Packed = { url: string } | { base64: string } | { blob: Blob };

/** The message is for the user. */
export class DownloadError extends Error {
  constructor(cause: unknown) {
    super("Le moteur n'a pas pu être téléchargé. Vérifiez la connexion, puis réessayez.", {
      cause,
    });
  }
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export async function download(url: string): Promise<Response> {
  const response = await fetch(url).catch((cause: unknown) => {
    throw new DownloadError(cause);
  });
  if (!response.ok) throw new DownloadError(response.status);
  return response;
}

export async function unpack(packed: Packed, type: string): Promise<Response> {
  const { body } =
    "url" in packed
      ? await download(packed.url)
      : new Response("blob" in packed ? packed.blob : fromBase64(packed.base64));
  const bytes = body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: { "Content-Type": type } });
}

export function compile(packed: Packed): Promise<WebAssembly.Module> {
  return WebAssembly.compileStreaming(unpack(packed, "application/wasm"));
}

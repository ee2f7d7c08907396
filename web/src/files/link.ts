/** Files in the fragment of a link, which no server ever sees. docs/web.md gives the format. */

import type { NamedFile } from "../engine";
import { fromBase64 } from "../engine/packed";
import { MOST_FILES } from "./archive";
import { fieldsOf } from "./database";

const KEY = "#fichiers=";
const FORMAT = 1;
/** Browsers refuse addresses of 2 MB. */
const LONGEST_LINK = 1_500_000;
const MOST_JSON_BYTES = 8e6;

const TOO_BIG = "Ce lien est trop gros pour être ouvert. Demandez plutôt les fichiers.";
const DAMAGED = "Ce lien est abîmé, sans doute coupé en route. Demandez-le de nouveau.";

export interface Parcel {
  files: NamedFile[];
  /** The file whose examples are to be checked. */
  subject: string | null;
}

export function isLink(fragment: string): boolean {
  return fragment.startsWith(KEY);
}

/** `null` if the files are too big for a link. */
export async function toFragment({ files, subject }: Parcel): Promise<string | null> {
  const written = files.map(({ path, content }) =>
    typeof content === "string" ? { path, text: content } : { path, base64: toUrlSafe(content) },
  );
  const json = new Blob([JSON.stringify({ files: written, subject })]);
  if (json.size > MOST_JSON_BYTES || files.length > MOST_FILES) return null;
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("gzip")));
  const fragment = `${KEY}${FORMAT}.${toUrlSafe(new Uint8Array(await packed.arrayBuffer()))}`;
  return fragment.length > LONGEST_LINK ? null : fragment;
}

/** Rejects with a sentence for the user. */
export async function fromFragment(fragment: string): Promise<Parcel> {
  const [format, data = ""] = fragment.slice(KEY.length).split(".");
  if (Number(format) > FORMAT) {
    throw new Error("Ce lien vient d’une version plus récente de pupitre.");
  }
  try {
    const { files, subject } = fieldsOf(JSON.parse(await inflated(fromUrlSafe(data))));
    if (!Array.isArray(files) || !files.length) throw new TypeError();
    if (files.length > MOST_FILES) throw new RangeError();
    return { files: files.map(fileOf), subject: typeof subject === "string" ? subject : null };
  } catch (error) {
    throw new Error(error instanceof RangeError ? TOO_BIG : DAMAGED);
  }
}

function inflated(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return readText(stream.getReader());
}

async function readText(reader: ReadableStreamDefaultReader<BufferSource>): Promise<string> {
  const chunks: BufferSource[] = [];
  for (let size = 0; size <= MOST_JSON_BYTES;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks).text();
    chunks.push(value);
    size += value.byteLength;
  }
  await reader.cancel();
  throw new RangeError();
}

function fileOf(written: unknown): NamedFile {
  const { path, text, base64 } = fieldsOf(written);
  if (typeof path !== "string") throw new TypeError();
  if (typeof text === "string") return { path, content: text };
  if (typeof base64 === "string") return { path, content: fromUrlSafe(base64) };
  throw new TypeError();
}

/** Base64 in the alphabet of addresses. */
function toUrlSafe(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromUrlSafe(text: string): Uint8Array<ArrayBuffer> {
  return fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
}

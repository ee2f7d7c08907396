/** A file that came from outside keeps its bytes until it is edited: a program may want them. */

import type { Content } from "../engine";

export function isContent(value: unknown): value is Content {
  return typeof value === "string" || value instanceof Uint8Array;
}

export function bytesOf(content: Content): Uint8Array<ArrayBuffer> {
  return typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
}

export function isSame(first: Content, second: Content): boolean {
  if (typeof first === "string" && typeof second === "string") return first === second;
  const [a, b] = [bytesOf(first), bytesOf(second)];
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

/** The text, in any encoding that Notepad writes, or `null` if it is not text. */
export function textOf(content: Content): string | null {
  if (typeof content === "string") return content;
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[content.subarray(0, 2).join()];
  if (!marked && content.includes(0)) return null;
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(content);
  } catch {
    return new TextDecoder("windows-1252").decode(content);
  }
}

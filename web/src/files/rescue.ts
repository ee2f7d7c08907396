/**
 * The last keystrokes before a tab closes. A transaction may not have time to end, so they go to
 * `localStorage`, which is synchronous, and the next visit stores them for good.
 */

import { fieldsOf, newRevision, type Change } from "./database";

const PREFIX = "pupitre.rescue.1.";

export interface Rescued extends Change {
  /** The revision that was being written, which may or may not have been stored. */
  next?: string;
}

export function rescue(changes: Rescued[]): void {
  const texts = changes.filter(({ content }) => typeof content === "string");
  try {
    if (texts.length) localStorage.setItem(PREFIX + newRevision(), JSON.stringify(texts));
  } catch {
    // There is no one left to tell.
  }
}

/** What `store` fails to take stays for another visit. */
export async function takeRescued(store: (changes: Rescued[]) => Promise<void>): Promise<void> {
  for (const key of rescueKeys()) {
    try {
      const changes: unknown = JSON.parse(localStorage.getItem(key) ?? "[]");
      if (!Array.isArray(changes) || !changes.every(isRescued)) continue;
      await store(changes);
      localStorage.removeItem(key);
    } catch {
      continue;
    }
  }
}

function rescueKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

function isRescued(value: unknown): value is Rescued {
  const { path, content, revision } = fieldsOf(value);
  return [path, content, revision].every((field) => typeof field === "string");
}

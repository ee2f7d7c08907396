/** The stored format, in IndexedDB, whose transactions keep two tabs from crossing. See docs/web.md. */

import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { Content, NamedFile } from "../engine";
import { isContent, isSame } from "./content";
import { freePath } from "./names";

const FORMAT = 1;
const STORES = ["files", "history", "trash"] as const;
export const KEPT_ENTRIES = 1000;
const KEPT_IN_TRASH = 100;

interface Schema extends DBSchema {
  files: { key: string; value: unknown };
  history: { key: number; value: unknown };
  trash: { key: number; value: unknown };
}

export interface StoredFile {
  content: Content;
  /** Changes at each write, so that a tab can tell whether it is replacing what it has seen. */
  revision: string;
}

export interface Change {
  path: string;
  /** `null` deletes. */
  content: Content | null;
  /** The revision that this change was made to, `null` for a new file. */
  base: string | null;
  revision: string;
}

export interface Discarded extends NamedFile {
  /** Milliseconds since the Unix epoch. */
  time: number;
}

/** Another tab's version of `path` was moved to `copy`. */
export interface Conflict {
  path: string;
  copy: string;
}

export type Unavailable = "forbidden" | "newer" | "damaged";

export type Failure = "full" | "failed";

export function failureOf(error: unknown): Failure {
  return error instanceof Error && error.name === "QuotaExceededError" ? "full" : "failed";
}

export function newRevision(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export class Database {
  private constructor(
    private readonly db: IDBPDatabase<Schema>,
    /** Settled if another tab wants a later format: nothing can be saved after that. */
    readonly outdated: Promise<void>,
  ) {}

  static async open(): Promise<Database | Unavailable> {
    let onNewer: () => void;
    const outdated = new Promise<void>((resolve) => (onNewer = resolve));
    try {
      const db = await openDB<Schema>("pupitre", FORMAT, {
        upgrade(created) {
          for (const name of STORES) {
            created.createObjectStore(name, { autoIncrement: name !== "files" });
          }
        },
        blocking() {
          db.close();
          onNewer();
        },
      });
      if (STORES.every((name) => db.objectStoreNames.contains(name)))
        return new Database(db, outdated);
      db.close();
      return "damaged";
    } catch (error) {
      return error instanceof Error && error.name === "VersionError" ? "newer" : "forbidden";
    }
  }

  paths(): Promise<string[]> {
    return this.db.getAllKeys("files");
  }

  async read(path: string): Promise<StoredFile | "missing" | "damaged"> {
    try {
      const record = await this.db.get("files", path);
      if (record === undefined) return "missing";
      return typeof path === "string" && isStoredFile(record) ? record : "damaged";
    } catch {
      return "damaged";
    }
  }

  /** All or nothing. Whatever this tab has not seen is never lost: it is left, or moved aside. */
  async commit(changes: Change[], discarded: Discarded[]): Promise<Conflict[]> {
    const transaction = this.db.transaction(["files", "trash"], "readwrite");
    const [files, trash] = [transaction.objectStore("files"), transaction.objectStore("trash")];
    const apply = async () => {
      const conflicts: Conflict[] = [];
      for (const { path, content, base, revision } of changes) {
        const found = await files.get(path);
        const isSeen = found === undefined || (isStoredFile(found) && found.revision === base);
        if (content === null) {
          if (isSeen) await files.delete(path);
          continue;
        }
        if (!isSeen && !(isStoredFile(found) && isSame(found.content, content))) {
          const taken = new Set([...(await files.getAllKeys()), ...changes.map((it) => it.path)]);
          const copy = freePath(path, (other) => taken.has(other));
          await files.add(found, copy);
          if (isStoredFile(found)) conflicts.push({ path, copy });
        }
        await files.put({ content, revision } satisfies StoredFile, path);
      }
      for (const file of discarded) {
        const key = await trash.add(file);
        await trash.delete(IDBKeyRange.upperBound(key - KEPT_IN_TRASH));
      }
      return conflicts;
    };
    return (await Promise.all([apply(), transaction.done]))[0];
  }

  async trash(): Promise<Discarded[]> {
    return (await this.db.getAll("trash")).filter(isDiscarded);
  }

  emptyTrash(): Promise<void> {
    return this.db.clear("trash");
  }

  async history(): Promise<string[]> {
    return (await this.db.getAll("history")).filter((entry) => typeof entry === "string");
  }

  /** Each entry is added alone, so tabs that are open together keep one another's. */
  async addToHistory(entry: string): Promise<void> {
    const key = await this.db.add("history", entry);
    await this.db.delete("history", IDBKeyRange.upperBound(key - KEPT_ENTRIES));
  }
}

/** The fields of something that was stored or received, and may be anything. */
export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

function isStoredFile(value: unknown): value is StoredFile {
  const { content, revision } = fieldsOf(value);
  return isContent(content) && typeof revision === "string";
}

function isDiscarded(value: unknown): value is Discarded {
  const { path, content, time } = fieldsOf(value);
  return typeof path === "string" && isContent(content) && typeof time === "number";
}

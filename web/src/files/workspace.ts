import type { Content, NamedFile } from "../engine";
import { isSame } from "./content";
import type { Discarded } from "./database";
import { variant } from "./names";

/** `typing` is the editor, `action` a menu, a drop or a link, and `storage` another tab or visit. */
export type Author = "typing" | "action" | "program" | "storage";

export type WorkspaceEvent =
  | { type: "written" | "removed"; path: string; author: Author }
  | { type: "renamed"; path: string; to: string }
  | { type: "discarded"; file: Discarded };

const ALPHABET = new Intl.Collator("fr", { numeric: true });

/** The user's files, in memory. A `Keeper` stores them. */
export class Workspace {
  private readonly files = new Map<string, { content: Content; author: Author }>();
  private readonly listeners: ((event: WorkspaceEvent) => void)[] = [];

  listen(listener: (event: WorkspaceEvent) => void): void {
    this.listeners.push(listener);
  }

  paths(): string[] {
    // `tp.py` comes before `tp_2.py`.
    const key = (path: string) => path.replaceAll(".", " ");
    return [...this.files.keys()].sort((a, b) => ALPHABET.compare(key(a), key(b)));
  }

  all(): NamedFile[] {
    return this.paths().flatMap((path) => this.file(path) ?? []);
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  file(path: string): NamedFile | undefined {
    const found = this.files.get(path);
    return found && { path, content: found.content };
  }

  write(path: string, content: Content, author: Author): void {
    const former = this.files.get(path);
    if (former && author === "program") {
      if (isSame(former.content, content)) return;
      // A stray `open("tp.py", "w")` must not cost an hour's work.
      if (former.author !== "program") this.discard(path, former.content);
    }
    this.files.set(path, { content, author });
    this.emit({ type: "written", path, author });
  }

  /** Never replaces anything: gives the name that the file got, or already had. */
  add({ path, content }: NamedFile): string {
    for (let rank = 1; ; rank++) {
      const name = variant(path, rank);
      const there = this.files.get(name);
      if (!there) this.write(name, content, "action");
      if (!there || isSame(there.content, content)) return name;
    }
  }

  remove(path: string, author: Author): void {
    const former = this.files.get(path);
    if (!former) return;
    if (author !== "storage") this.discard(path, former.content);
    this.files.delete(path);
    this.emit({ type: "removed", path, author });
  }

  rename(path: string, to: string): void {
    const file = this.files.get(path);
    if (!file || this.has(to)) return;
    this.files.set(to, file).delete(path);
    this.emit({ type: "renamed", path, to });
  }

  private discard(path: string, content: Content): void {
    if (content.length) this.emit({ type: "discarded", file: { path, content, time: Date.now() } });
  }

  private emit(event: WorkspaceEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}

import type { Change, Conflict, Database, Discarded, Failure } from "./database";
import { failureOf, newRevision } from "./database";
import { rescue, takeRescued } from "./rescue";
import type { Workspace, WorkspaceEvent } from "./workspace";

export interface KeeperListener {
  state(state: "saving" | "saved" | Failure): void;
  conflict(conflict: Conflict): void;
  damaged(count: number): void;
}

interface Announcement {
  paths: string[];
  conflicts: Conflict[];
}

/** Stores each change to the workspace at once, and brings in those of other tabs. */
export class Keeper {
  /** The revision that each file had when this tab last read or wrote it. */
  private readonly revisions = new Map<string, string>();
  private readonly unsaved = new Set<string>();
  private saving: Change[] = [];
  private discarded: Discarded[] = [];
  private readonly otherTabs = new BroadcastChannel("pupitre");
  /** Reads and writes take turns, so that neither works from a stale revision. */
  private turn = Promise.resolve();
  private isStuck = false;

  /** With no database, everything stays unsaved. */
  constructor(
    private readonly database: Database | null,
    private readonly workspace: Workspace,
    private readonly listener: KeeperListener,
  ) {
    workspace.listen((event) => this.note(event));
    this.otherTabs.onmessage = ({ data }: MessageEvent<Announcement>) => {
      void this.inTurn(() => this.read(data.paths));
      for (const conflict of data.conflicts) listener.conflict(conflict);
    };
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) void this.inTurn(() => this.readAll());
    });
    addEventListener("beforeunload", (event) => {
      if (this.unsaved.size && (this.isStuck || !database)) event.preventDefault();
    });
    addEventListener("pagehide", () => {
      if (!database) return;
      const paths = new Set([...this.unsaved, ...this.saving.map(({ path }) => path)]);
      const underWay = new Map(this.saving.map(({ path, revision }) => [path, revision]));
      rescue([...paths].map((path) => ({ ...this.changeTo(path), next: underWay.get(path) })));
    });
  }

  load(): Promise<void> {
    return this.inTurn(async (database) => {
      await takeRescued(async (changes) => {
        for (const change of changes) {
          const found = await database.read(change.path);
          if (typeof found === "object" && found.revision === change.next)
            change.base = change.next;
        }
        for (const conflict of await database.commit(changes, [])) this.listener.conflict(conflict);
      });
      const damaged = await this.readAll();
      if (damaged) this.listener.damaged(damaged);
    });
  }

  /** Newest first. */
  async trash(): Promise<Discarded[]> {
    await this.turn;
    const stored = (await this.database?.trash().catch(() => [])) ?? [];
    return [...stored, ...this.discarded].reverse();
  }

  async emptyTrash(): Promise<void> {
    this.discarded = [];
    await this.inTurn((database) => database.emptyTrash());
    await this.inTurn((database) => this.save(database));
  }

  private note(event: WorkspaceEvent): void {
    if (event.type === "discarded") this.discarded.push(event.file);
    else if (event.type === "renamed") this.unsaved.add(event.path).add(event.to);
    else if (event.author !== "storage") this.unsaved.add(event.path);
    else return;
    if (this.database && !this.isStuck) this.listener.state("saving");
    void this.inTurn((database) => this.save(database));
  }

  private inTurn(work: (database: Database) => Promise<unknown>): Promise<void> {
    const { database } = this;
    if (!database) return this.turn;
    return (this.turn = this.turn.then(async () => {
      try {
        await work(database);
      } catch (error) {
        this.isStuck = true;
        this.listener.state(failureOf(error));
      }
    }));
  }

  private changeTo(path: string): Change {
    const content = this.workspace.file(path)?.content ?? null;
    return { path, content, base: this.revisions.get(path) ?? null, revision: newRevision() };
  }

  private async save(database: Database): Promise<void> {
    if (!this.unsaved.size) return;
    const changes = (this.saving = [...this.unsaved].map((path) => this.changeTo(path)));
    const discarded = this.discarded.splice(0);
    const paths = changes.map(({ path }) => path);
    this.unsaved.clear();
    let conflicts: Conflict[];
    try {
      conflicts = await database.commit(changes, discarded);
    } catch (error) {
      for (const path of paths) this.unsaved.add(path);
      this.discarded.unshift(...discarded);
      throw error;
    } finally {
      this.saving = [];
    }
    for (const { path, content, revision } of changes) {
      if (content === null) this.revisions.delete(path);
      else this.revisions.set(path, revision);
    }
    this.isStuck = false;
    if (!this.unsaved.size) this.listener.state("saved");
    const copies = conflicts.map(({ copy }) => copy);
    this.otherTabs.postMessage({ paths: [...paths, ...copies], conflicts } satisfies Announcement);
    // A file that another tab had changed is not deleted, and comes back.
    await this.read([...copies, ...paths.filter((path) => !this.workspace.has(path))]);
    for (const conflict of conflicts) this.listener.conflict(conflict);
  }

  private async readAll(): Promise<number> {
    const stored = (await this.database?.paths()) ?? [];
    return this.read([...new Set([...stored, ...this.revisions.keys()])]);
  }

  /** Gives the number of records that could not be read. They are left as they are. */
  private async read(paths: string[]): Promise<number> {
    let damaged = 0;
    for (const path of paths) {
      const found = await this.database?.read(path);
      if (!found || this.unsaved.has(path)) continue;
      if (found === "damaged") {
        damaged++;
      } else if (found === "missing") {
        if (this.revisions.delete(path)) this.workspace.remove(path, "storage");
      } else if (found.revision !== this.revisions.get(path)) {
        this.revisions.set(path, found.revision);
        this.workspace.write(path, found.content, "storage");
      }
    }
    return damaged;
  }
}

import type { Content, Engine } from "../engine";
import type { Workspace } from "./workspace";

/** Gives an engine the files that have changed, when it is about to need them. */
export class Mirror {
  private readonly given = new Map<string, Content>();

  constructor(
    private readonly workspace: Workspace,
    private readonly engine: Engine,
  ) {}

  update(): void {
    for (const path of this.given.keys()) {
      if (this.workspace.has(path)) continue;
      this.given.delete(path);
      this.engine.removeFile(path);
    }
    for (const { path, content } of this.workspace.all()) {
      if (this.given.get(path) === content) continue;
      this.given.set(path, content);
      this.engine.writeFile(path, content);
    }
  }

  /** Takes in a file that a program has written. */
  receive(path: string, content: Content): void {
    this.given.set(path, content);
    this.workspace.write(path, content, "program");
  }

  /** Lets go of a file that a program has removed. */
  forget(path: string): void {
    this.given.delete(path);
    this.workspace.remove(path, "program");
  }
}

/** The editor's rules, from an instance of the engine on the page's own thread. */

import type { Draft, Editing, Tinted } from "./api";
import { glue, instantiate } from "./instance";

type Rules = InstanceType<typeof glue.Editing>;

let instance: Promise<unknown> | undefined;

export class EditingRules implements Editing {
  #rules: Rules | null = null;

  async load(module: WebAssembly.Module): Promise<void> {
    await (instance ??= instantiate(module));
    this.#rules ??= new glue.Editing();
    this.setVariables([]);
  }

  setVariables(variables: unknown): void {
    this.#ask((rules) => rules.setVariables(JSON.stringify(variables)));
  }

  tints(text: string, cursor?: number): Tinted[] {
    return this.#ask((rules) => JSON.parse(rules.tints(text, cursor)) as Tinted[]) ?? [];
  }

  enter(draft: Draft): ReturnType<Editing["enter"]> {
    const json = this.#ask((rules) => rules.enter(JSON.stringify(draft)));
    return json ? (JSON.parse(json) as ReturnType<Editing["enter"]>) : { run: true, draft };
  }

  paste(draft: Draft, text: string): ReturnType<Editing["paste"]> {
    const json = this.#ask((rules) => rules.paste(JSON.stringify(draft), text));
    if (json) return JSON.parse(json) as ReturnType<Editing["paste"]>;
    const before = draft.text.slice(0, draft.cursor) + text;
    return { draft: { text: before + draft.text.slice(draft.cursor), cursor: before.length } };
  }

  indentAfter(before: string): number {
    return this.#ask((rules) => rules.indentAfter(before)) ?? 0;
  }

  indentOfClause(before: string): number | null {
    return this.#ask((rules) => rules.indentOfClause(before)) ?? null;
  }

  hint(draft: Draft): string | null {
    return this.#ask((rules) => rules.hint(JSON.stringify(draft))) ?? null;
  }

  forHistory(entry: string, latest: string | null): string | null {
    if (!this.#rules) return entry.trimEnd() || null;
    return this.#ask((rules) => rules.forHistory(entry, latest)) ?? null;
  }

  /** No text may keep the user from typing: at worst, it goes without the rules. */
  #ask<T>(question: (rules: Rules) => T): T | undefined {
    try {
      return this.#rules ? question(this.#rules) : undefined;
    } catch (error) {
      console.error(error);
      return undefined;
    }
  }
}

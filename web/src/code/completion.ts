/** Tab completes, as in the terminal: at once if there is one choice, and with a list otherwise. */

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  startCompletion,
} from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import type { Command, EditorView } from "@codemirror/view";
import type { Completions } from "../engine";

export type Complete = (state: EditorState) => Promise<Completions>;

export function completionList(complete: Complete): Extension {
  const source = async ({ state }: CompletionContext): Promise<CompletionResult> => {
    const { from, candidates } = await complete(state);
    return { from, options: candidates.map((label) => ({ label })), filter: false };
  };
  return autocompletion({
    override: [source],
    activateOnTyping: false,
    icons: false,
    interactionDelay: 0,
  });
}

export function completeWord(complete: Complete): Command {
  async function offer(view: EditorView): Promise<void> {
    const { doc, selection } = view.state;
    const { from, candidates } = await complete(view.state);
    if (view.state.doc !== doc || !candidates.length) return;
    const [to, insert] = [selection.main.head, commonStart(candidates)];
    if (insert.length >= to - from) {
      view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length } });
    }
    if (candidates.length > 1) startCompletion(view);
  }
  return (view) => {
    if (!acceptCompletion(view)) void offer(view);
    return true;
  };
}

function commonStart(words: string[]): string {
  return words.reduce((start, word) => {
    while (!word.startsWith(start)) start = start.slice(0, -1);
    return start;
  });
}

export function textBeforeCursor(state: EditorState): string {
  return state.sliceDoc(0, state.selection.main.head);
}

export function isInIndentation(state: EditorState): boolean {
  const { head } = state.selection.main;
  return state.sliceDoc(state.doc.lineAt(head).from, head).trim() === "";
}

/** The engine's colours, in CodeMirror. */

import { StateEffect, StateField, type EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import type { Editing } from "../engine";

/** A longer text is data rather than code, and colouring it at each key would be felt. */
const LONGEST = 150_000;

/** To be sent once the engine is ready. */
export const retint = StateEffect.define();

export function tints(editing: Editing): Extension {
  const of = ({ doc, selection }: EditorState): DecorationSet => {
    const parts = doc.length > LONGEST ? [] : editing.tints(doc.toString(), selection.main.head);
    const marks = parts
      .filter(({ from, to }) => from < to)
      .map(({ from, to, tint }) => Decoration.mark({ class: `tint-${tint}` }).range(from, to));
    return Decoration.set(marks, true);
  };
  return StateField.define({
    create: of,
    update(marks, { docChanged, selection, effects, state }) {
      return docChanged || selection || effects.some((it) => it.is(retint)) ? of(state) : marks;
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}

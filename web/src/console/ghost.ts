/** Faint text after the cursor. */

import type { EditorState, Extension } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { html } from "../ui/dom";

class Ghost extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  override eq(other: Ghost): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    // Drawn by the style sheet, so that it is no part of the field's text.
    return html("span", { class: "ghost", "aria-hidden": "true", "data-text": this.text });
  }
}

export function ghost(textFor: (state: EditorState) => string | null): Extension {
  return EditorView.decorations.compute(["doc", "selection"], (state) => {
    const { head, empty } = state.selection.main;
    const text = empty && head === state.doc.length ? textFor(state) : null;
    const widgets = text
      ? [Decoration.widget({ widget: new Ghost(text), side: 1 }).range(head)]
      : [];
    return Decoration.set(widgets);
  });
}

/** The line at which a run failed, with its message under it, until the text is edited. */

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { html } from "../ui/dom";

export const markError = StateEffect.define<{ line: number; message: string } | null>();

class Message extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  toDOM(): HTMLElement {
    return html("div", { class: "error-message", "data-text": this.text.slice(0, 600) });
  }
}

export const errorLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const mark = effects.findLast((effect) => effect.is(markError));
    if (!mark) return docChanged ? Decoration.none : marks;
    if (!mark.value) return Decoration.none;
    const { from, to } = newDoc.line(Math.max(1, Math.min(mark.value.line, newDoc.lines)));
    return Decoration.set([
      Decoration.line({ class: "error-line" }).range(from),
      Decoration.widget({ widget: new Message(mark.value.message), block: true, side: 1 }).range(
        to,
      ),
    ]);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** What the prompt and the editor have in common. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { indentService, indentUnit } from "@codemirror/language";
import { EditorState, Prec, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import type { Editing } from "../engine";
import { textBeforeCursor } from "./completion";

const FRENCH = {
  "Control character": "Caractère de contrôle",
  "Selection deleted": "Sélection supprimée",
  Completions: "Complétions",
  Find: "Chercher",
  Replace: "Remplacer par",
  next: "suivant",
  previous: "précédent",
  all: "tous",
  "match case": "respecter la casse",
  regexp: "expression régulière",
  "by word": "mot entier",
  replace: "remplacer",
  "replace all": "tout remplacer",
  close: "fermer",
  "current match": "occurrence actuelle",
  "on line": "à la ligne",
  "replaced match on line $": "occurrence remplacée à la ligne $",
  "replaced $ matches": "$ occurrences remplacées",
  "Go to line": "Aller à la ligne",
  go: "aller",
};

export function basics(label: string, describedBy: string): Extension {
  return [
    history(),
    highlightSpecialChars(),
    indentUnit.of("    "),
    EditorState.phrases.of(FRENCH),
    EditorView.contentAttributes.of({
      "aria-label": label,
      "aria-describedby": describedBy,
      tabindex: "0",
    }),
    Prec.low(keymap.of([...defaultKeymap, ...historyKeymap])),
  ];
}

/** The engine indents each new line, and moves an `else:` back under its `if`. */
export function indentation(editing: Editing): Extension {
  const newLine = indentService.of((context, position) => {
    const { state, simulatedBreak } = context;
    const end = simulatedBreak ?? Math.max(0, state.doc.lineAt(position).from - 1);
    return editing.indentAfter(state.sliceDoc(0, end));
  });
  const clause = EditorState.transactionFilter.of((transaction) => {
    if (!transaction.isUserEvent("input.type")) return transaction;
    const before = textBeforeCursor(transaction.state);
    const depth = before.endsWith(":") ? editing.indentOfClause(before) : null;
    if (depth === null) return transaction;
    const { from, text } = transaction.newDoc.lineAt(before.length);
    const changes = { from, to: from + text.search(/\S/), insert: " ".repeat(depth) };
    return [transaction, { changes, sequential: true }];
  });
  return [newLine, clause];
}

/** The keys that a touch keyboard lacks or hides, for the field that has the focus. */

import { EditorView, runScopeHandlers } from "@codemirror/view";
import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowRightToLine,
  ArrowUp,
  IndentDecrease,
} from "lucide";
import type { IconNode } from "lucide";
import { button, html } from "../ui/dom";

const KEYS: [label: string, icon: IconNode, key: KeyboardEventInit][] = [
  ["Indenter ou compléter", ArrowRightToLine, { key: "Tab" }],
  ["Désindenter", IndentDecrease, { key: "Tab", shiftKey: true }],
  ["Haut", ArrowUp, { key: "ArrowUp" }],
  ["Bas", ArrowDown, { key: "ArrowDown" }],
];
const MOVES: typeof KEYS = [
  ["Gauche", ArrowLeft, { key: "ArrowLeft" }],
  ["Droite", ArrowRight, { key: "ArrowRight" }],
];
const SIGNS = ': ( ) = " [ ] _ , . + - * / < > # { } %'.split(" ");

export function keybar(): HTMLElement {
  let view: EditorView | null = null;
  const key = ([label, icon, init]: (typeof KEYS)[number]) => {
    const run = () => view && runScopeHandlers(view, new KeyboardEvent("keydown", init), "editor");
    return button({ label, icon, run }, "icon");
  };
  const sign = (label: string) => {
    const typed = { userEvent: "input.type", scrollIntoView: true };
    return button({ label, run: () => view?.dispatch(view.state.replaceSelection(label), typed) });
  };
  const element = html(
    "section",
    { class: "keybar", "aria-label": "Touches de programmation", hidden: true },
    ...KEYS.map(key),
    ...SIGNS.map(sign),
    ...MOVES.map(key),
  );
  // The field keeps the focus, and so the keyboard stays up.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement) || element.contains(target)) return;
    const field = target.closest<HTMLElement>(".cm-editor");
    // Hiding the bar would move whatever is being tapped.
    if (field) [view, element.hidden] = [EditorView.findFromDOM(field), false];
  });
  return element;
}

import { indentLess, indentMore } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type TransactionSpec } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  placeholder,
  type Command,
} from "@codemirror/view";
import { basics, indentation } from "../code/basics";
import { completeWord, completionList, isInIndentation, type Complete } from "../code/completion";
import { retint, tints } from "../code/tints";
import type { Editing } from "../engine";
import { isPython } from "../files/names";
import { errorLine, markError } from "./error-line";

const INVITATION = "Écrivez votre programme ici, ou déposez-y des fichiers.";

/** One CodeMirror view, and for each file its text, its cursor and what can be undone. */
export class Buffers {
  readonly view = new EditorView();
  private readonly states = new Map<string, EditorState>();
  private shown: string | null = null;

  constructor(
    private readonly editing: Editing,
    private readonly complete: Complete,
    private readonly onTyping: (path: string, text: string) => void,
  ) {}

  show(path: string, text: string): void {
    if (path !== this.shown) {
      if (this.shown !== null) this.states.set(this.shown, this.view.state);
      this.shown = path;
      const extensions = this.extensions(path);
      this.view.setState(this.states.get(path) ?? EditorState.create({ doc: text, extensions }));
      this.view.dispatch({ effects: retint.of(null), scrollIntoView: true });
    }
    this.replace(text);
  }

  forget(path: string): void {
    this.states.delete(path);
    if (path === this.shown) this.shown = null;
  }

  recolour(): void {
    this.view.dispatch({ effects: retint.of(null) });
  }

  /** In the file that is shown. */
  markError(line: number, message: string): void {
    this.view.dispatch({ effects: markError.of({ line, message }) });
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.startOf(line), { yMargin: 60 }) });
  }

  clearErrors(): void {
    const clear: TransactionSpec = { effects: markError.of(null) };
    for (const [path, state] of this.states) this.states.set(path, state.update(clear).state);
    this.view.dispatch(clear);
  }

  goTo(line: number): void {
    this.view.dispatch({ selection: { anchor: this.startOf(line) }, scrollIntoView: true });
    this.view.focus();
  }

  private startOf(line: number): number {
    const { doc } = this.view.state;
    return doc.line(Math.max(1, Math.min(line, doc.lines))).from;
  }

  /** Changes only what differs, so that the cursor stays where it is. */
  private replace(text: string): void {
    const [old, fresh] = [this.view.state.doc.toString(), this.view.state.toText(text).toString()];
    if (old === fresh) return;
    const shortest = Math.min(old.length, fresh.length);
    let [start, end] = [0, 0];
    while (start < shortest && old[start] === fresh[start]) start++;
    while (end < shortest - start && old.at(-1 - end) === fresh.at(-1 - end)) end++;
    const insert = fresh.slice(start, fresh.length - end);
    this.view.dispatch({
      changes: { from: start, to: old.length - end, insert },
      userEvent: "outside",
    });
  }

  private extensions(path: string): Extension {
    const completeName = completeWord(this.complete);
    const tab: Command = (view) => {
      const indents = !view.state.selection.main.empty || isInIndentation(view.state);
      return indents || !isPython(path) ? indentMore(view) : completeName(view);
    };
    const python = [
      tints(this.editing),
      indentation(this.editing),
      completionList(this.complete),
      placeholder(INVITATION),
      EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
    ];
    return [
      basics(`Contenu de ${path}`, "editor-help"),
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      errorLine,
      isPython(path) ? python : EditorView.lineWrapping,
      // The page runs the file on Ctrl-Enter.
      keymap.of([
        { key: "Tab", run: tab, shift: indentLess },
        { key: "Mod-Enter", run: () => true },
      ]),
      keymap.of(searchKeymap),
      EditorView.domEventHandlers({
        // Dropped files are added to the others, not poured into this one.
        drop: ({ dataTransfer }) => dataTransfer?.types.includes("Files") ?? false,
      }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((it) => it.docChanged && !it.isUserEvent("outside"))) {
          this.onTyping(path, state.doc.toString());
        }
      }),
    ];
  }
}

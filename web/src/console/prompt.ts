import { indentLess, insertNewlineAndIndent } from "@codemirror/commands";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, tooltips, type Command } from "@codemirror/view";
import { basics, indentation } from "../code/basics";
import { completeWord, completionList, isInIndentation, type Complete } from "../code/completion";
import { retint, tints } from "../code/tints";
import type { Draft, Editing } from "../engine";
import { html } from "../ui/dom";
import { ghost } from "./ghost";
import type { History } from "./history";

const STEP = "    ";
const HELP =
  "Entrée exécute. Tab complète ; Échap puis Tab sort du champ. Flèche haut rappelle une entrée. Contrôle C arrête un calcul.";

export interface PromptListener {
  entry(code: string): void;
  transcript(text: string): void;
  /** `null` is Ctrl-D, the end of the input. */
  answer(line: string | null): void;
  clear(): void;
}

/** The field after `>>>`. It also takes the answers to `input`, so that the focus never moves. */
export class Prompt {
  private readonly question = html("span", { class: "question", id: "question" });
  private readonly mode = new Compartment();
  private readonly forCode: Extension;
  private readonly view: EditorView;
  readonly element: HTMLElement;
  private autoIndented = false;
  /** What was being typed when a question came. */
  private setAside: string | null = null;

  constructor(
    private readonly editing: Editing,
    private readonly history: History,
    complete: Complete,
    private readonly listener: PromptListener,
  ) {
    this.forCode = this.codeMode(complete);
    this.view = new EditorView({
      extensions: [
        this.mode.of(this.forCode),
        EditorView.lineWrapping,
        tooltips({ position: "fixed" }),
        EditorView.updateListener.of(({ transactions }) => {
          const isTyped = transactions.some((it) => it.docChanged && !it.isUserEvent("prompt"));
          if (isTyped) this.autoIndented = false;
        }),
      ],
    });
    const help = html("span", { id: "prompt-help", hidden: true }, HELP);
    this.element = html("div", { class: "prompt" }, this.question, this.view.dom, help);
  }

  focus(): void {
    this.view.focus();
  }

  recolour(): void {
    this.view.dispatch({ effects: retint.of(null) });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set(text: string): void {
    this.show({ text, cursor: text.length });
  }

  /** Until `endQuestion`, the field takes a plain line. */
  ask(question: string, draftBefore: string): void {
    this.question.textContent = question;
    // What was typed a moment early is the start of the answer. What was there before the run is not.
    this.setAside = this.text === draftBefore || this.view.state.doc.lines > 1 ? this.text : "";
    if (this.setAside) this.set("");
    this.view.dispatch({ effects: this.mode.reconfigure(this.answerMode()) });
  }

  endQuestion(): void {
    if (this.setAside === null) return;
    this.question.textContent = "";
    this.view.dispatch({ effects: this.mode.reconfigure(this.forCode) });
    this.set(this.setAside);
    this.setAside = null;
  }

  private draft(state = this.view.state): Draft {
    const cursor = state.selection.main.head;
    return { text: state.doc.toString(), cursor, autoIndented: this.autoIndented };
  }

  private show({ text, cursor, autoIndented = false }: Draft): void {
    const insert = this.view.state.toText(text);
    this.autoIndented = autoIndented;
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert },
      selection: { anchor: Math.min(cursor, insert.length) },
      scrollIntoView: true,
      userEvent: "prompt",
    });
  }

  private answerMode(): Extension {
    const send = () => {
      // Several pasted lines answer as many questions.
      for (const line of this.text.split("\n")) this.listener.answer(line);
      return true;
    };
    const end = () => {
      if (!this.text) this.listener.answer(null);
      return true;
    };
    return [
      basics("Réponse au programme", "question"),
      keymap.of([
        { key: "Enter", run: send, shift: send },
        { key: "Ctrl-d", run: end },
      ]),
    ];
  }

  private codeMode(complete: Complete): Extension {
    const suggestion = (state: EditorState) => this.history.continuation(state.doc.toString());
    const accept: Command = ({ state }) => {
      const rest = state.selection.main.from === state.doc.length ? suggestion(state) : null;
      if (rest) this.set(this.text + rest);
      return rest !== null;
    };
    const always = (act: () => void) => () => {
      act();
      return true;
    };
    return [
      basics("Invite Python", "prompt-help"),
      lineNumbers({ formatNumber: (line) => (line === 1 ? ">>>" : "...") }),
      tints(this.editing),
      indentation(this.editing),
      completionList(complete),
      ghost((state) => suggestion(state) ?? this.editing.hint(this.draft(state))),
      EditorView.domEventHandlers({ paste: (event) => this.paste(event) }),
      EditorView.inputHandler.of((_, from, to, text) => this.takeOwnIndentation(from, to, text)),
      keymap.of([
        { key: "Enter", run: always(() => this.enter()), shift: insertNewlineAndIndent },
        { key: "Alt-Enter", run: insertNewlineAndIndent },
        { key: "Mod-Enter", run: always(() => this.submit(this.text)) },
        { key: "Tab", run: this.tab(completeWord(complete)), shift: this.dedent },
        { key: "ArrowUp", run: () => this.isOnEdge(false) && this.recall(1) },
        { key: "ArrowDown", run: () => this.isOnEdge(true) && this.recall(-1) },
        { key: "PageUp", run: () => this.recall(1) },
        { key: "PageDown", run: () => this.recall(-1) },
        { key: "ArrowRight", run: accept },
        { key: "Ctrl-r", run: always(() => this.searchHistory()) },
        { key: "Ctrl-l", run: always(() => this.listener.clear()) },
      ]),
    ];
  }

  searchHistory(): void {
    this.history.search((entry) => {
      this.set(entry);
      this.focus();
    });
  }

  private enter(): void {
    const { run, draft } = this.editing.enter(this.draft());
    if (run) this.submit(draft.text);
    else this.show(draft);
  }

  private submit(code: string): void {
    this.set("");
    this.listener.entry(code.trimEnd());
  }

  private paste(event: ClipboardEvent): boolean {
    const text = event.clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n");
    if (!text) return false;
    const { from, to } = this.view.state.selection.main;
    const rest = this.text.slice(0, from) + this.text.slice(to);
    const pasted = this.editing.paste({ ...this.draft(), text: rest, cursor: from }, text);
    if ("transcript" in pasted) this.listener.transcript(pasted.transcript);
    else this.show(pasted.draft);
    return true;
  }

  /** Whoever types their own indentation, from habit, gets just that. */
  private takeOwnIndentation(from: number, to: number, insert: string): boolean {
    if (!this.autoIndented || insert.trim() || !isInIndentation(this.view.state)) return false;
    const start = this.view.state.doc.lineAt(from).from;
    const selection = { anchor: start + insert.length };
    this.view.dispatch({ changes: { from: start, to, insert }, selection, userEvent: "input" });
    return true;
  }

  /** In an empty field, Tab goes on to the next control. */
  private tab(completeWord: Command): Command {
    return (view) => {
      const { from, to } = view.state.selection.main;
      if (!view.state.doc.length) return false;
      if (!isInIndentation(view.state)) return completeWord(view);
      if (!this.takeOwnIndentation(from, to, STEP))
        view.dispatch(view.state.replaceSelection(STEP));
      return true;
    };
  }

  private readonly dedent: Command = (view) => {
    const { doc, selection } = view.state;
    return doc.lineAt(selection.main.head).text.startsWith(" ") && indentLess(view);
  };

  private isOnEdge(isBottom: boolean): boolean {
    const { doc, selection } = this.view.state;
    return doc.lineAt(selection.main.head).number === (isBottom ? doc.lines : 1);
  }

  private recall(direction: 1 | -1): boolean {
    const entry = this.history.step(direction, this.text);
    if (entry !== null) this.set(entry);
    return true;
  }
}

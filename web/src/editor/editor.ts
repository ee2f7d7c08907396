import type { EditorState } from "@codemirror/state";
import {
  Archive,
  BookOpen,
  Download,
  Ellipsis,
  FolderOpen,
  Footprints,
  ListChecks,
  Pencil,
  Play,
  Plus,
  Recycle,
  Trash2,
} from "lucide";
import { textBeforeCursor, type Complete } from "../code/completion";
import type { Place } from "../console/blocks";
import type { Completions, Editing, NamedFile } from "../engine";
import { downloadAll } from "../files/archive";
import { textOf } from "../files/content";
import { isDocument, isPython } from "../files/names";
import type { Storage } from "../files/storage";
import type { Workspace, WorkspaceEvent } from "../files/workspace";
import { preferences, remember } from "../preferences";
import { button, fill, html, type Action } from "../ui/dom";
import { menu, moveFocus } from "../ui/menu";
import { download } from "../ui/transfer";
import { FileActions } from "./actions";
import { Buffers } from "./buffers";
import { editableText, preview } from "./preview";

/** Shown while there is no file. It becomes one at the first keystroke. */
const BLANK = "programme.py";
const HELP = "Contrôle Entrée exécute le fichier. Tab indente ; Échap puis Tab sort de l’éditeur.";

export interface EditorListener {
  run(path: string): void;
  step(path: string): void;
  check(path: string): void;
  replay(path: string): void;
  pickFiles(): void;
  /** The user has chosen another file. */
  chose(): void;
  /** The editor is wanted on the screen. */
  reveal(): void;
}

/** The files' tabs, and the one that is open. */
export class Editor {
  readonly element: HTMLElement;
  private readonly buffers: Buffers;
  private readonly actions: FileActions;
  private readonly tabs = html("div", { class: "tabs", role: "tablist", "aria-label": "Fichiers" });
  private readonly body = html("div", { class: "editor-body", role: "tabpanel" });
  private readonly runButton: HTMLButtonElement;
  private readonly stepButton: HTMLButtonElement;
  private tabsTimer: number | undefined;
  path = BLANK;
  /** The latest Python file that was open: the one that a subject's examples are tried on. */
  program: string | null = null;

  constructor(
    private readonly workspace: Workspace,
    storage: Storage,
    editing: Editing,
    complete: Complete,
    private readonly listener: EditorListener,
  ) {
    this.buffers = new Buffers(
      editing,
      async (state) => withOwnNames(await complete(state), state),
      (path, text) => workspace.write(path, text, "typing"),
    );
    this.actions = new FileActions(workspace, storage.keeper, (path) => this.edit(path));
    const run = { label: "Exécuter", icon: Play, run: () => this.run() };
    this.runButton = button(run, "primary", "Ctrl-Entrée");
    const step = { label: "Pas à pas", icon: Footprints, run: () => this.run("step") };
    this.stepButton = button(step, "compact");
    this.element = html(
      "section",
      { class: "pane editor", "aria-label": "Éditeur" },
      html(
        "div",
        { class: "bar" },
        this.tabs,
        button({ label: "Nouveau fichier", icon: Plus, run: () => this.actions.create() }, "icon"),
        html("span", { class: "spacer" }),
        this.stepButton,
        this.runButton,
        menu("Actions sur les fichiers", Ellipsis, () => this.menu()),
      ),
      this.body,
      html(
        "div",
        { class: "foot" },
        storage.indicator,
        html("span", { class: "keys" }, "Ctrl-Entrée pour exécuter"),
      ),
      html("span", { id: "editor-help", hidden: true }, HELP),
    );
    this.element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.run();
    });
    this.tabs.addEventListener("keydown", (event) => {
      moveFocus(event, [...this.tabs.querySelectorAll("button")], "ArrowLeft", "ArrowRight");
    });
    new ResizeObserver(() => this.scrollToOpenTab()).observe(this.tabs);
    workspace.listen((event) => this.follow(event));
    this.open(preferences.file);
  }

  /** Shows a file, or the first one if there is none of that name. */
  open(path: string): void {
    const paths = this.workspace.paths();
    this.path = this.workspace.has(path) ? path : (paths.find(isPython) ?? paths[0] ?? BLANK);
    if (isPython(this.path)) this.program = this.path;
    else if (!this.workspace.has(this.program ?? "")) this.program = paths.find(isPython) ?? null;
    remember({ file: this.path });
    this.showTabs();
    this.showFile();
  }

  recolour(): void {
    this.buffers.recolour();
  }

  /** Unless the file has been edited since it ran: another line would take the blame. */
  markError({ path, line, text }: Place, message: string): void {
    const lines = textOf(this.workspace.file(path)?.content ?? "")?.split(/\r\n?|\n/);
    if (!this.workspace.has(path) || lines?.[line - 1]?.trim() !== text.trim()) return;
    this.open(path);
    if (this.buffers.view.dom.isConnected) this.buffers.markError(line, message);
  }

  goTo({ path, line }: Place): void {
    if (!this.workspace.has(path)) return;
    this.edit(path);
    if (this.buffers.view.dom.isConnected) this.buffers.goTo(line);
  }

  edit(path: string): void {
    this.open(path);
    this.listener.reveal();
    this.buffers.view.focus();
  }

  download(): void {
    download(this.file());
  }

  private file(): NamedFile {
    return this.workspace.file(this.path) ?? { path: this.path, content: "" };
  }

  private run(how: "run" | "step" = "run"): void {
    if (this.runButton.disabled) return;
    this.makeReal();
    this.buffers.clearErrors();
    this.listener[how](this.path);
  }

  private makeReal(): void {
    if (!this.workspace.has(this.path)) this.workspace.write(this.path, "", "action");
  }

  private follow(event: WorkspaceEvent): void {
    if (event.type === "discarded") return;
    if (event.type !== "written") this.buffers.forget(event.path);
    if (event.type === "written" && event.author === "typing") return;
    if (event.path === this.path) this.open(event.type === "renamed" ? event.to : event.path);
    else if (this.workspace.has(this.path)) this.showTabsSoon();
    else this.open(this.path);
  }

  /** A program may write files by the thousand. */
  private showTabsSoon(): void {
    this.tabsTimer ??= window.setTimeout(() => this.showTabs());
  }

  private showTabs(): void {
    clearTimeout(this.tabsTimer);
    this.tabsTimer = undefined;
    const hadFocus = this.tabs.contains(document.activeElement);
    const paths = this.workspace.has(this.path) ? this.workspace.paths() : [this.path];
    const tabs = paths.map((path) => {
      const isOpen = path === this.path;
      const state = { "aria-selected": String(isOpen), tabindex: isOpen ? 0 : -1 };
      const tab = html("button", { type: "button", role: "tab", title: path, ...state }, path);
      tab.addEventListener("click", () => {
        if (isOpen) return;
        this.open(path);
        this.listener.chose();
      });
      tab.addEventListener("dblclick", () => this.rename());
      return tab;
    });
    fill(this.tabs, ...tabs);
    this.scrollToOpenTab();
    if (hadFocus) tabs[paths.indexOf(this.path)]?.focus();
  }

  private scrollToOpenTab(): void {
    const open = this.tabs.querySelector("[aria-selected=true]");
    open?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  private showFile(): void {
    const file = this.file();
    const text = editableText(file);
    this.body.setAttribute("aria-label", this.path);
    this.runButton.disabled = text === null || !(isPython(this.path) || isDocument(this.path));
    this.stepButton.disabled = text === null || !isPython(this.path);
    if (text === null) return fill(this.body, preview(file));
    if (!this.body.contains(this.buffers.view.dom)) fill(this.body, this.buffers.view.dom);
    this.buffers.show(this.path, text);
  }

  private rename(): void {
    this.makeReal();
    this.actions.rename(this.path);
  }

  private menu(): Action[][] {
    const { path, workspace, listener } = this;
    const check = {
      label: "Vérifier ses exemples",
      icon: ListChecks,
      run: () => listener.check(path),
    };
    const replay = { label: "Rejouer pas à pas", icon: BookOpen, run: () => listener.replay(path) };
    return [
      [
        { label: "Renommer", icon: Pencil, run: () => this.rename() },
        { label: "Télécharger", icon: Download, run: () => this.download() },
        { label: "Supprimer", icon: Trash2, run: () => this.actions.remove(path) },
      ],
      isDocument(path) ? [check, replay] : isPython(path) && workspace.has(path) ? [check] : [],
      [
        { label: "Ouvrir des fichiers", icon: FolderOpen, run: () => listener.pickFiles() },
        { label: "Tout télécharger", icon: Archive, run: () => downloadAll(workspace) },
        { label: "Corbeille", icon: Recycle, run: () => void this.actions.showTrash() },
      ],
    ];
  }
}

/** The engine knows the names that have been run. A file has others, which are yet to be. */
function withOwnNames({ from, candidates }: Completions, state: EditorState): Completions {
  const before = textBeforeCursor(state);
  const start = /[\p{L}_][\p{L}\p{N}_]*$/u.exec(before.slice(-100))?.[0];
  const own = before.length - (start?.length ?? 0);
  if (!start || (candidates.length && from !== own)) return { from, candidates };
  const words = state.doc.toString().match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];
  const longer = words.filter((word) => word.startsWith(start) && word !== start);
  return { from: own, candidates: [...new Set([...longer, ...candidates])] };
}

import { Eraser, History as HistoryIcon, RotateCcw, Square } from "lucide";
import type { Complete } from "../code/completion";
import type { Editing, Question } from "../engine";
import { button, html } from "../ui/dom";
import { sentence } from "../ui/text";
import type { History } from "./history";
import { Log } from "./log";
import { Pacer } from "./pacer";
import { Prompt, type PromptListener } from "./prompt";

export interface PaneListener extends Omit<PromptListener, "clear"> {
  stop(): void;
  restart(): void;
}

export type Activity = "loading" | "idle" | "running" | "waiting" | "broken";

const WELCOME = "Tapez du Python, ou une commande : `aide`, `creer File F`, `enfiler 5`…";

const ACTIVITIES: Record<Activity, string> = {
  loading: "Chargement…",
  idle: "",
  running: "En cours…",
  waiting: "À vous",
  broken: "Indisponible",
};

/** The console as it is seen: its bar, its log and its prompt. */
export class Pane {
  readonly log = new Log(() => this.follow());
  readonly prompt: Prompt;
  readonly element: HTMLElement;
  private readonly pacer: Pacer;
  private readonly scroller: HTMLElement;
  private readonly activity = html("span", { class: "activity" });
  private readonly progress = html("progress", { "aria-label": "Calcul", hidden: true });
  private readonly stop: HTMLButtonElement;
  /** False while the user reads something further up. */
  private isFollowing = true;
  private isScrollPending = false;

  constructor(editing: Editing, history: History, complete: Complete, listener: PaneListener) {
    const clear = () => this.log.clear();
    const thenFocus = (act: () => void) => () => {
      act();
      this.focus();
    };
    this.prompt = new Prompt(editing, history, complete, { ...listener, clear });
    this.pacer = new Pacer((text) => listener.answer(text));
    const stop = { label: "Arrêter", icon: Square, run: thenFocus(() => listener.stop()) };
    this.stop = button(stop, "danger", "Ctrl-C");
    const welcome = html("p", { class: "welcome" }, ...sentence(WELCOME));
    const content = html("div", {}, welcome, this.log.element, this.prompt.element);
    this.scroller = html("div", { class: "scroller", tabindex: 0 }, content);
    const tools = [
      { label: "Historique", icon: HistoryIcon, run: () => this.prompt.searchHistory() },
      { label: "Effacer la console", icon: Eraser, run: thenFocus(clear) },
      { label: "Oublier les variables", icon: RotateCcw, run: thenFocus(() => listener.restart()) },
    ];
    this.element = html(
      "section",
      { class: "pane console", "aria-labelledby": "console-title" },
      html(
        "div",
        { class: "bar" },
        html("h2", { id: "console-title" }, "Console"),
        this.activity,
        this.progress,
        html("span", { class: "spacer" }),
        this.stop,
        ...tools.map((tool) => button(tool, "icon")),
      ),
      this.scroller,
      this.pacer.element,
    );
    this.watchScrolling(content);
    this.scroller.addEventListener("click", ({ target }) => {
      const isControl = target instanceof Element && target.closest("button, .cm-editor");
      if (!isControl && getSelection()?.isCollapsed) this.prompt.focus();
    });
    this.show("loading");
  }

  focus(): void {
    if (this.pacer.element.hidden) this.prompt.focus();
    else this.pacer.element.querySelector("button")?.focus();
  }

  show(activity: Activity): void {
    this.element.dataset.activity = activity;
    this.activity.textContent = ACTIVITIES[activity];
    this.stop.disabled = activity !== "running" && activity !== "waiting";
    if (activity === "idle") this.progress.hidden = true;
  }

  showProgress(done: number, total: number): void {
    Object.assign(this.progress, { max: total, value: done, hidden: done >= total });
  }

  /** With `null`, the prompt comes back. */
  pace(question: Exclude<Question, { kind: "line" }> | null): void {
    const hadFocus = this.pacer.element.contains(document.activeElement);
    this.prompt.element.hidden = question !== null;
    if (question) this.pacer.show(question);
    else this.pacer.hide();
    if (hadFocus && !question) this.prompt.focus();
  }

  /** How many characters fit on a line, less the margins of a report. */
  columns(): number {
    const { element } = this.log;
    const character = 0.6 * parseFloat(getComputedStyle(element).fontSize);
    return Math.floor(element.clientWidth / character) - 2;
  }

  toBottom(): void {
    this.isFollowing = true;
    this.follow();
  }

  private watchScrolling(content: HTMLElement): void {
    let former = 0;
    this.scroller.addEventListener("scroll", () => {
      const { scrollTop, scrollHeight, clientHeight } = this.scroller;
      // Dropping old output moves the view up too, but only the user does so between two frames.
      if (scrollHeight - scrollTop - clientHeight < 24) this.isFollowing = true;
      else if (scrollTop < former && !this.isScrollPending) this.isFollowing = false;
      former = scrollTop;
    });
    this.scroller.addEventListener(
      "wheel",
      ({ deltaY }) => {
        if (deltaY < 0 && this.scroller.scrollTop > 0) this.isFollowing = false;
      },
      { passive: true },
    );
    const observer = new ResizeObserver(() => this.follow());
    for (const element of [content, this.scroller]) observer.observe(element);
  }

  private follow(): void {
    if (this.isScrollPending) return;
    this.isScrollPending = true;
    requestAnimationFrame(() => {
      this.isScrollPending = false;
      if (this.isFollowing) this.scroller.scrollTop = this.scroller.scrollHeight;
    });
  }
}

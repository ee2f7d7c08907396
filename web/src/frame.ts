import { Code, ListChecks, SunMoon, Terminal } from "lucide";
import { keybar } from "./code/keybar";
import { displayActions, showEditor } from "./display";
import { button, html, svg, type Action } from "./ui/dom";
import { menu } from "./ui/menu";
import { news, warnings } from "./ui/notices";
import { splitter } from "./ui/splitter";

/** A narrow screen shows one at a time. */
export type View = "console" | "editor" | "subject";

export type Panes = Record<View | "stage", HTMLElement>;

/** The header, and the places of the panes. */
export class Frame {
  private readonly main = html("main");
  private readonly switches: Record<View, HTMLElement>;

  constructor() {
    const to = (view: View, label: string, icon: Action["icon"]) =>
      button({ label, icon, run: () => this.show(view) }, "quiet");
    this.switches = {
      console: to("console", "Console", Terminal),
      editor: to("editor", "Éditeur", Code),
      subject: to("subject", "Sujet", ListChecks),
    };
    this.show("console");
    this.offerSubject(false);
  }

  mount(panes: Panes, actions: Action[]): void {
    const codeSplitter = splitter("codeShare", "Hauteur de l’éditeur", "horizontal");
    const stageSplitter = splitter("stageShare", "Hauteur du dessin", "horizontal");
    this.main.append(
      html("div", { class: "column is-code" }, panes.editor, codeSplitter, panes.subject),
      splitter("editorShare", "Largeur de l’éditeur", "vertical"),
      html("div", { class: "column is-live" }, panes.stage, stageSplitter, panes.console),
    );
    const header = html(
      "header",
      {},
      html("h1", {}, logo(), "pupitre"),
      html("span", { class: "motto" }, "Python pour la classe"),
      html("span", { class: "spacer" }),
      ...actions.map((action) => button(action, "compact")),
      menu("Affichage", SunMoon, displayActions),
    );
    const views = html("nav", { "aria-label": "Vues" }, ...Object.values(this.switches));
    // The rest of the body stays: in the single file, it holds the word list.
    document.querySelector(".loading")?.remove();
    document.body.prepend(header, warnings, views, this.main, keybar(), news);
  }

  show(view: View): void {
    if (view !== "console") showEditor();
    this.main.dataset.view = view;
    for (const [name, element] of Object.entries(this.switches)) {
      element.ariaCurrent = String(name === view);
    }
  }

  offerSubject(isOpen: boolean): void {
    this.switches.subject.hidden = !isOpen;
    if (!isOpen && this.main.dataset.view === "subject") this.show("editor");
  }
}

function logo(): SVGElement {
  return svg(
    "svg",
    { viewBox: "0 0 32 32", "aria-hidden": "true" },
    svg("rect", { width: 32, height: 32, rx: 8 }),
    svg("path", { d: "M8 10l6.5 6L8 22M17.5 22H24" }),
  );
}

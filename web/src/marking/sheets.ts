import { Printer } from "lucide";
import type { NamedFile } from "../engine";
import { textOf } from "../files/content";
import { button, html } from "../ui/dom";

/** Shows one sheet at a time. They hold pupils' text, so no script may run in their frame. */
export class SheetReader {
  private readonly names: string[];
  private readonly choice: HTMLSelectElement;
  private readonly frame = html("iframe", {
    title: "Fiche",
    sandbox: "allow-same-origin allow-modals",
  });
  readonly element: HTMLDetailsElement;

  constructor(private readonly sheets: NamedFile[]) {
    this.names = sheets.map(({ path }) => path.slice(path.lastIndexOf("/") + 1));
    const options = this.names.map((name) => html("option", {}, name));
    this.choice = html("select", { "aria-label": "Fiche affichée" }, ...options);
    const print = {
      label: "Imprimer",
      icon: Printer,
      run: () => this.frame.contentWindow?.print(),
    };
    this.element = html(
      "details",
      {},
      html("summary", {}, "Fiches à imprimer"),
      html("div", { class: "sheet-bar" }, this.choice, button(print)),
      this.frame,
    );
    this.choice.addEventListener("change", () => this.show());
    this.frame.addEventListener("load", () => {
      this.frame.contentDocument?.addEventListener("click", (event) => this.followLink(event));
    });
    this.show();
  }

  open(name: string): void {
    if (!this.names.includes(name)) return;
    this.choice.selectedIndex = this.names.indexOf(name);
    this.show();
    this.element.open = true;
    this.element.scrollIntoView();
    this.choice.focus();
  }

  private show(): void {
    this.frame.srcdoc = textOf(this.sheets[this.choice.selectedIndex]?.content ?? "") ?? "";
  }

  /** The sheets link to one another as files. */
  private followLink(event: MouseEvent): void {
    const href = (event.target as Element).closest("a")?.getAttribute("href");
    if (!href) return;
    event.preventDefault();
    this.open(decodeURIComponent(href));
  }
}

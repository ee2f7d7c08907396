import { FileCheck2, Upload, X } from "lucide";
import { button, fill, html, icon } from "../ui/dom";
import { acceptDrops, pickFiles } from "../ui/transfer";
import { counted } from "../ui/wording";

/** A place to drop files, or to click and choose them. */
export class Slot {
  private readonly opener = html("button", { type: "button" });
  private readonly remover: HTMLElement;
  readonly element: HTMLElement;
  files: File[] = [];

  constructor(
    private readonly title: string,
    private readonly advice: string,
    private readonly takesSeveral: boolean,
    private readonly onChange: () => void,
  ) {
    const remove = () => {
      this.set([]);
      this.opener.focus();
    };
    this.remover = button({ label: `Retirer : ${title}`, icon: X, run: remove }, "icon");
    this.element = html("div", { class: "slot-zone" }, this.opener, this.remover);
    this.opener.addEventListener("click", () =>
      pickFiles(takesSeveral, (files) => this.set(files)),
    );
    acceptDrops(this.element, (files) => this.set(files));
    this.show();
  }

  set(files: File[]): void {
    this.files = this.takesSeveral ? files : files.slice(0, 1);
    this.show();
    this.onChange();
  }

  private show(): void {
    const [first, second] = this.files;
    const content = second ? counted(this.files.length, "fichier") : (first?.name ?? this.advice);
    this.element.classList.toggle("is-filled", first !== undefined);
    this.remover.hidden = !first;
    const texts = [html("strong", {}, this.title), html("span", {}, content)];
    fill(this.opener, icon(first ? FileCheck2 : Upload), ...texts);
  }
}

import { ArrowRight, Keyboard } from "lucide";
import type { Question } from "../engine";
import { button, fill, html } from "../ui/dom";

/** The character that a key gives to a program, if the key is not the browser's or the page's. */
export function characterOf(event: KeyboardEvent): string | null {
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return null;
  return { Enter: "\n", Escape: "\x1b" }[event.key] ?? (event.key.length === 1 ? event.key : null);
}

/** Stands in for the prompt while a walk-through or a program waits for a key. */
export class Pacer {
  private readonly count = html("span", { class: "remark" });
  private readonly bar = html("progress", { "aria-label": "Avancement de la visite" });
  private readonly next: HTMLElement;
  private readonly leave: HTMLElement;
  private readonly anyKey: HTMLElement;
  readonly element = html("div", { class: "pacer", hidden: true });

  constructor(answer: (text: string | null) => void) {
    this.next = button({ label: "Suivant", icon: ArrowRight, run: () => answer("") }, "primary");
    this.leave = button({ label: "Prendre la main", run: () => answer(null) }, "plain", "Échap");
    this.anyKey = button({
      label: "Appuyez sur une touche",
      icon: Keyboard,
      run: () => answer(" "),
    });
    this.anyKey.addEventListener("keydown", (event) => {
      const character = characterOf(event);
      if (character === null) return;
      event.preventDefault();
      answer(character);
    });
    this.element.addEventListener("keydown", ({ key, defaultPrevented }) => {
      if (defaultPrevented) return;
      if (key === "Escape" || key === "q") answer(null);
      if (key === "ArrowRight" || key === "PageDown") answer("");
    });
  }

  show(question: Exclude<Question, { kind: "line" }>): void {
    const first = question.kind === "step" ? this.next : this.anyKey;
    if (question.kind === "step") {
      this.count.textContent = `${question.number} / ${question.total}`;
      Object.assign(this.bar, { max: question.total, value: question.number - 1 });
    }
    if (!first.isConnected) {
      fill(this.element, first, ...(first === this.next ? [this.leave, this.bar, this.count] : []));
    }
    this.element.hidden = false;
    first.focus();
  }

  hide(): void {
    this.element.hidden = true;
  }
}

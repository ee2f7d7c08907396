/** What an entry shows under itself, and what it asks. */

import type { Engine, EngineEvent, Question, Span } from "../engine/api";
import type { Picture } from "../engine/picture";
import { Figures } from "../figure/figure";
import { button, element, field } from "./elements";

/** Of an output without end, only about the last so many characters stay. */
const MOST_CHARACTERS = 20_000;

export class Results {
  readonly element = element("div", "results");
  readonly #engine: Engine;
  readonly #text = element("div", "");
  readonly #window = element("div", "");
  readonly #figures = new Figures((gesture) => this.#engine.gesture(gesture));
  #characters = 0;
  #field: HTMLInputElement | null = null;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.element.role = "log";
    this.element.append(this.#text, this.#window);
  }

  clear(): void {
    this.#text.replaceChildren();
    this.#figures.forget();
    this.#characters = 0;
  }

  /** The entry is over. */
  end(): void {
    this.#field?.remove();
    this.#window.replaceChildren();
    this.#figures.rest();
  }

  show(event: EngineEvent): void {
    if (event.type === "output") this.#print(event.spans);
    else if (event.type === "error") this.#print(event.error.report);
    else if (event.type === "picture") this.#print([{ text: event.picture.text }]);
    else if (event.type === "steps") this.#print([{ text: event.outline.text }]);
    else if (event.type === "figure")
      this.#figures.show(event.figure, (it) => this.#text.append(it));
    else if (event.type === "entry") this.#print([{ text: `>>> ${event.code}\n`, bold: true }]);
    else if (event.type === "restarted") this.#print([{ text: event.message, colour: "red" }]);
    else if (event.type === "window") this.#showWindow(event.picture);
    else if (event.type === "question") this.#ask(event.question);
  }

  #print(spans: Span[]): void {
    for (const { text, colour, bold, italic } of spans) {
      const kept = text.slice(-MOST_CHARACTERS);
      const classes = [colour, bold && "bold", italic && "italic"].filter(Boolean).join(" ");
      this.#text.append(element("span", classes, kept));
      this.#characters += kept.length;
    }
    for (let first; this.#characters > 2 * MOST_CHARACTERS && (first = this.#text.firstChild);) {
      this.#characters -= first.textContent?.length ?? 0;
      first.remove();
    }
    requestAnimationFrame(() => (this.element.scrollTop = this.element.scrollHeight));
  }

  #showWindow(picture: Picture | null): void {
    const { status = "", news = "", instruction = "", choices = [] } = picture?.controls ?? {};
    this.#window.replaceChildren(
      [picture?.text, status, news, instruction].filter(Boolean).join("\n"),
      element(
        "div",
        "bar",
        ...choices.map((it) => button(it.label, () => this.#answer(it.answer))),
      ),
    );
  }

  #ask(question: Question): void {
    if (question.kind === "step") return this.#engine.answer("");
    const label = (question.kind === "line" && question.prompt.trim()) || "Votre réponse";
    const input = (this.#field = field("input", label));
    input.onkeydown = ({ key, isComposing }) => {
      if (key !== "Enter" || isComposing) return;
      if (question.kind === "line") this.#print([{ text: `${input.value}\n`, bold: true }]);
      this.#answer(question.kind === "line" ? input.value : "\n");
    };
    if (question.kind === "key") input.oninput = () => this.#answer(input.value);
    this.#text.append(input);
    input.focus();
  }

  #answer(text: string): void {
    this.#field?.remove();
    this.#engine.answer(text);
  }
}

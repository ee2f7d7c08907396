import { characterOf } from "../console/pacer";
import type { Controls, Letter, Picture, Question } from "../engine";
import { inWords, reducedMotion, type Canvas } from "../picture/canvas";
import { VERBATIM } from "../ui/dialog";
import { button, fill, html } from "../ui/dom";

/** The words and the buttons under a game's picture. The rules are the engine's. */
export class Game {
  private readonly news = html("p", { class: "game-news" });
  private readonly instruction = html("p");
  private readonly description = html("p");
  private readonly choices = html("div", { class: "actions" });
  private readonly word = html("input", { "aria-label": "Votre mot", maxlength: 30, ...VERBATIM });
  private readonly form = html(
    "form",
    {},
    this.word,
    html("button", { class: "button is-primary" }, "Proposer"),
  );
  readonly element = html(
    "div",
    { class: "game", role: "group", "aria-label": "Commandes du jeu", tabindex: -1 },
    html("div", { role: "status" }, this.news, this.instruction, this.description),
    html("div", { class: "actions" }, this.form, this.choices),
  );
  private frame: { picture: Picture; controls: Controls } | null = null;
  private question: Question | null = null;
  /** The places of the letters that were clicked, in order. */
  private clicked: number[] = [];

  constructor(
    private readonly canvas: Canvas,
    private readonly send: (text: string | null) => void,
  ) {
    this.word.addEventListener("input", () => this.draw());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.word.value.trim()) this.answer(this.word.value);
    });
  }

  get isAsking(): boolean {
    return this.question !== null;
  }

  show(picture: Picture, controls: Controls): void {
    const former = this.frame?.controls;
    [this.frame, this.question] = [{ picture, controls }, null];
    const hadFocus = this.element.contains(document.activeElement);
    this.news.textContent = controls.news;
    this.instruction.textContent = controls.instruction;
    this.description.textContent = controls.choices.length ? inWords(picture) : "";
    // Without motion, a swap of two hidden cards can only be told.
    const isTold = reducedMotion.matches && picture.figure?.kind === "table" && !controls.news;
    this.description.className = isTold ? "remark" : "spoken";
    this.form.hidden = !controls.wantsWord;
    if (!controls.wantsWord) [this.word.value, this.clicked] = ["", []];
    if (JSON.stringify(former?.choices) !== JSON.stringify(controls.choices)) {
      // The first of a few buttons is the usual one, but no card is likelier than another.
      const hasUsual = controls.choices[0]?.answer.trim() === "" || controls.choices.length === 1;
      const buttons = controls.choices.map(({ answer, label }, index) => {
        const look = hasUsual && !index && !controls.wantsWord ? "primary" : "plain";
        const element = button({ label, run: () => this.answer(answer) }, look);
        const key = answer === " " ? "Espace" : answer;
        if (key) element.append(html("kbd", { "aria-hidden": "true" }, key));
        return element;
      });
      fill(this.choices, ...buttons);
    }
    const focused = document.activeElement;
    const keepsFocus = this.element.contains(focused) && !focused?.closest("[hidden]");
    if (!former || (hadFocus && !keepsFocus)) this.element.focus();
    this.draw();
  }

  close(): void {
    [this.frame, this.question] = [null, null];
  }

  offer(question: Question): void {
    this.question = question;
    // A touch keyboard would cover the letters.
    if (this.frame?.controls.wantsWord && matchMedia("(pointer: fine)").matches) this.word.focus();
    this.draw();
  }

  /** A key that is pressed anywhere in the game's pane. */
  press(event: KeyboardEvent): void {
    const character = characterOf(event)?.toLowerCase();
    if (!character || !this.frame || event.target === this.word) return;
    const isActivation = character === " " || character === "\n";
    if (isActivation && event.target instanceof HTMLButtonElement) return;
    const { choices, wantsWord } = this.frame.controls;
    if (wantsWord) return this.word.focus();
    event.preventDefault();
    if (this.question?.kind === "key" || character === "q") this.answer(character);
    else if (choices.some(({ answer }) => answer === character)) this.answer(character);
    else if (isActivation && choices.length === 1) this.answer(choices[0]?.answer ?? "");
  }

  answer(text: string | null): void {
    if (!this.question) return;
    this.question = null;
    this.send(text);
  }

  private draw(): void {
    if (!this.frame) return;
    const { picture, controls } = this.frame;
    if (picture.figure?.kind !== "letters" || !controls.wantsWord) {
      return this.canvas.show(picture, this.question ? { answer: (key) => this.answer(key) } : {});
    }
    const { letters } = picture.figure;
    const used = placesOf(this.word.value, letters, this.clicked);
    const toggle = (place: number) => {
      this.clicked = used.includes(place) ? used.filter((it) => it !== place) : [...used, place];
      this.word.value = this.clicked.map((it) => letters[it]?.letter).join("");
      this.draw();
    };
    this.canvas.show(picture, { spelling: { used, toggle } });
  }
}

/** The tiles that spell `word`. Of two alike, the one that was clicked moves. */
function placesOf(word: string, letters: (Letter | null)[], clicked: number[]): number[] {
  const free = new Set([...clicked, ...letters.keys()]);
  return Array.from(word.normalize("NFD").toUpperCase()).flatMap((character) => {
    const place = [...free].find((it) => letters[it]?.letter === character);
    return place !== undefined && free.delete(place) ? [place] : [];
  });
}

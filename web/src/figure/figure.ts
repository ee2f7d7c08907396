/** A turtle's drawing, a plot or an image. The engine draws it, and sets the pace of its frames. */

import type { FigureFrame, Gesture } from "../engine/api";
import { download } from "../ui/download";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Tk's names, where they are not the browser's. */
const KEY_NAMES: Record<string, string> = {
  Enter: "Return",
  Backspace: "BackSpace",
  PageUp: "Prior",
  PageDown: "Next",
  Shift: "Shift_L",
  Control: "Control_L",
};

type Send = (gesture: Gesture) => void;

/** Finds the block of each frame: a drawing keeps its own until it is final. */
export class Figures {
  #open: FigureBlock | null = null;
  /** A game, or a button that is now gone, has had the focus during this job. */
  #hadFocus = false;

  constructor(private readonly send: Send) {}

  /** `place` is given a block that is new, or that a later entry has taken up again. */
  show(figure: FigureFrame, place: (block: HTMLElement) => void): void {
    const former = this.#open?.number === figure.number ? this.#open : null;
    const block = former ?? new FigureBlock((gesture) => this.#pass(gesture));
    this.#hadFocus ||= figure.life === "listening";
    if (!block.isLive || !block.element.isConnected) place(block.element);
    block.show(figure);
    if (figure.life !== "final") this.#open = block;
    else if (former) this.#open = null;
  }

  /** The job is over, even if its last frame never came. Says whether a figure had the focus. */
  rest(): boolean {
    this.#open?.rest();
    const hadFocus = this.#hadFocus;
    this.#hadFocus = false;
    return hadFocus;
  }

  /** The engine counts its figures from one again. */
  forget(): void {
    this.rest();
    this.#open = null;
  }

  #pass(gesture: Gesture): void {
    this.#hadFocus ||= Boolean(document.activeElement?.closest(".figure"));
    this.send(gesture);
  }
}

class FigureBlock {
  readonly element = Object.assign(document.createElement("figure"), { className: "figure" });
  readonly #frame = document.createElement("div");
  readonly #hurry = button("Terminer le dessin", () => this.send({ kind: "hurry" }));
  readonly #close = button("Fermer", () => this.send({ kind: "close" }));
  #figure: FigureFrame | null = null;
  #life: FigureFrame["life"] = "resting";
  /** The button of the pointer that is down, as Tk counts them. */
  #held = 0;

  constructor(private readonly send: Send) {
    const save = button("Télécharger", () =>
      download({ path: `figure-${this.number}.svg`, content: this.#figure?.svg ?? "" }),
    );
    const bar = document.createElement("figcaption");
    bar.append(save, this.#hurry, this.#close);
    // Keys need an element that outlasts the frames.
    this.#frame.className = "figure-frame";
    this.element.append(this.#frame, bar);
    this.#frame.onkeydown = (event) => this.#press(event, "press");
    this.#frame.onkeyup = (event) => this.#press(event, "release");
    this.#frame.onpointerdown = (event) => this.#point(event, "press");
    this.#frame.onpointermove = (event) => this.#point(event, "drag");
    this.#frame.onpointerup = (event) => this.#point(event, "release");
    this.#frame.oncontextmenu = () => this.#life !== "listening";
    this.#frame.onclick = (event) => this.#life === "listening" && event.stopPropagation();
  }

  get number(): number {
    return this.#figure?.number ?? 0;
  }

  get isLive(): boolean {
    return isLive(this.#life);
  }

  show(figure: FigureFrame): void {
    // The engine has escaped the user's text, and its SVG has neither script nor link.
    const parsed = new DOMParser().parseFromString(figure.svg, "image/svg+xml");
    this.#frame.replaceChildren(parsed.documentElement);
    const isStarting = !this.isLive && isLive(figure.life);
    this.#figure = figure;
    this.#become(figure.life);
    if (isStarting && reducedMotion.matches) this.send({ kind: "hurry" });
  }

  rest(): void {
    this.#become("resting");
  }

  #become(life: FigureFrame["life"]): void {
    const takesFocus = life === "listening" && this.#life !== life;
    this.element.dataset.life = this.#life = life;
    this.#hurry.hidden = life !== "moving";
    this.#close.hidden = life !== "listening";
    this.#frame.tabIndex = life === "listening" ? 0 : -1;
    if (takesFocus) this.#frame.focus();
  }

  #press(event: KeyboardEvent, phase: "press" | "release"): void {
    const { key, ctrlKey, metaKey } = event;
    if (this.#life !== "listening" || ctrlKey || metaKey || /^(Tab|F\d+)$/.test(key)) return;
    event.preventDefault();
    this.send({ kind: "key", phase, key: KEY_NAMES[key] ?? key.replace(/^Arrow/, "") });
  }

  #point(event: PointerEvent, phase: "press" | "drag" | "release"): void {
    const toScreen = this.#frame.querySelector("svg")?.getScreenCTM();
    if (phase === "press") this.#held = event.button + 1;
    const button = this.#held;
    if (phase === "release") this.#held = 0;
    if (this.#life !== "listening" || !toScreen || !button) return;
    if (phase === "press") this.#frame.setPointerCapture(event.pointerId);
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
    this.send({ kind: "pointer", phase, button, x: Math.round(x), y: Math.round(y) });
  }
}

function isLive(life: FigureFrame["life"]): boolean {
  return life === "moving" || life === "listening";
}

function button(label: string, onclick: () => void): HTMLButtonElement {
  const look = { type: "button", className: "button is-quiet", textContent: label, onclick };
  return Object.assign(document.createElement("button"), look);
}

import type { Picture, Span } from "../engine";
import { Canvas } from "../picture/canvas";
import { html } from "../ui/dom";
import { spanNode } from "../ui/text";

/** What is older goes, so that a loop that prints for ever leaves the page alive. */
const MOST_CHARACTERS = 300_000;
/** A line or a block costs the browser about as much as this many characters. */
const LINE_WEIGHT = 60;
const BLOCK_WEIGHT = 20_000;
const FIGURE_WEIGHT = 5000;

type Stream = "output" | "error";

/** What has been typed and printed. */
export class Log {
  readonly element = html("div", { class: "log", role: "log", "aria-label": "Résultats" });
  private readonly weights = new WeakMap<Element, number>();
  private weight = 0;
  /** The block that more output of its stream would join. */
  private open: { block: HTMLElement; stream: Stream } | null = null;

  constructor(private readonly onGrowth: () => void) {}

  add(block: HTMLElement): void {
    this.open = null;
    this.element.append(block);
    this.weigh(block, weightOf(block.textContent) + LINE_WEIGHT);
  }

  write(stream: Stream, spans: Span[]): void {
    for (const span of spans) {
      const text = tailOf(span.text);
      if (text !== span.text) this.element.classList.add("is-cut");
      const block = this.blockFor(stream);
      block.append(spanNode({ ...span, text }));
      this.weigh(block, weightOf(text));
    }
  }

  /** Draws a picture in the place of its text, if that has just been printed. */
  redraw(picture: Picture): void {
    if (this.takeBack(picture.text)) this.draw(picture);
  }

  draw(picture: Picture): void {
    const canvas = new Canvas("flow");
    canvas.show(picture);
    this.add(canvas.element);
    this.weigh(canvas.element, picture.shapes.length * LINE_WEIGHT);
  }

  /** One that is already there moves to the end. */
  addFigure(block: HTMLElement): void {
    this.open = null;
    const isNew = block.parentNode !== this.element;
    if (isNew) this.weights.delete(block);
    this.element.append(block);
    this.weigh(block, isNew ? FIGURE_WEIGHT : 0);
  }

  /** Removes and gives the line that a program has left unfinished: the question of an `input`. */
  takeOpenLine(): string {
    const printed = this.open?.block.textContent ?? "";
    const line = printed.slice(printed.lastIndexOf("\n") + 1);
    this.takeBack(line);
    return line;
  }

  clear(): void {
    this.element.replaceChildren();
    this.element.classList.remove("is-cut");
    [this.open, this.weight] = [null, 0];
  }

  private takeBack(text: string): boolean {
    const block = this.open?.block;
    if (!block?.textContent.endsWith(text)) return false;
    for (let left = text.length; left > 0 && block.lastChild;) {
      const last = block.lastChild.textContent ?? "";
      if (last.length > left) block.lastChild.textContent = last.slice(0, -left);
      else block.lastChild.remove();
      left -= last.length;
    }
    return true;
  }

  private blockFor(stream: Stream): HTMLElement {
    if (this.open?.stream === stream) {
      const { block } = this.open;
      // Short blocks are laid out once, and dropped one by one.
      const limit = BLOCK_WEIGHT * (block.lastChild?.textContent?.endsWith("\n") ? 1 : 5);
      if ((this.weights.get(block) ?? 0) < limit) return block;
    }
    const block = html("pre", { class: `printed is-${stream}` });
    this.add(block);
    this.open = { block, stream };
    return block;
  }

  private weigh(block: Element, more: number): void {
    this.weights.set(block, (this.weights.get(block) ?? 0) + more);
    this.weight += more;
    while (this.weight > MOST_CHARACTERS) {
      const oldest = this.element.firstElementChild;
      if (!oldest || oldest === block) break;
      this.weight -= this.weights.get(oldest) ?? 0;
      oldest.remove();
      this.element.classList.add("is-cut");
    }
    this.onGrowth();
  }
}

function weightOf(text: string): number {
  return text.length + (text.split("\n").length - 1) * LINE_WEIGHT;
}

function tailOf(text: string): string {
  const lines = text.slice(-MOST_CHARACTERS).split("\n");
  return lines.slice(-MOST_CHARACTERS / LINE_WEIGHT).join("\n");
}

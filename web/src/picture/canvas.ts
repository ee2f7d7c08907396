import type { Picture } from "../engine";
import { html, svg } from "../ui/dom";
import { layOutDeal } from "./deal";
import { layOutLetters, type Spelling } from "./letters";
import { layOutShapes } from "./shapes";
import { scaleToFit, withUniqueKeys, type Layout, type Size, type Sprite } from "./sprite";
import { layOutTable } from "./table";

const MARGIN = 12;
/** Below this scale a picture scrolls rather than shrinks. */
const SMALLEST = 0.5;
const LARGEST = 1.5;
const MOTION_MILLISECONDS = 380;
/** Beyond this many sprites, motion would stutter and show nothing. */
const MOST_MOVED = 300;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** What a click on the cards or the letters does. */
export interface Play {
  answer?: (key: string) => void;
  spelling?: Spelling;
}

interface Placed {
  node: SVGGElement;
  art: SVGElement;
  x: number;
  y: number;
  scale: number;
}

/** Draws pictures as SVG, and moves the pieces of each to their places in the next. */
export class Canvas {
  private readonly svg = svg("svg", { role: "img" });
  readonly element = html("div", { class: "canvas" }, this.svg);
  private placed = new Map<string, Placed>();
  private shown: { picture: Picture; play: Play } | null = null;

  /** A `pane` fits the picture to the element. In the `flow`, the element takes its height. */
  constructor(private readonly fit: "pane" | "flow") {
    this.element.classList.add(`is-${fit}`);
    let former = "";
    new ResizeObserver(() => {
      const room = JSON.stringify(this.room());
      if (room !== former) requestAnimationFrame(() => this.draw(0));
      former = room;
    }).observe(this.element);
  }

  show(picture: Picture, play: Play = {}): void {
    this.shown = { picture, play };
    this.svg.setAttribute("aria-label", inWords(picture));
    this.draw(reducedMotion.matches ? 0 : (picture.controls?.motion ?? MOTION_MILLISECONDS));
  }

  /** The next picture is of something else: nothing should move from this one to it. */
  clear(): void {
    this.shown = null;
    this.placed.clear();
    this.svg.replaceChildren();
  }

  private room(): Size {
    const { offsetWidth, offsetHeight } = this.element;
    const height = this.fit === "pane" ? offsetHeight : 2000;
    return { width: offsetWidth - 2 * MARGIN, height: height - 2 * MARGIN };
  }

  private draw(duration: number): void {
    const room = this.room();
    if (!this.shown || room.width <= 0 || room.height <= 0) return;
    const zoom = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    const unzoomed = { width: room.width / zoom, height: room.height / zoom };
    const layout = layOut(this.shown.picture, unzoomed, this.shown.play);
    const largest = zoom * (this.fit === "pane" ? LARGEST : 0.95);
    const scale = Math.max(SMALLEST, Math.min(largest, scaleToFit(layout, room)));
    const [width, height] = [layout.width * scale, layout.height * scale];
    const frame =
      this.fit === "pane"
        ? { width: Math.max(width, room.width), height: Math.max(height, room.height) }
        : { width, height };
    this.svg.setAttribute("width", String(Math.floor(frame.width + 2 * MARGIN)));
    this.svg.setAttribute("height", String(Math.floor(frame.height + 2 * MARGIN)));
    const scrolls = scaleToFit(layout, room) < SMALLEST;
    if (scrolls) this.element.tabIndex = 0;
    else this.element.removeAttribute("tabindex");
    const [left, top] = [MARGIN + (frame.width - width) / 2, MARGIN + (frame.height - height) / 2];
    const sprites = withUniqueKeys(layout.sprites).map((sprite) => {
      return { ...sprite, x: left + sprite.x * scale, y: top + sprite.y * scale };
    });
    const moves = this.placed.size > 0 && sprites.length <= MOST_MOVED;
    this.arrange(sprites, scale, moves ? duration : 0);
  }

  private arrange(sprites: Sprite[], scale: number, duration: number): void {
    const former = this.placed;
    this.placed = new Map();
    for (const sprite of sprites) {
      const before = former.get(sprite.key);
      former.delete(sprite.key);
      const { x, y, onClick } = sprite;
      // A card that is turning over goes on doing so.
      const art = before?.art.isEqualNode(sprite.art) ? before.art : sprite.art;
      const now = { node: before?.node ?? svg("g"), art, x, y, scale };
      if (art !== before?.art) now.node.replaceChildren(art);
      now.node.style.transform = transform(now);
      now.node.classList.toggle("is-offered", onClick !== undefined);
      now.node.onclick = onClick ?? null;
      this.svg.append(now.node);
      this.placed.set(sprite.key, now);
      if (duration) animate(sprite, before, now, duration);
    }
    for (const { node } of former.values()) {
      node.onclick = null;
      const remove = () => node.remove();
      if (duration) node.animate({ opacity: 0 }, duration / 2).finished.then(remove, remove);
      else remove();
    }
  }
}

function layOut(picture: Picture, room: Size, { answer, spelling }: Play): Layout {
  switch (picture.figure?.kind) {
    case "table":
      return layOutTable(picture.figure.spots, answer);
    case "deal":
      return layOutDeal(picture.figure.packets, room, answer && (() => answer(" ")));
    case "letters":
      return layOutLetters(picture.figure.letters, room, spelling);
    case undefined:
      return layOutShapes(picture);
  }
}

function animate(sprite: Sprite, before: Placed | undefined, now: Placed, duration: number): void {
  const timing = { duration, easing: "ease-in-out" };
  if (!before) {
    now.node.animate([{ opacity: 0, offset: 0 }], timing);
  } else if (transform(before) !== transform(now)) {
    const swerve = (sprite.swerve ?? 0) * now.scale * Math.sign(before.x - now.x);
    const path = [0, 0.25, 0.5, 0.75, 1].map((share) => {
      const between = (key: "x" | "y" | "scale") => before[key] + (now[key] - before[key]) * share;
      const y = between("y") + swerve * Math.sin(share * Math.PI);
      return transform({ x: between("x"), y, scale: between("scale") });
    });
    now.node.animate({ transform: path }, timing);
  } else if (sprite.flips && before.art !== now.art) {
    now.art.animate(
      { transform: ["scaleX(0)", "scaleX(1)"] },
      { duration: 220, easing: "ease-out" },
    );
  }
}

function transform({ x, y, scale }: Pick<Placed, "x" | "y" | "scale">): string {
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

export function inWords({ description, shapes }: Picture): string {
  const texts = () => shapes.flatMap((shape) => ("text" in shape ? [shape.text] : []));
  return description ?? (texts().join(", ") || "Dessin vide");
}

/** The packets of the réussite, folded into as many bands as suit the room. */

import type { Packet, PlayingCard } from "../engine";
import { svg } from "../ui/dom";
import { scaleToFit, type Layout, type Size, type Sprite } from "./sprite";
import { suit } from "./suits";

const [WIDTH, HEIGHT] = [44, 60];
const [STRIDE, BAND_GAP] = [WIDTH + 7, 20];
/** How much of a covered card shows: enough to name it, or only its edge. */
const [NAMED, EDGE] = [16, 3];
const SMALLEST_NAMED = 0.8;

interface Folding extends Size {
  perBand: number;
  step: number;
  /** For each band that has a packet, where its cards stand. */
  floors: Map<number, number>;
}

export function layOutDeal(packets: Packet[], room: Size, play?: () => void): Layout {
  const named = bestFolding(packets, room, NAMED);
  const folding =
    scaleToFit(named, room) >= SMALLEST_NAMED ? named : bestFolding(packets, room, EDGE);
  const { perBand, step, floors } = folding;
  const sprites = packets.flatMap(({ place, cards, isMarked }): Sprite[] => {
    const x = (place % perBand) * STRIDE + WIDTH / 2;
    const floor = floors.get(Math.floor(place / perBand)) ?? 0;
    const stack = cards.map((card, index): Sprite => {
      const isTop = index === cards.length - 1;
      const art = playingCard(card, isTop ? "whole" : step === NAMED ? "strip" : "edge");
      art.classList.toggle("is-marked", isMarked);
      const y = floor - HEIGHT / 2 - card.row * step;
      return { key: card.rank + card.suit, x, y, art, onClick: isMarked ? play : undefined };
    });
    return isMarked ? [...stack, { key: `arrow ${place}`, x, y: floor + 9, art: arrow() }] : stack;
  });
  return { width: folding.width, height: folding.height, sprites };
}

function bestFolding(packets: Packet[], room: Size, step: number): Folding {
  const places = (packets.at(-1)?.place ?? 0) + 1;
  // No card needs to be bigger than this, and fewer bands are easier to read.
  const merit = (folding: Folding) => Math.min(1.25, scaleToFit(folding, room));
  let best = fold(packets, places, step);
  for (let bands = 2; bands <= places / 2; bands++) {
    const other = fold(packets, Math.ceil(places / bands), step);
    if (merit(other) > merit(best)) best = other;
  }
  return best;
}

function fold(packets: Packet[], perBand: number, step: number): Folding {
  const rows = new Map<number, number>();
  for (const { place, cards } of packets) {
    const band = Math.floor(place / perBand);
    rows.set(band, Math.max(rows.get(band) ?? 0, cards.at(-1)?.row ?? 0));
  }
  const floors = new Map<number, number>();
  let height = 0;
  for (const [band, top] of rows) {
    floors.set(band, (height += HEIGHT + top * step));
    height += BAND_GAP;
  }
  return { perBand, step, floors, width: (perBand - 1) * STRIDE + WIDTH, height: height || HEIGHT };
}

export function playingCard(
  card: Omit<PlayingCard, "row">,
  shown: "whole" | "strip" | "edge",
): SVGElement {
  const rank = (x: number, y: number, size: number) =>
    svg("text", { class: "rank", x, y, "font-size": size }, card.rank);
  const face = {
    whole: () => [rank(0, -6, 21), suit(card.suit, 0, 13, 21)],
    strip: () => [rank(-7, HEIGHT / 2 - 3.5, 12.5), suit(card.suit, 9, HEIGHT / 2 - 8, 10.5)],
    edge: () => [],
  }[shown]();
  const outline = { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 5 };
  const colour = card.isRed ? "suit-red" : "suit-black";
  return svg("g", { class: colour }, svg("rect", { class: "card", ...outline }), ...face);
}

function arrow(): SVGElement {
  return svg("path", { class: "ink-accent solid", d: "M-20 0L-10-6V-2H18V2H-10V6Z" });
}

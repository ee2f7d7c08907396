/** The draw of Le Mot le Plus Long. */

import type { Letter } from "../engine";
import { svg } from "../ui/dom";
import type { Layout, Size, Sprite } from "./sprite";

const [SIDE, STRIDE] = [50, 57];
const OUTLINE = { x: -SIDE / 2, y: -SIDE / 2, width: SIDE, height: SIDE, rx: 9 };

/** The word that a player is making. */
export interface Spelling {
  /** The places of the letters that it uses, in its order. */
  used: number[];
  toggle: (place: number) => void;
}

export function layOutLetters(letters: (Letter | null)[], room: Size, spelling?: Spelling): Layout {
  // On a phone, nine tiles in a row would be too small for a finger.
  const perRow = room.width < 400 && room.height > 250 ? 5 : letters.length;
  const rack = Math.ceil(letters.length / perRow) * STRIDE;
  const at = (index: number, top: number) => ({
    x: (index % perRow) * STRIDE + SIDE / 2,
    y: top + Math.floor(index / perRow) * STRIDE + SIDE / 2,
  });
  const slots = letters.map((_, place): Sprite => {
    const art = svg("rect", { class: "ink-faint slot", transform: "scale(.94)", ...OUTLINE });
    return { key: `slot ${place}`, ...at(place, 0), art };
  });
  const tiles = letters.flatMap((letter, place): Sprite[] => {
    if (!letter) return [];
    const rank = spelling?.used.indexOf(place) ?? -1;
    const position = rank < 0 ? at(place, 0) : at(rank, rack + 14);
    const onClick = spelling && (() => spelling.toggle(place));
    return [{ key: `${place}${letter.letter}`, ...position, art: letterTile(letter), onClick }];
  });
  const height = (spelling ? 2 * rack + 14 : rack) - (STRIDE - SIDE);
  return { width: (perRow - 1) * STRIDE + SIDE, height, sprites: [...slots, ...tiles] };
}

export function letterTile({ letter, isVowel }: Letter): SVGElement {
  return svg(
    "g",
    { class: isVowel ? "ink-red" : "ink-blue" },
    svg("rect", { class: "box", ...OUTLINE }),
    svg("text", { class: "rank", y: 10, "font-size": 29 }, letter),
  );
}

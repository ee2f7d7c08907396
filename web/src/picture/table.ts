/** The three cards of the bonneteau. */

import type { Spot } from "../engine";
import { svg } from "../ui/dom";
import type { Layout, Sprite } from "./sprite";
import { suit } from "./suits";

const [WIDTH, HEIGHT, GAP] = [108, 150, 26];
const SWERVE = 30;
const OUTLINE = { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 10 };
const CROWN = "M-24 14L-29-13L-13-1L0-21L13-1L29-13L24 14ZM-24 18H24V23H-24Z";

export function layOutTable(spots: Spot[], answer?: (key: string) => void): Layout {
  const y = SWERVE / 2 + HEIGHT / 2;
  const centre = (index: number) => index * (WIDTH + GAP) + WIDTH / 2;
  const places = spots.map((spot, index): Sprite => {
    return { key: `spot ${index}`, x: centre(index), y, art: place(spot, index) };
  });
  const cards = spots.flatMap(({ card, key }, index): Sprite[] => {
    if (!card) return [];
    const art = card.name === null ? cardBack() : cardFace(card.name, card.isQueen);
    const onClick = answer && key !== null ? () => answer(key) : undefined;
    return [{ key: card.id, x: centre(index), y, art, swerve: SWERVE, flips: true, onClick }];
  });
  const width = spots.length * (WIDTH + GAP) - GAP;
  return { width, height: y + HEIGHT / 2 + 50, sprites: [...places, ...cards] };
}

function place({ name, mark }: Spot, index: number): SVGElement {
  const caption = (text: string, line: number, look: string) =>
    svg("text", { class: `caption ${look}`, y: HEIGHT / 2 + 22 * line }, text);
  return svg(
    "g",
    { class: "ink-faint" },
    svg("rect", { class: "slot", transform: "scale(.96)", ...OUTLINE }),
    caption("vide", -3.2, ""),
    caption(`${index} · ${name}`, 1, ""),
    mark && caption(mark.text, 2, `is-strong ink-${mark.ink}`),
  );
}

export function cardBack(): SVGElement {
  const inner = { x: 8 - WIDTH / 2, y: 8 - HEIGHT / 2, width: WIDTH - 16, height: HEIGHT - 16 };
  return svg(
    "g",
    {},
    svg("rect", { class: "card", ...OUTLINE }),
    svg("rect", { class: "card-back", ...inner, rx: 5 }),
    ...[14, 32, 50].map((size) => {
      const side = size * 0.68;
      return svg("path", { class: "card-motif", d: `M0 ${-size}L${side} 0L0 ${size}L${-side} 0Z` });
    }),
  );
}

export function cardFace(name: string, isQueen: boolean): SVGElement {
  const letters = Array.from(name);
  const caption = letters.length > 14 ? `${letters.slice(0, 13).join("")}…` : name;
  const initial = letters[0]?.toUpperCase() ?? "";
  return svg(
    "g",
    { class: isQueen ? "suit-red" : "suit-black" },
    svg("rect", { class: "card", ...OUTLINE }),
    ...(isQueen
      ? [
          svg("path", { class: "crown", d: CROWN, transform: "translate(0 -40) scale(.8)" }),
          suit("♥", 0, 8, 50),
        ]
      : [svg("text", { class: "rank", y: 14, "font-size": 60 }, initial)]),
    svg("text", { class: "rank", y: 58, "font-size": 12.5 }, caption),
  );
}

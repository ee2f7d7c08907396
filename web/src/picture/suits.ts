import { svg } from "../ui/dom";

/** In a box of 20 around the origin. As characters, some systems would draw them as emoji. */
const OUTLINES: Record<string, string> = {
  "♥": "M0 9C-4 4-9.5 1-9.5-3.8A4.9 4.9 0 0 1 0-5.2A4.9 4.9 0 0 1 9.5-3.8C9.5 1 4 4 0 9Z",
  "♦": "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
  "♠": "M0-10C4-5 9-2.5 9 2A4.2 4.2 0 0 1 1 3.8Q1.2 7.5 3.5 9.5H-3.5Q-1.2 7.5-1 3.8A4.2 4.2 0 0 1-9 2C-9-2.5-4-5 0-10Z",
  "♣": "M-2.7-1.7A4.4 4.4 0 1 1 2.7-1.7A4.4 4.4 0 1 1 1 3.9Q1.2 7.5 3.5 9.5H-3.5Q-1.2 7.5-1 3.9A4.4 4.4 0 1 1-2.7-1.7Z",
};

export function suit(symbol: string, x: number, y: number, size: number): SVGElement {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  return svg("path", { class: "solid", d: OUTLINES[symbol], transform });
}

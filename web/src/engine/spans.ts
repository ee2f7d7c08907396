/** A terminal's colours, turned into spans. */

import type { Colour, Span } from "./api";

type Style = Omit<Span, "text">;

/** In the order of their codes. Black and white are left to the theme. */
const COLOURS: readonly (Colour | undefined)[] = [
  undefined,
  "red",
  "green",
  "yellow",
  "blue",
  "magenta",
  "cyan",
  undefined,
];
const BRIGHT_BLACK = 90;
// eslint-disable-next-line no-control-regex
const ESCAPE_SEQUENCE = /\x1b\[([0-?]*)[ -/]*([@-~])/;

function styled(before: Style, parameters: string): Style {
  let style = { ...before };
  const codes = parameters.split(";").map(Number);
  for (let code; (code = codes.shift()) !== undefined;) {
    if (code === 0) style = {};
    else if (code === 1) style.bold = true;
    else if (code === 3) style.italic = true;
    else if (code === 4) style.underline = true;
    else if (code === 22) delete style.bold;
    else if (code === 23) delete style.italic;
    else if (code === 24) delete style.underline;
    else if (code === 2 || code === BRIGHT_BLACK) style.colour = "grey";
    // One of 256 colours, or three components.
    else if (code === 38 || code === 48) codes.splice(0, codes[0] === 5 ? 2 : 4);
    else if ([3, 9].includes(Math.floor(code / 10))) {
      const colour = COLOURS[code % 10];
      if (colour) style.colour = colour;
      else delete style.colour;
    }
  }
  return style;
}

/** Reads a stream, whose style goes on from one text to the next. Other sequences are dropped. */
export function spanReader(): (text: string) => Span[] {
  let style: Style = {};
  return (text) => {
    const spans: Span[] = [];
    // A text, then a sequence's parameters and its letter, and so on.
    const parts = text.split(ESCAPE_SEQUENCE);
    for (let index = 0; index < parts.length; index += 3) {
      const [plain, parameters = "", letter] = parts.slice(index, index + 3);
      if (plain) spans.push({ text: plain, ...style });
      if (letter === "m") style = styled(style, parameters);
    }
    return spans;
  };
}

export function withSpans<T extends { report: string }>(
  coloured: T,
): Omit<T, "report"> & { report: Span[] } {
  return { ...coloured, report: spanReader()(coloured.report) };
}

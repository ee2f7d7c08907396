/** The code of a page, as its generator has marked it up. */

/** Line numbers, buttons and notes, which generators put among the code. */
const NOT_CODE = "button, nav, .linenos, .lineno, .md-annotation, .sr-only";
/** The frame that a generator draws around its `pre`. */
const FRAME = "div.highlight, div.codehilite, div.sourceCode, figure.highlight";
/** Put it on a block, or on anything around it, to have it left alone. */
const LEFT_ALONE = ".sans-pupitre";

const PROMPT = /^[ \t]*>>>[ \t]+\S/m;
const DEFINITION = /^(?:def |class |import |from \S+ import |[\p{L}_][\p{L}\d_, ]*=[^=])/mu;

export interface Block {
  pre: HTMLElement;
  frame: HTMLElement;
  text: string;
  /** It is a transcript. Any other block only defines what the transcripts below it may need. */
  isSession: boolean;
}

/** The blocks that matter, in the order of the page. */
export function findBlocks(): Block[] {
  return [...document.querySelectorAll("pre")].flatMap((pre) => {
    if (pre.closest(LEFT_ALONE)) return [];
    const text = textOf(pre);
    const prompt = text.search(PROMPT);
    // The examples of a docstring belong to their function.
    const isSession = prompt >= 0 && !endsInString(text.slice(0, prompt));
    if (!isSession && !DEFINITION.test(text)) return [];
    return { pre, frame: pre.closest<HTMLElement>(FRAME) ?? pre, text, isSession };
  });
}

function endsInString(code: string): boolean {
  return ['"""', "'''"].some((quotes) => code.split(quotes).length % 2 === 0);
}

function textOf(pre: HTMLElement): string {
  const copy = pre.cloneNode(true) as HTMLElement;
  for (const extra of copy.querySelectorAll(NOT_CODE)) extra.remove();
  for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return copy.textContent.replaceAll("\u00a0", " ");
}

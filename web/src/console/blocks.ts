/** The blocks of the log that are more than printed text. */

import { CornerUpLeft, type IconNode } from "lucide";
import type { Editing, ErrorReport } from "../engine";
import { button, html, icon } from "../ui/dom";
import { colouredCode, report, sentence } from "../ui/text";

export type Place = NonNullable<ErrorReport["place"]>;

/** Its prompts are text, so that a copy of the log is a transcript. */
export function entryBlock(editing: Editing, code: string): HTMLElement {
  const coloured = colouredCode(editing, code);
  const walker = document.createTreeWalker(coloured, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  for (const text of texts) {
    const lines = text.data.split("\n");
    text.replaceWith(...lines.flatMap((line, index) => (index ? ["\n", sign("..."), line] : line)));
  }
  return html("pre", { class: "entry" }, sign(">>>"), coloured);
}

function sign(prompt: string): HTMLElement {
  return html("span", { class: "sign", "aria-hidden": "true" }, `${prompt} `);
}

export function errorBlock(error: ErrorReport, goTo: (place: Place) => void): HTMLElement {
  const { place } = error;
  const link = place && {
    label: `${place.path}, ligne ${place.line}`,
    icon: CornerUpLeft,
    run: () => goTo(place),
  };
  return html("div", { class: "failure" }, report(error.report), link && button(link));
}

export function proseBlock(text: string): HTMLElement {
  const paragraphs = text.split(/\n\s*\n/).filter((paragraph) => paragraph.trim());
  return html("div", { class: "prose" }, ...paragraphs.map((it) => html("p", {}, ...sentence(it))));
}

/** What the page did: run a file, start again. */
export function eventBlock(shape: IconNode, text: string): HTMLElement {
  return html("p", { class: "event" }, icon(shape), text);
}

/** The engine's texts, as nodes. */

import type { Editing, Span } from "../engine";
import { html } from "./dom";

export function spanNode(span: Span): Text | HTMLElement {
  const { text, colour, bold, italic, underline } = span;
  const styles = [colour, bold && "bold", italic && "italic", underline && "underline"];
  const classes = styles.flatMap((style) => (style ? [`ansi-${style}`] : []));
  return classes.length ? html("span", { class: classes.join(" ") }, text) : new Text(text);
}

export function report(spans: Span[]): HTMLElement {
  return html("pre", { class: "report" }, ...spans.map(spanNode));
}

export function colouredCode(editing: Editing, code: string): HTMLElement {
  const element = html("code");
  let end = 0;
  for (const { from, to, tint } of editing.tints(code)) {
    const token = html("span", { class: `tint-${tint}` }, code.slice(from, to));
    element.append(code.slice(end, from), token);
    end = to;
  }
  element.append(code.slice(end));
  return element;
}

/** A sentence whose code stands between backquotes. */
export function sentence(text: string): (Node | string)[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** Builds elements. A string child always becomes a text node, so users' text stays text. */

import { createElement, type IconNode } from "lucide";

export type Child = Node | string | null | false;
type Attributes = Record<string, string | number | boolean | null | undefined>;

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

export function icon(shape: IconNode): SVGElement {
  return createElement(shape, { class: "icon", "aria-hidden": "true" });
}

export interface Action {
  label: string;
  icon?: IconNode;
  run: () => void;
}

/** `icon` shows no label, and `compact` shows it only where there is room. */
type Look = "plain" | "primary" | "danger" | "quiet" | "compact" | "icon";

export function button(action: Action, look: Look = "plain", tip?: string): HTMLButtonElement {
  const title = tip ?? (look === "icon" || look === "compact" ? action.label : null);
  const element = html(
    "button",
    { type: "button", class: `button is-${look}`, title },
    action.icon ? icon(action.icon) : null,
    html("span", { class: look === "icon" ? "spoken" : "label" }, action.label),
  );
  element.addEventListener("click", () => action.run());
  return element;
}

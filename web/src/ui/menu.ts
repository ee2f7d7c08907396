import type { IconNode } from "lucide";
import { button, fill, html, icon, type Action } from "./dom";

/** A button that opens a list of actions. Its groups are asked for at each opening. */
export function menu(label: string, shape: IconNode, groups: () => Action[][]): HTMLElement {
  const list = html("div", { class: "menu", role: "menu", "aria-label": label, hidden: true });
  const opener = button({ label, icon: shape, run: () => show(list.hidden) }, "icon");
  const element = html("div", { class: "menu-anchor" }, opener, list);
  const items = () => [...list.querySelectorAll("button")];

  function show(isOpen: boolean): void {
    list.hidden = !isOpen;
    opener.setAttribute("aria-expanded", String(isOpen));
    if (!isOpen) return;
    const filled = groups().filter((actions) => actions.length);
    fill(list, ...filled.map((actions) => html("div", { role: "group" }, ...actions.map(item))));
    items()[0]?.focus();
  }

  function close(): void {
    opener.focus();
    show(false);
  }

  function item(action: Action): HTMLElement {
    const attributes = { type: "button", role: "menuitem", tabindex: -1 };
    const entry = html("button", attributes, action.icon ? icon(action.icon) : null, action.label);
    entry.addEventListener("click", () => {
      close();
      action.run();
    });
    return entry;
  }

  list.addEventListener("keydown", (event) => {
    if (event.key === "Escape" || event.key === "Tab") close();
    else moveFocus(event, items(), "ArrowUp", "ArrowDown");
  });
  document.addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Node && element.contains(target))) show(false);
  });
  opener.setAttribute("aria-haspopup", "menu");
  show(false);
  return element;
}

/** Lets the arrows, Home and End go round `items`. */
export function moveFocus(
  event: KeyboardEvent,
  items: HTMLElement[],
  previous: string,
  next: string,
): void {
  const at = items.findIndex((item) => item === document.activeElement);
  const index = { [previous]: at - 1, [next]: (at + 1) % items.length, Home: 0, End: -1 }[
    event.key
  ];
  if (index === undefined) return;
  event.preventDefault();
  items.at(index)?.focus();
}

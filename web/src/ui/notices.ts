/** Messages about the page itself, apart from what programs print. */

import { Info, TriangleAlert, X } from "lucide";
import { button, html, icon, type Action } from "./dom";

const NEWS_MILLISECONDS = 12_000;

/** Warnings stay across the top of the page until they are closed. News goes away by itself. */
export const warnings = html("div", { class: "warnings", role: "alert" });
export const news = html("div", { class: "news", role: "status" });

/** Gives a function that takes the warning back. */
export function warn(text: string, action?: Action): () => void {
  const element = notice(warnings, text, action);
  return () => element.remove();
}

export function tell(text: string, action?: Action): void {
  news.replaceChildren();
  const element = notice(news, text, action);
  setTimeout(() => {
    if (!element.matches(":hover, :focus-within")) element.remove();
  }, NEWS_MILLISECONDS);
}

function notice(place: HTMLElement, text: string, action?: Action): HTMLElement {
  for (const older of place.children) {
    if (older.querySelector("p")?.textContent === text) older.remove();
  }
  const element = html(
    "div",
    { class: "notice" },
    icon(place === warnings ? TriangleAlert : Info),
    html("p", {}, text),
    action ? button(action) : null,
    button({ label: "Fermer ce message", icon: X, run: () => element.remove() }, "icon"),
  );
  if (place === news) element.addEventListener("click", () => element.remove());
  return place.appendChild(element);
}

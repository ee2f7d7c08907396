import { preferences, remember } from "../preferences";
import { html } from "./dom";

const [LEAST, MOST, STEP] = [15, 85, 5];

/** A handle between two panes. It sets the first one's share, in percent, as `--name`. */
export function splitter(
  name: "editorShare" | "stageShare" | "codeShare",
  label: string,
  orientation: "vertical" | "horizontal",
): HTMLElement {
  const element = html("div", {
    class: `splitter is-${orientation}`,
    role: "separator",
    tabindex: 0,
    "aria-label": label,
    "aria-orientation": orientation,
    "aria-valuemin": LEAST,
    "aria-valuemax": MOST,
  });
  const isVertical = orientation === "vertical";
  const show = () => {
    element.setAttribute("aria-valuenow", String(preferences[name]));
    document.documentElement.style.setProperty(`--${name}`, `${preferences[name]}%`);
  };
  const set = (share: number) => {
    remember({ [name]: Math.round(Math.min(MOST, Math.max(LEAST, share))) });
    show();
  };
  element.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", ({ pointerId, x, y }) => {
    const box = element.parentElement?.getBoundingClientRect();
    if (!box || !element.hasPointerCapture(pointerId)) return;
    set(100 * (isVertical ? (x - box.x) / box.width : (y - box.y) / box.height));
  });
  element.addEventListener("keydown", ({ key }) => {
    const keys = isVertical ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
    if (keys.includes(key)) set(preferences[name] + (key === keys[0] ? -STEP : STEP));
  });
  show();
  return element;
}

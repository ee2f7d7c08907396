/** `derouler`: the engine keeps the recorded run, and is asked for each step as it is wanted. */

import "../../../src/shell/steps/display/html/viewer.css";
import { stepViewer, type Outline } from "../../../src/shell/steps/display/html/viewer.js";
import type { Engine, Picture } from "../engine";
import { Canvas } from "../picture/canvas";
import { openDialog } from "../ui/dialog";

/** The width of a picture's column, in ems of the page. */
const COLUMN = 0.54;

export function openSteps(engine: Engine, outline: Outline): void {
  const canvas = new Canvas("flow");
  const dialog = openDialog("Pas à pas");
  dialog.classList.add("is-full");
  const columns = () => {
    const column = COLUMN * parseFloat(getComputedStyle(document.documentElement).fontSize);
    const room = dialog.querySelector(".steps-objects")?.clientWidth ?? dialog.clientWidth / 2;
    return Math.max(40, Math.floor(room / column) - 6);
  };
  const viewer = stepViewer(outline, {
    go: (from, move) => engine.step(from, move, columns()),
    draw(picture: Picture) {
      canvas.show(picture);
      return canvas.element;
    },
  });
  dialog.querySelector(".dialog-body")?.append(viewer.element);
  dialog.addEventListener("keydown", viewer.press);
  viewer.slider.focus();
}
